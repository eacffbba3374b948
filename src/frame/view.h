/* A view: its settings, and all the state that depends on its camera. */
#ifndef WOLD_FRAME_VIEW_H
#define WOLD_FRAME_VIEW_H

#include "features/antialiasing/antialiasing.h"
#include "features/environment/environment.h"
#include "features/fog/fog.h"
#include "features/grass/grass.h"
#include "features/ground/stream.h"
#include "features/overlay/overlay.h"
#include "features/particles/particles.h"
#include "features/pyramid/pyramid.h"
#include "features/relief/relief.h"
#include "features/screen/screen.h"
#include "features/shadows/shadows.h"
#include "features/skinning/skinning.h"
#include "frame/post.h"
#include "frame/stats.h"
#include "frame/tickets.h"
#include "scene/near_plants.h"

#include <wold/debug.h>

typedef struct view_debug {
    wold_debug_desc desc; /* without its pointers */
    char image[64];
    wold_camera_desc culling_camera; /* of size 0 unless culling is frozen */
} view_debug;

/* See rehearsal.c. */
typedef struct preparation {
    bool done;
    bool adopts;    /* each frame sets `needs` */
    uint32_t needs; /* of shading, that have a variant of their own */
} preparation;

struct wold_view {
    wold_scene *scene;
    wold_view *next;
    uvec2 size_px;
    wold_camera_desc camera;
    wold_exposure_desc exposure;
    view_post post;
    wold_quality_desc quality;
    wold_shadows_desc shadows;
    wold_dissolve_desc dissolve;
    wold_first_person_desc first_person;
    wold_indirect_desc indirect;
    wold_landscape_desc landscape;
    view_debug debug;
    overlay overlay;
    preparation prepared;

    graph *graph; /* owns the view's images and histories */
    uint64_t frame_count;
    uint64_t epoch; /* histories of another epoch are void */
    uint32_t frames_in_epoch;
    sky_refresh sky_refresh;
    view_shadows shadow_maps;
    fog_history fog;
    pyramid_history pyramid;
    temporal_history temporal;
    screen_history screen;
    gpu_table queries; /* of Box, for the frame in hand */
    skinning skinning;
    ground_stream ground;
    relief_history relief;
    grass_field grass;
    near_plants near_plants;
    view_particles particles;
    wold_camera_desc camera_before; /* of size 0 after a cut */
    uint64_t motion_frame;          /* of the scene, when this view last drew */
    ticket_book tickets;
    stats_log stats;
};

static inline const wold_log *log_of(const wold_view *view)
{
    return &view->scene->renderer->log;
}

static inline gpu_device *gpu_of(const wold_view *view)
{
    return &view->scene->renderer->gpu;
}

static inline void forget_histories(wold_view *view)
{
    view->epoch++;
    view->frames_in_epoch = 0;
}

static inline const wold_camera_desc *view_culling_camera(const wold_view *view)
{
    return view->debug.culling_camera.struct_size ? &view->debug.culling_camera : &view->camera;
}

/* Each checks `given`, and lays it over the defaults. */
wold_result read_frame_desc(const wold_log *log, const wold_frame_desc *given, bool has_ticket,
                            wold_frame_desc *desc);
wold_result read_camera(const wold_log *log, const wold_camera_desc *given,
                        wold_camera_desc *camera);

wold_result check_ticket(const wold_view *view, wold_ticket ticket);

/* Checks and uploads a frame's boxes. */
wold_result queries_set(wold_view *view, const wold_frame_desc *desc);

/* Declares and submits every pass of one frame. `desc` and `target`, if any, must be valid. */
wold_result frame_draw(wold_view *view, const wold_frame_desc *desc, const readback *claim,
                       const wold_vulkan_target *target);

#endif
