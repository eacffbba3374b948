/* Occlusion culling changes no pixel, whatever the last frame was, and does cull. */
#include "puppet.h"

enum {
    WALLS = 10,
    PROPS = 160,
    LOOKS = 6
};

static const dvec3 wall_size = {18, 14, 0.3};

/* Two views of one scene, which differ in occlusion culling alone. Instances that lie on each other
 * have the ids 2n and 2n + 1. */
typedef struct maze {
    diorama *d;
    wold_view *views[2];
    wold_instance_desc walls[WALLS];
    wold_instance wall_handles[WALLS], curtain;
    puppet cloth;
    uint64_t visible[2];
} maze;

/* A tangle of lines or points. */
static wold_mesh scribble(stage *s, wold_topology topology)
{
    puppet points = puppet_sheet(5, 1.5);
    for (uint32_t i = 0; i < points.vertex_count; i++)
        points.positions_m[3 * i + 2] = (float)stage_random(s, -0.7, 0.7);
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.positions_m = points.positions_m;
    desc.vertex_count = points.vertex_count;
    desc.topology = topology;
    wold_mesh mesh;
    assert_ok(wold_mesh_create(s->renderer, &desc, &mesh));
    puppet_free(&points);
    return mesh;
}

/* Of many meshlets. */
static wold_mesh crumpled_sheet(stage *s, uint32_t cells, double side_m)
{
    puppet sheet = puppet_sheet(cells, side_m);
    for (uint32_t i = 0; i < sheet.vertex_count; i++)
        sheet.positions_m[3 * i + 2] = (float)(stage_random(s, -0.3, 0.3) * side_m / cells);
    const wold_mesh mesh = puppet_mesh(s, &sheet);
    puppet_free(&sheet);
    return mesh;
}

/* Opaque, full of holes, and blended; then the same, double-sided. */
static void make_looks(stage *s, wold_material looks[LOOKS])
{
    uint8_t texels[8 * 8][4];
    memset(texels, 255, sizeof texels);
    for (uint32_t i = 0; i < COUNT_OF(texels); i++)
        texels[i][3] = stage_random(s, 0, 1) < 0.7 ? 200 : 40;
    const wold_texture holes = stage_texture(s, WOLD_TEXTURE_SRGB8, 8, 8, texels);
    for (int i = 0; i < LOOKS; i++) {
        wold_material_desc desc = stage_chalk(0.8F);
        desc.base_color[i % 3] = 0.2F;
        desc.base_color_map = wold_map_of(holes);
        desc.alpha_mode = (wold_alpha_mode)(i % 3);
        desc.double_sided = i >= 3;
        looks[i] = stage_material(s, desc);
    }
}

static wold_transform random_place(stage *s, dvec3 size)
{
    const dvec3 at = random_offset(s, 10);
    const wold_transform place =
        turned_and_moved(random_offset(s, 180), (dvec3){at.x, at.y / 2, at.z});
    const wold_transform stretch =
        wold_transform_make(NULL, NULL, (float[]){(float)size.x, (float)size.y, (float)size.z});
    return wold_transform_combine(&place, &stretch);
}

static void add_props(diorama *d, const wold_material looks[LOOKS])
{
    const wold_mesh meshes[] = {d->cube, crumpled_sheet(d->s, 10, 2), scribble(d->s, WOLD_LINES),
                                scribble(d->s, WOLD_POINTS)};
    for (uint32_t i = 0; i < PROPS; i++) {
        /* Blended lines and points are drawn in no set order, so theirs are opaque. */
        const uint32_t kind = i % 4, look = kind < 2 ? i / 4 % LOOKS : 0;
        wold_instance_desc desc = stage_instance(meshes[kind], looks[look], (stage_point){0});
        const double size = exp2(stage_random(d->s, -3.5, 1.5));
        desc.transform = random_place(d->s, (dvec3){i % 5 ? size : -size, size, size});
        desc.id = 2 * (WALLS + 2 + i);
        diorama_place(d, &desc);
        desc.id++;
        if (look == 0 && i % 3 == 0)
            diorama_place(d, &desc);
    }
}

