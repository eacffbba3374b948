/* Adding, duplicating, deleting and renaming things. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "editor/edits/brush.h"
#include "editor/edits/things.h"
#include "os.h"
#include "stated.h"
#include "support/stage.h"

#define HILLS                                                                                      \
    "'terrain': {'size': 65, 'cell_size': 2, 'grass': true, "                                      \
    "'fractal': {'height_range': [20, 26], 'hill_size': 150}}"

static const double origin_m[3] = {0, 0, 0};

static document *open_world(const char *members)
{
    char text[2048];
    snprintf(text, sizeof text, "{'version': 1, %s}", members);
    return bench_open_text("world.json", text);
}

static const thing_template *template_named(const char *name)
{
    size_t i = 0;
    while (strcmp(thing_template_at(i)->name, name) != 0)
        i++;
    return thing_template_at(i);
}

static void assert_text(const document *doc, const char *key, const char *text)
{
    assert_true(json_is_string(document_get(doc, key)));
    assert_string_equal(json_string_value(document_get(doc, key)), text);
}

static void assert_label(const document *doc, thing which, const char *expected)
{
    char label[64];
    thing_label(doc, which, label, sizeof label);
    assert_string_equal(label, expected);
}

static void assert_refused(const document *doc, bool went_well, const char *words)
{
    assert_false(went_well);
    if (!strstr(document_problem(doc), words))
        fail_msg("\"%s\" lacks \"%s\"", document_problem(doc), words);
}

static void assert_opens_quietly(const document *doc)
{
    char *text = json_dumps(document_get(doc, ""), 0);
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = listen_anew();
    desc.text = text;
    desc.base_folder = document_folder(doc);
    wold_scene_file *file = NULL;
    assert_int_equal(wold_scene_file_open(&desc, &file), WOLD_OK);
    if (heard.warnings > 0)
        fail_msg("%s", heard.message);
    wold_scene_file_close(file);
    free(text);
}

static uint32_t count_all(const document *doc)
{
    uint32_t count = 0;
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++)
        count += things_count(doc, kind);
    return count;
}

static void every_template_is_added_copied_renamed_and_deleted_whole(void **state)
{
    (void)state;
    for (size_t i = 0; thing_template_at(i); i++) {
        const thing_template *what = thing_template_at(i);
        document *doc = open_world(HILLS);
        double spot_m[3] = {12, 0, -8};
        assert_true(wold_heightfield_height(wold_scene_file_heightfield(document_file(doc)),
                                            spot_m[0], spot_m[2], &spot_m[1]));
        thing pair[2];
        assert_edited(doc, thing_add(doc, what, spot_m, true, &pair[0]));
        assert_int_equal(pair[0].kind, what->kind);
        assert_label(doc, pair[0], what->name);
        const uint32_t count = count_all(doc);

        assert_edited(doc, things_duplicate(doc, pair, 1, &pair[1]));
        assert_int_equal(count_all(doc), 2 * count);
        char name[64];
        snprintf(name, sizeof name, "%s 2", what->name);
        assert_label(doc, pair[1], name);
        assert_edited(doc, thing_rename(doc, pair[1], "50% a/b~"));
        assert_label(doc, pair[1], "50% a/b~");
        assert_opens_quietly(doc);
        for (size_t j = 0; j < 2; j++) {
            thing_pose pose;
            if (!thing_get_pose(doc, pair[j], 0, &pose))
                continue;
            const double aside_m = what->kind == THING_VEHICLE && j == 1 ? 4 : 0;
            assert_near(pose.transform.position_m[0], spot_m[0] + aside_m, 1e-6);
            assert_near(pose.transform.position_m[1], spot_m[1], 4.001);
            assert_near(pose.transform.position_m[2], spot_m[2], 1e-6);
        }

        assert_edited(doc, things_delete(doc, pair, 1));
        assert_int_equal(count_all(doc), count);
        assert_label(doc, pair[0], "50% a/b~");
        assert_edited(doc, things_delete(doc, pair, 1));
        assert_int_equal(count_all(doc), 0);
        assert_opens_quietly(doc);
        document_close(doc);
    }
}

static void without_a_terrain_things_stand_on_the_spot(void **state)
{
    (void)state;
    document *doc = open_world("'fog': 0.01");
    for (size_t i = 0; thing_template_at(i); i++) {
        const thing_template *what = thing_template_at(i);
        const bool went_well = thing_add(doc, what, (double[]){1, 7, 2}, false, NULL);
        if (what->kind == THING_CLEARING || what->kind == THING_VEHICLE)
            assert_refused(doc, went_well, "needs a terrain");
        else
            assert_edited(doc, went_well);
    }
    assert_stated(doc, "/objects/0/position", "[1, 8.6, 2]");
    assert_opens_quietly(doc);
    assert_refused(doc, thing_add(doc, thing_template_at(0), (double[]){NAN, 0, 0}, false, NULL),
                   "not finite");
    document_close(doc);
}

static void a_composite_moves_and_grows_as_one(void **state)
{
    (void)state;
    document *doc = open_world(HILLS);
    thing lamp;
    assert_edited(doc, thing_add(doc, template_named("Street lamp"), origin_m, true, NULL));
    assert_edited(doc, thing_add(doc, template_named("Street lamp"), origin_m, true, &lamp));
    const thing light = {THING_LIGHT, 1};
    assert_int_equal(thing_root(doc, light).index, lamp.index);
    assert_int_equal(thing_root(doc, (thing){THING_OBJECT, lamp.index - 1}).index, 0);

    thing_pose post, before, after;
    assert_true(thing_get_pose(doc, lamp, 0, &post));
    assert_true(thing_get_pose(doc, light, 0, &before));
    const double above_m = before.transform.position_m[1] - post.transform.position_m[1];
    post.transform.position_m[0] = 9;
    for (size_t i = 0; i < 9; i++)
        post.transform.basis[i] *= 2;
    assert_edited(doc, thing_set_pose(doc, lamp, 0, &post.transform));
    assert_true(thing_get_pose(doc, light, 0, &after));
    assert_near(after.transform.position_m[0], 9, 0.001);
    assert_near(after.transform.position_m[1], post.transform.position_m[1] + 2 * above_m, 0.001);
    document_close(doc);
}

#define LINKED                                                                                     \
    "'objects': [{'shape': 'box', 'id': 7}, {'shape': 'box', 'name': 'cart', 'position': [5, 0, "  \
    "0]}, {'shape': 'box', 'attach': 1}, {'shape': 'box', 'name': 'flag', 'attach': {'to': 2}}], " \
    "'lights': [{'type': 'point', 'attach': 'flag'}], 'dissolve': 'cart', "                        \
    "'camera': {'attach': 'cart', 'position': [0, 0, 4]}"

static void copies_refer_to_copies(void **state)
{
    (void)state;
    document *doc = open_world(LINKED);
    const thing chosen[] = {{THING_OBJECT, 3}, {THING_OBJECT, 0}, {THING_OBJECT, 1}};
    thing copies[3];
    assert_edited(doc, things_duplicate(doc, chosen, 3, copies));
    assert_true(copies[0].index == 7 && copies[1].index == 4 && copies[2].index == 5);
    assert_stated(doc, "/objects/4", "{'shape': 'box'}");
    assert_stated(doc, "/objects/6", "{'shape': 'box', 'attach': 5}");
    assert_stated(doc, "/objects/7", "{'shape': 'box', 'name': 'flag 2', 'attach': {'to': 6}}");
    assert_text(doc, "/lights/1/attach", "flag 2");
    assert_text(doc, "/dissolve", "cart");
    assert_int_equal(things_count(doc, THING_CAMERA), 1);

    /* A part alone stays on its carrier. */
    assert_edited(doc, things_duplicate(doc, copies, 1, NULL));
    assert_stated(doc, "/objects/8", "{'shape': 'box', 'name': 'flag 3', 'attach': {'to': 6}}");
    document_close(doc);
}

