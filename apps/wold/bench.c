/* wold bench: times live frames. Each is finished before the next begins, so a frame's time is the
 * CPU's part and the device's together, and the CPU's part includes no waiting. */
#include <math.h>
#include <stdlib.h>

#include <cglm/vec3.h>

#include "os.h"
#include "outputs.h"
#include "report.h"

#define FRAMES_PER_S 60.0 /* of the scene's clock */
#define SWAY_STEP_DEG 0.25F
#define SWAY_STEPS 4    /* to either side */
#define WARMUP_FRAMES 3 /* they compile pipelines and fill caches */
#define MAX_PASSES 128

enum {
    SERIES_FRAME,
    SERIES_ADVANCE,
    SERIES_CPU,
    SERIES_DEVICE,
    SERIES_FIRST_PASS,
    SERIES_COUNT = SERIES_FIRST_PASS + MAX_PASSES
};

typedef struct timings {
    uint32_t frames, warmup_frames;
    double *ms; /* SERIES_COUNT rows of `frames`; 0 for a frame without that pass */
    const char *pass_names[MAX_PASSES];
    uint32_t pass_count;
    wold_stats last;
} timings;

static double *series_of(const timings *times, size_t series)
{
    return times->ms + series * times->frames;
}

/* Turns the camera on the spot: out to one side, across to the other, and back. */
static status sway(const stage *on, uint32_t frame)
{
    const int phase = (int)((frame + 3 * SWAY_STEPS) % (4 * SWAY_STEPS));
    const float angle_deg = SWAY_STEP_DEG * (float)(abs(phase - 2 * SWAY_STEPS) - SWAY_STEPS);
    wold_camera_desc camera = wold_camera_defaults();
    TRY(status_of(wold_playback_camera(on->playback, on->aspect, &camera)));
    vec3 forward, right, up;
    for (size_t i = 0; i < 3; i++)
        forward[i] = (float)(camera.look_at_m[i] - camera.position_m[i]);
    glm_vec3_normalize(forward);
    glm_vec3_normalize_to(camera.up, up);
    glm_vec3_cross(forward, up, right);
    /* Looking along `up` puts north at the top, where it must stay once the camera has turned. */
    if (glm_vec3_norm(right) < 1e-3F) {
        glm_vec3_copy(fabsf(forward[2]) < 0.9F ? (vec3){0, 0, -1} : (vec3){0, 1, 0}, camera.up);
        glm_vec3_cross(forward, camera.up, right);
    }
    glm_vec3_normalize(right);
    for (size_t i = 0; i < 3; i++)
        camera.look_at_m[i] =
            camera.position_m[i] + forward[i] + right[i] * tanf(glm_rad(angle_deg));
    return status_of(wold_view_set_camera(on->view, &camera));
}

static void record_passes(timings *times, uint32_t frame)
{
    series_of(times, SERIES_DEVICE)[frame] = times->last.device_ms;
    for (uint32_t i = 0; i < times->last.pass_count; i++) {
        const wold_pass_time *pass = &times->last.passes[i];
        uint32_t slot = 0;
        while (slot < times->pass_count && strcmp(times->pass_names[slot], pass->name) != 0)
            slot++;
        if (slot == MAX_PASSES)
            continue;
        if (slot == times->pass_count)
            times->pass_names[times->pass_count++] = pass->name;
        series_of(times, SERIES_FIRST_PASS + slot)[frame] += pass->device_ms;
    }
}

/* `pixels` is null unless frames are fetched. */
static status time_frame(const stage *on, timings *times, uint32_t frame, void *pixels)
{
    const size_t size = (size_t)on->given->width * on->given->height * 4;
    const bool is_saved = on->output_count > 0 && frame + 1 == times->frames;
    wold_frame_desc desc = wold_frame_defaults();
    desc.outputs = pixels || is_saved ? (uint32_t)WOLD_OUTPUT_COLOR : 0;
    wold_ticket ticket = {0, 0};

    const double start_s = os_seconds();
    TRY(stage_set_time(on, on->given->time_s + frame / FRAMES_PER_S));
    TRY(sway(on, frame));
    const double draw_start_s = os_seconds();
    series_of(times, SERIES_ADVANCE)[frame] = (draw_start_s - start_s) * 1000;
    TRY(status_of(wold_view_draw(on->view, &desc, desc.outputs ? &ticket : NULL)));
    series_of(times, SERIES_CPU)[frame] = (os_seconds() - draw_start_s) * 1000;
    TRY(status_of(pixels ? wold_view_read(on->view, ticket, WOLD_OUTPUT_COLOR, pixels, size)
                         : wold_renderer_wait(on->renderer)));
    series_of(times, SERIES_FRAME)[frame] = (os_seconds() - start_s) * 1000;

    if (on->given->each) {
        printf("FRAME %.3f\n", series_of(times, SERIES_FRAME)[frame]);
        fflush(stdout);
    }
    if (is_saved)
        TRY(outputs_add(on, ticket));
    if (desc.outputs)
        TRY(status_of(wold_view_release(on->view, ticket)));
    TRY(status_of(wold_view_stats(on->view, &times->last)));
    if (frame >= times->warmup_frames)
        record_passes(times, frame);
    return STATUS_DONE;
}

