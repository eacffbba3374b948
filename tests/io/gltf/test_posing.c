/* Posed placements as they are drawn. Depth is compared with the plain player of reference.c. */
#include <math.h>
#include <stdio.h>

#include "reference.h"
#include "studio.h"

#define MIDDLE (STUDIO_SIZE / 2)
#define HALF_ROOT 0.70710678F

static void pose_with(wold_placement placement, const wold_clip_sample *clips, uint32_t clip_count,
                      const wold_node_pose *node)
{
    const wold_model_pose_desc pose = {sizeof pose, clips, node, clip_count, node != NULL};
    assert_int_equal(wold_prefab_pose(studio.prefab, studio.scene, placement, &pose), WOLD_OK);
}

static void play(wold_placement placement, uint32_t clip, double time_s)
{
    const wold_clip_sample sample = wold_clip_held(clip, time_s, 1);
    pose_with(placement, &sample, 1, NULL);
}

static wold_placement place_document(void)
{
    studio_load(doc_write(DOC_BINARY));
    return studio_place(NULL);
}

/* The z of what the middle of the picture shows, with the camera where studio_load leaves it. */
static float middle_z(void)
{
    return 4 - studio_draw()->depth_m[MIDDLE][MIDDLE];
}

/* Whether the mesh has this height under a pixel's centre. The device rounds corners to 1/256 of a
 * pixel, so the mesh is also looked at that far to each side. */
static bool has_height(const reference_mesh *mesh, const double at_m[3], double pixel_m,
                       double tolerance_m)
{
    double low_m = INFINITY, high_m = -INFINITY;
    for (int i = 0; i < 5; i++) {
        const double step_m = i == 0 ? 0 : pixel_m / 256;
        const double x_m = i & 1 ? step_m : -step_m, y_m = i & 2 ? step_m : -step_m;
        const double z_m = reference_height(mesh, at_m[0] + x_m, at_m[1] + y_m);
        low_m = fmin(low_m, z_m);
        high_m = fmax(high_m, z_m);
        /* A triangle that rounding brought under the centre gives its plane's height there. */
        if (fabs(2 * z_m - reference_height(mesh, at_m[0] + 2 * x_m, at_m[1] + 2 * y_m) -
                 at_m[2]) <= tolerance_m)
            return true;
        if (at_m[2] >= low_m - tolerance_m && at_m[2] <= high_m + tolerance_m)
            return true;
    }
    return false;
}

/* Frames the mesh, which the placement shows at `origin_m`. Gives the share of the covered pixels
 * whose depth is off by more than `tolerance` of the picture's height. */
static double share_unlike(const reference_mesh *mesh, const double origin_m[3], double tolerance)
{
    double centre_m[3], aim_m[3], size_m = 0;
    for (int i = 0; i < 3; i++) {
        centre_m[i] = (mesh->min_m[i] + mesh->max_m[i]) / 2;
        aim_m[i] = centre_m[i] + origin_m[i];
        size_m = fmax(size_m, (float)(1.03 * (mesh->max_m[i] - mesh->min_m[i])));
    }
    studio_aim(aim_m, size_m);
    const studio_frame *frame = studio_draw();
    const double pixel_m = size_m / STUDIO_SIZE;
    int covered = 0, unlike = 0;
    for (int y = 0; y < STUDIO_SIZE; y++)
        for (int x = 0; x < STUDIO_SIZE; x++) {
            const double at_m[3] = {centre_m[0] + (x + 0.5 - STUDIO_SIZE / 2.0) * pixel_m,
                                    centre_m[1] - (y + 0.5 - STUDIO_SIZE / 2.0) * pixel_m,
                                    centre_m[2] + 2 * size_m - frame->depth_m[y][x]};
            covered += isfinite(frame->depth_m[y][x]) != 0;
            unlike += !has_height(mesh, at_m, pixel_m, tolerance * size_m);
        }
    assert_true(covered > 50);
    return (double)unlike / covered;
}

