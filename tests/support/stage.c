#include "stage.h"

#include <stdio.h>

enum {
    DEFAULT_WIDTH = 129,
    DEFAULT_HEIGHT = 73
}; /* odd, so that a pixel is in the middle */

void stage_assert_near(double actual, double expected, double tolerance, const char *text,
                       const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        fail_msg("%s:%d: %s is %.8g, not within %.3g of %.8g", file, line, text, actual, tolerance,
                 expected);
}

static void record(void *user, const wold_diagnostic *diagnostic)
{
    stage *s = user;
    if (diagnostic->id == WOLD_DIAGNOSTIC_VALIDATION) {
        s->validation_messages++;
        print_error("validation: %s\n", diagnostic->message);
    } else if (diagnostic->severity == WOLD_SEVERITY_ERROR) {
        s->errors++;
        s->last_error = diagnostic->id;
        (void)snprintf(s->last_message, sizeof s->last_message, "%s: %s", diagnostic->label,
                       diagnostic->message);
    } else {
        print_error("%s\n", diagnostic->message);
    }
}

wold_renderer_desc stage_renderer_desc(stage *s)
{
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.log = (wold_log){record, s};
    desc.device = getenv("WOLD_DEVICE");
    desc.validation = true;
    desc.full_barriers = getenv("WOLD_TEST_FULL_BARRIERS") != NULL;
    return desc;
}

static int complaints(stage *s)
{
    const int count = s->errors + s->validation_messages;
    if (s->errors)
        print_error("unexpected error: %s\n", s->last_message);
    s->errors = s->validation_messages = 0;
    return count;
}

int stage_open(void **state)
{
    stage *s = calloc(1, sizeof *s);
    *state = s;
    if (!s)
        return 1;
    const wold_renderer_desc desc = stage_renderer_desc(s);
    wold_renderer_create(&desc, &s->renderer);
    return complaints(s);
}

int stage_close(void **state)
{
    stage *s = *state;
    wold_renderer_destroy(s->renderer);
    const int count = complaints(s);
    free(s);
    /* cmocka ignores what a group's tear-down returns. */
    if (count)
        exit(EXIT_FAILURE);
    return 0;
}

void stage_from_screen(stage *s, float occlusion_radius_m, float contact_shadow_m,
                       float reflection_roughness)
{
    wold_indirect_desc desc = wold_indirect_defaults();
    desc.occlusion_radius_m = occlusion_radius_m;
    desc.contact_shadow_m = contact_shadow_m;
    desc.reflection_roughness = reflection_roughness;
    assert_ok(wold_view_set_indirect(s->view, &desc));
}

wold_view *stage_new_view(stage *s)
{
    wold_view *const own = s->view;
    assert_ok(wold_view_create(s->scene, s->width, s->height, &s->view));
    stage_from_screen(s, 0, 0, 0);
    wold_view *const made = s->view;
    s->view = own;
    return made;
}

int stage_set(void **state)
{
    stage *s = *state;
    s->width = DEFAULT_WIDTH;
    s->height = DEFAULT_HEIGHT;
    s->random_state = 1;
    s->reads_motion = s->reads_albedo_and_class = false;
    s->quality = wold_quality_defaults();
    s->quality.antialiasing = WOLD_ANTIALIASING_NONE;
    wold_scene_create(s->renderer, &s->scene);
    s->view = stage_new_view(s);
    return complaints(s);
}

int stage_strike(void **state)
{
    stage *s = *state;
    wold_scene_destroy(s->scene);
    wold_renderer_wait(s->renderer);
    return complaints(s);
}

void stage_expect_error(stage *s, wold_result result, wold_diagnostic_id id)
{
    assert_int_not_equal(result, WOLD_OK);
    assert_int_equal(s->errors, 1);
    assert_int_equal(s->last_error, id);
    s->errors = 0;
}

double stage_random(stage *s, double low, double high)
{
    /* Knuth's MMIX generator, of which only the high bits are good. */
    s->random_state = s->random_state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(s->random_state >> 11) * 0x1p-53;
}

stage_point stage_random_point(stage *s, stage_point low, stage_point high)
{
    const double x = stage_random(s, low.x, high.x);
    const double y = stage_random(s, low.y, high.y);
    return (stage_point){x, y, stage_random(s, low.z, high.z)};
}

static void put(double out[3], stage_point p)
{
    out[0] = p.x;
    out[1] = p.y;
    out[2] = p.z;
}

