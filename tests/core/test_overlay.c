/* The overlay against rectangles that are blended in doubles. */
#include "diorama.h"

enum {
    RECTANGLES = 40
};

typedef struct sheet {
    wold_overlay_vertex vertices[RECTANGLES][4];
    wold_overlay_batch batches[RECTANGLES];
    wold_overlay_desc desc;
} sheet;

/* Its two triangles wind opposite ways. */
static const uint32_t quad[] = {0, 1, 2, 1, 2, 3};

static wold_overlay_batch *add_rectangle(sheet *s, const float sides_px[4], const uint8_t color[4])
{
    const uint32_t index = s->desc.batch_count;
    for (size_t i = 0; i < 4; i++) {
        const size_t down = i / 2;
        wold_overlay_vertex *vertex = &s->vertices[index][i];
        *vertex = (wold_overlay_vertex){
            {sides_px[i % 2 * 2], sides_px[1 + down * 2]}, {(float)(i % 2), (float)down}, {0}};
        memcpy(vertex->color, color, 4);
    }
    s->batches[index] = wold_overlay_batch_defaults();
    s->batches[index].first_vertex = 4 * index;
    s->batches[index].index_count = 6;
    s->desc = (wold_overlay_desc){
        sizeof s->desc, s->vertices[0], quad, s->batches, 4 * index + 4, 6, index + 1, 0};
    return &s->batches[index];
}

static stage_frame draw_background(diorama *d, frame_kind kind)
{
    stage_uniform_sky(d->s, 0.2F);
    diorama_expose(d, 1);
    return stage_draw(d->s, kind);
}

static bool holds(const float sides_px[4], size_t x, size_t y)
{
    const float u = (float)x + 0.5F, v = (float)y + 0.5F;
    return u > sides_px[0] && v > sides_px[1] && u < sides_px[2] && v < sides_px[3];
}

static void rectangles_blend_in_order_within_their_clips(void **state)
{
    diorama *d = *state;
    sheet s = {0};
    float sides_px[RECTANGLES][4];
    for (size_t i = 0; i < RECTANGLES; i++) {
        uint8_t color[4];
        for (size_t j = 0; j < 4; j++) {
            color[j] = (uint8_t)stage_random(d->s, 0, 256);
            sides_px[i][j] =
                floorf((float)(j < 2 ? stage_random(d->s, -20, 100)
                                     : sides_px[i][j - 2] + stage_random(d->s, 1, 60)));
        }
        wold_overlay_batch *batch = add_rectangle(&s, sides_px[i], color);
        if (i % 3 == 0)
            memcpy(batch->clip_px, (float[]){20, 10, 70, 50}, sizeof batch->clip_px);
    }
    /* The overlay is not jittered, scaled or blended over time. */
    d->s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    d->s->quality.render_scale = 0.5F;
    stage_frame bare = draw_background(d, LIVE);
    assert_ok(wold_view_set_overlay(d->s->view, &s.desc));
    stage_frame frame = draw_background(d, LIVE);
    for (size_t byte = 0; byte < 4 * frame.pixel_count; byte++) {
        const size_t x = byte / 4 % frame.width, y = byte / 4 / frame.width;
        double expected = bare.color[byte];
        for (size_t i = 0; i < RECTANGLES && byte % 4 < 3; i++) {
            const uint8_t *color = s.vertices[i][0].color;
            if (holds(sides_px[i], x, y) && holds(s.batches[i].clip_px, x, y))
                expected = mix_double(expected, color[byte % 4], color[3] / 255.0);
        }
        /* The layer rounds to 8 bits after each rectangle. */
        diorama_record(d, "a code's error", fabs(frame.color[byte] - expected), 3);
    }
    assert_int_equal(stage_differing_pixels(&bare, &frame, 1e-3), 0);
    stage_frame_free(&frame);

    s.desc = wold_overlay_defaults();
    assert_ok(wold_view_set_overlay(d->s->view, &s.desc));
    frame = draw_background(d, LIVE);
    assert_memory_equal(frame.color, bare.color, 4 * frame.pixel_count);
    stage_frame_free(&frame);
    stage_frame_free(&bare);
}

