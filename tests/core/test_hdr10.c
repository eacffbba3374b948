/* The HDR10 signal against SMPTE ST 2084 and the primaries' chromaticities. */
#include "diorama.h"

enum {
    SWATCHES = 64
};

static double pq_of(double nits)
{
    const double y = pow(nits / 10000, 0.1593017578125);
    return pow((0.8359375 + 18.8515625 * y) / (1 + 18.6875 * y), 78.84375);
}

static double nits_of(uint16_t signal)
{
    const double e = pow(signal / 65535.0, 1 / 78.84375);
    return 10000 * pow(fmax(e - 0.8359375, 0) / (18.8515625 - 18.6875 * e), 1 / 0.1593017578125);
}

static double code_of(uint16_t signal)
{
    return round(signal * 1023.0 / 65535);
}

typedef struct strip {
    uint16_t hdr[SWATCHES][4];
    uint8_t sdr[SWATCHES][4];
} strip;

/* A glowing square for each pixel of a row. */
static void lay_swatches(diorama *d, const dvec3 *nits, size_t count)
{
    const wold_mesh square = stage_plane(d->s, 1);
    for (size_t i = 0; i < count; i++)
        stage_add(
            d->s, square,
            stage_material(d->s, stage_glow((float)nits[i].x, (float)nits[i].y, (float)nits[i].z)),
            (stage_point){(double)i + 0.5 - SWATCHES / 2.0, 0, 0});
    stage_resize(d->s, SWATCHES, 1);
    stage_look_down(d->s, 1);
    assert_ok(wold_view_set_quality(d->s->view, &d->s->quality));
}

/* The exposure's white is paper white. */
static strip draw(diorama *d, wold_post_desc post)
{
    diorama_expose(d, post.paper_white_nits);
    post.bloom = 0;
    assert_ok(wold_view_set_post(d->s->view, &post));
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 1;
    frame.outputs |= WOLD_OUTPUT_HDR10;
    wold_ticket ticket;
    strip row;
    assert_ok(wold_view_draw(d->s->view, &frame, &ticket));
    assert_ok(wold_view_read(d->s->view, ticket, WOLD_OUTPUT_HDR10, row.hdr, sizeof row.hdr));
    assert_ok(wold_view_read(d->s->view, ticket, WOLD_OUTPUT_COLOR, row.sdr, sizeof row.sdr));
    assert_ok(wold_view_release(d->s->view, ticket));
    return row;
}

static wold_post_desc curve(wold_tone_map tone_map, float peak_nits)
{
    wold_post_desc post = wold_post_defaults();
    post.tone_map = tone_map;
    post.peak_nits = peak_nits;
    post.dither = false;
    return post;
}

/* Ten steps to each tenfold, from 0.1 cd/m²: the 30th is 100, and the 40th 1,000. */
static double ramp_nits(size_t step)
{
    return pow(10, (double)step / 10 - 1);
}

static void lay_ramp(diorama *d, double most_nits)
{
    dvec3 nits[SWATCHES];
    for (size_t i = 0; i < SWATCHES; i++)
        nits[i] = dvec3_scale((dvec3){1, 1, 1}, fmin(ramp_nits(i), most_nits));
    lay_swatches(d, nits, SWATCHES);
}

static void a_ramp_has_the_standards_codes(void **state)
{
    diorama *d = *state;
    lay_ramp(d, 10000);
    for (int dither = 0; dither < 2; dither++) {
        wold_post_desc post = curve(WOLD_TONE_MAP_LINEAR, 4000);
        post.dither = dither;
        const strip row = draw(d, post);
        assert_near(code_of(row.hdr[30][1]), 520, dither);
        assert_near(code_of(row.hdr[40][1]), 769, dither);
        for (size_t i = 0; i < SWATCHES; i++) {
            diorama_case(d, "%g cd/m²", ramp_nits(i));
            const double expected = pq_of(fmin(ramp_nits(i), 4000));
            for (size_t channel = 0; channel < 3; channel++)
                diorama_record(d, "a signal's error, in 10-bit codes",
                               1023 * fabs(row.hdr[i][channel] / 65535.0 - expected), 1);
        }
    }
}

