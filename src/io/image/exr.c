/* OpenEXR, through tinyexr.
 *
 * tinyexr 1.0.1 aborts on some damaged headers and trusts the table of chunks, so both are checked
 * here before it sees them. */
#include <stdlib.h>
#include <tinyexr.h>

#include "io/common/bytes.h"
#include "io/image/codec.h"

#define VERSION_BYTES 8
#define MAX_TILE_SIZE 4096
#define MAX_WINDOW_COORDINATE (1 << 20)

typedef struct attribute {
    const char *name;
    const uint8_t *value;
    size_t size;
} attribute;

static bool recognise(const image_source *source)
{
    return image_has_bytes_at(source, 0, "\x76\x2F\x31\x01");
}

/* An attribute is a name, the name of a type, a size and a value. */
static bool next_attribute(const uint8_t **at, const uint8_t *end, attribute *next)
{
    const uint8_t *name_end = memchr(*at, 0, (size_t)(end - *at));
    const uint8_t *type_end = name_end ? memchr(name_end + 1, 0, (size_t)(end - name_end - 1)) : 0;
    if (!type_end || end - type_end < 5)
        return false;
    *next = (attribute){(const char *)*at, type_end + 5, io_load_u32(type_end + 1)};
    if (next->size > (size_t)(end - next->value))
        return false;
    *at = next->value + next->size;
    return true;
}

static bool is_sound(const attribute *item, bool tiled)
{
    if (strcmp(item->name, "tiles") == 0)
        return item->size == 9;
    const char *type = tiled ? "tiledimage" : "scanlineimage";
    if (strcmp(item->name, "type") == 0)
        return item->size >= strlen(type) && memcmp(item->value, type, strlen(type)) == 0 &&
               (item->size == strlen(type) || item->value[strlen(type)] == 0);
    return true;
}

static wold_result check_attributes(const image_source *source, bool tiled)
{
    static const char *const unsupported[] = {"PXR24", "B44", "B44A", "DWAA", "DWAB"};
    const uint8_t *at = source->bytes + VERSION_BYTES;
    const uint8_t *end = source->bytes + source->size;
    bool has_tiles = false;
    while (at == end || *at != 0) {
        attribute item;
        if (!next_attribute(&at, end, &item) || !is_sound(&item, tiled))
            return IMAGE_DAMAGED(source, "OpenEXR", "its header is cut short or wrong");
        if (strcmp(item.name, "type") == 0 && tiled && !has_tiles)
            return IMAGE_DAMAGED(source, "OpenEXR", "its header gives no tile size");
        has_tiles |= strcmp(item.name, "tiles") == 0;
        if (strcmp(item.name, "compression") == 0 && item.size == 1 &&
            item.value[0] > TINYEXR_COMPRESSIONTYPE_PIZ) {
            const size_t which = item.value[0] - (TINYEXR_COMPRESSIONTYPE_PIZ + 1U);
            return IO_FAIL(source->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                           "the OpenEXR image has %s compression; save it with ZIP or PIZ",
                           which < 5 ? unsupported[which] : "an unknown");
        }
    }
    return WOLD_OK;
}

static wold_result library_failed(const image_source *source, const char *message)
{
    const char *text = message ? message : "it cannot be decoded";
    io_error(source->to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "the OpenEXR image is damaged: %.*s",
             (int)strcspn(text, ".\n"), text);
    FreeEXRErrorMessage(message);
    return WOLD_ERROR_INVALID;
}

static bool is_span(int first, int last)
{
    return first >= -MAX_WINDOW_COORDINATE && first <= last && last <= MAX_WINDOW_COORDINATE;
}

static wold_result check_layout(const image_source *source, const EXRHeader *exr)
{
    const EXRBox2i *window = &exr->data_window;
    if (!is_span(window->min_x, window->max_x) || !is_span(window->min_y, window->max_y))
        return IMAGE_DAMAGED(source, "OpenEXR", "its size is impossible");
    if (exr->tiled && (exr->tile_size_x < 1 || exr->tile_size_x > MAX_TILE_SIZE ||
                       exr->tile_size_y < 1 || exr->tile_size_y > MAX_TILE_SIZE))
        return IMAGE_DAMAGED(source, "OpenEXR", "its tile size is impossible");
    for (int c = 0; c < exr->num_channels; c++) {
        if ((unsigned)exr->channels[c].pixel_type > TINYEXR_PIXELTYPE_FLOAT)
            return IMAGE_DAMAGED(source, "OpenEXR", "a channel has an unknown type");
        if (exr->channels[c].x_sampling != 1 || exr->channels[c].y_sampling != 1)
            return IO_FAIL(source->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                           "the OpenEXR image has subsampled channels; save it as RGB");
    }
    return WOLD_OK;
}

