#include "studio.h"

#include <stdio.h>

studio_state studio;
static int complaints;

static void complain(void *user, const wold_diagnostic *diagnostic)
{
    (void)user;
    fprintf(stderr, "%s: %s\n", diagnostic->label, diagnostic->message);
    complaints += diagnostic->severity == WOLD_SEVERITY_ERROR &&
                  diagnostic->id != WOLD_DIAGNOSTIC_BAD_VALUE; /* tests provoke these */
}

int studio_open(void **state)
{
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.log = (wold_log){complain, NULL};
    desc.validation = true;
    return wold_renderer_create(&desc, &studio.renderer) == WOLD_OK ? scratch_create(state) : -1;
}

int studio_close(void **state)
{
    wold_prefab_destroy(studio.prefab);
    wold_renderer_destroy(studio.renderer);
    return scratch_remove(state) != 0 || complaints > 0 ? -1 : 0;
}

void studio_aim(const double centre_m[3], double height_m)
{
    wold_camera_desc camera = wold_camera_defaults();
    memcpy(camera.position_m, centre_m, sizeof camera.position_m);
    memcpy(camera.look_at_m, centre_m, sizeof camera.look_at_m);
    camera.position_m[2] += 2 * height_m;
    camera.projection = WOLD_ORTHOGRAPHIC;
    camera.height_m = (float)height_m;
    camera.near_m = 0;
    camera.far_m = 4 * camera.height_m;
    assert_int_equal(wold_view_set_camera(studio.view, &camera), WOLD_OK);
}

void studio_load(const char *path)
{
    wold_scene_destroy(studio.scene);
    wold_prefab_destroy(studio.prefab);
    studio = (studio_state){.renderer = studio.renderer};
    assert_int_equal(wold_scene_create(studio.renderer, &studio.scene), WOLD_OK);
    assert_int_equal(wold_view_create(studio.scene, STUDIO_SIZE, STUDIO_SIZE, &studio.view),
                     WOLD_OK);
    wold_quality_desc quality = wold_quality_defaults();
    quality.antialiasing = WOLD_ANTIALIASING_NONE;
    quality.anisotropy = 1;
    assert_int_equal(wold_view_set_quality(studio.view, &quality), WOLD_OK);
    wold_exposure_desc exposure = wold_exposure_defaults();
    exposure.mode = WOLD_EXPOSURE_MANUAL;
    exposure.ev100 = 0;
    assert_int_equal(wold_view_set_exposure(studio.view, &exposure), WOLD_OK);
    studio_aim((const double[3]){0}, 2);

    const wold_log log = listen_anew();
    wold_model *model = NULL;
    if (wold_model_load(path, log, &model) != WOLD_OK)
        fail_msg("%s: %s", path, heard.message);
    assert_int_equal(wold_prefab_create(studio.renderer, model, log, &studio.prefab), WOLD_OK);
    wold_model_destroy(model);
}

void studio_light(void)
{
    wold_light_desc sun = wold_light_defaults(WOLD_LIGHT_DIRECTIONAL);
    memcpy(sun.direction, (const float[]){0.2F, -0.1F, -1}, sizeof sun.direction);
    sun.lux = 3;
    wold_light light;
    assert_int_equal(wold_light_create(studio.scene, &sun, &light), WOLD_OK);
    wold_environment_desc sky = wold_environment_defaults();
    sky.luminance_nits[0] = sky.luminance_nits[1] = sky.luminance_nits[2] = 0.2F;
    assert_int_equal(wold_scene_set_environment(studio.scene, &sky), WOLD_OK);
}

wold_placement studio_place(const wold_placement_desc *desc)
{
    wold_placement placement;
    assert_int_equal(wold_prefab_place(studio.prefab, studio.scene, desc, &placement), WOLD_OK);
    return placement;
}

const studio_frame *studio_draw(void)
{
    static studio_frame frame;
    wold_frame_desc desc = wold_frame_defaults();
    desc.still_samples = 1;
    desc.outputs = WOLD_OUTPUT_RADIANCE | WOLD_OUTPUT_NORMAL | WOLD_OUTPUT_ID | WOLD_OUTPUT_DEPTH;
    wold_ticket ticket;
    wold_view *view = studio.view;
    assert_int_equal(wold_view_draw(view, &desc, &ticket), WOLD_OK);
    assert_int_equal(
        wold_view_read(view, ticket, WOLD_OUTPUT_RADIANCE, frame.radiance, sizeof frame.radiance),
        WOLD_OK);
    assert_int_equal(
        wold_view_read(view, ticket, WOLD_OUTPUT_NORMAL, frame.normal, sizeof frame.normal),
        WOLD_OK);
    assert_int_equal(wold_view_read(view, ticket, WOLD_OUTPUT_ID, frame.id, sizeof frame.id),
                     WOLD_OK);
    assert_int_equal(
        wold_view_read(view, ticket, WOLD_OUTPUT_DEPTH, frame.depth_m, sizeof frame.depth_m),
        WOLD_OK);
    assert_int_equal(wold_view_release(view, ticket), WOLD_OK);
    assert_int_equal(complaints, 0);
    return &frame;
}

const studio_frame *studio_show(void)
{
    studio_load(doc_write(DOC_BINARY));
    studio_place(NULL);
    return studio_draw();
}
