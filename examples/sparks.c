/* An effect of its own: sparks that leave a puff of smoke where they first hit the floor. */
#include <wold/io.h>
#include <wold/wold.h>

#include <stdlib.h>

enum {
    WIDTH = 640,
    HEIGHT = 360
};

static void check(wold_result result)
{
    if (result != WOLD_OK)
        exit(1); /* the log has said why */
}

static wold_effect make_effect(wold_renderer *renderer)
{
    wold_particle_look streak = wold_particle_look_defaults(), puff = streak;
    streak.shape = WOLD_PARTICLE_STREAK;
    puff.picture = WOLD_PICTURE_PUFF;

    wold_particle_command sparks = wold_particle_command_defaults(WOLD_PARTICLE_EMIT),
                          smoke = sparks;
    sparks.rate_per_s = 150;
    sparks.look = &streak;
    smoke.look = &puff;
    wold_particle_command spawn = wold_particle_command_defaults(WOLD_PARTICLE_SPAWN);
    spawn.when = WOLD_ON_HIT;
    spawn.group = 1;

    const wold_particle_command commands[] = {
        sparks,
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_LIFE_S, 1.8F, 0, 0),
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_SIZE_M, 0.02F, 0, 0),
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_GLOW_NITS, 60, 25, 5),
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_VELOCITY_M_PER_S, 0, 5, 0),
        wold_particle_values(WOLD_PARTICLE_RANDOMISE, WOLD_PARTICLE_VELOCITY_M_PER_S, 1.5F, 1,
                             1.5F),
        wold_particle_command_defaults(WOLD_PARTICLE_GRAVITY),
        wold_particle_command_defaults(WOLD_PARTICLE_COLLIDE),
        spawn,
        smoke,
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_SIZE_M, 0.4F, 0, 0),
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_OPACITY, 0.2F, 0, 0),
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_VELOCITY_M_PER_S, 0, 0.4F, 0),
    };
    wold_effect_desc desc = wold_effect_defaults();
    desc.commands = commands;
    desc.command_count = sizeof commands / sizeof *commands;
    wold_effect effect;
    check(wold_effect_create(renderer, &desc, &effect));
    return effect;
}

int main(void)
{
    wold_renderer *renderer;
    wold_scene *scene;
    check(wold_renderer_create(NULL, &renderer));
    check(wold_scene_create(renderer, &scene));
    wold_environment_desc dusk = wold_environment_defaults();
    memcpy(dusk.luminance_nits, (float[]){0.2F, 0.3F, 0.5F}, sizeof dusk.luminance_nits);
    check(wold_scene_set_environment(scene, &dusk));

    wold_collider_desc ground = wold_collider_defaults(WOLD_COLLIDER_BOX);
    ground.transform = wold_transform_make((double[]){0, -0.5, 0}, NULL, (float[]){50, 1, 50});
    check(wold_scene_set_colliders(scene, &ground, 1));
    wold_instance_desc slab = wold_instance_defaults();
    slab.transform = ground.transform;
    check(wold_mesh_create_box(renderer, (float[]){1, 1, 1}, &slab.mesh));
    check(wold_instance_create(scene, &slab, NULL));

    wold_emitter_desc emitter = wold_emitter_defaults();
    emitter.effect = make_effect(renderer);
    emitter.color[0] = emitter.color[1] = emitter.color[2] = 0.3F;
    check(wold_emitter_create(scene, &emitter, NULL));
    check(wold_scene_set_time(scene, 10)); /* nothing needs to be stepped up to it */

    static uint8_t pixels[HEIGHT][WIDTH][4];
    wold_camera_desc camera = wold_camera_defaults();
    memcpy(camera.position_m, (double[]){0, 1.5, 5}, sizeof camera.position_m);
    memcpy(camera.look_at_m, (double[]){0, 0.7, 0}, sizeof camera.look_at_m);
    wold_exposure_desc exposure = wold_exposure_defaults();
    exposure.mode = WOLD_EXPOSURE_MANUAL;
    exposure.ev100 = 2;
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 2;
    wold_view *view;
    wold_ticket ticket;
    check(wold_view_create(scene, WIDTH, HEIGHT, &view));
    check(wold_view_set_camera(view, &camera));
    check(wold_view_set_exposure(view, &exposure));
    check(wold_view_draw(view, &frame, &ticket));
    check(wold_view_read(view, ticket, WOLD_OUTPUT_COLOR, pixels, sizeof pixels));
    const wold_image image = wold_image_of(pixels, WIDTH, HEIGHT, WOLD_PIXELS_RGBA8);
    check(wold_image_save("sparks.png", &image, wold_log_stderr()));
    wold_renderer_destroy(renderer);
    return 0;
}
