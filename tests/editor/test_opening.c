/* What a path stands for, and every scene file in the repository. */
#define _XOPEN_SOURCE 700

#include <stdlib.h>
#include <unistd.h>

#include "input.h"
#include "os.h"
#include "painted.h"

static void write_text(const char *name, const char *text)
{
    scratch_write(name, text, strlen(text));
}

static void assert_opens_as(const char *given, const char *scene_name)
{
    document *doc = bench_open(given);
    assert_string_equal(document_path(doc), scratch_path(scene_name));
    assert_false(document_is_changed(doc));
    assert_edited(doc, document_save(doc, false) == SAVE_DONE);
    assert_int_equal(painted_digest_on_disk(scene_name), document_digest(doc));
    document_close(doc);
}

static void assert_refused(const char *name, const char *words)
{
    const document_desc desc = {.path = scratch_path(name), .log = listen_anew()};
    document *doc = NULL;
    assert_int_equal(document_open(&desc, &doc), STATUS_BAD_INPUT);
    assert_null(doc);
    assert_int_equal(heard.errors, 1);
    if (!strstr(heard.message, words))
        fail_msg("\"%s\" lacks \"%s\"", heard.message, words);
}

static void nothing_becomes_a_new_world(void **state)
{
    (void)state;
    document *doc = bench_open("new/deep");
    assert_int_equal(heard.warnings, 0);
    assert_non_null(wold_scene_file_heightfield(document_file(doc)));
    assert_edited(doc, document_autosave(doc));
    assert_false(os_is_folder(scratch_path("new")));
    painted_set(doc, "/objects", "[{'shape': 'box'}]");
    assert_edited(doc, document_autosave(doc));
    document_close(doc);
    doc = bench_open("new/deep");
    assert_edited(doc, document_recover_autosave(doc));
    document_close(doc);
    assert_opens_as("new/deep/", "new/deep/scene.json");
    assert_opens_as("new/other/my.json", "new/other/my.json");
}

static void a_folder_stands_for_its_scene_file(void **state)
{
    (void)state;
    assert_true(os_make_folders(scratch_path("folder")));
    write_text("folder/package.json", "{\"name\": \"a\", \"version\": \"1.0\"}");
    write_text("folder/stats.json", "{\"version\": 1, \"frames\": 3, \"device\": \"a\"}");
    write_text("folder/town.json", "{\"version\": 1, \"objects\": [],}");
    assert_refused("folder", "remove the last comma");
    write_text("folder/town.json", "{\"version\": 1, \"object\": []}");
    assert_refused("folder", "did you mean \"objects\"");
    write_text("folder/town.json", "{\"version\": 1}");
    assert_opens_as("folder", "folder/town.json");
    write_text("folder/farm.json", "{\"version\": 1}");
    assert_refused("folder", "farm.json, town.json");
    write_text("folder/scene.json", "{\"version\": 1}");
    assert_opens_as("folder", "folder/scene.json");
}

static void heights_and_models_get_a_scene_file_beside_them(void **state)
{
    (void)state;
    write_text("hill.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 9\n1 2\n3 4\n");
    write_text("hill.gltf", "{\"asset\": {\"version\": \"2.0\"}}");
    for (int again = 0; again < 2; again++) {
        assert_opens_as("hill.asc", "hill.json");
        assert_opens_as("hill.gltf", "hill-2.json");
    }
    document *doc = bench_open("hill.json");
    assert_string_equal(json_string_value(document_get(doc, "/terrain/file")), "hill.asc");
    document_close(doc);

    assert_refused("absent.tif", "no such file");
    write_text("notes.txt", "hello");
    assert_refused("notes.txt", "not a scene file");
}

static void assert_way(const document *doc, const char *name, const char *wanted)
{
    char *way = document_relative_path(doc, scratch_path(name));
    assert_string_equal(way, wanted);
    free(way);
}

static void paths_are_made_relative(void **state)
{
    (void)state;
    document *doc = painted_open_new("ways/in/w.json");
    assert_true(os_make_folders(scratch_path("ways/inner/deep")));
    assert_int_equal(symlink("../inner/deep", scratch_path("ways/in/models")), 0);
    assert_way(doc, "ways/in/a.glb", "a.glb");
    assert_way(doc, "ways/inner/..//in/./a.glb", "a.glb");
    assert_way(doc, "ways/inner/a.glb", "../inner/a.glb");
    assert_way(doc, "ways/in/models/a.glb", "models/a.glb");
    document_close(doc);
    doc = painted_open_new("ways/in/models/w.json");
    assert_way(doc, "ways/in/a.glb", "../../in/a.glb");
    document_close(doc);
}