static void assert_drawn(const reference_mesh *mesh, const double origin_m[3], const char *what)
{
    const double share = share_unlike(mesh, origin_m, 1e-4);
    if (share > 0)
        fail_msg("%s: %.2f%% of its pixels are unlike the reference", what, 100 * share);
}

static float noise(uint64_t *seed, float amplitude)
{
    return amplitude * ((float)random_below(seed, 2001) / 1000 - 1);
}

static int noisy_accessor(uint64_t *seed, const char *type, size_t count, const float *middle,
                          float amplitude)
{
    static float values[1024];
    const size_t width = type[0] == 'S' ? 1 : (size_t)(type[3] - '0');
    for (size_t i = 0; i < count * width; i++)
        values[i] = middle[i % width] + noise(seed, amplitude);
    return doc_accessor(type, FLOAT, values, count * width * sizeof(float));
}

enum {
    SIDE = 9,
    VERTICES = SIDE * SIDE,
    JOINTS = 300 /* more than a byte can count */
};

static void doc_sheet(uint64_t *seed)
{
    float positions[VERTICES][3];
    uint32_t indices[(SIDE - 1) * (SIDE - 1)][6];
    for (uint32_t row = 0; row < SIDE; row++)
        for (uint32_t column = 0; column < SIDE; column++) {
            const uint32_t i = row * SIDE + column;
            memcpy(positions[i], (const float[]){(float)column, (float)row, noise(seed, 0.3F)}, 12);
            if (row + 1 < SIDE && column + 1 < SIDE)
                memcpy(indices[i - row],
                       (const uint32_t[]){i, i + 1, i + SIDE + 1, i, i + SIDE + 1, i + SIDE}, 24);
        }
    doc_square();
    doc_set(PRIMITIVE "attributes/POSITION", "%d",
            doc_accessor("VEC3", FLOAT, positions, sizeof positions));
    doc_set(PRIMITIVE "indices", "%d",
            doc_accessor("SCALAR", UNSIGNED_INT, indices, sizeof indices));
}

static void doc_random_influences(uint64_t *seed, const char *joints_key, const char *weights_key)
{
    uint16_t joints[4 * VERTICES];
    for (size_t i = 0; i < LENGTH_OF(joints); i++)
        joints[i] = (uint16_t)random_below(seed, JOINTS);
    doc_set(joints_key, "%d", doc_accessor("VEC4", UNSIGNED_SHORT, joints, sizeof joints));
    doc_set(weights_key, "%d",
            noisy_accessor(seed, "VEC4", VERTICES, (const float[]){1, 1, 1, 1}, 1));
}

/* Node 0 draws the sheet. Joint j is node JOINTS - j, so children come before their parents. */
static void doc_random_skeleton(uint64_t *seed)
{
    static const char *const interpolations[] = {"STEP", "LINEAR", "CUBICSPLINE"};
    static float inverse_binds[JOINTS][16];
    const int times = DOC_FLOATS("SCALAR", 0.2F, 0.5F, 1.3F, 2);
    char path[64];
    for (int node = 1; node <= JOINTS; node++) {
        snprintf(path, sizeof path, "nodes/%d/translation", node);
        /* Not as arguments, whose order differs between compilers. */
        const float x = noise(seed, 0.2F), y = noise(seed, 0.2F), z = noise(seed, 0.2F);
        doc_set(path, "[%f, %f, %f]", x, y, z);
    }
    for (int joint = 0; joint < JOINTS; joint++) {
        const int node = JOINTS - joint;
        snprintf(path, sizeof path, "skins/0/joints/%d", joint);
        doc_set(path, "%d", node);
        snprintf(path, sizeof path, "nodes/%d/children/%d", JOINTS - (joint - 1) / 3,
                 (joint - 1) % 3);
        if (joint > 0)
            doc_set(path, "%d", node);
        for (int i = 0; i < 16; i++)
            inverse_binds[joint][i] = (float)(i % 5 == 0) + (i % 4 < 3 ? noise(seed, 0.05F) : 0);
        const char *interpolation = interpolations[joint % 3];
        const size_t count = joint % 3 == 2 ? 12 : 4;
        if (joint % 4 == 0)
            doc_channel(0, node, "translation", interpolation, times,
                        noisy_accessor(seed, "VEC3", count, (const float[3]){0}, 0.5F));
        if (joint % 4 == 1)
            doc_channel(0, node, "scale", interpolation, times,
                        noisy_accessor(seed, "VEC3", count, (const float[]){1, 1, 1}, 0.1F));
        if (joint % 4 == 2 && joint % 3 != 1) /* slerp needs unit keys */
            doc_channel(0, node, "rotation", interpolation, times,
                        noisy_accessor(seed, "VEC4", count, (const float[]){0, 0, 0, 1}, 0.1F));
    }
    doc_channel(0, JOINTS, "rotation", "LINEAR", DOC_FLOATS("SCALAR", 0, 2),
                DOC_FLOATS("VEC4", 0, 0, 0, 1, 0, 0, -0.8F, -0.6F));
    doc_set("skins/0/inverseBindMatrices", "%d",
            doc_accessor("MAT4", FLOAT, inverse_binds, sizeof inverse_binds));
    doc_set("scenes/0/nodes", "[0, %d]", JOINTS);
}

