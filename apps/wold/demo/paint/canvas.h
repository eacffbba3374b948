/* A square texture while it is being painted. */
#ifndef DEMO_CANVAS_H
#define DEMO_CANVAS_H

#include "../kit/noise.h"

typedef struct texel {
    vec3s color; /* linear albedo, or emission for what glows */
    float alpha;
    float height_m;
    float roughness;
} texel;

typedef struct canvas {
    texel *texels; /* top row first */
    int size;
} canvas;

/* Surfaces that tile: textures.c. Each is the palest that its surface gets; tints darken it. */
texel paint_plaster(vec2s uv);
texel paint_wood(vec2s uv);
texel paint_stone(vec2s uv);
texel paint_tile(vec2s uv);
texel paint_soil(vec2s uv);
texel paint_woodland(vec2s uv);
texel paint_hay(vec2s uv);
texel paint_water(vec2s uv);
texel paint_metal(vec2s uv);
texel paint_cloth(vec2s uv);
texel paint_wool(vec2s uv);
texel paint_bark(vec2s uv);

/* What glows or drifts: glow.c. */
texel paint_rooms(vec2s uv);
texel paint_lantern_pane(vec2s uv);
texel paint_lantern_paper(vec2s uv);
texel paint_embers(vec2s uv);

/* Decals, and the banner: marks.c. */
texel paint_banner(vec2s uv);
texel paint_brand(vec2s uv);
texel paint_stain(vec2s uv);
texel paint_puddle(vec2s uv);

/* The atlas of leaves, grass and flowers: foliage.c. */
void paint_foliage(canvas *target);

#endif
