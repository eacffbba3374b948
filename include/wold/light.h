/* Lights, and the environment that surrounds a scene. */
#ifndef WOLD_LIGHT_H
#define WOLD_LIGHT_H

#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_light {
    uint32_t index, generation;
} wold_light;

#define WOLD_MAX_LIGHTS 65536

typedef enum wold_light_type {
    WOLD_LIGHT_DIRECTIONAL = 0,
    WOLD_LIGHT_POINT = 1,
    WOLD_LIGHT_SPOT = 2
} wold_light_type;

/* A point or spot light gives candela * clamp(1 - (d / range)^4, 0, 1) / max(d², radius²) lux at
 * distance d. A spot's cone fades between its two angles, as in glTF. */
typedef struct wold_light_desc {
    size_t struct_size;
    const char *label;
    double position_m[3]; /* point and spot */
    wold_light_type type;
    float direction[3]; /* the way the light travels, of any length; directional and spot */
    float color[3];     /* multiplies the strength as it is */
    float lux;          /* directional */
    float candela;      /* point and spot */
    float range_m;      /* 0 is unlimited: such a light is evaluated at every pixel */
    float radius_m;
    float inner_angle_deg, outer_angle_deg; /* half-angles: 0 <= inner <= outer <= 90 */
    float angular_diameter_deg; /* directional: the size of its highlights and penumbras */
    /* Of the directional lights that ask for shadows, the sun and the moon among them, the
     * brightest gets them. What lies within `radius_m` of a point or spot light, along each axis,
     * casts none from it: that is its bulb. */
    bool shadows;
    uint8_t reserved[7];
} wold_light_desc;

static inline wold_light_desc wold_light_defaults(wold_light_type type)
{
    wold_light_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.type = type;
    desc.direction[1] = -1;
    desc.color[0] = desc.color[1] = desc.color[2] = 1;
    desc.lux = desc.candela = 1;
    desc.radius_m = 0.05F;
    desc.outer_angle_deg = 45;
    desc.angular_diameter_deg = 0.53F;
    desc.shadows = type == WOLD_LIGHT_DIRECTIONAL;
    return desc;
}

/* `light` may be null, for one that lasts as long as the scene. */
WOLD_API wold_result wold_light_create(wold_scene *scene, const wold_light_desc *desc,
                                       wold_light *light);
WOLD_API wold_result wold_light_set(wold_scene *scene, wold_light light,
                                    const wold_light_desc *desc);
WOLD_API wold_result wold_light_destroy(wold_scene *scene, wold_light light);

typedef enum wold_environment_type {
    WOLD_ENVIRONMENT_UNIFORM = 0,
    WOLD_ENVIRONMENT_IMAGE = 1,
    /* The physical sky of <wold/sky.h>. It alone adds lights, the sun and the moon, and haze. */
    WOLD_ENVIRONMENT_ATMOSPHERE = 2
} wold_environment_type;

/* What is seen where nothing is drawn, and the light that comes from there. */
typedef struct wold_environment_desc {
    size_t struct_size;
    wold_environment_type type;
    float luminance_nits[3]; /* uniform: cd/m² */
    /* Image: an equirectangular panorama. Its top row is straight up, its middle column north (-Z),
     * and east (+X) is three quarters of the way across. */
    wold_texture panorama;
    float scale;        /* cd/m² for a pixel value of 1 */
    float rotation_deg; /* turns the panorama about +Y */
} wold_environment_desc;

static inline wold_environment_desc wold_environment_defaults(void)
{
    wold_environment_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.scale = 1;
    return desc;
}

WOLD_API wold_result wold_scene_set_environment(wold_scene *scene,
                                                const wold_environment_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
