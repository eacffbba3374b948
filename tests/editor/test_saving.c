/* Saves, autosaves, and what others do to the files meanwhile. */
#define _XOPEN_SOURCE 700

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os.h"
#include "painted.h"

static void save(document *doc)
{
    assert_edited(doc, document_save(doc, false) == SAVE_DONE);
    assert_false(document_is_changed(doc));
    assert_false(document_has_changed_on_disk(doc));
}

static void assert_untouched(const char *path, os_stamp earlier)
{
    const os_stamp now = os_stamp_of(path);
    assert_true(now.size > 0);
    assert_memory_equal(&now, &earlier, sizeof now);
}

static void copy_file(const char *from, const char *to)
{
    size_t size = 0;
    uint8_t *bytes = whole_file(scratch_path(from), &size);
    scratch_write(to, bytes, size);
    free(bytes);
}

static void write_grey(const char *path, uint8_t value)
{
    uint8_t pixels[4 * 4 * 4];
    memset(pixels, value, sizeof pixels);
    const wold_image image = wold_image_of(pixels, 4, 4, WOLD_PIXELS_RGBA8);
    assert_int_equal(wold_image_save(path, &image, (wold_log){0}), WOLD_OK);
}

static double height_m(const wold_scene_file *file, double x_m, double z_m)
{
    double y_m = 0;
    assert_true(wold_heightfield_height(wold_scene_file_heightfield(file), x_m, z_m, &y_m));
    return y_m;
}

static void the_library_reads_what_was_saved(void **state)
{
    (void)state;
    document *doc = painted_open_new("plain/w.json");
    const double before_m = height_m(document_file(doc), 0, 0);
    painted_dab(doc, 48, 48, 7, true);
    assert_float_equal(height_m(document_file(doc), 0, 0), before_m + 7, 1e-2);
    assert_int_equal(count_folder_entries(scratch_path("plain")), 1);
    save(doc);

    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.path = scratch_path("plain/w.json");
    wold_scene_file *file = NULL;
    assert_int_equal(wold_scene_file_open(&desc, &file), WOLD_OK);
    assert_true(height_m(file, 0, 0) == height_m(document_file(doc), 0, 0));
    wold_scene_file_close(file);
    assert_int_equal(painted_digest_on_disk("plain/w.json"), document_digest(doc));
    document_close(doc);
}

static void only_what_has_changed_is_written(void **state)
{
    (void)state;
    document *doc = painted_open_new("once/w.json");
    painted_dab(doc, 1, 1, 1, true);
    save(doc);
    const os_stamp tint = os_stamp_of(painted_find("once", "w.tint."));
    const os_stamp scene = os_stamp_of(document_path(doc));
    document_close(doc);
    doc = bench_open("once/w.json");
    save(doc);
    assert_untouched(document_path(doc), scene);
    painted_dab(doc, 1, 1, 2, false);
    save(doc);
    assert_untouched(painted_find("once", "w.tint."), tint);
    assert_int_equal(count_folder_entries(scratch_path("once")), 3);

    os_remove_folder(scratch_path("once"));
    save(doc);
    assert_int_equal(painted_digest_on_disk("once/w.json"), document_digest(doc));
    document_close(doc);
}

static void undo_goes_past_a_save_that_removed_the_images(void **state)
{
    (void)state;
    document *doc = painted_open_new("past/w.json");
    painted_dab(doc, 1, 1, 1, true);
    save(doc);
    size_t size = 0;
    char *first_text = (char *)whole_file(document_path(doc), &size);
    document_close(doc);

    doc = bench_open("past/w.json");
    const uint64_t first = document_digest(doc);
    painted_dab(doc, 70, 70, 2, false);
    painted_set(doc, "/objects/0/id", "4");
    painted_set(doc, TINT_KEY, "null");
    save(doc);
    assert_int_equal(count_folder_entries(scratch_path("past")), 2);
    while (document_undo_name(doc))
        assert_edited(doc, document_undo(doc));
    assert_true(document_is_changed(doc));
    save(doc);
    assert_int_equal(painted_digest_on_disk("past/w.json"), first);
    assert_int_equal(count_folder_entries(scratch_path("past")), 3);
    char *text = (char *)whole_file(document_path(doc), &size);
    json_t *then = json_loads(first_text, 0, NULL), *now = json_loads(text, 0, NULL);
    assert_true(json_equal(then, now));
    json_decref(then);
    json_decref(now);
    free(text);
    free(first_text);
    document_close(doc);
}

