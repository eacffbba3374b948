/* Looks at each file that a shard's frames would have, before any is written. */
#include <stdlib.h>

#include "plan.h"
#include "settings.h"
#include "whole.h"

typedef struct survey {
    film_plan *plan;
    const wold_scene_file *file;
    os_stamp *inputs; /* of the input and what it reads: far quicker to compare than paths */
    uint32_t input_count;
    uint64_t *frame_bytes; /* for each track, the size of the frame's file */
    uint32_t damaged_count;
} survey;

static status spare_inputs(const survey *so_far, const char *path, os_stamp stamp)
{
    const options *given = so_far->plan->given;
    const output_request output = {.path = path};
    if (memcmp(&stamp, so_far->inputs, sizeof stamp) == 0 && os_same_file(path, given->input))
        return FAIL(STATUS_BAD_INPUT,
                    "%s: this is the input, so it will not be overwritten; choose another name",
                    path);
    for (uint32_t i = 1; i < so_far->input_count; i++)
        if (memcmp(&stamp, &so_far->inputs[i], sizeof stamp) == 0)
            return outputs_spare_input(given, &output, 1, so_far->file);
    return STATUS_DONE;
}

/* A frame of another film is not replaced: most likely an option was forgotten. */
static status check_likeness(const options *given, const track *of, const char *path,
                             const frame_file *facts)
{
    static const char advice[] =
        "resume with the same options, or leave out --resume to start anew";
    if (facts->width && (facts->width != given->width || facts->height != given->height))
        return FAIL(STATUS_BAD_INPUT, "%s is %ux%u, and this run's frames are %ux%u; %s", path,
                    facts->width, facts->height, given->width, given->height, advice);
    if (has_extension(path, ".png") &&
        facts->is_16_bit_png != (of->output.kind == WOLD_OUTPUT_HDR10))
        return FAIL(STATUS_BAD_INPUT, "%s is %s; %s", path,
                    facts->is_16_bit_png ? "HDR10, and this run's frames are not"
                                         : "not HDR10, and this run's frames are",
                    advice);
    return STATUS_DONE;
}

static status look_at_file(survey *so_far, size_t index, const char *path, bool *is_whole)
{
    const film_plan *plan = so_far->plan;
    const os_stamp stamp = os_stamp_of(path);
    so_far->frame_bytes[index] = stamp.size;
    *is_whole = false;
    if (stamp.changed == 0 && stamp.identity == 0)
        return STATUS_DONE;
    if (os_is_folder(path))
        return FAIL(STATUS_BAD_INPUT, "%s: cannot write the file: it is a folder", path);
    TRY(spare_inputs(so_far, path, stamp));
    if (!plan->given->resume || stamp.changed < plan->tracks[index].stale_before)
        return STATUS_DONE;
    frame_file facts;
    *is_whole = frame_file_is_whole(path, &facts);
    if (!*is_whole && so_far->damaged_count++ == 0)
        print_warning("%s is damaged, so its frame is drawn again, as are any like it", path);
    return *is_whole ? check_likeness(plan->given, &plan->tracks[index], path, &facts)
                     : STATUS_DONE;
}

/* One that is missing will be made as the first frame's was. */
static status check_own_folder(const track *of, uint32_t frame)
{
    char *path = track_path(of, frame);
    if (!path)
        return OUT_OF_MEMORY();
    messages seen = {0};
    const wold_result result =
        output_lacks_folder(path) ? WOLD_OK : wold_save_check_path(path, messages_log(&seen));
    free(path);
    return status_of_input(result);
}

static status look_at_frame(survey *so_far, uint32_t frame)
{
    film_plan *plan = so_far->plan;
    bool is_finished = plan->given->resume;
    for (size_t i = 0; i < plan->track_count; i++) {
        if (plan->tracks[i].is_video)
            continue;
        bool is_whole = false;
        char *path = track_path(&plan->tracks[i], frame);
        const status result = path ? look_at_file(so_far, i, path, &is_whole) : OUT_OF_MEMORY();
        free(path);
        TRY(result);
        is_finished &= is_whole;
    }
    plan->is_finished[frame - plan->first] = is_finished;
    plan->draw_count += !is_finished;
    for (size_t i = 0; !is_finished && i < plan->track_count; i++) {
        plan->tracks[i].replaced_bytes += so_far->frame_bytes[i];
        if (!plan->tracks[i].is_video && track_has_folder_a_frame(&plan->tracks[i]))
            TRY(check_own_folder(&plan->tracks[i], frame));
    }
    return STATUS_DONE;
}

static status look_at_frames(survey *so_far)
{
    const film_plan *plan = so_far->plan;
    so_far->inputs[0] = os_stamp_of(plan->given->input);
    for (uint32_t i = 1; i < so_far->input_count; i++)
        so_far->inputs[i] = os_stamp_of(wold_scene_file_dependency(so_far->file, i - 1));
    for (size_t i = 0; plan->given->resume && i < plan->track_count; i++)
        if (!plan->tracks[i].is_video)
            TRY(settings_check(plan, &plan->tracks[i]));
    for (uint32_t frame = plan->first; frame < plan->first + plan->count; frame++)
        TRY(look_at_frame(so_far, frame));
    return STATUS_DONE;
}

status plan_survey(film_plan *plan, const wold_scene_file *file)
{
    survey so_far = {.plan = plan, .file = file, .input_count = 1};
    while (wold_scene_file_dependency(file, so_far.input_count - 1))
        so_far.input_count++;
    so_far.inputs = calloc(so_far.input_count, sizeof *so_far.inputs);
    so_far.frame_bytes = calloc(plan->track_count + 1, sizeof *so_far.frame_bytes);
    plan->is_finished = calloc(plan->count + 1, sizeof *plan->is_finished);
    const status result = so_far.inputs && so_far.frame_bytes && plan->is_finished
                              ? look_at_frames(&so_far)
                              : OUT_OF_MEMORY();
    free(so_far.frame_bytes);
    free(so_far.inputs);
    return result;
}
