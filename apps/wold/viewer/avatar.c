#include "avatar.h"

#include <stdlib.h>

#include "figure_parts.h"
#include "stride.h"
#include "worker.h"

typedef struct guise {
    bool rides, is_asked_for, is_posed;
    worker worker;
    rig rig;
    figure_parts parts;
} guise;

struct avatar {
    guise guises[2]; /* on foot, and mounted */
    stride stride;
};

avatar *avatar_create(void)
{
    return calloc(1, sizeof(avatar));
}

void avatar_destroy(avatar *a)
{
    for (int i = 0; a && i < 2; i++) {
        worker_wait(&a->guises[i].worker);
        rig_free(&a->guises[i].rig);
    }
    free(a);
}

void avatar_hide(avatar *a, wold_scene *scene)
{
    for (int i = 0; a && i < 2; i++)
        figure_parts_remove(&a->guises[i].parts, scene);
}

void avatar_forget_scene(avatar *a)
{
    for (int i = 0; a && i < 2; i++)
        a->guises[i].parts.is_placed = false;
}

static void generate(void *data)
{
    guise *g = data;
    stride_build_figure(&g->rig, g->rides);
}

/* False while it is being generated. */
static bool is_ready(guise *g, bool rides)
{
    if (!g->is_asked_for) {
        g->is_asked_for = true;
        g->rides = rides;
        if (!worker_start(&g->worker, generate, g))
            generate(g);
    }
    return !g->worker.thread || worker_finished(&g->worker);
}

/* Until the horse is there, its rider goes on foot. */
void avatar_step(avatar *a, const walker *w, const land *ground, double step_s)
{
    walker shown = *w;
    shown.rides = w->rides && is_ready(&a->guises[1], true);
    guise *g = &a->guises[shown.rides];
    a->guises[!shown.rides].is_posed = false;
    g->is_posed = is_ready(g, shown.rides);
    if (g->is_posed && !g->rig.mesh.out_of_memory)
        stride_step(&a->stride, &g->rig, &shown, ground, (float)step_s);
}

static wold_result show(guise *g, const stride *posed, wold_scene *scene)
{
    if (g->rig.mesh.out_of_memory)
        return WOLD_ERROR_MEMORY;
    const wold_result result =
        g->parts.count == 0 ? figure_parts_upload(&g->parts, &g->rig, wold_scene_renderer(scene))
                            : WOLD_OK;
    return result == WOLD_OK
               ? figure_parts_show(&g->parts, &g->rig, posed->pose, posed->origin_m, scene)
               : result;
}

wold_result avatar_show(avatar *a, wold_scene *scene)
{
    wold_result result = WOLD_OK;
    for (guise *g = a->guises; g < a->guises + 2; g++) {
        if (g->is_posed)
            result = show(g, &a->stride, scene);
        else
            figure_parts_remove(&g->parts, scene);
    }
    return result;
}
