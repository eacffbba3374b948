/* The gizmo, driven by pointer events and checked against geometry. */
#include "editor/tools/gizmo.h"
#include "hand.h"

#define BOX "'objects': [{'shape': 'box', 'size': [2, 2, 2]}]"
#define MM 0.0011 /* places are written to a millimetre */

static void sit_down_with_box(hand *h, gizmo_mode mode)
{
    sit_down(h, BOX);
    h->d.gizmo = mode;
    desk_select_only(&h->d, OBJECT(0));
}

/* `arrows` counts lengths of an arrow from the centre. */
static vec on_gizmo(const hand *h, vec center_m, vec arrows)
{
    return vec_along(center_m, arrows,
                     GIZMO_ARROW_POINTS * sight_m_per_point(&h->d.sight, center_m.at));
}

static void pull(hand *h, vec grabbed_m, vec shift_m)
{
    drag(h, seen(h, grabbed_m), seen(h, vec_add(grabbed_m, shift_m)));
}

/* Leads the ring about Y round, from its south-east. */
static void turn(hand *h, vec center_m, double angle_deg)
{
    pixel p = {{0, 0}};
    for (int i = 0; i <= 12; i++) {
        const double at_rad = (40 + angle_deg * i / 12) * FULL_TURN_RAD / 360;
        p = seen(h, on_gizmo(h, center_m, vec_times(AT(sin(at_rad), 0, cos(at_rad)), GIZMO_RING)));
        feed(h, i ? POINTER_MOVED : POINTER_PRESSED, p);
    }
    feed(h, POINTER_RELEASED, p);
}

static vec column_of(const hand *h, thing which, int axis)
{
    const wold_transform t = transform_of(h, which);
    return transform_column(&t, axis);
}

static void arrows_and_planes_keep_the_grabbed_point_under_the_pointer(void **state)
{
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        const vec home_m = variant & 1 ? AT(4e8, 1e6, -7e8) : AT(0, 0, 0);
        hand h;
        sit_down(&h,
                 variant & 1 ? "'objects': [{'shape': 'box', 'position': [4e8, 1e6, -7e8]}]" : BOX);
        look(&h, vec_add(home_m, AT(8, 9, 12)), home_m);
        h.d.sight.camera.projection = variant & 2 ? WOLD_ORTHOGRAPHIC : WOLD_PERSPECTIVE;
        desk_select_only(&h.d, OBJECT(0));
        for (int axis = 0; axis < 3; axis++) {
            const vec way = vec_axis(axis), shift_m = vec_across(AT(1.5, -0.75, 2), way);
            pull(&h, on_gizmo(&h, home_m, vec_times(way, 0.8)), vec_times(way, -2.5));
            assert_at(place_of(&h, OBJECT(0)), vec_along(home_m, way, -2.5), MM);
            desk_undo(&h.d);
            pull(&h, on_gizmo(&h, home_m, vec_across(AT(0.4, 0.4, 0.4), way)), shift_m);
            assert_at(place_of(&h, OBJECT(0)), vec_add(home_m, shift_m), MM);
            desk_undo(&h.d);
            assert_null(document_undo_name(h.d.doc));
        }
        get_up(&h);
    }
}

static void a_body_slides_over_hills_under_the_pointer(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, HILLY_GROUND ", 'objects': [{'shape': 'box', 'size': [8, 2, 8], "
                              "'position': [0, 1, 0], 'on_ground': true}]");
    look(&h, over_ground(&h, 10, 45, 25), over_ground(&h, 0, 0, 0));
    desk_select_only(&h.d, OBJECT(0));
    const vec start_m = over_ground(&h, 0, 1, 0), goal_m = over_ground(&h, 17, 1, -12);
    assert_true(fabs(goal_m.at[1] - start_m.at[1]) > 0.2);
    pull(&h, vec_add(start_m, AT(-3.5, 1, -3)), vec_sub(goal_m, start_m));
    assert_at(place_of(&h, OBJECT(0)), goal_m, 2 * MM);

    /* An arrow, too, leaves it on the ground. */
    pull(&h, on_gizmo(&h, goal_m, AT(0.8, 0, 0)), AT(-20, 0, 0));
    assert_at(place_of(&h, OBJECT(0)), over_ground(&h, -3, 1, -12), 3 * MM);
    get_up(&h);
}

