#include "film.h"

static const float paper_white_nits = 100;

wold_post_desc film_load(stage *s)
{
    stage_resize(s, FILM_WIDTH, FILM_HEIGHT);
    wold_exposure_desc exposure = wold_exposure_defaults();
    exposure.mode = WOLD_EXPOSURE_MANUAL;
    exposure.ev100 = -log2f(1.2F);
    assert_ok(wold_view_set_exposure(s->view, &exposure));
    wold_post_desc post = wold_post_defaults();
    post.tone_map = WOLD_TONE_MAP_LINEAR;
    post.bloom = 0;
    post.dither = false;
    post.paper_white_nits = paper_white_nits;
    post.peak_nits = 10000;
    return post;
}

static double light_of(uint16_t code)
{
    const double root = pow(code / 65535.0, 1 / 78.84375);
    const double ratio = fmax(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root);
    return pow(ratio, 1 / 0.1593017578125) * 10000 / paper_white_nits;
}

void film_shoot(stage *s, const wold_post_desc *post, uint32_t samples, film *shot)
{
    static const double rec709_from_bt2020[3][3] = {{1.660491, -0.587641, -0.072850},
                                                    {-0.124550, 1.132900, -0.008349},
                                                    {-0.018151, -0.100579, 1.118730}};
    static uint16_t codes[FILM_HEIGHT][FILM_WIDTH][4];
    assert_ok(wold_view_set_post(s->view, post));
    assert_ok(wold_view_set_quality(s->view, &s->quality));
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = samples;
    frame.outputs = WOLD_OUTPUT_HDR10;
    wold_ticket ticket;
    assert_ok(wold_view_draw(s->view, &frame, &ticket));
    assert_ok(wold_view_read(s->view, ticket, WOLD_OUTPUT_HDR10, codes, sizeof codes));
    assert_ok(wold_view_release(s->view, ticket));
    for (int y = 0; y < FILM_HEIGHT; y++) {
        for (int x = 0; x < FILM_WIDTH; x++) {
            const uint16_t *code = codes[y][x];
            const double wide[] = {light_of(code[0]), light_of(code[1]), light_of(code[2])};
            for (int i = 0; i < 3; i++) {
                const double *row = rec709_from_bt2020[i];
                shot->at[y][x][i] = (float)(row[0] * wide[0] + row[1] * wide[1] + row[2] * wide[2]);
            }
        }
    }
}

static wold_transform upright_at(stage_point center)
{
    return wold_transform_make((double[]){center.x, center.y, center.z}, (float[]){90, 0, 0}, NULL);
}

wold_instance film_card(stage *s, stage_point center, float side_m, float nits)
{
    wold_instance_desc desc = stage_instance(
        stage_plane(s, side_m), stage_material(s, stage_glow(nits, nits, nits)), center);
    desc.transform = upright_at(center);
    wold_instance card;
    assert_ok(wold_instance_create(s->scene, &desc, &card));
    return card;
}

void film_move_card(stage *s, wold_instance card, stage_point center)
{
    const wold_transform place = upright_at(center);
    assert_ok(wold_instance_move(s->scene, card, &place));
}

film_blot film_measure(const film *shot, int channel)
{
    film_blot blot = {0};
    for (int y = 0; y < FILM_HEIGHT; y++) {
        for (int x = 0; x < FILM_WIDTH; x++) {
            const double light = shot->at[y][x][channel];
            blot.light += light;
            blot.x += light * (x + 0.5);
            blot.y += light * (y + 0.5);
            blot.x_variance += light * (x + 0.5) * (x + 0.5);
            blot.y_variance += light * (y + 0.5) * (y + 0.5);
        }
    }
    blot.x /= blot.light;
    blot.y /= blot.light;
    blot.x_variance = blot.x_variance / blot.light - blot.x * blot.x;
    blot.y_variance = blot.y_variance / blot.light - blot.y * blot.y;
    return blot;
}

double film_difference(const film *a, const film *b, int first_x, int end_x)
{
    double greatest = 0;
    for (int y = 0; y < FILM_HEIGHT; y++)
        for (int x = first_x; x < end_x; x++)
            for (int i = 0; i < 3; i++)
                greatest = fmax(greatest, fabsf(a->at[y][x][i] - b->at[y][x][i]));
    return greatest;
}

bool film_had_pass(stage *s, const char *prefix)
{
    assert_ok(wold_renderer_wait(s->renderer));
    wold_stats stats = wold_stats_defaults();
    assert_ok(wold_view_stats(s->view, &stats));
    for (uint32_t i = 0; i < stats.pass_count; i++)
        if (strncmp(stats.passes[i].name, prefix, strlen(prefix)) == 0)
            return true;
    return false;
}
