#include <wold/lut_file.h>

#include "io/scene_file/contents.h"

static void set_film(const post_settings *settings, wold_post_desc *desc)
{
    const grading_settings *grading = &settings->grading;
    desc->white_balance_k = (float)settings->white_balance.temperature;
    desc->white_balance_tint = (float)settings->white_balance.tint;
    desc->contrast = (float)grading->contrast;
    desc->saturation = (float)grading->saturation;
    floats_of(desc->shadows, grading->shadows, 3);
    floats_of(desc->midtones, grading->midtones, 3);
    floats_of(desc->highlights, grading->highlights, 3);
    floats_of(desc->lift, grading->lift, 3);
    desc->tone_map = (wold_tone_map)settings->tone_map;
    desc->lut_strength = (float)settings->lut.strength;
    desc->dither = settings->dither;
    desc->paper_white_nits = (float)settings->paper_white;
    desc->peak_nits = (float)settings->peak;
}

static void set_lens(const post_settings *settings, wold_post_desc *desc)
{
    desc->bloom = (float)fmin(settings->bloom, 1);
    desc->bloom_threshold = (float)settings->bloom_threshold;
    desc->shutter_s = (float)settings->motion_blur.shutter;
    desc->f_number = (float)settings->depth_of_field.aperture;
    desc->focus_distance_m = (float)given_or(settings->depth_of_field.focus_distance, 0);
    desc->sensor_height_m = (float)settings->depth_of_field.sensor_height;
    desc->distortion = (float)settings->distortion.strength;
    desc->lens_dirt = (float)settings->lens_dirt.strength;
    desc->flare = (float)settings->flare;
    desc->vignette = (float)settings->vignette;
    desc->chromatic_aberration = (float)settings->chromatic_aberration;
    desc->sharpen = (float)settings->sharpen;
}

static void destroy_lut(void *thing)
{
    wold_lut_destroy(thing);
}

static wold_result load_lut(wold_scene_file *file, const scene_key *key, const char *path)
{
    static const shelf_kind shelf_of_luts = {destroy_lut, NULL};
    IO_TRY(scene_add_dependency(file, path));
    const digest inputs = digest_of_file("lut", path);
    wold_lut_desc *lut = shelf_find(file, inputs);
    if (!lut) {
        IO_TRY(wold_lut_load(path, named_file_log_of(&(named_file_log){.key = key}), &lut));
        IO_TRY(shelf_add(file, inputs, &shelf_of_luts, lut));
    }
    file->post.lut = lut;
    return WOLD_OK;
}

wold_result scene_load_post(wold_scene_file *file)
{
    post_settings *settings = &file->settings.post;
    settings->peak =
        given_or(settings->peak, fmax(wold_post_defaults().peak_nits, settings->paper_white));
    if (!settings->motion_blur.given)
        settings->motion_blur.shutter = 0;
    if (!settings->depth_of_field.given)
        settings->depth_of_field.aperture = 0;
    if (!settings->lens_dirt.given)
        settings->lens_dirt.strength = 0;
    file->post.desc = wold_post_defaults();
    set_lens(settings, &file->post.desc);
    set_film(settings, &file->post.desc);

    const scene_key root = key_root(&file->source);
    const scene_key post = key_member(&root, "post");
    const scene_key dirt = key_member(&post, "lens_dirt"), lut = key_member(&post, "lut");
    IO_TRY(scene_require_image(file, &dirt, settings->lens_dirt.file, &file->post.dirt));
    return settings->lut.file ? load_lut(file, &lut, settings->lut.file) : WOLD_OK;
}

wold_result scene_set_heat_haze(const wold_scene_file *file, wold_scene *scene)
{
    const setting_items *items = &file->settings.post.distortion.sources;
    wold_heat_haze_desc sources[WOLD_MAX_HEAT_HAZE_SOURCES];
    for (uint32_t i = 0; i < items->count; i++) {
        const heat_haze_settings *settings = (const heat_haze_settings *)items->values + i;
        sources[i] = wold_heat_haze_defaults();
        memcpy(sources[i].center_m, settings->position, sizeof sources[i].center_m);
        floats_of(sources[i].size_m, settings->size, 3);
        sources[i].strength_m = (float)settings->strength;
        sources[i].ripple_m = (float)settings->ripple;
        sources[i].rise_m_per_s = (float)settings->rise;
    }
    return wold_scene_set_heat_haze(scene, items->count ? sources : NULL, items->count);
}

wold_result scene_upload_dirt(const wold_scene_file *file, wold_renderer *renderer,
                              wold_texture *texture)
{
    wold_texture_desc desc = wold_texture_defaults();
    desc.label = file->settings.post.lens_dirt.file;
    desc.pixels = file->post.dirt->pixels;
    desc.width = file->post.dirt->width;
    desc.height = file->post.dirt->height;
    desc.alpha_mode = WOLD_ALPHA_BLEND;
    return wold_texture_create(renderer, &desc, texture);
}

wold_result scene_set_post(const wold_scene_file *file, wold_view *view)
{
    const wold_lut_desc no_lut = wold_lut_defaults();
    IO_TRY(wold_view_set_lut(view, file->post.lut ? file->post.lut : &no_lut));
    wold_post_desc desc = file->post.desc;
    if (!file->post.dirt)
        return wold_view_set_post(view, &desc);
    wold_renderer *renderer = wold_scene_renderer(wold_view_scene(view));
    IO_TRY(scene_upload_dirt(file, renderer, &desc.lens_dirt_texture));
    const wold_result result = wold_view_set_post(view, &desc);
    wold_texture_destroy(renderer, desc.lens_dirt_texture);
    return result;
}