static maze build_maze(diorama *d)
{
    maze m = {.d = d, .views = {NULL, d->s->view}, .cloth = puppet_sheet(12, 7)};
    m.views[0] = stage_new_view(d->s);
    d->s->quality.lod = false;
    d->shadows.enabled = false;
    stage_uniform_sky(d->s, 1);
    diorama_light(d, 0, sun_from(130, 40));
    wold_material looks[LOOKS];
    make_looks(d->s, looks);
    add_props(d, looks);
    const wold_mesh sheet = crumpled_sheet(d->s, 16, 1);
    for (uint32_t i = 0; i < WALLS; i++) {
        m.walls[i] =
            stage_instance(i % 2 ? sheet : d->cube, looks[i < LOOKS ? i : 0], (stage_point){0});
        m.walls[i].transform = random_place(d->s, wall_size);
        m.walls[i].id = 2 * (i + 1);
        m.wall_handles[i] = diorama_place(d, &m.walls[i]);
    }
    puppet_rig_at_random(d->s, &m.cloth, 2, 5);
    wold_instance_desc curtain =
        stage_instance(puppet_mesh(d->s, &m.cloth), looks[3], (stage_point){0});
    curtain.id = 2 * (WALLS + 1);
    m.curtain = diorama_place(d, &curtain);
    return m;
}

static void cut_at_random(diorama *d)
{
    const dvec3 eye = random_offset(d->s, 13);
    diorama_look(d, (dvec3){eye.x, eye.y / 2, eye.z}, random_offset(d->s, 3));
    d->camera.projection = stage_random(d->s, 0, 1) < 0.3 ? WOLD_ORTHOGRAPHIC : WOLD_PERSPECTIVE;
    d->camera.fov_y_deg = (float)stage_random(d->s, 20, 110);
    d->camera.height_m = (float)stage_random(d->s, 4, 20);
    d->camera.near_m = (float)exp2(stage_random(d->s, -5, 1));
    d->camera.far_m = 30;
}

/* One wall slides, leaps, comes or goes, or is replaced; and the curtain sways. */
static void stir(maze *m)
{
    stage *s = m->d->s;
    const int i = (int)stage_random(s, 0, WALLS);
    const double choice = stage_random(s, 0, 4);
    if (choice < 1)
        m->walls[i].transform.position_m[0] += 0.4;
    else if (choice < 2)
        m->walls[i].transform = random_place(s, wall_size);
    else if (choice < 3)
        m->walls[i].hidden = !m->walls[i].hidden;
    assert_ok(wold_instance_set(s->scene, m->wall_handles[i], &m->walls[i]));
    if (choice >= 3) {
        assert_ok(wold_instance_destroy(s->scene, m->wall_handles[i]));
        m->wall_handles[i] = diorama_place(m->d, &m->walls[i]);
    }
    pose swayed = pose_at_random(s, &m->cloth, 90);
    assert_ok(wold_instance_pose(s->scene, m->curtain, &swayed.desc));
    pose_free(&swayed);
}

static void compare_next_frames(maze *m)
{
    diorama *d = m->d;
    stage_frame frames[2];
    for (int culled = 0; culled < 2; culled++) {
        d->s->view = m->views[culled];
        d->s->quality.occlusion_culling = culled;
        frames[culled] = diorama_next(d);
        m->visible[culled] += frames[culled].stats.visible_instances;
    }
    double depths = 0, ids = 0, radiances = 0;
    for (size_t pixel = 0; pixel < frames[0].pixel_count; pixel++) {
        depths += frames[0].depth[pixel] != frames[1].depth[pixel];
        ids += frames[0].id[pixel] / 2 != frames[1].id[pixel] / 2;
        radiances += nits_at(&frames[0], pixel) != nits_at(&frames[1], pixel);
    }
    diorama_record(d, "pixels whose depth differs", depths, 0);
    diorama_record(d, "whose id differs", ids, 0);
    diorama_record(d, "whose radiance differs", radiances, 0);
    stage_frame_free(&frames[0]);
    stage_frame_free(&frames[1]);
}

/* No view is ever reset. */
static void wander(maze *m, uint32_t width, uint32_t height, uint32_t steps)
{
    diorama *d = m->d;
    for (int i = 0; i < 2; i++) {
        d->s->view = m->views[i];
        stage_resize(d->s, width, height);
        diorama_expose(d, 30);
    }
    for (uint32_t step = 0; step < steps; step++) {
        diorama_case(d, "%u by %u, step %u", width, height, step);
        if (step % 4 == 0)
            cut_at_random(d);
        else
            d->camera.position_m[step % 3] += stage_random(d->s, -0.3, 0.3);
        if (step % 4 != 1)
            stir(m);
        compare_next_frames(m);
    }
}

