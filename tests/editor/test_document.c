/* Keys, edits and history. */
#include <stdlib.h>

#include "input.h"
#include "painted.h"

#define DUMP_FLAGS (JSON_COMPACT | JSON_ENCODE_ANY)

/* With the same order of keys. */
static void assert_stated(const document *doc, const char *key, const char *wanted)
{
    json_t *value = bench_json(wanted);
    char *expected = json_dumps(value, DUMP_FLAGS);
    char *found = json_dumps(document_get(doc, key), DUMP_FLAGS);
    assert_string_equal(found ? found : "nothing", expected);
    free(found);
    free(expected);
    json_decref(value);
}

static void assert_problem(const document *doc, const char *words)
{
    if (!strstr(document_problem(doc), words))
        fail_msg("\"%s\" lacks \"%s\"", document_problem(doc), words);
}

static void keys_make_parents_and_keep_their_order(void **state)
{
    (void)state;
    document *doc = bench_open_text("keys.json", "{'exposure': 9, 'version': 1, 'clouds': 0.5}");
    document_begin(doc, "Several");
    assert_edited(doc, document_insert(doc, "/objects/-", bench_json("{'shape': 'box'}")));
    assert_edited(doc, document_insert(doc, "/objects/0", bench_json("{'shape': 'sphere'}")));
    assert_edited(doc, document_set(doc, "/materials/a~1b~0/roughness", json_integer(1)));
    assert_edited(doc, document_set(doc, "/materials/0/roughness", json_integer(0)));
    assert_edited(doc, document_set(doc, "/exposure", json_null()));
    assert_edited(doc, document_remove(doc, "/fog/noise"));
    assert_edited(doc, document_end(doc));
    assert_stated(
        doc, "",
        "{'version': 1, 'clouds': 0.5, 'objects': [{'shape': 'sphere'}, {'shape': 'box'}],"
        " 'materials': {'a/b~': {'roughness': 1}, '0': {'roughness': 0}}}");
    assert_string_equal(document_undo_name(doc), "Several");
    assert_edited(doc, document_undo(doc));
    assert_stated(doc, "", "{'exposure': 9, 'version': 1, 'clouds': 0.5}");
    assert_false(document_is_changed(doc));
    assert_false(document_undo(doc));
    assert_string_equal(document_redo_name(doc), "Several");
    document_close(doc);
}

static void shorthands_are_written_out(void **state)
{
    (void)state;
    static const char *const cases[][4] = {
        /* the file, a key, its value, and the file afterwards */
        {"{'clouds': 0.5}", "/clouds/wind", "[1, 2]", "{'clouds': {'cover': 0.5, 'wind': [1, 2]}}"},
        {"{'terrain': 'a.tif'}", "/terrain/id", "3", "{'terrain': {'file': 'a.tif', 'id': 3}}"},
        {"{'terrain': {'grass': true}}", "/terrain/grass/far", "9",
         "{'terrain': {'grass': {'far': 9}}}"},
        {"{'terrain': {'grass': false}}", "/terrain/grass/far", "null",
         "{'terrain': {'grass': false}}"},
        {"{'materials': {'m': {'normal_map': 'n.png'}}}", "/materials/m/normal_map/scale", "2",
         "{'materials': {'m': {'normal_map': {'file': 'n.png', 'scale': 2}}}}"},
        {"{'post': {'lut': 'a.cube'}}", "/post/lut/strength", "1",
         "{'post': {'lut': {'file': 'a.cube', 'strength': 1}}}"},
        {"{'camera': {'path': [{'time': 0}]}}", "/camera/path/loop", "true",
         "{'camera': {'path': {'keys': [{'time': 0}], 'loop': true}}}"},
        {"{'camera': {'path': [{'time': 0}]}}", "/camera/path/0/time", "1",
         "{'camera': {'path': [{'time': 1}]}}"},
        {"{'objects': [{'scale': 2}]}", "/objects/0/scale/1", "3",
         "{'objects': [{'scale': [2, 3, 2]}]}"},
        {"{'objects': [{}]}", "/objects/0/position/1", "3",
         "{'objects': [{'position': [0, 3, 0]}]}"},
        {"{'clouds': 0.5}", "/clouds/cover", "0.5", "{'clouds': 0.5}"},
    };
    document *doc = bench_open_text("short.json", "{'version': 1}");
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        document_begin(doc, "Try");
        assert_edited(doc, document_set(doc, "", bench_json(cases[i][0])));
        assert_edited(doc, document_set(doc, cases[i][1], bench_json(cases[i][2])));
        assert_stated(doc, "", cases[i][3]);
        document_cancel(doc);
    }
    document_close(doc);
}

