/* Light by way of other surfaces: occlusion and reflections from the screen, and probes. */
#ifndef WOLD_INDIRECT_H
#define WOLD_INDIRECT_H

#include <wold/view.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_indirect_desc {
    size_t struct_size;
    /* How far away a surface can hide the environment from another. 0 turns that off. */
    float occlusion_radius_m;
    /* The length of the shadows that the sun or the main directional light gets from the depth
     * buffer, for what its maps lack. 0 is none. */
    float contact_shadow_m;
    /* Surfaces smoother than this reflect what is on the screen, 0..1. 0 turns that off. */
    float reflection_roughness;
    uint32_t reserved;
} wold_indirect_desc;

static inline wold_indirect_desc wold_indirect_defaults(void)
{
    wold_indirect_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.occlusion_radius_m = 2;
    desc.reflection_roughness = 0.4F;
    return desc;
}

WOLD_API wold_result wold_view_set_indirect(wold_view *view, const wold_indirect_desc *desc);

/* A probe looks all around from one point. Within its box, what it sees replaces the environment.
 * Where boxes overlap, the smaller wins. */
typedef struct wold_probe {
    uint32_t index, generation;
} wold_probe;

#define WOLD_MAX_PROBES 256
#define WOLD_MAX_PROBE_BOUNCES 8

typedef struct wold_probe_desc {
    size_t struct_size;
    const char *label;
    /* Of a cube 1 m across, centred on the origin. Reflections take its sides to be the walls. */
    wold_transform transform;
    float offset_m[3]; /* from its centre to where it looks from, along its own axes */
    float blend_m;     /* it fades over this far outside the box: no more than a wall is thick */
    uint32_t face_px;  /* of the cube that it draws: 64, 128 or 256 */
    uint32_t bounces;  /* how often it looks, each time by the light of the last */
    bool ambient;      /* it gives diffuse light as well as reflections */
    /* In live frames it looks again, one face a frame, after the sky or a light that reaches it has
     * changed. Otherwise only after wold_probe_set(). A still always looks afresh. */
    bool follows_light;
    uint8_t reserved[2];
    /* It looks only while the camera is within this of its centre; 0 is any distance. Until it has
     * looked, its box has no ambient light; or, without `ambient`, the environment's. */
    float range_m;
} wold_probe_desc;

static inline wold_probe_desc wold_probe_defaults(void)
{
    wold_probe_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.transform = wold_transform_identity();
    desc.blend_m = 0.1F;
    desc.face_px = 128;
    desc.bounces = 2;
    desc.ambient = desc.follows_light = true;
    return desc;
}

/* It looks once its box is in view: at once after wold_view_reset or if the camera is at the box,
 * and otherwise a face a frame. `probe` may be null. */
WOLD_API wold_result wold_probe_create(wold_scene *scene, const wold_probe_desc *desc,
                                       wold_probe *probe);
WOLD_API wold_result wold_probe_set(wold_scene *scene, wold_probe probe,
                                    const wold_probe_desc *desc);
WOLD_API wold_result wold_probe_destroy(wold_scene *scene, wold_probe probe);

#ifdef __cplusplus
}
#endif

#endif
