#include "settings.h"

#include <inttypes.h>
#include <stdlib.h>

#include "hash.h"
#include "input.h"
#include "names.h"

#define SETTINGS_VERSION 1
#define BLOCK_BYTES (1 << 18)
#define MAX_BLOCKS 64 /* a cache may have many gigabytes, and every shard would read them */

static uint64_t hash_file(const char *path, void *block)
{
    const int64_t size = os_file_size(path);
    const int64_t step = size / MAX_BLOCKS > BLOCK_BYTES ? size / MAX_BLOCKS : BLOCK_BYTES;
    uint64_t sum = hash_word(HASH_START, (uint64_t)size);
    for (int64_t at = 0; at < size; at += step) {
        const int count = os_read_file_part(path, at, block, BLOCK_BYTES);
        sum = hash_bytes(sum, block, count > 0 ? (size_t)count : 0);
    }
    return sum;
}

/* By their contents alone, and in any order: the project may have been moved. */
static json_t *digest_of_files(const wold_scene_file *file)
{
    void *block = malloc(BLOCK_BYTES);
    if (!block)
        return NULL;
    uint64_t sum = 0;
    for (uint32_t i = 0; wold_scene_file_dependency(file, i); i++)
        sum += hash_file(wold_scene_file_dependency(file, i), block);
    free(block);
    return json_sprintf("%016" PRIx64, sum);
}

static json_t *digest_of_text(const char *text)
{
    return text ? json_sprintf("%016" PRIx64, hash_bytes(HASH_START, text, strlen(text))) : NULL;
}

/* The scene that stands for a bare file has its path as typed, which is no part of the film. */
static json_t *digest_of_overrides(const options *given)
{
    uint64_t sum = HASH_START;
    for (uint32_t i = 0; i < given->override_count; i++)
        if (strncmp(given->overrides[i], "seed=", strlen("seed=")) != 0)
            sum = hash_bytes(sum, given->overrides[i], strlen(given->overrides[i]));
    return json_sprintf("%016" PRIx64, sum);
}

/* The order of its keys counts, since it numbers the cameras. */
static json_t *digest_of_scene(const wold_scene_file *file)
{
    json_t *values = input_values(file, WOLD_SCENE_STATED);
    json_object_del(values, "seed");
    char *text = json_dumps(values, JSON_COMPACT);
    json_t *digest = digest_of_text(text);
    free(text);
    json_decref(values);
    return digest;
}

static bool has_finer_terrain(const stage *on)
{
    const options *given = on->given;
    const uint32_t pictures = WOLD_OUTPUT_COLOR | WOLD_OUTPUT_HDR10 | WOLD_OUTPUT_RADIANCE;
    bool has_truth = false;
    for (uint32_t i = 0; i < given->save_count; i++)
        has_truth |= !((uint32_t)given->saves[i].kind & pictures);
    return has_truth && wold_scene_file_heightfield(on->file);
}

/* A refusal names the first key that differs, so the keys are in the user's words. */
static json_t *describe_film(const stage *on)
{
    const options *given = on->given;
    json_t *values = input_values(on->file, WOLD_SCENE_EFFECTIVE);
    const double seed = json_number_value(json_object_get(values, "seed"));
    json_decref(values);
    return json_pack("{s[ii] si sf sf sI so so sb}", "--size", (int)given->width,
                     (int)given->height, "--samples", (int)given->samples, "--fps", given->fps,
                     "--time", given->time_s, "seed", (json_int_t)seed, "scene",
                     input_is_bare(on->file, given->input) ? digest_of_overrides(given)
                                                           : digest_of_scene(on->file),
                     "model, image or other file of the scene", digest_of_files(on->file),
                     "fineness of terrain, which saving ground truth raises",
                     has_finer_terrain(on));
}

static json_t *describe_track(const film_plan *plan, const track *of, json_t *film)
{
    const preview_scale *scale = &plan->scale;
    const wold_output previewed = output_is_preview(&of->output) ? of->output.kind : 0;
    json_t *own = json_pack("{si so}", "kind of output", (int)of->output.kind, "--camera",
                            digest_of_text(of->camera_name));
    int failed = json_object_update(own, film);
    if (previewed == WOLD_OUTPUT_DEPTH)
        failed |= json_object_set_new(own, "--depth-range",
                                      json_pack("[ff]", scale->depth_m[0], scale->depth_m[1]));
    if (previewed == WOLD_OUTPUT_MOTION)
        failed |= json_object_set_new(own, "--motion-range", json_real(scale->motion_px));
    if (of->is_video || !name_has_number(of->output.path))
        failed |= json_object_set_new(own, "--frames", json_integer(plan->given->first_frame));
    if (!failed)
        return own;
    json_decref(own);
    return NULL;
}

