/* Generates hills with a lane through their grass, stands a camera on them, asks what the middle of
 * the picture shows, and saves it as meadow.png. */
#include <math.h>
#include <stdio.h>

#include <wold/image.h>
#include <wold/wold.h>

#define WIDTH 640
#define HEIGHT 360
#define EYE_HEIGHT_M 1.7

/* Each call returns WOLD_OK, which is 0, or has printed why it failed. */
static bool make_hills(wold_heightfield **field)
{
    wold_fractal_desc fractal = wold_fractal_defaults();
    fractal.high_m = 120;
    fractal.hill_m = 700;
    wold_heightfield_desc grid = wold_heightfield_defaults();
    grid.width = grid.height = 1025;
    grid.fractal = &fractal;

    /* Where y is NaN, the lane follows the ground. */
    const double points_m[] = {3, NAN, 30, 2, NAN, -30, -25, NAN, -110, 30, NAN, -260};
    wold_road_desc lane = wold_road_defaults();
    lane.points_m = points_m;
    lane.point_count = 4;
    wold_earthworks_desc works = wold_earthworks_defaults();
    works.roads = &lane;
    works.road_count = 1;

    wold_heightfield *hills = NULL;
    const bool done = !(wold_heightfield_create(&grid, &hills) ||
                        wold_heightfield_add_earthworks(hills, &works, field));
    wold_heightfield_destroy(hills);
    return done;
}

static bool build(wold_scene *scene, wold_heightfield *field)
{
    wold_terrain_desc terrain = wold_terrain_defaults();
    terrain.heightfield = field;
    const wold_grass_desc grass = wold_grass_defaults();
    wold_environment_desc sky = wold_environment_defaults();
    sky.type = WOLD_ENVIRONMENT_ATMOSPHERE;
    return !(wold_scene_set_terrain(scene, &terrain) || wold_scene_set_grass(scene, &grass) ||
             wold_scene_set_environment(scene, &sky));
}

/* Queries need no device, and answer for the triangles that are drawn. */
static wold_camera_desc stand_at_origin(const wold_heightfield *field)
{
    const double gaze[3] = {0, -0.05, -1};
    wold_camera_desc camera = wold_camera_defaults();
    double ground_m = 0, distance_m;
    wold_heightfield_height(field, 0, 0, &ground_m);
    for (int i = 0; i < 3; i++) {
        camera.position_m[i] = i == 1 ? ground_m + EYE_HEIGHT_M : 0;
        camera.look_at_m[i] = camera.position_m[i] + gaze[i];
    }
    if (wold_heightfield_ray(field, camera.position_m, gaze, INFINITY, &distance_m, NULL))
        printf("The camera is at y = %.2f m, and looks at ground %.2f m away.\n",
               camera.position_m[1], distance_m);
    return camera;
}

static bool photograph(wold_scene *scene, wold_camera_desc camera)
{
    static uint8_t pixels[HEIGHT][WIDTH][4];
    const wold_image image = wold_image_of(pixels, WIDTH, HEIGHT, WOLD_PIXELS_RGBA8);
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 2;

    wold_view *view;
    wold_ticket ticket;
    return !(wold_view_create(scene, WIDTH, HEIGHT, &view) || wold_view_set_camera(view, &camera) ||
             wold_view_draw(view, &frame, &ticket) ||
             wold_view_read(view, ticket, WOLD_OUTPUT_COLOR, pixels, sizeof pixels) ||
             wold_image_save("meadow.png", &image, wold_log_stderr()));
}

int main(void)
{
    wold_heightfield *field = NULL;
    wold_renderer *renderer = NULL;
    wold_scene *scene;
    const bool done = make_hills(&field) && wold_renderer_create(NULL, &renderer) == WOLD_OK &&
                      wold_scene_create(renderer, &scene) == WOLD_OK && build(scene, field) &&
                      photograph(scene, stand_at_origin(field));
    wold_renderer_destroy(renderer);
    wold_heightfield_destroy(field);
    return done ? 0 : 1;
}
