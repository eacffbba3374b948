/* Films a ball that rolls past a crate. Each frame is saved as short_film_N.png, with its ids as
 * .npy and its labels as .json. Each call returns WOLD_OK, which is 0, or has printed why it
 * failed. */
#include <stdio.h>

#include <wold/film.h>
#include <wold/image.h>
#include <wold/wold.h>

#define FRAMES 6

static const char scene_text[] =
    "{\"version\": 1,"
    " \"camera\": {\"position\": [0, 1.6, 5], \"look_at\": [0, 0.6, 0], \"fov_y\": 40},"
    " \"materials\": {\"sand\": {\"base_color\": [0.35, 0.3, 0.22]},"
    "                 \"red\": {\"base_color\": [0.5, 0.04, 0.03], \"roughness\": 0.3}},"
    " \"objects\": ["
    "  {\"name\": \"ground\", \"shape\": \"plane\", \"size\": [900, 900], \"material\": \"sand\"},"
    "  {\"name\": \"crate\", \"class\": \"cargo\", \"shape\": \"box\", \"position\": [0, 0.5, -1]},"
    "  {\"name\": \"ball\", \"class\": \"toy\", \"shape\": \"sphere\", \"radius\": 0.4,"
    "   \"material\": \"red\", \"path\": [{\"time\": 0, \"position\": [-2, 0.4, 0.5]},"
    "                                     {\"time\": 1, \"position\": [2, 0.4, 0.5]}]}]}";

static void write_text(void *stream, const char *text, size_t size)
{
    fwrite(text, 1, size, stream);
}

static bool save_labels(const wold_take *take)
{
    char path[32];
    snprintf(path, sizeof path, "short_film_%u.json", wold_take_get_info(take)->frame);
    FILE *stream = fopen(path, "wb");
    bool saved =
        stream && !wold_labels_write(wold_take_labels(take), write_text, stream) && !ferror(stream);
    saved = stream && fclose(stream) == 0 && saved;
    if (!saved)
        perror(path);
    return saved;
}

static bool save_image(const wold_take *take, wold_output output, const char *ending)
{
    char path[32];
    snprintf(path, sizeof path, "short_film_%u.%s", wold_take_get_info(take)->frame, ending);
    return !wold_image_save(path, wold_take_image(take, output), wold_log_stderr());
}

/* A take stands alone, so another thread could do the saving. */
static bool save_oldest(wold_film *film)
{
    wold_take *take = NULL;
    const bool saved = !wold_film_collect(film, &take) &&
                       save_image(take, WOLD_OUTPUT_COLOR, "png") &&
                       save_image(take, WOLD_OUTPUT_ID, "npy") && save_labels(take);
    wold_take_destroy(take);
    return saved;
}

/* The device draws each frame while the one before it is saved. */
static bool shoot(wold_film *film)
{
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        if (wold_film_draw(film, frame) || (frame > 0 && !save_oldest(film)))
            return false;
    }
    return save_oldest(film);
}

int main(void)
{
    wold_scene_file_desc source = wold_scene_file_defaults();
    source.text = scene_text;

    wold_film_desc desc = wold_film_defaults();
    desc.fps = FRAMES - 1;
    desc.width = 320;
    desc.height = 180;
    desc.samples = 4;
    desc.outputs = WOLD_OUTPUT_COLOR | WOLD_OUTPUT_ID;
    desc.labels = true;

    wold_scene_file *file = NULL;
    wold_renderer *renderer = NULL;
    wold_film *film = NULL;
    const bool done = !wold_scene_file_open(&source, &file) &&
                      !wold_renderer_create(NULL, &renderer) &&
                      !wold_film_create(file, renderer, &desc, &film) && shoot(film);
    wold_film_destroy(film);
    wold_renderer_destroy(renderer);
    wold_scene_file_close(file);
    return done ? 0 : 1;
}