/* Eight influences a vertex, three morph targets, and a node whose own motion must not count. */
static const char *write_tangle(void)
{
    uint64_t seed = 3;
    doc_sheet(&seed);
    doc_random_influences(&seed, PRIMITIVE "attributes/JOINTS_0", PRIMITIVE "attributes/WEIGHTS_0");
    doc_random_influences(&seed, PRIMITIVE "attributes/JOINTS_1", PRIMITIVE "attributes/WEIGHTS_1");
    doc_random_skeleton(&seed);
    int targets[3];
    for (int i = 0; i < 3; i++)
        targets[i] = noisy_accessor(&seed, "VEC3", VERTICES, (const float[3]){0}, 0.3F);
    doc_set(PRIMITIVE "targets", "[{'POSITION': %d}, {'POSITION': %d}, {'POSITION': %d}]",
            targets[0], targets[1], targets[2]);
    doc_set("nodes/0", "{'mesh': 0, 'skin': 0, 'weights': [0.5, 0, -1], 'scale': [2, 3, 4]}");
    const int times = DOC_FLOATS("SCALAR", 0, 2);
    doc_channel(0, 0, "weights", "CUBICSPLINE", times,
                noisy_accessor(&seed, "SCALAR", 18, (const float[1]){0}, 1.5F));
    doc_channel(0, 0, "translation", "LINEAR", times, DOC_FLOATS("VEC3", 1, 2, 3, 9, 9, 9));
    return doc_write(DOC_BINARY);
}

static void skins_and_morphs_match_the_reference_near_and_far(void **state)
{
    (void)state;
    const char *path = write_tangle();
    reference_open(path);
    studio_load(path);
    const wold_placement placement = studio_place(NULL);
    wold_transform place = wold_transform_identity();
    assert_drawn(reference_pose(-1, 0), place.position_m, "at rest");
    const float times_s[] = {0, 0.4F, 1.3F, 1.7F, 5};
    for (size_t i = 0; i < LENGTH_OF(times_s); i++) {
        play(placement, 0, times_s[i]);
        assert_drawn(reference_pose(0, times_s[i]), place.position_m, "playing");
    }
    place = wold_transform_make((const double[]){3e6, -2e5, 7e6}, NULL, NULL);
    assert_int_equal(wold_prefab_move(studio.prefab, studio.scene, placement, &place), WOLD_OK);
    assert_drawn(reference_pose(0, 5), place.position_m, "moved far");
    play(placement, 0, 0.9F);
    assert_drawn(reference_pose(0, 0.9F), place.position_m, "playing far away");
    assert_true(share_unlike(reference_pose(0, 0.92F), place.position_m, 1e-4) > 0.5);
    assert_int_equal(wold_prefab_pose(studio.prefab, studio.scene, placement, NULL), WOLD_OK);
    assert_drawn(reference_pose(-1, 0), place.position_m, "at rest again");
}

