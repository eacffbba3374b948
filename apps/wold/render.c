/* wold render: one still and its data, or else a film. */
#include <stdlib.h>

#include <wold/elevation.h>

#include "film/names.h"
#include "film/shoot.h"
#include "ground.h"
#include "os.h"
#include "outputs.h"
#include "report.h"

static status add_stats(const stage *on, double render_ms)
{
    wold_stats stats = wold_stats_defaults();
    TRY(status_of(wold_view_stats(on->view, &stats)));
    json_t *more =
        json_pack("{si so}", "samples", (int)on->given->samples, "render_ms", report_ms(render_ms));
    const status result = json_object_update_new(more, report_passes(&stats)) == 0
                              ? ground_add(on, more)
                              : OUT_OF_MEMORY();
    if (result == STATUS_DONE)
        return report_add(on, &stats, more);
    json_decref(more);
    return result;
}

/* Adds the time that it took to `render_ms`. */
static status draw_camera(const stage *on, double *render_ms)
{
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = on->given->samples;
    for (const output_request *output = on->outputs; output < on->outputs + on->output_count;
         output++)
        frame.outputs |= (uint32_t)(output->is_labels ? WOLD_OUTPUT_ID : output->kind);
    if (on->has_motion)
        frame.elapsed_s = (float)(1 / on->given->fps);

    const double start_s = os_seconds();
    wold_ticket ticket;
    TRY(status_of(wold_view_draw(on->view, &frame, &ticket)));
    TRY(status_of(wold_renderer_wait(on->renderer)));
    *render_ms += (os_seconds() - start_s) * 1000;
    TRY(stage_check_debug_image(on, on->view));
    return outputs_add(on, ticket);
}

static status draw_still(stage *on)
{
    double render_ms = 0;
    TRY(draw_camera(on, &render_ms));
    for (uint32_t camera = 1; camera < on->cameras.count; camera++) {
        TRY(stage_use_camera(on, camera));
        TRY(draw_camera(on, &render_ms));
    }
    return on->given->report_path ? add_stats(on, render_ms) : ground_add(on, NULL);
}

/* The length of the first `length` bytes of `name` without their extension. */
static size_t stem_length(const char *name, size_t length)
{
    for (size_t i = length; i > 1; i--)
        if (name[i - 1] == '.')
            return i - 1;
    return length;
}

/* The input's name with .png, in the current folder. That of a.hgt.zip is a.png. Before the dot are
 * places for the camera and the frame, if there may be several. */
static char *default_picture_path(const options *given)
{
    const char *name = os_file_name(given->input);
    size_t length = stem_length(name, strlen(name));
    const size_t size = length + sizeof "_{camera}_%04d.png";
    char *path = malloc(size);
    if (!path)
        return NULL;
    snprintf(path, size, "%.*s", (int)length, name);
    if (wold_is_elevation_path(name) && wold_is_elevation_path(path))
        length = stem_length(name, length);
    path[length] = 0;
    while (given->has_range && name_has_number(path))
        *strchr(path, '%') = '_';
    const bool has_cameras =
        given->camera_count > 1 || (given->camera_count && strcmp(given->cameras[0], "all") == 0);
    snprintf(path + length, size - length, "%s%s.png", has_cameras ? "_{camera}" : "",
             given->has_range ? "_%04d" : "");
    return path;
}

static status run_with_picture(const options *given, const char *picture_path)
{
    output_request outputs[MAX_OUTPUTS + 1] = {{.path = picture_path, .kind = WOLD_OUTPUT_COLOR}};
    memcpy(outputs + 1, given->saves, given->save_count * sizeof *outputs);
    const size_t count = given->save_count + 1;
    TRY(outputs_settle_pictures(given, outputs, count));
    if (given->has_range)
        return shoot_film(given, outputs, count);
    if (given->shard_count || given->resume)
        return FAIL(STATUS_BAD_INPUT, "%s needs --frames FIRST:LAST",
                    given->resume ? "--resume" : "--shard");
    return stage_run(given, outputs, count, draw_still);
}

static status run(const options *given)
{
    char *default_path = default_picture_path(given);
    if (!default_path)
        return OUT_OF_MEMORY();
    const status result =
        run_with_picture(given, given->picture_path ? given->picture_path : default_path);
    free(default_path);
    return result;
}

const subcommand render_command = {"render", FOR_RENDER,
                                   "Draw a still or a film, and save its data", run};