static void textures_show_their_bytes_and_outlive_their_handles(void **state)
{
    diorama *d = *state;
    uint8_t texels[16 * 16][4];
    for (size_t i = 0; i < 256; i++)
        memcpy(texels[i], (uint8_t[]){(uint8_t)i, (uint8_t)(255 - i), 200, 255}, 4);
    sheet s = {0};
    for (size_t i = 0; i < 2; i++)
        add_rectangle(&s, (float[]){16 * (float)i, 0, 16 * (float)i + 16, 16},
                      (uint8_t[]){255, 255, 51, 255})
            ->texture =
            stage_texture(d->s, i ? WOLD_TEXTURE_SRGB8 : WOLD_TEXTURE_LINEAR8, 16, 16, texels);
    assert_ok(wold_view_set_overlay(d->s->view, &s.desc));
    for (size_t i = 0; i < 2; i++)
        assert_ok(wold_texture_destroy(d->s->renderer, s.batches[i].texture));
    assert_ok(wold_renderer_wait(d->s->renderer));
    stage_frame frame = draw_background(d, STILL);
    for (size_t i = 0; i < 512; i++) {
        const uint8_t *shown = frame.color + 4 * (i / 32 * frame.width + i % 32);
        const uint8_t *texel = texels[i / 32 * 16 + i % 16];
        assert_near(shown[0], texel[0], 1);
        assert_near(shown[1], texel[1], 1);
        assert_near(shown[2], 40, 1);
    }
    stage_frame_free(&frame);
}

static void a_bad_overlay_is_refused_and_the_last_stays(void **state)
{
    diorama *d = *state;
    sheet s = {0};
    const float sides_px[] = {0, 0, 9, 9};
    const uint8_t white[] = {255, 255, 255, 255};
    add_rectangle(&s, sides_px, white);
    assert_ok(wold_view_set_overlay(d->s->view, &s.desc));
    const wold_diagnostic_id ids[] = {WOLD_DIAGNOSTIC_BAD_INDEX,    WOLD_DIAGNOSTIC_BAD_INDEX,
                                      WOLD_DIAGNOSTIC_BAD_VALUE,    WOLD_DIAGNOSTIC_BAD_VALUE,
                                      WOLD_DIAGNOSTIC_BAD_VALUE,    WOLD_DIAGNOSTIC_STALE_HANDLE,
                                      WOLD_DIAGNOSTIC_BAD_ARGUMENT, WOLD_DIAGNOSTIC_LIMIT};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        s.desc.batch_count = 0;
        wold_overlay_batch *batch = add_rectangle(&s, sides_px, (uint8_t[]){0, 0, 0, 255});
        batch->first_vertex = i == 0 ? UINT32_MAX : 0;
        batch->first_index = i == 1 ? UINT32_MAX - 2 : 0;
        batch->index_count = i == 2 ? 4 : 6;
        batch->clip_px[0] = i == 3 ? NAN : 0;
        s.vertices[0][0].uv[0] = i == 4 ? INFINITY : 0;
        batch->texture.generation = i == 5 ? 999 : 0;
        s.desc.indices = i == 6 ? NULL : quad;
        s.desc.vertex_count = i == 7 ? WOLD_MAX_OVERLAY_INDICES + 1 : 4;
        stage_expect_error(d->s, wold_view_set_overlay(d->s->view, &s.desc), ids[i]);
    }
    stage_frame frame = draw_background(d, STILL);
    assert_memory_equal(frame.color, white, 4);
    stage_frame_free(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(rectangles_blend_in_order_within_their_clips),
        diorama_test(textures_show_their_bytes_and_outlive_their_handles),
        diorama_test(a_bad_overlay_is_refused_and_the_last_stays),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