static void what_is_refused_changes_nothing(void **state)
{
    (void)state;
    document *doc = painted_open_new("refused.json");
    const uint64_t start = document_digest(doc), revision = document_revision(doc);
    assert_false(document_set(doc, "/clouds", json_real(0.5)));
    assert_problem(doc, "no edit");
    assert_false(document_end(doc));

    static const char *const bad_keys[] = {
        "clouds",        "/a~2",       "/objects/5",          "/objects/x",
        "/objects/5/id", "/version/a", "/fog/volumes/3/size", ""};
    document_begin(doc, "Bad");
    for (size_t i = 0; i < LENGTH_OF(bad_keys); i++) {
        assert_false(document_set(doc, bad_keys[i], json_integer(1)));
        assert_problem(doc, bad_keys[i]);
    }
    assert_false(document_remove(doc, "/objects/1"));
    assert_false(document_insert(doc, "/objects/-", NULL));
    assert_false(document_put_canvas(doc, "/terrain/photo", "photo",
                                     &(canvas){(uint32_t[]){0}, 1, 1, CANVAS_BYTES}));
    assert_false(document_undo(doc));
    assert_int_equal(document_save(doc, true), SAVE_FAILED);
    assert_int_equal(document_digest(doc), start);

    painted_dab(doc, 3, 3, 9, true);
    painted_set(doc, "/objects/0/postion", "[0, 0, 0]");
    assert_false(document_check(doc));
    assert_true(document_is_editing(doc));
    assert_false(document_end(doc));
    assert_problem(doc, "objects[0].postion is not a key");
    assert_int_equal(document_digest(doc), start);
    assert_int_equal(document_revision(doc), revision);
    assert_null(document_undo_name(doc));
    assert_int_equal(heard.errors, 0);
    document_close(doc);
}

static void an_edit_that_ends_as_it_began_is_no_step(void **state)
{
    (void)state;
    document *doc = painted_open_new("same.json");
    painted_dab(doc, 1, 1, 5, true);
    painted_set(doc, "/clouds", "0.5");
    assert_edited(doc, document_undo(doc));
    document_begin(doc, "There and back");
    painted_set(doc, "/terrain/size", "129");
    painted_dab(doc, 1, 1, 6, true);
    painted_set(doc, "/terrain/size", "97.0");
    painted_dab(doc, 1, 1, 5, true);
    assert_edited(doc, document_end(doc));
    assert_string_equal(document_undo_name(doc), "Dab");
    assert_string_equal(document_redo_name(doc), "Set");
    document_close(doc);
}

static uint64_t objects_in(const wold_scene_file *file)
{
    wold_scene_file_info info = wold_scene_file_info_defaults();
    assert_int_equal(wold_scene_file_describe(file, &info), WOLD_OK);
    return info.objects;
}

static void the_file_follows_checks_and_may_be_held(void **state)
{
    (void)state;
    document *doc = painted_open_new("held.json");
    const wold_scene_file *held = document_hold_file(doc);
    document_begin(doc, "Drag");
    painted_set(doc, "/objects/-", "{'shape': 'box'}");
    assert_ptr_equal(document_file(doc), held);
    assert_true(document_is_changed(doc));
    assert_edited(doc, document_check(doc));
    const uint64_t revision = document_revision(doc);
    assert_edited(doc, document_check(doc));
    assert_int_equal(document_revision(doc), revision);
    assert_int_equal(objects_in(document_file(doc)), 2);
    document_cancel(doc);
    assert_int_not_equal(document_revision(doc), revision);
    assert_int_equal(objects_in(document_file(doc)), 1);
    assert_int_equal(objects_in(held), 1);
    document_release_file(doc, held);

    painted_set(doc, "/lights", "[{'type': 'point', 'lux': 5}]");
    painted_set(doc, "/clouds", "0.5");
    assert_int_equal(heard.warnings, 1);
    document_close(doc);
}

