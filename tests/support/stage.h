/* What tests that draw have in common: one validated renderer for the program, and a small scene
 * and view for each test. Every call asserts that it succeeds. */
#ifndef WOLD_TESTS_SUPPORT_STAGE_H
#define WOLD_TESTS_SUPPORT_STAGE_H

#include <wold/wold.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define STAGE_PI 3.14159265358979323846

#define assert_ok(call) assert_int_equal((call), WOLD_OK)

/* `actual` is within `tolerance` of `expected`; for assert_share, times `expected`. */
#define assert_near(actual, expected, tolerance)                                                   \
    stage_assert_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
#define assert_share(actual, expected, tolerance)                                                  \
    assert_near(actual, expected, fabs((double)(expected)) * (tolerance))
void stage_assert_near(double actual, double expected, double tolerance, const char *text,
                       const char *file, int line);

typedef struct stage {
    wold_renderer *renderer;
    wold_scene *scene;
    wold_view *view;
    uint32_t width, height;
    wold_quality_desc quality; /* anti-aliasing is off; applied by stage_draw */
    bool reads_motion, reads_albedo_and_class;
    wold_diagnostic_id last_error;
    char last_message[512];
    int errors, validation_messages;
    uint64_t random_state;
} stage;

/* All outputs of one frame, and its statistics. */
typedef struct stage_frame {
    size_t pixel_count;
    uint32_t width;
    uint8_t *color;
    float *radiance, *depth, *normal;
    float *motion; /* null unless the stage reads it */
    float *albedo; /* likewise, with `semantic_class` */
    uint32_t *id, *semantic_class;
    wold_stats stats;
} stage_frame;

/* The group's set-up and tear-down, then each test's. A test fails if it leaves a validation
 * message, or an error that it did not claim with stage_expect_error. */
int stage_open(void **state);
int stage_close(void **state);
int stage_set(void **state);
int stage_strike(void **state);
#define stage_test(function) cmocka_unit_test_setup_teardown(function, stage_set, stage_strike)

wold_renderer_desc stage_renderer_desc(stage *s);
void stage_expect_error(stage *s, wold_result result, wold_diagnostic_id id);

/* Seeded anew for each test. */
double stage_random(stage *s, double low, double high);

typedef struct stage_point {
    double x, y, z;
} stage_point;

stage_point stage_random_point(stage *s, stage_point low, stage_point high);

/* Of the stage's scene and size, with the settings that the stage's own view starts with. */
wold_view *stage_new_view(stage *s);

void stage_resize(stage *s, uint32_t width, uint32_t height);
wold_camera_desc stage_camera(stage_point eye, stage_point target);
void stage_look(stage *s, stage_point eye, stage_point target);

/* Orthographic, straight down on the origin, with north up. */
void stage_look_down(stage *s, float height_m);

/* All three are 0 at first, since most oracles are of direct light under an open sky. */
void stage_from_screen(stage *s, float occlusion_radius_m, float contact_shadow_m,
                       float reflection_roughness);

void stage_uniform_sky(stage *s, float nits);
void stage_sun(stage *s, stage_point direction, float lux);
wold_light_desc stage_lamp(stage_point position, float candela, float range_m);

/* Exactly Lambertian; and black, but glowing. */
wold_material_desc stage_chalk(float albedo);
wold_material_desc stage_glow(float red, float green, float blue);

wold_material stage_material(stage *s, wold_material_desc desc);
wold_texture stage_texture(stage *s, wold_texture_format format, uint32_t width, uint32_t height,
                           const void *pixels);
wold_mesh stage_plane(stage *s, float side_m);
wold_mesh stage_box(stage *s, float side_m);
wold_mesh stage_sphere(stage *s, float radius_m);
wold_instance_desc stage_instance(wold_mesh mesh, wold_material material, stage_point position);
/* Of a unit cube. `turn_deg` may be null. */
wold_transform stage_box_at(stage_point position, const double turn_deg[3], const float size_m[3]);
wold_instance stage_add(stage *s, wold_mesh mesh, wold_material material, stage_point position);

/* `samples` is 0 for a live frame. No output may hold a NaN. */
stage_frame stage_draw(stage *s, uint32_t samples);
void stage_frame_free(stage_frame *frame);

/* The three floats at a pixel. */
const float *stage_radiance_at(const stage_frame *frame, uint32_t x, uint32_t y);

/* Of one still: the radiance of the middle pixel, in one channel. */
double stage_middle_radiance(stage *s, int channel);

/* Pixels where radiance differs by more than this share, or id differs at all. */
size_t stage_differing_pixels(const stage_frame *a, const stage_frame *b, double tolerance);
size_t stage_covered_pixels(const stage_frame *frame);

#endif
