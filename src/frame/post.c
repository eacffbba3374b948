/* A view's lens and film. */
#include "frame/view.h"

void post_start(view_post *post)
{
    post->desc = wold_post_defaults();
}

void post_free(wold_renderer *renderer, view_post *post)
{
    (void)renderer;
    (void)post;
}

bool post_needs_motion(const view_post *post)
{
    (void)post;
    return false;
}

wold_result wold_view_set_post(wold_view *view, const wold_post_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_post_desc full = wold_post_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, desc));
    checker check = {log_of(view), "post", WOLD_OK};
    check_range(&check, "tone_map", full.tone_map, 0, WOLD_TONE_MAP_LINEAR);
    check_range(&check, "bloom", full.bloom, 0, 1);
    check_range(&check, "paper_white_nits", full.paper_white_nits, 1, 10000);
    check_range(&check, "peak_nits", full.peak_nits, full.paper_white_nits, 10000);
    TRY(check.result);
    view->post.desc = full;
    return WOLD_OK;
}
