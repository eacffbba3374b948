/* A scene of grey boxes, balls and lights that is kept twice: in the renderer, and in doubles,
 * where rays say what each pixel should show. Positions are relative to `origin`. */
#ifndef WOLD_TESTS_CORE_DIORAMA_H
#define WOLD_TESTS_CORE_DIORAMA_H

#include "base/maths.h"
#include "support/stage.h"

#include <stdio.h>

#define DIORAMA_ALBEDO 0.5F

enum {
    DIORAMA_ROOM = 256, /* for solids, and for lights */
    DIORAMA_GROUND_ID = DIORAMA_ROOM + 1
};

/* The values are those of stage_draw's `samples`. */
typedef enum frame_kind {
    LIVE = 0,
    STILL = 1
} frame_kind;

typedef struct ray {
    dvec3 start, direction; /* of length 1 */
} ray;

/* A box along the axes, or a ball. Its instance's id is its index plus one. */
typedef struct solid {
    dvec3 centre, half_size;
    bool round;
    wold_instance instance;
} solid;

typedef struct figure {
    const char *name;
    double worst, limit;
} figure;

typedef struct diorama {
    stage *s;
    dvec3 origin;
    wold_camera_desc camera;   /* applied by each draw */
    wold_shadows_desc shadows; /* likewise */
    uint32_t lamp_tile_px;     /* the least that a lamp is expected to get */
    uint32_t live_frames;      /* how many diorama_draw takes to settle */
    wold_mesh cube, ball;
    wold_material chalk;
    solid solids[DIORAMA_ROOM];
    wold_light_desc lights[DIORAMA_ROOM];
    wold_light light_handles[DIORAMA_ROOM];
    uint32_t solid_count, light_count;
    char case_name[96]; /* for the messages of diorama_record */
    figure figures[8];
    uint32_t figure_count, failures;
} diorama;

/* The set-up and tear-down of a test whose state is a diorama, in a group opened by stage_open. */
int diorama_set(void **state);
int diorama_strike(void **state);
#define diorama_test(function)                                                                     \
    cmocka_unit_test_setup_teardown(function, diorama_set, diorama_strike)

void put_floats(float out[3], dvec3 v);

/* An instance of the chalk, for the caller to alter and create. Rays do not meet it. */
wold_instance_desc diorama_prop(const diorama *d, wold_mesh mesh, dvec3 centre, dvec3 scale);
wold_instance diorama_place(diorama *d, const wold_instance_desc *prop);

void diorama_ground(diorama *d, double side_m);
wold_instance diorama_box(diorama *d, dvec3 centre, dvec3 size);
wold_instance diorama_ball(diorama *d, dvec3 centre, double radius_m);

/* Six boxes that seal in a cube. */
void diorama_room(diorama *d, dvec3 centre, double inner_side_m, double wall_m);

/* All ask for shadows. Azimuth runs from north, which is -Z, through east. */
dvec3 direction_towards(double azimuth_deg, double elevation_deg);
wold_light_desc sun_from(double azimuth_deg, double elevation_deg);
wold_light_desc lamp_at(dvec3 position, double range_m);
wold_light_desc spot_at(dvec3 position, dvec3 target, double outer_angle_deg);

/* `index` may be `light_count`, which adds a light. */
void diorama_light(diorama *d, uint32_t index, wold_light_desc light);

void diorama_look(diorama *d, dvec3 eye, dvec3 target);

/* Manual exposure, with no tone curve, bloom or dither. */
void diorama_expose(diorama *d, double white_nits);

/* Gives the view its camera and shadows, as each draw does. */
void diorama_apply(diorama *d);

/* One more live frame. */
stage_frame diorama_next(diorama *d);

/* So many more. Gives the last one's statistics. */
wold_stats diorama_advance(diorama *d, uint32_t frames);

/* A still, or the last of `live_frames` after a reset. */
stage_frame diorama_draw(diorama *d, frame_kind kind);

/* At a depth, which matters in perspective alone. */
double diorama_pixel_m(const diorama *d, double depth_m);

/* Pixels are counted along the rows. */
ray diorama_ray(const diorama *d, size_t pixel);
dvec3 ray_at(ray r, double distance_m);

/* Along the pixel's ray to its surface; infinity for sky. */
double diorama_distance(const diorama *d, const stage_frame *frame, size_t pixel);
dvec3 diorama_point(const diorama *d, const stage_frame *frame, size_t pixel);

/* In the green channel. */
double nits_at(const stage_frame *frame, size_t pixel);
size_t middle_pixel(const stage_frame *frame);

/* How much of the ray's first `length_m` lies in the solid. */
double solid_chord(const solid *body, ray r, double length_m);

/* What one light sends to a point if nothing is in the way. */
typedef struct arrival {
    ray to_light;
    double distance_m; /* infinity for a directional light */
    double lux;
} arrival;

arrival arrival_at(const wold_light_desc *light, dvec3 point);
bool diorama_blocks(const diorama *d, const arrival *light);

/* The share of all the direct light that faces a pixel's surface which the frame shows there. */
double diorama_lit_share(const diorama *d, const stage_frame *frame, size_t pixel);

/* A frame against rays to each light. A ray that passes a solid's edge within a pixel and a half,
 * the penumbra or a lamp's filter may go either way. */
typedef struct verdict {
    double acne,
        leak; /* the worst share of a pixel's light that is missing, and that is too much */
    size_t lit_pixels, shadowed_pixels;
    uint32_t lights_blocked; /* those whose shadow is in the picture */
} verdict;

verdict diorama_judge(const diorama *d, const stage_frame *frame);

/* Draws a still and a live frame, and records their acne and leak, of which 2% is allowed. Gives
 * the still's verdict. */
verdict diorama_check(diorama *d);

#define diorama_case(d, ...) (void)snprintf((d)->case_name, sizeof(d)->case_name, __VA_ARGS__)

/* Fails the test at its end if `error` is over `limit`, so that all its cases are measured. The
 * worst error under each `name`, a literal, is printed then. */
void diorama_record(diorama *d, const char *name, double error, double limit);

#endif
