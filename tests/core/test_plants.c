/* Scattered plants: their rules, where they are drawn, and their sway. */
#include "land.h"

static const grid field = {201, 201, 2, 2};

typedef struct census {
    wold_transform *plants;
    uint32_t count;
} census;

static census take_census(const land *l, wold_scatter scatter)
{
    const uint32_t count = wold_scatter_count(l->s->scene, scatter);
    const census all = {calloc(count + 1, sizeof *all.plants), count};
    for (uint32_t i = 0; i < count; i++)
        assert_ok(wold_scatter_get_plant(l->s->scene, scatter, i, &all.plants[i]));
    return all;
}

static int by_place(const void *a, const void *b)
{
    const double *p = ((const wold_transform *)a)->position_m;
    const double *q = ((const wold_transform *)b)->position_m;
    const int axis = p[0] != q[0] ? 0 : 2;
    return (p[axis] > q[axis]) - (p[axis] < q[axis]);
}

/* The plants of a scatter that is then destroyed, sorted by place. */
static census try_scatter(const land *l, const wold_scatter_desc *desc)
{
    wold_scatter scatter;
    assert_ok(wold_scatter_create(l->s->scene, desc, &scatter));
    const census all = take_census(l, scatter);
    assert_ok(wold_scatter_destroy(l->s->scene, scatter));
    qsort(all.plants, all.count, sizeof *all.plants, by_place);
    return all;
}

static bool has_plant(const census *all, const wold_transform *plant)
{
    return bsearch(plant, all->plants, all->count, sizeof *plant, by_place) != NULL;
}

/* Its slope is 1 in 200 more with each metre from the middle. */
static double bowl(double x_m, double z_m)
{
    return (x_m * x_m + z_m * z_m) / 400;
}

static double holed_bowl(double x_m, double z_m)
{
    return hypot(x_m + 100, z_m) < 30 ? NAN : bowl(x_m, z_m);
}

static void plants_stand_on_the_ground_at_their_density(void **state)
{
    land *l = *state;
    land_shape(l, field, holed_bowl);
    const wold_plant_part post = post_of(l, 1, 4);
    wold_scatter_desc desc = scatter_of(&post, 1, 0.05F);
    desc.scale[0] = 0.5F;
    desc.scale[1] = 2;
    desc.sink = 0.25F;
    const census all = try_scatter(l, &desc);
    assert_share(all.count, 0.05 * (400 * 400 - PI * 31 * 31), 0.03);
    dvec3 headings = {0};
    double least = INFINITY, most = 0;
    for (const wold_transform *p = all.plants; p < all.plants + all.count; p++) {
        const double scale = p->basis[4];
        least = fmin(least, scale);
        most = fmax(most, scale);
        assert_near(dvec3_length(dvec3_of_floats(p->basis + 3)), scale, 1e-4); /* upright */
        assert_near(p->position_m[1] + scale, land_height(l, p->position_m[0], p->position_m[2]),
                    0.01);
        headings = dvec3_add(headings, dvec3_unit(dvec3_of_floats(p->basis)));
    }
    assert_near(least, 0.51, 0.011);
    assert_near(most, 1.99, 0.011);
    assert_near(dvec3_length(headings) / all.count, 0, 0.04);

    /* Rows of any spacing would add up in step. */
    for (int step = 0; step < 2000; step++) {
        const double radians_per_m = 2 * PI / (2 + step * 0.005);
        double real = 0, imaginary = 0;
        for (uint32_t i = 0; i < all.count; i += 3) {
            real += cos(radians_per_m * all.plants[i].position_m[2]);
            imaginary += sin(radians_per_m * all.plants[i].position_m[2]);
        }
        assert_near(3 * hypot(real, imaginary) / all.count, 0, 0.1);
    }
    free(all.plants);

    desc.align = 1;
    desc.sink = 0;
    const census tilted = try_scatter(l, &desc);
    for (const wold_transform *p = tilted.plants; p < tilted.plants + tilted.count; p++) {
        const dvec3 normal = dvec3_unit((dvec3){-p->position_m[0], 200, -p->position_m[2]});
        assert_near(dvec3_dot(dvec3_unit(dvec3_of_floats(p->basis + 3)), normal), 1, 1e-3);
    }
    free(tilted.plants);
}

typedef enum rule {
    SLOPE,
    ALTITUDE,
    MASK,
    AREA,
    LAYER,
    EARTHWORKS,
    RULES
} rule;

