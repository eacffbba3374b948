/* Light must not pass walls of 5 cm, in clear air or in fog. */
#include "diorama.h"

/* 4 m inside, and standing on the ground. */
static void add_room(diorama *d)
{
    diorama_ground(d, 100);
    diorama_room(d, (dvec3){0, 2.05, 0}, 4, 0.05);
    stage_resize(d->s, 192, 108);
}

/* The columns are coarser than the pixels, as they are in a picture of ordinary size. */
static void add_fog(diorama *d)
{
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 0.15F;
    assert_ok(wold_scene_set_fog(d->s->scene, &fog));
    d->s->quality.fog_columns = 48;
}

/* Against the same view without shadows: in all, and at the worst pixel. */
static void check_leak(diorama *d)
{
    d->shadows.enabled = false;
    stage_frame open = diorama_draw(d, STILL);
    d->shadows.enabled = true;
    double open_sum = 0, open_most = 0;
    for (size_t pixel = 0; pixel < open.pixel_count; pixel++) {
        open_sum += nits_at(&open, pixel);
        open_most = fmax(open_most, nits_at(&open, pixel));
    }
    assert_true(open_most > 0.001);
    stage_frame_free(&open);

    for (frame_kind kind = LIVE; kind <= STILL; kind++) {
        stage_frame frame = diorama_draw(d, kind);
        double sum = 0, most = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            sum += nits_at(&frame, pixel);
            most = fmax(most, nits_at(&frame, pixel));
        }
        diorama_record(d, kind ? "a still's leak" : "live leak", sum / open_sum, 0.01);
        diorama_record(d, kind ? "a still's brightest pixel" : "the brightest live pixel",
                       most / open_most, 0.01);
        stage_frame_free(&frame);
    }
}

static void check_lamp_inside(diorama *d)
{
    const dvec3 lamps[] = {{0, 2, 0}, {1.75, 0.4, 1.7}};
    const dvec3 eyes[] = {{5, 1.7, 6}, {2.6, 0.8, 3.5}, {14, 12, 25}};
    for (uint32_t lamp = 0; lamp < COUNT_OF(lamps); lamp++) {
        diorama_light(d, 0, lamp_at(lamps[lamp], 20));
        for (uint32_t eye = 0; eye < COUNT_OF(eyes); eye++) {
            diorama_case(d, "lamp %u, eye %u", lamp, eye);
            diorama_look(d, eyes[eye], (dvec3){1, 0.5, 1});
            check_leak(d);
        }
    }
}

static void check_sun_outside(diorama *d)
{
    const double elevations_deg[] = {5, 40, 88};
    for (uint32_t i = 0; i < COUNT_OF(elevations_deg); i++) {
        diorama_light(d, 0, sun_from(35, elevations_deg[i]));
        d->shadows.splits = i == 1 ? WOLD_SPLITS_FIXED : WOLD_SPLITS_VISIBLE;
        d->camera.fov_y_deg = 80;
        for (int way = -1; way <= 1; way += 2) {
            diorama_case(d, "sun at %g degrees, %s", elevations_deg[i],
                         way > 0 ? "ahead" : "behind");
            diorama_look(d, (dvec3){-1.2 * way, 1.7, 1.5 * way}, (dvec3){2 * way, 1.7, -2 * way});
            check_leak(d);
        }
    }
}

static void a_lamp_does_not_leak_out(void **state)
{
    add_room(*state);
    check_lamp_inside(*state);
}

static void the_sun_does_not_leak_in(void **state)
{
    add_room(*state);
    check_sun_outside(*state);
}

static void a_lamp_does_not_leak_out_in_fog(void **state)
{
    add_room(*state);
    add_fog(*state);
    check_lamp_inside(*state);
}

static void the_sun_does_not_leak_in_in_fog(void **state)
{
    add_room(*state);
    add_fog(*state);
    check_sun_outside(*state);
}

/* The wall's shadow holds all the fog between it and the eye. */
static void a_halo_does_not_creep_over_the_rim_of_a_wall(void **state)
{
    diorama *d = *state;
    add_fog(d);
    d->s->quality.fog_columns = 16;
    /* So thick that no air before its face is lit, even a column of the fog beyond its rim. */
    diorama_box(d, (dvec3){0}, (dvec3){2, 2, 0.25});
    diorama_light(d, 0, lamp_at((dvec3){0, 0, -0.3}, 20));
    for (int run = 0; run < 6; run++) {
        const double distance_m = (double[]){5, 15, 30}[run / 2];
        diorama_case(d, "from %g m, %s", distance_m, run % 2 ? "still" : "live");
        diorama_look(d, (dvec3){0, 0, distance_m}, (dvec3){0});
        d->camera.fov_y_deg = (float)(250 / distance_m);
        stage_frame frame = diorama_draw(d, run % 2 ? STILL : LIVE);
        double on_wall = 0, beside = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            double *most = frame.id[pixel] ? &on_wall : &beside;
            *most = fmax(*most, nits_at(&frame, pixel));
        }
        diorama_record(d, "the wall's brightest pixel over the halo's", on_wall / beside, 0.01);
        stage_frame_free(&frame);
    }
}

static double total_nits(stage_frame frame)
{
    double sum = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
        sum += nits_at(&frame, pixel);
    stage_frame_free(&frame);
    return sum;
}

/* Against a weak lamp outside, whose fog has a history to be mixed up with. */
static void a_lamp_switched_inside_does_not_show_in_the_fog_outside(void **state)
{
    diorama *d = *state;
    add_room(d);
    add_fog(d);
    wold_light_desc outside = lamp_at((dvec3){4, 2, 3}, 20), inside = lamp_at((dvec3){0, 2, 0}, 20);
    outside.candela = 5;
    diorama_light(d, 0, outside);
    diorama_look(d, (dvec3){5, 1.7, 8}, (dvec3){2, 3, 0});
    const double expected = total_nits(diorama_draw(d, LIVE));
    for (int i = 0; i < 12; i++) {
        inside.candela = (float[]){300, 200, 0}[i / 4];
        diorama_case(d, "frame %d, %g cd", i, inside.candela);
        diorama_light(d, 1, inside);
        diorama_record(d, "the relative change outside",
                       fabs(total_nits(diorama_next(d)) / expected - 1), 0.05);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(a_lamp_does_not_leak_out),
        diorama_test(the_sun_does_not_leak_in),
        diorama_test(a_lamp_does_not_leak_out_in_fog),
        diorama_test(the_sun_does_not_leak_in_in_fog),
        diorama_test(a_halo_does_not_creep_over_the_rim_of_a_wall),
        diorama_test(a_lamp_switched_inside_does_not_show_in_the_fog_outside),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
