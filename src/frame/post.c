/* A view's lens and film. */
#include "frame/view.h"

void post_start(view_post *post)
{
    post->desc = wold_post_defaults();
}

static void drop_dirt(wold_renderer *renderer, const view_post *post)
{
    if (post->desc.lens_dirt_texture.generation)
        texture_drop(renderer, post->desc.lens_dirt_texture.index);
}

void post_free(wold_renderer *renderer, view_post *post)
{
    drop_dirt(renderer, post);
    lut_free(&post->lut, renderer);
}

bool post_needs_motion(const view_post *post)
{
    return post->desc.shutter_s > 0;
}

bool post_blurs(const view_post *post)
{
    return post->desc.f_number > 0 || post->desc.shutter_s > 0;
}

static void check_lens(checker *check, const wold_post_desc *desc)
{
    check_range(check, "bloom", desc->bloom, 0, 1);
    check_range(check, "bloom_threshold", desc->bloom_threshold, 0, HUGE_VALUE);
    check_range(check, "shutter_s", desc->shutter_s, 0, 1);
    check_range(check, "f_number", desc->f_number, 0, 128);
    check_range(check, "focus_distance_m", desc->focus_distance_m, 0, HUGE_VALUE);
    check_range(check, "sensor_height_m", desc->sensor_height_m, 0.001F, 1);
    check_range(check, "distortion", desc->distortion, 0, 10);
    check_range(check, "lens_dirt", desc->lens_dirt, 0, 1);
    check_range(check, "flare", desc->flare, 0, 1);
    check_range(check, "vignette", desc->vignette, 0, 1);
    check_range(check, "chromatic_aberration", desc->chromatic_aberration, 0, 1);
    check_range(check, "sharpen", desc->sharpen, 0, 1);
}

static void check_film(checker *check, const wold_post_desc *desc)
{
    check_range(check, "white_balance_k", desc->white_balance_k, 2000, 15000);
    check_range(check, "white_balance_tint", desc->white_balance_tint, -1, 1);
    check_range(check, "contrast", desc->contrast, 0.25, 4);
    check_range(check, "saturation", desc->saturation, 0, 4);
    check_floats(check, "shadows", desc->shadows, 3, 0, 16);
    check_floats(check, "midtones", desc->midtones, 3, 0, 16);
    check_floats(check, "highlights", desc->highlights, 3, 0, 16);
    check_floats(check, "lift", desc->lift, 3, -1, 1);
    check_range(check, "tone_map", desc->tone_map, 0, WOLD_TONE_MAP_LINEAR);
    check_range(check, "lut_strength", desc->lut_strength, 0, 1);
    check_range(check, "paper_white_nits", desc->paper_white_nits, 1, 10000);
    check_range(check, "peak_nits", desc->peak_nits, desc->paper_white_nits, 10000);
}

wold_result wold_view_set_post(wold_view *view, const wold_post_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_renderer *renderer = view->scene->renderer;
    wold_post_desc full = wold_post_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, desc));
    checker check = {log_of(view), "post", WOLD_OK};
    check_lens(&check, &full);
    check_film(&check, &full);
    check_byte_texture(renderer, &check, full.lens_dirt_texture);
    TRY(check.result);
    if (full.lens_dirt_texture.generation)
        pool_hold(&renderer->textures, full.lens_dirt_texture.index);
    drop_dirt(renderer, &view->post);
    view->post.desc = full;
    return WOLD_OK;
}

wold_result wold_view_set_lut(wold_view *view, const wold_lut_desc *desc)
{
    return view ? lut_set(&view->post.lut, view->scene->renderer, desc) : WOLD_ERROR_INVALID;
}
