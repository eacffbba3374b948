/* The deformed ground as a grid of heights, with the keys that make it a terrain again. */
#include <stdlib.h>

#include "ground.h"
#include "outputs.h"

#define MARGIN_M 0.8    /* around all that is touched */
#define USUAL_SIDE 4096 /* a wider area gets larger cells, unless they are given */
#define LARGEST_SIDE 8193
#define TERRARIUM_STEPS_PER_M 256
#define TERRARIUM_DEPTH_M 32768.0

typedef struct heightmap {
    double corner_m[2], cell_m; /* of its first vertex, in the north-west */
    uint32_t size[2];
    float *y_m;
    double low_m, high_m;
} heightmap;

static status find_area(const options *given, const wold_soil *soil, const char *path,
                        double area_m[4])
{
    memcpy(area_m, given->heightmap_area_m, sizeof given->heightmap_area_m);
    if (given->has_heightmap_area)
        return STATUS_DONE;
    wold_soil_info info = wold_soil_info_defaults();
    TRY(status_of(wold_soil_describe(soil, &info)));
    if (info.touched_m[0] == info.touched_m[2])
        return FAIL(STATUS_BAD_INPUT,
                    "%s: nothing has touched the ground yet; give a later --time, or a "
                    "--heightmap-area",
                    path);
    for (size_t i = 0; i < 4; i++)
        area_m[i] = info.touched_m[i] + (i < 2 ? -MARGIN_M : MARGIN_M);
    return STATUS_DONE;
}

static status lay_grid(const options *given, const double area_m[4], const char *path,
                       heightmap *map)
{
    const double longest_m = fmax(area_m[2] - area_m[0], area_m[3] - area_m[1]);
    map->cell_m = given->heightmap_cell_m > 0
                      ? given->heightmap_cell_m
                      : WOLD_MUD_CELL_M * ceil(longest_m / WOLD_MUD_CELL_M / USUAL_SIDE);
    for (size_t i = 0; i < 2; i++) {
        const double cells = fmax(ceil((area_m[2 + i] - area_m[i]) / map->cell_m - 1e-6), 1);
        if (cells >= LARGEST_SIDE)
            return FAIL(
                STATUS_BAD_INPUT,
                "%s: it would have %.0f vertices a side, and the limit is %d; give a larger "
                "--heightmap-cell, or a smaller --heightmap-area",
                path, cells + 1, LARGEST_SIDE);
        map->corner_m[i] = area_m[i];
        map->size[i] = (uint32_t)cells + 1;
    }
    return STATUS_DONE;
}

static size_t count_of(const heightmap *map)
{
    return (size_t)map->size[0] * map->size[1];
}

/* To whole millimetres, so that it can be written in a few digits. */
static void find_range(heightmap *map)
{
    double low_m = INFINITY, high_m = -INFINITY;
    for (size_t i = 0; i < count_of(map); i++) {
        low_m = fmin(low_m, map->y_m[i]);
        high_m = fmax(high_m, map->y_m[i]);
    }
    map->low_m = low_m <= high_m ? floor(1000 * low_m) / 1000 : 0;
    map->high_m = low_m <= high_m ? (floor(1000 * high_m) + 1) / 1000 : 1;
}

/* A void is transparent. */
static void encode_terrarium(const heightmap *map, uint8_t *rgba)
{
    for (size_t i = 0; i < count_of(map); i++, rgba += 4) {
        if (isnan(map->y_m[i]))
            continue;
        const uint32_t steps =
            (uint32_t)lround((map->y_m[i] + TERRARIUM_DEPTH_M) * TERRARIUM_STEPS_PER_M);
        memcpy(rgba,
               (uint8_t[]){(uint8_t)(steps >> 16), (uint8_t)(steps >> 8), (uint8_t)steps, 255}, 4);
    }
}

/* A void is the lowest level. */
static void encode_levels(const heightmap *map, uint8_t *bytes)
{
    for (size_t i = 0; i < count_of(map); i++) {
        const double share = fmax((map->y_m[i] - map->low_m) / (map->high_m - map->low_m), 0);
        const uint32_t level = (uint32_t)lround(share * UINT16_MAX);
        bytes[2 * i] = (uint8_t)level;
        bytes[2 * i + 1] = (uint8_t)(level >> 8);
    }
}

