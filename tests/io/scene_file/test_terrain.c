/* A scene file's terrain against the same one made through the C API. tests/cli has the rest. */
#include <stdio.h>

#include <wold/io.h>

#include "support/io_fixture.h"
#include "support/stage.h"

#define SIDE 64
#define SET(array, ...) memcpy(array, (const float[]){__VA_ARGS__}, sizeof(array))
#define COMMON_KEYS                                                                                \
    "'version': 1, 'environment': {'luminance': 100}, 'post': {'dither': false},"                  \
    "'lights': [{'type': 'directional', 'direction': [1, -1, 1], 'lux': 900}],"                    \
    "'camera': {'position': [0, 14, 12], 'look_at': [0, 5, -8]}"

/* JSON with ' for ". */
static wold_scene_file *open_quoted(const char *quoted)
{
    char text[4096] = "";
    assert_true(strlen(quoted) < sizeof text);
    for (size_t i = 0; quoted[i]; i++)
        text[i] = (char)(quoted[i] == '\'' ? '"' : quoted[i]);
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = listen_anew();
    desc.text = text;
    wold_scene_file *file = NULL;
    assert_ok(wold_scene_file_open(&desc, &file));
    assert_int_equal(heard.warnings, 0);
    return file;
}

/* Builds the file, lets `finish` add to it, and draws it at a time when the wind has blown. */
static stage_frame draw(stage *s, const char *quoted, void (*finish)(stage *s))
{
    wold_scene_file *file = open_quoted(quoted);
    wold_scene_destroy(s->scene);
    assert_ok(wold_scene_file_build(file, s->renderer, &s->scene));
    s->width = s->height = SIDE;
    assert_ok(wold_view_create(s->scene, SIDE, SIDE, &s->view));
    assert_ok(wold_scene_file_configure_view(file, 1, s->view));
    wold_scene_file_close(file);
    if (finish)
        finish(s);
    assert_ok(wold_scene_set_time(s->scene, 1.5));
    return stage_draw(s, 1);
}

static void assert_same_picture(stage *s, const char *quoted, void (*make_by_hand)(stage *s))
{
    stage_frame stated = draw(s, quoted, NULL), made = draw(s, "{" COMMON_KEYS "}", make_by_hand);
    assert_true(made.stats.grass_clumps > 100 && made.stats.plants > 10);
    assert_int_equal(stated.stats.grass_clumps, made.stats.grass_clumps);
    assert_int_equal(stated.stats.plants, made.stats.plants);
    assert_int_equal(stated.stats.impostors, made.stats.impostors);
    assert_int_equal(stated.stats.terrain_triangles, made.stats.terrain_triangles);
    assert_memory_equal(stated.id, made.id, made.pixel_count * sizeof *made.id);
    assert_memory_equal(stated.radiance, made.radiance, made.pixel_count * 3 * sizeof(float));
    stage_frame_free(&stated);
    stage_frame_free(&made);
}

static void set_ground(stage *s, const wold_heightfield_desc *grid, wold_road_desc road,
                       const wold_clearing_desc *clearing, wold_terrain_desc terrain)
{
    road.points_m = (const double[]){-30, NAN, 5, 0, 5, -6, 30, NAN, -20};
    road.point_count = 3;
    wold_earthworks_desc works = wold_earthworks_defaults();
    works.roads = &road;
    works.clearings = clearing;
    works.road_count = works.clearing_count = 1;
    wold_heightfield *hills;
    assert_ok(wold_heightfield_create(grid, &hills));
    assert_ok(wold_heightfield_add_earthworks(hills, &works, &terrain.heightfield));
    assert_ok(wold_scene_set_terrain(s->scene, &terrain));
    wold_heightfield_destroy(terrain.heightfield);
    wold_heightfield_destroy(hills);
}

static void scatter_boxes(stage *s, wold_scatter_desc desc, wold_material material)
{
    wold_plant_part part = {wold_transform_identity(), stage_box(s, 1), material};
    part.transform.position_m[1] = 0.5;
    desc.parts = &part;
    desc.part_count = 1;
    assert_ok(wold_scatter_create(s->scene, &desc, NULL));
}