void stage_resize(stage *s, uint32_t width, uint32_t height)
{
    s->width = width;
    s->height = height;
    assert_ok(wold_view_resize(s->view, width, height));
}

wold_camera_desc stage_camera(stage_point eye, stage_point target)
{
    wold_camera_desc camera = wold_camera_defaults();
    put(camera.position_m, eye);
    put(camera.look_at_m, target);
    return camera;
}

void stage_look(stage *s, stage_point eye, stage_point target)
{
    const wold_camera_desc camera = stage_camera(eye, target);
    assert_ok(wold_view_set_camera(s->view, &camera));
}

void stage_look_down(stage *s, float height_m)
{
    wold_camera_desc camera = stage_camera((stage_point){0, 50, 0}, (stage_point){0, 0, 0});
    camera.projection = WOLD_ORTHOGRAPHIC;
    camera.height_m = height_m;
    camera.far_m = 100;
    assert_ok(wold_view_set_camera(s->view, &camera));
}

void stage_uniform_sky(stage *s, float nits)
{
    wold_environment_desc sky = wold_environment_defaults();
    sky.luminance_nits[0] = sky.luminance_nits[1] = sky.luminance_nits[2] = nits;
    assert_ok(wold_scene_set_environment(s->scene, &sky));
}

void stage_sun(stage *s, stage_point direction, float lux)
{
    wold_light_desc sun = wold_light_defaults(WOLD_LIGHT_DIRECTIONAL);
    sun.direction[0] = (float)direction.x;
    sun.direction[1] = (float)direction.y;
    sun.direction[2] = (float)direction.z;
    sun.lux = lux;
    assert_ok(wold_light_create(s->scene, &sun, NULL));
}

wold_light_desc stage_lamp(stage_point position, float candela, float range_m)
{
    wold_light_desc lamp = wold_light_defaults(WOLD_LIGHT_POINT);
    put(lamp.position_m, position);
    lamp.candela = candela;
    lamp.range_m = range_m;
    return lamp;
}

wold_material_desc stage_chalk(float albedo)
{
    wold_material_desc desc = wold_material_defaults();
    desc.base_color[0] = desc.base_color[1] = desc.base_color[2] = albedo;
    desc.specular = 0;
    return desc;
}

wold_material_desc stage_glow(float red, float green, float blue)
{
    wold_material_desc desc = stage_chalk(0);
    desc.emissive_nits[0] = red;
    desc.emissive_nits[1] = green;
    desc.emissive_nits[2] = blue;
    return desc;
}

wold_material stage_material(stage *s, wold_material_desc desc)
{
    wold_material material;
    assert_ok(wold_material_create(s->renderer, &desc, &material));
    return material;
}

wold_texture stage_texture(stage *s, wold_texture_format format, uint32_t width, uint32_t height,
                           const void *pixels)
{
    wold_texture_desc desc = wold_texture_defaults();
    desc.format = format;
    desc.width = width;
    desc.height = height;
    desc.pixels = pixels;
    wold_texture texture;
    assert_ok(wold_texture_create(s->renderer, &desc, &texture));
    return texture;
}

wold_mesh stage_plane(stage *s, float side_m)
{
    wold_mesh mesh;
    assert_ok(wold_mesh_create_plane(s->renderer, (const float[]){side_m, side_m}, &mesh));
    return mesh;
}

wold_mesh stage_box(stage *s, float side_m)
{
    wold_mesh mesh;
    assert_ok(wold_mesh_create_box(s->renderer, (const float[]){side_m, side_m, side_m}, &mesh));
    return mesh;
}

wold_mesh stage_sphere(stage *s, float radius_m)
{
    wold_mesh mesh;
    assert_ok(wold_mesh_create_sphere(s->renderer, radius_m, &mesh));
    return mesh;
}

wold_instance_desc stage_instance(wold_mesh mesh, wold_material material, stage_point position)
{
    wold_instance_desc desc = wold_instance_defaults();
    desc.mesh = mesh;
    desc.material = material;
    put(desc.transform.position_m, position);
    return desc;
}

wold_instance stage_add(stage *s, wold_mesh mesh, wold_material material, stage_point position)
{
    const wold_instance_desc desc = stage_instance(mesh, material, position);
    wold_instance instance;
    assert_ok(wold_instance_create(s->scene, &desc, &instance));
    return instance;
}