/* Roughly how far, over the ground, a place is within what a rule allows. */
static double allowed_by_m(rule which, double x_m, double z_m)
{
    const double radius_m = hypot(x_m, z_m);
    switch (which) {
    case SLOPE:
        return fmin(radius_m - 200 * tan(radians(15)), 200 * tan(radians(35)) - radius_m);
    case ALTITUDE:
        return fmin(radius_m - 100, 160 - radius_m);
    case MASK:
        return fmin(x_m, -z_m);
    case AREA:
        return fmin(fmin(x_m + 33, 150 - x_m), fmin(z_m + 7, 91 - z_m));
    case LAYER:
        return radius_m - 120;
    default:
        return fmin(fabs(z_m - 50) - 5, hypot(x_m, z_m + 80) - 40) - 6;
    }
}

static void apply_rule(land *l, rule which, wold_scatter_desc *desc)
{
    static uint8_t north_east[200][200];
    for (int row = 0; row < 100; row++)
        memset(&north_east[row][100], 255, 100);
    if (which == SLOPE)
        memcpy(desc->slope_deg, (float[]){15, 35}, sizeof desc->slope_deg);
    if (which == ALTITUDE)
        memcpy(desc->altitude_m, (float[]){25, 64}, sizeof desc->altitude_m);
    if (which == MASK)
        desc->mask = (wold_mask){north_east[0], 200, 200};
    if (which == AREA)
        memcpy(desc->area_m, (double[]){-33, -7, 150, 91}, sizeof desc->area_m);
    if (which == LAYER) {
        l->layers[1] = plain_layer(0, 1, 0);
        l->layers[1].altitude_m[0] = 36;
        l->layers[1].altitude_blend_m = 1;
        l->terrain.layer_count = 2;
        land_lay(l);
        desc->layers = 1 << 1;
    }
    if (which == EARTHWORKS) {
        wold_road_desc road = wold_road_defaults();
        road.points_m = (const double[]){-200, NAN, 50, 200, NAN, 50};
        road.point_count = 2;
        road.width_m = 10;
        wold_clearing_desc plot = wold_clearing_defaults();
        plot.center_m[2] = -80;
        plot.size_m[0] = plot.size_m[1] = 80;
        plot.rounding_m = 40;
        land_dig(l, &road, &plot);
        desc->margin_m = 6;
    }
}

static void each_rule_thins_plants_out_and_moves_none(void **state)
{
    land *l = *state;
    land_shape(l, field, bowl);
    const wold_plant_part post = post_of(l, 1, 4);
    const wold_scatter_desc everywhere = scatter_of(&post, 1, 0.05F);
    const census all = try_scatter(l, &everywhere);
    for (rule which = 0; which < RULES; which++) {
        diorama_case(l->d, "rule %d", (int)which);
        wold_scatter_desc desc = everywhere;
        apply_rule(l, which, &desc);
        const census kept = try_scatter(l, &desc);
        uint32_t found = 0;
        double outside_m = 0, inside_m = 0;
        for (const wold_transform *p = all.plants; p < all.plants + all.count; p++) {
            const double allowed_m = allowed_by_m(which, p->position_m[0], p->position_m[2]);
            const bool is_kept = has_plant(&kept, p);
            found += is_kept;
            outside_m = fmax(outside_m, is_kept ? -allowed_m : 0);
            inside_m = fmax(inside_m, is_kept ? 0 : allowed_m);
        }
        diorama_record(l->d, "plants that moved", kept.count - found, 0);
        diorama_record(l->d, "a plant outside its rule, in cells", outside_m / 2, 1);
        diorama_record(l->d, "one missing inside it, in cells", inside_m / 2, 1);
        free(kept.plants);
    }
    free(all.plants);
}

/* How alike two scatters' counts are in squares of 25 m: their correlation. */
static double likeness(const census pair[2])
{
    double counts[2][16 * 16] = {{0}}, products[3] = {0};
    for (int i = 0; i < 2; i++)
        for (const wold_transform *p = pair[i].plants; p < pair[i].plants + pair[i].count; p++)
            counts[i][(int)((p->position_m[0] + 200) / 25.001) * 16 +
                      (int)((p->position_m[2] + 200) / 25.001)]++;
    for (int square = 0; square < 256; square++) {
        const double a = counts[0][square] - pair[0].count / 256.0;
        const double b = counts[1][square] - pair[1].count / 256.0;
        products[0] += a * a;
        products[1] += a * b;
        products[2] += b * b;
    }
    return products[1] / sqrt(products[0] * products[2]);
}