static void make_defaults(stage *s)
{
    wold_fractal_desc fractal = wold_fractal_defaults();
    fractal.high_m = 10;
    wold_heightfield_desc grid = wold_heightfield_defaults();
    grid.width = grid.height = 65;
    grid.fractal = &fractal;
    wold_clearing_desc clearing = wold_clearing_defaults();
    memcpy(clearing.center_m, (double[]){6, NAN, -16}, sizeof clearing.center_m);
    wold_ground_layer_desc layers[] = {wold_ground_layer_defaults(WOLD_GROUND_GRASS),
                                       wold_ground_layer_defaults(WOLD_GROUND_TRACK)};
    layers[1].cover = 0;
    wold_terrain_desc terrain = wold_terrain_defaults();
    terrain.layers = layers;
    terrain.layer_count = 2;
    set_ground(s, &grid, wold_road_defaults(), &clearing, terrain);
    const wold_grass_desc grass = wold_grass_defaults();
    assert_ok(wold_scene_set_grass(s->scene, &grass));
    scatter_boxes(s, wold_scatter_defaults(), (wold_material){0, 0});
    const wold_wind_desc wind = wold_wind_defaults();
    const wold_landscape_desc landscape = wold_landscape_defaults();
    assert_ok(wold_scene_set_wind(s->scene, &wind));
    assert_ok(wold_view_set_landscape(s->view, &landscape));
}

static void keys_that_are_left_out_have_the_defaults_of_the_api(void **state)
{
    assert_same_picture(*state,
                        "{" COMMON_KEYS ", 'terrain': {"
                        "'fractal': {'height_range': [0, 10]}, 'size': 65,"
                        "'layers': [{}, {'name': 'track'}],"
                        "'roads': [{'points': [[-30, 5], [0, 5, -6], [30, -20]]}],"
                        "'clearings': [{'position': [6, -16]}],"
                        "'grass': true, 'scatter': [{'shape': 'box'}]}}",
                        make_defaults);
}

static void make_stated_ground(stage *s)
{
    const wold_fractal_desc fractal = {sizeof fractal, 5, 2, 12, 60, 0.4F, 0.3F};
    wold_heightfield_desc grid = wold_heightfield_defaults();
    grid.width = 65;
    grid.height = 81;
    memcpy(grid.cell_m, (double[]){1.5, 1.25}, sizeof grid.cell_m);
    memcpy(grid.center_m, (double[]){3, -1, -10}, sizeof grid.center_m);
    grid.fractal = &fractal;
    const wold_road_desc road = {sizeof road,     .layer = 1,        .width_m = 2.5F,
                                 .shoulder_m = 3, .smoothing_m = 12, .levels = true,
                                 .closed = true};
    const wold_clearing_desc clearing = {
        sizeof clearing, {-6, 4, -16}, {7, 5}, 30, 2, 4, true, {0}};

    wold_ground_layer_desc layers[] = {wold_ground_layer_defaults(WOLD_GROUND_LITTER),
                                       wold_ground_layer_defaults(WOLD_GROUND_SCREE)};
    layers[0].grass = 0.7F;
    wold_ground_layer_desc *scree = &layers[1];
    SET(scree->tint, 1, 0.5F, 0.25F);
    SET(scree->slope_deg, 4, 25);
    SET(scree->altitude_m, 3, 7);
    scree->roughness = 0.6F;
    scree->size_m = 2.5F;
    scree->relief_m = 0.3F;
    scree->variation = 0.9F;
    scree->cover = 0.8F;
    scree->slope_blend_deg = 3;
    scree->altitude_blend_m = 1;
    scree->ragged = 2;
    wold_terrain_desc terrain = wold_terrain_defaults();
    terrain.layers = layers;
    terrain.layer_count = 2;
    terrain.id = 11;
    terrain.detail = 2;
    terrain.curvature = false;
    set_ground(s, &grid, road, &clearing, terrain);
}

