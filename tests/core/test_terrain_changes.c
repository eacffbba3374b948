/* A scene whose terrain is changed a little at a time, against one that is made afresh. */
#include "land.h"

enum {
    SIDE = 257,
    CELL_M = 2,
    MASK_PX = 201,
    SCATTERS = 2
};

typedef enum mask_use {
    PAINT_OF_FIRST,
    PAINT_OF_SECOND,
    MASK_OF_THIRD,
    MASK_OF_GRASS,
    MASK_OF_PLANTS,
    MASK_USES
} mask_use;

typedef struct estate {
    land *l;
    wold_heightfield *base;
    float offsets_m[SIDE][SIDE];
    uint8_t masks[MASK_USES][MASK_PX][MASK_PX];
    double road_m[3][3];
    wold_clearing_desc plot;
    wold_plant_part post;
    wold_grass_desc grass;
    wold_scatter_desc rules[SCATTERS];
    wold_scatter scatters[SCATTERS];
} estate;

static double hills(double x_m, double z_m)
{
    return 5 * sin(x_m / 31) * sin(z_m / 23);
}

/* The second layer's is coarser than the first's, which it is packed with. */
static wold_mask mask_of(const estate *e, mask_use use)
{
    return (wold_mask){e->masks[use][0], MASK_PX, use == PAINT_OF_SECOND ? MASK_PX / 2 : MASK_PX};
}

static void shape_field(estate *e)
{
    wold_sculpt_desc sculpt = wold_sculpt_defaults();
    sculpt.offsets_m = e->offsets_m[0];
    sculpt.columns = sculpt.rows = SIDE;
    wold_heightfield *bare = NULL;
    assert_ok(wold_heightfield_sculpt(e->base, &sculpt, &bare));
    wold_road_desc road = wold_road_defaults();
    road.points_m = e->road_m[0];
    road.point_count = COUNT_OF(e->road_m);
    wold_earthworks_desc works = wold_earthworks_defaults();
    works.roads = &road;
    works.clearings = &e->plot;
    works.road_count = works.clearing_count = 1;
    wold_heightfield_destroy(e->l->field);
    assert_ok(wold_heightfield_add_earthworks(bare, &works, &e->l->field));
    wold_heightfield_destroy(bare);
    e->l->terrain.heightfield = e->l->field;
}

static void lay_out(estate *e)
{
    land *l = e->l;
    memset(e->masks[MASK_OF_THIRD], 200, 3 * sizeof e->masks[0]);
    const double road_m[3][3] = {{-40, NAN, 10}, {-10, NAN, -12}, {35, NAN, -20}};
    memcpy(e->road_m, road_m, sizeof road_m);
    e->plot = wold_clearing_defaults();
    e->plot.center_m[0] = 14;
    e->plot.center_m[1] = NAN;
    e->plot.levels = true;
    l->layers[0].grass = 1;
    l->layers[0].paint = mask_of(e, PAINT_OF_FIRST);
    l->layers[1] = plain_layer(0.6F, 0.3F, 0.1F);
    l->layers[1].cover = 0;
    l->layers[1].paint = mask_of(e, PAINT_OF_SECOND);
    l->layers[2] = plain_layer(0.1F, 0.2F, 0.7F);
    l->layers[2].slope_deg[0] = 12;
    l->layers[2].mask = mask_of(e, MASK_OF_THIRD);
    l->terrain.layer_count = 3;
    e->grass = wold_grass_defaults();
    e->grass.clumps_per_m2 = 2;
    e->grass.near_m = 40;
    e->grass.far_m = 50;
    e->grass.mask = mask_of(e, MASK_OF_GRASS);
    e->post = post_of(l, 0.5, 3);
    for (uint32_t i = 0; i < SCATTERS; i++) {
        e->rules[i] = scatter_of(&e->post, 1, i ? 0.01F : 0.04F);
        e->rules[i].id = 0;
        e->rules[i].align = 1;
    }
    e->rules[0].layers = 1;
    e->rules[0].mask = mask_of(e, MASK_OF_PLANTS);
    e->rules[1].margin_m = 16;
    e->rules[1].slope_deg[1] = 14;
}