static void a_crowd_of_copies_takes_the_free_numbers(void **state)
{
    (void)state;
    enum {
        CROWD = 1000
    };
    static thing crowd[CROWD], copies[CROWD];
    document *doc = open_world("'objects': []");
    json_t *objects = json_array();
    for (uint32_t i = 0; i < CROWD; i++) {
        crowd[i] = (thing){THING_OBJECT, i};
        json_array_append_new(
            objects,
            json_pack("{so ss}", "name", json_sprintf("Box %u", 2 * i + 2), "shape", "box"));
    }
    document_begin(doc, "Crowd");
    assert_edited(doc, document_finish(doc, document_set(doc, "/objects", objects)));
    assert_edited(doc, things_duplicate(doc, crowd, CROWD, copies));
    for (uint32_t i = 0; i < CROWD; i++) {
        char name[32];
        snprintf(name, sizeof name, "Box %u", 2 * i + 3);
        assert_label(doc, copies[i], name);
    }
    document_close(doc);
}

static void deleting_mends_what_refers(void **state)
{
    (void)state;
    document *doc = open_world(LINKED);
    const thing first = {THING_OBJECT, 0};
    assert_edited(doc, things_delete(doc, &first, 1));
    assert_stated(doc, "/objects/1", "{'shape': 'box', 'attach': 0}");
    assert_stated(doc, "/objects/2/attach", "{'to': 1}");
    assert_edited(doc, things_delete(doc, &first, 1));
    assert_stated(doc, "",
                  "{'version': 1, 'camera': {'position': [5, 0, 4], 'look_at': [5, 0, -6]}}");
    assert_refused(doc, things_delete(doc, &first, 1), "objects[0] is not there");
    document_close(doc);

    doc =
        open_world(HILLS ", 'vehicles': [{'name': 'a'}, {'position': [9, 9]}], 'lights': [{'type': "
                         "'spot', 'watch': 1}, {'type': 'spot', 'watch': 'a'}, {'type': 'point', "
                         "'attach': 'a'}], 'camera': {'watch': 0, 'fov_y': 40}");
    assert_edited(doc, things_delete(doc, &(thing){THING_VEHICLE, 0}, 1));
    assert_stated(doc, "/lights", "[{'type': 'spot', 'watch': 0}, {'type': 'spot'}]");
    assert_stated(doc, "/camera", "{'fov_y': 40}");
    document_close(doc);
}