static int compare_doubles(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void sort_series(const timings *times)
{
    for (size_t series = 0; series < SERIES_FIRST_PASS + times->pass_count; series++)
        qsort(series_of(times, series) + times->warmup_frames, times->frames - times->warmup_frames,
              sizeof *times->ms, compare_doubles);
}

/* Of a sorted series, after the warm-up: 0 is the least, 0.5 the median and 1 the most. */
static double quantile(const timings *times, size_t series, double share)
{
    const double *sorted = series_of(times, series) + times->warmup_frames;
    const double place = share * (times->frames - times->warmup_frames - 1);
    return (sorted[(size_t)floor(place)] + sorted[(size_t)ceil(place)]) / 2;
}

static void print_shadows(FILE *stream, const wold_stats *last)
{
    fprintf(stream, "%u point and spot lights with a shadow, %u without a tile\n",
            last->shadowed_lights, last->lights_without_tile);
    fprintf(stream,
            "last frame: %u cascades drawn and %u patched, %u tiles drawn and %u patched, "
            "%u shadow triangles\n",
            last->cascades_drawn, last->cascades_patched, last->tiles_drawn, last->tiles_patched,
            last->shadow_triangles);
}

static void print_terrain(FILE *stream, const wold_stats *last)
{
    fprintf(stream, "%u triangles of ground in %.1f MB, %u chunks loaded and %u missing\n",
            last->terrain_triangles, (double)last->terrain_memory_bytes / 1e6, last->chunks_loaded,
            last->chunks_missing);
    fprintf(stream, "%u clumps of grass, %u impostors of %u plants\n", last->grass_clumps,
            last->impostors, last->plants);
}

static void print_summary(FILE *stream, const stage *on, const timings *times)
{
    fprintf(stream, "%s at %ux%u on %s\nmedians of %u frames, after %u to warm up\n\n",
            on->given->input, on->given->width, on->given->height,
            wold_renderer_device(on->renderer)->name, times->frames - times->warmup_frames,
            times->warmup_frames);
    fprintf(stream, "%-24s %9.3f ms  (%.3f to %.3f)\n", "frame", quantile(times, SERIES_FRAME, 0.5),
            quantile(times, SERIES_FRAME, 0), quantile(times, SERIES_FRAME, 1));
    fprintf(stream, "%-24s %9.3f ms\n", "CPU advancing the scene",
            quantile(times, SERIES_ADVANCE, 0.5));
    fprintf(stream, "%-24s %9.3f ms\n", "CPU in wold_view_draw", quantile(times, SERIES_CPU, 0.5));
    fprintf(stream, "%-24s %9.3f ms\n", "device", quantile(times, SERIES_DEVICE, 0.5));
    for (uint32_t i = 0; i < times->pass_count; i++)
        fprintf(stream, "  %-22s %9.3f ms\n", times->pass_names[i],
                quantile(times, SERIES_FIRST_PASS + i, 0.5));
    fprintf(
        stream,
        "\n%u of %u instances in view, %u skinned, %u lights, %u draws, %u dispatches, %.1f MB\n",
        times->last.visible_instances, times->last.instances, times->last.skinned_instances,
        times->last.lights, times->last.draw_calls, times->last.dispatches,
        (double)times->last.device_memory_bytes / 1e6);
    print_shadows(stream, &times->last);
    if (wold_scene_heightfield(on->scene))
        print_terrain(stream, &times->last);
}

static json_t *results_of(const stage *on, const timings *times)
{
    json_t *passes = json_array();
    for (uint32_t i = 0; i < times->pass_count; i++)
        json_array_append_new(passes,
                              json_pack("{ss so}", "name", times->pass_names[i], "device_ms",
                                        report_ms(quantile(times, SERIES_FIRST_PASS + i, 0.5))));
    return json_pack("{si si sb so so so so so so so}", "frames", (int)times->frames,
                     "warmup_frames", (int)times->warmup_frames, "readback", on->given->readback,
                     "frame_ms", report_ms(quantile(times, SERIES_FRAME, 0.5)), "frame_min_ms",
                     report_ms(quantile(times, SERIES_FRAME, 0)), "frame_max_ms",
                     report_ms(quantile(times, SERIES_FRAME, 1)), "advance_ms",
                     report_ms(quantile(times, SERIES_ADVANCE, 0.5)), "cpu_ms",
                     report_ms(quantile(times, SERIES_CPU, 0.5)), "device_ms",
                     report_ms(quantile(times, SERIES_DEVICE, 0.5)), "passes", passes);
}

static status measure(const stage *on, timings *times, void *pixels)
{
    const options *given = on->given;
    if (given->each) {
        printf("DEVICE %s\n", wold_renderer_device(on->renderer)->name);
        fflush(stdout);
    }
    for (uint32_t frame = 0; frame < times->frames; frame++)
        TRY(time_frame(on, times, frame, pixels));

    sort_series(times);
    const bool stdout_is_taken =
        given->each || (given->report_path && strcmp(given->report_path, "-") == 0);
    print_summary(stdout_is_taken ? stderr : stdout, on, times);
    return given->report_path ? report_add(on, &times->last, results_of(on, times)) : STATUS_DONE;
}

static status draw_frames(stage *on)
{
    const options *given = on->given;
    timings times = {.frames = given->frames,
                     .warmup_frames =
                         given->frames > WARMUP_FRAMES ? WARMUP_FRAMES : given->frames - 1,
                     .ms = calloc(given->frames, SERIES_COUNT * sizeof *times.ms),
                     .last = wold_stats_defaults()};
    void *pixels = given->readback ? calloc((size_t)given->width * given->height, 4) : NULL;
    const status result =
        times.ms && (pixels || !given->readback) ? measure(on, &times, pixels) : OUT_OF_MEMORY();
    free(pixels);
    free(times.ms);
    return result;
}

static status run(const options *given)
{
    const output_request picture = {.path = given->picture_path, .kind = WOLD_OUTPUT_COLOR};
    return stage_run(given, &picture, given->picture_path ? 1 : 0, draw_frames);
}

const subcommand bench_command = {"bench", FOR_BENCH, "Time live frames, pass by pass", run};
