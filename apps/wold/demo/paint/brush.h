/* Draws leaves and twigs into a square of a canvas. In it x and y run from 0 to 1, y upward, and
 * angles are in degrees clockwise from up. */
#ifndef DEMO_BRUSH_H
#define DEMO_BRUSH_H

#include "canvas.h"

typedef struct brush {
    canvas *target;
    rng random;
    int left, bottom, size; /* the square, in texels */
    vec3s color;
    float lobes; /* how deeply the edge of a leaf is cut */
    float tilt;  /* the steepest that a leaf slopes out of the picture */
} brush;

/* Makes it all clear. Filtering mixes `color` into the edges of what is drawn. */
void canvas_clear(canvas *target, vec3s color);

vec2s step_from(vec2s from, float degrees, float distance);

/* A random point of a disc. */
vec2s brush_scatter(brush *b, vec2s centre, float radius);

/* A leaf, blade, needle or petal. */
void brush_leaf(brush *b, vec2s stalk, float degrees, float span, float half_width);

/* Leaves all round a point. `size` is each one's span and half its width. */
void brush_rosette(brush *b, vec2s centre, int petals, vec2s size);

/* A line behind whatever is already there. */
void brush_twig(const brush *b, vec2s from, vec2s to, float half_width, vec3s color);

#endif
