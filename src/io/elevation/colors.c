/* A raster's bands as RGBA: grey, a palette or colour, with alpha from a band, a mask or voids. */
#include <math.h>
#include <stdlib.h>

#include "io/elevation/dataset.h"

typedef struct color_reader {
    const dataset *file;
    int color_count; /* a fourth band that is not alpha is infrared */
    void *palette;
    float void_value, scale;
    float alpha_scale;
    float *rows; /* one of each colour, then of alpha */
} color_reader;

static wold_result read_rows(const color_reader *reader, int row)
{
    const size_t width = (size_t)reader->file->width;
    for (int band = 0; band < reader->color_count; band++)
        IO_TRY(dataset_read(reader->file, band + 1, row, 1, reader->rows + (size_t)band * width));
    if (!dataset_has_alpha(reader->file))
        return WOLD_OK;
    return dataset_read_alpha(reader->file, row, reader->rows + 3 * width);
}

/* Cameras fill 10 to 14 of a sample's 16 bits, and few files say how many. */
static wold_result find_scales(color_reader *reader)
{
    const size_t width = (size_t)reader->file->width;
    float brightest = 1, most_solid = 1;
    for (int row = 0; row < reader->file->height; row++) {
        IO_TRY(read_rows(reader, row));
        for (size_t i = 0; i < (size_t)reader->color_count * width; i++)
            if (reader->rows[i] != reader->void_value && isfinite(reader->rows[i]))
                brightest = fmaxf(brightest, reader->rows[i]);
        for (size_t i = 0; i < width; i++)
            most_solid = fmaxf(most_solid, reader->rows[3 * width + i]);
    }
    reader->scale = UINT8_MAX / brightest;
    reader->alpha_scale = UINT8_MAX / most_solid;
    return WOLD_OK;
}

static uint8_t to_byte(float value)
{
    return value >= UINT8_MAX ? UINT8_MAX : value > 0 ? (uint8_t)lrintf(value) : 0;
}

static void convert(const color_reader *reader, size_t column, uint8_t pixel[4])
{
    const size_t width = (size_t)reader->file->width;
    const float *samples = reader->rows + column;
    bool is_void = true;
    for (size_t i = 0; i < 3; i++) {
        const float sample = samples[reader->color_count == 3 ? i * width : 0];
        is_void = is_void && (sample == reader->void_value || isnan(sample));
        pixel[i] = to_byte(sample * reader->scale);
    }
    pixel[3] = dataset_has_alpha(reader->file) ? to_byte(samples[3 * width] * reader->alpha_scale)
                                               : UINT8_MAX;
    const short *entry = reader->palette ? gdal.GDALGetColorEntry(reader->palette, pixel[0]) : NULL;
    for (size_t i = 0; entry && i < 3; i++)
        pixel[i] = (uint8_t)entry[i];
    if (is_void)
        pixel[3] = 0;
}

wold_result dataset_read_rgba(const dataset *file, uint8_t *rgba)
{
    void *first = gdal.GDALGetRasterBand(file->handle, 1);
    const bool is_deep = gdal.GDALGetRasterDataType(first) != GDAL_BYTE;
    color_reader reader = {.file = file,
                           .color_count = file->band_count >= 3 ? 3 : 1,
                           .palette = is_deep ? NULL : gdal.GDALGetRasterColorTable(first),
                           .void_value = dataset_void_value(file, 1),
                           .scale = 1,
                           .alpha_scale = 1,
                           .rows = calloc(4 * (size_t)file->width, sizeof *reader.rows)};
    if (!reader.rows)
        return IO_OUT_OF_MEMORY(file->to);
    wold_result result = is_deep ? find_scales(&reader) : WOLD_OK;
    for (int row = 0; row < file->height && result == WOLD_OK; row++) {
        result = read_rows(&reader, row);
        for (size_t column = 0; column < (size_t)file->width; column++, rgba += 4)
            convert(&reader, column, rgba);
    }
    free(reader.rows);
    return result;
}
