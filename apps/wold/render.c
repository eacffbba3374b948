/* wold render: one still, and its data. */
#include <stdlib.h>

#include <wold/debug.h>
#include <wold/elevation.h>

#include "ground.h"
#include "input.h"
#include "os.h"
#include "outputs.h"
#include "report.h"

static status add_stats(const stage *on, double render_ms)
{
    wold_stats stats = wold_stats_defaults();
    TRY(status_of(wold_view_stats(on->view, &stats)));
    json_t *passes = json_array();
    for (uint32_t i = 0; i < stats.pass_count; i++)
        json_array_append_new(passes, json_pack("{ss so}", "name", stats.passes[i].name,
                                                "device_ms", report_ms(stats.passes[i].device_ms)));
    json_t *more =
        json_pack("{si so so so}", "samples", (int)on->given->samples, "render_ms",
                  report_ms(render_ms), "device_ms", report_ms(stats.device_ms), "passes", passes);
    const status result = more ? ground_add(on, more) : OUT_OF_MEMORY();
    if (result == STATUS_DONE)
        return report_add(on, &stats, more);
    json_decref(more);
    return result;
}

static status check_image_name(const wold_view *view, const char *name)
{
    char names[2048] = "";
    wold_debug_image image = wold_debug_image_defaults();
    for (uint32_t i = 0; wold_view_debug_image(view, i, &image); i++) {
        if (strcmp(image.name, name) == 0)
            return STATUS_DONE;
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", image.name);
    }
    return FAIL(STATUS_BAD_INPUT, "debug.image \"%s\" is not in this frame, which has %s", name,
                names);
}

/* Which images there are is known only once a frame is drawn. */
static status check_debug_image(const stage *on, const json_t *values)
{
    const json_t *debug = json_object_get(values, "debug");
    const bool shows_image =
        strcmp(json_string_value(json_object_get(debug, "view")), "image") == 0;
    return shows_image
               ? check_image_name(on->view, json_string_value(json_object_get(debug, "image")))
               : STATUS_DONE;
}

static status draw_with(const stage *on, const json_t *values)
{
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = on->given->samples;
    for (size_t i = 0; i < on->output_count; i++)
        frame.outputs |= (uint32_t)on->outputs[i].kind;
    if (on->has_motion)
        frame.elapsed_s = (float)(1 / on->given->fps);

    const double start_s = os_seconds();
    wold_ticket ticket;
    TRY(status_of(wold_view_draw(on->view, &frame, &ticket)));
    TRY(status_of(wold_renderer_wait(on->renderer)));
    const double render_ms = (os_seconds() - start_s) * 1000;
    TRY(check_debug_image(on, values));
    TRY(outputs_add(on, ticket));
    return on->given->report_path ? add_stats(on, render_ms) : ground_add(on, NULL);
}

static status draw_still(const stage *on)
{
    json_t *values = input_values(on->file, WOLD_SCENE_EFFECTIVE);
    if (!values)
        return FAIL(STATUS_FAILED, "the input's settings cannot be read");
    const status result = draw_with(on, values);
    json_decref(values);
    return result;
}

/* The length of the first `length` bytes of `name` without their extension. */
static size_t stem_length(const char *name, size_t length)
{
    for (size_t i = length; i > 1; i--)
        if (name[i - 1] == '.')
            return i - 1;
    return length;
}

/* The input's name with .png, in the current folder. That of a.hgt.zip is a.png. */
static char *default_picture_path(const char *input)
{
    const char *name = os_file_name(input);
    size_t length = stem_length(name, strlen(name));
    const size_t size = length + sizeof ".png";
    char *path = malloc(size);
    if (!path)
        return NULL;
    snprintf(path, size, "%.*s", (int)length, name);
    if (wold_is_elevation_path(name) && wold_is_elevation_path(path))
        length = stem_length(name, length);
    memcpy(path + length, ".png", sizeof ".png");
    return path;
}

static status run(const options *given)
{
    char *default_path = default_picture_path(given->input);
    if (!default_path)
        return OUT_OF_MEMORY();
    output_request outputs[MAX_OUTPUTS + 1] = {
        {.path = given->picture_path ? given->picture_path : default_path,
         .kind = WOLD_OUTPUT_COLOR}};
    memcpy(outputs + 1, given->saves, given->save_count * sizeof *outputs);

    const status result = stage_run(given, outputs, given->save_count + 1, draw_still);
    for (uint32_t i = 0; result == STATUS_DONE && i <= given->save_count; i++)
        fprintf(stderr, "wold: wrote %s\n", outputs[i].path);
    free(default_path);
    return result;
}

const subcommand render_command = {"render", FOR_RENDER, "Draw a still picture, and save its data",
                                   run};
