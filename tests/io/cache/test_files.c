/* Caches from Blender's files, the sample of each version, and damage.
 *
 * WOLD_TEST_CLOTH may name a folder from bench/cloth_in_blender.py, in place of the small sample.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include "flag.h"

enum {
    PC2_HEADER_BYTES = 32,
    HEADER_BYTES = 112,
    FLAG_WIDTH_M = 2
};

static const char *path_in(const char *folder, const char *name)
{
    static char paths[4][1024];
    static size_t turn;
    char *path = paths[turn++ % LENGTH_OF(paths)];
    if (folder)
        snprintf(path, sizeof paths[0], "%s/%s", folder, name);
    else
        snprintf(path, sizeof paths[0], "%s/tests/samples/blender/%s", getenv("WOLD_TEST_SOURCE"),
                 name);
    return path;
}

static void compare_with_pc2(const char *path, const char *folder)
{
    size_t size;
    uint8_t *pc2 = whole_file(path_in(folder, "flag.pc2"), &size);
    wold_cache *cache = open_cache(path);
    const wold_cache_info *info = wold_cache_get_info(cache);
    const size_t frame_bytes = info->point_count * sizeof(float[3]);
    assert_int_equal(size, PC2_HEADER_BYTES + info->frame_count * frame_bytes);
    assert_string_equal(wold_cache_part_name(cache, 0), "flag");
    wold_cache_reader *reader = reader_of(cache, NULL);
    float *frames_m = test_malloc(2 * frame_bytes);
    float *source_m = frames_m + 3 * (size_t)info->point_count;
    double worst_m = 0;
    for (uint32_t frame = 0; frame < info->frame_count; frame++) {
        memcpy(source_m, pc2 + PC2_HEADER_BYTES + frame * frame_bytes, frame_bytes);
        assert_int_equal(
            wold_cache_read(reader, frame / info->fps, false, frames_m, info->point_count),
            WOLD_OK);
        worst_m = fmax(worst_m, farthest_apart_m(frames_m, source_m, info->point_count));
    }
    const double share = (double)info->file_bytes / (double)(size - PC2_HEADER_BYTES);
    print_message("    %.4f mm a metre, in %.1f%% of the size\n", 1000 * worst_m / FLAG_WIDTH_M,
                  100 * share);
    assert_true(worst_m < 1e-4 * FLAG_WIDTH_M);
    assert_true(info->point_count < 10000 || share <= 0.125);
    test_free(frames_m);
    wold_cache_reader_destroy(reader);
    wold_cache_close(cache);
    free(pc2);
}

static void each_of_blenders_exports_gives_the_same_flag(void **state)
{
    (void)state;
    const char *folder = getenv("WOLD_TEST_CLOTH");
    static const char *const names[] = {"flag1.obj", "flag.pc2", "flag.mdd"};
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        wold_bake_desc desc = wold_bake_defaults();
        desc.path = path_in(folder, names[i]);
        desc.mesh_path = i ? path_in(folder, names[0]) : NULL;
        wold_save *save;
        assert_int_equal(wold_save_create(desc.log, &save), WOLD_OK);
        assert_int_equal(wold_bake(&desc, save, scratch_path("baked.wcache")), WOLD_OK);
        assert_int_equal(wold_save_commit(save), WOLD_OK);
        wold_save_destroy(save);
        compare_with_pc2(scratch_path("baked.wcache"), folder);
    }
}

static void the_sample_of_version_1_plays(void **state)
{
    (void)state;
    compare_with_pc2(path_in(NULL, "../cache-v1/flag.wcache"), NULL);
}

static wold_result open_bytes(const uint8_t *bytes, size_t size, wold_cache **cache)
{
    remove(scratch_path("damaged.wcache"));
    return wold_cache_open(scratch_write("damaged.wcache", bytes, size), listen_anew(), cache);
}

static void any_changed_byte_and_any_cut_is_refused(void **state)
{
    (void)state;
    size_t size;
    uint8_t *bytes = whole_file(flag_write(26), &size);
    wold_cache *cache;
    for (size_t i = 0; i < size; i += i < 600 ? 1 : 7) {
        assert_int_not_equal(open_bytes(bytes, i, &cache), WOLD_OK);
        assert_int_equal(heard.errors, 1);
        assert_non_null(strstr(heard.message, i < 8 ? "not a geometry cache" : "cut short"));
        bytes[i] ^= 1 << i % 8;
        assert_int_not_equal(open_bytes(bytes, size, &cache), WOLD_OK);
        assert_int_equal(heard.errors, 1);
        bytes[i] ^= 1 << i % 8;
    }
    bytes[size - 1]++;
    assert_int_equal(open_bytes(bytes, size, &cache), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_FILE_MALFORMED, "frames 24 to 25 do not match their checksum");
    bytes[8] = 2;
    assert_int_equal(open_bytes(bytes, size, &cache), WOLD_ERROR_UNSUPPORTED);
    assert_heard(WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION, "version 2");
    free(bytes);
}

/* Of a file with one group, whose table entry is at `table`. */
static void mend_checksums(uint8_t *bytes, size_t size, size_t table)
{
    const uint32_t head = (uint32_t)crc32_z(crc32_z(0, bytes, HEADER_BYTES - 4),
                                            bytes + HEADER_BYTES, table - HEADER_BYTES);
    const uint32_t group = (uint32_t)crc32_z(head, bytes + table + 16, size - table - 16);
    memcpy(bytes + HEADER_BYTES - 4, &head, 4);
    memcpy(bytes + table + 12, &group, 4);
}