static status write_map(wold_save *save, const char *path, const heightmap *map)
{
    wold_image image = wold_image_of(map->y_m, map->size[0], map->size[1], WOLD_PIXELS_R32F);
    const bool is_png = has_extension(path, ".png");
    if (has_extension(path, ".npy") || has_extension(path, ".exr"))
        return status_of(wold_save_add_image(save, path, &image));
    if (is_png && fmax(-map->low_m, map->high_m) > TERRARIUM_DEPTH_M - 1)
        return FAIL(STATUS_BAD_INPUT, "%s: a .png holds heights within %.0f m; save an .r16", path,
                    TERRARIUM_DEPTH_M - 1);
    uint8_t *bytes = calloc(count_of(map), is_png ? 4 : 2);
    if (!bytes)
        return OUT_OF_MEMORY();
    (is_png ? encode_terrarium : encode_levels)(map, bytes);
    image.pixels = bytes;
    image.format = WOLD_PIXELS_RGBA8;
    const wold_result result = is_png ? wold_save_add_image(save, path, &image)
                                      : wold_save_add_bytes(save, path, bytes, 2 * count_of(map));
    free(bytes);
    return status_of(result);
}

/* To the micrometre, which drops the noise of its sums. */
static double tidy_m(double m)
{
    return round(m * 1e6) / 1e6 + 0.0;
}

/* JSON's null for a kind of file that is not read as a terrain. */
static json_t *terrain_keys(const char *path, const heightmap *map)
{
    if (has_extension(path, ".npy") || has_extension(path, ".exr"))
        return json_null();
    double middle_m[2];
    for (size_t i = 0; i < 2; i++)
        middle_m[i] = tidy_m(map->corner_m[i] + (map->size[i] - 1) * map->cell_m / 2);
    json_t *keys = json_pack("{so? sf s[fif]}", "file", json_string(path), "cell_size", map->cell_m,
                             "position", middle_m[0], 0, middle_m[1]);
    json_t *more = has_extension(path, ".png")
                       ? json_pack("{ss}", "encoding", "terrarium")
                       : json_pack("{s[ii] s[ff]}", "size", (int)map->size[0], (int)map->size[1],
                                   "height_range", map->low_m, map->high_m);
    if (json_object_update_new(keys, more) == 0)
        return keys;
    json_decref(keys);
    return NULL;
}

static status describe(const char *path, const heightmap *map, json_t **facts)
{
    const double x_m = tidy_m(map->corner_m[0]), z_m = tidy_m(map->corner_m[1]);
    *facts = json_pack("{s[ii] sf s[ff] s[ff] so}", "size", (int)map->size[0], (int)map->size[1],
                       "cell_size", map->cell_m, "corner", x_m, z_m, "range", map->low_m,
                       map->high_m, "terrain", terrain_keys(path, map));
    if (!*facts)
        return OUT_OF_MEMORY();
    fprintf(
        stderr,
        "wold: %s has %u x %u heights, %g m apart, from x = %.12g, z = %.12g in the north-west\n",
        path, map->size[0], map->size[1], map->cell_m, x_m, z_m);
    const json_t *terrain = json_object_get(*facts, "terrain");
    if (json_is_object(terrain)) {
        fputs("wold: to read it back: \"terrain\": ", stderr);
        json_dumpf(terrain, stderr, JSON_REAL_PRECISION(15));
        fputc('\n', stderr);
    }
    return STATUS_DONE;
}

static status read_and_write(const stage *on, wold_soil *soil, const char *path, heightmap *map)
{
    TRY(status_of_input(wold_soil_read_heights(soil, map->corner_m, map->cell_m, map->size[0],
                                               map->size[1], map->y_m)));
    find_range(map);
    return write_map(on->save, path, map);
}

status heightmap_check(const options *given, const char *path)
{
    return given->has_heightmap_area
               ? lay_grid(given, given->heightmap_area_m, path, &(heightmap){0})
               : STATUS_DONE;
}

status heightmap_add(const stage *on, wold_soil *soil, const char *path, json_t **facts)
{
    double area_m[4];
    heightmap map = {0};
    TRY(find_area(on->given, soil, path, area_m));
    TRY(lay_grid(on->given, area_m, path, &map));
    map.y_m = calloc(count_of(&map), sizeof *map.y_m);
    const status result = map.y_m ? read_and_write(on, soil, path, &map) : OUT_OF_MEMORY();
    free(map.y_m);
    TRY(result);
    return describe(path, &map, facts);
}