static void make_stated(stage *s)
{
    make_stated_ground(s);
    const wold_grass_desc grass = {sizeof grass,
                                   6,
                                   {0.5F, 0.9F},
                                   {0.6F, 0.7F},
                                   20,
                                   30,
                                   {{0.1F, 0.2F, 0.3F}, {0.4F, 0.5F, 0.6F}},
                                   {{0.7F, 0.8F, 0.9F}, {1, 0, 0}},
                                   0.6F,
                                   2,
                                   0.8F,
                                   3,
                                   9,
                                   12,
                                   0,
                                   {NULL, 0, 0}};
    const wold_wind_desc wind = {sizeof wind, {-6, 8}, 0.4F, 5};
    assert_ok(wold_scene_set_grass(s->scene, &grass));
    assert_ok(wold_scene_set_wind(s->scene, &wind));

    wold_material_desc leaf = wold_material_defaults();
    leaf.translucency = 0.5F;
    scatter_boxes(s,
                  (wold_scatter_desc){
                      sizeof(wold_scatter_desc), .seed = 4, .plants_per_m2 = 0.2F, .layers = 1,
                      .slope_deg = {1, 20}, .altitude_m = {2, 8}, .area_m = {-20, -50, 25, 4},
                      .stand_m = 12, .stand_cover = 0.7F, .stand_seed = 2, .margin_m = 3,
                      .scale = {0.7F, 2}, .align = 0.5F, .sink = 0.25F, .sway = 3,
                      .variation = 0.8F, .distance_m = 55, .id = 13, .shadowless = true},
                  stage_material(s, leaf));
    const wold_landscape_desc landscape = {
        sizeof landscape, WOLD_CULL_FRUSTUM, 50, 64, 30, 3, true, {0}};
    assert_ok(wold_view_set_landscape(s->view, &landscape));
}

static void each_key_sets_its_field(void **state)
{
    assert_same_picture(
        *state,
        "{" COMMON_KEYS ", 'materials': {'leaf': {'translucency': 0.5}}, 'terrain': {"
        "'fractal': {'seed': 5, 'height_range': [1, 6], 'hill_size': 60, 'roughness': 0.4,"
        "  'ridges': 0.3},"
        "'size': [65, 81], 'cell_size': [1.5, 1.25], 'position': [3, -1, -10],"
        "'vertical_scale': 2, 'id': 11, 'detail': 2, 'curvature': false,"
        "'layers': [{'name': 'floor', 'kind': 'litter', 'grass': 0.7},"
        "  {'kind': 'scree', 'tint': [1, 0.5, 0.25], 'slope': [4, 25], 'altitude': [3, 7],"
        "   'roughness': 0.6, 'size': 2.5, 'relief': 0.3, 'variation': 0.9, 'cover': 0.8,"
        "   'slope_blend': 3, 'altitude_blend': 1, 'ragged': 2}],"
        "'roads': [{'points': [[-30, 5], [0, 5, -6], [30, -20]], 'layer': 'scree', 'width': 2.5,"
        "  'shoulder': 3, 'smoothing': 12, 'closed': true}],"
        "'clearings': [{'position': [-6, 4, -16], 'size': [7, 5], 'rotation': 30, 'rounding': 2,"
        "  'shoulder': 4, 'levels': true}],"
        "'grass': {'density': 6, 'height': [0.5, 0.9], 'width': [0.6, 0.7], 'near': 20, 'far': 30,"
        "  'root_colors': [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]],"
        "  'tip_colors': [[0.7, 0.8, 0.9], [1, 0, 0]], 'translucency': 0.6, 'sway': 2,"
        "  'lean': 0.8, 'blades': 3, 'seed': 9, 'id': 12},"
        "'scatter': [{'shape': 'box', 'material': 'leaf', 'seed': 4, 'density': 0.2,"
        "  'layers': ['floor'], 'slope': [1, 20], 'altitude': [2, 8], 'area': [-20, -50, 25, 4],"
        "  'stand_size': 12, 'stand_cover': 0.7, 'stand_seed': 2, 'margin': 3, 'scale': [0.7, 2],"
        "  'align': 0.5, 'sink': 0.25, 'sway': 3, 'variation': 0.8, 'distance': 55, 'id': 13,"
        "  'shadows': false}]},"
        "'wind': {'velocity': [-6, 8], 'gusts': 0.4, 'gust_size': 5},"
        "'quality': {'terrain_culling': 'frustum', 'draw_distance': 50, 'terrain_memory': 64,"
        "  'terrain_cell': 30, 'impostor_size': 3, 'terrain_waits': true}}",
        make_stated);
}

