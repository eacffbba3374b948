/* Paints the textures that effects can have without files. */
#include "scene/effects/effect.h"

#include <stdlib.h>

typedef struct dab {
    dvec3 color; /* as it is stored */
    double alpha;
    double height; /* towards the viewer, in half widths */
} dab;

/* `x` and `y` run from -1 to 1 across a frame, rightwards and upwards. */
typedef dab painter(double x, double y, uint32_t frame);

typedef struct sheet {
    painter *paint;
    uvec2 grid, frame_px;
    bool has_normals;
} sheet;

enum {
    FLAME_FRAMES = 32
};

static double step_between(double value, double from, double to)
{
    return ease_in_out(clamp_double((value - from) / (to - from), 0, 1));
}

static double lattice_value(int32_t x, int32_t y, uint32_t seed)
{
    return hash_words((uint32_t)x, (uint32_t)y, seed) * 0x1p-31 - 1;
}

/* From -1 to 1. */
static double noise_at(double x, double y, uint32_t seed)
{
    const int32_t column = (int32_t)floor(x);
    const int32_t row = (int32_t)floor(y);
    const double across = ease_in_out(x - column);
    double rows[2];
    for (int32_t i = 0; i < 2; i++)
        rows[i] = mix_double(lattice_value(column, row + i, seed),
                             lattice_value(column + 1, row + i, seed), across);
    return mix_double(rows[0], rows[1], ease_in_out(y - row));
}

/* Each octave is turned, which hides the lattice. */
static double clouds_at(double x, double y, uint32_t seed, uint32_t octaves)
{
    double sum = 0;
    double weight = 0.6;
    for (uint32_t octave = 0; octave < octaves; octave++) {
        sum += weight * noise_at(x, y, seed * 8 + octave);
        const double turned_x = 1.6 * x - 1.2 * y;
        y = 1.2 * x + 1.6 * y;
        x = turned_x;
        weight *= 0.55;
    }
    return sum;
}

static dab paint_puff(double x, double y, uint32_t frame)
{
    const double bent_x = x + 0.25 * noise_at(1.5 * x + 7, 1.5 * y, 1000 + frame);
    const double bent_y = y + 0.25 * noise_at(1.5 * x, 1.5 * y + 7, 2000 + frame);
    const double billows = clouds_at(2.2 * bent_x, 2.2 * bent_y, frame, 4);
    const double body = 1 - 1.45 * (bent_x * bent_x + bent_y * bent_y) + 0.6 * billows;
    const double rim = step_between(x * x + y * y, 0.95, 0.55);
    const double depth = step_between(body, -0.15, 1.25) * rim;
    return (dab){{1, 1, 1},
                 depth * (0.8 + 0.3 * billows),
                 0.5 * sqrt(fmax(1.1 - x * x - y * y, 0.02)) +
                     0.22 * clouds_at(2.2 * bent_x, 2.2 * bent_y, frame, 2)};
}

/* A tongue, which eddies that rise through it first bend and then tear apart. */
static dab paint_flame(double x, double y, uint32_t frame)
{
    const double age = (double)frame / (FLAME_FRAMES - 1);
    const double rise = 0.5 * (y + 1);
    const double flow = 1.5 * y - 2.2 * age;
    const double bent = x + (0.12 + 0.5 * rise) * clouds_at(1.3 * x + 3, flow, 1, 2);
    const double width = 0.78 * sqrt(step_between(rise, 0, 0.3)) * (1 - 0.9 * rise * rise) + 1e-3;
    const double tongues = clouds_at(3.2 * bent, 1.3 * flow - age, 2, 3);
    const double heat = (1 - pow(bent / width, 2)) * (1 - 0.6 * rise) +
                        (0.4 + 0.4 * rise + 0.2 * age) * tongues - 0.15 - 0.55 * age * age;
    const double rim = step_between(fabs(x), 0.98, 0.8) * step_between(rise, 0.99, 0.85) *
                       step_between(rise, 0.01, 0.3);
    const double hot = clamp_double(heat / 0.8, 0, 1);
    return (dab){{1, 0.56 + 0.44 * hot, 0.2 + 0.8 * hot * hot},
                 step_between(heat, 0, 0.14) * (0.22 + 0.78 * hot * hot) * rim,
                 0};
}

static dab paint_ring(double x, double y, uint32_t frame)
{
    const double radius = hypot(x, y);
    const double crests =
        exp(-pow((radius - 0.8) / 0.06, 2)) + 0.35 * exp(-pow((radius - 0.55) / 0.05, 2));
    return (dab){{1, 1, 1}, crests * (0.7 + 0.3 * noise_at(4 * x, 4 * y, frame)), 0};
}

