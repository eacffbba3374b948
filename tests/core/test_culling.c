/* The GPU-driven path: culling and merging change no pixel, and cost the CPU nothing per instance.
 */
#include "../support/stage.h"

enum {
    MESH_KINDS = 5,
    MATERIAL_KINDS = 6,
    CLUTTER = 400
};

typedef struct kit {
    wold_mesh meshes[MESH_KINDS];
    wold_material materials[MATERIAL_KINDS];
} kit;

static wold_mesh scribble(stage *s, wold_topology topology)
{
    float positions[3 * 140];
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++)
        positions[i] = (float)stage_random(s, -0.6, 0.6);
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.positions_m = positions;
    desc.vertex_count = 140;
    desc.topology = topology;
    wold_mesh mesh;
    assert_ok(wold_mesh_create(s->renderer, &desc, &mesh));
    return mesh;
}

static wold_material_desc material_of_kind(uint32_t kind)
{
    wold_material_desc desc = wold_material_defaults();
    desc.base_color[kind % 3] = 0.3F;
    desc.base_color[3] = 0.6F;
    desc.alpha_mode = (wold_alpha_mode)(kind % 3);
    desc.double_sided = kind >= 3;
    return desc;
}

/* Something for every bucket. */
static kit make_kit(stage *s)
{
    kit made = {{stage_box(s, 1), stage_sphere(s, 0.6F), stage_plane(s, 1.5F)}, {{0}}};
    made.meshes[3] = scribble(s, WOLD_LINES);
    made.meshes[4] = scribble(s, WOLD_POINTS);
    for (uint32_t kind = 0; kind < MATERIAL_KINDS; kind++)
        made.materials[kind] = stage_material(s, material_of_kind(kind));
    stage_uniform_sky(s, 1);
    stage_sun(s, (stage_point){1, -2, -1}, 8);
    return made;
}

/* With any rotation, stretch, shear and mirroring. */
static wold_instance_desc random_instance(stage *s, const kit *parts, uint32_t id)
{
    const wold_mesh mesh = parts->meshes[(int)stage_random(s, 0, MESH_KINDS)];
    const wold_material material = parts->materials[(int)stage_random(s, 0, MATERIAL_KINDS)];
    wold_instance_desc desc = stage_instance(
        mesh, material,
        stage_random_point(s, (stage_point){-12, -6, -12}, (stage_point){12, 6, 12}));
    for (int i = 0; i < 9; i++)
        desc.transform.basis[i] = (float)stage_random(s, -1.5, 1.5);
    desc.id = id;
    return desc;
}

static void add_clutter(stage *s)
{
    const kit parts = make_kit(s);
    for (uint32_t i = 1; i <= CLUTTER; i++) {
        const wold_instance_desc desc = random_instance(s, &parts, i);
        assert_ok(wold_instance_create(s->scene, &desc, NULL));
    }
}

static void look_at_random(stage *s, bool orthographic)
{
    const stage_point eye =
        stage_random_point(s, (stage_point){-9, -4, -9}, (stage_point){9, 4, 9});
    wold_camera_desc camera = stage_camera(eye, (stage_point){0});
    camera.fov_y_deg = (float)stage_random(s, 20, 110);
    camera.projection = orthographic ? WOLD_ORTHOGRAPHIC : WOLD_PERSPECTIVE;
    camera.far_m = 12;
    assert_ok(wold_view_set_camera(s->view, &camera));
}

static void assert_same_frame(const stage_frame *a, const stage_frame *b)
{
    assert_true(stage_covered_pixels(a) > a->pixel_count / 10);
    assert_int_equal(stage_differing_pixels(a, b, 0), 0);
    assert_memory_equal(a->depth, b->depth, a->pixel_count * sizeof *a->depth);
}

static void culling_changes_no_pixel(void **state)
{
    stage *s = *state;
    add_clutter(s);
    for (int i = 0; i < 8; i++) {
        look_at_random(s, i % 4 == 3);
        s->quality.antialiasing = i % 2 ? WOLD_ANTIALIASING_TAA : WOLD_ANTIALIASING_NONE;
        s->quality.geometry_culling = true;
        stage_frame culled = stage_draw(s, 1 + (uint32_t)i % 2);
        s->quality.geometry_culling = false;
        stage_frame all = stage_draw(s, 1 + (uint32_t)i % 2);
        assert_same_frame(&all, &culled);
        assert_int_equal(all.stats.visible_instances, CLUTTER);
        assert_in_range(culled.stats.visible_instances, 1, CLUTTER - 1);
        assert_true(culled.stats.merged_triangles < all.stats.merged_triangles / 4);
        stage_frame_free(&culled);
        stage_frame_free(&all);
    }
}

