#include "sheet.h"

#include <stdlib.h>

#include "hash.h"

#define PIXEL_BYTES ((size_t)4) /* in either format */

typedef struct tile_rows {
    uint8_t *first;
    size_t count, bytes, stride;
} tile_rows;

static size_t tile_side(uint32_t start, uint32_t whole)
{
    return whole - start < SHEET_TILE_PIXELS ? whole - start : SHEET_TILE_PIXELS;
}

static tile_rows rows_of(const sheet *s, uint32_t tile)
{
    const uint32_t column = tile % s->tiles_across * SHEET_TILE_PIXELS;
    const uint32_t row = tile / s->tiles_across * SHEET_TILE_PIXELS;
    const size_t stride = s->image.width * PIXEL_BYTES;
    return (tile_rows){(uint8_t *)s->image.pixels + row * stride + column * PIXEL_BYTES,
                       tile_side(row, s->image.height),
                       tile_side(column, s->image.width) * PIXEL_BYTES, stride};
}

static sheet *create_blank(uint32_t width, uint32_t height, canvas_format format)
{
    sheet *s = calloc(1, sizeof *s);
    if (!s)
        return NULL;
    s->image = (canvas){NULL, width, height, format};
    s->tiles_across = (width + SHEET_TILE_PIXELS - 1) / SHEET_TILE_PIXELS;
    s->tile_count = s->tiles_across * ((height + SHEET_TILE_PIXELS - 1) / SHEET_TILE_PIXELS);
    s->tiles = calloc(s->tile_count, sizeof *s->tiles);
    s->image.pixels = malloc(sheet_bytes(s));
    if (s->tiles && s->image.pixels)
        return s;
    sheet_destroy(s);
    return NULL;
}

sheet *sheet_create(const canvas *pixels)
{
    sheet *s = create_blank(pixels->width, pixels->height, pixels->format);
    if (s)
        memcpy(s->image.pixels, pixels->pixels, sheet_bytes(s));
    return s;
}

sheet *sheet_load(const char *path, wold_log log)
{
    wold_image *image = NULL;
    if (wold_image_load(path, log, &image) != WOLD_OK)
        return NULL;
    const bool has_floats = image->format == WOLD_PIXELS_RGBA32F;
    sheet *s = create_blank(image->width, image->height, has_floats ? CANVAS_FLOATS : CANVAS_BYTES);
    if (s && has_floats) {
        for (size_t i = 0; i < (size_t)image->width * image->height; i++)
            ((float *)s->image.pixels)[i] = ((const float *)image->pixels)[4 * i];
    } else if (s) {
        memcpy(s->image.pixels, image->pixels, sheet_bytes(s));
    }
    wold_image_destroy(image);
    return s;
}

void sheet_destroy(sheet *s)
{
    if (!s)
        return;
    free(s->image.pixels);
    free(s->tiles);
    free(s);
}

size_t sheet_bytes(const sheet *s)
{
    return PIXEL_BYTES * s->image.width * s->image.height;
}

wold_image sheet_image(const sheet *s)
{
    return wold_image_of(s->image.pixels, s->image.width, s->image.height,
                         s->image.format == CANVAS_FLOATS ? WOLD_PIXELS_R32F : WOLD_PIXELS_RGBA8);
}

uint64_t sheet_hash(sheet *s, uint64_t open_serial)
{
    uint64_t sum = hash_word(HASH_START, (uint64_t)s->image.width << 32 | s->image.height);
    sum = hash_word(sum, s->image.format == CANVAS_FLOATS);
    for (uint32_t i = 0; i < s->tile_count; i++) {
        sheet_tile *tile = &s->tiles[i];
        if (!tile->is_hashed) {
            const tile_rows rows = rows_of(s, i);
            tile->hash = HASH_START;
            for (size_t row = 0; row < rows.count; row++)
                tile->hash = hash_bytes(tile->hash, rows.first + row * rows.stride, rows.bytes);
            tile->is_hashed = tile->touched_in < open_serial;
        }
        sum = hash_word(sum, tile->hash);
    }
    return sum;
}

bool patch_take(sheet *s, uint32_t tile, patch *taken)
{
    const tile_rows rows = rows_of(s, tile);
    uint8_t *pixels = malloc(rows.count * rows.bytes);
    for (size_t row = 0; pixels && row < rows.count; row++)
        memcpy(pixels + row * rows.bytes, rows.first + row * rows.stride, rows.bytes);
    *taken = (patch){s, tile, s->tiles[tile].kept_for, pixels};
    return pixels != NULL;
}

void patch_swap(patch *p)
{
    const tile_rows rows = rows_of(p->of, p->tile);
    for (size_t row = 0; row < rows.count; row++) {
        uint8_t spare[SHEET_TILE_PIXELS * PIXEL_BYTES];
        uint8_t *kept = (uint8_t *)p->pixels + row * rows.bytes;
        memcpy(spare, kept, rows.bytes);
        memcpy(kept, rows.first + row * rows.stride, rows.bytes);
        memcpy(rows.first + row * rows.stride, spare, rows.bytes);
    }
    p->of->tiles[p->tile].is_hashed = false;
}

bool patch_differs(const patch *p)
{
    const tile_rows rows = rows_of(p->of, p->tile);
    for (size_t row = 0; row < rows.count; row++)
        if (memcmp((const uint8_t *)p->pixels + row * rows.bytes, rows.first + row * rows.stride,
                   rows.bytes) != 0)
            return true;
    return false;
}

size_t patch_bytes(const patch *p)
{
    const tile_rows rows = rows_of(p->of, p->tile);
    return sizeof *p + rows.count * rows.bytes;
}
