/* cross_fade MODEL.glb FROM_CLIP TO_CLIP JOINT STRIP.png: fades from one clip to another, with a
 * lamp on a joint, and saves the frames one below the other.
 * Each call returns WOLD_OK, which is 0, or has printed why it failed. */
#include <stdio.h>

#include <wold/animation.h>
#include <wold/image.h>
#include <wold/wold.h>

#define WIDTH 320
#define HEIGHT 180
#define FRAMES 6
#define FADE_S 0.5

typedef struct actor {
    wold_prefab *prefab;
    wold_placement placement;
    uint32_t from_clip, to_clip, joint;
    wold_light lamp;
    double size_m;
} actor;

/* Looks from the side at all that the clip passes through. */
static wold_camera_desc framing(const wold_model *model, actor *who)
{
    double min_m[3] = {0}, max_m[3] = {1, 1, 1};
    wold_model_clip_bounds(model, WOLD_MODEL_DEFAULT, who->to_clip, NULL, min_m, max_m);
    wold_camera_desc camera = wold_camera_defaults();
    for (int axis = 0; axis < 3; axis++) {
        const double side_m = max_m[axis] - min_m[axis];
        who->size_m = side_m > who->size_m ? side_m : who->size_m;
        camera.position_m[axis] = camera.look_at_m[axis] = min_m[axis] + side_m / 2;
    }
    camera.position_m[0] += 1.4 * who->size_m;
    camera.fov_y_deg = 40;
    camera.near_m = (float)who->size_m / 100;
    return camera;
}

static bool act(const actor *who, wold_scene *scene, double time_s)
{
    const float fade = (float)(time_s / FADE_S);
    const wold_clip_sample clips[] = {wold_clip_looped(who->from_clip, time_s, 1 - fade),
                                      wold_clip_looped(who->to_clip, time_s, fade)};
    wold_model_pose_desc pose = wold_model_pose_defaults();
    pose.clips = clips;
    pose.clip_count = 2;
    wold_transform joint;
    if (wold_prefab_pose(who->prefab, scene, who->placement, &pose) ||
        wold_prefab_locate_node(who->prefab, who->placement, who->joint, &joint))
        return false;

    wold_light_desc lamp = wold_light_defaults(WOLD_LIGHT_POINT);
    memcpy(lamp.position_m, joint.position_m, sizeof lamp.position_m);
    lamp.position_m[0] += who->size_m / 5; /* outside the body */
    lamp.candela = (float)(who->size_m * who->size_m / 10);
    lamp.color[2] = 0.4F;
    return wold_light_set(scene, who->lamp, &lamp) == WOLD_OK;
}

static bool film(actor *who, wold_scene *scene, wold_camera_desc camera, const char *path)
{
    static uint8_t pixels[FRAMES][HEIGHT][WIDTH][4];
    const wold_light_desc lamp = wold_light_defaults(WOLD_LIGHT_POINT);
    wold_environment_desc dusk = wold_environment_defaults();
    dusk.luminance_nits[0] = dusk.luminance_nits[1] = dusk.luminance_nits[2] = 0.1F;
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 4;
    wold_view *view;
    if (wold_prefab_place(who->prefab, scene, NULL, &who->placement) ||
        wold_light_create(scene, &lamp, &who->lamp) || wold_scene_set_environment(scene, &dusk) ||
        wold_view_create(scene, WIDTH, HEIGHT, &view) || wold_view_set_camera(view, &camera))
        return false;

    for (int i = 0; i < FRAMES; i++) {
        wold_ticket ticket;
        if (!act(who, scene, FADE_S * i / (FRAMES - 1)) || wold_view_draw(view, &frame, &ticket) ||
            wold_view_read(view, ticket, WOLD_OUTPUT_COLOR, pixels[i], sizeof pixels[i]) ||
            wold_view_release(view, ticket))
            return false;
    }
    const wold_image strip = wold_image_of(pixels, WIDTH, FRAMES * HEIGHT, WOLD_PIXELS_RGBA8);
    return wold_image_save(path, &strip, wold_log_stderr()) == WOLD_OK;
}

int main(int argc, char **argv)
{
    if (argc != 6) {
        fputs("Usage: cross_fade MODEL.glb FROM_CLIP TO_CLIP JOINT STRIP.png\n", stderr);
        return 2;
    }
    wold_model *model;
    if (wold_model_load(argv[1], wold_log_stderr(), &model) != WOLD_OK)
        return 2;
    actor who = {.from_clip = wold_model_find_clip(model, argv[2]),
                 .to_clip = wold_model_find_clip(model, argv[3]),
                 .joint = wold_model_find_node(model, argv[4])};

    wold_renderer *renderer = NULL;
    wold_scene *scene;
    const bool done =
        wold_renderer_create(NULL, &renderer) == WOLD_OK &&
        wold_scene_create(renderer, &scene) == WOLD_OK &&
        wold_prefab_create(renderer, model, wold_log_stderr(), &who.prefab) == WOLD_OK &&
        film(&who, scene, framing(model, &who), argv[5]);
    wold_prefab_destroy(who.prefab);
    wold_renderer_destroy(renderer);
    wold_model_destroy(model);
    return done ? 0 : 1;
}