static void snapping_to_the_ground_lands_what_slides_or_comes_near(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, LEVEL_GROUND ", 'objects': [{'shape': 'box', 'position': [0, 3, 0]}]");
    desk_select_only(&h.d, OBJECT(0));
    for (int snaps = 0; snaps < 2; snaps++) {
        h.d.snap.to_ground = snaps;
        pull(&h, AT(0, 3, 0), AT(2, 0, 1));
        assert_at(place_of(&h, OBJECT(0)), AT(2, snaps ? 0.5 : 3, 1), MM);
        desk_undo(&h.d);
        pull(&h, on_gizmo(&h, AT(0, 3, 0), AT(0, 0.8, 0)), AT(0, -2.45, 0));
        assert_at(place_of(&h, OBJECT(0)), AT(0, snaps ? 0.5 : 0.55, 0), MM);
        desk_undo(&h.d);
        pull(&h, on_gizmo(&h, AT(0, 3, 0), AT(0.8, 0, 0)), AT(1, 0, 0));
        assert_at(place_of(&h, OBJECT(0)), AT(1, 3, 0), MM);
        desk_undo(&h.d);
    }
    desk_drop_to_ground(&h.d);
    h.d.gizmo = GIZMO_SCALE;
    pull(&h, on_gizmo(&h, AT(0, 0.5, 0), AT(0, 1, 0)), on_gizmo(&h, AT(0, 0.5, 0), AT(0, 1, 0)));
    assert_true(column_of(&h, OBJECT(0), 1).at[1] > 2);
    assert_near(place_of(&h, OBJECT(0)).at[1], column_of(&h, OBJECT(0), 1).at[1] / 2, MM);
    get_up(&h);
}

static void rings_turn_by_the_angle_that_the_pointer_goes_round(void **state)
{
    (void)state;
    hand h;
    sit_down_with_box(&h, GIZMO_ROTATE);
    turn(&h, AT(0, 0, 0), 90);
    assert_near(json_number_value(document_get(h.d.doc, "/objects/0/rotation/1")), 90, 0.011);
    turn(&h, AT(0, 0, 0), -270);
    assert_at(column_of(&h, OBJECT(0), 0), AT(-2, 0, 0), MM);

    /* Seen edge-on, a push of one radius is one radian. */
    look(&h, AT(10, 0, 10), AT(0, 0, 0));
    const pixel from = seen(&h, AT(0, 0, 0));
    const float radius_px = (float)(GIZMO_RING * GIZMO_ARROW_POINTS) * h.d.sight.px_per_point;
    drag(&h, from, (pixel){{from.at[0] + radius_px, from.at[1]}});
    assert_at(column_of(&h, OBJECT(0), 0), AT(-2 * cos(1), 0, 2 * sin(1)), MM);
    get_up(&h);
}

static void scaling_goes_along_a_things_own_axes(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, "'objects': [{'shape': 'box', 'rotation': [0, 90, 0]}]");
    h.d.gizmo = GIZMO_SCALE;
    desk_select_only(&h.d, OBJECT(0));
    const vec tip_m = on_gizmo(&h, AT(0, 0, 0), AT(0, 0, -1));
    pull(&h, tip_m, vec_times(tip_m, 2));
    assert_at(column_of(&h, OBJECT(0), 0), AT(0, 0, -3), MM);
    assert_at(column_of(&h, OBJECT(0), 2), AT(1, 0, 0), MM);
    drag(&h, (pixel){{800, 600}}, (pixel){{980, 600}});
    assert_at(column_of(&h, OBJECT(0), 0), AT(0, 0, -6), 2 * MM);
    assert_at(column_of(&h, OBJECT(0), 1), AT(0, 2, 0), MM);

    /* Past the centre it is neither flat nor mirrored. */
    pull(&h, tip_m, vec_times(tip_m, -3));
    assert_true(column_of(&h, OBJECT(0), 0).at[2] < 0);
    assert_false(h.d.message_is_problem);
    get_up(&h);
}