static void a_camera_on_the_ground_follows_it_between_keys(void **state)
{
    const stage *s = *state;
    wold_scene_file *file = open_quoted(
        "{'version': 1, 'environment': 'uniform', 'terrain': {'fractal': {'hill_size': 200},"
        "'size': 257, 'layers': [{'kind': 'plain'}]}, 'camera': {'on_ground': true,"
        "'look_at': [7, 3, 90], 'path': [{'time': 0, 'position': [-200, 2, -150]},"
        "{'time': 10, 'position': [200, 2, 50]}]}}");
    const wold_heightfield *field = wold_scene_file_heightfield(file);
    wold_scene *scene;
    wold_playback *playback;
    assert_ok(wold_scene_file_play(file, s->renderer, &scene, &playback));
    double target_m, ground_m;
    assert_true(wold_heightfield_height(field, 7, 90, &target_m));
    for (int step = 0; step <= 37; step++) {
        wold_camera_desc camera = wold_camera_defaults();
        assert_ok(wold_playback_set_time(playback, step * 10.0 / 37));
        assert_ok(wold_playback_camera(playback, 1, &camera));
        const double *at = camera.position_m;
        assert_true(wold_heightfield_height(field, at[0], at[2], &ground_m));
        assert_near(at[1], ground_m + 2, 1e-6);
        assert_near((camera.look_at_m[1] - at[1]) / (camera.look_at_m[2] - at[2]),
                    (target_m + 3 - at[1]) / (90 - at[2]), 1e-4);
    }
    wold_playback_destroy(playback);
    wold_scene_destroy(scene);
    wold_scene_file_close(file);
}

static void a_chosen_camera_is_in_the_air_and_faces_high_ground(void **state)
{
    (void)state;
    for (int seed = 0; seed < 8; seed++) {
        char text[256];
        snprintf(text, sizeof text,
                 "{'version': 1, 'terrain': {'fractal': {'seed': %d}, 'size': %d, 'cell_size': 8}}",
                 seed, 513 << seed % 4);
        wold_scene_file *file = open_quoted(text);
        const wold_heightfield *field = wold_scene_file_heightfield(file);
        wold_camera_desc camera = wold_camera_defaults();
        assert_ok(wold_scene_file_camera(file, 16.0F / 9, &camera));
        double gaze[3], ground_m, distance_m;
        for (size_t i = 0; i < 3; i++)
            gaze[i] = camera.look_at_m[i] - camera.position_m[i];
        assert_true(
            wold_heightfield_height(field, camera.position_m[0], camera.position_m[2], &ground_m));
        assert_true(camera.position_m[1] > ground_m + 10);
        assert_true(
            wold_heightfield_ray(field, camera.position_m, gaze, INFINITY, &distance_m, NULL));
        assert_true(distance_m > 300);
        wold_scene_file_close(file);
    }
}

static wold_scene_file *open_roads(const char *roads)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{'version': 1, 'camera': {'position': [0, 99, 0]}, 'terrain': {'size': 401, "
             "'cell_size': 1, 'fractal': {'height_range': [0, 60], 'hill_size': 150}, "
             "'roads': [%s]}}",
             roads);
    return open_quoted(text);
}

static double ground_m(const wold_scene_file *file, double x_m, double z_m)
{
    double y_m = 0;
    assert_true(wold_heightfield_height(wold_scene_file_heightfield(file), x_m, z_m, &y_m));
    return y_m;
}

