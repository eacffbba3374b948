/* Stains: splats of mud, wet patches and oil, on ground, objects and water. They are decals that
 * the scene shapes, ages and removes itself, by the clock of wold_scene_set_time. They stay where
 * they fell, so what moves should take <wold/dirt.h> instead. */
#ifndef WOLD_STAIN_H
#define WOLD_STAIN_H

#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As a scene nears so many, its oldest fade, and each new one replaces the oldest. They count
 * towards WOLD_MAX_DECALS. */
#define WOLD_MAX_STAINS 1024

typedef enum wold_stain_kind {
    WOLD_STAIN_MUD = 0, /* dark and glossy, until it dries as dirt does */
    WOLD_STAIN_WET = 1, /* darkens what it lies on, and dries away over its lifetime */
    WOLD_STAIN_OIL = 2  /* dark and glossy */
} wold_stain_kind;

typedef struct wold_stain_desc {
    size_t struct_size;
    double position_m[3];
    float normal[3]; /* of the surface, of any length above 0 */
    float size_m;    /* across, 0.001 to 1,000 */
    wold_stain_kind kind;
    float color[3];     /* of mud when it is dry, or of oil, 0..1. Water has none */
    float opacity;      /* 0..1 */
    float lifetime_s;   /* it fades towards the end; 0 lasts until it is replaced */
    uint32_t receivers; /* as a decal's: see WOLD_RECEIVER_OBJECTS */
    uint32_t reserved;
} wold_stain_desc;

static inline wold_stain_desc wold_stain_defaults(wold_stain_kind kind)
{
    const float mud[3] = {0.2F, 0.135F, 0.08F}, oil[3] = {0.012F, 0.01F, 0.008F};
    wold_stain_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.normal[1] = 1;
    desc.size_m = 0.4F;
    desc.kind = kind;
    memcpy(desc.color, kind == WOLD_STAIN_OIL ? oil : mud, sizeof desc.color);
    desc.opacity = 1;
    desc.lifetime_s = kind == WOLD_STAIN_WET ? 30.0F : 0.0F;
    desc.receivers = WOLD_RECEIVER_ALL;
    return desc;
}

/* Its shape and its heading follow from how many the scene has had. */
WOLD_API wold_result wold_stain_add(wold_scene *scene, const wold_stain_desc *desc);

/* Of those whose lifetime has not ended. */
WOLD_API uint32_t wold_stain_count(const wold_scene *scene);

WOLD_API wold_result wold_stain_clear(wold_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
