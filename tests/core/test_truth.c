/* Albedo against materials and Lambert's law; classes against ids and geometry; and all the ground
 * truth of water and of a whole landscape against itself. */
#include "land.h"
#include "spray.h"

enum {
    HOUSE = WOLD_FIRST_OWN_CLASS,
    HEATH,
    SCREE,
    OAK = WOLD_MAX_CLASS
};

static const grid field = {129, 129, 1, 1};

static land *begin(void **state)
{
    land *l = *state;
    l->s->reads_motion = l->s->reads_albedo_and_class = true;
    return l;
}

static size_t pixels_of_class(const stage_frame *frame, uint32_t semantic_class)
{
    size_t count = 0;
    for (size_t i = 0; i < frame->pixel_count; i++)
        count += frame->semantic_class[i] == semantic_class;
    return count;
}

static double decoded_srgb(uint8_t byte)
{
    const double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/* A texel to a pixel. */
static void albedo_is_the_texture_times_the_colour_in_any_light(void **state)
{
    const land *l = begin(state);
    stage *s = l->s;
    uint8_t texels[16 * 16][4];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i / 4][i % 4] = (uint8_t)stage_random(s, 0, 256);
    wold_material_desc paint = stage_chalk(1);
    put_floats(paint.base_color, (dvec3){0.9, 0.5, 0.25});
    paint.base_color_map.texture = stage_texture(s, WOLD_TEXTURE_SRGB8, 16, 16, texels);
    stage_add(s, stage_plane(s, 16), stage_material(s, paint), (stage_point){0, 0, 0});
    stage_resize(s, 16, 16);
    stage_look_down(s, 16);
    stage_uniform_sky(s, 40);
    stage_frame plain = stage_draw(s, STILL);
    for (size_t i = 0; i < 3 * plain.pixel_count; i++) {
        const double albedo = decoded_srgb(texels[i / 3][i % 3]) * paint.base_color[i % 3];
        assert_near(plain.albedo[i], albedo, 0.004);
        assert_near(plain.radiance[i], 40 * plain.albedo[i], 0.004 * 40 * albedo + 1e-3);
    }

    stage_sun(s, (stage_point){1, -1, 0}, 3000);
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 0.05F;
    assert_ok(wold_scene_set_fog(s->scene, &fog));
    s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    stage_frame foggy = stage_draw(s, 2);
    assert_int_equal(stage_differing_pixels(&plain, &foggy, 0.1), plain.pixel_count);
    assert_memory_equal(foggy.albedo, plain.albedo, 3 * plain.pixel_count * sizeof(float));
    stage_frame_free(&plain);
    stage_frame_free(&foggy);
}

static void albedo_has_decals_and_neither_emission_nor_what_is_blended(void **state)
{
    const land *l = begin(state);
    stage *s = l->s;
    wold_material_desc lit = stage_glow(50, 50, 50);
    put_floats(lit.base_color, (dvec3){0.2, 0.2, 0.2});
    stage_add(s, stage_plane(s, 8), stage_material(s, lit), (stage_point){0, 0, 0});
    wold_material_desc veil = stage_chalk(1);
    veil.alpha_mode = WOLD_ALPHA_BLEND;
    veil.base_color[3] = 0.25F;
    wold_decal_desc decal = wold_decal_defaults();
    decal.material = stage_material(s, veil);
    decal.transform = stage_box_at((stage_point){2, 0, 0}, NULL, (const float[]){4, 2, 8});
    assert_ok(wold_decal_create(s->scene, &decal, NULL));
    stage_add(s, stage_plane(s, 8), decal.material, (stage_point){0, 3, 0});
    stage_resize(s, 8, 8);
    stage_look_down(s, 8);
    stage_frame frame = stage_draw(s, LIVE);
    for (size_t i = 0; i < frame.pixel_count; i++)
        assert_near(frame.albedo[3 * i], i % 8 < 4 ? 0.2 : mix_double(0.2, 1, 0.25), 1e-5);
    stage_frame_free(&frame);
}

