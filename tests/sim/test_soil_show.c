/* What wold_soil_show() sends. This program defines the three calls that it makes, so that they
 * take the place of libwold's, and the scene is a plain record. */
#include "soil_rig.h"

enum {
    BLOCKS = 8, /* a side, around the origin */
    TILES = BLOCKS * WOLD_MUD_BLOCK_TILES,
    SIDE = WOLD_MUD_TILE_CELLS,
    SPOTS = WOLD_MUD_BLOCK_SPOTS
};

struct wold_scene {
    bool has[BLOCKS][BLOCKS];
    wold_mud_spot spots[BLOCKS][BLOCKS][SPOTS * SPOTS];
    wold_mud_cell cells[TILES * SIDE][TILES * SIDE];
    int blocks, calls;
};

static bool *has_block(wold_scene *scene, int32_t x, int32_t z)
{
    assert_true(abs(2 * x + 1) < BLOCKS && abs(2 * z + 1) < BLOCKS);
    return &scene->has[z + BLOCKS / 2][x + BLOCKS / 2];
}

static wold_mud_cell *cell_at(wold_scene *scene, int i, int j)
{
    return &scene->cells[j + TILES * SIDE / 2][i + TILES * SIDE / 2];
}

wold_result wold_mud_set_block(wold_scene *scene, const wold_mud_block_desc *desc)
{
    bool *has = has_block(scene, desc->block[0], desc->block[1]);
    scene->blocks += !*has;
    scene->calls++;
    *has = true;
    memcpy(scene->spots[desc->block[1] + BLOCKS / 2][desc->block[0] + BLOCKS / 2], desc->spots,
           sizeof scene->spots[0][0]);
    return WOLD_OK;
}

wold_result wold_mud_prepare(wold_scene *scene)
{
    return scene ? WOLD_OK : WOLD_ERROR_INVALID;
}

wold_result wold_mud_remove_block(wold_scene *scene, int32_t block_x, int32_t block_z)
{
    const int cells = WOLD_MUD_BLOCK_TILES * SIDE;
    bool *has = has_block(scene, block_x, block_z);
    scene->blocks -= *has;
    scene->calls++;
    *has = false;
    for (int row = 0; row < cells; row++)
        memset(cell_at(scene, block_x * cells, block_z * cells + row), 0,
               (size_t)cells * sizeof(wold_mud_cell));
    return WOLD_OK;
}

wold_result wold_mud_set_tile(wold_scene *scene, int32_t tile_x, int32_t tile_z,
                              const wold_mud_cell *cells)
{
    assert_true(*has_block(scene, (int32_t)floor(tile_x / 20.0), (int32_t)floor(tile_z / 20.0)));
    scene->calls++;
    for (int i = 0; i < SIDE * SIDE; i++)
        *cell_at(scene, tile_x * SIDE + i % SIDE, tile_z * SIDE + i / SIDE) = cells[i];
    return WOLD_OK;
}

static int make_scene(void **state)
{
    *state = calloc(1, sizeof(wold_scene));
    return !*state;
}

static int free_scene(void **state)
{
    free(*state);
    return 0;
}

/* Returns the number of calls that it took. */
static int show(const soil_rig *rig, wold_scene *scene, float range_m)
{
    scene->calls = 0;
    assert_ok(wold_soil_show(rig->soil, scene, (double[]){1, 0, 1}, range_m));
    return scene->calls;
}

static void assert_heights_match(const soil_rig *rig, wold_scene *scene)
{
    for (int j = -100; j < 100; j++)
        for (int i = -100; i < 100; i++)
            assert_near(cell_at(scene, i, j)->height * WOLD_MUD_HEIGHT_STEP_M,
                        -soil_rig_depth(rig, i * 0.05, j * 0.05), 0.51 * WOLD_MUD_HEIGHT_STEP_M);
}

static void only_changes_are_sent(void **state)
{
    wold_scene *scene = *state;
    soil_rig rig = soil_rig_of(WOLD_SOIL_MUD, 5000);
    assert_int_equal(show(&rig, scene, 40), 0);
    const soil_bytes blank = soil_rig_save(&rig);
    soil_rig_place(&rig, 2, 3, 30);
    for (int i = 0; i < 60; i++) {
        soil_rig_roll(&rig, 0.1, 3, 0.2);
        assert_in_range(show(&rig, scene, 40), 1, 16);
    }
    assert_heights_match(&rig, scene);
    soil_rig_set_speed(&rig, 0, 0);
    soil_rig_step(&rig, 600);
    show(&rig, scene, 40);
    soil_rig_step(&rig, 60);
    assert_int_equal(show(&rig, scene, 40), 0);

    soil_rig_rest(&rig, 10);
    show(&rig, scene, 0);
    assert_int_equal(scene->blocks, 0);
    show(&rig, scene, 40);
    assert_heights_match(&rig, scene);
    assert_int_equal(soil_rig_info(&rig).active_blocks, 0);

    assert_ok(wold_soil_load(rig.soil, blank.bytes, blank.size));
    show(&rig, scene, 40);
    assert_int_equal(scene->blocks, 0);
    free(blank.bytes);
    wold_soil_destroy(rig.soil);
}

