/* A thousand random edits of every kind undo to the starting world, and redo to the last. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "editor/edits/brush.h"
#include "editor/edits/camera_keys.h"
#include "editor/edits/roads.h"
#include "editor/edits/things.h"

#define STEPS 1000
#define VERTICES 33
#define HALF_WIDTH_M 32.0

typedef struct run {
    document *doc;
    uint64_t seed;
    uint32_t variant; /* of the action that is under way, such as its brush */
    uint32_t drops;
} run;

static uint32_t below(run *r, size_t limit)
{
    return limit ? random_below(&r->seed, (uint32_t)limit) : 0;
}

static double between(run *r, double low, double high)
{
    return low + (high - low) * below(r, 1000000) / 1e6;
}

static void pick_spot(run *r, double spot_m[3])
{
    for (size_t i = 0; i < 3; i++)
        spot_m[i] = between(r, i == 1 ? 0 : -0.8 * HALF_WIDTH_M, 0.8 * HALF_WIDTH_M);
}

/* Of a kind that has none, it is one that is not there. */
static thing pick_thing(run *r)
{
    const thing_kind kind = (thing_kind)below(r, THING_KIND_COUNT);
    return (thing){kind, below(r, things_count(r->doc, kind))};
}

static wold_camera_desc pick_view(run *r)
{
    wold_camera_desc view = wold_camera_defaults();
    pick_spot(r, view.position_m);
    pick_spot(r, view.look_at_m);
    return view;
}

static void pick_name(run *r, char name[16])
{
    static const char *const odd[] = {"", "a/b~c", "House", "\xc3\xa9 %s"};
    const uint32_t choice = below(r, 24);
    if (choice < LENGTH_OF(odd))
        snprintf(name, 16, "%s", odd[choice]);
    else
        snprintf(name, 16, "name %u", below(r, 1000));
}

static bool add(run *r)
{
    double spot_m[3];
    pick_spot(r, spot_m);
    return thing_add(r->doc, thing_template_at(r->variant), spot_m, below(r, 4) > 0, NULL);
}

static bool add_model(run *r)
{
    double spot_m[3];
    pick_spot(r, spot_m);
    return thing_add_model(r->doc, scratch_path("leaf.gltf"), spot_m, true, NULL);
}

static bool add_file(run *r)
{
    static const char *const files[] = {"leaf.gltf", "tint.png", "bees.json", "leaf.bin"};
    double spot_m[3];
    pick_spot(r, spot_m);
    return thing_add_file(r->doc, scratch_path(files[below(r, LENGTH_OF(files))]), spot_m, true,
                          NULL, NULL);
}

/* Once, so that strokes come both before and after it. */
static bool replace_ground(run *r)
{
    return ++r->drops == 6 &&
           thing_add_file(r->doc, scratch_path("hill.asc"), (double[3]){0}, true, NULL, NULL);
}

static bool move(run *r, thing which)
{
    double spot_m[3];
    float angles_deg[3], scale[3];
    pick_spot(r, spot_m);
    for (size_t i = 0; i < 3; i++) {
        angles_deg[i] = (float)between(r, -180, 180);
        scale[i] = (float)between(r, 0.5, 4);
    }
    const wold_transform pose = wold_transform_make(spot_m, angles_deg, scale);
    return thing_set_pose(r->doc, which, between(r, 0, 10), &pose);
}

static bool set_pose(run *r)
{
    return move(r, pick_thing(r));
}

/* Many commands in one edit, which is shown on the way, and is sometimes given up. */
static bool drag(run *r)
{
    const thing which = pick_thing(r);
    document_begin(r->doc, "Drag");
    const bool moves = move(r, which) && document_check(r->doc) && move(r, which);
    return document_finish(r->doc, moves && below(r, 4) > 0);
}

static bool drop_to_ground(run *r)
{
    return thing_drop_to_ground(r->doc, pick_thing(r));
}

static bool duplicate(run *r)
{
    thing things[2];
    things[0] = pick_thing(r);
    things[1] = pick_thing(r);
    return things_duplicate(r->doc, things, 1 + below(r, 2), NULL);
}

