/* The edges of the sun's shadows: how wide they are, and how steady. */
#include "diorama.h"

static const char *const splits_names[] = {"visible splits", "fixed splits"};
static const char *const kind_names[] = {[LIVE] = "live", [STILL] = "still"};

/* A straight edge hides from 10% to 90% of an even disc over this share of its diameter. */
static const double middle_of_penumbra = 0.687;

/* How much of the picture's width lies under a level of light, in metres of ground. Counting pixels
 * is not upset by noise, as looking for a crossing would be. */
static double width_under_m(const diorama *d, const stage_frame *frame, double level)
{
    size_t count = 0;
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++)
        count += diorama_lit_share(d, frame, pixel) < level;
    const double pixel_m = diorama_point(d, frame, 1).x - diorama_point(d, frame, 0).x;
    return pixel_m * (double)count / d->s->height;
}

/* The plate's edge runs along the sun's azimuth, so the ground does not stretch the penumbra. */
static void check_penumbra(diorama *d, double height_m, double elevation_deg, float diameter_deg)
{
    const dvec3 edge =
        dvec3_scale(direction_towards(0, elevation_deg), height_m / sin(radians(elevation_deg)));
    const wold_instance_desc plate =
        diorama_prop(d, d->cube, dvec3_add(edge, (dvec3){-4, 0, 0}), (dvec3){8, 0.01, 16});
    const wold_instance instance = diorama_place(d, &plate);
    wold_light_desc sun = sun_from(0, elevation_deg);
    sun.angular_diameter_deg = diameter_deg;
    diorama_light(d, 0, sun);
    const double expected_m = dvec3_length(edge) * radians(diameter_deg);

    for (frame_kind kind = LIVE; kind <= STILL; kind++) {
        diorama_case(d, "%.3f m wide, from %g m up, %s, %s", expected_m, height_m, kind_names[kind],
                     splits_names[d->shadows.splits]);
        stage_frame frame = diorama_draw(d, kind);
        const double width_m =
            (width_under_m(d, &frame, 0.9) - width_under_m(d, &frame, 0.1)) / middle_of_penumbra;
        diorama_record(d, "the width's relative error", fabs(width_m / expected_m - 1), 0.25);
        stage_frame_free(&frame);
    }
    assert_ok(wold_instance_destroy(d->s->scene, instance));
}

/* A strip of ground 1.2 m long, from 1 m above it. */
static void look_at_strip(diorama *d)
{
    diorama_ground(d, 200);
    diorama_look(d, (dvec3){0, 1, 0}, (dvec3){0});
    stage_resize(d->s, 768, 24);
    d->camera.fov_y_deg = 2.15F;
}

static void a_penumbra_is_distance_times_angular_diameter(void **state)
{
    diorama *d = *state;
    look_at_strip(d);
    for (wold_splits splits = WOLD_SPLITS_VISIBLE; splits <= WOLD_SPLITS_FIXED; splits++) {
        d->shadows.splits = splits;
        check_penumbra(d, 3, 90, 0.53F);
        check_penumbra(d, 12, 90, 0.53F);
        check_penumbra(d, 6, 30, 0.53F);
        check_penumbra(d, 3, 60, 3);
    }
}

static void a_penumbra_of_half_a_metre_is_whole_from_one_metre(void **state)
{
    diorama *d = *state;
    look_at_strip(d);
    for (wold_splits splits = WOLD_SPLITS_VISIBLE; splits <= WOLD_SPLITS_FIXED; splits++) {
        d->shadows.splits = splits;
        check_penumbra(d, 54, 90, 0.53F);
        check_penumbra(d, 27, 30, 0.53F);
    }
}

