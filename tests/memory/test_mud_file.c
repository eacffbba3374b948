/* Fails each allocation of opening a scene file with soil, water, wheels and a vehicle in turn. */
#include <wold/io.h>

#include "memory/heap.h"
#include "support/stage.h"

static wold_scene_file_desc mud_desc(void)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = (wold_log){0};
    desc.text = "{\"version\": 1, \"terrain\": {\"size\": 33, \"soil\": {\"patches\": [{}]}},"
                "\"water\": [{\"position\": [9, 9]}], \"ripples\": [{}], \"stains\": [{}],"
                "\"objects\": [{\"shape\": \"box\", \"position\": [3, 0.5, 0], \"dirt\": 1}],"
                "\"wheels\": [{\"path\": [{\"time\": 0, \"position\": [-5, 0, 0]}]}],"
                "\"vehicles\": [{\"axles\": 2, \"route\": [[0, -9]]}]}";
    return desc;
}

static void opening_leaks_nothing(void **unused)
{
    (void)unused;
    const wold_scene_file_desc desc = mud_desc();
    const heap_use before = heap_in_use();
    int failures = 0;
    heap_forget();
    for (bool failed = true; failed; failures += failed) {
        wold_scene_file *file;
        heap_arm(2, 0);
        const wold_result result = wold_scene_file_open(&desc, &file);
        failed = heap_disarm();
        wold_scene_file_close(file);
        assert_true(result == WOLD_OK || (failed && result == WOLD_ERROR_MEMORY));
        assert_int_equal(heap_in_use().blocks, before.blocks);
    }
    assert_true(failures > 30);
}

int main(void)
{
    heap_include_jansson();
    const struct CMUnitTest tests[] = {cmocka_unit_test(opening_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
