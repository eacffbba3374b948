/* Draws films of the scene files in this folder, and compares what comes of different routes. */
#ifndef WOLD_TESTS_IO_FILM_REEL_H
#define WOLD_TESTS_IO_FILM_REEL_H

#include <wold/film.h>

#include "support/io_fixture.h"
#include "support/stage.h"

#define EVERY_OUTPUT (2U * WOLD_OUTPUT_CLASS - 1)

enum {
    MOST_REEL_CAMERAS = 2,
    MOST_REEL_FRAMES = 16,
    EXPOSURES_FPS = 12
};

/* `override` may be null. */
wold_scene_file *reel_open(const char *name, const char *override);

/* Small, with every output and labels, from the file's first cameras. */
wold_film_desc reel_desc(uint32_t camera_count, double fps);

wold_film *reel_create(const stage *s, const wold_scene_file *file, const wold_film_desc *desc);
wold_take *reel_collect(wold_film *film);

/* Frames as a new film draws them in their order. */
typedef struct reel {
    wold_scene_file *file;
    wold_film_desc desc;
    uint32_t first, count;
    wold_take *takes[MOST_REEL_FRAMES][MOST_REEL_CAMERAS];
} reel;

/* It takes the file over. No two of its pictures may be alike. */
reel reel_shoot(const stage *s, wold_scene_file *file, wold_film_desc desc, uint32_t first,
                uint32_t count);
void reel_free(reel *r);

/* A new film draws these frames, each before the last is collected, and must give the reel's bytes.
 * It has the reel's cameras from `first_camera` on, and approaches every other frame first. */
void assert_route(const stage *s, const reel *r, uint32_t first_camera, const uint32_t *frames,
                  size_t count);
#define ROUTE(...)                                                                                 \
    (const uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]){__VA_ARGS__} / sizeof(uint32_t)

/* In all of its takes. */
size_t reel_pixels_of_class(const reel *r, uint32_t semantic_class);

/* The meter's pictures, which come between the film's, must not use up the scene's motion. */
void assert_motion_without_meter(const stage *s, const reel *r, const char *name, uint32_t frame);

/* Of so many tiny frames. It closes the file. */
void reel_exposures(const stage *s, wold_scene_file *file, uint32_t camera, uint32_t first,
                    uint32_t count, float *ev100);

#endif
