#include "base/report.h"
#include "sim/spoil/spoil.h"

wold_result wold_spoil_show(wold_spoil *spoil, wold_scene *scene, double time_s)
{
    if (!spoil)
        return WOLD_ERROR_INVALID;
    if (!scene)
        return report_null(&spoil->log, "`scene`");
    shown *s = &spoil->shown;
    checker check = {&spoil->log, "spoil", WOLD_OK};
    check_range(&check, "time_s", time_s, -0.5 * WOLD_MAX_EMITTER_TIME_S,
                0.5 * WOLD_MAX_EMITTER_TIME_S);
    check_that(&check, !s->scene || s->scene == scene,
               "it is shown in another scene: call wold_spoil_hide() first");
    TRY(check.result);
    /* The two clocks may drift apart by a step or two, as a host's frames fall between steps. */
    const double ahead_s = time_s - spoil->marks.time_s;
    const bool jumped = fabs(ahead_s - s->ahead_s) > 0.05;
    if (jumped || !s->scene)
        s->ahead_s = ahead_s;
    s->scene = scene;
    TRY(show_pieces(spoil));
    TRY(show_sprays(spoil, jumped));
    return show_marks(spoil, time_s);
}

void wold_spoil_hide(wold_spoil *spoil)
{
    if (!spoil || !spoil->shown.scene)
        return;
    hide_pieces(spoil);
    hide_sprays(spoil);
    shown_free(&spoil->shown);
}