static int estate_set(void **state)
{
    const int failed = land_set(state);
    estate *e = calloc(1, sizeof *e);
    if (!e)
        return 1;
    land *l = e->l = *state;
    land_shape(l, (grid){SIDE, SIDE, CELL_M, CELL_M}, hills);
    e->base = l->field;
    l->field = NULL;
    lay_out(e);
    shape_field(e);
    stage_resize(l->s, 161, 91);
    l->landscape.waits = false;
    l->landscape.impostor_px = 8;
    diorama_look(l->d, (dvec3){0, 22, 34}, (dvec3){0, 0, 0});
    *state = e;
    return failed;
}

static int estate_strike(void **state)
{
    estate *e = *state;
    *state = e->l;
    wold_heightfield_destroy(e->base);
    free(e);
    return land_strike(state);
}

#define estate_test(function) cmocka_unit_test_setup_teardown(function, estate_set, estate_strike)

static void furnish(estate *e, wold_scatter scatters[SCATTERS])
{
    land *l = e->l;
    land_lay(l);
    land_wind(l, 0, 0);
    assert_ok(wold_scene_set_grass(l->s->scene, &e->grass));
    for (size_t i = 0; i < SCATTERS; i++)
        assert_ok(wold_scatter_create(l->s->scene, &e->rules[i], &scatters[i]));
    wold_light_desc lights[] = {sun_from(100, 14), lamp_at((dvec3){-12, 8, 6}, 40)};
    lights[1].candela = 1e4F;
    wold_light handle;
    for (size_t i = 0; i < COUNT_OF(lights); i++)
        assert_ok(wold_light_create(l->s->scene, &lights[i], &handle));
}

static void apply(estate *e)
{
    wold_scene *scene = e->l->s->scene;
    shape_field(e);
    assert_ok(wold_scene_change_terrain(scene, &e->l->terrain));
    assert_ok(wold_scene_set_grass(scene, &e->grass));
    for (size_t i = 0; i < SCATTERS; i++)
        assert_ok(wold_scatter_change(scene, e->scatters[i], &e->rules[i]));
}

static void raise_ground(estate *e, double column, double row, double height_m)
{
    for (int j = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++)
            e->offsets_m[j][i] += (float)(height_m * fmax(1 - hypot(i - column, j - row) / 4, 0));
}

static void paint(estate *e, mask_use use, double u, double v, uint8_t value)
{
    const wold_mask mask = mask_of(e, use);
    for (uint32_t y = 0; y < mask.height; y++)
        for (uint32_t x = 0; x < mask.width; x++)
            if (hypot(x - u * mask.width, y - v * mask.height) < 3)
                e->masks[use][y][x] = value;
}

/* In view of the camera. */
static void edit(estate *e, uint32_t kind)
{
    stage *s = e->l->s;
    const double u = stage_random(s, 0.46, 0.54);
    const double v = stage_random(s, 0.46, 0.53);
    if (kind < MASK_USES)
        paint(e, kind, u, v, (uint8_t)(stage_random(s, 0, 90) + (kind < MASK_OF_THIRD ? 165 : 0)));
    else if (kind == MASK_USES)
        e->road_m[1][2] += stage_random(s, -8, 8);
    else if (kind == MASK_USES + 1)
        e->plot.center_m[2] += stage_random(s, -9, 9);
    else
        raise_ground(e, u * SIDE, v * SIDE, stage_random(s, -4, 6));
}

static void check_plants(const wold_scene *scene, wold_scatter scatter, const wold_scene *fresh,
                         wold_scatter expected)
{
    const uint32_t count = wold_scatter_count(fresh, expected);
    assert_true(count > 500);
    assert_int_equal(wold_scatter_count(scene, scatter), count);
    for (uint32_t i = 0; i < count; i++) {
        wold_transform places[2];
        assert_ok(wold_scatter_get_plant(scene, scatter, i, &places[0]));
        assert_ok(wold_scatter_get_plant(fresh, expected, i, &places[1]));
        assert_memory_equal(places[0].position_m, places[1].position_m,
                            sizeof places[0].position_m);
        assert_memory_equal(places[0].basis, places[1].basis, sizeof places[0].basis);
    }
}

