/* How each surface looks, and the textures behind it. */
#ifndef DEMO_MATERIALS_H
#define DEMO_MATERIALS_H

#include "../kit/surface.h"
#include "canvas.h"

#include <wold/texture.h>

typedef enum texture_role {
    TEXTURE_ALBEDO, /* comes with normal and roughness maps */
    TEXTURE_LAND,   /* albedo and a normal map, which the land's own generator paints */
    TEXTURE_GLASS,  /* emission, and those two maps */
    TEXTURE_LEAVES, /* albedo, alpha and a normal map */
    TEXTURE_GLOW,   /* emission alone */
    TEXTURE_VAPOUR, /* colour and alpha alone */
    TEXTURE_WET     /* those, with normal and roughness maps */
} texture_role;

typedef struct texture_recipe {
    const char *name;
    texture_role role;
    int size;      /* texels a side */
    float width_m; /* of the surface that it covers */
    bool tiles;    /* its vertices' uv is in metres */
    texel (*paint_texel)(vec2s uv);
    void (*paint_whole)(canvas *target);
} texture_recipe;

typedef struct material_recipe {
    const char *name;
    const texture_recipe *texture; /* may be null */
    vec3s color;
    float roughness, metallic, specular;
    vec3s emissive_nits;
    wold_alpha_mode alpha_mode;
    float translucency;
    float clearcoat, sheen;
    float glass_m; /* how thick it is, if it is glass */
    bool is_decal;
} material_recipe;

extern const material_recipe material_recipes[SURFACE_COUNT];

/* For the scene file's own materials, which no model has. */
extern const texture_recipe stain_texture, puddle_texture, banner_texture;

typedef enum texture_map {
    MAP_COLOR,
    MAP_NORMAL,
    MAP_ROUGHNESS,
    MAP_COUNT
} texture_map;

bool texture_has_map(const texture_recipe *recipe, texture_map map);

/* False if memory runs out. free() the texels. TEXTURE_LAND is left blank. */
bool texture_paint(const texture_recipe *recipe, canvas *painted);

/* Fills `rgba`, four bytes a texel, with one map as glTF wants it. */
void texture_encode(const texture_recipe *recipe, const canvas *painted, texture_map map,
                    uint8_t *rgba);

#endif
