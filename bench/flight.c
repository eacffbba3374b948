/* Flies from corner to corner of a generated terrain of 16,385 vertices a side, and prints one line
 * of JSON: the render thread's CPU time in wold_view_draw, while flying and while hovering.
 *
 * Usage: flight WIDTH HEIGHT FRAMES MEMORY_MB */
#define _POSIX_C_SOURCE 200809L

#include <wold/wold.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    STOPS = 10,
    HOVER_FRAMES = 10, /* at each stop, once nothing is left to load */
    MOST_SETTLING_FRAMES = 1000
};

typedef struct flight {
    wold_renderer *renderer;
    wold_heightfield *field;
    wold_view *view;
    uint32_t width, height;
    float *depth_m;
    wold_stats last;
    uint64_t most_bytes, crack_pixels;
} flight;

static void check(wold_result result)
{
    if (result != WOLD_OK)
        exit(EXIT_FAILURE); /* the log has said why */
}

static double thread_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void take_off(flight *f, uint32_t memory_mb)
{
    wold_renderer_desc renderer = wold_renderer_defaults();
    renderer.device = getenv("WOLD_DEVICE");
    check(wold_renderer_create(&renderer, &f->renderer));
    wold_scene *scene;
    check(wold_scene_create(f->renderer, &scene));

    const wold_fractal_desc hills = wold_fractal_defaults();
    wold_heightfield_desc heights = wold_heightfield_defaults();
    heights.width = heights.height = 16385;
    heights.fractal = &hills;
    check(wold_heightfield_create(&heights, &f->field));
    wold_terrain_desc terrain = wold_terrain_defaults();
    terrain.heightfield = f->field;
    check(wold_scene_set_terrain(scene, &terrain));

    wold_light_desc sun = wold_light_defaults(WOLD_LIGHT_DIRECTIONAL);
    sun.direction[0] = 2;
    check(wold_light_create(scene, &sun, NULL));

    check(wold_view_create(scene, f->width, f->height, &f->view));
    wold_landscape_desc landscape = wold_landscape_defaults();
    landscape.memory_mb = memory_mb;
    check(wold_view_set_landscape(f->view, &landscape));
}

/* `progress` runs from 0 to 1. It weaves, between 12 and 300 m over the ground, and looks level. */
static void move_to(const flight *f, double progress)
{
    wold_camera_desc camera = wold_camera_defaults();
    double *eye = camera.position_m;
    eye[0] = 32000 * (progress - 0.5);
    eye[2] = 0.9 * eye[0] + 900 * sin(20 * progress);
    wold_heightfield_height(f->field, eye[0], eye[2], &eye[1]);
    eye[1] += 60 * pow(5, sin(27 * progress));
    camera.look_at_m[0] = eye[0] + 1;
    camera.look_at_m[1] = eye[1];
    camera.look_at_m[2] = eye[2] + 0.9 + cos(20 * progress);
    check(wold_view_set_camera(f->view, &camera));
}

/* Gives the render thread's time. Up a column of a level view the ground can only recede, so a
 * pixel that is farther than the one above it looks through a crack. */
static double draw(flight *f)
{
    wold_frame_desc frame = wold_frame_defaults();
    frame.outputs = WOLD_OUTPUT_DEPTH;
    wold_ticket ticket;
    const double start_ms = thread_ms();
    check(wold_view_draw(f->view, &frame, &ticket));
    const double cpu_ms = thread_ms() - start_ms;

    const size_t pixels = (size_t)f->width * f->height;
    check(wold_view_read(f->view, ticket, WOLD_OUTPUT_DEPTH, f->depth_m, pixels * sizeof(float)));
    check(wold_view_release(f->view, ticket));
    check(wold_view_stats(f->view, &f->last));
    for (size_t i = f->width; i < pixels; i++)
        f->crack_pixels += f->depth_m[i] > 1.002F * f->depth_m[i - f->width];
    if (f->last.terrain_memory_bytes > f->most_bytes)
        f->most_bytes = f->last.terrain_memory_bytes;
    return cpu_ms;
}

static void hover(flight *f, double ms[HOVER_FRAMES])
{
    for (int i = 0; i < MOST_SETTLING_FRAMES; i++) {
        draw(f);
        if (i >= 3 && f->last.chunks_loaded + f->last.chunks_missing == 0)
            break;
    }
    for (int i = 0; i < HOVER_FRAMES; i++)
        ms[i] = draw(f);
}

static int compare_doubles(const void *first, const void *second)
{
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

static void print_times(const char *name, double *ms, size_t count)
{
    qsort(ms, count, sizeof *ms, compare_doubles);
    double sum_ms = 0;
    for (size_t i = 0; i < count; i++)
        sum_ms += ms[i];
    printf("\"%s_mean_ms\": %.3f, \"%s_p99_ms\": %.3f, \"%s_worst_ms\": %.3f, ", name,
           sum_ms / (double)count, name, ms[(count * 99 - 1) / 100], name, ms[count - 1]);
}

static void fly(flight *f, uint32_t frames, double *flying_ms)
{
    double hovering_ms[STOPS * HOVER_FRAMES];
    uint32_t stops = 0, loaded = 0, most_loaded = 0, frames_missing = 0;
    move_to(f, 0);
    for (uint32_t i = 0; i < frames; i++) {
        if (i == (uint64_t)stops * frames / STOPS)
            hover(f, hovering_ms + HOVER_FRAMES * stops++);
        move_to(f, (i + 1.0) / frames);
        flying_ms[i] = draw(f);
        loaded += f->last.chunks_loaded;
        most_loaded = f->last.chunks_loaded > most_loaded ? f->last.chunks_loaded : most_loaded;
        frames_missing += f->last.chunks_missing > 0;
    }
    printf("{");
    print_times("flying", flying_ms, frames);
    print_times("hovering", hovering_ms, (size_t)stops * HOVER_FRAMES);
    printf("\"most_memory_mb\": %.1f, \"chunks_loaded\": %u, \"most_in_a_frame\": %u, "
           "\"frames_missing_chunks\": %u, \"crack_pixels\": %llu}\n",
           (double)f->most_bytes / 1e6, loaded, most_loaded, frames_missing,
           (unsigned long long)f->crack_pixels);
}

int main(int argc, char **argv)
{
    uint32_t numbers[4] = {0};
    for (int i = 0; i < 4 && argc == 5; i++)
        numbers[i] = (uint32_t)strtoul(argv[i + 1], NULL, 10);
    const uint32_t frames = numbers[2];
    if (frames < STOPS) {
        fprintf(stderr, "Usage: flight WIDTH HEIGHT FRAMES MEMORY_MB, with at least %d frames\n",
                STOPS);
        return 2;
    }
    flight f = {.width = numbers[0], .height = numbers[1], .last = wold_stats_defaults()};
    take_off(&f, numbers[3]);
    f.depth_m = malloc(sizeof *f.depth_m * f.width * f.height);
    double *flying_ms = malloc(sizeof *flying_ms * frames);
    const bool has_memory = f.depth_m && flying_ms;
    if (has_memory)
        fly(&f, frames, flying_ms);
    else
        perror("flight");
    free(flying_ms);
    free(f.depth_m);
    wold_renderer_destroy(f.renderer);
    wold_heightfield_destroy(f.field);
    return has_memory ? EXIT_SUCCESS : EXIT_FAILURE;
}