static void local_arrows_follow_the_thing(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, "'objects': [{'shape': 'box', 'rotation': [0, 0, 30]}]");
    h.d.gizmo_is_local = h.d.snap.to_grid = true;
    desk_select_only(&h.d, OBJECT(0));
    const vec way = AT(sqrt(0.75), 0.5, 0);
    pull(&h, on_gizmo(&h, AT(0, 0, 0), way), vec_times(way, 2.3));
    assert_at(place_of(&h, OBJECT(0)), vec_times(way, 2), MM);
    get_up(&h);
}

static void control_inverts_snapping(void **state)
{
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        hand h;
        sit_down(&h, "'objects': [{'shape': 'box', 'position': [0.3, 0, 0.3]}]");
        const vec home_m = AT(0.3, 0, 0.3);
        desk_select_only(&h.d, OBJECT(0));
        h.d.snap.to_grid = variant & 1;
        h.control = variant & 2;
        const bool snaps = variant == 1 || variant == 2;
        pull(&h, on_gizmo(&h, home_m, AT(0.8, 0, 0)), AT(1.4, 0, 0));
        assert_at(place_of(&h, OBJECT(0)), AT(snaps ? 2 : 1.7, 0, 0.3), MM);
        desk_undo(&h.d);
        h.d.gizmo = GIZMO_SCALE;
        const vec tip_m = on_gizmo(&h, home_m, AT(0, 1, 0));
        pull(&h, tip_m, vec_times(vec_sub(tip_m, home_m), 0.53));
        assert_at(column_of(&h, OBJECT(0), 1), AT(0, snaps ? 1.5 : 1.53, 0), MM);
        h.d.gizmo = GIZMO_ROTATE;
        turn(&h, home_m, 41);
        assert_near(json_number_value(document_get(h.d.doc, "/objects/0/rotation/1")),
                    snaps ? 45 : 41, 0.011);
        get_up(&h);
    }
}

static void several_go_about_their_centre_and_a_part_only_once(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, "'objects': [{'shape': 'box', 'position': [-3, 0, 0]},"
                 "{'shape': 'box', 'position': [0, 1, 0], 'attach': 0},"
                 "{'shape': 'box', 'position': [0, 1, 0], 'attach': 1}],"
                 "'lights': [{'type': 'point', 'position': [3, 0, 0]}]");
    desk_toggle(&h.d, OBJECT(2));
    desk_toggle(&h.d, OBJECT(0));
    desk_toggle(&h.d, LIGHT(0));
    pull(&h, on_gizmo(&h, AT(0, 0, 0), AT(0, 0, 0.8)), AT(0, 0, 1));
    assert_at(place_of(&h, OBJECT(2)), AT(-3, 2, 1), MM);
    h.d.gizmo = GIZMO_ROTATE;
    turn(&h, AT(0, 0, 1), 90);
    assert_at(place_of(&h, OBJECT(2)), AT(0, 2, 4), MM);
    assert_at(place_of(&h, LIGHT(0)), AT(0, 0, -2), MM);
    h.d.gizmo = GIZMO_SCALE;
    const pixel middle = seen(&h, AT(0, 0, 1));
    drag(&h, middle, (pixel){{middle.at[0] + 180, middle.at[1]}});
    assert_at(place_of(&h, OBJECT(0)), AT(0, 0, 7), 2 * MM);
    assert_at(place_of(&h, LIGHT(0)), AT(0, 0, -5), 2 * MM);
    get_up(&h);
}

static void a_drag_that_comes_to_nothing_leaves_no_trace(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, LEVEL_GROUND ", " BOX);
    desk_select_only(&h.d, OBJECT(0));
    const uint64_t digest = document_digest(h.d.doc);
    const pixel start = seen(&h, on_gizmo(&h, AT(0, 0, 0), AT(0.8, 0, 0)));
    uint64_t seed = 5;
    click(&h, start);
    for (int cancels = 0; cancels < 2; cancels++) {
        feed(&h, POINTER_PRESSED, start);
        for (int i = 0; i < 40; i++) {
            feed(&h, POINTER_MOVED,
                 (pixel){{(float)random_below(&seed, 1600), (float)random_below(&seed, 1200)}});
            if (i % 13 == 0)
                assert_edited(h.d.doc, document_check(h.d.doc));
        }
        assert_true(document_digest(h.d.doc) != digest);
        if (cancels)
            assert_true(select_tool.press(&h.d, TOOL_KEY_CANCEL));
        feed(&h, POINTER_RELEASED, cancels ? (pixel){{5, 5}} : start);
        assert_true(document_digest(h.d.doc) == digest);
        assert_null(document_undo_name(h.d.doc));
        assert_at(place_of(&h, OBJECT(0)), AT(0, 0, 0), 0);
        assert_int_equal(h.d.selection_count, 1);
    }
    get_up(&h);
}