static void what_does_not_fit_the_merged_buffer_is_still_drawn(void **state)
{
    stage *s = *state;
    add_clutter(s);
    s->quality.lod = s->quality.occlusion_culling = false;
    stage_look(s, (stage_point){0, 2, 22}, (stage_point){0});
    stage_frame merged = stage_draw(s, 1);
    assert_int_equal(merged.stats.unmerged_instances, 0);
    uint32_t fewest = merged.stats.visible_instances + 1;
    for (uint32_t room = 0; room <= 600000; room += 200000) {
        s->quality.merged_triangles = room;
        stage_frame cramped = stage_draw(s, 1);
        assert_same_frame(&merged, &cramped);
        assert_in_range(cramped.stats.unmerged_instances, 1, fewest - 1);
        fewest = cramped.stats.unmerged_instances;
        stage_frame_free(&cramped);
    }
    stage_frame_free(&merged);
}

static void edit_at_random(stage *s, const kit *parts, wold_instance_desc *desc,
                           wold_instance *handle)
{
    const double choice = stage_random(s, 0, 3);
    const wold_instance_desc other = random_instance(s, parts, desc->id);
    if (choice < 1) {
        desc->transform = other.transform;
        assert_ok(wold_instance_move(s->scene, *handle, &desc->transform));
        return;
    }
    *desc = other;
    desc->hidden = stage_random(s, 0, 1) < 0.3;
    if (choice < 2) {
        assert_ok(wold_instance_set(s->scene, *handle, desc));
        return;
    }
    assert_ok(wold_instance_destroy(s->scene, *handle));
    assert_ok(wold_instance_create(s->scene, desc, handle));
}

static void an_edited_scene_equals_one_built_afresh(void **state)
{
    enum {
        COUNT = 120
    };
    stage *s = *state;
    const kit parts = make_kit(s);
    wold_instance_desc descs[COUNT];
    wold_instance handles[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        descs[i] = random_instance(s, &parts, i + 1);
        assert_ok(wold_instance_create(s->scene, &descs[i], &handles[i]));
    }
    stage_look(s, (stage_point){0, 2, 16}, (stage_point){0});
    for (uint32_t edit = 0; edit < 600; edit++) {
        const int i = (int)stage_random(s, 0, COUNT);
        edit_at_random(s, &parts, &descs[i], &handles[i]);
        if (edit % 100 != 0)
            continue;
        const wold_material_desc changed = material_of_kind((edit / 100 + 4) % MATERIAL_KINDS);
        assert_ok(wold_material_set(s->renderer, parts.materials[edit / 100], &changed));
        stage_frame frame = stage_draw(s, 0);
        stage_frame_free(&frame);
    }
    /* Blended lines and points are drawn in no set order, so only their ids and depths compare. */
    stage_frame edited = stage_draw(s, 1);
    for (uint32_t i = 0; i < COUNT; i++)
        assert_ok(wold_instance_destroy(s->scene, handles[i]));
    for (uint32_t i = 0; i < COUNT; i++)
        assert_ok(wold_instance_create(s->scene, &descs[i], NULL));
    stage_frame fresh = stage_draw(s, 1);
    assert_true(stage_covered_pixels(&fresh) > 500);
    assert_memory_equal(edited.id, fresh.id, fresh.pixel_count * sizeof *fresh.id);
    assert_memory_equal(edited.depth, fresh.depth, fresh.pixel_count * sizeof *fresh.depth);
    assert_int_equal(edited.stats.merged_triangles, fresh.stats.merged_triangles);
    stage_frame_free(&edited);
    stage_frame_free(&fresh);
}

static wold_stats stats_of_next_frame(stage *s)
{
    stage_frame frame = stage_draw(s, 0);
    stage_frame_free(&frame);
    return frame.stats;
}