/* In the last folder that all the track's frames share, and named after the rest of their path. */
static char *record_path(const track *of)
{
    char *first = track_path(of, 0), *second = track_path(of, 1), *path = NULL;
    if (first && second) {
        size_t shared = 0;
        while (first[shared] && first[shared] == second[shared])
            shared++;
        second[shared] = 0;
        const size_t length = (size_t)(os_file_name(second) - second);
        const size_t size = length + sizeof SETTINGS_NAME_START "0123456789abcdef.json";
        path = malloc(size);
        if (path)
            snprintf(path, size, "%.*s" SETTINGS_NAME_START "%016" PRIx64 ".json", (int)length,
                     first, hash_bytes(HASH_START, first + length, strlen(first + length)));
    }
    free(first);
    free(second);
    return path;
}

status settings_describe(const stage *on, film_plan *plan, track *of)
{
    if (!plan->settings)
        plan->settings = describe_film(on);
    if (!plan->settings)
        return FAIL(STATUS_FAILED, "the input's settings cannot be read");
    of->settings = describe_track(plan, of, plan->settings);
    of->settings_path = record_path(of);
    return of->settings && of->settings_path ? STATUS_DONE : OUT_OF_MEMORY();
}

typedef struct record {
    bool exists;            /* and can be read */
    const char *difference; /* the first of the track's settings that it does not have */
    bool follows_other_film;
} record;

static record read_record(const track *of)
{
    json_t *whole = read_json_file(of->settings_path);
    record found = {
        .exists = json_integer_value(json_object_get(whole, "version")) == SETTINGS_VERSION,
        .follows_other_film = json_is_true(json_object_get(whole, "follows_other_film"))};
    const json_t *settings = json_object_get(whole, "settings");
    const char *key;
    json_t *value;
    json_object_foreach(of->settings, key, value)
    {
        if (found.exists && !found.difference && !json_equal(value, json_object_get(settings, key)))
            found.difference = key;
    }
    json_decref(whole);
    return found;
}

bool settings_are_recorded(const track *of)
{
    const record found = read_record(of);
    return found.exists && !found.difference;
}

double settings_recorded_fps(const char *pattern, const char *camera)
{
    char *path = record_path(&(track){.output.path = pattern, .camera_name = camera});
    json_t *whole = path ? read_json_file(path) : NULL;
    const double fps =
        json_number_value(json_object_get(json_object_get(whole, "settings"), "--fps"));
    json_decref(whole);
    free(path);
    return fps;
}

/* Of all the shards: one that has no frames yet must not take the folder from the others. */
static bool has_any_frame(const options *given, const track *of)
{
    bool has_frame = false;
    for (uint32_t frame = given->first_frame; !has_frame && frame <= given->last_frame; frame++) {
        char *path = track_path(of, frame);
        has_frame = path && os_is_file(path);
        free(path);
    }
    return has_frame;
}

status settings_check(const film_plan *plan, track *of)
{
    record found = read_record(of);
    if (!found.difference || has_any_frame(plan->given, of)) {
        /* The frame may be that of a shard that has just renewed the record. */
        found = found.difference ? read_record(of) : found;
        if (found.difference)
            return FAIL(STATUS_BAD_INPUT,
                        "%s: its frames were drawn with another %s; resume with the same options "
                        "and scene, or start anew by removing them or leaving out --resume. To "
                        "keep them all the same, remove %s",
                        of->kept_folder ? of->kept_folder : of->output.path, found.difference,
                        of->settings_path);
    }
    if (found.follows_other_film)
        of->stale_before = os_stamp_of(of->settings_path).changed;
    return STATUS_DONE;
}

static status write_record(const track *of, bool follows_other_film)
{
    json_t *whole = json_pack("{si sO sb}", "version", SETTINGS_VERSION, "settings", of->settings,
                              "follows_other_film", follows_other_film);
    char *text = json_dumps(whole, JSON_INDENT(2));
    json_decref(whole);
    if (!text)
        return OUT_OF_MEMORY();
    messages seen = {0};
    wold_save *save = NULL;
    wold_result result = wold_save_create(messages_log(&seen), &save);
    wold_save_set_durable(save, true);
    if (result == WOLD_OK)
        result = wold_save_add_bytes(save, of->settings_path, text, strlen(text));
    if (result == WOLD_OK)
        result = wold_save_commit(save);
    wold_save_destroy(save);
    free(text);
    return status_of(result);
}

status settings_record_frames(const film_plan *plan)
{
    for (const track *of = plan->tracks; of < plan->tracks + plan->track_count; of++) {
        if (of->is_video)
            continue;
        const record found = read_record(of);
        if (!found.exists || found.difference)
            TRY(write_record(of, found.exists || (!plan->given->resume && of->replaced_bytes > 0)));
    }
    return STATUS_DONE;
}

status settings_record_videos(const film_plan *plan)
{
    for (const track *of = plan->tracks; of < plan->tracks + plan->track_count; of++) {
        if (of->is_video && of->source && of->source->kept_folder)
            TRY(write_record(of, false));
        else if (of->is_video)
            os_remove_file(of->settings_path);
    }
    return STATUS_DONE;
}