static void images_that_other_files_name_are_kept(void **state)
{
    (void)state;
    document *doc = painted_open_new("others/w.json");
    static const char *const copies[] = {"others/copy.json", "others/w.json.bak"};
    uint64_t digests[2];
    for (uint8_t i = 0; i < 2; i++) {
        painted_dab(doc, 1, 1, i + 1, true);
        save(doc);
        copy_file("others/w.json", copies[i]);
        digests[i] = document_digest(doc);
    }
    painted_dab(doc, 1, 1, 9, true);
    save(doc);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(painted_digest_on_disk(copies[i]), digests[i]);
        assert_true(os_remove_file(scratch_path(copies[i])));
    }
    save(doc);
    assert_int_equal(count_folder_entries(scratch_path("others")), 3);
    document_close(doc);
}

static void the_users_files_are_never_written(void **state)
{
    (void)state;
    static const uint16_t heights[PAINTED_SIDE * PAINTED_SIDE] = {9};
    static const char *const names[] = {"own/land.r16", "own/my tint.png",
                                        "own/land.tint.0123456789abcdef.png", "own/.wold-x-1.tmp"};
    assert_true(os_make_folders(scratch_path("own")));
    scratch_write(names[0], heights, sizeof heights);
    write_grey(scratch_path(names[1]), 200);
    write_grey(scratch_path(names[2]), 100);
    scratch_write(names[3], "mine", 4);
    os_stamp stamps[LENGTH_OF(names)];
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        stamps[i] = os_stamp_of(scratch_path(names[i]));

    document *doc = bench_open(names[0]);
    painted_set(doc, TINT_KEY, "'.\\\\my tint.png'");
    painted_dab(doc, 1, 1, 7, true);
    save(doc);
    const canvas *tint = document_canvas(doc, TINT_KEY, CANVAS_BYTES);
    assert_true(tint && tint->width == 4 && *(uint8_t *)tint->pixels == 200);
    assert_int_equal(painted_digest_on_disk("own/land.json"), document_digest(doc));
    assert_edited(doc, document_undo(doc));
    assert_string_equal(json_string_value(document_get(doc, TINT_KEY)), ".\\my tint.png");
    save(doc);
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        assert_untouched(scratch_path(names[i]), stamps[i]);
    assert_int_equal(count_folder_entries(scratch_path("own")), LENGTH_OF(names) + 1);
    document_close(doc);
}

static void a_link_and_permissions_are_kept(void **state)
{
    (void)state;
    document_close(painted_open_new("link/real.json"));
    assert_int_equal(chmod(scratch_path("link/real.json"), 0640), 0);
    assert_int_equal(symlink("real.json", scratch_path("link/w.json")), 0);
    document *doc = bench_open("link/w.json");
    painted_dab(doc, 1, 1, 1, true);
    save(doc);
    struct stat file;
    assert_true(os_is_link(scratch_path("link/w.json")));
    assert_int_equal(stat(scratch_path("link/real.json"), &file), 0);
    assert_int_equal(file.st_mode & 0777, 0640);
    assert_int_equal(painted_digest_on_disk("link/real.json"), document_digest(doc));
    document_close(doc);
}

static void odd_names_are_only_names(void **state)
{
    (void)state;
    char longest[240];
    snprintf(longest, sizeof longest, "long/%0126dé%090d.json", 0, 0);
    const char *const names[] = {"a \"b\" 100%s/it's \"%n\" Ærø 山.v2.JSON", "latin/caf\xE9\t.json",
                                 "bare/no ending", longest};
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        document *doc = painted_open_new(names[i]);
        for (uint8_t value = 1; value <= 2; value++) {
            painted_dab(doc, 1, 1, value, true);
            assert_edited(doc, document_autosave(doc));
            save(doc);
        }
        assert_int_equal(painted_digest_on_disk(names[i]), document_digest(doc));
        assert_int_equal(count_folder_entries(document_folder(doc)), 3);
        document_close(doc);
    }
}

