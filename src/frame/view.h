/* A view: its settings, and all the state that depends on its camera. */
#ifndef WOLD_FRAME_VIEW_H
#define WOLD_FRAME_VIEW_H

#include "features/antialiasing/antialiasing.h"
#include "features/environment/environment.h"
#include "features/fog/fog.h"
#include "features/grass/grass.h"
#include "features/ground/stream.h"
#include "features/pyramid/pyramid.h"
#include "features/relief/relief.h"
#include "features/shadows/shadows.h"
#include "features/skinning/skinning.h"
#include "frame/stats.h"
#include "frame/tickets.h"
#include "scene/near_plants.h"

struct wold_view {
    wold_scene *scene;
    wold_view *next;
    uvec2 size_px;
    wold_camera_desc camera;
    wold_exposure_desc exposure;
    wold_post_desc post;
    wold_quality_desc quality;
    wold_shadows_desc shadows;
    wold_dissolve_desc dissolve;
    wold_landscape_desc landscape;

    graph *graph; /* owns the view's images and histories */
    uint64_t frame_count;
    uint64_t epoch; /* histories of another epoch are void */
    uint32_t frames_in_epoch;
    sky_refresh sky_refresh;
    view_shadows shadow_maps;
    fog_history fog;
    pyramid_history pyramid;
    temporal_history temporal;
    skinning skinning;
    ground_stream ground;
    relief_history relief;
    grass_field grass;
    near_plants near_plants;
    wold_camera_desc camera_before; /* of size 0 after a cut */
    uint64_t motion_frame;          /* of the scene, when this view last drew */
    ticket_book tickets;
    stats_log stats;
};

/* Declares and submits every pass of one frame. `desc` must be valid. */
wold_result frame_draw(wold_view *view, const wold_frame_desc *desc, const readback *claim);

#endif