static bool delete_things(run *r)
{
    thing things[2];
    things[0] = pick_thing(r);
    things[1] = pick_thing(r);
    /* A small world opens quickly, so the most crowded kind is thinned first. */
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++)
        if (things_count(r->doc, kind) > things_count(r->doc, things[0].kind) + 2)
            things[0] = thing_root(r->doc, (thing){kind, below(r, things_count(r->doc, kind))});
    return things_delete(r->doc, things, 1 + below(r, 2));
}

static bool rename_thing(run *r)
{
    char name[16];
    pick_name(r, name);
    return thing_rename(r->doc, pick_thing(r), name);
}

static bool paint(run *r)
{
    brush with = brush_defaults();
    with.kind = (brush_kind)r->variant;
    with.radius_m = between(r, 2, 7);
    with.strength = between(r, 0.2, 1);
    with.hardness = between(r, 0, 1);
    with.layer = below(r, 3);
    with.scatter = below(r, json_array_size(document_get(r->doc, "/terrain/scatter")));
    with.tint_srgb[below(r, 3)] = (float)between(r, 0, 1);
    with.inverts = below(r, 3) == 0;
    double at_m[3];
    pick_spot(r, at_m);
    stroke *s = stroke_begin(r->doc, &with, at_m[0], at_m[2]);
    if (!s)
        return false;
    stroke_move(s, at_m[0] + between(r, -6, 6), at_m[2] + 3);
    stroke_dwell(s, 0.1);
    if (below(r, 8) > 0)
        return stroke_end(s);
    stroke_cancel(s);
    return false;
}

static bool add_scatter(run *r)
{
    return json_array_size(document_get(r->doc, "/terrain/scatter")) < 3 &&
           scatter_add_model(r->doc, scratch_path("leaf.gltf"));
}

static bool edit_road(run *r)
{
    const uint32_t road = below(r, things_count(r->doc, THING_ROAD));
    const size_t point = below(r, road_point_count(r->doc, road) + 1);
    double a_m[3], b_m[3];
    pick_spot(r, a_m);
    pick_spot(r, b_m);
    switch (r->variant) {
    case 0:
        return road_add(r->doc, (const double[][2]){{a_m[0], a_m[2]}, {b_m[0], b_m[2]}}, 2, 3);
    case 1:
        return road_move_point(r->doc, road, point, a_m[0], a_m[2]);
    case 2:
        return road_insert_point(r->doc, road, point, a_m[0], a_m[2]);
    default:
        return road_remove_point(r->doc, road, point);
    }
}

static bool edit_camera(run *r)
{
    const wold_camera_desc view = pick_view(r);
    const size_t key = below(r, camera_key_count(r->doc));
    const double time_s = below(r, 12);
    char name[16];
    pick_name(r, name);
    switch (r->variant) {
    case 0:
        return camera_set_view(r->doc, &view);
    case 1:
        return camera_add_named(r->doc, name, &view);
    case 2:
        return camera_key_set(r->doc, time_s, &view);
    case 3:
        return camera_key_retime(r->doc, key, time_s);
    default:
        return camera_key_remove(r->doc, key);
    }
}

/* Some of the values are out of range, and one key is unknown. */
static bool set_key(run *r)
{
    static const char *const keys[] = {"/clouds/cover",   "/wind/gusts",
                                       "/post/vignette",  "/materials/chalk/roughness",
                                       "/terrain/detail", "/exposure/compensation",
                                       "/terrain/detial"};
    const char *key = keys[below(r, LENGTH_OF(keys))];
    document_begin(r->doc, "Set");
    return document_finish(r->doc, below(r, 5) == 0
                                       ? document_remove(r->doc, key)
                                       : document_set(r->doc, key, json_real(between(r, -0.2, 1))));
}

#define TEMPLATES 0 /* stands for their count */

static const struct {
    const char *name;
    bool (*make)(run *r);
    uint32_t variants, weight;
} actions[] = {{"add", add, TEMPLATES, 12},
               {"add a model", add_model, 1, 1},
               {"add a file", add_file, 1, 2},
               {"replace the ground", replace_ground, 1, 1},
               {"set a pose", set_pose, 1, 8},
               {"drag", drag, 1, 4},
               {"drop to the ground", drop_to_ground, 1, 5},
               {"duplicate", duplicate, 1, 3},
               {"delete", delete_things, 1, 16},
               {"rename", rename_thing, 1, 4},
               {"paint", paint, BRUSH_KIND_COUNT, 27},
               {"add a scatter", add_scatter, 1, 1},
               {"edit a road", edit_road, 4, 8},
               {"edit the camera", edit_camera, 5, 10},
               {"set a key", set_key, 1, 6}};