/* `exr` must be freed whatever the result. */
static wold_result parse_header(const image_source *source, EXRHeader *exr)
{
    EXRVersion version;
    InitEXRHeader(exr);
    if (ParseEXRVersionFromMemory(&version, source->bytes, source->size) != TINYEXR_SUCCESS)
        return IMAGE_DAMAGED(source, "OpenEXR", "its version cannot be read");
    if (version.multipart || version.non_image)
        return IO_FAIL(source->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "the OpenEXR image is deep or has several parts; save it as one flat image");
    IO_TRY(check_attributes(source, version.tiled));
    const char *message = NULL;
    if (ParseEXRHeaderFromMemory(exr, &version, source->bytes, source->size, &message) != 0)
        return library_failed(source, message);
    return check_layout(source, exr);
}

static uint64_t round_up(uint64_t value, uint64_t step)
{
    return (value + step - 1) / step * step;
}

static image_header measure(const EXRHeader *exr)
{
    const int width = exr->data_window.max_x - exr->data_window.min_x + 1;
    const int height = exr->data_window.max_y - exr->data_window.min_y + 1;
    image_header header = {.width = (uint64_t)width, .height = (uint64_t)height};
    const double pixels = (double)width * height;
    header.least_file_bytes = pixels * exr->num_channels * 2 / IMAGE_BEST_DEFLATE_RATIO;
    return header;
}

static wold_result read_header(const image_source *source, image_header *header)
{
    EXRHeader exr;
    const wold_result result = parse_header(source, &exr);
    if (result == WOLD_OK)
        *header = measure(&exr);
    FreeEXRHeader(&exr);
    return result;
}

static uint64_t rows_per_chunk(const EXRHeader *exr)
{
    if (exr->tiled)
        return (uint64_t)exr->tile_size_y;
    if (exr->compression_type == TINYEXR_COMPRESSIONTYPE_PIZ)
        return 32;
    return exr->compression_type == TINYEXR_COMPRESSIONTYPE_ZIP ? 16 : 1;
}

/* Each entry of the table must lead to the chunk it stands for, and that must lie in the file. */
static bool chunks_are_whole(const image_source *source, const EXRHeader *exr,
                             const image_header *header)
{
    const uint64_t rows = rows_per_chunk(exr);
    const uint64_t columns = exr->tiled ? (uint64_t)exr->tile_size_x : header->width;
    const uint64_t across = round_up(header->width, columns) / columns;
    const uint64_t count = across * round_up(header->height, rows) / rows;
    const uint64_t table = VERSION_BYTES + (uint64_t)exr->header_len;
    const uint64_t prefix_bytes = exr->tiled ? 20 : 8;
    if (table + count * 8 > source->size)
        return false;
    for (uint64_t i = 0; i < count; i++) {
        const uint8_t *entry = source->bytes + table + i * 8;
        const uint64_t offset = io_load_u32(entry);
        if (io_load_u32(entry + 4) != 0 || offset < table || offset + prefix_bytes > source->size)
            return false;
        const uint8_t *chunk = source->bytes + offset;
        const uint32_t size = io_load_u32(chunk + prefix_bytes - 4);
        const bool in_place =
            exr->tiled
                ? io_load_u32(chunk) == i % across && io_load_u32(chunk + 4) == i / across
                : io_load_u32(chunk) == (uint32_t)exr->data_window.min_y + (uint32_t)(i * rows);
        if (!in_place || size == 0 || offset + prefix_bytes + size > source->size)
            return false;
    }
    return true;
}

/* A channel of that name, or else the first layer's, such as "ViewLayer.Combined.R". */
static int find_channel(const EXRHeader *exr, char letter)
{
    int found = -1;
    for (int c = exr->num_channels - 1; c >= 0; c--) {
        const char *name = exr->channels[c].name;
        const size_t length = strlen(name);
        if (length == 1 && name[0] == letter)
            return c;
        if (length > 2 && name[length - 1] == letter && name[length - 2] == '.')
            found = c;
    }
    return found;
}

/* Which channel gives each of R, G, B and A; -1 reads as 1. */
static wold_result choose_channels(const image_source *source, const EXRHeader *exr, int chosen[4])
{
    for (int c = 0; c < 4; c++)
        chosen[c] = find_channel(exr, "RGBA"[c]);
    if (chosen[0] >= 0 && chosen[1] >= 0 && chosen[2] >= 0)
        return WOLD_OK;
    const int grey = exr->num_channels == 1 ? 0 : find_channel(exr, 'Y');
    if (grey < 0)
        return IO_FAIL(source->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "the OpenEXR image has neither R, G and B channels nor a grey one");
    chosen[0] = chosen[1] = chosen[2] = grey;
    if (chosen[3] == grey)
        chosen[3] = -1;
    return WOLD_OK;
}

static float channel_value(const EXRHeader *exr, const EXRTile *tile, int channel, size_t index)
{
    if (channel < 0)
        return 1;
    const void *plane = tile->images[channel];
    if (exr->pixel_types[channel] == TINYEXR_PIXELTYPE_UINT)
        return (float)((const uint32_t *)plane)[index];
    return ((const float *)plane)[index];
}

