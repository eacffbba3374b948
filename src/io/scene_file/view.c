/* From an open scene file to the settings of a view. */
#include "io/scene_file/view.h"

#include <wold/debug.h>
#include <wold/indirect.h>

#include "io/scene_file/calibration.h"

wold_result scene_check_camera_request(const wold_scene_file *file, float aspect,
                                       const wold_camera_desc *camera)
{
    if (!camera || camera->struct_size < sizeof *camera)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the camera must come from wold_camera_defaults()");
    if (!(aspect > 0) || !isfinite(aspect))
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "the aspect must be above 0, not %g", (double)aspect);
    return WOLD_OK;
}

wold_result wold_scene_file_camera(const wold_scene_file *file, float aspect,
                                   wold_camera_desc *camera)
{
    if (!file)
        return WOLD_ERROR_INVALID;
    IO_TRY(scene_check_camera_request(file, aspect, camera));
    const size_t struct_size = camera->struct_size;
    scene_frame_camera(file, &file->camera.start, (picture_shape){aspect, USUAL_ROWS}, camera);
    camera->struct_size = struct_size;
    return WOLD_OK;
}

wold_dissolve_desc scene_dissolve(const wold_scene_file *file, const wold_transform *frame)
{
    const dissolve_settings *settings = &file->settings.dissolve;
    wold_dissolve_desc desc = wold_dissolve_defaults();
    if (!settings->target.given)
        return desc;
    const vector target =
        frame ? transform_point(frame, file->dissolve_point) : vector_of(settings->target.position);
    for (size_t i = 0; i < 3; i++)
        desc.target_m[i] = target.at[i] + given_or(settings->offset[i], 0);
    desc.radius_m = (float)settings->radius;
    desc.softness = (float)settings->softness;
    return desc;
}

wold_exposure_desc scene_exposure(const wold_scene_file *file)
{
    const exposure_settings *settings = &file->settings.exposure;
    wold_exposure_desc desc = wold_exposure_defaults();
    desc.adaptation_s = (float)settings->adaptation;
    desc.dark_adaptation_s = (float)given_or(settings->dark_adaptation, 3 * settings->adaptation);
    desc.night = (float)settings->night;
    if (is_given(file->lighting.ev100)) {
        desc.mode = WOLD_EXPOSURE_MANUAL;
        desc.ev100 = (float)fmin(fmax(file->lighting.ev100 - settings->compensation, -30), 40);
    } else {
        desc.compensation_ev = (float)settings->compensation;
    }
    return desc;
}

wold_quality_desc scene_quality(const wold_scene_file *file)
{
    const quality_settings *settings = &file->settings.quality;
    wold_quality_desc desc = wold_quality_defaults();
    desc.antialiasing = (wold_antialiasing)settings->antialiasing;
    desc.anisotropy = (uint32_t)given_or(settings->anisotropy, 0);
    desc.merged_triangles = (uint32_t)settings->merged_triangles;
    desc.light_culling = settings->light_culling;
    desc.tile_binning = settings->tile_binning;
    desc.geometry_culling = settings->geometry_culling;
    desc.occlusion_culling = settings->occlusion_culling;
    desc.lod = settings->lod;
    desc.lod_error_px = (float)settings->lod_error;
    desc.render_scale = (float)settings->render_scale;
    desc.fog_columns = (uint32_t)given_or(settings->fog_columns, 0);
    return desc;
}

wold_shadows_desc scene_shadows(const wold_scene_file *file)
{
    const shadows_settings *settings = &file->settings.shadows;
    wold_shadows_desc desc = wold_shadows_defaults();
    desc.splits = (wold_splits)settings->splits;
    desc.distance_m = (float)given_or(settings->distance, 0);
    desc.cascade_px = (uint32_t)settings->cascade_size;
    desc.soft_cascades = (uint32_t)settings->soft_cascades;
    desc.atlas_px = (uint32_t)settings->atlas_size;
    desc.caching = settings->caching;
    desc.enabled = file->settings.quality.shadows;
    return desc;
}

