/* Views and renderers leave each other alone. */
#include "world.h"

#include <threads.h>

enum {
    FRAMES = 5
};

/* Each has its own size and walk, and so its own ground, grass, near plants and shadow maps. */
static stage_frame draw_view(land *l, wold_view **views, int which, int frame)
{
    land_use_view(l, views[which]);
    views[which] = l->s->view;
    stage_resize(l->s, which ? 64 : 97, which ? 64 : 55);
    const double walked_m = 5.0 * frame;
    diorama_look(l->d,
                 which ? land_above(l, -60 + walked_m, -40, 9)
                       : land_above(l, 4, 22 - walked_m / 2, 2),
                 (dvec3){0, 1, 0});
    return land_draw(l, LIVE);
}

static void play(land *l, wold_instance ball, const bool shown[2], stage_frame last[2])
{
    wold_view *views[2] = {NULL, NULL}, *idle = NULL;
    assert_ok(wold_view_create(l->s->scene, 1, 1, &idle));
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(wold_scene_set_time(l->s->scene, 0.3 * frame));
        const wold_transform place =
            wold_transform_make((double[]){3, 1 + 0.2 * frame, 1}, NULL, NULL);
        assert_ok(wold_instance_move(l->s->scene, ball, &place));
        if (frame == 0) /* or it would leap from where the last play left it */
            wold_view_start_motion(idle);
        for (int which = 0; which < 2; which++) {
            if (!shown[which])
                continue;
            stage_frame_free(&last[which]);
            last[which] = draw_view(l, views, which, frame);
        }
    }
    wold_view_destroy(views[0]);
    wold_view_destroy(views[1]);
}

static void assert_equal_frames(const stage_frame *a, const stage_frame *b)
{
    assert_true(stage_covered_pixels(a) > a->pixel_count / 4);
    assert_int_equal(stage_differing_pixels(a, b, 0), 0);
    assert_memory_equal(a->color, b->color, 4 * a->pixel_count);
    assert_memory_equal(a->depth, b->depth, a->pixel_count * sizeof *a->depth);
}

static void two_views_of_a_moving_scene_each_equal_that_view_alone(void **state)
{
    land *l = *state;
    world_make_country(l);
    const wold_instance ball = world_furnish(l);
    stage_frame together[2] = {{0}}, alone[2] = {{0}};
    play(l, ball, (const bool[]){true, true}, together);
    play(l, ball, (const bool[]){true, false}, alone);
    play(l, ball, (const bool[]){false, true}, alone);
    for (int which = 0; which < 2; which++) {
        assert_true(together[which].stats.impostors > 0 && together[which].stats.grass_clumps > 0);
        assert_equal_frames(&together[which], &alone[which]);
        stage_frame_free(&together[which]);
        stage_frame_free(&alone[which]);
    }
}

typedef struct painting {
    wold_renderer_desc desc;
    float nits;
    uint8_t pixels[32 * 32 * 4];
} painting;

/* A renderer's whole life. It asserts nothing, since it may be on any thread. */
static int paint(void *argument)
{
    painting *p = argument;
    wold_renderer *renderer = NULL;
    wold_scene *scene = NULL;
    wold_view *view = NULL;
    wold_ticket ticket;
    wold_instance_desc ball = wold_instance_defaults();
    ball.transform.position_m[2] = -3;
    wold_environment_desc sky = wold_environment_defaults();
    sky.luminance_nits[0] = p->nits;
    sky.luminance_nits[1] = 100;
    const wold_frame_desc frame = wold_frame_defaults();
    const bool failed =
        wold_renderer_create(&p->desc, &renderer) || wold_scene_create(renderer, &scene) ||
        wold_scene_set_environment(scene, &sky) ||
        wold_mesh_create_sphere(renderer, 1, &ball.mesh) ||
        wold_instance_create(scene, &ball, NULL) || wold_view_create(scene, 32, 32, &view) ||
        wold_view_draw(view, &frame, &ticket) ||
        wold_view_read(view, ticket, WOLD_OUTPUT_COLOR, p->pixels, sizeof p->pixels);
    wold_renderer_destroy(renderer);
    return failed;
}

static void two_renderers_work_at_once_on_two_threads(void **state)
{
    stage *s = *state;
    painting alone[2], together[2];
    thrd_t threads[2];
    for (int i = 0; i < 2; i++) {
        alone[i] = (painting){.desc = stage_renderer_desc(s), .nits = i ? 300 : 20};
        together[i] = alone[i];
        assert_int_equal(paint(&alone[i]), 0);
    }
    for (int i = 0; i < 2; i++)
        assert_int_equal(thrd_create(&threads[i], paint, &together[i]), thrd_success);
    for (int i = 0; i < 2; i++) {
        int failed = 1;
        assert_int_equal(thrd_join(threads[i], &failed), thrd_success);
        assert_int_equal(failed, 0);
        assert_memory_equal(together[i].pixels, alone[i].pixels, sizeof alone[i].pixels);
    }
    assert_memory_not_equal(alone[0].pixels, alone[1].pixels, sizeof alone[0].pixels);
    stage_uniform_sky(s, 7);
    assert_share(stage_middle_radiance(s, 0), 7, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(two_views_of_a_moving_scene_each_equal_that_view_alone),
        stage_test(two_renderers_work_at_once_on_two_threads),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
