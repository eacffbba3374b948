/* Draws a red ball on a grey floor under sun and sky, and saves it as first_picture.png. */
#include <wold/image.h>
#include <wold/wold.h>

#define WIDTH 640
#define HEIGHT 360

/* Each call returns WOLD_OK, which is 0, or has printed why it failed. So `a() || b()` stops at the
 * first failure, and is true if there was one. */
static bool fill(wold_renderer *renderer, wold_scene *scene)
{
    wold_material_desc red = wold_material_defaults(), grey = wold_material_defaults();
    red.base_color[1] = red.base_color[2] = 0.03F;
    red.roughness = 0.3F;
    grey.base_color[0] = grey.base_color[1] = grey.base_color[2] = 0.4F;
    wold_instance_desc ball = wold_instance_defaults(), ground = wold_instance_defaults();
    ground.transform.position_m[1] = -1;

    wold_light_desc sun = wold_light_defaults(WOLD_LIGHT_DIRECTIONAL);
    sun.direction[0] = sun.direction[2] = -0.8F;
    sun.lux = 100000;
    wold_environment_desc sky = wold_environment_defaults();
    memcpy(sky.luminance_nits, (float[]){4000, 7000, 13000}, sizeof sky.luminance_nits);

    return !(wold_mesh_create_sphere(renderer, 1, &ball.mesh) ||
             wold_mesh_create_plane(renderer, (float[]){200, 200}, &ground.mesh) ||
             wold_material_create(renderer, &red, &ball.material) ||
             wold_material_create(renderer, &grey, &ground.material) ||
             wold_instance_create(scene, &ball, NULL) ||
             wold_instance_create(scene, &ground, NULL) || wold_light_create(scene, &sun, NULL) ||
             wold_scene_set_environment(scene, &sky));
}

static bool photograph(wold_scene *scene, const char *path)
{
    static uint8_t pixels[HEIGHT][WIDTH][4];
    const wold_image image = wold_image_of(pixels, WIDTH, HEIGHT, WOLD_PIXELS_RGBA8);
    wold_camera_desc camera = wold_camera_defaults();
    camera.position_m[1] = 0.5;
    camera.position_m[2] = 4;
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 4;
    wold_view *view;
    wold_ticket ticket;
    return !(wold_view_create(scene, WIDTH, HEIGHT, &view) || wold_view_set_camera(view, &camera) ||
             wold_view_draw(view, &frame, &ticket) ||
             wold_view_read(view, ticket, WOLD_OUTPUT_COLOR, pixels, sizeof pixels) ||
             wold_image_save(path, &image, wold_log_stderr()));
}

int main(void)
{
    wold_renderer *renderer = NULL;
    wold_scene *scene;
    const bool done = wold_renderer_create(NULL, &renderer) == WOLD_OK &&
                      wold_scene_create(renderer, &scene) == WOLD_OK && fill(renderer, scene) &&
                      photograph(scene, "first_picture.png");
    wold_renderer_destroy(renderer); /* and all that was made from it */
    return done ? 0 : 1;
}
