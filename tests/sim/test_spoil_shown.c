/* Spoil in a scene. */
#include "sim/spoil_yard.h"

#include <wold/dirt.h>
#include <wold/stain.h>
#include <wold/water.h>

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

static void a_belly_is_dirtied_as_deep_as_it_sinks(void **state)
{
    stage *s = *state;
    yard *y = yard_create(WOLD_SOIL_MUD, 0.3F, NAN, NULL);
    y->contact.shape = WOLD_CONTACT_BOX;
    y->contact.size_m[0] = y->contact.size_m[1] = y->contact.size_m[2] = (float)(2 * YARD_RADIUS_M);
    y->contact.load_n = 40000;
    const wold_instance hull = add_target(s, y, (stage_point){0, 0, 0}, true);
    yard_drive(y, 0, 0, 0.5);
    assert_ok(wold_instance_move(
        s->scene, hull,
        &(wold_transform){{0, y->reaction.center_y_m, 0}, {1, 0, 0, 0, 1, 0, 0, 0, 1}}));
    show(s, y);
    assert_true(y->reaction.sinkage_m > 0.1F && y->reaction.sinkage_m < 0.8F);
    wold_dirt sunk, above;
    assert_ok(wold_dirt_measure(s->scene, hull, (double[]){-1, -2, -1, 1, 0, 1}, &sunk));
    assert_ok(wold_dirt_measure(s->scene, hull, (double[]){-1, 0.25, -1, 1, 2, 1}, &above));
    assert_true(sunk.amount > 0.1F);
    assert_near(above.amount, 0, 0);
    wold_spoil_hide(y->spoil);
    yard_destroy(y);
}

/* It has gone from z = 4 to the origin, and its spray is hidden. */
static void a_wheel_leaves_a_wake_in_a_ford(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 100);
    stage_resize(s, 32, 32);
    stage_look_down(s, 16);
    stage_add(s, stage_plane(s, 20), stage_material(s, stage_chalk(0.8F)), (stage_point){0, 0, 0});
    wold_water_desc water = wold_water_defaults();
    water.level_y_m = 0.4;
    water.size_m[0] = water.size_m[1] = 100;
    water.waves = 0;
    assert_ok(wold_water_create(s->scene, &water, NULL));
    yard *y = yard_create(WOLD_SOIL_CLAY, 0.7F, water.level_y_m, NULL);
    y->contact.transform.position_m[2] = 4;
    yard_drive(y, 1.4, 1.4, 4 / 1.4);
    show(s, y);
    wold_spoil_hide(y->spoil);
    stage_frame frame = stage_draw(s, 1);
    const double calm = stage_radiance_at(&frame, 4, 20)[2];
    assert_true(fabs(stage_radiance_at(&frame, 16, 20)[2] / calm - 1) > 0.1);
    assert_share(stage_radiance_at(&frame, 16, 6)[2], calm, 0.01);
    stage_frame_free(&frame);
    yard_destroy(y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(one_late_show_gives_the_same_as_one_in_every_frame),
        stage_test(mud_dirties_a_wheel_all_round_and_a_ford_washes_it),
        stage_test(a_belly_is_dirtied_as_deep_as_it_sinks),
        stage_test(a_wheel_leaves_a_wake_in_a_ford),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