static void each_kind_of_instance_shows_its_class(void **state)
{
    const land *l = begin(state);
    diorama *d = l->d;
    const uint16_t given[] = {0, HOUSE, WOLD_CLASS_ROAD, OAK};
    wold_instance_desc desc;
    wold_instance last = {0};
    for (uint32_t i = 0; i < COUNT_OF(given); i++) {
        desc = diorama_prop(d, d->cube, (dvec3){1.5 * i - 2.25, 1, -6}, (dvec3){1, 1, 1});
        desc.id = 1 + i;
        desc.semantic_class = given[i];
        desc.never_blurs = i == 1;
        desc.first_person = i == 2;
        desc.decal_mask = WOLD_RECEIVER_ALL;
        last = diorama_place(d, &desc);
    }
    spray p = {0};
    wold_particle_look *look = spray_emit(&p, 0, 1, 9, 1);
    look->shape = WOLD_PARTICLE_MESH;
    look->mesh = d->ball;
    look->material = d->chalk;
    spray_place(d, &p, (dvec3){0, -1, -6});
    stage_resize(l->s, 64, 48);
    diorama_look(d, (dvec3){0, 0, 0}, (dvec3){0, 0, -6});

    uint32_t by_id[] = {WOLD_CLASS_SKY, WOLD_CLASS_OBJECT, HOUSE, WOLD_CLASS_ROAD, OAK};
    for (int round = 0; round < 2; round++) {
        stage_frame frame = spray_draw(d, 1 + round, LIVE);
        for (size_t i = 0; i < frame.pixel_count; i++)
            assert_int_equal(frame.semantic_class[i], frame.id[i] == WOLD_PARTICLE_ID
                                                          ? WOLD_CLASS_PARTICLE
                                                          : by_id[frame.id[i]]);
        for (size_t id = 0; id < COUNT_OF(by_id); id++)
            assert_true(pixels_of_class(&frame, by_id[id]) > 9);
        assert_true(pixels_of_class(&frame, WOLD_CLASS_PARTICLE) > 9);
        stage_frame_free(&frame);
        by_id[4] = desc.semantic_class = HEATH;
        desc.transform.position_m[1] += 0.5;
        assert_ok(wold_instance_set(l->s->scene, last, &desc));
    }
}

static void a_number_that_is_no_class_is_refused(void **state)
{
    land *l = *state;
    stage *s = l->s;
    land_shape(l, field, level_ground);
    const wold_plant_part post = post_of(l, 1, 1);
    const uint16_t bad[] = {WOLD_CLASS_PARTICLE + 1, HOUSE - 1, OAK + 1, UINT16_MAX};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        wold_instance_desc instance = stage_instance(l->d->cube, l->d->chalk, (stage_point){0});
        wold_grass_desc grass = wold_grass_defaults();
        wold_scatter_desc scatter = scatter_of(&post, 1, 0.01F);
        instance.semantic_class = scatter.semantic_class = bad[i];
        grass.semantic_class = l->layers[0].semantic_class = bad[i];
        const wold_diagnostic_id id = WOLD_DIAGNOSTIC_BAD_VALUE;
        stage_expect_error(s, wold_instance_create(s->scene, &instance, NULL), id);
        stage_expect_error(s, wold_scene_set_grass(s->scene, &grass), id);
        stage_expect_error(s, wold_scatter_create(s->scene, &scatter, NULL), id);
        stage_expect_error(s, wold_scene_set_terrain(s->scene, &l->terrain), id);
        assert_non_null(strstr(s->last_message, "semantic_class"));
        assert_null(wold_class_name(bad[i]));
    }
    for (uint32_t known = 0; known <= WOLD_CLASS_PARTICLE; known++)
        assert_non_null(wold_class_name(known));
    assert_string_equal(wold_class_name(WOLD_CLASS_MUD), "mud");
}

static double ramp(double x_m, double z_m)
{
    return 0.1 * x_m + 0.05 * z_m;
}