static void leave_maze(maze *m)
{
    diorama_record(m->d, "the share of the instances in the frustum that was drawn",
                   (double)m->visible[1] / (double)m->visible[0], 0.9);
    puppet_free(&m->cloth);
}

static void no_pixel_changes_through_cuts_and_moving_walls(void **state)
{
    maze m = build_maze(*state);
    wander(&m, 129, 73, 48);
    leave_maze(&m);
}

static void nor_at_any_size(void **state)
{
    static const uint32_t sizes[][2] = {{1, 1},   {2, 3},    {257, 5},  {7, 191},
                                        {64, 64}, {127, 63}, {131, 67}, {95, 97}};
    maze m = build_maze(*state);
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++)
        wander(&m, sizes[i][0], sizes[i][1], 8);
    leave_maze(&m);
}

static void nor_when_the_merged_buffer_overflows(void **state)
{
    static const uint32_t rooms[] = {0, 100, 3000};
    maze m = build_maze(*state);
    for (uint32_t i = 0; i < COUNT_OF(rooms); i++) {
        m.d->s->quality.merged_triangles = rooms[i];
        wander(&m, 101, 57, 8);
    }
    leave_maze(&m);
}

static void nor_with_jitter_upscaling_shadows_and_a_dissolve(void **state)
{
    maze m = build_maze(*state);
    diorama *d = m.d;
    d->s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    wander(&m, 101, 57, 8);
    d->s->quality.render_scale = 0.4F;
    wander(&m, 151, 87, 12);
    d->s->quality.render_scale = 1;
    d->shadows.enabled = true;
    d->shadows.cascade_px = 256;
    wold_dissolve_desc hole = wold_dissolve_defaults();
    hole.radius_m = 1.5F;
    for (int i = 0; i < 2; i++)
        assert_ok(wold_view_set_dissolve(m.views[i], &hole));
    wander(&m, 101, 57, 8);
    leave_maze(&m);
}

static wold_stats settled_stats(diorama *d, bool occlusion_culling)
{
    d->s->quality.lod = false;
    d->s->quality.occlusion_culling = occlusion_culling;
    return diorama_advance(d, 3);
}

static void what_a_wall_hides_is_culled(void **state)
{
    diorama *d = *state;
    diorama_box(d, (dvec3){0}, (dvec3){40, 20, 0.2});
    for (int i = 0; i < 200; i++)
        diorama_box(d, dvec3_add(random_offset(d->s, 2), (dvec3){0, 0, -3}), (dvec3){.5, .5, .5});
    diorama_look(d, (dvec3){0, 0, 5}, (dvec3){0});
    for (int projection = 0; projection < 2; projection++) {
        d->camera.projection = (wold_projection)projection;
        const wold_stats all = settled_stats(d, false), culled = settled_stats(d, true);
        assert_int_equal(all.visible_instances, 201);
        assert_true(all.merged_triangles > 400);
        assert_int_equal(culled.visible_instances, 1);
        assert_in_range(culled.merged_triangles, 1, WOLD_BOX_TRIANGLES);
    }
}

static void so_are_the_hidden_meshlets_of_one_large_mesh(void **state)
{
    diorama *d = *state;
    stage_resize(d->s, 257, 257);
    const wold_instance_desc sheet =
        diorama_prop(d, crumpled_sheet(d->s, 120, 10), (dvec3){0, 0, -5}, (dvec3){1, 1, 1});
    diorama_place(d, &sheet);
    /* It leaves a tenth of the sheet in view. */
    diorama_box(d, (dvec3){0, -3, 0}, (dvec3){20, 10, 0.02});
    diorama_look(d, (dvec3){0, 0, 5}, (dvec3){0});
    const wold_stats all = settled_stats(d, false), culled = settled_stats(d, true);
    assert_int_equal(culled.visible_instances, 2);
    diorama_record(d, "the share of its triangles that is drawn",
                   (double)culled.merged_triangles / all.merged_triangles, 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(no_pixel_changes_through_cuts_and_moving_walls),
        diorama_test(nor_at_any_size),
        diorama_test(nor_when_the_merged_buffer_overflows),
        diorama_test(nor_with_jitter_upscaling_shadows_and_a_dissolve),
        diorama_test(what_a_wall_hides_is_culled),
        diorama_test(so_are_the_hidden_meshlets_of_one_large_mesh),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
