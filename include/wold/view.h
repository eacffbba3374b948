/* Views: a camera on a scene, its settings, and all that it remembers between frames. */
#ifndef WOLD_VIEW_H
#define WOLD_VIEW_H

#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_view wold_view;

#define WOLD_MAX_VIEW_SIZE 16384

/* A scene may have any number of views. A new one has the defaults of every setting below. */
WOLD_API wold_result wold_view_create(wold_scene *scene, uint32_t width, uint32_t height,
                                      wold_view **view);

/* Its unreleased tickets die with it. Accepts null. */
WOLD_API void wold_view_destroy(wold_view *view);

WOLD_API wold_scene *wold_view_scene(const wold_view *view);

WOLD_API wold_result wold_view_resize(wold_view *view, uint32_t width, uint32_t height);

/* Forgets earlier frames, such as the exposure they led to. Call it at a cut. */
WOLD_API void wold_view_reset(wold_view *view);

/* Motion is measured from the view's last frame, or from this call, which draws nothing. For a
 * still with motion: set the scene and the camera as they were, call this, and set them as they
 * are.
 *
 * Views that draw one after another share the scene's motion. Any change of a place or a pose in
 * between starts it anew. */
WOLD_API void wold_view_start_motion(wold_view *view);

typedef enum wold_projection {
    WOLD_PERSPECTIVE = 0,
    WOLD_ORTHOGRAPHIC = 1
} wold_projection;

typedef struct wold_camera_desc {
    size_t struct_size;
    double position_m[3];
    double look_at_m[3];
    float up[3]; /* if it lies along the view axis, north is up in the picture */
    wold_projection projection;
    float fov_y_deg; /* perspective; the width follows from the view's shape */
    float height_m;  /* orthographic: how much of the world the picture's height spans */
    float near_m;    /* above 0 for perspective */
    float far_m;     /* orthographic alone: a perspective camera sees to infinity */
    /* Where the view axis meets the picture: right of its centre, and below, as shares of its width
     * and height. -1 to 1. */
    float shift[2];
    float pixel_aspect; /* fy over fx: how much wider than high a pixel sees, 0.25 to 4 */
    uint32_t reserved;
} wold_camera_desc;

static inline wold_camera_desc wold_camera_defaults(void)
{
    wold_camera_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.look_at_m[2] = -1;
    desc.up[1] = 1;
    desc.fov_y_deg = 55;
    desc.height_m = 10;
    desc.near_m = 0.1F;
    desc.far_m = 10000;
    desc.pixel_aspect = 1;
    return desc;
}

WOLD_API wold_result wold_view_set_camera(wold_view *view, const wold_camera_desc *desc);

/* For a host that draws over a frame. The matrix is column-major, and takes a position that is
 * given from `origin_m` to Vulkan's clip space. Depth is reversed, so test with GREATER. An origin
 * near the camera keeps the precision. It has neither jitter nor the Earth's curvature. */
WOLD_API wold_result wold_view_clip_matrix(const wold_view *view, const double origin_m[3],
                                           float matrix[16]);

/* A pinhole as OpenCV has it, in pixels. The centre of the top left pixel is at (0, 0), which is
 * half a pixel less than elsewhere in Wold. It will never grow. */
typedef struct wold_intrinsics {
    double fx, fy, cx, cy;
} wold_intrinsics;

/* Makes `camera` a perspective one that has these intrinsics in a picture of this size. */
WOLD_API void wold_camera_use_intrinsics(wold_camera_desc *camera, wold_intrinsics intrinsics,
                                         uint32_t width, uint32_t height);

/* What takes a pixel and its depth back to the world. The camera's axes are OpenCV's: x right, y
 * down and z ahead. */
typedef struct wold_calibration {
    size_t struct_size;
    uint32_t width, height;
    wold_intrinsics intrinsics; /* of an orthographic camera, fx and fy are pixels to a metre */
    double position_m[3];
    double rotation[9]; /* row-major, from the world to the camera: its rows are those axes */
    /* A point is drawn lower by this times the square of its level distance from the camera. */
    double curvature_per_m;
    wold_projection projection;
    float near_m;
} wold_calibration;

static inline wold_calibration wold_calibration_defaults(void)
{
    wold_calibration calibration;
    memset(&calibration, 0, sizeof calibration);
    calibration.struct_size = sizeof calibration;
    return calibration;
}

/* Fills `calibration`, from wold_calibration_defaults(), for the view's next frame. */
WOLD_API wold_result wold_view_calibration(const wold_view *view, wold_calibration *calibration);

typedef enum wold_exposure_mode {
    WOLD_EXPOSURE_METERED = 0,
    WOLD_EXPOSURE_MANUAL = 1,
    /* As METERED, but `ev100` stands in for the reading, which wold_stats calls `metered_ev100`. */
    WOLD_EXPOSURE_HELD = 2
} wold_exposure_mode;

