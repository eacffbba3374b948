/* Scattered models, against the same models placed where the plants stand. */
#include <math.h>

#include "studio.h"

#define PIXELS (STUDIO_SIZE * STUDIO_SIZE)
#define PLANT_ID 7

static studio_frame expected;

/* Flat ground, which the camera sees edge on along the bottom of the picture. */
static void load_on_ground(const char *path)
{
    static const float heights_m[4] = {0};
    studio_load(path);
    wold_heightfield_desc field = wold_heightfield_defaults();
    field.width = field.height = 2;
    field.heights_m = heights_m;
    wold_terrain_desc terrain = wold_terrain_defaults();
    const wold_ground_layer_desc plain = wold_ground_layer_defaults(WOLD_GROUND_PLAIN);
    terrain.layers = &plain;
    terrain.layer_count = 1;
    terrain.curvature = false;
    assert_int_equal(wold_heightfield_create(&field, &terrain.heightfield), WOLD_OK);
    assert_int_equal(wold_scene_set_terrain(studio.scene, &terrain), WOLD_OK);
    wold_heightfield_destroy(terrain.heightfield);
    wold_landscape_desc landscape = wold_landscape_defaults();
    landscape.impostor_px = 0;
    assert_int_equal(wold_view_set_landscape(studio.view, &landscape), WOLD_OK);
    studio_aim((const double[]){0, 2.01, 0}, 4);
    studio_light();
}

static wold_result try_scatter(const wold_plant_desc *plant, wold_scatter *scatter)
{
    wold_scatter_desc desc = wold_scatter_defaults();
    desc.plants_per_m2 = 1;
    desc.sway = desc.variation = 0;
    desc.id = PLANT_ID;
    desc.shadowless = true;
    return wold_prefab_scatter(studio.prefab, studio.scene, plant, &desc, scatter);
}

static wold_scatter scatter_model(const char *path, const wold_plant_desc *plant)
{
    wold_scatter scatter;
    load_on_ground(path);
    if (try_scatter(plant, &scatter) != WOLD_OK)
        fail_msg("%s", heard.message);
    assert_true(wold_scatter_count(studio.scene, scatter) > 0);
    return scatter;
}

static int count_plant_pixels(const studio_frame *frame)
{
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += frame->id[i / STUDIO_SIZE][i % STUDIO_SIZE] == PLANT_ID;
    return count;
}

static int count_changes(const studio_frame *frame)
{
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        const int row = i / STUDIO_SIZE, column = i % STUDIO_SIZE;
        count += frame->id[row][column] != expected.id[row][column] ||
                 fabsf(frame->depth_m[row][column] - expected.depth_m[row][column]) > 0.01F ||
                 fabsf(frame->radiance[row][column][1] - expected.radiance[row][column][1]) > 0.01F;
    }
    return count;
}

static void assert_scattered_as_placed(const wold_plant_desc *plant)
{
    const wold_scatter scatter = scatter_model(doc_write(DOC_BINARY), plant);
    expected = *studio_draw();
    assert_true(count_plant_pixels(&expected) > PIXELS / 20);
    wold_placement_desc desc = wold_placement_defaults();
    desc.id = PLANT_ID;
    desc.shadowless = true;
    desc.emission_scale = plant->emission_scale;
    for (uint32_t i = 0; i < wold_scatter_count(studio.scene, scatter); i++) {
        wold_transform foot;
        assert_int_equal(wold_scatter_get_plant(studio.scene, scatter, i, &foot), WOLD_OK);
        desc.transform = wold_transform_combine(&foot, &plant->transform);
        studio_place(&desc);
    }
    assert_int_equal(wold_scatter_destroy(studio.scene, scatter), WOLD_OK);
    assert_in_range(count_changes(studio_draw()), 0, 8); /* pixels on an edge */
}

static void doc_leaf(const char *alpha_mode)
{
    static uint8_t pixels[128 * 128][4];
    uint64_t seed = 3;
    for (size_t i = 0; i < LENGTH_OF(pixels); i++)
        memcpy(pixels[i], (uint8_t[]){90, 200, 60, random_below(&seed, 3) == 0 ? 255 : 0}, 4);
    doc_textured_square();
    doc_texture("leaf.png", pixels[0], 128, 128);
    doc_set("materials/0", "{'doubleSided': true, 'alphaMode': '%s'}", alpha_mode);
    doc_set(PBR "baseColorTexture", "{'index': 0}");
    doc_set(PBR "metallicFactor", "0");
    doc_set("nodes/0/translation", "[0, 1, 0]");
}

