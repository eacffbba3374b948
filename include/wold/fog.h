/* Fog: a layer over the whole scene, and local volumes. The environment and every light shine in
 * it, and shadows cut it into shafts. It scatters once. */
#ifndef WOLD_FOG_H
#define WOLD_FOG_H

#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The layer's extinction at height y is
 * extinction_per_m * exp(-height_falloff_per_m * (y - base_height_m)). */
typedef struct wold_fog_desc {
    size_t struct_size;
    double base_height_m;
    float extinction_per_m;     /* 0 to 1,000. One can see about 3 / extinction_per_m metres */
    float height_falloff_per_m; /* 0 to 100; 0 is uniform */
    float albedo[3];            /* the share of the extinction that is scattering, 0..1 */
    float noise;                /* how patchy the layer is, 0..1. The mean stays the same */

    /* The rest hold for the volumes too. */
    float anisotropy;      /* Henyey and Greenstein's g, -0.95 to 0.95 */
    float noise_size_m;    /* across a typical patch, 0.01 to 100,000 */
    float wind_m_per_s[3]; /* carries the patches, by the clock of wold_scene_set_time */
    uint32_t seed;         /* each gives other patches */
} wold_fog_desc;

/* No layer, until `extinction_per_m` is raised. */
static inline wold_fog_desc wold_fog_defaults(void)
{
    wold_fog_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.albedo[0] = desc.albedo[1] = desc.albedo[2] = 1;
    desc.anisotropy = 0.6F;
    desc.noise_size_m = 8;
    desc.wind_m_per_s[0] = 0.5F;
    return desc;
}

WOLD_API wold_result wold_scene_set_fog(wold_scene *scene, const wold_fog_desc *desc);

typedef struct wold_fog_volume {
    uint32_t index, generation;
} wold_fog_volume;

#define WOLD_MAX_FOG_VOLUMES 128

/* Before its transform, each is centred on the origin and 1 m across. */
typedef enum wold_fog_shape {
    WOLD_FOG_BOX = 0,
    WOLD_FOG_SPHERE = 1
} wold_fog_shape;

/* Adds to the layer, and to other volumes. */
typedef struct wold_fog_volume_desc {
    size_t struct_size;
    const char *label;
    wold_transform transform; /* must not be flat */
    wold_fog_shape shape;
    float extinction_per_m; /* 0 to 1,000 */
    float albedo[3];
    float noise;
    /* It thins smoothly to nothing over this share of the way from its middle to its edge, 0..1. */
    float softness;
    uint32_t reserved;
} wold_fog_volume_desc;

static inline wold_fog_volume_desc wold_fog_volume_defaults(wold_fog_shape shape)
{
    wold_fog_volume_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.transform = wold_transform_identity();
    desc.shape = shape;
    desc.extinction_per_m = 0.1F;
    desc.albedo[0] = desc.albedo[1] = desc.albedo[2] = 1;
    return desc;
}

/* `volume` may be null, for one that lasts as long as the scene. */
WOLD_API wold_result wold_fog_volume_create(wold_scene *scene, const wold_fog_volume_desc *desc,
                                            wold_fog_volume *volume);
WOLD_API wold_result wold_fog_volume_set(wold_scene *scene, wold_fog_volume volume,
                                         const wold_fog_volume_desc *desc);
WOLD_API wold_result wold_fog_volume_destroy(wold_scene *scene, wold_fog_volume volume);

#ifdef __cplusplus
}
#endif

#endif