/* Each layer is a primary colour, so the albedo gives their shares. */
static void ground_has_the_class_of_the_layer_that_shows_most(void **state)
{
    land *l = begin(state);
    const uint32_t by_channel[] = {WOLD_CLASS_TERRAIN, HEATH, SCREE};
    l->terrain.layer_count = 3;
    for (int i = 0; i < 3; i++) {
        l->layers[i] = plain_layer(i == 0, i == 1, i == 2);
        l->layers[i].semantic_class = i ? by_channel[i] : 0;
        l->layers[i].altitude_m[0] = i ? 1.5F * (float)i - 2 : -100;
        l->layers[i].altitude_blend_m = 6;
        l->layers[i].ragged = 0.5F;
    }
    land_shape(l, field, ramp);
    stage_resize(l->s, 96, 96);
    land_look_down(l, 96);
    stage_frame frame = land_draw(l, LIVE);
    size_t without_majority = 0;
    for (size_t i = 0; i < frame.pixel_count; i++) {
        const float *share = &frame.albedo[3 * i];
        const float most = fmaxf(share[0], fmaxf(share[1], share[2]));
        for (size_t c = 0; c < 3; c++)
            assert_true(frame.semantic_class[i] != by_channel[c] || share[c] > most - 1e-5);
        without_majority += most < 0.5;
        assert_int_equal(frame.id[i], WOLD_TERRAIN_ID);
    }
    size_t known = 0;
    for (size_t c = 0; c < 3; c++) {
        assert_true(pixels_of_class(&frame, by_channel[c]) > 20);
        known += pixels_of_class(&frame, by_channel[c]);
    }
    assert_int_equal(known, frame.pixel_count);
    assert_true(without_majority > 20);
    stage_frame_free(&frame);
}

static void lay_road(land *l, double z_m)
{
    wold_road_desc road = wold_road_defaults();
    const double points_m[] = {-60, NAN, z_m, 60, NAN, z_m};
    road.points_m = points_m;
    road.point_count = 2;
    road.width_m = 4;
    road.levels = false;
    land_dig(l, &road, NULL);
}

/* Block (0, 0) has soil. Its tile (2, 2) is a churned pit 20 cm deep, from 1.6 to 2.4 m. */
static void churn_a_pit(const land *l, float water_y_m)
{
    land_lay_red_soil(l, water_y_m);
    wold_mud_cell cells[WOLD_MUD_TILE_CELLS * WOLD_MUD_TILE_CELLS] = {{0}};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        if (i % WOLD_MUD_TILE_CELLS && i / WOLD_MUD_TILE_CELLS)
            cells[i] = (wold_mud_cell){.height = -800, .churn = 255};
    assert_ok(wold_mud_set_tile(l->s->scene, 2, 2, cells));
}

static void sow_grass(const land *l, float far_m, uint32_t semantic_class)
{
    wold_grass_desc grass = wold_grass_defaults();
    grass.near_m = far_m / 2;
    grass.far_m = far_m;
    grass.semantic_class = semantic_class;
    assert_ok(wold_scene_set_grass(l->s->scene, &grass));
}

/* Away from the edges of the pit, and of a road along z = -3 m. */
static void assert_ground(const land *l, const stage_frame *frame, uint32_t in_pit,
                          uint32_t on_road, uint32_t elsewhere)
{
    for (size_t i = 0; i < frame->pixel_count; i++) {
        const dvec3 at = diorama_point(l->d, frame, i);
        const double pit_m = fmax(fabs(at.x - 2), fabs(at.z - 2)) - 0.4;
        const double road_m = fabs(at.z + 3) - 2;
        if (pit_m < -0.06)
            assert_int_equal(frame->semantic_class[i], in_pit);
        else if (road_m < -0.7)
            assert_int_equal(frame->semantic_class[i], on_road);
        else if (pit_m > 0.1 && road_m > 0.8)
            assert_int_equal(frame->semantic_class[i], elsewhere);
    }
    assert_true(pixels_of_class(frame, in_pit) > 30);
}