static void nothing_is_flung_from_any_side(void **state)
{
    (void)state;
    hand h;
    sit_down_with_box(&h, GIZMO_MOVE);
    const vec eyes_m[] = {AT(0, 0, 10), AT(0.3, 0.2, 10), AT(2.2, 0.6, 10), AT(0, 10, 0),
                          AT(7, -2.2, 7)};
    uint64_t seed = 9;
    int moved = 0;
    for (int i = 0; i < 400; i++) {
        look(&h, eyes_m[i % 5], AT(0, 0, 0));
        desk_select_only(&h.d, OBJECT(0));
        const pixel from = {
            {740.0F + (float)random_below(&seed, 160), 500.0F + (float)random_below(&seed, 160)}};
        drag(&h, from,
             (pixel){{from.at[0] + (float)random_below(&seed, 41) - 20,
                      from.at[1] + (float)random_below(&seed, 41) - 20}});
        /* Ten points of the pointer's way stay within the distance to the eye. */
        assert_true(vec_length(place_of(&h, OBJECT(0))) < 10);
        moved += document_undo_name(h.d.doc) != NULL;
        desk_undo(&h.d);
    }
    assert_true(moved > 200);
    get_up(&h);
}

static int count_handles(hand *h, thing which, gizmo_mode mode)
{
    gizmo g;
    h->d.gizmo = mode;
    desk_select_only(&h->d, which);
    if (!gizmo_of_selection(&h->d, &g))
        return -1;
    int count = gizmo_shows(&g, (handle){HANDLE_CENTER, 0});
    for (handle_kind kind = HANDLE_AXIS; kind <= HANDLE_RING; kind++)
        for (int axis = 0; axis < 3; axis++)
            count += gizmo_shows(&g, (handle){kind, axis});
    return count;
}

static void each_kind_has_the_handles_that_it_can_take(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, "'terrain': {'soil': true, 'size': 65, 'roads': [{'points': [[-9, 0], [0, 0], "
                 "[9, 3]]}]}, 'water': [{'position': [0, 0]}], 'lights': [{'type': 'point'}, "
                 "{'type': 'spot'}, {'type': 'directional'}], " BOX);
    const struct {
        thing which;
        int counts[3];
    } cases[] = {{OBJECT(0), {7, 3, 4}},        {LIGHT(0), {7, 0, 0}},
                 {LIGHT(1), {7, 3, 0}},         {LIGHT(2), {-1, -1, -1}},
                 {{THING_WATER, 0}, {4, 1, 3}}, {{THING_ROAD, 0}, {4, 1, 0}}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        for (gizmo_mode mode = GIZMO_MOVE; mode <= GIZMO_SCALE; mode++)
            assert_int_equal(count_handles(&h, cases[i].which, mode), cases[i].counts[mode]);
    get_up(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_and_planes_keep_the_grabbed_point_under_the_pointer),
        cmocka_unit_test(a_body_slides_over_hills_under_the_pointer),
        cmocka_unit_test(snapping_to_the_ground_lands_what_slides_or_comes_near),
        cmocka_unit_test(rings_turn_by_the_angle_that_the_pointer_goes_round),
        cmocka_unit_test(scaling_goes_along_a_things_own_axes),
        cmocka_unit_test(local_arrows_follow_the_thing),
        cmocka_unit_test(control_inverts_snapping),
        cmocka_unit_test(several_go_about_their_centre_and_a_part_only_once),
        cmocka_unit_test(a_drag_that_comes_to_nothing_leaves_no_trace),
        cmocka_unit_test(nothing_is_flung_from_any_side),
        cmocka_unit_test(each_kind_has_the_handles_that_it_can_take),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
