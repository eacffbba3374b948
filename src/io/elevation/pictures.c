/* Heights in pictures: grey levels, or metres in the colours of a web map's tile. A pixel that is
 * wholly transparent is a void. */
#include <math.h>
#include <stdlib.h>

#include "io/elevation/grid.h"
#include "io/image/codec.h"

/* A little beyond the Challenger Deep and Everest. */
#define DEEPEST_M (-12000)
#define HIGHEST_M 9500

static double decode_m(wold_height_encoding encoding, const uint8_t *pixel)
{
    const double number = pixel[0] * 65536 + pixel[1] * 256 + pixel[2];
    return encoding == WOLD_HEIGHTS_MAPBOX ? number / 10 - 10000 : number / 256 - 32768;
}

/* The colours that the two encodings give the Earth's heights do not overlap. */
static bool is_earthly(const elevation_grid *grid, const uint8_t *rgba,
                       wold_height_encoding encoding)
{
    size_t strays = 0;
    for (size_t i = 0; i < elevation_cells(grid); i++) {
        const double height_m = decode_m(encoding, rgba + 4 * i);
        strays += rgba[4 * i + 3] != 0 && (height_m < DEEPEST_M || height_m > HIGHEST_M);
    }
    return strays <= elevation_cells(grid) / 1000; /* published tiles have a few spikes */
}

static bool is_grey(const elevation_grid *grid, const uint8_t *rgba)
{
    for (const uint8_t *pixel = rgba; pixel < rgba + 4 * elevation_cells(grid); pixel += 4)
        if (pixel[3] != 0 && (pixel[0] != pixel[1] || pixel[0] != pixel[2]))
            return false;
    return true;
}

static const char *name_of(wold_height_encoding encoding)
{
    return encoding == WOLD_HEIGHTS_MAPBOX ? "mapbox" : "terrarium";
}

static wold_result choose_encoding(const elevation_grid *grid, const uint8_t *rgba,
                                   wold_height_encoding *encoding)
{
    const wold_height_encoding given = grid->desc->encoding;
    const wold_height_encoding fitting =
        is_earthly(grid, rgba, WOLD_HEIGHTS_MAPBOX)      ? WOLD_HEIGHTS_MAPBOX
        : is_earthly(grid, rgba, WOLD_HEIGHTS_TERRARIUM) ? WOLD_HEIGHTS_TERRARIUM
                                                         : WOLD_HEIGHTS_AUTOMATIC;
    *encoding = given != WOLD_HEIGHTS_AUTOMATIC ? given : fitting;
    if (*encoding == WOLD_HEIGHTS_AUTOMATIC)
        return IO_FAIL(
            grid->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
            "these colours are not the Earth's heights as \"mapbox\" or \"terrarium\": "
            "set terrain.encoding if they are heights, or give a photo as terrain.photo");
    if (given == WOLD_HEIGHTS_AUTOMATIC)
        io_note(grid->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                "terrain.encoding is taken as \"%s\", which alone gives heights that the Earth has",
                name_of(fitting));
    else if (fitting != WOLD_HEIGHTS_AUTOMATIC && fitting != given)
        io_warn(grid->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                "terrain.encoding is \"%s\", but only \"%s\" gives heights that the Earth has",
                name_of(given), name_of(fitting));
    return WOLD_OK;
}

wold_result elevation_decode_colors(elevation_grid *grid, const uint8_t *rgba)
{
    wold_height_encoding encoding = WOLD_HEIGHTS_AUTOMATIC;
    if (grid->desc->encoding == WOLD_HEIGHTS_AUTOMATIC && is_grey(grid, rgba))
        grid->white = UINT8_MAX;
    else
        IO_TRY(choose_encoding(grid, rgba, &encoding));
    grid->used_encoding = true;
    for (size_t i = 0; i < elevation_cells(grid); i++, rgba += 4) {
        const double height = grid->white > 0 ? rgba[0] : decode_m(encoding, rgba);
        grid->heights[i] = rgba[3] == 0 ? NAN : (float)height;
    }
    return WOLD_OK;
}

static wold_result take_deep_levels(elevation_grid *grid, const uint16_t *pixel, uint32_t channels)
{
    grid->white = UINT16_MAX;
    for (size_t i = 0; i < elevation_cells(grid); i++, pixel += channels) {
        const bool is_void = pixel[channels - 1] == 0;
        if (!is_void && channels == 4 && (pixel[0] != pixel[1] || pixel[0] != pixel[2]))
            return IO_FAIL(grid->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                           "a 16-bit PNG of heights must be grey, and this one has colours");
        grid->heights[i] = is_void ? NAN : (float)pixel[0];
    }
    return WOLD_OK;
}

static wold_result decode(elevation_grid *grid, const image_source *source,
                          const image_codec *codec, const image_header *header, void *pixels)
{
    if (header->deep_channels > 0) {
        IO_TRY(image_decode_deep_png(source, header, pixels));
        return take_deep_levels(grid, pixels, header->deep_channels);
    }
    IO_TRY(codec->decode(source, header, pixels));
    return elevation_decode_colors(grid, pixels);
}

static wold_result read_pixels(elevation_grid *grid, const image_source *source)
{
    const image_codec *codec = image_png.recognise(source) ? &image_png : &image_webp;
    image_header header = {0};
    IO_TRY(codec->read_header(source, &header));
    IO_TRY(elevation_allocate(grid, header.width, header.height));
    void *pixels = calloc(elevation_cells(grid), header.deep_channels == 4 ? 8 : 4);
    if (!pixels)
        return IO_OUT_OF_MEMORY(grid->to);
    const wold_result result = decode(grid, source, codec, &header, pixels);
    free(pixels);
    return result;
}

bool elevation_is_picture(const io_bytes *start)
{
    const image_source source = {NULL, start->data, start->size};
    return image_png.recognise(&source) || image_webp.recognise(&source);
}

wold_result elevation_read_picture(elevation_grid *grid, const char *path)
{
    io_bytes file;
    IO_TRY(io_read_file(grid->to, path, WOLD_MAX_IMAGE_FILE_BYTES, &file));
    const image_source source = {grid->to, file.data, file.size};
    const wold_result result = read_pixels(grid, &source);
    free(file.data);
    return result;
}
