/* Views and their settings. */
#include "frame/view.h"

#include "scene/camera.h"

#include <stdlib.h>

static wold_result check_size(const wold_log *log, uint32_t width, uint32_t height)
{
    if (width > WOLD_MAX_VIEW_SIZE || height > WOLD_MAX_VIEW_SIZE)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "the view is %ux%u, and the limit is %d a side", width, height,
                            WOLD_MAX_VIEW_SIZE);
    checker check = {log, NULL, WOLD_OK};
    check_that(&check, width > 0 && height > 0, "a view is at least 1x1");
    return check.result;
}

wold_result wold_view_create(wold_scene *scene, uint32_t width, uint32_t height, wold_view **view)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_renderer *renderer = scene->renderer;
    if (!view)
        return report_null(&renderer->log, "the place for the new view");
    *view = NULL;
    TRY(check_size(&renderer->log, width, height));
    wold_view *made = calloc(1, sizeof *made);
    graph *g = made ? graph_create(&renderer->gpu) : NULL;
    if (!g) {
        free(made);
        return report_no_memory(&renderer->log);
    }
    made->scene = scene;
    made->next = scene->views;
    made->size_px = (uvec2){width, height};
    made->camera = wold_camera_defaults();
    made->exposure = wold_exposure_defaults();
    post_start(&made->post);
    made->quality = wold_quality_defaults();
    made->shadows = wold_shadows_defaults();
    made->graph = g;
    made->near_plants.owner = g;
    made->tickets = ticket_book_empty();
    made->dissolve = wold_dissolve_defaults();
    made->first_person = wold_first_person_defaults();
    made->indirect = wold_indirect_defaults();
    made->queries = GPU_TABLE_OF(Box);
    made->skinning = skinning_empty();
    made->landscape = wold_landscape_defaults();
    grass_start(&made->grass);
    particles_start(&made->particles);
    shadows_start(&made->shadow_maps);
    wold_view_reset(made);
    *view = scene->views = made;
    return WOLD_OK;
}

void wold_view_destroy(wold_view *view)
{
    if (!view)
        return;
    wold_view **link = &view->scene->views;
    while (*link != view)
        link = &(*link)->next;
    *link = view->next;
    graph_destroy(view->graph);
    overlay_free(&view->overlay, view->scene->renderer);
    post_free(view->scene->renderer, &view->post);
    skinning_free(gpu_of(view), &view->skinning);
    shadows_free(gpu_of(view), &view->shadow_maps);
    ground_stream_free(gpu_of(view), &view->ground);
    grass_free(gpu_of(view), &view->grass);
    particles_free(gpu_of(view), &view->particles);
    near_plants_free(&view->near_plants, view->scene);
    gpu_table_free(gpu_of(view), &view->queries);
    ticket_book_free(gpu_of(view), &view->tickets);
    stats_free(gpu_of(view), &view->stats);
    free(view);
}

wold_scene *wold_view_scene(const wold_view *view)
{
    return view ? view->scene : NULL;
}

wold_result wold_view_resize(wold_view *view, uint32_t width, uint32_t height)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    TRY(check_size(log_of(view), width, height));
    view->size_px = (uvec2){width, height};
    return WOLD_OK;
}

void wold_view_reset(wold_view *view)
{
    if (!view)
        return;
    forget_histories(view);
    view->camera_before.struct_size = 0;
}

void wold_view_start_motion(wold_view *view)
{
    if (!view)
        return;
    /* What was made since the last frame counts as new in the next, and would have no motion. */
    motion_expect_change(view->scene);
    motion_next_frame(view->scene);
    view->camera_before = view->camera;
}