static void seeds_set_the_plants_and_their_stands(void **state)
{
    land *l = *state;
    land_shape(l, field, bowl);
    const wold_plant_part post = post_of(l, 1, 4);
    wold_scatter_desc desc = scatter_of(&post, 1, 0.1F);
    desc.stand_m = 35;
    desc.stand_cover = 0.3F;
    census pair[2] = {try_scatter(l, &desc), try_scatter(l, &desc)};
    assert_near(pair[0].count / (0.1 * 400 * 400), 0.3, 0.08);
    assert_int_equal(pair[0].count, pair[1].count);
    for (uint32_t i = 0; i < pair[0].count; i++) {
        assert_int_equal(by_place(&pair[0].plants[i], &pair[1].plants[i]), 0);
        assert_memory_equal(pair[0].plants[i].basis, pair[1].plants[i].basis, sizeof(float[9]));
    }
    desc.seed = 1;
    for (uint32_t other_stands = 0; other_stands < 2; other_stands++) {
        free(pair[1].plants);
        desc.stand_seed = other_stands;
        pair[1] = try_scatter(l, &desc);
        assert_false(has_plant(&pair[0], &pair[1].plants[pair[1].count / 2]));
        assert_near(likeness(pair), other_stands ? 0 : 1, other_stands ? 0.3 : 0.1);
    }
    free(pair[0].plants);
    free(pair[1].plants);
}

static void plants_are_drawn_like_instances_in_their_places(void **state)
{
    land *l = *state;
    l->d->origin = (dvec3){1000000.37, 8848.86, -999999.51};
    land_shape(l, (grid){41, 41, 2, 2}, bowl);
    wold_plant_part parts[] = {
        part_of(l->d->cube, l->d->chalk, (dvec3){0, 2, 0}, (dvec3){0.5, 4, 1}),
        part_of(l->d->cube, stage_material(l->s, stage_glow(0, 9, 0)), (dvec3){1, 4, 0},
                (dvec3){-3, 1, 1})};
    wold_scatter_desc desc = scatter_of(parts, 2, 0.02F);
    desc.align = 0.7F;
    desc.sink = 0.1F;
    wold_scatter scatter;
    assert_ok(wold_scatter_create(l->s->scene, &desc, &scatter));
    l->landscape.impostor_px = 0;
    diorama_light(l->d, 0, sun_from(120, 50));
    diorama_look(l->d, (dvec3){3, 12, 40}, (dvec3){0});
    stage_frame scattered = land_draw(l, STILL);
    const census all = take_census(l, scatter);
    assert_int_equal(scattered.stats.plants, all.count);

    assert_ok(wold_scatter_destroy(l->s->scene, scatter));
    for (uint32_t i = 0; i < 2 * all.count; i++) {
        wold_instance_desc copy =
            stage_instance(parts[i % 2].mesh, parts[i % 2].material, (stage_point){0});
        copy.transform = wold_transform_combine(&all.plants[i / 2], &parts[i % 2].transform);
        copy.id = PLANT_ID;
        diorama_place(l->d, &copy);
    }
    stage_frame placed = land_draw(l, STILL);
    assert_int_equal(placed.stats.plants, 0);
    assert_true(pixels_with_id(&placed, PLANT_ID) > 1000);
    /* Transforms round differently, which may tip a pixel at an edge. */
    assert_in_range(stage_differing_pixels(&placed, &scattered, 0.01), 0, 10);
    stage_frame_free(&scattered);
    stage_frame_free(&placed);
    free(all.plants);
}

/* A plate 8 m over its foot, and no other plant. Gives where it stands. */
static dvec3 plant_one_plate(land *l, float sway, wold_scatter *scatter)
{
    const wold_plant_part plate =
        part_of(l->d->cube, l->d->chalk, (dvec3){0, 8, 0}, (dvec3){2, 0.05, 2});
    wold_scatter_desc desc = scatter_of(&plate, 1, 0.001F);
    desc.scale[0] = desc.scale[1] = 1;
    desc.sway = sway;
    const census all = try_scatter(l, &desc);
    const dvec3 foot = dvec3_of(all.plants[all.count / 2].position_m);
    free(all.plants);
    memcpy(desc.area_m, (double[]){foot.x - 0.5, foot.z - 0.5, foot.x + 0.5, foot.z + 0.5},
           sizeof desc.area_m);
    assert_ok(wold_scatter_create(l->s->scene, &desc, scatter));
    assert_int_equal(wold_scatter_count(l->s->scene, *scatter), 1);
    return foot;
}