#define MAX_VARIANTS 64

static uint32_t variants_of(size_t action)
{
    uint32_t count = actions[action].variants;
    while (actions[action].variants == TEMPLATES && thing_template_at(count))
        count++;
    assert_in_range(count, 1, MAX_VARIANTS);
    return count ? count : 1;
}

static size_t pick_action(run *r)
{
    uint32_t total = 0;
    for (size_t i = 0; i < LENGTH_OF(actions); i++)
        total += actions[i].weight;
    size_t action = 0;
    for (uint32_t left = below(r, total); left >= actions[action].weight; action++)
        left -= actions[action].weight;
    return action;
}

/* All of a world, taken without the digest. */
typedef struct snapshot {
    char *text;
    uint8_t *pixels; /* of all the terrain's images */
    size_t pixel_bytes, image_count;
    float heights_m[VERTICES * VERTICES];
} snapshot;

static void take_image(document *doc, const char *key, canvas_format format, snapshot *s)
{
    if (!document_get(doc, key))
        return;
    const canvas *image = document_canvas(doc, key, format);
    assert_non_null(image);
    const size_t bytes = (size_t)4 * image->width * image->height;
    uint8_t *grown = realloc(s->pixels, s->pixel_bytes + bytes);
    assert_non_null(grown);
    s->pixels = grown;
    memcpy(s->pixels + s->pixel_bytes, image->pixels, bytes);
    s->pixel_bytes += bytes;
    s->image_count++;
}

static void take_snapshot(document *doc, snapshot *s)
{
    *s = (snapshot){.text = json_dumps(document_get(doc, ""), JSON_INDENT(1))};
    take_image(doc, "/terrain/sculpt/file", CANVAS_FLOATS, s);
    take_image(doc, "/terrain/tint", CANVAS_BYTES, s);
    take_image(doc, "/terrain/soil/mask", CANVAS_BYTES, s);
    take_image(doc, "/terrain/grass/mask", CANVAS_BYTES, s);
    for (unsigned i = 0; i < 8; i++) {
        char key[DOCUMENT_KEY_BYTES];
        snprintf(key, sizeof key, "/terrain/paint/%u/file", i);
        take_image(doc, key, CANVAS_BYTES, s);
        snprintf(key, sizeof key, "/terrain/scatter/%u/mask", i);
        take_image(doc, key, CANVAS_BYTES, s);
    }
    assert_true(wold_heightfield_read(wold_scene_file_heightfield(document_file(doc)),
                                      &(wold_height_window){0, 0, VERTICES, VERTICES, 1},
                                      s->heights_m));
}

static void free_snapshot(snapshot *s)
{
    free(s->text);
    free(s->pixels);
}

static void assert_is_as_in(document *doc, const snapshot *expected, bool with_text)
{
    snapshot now;
    take_snapshot(doc, &now);
    if (with_text)
        assert_string_equal(now.text, expected->text);
    assert_int_equal(now.pixel_bytes, expected->pixel_bytes);
    assert_memory_equal(now.pixels, expected->pixels, now.pixel_bytes);
    assert_memory_equal(now.heights_m, expected->heights_m, sizeof now.heights_m);
    free_snapshot(&now);
}

static void write_text(const char *name, const char *text)
{
    scratch_write(name, text, strlen(text));
}