static void roads_mud_puddles_and_a_far_meadow_are_where_they_were_laid(void **state)
{
    land *l = begin(state);
    l->layers[0].grass = 1;
    l->layers[1] = plain_layer(0.1F, 0.1F, 0.1F);
    l->layers[1].cover = l->layers[1].grass = 0;
    l->terrain.layer_count = 2;
    land_shape(l, field, level_ground);
    lay_road(l, -3);
    churn_a_pit(l, WOLD_MUD_NO_WATER);
    stage_resize(l->s, 100, 100);
    diorama_look(l->d, (dvec3){0, 20, 0}, (dvec3){0});
    l->d->camera.fov_y_deg = 28;
    stage_frame frame = land_draw(l, STILL);
    assert_ground(l, &frame, WOLD_CLASS_MUD, WOLD_CLASS_ROAD, WOLD_CLASS_TERRAIN);
    stage_frame_free(&frame);

    sow_grass(l, 5, HEATH);
    l->layers[1].semantic_class = SCREE;
    land_lay(l);
    frame = land_draw(l, STILL);
    assert_ground(l, &frame, WOLD_CLASS_MUD, SCREE, HEATH);
    assert_int_equal(pixels_with_id(&frame, WOLD_TERRAIN_ID), frame.pixel_count);
    stage_frame_free(&frame);

    churn_a_pit(l, -0.05F);
    frame = land_draw(l, STILL);
    assert_ground(l, &frame, WOLD_CLASS_WATER, SCREE, HEATH);
    for (size_t i = 0; i < frame.pixel_count; i++) {
        assert_int_equal(frame.id[i] == WOLD_PUDDLE_ID,
                         frame.semantic_class[i] == WOLD_CLASS_WATER);
        if (frame.id[i] == WOLD_PUDDLE_ID)
            assert_near(diorama_point(l->d, &frame, i).y, -0.05, 1e-3);
    }
    stage_frame_free(&frame);
}

static wold_water_desc pond_at(double x_m, double y_m, double z_m, float radius_m)
{
    wold_water_desc desc = wold_water_defaults();
    desc.center_m[0] = x_m;
    desc.level_y_m = y_m;
    desc.center_m[1] = z_m;
    desc.size_m[0] = desc.size_m[1] = 2 * radius_m;
    desc.rounding_m = radius_m;
    return desc;
}

static uint32_t pour(const land *l, wold_water_desc desc)
{
    wold_water water;
    assert_ok(wold_water_create(l->s->scene, &desc, &water));
    return WOLD_FIRST_WATER_ID + water.index;
}

/* A round stream of radius 5 m at y = 0, with no bed, and a box that stands half out of it. */
static void check_stream(land *l, uint32_t id, dvec3 eye, double time_s)
{
    diorama *d = l->d;
    const dvec3 flowed_m = {0.5, 0, -0.25};
    diorama_look(d, dvec3_add(eye, (dvec3){0.2, 0.1, 0}), (dvec3){0, 0, 0});
    const wold_camera_desc before = d->camera;
    assert_ok(wold_scene_set_time(l->s->scene, time_s - 0.25));
    land_stats(l, LIVE);
    diorama_look(d, eye, (dvec3){0, 0, 0});
    assert_ok(wold_scene_set_time(l->s->scene, time_s));
    stage_frame frame = land_draw(l, LIVE);
    for (size_t i = 0; i < frame.pixel_count; i++) {
        const ray sight = diorama_ray(d, i);
        const double distance_m = -sight.start.y / sight.direction.y;
        const dvec3 at = ray_at(sight, distance_m);
        const double outside_m = distance_m > 0 ? hypot(at.x, at.z) - 5 : INFINITY;
        const double in_box_m = solid_chord(&d->solids[0], sight, distance_m);
        if (in_box_m > 0.01)
            assert_int_equal(frame.id[i], 1);
        if (outside_m > 0.01 && eye.y > 0)
            assert_int_not_equal(frame.id[i], id);
        if (outside_m > -0.01 || in_box_m > 0)
            continue;
        assert_int_equal(frame.id[i], id);
        assert_int_equal(frame.semantic_class[i], WOLD_CLASS_WATER);
        assert_share(diorama_distance(d, &frame, i), distance_m, 1e-4);
        assert_near(frame.normal[3 * i + 1], copysign(1, eye.y), 1e-6);
        const spot was = land_project(l, &before, dvec3_subtract(at, flowed_m));
        const size_t row = i / frame.width;
        assert_near(frame.motion[2 * i], (double)(i % frame.width) - was.column, 0.01);
        assert_near(frame.motion[2 * i + 1], (double)row - was.row, 0.01);
        assert_true(frame.albedo[3 * i + 1] > 0 && frame.albedo[3 * i] == 0);
    }
    assert_true(pixels_with_id(&frame, id) > 300 && pixels_with_id(&frame, 1) > 20);
    stage_frame_free(&frame);
}