/* The very next frame, against a new scene's once that has settled. */
static void check_against_fresh(estate *e)
{
    land *l = e->l;
    stage_frame frame = land_draw(l, LIVE);
    wold_scene *scene = l->s->scene;
    assert_ok(wold_scene_create(l->s->renderer, &l->s->scene));
    wold_view *view = land_use_view(l, NULL);
    wold_scatter scatters[SCATTERS];
    furnish(e, scatters);
    land_stats(l, LIVE);
    land_stats(l, LIVE);
    stage_frame fresh = land_draw(l, LIVE);
    for (size_t i = 0; i < SCATTERS; i++)
        check_plants(scene, e->scatters[i], l->s->scene, scatters[i]);
    assert_true(pixels_with_id(&fresh, WOLD_GRASS_ID) > fresh.pixel_count / 100);
    assert_int_equal(frame.stats.grass_clumps, fresh.stats.grass_clumps);
    assert_int_equal(pixels_with_other_ids(&frame, &fresh), 0);
    assert_memory_equal(frame.depth, fresh.depth, fresh.pixel_count * sizeof *fresh.depth);
    assert_int_equal(stage_differing_pixels(&frame, &fresh, 0), 0);
    wold_view_destroy(land_use_view(l, view));
    wold_scene_destroy(l->s->scene);
    l->s->scene = scene;
    stage_frame_free(&frame);
    stage_frame_free(&fresh);
}

static void changes_come_to_what_a_new_scene_has(void **state)
{
    estate *e = *state;
    land *l = e->l;
    l->d->shadows.enabled = true;
    l->d->shadows.cascade_px = 256;
    l->d->shadows.atlas_px = 512;
    furnish(e, e->scatters);
    land_stats(l, LIVE);
    for (uint32_t kind = 0; kind < MASK_USES + 4; kind++) {
        land_stats(l, LIVE);
        edit(e, kind);
        apply(e);
    }
    check_against_fresh(e);

    /* Rules change all over, and a layer gets paint. The masks are last, so that nothing covers up
     * for them. */
    l->layers[2].slope_deg[0] = 9;
    e->rules[1].scale[1] = 2;
    apply(e);
    land_stats(l, LIVE);
    l->layers[2].paint = mask_of(e, PAINT_OF_FIRST);
    for (uint32_t kind = MASK_USES + 3; kind-- > 0;) {
        edit(e, kind);
        apply(e);
        if (kind == MASK_USES)
            land_stats(l, LIVE);
    }
    check_against_fresh(e);
}

static wold_stats stats_after_change(estate *e)
{
    shape_field(e);
    assert_ok(wold_scene_change_terrain(e->l->s->scene, &e->l->terrain));
    const wold_stats stats = land_stats(e->l, LIVE);
    assert_int_equal(stats.chunks_missing, 0);
    return stats;
}

/* The grid has 4 by 4 chunks, 2 by 2 above them, and one over all. */
static void only_touched_chunks_are_made_again(void **state)
{
    estate *e = *state;
    land *l = e->l;
    l->landscape.cell_px = 1;
    land_lay(l);
    assert_int_equal(land_stats(l, LIVE).chunks_loaded, 16 + 4 + 1);
    assert_int_equal(stats_after_change(e).chunks_loaded, 0);
    paint(e, PAINT_OF_FIRST, 0.5, 0.5, 255);
    const wold_stats painted = stats_after_change(e);
    assert_int_equal(painted.chunks_loaded, 0);
    assert_true(painted.uploaded_bytes < sizeof e->masks[0]);
    raise_ground(e, 30, 220, 3);
    assert_int_equal(stats_after_change(e).chunks_loaded, 1 + 1 + 1);
    raise_ground(e, 64, 192, 3);
    assert_int_equal(stats_after_change(e).chunks_loaded, 4 + 1 + 1);
    assert_int_equal(land_stats(l, LIVE).chunks_loaded, 0);
}

/* Its last frame has started jobs, which read the heightfield that is then replaced. */
static void chunks_on_their_way_follow_too(void **state)
{
    estate *e = *state;
    land *l = e->l;
    land_lay(l);
    diorama_look(l->d, (dvec3){9000, 40, 0}, (dvec3){0, 0, 0});
    land_stats(l, LIVE);
    diorama_look(l->d, (dvec3){0, 22, 34}, (dvec3){0, 0, 0});
    assert_true(land_stats(l, LIVE).chunks_missing > 0);
    raise_ground(e, 128, 128, 6);
    shape_field(e);
    assert_ok(wold_scene_change_terrain(l->s->scene, &l->terrain));
    l->landscape.waits = true;
    stage_frame frame = land_draw(l, LIVE);
    wold_view_destroy(land_use_view(l, NULL));
    stage_frame fresh = land_draw(l, LIVE);
    assert_memory_equal(frame.depth, fresh.depth, fresh.pixel_count * sizeof *fresh.depth);
    stage_frame_free(&frame);
    stage_frame_free(&fresh);
}