static void published_models_match_the_reference(void **state)
{
    (void)state;
    for (size_t i = 0; i < REFERENCE_MODEL_COUNT; i++) {
        const wold_model *model = load_model(outside_path(reference_models[i]));
        reference_open(outside_path(reference_models[i]));
        studio_load(outside_path(reference_models[i]));
        const wold_placement placement = studio_place(NULL);
        for (uint32_t clip = 0; clip < wold_model_get_info(model)->animation_count; clip++) {
            const float time_s = 0.37F * (float)wold_model_get_clip(model, clip)->duration_s;
            play(placement, clip, time_s);
            assert_drawn(reference_pose((int)clip, time_s), (const double[3]){0},
                         reference_models[i]);
        }
    }
}

/* Compression rounds positions, and gltfpack resamples the keys, so outlines move a little. */
static void compressed_models_play_like_their_sources(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"gltf/Fox/glTF-Binary/Fox.glb", "gltf/Fox/glTF-Meshopt/Fox.glb"},
        {"gltf/CesiumMan/glTF-Binary/CesiumMan.glb", "gltf/CesiumMan/glTF-Draco/CesiumMan.gltf"},
        {"gltf/AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb",
         "gltf/AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf"}};
    for (size_t i = 0; i < LENGTH_OF(pairs); i++) {
        reference_open(outside_path(pairs[i][0]));
        studio_load(outside_path(pairs[i][1]));
        play(studio_place(NULL), 0, 1.5);
        const double share = share_unlike(reference_pose(0, 1.5F), (const double[3]){0}, 0.005);
        if (share > 0.03)
            fail_msg("%s: %.1f%% of its pixels differ", pairs[i][1], 100 * share);
        assert_true(share_unlike(reference_pose(0, 0.9F), (const double[3]){0}, 0.005) > 0.1);
    }
}

/* Gives all four corners the same joints and weights. */
static void doc_influences(int set, const uint8_t joints[4], const float weights[4])
{
    uint8_t all_joints[16];
    float all_weights[16];
    for (int i = 0; i < 16; i++) {
        all_joints[i] = joints[i % 4];
        all_weights[i] = weights[i % 4];
    }
    char path[64];
    snprintf(path, sizeof path, PRIMITIVE "attributes/JOINTS_%d", set);
    doc_set(path, "%d", doc_accessor("VEC4", UNSIGNED_BYTE, all_joints, sizeof all_joints));
    snprintf(path, sizeof path, PRIMITIVE "attributes/WEIGHTS_%d", set);
    doc_set(path, "%d", doc_accessor("VEC4", FLOAT, all_weights, sizeof all_weights));
    doc_set("nodes/0/skin", "0");
}

static void doc_one_joint(void)
{
    doc_influences(0, (const uint8_t[4]){0}, (const float[4]){1});
    doc_set("nodes/1", "{}");
    doc_set("skins/0/joints", "[1]");
}

static void the_strongest_eight_influences_are_kept(void **state)
{
    (void)state;
    doc_square();
    doc_set("nodes", "[{'mesh': 0}, {}, {'translation': [0, 0, 1]}, {'translation': [0, 0, 50]}]");
    doc_set("skins/0/joints", "[1, 2, 3]");
    doc_influences(0, (const uint8_t[]){2, 0, 0, 2}, (const float[]){1, 2, 2, 1});
    doc_influences(1, (const uint8_t[]){0, 2, 0, 0}, (const float[]){2, 1, 2, 2});
    doc_influences(2, (const uint8_t[]){0, 1, 2, 1}, (const float[]){2, 4, 1, 4});
    place_document();
    assert_float_equal(middle_z(), 8.0F / 20, 1e-4F);
}

