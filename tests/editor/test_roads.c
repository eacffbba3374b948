#include "editor/edits/roads.h"
#include "ground_bench.h"

#define POINTS "/terrain/roads/0/points"

static void a_road_is_added_and_reshaped_a_step_at_a_time(void **state)
{
    (void)state;
    document *doc = bench_open_text("road.json", LEVEL_WORLD(""));
    static const double points_m[][2] = {{-50.00004, 0}, {0, 20.1236}, {50, 0}};
    assert_refused(doc, road_add(doc, points_m, 1, 4), "at least 2");
    assert_refused(doc, road_add(doc, points_m, 3, 0), "width");
    assert_edited(doc, road_add(doc, points_m, 3, 3.5));
    assert_stated(doc, "/terrain/roads",
                  "[{'points': [[-50, 0], [0, 20.124], [50, 0]], 'width': 3.5}]");
    assert_edited(doc, road_move_point(doc, 0, 1, 5, -5) && road_insert_point(doc, 0, 3, 70, 9) &&
                           road_insert_point(doc, 0, 0, -70, 9) && road_remove_point(doc, 0, 1));
    assert_stated(doc, POINTS, "[[-70, 9], [5, -5], [50, 0], [70, 9]]");
    assert_int_equal(count_steps(doc), 5);
    assert_refused(doc, road_move_point(doc, 0, 4, 0, 0), "no point 4");
    assert_refused(doc, road_move_point(doc, 0, 0, 1, NAN), "not finite");
    assert_refused(doc, road_insert_point(doc, 1, 0, 0, 0), "no road 1");
    assert_stated(doc, POINTS "/0", "[-70, 9]");
    for (int i = 0; i < 3; i++)
        assert_edited(doc, road_remove_point(doc, 0, 0));
    assert_int_equal(road_point_count(doc, 0), 0);
    document_close(doc);

    doc = bench_open_text("empty.json", "{'version': 1}");
    assert_refused(doc, road_add(doc, points_m, 3, 4), "needs a terrain");
    document_close(doc);
}

static void stated_heights_and_other_keys_stay(void **state)
{
    (void)state;
    document *doc =
        bench_open_text("loop.json", LEVEL_WORLD(", 'roads': [{'name': 'Ring', 'closed': true, "
                                                 "'points': [[0, 2, 0], [40, 6, 0], [20, 40]]}]"));
    assert_edited(doc, road_insert_point(doc, 0, 1, 10, 0) && road_move_point(doc, 0, 2, 45, 1) &&
                           road_insert_point(doc, 0, 4, 0, 20));
    assert_stated(doc, "/terrain/roads/0",
                  "{'name': 'Ring', 'closed': true, "
                  "'points': [[0, 2, 0], [10, 3, 0], [45, 6, 1], [20, 40], [0, 20]]}");
    assert_near(height_of(doc, 45, 1), 6, 0.05);
    for (int i = 0; i < 3; i++)
        assert_edited(doc, road_remove_point(doc, 0, 1));
    assert_int_equal(road_point_count(doc, 0), 0);
    document_close(doc);
}

/* A narrow causeway 1 m high shows where the library's curve runs. */
static void the_plan_follows_the_road_that_is_built(void **state)
{
    (void)state;
    for (int is_closed = 0; is_closed < 2; is_closed++) {
        char text[400];
        snprintf(text, sizeof text,
                 WORLD_START
                 "'terrain': {'soil': true, 'size': 401, 'cell_size': 0.25, "
                 "'roads': [{'width': 1, 'shoulder': 0, 'closed': %s, 'points': [[-35, 1, -30], "
                 "[30, 1, -25], [34, 1, -15], [0, 1, 35], [-30, 1, 10]]}]}}",
                 is_closed ? "true" : "false");
        document *doc = bench_open_text("causeway.json", text);
        road_plan plan;
        assert_true(road_get_plan(doc, 0, &plan));
        assert_int_equal(road_plan_stretches(&plan), 4 + is_closed);
        for (size_t i = 1; i < road_plan_stretches(&plan) * 10; i++) {
            double place_m[2];
            road_plan_at(&plan, i / 10, (double)(i % 10) / 10, place_m);
            assert_near(height_of(doc, place_m[0], place_m[1]), 1, 0.01);
        }
        assert_near(height_of(doc, 17, 10), 0, 0); /* on a chord */
        free(plan.points_m);
        document_close(doc);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_is_added_and_reshaped_a_step_at_a_time),
        cmocka_unit_test(stated_heights_and_other_keys_stay),
        cmocka_unit_test(the_plan_follows_the_road_that_is_built),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