typedef struct sighting {
    dvec3 plate, shadow; /* the middle of each */
    double motion_px;    /* of the plate, to the right */
} sighting;

static sighting sight_plate(land *l, double time_s, frame_kind kind)
{
    assert_ok(wold_scene_set_time(l->s->scene, time_s));
    stage_frame frame = land_draw(l, kind);
    sighting seen = {0};
    const double plate_pixels = (double)pixels_with_id(&frame, PLANT_ID);
    double dark_pixels = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        const dvec3 point = diorama_point(l->d, &frame, pixel);
        if (frame.id[pixel] == PLANT_ID) {
            seen.plate = dvec3_add(seen.plate, dvec3_scale(point, 1 / plate_pixels));
            seen.motion_px += frame.motion[2 * pixel] / plate_pixels;
        } else if (nits_at(&frame, pixel) < nits_at(&frame, 0) / 2) {
            seen.shadow = dvec3_add(seen.shadow, point);
            dark_pixels++;
        }
    }
    assert_true(plate_pixels > 100 && dark_pixels > 100);
    seen.shadow = dvec3_scale(seen.shadow, 1 / dark_pixels);
    stage_frame_free(&frame);
    return seen;
}

static void shadows_and_motion_share_the_sway(void **state)
{
    land *l = *state;
    land_shape(l, field, level_ground);
    stage_resize(l->s, 161, 161);
    land_wind(l, 15, 0);
    l->s->reads_motion = l->d->shadows.enabled = true;
    l->d->shadows.cascade_px = 1024;
    l->landscape.impostor_px = 0;
    diorama_light(l->d, 0, sun_from(180, 55));
    for (int sways = 0; sways < 2; sways++) {
        wold_scatter scatter;
        const dvec3 foot = plant_one_plate(l, 3.0F * (float)sways, &scatter);
        land_look_down(l, 16);
        diorama_look(l->d, (dvec3){foot.x, 20, foot.z - 3}, (dvec3){foot.x, 0, foot.z - 3});
        sighting before = sight_plate(l, 0, STILL);
        double travel_m = 0;
        for (int step = 1; step <= 5; step++) {
            diorama_case(l->d, "sway %d, step %d", 3 * sways, step);
            const sighting now = sight_plate(l, 0.45 * step, LIVE);
            const double moved_m = now.plate.x - before.plate.x;
            diorama_record(l->d, "the shadow against the plate, in m",
                           hypot(now.shadow.x - now.plate.x,
                                 now.shadow.z - (now.plate.z - now.plate.y / tan(radians(55)))),
                           0.08);
            if (step > 1)
                diorama_record(l->d, "motion, in pixels",
                               fabs(now.motion_px - moved_m / diorama_pixel_m(l->d, 1)), 0.5);
            travel_m += fabs(moved_m);
            before = now;
        }
        assert_true(sways ? travel_m > 0.4 : travel_m == 0);
        assert_ok(wold_scatter_destroy(l->s->scene, scatter));
    }
}

static void impostors_shrink_away_at_their_distance(void **state)
{
    land *l = *state;
    land_shape(l, field, level_ground);
    const wold_plant_part post = post_of(l, 1, 2);
    wold_scatter_desc desc = scatter_of(&post, 1, 0.03F);
    desc.distance_m = 100;
    desc.scale[0] = desc.scale[1] = 1;
    desc.id = 0;
    assert_ok(wold_scatter_create(l->s->scene, &desc, NULL));
    stage_resize(l->s, 257, 145);
    diorama_look(l->d, (dvec3){0, 20, 0}, (dvec3){0, 0, -85});
    l->d->camera.fov_y_deg = 20;
    stage_frame frame = land_draw(l, STILL);
    double tallest_m[3] = {0}; /* within 78 m, between, and beyond 94 m */
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        if (!frame.id[pixel] || frame.id[pixel] == WOLD_TERRAIN_ID)
            continue;
        assert_in_range(frame.id[pixel], WOLD_FIRST_PLANT_ID, WOLD_GRASS_ID - 1);
        const double distance_m = diorama_distance(l->d, &frame, pixel);
        assert_true(distance_m < 101);
        double *tallest = &tallest_m[(distance_m > 78) + (distance_m > 94)];
        *tallest = fmax(*tallest, diorama_point(l->d, &frame, pixel).y);
    }
    assert_near(tallest_m[0], 2, diorama_pixel_m(l->d, 78));
    assert_near(tallest_m[2], 0.5, 0.49);
    stage_frame_free(&frame);
}

