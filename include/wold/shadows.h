/* How a view draws shadows. Which lights have them is in <wold/light.h>, and which instances cast
 * them in <wold/scene.h>.
 *
 * Triangles cast from both sides. Alpha-tested ones cast where they are kept, and blended ones
 * where their alpha is at least a half. Lines and points cast nothing. There is no bias to tune. */
#ifndef WOLD_SHADOWS_H
#define WOLD_SHADOWS_H

#include <wold/view.h>

#ifdef __cplusplus
extern "C" {
#endif

/* So many point and spot lights can have a shadow in one view, if the atlas has room. */
#define WOLD_MAX_SHADOWED_LIGHTS 512

/* How the brightest directional light's four cascades share out the distance. */
typedef enum wold_splits {
    /* Over the depths at which the view sees something. A still, and the first frame after a reset,
     * waits for the device to measure them. */
    WOLD_SPLITS_VISIBLE = 0,
    WOLD_SPLITS_FIXED = 1 /* from the camera to `distance_m`, whatever is there */
} wold_splits;

typedef struct wold_shadows_desc {
    size_t struct_size;
    wold_splits splits;
    /* The cascades reach this far from the camera, and fade out beyond. 0 means 256 m, or with
     * WOLD_SPLITS_VISIBLE 32 times the nearest depth if that is more. */
    float distance_m;
    uint32_t cascade_px; /* the side of each cascade: a power of two, 256 to 4096 */
    /* In a live frame, the nearest so many cascades have penumbras as wide as the light's size
     * makes them, 0 to 4. A still has them in all four, unless this is 0. */
    uint32_t soft_cascades;
    uint32_t atlas_px; /* its side, for point and spot lights: a power of two, 512 to 8192 */
    bool enabled;
    bool caching; /* turning it off is slower and gives the same picture */
    uint8_t reserved[2];
} wold_shadows_desc;

static inline wold_shadows_desc wold_shadows_defaults(void)
{
    wold_shadows_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.cascade_px = 2048;
    desc.soft_cascades = 2;
    desc.atlas_px = 4096;
    desc.enabled = desc.caching = true;
    return desc;
}

WOLD_API wold_result wold_view_set_shadows(wold_view *view, const wold_shadows_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