static void scatters_outlive_other_ground_and_refused_changes(void **state)
{
    estate *e = *state;
    land *l = e->l;
    wold_scene *scene = l->s->scene;
    land_lay(l);
    wold_scatter scatter;
    assert_ok(wold_scatter_create(scene, &e->rules[0], &scatter));
    const uint32_t count = wold_scatter_count(scene, scatter);

    wold_scatter_desc rules = e->rules[0];
    rules.plants_per_m2 = 1e4F;
    stage_expect_error(l->s, wold_scatter_change(scene, scatter, &rules), WOLD_DIAGNOSTIC_LIMIT);
    l->layers[0].paint.width = WOLD_MAX_MASK_SIZE + 1;
    stage_expect_error(l->s, wold_scene_change_terrain(scene, &l->terrain), WOLD_DIAGNOSTIC_LIMIT);
    l->layers[0].paint.width = MASK_PX;
    assert_int_equal(wold_scatter_count(scene, scatter), count);

    /* Painting another layer over its own leaves none, until its own is painted over the rules. */
    memset(e->masks[PAINT_OF_SECOND], 255, sizeof e->masks[0]);
    assert_ok(wold_scene_change_terrain(scene, &l->terrain));
    assert_int_equal(wold_scatter_count(scene, scatter), 0);
    l->layers[1].paint.values = NULL;
    l->layers[1].cover = 1;
    memset(e->masks[PAINT_OF_FIRST], 255, sizeof e->masks[0]);
    assert_ok(wold_scene_change_terrain(scene, &l->terrain));
    assert_true(wold_scatter_count(scene, scatter) >= count);

    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = 2;
    desc.cell_m[0] = desc.cell_m[1] = 50;
    desc.heights_m = (float[]){7, 7, 7, 7};
    assert_ok(wold_heightfield_create(&desc, &l->terrain.heightfield));
    assert_ok(wold_scene_change_terrain(scene, &l->terrain));
    wold_heightfield_destroy(l->terrain.heightfield);
    assert_in_range(wold_scatter_count(scene, scatter), 50, 100);
    wold_transform place;
    assert_ok(wold_scatter_get_plant(scene, scatter, 0, &place));
    assert_near(place.position_m[1], 7, 0);

    l->terrain.heightfield = NULL;
    assert_ok(wold_scene_change_terrain(scene, &l->terrain));
    assert_int_equal(wold_scatter_count(scene, scatter), 0);
    stage_expect_error(l->s, wold_scatter_change(scene, scatter, &e->rules[0]),
                       WOLD_DIAGNOSTIC_STALE_HANDLE);
}

static double far_ridges(double x_m, double z_m)
{
    return 900 * pow(sin(x_m / 15000) * cos(z_m / 40000), 8);
}

/* The sun is so low that the planet's curve decides where the ridges' shadows end. */
static void the_grounds_shadow_follows_curvature(void **state)
{
    land *l = *state;
    l->terrain.curvature = false;
    land_shape(l, (grid){65, 65, 2000, 2000}, far_ridges);
    l->d->shadows.enabled = true;
    l->d->shadows.cascade_px = 256;
    diorama_light(l->d, 0, sun_from(90, 2));
    diorama_look(l->d, (dvec3){0, 40000, 30000}, (dvec3){0, 0, 0});
    land_stats(l, LIVE);
    l->terrain.curvature = true;
    assert_ok(wold_scene_change_terrain(l->s->scene, &l->terrain));
    stage_frame frame = land_draw(l, LIVE);
    wold_view_destroy(land_use_view(l, NULL));
    stage_frame fresh = land_draw(l, LIVE);
    assert_int_equal(stage_differing_pixels(&frame, &fresh, 0), 0);
    stage_frame_free(&frame);
    stage_frame_free(&fresh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        estate_test(changes_come_to_what_a_new_scene_has),
        estate_test(only_touched_chunks_are_made_again),
        estate_test(chunks_on_their_way_follow_too),
        estate_test(scatters_outlive_other_ground_and_refused_changes),
        land_test(the_grounds_shadow_follows_curvature),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
