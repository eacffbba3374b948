/* The first octaves are gradient noise, and make the hills. Each later one is a wave whose crests
 * run down the slope that all before it leave, so its gullies branch from theirs. It fades out on
 * their crests and beds, which stay unbroken.
 *
 * Vertices are taken several at a time, in loops without branches or calls that compilers turn into
 * vector code. Only exactly rounded arithmetic is used, so no maths library has a say. */
#include "heightfield/fractal.h"

#include "base/maths.h"

enum {
    LANES = 8,
    HILL_OCTAVES = 2,
    FRACTION_BITS = 40
};

static inline uint32_t scrambled(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

static uint64_t fixed_point(double value)
{
    return (uint64_t)llround(ldexp(fmod(value, 1 << 22), FRACTION_BITS));
}

static octave place_octave(uint32_t seed, double size_m, const wold_heightfield_info *grid)
{
    /* The tangent of half the angle gives a turn without trigonometry. */
    const double tangent = scrambled(seed + 1) * 0x1p-32;
    const double cosine = (1 - tangent * tangent) / (1 + tangent * tangent);
    const double sine = 2 * tangent / (1 + tangent * tangent);
    octave placed = {.cosine = (float)cosine, .sine = (float)sine, .seed = seed};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double per_column = (axis ? -sine : cosine) * grid->cell_m[0] / size_m;
        const double per_row = (axis ? cosine : sine) * grid->cell_m[1] / size_m;
        const double center = (per_column * (grid->width - 1) + per_row * (grid->height - 1)) / 2;
        placed.per_column[axis] = fixed_point(per_column);
        placed.per_row[axis] = fixed_point(per_row);
        placed.origin[axis] = fixed_point(scrambled(seed + 2 + axis) * 0x1p-32 - center);
    }
    return placed;
}

void fractal_prepare(fractal *hills, const wold_fractal_desc *desc,
                     const wold_heightfield_info *grid)
{
    *hills = (fractal){.low_m = desc->low_m, .high_m = desc->high_m, .ridges = desc->ridges};
    /* A wave of fewer cells would show as the grid's own pattern. */
    const double finest_m = 3 * fmax(grid->cell_m[0], grid->cell_m[1]);
    float height = 1;
    float frequency = 1;
    for (uint32_t i = 0; i < MOST_OCTAVES; i++) {
        const double size_m = desc->hill_m / frequency;
        if (i >= HILL_OCTAVES && size_m < finest_m)
            break;
        octave *next = &hills->octaves[hills->octave_count++];
        *next = place_octave(scrambled(scrambled(desc->seed) + i), size_m, grid);
        next->height = height;
        next->frequency = frequency;
        height *= desc->roughness;
        frequency *= 2;
    }
}

typedef struct batch {
    uint32_t column[LANES], row[LANES];
    float u[LANES], v[LANES];   /* within a cell of the octave's lattice */
    uint32_t corners[4][LANES]; /* random bits for each corner of that cell */
    float height[LANES];
    float slope_x[LANES], slope_z[LANES];
    float carving[LANES]; /* how much of the next octave shows, 0..1 */
    float resting[LANES]; /* what shows in place of the rest: 1 on a crest, and -1 in a bed */
} batch;

static inline float least(float a, float b)
{
    return a < b ? a : b;
}

static inline float mixed(float a, float b, float share)
{
    return a + (b - a) * share;
}

/* Within 5 parts in a million. sqrtf may set errno, which keeps it out of vector code. */
static inline float inverse_root(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = 0x5F375A86U - (bits >> 1);
    float root;
    memcpy(&root, &bits, sizeof root);
    root *= 1.5F - 0.5F * value * root * root;
    return root * (1.5F - 0.5F * value * root * root);
}

/* Rises as `value` does about 0, and levels off at -1 and 1. */
static inline float saturated(float value)
{
    return value * inverse_root(1 + value * value);
}