static void static_instances_cost_no_commands_and_no_uploads(void **state)
{
    stage *s = *state;
    const wold_mesh meshes[] = {stage_box(s, 0.2F), stage_plane(s, 0.3F)};
    wold_material materials[50];
    for (int i = 0; i < 50; i++)
        materials[i] = stage_material(s, stage_chalk((float)i / 50));
    const wold_instance mover = stage_add(s, meshes[0], materials[0], (stage_point){0, 0, -3});
    stats_of_next_frame(s);
    const wold_stats one = stats_of_next_frame(s);

    for (int i = 0; i < 100000; i++)
        stage_add(s, meshes[i % 2], materials[i % 50],
                  stage_random_point(s, (stage_point){-200, -9, -200}, (stage_point){200, 9, 200}));
    assert_true(stats_of_next_frame(s).uploaded_bytes > 100000);
    stage_look(s, (stage_point){7, 1, 3}, (stage_point){0});
    const wold_stats many = stats_of_next_frame(s);
    assert_int_equal(many.instances, 100001);
    assert_int_equal(many.uploaded_bytes, 0);
    assert_int_equal(many.draw_calls, one.draw_calls);
    assert_int_equal(many.dispatches, one.dispatches);

    const wold_transform origin = wold_transform_identity();
    assert_ok(wold_instance_move(s->scene, mover, &origin));
    /* Its row, where it was, and its place among the moving casters. */
    assert_in_range(stats_of_next_frame(s).uploaded_bytes, 1, 160);
}

static stage_frame draw_clutter_at(stage *s, const kit *parts, stage_point origin)
{
    enum {
        COUNT = 150,
        LAMPS = 30
    };
    wold_instance instances[COUNT];
    wold_light lamps[LAMPS];
    s->random_state = 7;
    for (uint32_t i = 0; i < COUNT; i++) {
        wold_instance_desc desc = random_instance(s, parts, i + 1);
        double *p = desc.transform.position_m;
        p[0] += origin.x;
        p[1] += origin.y;
        p[2] += origin.z;
        assert_ok(wold_instance_create(s->scene, &desc, &instances[i]));
        const wold_light_desc lamp = stage_lamp((stage_point){p[0], p[1] + 2, p[2]}, 30, 6);
        if (i < LAMPS)
            assert_ok(wold_light_create(s->scene, &lamp, &lamps[i]));
    }
    stage_look(s, (stage_point){origin.x + 0.3, origin.y + 2.7, origin.z + 14.1}, origin);
    const stage_frame frame = stage_draw(s, 1);
    for (uint32_t i = COUNT; i-- > 0;)
        assert_ok(wold_instance_destroy(s->scene, instances[i]));
    for (uint32_t i = 0; i < LAMPS; i++)
        assert_ok(wold_light_destroy(s->scene, lamps[i]));
    return frame;
}

static void a_scene_moved_1000_km_gives_the_same_frame(void **state)
{
    stage *s = *state;
    const kit parts = make_kit(s);
    stage_frame home = draw_clutter_at(s, &parts, (stage_point){0});
    stage_frame away = draw_clutter_at(s, &parts, (stage_point){1e6, 0, -1e6});
    /* Shadow maps have the same texels only for whole kilometres. */
    wold_shadows_desc shadows = wold_shadows_defaults();
    shadows.enabled = false;
    assert_ok(wold_view_set_shadows(s->view, &shadows));
    stage_frame plain = draw_clutter_at(s, &parts, (stage_point){0});
    stage_frame odd = draw_clutter_at(s, &parts, (stage_point){-1000000.37, 8848.86, 999999.51});
    print_message("%zu and %zu pixels differ at all\n", stage_differing_pixels(&home, &away, 0),
                  stage_differing_pixels(&plain, &odd, 0));
    assert_true(stage_covered_pixels(&home) > 500);
    /* Fractions of a metre round differently, by micrometres, which moves highlights a little. */
    assert_int_equal(stage_differing_pixels(&home, &away, 0.002), 0);
    assert_int_equal(stage_differing_pixels(&plain, &odd, 0.002), 0);
    stage_frame_free(&home);
    stage_frame_free(&away);
    stage_frame_free(&plain);
    stage_frame_free(&odd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(culling_changes_no_pixel),
        stage_test(what_does_not_fit_the_merged_buffer_is_still_drawn),
        stage_test(an_edited_scene_equals_one_built_afresh),
        stage_test(static_instances_cost_no_commands_and_no_uploads),
        stage_test(a_scene_moved_1000_km_gives_the_same_frame),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