static void renaming_is_followed(void **state)
{
    (void)state;
    document *doc = open_world(LINKED);
    const thing box = {THING_OBJECT, 0}, cart = {THING_OBJECT, 1};
    assert_edited(doc, thing_rename(doc, cart, "wagon"));
    assert_text(doc, "/dissolve", "wagon");
    assert_text(doc, "/camera/attach", "wagon");
    assert_refused(doc, thing_rename(doc, cart, "flag"), "is taken");
    assert_refused(doc, thing_rename(doc, box, "wagon"), "is taken");
    assert_refused(doc, thing_rename(doc, box, "\xff"), "UTF-8");
    assert_edited(doc, thing_rename(doc, cart, ""));
    assert_int_equal(json_integer_value(document_get(doc, "/dissolve")), 1);
    assert_label(doc, cart, "Box");

    char label[3];
    assert_edited(doc, thing_rename(doc, box, "a\xc3\xa9"));
    thing_label(doc, box, label, sizeof label);
    assert_string_equal(label, "a");
    document_close(doc);
}

static void cameras_go_by_their_names(void **state)
{
    (void)state;
    document *doc = open_world("'camera': {'position': [1, 2, 3], 'look_at': [0, 0, 0]}, "
                               "'cameras': {'a': {'fov_y': 20}, 'b': {}}");
    const thing first = {THING_CAMERA, 0}, second = {THING_CAMERA, 1};
    char key[DOCUMENT_KEY_BYTES];
    assert_int_equal(things_count(doc, THING_CAMERA), 3);
    assert_true(thing_find_key(doc, first, key));
    assert_string_equal(key, "/camera");
    assert_edited(doc, thing_rename(doc, first, "x/y"));
    assert_text(doc, "/camera", "x/y");
    assert_true(thing_find_key(doc, first, key));
    assert_string_equal(key, "/cameras/x~1y");
    assert_refused(doc, thing_rename(doc, first, "b"), "is taken");
    assert_refused(doc, thing_rename(doc, first, ""), "needs a name");
    assert_edited(doc, thing_rename(doc, first, "main"));
    assert_text(doc, "/camera", "main");
    assert_label(doc, second, "a");
    document_close(doc);

    doc = open_world("'camera': {'use': 2}, 'cameras': {'a': {}, 'b': {}, 'c': {}}");
    assert_edited(doc, things_delete(doc, &first, 1));
    assert_stated(doc, "/camera", "{'use': 1}");
    assert_edited(doc, things_delete(doc, &second, 1));
    assert_stated(doc, "", "{'version': 1, 'cameras': {'b': {}}}");
    document_close(doc);
}

static const char *write_text(const char *name, const char *text)
{
    return scratch_write(name, text, strlen(text));
}

static bool drop_file(document *doc, const char *path, bool *has_added)
{
    thing added;
    return thing_add_file(doc, path, origin_m, true, &added, has_added);
}

static void deleting_the_chosen_camera_chooses_another(void **state)
{
    (void)state;
    document *doc = open_world("'camera': 'b', 'cameras': {'a': {'position': [1, 1, 9]}, "
                               "'b': {'position': [2, 1, 9]}, 'c': {'position': [3, 1, 9]}}");
    assert_edited(doc, things_delete(doc, &(thing){THING_CAMERA, 1}, 1));
    assert_text(doc, "/camera", "a");
    assert_opens_quietly(doc);
    document_close(doc);
}

