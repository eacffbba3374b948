/* A square of ground that wraps at its edges, and the things that are laid on it. Places are in
 * texels, x to the right and y down; sizes and heights are in metres. */
#ifndef WOLD_SCENE_PATTERNS_CANVAS_H
#define WOLD_SCENE_PATTERNS_CANVAS_H

#include "base/maths.h"
#include "scene/ground_patterns.h"

enum {
    CANVAS_PX = GROUND_PATTERN_PX,
    CANVAS_TEXELS = CANVAS_PX * CANVAS_PX,
    CANVAS_PLANES = 6
};

/* Linear. */
typedef struct albedo {
    float r, g, b;
} albedo;

typedef struct ground_texel {
    albedo color;
    float height_m, roughness;
} ground_texel;

typedef struct canvas {
    ground_texel texels[CANVAS_TEXELS];
    float planes[CANVAS_PLANES][CANVAS_TEXELS]; /* for noise */
    uint32_t planes_taken;
    uint32_t random;
    float texel_m[2];
    /* A painter may change these three. */
    float steepness; /* of the normals: below 1 for what lets light through, such as leaves */
    float shading;   /* the share of the occlusion that also darkens the colour */
    bool wraps_across;
} canvas;

static inline float clamped(float value, float low, float high)
{
    value = value > low ? value : low;
    return value < high ? value : high;
}

/* A smooth step from 0 at `from` to 1 at `to`, which may be the lower. */
static inline float ramp(float value, float from, float to)
{
    const float t = clamped((value - from) * (1 / (to - from)), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline float blend(float a, float b, float share)
{
    return a + (b - a) * share;
}

static inline albedo albedo_blend(albedo a, albedo b, float share)
{
    return (albedo){blend(a.r, b.r, share), blend(a.g, b.g, share), blend(a.b, b.b, share)};
}

static inline albedo albedo_scale(albedo color, float factor)
{
    return (albedo){color.r * factor, color.g * factor, color.b * factor};
}

/* For places no more than a canvas outside it. */
static inline int texel_index(int x, int y)
{
    return ((y + CANVAS_PX) & (CANVAS_PX - 1)) * CANVAS_PX + ((x + CANVAS_PX) & (CANVAS_PX - 1));
}

/* Each call moves the sequence on, so no two belong in one expression: C leaves their order open.
 */
float canvas_random(canvas *ground, float low, float high);

/* Many small and few large: the number above a size falls with its square. */
float canvas_random_size(canvas *ground, float low, float high);

/* Between two colours, and up to `spread` lighter or darker. */
albedo canvas_random_color(canvas *ground, albedo a, albedo b, float spread);

typedef struct spot {
    float x, y;
    int index;
} spot;

spot canvas_random_spot(canvas *ground);

/* Somewhere within `radius_m` of another. */
spot canvas_spot_near(canvas *ground, spot center, float radius_m);

/* Fills the next plane with noise of mean 0 and deviation 1. The first octave has so many cells
 * each way, and each next has twice as many and `gain` of its strength. */
const float *canvas_noise(canvas *ground, int columns, int rows, int octaves, float gain);

typedef struct stone {
    spot at;
    float radius_m;
    float base_m, rise_m; /* the height of its outline, and of its top above that */
    bool angular;
    albedo color;
    float roughness;
} stone;

/* Each of these shows where it is higher than what is there. */
void canvas_lay_stone(canvas *ground, const stone *shape);

/* A blade, a needle, a twig or a leaf. */
typedef struct stalk {
    spot root;
    float turns; /* its direction, from +x towards +y */
    float length_m, width_m;
    float bend;  /* how far its tip is to the side, in lengths */
    float taper; /* 0 is as wide all along, and 1 comes to a point at both ends */
    float root_m, tip_m;
    albedo root_color, tip_color;
    float roughness;
} stalk;

void canvas_lay_stalk(canvas *ground, const stalk *shape);

/* Writes the two textures. The planes are overwritten. */
void canvas_encode(canvas *ground, uint8_t *color, uint8_t *surface);

#endif