/* Against the share of an even disc that a straight edge leaves in sight. */
static void a_wide_penumbra_is_whole_through_any_lens(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 30);
    diorama_box(d, (dvec3){-5, 54, 0}, (dvec3){10, 0.1, 20});
    diorama_light(d, 0, sun_from(0, 90));
    diorama_look(d, (dvec3){0, 0.7, 1}, (dvec3){0});
    const double radius_m = 54 * radians(d->lights[0].angular_diameter_deg) / 2;
    for (int run = 0; run < 6; run++) {
        d->camera.fov_y_deg = (float[]){15, 30, 55}[run / 2];
        diorama_case(d, "%g degrees, %s", d->camera.fov_y_deg, kind_names[run % 2]);
        stage_frame frame = diorama_draw(d, run % 2 ? STILL : LIVE);
        double worst = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            if (frame.depth[pixel] > 2)
                continue;
            const double x = fmin(fmax(diorama_point(d, &frame, pixel).x / radius_m, -1), 1);
            const double expected = 0.5 + (x * sqrt(1 - x * x) + asin(x)) / PI;
            worst = fmax(worst, fabs(diorama_lit_share(d, &frame, pixel) - expected));
        }
        diorama_record(d, "the error in the share of light", worst, 0.2);
        stage_frame_free(&frame);
    }
}

/* The middle column follows a line inside a penumbra, from 5 m away to 200 m. A live frame's far
 * cascades have no penumbra, so the light on that line must fall, but not at once. */
static void cascades_join_without_a_step(void **state)
{
    diorama *d = *state;
    const double height_m = 40, inside_m = 0.15;
    diorama_ground(d, 1000);
    diorama_box(d, (dvec3){-20 + inside_m, height_m, -100}, (dvec3){40, 0.1, 400});
    wold_light_desc sun = sun_from(0, 90);
    sun.angular_diameter_deg = 2;
    diorama_light(d, 0, sun);
    const dvec3 eye = {0, 5, 0};
    diorama_look(d, eye, dvec3_add(eye, direction_towards(0, -36.6)));
    d->camera.fov_y_deg = 70;
    stage_resize(d->s, 1, 2048);
    for (int run = 0; run < 4; run++) {
        const frame_kind kind = run % 2 ? STILL : LIVE;
        d->shadows.splits = run / 2 ? WOLD_SPLITS_FIXED : WOLD_SPLITS_VISIBLE;
        diorama_case(d, "%s, %s", kind_names[kind], splits_names[d->shadows.splits]);
        stage_frame frame = diorama_draw(d, kind);
        assert_near(diorama_lit_share(d, &frame, frame.pixel_count - 1), 0.36, 0.15);
        /* Between the means over 1% of the distance to either side, which evens out noise. */
        double worst = 0;
        for (size_t row = 4; row < frame.pixel_count - 64; row++) {
            const double limit_m = diorama_distance(d, &frame, row) / 1.01;
            size_t span = 1;
            while (span < row && span < 64 && diorama_distance(d, &frame, row + span) > limit_m)
                span++;
            double step = 0;
            for (size_t i = 0; i < span; i++)
                step += diorama_lit_share(d, &frame, row + i) -
                        diorama_lit_share(d, &frame, row - 1 - i);
            worst = fmax(worst, fabs(step) / (double)span);
        }
        diorama_record(d, "the step in 1% of the distance", worst, 0.15);
        stage_frame_free(&frame);
    }
}

/* A wall 3 m high throws its shadow eastwards, to the ground 5 m before a walker. */
static const double wall_azimuth_deg = 270, wall_sun_deg = 45;
static const dvec3 walker = {1, 1.7, 5};

/* A pixel of a picture 720 high, on that ground. */
static const double pixel_720_m = 0.0078;

static void add_wall(diorama *d)
{
    diorama_ground(d, 200);
    diorama_box(d, (dvec3){-3.1, 1.5, 0}, (dvec3){0.2, 3, 40});
    diorama_light(d, 0, sun_from(wall_azimuth_deg, wall_sun_deg));
    stage_resize(d->s, 256, 144);
}

/* The x at which half the light arrives, by a line fitted to the penumbra near the origin. */
static double edge_m(const diorama *d, const stage_frame *frame)
{
    double count = 0, sum_light = 0, sum_x = 0, sum_squares = 0, sum_products = 0;
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++) {
        if (frame->id[pixel] != DIORAMA_GROUND_ID)
            continue;
        const dvec3 point = diorama_point(d, frame, pixel);
        const double light = diorama_lit_share(d, frame, pixel) - 0.5;
        if (fabs(point.z) > 2 || fabs(point.x) > 0.5 || fabs(light) > 0.4)
            continue;
        count++;
        sum_light += light;
        sum_x += point.x;
        sum_squares += light * light;
        sum_products += light * point.x;
    }
    assert_true(count >= 10);
    const double slope =
        (count * sum_products - sum_light * sum_x) / (count * sum_squares - sum_light * sum_light);
    return (sum_x - slope * sum_light) / count;
}