static void *read_output(const stage *s, wold_ticket ticket, wold_output output)
{
    const size_t size_bytes = (size_t)s->width * s->height * wold_output_pixel_bytes(output);
    void *pixels = malloc(size_bytes);
    assert_ok(wold_view_read(s->view, ticket, output, pixels, size_bytes));
    return pixels;
}

static void assert_no_nan(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (isnan(values[i]))
            fail_msg("value %zu of an output is NaN", i);
}

stage_frame stage_draw(stage *s, uint32_t samples)
{
    wold_frame_desc desc = wold_frame_defaults();
    desc.still_samples = samples;
    desc.outputs = WOLD_OUTPUT_COLOR | WOLD_OUTPUT_RADIANCE | WOLD_OUTPUT_DEPTH | WOLD_OUTPUT_ID |
                   WOLD_OUTPUT_NORMAL | (s->reads_motion ? WOLD_OUTPUT_MOTION : 0) |
                   (s->reads_albedo_and_class ? WOLD_OUTPUT_ALBEDO | WOLD_OUTPUT_CLASS : 0);
    wold_ticket ticket;
    assert_ok(wold_view_set_quality(s->view, &s->quality));
    assert_ok(wold_view_draw(s->view, &desc, &ticket));
    stage_frame frame = {
        .pixel_count = (size_t)s->width * s->height,
        .width = s->width,
        .color = read_output(s, ticket, WOLD_OUTPUT_COLOR),
        .radiance = read_output(s, ticket, WOLD_OUTPUT_RADIANCE),
        .depth = read_output(s, ticket, WOLD_OUTPUT_DEPTH),
        .normal = read_output(s, ticket, WOLD_OUTPUT_NORMAL),
        .motion = s->reads_motion ? read_output(s, ticket, WOLD_OUTPUT_MOTION) : NULL,
        .id = read_output(s, ticket, WOLD_OUTPUT_ID),
        .stats = wold_stats_defaults(),
    };
    if (s->reads_albedo_and_class) {
        frame.albedo = read_output(s, ticket, WOLD_OUTPUT_ALBEDO);
        frame.semantic_class = read_output(s, ticket, WOLD_OUTPUT_CLASS);
        assert_no_nan(frame.albedo, 3 * frame.pixel_count);
    }
    assert_ok(wold_view_release(s->view, ticket));
    assert_ok(wold_view_stats(s->view, &frame.stats));
    assert_no_nan(frame.radiance, 3 * frame.pixel_count);
    assert_no_nan(frame.normal, 3 * frame.pixel_count);
    assert_no_nan(frame.depth, frame.pixel_count);
    if (frame.motion)
        assert_no_nan(frame.motion, 2 * frame.pixel_count);
    return frame;
}

void stage_frame_free(stage_frame *frame)
{
    free(frame->color);
    free(frame->radiance);
    free(frame->depth);
    free(frame->normal);
    free(frame->motion);
    free(frame->albedo);
    free(frame->id);
    free(frame->semantic_class);
}

const float *stage_radiance_at(const stage_frame *frame, uint32_t x, uint32_t y)
{
    return frame->radiance + 3 * ((size_t)y * frame->width + x);
}

double stage_middle_radiance(stage *s, int channel)
{
    stage_frame frame = stage_draw(s, 1);
    const double value = stage_radiance_at(&frame, s->width / 2, s->height / 2)[channel];
    stage_frame_free(&frame);
    return value;
}

size_t stage_differing_pixels(const stage_frame *a, const stage_frame *b, double tolerance)
{
    size_t count = 0;
    for (size_t pixel = 0; pixel < a->pixel_count; pixel++) {
        bool differs = a->id[pixel] != b->id[pixel];
        for (size_t i = 3 * pixel; i < 3 * pixel + 3; i++)
            differs |= fabsf(a->radiance[i] - b->radiance[i]) > tolerance * a->radiance[i];
        count += differs;
    }
    return count;
}

size_t stage_covered_pixels(const stage_frame *frame)
{
    size_t count = 0;
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++)
        count += frame->id[pixel] != 0;
    return count;
}

wold_transform stage_box_at(stage_point position, const double turn_deg[3], const float size_m[3])
{
    float turn[3] = {0};
    for (size_t i = 0; turn_deg && i < 3; i++)
        turn[i] = (float)turn_deg[i];
    return wold_transform_make((const double[]){position.x, position.y, position.z}, turn, size_m);
}
