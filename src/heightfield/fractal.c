/* The first octaves are gradient noise. Folded at zero, it makes hills between long, winding
 * valleys. Each later octave is a wave whose crests run down the slope that all before it leave, so
 * its gullies branch from theirs. It fades out on their crests and beds, which stay unbroken.
 *
 * Vertices are taken several at a time, in loops without branches or calls that compilers turn into
 * vector code. Only exactly rounded arithmetic is used, so no maths library has a say. */
#include "heightfield/fractal.h"

#include "base/maths.h"

enum {
    LANES = 32,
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
    const double finest_m = 4 * fmax(grid->cell_m[0], grid->cell_m[1]);
    float height = 1;
    float frequency = 0.5F; /* the fold halves the size */
    for (uint32_t i = 0; i < MOST_OCTAVES; i++) {
        const double size_m = desc->hill_m / frequency;
        if (i >= HILL_OCTAVES && size_m < finest_m)
            break;
        octave *next = &hills->octaves[hills->octave_count++];
        *next = place_octave(scrambled(scrambled(desc->seed) + i), size_m, grid);
        next->height = height;
        next->frequency = frequency;
        const bool gullies_follow = i + 1 == HILL_OCTAVES;
        height *= i == 0 ? 0.45F : (gullies_follow ? 1.4F : 1) * desc->roughness;
        frequency *= gullies_follow ? 2.4F : 2.15F;
    }
}