static void wrong_contents_under_right_checksums_do_no_harm(void **state)
{
    (void)state;
    size_t size;
    uint8_t *whole = whole_file(flag_write(6), &size), *bytes = test_malloc(size);
    uint32_t mesh_bytes, played = 0, refused = 0;
    memcpy(&mesh_bytes, whole + HEADER_BYTES - 8, 4);
    for (size_t i = 12; i < size; i++) {
        memcpy(bytes, whole, size);
        bytes[i] ^= (uint8_t)(37 * i | 1);
        mend_checksums(bytes, size, HEADER_BYTES + (size_t)mesh_bytes);
        wold_cache *cache;
        wold_result result = open_bytes(bytes, size, &cache);
        if (result == WOLD_OK) {
            float points_m[3 * FLAG_POINTS];
            wold_cache_reader *reader = reader_of(cache, NULL);
            result = wold_cache_read(reader, 0.1, true, points_m, FLAG_POINTS);
            wold_cache_reader_destroy(reader);
            wold_cache_close(cache);
        }
        assert_int_equal(heard.errors, result != WOLD_OK);
        *(result == WOLD_OK ? &played : &refused) += 1;
    }
    assert_true(played > 50 && refused > 200);
    test_free(bytes);
    free(whole);
}

static void a_writer_refuses_what_it_cannot_store_and_goes_on(void **state)
{
    (void)state;
    uint32_t indices[] = {0, 1, 3};
    wold_cache_writer_desc desc = wold_cache_writer_defaults();
    desc.log = listen_anew();
    desc.indices = indices;
    desc.point_count = desc.vertex_count = desc.index_count = 3;
    wold_cache_writer *writer;
    assert_int_equal(wold_cache_writer_create(&desc, &writer), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "an index names a vertex outside");
    indices[2] = 2;
    assert_int_equal(wold_cache_writer_create(&desc, &writer), WOLD_OK);
    float points_m[9] = {0, 0, 0, 1, 0, 0, 0, NAN, 0};
    assert_int_equal(wold_cache_writer_add_frame(writer, points_m, 3), WOLD_ERROR_INVALID);
    points_m[7] = 1;
    assert_int_equal(wold_cache_writer_add_frame(writer, points_m, 3), WOLD_OK);
    points_m[7] = 1e6F;
    assert_int_equal(wold_cache_writer_add_frame(writer, points_m, 3), WOLD_ERROR_LIMIT);
    wold_cache *cache = open_cache(save_cache(writer));
    assert_int_equal(wold_cache_get_info(cache)->frame_count, 1);
    assert_float_equal(wold_cache_get_info(cache)->max_m[1], 1, 1e-4);
    wold_cache_close(cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_blenders_exports_gives_the_same_flag),
        cmocka_unit_test(the_sample_of_version_1_plays),
        cmocka_unit_test(any_changed_byte_and_any_cut_is_refused),
        cmocka_unit_test(wrong_contents_under_right_checksums_do_no_harm),
        cmocka_unit_test(a_writer_refuses_what_it_cannot_store_and_goes_on),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