wold_result read_camera(const wold_log *log, const wold_camera_desc *given,
                        wold_camera_desc *camera)
{
    wold_camera_desc full = wold_camera_defaults();
    TRY(desc_overlay(log, &full, sizeof full, given));
    checker check = {log, "camera", WOLD_OK};
    check_position(&check, "position_m", full.position_m);
    check_position(&check, "look_at_m", full.look_at_m);
    const dvec3 forward = dvec3_subtract(dvec3_of(full.look_at_m), dvec3_of(full.position_m));
    check_that(&check, dvec3_length(forward) > 0, "look_at_m is the same point as position_m");
    check_floats(&check, "up", full.up, 3, -HUGE_VALUE, HUGE_VALUE);
    check_that(&check, dvec3_length(dvec3_of_floats(full.up)) > 0, "up is zero");
    check_range(&check, "projection", full.projection, 0, WOLD_ORTHOGRAPHIC);
    check_floats(&check, "shift", full.shift, 2, -1, 1);
    check_range(&check, "pixel_aspect", full.pixel_aspect, 0.25, 4);
    if (full.projection == WOLD_PERSPECTIVE) {
        check_range(&check, "fov_y_deg", full.fov_y_deg, 1e-4, 179.99);
        check_range(&check, "near_m", full.near_m, 1e-12, HUGE_VALUE);
    } else {
        check_range(&check, "height_m", full.height_m, 1e-12, HUGE_VALUE);
        check_range(&check, "near_m", full.near_m, -HUGE_VALUE, HUGE_VALUE);
        check_range(&check, "far_m", full.far_m, -HUGE_VALUE, HUGE_VALUE);
        check_that(&check, full.far_m - full.near_m > 1e-12F, "far_m must be beyond near_m");
    }
    *camera = full;
    return check.result;
}

wold_result wold_view_set_camera(wold_view *view, const wold_camera_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_camera_desc full;
    TRY(read_camera(log_of(view), desc, &full));
    /* No history of one projection suits the other. */
    if (full.projection != view->camera.projection)
        wold_view_reset(view);
    view->camera = full;
    return WOLD_OK;
}

wold_result wold_view_clip_matrix(const wold_view *view, const double origin_m[3], float matrix[16])
{
    if (!view)
        return WOLD_ERROR_INVALID;
    if (!origin_m || !matrix)
        return report_null(log_of(view), "`origin_m` or `matrix`");
    checker check = {log_of(view), NULL, WOLD_OK};
    check_position(&check, "origin_m", origin_m);
    TRY(check.result);
    camera_clip_matrix(&view->camera, view->size_px, dvec3_of(origin_m), matrix);
    return WOLD_OK;
}

wold_result wold_view_calibration(const wold_view *view, wold_calibration *calibration)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_calibration full = wold_calibration_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, calibration));
    camera_calibrate(&view->camera, view->size_px.x, view->size_px.y, &full);
    full.curvature_per_m = curvature_per_m(view->scene, &view->camera);
    memcpy(calibration, &full, full.struct_size);
    return WOLD_OK;
}

wold_result wold_view_set_overlay(wold_view *view, const wold_overlay_desc *desc)
{
    return view ? overlay_set(&view->overlay, view->scene->renderer, desc) : WOLD_ERROR_INVALID;
}

wold_result wold_view_set_exposure(wold_view *view, const wold_exposure_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_exposure_desc full = wold_exposure_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, desc));
    checker check = {log_of(view), "exposure", WOLD_OK};
    check_range(&check, "mode", full.mode, 0, WOLD_EXPOSURE_HELD);
    /* Whatever the meter can read can be held. */
    const bool held = full.mode == WOLD_EXPOSURE_HELD;
    check_range(&check, "ev100", full.ev100, held ? -61 : -30, held ? 61 : 40);
    check_range(&check, "compensation_ev", full.compensation_ev, -20, 20);
    check_range(&check, "adaptation_s", full.adaptation_s, 0, HUGE_VALUE);
    check_range(&check, "dark_adaptation_s", full.dark_adaptation_s, 0, HUGE_VALUE);
    check_range(&check, "night", full.night, 0, 2);
    TRY(check.result);
    view->exposure = full;
    return WOLD_OK;
}