static void dropped_files_become_things(void **state)
{
    (void)state;
    assert_true(os_make_folders(scratch_path("inner")));
    document *doc = bench_open_text("inner/world.json", "{'version': 1, " HILLS "}");
    bool has_added = false;
    const char *model = write_text("oak.GLTF", "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": "
                                               "[{\"nodes\": [0]}], \"nodes\": [{}]}");
    assert_edited(doc, drop_file(doc, model, &has_added));
    assert_true(has_added);
    assert_stated(doc, "/objects",
                  "[{'name': 'oak', 'model': '../oak.GLTF', 'position': [0, 0, 0], "
                  "'on_ground': true}]");

    uint8_t pixels[4 * 2 * 4] = {0};
    const wold_image image = wold_image_of(pixels, 4, 2, WOLD_PIXELS_RGBA8);
    assert_int_equal(wold_image_save(scratch_path("sign.png"), &image, listen_anew()), WOLD_OK);
    for (int i = 0; i < 2; i++)
        assert_edited(doc, drop_file(doc, scratch_path("sign.png"), &has_added));
    assert_stated(doc, "/materials",
                  "{'sign': {'base_color_map': '../sign.png', 'alpha_mode': 'blend'}}");
    assert_stated(doc, "/decals/1/size", "[2, 1, 1]");

    const char *effect =
        write_text("bees.json", "[{\"do\": \"emit\", \"rate\": 5, \"texture\": \"sign.png\"}]");
    assert_edited(doc, drop_file(doc, effect, &has_added));
    assert_text(doc, "/effects/bees/0/texture", "../sign.png");
    assert_text(doc, "/emitters/0/effect", "bees");

    const uint64_t digest = document_digest(doc);
    assert_refused(doc, drop_file(doc, write_text("notes.txt", "x"), &has_added), "drop a model");
    assert_refused(doc, drop_file(doc, scratch_path("gone.glb"), &has_added), "is not a file");
    assert_refused(doc, drop_file(doc, write_text("bad.glb", "x"), &has_added), "bad.glb");
    assert_refused(doc, drop_file(doc, write_text("bad.png", "x"), &has_added), "bad.png");
    assert_refused(doc, drop_file(doc, write_text("bad.tif", "x"), &has_added), "bad.tif");
    assert_refused(doc, drop_file(doc, write_text("a.json", "{}"), &has_added), "no particle");
    assert_false(has_added);
    assert_true(document_digest(doc) == digest);
    document_close(doc);
}

static void dropped_heights_become_the_ground(void **state)
{
    (void)state;
    document *doc = open_world(HILLS);
    float offsets_m[4] = {1, 2, 3, 4};
    document_begin(doc, "Sculpt");
    assert_edited(
        doc, document_finish(doc, document_put_canvas(doc, "/terrain/sculpt/file", "sculpt",
                                                      &(canvas){offsets_m, 2, 2, CANVAS_FLOATS})));
    document_begin(doc, "Scatters");
    assert_edited(
        doc,
        document_finish(doc, document_set(doc, "/terrain/scatter",
                                          bench_json("[{'shape': 'box'}, {'shape': 'sphere'}]"))));
    for (brush with = {.kind = BRUSH_MUD, .radius_m = 10, .strength = 1};
         with.kind <= BRUSH_SCATTER; with.kind++) {
        with.inverts = with.kind == BRUSH_GRASS;
        stroke *dab = stroke_begin(doc, &with, 0, 0);
        assert_edited(doc, dab && stroke_has_changed(dab) && stroke_end(dab));
    }
    const uint64_t digest = document_digest(doc);
    bool has_added = true;
    const char *heights = write_text("hill.asc", "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\n"
                                                 "cellsize 10\n1 1 1\n1 9 1\n1 1 1\n");
    assert_edited(doc, drop_file(doc, heights, &has_added));
    assert_false(has_added);
    assert_stated(doc, "/terrain",
                  "{'grass': {}, 'scatter': [{'shape': 'sphere'}], 'file': 'hill.asc'}");
    double y_m = 0;
    assert_true(
        wold_heightfield_height(wold_scene_file_heightfield(document_file(doc)), 0, 0, &y_m));
    assert_near(y_m, 9, 1e-4);
    assert_edited(doc, document_undo(doc));
    assert_true(document_digest(doc) == digest);
    document_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_template_is_added_copied_renamed_and_deleted_whole),
        cmocka_unit_test(without_a_terrain_things_stand_on_the_spot),
        cmocka_unit_test(a_composite_moves_and_grows_as_one),
        cmocka_unit_test(copies_refer_to_copies),
        cmocka_unit_test(a_crowd_of_copies_takes_the_free_numbers),
        cmocka_unit_test(deleting_mends_what_refers),
        cmocka_unit_test(renaming_is_followed),
        cmocka_unit_test(cameras_go_by_their_names),
        cmocka_unit_test(deleting_the_chosen_camera_chooses_another),
        cmocka_unit_test(dropped_files_become_things),
        cmocka_unit_test(dropped_heights_become_the_ground)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