typedef struct batch {
    int count; /* in use: a multiple of 4, which fills a vector */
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

/* Within 0.2%, and without steps. sqrtf may set errno, which keeps it out of vector code. */
static inline float inverse_root(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = 0x5F375A86U - (bits >> 1);
    float root;
    memcpy(&root, &bits, sizeof root);

    return root * (1.5F - 0.5F * value * root * root);
}

/* Rises as `value` does about 0, and levels off at -1 and 1. */
static inline float saturated(float value)
{
    return value * inverse_root(1 + value * value);
}

/* One of the three top bytes, as a number from -1 to 1. */
static inline float random_byte(uint32_t bits, int byte)
{
    return (float)(int32_t)(bits << 8 * byte) * 0x1p-31F;
}

static inline uint32_t corner_bits(uint32_t key)
{
    return (key ^ key >> 15) * 0x846CA68BU;
}

static void find_cells(batch *restrict at, const octave *restrict lattice)
{
    const uint32_t u_key = 0x9E3779B1U;
    const uint32_t v_key = 0x85EBCA77U;
    uint32_t keys[LANES];
    int32_t fractions[2][LANES];
    for (int i = 0; i < at->count; i++) {
        const uint64_t u = lattice->origin[0] + at->column[i] * lattice->per_column[0] +
                           at->row[i] * lattice->per_row[0];
        const uint64_t v = lattice->origin[1] + at->column[i] * lattice->per_column[1] +
                           at->row[i] * lattice->per_row[1];
        /* Shifted, so that the keys wrap where the places do. */
        keys[i] = ((uint32_t)(u >> FRACTION_BITS) * u_key + (uint32_t)(v >> FRACTION_BITS) * v_key)
                  << 8;
        fractions[0][i] = (int32_t)(u >> (FRACTION_BITS - 24) & 0xFFFFFFU);
        fractions[1][i] = (int32_t)(v >> (FRACTION_BITS - 24) & 0xFFFFFFU);
    }
    for (int i = 0; i < at->count; i++) {
        at->u[i] = (float)fractions[0][i] * 0x1p-24F;
        at->v[i] = (float)fractions[1][i] * 0x1p-24F;
    }
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint32_t offset = ((corner % 2 * u_key + corner / 2 * v_key) << 8) + lattice->seed;
        for (int i = 0; i < at->count; i++)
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
        for (int i = 0; i < at->count; i++) {
            const float u = at->u[i] - corner_u;
            const float v = at->v[i] - corner_v;
            const float tilt_u = random_byte(at->corners[corner][i], 0);
            const float tilt_v = random_byte(at->corners[corner][i], 1);
            const float lift = 0.35F * random_byte(at->corners[corner][i], 2);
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

static void fold_valleys(batch *at, float ridges)
{
    for (int i = 0; i < at->count; i++) {
        const float side = at->height[i] * inverse_root(at->height[i] * at->height[i] +
                                                        mixed(0.03F, 0.008F, ridges));
        at->height[i] = 1.7F * side * at->height[i] - 0.25F;
        at->slope_x[i] *= 1.7F * side;
        at->slope_z[i] *= 1.7F * side;
        at->resting[i] = saturated(4 * at->height[i]);
    }
    for (int i = 0; i < at->count; i++) {
        const float steep = at->slope_x[i] * at->slope_x[i] + at->slope_z[i] * at->slope_z[i];
        at->carving[i] = saturated(2.2F * steep * inverse_root(steep + 0.02F));
    }
}

/* A blend of waves, at each vertex of a batch. */
typedef struct ripples {
    float across_u[LANES], across_v[LANES]; /* in turns for each cell */
    float crest[LANES];                     /* like a cosine, but with straight flanks */
    float flank[LANES];                     /* like a sine */
} ripples;

static inline void add_wave(ripples *waves, int i, float turns, uint32_t bits, float weight)
{
    turns += 0.3F * random_byte(bits, 0);
    const float phase = turns - (float)(int32_t)(turns + 8.5F) + 8; /* from -0.5 to 0.5 */
    const float away = fabsf(phase);
    waves->crest[i] += weight * (0.25F - away);
    waves->flank[i] += weight * phase * (0.5F - away);
}

/* Each corner has a wave of its own, since a single one would swirl where the slope turns. */
static void find_waves(const batch *restrict at, const octave *restrict lattice,
                       ripples *restrict waves)
{
    const float waves_per_cell = 0.85F;
    for (int i = 0; i < at->count; i++) {
        const float x = at->slope_x[i], z = at->slope_z[i];
        const float scale = waves_per_cell * inverse_root(x * x + z * z + 1e-3F);
        waves->across_u[i] = scale * (lattice->sine * x - lattice->cosine * z);
        waves->across_v[i] = scale * (lattice->cosine * x + lattice->sine * z);
    }
    for (int i = 0; i < at->count; i++) {
        const float across_u = waves->across_u[i], across_v = waves->across_v[i];
        const float turns = across_u * at->u[i] + across_v * at->v[i];
        const float u = eased(at->u[i]), v = eased(at->v[i]);
        waves->crest[i] = waves->flank[i] = 0;
        add_wave(waves, i, turns, at->corners[0][i], (1 - u) * (1 - v));
        add_wave(waves, i, turns - across_u, at->corners[1][i], u * (1 - v));
        add_wave(waves, i, turns - across_v, at->corners[2][i], (1 - u) * v);
        add_wave(waves, i, turns - across_u - across_v, at->corners[3][i], u * v);
    }
    /* Where they are out of step they would cancel, so this brings them back to about 1. */
    for (int i = 0; i < at->count; i++) {
        const float crest = waves->crest[i], flank = 3 * waves->flank[i];
        const float scale = inverse_root(crest * crest + flank * flank + 0.012F);
        waves->crest[i] = crest * scale;
        waves->flank[i] = flank * scale;
    }
}

static void add_gullies(batch *restrict at, const octave *restrict lattice, float ridges)
{
    ripples waves;
    find_waves(at, lattice, &waves);
    const float depth = 0.33F * lattice->height;
    const float steepness = 4 * depth * lattice->frequency;
    const float rounding = mixed(0.4F, 0.04F, ridges);
    float sides[LANES]; /* of the gully, from -1 to 1 */
    for (int i = 0; i < at->count; i++)
        sides[i] = waves.flank[i] * inverse_root(waves.flank[i] * waves.flank[i] + rounding);
    for (int i = 0; i < at->count; i++) {
        const float across_u = waves.across_u[i], across_v = waves.across_v[i];
        const float sloping = sides[i] * waves.flank[i];
        const float shape =
            mixed(at->resting[i], waves.crest[i] * (1 - 0.4F * sloping), at->carving[i]);
        const float fall = sides[i] * steepness * at->carving[i];
        at->height[i] += depth * shape;
        at->slope_x[i] -= fall * (lattice->cosine * across_u - lattice->sine * across_v);
        at->slope_z[i] -= fall * (lattice->sine * across_u + lattice->cosine * across_v);
        at->resting[i] = shape;
        /* Crests keep some roughness; beds fill up smooth. */
        at->carving[i] = mixed(0.12F + 0.11F * shape, 1,
                               at->carving[i] * (2 - at->carving[i]) * sloping * (2 - sloping));
    }
}

static void shape_batch(const fractal *hills, batch *at)
{
    for (uint32_t i = 0; i < hills->octave_count; i++) {
        find_cells(at, &hills->octaves[i]);
        if (i == HILL_OCTAVES)
            fold_valleys(at, hills->ridges);
        if (i < HILL_OCTAVES)
            add_hills(at, &hills->octaves[i]);
        else
            add_gullies(at, &hills->octaves[i], hills->ridges);
    }
    const float low_m = hills->low_m, high_m = hills->high_m, ridges = hills->ridges;
    for (int i = 0; i < at->count; i++) {
        /* It rises from 0 without a kink, and nears 1 only for the highest summits. */
        const float lift = 1.5F * at->height[i] + 0.52F;
        const float share =
            1.04F *
            saturated(0.5F * (lift + (lift * lift + 0.04F) * inverse_root(lift * lift + 0.04F)));
        at->height[i] = least(mixed(low_m, high_m, share * mixed(1, share, ridges)), high_m);
    }
}

void fractal_read(const fractal *hills, const wold_height_window *window, float *heights_m)
{
    const size_t count = (size_t)window->columns * window->rows;
    uint32_t column = 0;
    uint32_t row = 0;
    for (size_t done = 0; done < count; done += LANES) {
        const size_t wanted = count - done < LANES ? count - done : LANES;
        batch at = {.count = (int)(wanted + 3) & ~3};
        for (int i = 0; i < at.count; i++) {
            at.column[i] = window->column + column * window->step;
            at.row[i] = window->row + row * window->step;
            if (++column == window->columns) {
                column = 0;
                row++;
            }
        }
        shape_batch(hills, &at);
        memcpy(heights_m + done, at.height, wanted * sizeof *heights_m);
    }
}
