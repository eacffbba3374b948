/* Poses, in every way that a scene file may write them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "editor/edits/things.h"
#include "stated.h"
#include "support/stage.h"

#define HILLS "'size': 65, 'cell_size': 4, 'fractal': {'height_range': [20, 45], 'hill_size': 150}"
#define PATH                                                                                       \
    "[{'time': 0, 'position': [0, 1, 0]}, {'time': 2, 'position': [8, 2, 3]}, "                    \
    "{'time': 5, 'position': [9, 1, 14]}]"
#define LOOKING_PATH                                                                               \
    "[{'time': 0, 'position': [0, 3, 0], 'look_at': [0, 1, -20]}, "                                \
    "{'time': 3, 'position': [8, 4, 3], 'look_at': [20, 2, -10]}]"
#define SPINNING_PATH "[{'time': 0, 'rotation': [0, 0, 0]}, {'time': 9, 'rotation': [0, 720, 0]}]"
#define TIME_S 1.25
#define PI 3.14159265358979323846

/* A fractal, a model with one triangle on a node that is moved and turned, and these members. */
static document *open_world(const char *members)
{
    static const char model[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"name\":"
        "\"hand\", \"mesh\": 0, \"translation\": [1, 2, 0], \"rotation\": [0, 0.6, 0, 0.8]}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}], \"accessors\": [{"
        "\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\", \"min\": [0,"
        "0, 0], \"max\": [1, 1, 0]}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
        "\"buffers\": [{\"uri\": \"arm.bin\", \"byteLength\": 36}]}";
    static const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    scratch_write("arm.gltf", model, sizeof model - 1);
    scratch_write("arm.bin", corners, sizeof corners);
    char text[4096];
    snprintf(text, sizeof text, "{'version': 1, 'materials': {'m': {}}, %s%s}",
             strstr(members, "'terrain'") ? "" : "'terrain': {" HILLS "}, ", members);
    return bench_open_text("world.json", text);
}

static double ground_at(const document *doc, double x_m, double z_m)
{
    double y_m = 0;
    assert_true(
        wold_heightfield_height(wold_scene_file_heightfield(document_file(doc)), x_m, z_m, &y_m));
    return y_m;
}

static thing_pose pose_of(const document *doc, thing which, double time_s)
{
    thing_pose pose;
    assert_true(thing_get_pose(doc, which, time_s, &pose));
    return pose;
}

static double between(uint64_t *seed, double low, double high)
{
    return low + (high - low) * random_below(seed, 1000000) / 1e6;
}

static double axis_length(const wold_transform *t, size_t axis)
{
    const float *v = t->basis + 3 * axis;
    return hypotf(hypotf(v[0], v[1]), v[2]);
}

/* Rounding moves a point by half a millimetre, three angles by 0.005 degrees each, and a direction
 * by up to a millimetre in five metres. */
#define NEAR_M 0.002
#define NEAR_RAD 4e-4

static bool axes_match(const wold_transform *a, const wold_transform *b, size_t axis)
{
    for (size_t i = 3 * axis; i < 3 * axis + 3; i++)
        if (fabsf(a->basis[i] - b->basis[i]) > NEAR_M / 2 + NEAR_RAD * axis_length(a, axis))
            return false;
    return true;
}

enum {
    RISES = 1,
    TILTS = 2,
    STRETCHES = 4,
    POINTS = 8,   /* it has no roll */
    LEANS = 16,   /* with the ground */
    FLAT = 32,    /* it has no thickness */
    UNTURNED = 64 /* it has no front */
};
#define FREE (RISES | TILTS | STRETCHES)

typedef struct form {
    thing which;
    unsigned freedoms;
    const char *members;
} form;

#define OBJECT(freedoms, entry)                                                                    \
    {                                                                                              \
        {THING_OBJECT, 0}, freedoms, "'objects': [{" entry "}]"                                    \
    }
#define CARRIER                                                                                    \
    "{'name': 'c', 'model': 'arm.gltf', 'position': [4, 1, 2], 'on_ground': true, "                \
    "'rotation': [20, 50, -10], 'scale': 2}"
#define PART(attach)                                                                               \
    {                                                                                              \
        {THING_OBJECT, 1}, FREE,                                                                   \
            "'objects': [" CARRIER ", {'shape': 'box', 'attach': " attach "}]"                     \
    }
#define SPOT(freedoms, entry)                                                                      \
    {                                                                                              \
        {THING_LIGHT, 0}, (freedoms) | POINTS,                                                     \
            "'objects': [" CARRIER "], 'lights': [{'type': 'spot', " entry "}]"                    \
    }
#define CAMERA(freedoms, entry)                                                                    \
    {                                                                                              \
        {THING_CAMERA, 0}, (freedoms) | POINTS, "'objects': [" CARRIER "], 'camera': {" entry "}"  \
    }

static const form forms[] = {
    OBJECT(FREE, "'shape': 'box'"),
    OBJECT(FREE, "'shape': 'box', 'size': [2, 3, 4], 'rotation': [0, 90, 0], 'on_ground': true"),
    OBJECT(FREE, "'shape': 'box', 'size': [2, 3, 4], 'scale': [1, -2, 1]"),
    OBJECT(FREE, "'shape': 'sphere', 'radius': 2"),
    OBJECT(FREE | FLAT, "'shape': 'plane', 'size': [2, 5]"),
    OBJECT(FREE, "'model': 'arm.gltf', 'scale': 3, 'hidden': true"),
    OBJECT(RISES | LEANS, "'shape': 'box', 'on_ground': true, 'align': 1"),
    OBJECT(FREE, "'shape': 'box', 'on_ground': true, 'path': " PATH),
    OBJECT(RISES, "'shape': 'box', 'path': {'face': true, 'pitch': true, 'keys': " PATH "}"),
    OBJECT(RISES, "'shape': 'box', 'rotation': [10, 0, 0], 'path': " LOOKING_PATH),
    OBJECT(RISES, "'shape': 'box', 'path': " SPINNING_PATH),
    PART("0"),
    PART("{'to': 'c', 'scaled': true}"),
    PART("{'to': 'c', 'upright': true}"),
    PART("{'to': 'c', 'joint': 'hand'}"),
    {{THING_OBJECT, 0},
     FREE,
     "'vehicles': [{'name': 'v', 'position': [5, 5], 'route': [[20, 9]]}], "
     "'objects': [{'shape': 'box', 'attach': 'v'}]"},
    {{THING_LIGHT, 0}, RISES | UNTURNED, "'lights': [{'type': 'point', 'on_ground': true}]"},
    SPOT(RISES | TILTS, "'position': [1, 50, 1]"),
    SPOT(RISES | TILTS, "'direction': [3, -4, 0], 'attach': {'to': 0, 'joint': 0}"),
    SPOT(RISES | TILTS, "'direction': [3, -4, 0], 'path': " PATH),
    SPOT(RISES, "'direction': [3, -4, 0], 'path': " SPINNING_PATH),
    SPOT(RISES, "'path': " LOOKING_PATH),
    CAMERA(RISES | TILTS, "'position': [0, 2, 9], 'look_at': [9, 1, 0], 'on_ground': true"),
    CAMERA(RISES | TILTS, "'position': [0, 60, 9]"),
    CAMERA(RISES | TILTS, "'position': [0, 2, 9], 'attach': 'c'"),
    CAMERA(RISES, "'path': " LOOKING_PATH),
    CAMERA(RISES, "'path': {'face': true, 'keys': " PATH "}"),
    {{THING_CAMERA, 1},
     RISES | TILTS | POINTS,
     "'camera': 'a/~b', 'cameras': {'first': {}, 'a/~b': {'position': [0, 60, 9], "
     "'look_at': [9, 50, 0]}}"},
    {{THING_DECAL, 0}, FREE, "'decals': [{'material': 'm', 'size': 2, 'on_ground': true}]"},
    {{THING_PROBE, 0}, FREE, "'probes': [{'size': [3, 4, 5], 'rotation': [0, 30, 0]}]"},
    {{THING_FOG_VOLUME, 0}, FREE, "'fog': {'volumes': [{'shape': 'box'}]}"},
    {{THING_FOG_VOLUME, 0}, FREE, "'fog': {'volumes': [{'shape': 'sphere', 'radius': 3}]}"},
    {{THING_EMITTER, 0}, FREE, "'emitters': ['fire']"},
    {{THING_WATER, 0}, STRETCHES | FLAT, "'water': [{}]"},
    {{THING_WATER, 0}, RISES | STRETCHES | FLAT, "'water': [{'position': [0, 40, 0], 'size': 9}]"},
    {{THING_VEHICLE, 0}, LEANS, "'vehicles': [{}]"},
    {{THING_VEHICLE, 0}, LEANS, "'vehicles': [{'route': {'points': [[20, 9], [30, 0]]}}]"},
    {{THING_CLEARING, 0},
     STRETCHES | FLAT,
     "'terrain': {" HILLS ", 'clearings': [{'position': [1, 2], 'levels': true}]}"},
    {{THING_ROAD, 0},
     0,
     "'terrain': {" HILLS ", 'roads': [{'points': [[-20, 0], [0, 5], [20, 30, -4]]}]}"}};

static wold_transform changed(uint64_t *seed, const wold_transform *from, unsigned freedoms)
{
    float angles_deg[3] = {0}, stretch[3] = {1, 1, 1};
    for (size_t i = 0; i < 3; i++) {
        if (!(freedoms & UNTURNED) && (i == 1 || freedoms & TILTS))
            angles_deg[i] = (float)between(seed, -180, 180);
        if (freedoms & STRETCHES)
            stretch[i] = (float)between(seed, 0.7, 1.5);
    }
    const wold_transform turn = wold_transform_make(NULL, angles_deg, NULL);
    const wold_transform stretched = wold_transform_make(NULL, NULL, stretch);
    wold_transform to = wold_transform_combine(&turn, from);
    to = wold_transform_combine(&to, &stretched);
    to.position_m[0] = between(seed, -30, 30);
    to.position_m[1] = between(seed, 50, 60);
    to.position_m[2] = between(seed, -30, 30);
    return to;
}

static double heading_rad(const wold_transform *t)
{
    return atan2f(t->basis[6] - t->basis[2], t->basis[0] + t->basis[8]);
}

static bool poses_match(const wold_transform *wanted, const wold_transform *got, unsigned freedoms)
{
    for (size_t i = 0; i < 3; i++)
        if ((i != 1 || freedoms & RISES) &&
            fabs(wanted->position_m[i] - got->position_m[i]) > NEAR_M)
            return false;
    if (freedoms & LEANS)
        return fabs(remainder(heading_rad(wanted) - heading_rad(got), 2 * PI)) < NEAR_RAD;
    return axes_match(wanted, got, 2) && (freedoms & POINTS || axes_match(wanted, got, 0)) &&
           (freedoms & (POINTS | FLAT) || axes_match(wanted, got, 1));
}

/* An object's pose is the library's own word, so for those this also proves what was written. */
static void every_form_takes_the_pose_that_it_is_given(void **state)
{
    (void)state;
    uint64_t seed = 11;
    for (const form *f = forms; f < forms + LENGTH_OF(forms); f++) {
        document *doc = open_world(f->members);
        for (int round = 0; round < 6; round++) {
            const thing_pose before = pose_of(doc, f->which, TIME_S);
            const uint64_t digest = document_digest(doc);
            assert_edited(doc, thing_set_pose(doc, f->which, TIME_S, &before.transform));
            if (document_digest(doc) != digest)
                fail_msg("its own pose changes %s", f->members);

            const wold_transform wanted = changed(&seed, &before.transform, f->freedoms);
            assert_edited(doc, thing_set_pose(doc, f->which, TIME_S, &wanted));
            const thing_pose after = pose_of(doc, f->which, TIME_S);
            if (!poses_match(&wanted, &after.transform, f->freedoms))
                fail_msg("round %d misses for %s", round, f->members);
        }
        document_close(doc);
    }
}

static void a_cameras_pose_is_the_librarys(void **state)
{
    (void)state;
    for (const form *f = forms; f < forms + LENGTH_OF(forms); f++) {
        if (f->which.kind != THING_CAMERA)
            continue;
        document *doc = open_world(f->members);
        wold_camera_desc camera = wold_camera_defaults();
        assert_int_equal(wold_scene_file_camera(document_file(doc), 1, &camera), WOLD_OK);
        const wold_transform pose = pose_of(doc, f->which, 0).transform;
        double sight_m[3];
        for (size_t i = 0; i < 3; i++)
            sight_m[i] = camera.look_at_m[i] - camera.position_m[i];
        const double length_m = hypot(hypot(sight_m[0], sight_m[1]), sight_m[2]);
        for (size_t i = 0; i < 3; i++) {
            assert_near(pose.position_m[i], camera.position_m[i], 1e-4);
            assert_near(-pose.basis[6 + i], sight_m[i] / length_m, 1e-4);
        }
        document_close(doc);
    }
}

static void a_light_is_where_an_object_with_its_keys_is(void **state)
{
    (void)state;
#define KEYS "'attach': {'to': 0, 'joint': 'hand', 'scaled': true}, 'path': " PATH
    document *doc = open_world("'objects': [" CARRIER ", {'shape': 'box', " KEYS "}], "
                               "'lights': [{'type': 'point', " KEYS "}]");
    const thing_pose object = pose_of(doc, (thing){THING_OBJECT, 1}, TIME_S);
    const thing_pose light = pose_of(doc, (thing){THING_LIGHT, 0}, TIME_S);
    assert_true(poses_match(&object.transform, &light.transform, RISES));
    document_close(doc);
}

static void shift(document *doc, thing which, double x_m, double y_m)
{
    wold_transform moved = pose_of(doc, which, 0).transform;
    moved.position_m[0] += x_m;
    moved.position_m[1] += y_m;
    assert_edited(doc, thing_set_pose(doc, which, 0, &moved));
}

static void turn_and_grow(document *doc, thing which, float heading_deg, float factor)
{
    const wold_transform own =
        wold_transform_make(NULL, (float[]){0, heading_deg, 0}, (float[]){factor, factor, factor});
    wold_transform moved = pose_of(doc, which, 0).transform;
    moved = wold_transform_combine(&moved, &own);
    assert_edited(doc, thing_set_pose(doc, which, 0, &moved));
}

static void a_small_change_is_a_small_diff(void **state)
{
    (void)state;
    document *doc = open_world(
        "'objects': [{'model': 'arm.gltf', 'position': [1, 2.00004, 3], 'rotation': [0, 450, 0], "
        "'scale': 0.0254}, {'shape': 'sphere'}, {'shape': 'box', 'path': " SPINNING_PATH "}], "
        "'emitters': ['fire', 'smoke'], 'water': [{'position': [1, 2], 'size': 8}], "
        "'vehicles': [{'route': [[0, -9]]}]");
    const thing model = {THING_OBJECT, 0}, sphere = {THING_OBJECT, 1}, pond = {THING_WATER, 0};
    shift(doc, model, 0.2504, 0);
    assert_stated(doc, "/objects/0",
                  "{'model': 'arm.gltf', 'position': [1.25, 2.00004, 3], 'rotation': [0, 450, 0], "
                  "'scale': 0.0254}");
    turn_and_grow(doc, model, 45, 2);
    assert_stated(doc, "/objects/0",
                  "{'model': 'arm.gltf', 'position': [1.25, 2.00004, 3], 'rotation': [0, 135, 0], "
                  "'scale': 0.0508}");
    turn_and_grow(doc, sphere, 0, 2.5F);
    assert_stated(doc, "/objects/1", "{'shape': 'sphere', 'radius': 2.5}");
    turn_and_grow(doc, (thing){THING_OBJECT, 2}, 30, 1);
    assert_stated(doc, "/objects/2/path/1/rotation", "[0, 750, 0]");
    shift(doc, (thing){THING_EMITTER, 0}, 0, 0);
    shift(doc, (thing){THING_EMITTER, 1}, 0, 1);
    assert_stated(doc, "/emitters", "['fire', {'effect': 'smoke', 'position': [0, 1, 0]}]");
    shift(doc, pond, 3, 7);
    turn_and_grow(doc, pond, 20, 2);
    assert_stated(doc, "/water", "[{'position': [4, 2], 'size': 16, 'rotation': 20}]");
    shift(doc, (thing){THING_VEHICLE, 0}, 2, 0);
    assert_stated(doc, "/vehicles", "[{'route': [[2, -9]], 'position': [2, 0]}]");
    document_close(doc);
}

static void a_pond_lies_under_the_lowest_of_its_rim(void **state)
{
    (void)state;
    document *doc = open_world("'water': [{'position': [10, 20], 'size': 30, 'depth': 2}]");
    const double level_m = pose_of(doc, (thing){THING_WATER, 0}, 0).transform.position_m[1];
    /* The library digs the bed by its own level. */
    assert_near(level_m - 2, ground_at(doc, 10, 20), 0.05);
    document_close(doc);
}

static void what_is_dropped_rests_on_the_ground(void **state)
{
    (void)state;
    document *doc =
        open_world("'objects': [{'shape': 'box', 'size': [2, 2, 2], 'rotation': [45, 0, 0], "
                   "'position': [8, 99, 4]}, {'shape': 'sphere', 'attach': 0}], "
                   "'fog': {'volumes': [{'shape': 'box', 'size': [4, 6, 4]}]}, "
                   "'water': [{'position': [50, 70, 50]}]");
    const thing box = {THING_OBJECT, 0}, part = {THING_OBJECT, 1}, fog = {THING_FOG_VOLUME, 0};
    assert_edited(doc, thing_drop_to_ground(doc, box));
    assert_stated(doc, "/objects/0/position", "[8, 1.414, 4]");
    assert_true(pose_of(doc, box, 0).is_on_ground);
    assert_edited(doc, thing_drop_to_ground(doc, part));
    assert_null(document_get(doc, "/objects/1/on_ground"));
    assert_edited(doc, thing_drop_to_ground(doc, fog));
    assert_near(pose_of(doc, fog, 0).transform.position_m[1], ground_at(doc, 0, 0) + 3, NEAR_M);
    assert_edited(doc, thing_drop_to_ground(doc, (thing){THING_WATER, 0}));
    assert_stated(doc, "/water/0/position", "[50, 50]");
    document_close(doc);
}

static void what_cannot_be_posed_is_refused(void **state)
{
    (void)state;
    document *doc = open_world("'lights': [{'type': 'directional'}], 'emitters': ['rain'], "
                               "'objects': [{'shape': 'box', 'first_person': true}, "
                               "{'shape': 'box'}], 'cameras': {'framed': {'azimuth': 10}}");
    const thing placeless[] = {{THING_LIGHT, 0},  {THING_EMITTER, 0}, {THING_OBJECT, 0},
                               {THING_CAMERA, 0}, {THING_OBJECT, 2},  {THING_KIND_COUNT, 0}};
    wold_transform pose = wold_transform_identity();
    for (size_t i = 0; i < LENGTH_OF(placeless); i++) {
        thing_pose unused;
        assert_false(thing_get_pose(doc, placeless[i], 0, &unused));
        assert_false(thing_set_pose(doc, placeless[i], 0, &pose));
        assert_false(thing_drop_to_ground(doc, placeless[i]));
    }
    const double far_m[] = {NAN, INFINITY, 1e300};
    for (size_t i = 0; i < LENGTH_OF(far_m); i++) {
        pose.position_m[0] = far_m[i];
        assert_false(thing_set_pose(doc, (thing){THING_OBJECT, 1}, 0, &pose));
    }
    assert_false(thing_set_pose(doc, (thing){THING_OBJECT, 1}, 0, &(wold_transform){0}));
    assert_null(document_undo_name(doc));
    document_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_takes_the_pose_that_it_is_given),
        cmocka_unit_test(a_cameras_pose_is_the_librarys),
        cmocka_unit_test(a_light_is_where_an_object_with_its_keys_is),
        cmocka_unit_test(a_small_change_is_a_small_diff),
        cmocka_unit_test(a_pond_lies_under_the_lowest_of_its_rim),
        cmocka_unit_test(what_is_dropped_rests_on_the_ground),
        cmocka_unit_test(what_cannot_be_posed_is_refused)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