static double shown_number(const document *doc, const char *group, const char *name)
{
    json_t *values = input_values(document_file(doc), WOLD_SCENE_EFFECTIVE);
    const double number = json_number_value(json_object_get(json_object_get(values, group), name));
    json_decref(values);
    return number;
}

static void overrides_are_shown_but_not_stated(void **state)
{
    (void)state;
    const char *const defaults[] = {"quality.lod_error=7"}, *const cover[] = {"clouds.cover=1"};
    const document_desc desc = {.path = scratch_write("shown.json", "{\"version\": 1}", 14),
                                .defaults = defaults,
                                .default_count = 1};
    document *doc = NULL;
    assert_int_equal(document_open(&desc, &doc), STATUS_DONE);
    assert_true(shown_number(doc, "quality", "lod_error") == 7);
    assert_edited(doc, document_preview(doc, cover, 1));
    assert_false(document_preview(doc, (const char *const[]){"clouds.cover=9"}, 1));
    assert_false(document_is_changed(doc));
    painted_set(doc, "/quality/lod_error", "3");
    assert_true(shown_number(doc, "quality", "lod_error") == 3);
    assert_true(shown_number(doc, "clouds", "cover") == 1);
    assert_null(document_get(doc, "/clouds"));
    document_close(doc);
}

/* What the document should hold, kept as whole copies. */
typedef struct truth {
    float sculpt[PAINTED_SIDE * PAINTED_SIDE];
    json_int_t id;
} truth;

static void assert_holds(document *doc, const truth *wanted)
{
    const canvas *sculpt = document_canvas(doc, SCULPT_KEY, CANVAS_FLOATS);
    assert_non_null(sculpt);
    assert_memory_equal(sculpt ? sculpt->pixels : NULL, wanted->sculpt, sizeof wanted->sculpt);
    assert_int_equal(json_integer_value(document_get(doc, "/objects/0/id")), wanted->id);
}

static void edit_at_random(document *doc, truth *now, uint64_t *seed, int depth)
{
    const truth before = *now;
    document_begin(doc, "Random");
    for (uint32_t count = 1 + random_below(seed, 4); count > 0; count--) {
        const uint32_t choice = random_below(seed, depth < 4 ? 8 : 5);
        const uint32_t column = random_below(seed, PAINTED_SIDE);
        const uint32_t row = random_below(seed, PAINTED_SIDE);
        if (choice == 0) {
            assert_edited(doc, document_set(doc, "/objects/0/id", json_integer(++now->id)));
        } else if (choice == 1 && column < 20) {
            now->sculpt[row] += 1;
            const canvas other = {now->sculpt, PAINTED_SIDE, PAINTED_SIDE, CANVAS_FLOATS};
            assert_edited(doc, document_put_canvas(doc, SCULPT_KEY, "sculpt", &other));
        } else if (choice < 5) {
            /* The area may reach past the edge. */
            const canvas *sculpt = document_touch_canvas(doc, SCULPT_KEY, "sculpt", CANVAS_FLOATS,
                                                         (canvas_area){column, row, 20, 20});
            (void)document_digest(doc); /* a hash must not be kept of what is still changing */
            const size_t at = (size_t)row * PAINTED_SIDE + column;
            if (sculpt)
                ((float *)sculpt->pixels)[at] = now->sculpt[at] += 1;
        } else {
            edit_at_random(doc, now, seed, depth + 1);
        }
    }
    if (random_below(seed, 4) == 0) {
        document_cancel(doc);
        *now = before;
    } else {
        assert_edited(doc, document_end(doc));
    }
    assert_holds(doc, now);
}

