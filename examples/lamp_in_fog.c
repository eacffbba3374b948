/* Hangs a lamp behind a star of bars on a foggy night, and saves it as lamp_in_fog.png. The bars
 * throw shadows over the ground, and cut the lamp's halo into shafts. */
#include <wold/image.h>
#include <wold/wold.h>

#define WIDTH 640
#define HEIGHT 360
#define BARS 6

/* Each call returns WOLD_OK, which is 0, or has printed why it failed. */
static bool build(wold_renderer *renderer, wold_scene *scene)
{
    wold_material_desc stone = wold_material_defaults();
    stone.base_color[0] = stone.base_color[1] = stone.base_color[2] = 0.2F;
    wold_instance_desc ground = wold_instance_defaults(), bar = wold_instance_defaults();
    if (wold_material_create(renderer, &stone, &ground.material) ||
        wold_mesh_create_plane(renderer, (float[]){400, 400}, &ground.mesh) ||
        wold_mesh_create_box(renderer, (float[]){0.16F, 4, 0.05F}, &bar.mesh) ||
        wold_instance_create(scene, &ground, NULL))
        return false;

    bar.material = ground.material;
    for (int i = 0; i < BARS; i++) {
        const float turn_deg = 180.0F * (float)i / BARS;
        bar.transform =
            wold_transform_make((double[]){0, 2, 1}, (float[]){0, 0, turn_deg}, (float[]){1, 1, 1});
        if (wold_instance_create(scene, &bar, NULL))
            return false;
    }
    return true;
}

static bool add_lamp_and_fog(wold_scene *scene)
{
    wold_light_desc lamp = wold_light_defaults(WOLD_LIGHT_POINT);
    memcpy(lamp.color, (float[]){1, 0.55F, 0.2F}, sizeof lamp.color);
    lamp.position_m[1] = 2;
    lamp.candela = 300;
    lamp.range_m = 30;
    lamp.shadows = true; /* only a directional light has them unasked */

    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 0.06F;
    fog.height_falloff_per_m = 0.1F;
    wold_environment_desc dusk = wold_environment_defaults();
    memcpy(dusk.luminance_nits, (float[]){0.02F, 0.04F, 0.09F}, sizeof dusk.luminance_nits);

    return !(wold_light_create(scene, &lamp, NULL) || wold_scene_set_fog(scene, &fog) ||
             wold_scene_set_environment(scene, &dusk));
}

static bool photograph(wold_scene *scene)
{
    static uint8_t pixels[HEIGHT][WIDTH][4];
    const wold_image image = wold_image_of(pixels, WIDTH, HEIGHT, WOLD_PIXELS_RGBA8);
    wold_camera_desc camera = wold_camera_defaults();
    memcpy(camera.position_m, (double[]){0, 2, 9}, sizeof camera.position_m);
    memcpy(camera.look_at_m, (double[]){0, 2, 0}, sizeof camera.look_at_m);
    wold_exposure_desc exposure = wold_exposure_defaults();
    exposure.mode = WOLD_EXPOSURE_MANUAL;
    exposure.ev100 = 1.5F;
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 4;

    wold_view *view;
    wold_ticket ticket;
    return !(wold_view_create(scene, WIDTH, HEIGHT, &view) || wold_view_set_camera(view, &camera) ||
             wold_view_set_exposure(view, &exposure) || wold_view_draw(view, &frame, &ticket) ||
             wold_view_read(view, ticket, WOLD_OUTPUT_COLOR, pixels, sizeof pixels) ||
             wold_image_save("lamp_in_fog.png", &image, wold_log_stderr()));
}

int main(void)
{
    wold_renderer *renderer = NULL;
    wold_scene *scene;
    const bool done = wold_renderer_create(NULL, &renderer) == WOLD_OK &&
                      wold_scene_create(renderer, &scene) == WOLD_OK && build(renderer, scene) &&
                      add_lamp_and_fog(scene) && photograph(scene);
    wold_renderer_destroy(renderer);
    return done ? 0 : 1;
}