static void rec709s_primaries_keep_their_chromaticities(void **state)
{
    diorama *d = *state;
    lay_swatches(d, (const dvec3[]){{300, 0, 0}, {0, 300, 0}, {0, 0, 300}, {300, 300, 300}}, 4);
    const double xy[4][2] = {{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}, {0.3127, 0.329}};
    /* BT.2020's primaries in XYZ, from their chromaticities and their shares of luminance. */
    const dvec3 to_xyz[] = {dvec3_scale((dvec3){0.708, 0.292, 0}, 0.2627 / 0.292),
                            dvec3_scale((dvec3){0.170, 0.797, 0.033}, 0.6780 / 0.797),
                            dvec3_scale((dvec3){0.131, 0.046, 0.823}, 0.0593 / 0.046)};
    const strip row = draw(d, curve(WOLD_TONE_MAP_LINEAR, 1000));
    for (size_t i = 0; i < 4; i++) {
        const uint16_t *rgb = row.hdr[i];
        const dvec3 c =
            dvec3_in_basis(to_xyz, (dvec3){nits_of(rgb[0]), nits_of(rgb[1]), nits_of(rgb[2])});
        assert_near(c.x / (c.x + c.y + c.z), xy[i][0], 0.001);
        assert_near(c.y / (c.x + c.y + c.z), xy[i][1], 0.001);
    }
}

static void every_curve_keeps_its_mid_tones_and_rolls_off_at_the_peak(void **state)
{
    diorama *d = *state;
    lay_ramp(d, INFINITY);
    const float peaks_nits[] = {203, 400, 1000, 10000};
    for (size_t i = 0; i < 12; i++) {
        const wold_post_desc post = curve((wold_tone_map)(i / 4), peaks_nits[i % 4]);
        diorama_case(d, "curve %d, to %g cd/m²", post.tone_map, post.peak_nits);
        const strip row = draw(d, post);
        for (size_t step = 1; step < SWATCHES; step++) {
            const double nits = nits_of(row.hdr[step][1]), before = nits_of(row.hdr[step - 1][1]);
            const double share = nits / post.paper_white_nits;
            const double srgb =
                share < 0.0031308 ? 12.92 * share : 1.055 * pow(share, 1 / 2.4) - 0.055;
            if (ramp_nits(step) < 0.3 * post.paper_white_nits || i % 4 == 0)
                diorama_record(d, "a mid-tone against sRGB's, in codes",
                               fabs(255 * srgb - row.sdr[step][1]), 0.6);
            assert_true(nits >= before && nits <= 1.001 * post.peak_nits);
            /* Highlights are never stretched to more contrast than they have. */
            assert_true(ramp_nits(step) < 100 || nits < 1.3 * before);
        }
        assert_true(nits_of(row.hdr[SWATCHES - 1][1]) > 0.9 * post.peak_nits);
    }
}

static void the_overlays_white_is_paper_white(void **state)
{
    diorama *d = *state;
    lay_ramp(d, INFINITY);
    const wold_overlay_vertex corners[] = {{{0, -9}, {0}, {255, 255, 255, 255}},
                                           {{900, 0}, {0}, {255, 255, 255, 255}},
                                           {{0, 9}, {0}, {255, 255, 255, 255}}};
    wold_overlay_batch batch = wold_overlay_batch_defaults();
    batch.index_count = 3;
    const wold_overlay_desc white = {
        sizeof white, corners, (const uint32_t[]){0, 1, 2}, &batch, 3, 3, 1, 0};
    assert_ok(wold_view_set_overlay(d->s->view, &white));
    wold_post_desc post = curve(WOLD_TONE_MAP_ACES, 1000);
    post.paper_white_nits = 300;
    const strip row = draw(d, post);
    for (size_t i = 0; i < SWATCHES; i++)
        assert_share(nits_of(row.hdr[i][0]), 300, 0.002);
    post.peak_nits = 299;
    stage_expect_error(d->s, wold_view_set_post(d->s->view, &post), WOLD_DIAGNOSTIC_BAD_VALUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(a_ramp_has_the_standards_codes),
        diorama_test(rec709s_primaries_keep_their_chromaticities),
        diorama_test(every_curve_keeps_its_mid_tones_and_rolls_off_at_the_peak),
        diorama_test(the_overlays_white_is_paper_white),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
