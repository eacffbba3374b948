#include "io/scene_file/contents.h"

static wold_post_desc post_of(const post_settings *settings)
{
    wold_post_desc desc = wold_post_defaults();
    desc.tone_map = (wold_tone_map)settings->tone_map;
    desc.bloom = (float)fmin(settings->bloom, 1);
    desc.dither = settings->dither;
    desc.paper_white_nits = (float)settings->paper_white;
    desc.peak_nits = (float)settings->peak;
    return desc;
}

wold_result scene_load_post(wold_scene_file *file)
{
    post_settings *settings = &file->settings.post;
    settings->peak =
        given_or(settings->peak, fmax(wold_post_defaults().peak_nits, settings->paper_white));
    file->post.desc = post_of(settings);
    return WOLD_OK;
}

wold_result scene_set_heat_haze(const wold_scene_file *file, wold_scene *scene)
{
    (void)file;
    (void)scene;
    return WOLD_OK;
}

wold_result scene_set_post(const wold_scene_file *file, wold_view *view)
{
    return wold_view_set_post(view, &file->post.desc);
}