/* What changes in each frame. */
typedef struct motion {
    const char *name;
    double sinking_deg, veering_deg, dolly_m, turn_deg, zoom_deg;
} motion;

typedef struct track {
    double travel_m, retreat_m, range_m;
} track;

enum {
    TRACKED_FRAMES = 32
};

static track follow_edge(diorama *d, const motion *m)
{
    diorama_case(d, "%s, %s", m->name, splits_names[d->shadows.splits]);
    wold_view_reset(d->s->view);
    double first_m = 0, least_m = INFINITY, most_m = -INFINITY;
    track t = {0};
    for (int i = 0; i <= TRACKED_FRAMES; i++) {
        diorama_light(
            d, 0,
            sun_from(wall_azimuth_deg + i * m->veering_deg, wall_sun_deg - i * m->sinking_deg));
        const dvec3 eye = {walker.x, walker.y, walker.z - i * m->dolly_m};
        diorama_look(d, eye, dvec3_add(eye, direction_towards(i * m->turn_deg - 20, -20)));
        d->camera.fov_y_deg = (float)(55 - i * m->zoom_deg);
        stage_frame frame = diorama_next(d);
        const double x_m = edge_m(d, &frame);
        stage_frame_free(&frame);
        first_m = i ? first_m : x_m;
        least_m = fmin(least_m, x_m);
        most_m = fmax(most_m, x_m);
        t = (track){x_m - first_m, fmax(t.retreat_m, most_m - x_m), most_m - least_m};
    }
    return t;
}

/* A quarter of a pixel is left for the noise in finding the edge. */
static void an_edge_never_jumps_back_under_a_creeping_sun(void **state)
{
    diorama *d = *state;
    add_wall(d);
    const motion motions[] = {
        {"slow sun and dolly", .sinking_deg = 0.004, .veering_deg = 0.004, .dolly_m = 0.04},
        {"fast sun and dolly", .sinking_deg = 0.02, .veering_deg = 0.01, .dolly_m = 0.02},
    };
    for (wold_splits splits = WOLD_SPLITS_VISIBLE; splits <= WOLD_SPLITS_FIXED; splits++) {
        d->shadows.splits = splits;
        for (const motion *m = motions; m < motions + COUNT_OF(motions); m++) {
            const track t = follow_edge(d, m);
            const double expected_m =
                3 / tan(radians(wall_sun_deg - TRACKED_FRAMES * m->sinking_deg)) - 3;
            diorama_record(d, "the retreat in pixels at 720p", t.retreat_m / pixel_720_m, 0.25);
            diorama_record(d, "the travel's error in pixels at 720p",
                           fabs(t.travel_m - expected_m) / pixel_720_m, 1.5);
        }
    }
}

static void an_edge_stays_put_as_the_camera_dollies_turns_and_zooms(void **state)
{
    diorama *d = *state;
    add_wall(d);
    const motion motions[] = {
        {"dolly", .dolly_m = 0.037}, {"turn", .turn_deg = 0.9}, {"zoom", .zoom_deg = 0.7}};
    for (wold_splits splits = WOLD_SPLITS_VISIBLE; splits <= WOLD_SPLITS_FIXED; splits++) {
        d->shadows.splits = splits;
        for (const motion *m = motions; m < motions + COUNT_OF(motions); m++)
            diorama_record(d, "the wander in pixels at 720p",
                           follow_edge(d, m).range_m / pixel_720_m, 0.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(a_penumbra_is_distance_times_angular_diameter),
        diorama_test(a_penumbra_of_half_a_metre_is_whole_from_one_metre),
        diorama_test(cascades_join_without_a_step),
        diorama_test(an_edge_never_jumps_back_under_a_creeping_sun),
        diorama_test(an_edge_stays_put_as_the_camera_dollies_turns_and_zooms),
        diorama_test(a_wide_penumbra_is_whole_through_any_lens),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
