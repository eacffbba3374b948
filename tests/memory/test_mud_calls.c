/* Each allocation of giving a scene mud, water, dirt and stains fails in turn. Nothing is drawn. */
#include "memory/heap.h"
#include "support/stage.h"

/* What a frame starts with, which makes the device's tiles. Drawing would compile the land. */
wold_result scene_upload(wold_scene *scene);

typedef struct yard {
    wold_renderer *renderer;
    wold_scene *scene;
    wold_instance box;
    int complaints;
} yard;

static void hear(void *user, const wold_diagnostic *diagnostic)
{
    ((yard *)user)->complaints += diagnostic->id == WOLD_DIAGNOSTIC_OUT_OF_MEMORY;
}

static void open_yard(yard *y)
{
    wold_renderer_desc renderer = wold_renderer_defaults();
    renderer.log = (wold_log){hear, y};
    renderer.device = getenv("WOLD_DEVICE");
    assert_ok(wold_renderer_create(&renderer, &y->renderer));
    assert_ok(wold_scene_create(y->renderer, &y->scene));
    wold_instance_desc box = wold_instance_defaults();
    assert_ok(wold_mesh_create_box(y->renderer, (const float[]){1, 1, 1}, &box.mesh));
    assert_ok(wold_instance_create(y->scene, &box, &y->box));

    wold_heightfield_desc level = wold_heightfield_defaults();
    level.width = level.height = 2;
    level.heights_m = (const float[4]){0};
    const wold_ground_layer_desc layer = wold_ground_layer_defaults(WOLD_GROUND_PLAIN);
    wold_terrain_desc terrain = wold_terrain_defaults();
    terrain.layers = &layer;
    terrain.layer_count = 1;
    wold_heightfield *field = NULL;
    assert_ok(wold_heightfield_create(&level, &field));
    terrain.heightfield = field;
    assert_ok(wold_scene_set_terrain(y->scene, &terrain));
    wold_heightfield_destroy(field);
    assert_ok(scene_upload(y->scene));
}

static wold_result add_block(yard *y)
{
    static const wold_mud_spot spots[WOLD_MUD_BLOCK_SPOTS * WOLD_MUD_BLOCK_SPOTS];
    return wold_mud_set_block(y->scene,
                              &(wold_mud_block_desc){sizeof(wold_mud_block_desc), {0, 0}, spots});
}

static wold_result dig(yard *y)
{
    const wold_mud_cell cells[WOLD_MUD_TILE_CELLS * WOLD_MUD_TILE_CELLS] = {{.height = -400}};
    return wold_mud_set_tile(y->scene, 1, 1, cells);
}

static wold_result pour(yard *y)
{
    const wold_water_desc pond = wold_water_defaults();
    return wold_water_create(y->scene, &pond, NULL);
}

static wold_result splash(yard *y)
{
    return wold_water_disturb(y->scene, &(wold_disturbance){.size_m = 1}, 1);
}

static wold_result splat(yard *y)
{
    const wold_dirt_hit hit = {{0, 2, 0}, {0, -1, 0}, 0.5F, 3, wold_dirt_mud()};
    return wold_dirt_splat(y->scene, &y->box, 1, &hit, 1);
}

static wold_result dip(yard *y)
{
    const wold_dirt mud = wold_dirt_mud();
    assert_ok(wold_dirt_clear(y->scene, y->box));
    return wold_dirt_dip(y->scene, y->box, 9, &mud);
}

static wold_result stain(yard *y)
{
    const wold_stain_desc oil = wold_stain_defaults(WOLD_STAIN_OIL);
    return wold_stain_add(y->scene, &oil);
}

static wold_result upload(yard *y)
{
    return scene_upload(y->scene);
}

static float dirt_on_box(const yard *y)
{
    wold_dirt mean;
    assert_ok(wold_dirt_measure(y->scene, y->box, NULL, &mean));
    return mean.amount;
}

static void a_failure_is_reported_changes_nothing_and_leaks_nothing(void **state)
{
    (void)state;
    wold_result (*const calls[])(yard *) = {add_block, dig, pour,  splash,
                                            splat,     dip, stain, upload};
    const heap_use before = heap_in_use();
    yard y = {0};
    open_yard(&y);
    for (uint32_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        const float dirt = calls[i] == dip ? 0 : dirt_on_box(&y);
        const uint32_t stains = wold_stain_count(y.scene);
        int failures = 0;
        for (;; failures++) {
            y.complaints = 0;
            heap_arm(1, i);
            const wold_result result = calls[i](&y);
            const bool failed = heap_disarm();
            if (result == WOLD_OK)
                break;
            assert_true(failed && result == WOLD_ERROR_MEMORY && y.complaints > 0);
            assert_near(dirt_on_box(&y), dirt, 0);
            assert_int_equal(wold_stain_count(y.scene), stains);
        }
        assert_true(failures > 0);
    }
    assert_near(dirt_on_box(&y), 1, 1e-6);
    assert_int_equal(wold_stain_count(y.scene), 1);
    wold_scene_destroy(y.scene);
    wold_renderer_destroy(y.renderer);
    assert_int_equal(heap_in_use().blocks, before.blocks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_is_reported_changes_nothing_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