static void anothers_change_is_not_overwritten_unasked(void **state)
{
    (void)state;
    document *doc = painted_open_new("two/w.json"), *other = bench_open("two/w.json");
    copy_file("two/w.json", "two/w.json");
    assert_false(document_has_changed_on_disk(doc));
    painted_dab(other, 1, 1, 1, true);
    save(other);
    painted_dab(doc, 1, 1, 2, true);
    const uint64_t mine = document_digest(doc), theirs = document_digest(other);
    assert_true(document_has_changed_on_disk(doc));
    assert_int_equal(document_save(doc, false), SAVE_CHANGED_ON_DISK);
    assert_int_equal(count_folder_entries(scratch_path("two")), 3);
    assert_int_equal(painted_digest_on_disk("two/w.json"), theirs);

    assert_edited(doc, document_reload(doc));
    assert_int_equal(document_digest(doc), theirs);
    assert_false(document_is_changed(doc) || document_has_changed_on_disk(doc));
    assert_edited(doc, document_undo(doc));
    assert_int_equal(document_digest(doc), mine);
    save(doc);

    scratch_write("two/w.json", "{\"version\": 1,}", 15);
    assert_false(document_reload(other));
    assert_non_null(strstr(document_problem(other), "line 1"));
    assert_int_equal(document_save(other, false), SAVE_CHANGED_ON_DISK);
    assert_int_equal(document_save(other, true), SAVE_DONE);
    assert_int_equal(painted_digest_on_disk("two/w.json"), theirs);
    document_close(other);
    document_close(doc);
}

/* A text editor that had the file open writes back a name whose image a save has removed. */
static void a_world_that_is_lost_on_disk_can_be_saved_again(void **state)
{
    (void)state;
    document *doc = bench_open("lost/w.json");
    assert_false(document_is_lost_on_disk(doc));
    document_close(doc);
    doc = painted_open_new("lost/w.json");
    painted_dab(doc, 1, 1, 1, false);
    save(doc);
    copy_file("lost/w.json", "buffer");
    painted_dab(doc, 1, 1, 2, false);
    save(doc);
    copy_file("buffer", "lost/w.json");
    assert_false(document_reload(doc) || document_is_changed(doc));
    for (int loss = 0; loss < 3; loss++) {
        const char *image = painted_find("lost", ".sculpt.");
        assert_string_equal(document_image_name(doc, 0), os_file_name(image));
        assert_null(document_image_name(doc, 1));
        assert_true(loss == 0 || os_remove_file(loss == 1 ? image : document_path(doc)));
        assert_true(document_is_lost_on_disk(doc));
        assert_int_equal(document_save(doc, true), SAVE_DONE);
        assert_false(document_is_lost_on_disk(doc));
        assert_int_equal(painted_digest_on_disk("lost/w.json"), document_digest(doc));
    }
    document_close(doc);
}

static void an_image_retouched_elsewhere_becomes_the_users(void **state)
{
    (void)state;
    document *doc = painted_open_new("retouch/w.json");
    painted_dab(doc, 0, 0, 1, true);
    save(doc);
    char path[1024];
    snprintf(path, sizeof path, "%s", painted_find("retouch", ".tint."));
    write_grey(path, 77);
    const os_stamp stamp = os_stamp_of(path);
    assert_true(document_has_changed_on_disk(doc));
    assert_int_equal(document_save(doc, false), SAVE_CHANGED_ON_DISK);

    document *other = bench_open("retouch/w.json");
    const canvas *tint = document_canvas(other, TINT_KEY, CANVAS_BYTES);
    assert_true(tint && *(uint8_t *)tint->pixels == 77);
    document_close(other);
    assert_int_equal(document_save(doc, true), SAVE_DONE);
    assert_int_equal(painted_digest_on_disk("retouch/w.json"), document_digest(doc));
    assert_untouched(path, stamp);
    document_close(doc);
}

static void saving_under_another_name_leaves_the_first(void **state)
{
    (void)state;
    document *doc = painted_open_new("as/w.json");
    painted_dab(doc, 1, 1, 1, true);
    save(doc);
    const uint64_t first = document_digest(doc);
    painted_dab(doc, 1, 1, 2, false);
    assert_edited(doc, document_autosave(doc));
    scratch_write("as/taken.json", "{}", 2);
    assert_int_equal(document_save_as(doc, "taken", false), SAVE_CHANGED_ON_DISK);
    assert_int_equal(document_save_as(doc, "../out.json", true), SAVE_FAILED);
    assert_int_equal(document_save_as(doc, "w.autosave", true), SAVE_FAILED);
    assert_int_equal(document_save_as(doc, "taken", true), SAVE_DONE);
    assert_string_equal(document_path(doc), scratch_path("as/taken.json"));
    assert_false(document_is_changed(doc) || document_has_changed_on_disk(doc));
    assert_int_equal(painted_digest_on_disk("as/w.json"), first);
    assert_int_equal(painted_digest_on_disk("as/taken.json"), document_digest(doc));
    assert_int_equal(painted_count("as", ".tint."), 1);
    assert_int_equal(painted_count("as", "autosave"), 0);
    document_close(doc);
}

