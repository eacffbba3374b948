/* render_many: runs `wold render` once for each line of standard input, which is a JSON list of the
 * command's words, and answers each with an empty line. Unlike the command, it keeps the device and
 * whatever the next scene shares with the last. It draws no motion and writes no statistics. */
#include <stdlib.h>

#include "input.h"
#include "outputs.h"

#define MAX_WORDS 512

static void close_scene(stage *on)
{
    wold_playback_destroy(on->playback);
    wold_scene_destroy(on->scene);
    on->playback = NULL;
    on->scene = NULL;
}

static status change_scene(stage *on, wold_log log)
{
    wold_scene_file *earlier = on->file;
    wold_scene_file *file = NULL;
    TRY(input_open_after(earlier, on->given, log, (wold_progress){0}, &file));
    on->file = file;
    if (!wold_playback_can_switch(on->playback, file))
        close_scene(on);
    const wold_result result =
        on->playback ? wold_playback_switch(on->playback, file)
                     : wold_scene_file_play(file, on->renderer, &on->scene, &on->playback);
    if (result != WOLD_OK)
        close_scene(on);
    wold_scene_file_close(earlier);
    return status_of(result);
}

static status draw(const stage *on)
{
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = on->given->samples;
    for (size_t i = 0; i < on->output_count; i++)
        frame.outputs |= (uint32_t)on->outputs[i].kind;
    TRY(status_of(wold_scene_file_configure_view(on->file, on->aspect, on->view)));
    TRY(stage_set_time(on, on->given->time_s));
    wold_ticket ticket;
    TRY(status_of(wold_view_draw(on->view, &frame, &ticket)));
    TRY(outputs_add(on, ticket));
    return status_of(wold_save_commit(on->save));
}

/* The view is new, so that no picture depends on the last. */
static status render(stage *kept, const options *given, wold_log log)
{
    output_request outputs[MAX_OUTPUTS + 1] = {
        {.path = given->picture_path, .kind = WOLD_OUTPUT_COLOR}};
    memcpy(outputs + 1, given->saves, given->save_count * sizeof *outputs);
    stage on = *kept;
    on.given = given;
    on.outputs = outputs;
    on.output_count = given->save_count + 1;
    on.aspect = (float)given->width / (float)given->height;
    status result = change_scene(&on, log);
    *kept = (stage){
        .renderer = on.renderer, .file = on.file, .scene = on.scene, .playback = on.playback};
    if (result == STATUS_DONE)
        result = wold_view_create(on.scene, given->width, given->height, &on.view) ||
                         wold_save_create(log, &on.save)
                     ? STATUS_FAILED
                     : draw(&on);
    wold_save_destroy(on.save);
    wold_view_destroy(on.view);
    return result;
}

static status obey(stage *kept, const json_t *line, wold_log log)
{
    static char text[1 << 16];
    char *words[MAX_WORDS] = {0};
    int count = 0;
    for (size_t used = 0; (size_t)count < json_array_size(line); count++) {
        const json_t *word = json_array_get(line, (size_t)count);
        const size_t size = json_string_length(word) + 1;
        if (!json_is_string(word) || count + 1 == MAX_WORDS || used + size > sizeof text)
            return FAIL(STATUS_BAD_INPUT, "a line must be a short list of strings");
        words[count] = memcpy(text + used, json_string_value(word), size);
        used += size;
    }
    const char *overrides[MAX_WORDS];
    options given = {.overrides = overrides};
    TRY(options_parse(count, words, &given));
    if (given.command != &render_command || !given.picture_path)
        return FAIL(STATUS_BAD_INPUT, "a line must have `render` and -o");
    return render(kept, &given, log);
}

int main(void)
{
    messages seen = {0};
    const char *validate = getenv("WOLD_VALIDATE");
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.log = messages_log(&seen);
    desc.device = getenv("WOLD_DEVICE");
    desc.validation = validate && strcmp(validate, "0") != 0;
    stage kept = {0};
    status result = status_of(wold_renderer_create(&desc, &kept.renderer));
    json_t *line = NULL;
    while (result == STATUS_DONE && (line = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL))) {
        result = obey(&kept, line, desc.log);
        json_decref(line);
        if (result == STATUS_DONE && (puts("") == EOF || fflush(stdout) != 0))
            result = STATUS_FAILED;
    }
    close_scene(&kept);
    wold_renderer_destroy(kept.renderer);
    wold_scene_file_close(kept.file);
    return result == STATUS_DONE && seen.validation_count == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