static void patches_are_shown_within_range_and_meet_at_borders(void **state)
{
    wold_scene *scene = *state;
    wold_heightfield *field = soil_rig_hills();
    wold_soil_patch_desc patch = wold_soil_patch_defaults();
    patch.center_m[0] = 32;
    patch.center_m[1] = 8;
    patch.size_m[1] = 4;
    patch.wetness = 0.9F;
    wold_soil_desc desc = wold_soil_defaults();
    desc.heightfield = field;
    desc.patches = &patch;
    desc.patch_count = 1;
    const soil_rig rig = soil_rig_on(desc, 0);
    show(&rig, scene, 14);
    assert_int_equal(scene->blocks, 0);
    show(&rig, scene, 60);
    assert_int_equal(scene->blocks, 2);
    const wold_mud_spot *west = scene->spots[BLOCKS / 2][BLOCKS / 2 + 1];
    const wold_mud_spot *east = scene->spots[BLOCKS / 2][BLOCKS / 2 + 2];
    for (int row = 0; row < SPOTS; row++) {
        const wold_mud_spot *spot = &east[row * SPOTS];
        assert_memory_equal(&west[row * SPOTS + SPOTS - 1], spot, sizeof *spot);
        const wold_soil_sample sample = soil_rig_sample(&rig, 32, row * 0.8);
        assert_near(spot->wetness, 255 * sample.wetness, 0.51);
        assert_near(spot->water_y_m, isnan(sample.water_y_m) ? WOLD_MUD_NO_WATER : sample.water_y_m,
                    1e-3);
    }
    assert_true(east[10 * SPOTS].bare == 255 && east[0].bare == 0);
    assert_int_equal(east[0].color[0], 124); /* 0.2, as sRGB */
    wold_soil_destroy(rig.soil);
    wold_heightfield_destroy(field);
}

static void a_track_says_where_on_the_tread_each_cell_was(void **state)
{
    wold_scene *scene = *state;
    const double speeds_m_per_s[] = {0.7, 25, -4};
    for (int run = 0; run < 3; run++) {
        soil_rig rig = soil_rig_of(WOLD_SOIL_CLAY, 9000);
        rig.contact.tread = WOLD_TREAD_BLOCKS;
        soil_rig_place(&rig, 0, 0, 28.125F);
        soil_rig_step(&rig, 1);
        soil_rig_roll(&rig, 5, speeds_m_per_s[run], 0);
        show(&rig, scene, 40);
        const double heading = -118.125 * STAGE_PI / 180;
        int checked = 0;
        for (int k = 0; k < 200 * 200; k++) {
            const int i = k % 200 - 100;
            const int j = k / 200 - 100;
            const double along_m = 0.05 * (i * cos(heading) + j * sin(heading));
            const double across_m = 0.05 * (j * cos(heading) - i * sin(heading));
            const wold_mud_cell *cell = cell_at(scene, i, j);
            if (fabs(across_m) > 0.28)
                assert_int_equal(cell->half_width, 0);
            if (fabs(across_m) > 0.25 || fabs(along_m - copysign(2.5, speeds_m_per_s[run])) > 2)
                continue;
            assert_true(cell->half_width == 40 && cell->pitch == 90 && cell->heading == 256 - 84 &&
                        cell->tread == WOLD_TREAD_BLOCKS);
            assert_near(cell->across * WOLD_MUD_ACROSS_STEP_M, across_m, 0.0026);
            assert_near(remainder(cell->along - 256 * along_m / 0.18, 256), 0, 0.6);
            assert_true(fabs(across_m) > 0.15 || cell->smear == 0);
            checked++;
        }
        assert_true(checked > 750);
        show(&rig, scene, 0);
        wold_soil_destroy(rig.soil);
    }
}

static void a_newer_track_covers_an_older_and_slip_and_boxes_spoil_it(void **state)
{
    wold_scene *scene = *state;
    soil_rig rig = soil_rig_of(WOLD_SOIL_SANDY_LOAM, 9000);
    soil_rig_place(&rig, 0, 4, 0);
    soil_rig_roll(&rig, 8, 2, 0);
    soil_rig_place(&rig, -2, 0, -90);
    soil_rig_roll(&rig, 4, 2, 0.7);
    soil_rig_make_box(&rig, 1, 0.2F, 0.5F);
    rig.contact.load_n = 150000;
    soil_rig_place(&rig, 0, 2.5, 0);
    soil_rig_step(&rig, 1);
    show(&rig, scene, 40);
    assert_int_equal(cell_at(scene, 0, 0)->heading, 0);
    assert_true(cell_at(scene, 0, 0)->smear > 200 && cell_at(scene, 0, 0)->slide[0] < -5);
    assert_true(cell_at(scene, 0, -30)->heading == 192 && cell_at(scene, 0, -30)->smear == 0);
    assert_true(cell_at(scene, 3, -30)->slide[0] > 0 && cell_at(scene, -3, -30)->slide[0] < 0);
    assert_int_equal(cell_at(scene, 0, 50)->half_width, 0);
    wold_soil_destroy(rig.soil);
}

#define scene_test(function) cmocka_unit_test_setup_teardown(function, make_scene, free_scene)

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(only_changes_are_sent),
        scene_test(patches_are_shown_within_range_and_meet_at_borders),
        scene_test(a_track_says_where_on_the_tread_each_cell_was),
        scene_test(a_newer_track_covers_an_older_and_slip_and_boxes_spoil_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