/* Returns the digest of the work that was not saved. */
static uint64_t crash_with_autosave(const char *name)
{
    document *doc = painted_open_new(name);
    painted_dab(doc, 1, 1, 1, true);
    save(doc);
    for (uint8_t value = 2; value <= 3; value++) {
        painted_dab(doc, 1, 1, value, false);
        assert_edited(doc, document_autosave(doc));
    }
    assert_true(document_is_changed(doc));
    assert_false(document_has_autosave(doc) || document_has_changed_on_disk(doc));
    assert_int_equal(count_folder_entries(document_folder(doc)), 5);
    const uint64_t digest = document_digest(doc);
    document_close(doc);
    return digest;
}

static void an_autosave_is_kept_until_it_is_recovered(void **state)
{
    (void)state;
    const uint64_t unsaved = crash_with_autosave("crash/w.json");
    assert_int_equal(painted_digest_on_disk("crash/w.autosave.json"), unsaved);
    document *doc = bench_open("crash");
    assert_true(document_has_autosave(doc));
    painted_dab(doc, 5, 5, 5, true);
    assert_false(document_autosave(doc));
    save(doc);
    const uint64_t saved = document_digest(doc);

    assert_edited(doc, document_recover_autosave(doc));
    assert_int_equal(document_digest(doc), unsaved);
    assert_true(document_is_changed(doc));
    assert_false(document_has_autosave(doc));
    assert_edited(doc, document_undo(doc));
    assert_int_equal(document_digest(doc), saved);
    assert_edited(doc, document_autosave(doc));
    assert_int_equal(count_folder_entries(scratch_path("crash")), 3);
    assert_edited(doc, document_redo(doc));
    save(doc);
    assert_int_equal(painted_digest_on_disk("crash"), unsaved);
    assert_int_equal(count_folder_entries(scratch_path("crash")), 3);
    document_close(doc);
}

static void an_autosave_tells_if_the_scene_file_is_newer(void **state)
{
    (void)state;
    crash_with_autosave("older/w.json");
    document *doc = bench_open("older");
    assert_true(document_has_autosave(doc) && !document_autosave_is_older(doc));
    document_close(doc);
    const os_stamp autosave = os_stamp_of(scratch_path("older/w.autosave.json"));
    do /* file times are coarse */
        copy_file("older/w.json", "older/w.json");
    while (os_stamp_of(scratch_path("older/w.json")).changed == autosave.changed);
    doc = bench_open("older");
    assert_true(document_has_autosave(doc) && document_autosave_is_older(doc));
    document_close(doc);
}

static void a_damaged_autosave_does_not_stop_the_world(void **state)
{
    (void)state;
    crash_with_autosave("damaged/w.json");
    scratch_write("damaged/w.autosave.json", "{\"version\": 1, \"ter", 19);
    document *doc = bench_open("damaged");
    assert_int_equal(heard.warnings, 1);
    assert_false(document_has_autosave(doc));
    document_close(doc);

    scratch_write("damaged/w.autosave.json", "{\"version\": 2}", 14);
    doc = bench_open("damaged");
    assert_false(document_recover_autosave(doc));
    assert_non_null(strstr(document_problem(doc), "newer Wold"));
    assert_true(document_has_autosave(doc));
    assert_false(document_is_changed(doc));
    document_discard_autosave(doc);
    assert_int_equal(count_folder_entries(scratch_path("damaged")), 3);
    document_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_reads_what_was_saved),
        cmocka_unit_test(only_what_has_changed_is_written),
        cmocka_unit_test(undo_goes_past_a_save_that_removed_the_images),
        cmocka_unit_test(images_that_other_files_name_are_kept),
        cmocka_unit_test(the_users_files_are_never_written),
        cmocka_unit_test(a_link_and_permissions_are_kept),
        cmocka_unit_test(odd_names_are_only_names),
        cmocka_unit_test(anothers_change_is_not_overwritten_unasked),
        cmocka_unit_test(a_world_that_is_lost_on_disk_can_be_saved_again),
        cmocka_unit_test(an_image_retouched_elsewhere_becomes_the_users),
        cmocka_unit_test(saving_under_another_name_leaves_the_first),
        cmocka_unit_test(an_autosave_is_kept_until_it_is_recovered),
        cmocka_unit_test(an_autosave_tells_if_the_scene_file_is_newer),
        cmocka_unit_test(a_damaged_autosave_does_not_stop_the_world),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