/* Along z, from `first_m` to `last_m`. */
static double steepest_grade(const wold_scene_file *file, double x_m, int first_m, int last_m)
{
    double grade = 0;
    for (int z_m = first_m; z_m < last_m; z_m++)
        grade = fmax(grade, fabs(ground_m(file, x_m, z_m + 1) - ground_m(file, x_m, z_m)));
    return grade;
}

#define HIGHWAY "{'points': [[-190, 30, 0], [190, 45, 0]]}"
#define CROSSING "{'points': [[0, -190], [0, 190]], 'smoothing': 300}"
#define BRANCH "{'points': [[0, 25], [-150, 60]]}"
#define RING "{'points': [[160, 0], [110, 60], [60, 0], [110, -60]], 'closed': true}"

static void a_road_climbs_to_those_before_it_and_leaves_them_as_they_were(void **state)
{
    (void)state;
    wold_scene_file *highway = open_roads(HIGHWAY), *alone = open_roads(CROSSING);
    wold_scene_file *both = open_roads(HIGHWAY "," CROSSING), *branch = open_roads(BRANCH);
    wold_scene_file *all = open_roads(HIGHWAY "," CROSSING "," BRANCH "," RING);
    const double lift_m = ground_m(highway, 0, 0) - ground_m(alone, 0, 0);
    assert_true(lift_m > 5);
    for (int along_m = -190; along_m <= 190; along_m++) {
        assert_true(ground_m(all, along_m, 1.5) == ground_m(highway, along_m, 1.5));
        assert_true(ground_m(all, -1.5, along_m) == ground_m(both, -1.5, along_m));
    }
    const double ramp_grade = 1.5 * lift_m / 185; /* of a smoothstep to the road's end */
    assert_true(steepest_grade(both, 0, -190, 190) <
                steepest_grade(alone, 0, -190, 190) + ramp_grade);
    assert_true(fabs(ground_m(all, -150, 60) - ground_m(highway, -150, 60)) < 0.05);
    /* Past the shoulders: where the branch leaves a ramp, and on both sides of the ring's seam. */
    const double own_rise_m = ground_m(branch, -9, 27) - ground_m(branch, 0, 25);
    assert_true(fabs(ground_m(all, -9, 27) - ground_m(all, 0, 25) - own_rise_m) < 0.5);
    assert_true(fabs(ground_m(all, 159, 9) - ground_m(all, 159, 0)) < 2);
    assert_true(fabs(ground_m(all, 159, -9) - ground_m(all, 159, 0)) < 2);
    wold_scene_file *files[] = {highway, alone, both, branch, all};
    for (size_t i = 0; i < LENGTH_OF(files); i++)
        wold_scene_file_close(files[i]);
}

static void a_road_with_all_its_heights_gives_way_to_none(void **state)
{
    (void)state;
    wold_scene_file *file = open_roads(CROSSING "," HIGHWAY);
    assert_true(fabs(ground_m(file, 0, 0) - 37.5) < 0.01);
    wold_scene_file_close(file);
}

static void only_a_terrain_can_be_described(void **state)
{
    (void)state;
    wold_scene_file_terrain info = wold_scene_file_terrain_defaults();
    wold_scene_file *file = open_quoted("{'version': 1}");
    assert_null(wold_scene_file_heightfield(file));
    assert_null(wold_scene_file_layer_name(file, 0));
    assert_int_equal(wold_scene_file_describe_terrain(file, &info), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_ARGUMENT, "a file that has one");
    wold_scene_file_close(file);
    assert_null(wold_scene_file_heightfield(NULL));
    assert_int_equal(wold_scene_file_describe_terrain(NULL, &info), WOLD_ERROR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(keys_that_are_left_out_have_the_defaults_of_the_api),
        stage_test(each_key_sets_its_field),
        stage_test(a_camera_on_the_ground_follows_it_between_keys),
        cmocka_unit_test(a_chosen_camera_is_in_the_air_and_faces_high_ground),
        cmocka_unit_test(a_road_climbs_to_those_before_it_and_leaves_them_as_they_were),
        cmocka_unit_test(a_road_with_all_its_heights_gives_way_to_none),
        cmocka_unit_test(only_a_terrain_can_be_described),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
