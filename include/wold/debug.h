/* Looking inside a frame. What these draw lies over the picture and under the overlay. The names of
 * images and shaders are not part of the API: they may change with any release. */
#ifndef WOLD_DEBUG_H
#define WOLD_DEBUG_H

#include <wold/view.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wold_debug_view {
    WOLD_DEBUG_NONE = 0,
    WOLD_DEBUG_IMAGE = 1,    /* one of the frame graph's, as it is just before tone mapping */
    WOLD_DEBUG_CLUSTERS = 2, /* lights in each pixel's cluster: 1 blue, 8 green, 64 and more red */
    WOLD_DEBUG_CASCADES = 3, /* red, green, blue and yellow, from the nearest */
    WOLD_DEBUG_ATLAS = 4,    /* of the lamps' shadows */
    /* Of meshes and ground: green, yellow, red, violet, blue, and round again. Impostors are white.
     */
    WOLD_DEBUG_LOD = 5,
    WOLD_DEBUG_WIREFRAME = 6 /* of all but blended surfaces */
} wold_debug_view;

typedef struct wold_debug_desc {
    size_t struct_size;
    wold_debug_view view;
    /* These four are for WOLD_DEBUG_IMAGE. One that the frame does not have shows as a chequer. */
    uint32_t level;    /* its mip, or its last */
    const char *image; /* a name from wold_view_debug_image */
    float slice;       /* of a volume, 0..1 */
    float gain_ev;     /* +1 doubles its values. -60 to 60 */
    /* Culling, levels of detail and streaming go by this camera instead of the view's, which so can
     * look at what they leave. Null unfreezes them. */
    const wold_camera_desc *culling_camera;
} wold_debug_desc;

static inline wold_debug_desc wold_debug_defaults(void)
{
    wold_debug_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    return desc;
}

WOLD_API wold_result wold_view_set_debug(wold_view *view, const wold_debug_desc *desc);

typedef struct wold_debug_image {
    size_t struct_size;
    const char *name; /* valid as long as the library is loaded */
    uint32_t width, height;
    uint32_t depth; /* of a volume; otherwise 0 */
    uint32_t levels;
} wold_debug_image;

static inline wold_debug_image wold_debug_image_defaults(void)
{
    wold_debug_image image;
    memset(&image, 0, sizeof image);
    image.struct_size = sizeof image;
    return image;
}

/* Fills `image`, from wold_debug_image_defaults(), for each that the view's last frame could show,
 * in the order of their names. False past the last. */
WOLD_API bool wold_view_debug_image(const wold_view *view, uint32_t index, wold_debug_image *image);

/* The path of each shader under Wold's src/, such as "features/fog/inject.comp"; null past the
 * last. */
WOLD_API const char *wold_shader_path(uint32_t index);

/* For work on Wold itself: uses this SPIR-V instead of the built-in shader, which it must match in
 * all that it shares with C. Null brings that back. Waits for the device, and resets every view. */
WOLD_API wold_result wold_renderer_replace_shader(wold_renderer *renderer, const char *path,
                                                  const uint32_t *spirv, size_t size_bytes);

#ifdef __cplusplus
}
#endif

#endif