/* Two numbers from -1 to 1. */
static inline float first_of(uint32_t bits)
{
    return (float)(int32_t)(bits >> 16) * 0x1p-15F - 1;
}

static inline float second_of(uint32_t bits)
{
    return (float)(int32_t)(bits & 0xFFFFU) * 0x1p-15F - 1;
}

static inline uint32_t corner_bits(uint32_t key)
{
    key = (key ^ key >> 15) * 0x846CA68BU;
    return key ^ key >> 16;
}

static void find_cells(batch *restrict at, const octave *restrict lattice)
{
    const uint32_t u_key = 0x9E3779B1U;
    const uint32_t v_key = 0x85EBCA77U;
    uint32_t keys[LANES];
    for (int i = 0; i < LANES; i++) {
        const uint64_t u = lattice->origin[0] + at->column[i] * lattice->per_column[0] +
                           at->row[i] * lattice->per_row[0];
        const uint64_t v = lattice->origin[1] + at->column[i] * lattice->per_column[1] +
                           at->row[i] * lattice->per_row[1];
        /* Shifted, so that the keys wrap where the places do. */
        keys[i] = ((uint32_t)(u >> FRACTION_BITS) * u_key + (uint32_t)(v >> FRACTION_BITS) * v_key)
                  << 8;
        at->u[i] = (float)(int32_t)(u >> (FRACTION_BITS - 24) & 0xFFFFFFU) * 0x1p-24F;
        at->v[i] = (float)(int32_t)(v >> (FRACTION_BITS - 24) & 0xFFFFFFU) * 0x1p-24F;
    }
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint32_t offset = ((corner % 2 * u_key + corner / 2 * v_key) << 8) + lattice->seed;
        for (int i = 0; i < LANES; i++)
            at->corners[corner][i] = corner_bits(keys[i] + offset);
    }
}

static inline float eased(float t)
{
    return t * t * (3 - 2 * t);
}

static void add_hills(batch *restrict at, const octave *restrict lattice)
{
    for (int corner = 0; corner < 4; corner++) {
        const float corner_u = corner % 2 ? 1.0F : 0.0F;
        const float corner_v = corner / 2 ? 1.0F : 0.0F;
        for (int i = 0; i < LANES; i++) {
            const float u = at->u[i] - corner_u;
            const float v = at->v[i] - corner_v;
            const float tilt_u = first_of(at->corners[corner][i]);
            const float tilt_v = second_of(at->corners[corner][i]);
            const float lift = 0.35F * first_of(at->corners[corner][i] * 0x2C1B3C6DU);
            const float plane = lift + tilt_u * u + tilt_v * v;
            const float weight_u = 1 - eased(fabsf(u));
            const float weight_v = 1 - eased(fabsf(v));
            const float slope_u = weight_v * (weight_u * tilt_u - 6 * u * (1 - fabsf(u)) * plane);
            const float slope_v = weight_u * (weight_v * tilt_v - 6 * v * (1 - fabsf(v)) * plane);
            const float steepness = lattice->height * lattice->frequency;
            at->height[i] += lattice->height * weight_u * weight_v * plane;
            at->slope_x[i] += steepness * (lattice->cosine * slope_u - lattice->sine * slope_v);
            at->slope_z[i] += steepness * (lattice->sine * slope_u + lattice->cosine * slope_v);
        }
    }
}

static void start_gullies(batch *at)
{
    for (int i = 0; i < LANES; i++) {
        const float steep = at->slope_x[i] * at->slope_x[i] + at->slope_z[i] * at->slope_z[i];
        at->carving[i] = saturated(2.0F * steep * inverse_root(steep + 0.004F));
        at->resting[i] = saturated(3 * at->height[i]);
    }
}

/* Nearly the sine of so many turns, for a few either way. */
static inline float wave(float turns)
{
    const float phase = turns - (float)((int32_t)(turns + 8.5F) - 8);
    return 8 * phase * (1 - 2 * fabsf(phase));
}