static void nested_edits_of_keys_and_pixels_undo_and_redo_exactly(void **state)
{
    (void)state;
    enum {
        STEPS = 150
    };
    static truth truths[STEPS + 1];
    uint64_t digests[STEPS + 1], seed = 11;
    document *doc = painted_open_new("random.json");
    painted_dab(doc, 0, 0, 0, false);
    digests[0] = document_digest(doc);
    for (size_t done = 0; done < STEPS;) {
        truths[done + 1] = truths[done];
        edit_at_random(doc, &truths[done + 1], &seed, 0);
        digests[done + 1] = document_digest(doc);
        done += digests[done + 1] != digests[done];
        if (done > 0 && done < STEPS && random_below(&seed, 6) == 0) {
            assert_edited(doc, document_undo(doc));
            done--;
        }
    }
    for (size_t i = STEPS; i-- > 0;) {
        assert_edited(doc, document_undo(doc));
        assert_holds(doc, &truths[i]);
        assert_int_equal(document_digest(doc), digests[i]);
    }
    for (size_t i = 1; i <= STEPS; i++) {
        assert_edited(doc, document_redo(doc));
        assert_holds(doc, &truths[i]);
        assert_int_equal(document_digest(doc), digests[i]);
    }
    assert_int_equal(document_save(doc, false), SAVE_DONE);
    assert_int_equal(painted_digest_on_disk("random.json"), digests[STEPS]);
    document_close(doc);
}

static void an_image_that_two_keys_share_is_copied_when_touched(void **state)
{
    (void)state;
    document *doc = painted_open_new("shared.json");
    painted_dab(doc, 0, 0, 1, true);
    document_begin(doc, "Share");
    assert_edited(
        doc, document_set(doc, "/terrain/grass/mask", json_deep_copy(document_get(doc, TINT_KEY))));
    assert_edited(doc, document_end(doc));
    painted_dab(doc, 0, 0, 2, true);
    const canvas *image = document_canvas(doc, "/terrain/grass/mask", CANVAS_BYTES);
    assert_true(image && *(uint8_t *)image->pixels == 1);
    image = document_canvas(doc, TINT_KEY, CANVAS_BYTES);
    assert_true(image && *(uint8_t *)image->pixels == 2);
    assert_null(document_canvas(doc, TINT_KEY, CANVAS_FLOATS));
    document_close(doc);
}

static void the_oldest_steps_go_past_the_limit(void **state)
{
    (void)state;
    const size_t tile_bytes = (size_t)64 * 64 * sizeof(float);
    document_close(painted_open_new("limit.json"));
    const document_desc desc = {.path = scratch_path("limit.json"),
                                .history_bytes = 5 * tile_bytes + tile_bytes / 2};
    document *doc = NULL;
    assert_int_equal(document_open(&desc, &doc), STATUS_DONE);
    for (uint8_t value = 1; value <= 20; value++)
        painted_dab(doc, 0, 0, value, false);
    int undone = 0;
    while (document_undo(doc))
        undone++;
    assert_int_equal(undone, 5);
    const canvas *sculpt = document_canvas(doc, SCULPT_KEY, CANVAS_FLOATS);
    assert_true(sculpt && *(float *)sculpt->pixels == 15);
    document_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_make_parents_and_keep_their_order),
        cmocka_unit_test(shorthands_are_written_out),
        cmocka_unit_test(what_is_refused_changes_nothing),
        cmocka_unit_test(an_edit_that_ends_as_it_began_is_no_step),
        cmocka_unit_test(the_file_follows_checks_and_may_be_held),
        cmocka_unit_test(overrides_are_shown_but_not_stated),
        cmocka_unit_test(nested_edits_of_keys_and_pixels_undo_and_redo_exactly),
        cmocka_unit_test(an_image_that_two_keys_share_is_copied_when_touched),
        cmocka_unit_test(the_oldest_steps_go_past_the_limit),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
