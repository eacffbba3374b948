/* count_drawn SCENE.json [KEY=VALUE...]: draws the scene at each of its first ten whole seconds,
 * and prints the instances and impostors that the `frustum` tier leaves, then those that the
 * default leaves. The wold command would load the scene twenty times for that. */
#include <stdio.h>

#include <wold/scene_file.h>
#include <wold/terrain.h>
#include <wold/wold.h>

#define VIEWS 10
#define WIDTH 320
#define HEIGHT 180

/* The view is new, so that nothing is kept for having been seen in the last. */
static bool count(const wold_scene_file *file, wold_scene *scene, wold_playback *playback,
                  const wold_landscape_desc *landscape)
{
    const float aspect = (float)WIDTH / HEIGHT;
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 1;
    static uint8_t pixels[HEIGHT][WIDTH][4];
    wold_stats stats = wold_stats_defaults();
    wold_view *view = NULL;
    wold_ticket ticket;
    const bool failed = wold_view_create(scene, WIDTH, HEIGHT, &view) ||
                        wold_scene_file_configure_view(file, aspect, view) ||
                        wold_playback_aim_view(playback, aspect, view) ||
                        wold_view_set_landscape(view, landscape) ||
                        wold_view_draw(view, &frame, &ticket) ||
                        wold_view_read(view, ticket, WOLD_OUTPUT_COLOR, pixels, sizeof pixels) ||
                        wold_view_stats(view, &stats);
    printf("%u %u\n", stats.visible_instances, stats.impostors);
    wold_view_destroy(view);
    return !failed;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return 2;
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.path = argv[1];
    desc.overrides = (const char *const *)argv + 2;
    desc.override_count = (uint32_t)argc - 2;
    const wold_landscape_desc usual = wold_landscape_defaults();
    wold_landscape_desc frustum = usual;
    frustum.culling = WOLD_CULL_FRUSTUM;

    wold_scene_file *file = NULL;
    wold_renderer *renderer = NULL;
    wold_scene *scene = NULL;
    wold_playback *playback = NULL;
    bool done = !(wold_scene_file_open(&desc, &file) || wold_renderer_create(NULL, &renderer) ||
                  wold_scene_file_play(file, renderer, &scene, &playback));
    for (int second = 0; done && second < VIEWS; second++)
        done = wold_playback_set_time(playback, second) == WOLD_OK &&
               count(file, scene, playback, &frustum) && count(file, scene, playback, &usual);
    wold_playback_destroy(playback);
    wold_renderer_destroy(renderer);
    wold_scene_file_close(file);
    return done ? 0 : 1;
}