static void interleave(const EXRHeader *exr, const EXRImage *image, const int chosen[4],
                       float *pixels)
{
    const EXRTile whole = {.width = image->width, .height = image->height, .images = image->images};
    const size_t stride = (size_t)(exr->tiled ? exr->tile_size_x : image->width);
    for (int t = 0; t < (exr->tiled ? image->num_tiles : 1); t++) {
        const EXRTile *tile = exr->tiled ? &image->tiles[t] : &whole;
        const size_t left = (size_t)tile->offset_x * stride;
        const size_t top = (size_t)tile->offset_y * rows_per_chunk(exr);
        for (size_t y = 0; y < (size_t)tile->height; y++) {
            float *out = pixels + ((top + y) * (size_t)image->width + left) * 4;
            for (size_t i = 0; i < (size_t)tile->width * 4; i++)
                out[i] = channel_value(exr, tile, chosen[i % 4], y * stride + i / 4);
        }
    }
}

static wold_result decode_chunks(const image_source *source, EXRHeader *exr,
                                 const image_header *header, float *pixels)
{
    int chosen[4];
    IO_TRY(choose_channels(source, exr, chosen));
    if (!chunks_are_whole(source, exr, header))
        return IMAGE_DAMAGED(source, "OpenEXR", "it is cut short, or its table of rows is wrong");
    for (int c = 0; c < exr->num_channels; c++)
        if (exr->pixel_types[c] == TINYEXR_PIXELTYPE_HALF)
            exr->requested_pixel_types[c] = TINYEXR_PIXELTYPE_FLOAT;
    exr->line_order = 0; /* only the order on disk, which tinyexr mistakes for a flip */
    exr->tile_level_mode = TINYEXR_TILE_ONE_LEVEL; /* the largest level comes first */
    exr->chunk_count = 0;

    EXRImage image;
    InitEXRImage(&image);
    image.num_channels = exr->num_channels; /* or a failure leaks the planes */
    const char *message = NULL;
    if (LoadEXRImageFromMemory(&image, exr, source->bytes, source->size, &message) != 0)
        return library_failed(source, message);
    interleave(exr, &image, chosen, pixels);
    FreeEXRImage(&image);
    return WOLD_OK;
}

static wold_result decode(const image_source *source, const image_header *header, void *pixels)
{
    EXRHeader exr;
    wold_result result = parse_header(source, &exr);
    if (result == WOLD_OK)
        result = decode_chunks(source, &exr, header, pixels);
    FreeEXRHeader(&exr);
    return result;
}

static wold_result encode(const io_reporter *to, const wold_image *image, io_bytes *file)
{
    const size_t count = image_channels(image->format);
    const size_t pixel_count = (size_t)image->width * image->height;
    uint8_t *planes = malloc(pixel_count * count * 4);
    if (!planes)
        return IO_OUT_OF_MEMORY(to);

    EXRChannelInfo channels[4] = {0};
    unsigned char *plane_of[4] = {0};
    int types[4] = {0};
    for (size_t c = 0; c < count; c++) {
        const size_t component = count - 1 - c; /* channels are stored in alphabetical order */
        channels[c].name[0] = (count == 1 ? "Y" : "RGBA")[component];
        types[c] =
            image->format == WOLD_PIXELS_R32UI ? TINYEXR_PIXELTYPE_UINT : TINYEXR_PIXELTYPE_FLOAT;
        plane_of[c] = planes + c * pixel_count * 4;
        for (size_t i = 0; i < pixel_count; i++)
            memcpy(plane_of[c] + i * 4,
                   (const uint8_t *)image->pixels + (i * count + component) * 4, 4);
    }
    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = (int)count;
    header.channels = channels;
    header.pixel_types = header.requested_pixel_types = types;
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
    const EXRImage planar = {.images = plane_of,
                             .width = (int)image->width,
                             .height = (int)image->height,
                             .num_channels = (int)count};

    const char *message = NULL;
    file->size = SaveEXRImageToMemory(&planar, &header, &file->data, &message);
    free(planes);
    FreeEXRErrorMessage(message);
    if (file->size == 0)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_UNWRITABLE, "cannot encode the OpenEXR image");
    return WOLD_OK;
}

const image_codec image_exr = {
    .name = "OpenEXR",
    .extensions = {".exr"},
    .decoded_format = WOLD_PIXELS_RGBA32F,
    .recognise = recognise,
    .read_header = read_header,
    .decode = decode,
    .encodable_formats = IMAGE_FLOAT_FORMATS | IMAGE_FORMAT_BIT(WOLD_PIXELS_R32UI) |
                         IMAGE_FORMAT_BIT(WOLD_PIXELS_RG32F),
    .max_encoded_size = MAX_WINDOW_COORDINATE,
    .encode = encode,
};
