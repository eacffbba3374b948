/* Materials: glTF's metallic-roughness model and its extensions, in physical units. */
#ifndef WOLD_MATERIAL_H
#define WOLD_MATERIAL_H

#include <wold/texture.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_material {
    uint32_t index, generation;
} wold_material;

typedef enum wold_wrap {
    WOLD_WRAP_REPEAT = 0,
    WOLD_WRAP_CLAMP = 1,
    WOLD_WRAP_MIRROR = 2
} wold_wrap;

typedef enum wold_filter {
    WOLD_FILTER_LINEAR = 0,
    WOLD_FILTER_NEAREST = 1,
    WOLD_FILTER_NONE = 2 /* for `mip_filter` alone: use the full-size image */
} wold_filter;

/* A texture and how to read it. Coordinates are scaled, turned, then offset, exactly as by
 * KHR_texture_transform. */
typedef struct wold_map {
    wold_texture texture; /* none reads as 1 */
    uint32_t uv_set;      /* 0 or 1 */
    wold_wrap wrap_u, wrap_v;
    wold_filter mag_filter, min_filter, mip_filter;
    float offset[2];
    float rotation_deg;
    float scale[2];
} wold_map;

static inline wold_map wold_map_of(wold_texture texture)
{
    wold_map map;
    memset(&map, 0, sizeof map);
    map.texture = texture;
    map.scale[0] = map.scale[1] = 1;
    return map;
}

/* Each map multiplies its factor. */
typedef struct wold_material_desc {
    size_t struct_size;
    const char *label;
    float base_color[4];     /* 0..1, with alpha */
    float metallic;          /* 0..1 */
    float roughness;         /* 0..1 */
    float emissive_nits[3];  /* cd/m² */
    float specular;          /* 0..1, as KHR_materials_specular; 0 is pure Lambert */
    float specular_color[3]; /* not negative */
    float ior;               /* at least 1; or 0, which makes `specular_color` the reflectance */
    float normal_scale;
    float occlusion_strength; /* 0..1 */
    wold_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    /* Shows the base colour without shading: as the exposure's white if that is manual, else about
     * as bright as the scene's environment and directional lights would make it. */
    bool unlit;
    wold_map base_color_map;         /* RGBA */
    wold_map metallic_roughness_map; /* G is roughness, B is metallic */
    wold_map normal_map;             /* tangent space, +Y up */
    wold_map occlusion_map;          /* R; dims the environment's light alone */
    wold_map emissive_map;           /* RGB */
    wold_map specular_map;           /* A */
    wold_map specular_color_map;     /* RGB */
    /* The share of the diffuse light that leaves by the other side, as through a leaf. 0..1 */
    float translucency;
    uint32_t reserved;

    /* The layers of KHR_materials_clearcoat, sheen, anisotropy and iridescence. Each is off while
     * its first field is 0. Strengths, colours and roughnesses are 0..1. */
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    float sheen_color[3], sheen_roughness;
    float anisotropy;
    float anisotropy_rotation_deg; /* of the rough direction, from the tangent to the bitangent */
    float iridescence;
    float iridescence_ior;             /* at least 1 */
    float iridescence_thickness_nm[2]; /* where its map is 0, and where that is 1 or absent */

    /* Glass, as KHR_materials_transmission and volume: the share of the diffuse light, 0..1, that
     * goes straight through instead. Whatever its alpha mode, it is drawn with what is blended. */
    float transmission;
    /* In the mesh's own coordinates. 0 is a thin wall, which neither refracts nor absorbs. Any
     * other is a solid, whose back faces are never drawn. */
    float thickness_m;
    float attenuation_color[3];   /* 0..1: what is left of white light after... */
    float attenuation_distance_m; /* ...this far inside, in the world. 0 absorbs nothing */

    /* Widens highlights where the normal turns within a pixel, so that they do not sparkle. */
    bool specular_antialiasing;
    uint8_t reserved_bytes[3];

    wold_map clearcoat_map;             /* R */
    wold_map clearcoat_roughness_map;   /* G */
    wold_map clearcoat_normal_map;      /* without one, the coat ignores `normal_map` */
    wold_map sheen_color_map;           /* RGB */
    wold_map sheen_roughness_map;       /* A */
    wold_map anisotropy_map;            /* RG is the direction in tangent space, B the strength */
    wold_map iridescence_map;           /* R */
    wold_map iridescence_thickness_map; /* G */
    wold_map transmission_map;          /* R */
    wold_map thickness_map;             /* G */
} wold_material_desc;

/* White, rough and not metal. */
static inline wold_material_desc wold_material_defaults(void)
{
    const wold_texture none = {0, 0};
    wold_material_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.base_color[0] = desc.base_color[1] = desc.base_color[2] = desc.base_color[3] = 1;
    desc.roughness = 1;
    desc.specular = 1;
    desc.specular_color[0] = desc.specular_color[1] = desc.specular_color[2] = 1;
    desc.ior = 1.5F;
    desc.normal_scale = 1;
    desc.occlusion_strength = 1;
    desc.alpha_cutoff = 0.5F;
    desc.base_color_map = desc.metallic_roughness_map = desc.normal_map = desc.occlusion_map =
        desc.emissive_map = desc.specular_map = desc.specular_color_map = wold_map_of(none);
    desc.clearcoat_normal_scale = 1;
    desc.iridescence_ior = 1.3F;
    desc.iridescence_thickness_nm[0] = 100;
    desc.iridescence_thickness_nm[1] = 400;
    desc.attenuation_color[0] = desc.attenuation_color[1] = desc.attenuation_color[2] = 1;
    desc.attenuation_distance_m = 1;
    desc.specular_antialiasing = true;
    desc.clearcoat_map = desc.clearcoat_roughness_map = desc.clearcoat_normal_map =
        desc.sheen_color_map = desc.sheen_roughness_map = desc.anisotropy_map =
            desc.iridescence_map = desc.iridescence_thickness_map = desc.transmission_map =
                desc.thickness_map = wold_map_of(none);
    return desc;
}

WOLD_API wold_result wold_material_create(wold_renderer *renderer, const wold_material_desc *desc,
                                          wold_material *material);

/* Changes the material for every instance that has it. */
WOLD_API wold_result wold_material_set(wold_renderer *renderer, wold_material material,
                                       const wold_material_desc *desc);

/* The handle dies now; the material stays until no instance uses it. */
WOLD_API wold_result wold_material_destroy(wold_renderer *renderer, wold_material material);

#ifdef __cplusplus
}
#endif

#endif