static void water_is_an_opaque_level_that_moves_with_its_flow(void **state)
{
    land *l = begin(state);
    pour(l, pond_at(500, 0, 500, 1));
    wold_water_desc stream = pond_at(0, 0, 0, 5);
    stream.waves = stream.scattering_per_m[0] = 0;
    stream.flow_m_per_s[0] = 2;
    stream.flow_m_per_s[1] = -1;
    const uint32_t id = pour(l, stream);
    diorama_box(l->d, (dvec3){0.5, 0, 0}, (dvec3){1, 2, 1});
    stage_resize(l->s, 64, 48);
    check_stream(l, id, (dvec3){1, 4, 8}, 3);
    check_stream(l, id, (dvec3){-1, -3, 3}, 4);
}

/* Where there is no bed, all that leaves water but its reflection is diffuse. */
static void deep_water_is_as_bright_as_its_albedo(void **state)
{
    const land *l = begin(state);
    wold_water_desc deep = pond_at(0, 0, 0, 50);
    deep.waves = 0;
    pour(l, deep);
    stage_resize(l->s, 4, 4);
    stage_look_down(l->s, 1);
    stage_uniform_sky(l->s, 100);
    stage_frame frame = stage_draw(l->s, LIVE);
    const double mirrored = pow(0.333 / 2.333, 2);
    for (size_t i = 0; i < 3; i++)
        assert_share(frame.radiance[i], 100 * mix_double(frame.albedo[i], 1, mirrored), 0.03);
    stage_frame_free(&frame);
}

static void plant_wood(const land *l, float sway, uint16_t semantic_class)
{
    wold_material_desc leaves = stage_chalk(1);
    put_floats(leaves.base_color, (dvec3){0.1, 0.4, 0.05});
    const wold_plant_part crown =
        part_of(l->d->ball, stage_material(l->s, leaves), (dvec3){0, 2, 0}, (dvec3){3, 4, 3});
    wold_scatter_desc wood = scatter_of(&crown, 1, 0.01F);
    wood.id = 0;
    wood.sway = sway;
    wood.variation = 0.5F;
    wood.semantic_class = semantic_class;
    assert_ok(wold_scatter_create(l->s->scene, &wood, NULL));
}

static bool is_inside_its_id(const stage_frame *frame, size_t pixel)
{
    const size_t width = frame->width;
    if (width == 0 || pixel < width || pixel + width >= frame->pixel_count ||
        (pixel + 1) % width < 2)
        return false;
    const size_t around[] = {pixel - 1, pixel + 1, pixel - width, pixel + width};
    for (size_t i = 0; i < COUNT_OF(around); i++)
        if (frame->id[around[i]] != frame->id[pixel])
            return false;
    return true;
}

/* Pixels that show something far behind a plant, which is both to their left and to their right. */
static size_t count_pinholes(const stage_frame *frame)
{
    size_t count = 0;
    for (size_t i = 1; i + 1 < frame->pixel_count; i++)
        count += frame->semantic_class[i - 1] == OAK && frame->id[i + 1] == frame->id[i - 1] &&
                 frame->id[i] != frame->id[i - 1] && frame->depth[i] > frame->depth[i - 1] + 3;
    return count;
}

static void a_plant_is_the_same_as_a_mesh_and_as_an_impostor(void **state)
{
    land *l = begin(state);
    land_shape(l, field, level_ground);
    plant_wood(l, 0, OAK);
    stage_resize(l->s, 200, 100);
    diorama_look(l->d, (dvec3){0, 20, 90}, (dvec3){0, 0, 20});
    l->d->camera.fov_y_deg = 25;
    l->landscape.impostor_px = 0;
    stage_frame meshes = land_draw(l, STILL);
    l->landscape.impostor_px = 128;
    l->s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    stage_frame cards = land_draw(l, 2);
    assert_true(meshes.stats.impostors == 0 && cards.stats.impostors > 20);
    size_t compared = 0;
    for (size_t i = 0; i < meshes.pixel_count; i++) {
        if (meshes.semantic_class[i] != OAK || !is_inside_its_id(&meshes, i))
            continue;
        compared++;
        assert_int_equal(cards.id[i], meshes.id[i]);
        assert_int_equal(cards.semantic_class[i], OAK);
        diorama_record(l->d, "albedo, as a share",
                       fabs(cards.albedo[3 * i + 1] / meshes.albedo[3 * i + 1] - 1.0), 0.02);
    }
    assert_true(compared > 2000);
    assert_int_equal(count_pinholes(&meshes), 0);
    assert_int_equal(count_pinholes(&cards), 0);
    stage_frame_free(&meshes);
    stage_frame_free(&cards);
}