static void a_million_plants_take_no_more_commands_than_a_few(void **state)
{
    land *l = *state;
    const wold_fractal_desc hills = wold_fractal_defaults();
    land_generate(l, (grid){513, 513, 8, 8}, &hills);
    const wold_plant_part post = post_of(l, 2, 8);
    diorama_look(l->d, land_above(l, 0, 1900, 250), land_above(l, 0, 0, 0));
    wold_stats stats[2];
    for (int i = 0; i < 2; i++) {
        const wold_scatter_desc desc = scatter_of(&post, 1, i ? 0.061F : 0.0001F);
        wold_scatter scatter;
        assert_ok(wold_scatter_create(l->s->scene, &desc, &scatter));
        land_stats(l, LIVE);
        stats[i] = land_stats(l, LIVE);
        assert_int_equal(stats[i].plants, wold_scatter_count(l->s->scene, scatter));
        assert_ok(wold_scatter_destroy(l->s->scene, scatter));
    }
    assert_true(stats[1].plants >= 1000000 && stats[1].impostors > 100000);
    assert_int_equal(stats[1].draw_calls, stats[0].draw_calls);
    assert_int_equal(stats[1].uploaded_bytes, stats[0].uploaded_bytes);
}

static void a_long_lens_keeps_impostors_for_far_plants(void **state)
{
    land *l = *state;
    land_shape(l, (grid){33, 33, 100, 100}, level_ground);
    const wold_plant_part post = post_of(l, 2, 8);
    const wold_scatter_desc desc = scatter_of(&post, 1, 0.06F);
    assert_ok(wold_scatter_create(l->s->scene, &desc, NULL));
    diorama_look(l->d, (dvec3){-1500, 300, -1500}, (dvec3){1500, 0, 1500});
    l->d->camera.fov_y_deg = 0.1F;
    const wold_stats stats = land_stats(l, LIVE);
    assert_true(stats.plants > 600000 && stats.impostors > 0);
}

static void an_id_leads_back_to_its_plant(void **state)
{
    land *l = *state;
    land_shape(l, (grid){33, 33, 2, 2}, level_ground);
    const wold_plant_part post = post_of(l, 1, 1);
    wold_scatter_desc desc = scatter_of(&post, 1, 0.02F);
    desc.id = 0;
    wold_scatter made[3], owner;
    for (desc.seed = 0; desc.seed < 3; desc.seed++)
        assert_ok(wold_scatter_create(l->s->scene, &desc, &made[desc.seed]));
    assert_ok(wold_scatter_destroy(l->s->scene, made[0]));
    land_look_down(l, 64);
    stage_frame frame = land_draw(l, STILL);
    size_t found[3] = {0};
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        uint32_t index = 0;
        const bool is_plant = wold_scatter_find_plant(l->s->scene, frame.id[pixel], &owner, &index);
        assert_int_equal(is_plant, frame.id[pixel] && frame.id[pixel] != WOLD_TERRAIN_ID);
        if (!is_plant)
            continue;
        wold_transform plant;
        assert_ok(wold_scatter_get_plant(l->s->scene, owner, index, &plant));
        const dvec3 point = diorama_point(l->d, &frame, pixel);
        assert_near(hypot(point.x - plant.position_m[0], point.z - plant.position_m[2]), 0, 1);
        found[owner.index == made[1].index ? 1 : 2]++;
    }
    assert_true(found[1] > 20 && found[2] > 20);
    stage_frame_free(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(plants_stand_on_the_ground_at_their_density),
        land_test(each_rule_thins_plants_out_and_moves_none),
        land_test(seeds_set_the_plants_and_their_stands),
        land_test(plants_are_drawn_like_instances_in_their_places),
        land_test(shadows_and_motion_share_the_sway),
        land_test(impostors_shrink_away_at_their_distance),
        land_test(a_million_plants_take_no_more_commands_than_a_few),
        land_test(a_long_lens_keeps_impostors_for_far_plants),
        land_test(an_id_leads_back_to_its_plant),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