static void a_skeleton_that_travels_far_stays_precise(void **state)
{
    (void)state;
    doc_square();
    doc_one_joint();
    doc_channel(0, 1, "translation", "LINEAR", DOC_FLOATS("SCALAR", 0, 1),
                DOC_FLOATS("VEC3", 0, 0, 0, 0, 0, 8e6F));
    play(place_document(), 0, (5e6 + 0.123) / 8e6); /* floats are 0.5 m apart there */
    studio_aim((const double[]){0, 0, 5e6}, 2);
    assert_float_equal(middle_z(), 0.123F, 1e-3F);
}

static void a_joint_that_comes_to_mirror_keeps_the_front(void **state)
{
    (void)state;
    doc_textured_square();
    doc_one_joint();
    pose_with(place_document(), NULL, 0,
              &(wold_node_pose){.node = 1, .scale = (const float[]){1, -1, 1}});
    assert_float_equal(studio_draw()->normal[MIDDLE][MIDDLE][2], 1, 1e-2F);
}

static void morph_weights_blend_and_can_be_set(void **state)
{
    (void)state;
    doc_square();
    const int near = DOC_FLOATS("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    const int far = DOC_FLOATS("VEC3", 0, 0, -2, 0, 0, -2, 0, 0, -2, 0, 0, -2);
    doc_set(PRIMITIVE "targets", "[{'POSITION': %d}, {'POSITION': %d}]", near, far);
    doc_set("meshes/0/weights", "[0.5, 0]");
    doc_channel(0, 0, "weights", "STEP", DOC_FLOATS("SCALAR", 0), DOC_FLOATS("SCALAR", 1, 1));
    const wold_placement placement = place_document();
    assert_float_equal(middle_z(), 0.5F, 1e-4F);
    const wold_clip_sample half = wold_clip_held(0, 0, 0.5F);
    pose_with(placement, &half, 1, NULL);
    assert_float_equal(middle_z(), 0.75F - 1, 1e-4F);
    pose_with(placement, &half, 1,
              &(wold_node_pose){.morph_weights = (const float[]){2}, .morph_weight_count = 1});
    assert_float_equal(middle_z(), 2 - 1, 1e-4F);
}

static void assert_normal(float x, float y, float z)
{
    const float *normal = studio_draw()->normal[MIDDLE - 5][MIDDLE - 5];
    assert_float_equal(normal[0], x, 0.02F);
    assert_float_equal(normal[1], y, 0.02F);
    assert_float_equal(normal[2], z, 0.02F);
}

static void targets_turn_normals_and_tangents(void **state)
{
    (void)state;
    doc_textured_square();
    doc_set(PRIMITIVE "targets/0/NORMAL", "%d",
            DOC_FLOATS("VEC3", 0, 0.75F, 0, 0, 0.75F, 0, 0, 0.75F, 0, 0, 0.75F, 0));
    const wold_node_pose full = {.morph_weights = (const float[]){1}, .morph_weight_count = 1};
    pose_with(place_document(), NULL, 0, &full);
    assert_normal(0, 0.6F, 0.8F);

    /* The map leans along the tangent, which the target turns from X to Y. */
    doc_set("materials/0/normalTexture/index", "%d",
            doc_texture("lean.png", (const uint8_t[]){204, 128, 230, 255}, 1, 1));
    doc_set(PRIMITIVE "attributes/TANGENT", "%d",
            DOC_FLOATS("VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1));
    doc_set(PRIMITIVE "targets/0", "{'TANGENT': %d}",
            DOC_FLOATS("VEC3", -1, 1, 0, -1, 1, 0, -1, 1, 0, -1, 1, 0));
    const wold_placement placement = place_document();
    assert_normal(0.6F, 0, 0.8F);
    pose_with(placement, NULL, 0, &full);
    assert_normal(0, 0.6F, 0.8F);
}

static void vertices_split_for_tangents_keep_their_targets(void **state)
{
    (void)state;
    doc_textured_square();
    doc_set("materials/0/normalTexture/index", "%d",
            doc_texture("flat.png", (const uint8_t[]){128, 128, 255, 255}, 1, 1));
    doc_set(PRIMITIVE "attributes/TEXCOORD_0", "%d", DOC_FLOATS("VEC2", 0, 1, 1, 1, 1, 0, 1, 1));
    doc_set(PRIMITIVE "targets/0/POSITION", "%d",
            DOC_FLOATS("VEC3", 0, 0, 0.1F, 0, 0, 0.3F, 0, 0, 0.9F, 0, 0, 0.5F));
    doc_set("meshes/0/weights", "[1]");
    place_document();
    reference_open(doc_write(DOC_BINARY));
    assert_drawn(reference_pose(-1, 0), (const double[3]){0}, "the seam");
}

static void targets_of_colours_stay_at_their_rest_weights(void **state)
{
    (void)state;
    doc_square();
    const int red = DOC_FLOATS("VEC3", 0.5F, 0, 0, 0.5F, 0, 0, 0.5F, 0, 0, 0.5F, 0, 0);
    doc_set(PRIMITIVE "attributes/COLOR_0", "%d", red);
    doc_set(PRIMITIVE "targets/0/COLOR_0", "%d", red);
    doc_set(PRIMITIVE "material", "0");
    doc_set("materials/0/extensions/KHR_materials_unlit", "{}");
    const float plain = studio_show()->radiance[MIDDLE][MIDDLE][0];
    doc_set("nodes/0/weights", "[0.5]");
    assert_float_equal(studio_show()->radiance[MIDDLE][MIDDLE][0] / plain, 1.5F, 0.02F);
}

static void gpu_instances_follow_their_node(void **state)
{
    (void)state;
    doc_square();
    doc_set("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "%d",
            DOC_FLOATS("VEC3", 2, 0, 0, -2, 0, 1));
    doc_set("nodes/0/scale", "[0.25, 0.25, 1]");
    doc_channel(0, 0, "rotation", "STEP", DOC_FLOATS("SCALAR", 0),
                DOC_FLOATS("VEC4", 0, 0, HALF_ROOT, HALF_ROOT));
    play(place_document(), 0, 0);
    const studio_frame *frame = studio_draw();
    assert_float_equal(frame->depth_m[MIDDLE / 2][MIDDLE], 4, 1e-4F);
    assert_float_equal(frame->depth_m[3 * MIDDLE / 2][MIDDLE], 3, 1e-4F);
    assert_int_equal(frame->id[MIDDLE][MIDDLE / 2], 0);
}

/* Node 1 rises from 1 m to 2 m above the square, and its child carries a lamp and a camera. */
static void doc_crane(void)
{
    doc_textured_square();
    doc_set(PBR "metallicFactor", "0");
    doc_set("extensions/KHR_lights_punctual/lights/0", "{'type': 'spot', 'spot': {}}");
    doc_set("cameras/0", "{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.5}}");
    doc_set("nodes/1", "{'children': [2]}");
    doc_set("nodes/2", "{'camera': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    doc_set("scenes/0/nodes", "[0, 1]");
    doc_channel(0, 1, "translation", "LINEAR", DOC_FLOATS("SCALAR", 0, 1),
                DOC_FLOATS("VEC3", 0, 0, 1, 0, 0, 2));
}

static float middle_nits(void)
{
    return studio_draw()->radiance[MIDDLE][MIDDLE][1];
}

static void lights_follow_their_nodes_and_their_placement(void **state)
{
    (void)state;
    doc_crane();
    const wold_placement placement = place_document();
    play(placement, 0, 0);
    const float close_nits = middle_nits();
    assert_true(close_nits > 0.2F);
    play(placement, 0, 1);
    assert_float_equal(middle_nits() / close_nits, 0.25F, 0.005F);

    const wold_transform aside = wold_transform_make((const double[]){40, 0, 0}, NULL, NULL);
    assert_int_equal(wold_prefab_move(studio.prefab, studio.scene, placement, &aside), WOLD_OK);
    studio_aim(aside.position_m, 2);
    assert_float_equal(middle_nits() / close_nits, 0.25F, 0.005F);
    const wold_clip_sample top = wold_clip_held(0, 1, 1);
    pose_with(placement, &top, 1,
              &(wold_node_pose){.node = 1, .rotation = (const float[]){1, 0, 0, 0}});
    assert_float_equal(middle_nits(), 0, 1e-6F);
}

static void nodes_and_cameras_are_located_in_the_world(void **state)
{
    (void)state;
    doc_crane();
    studio_load(doc_write(DOC_BINARY));
    wold_placement_desc desc = wold_placement_defaults();
    desc.transform = wold_transform_make((const double[]){1e6, 0, 0}, (const float[]){0, 90, 0},
                                         (const float[]){2, 2, 2});
    const wold_placement first = studio_place(&desc), second = studio_place(NULL);
    play(first, 0, 0.5);
    play(second, 0, 0.25);
    wold_transform node;
    assert_int_equal(wold_prefab_locate_node(studio.prefab, first, 2, &node), WOLD_OK);
    assert_true(fabs(node.position_m[0] - (1e6 + 3)) < 1e-6);
    assert_float_equal(node.basis[6], 2, 1e-6F);
    assert_int_equal(wold_prefab_locate_node(studio.prefab, second, 2, &node), WOLD_OK);
    assert_true(node.position_m[2] == 1.25);

    wold_camera_desc camera = wold_camera_defaults();
    assert_int_equal(wold_prefab_locate_camera(studio.prefab, first, 0, &camera), WOLD_OK);
    assert_true(fabs(camera.position_m[0] - (1e6 + 3)) < 1e-6);
    assert_true(fabs(camera.look_at_m[0] - (1e6 + 2)) < 1e-6);
    assert_float_equal(camera.near_m, 0.5F, 0);
    listen_anew();
    assert_int_equal(wold_prefab_locate_camera(studio.prefab, first, 1, &camera),
                     WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_INDEX, "there is no camera 1");
    assert_int_equal(wold_prefab_remove(studio.prefab, studio.scene, first), WOLD_OK);
    listen_anew();
    assert_int_equal(wold_prefab_pose(studio.prefab, studio.scene, first, NULL),
                     WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_STALE_HANDLE, "was removed");
}

static void a_refused_pose_or_move_changes_nothing(void **state)
{
    (void)state;
    doc_square();
    doc_set("nodes/1", "{'mesh': 0, 'translation': [9e8, 0, 0]}");
    doc_set("scenes/0/nodes", "[0, 1]");
    const wold_placement placement = place_document();
    const wold_node_pose nodes[] = {{.node = 0, .translation_m = (const float[]){0, 0, 1}},
                                    {.node = 1, .translation_m = (const float[]){2e9F, 0, 0}}};
    const wold_model_pose_desc pose = {sizeof pose, .nodes = nodes, .node_count = 2};
    for (int round = 0; round < 2; round++) { /* before its first pose, and after */
        listen_anew();
        assert_int_equal(wold_prefab_pose(studio.prefab, studio.scene, placement, &pose),
                         WOLD_ERROR_INVALID);
        assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "node 1 would be");
        assert_float_equal(middle_z(), 0, 1e-4F);
        pose_with(placement, NULL, 0, NULL);
    }
    const wold_transform far = wold_transform_make((const double[]){2e8, 0, 0}, NULL, NULL);
    assert_int_equal(wold_prefab_move(studio.prefab, studio.scene, placement, &far),
                     WOLD_ERROR_INVALID);
    assert_float_equal(middle_z(), 0, 1e-4F);
}

/* Draws a live frame, and gives the motion in the middle of the picture. */
static const float *draw_live(wold_stats *stats)
{
    static float motion[STUDIO_SIZE][STUDIO_SIZE][2];
    wold_frame_desc desc = wold_frame_defaults();
    desc.outputs = WOLD_OUTPUT_MOTION;
    wold_ticket ticket;
    assert_int_equal(wold_view_draw(studio.view, &desc, &ticket), WOLD_OK);
    assert_int_equal(wold_view_read(studio.view, ticket, WOLD_OUTPUT_MOTION, motion, sizeof motion),
                     WOLD_OK);
    assert_int_equal(wold_view_release(studio.view, ticket), WOLD_OK);
    *stats = wold_stats_defaults();
    assert_int_equal(wold_view_stats(studio.view, stats), WOLD_OK);
    return motion[MIDDLE][MIDDLE];
}

static void only_what_changes_is_skinned_and_its_motion_is_right(void **state)
{
    (void)state;
    doc_square();
    doc_influences(0, (const uint8_t[4]){1}, (const float[4]){1});
    doc_set("nodes", "[{'mesh': 0, 'skin': 0}, {'children': [2]}, {}, {'mesh': 0, 'skin': 1},"
                     " {'translation': [0, 0, -1]}]");
    doc_set("skins", "[{'joints': [1, 2]}, {'joints': [4, 4]}]");
    doc_set("scenes/0/nodes", "[0, 1, 3, 4]");
    const int times = DOC_FLOATS("SCALAR", 0, 1);
    doc_channel(0, 1, "translation", "LINEAR", times, DOC_FLOATS("VEC3", 0, 0, 0, 1, 0, 0));
    doc_channel(0, 2, "translation", "LINEAR", times, DOC_FLOATS("VEC3", 0, 0, 0, 0, 2, 0));
    const wold_placement placement = place_document();
    wold_stats stats;
    play(placement, 0, 0);
    draw_live(&stats);
    assert_int_equal(stats.skinned_instances, 2);

    play(placement, 0, 0.125);
    const float *motion = draw_live(&stats);
    assert_int_equal(stats.skinned_instances, 1);
    assert_float_equal(motion[0], 0.125F * STUDIO_SIZE / 2, 0.05F);
    assert_float_equal(motion[1], -0.25F * STUDIO_SIZE / 2, 0.05F);

    play(placement, 0, 0.125);
    motion = draw_live(&stats);
    assert_int_equal(stats.skinned_instances, 0);
    assert_true(fabsf(motion[0]) + fabsf(motion[1]) < 0.001F);
}

static void a_placement_can_be_exempt_from_the_dissolve(void **state)
{
    (void)state;
    doc_square();
    wold_camera_desc camera = wold_camera_defaults();
    camera.position_m[2] = 3;
    wold_dissolve_desc hole = wold_dissolve_defaults();
    hole.target_m[2] = -3;
    hole.radius_m = 0.5F;
    for (int exempt = 0; exempt < 2; exempt++) {
        studio_load(doc_write(DOC_BINARY));
        wold_placement_desc desc = wold_placement_defaults();
        desc.never_dissolves = exempt;
        studio_place(&desc);
        assert_int_equal(wold_view_set_camera(studio.view, &camera), WOLD_OK);
        assert_int_equal(wold_view_set_dissolve(studio.view, &hole), WOLD_OK);
        assert_int_equal(studio_draw()->id[MIDDLE][MIDDLE] != 0, exempt);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skins_and_morphs_match_the_reference_near_and_far),
        cmocka_unit_test(published_models_match_the_reference),
        cmocka_unit_test(compressed_models_play_like_their_sources),
        cmocka_unit_test(the_strongest_eight_influences_are_kept),
        cmocka_unit_test(a_skeleton_that_travels_far_stays_precise),
        cmocka_unit_test(a_joint_that_comes_to_mirror_keeps_the_front),
        cmocka_unit_test(morph_weights_blend_and_can_be_set),
        cmocka_unit_test(targets_turn_normals_and_tangents),
        cmocka_unit_test(vertices_split_for_tangents_keep_their_targets),
        cmocka_unit_test(targets_of_colours_stay_at_their_rest_weights),
        cmocka_unit_test(gpu_instances_follow_their_node),
        cmocka_unit_test(lights_follow_their_nodes_and_their_placement),
        cmocka_unit_test(nodes_and_cameras_are_located_in_the_world),
        cmocka_unit_test(a_refused_pose_or_move_changes_nothing),
        cmocka_unit_test(only_what_changes_is_skinned_and_its_motion_is_right),
        cmocka_unit_test(a_placement_can_be_exempt_from_the_dissolve),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