typedef struct wold_exposure_desc {
    size_t struct_size;
    wold_exposure_mode mode;
    float ev100;           /* manual: white is 1.2 * 2^ev100 cd/m². -30 to 40; held, -61 to 61 */
    float compensation_ev; /* metered: +1 makes the picture twice as bright. -20 to 20 */
    /* Metered: the time constants with which a live view follows a scene that has become brighter,
     * and darker. 0 follows at once. */
    float adaptation_s, dark_adaptation_s;
    /* Metered, under the atmosphere: how far dim scenes stay dim and lose their colour, as they do
     * to the eye. 0 shows a moonlit night like a day; up to 2. */
    float night;
} wold_exposure_desc;

static inline wold_exposure_desc wold_exposure_defaults(void)
{
    wold_exposure_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.ev100 = 15;
    desc.adaptation_s = 0.5F;
    desc.dark_adaptation_s = 1.5F;
    desc.night = 1;
    return desc;
}

WOLD_API wold_result wold_view_set_exposure(wold_view *view, const wold_exposure_desc *desc);

/* Cuts a hole in what stands between the camera and a target, such as a player. The hole is a
 * capsule that ends at the target. Instances that never dissolve, blended surfaces, ground below
 * the target and all shadows stay whole. */
typedef struct wold_dissolve_desc {
    size_t struct_size;
    double target_m[3];
    float radius_m; /* 0 turns it off */
    float softness; /* the share of the radius over which it fades, 0..1 */
} wold_dissolve_desc;

static inline wold_dissolve_desc wold_dissolve_defaults(void)
{
    wold_dissolve_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.softness = 0.35F;
    return desc;
}

WOLD_API wold_result wold_view_set_dissolve(wold_view *view, const wold_dissolve_desc *desc);

/* The lens through which a view shows the instances that are `first_person`. An orthographic camera
 * shows none. What is nearer than 5 cm is cut off. */
typedef struct wold_first_person_desc {
    size_t struct_size;
    float fov_y_deg;
    bool hidden; /* for a view that is not the holder's */
    uint8_t reserved[3];
} wold_first_person_desc;

static inline wold_first_person_desc wold_first_person_defaults(void)
{
    wold_first_person_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.fov_y_deg = 55;
    return desc;
}

WOLD_API wold_result wold_view_set_first_person(wold_view *view,
                                                const wold_first_person_desc *desc);

/* A still of several samples jitters and averages them instead, unless this is NONE. */
typedef enum wold_antialiasing {
    WOLD_ANTIALIASING_TAA = 0,  /* over time: each frame is jittered, and blended with the last */
    WOLD_ANTIALIASING_FXAA = 1, /* within one frame: cheaper, and blind to what is very thin */
    WOLD_ANTIALIASING_NONE = 2
} wold_antialiasing;

#define WOLD_MAX_MERGED_TRIANGLES 5000000

typedef struct wold_quality_desc {
    size_t struct_size;
    wold_antialiasing antialiasing;
    /* Of texture filtering, 1 to 16. 0 means 16, but 1 for live frames on a software driver. */
    uint32_t anisotropy;
    /* The room in the merged index buffer, at 12 bytes a triangle. Visible instances that do not
     * fit take an indirect draw each, and give the same picture. */
    uint32_t merged_triangles;
    /* Turning any of these three off is slower and gives the same picture. */
    bool light_culling;
    bool geometry_culling;
    bool occlusion_culling; /* but for which is in front, of two surfaces at the very same depth */
    bool lod; /* draws simpler versions of meshes where they are small, in shadows too */
    /* Across the longer side of the fog's volume, up to 512, and never finer than the pixels. 0
     * means 160, but 320 for a still. */
    uint32_t fog_columns;
    float lod_error_px; /* how far such a version may be off, 0 to 64. A still allows an eighth */
    /* A live frame with TAA is drawn at this share of the view's width and height, and rebuilt at
     * its full size. 0.25 to 1. */
    float render_scale;
    /* Also bins lights, decals and probes into small tiles against the depth. It gives the same
     * picture, and needs `light_culling`. */
    bool tile_binning;
    uint8_t reserved[3];
} wold_quality_desc;

static inline wold_quality_desc wold_quality_defaults(void)
{
    wold_quality_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.merged_triangles = WOLD_MAX_MERGED_TRIANGLES;
    desc.light_culling = desc.geometry_culling = desc.occlusion_culling = desc.lod = true;
    desc.lod_error_px = desc.render_scale = 1;
    return desc;
}

WOLD_API wold_result wold_view_set_quality(wold_view *view, const wold_quality_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
