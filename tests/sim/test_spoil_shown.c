/* Spoil in a scene. */
#include "sim/spoil_yard.h"

#include <wold/dirt.h>
#include <wold/stain.h>

typedef struct outcome {
    stage_frame frame;
    wold_dirt wall;
    uint32_t stains;
} outcome;

static wold_instance add_target(stage *s, yard *y, stage_point position, bool carried)
{
    const wold_instance instance = stage_add(s, stage_sphere(s, (float)YARD_RADIUS_M),
                                             stage_material(s, stage_chalk(0.8F)), position);
    wold_spoil_target_desc target = wold_spoil_target_defaults();
    target.instances = &instance;
    target.instance_count = 1;
    target.box = stage_box_at(position, NULL, (const float[3]){1.1F, 1.1F, 1.1F});
    target.carried = carried;
    target.contact_id = y->contact.id;
    assert_ok(wold_spoil_set_targets(y->spoil, &target, 1));
    return instance;
}

static void show(stage *s, yard *y)
{
    assert_ok(wold_scene_set_time(s->scene, 100 + y->time_s));
    assert_ok(wold_spoil_show(y->spoil, s->scene, 100 + y->time_s));
}

static wold_dirt dirt_on(stage *s, wold_instance instance)
{
    wold_dirt mean;
    assert_ok(wold_dirt_measure(s->scene, instance, NULL, &mean));
    return mean;
}

/* The picture is of what flies alone, and the scene is left empty. */
static outcome spin_for_five_seconds(stage *s, int shows)
{
    yard *y = yard_create(WOLD_SOIL_CLAY, 0.6F, NAN, NULL);
    const wold_instance wall = add_target(s, y, (stage_point){0, 0.7, 1.3}, false);
    for (int i = 0; i < shows; i++) {
        yard_drive(y, 0.1, 8, 5.0 / shows);
        show(s, y);
    }
    outcome o = {.wall = dirt_on(s, wall), .stains = wold_stain_count(s->scene)};
    assert_ok(wold_spoil_set_targets(y->spoil, NULL, 0));
    assert_ok(wold_instance_destroy(s->scene, wall));
    assert_ok(wold_stain_clear(s->scene));
    o.frame = stage_draw(s, 1);
    wold_spoil_hide(y->spoil);
    yard_destroy(y);
    return o;
}

/* Against the even sky. */
static double darkness(const stage_frame *frame, size_t pixel)
{
    return 1 - frame->radiance[3 * pixel] / 100;
}

static void one_late_show_gives_the_same_as_one_in_every_frame(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 100);
    stage_look(s, (stage_point){4, 1.5, 1.5}, (stage_point){0, 1, 1.5});
    outcome often = spin_for_five_seconds(s, 300);
    outcome once = spin_for_five_seconds(s, 1);
    assert_true(often.wall.amount > 0.05F);
    assert_share(once.wall.amount, often.wall.amount, 1e-3);
    assert_near(once.wall.wetness, often.wall.wetness, 0.01);
    assert_true(often.stains > 3);
    assert_int_equal(once.stains, often.stains);

    stage_frame hidden = stage_draw(s, 1);
    size_t sprayed = 0;
    for (size_t pixel = 0; pixel < hidden.pixel_count; pixel++) {
        sprayed += darkness(&once.frame, pixel) > 0.3;
        assert_near(darkness(&once.frame, pixel), darkness(&often.frame, pixel), 0.01);
        assert_near(darkness(&hidden, pixel), 0, 0.01);
    }
    assert_true(stage_covered_pixels(&once.frame) > 3); /* by lumps and clods */
    assert_true(sprayed > hidden.pixel_count / 50);
    stage_frame_free(&often.frame);
    stage_frame_free(&once.frame);
    stage_frame_free(&hidden);
}

static void drive_wheel(stage *s, yard *y, wold_instance wheel, double duration_s)
{
    yard_drive(y, 2, 2, duration_s);
    wold_transform place = y->contact.transform;
    place.position_m[1] = y->reaction.center_y_m;
    assert_ok(wold_instance_move(s->scene, wheel, &place));
    show(s, y);
}

static void mud_dirties_a_wheel_all_round_and_a_ford_washes_it(void **state)
{
    stage *s = *state;
    yard *y = yard_create(WOLD_SOIL_CLAY, 0.7F, 0.4, NULL);
    y->contact.transform.position_m[2] = 68; /* the ford begins at 50 */
    const wold_instance wheel = add_target(s, y, (stage_point){0, 0, 0}, true);
    drive_wheel(s, y, wheel, 6);
    const float muddy = dirt_on(s, wheel).amount;
    assert_true(muddy > 0.15F);
    wold_dirt top;
    const double above_m[6] = {-1, y->reaction.center_y_m + 0.2, 0, 1, 2, 100};
    assert_ok(wold_dirt_measure(s->scene, wheel, above_m, &top));
    assert_true(top.amount > 0.5F * muddy);
    drive_wheel(s, y, wheel, 12);
    assert_true(dirt_on(s, wheel).amount < 0.1F * muddy);
    wold_spoil_hide(y->spoil);
    yard_destroy(y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(one_late_show_gives_the_same_as_one_in_every_frame),
        stage_test(mud_dirties_a_wheel_all_round_and_a_ford_washes_it),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