static wold_landscape_desc landscape_of(const quality_settings *settings)
{
    wold_landscape_desc desc = wold_landscape_defaults();
    desc.culling = (wold_culling_tier)settings->terrain_culling;
    desc.draw_distance_m = (float)given_or(settings->draw_distance, 0);
    desc.memory_mb = (uint32_t)settings->terrain_memory;
    desc.cell_px = (float)settings->terrain_cell;
    desc.impostor_px = (float)settings->impostor_size;
    desc.waits = settings->terrain_waits;
    return desc;
}

static wold_indirect_desc indirect_of(const indirect_settings *settings,
                                      const quality_settings *quality)
{
    wold_indirect_desc desc = wold_indirect_defaults();
    desc.occlusion_radius_m = quality->ambient_occlusion ? (float)settings->occlusion_radius : 0;
    desc.contact_shadow_m = quality->shadows ? (float)settings->contact_shadows : 0;
    desc.reflection_roughness = quality->reflections ? (float)settings->reflection_roughness : 0;
    return desc;
}

static wold_first_person_desc first_person_of(const first_person_settings *settings)
{
    wold_first_person_desc desc = wold_first_person_defaults();
    desc.fov_y_deg = (float)settings->fov_y;
    desc.hidden = settings->hidden;
    return desc;
}

static wold_result set_debug(const wold_scene_file *file, picture_shape picture, wold_view *view)
{
    const debug_settings *settings = &file->settings.debug;
    wold_debug_desc desc = wold_debug_defaults();
    desc.view = (wold_debug_view)settings->view;
    desc.image = settings->image;
    desc.level = (uint32_t)settings->level;
    desc.slice = (float)settings->slice;
    desc.gain_ev = (float)settings->gain;
    wold_camera_desc culling_camera;
    if (scene_stated(file, "debug", "culling_camera")) {
        scene_frame_camera(file, &file->culling_camera, picture, &culling_camera);
        desc.culling_camera = &culling_camera;
    }
    return wold_view_set_debug(view, &desc);
}

wold_result wold_scene_file_configure_view(const wold_scene_file *file, float aspect,
                                           wold_view *view)
{
    if (!file)
        return WOLD_ERROR_INVALID;
    wold_camera_desc camera = wold_camera_defaults();
    picture_shape picture;
    IO_TRY(scene_check_camera_request(file, aspect, &camera));
    IO_TRY(picture_of_view(file, view, aspect, &picture));
    IO_TRY(scene_check_lens(file, &file->camera, picture, false));
    scene_frame_camera(file, &file->camera.start, picture, &camera);
    const wold_exposure_desc exposure = scene_exposure(file);
    const wold_quality_desc quality = scene_quality(file);
    const wold_landscape_desc landscape = landscape_of(&file->settings.quality);
    const wold_shadows_desc shadows = scene_shadows(file);
    const wold_dissolve_desc dissolve =
        scene_dissolve(file, file->dissolve_track ? &file->dissolve_track->start : NULL);
    const wold_indirect_desc indirect =
        indirect_of(&file->settings.indirect, &file->settings.quality);
    const wold_first_person_desc first_person = first_person_of(&file->settings.first_person);
    IO_TRY(wold_view_set_camera(view, &camera));
    IO_TRY(wold_view_set_first_person(view, &first_person));
    IO_TRY(wold_view_set_indirect(view, &indirect));
    IO_TRY(wold_view_set_dissolve(view, &dissolve));
    IO_TRY(wold_view_set_exposure(view, &exposure));
    IO_TRY(scene_set_post(file, view));
    IO_TRY(wold_view_set_shadows(view, &shadows));
    IO_TRY(wold_view_set_landscape(view, &landscape));
    IO_TRY(set_debug(file, picture, view));
    return wold_view_set_quality(view, &quality);
}