static void write_inputs(run *r)
{
    write_text(
        "leaf.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\":"
        "0}], \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}], \"accessors\":"
        "[{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\", \"min\":"
        "[0, 0, 0], \"max\": [1, 1, 0]}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
        "\"buffers\": [{\"uri\": \"leaf.bin\", \"byteLength\": 36}]}");
    scratch_write("leaf.bin", (float[9]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 9 * sizeof(float));
    write_text("bees.json", "[{\"do\": \"emit\", \"rate\": 5}]");

    char grid[100 + 2 * VERTICES * VERTICES];
    size_t length = (size_t)snprintf(grid, sizeof grid,
                                     "ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize 2\n",
                                     VERTICES, VERTICES);
    for (int i = 0; i < VERTICES * VERTICES; i++)
        length += (size_t)snprintf(grid + length, sizeof grid - length, "%u\n", below(r, 3));
    write_text("hill.asc", grid);

    uint8_t pixels[16 * 16 * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 4 == 3 ? 255 : (uint8_t)below(r, 256);
    const wold_image tint = wold_image_of(pixels, 16, 16, WOLD_PIXELS_RGBA8);
    assert_int_equal(wold_image_save(scratch_path("tint.png"), &tint, listen_anew()), WOLD_OK);
}

/* Gives how many were refused. `digests` gets that of the world after each step. */
static uint32_t make_edits(run *r, uint64_t digests[STEPS + 1])
{
    uint32_t tries[LENGTH_OF(actions)] = {0}, made[LENGTH_OF(actions)][MAX_VARIANTS] = {{0}};
    uint32_t refused = 0;
    for (uint32_t step = 0; step < STEPS;) {
        const size_t action = pick_action(r);
        r->variant = tries[action]++ % variants_of(action);
        const bool went_well = actions[action].make(r);
        const uint64_t digest = document_digest(r->doc);
        assert_false(document_is_editing(r->doc));
        if (!went_well && digest != digests[step])
            fail_msg("a refusal to %s changed the world", actions[action].name);
        refused += !went_well;
        if (digest == digests[step])
            continue;
        made[action][r->variant]++;
        digests[++step] = digest;
        if (step == STEPS / 2)
            assert_edited(r->doc, document_save(r->doc, false) == SAVE_DONE);
    }
    for (size_t action = 0; action < LENGTH_OF(actions); action++)
        for (uint32_t variant = 0; variant < variants_of(action); variant++)
            if (made[action][variant] == 0)
                fail_msg("no step was made by %s, variant %u", actions[action].name, variant);
    return refused;
}

static void random_edits_undo_and_redo_exactly(void **state)
{
    (void)state;
    run r = {.seed = 11};
    write_inputs(&r);
    document *doc = r.doc = bench_open_text(
        "world.json",
        "{'version': 1, 'clouds': 0.3, 'camera': {'position': [0, 30, 40], 'look_at': [0, 0, 0]},"
        "'terrain': {'size': 33, 'cell_size': 2, 'fractal': {'height_range': [0, 6], 'hill_size': "
        "60}, 'tint': 'tint.png', 'grass': true, 'layers': [{'name': 'grass'}, {'name': 'dirt', "
        "'cover': 0.3}, {'name': 'rock', 'slope': [30, 90]}], 'scatter': [{'shape': 'sphere'}]},"
        "'objects': [{'shape': 'box', 'position': [1.00004, 2, 3]}, {'shape': 'box', 'attach': 0}],"
        "'emitters': ['fire'], 'dissolve': 1}");
    static uint64_t digests[STEPS + 1];
    digests[0] = document_digest(doc);
    snapshot first, last;
    take_snapshot(doc, &first);
    const uint32_t refused = make_edits(&r, digests);
    take_snapshot(doc, &last);
    print_message("%d steps, %u refusals, %u images at the end\n", STEPS, refused,
                  (unsigned)last.image_count);
    assert_true(refused > 0);

    for (uint32_t step = STEPS; step > 0; step--) {
        assert_edited(doc, document_undo(doc));
        if (document_digest(doc) != digests[step - 1])
            fail_msg("undoing step %u, %s, gives another world", step, document_redo_name(doc));
        assert_int_equal(document_is_changed(doc), digests[step - 1] != digests[STEPS / 2]);
    }
    assert_null(document_undo_name(doc));
    assert_is_as_in(doc, &first, true);

    for (uint32_t step = 1; step <= STEPS; step++) {
        assert_edited(doc, document_redo(doc));
        if (document_digest(doc) != digests[step])
            fail_msg("redoing step %u, %s, gives another world", step, document_undo_name(doc));
    }
    assert_null(document_redo_name(doc));
    assert_is_as_in(doc, &last, true);

    /* Saving chooses the images' names, so the text may differ. */
    assert_edited(doc, document_save(doc, false) == SAVE_DONE);
    document_close(doc);
    doc = bench_open("world.json");
    assert_is_as_in(doc, &last, false);
    document_close(doc);
    free_snapshot(&first);
    free_snapshot(&last);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_edits_undo_and_redo_exactly)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