static size_t lines_that_differ(const char *first, const char *second)
{
    size_t start = 0, first_end = strlen(first), second_end = strlen(second), lines = 1;
    while (first[start] && first[start] == second[start])
        start++;
    while (first_end > start && second_end > start &&
           first[first_end - 1] == second[second_end - 1])
        first_end--, second_end--;
    for (size_t i = start; i < first_end; i++)
        lines += first[i] == '\n';
    for (size_t i = start; i < second_end; i++)
        lines += second[i] == '\n';
    return lines;
}

static char *saved_text(document *doc)
{
    size_t size = 0;
    assert_edited(doc, document_save(doc, false) == SAVE_DONE);
    return (char *)whole_file(document_path(doc), &size);
}

static void assert_survives(const char *name)
{
    size_t size = 0;
    char *original = (char *)whole_file(scratch_path(name), &size);
    document *doc = bench_open(name);
    json_t *meaning = input_values(document_file(doc), WOLD_SCENE_STATED);
    char *unchanged = saved_text(doc);
    assert_string_equal(unchanged, original);

    painted_set(doc, "/wind/gusts", "0.125");
    char *edited = saved_text(doc);
    assert_non_null(strstr(edited, "0.125"));
    assert_in_range(lines_that_differ(original, edited), 1, 2);
    assert_edited(doc, document_undo(doc));
    free(saved_text(doc));
    document_close(doc);

    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.path = scratch_path(name);
    desc.log = listen_anew();
    wold_scene_file *file = NULL;
    assert_int_equal(wold_scene_file_open(&desc, &file), WOLD_OK);
    json_t *meaning_now = input_values(file, WOLD_SCENE_STATED);
    assert_true(json_equal(meaning, meaning_now));
    wold_scene_file_close(file);
    json_decref(meaning_now);
    json_decref(meaning);
    free(edited);
    free(unchanged);
    free(original);
}

static void files_are_taken_as_people_save_them(void **state)
{
    (void)state;
    write_text("windows.json", "\xEF\xBB\xBF{\r\n\t\"version\" : 1.0,\r\n\t\"lights\": [{\"type\": "
                               "\"point\", \"candela\": 1E2}]\r\n}");
    assert_survives("windows.json");
    scratch_write("wide.json", "\xFF\xFE{\0}\0", 6);
    assert_refused("wide.json", "UTF-16");
    write_text("empty.json", "");
    assert_refused("empty.json", "empty");
    write_text("list.json", "[]");
    assert_refused("list.json", "must be an object");
}

typedef struct copying {
    const char *folder; /* in the repository, and in the scratch folder */
    json_t *scenes;
} copying;

static void copy_folder(const char *folder, json_t *scenes);

static bool is_scene_file(const char *name, const char *text)
{
    json_t *json = strstr(name, ".json") ? json_loads(text, 0, NULL) : NULL;
    const bool is_scene = json_is_number(json_object_get(json, "version")) &&
                          !json_object_get(json, "device") &&    /* which reports have */
                          !json_object_get(json, "settings") &&  /* a film's record */
                          !json_object_get(json, "conventions"); /* labels */
    json_decref(json);
    return is_scene;
}

static bool copy_entry(void *user, const char *name)
{
    const copying *job = user;
    char *inside = os_join(job->folder, name);
    char *source = os_join(getenv("WOLD_TEST_SOURCE"), inside);
    if (os_is_folder(source)) {
        if (strcmp(name, "node_modules") != 0)
            copy_folder(inside, job->scenes);
    } else {
        size_t size = 0;
        uint8_t *bytes = whole_file(source, &size);
        scratch_write(inside, bytes, size);
        if (is_scene_file(name, (const char *)bytes))
            json_array_append_new(job->scenes, json_string(inside));
        free(bytes);
    }
    free(source);
    free(inside);
    return true;
}

static void copy_folder(const char *folder, json_t *scenes)
{
    char *source = os_join(getenv("WOLD_TEST_SOURCE"), folder);
    assert_true(os_make_folders(scratch_path(folder)));
    assert_true(os_list_folder(source, copy_entry, &(copying){folder, scenes}));
    free(source);
}

static void every_scene_in_the_repository_survives(void **state)
{
    (void)state;
    static const char *const folders[] = {"bench", "docs", "examples", "tests"};
    assert_non_null(getenv("WOLD_TEST_SOURCE"));
    json_t *scenes = json_array();
    for (size_t i = 0; i < LENGTH_OF(folders); i++)
        copy_folder(folders[i], scenes);
    print_message("%zu scene files\n", json_array_size(scenes));
    assert_true(json_array_size(scenes) >= 40);
    for (size_t i = 0; i < json_array_size(scenes); i++)
        assert_survives(json_string_value(json_array_get(scenes, i)));
    json_decref(scenes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_becomes_a_new_world),
        cmocka_unit_test(a_folder_stands_for_its_scene_file),
        cmocka_unit_test(heights_and_models_get_a_scene_file_beside_them),
        cmocka_unit_test(paths_are_made_relative),
        cmocka_unit_test(files_are_taken_as_people_save_them),
        cmocka_unit_test(every_scene_in_the_repository_survives),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