static void add_gullies(batch *restrict at, const octave *restrict lattice, float ridges)
{
    const float waves_per_cell = 0.85F;
    const float depth = 0.36F * lattice->height;
    float across_u[LANES], across_v[LANES];
    float cosines[LANES] = {0}, sines[LANES] = {0};
    for (int i = 0; i < LANES; i++) {
        const float x = at->slope_x[i], z = at->slope_z[i];
        const float scale = waves_per_cell * inverse_root(x * x + z * z + 1e-3F);
        across_u[i] = scale * (lattice->sine * x - lattice->cosine * z);
        across_v[i] = scale * (lattice->cosine * x + lattice->sine * z);
    }
    /* Each corner has a wave of its own, since a single one would swirl where the slope turns. */
    for (int corner = 0; corner < 4; corner++) {
        const float corner_u = corner % 2 ? 1.0F : 0.0F;
        const float corner_v = corner / 2 ? 1.0F : 0.0F;
        for (int i = 0; i < LANES; i++) {
            const float u = at->u[i] - corner_u;
            const float v = at->v[i] - corner_v;
            const float turns = across_u[i] * (u + 0.5F * first_of(at->corners[corner][i])) +
                                across_v[i] * (v + 0.5F * second_of(at->corners[corner][i]));
            const float weight = (1 - eased(fabsf(u))) * (1 - eased(fabsf(v)));
            cosines[i] += weight * wave(turns + 0.25F);
            sines[i] += weight * wave(turns);
        }
    }
    const float rounding = mixed(0.5F, 0.01F, ridges);
    const float steepness = 4 * depth * lattice->frequency;
    for (int i = 0; i < LANES; i++) {
        const float scale = inverse_root(cosines[i] * cosines[i] + sines[i] * sines[i] + 0.15F);
        const float cosine = cosines[i] * scale, sine = sines[i] * scale;
        const float side = sine * inverse_root(sine * sine + rounding);
        const float flank = side * sine;
        const float shape = mixed(at->resting[i], cosine * (1 - 0.4F * flank), at->carving[i]);
        const float fall = side * steepness * at->carving[i];
        at->height[i] += depth * shape;
        at->slope_x[i] -= fall * (lattice->cosine * across_u[i] - lattice->sine * across_v[i]);
        at->slope_z[i] -= fall * (lattice->sine * across_u[i] + lattice->cosine * across_v[i]);
        at->resting[i] = shape;
        at->carving[i] *= (2 - at->carving[i]) * saturated(2.5F * flank + 0.15F);
    }
}

static void shape_batch(const fractal *hills, batch *at)
{
    for (uint32_t i = 0; i < hills->octave_count; i++) {
        find_cells(at, &hills->octaves[i]);
        if (i == HILL_OCTAVES)
            start_gullies(at);
        if (i < HILL_OCTAVES)
            add_hills(at, &hills->octaves[i]);
        else
            add_gullies(at, &hills->octaves[i], hills->ridges);
    }
    const float low_m = hills->low_m, high_m = hills->high_m, ridges = hills->ridges;
    for (int i = 0; i < LANES; i++) {
        const float share = 0.5F + 0.5F * saturated(1.6F * at->height[i] + 0.2F * ridges);
        at->height[i] = least(mixed(low_m, high_m, share * mixed(1, share, ridges)), high_m);
    }
}

void fractal_read(const fractal *hills, const wold_height_window *window, float *heights_m)
{
    const size_t count = (size_t)window->columns * window->rows;
    uint32_t column = 0;
    uint32_t row = 0;
    for (size_t done = 0; done < count; done += LANES) {
        batch at = {0};
        for (int i = 0; i < LANES; i++) {
            at.column[i] = window->column + column * window->step;
            at.row[i] = window->row + row * window->step;
            if (++column == window->columns) {
                column = 0;
                row++;
            }
        }
        shape_batch(hills, &at);
        memcpy(heights_m + done, at.height,
               (count - done < LANES ? count - done : LANES) * sizeof *heights_m);
    }
}