static void impostors_are_dithered_as_a_picture_of_one_sample_is(void **state)
{
    land *l = begin(state);
    land_shape(l, field, level_ground);
    plant_wood(l, 0, OAK);
    stage_resize(l->s, 200, 100);
    stage_uniform_sky(l->s, 100);
    diorama_look(l->d, (dvec3){0, 20, 90}, (dvec3){0, 0, 20});
    l->d->camera.fov_y_deg = 25;
    l->landscape.impostor_px = 128;
    stage_frame frame = land_draw(l, STILL);
    assert_true(count_pinholes(&frame) > 0);
    for (size_t i = 0; i < frame.pixel_count; i++)
        assert_int_equal(frame.radiance[3 * i + 1] > 2 * frame.radiance[3 * i + 2],
                         frame.semantic_class[i] == OAK);
    stage_frame_free(&frame);
}

static void assert_sky_alike_in_all(const stage_frame *frame)
{
    for (size_t i = 0; i < frame->pixel_count; i++) {
        const bool sky = frame->id[i] == 0;
        assert_int_equal(frame->semantic_class[i] == WOLD_CLASS_SKY, sky);
        assert_int_equal(frame->depth[i] == INFINITY, sky);
        assert_int_equal(dvec3_length(dvec3_of_floats(&frame->albedo[3 * i])) == 0, sky);
        assert_near(dvec3_length(dvec3_of_floats(&frame->normal[3 * i])), !sky, 1e-3);
    }
}

/* Of a class's pixels, the share whose id and class are not at any of the four pixels around where
 * the motion says they were, unless something nearer hid them there. */
static double share_lost(const stage_frame *now, const stage_frame *before, uint32_t semantic_class,
                         float motion_share)
{
    mean lost = {0};
    for (size_t i = 0; i < now->pixel_count; i++) {
        const size_t row = i / now->width;
        const double x = (double)(i % now->width) - motion_share * now->motion[2 * i];
        const double y = (double)row - motion_share * now->motion[2 * i + 1];
        bool found = false, hidden = false;
        for (int corner = 0; corner < 4; corner++) {
            const spot place = {floor(x) + (corner & 1), floor(y) + (corner >> 1), 1};
            size_t there = 0;
            const bool inside = pixel_at(before, place, &there);
            found |= inside && before->id[there] == now->id[i] &&
                     before->semantic_class[there] == semantic_class;
            hidden |= !inside || before->depth[there] < 0.9F * now->depth[i];
        }
        if (now->semantic_class[i] == semantic_class && (found || !hidden))
            mean_add(&lost, !found);
    }
    assert_true(lost.count > 40);
    return mean_of(lost);
}

static double basin(double x_m, double z_m)
{
    return -1.5 * exp(-(pow(x_m + 6, 2) + pow(z_m + 6, 2)) / 20);
}