static void every_node_keeps_its_place_and_material(void **state)
{
    (void)state;
    doc_leaf("OPAQUE");
    doc_set("materials/0/emissiveFactor", "[0, 0.1, 0]");
    doc_set("nodes/1", "{'mesh': 0, 'translation': [0.3, 2.5, 0], 'scale': [0.5, 0.2, 1]}");
    doc_set("scenes/0/nodes", "[0, 1]");
    wold_plant_desc plant = wold_plant_defaults();
    plant.transform =
        wold_transform_make((const double[]){0, 0.2, 0}, (const float[]){0, 0, 10}, NULL);
    plant.emission_scale = 4;
    assert_scattered_as_placed(&plant);
}

static void a_skin_follows_its_first_joint(void **state)
{
    (void)state;
    doc_leaf("OPAQUE");
    const uint8_t joints[4][4] = {{0}};
    doc_set(PRIMITIVE "attributes/JOINTS_0", "%d",
            doc_accessor("VEC4", UNSIGNED_BYTE, joints, sizeof joints));
    doc_set(PRIMITIVE "attributes/WEIGHTS_0", "%d",
            DOC_FLOATS("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    doc_set("nodes/0/skin", "0");
    doc_set("nodes/1",
            "{'translation': [0, 2, 0], 'rotation': [0, 0, 0.6, 0.8], 'scale': [1, 0.5, 1]}");
    doc_set("skins/0", "{'joints': [1]}");
    doc_set("scenes/0/nodes", "[0, 1]");
    const wold_plant_desc plant = wold_plant_defaults();
    assert_scattered_as_placed(&plant);
}

/* A third of the texture is solid, and its faded mips would pass the test nowhere. */
static void blended_leaves_are_cut_out_as_masked_ones_are(void **state)
{
    (void)state;
    doc_leaf("MASK");
    scatter_model(doc_write(DOC_BINARY), NULL);
    expected = *studio_draw();
    assert_true(count_plant_pixels(&expected) > PIXELS / 50);
    doc_leaf("BLEND");
    doc_set(PBR "baseColorFactor", "[1, 1, 1, 0.25]");
    scatter_model(doc_write(DOC_BINARY), NULL);
    wold_prefab_destroy(studio.prefab);
    studio.prefab = NULL;
    assert_int_equal(count_changes(studio_draw()), 0);
}

static void translucency_is_the_model_s_or_else_the_plant_s(void **state)
{
    (void)state;
    wold_plant_desc plant = wold_plant_defaults();
    plant.translucency = 0.75F;
    doc_leaf("MASK");
    scatter_model(doc_write(DOC_BINARY), &plant);
    expected = *studio_draw();
    scatter_model(doc_write(DOC_BINARY), NULL);
    assert_true(count_changes(studio_draw()) > count_plant_pixels(&expected) / 2);

    doc_set("extensionsUsed", "['KHR_materials_diffuse_transmission']");
    doc_set("materials/0/extensions/KHR_materials_diffuse_transmission/diffuseTransmissionFactor",
            "0.75");
    plant.translucency = 0.1F;
    scatter_model(doc_write(DOC_BINARY), &plant);
    assert_int_equal(heard.warnings, 0);
    assert_int_equal(count_changes(studio_draw()), 0);
}

static void what_cannot_be_a_plant_is_refused(void **state)
{
    (void)state;
    doc_square();
    doc_set(PRIMITIVE "mode", "1");
    load_on_ground(doc_write(DOC_BINARY));
    assert_int_equal(try_scatter(NULL, NULL), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "no triangles");

    const float places[WOLD_MAX_PLANT_PARTS + 1][3] = {{0}};
    doc_square();
    doc_set("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "%d",
            doc_accessor("VEC3", FLOAT, places, sizeof places));
    load_on_ground(doc_write(DOC_BINARY));
    assert_int_equal(try_scatter(NULL, NULL), WOLD_ERROR_LIMIT);
    assert_heard(WOLD_DIAGNOSTIC_LIMIT, "65 primitives");
}

/* Its leaves are blended, and it stands 153 m from its origin. */
static void a_published_bush_is_solid_and_on_its_spot(void **state)
{
    (void)state;
    scatter_model(outside_path("props/plants/flower_bushes.glb"), NULL);
    assert_non_null(strstr(heard.message, "by its middle"));
    assert_true(count_plant_pixels(studio_draw()) > PIXELS / 50); /* nothing blended has an id */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_node_keeps_its_place_and_material),
        cmocka_unit_test(a_skin_follows_its_first_joint),
        cmocka_unit_test(blended_leaves_are_cut_out_as_masked_ones_are),
        cmocka_unit_test(translucency_is_the_model_s_or_else_the_plant_s),
        cmocka_unit_test(what_cannot_be_a_plant_is_refused),
        cmocka_unit_test(a_published_bush_is_solid_and_on_its_spot),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
