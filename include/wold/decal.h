/* Decals: materials that are projected onto whatever lies inside a box. */
#ifndef WOLD_DECAL_H
#define WOLD_DECAL_H

#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_decal {
    uint32_t index, generation;
} wold_decal;

#define WOLD_MAX_DECALS 65536

typedef struct wold_decal_desc {
    size_t struct_size;
    const char *label;
    /* Of a cube 1 m across, centred on the origin. The decal falls along its -Y, and its maps lie
     * as on wold_mesh_create_plane(). */
    wold_transform transform;
    /* Its alpha, unless it is opaque, says how much it covers. Its base colour, metal, roughness,
     * normal and emission are used, with their maps. */
    wold_material material;
    /* Multiply that alpha for each thing that it changes, 0..1. Metal goes with roughness. */
    float color_opacity, normal_opacity, roughness_opacity, emission_opacity;
    /* It is whole on a surface that is tilted from its +Y by up to the first angle, and gone by the
     * second. 0 to 180. */
    float fade_start_deg, fade_end_deg;
    float softness; /* the share of its depth over which it fades towards top and bottom, 0..1 */
    int32_t order;  /* a higher one lies on top; among equals, the one created later */
    uint32_t receivers; /* it changes what shares a bit with this: see WOLD_RECEIVER_OBJECTS */
    uint32_t reserved;
} wold_decal_desc;

static inline wold_decal_desc wold_decal_defaults(void)
{
    wold_decal_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.transform = wold_transform_identity();
    desc.color_opacity = desc.normal_opacity = desc.roughness_opacity = desc.emission_opacity = 1;
    desc.fade_start_deg = 60;
    desc.fade_end_deg = 80;
    desc.softness = 0.25F;
    desc.receivers = WOLD_RECEIVER_ALL;
    return desc;
}

/* `decal` may be null, for one that lasts as long as the scene. */
WOLD_API wold_result wold_decal_create(wold_scene *scene, const wold_decal_desc *desc,
                                       wold_decal *decal);
WOLD_API wold_result wold_decal_set(wold_scene *scene, wold_decal decal,
                                    const wold_decal_desc *desc);
WOLD_API wold_result wold_decal_destroy(wold_scene *scene, wold_decal decal);

#ifdef __cplusplus
}
#endif

#endif