static void ids_warped_by_motion_are_the_last_frames(void **state)
{
    land *l = begin(state);
    l->layers[0].grass = 1;
    land_shape(l, field, basin);
    lay_road(l, 0);
    sow_grass(l, 14, 0);
    plant_wood(l, 8, 0);
    land_wind(l, 15, 3);
    pour(l, pond_at(-6, -0.3, -6, 8));
    wold_instance_desc box = diorama_prop(l->d, l->d->cube, (dvec3){2, 2, -3}, (dvec3){1, 1, 1});
    const wold_instance mover = diorama_place(l->d, &box);
    stage_resize(l->s, 160, 90);
    l->landscape.impostor_px = 20;
    stage_frame frames[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(wold_scene_set_time(l->s->scene, 1 + 0.5 * i));
        box.transform.position_m[1] += 0.5;
        assert_ok(wold_instance_move(l->s->scene, mover, &box.transform));
        diorama_look(l->d, (dvec3){0.3 * i, 4, 8 - 0.2 * i}, (dvec3){-0.5 * i, 1 + 0.4 * i, -6});
        frames[i] = land_draw(l, STILL);
        assert_sky_alike_in_all(&frames[i]);
    }
    assert_true(frames[1].stats.impostors > 5 && pixels_with_id(&frames[1], WOLD_GRASS_ID) > 100);
    /* Blades are thinner than these pixels, so test_grass.c follows them from close by. */
    const uint32_t classes[] = {WOLD_CLASS_SKY, WOLD_CLASS_OBJECT, WOLD_CLASS_SCATTER,
                                WOLD_CLASS_WATER, WOLD_CLASS_ROAD};
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        diorama_case(l->d, "%s", wold_class_name(classes[i]));
        diorama_record(l->d, "the share lost", share_lost(&frames[1], &frames[0], classes[i], 1),
                       0.005);
    }
    /* The measure can tell a wrong motion. */
    assert_true(share_lost(&frames[1], &frames[0], WOLD_CLASS_OBJECT, -1) > 0.1);
    assert_true(share_lost(&frames[1], &frames[0], WOLD_CLASS_SCATTER, -1) > 0.1);
    stage_frame_free(&frames[0]);
    stage_frame_free(&frames[1]);
}

static uint64_t memory_after(const stage *s, uint32_t outputs, wold_output read, void *pixels)
{
    wold_frame_desc desc = wold_frame_defaults();
    desc.outputs = outputs;
    wold_ticket ticket;
    assert_ok(wold_view_draw(s->view, &desc, &ticket));
    assert_ok(wold_view_read(s->view, ticket, read, pixels,
                             wold_output_pixel_bytes(read) * s->width * s->height));
    assert_ok(wold_view_release(s->view, ticket));
    wold_stats stats = wold_stats_defaults();
    assert_ok(wold_view_stats(s->view, &stats));
    return stats.device_memory_bytes;
}

static void each_may_be_asked_for_alone_and_takes_no_memory_until_then(void **state)
{
    const land *l = begin(state);
    stage *s = l->s;
    diorama_ball(l->d, (dvec3){0, 0, 0}, 1);
    stage_resize(s, 64, 64);
    stage_look_down(s, 3);
    static float read[64 * 64 * 3];
    const uint64_t without = memory_after(s, WOLD_OUTPUT_ID, WOLD_OUTPUT_ID, read);
    const uint64_t with = memory_after(s, WOLD_OUTPUT_ALBEDO, WOLD_OUTPUT_ALBEDO, read);
    assert_true(with >= without + sizeof read);
    stage_frame all = stage_draw(s, LIVE);
    assert_memory_equal(read, all.albedo, sizeof read);
    memory_after(s, WOLD_OUTPUT_CLASS, WOLD_OUTPUT_CLASS, read);
    assert_memory_equal(read, all.semantic_class, all.pixel_count * sizeof(uint32_t));
    stage_frame_free(&all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(albedo_is_the_texture_times_the_colour_in_any_light),
        land_test(albedo_has_decals_and_neither_emission_nor_what_is_blended),
        land_test(each_kind_of_instance_shows_its_class),
        land_test(a_number_that_is_no_class_is_refused),
        land_test(ground_has_the_class_of_the_layer_that_shows_most),
        land_test(roads_mud_puddles_and_a_far_meadow_are_where_they_were_laid),
        land_test(water_is_an_opaque_level_that_moves_with_its_flow),
        land_test(deep_water_is_as_bright_as_its_albedo),
        land_test(a_plant_is_the_same_as_a_mesh_and_as_an_impostor),
        land_test(impostors_are_dithered_as_a_picture_of_one_sample_is),
        land_test(ids_warped_by_motion_are_the_last_frames),
        land_test(each_may_be_asked_for_alone_and_takes_no_memory_until_then),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