wold_result wold_view_set_quality(wold_view *view, const wold_quality_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_quality_desc full = wold_quality_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, desc));
    checker check = {log_of(view), "quality", WOLD_OK};
    check_range(&check, "antialiasing", full.antialiasing, 0, WOLD_ANTIALIASING_NONE);
    check_range(&check, "anisotropy", full.anisotropy, 0, 16);
    check_range(&check, "merged_triangles", full.merged_triangles, 0, WOLD_MAX_MERGED_TRIANGLES);
    check_range(&check, "fog_columns", full.fog_columns, 0, 512);
    check_range(&check, "lod_error_px", full.lod_error_px, 0, 64);
    check_range(&check, "render_scale", full.render_scale, 0.25, 1);
    TRY(check.result);
    view->quality = full;
    return WOLD_OK;
}

static bool is_power_of_two(uint32_t value)
{
    return (value & (value - 1)) == 0;
}

wold_result wold_view_set_shadows(wold_view *view, const wold_shadows_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_shadows_desc full = wold_shadows_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, desc));
    checker check = {log_of(view), "shadows", WOLD_OK};
    check_range(&check, "splits", full.splits, 0, WOLD_SPLITS_FIXED);
    check_range(&check, "distance_m", full.distance_m, 0, WOLD_MAX_POSITION_M);
    check_range(&check, "cascade_px", full.cascade_px, 256, 4096);
    check_that(&check, is_power_of_two(full.cascade_px), "cascade_px must be a power of two");
    check_range(&check, "soft_cascades", full.soft_cascades, 0, 4);
    check_range(&check, "atlas_px", full.atlas_px, 512, 8192);
    check_that(&check, is_power_of_two(full.atlas_px), "atlas_px must be a power of two");
    TRY(check.result);
    view->shadows = full;
    return WOLD_OK;
}

wold_result wold_view_set_dissolve(wold_view *view, const wold_dissolve_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_dissolve_desc full = wold_dissolve_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, desc));
    checker check = {log_of(view), "dissolve", WOLD_OK};
    check_position(&check, "target_m", full.target_m);
    check_range(&check, "radius_m", full.radius_m, 0, WOLD_MAX_POSITION_M);
    check_range(&check, "softness", full.softness, 0, 1);
    TRY(check.result);
    view->dissolve = full;
    return WOLD_OK;
}

wold_result wold_view_set_first_person(wold_view *view, const wold_first_person_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_first_person_desc full = wold_first_person_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, desc));
    checker check = {log_of(view), "first_person", WOLD_OK};
    check_range(&check, "fov_y_deg", full.fov_y_deg, 1, 179);
    TRY(check.result);
    view->first_person = full;
    return WOLD_OK;
}

wold_result wold_view_set_indirect(wold_view *view, const wold_indirect_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_indirect_desc full = wold_indirect_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, desc));
    checker check = {log_of(view), "indirect", WOLD_OK};
    check_range(&check, "occlusion_radius_m", full.occlusion_radius_m, 0, WOLD_MAX_POSITION_M);
    check_range(&check, "contact_shadow_m", full.contact_shadow_m, 0, WOLD_MAX_POSITION_M);
    check_range(&check, "reflection_roughness", full.reflection_roughness, 0, 1);
    TRY(check.result);
    view->indirect = full;
    return WOLD_OK;
}

wold_result wold_view_set_landscape(wold_view *view, const wold_landscape_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_landscape_desc full = wold_landscape_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, desc));
    checker check = {log_of(view), "landscape", WOLD_OK};
    check_range(&check, "culling", full.culling, 0, WOLD_CULL_HORIZON);
    check_range(&check, "draw_distance_m", full.draw_distance_m, 0, HUGE_VALUE);
    check_range(&check, "memory_mb", full.memory_mb, WOLD_MIN_TERRAIN_MEMORY_MB, UINT32_MAX);
    check_range(&check, "cell_px", full.cell_px, 1, 1024);
    check_range(&check, "impostor_px", full.impostor_px, 0, IMPOSTOR_FRAME_PX);
    TRY(check.result);
    view->landscape = full;
    return WOLD_OK;
}