/* A liquid as it tears: strands and gobs in the middle, and droplets around them. */
static dab paint_spatter(double x, double y, uint32_t frame)
{
    const double spread = x * x + y * y;
    const double bent_x = x + 0.2 * noise_at(3 * x + 7, 3 * y, 3000 + frame);
    const double bent_y = y + 0.2 * noise_at(3 * x, 3 * y + 7, 4000 + frame);
    const double gob =
        0.32 - 1.7 * spread + 0.8 * clouds_at(3.5 * bent_x, 2 * bent_y, 40 + frame, 3);
    const double droplets = clouds_at(9 * bent_x, 7 * bent_y, 80 + frame, 2) - 0.3 - 0.3 * spread;
    const double depth = fmax(gob, 1.5 * droplets) - step_between(spread, 0.75, 1);
    return (dab){{1, 1, 1}, step_between(depth, 0, 0.08), 0.2 * sqrt(fmax(depth, 0))};
}

static uint8_t byte_of(double value)
{
    return (uint8_t)lround(255 * clamp_double(value, 0, 1));
}

static void paint_sheet(const sheet *s, uvec2 size_px, uint8_t *texels, float *heights)
{
    for (uint32_t i = 0; i < size_px.x * size_px.y; i++) {
        const uvec2 at = {i % size_px.x, i / size_px.x};
        const dab d = s->paint((at.x % s->frame_px.x + 0.5) * 2 / s->frame_px.x - 1,
                               1 - (at.y % s->frame_px.y + 0.5) * 2 / s->frame_px.y,
                               at.y / s->frame_px.y * s->grid.x + at.x / s->frame_px.x);
        const uint8_t texel[] = {byte_of(d.color.x), byte_of(d.color.y), byte_of(d.color.z),
                                 byte_of(d.alpha)};
        memcpy(texels + sizeof texel * i, texel, sizeof texel);
        heights[i] = (float)d.height;
    }
}

static void paint_normals(const sheet *s, uvec2 size_px, const float *heights, uint8_t *texels)
{
    const uint32_t count = size_px.x * size_px.y;
    for (uint32_t i = 0; i < count; i++) {
        const double leftwards = heights[(i + count - 1) % count] - heights[(i + 1) % count];
        const double downwards =
            heights[(i + size_px.x) % count] - heights[(i + count - size_px.x) % count];
        const dvec3 normal =
            dvec3_unit((dvec3){leftwards * s->frame_px.x / 4, downwards * s->frame_px.y / 4, 1});
        const uint8_t texel[] = {byte_of(0.5 + 0.5 * normal.x), byte_of(0.5 + 0.5 * normal.y),
                                 byte_of(0.5 + 0.5 * normal.z), 255};
        memcpy(texels + sizeof texel * i, texel, sizeof texel);
    }
}

static wold_result make_textures(wold_renderer *renderer, const sheet *s, wold_texture made[2])
{
    const uvec2 size_px = {s->grid.x * s->frame_px.x, s->grid.y * s->frame_px.y};
    const size_t count = (size_t)size_px.x * size_px.y;
    float *heights = calloc(count, sizeof *heights + 4);
    if (!heights)
        return report_no_memory(&renderer->log);
    uint8_t *texels = (uint8_t *)(heights + count);
    paint_sheet(s, size_px, texels, heights);
    wold_result result = made[0].generation ? WOLD_OK
                                            : texture_of_bytes(renderer, texels, size_px,
                                                               WOLD_TEXTURE_SRGB8, &made[0]);
    if (result == WOLD_OK && s->has_normals) {
        paint_normals(s, size_px, heights, texels);
        result = texture_of_bytes(renderer, texels, size_px, WOLD_TEXTURE_LINEAR8, &made[1]);
    }
    free(heights);
    return result;
}

wold_result picture_apply(wold_renderer *renderer, wold_particle_look *look)
{
    static const sheet sheets[] = {
        [WOLD_PICTURE_PUFF] = {paint_puff, {4, 4}, {128, 128}, true},
        [WOLD_PICTURE_FLAME] = {paint_flame, {8, FLAME_FRAMES / 8}, {64, 128}, false},
        [WOLD_PICTURE_RING] = {paint_ring, {1, 1}, {128, 128}, false},
        [WOLD_PICTURE_SPATTER] = {paint_spatter, {4, 4}, {96, 96}, true},
    };
    if (look->texture.generation || look->picture == WOLD_PICTURE_DOT)
        return WOLD_OK;
    const sheet *s = &sheets[look->picture];
    wold_texture *made = renderer->particle_pictures[look->picture];
    if (!made[s->has_normals].generation)
        TRY(make_textures(renderer, s, made));
    look->texture = made[0];
    if (!look->normal_texture.generation)
        look->normal_texture = made[1];
    look->columns = s->grid.x;
    look->rows = s->grid.y;
    return WOLD_OK;
}
