#include "reel.h"

#include <stdio.h>

static const uint32_t first_cameras[MOST_REEL_CAMERAS] = {0, 1};

wold_scene_file *reel_open(const char *name, const char *override)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/io/film/%s", getenv("WOLD_TEST_SOURCE"), name);
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = listen_anew();
    desc.path = path;
    desc.overrides = &override;
    desc.override_count = override ? 1 : 0;
    wold_scene_file *file;
    if (wold_scene_file_open(&desc, &file) != WOLD_OK || heard.warnings > 0)
        fail_msg("%s", heard.message);
    return file;
}

wold_film_desc reel_desc(uint32_t camera_count, double fps)
{
    wold_film_desc desc = wold_film_defaults();
    desc.fps = fps;
    desc.cameras = first_cameras;
    desc.camera_count = camera_count;
    desc.width = 96;
    desc.height = 54;
    desc.samples = 2;
    desc.outputs = EVERY_OUTPUT;
    desc.labels = true;
    return desc;
}

wold_film *reel_create(const stage *s, const wold_scene_file *file, const wold_film_desc *desc)
{
    wold_film *film;
    if (wold_film_create(file, s->renderer, desc, &film) != WOLD_OK)
        fail_msg("%s", heard.message);
    return film;
}

wold_take *reel_collect(wold_film *film)
{
    wold_take *take;
    assert_ok(wold_film_collect(film, &take));
    return take;
}

static size_t differing_pixels(const wold_take *a, const wold_take *b, wold_output output)
{
    const wold_image *image = wold_take_image(a, output);
    const uint8_t *other = wold_take_image(b, output)->pixels;
    const size_t bytes = wold_output_pixel_bytes(output);
    size_t count = 0;
    for (size_t at = 0; at < bytes * image->width * image->height; at += bytes)
        count += memcmp((const uint8_t *)image->pixels + at, other + at, bytes) != 0;
    return count;
}

reel reel_shoot(const stage *s, wold_scene_file *file, wold_film_desc desc, uint32_t first,
                uint32_t count)
{
    reel made = {.file = file, .desc = desc, .first = first, .count = count};
    wold_film *film = reel_create(s, file, &desc);
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(wold_film_draw(film, first + i));
        for (uint32_t camera = 0; camera < desc.camera_count; camera++) {
            const wold_take *take = made.takes[i][camera] = reel_collect(film);
            if (i > 0)
                assert_true(differing_pixels(take, made.takes[i - 1][camera], WOLD_OUTPUT_COLOR));
            if (camera > 0)
                assert_true(differing_pixels(take, made.takes[i][camera - 1], WOLD_OUTPUT_COLOR));
        }
    }
    wold_film_destroy(film);
    return made;
}

void reel_free(reel *r)
{
    for (uint32_t i = 0; i < r->count; i++)
        for (uint32_t camera = 0; camera < r->desc.camera_count; camera++)
            wold_take_destroy(r->takes[i][camera]);
    wold_scene_file_close(r->file);
}

static void append(void *user, const char *text, size_t size)
{
    char **whole = user;
    const size_t length = *whole ? strlen(*whole) : 0;
    *whole = test_realloc(*whole, length + size + 1);
    memcpy(*whole + length, text, size);
    (*whole)[length + size] = 0;
}

static void assert_same_take(const wold_take *take, const wold_take *expected)
{
    const wold_take_info *info = wold_take_get_info(expected);
    size_t total = 0;
    for (uint32_t output = 1; output <= EVERY_OUTPUT; output *= 2) {
        const size_t count = wold_take_image(expected, (wold_output)output)
                                 ? differing_pixels(take, expected, (wold_output)output)
                                 : 0;
        if (count)
            print_error("frame %u, camera %u: output %u differs in %zu pixels\n", info->frame,
                        info->camera, output, count);
        total += count;
    }
    assert_memory_equal(&wold_take_get_info(take)->ev100, &info->ev100, sizeof info->ev100);
    assert_int_equal(total, 0);
    char *text = NULL, *expected_text = NULL;
    assert_ok(wold_labels_write(wold_take_labels(take), append, &text));
    assert_ok(wold_labels_write(wold_take_labels(expected), append, &expected_text));
    assert_string_equal(text, expected_text);
    test_free(text);
    test_free(expected_text);
}

static void approach(wold_film *film, uint32_t frame)
{
    uint32_t left;
    assert_ok(wold_film_approach(film, frame, &left));
    for (uint32_t expected = left; expected-- > 0;) {
        assert_ok(wold_film_approach(film, frame, &left));
        assert_int_equal(left, expected);
    }
}

void assert_route(const stage *s, const reel *r, uint32_t first_camera, const uint32_t *frames,
                  size_t count)
{
    wold_film_desc desc = r->desc;
    desc.cameras += first_camera;
    desc.camera_count -= first_camera;
    wold_film *film = reel_create(s, r->file, &desc);
    for (size_t i = 0; i <= count; i++) {
        if (i < count && (i + first_camera) % 2 == 0)
            approach(film, frames[i]);
        if (i < count)
            assert_ok(wold_film_draw(film, frames[i]));
        for (uint32_t camera = 0; i > 0 && camera < desc.camera_count; camera++) {
            wold_take *take = reel_collect(film);
            assert_int_equal(wold_take_get_info(take)->frame, frames[i - 1]);
            assert_int_equal(wold_take_get_info(take)->camera, camera);
            assert_same_take(take, r->takes[frames[i - 1] - r->first][first_camera + camera]);
            wold_take_destroy(take);
        }
    }
    wold_film_destroy(film);
}

size_t reel_pixels_of_class(const reel *r, uint32_t semantic_class)
{
    size_t count = 0;
    for (uint32_t i = 0; i < r->count * r->desc.camera_count; i++) {
        const wold_take *take = r->takes[i % r->count][i / r->count];
        const uint32_t *classes = wold_take_image(take, WOLD_OUTPUT_CLASS)->pixels;
        for (size_t at = 0; at < (size_t)r->desc.width * r->desc.height; at++)
            count += classes[at] == semantic_class;
    }
    return count;
}

void assert_motion_without_meter(const stage *s, const reel *r, const char *name, uint32_t frame)
{
    wold_scene_file *file = reel_open(name, "exposure=10");
    wold_film *film = reel_create(s, file, &r->desc);
    assert_ok(wold_film_draw(film, frame));
    for (uint32_t camera = 0; camera < r->desc.camera_count; camera++) {
        wold_take *take = reel_collect(film);
        assert_int_equal(
            differing_pixels(take, r->takes[frame - r->first][camera], WOLD_OUTPUT_MOTION), 0);
        wold_take_destroy(take);
    }
    wold_film_destroy(film);
    wold_scene_file_close(file);
}

void reel_exposures(const stage *s, wold_scene_file *file, uint32_t camera, uint32_t first,
                    uint32_t count, float *ev100)
{
    wold_film_desc desc = wold_film_defaults();
    desc.fps = EXPOSURES_FPS;
    desc.cameras = &camera;
    desc.camera_count = desc.samples = 1;
    desc.width = desc.height = 8;
    wold_film *film = reel_create(s, file, &desc);
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(wold_film_draw(film, first + i));
        wold_take *take = reel_collect(film);
        ev100[i] = wold_take_get_info(take)->ev100;
        wold_take_destroy(take);
    }
    wold_film_destroy(film);
    wold_scene_file_close(file);
}
