/* KTX 2: one flat texture, of BC blocks or of bytes, each level bare or packed by zstd or zlib. */
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "io/common/bytes.h"
#include "io/image/codec.h"

/* Of fields, from the start of the file. */
enum {
    AT_FORMAT = 12,
    AT_WIDTH = 20,
    AT_HEIGHT = 24,
    AT_DEPTH = 28,
    AT_LAYERS = 32,
    AT_FACES = 36,
    AT_LEVELS = 40,
    AT_PACKING = 44,
    AT_DESCRIPTOR = 48,
    AT_DESCRIPTOR_BYTES = 52,
    AT_KEYS = 56,
    AT_KEY_BYTES = 60,
    AT_LEVEL_INDEX = 80,
    LEVEL_ENTRY_BYTES = 24
};

enum {
    PACKING_NONE,
    PACKING_BASIS,
    PACKING_ZSTD,
    PACKING_ZLIB
};

/* In the data format descriptor. */
enum {
    AT_ALPHA_FLAGS = 15,
    ALPHA_PREMULTIPLIED = 1
};

/* Vulkan's numbers. The one after each is its sRGB or signed twin. */
enum {
    FORMAT_BC1_RGB = 131,
    FORMAT_BC4 = 139,
    FORMAT_BC5 = 141,
    FORMAT_BC6H = 143,
    FORMAT_BC7 = 145
};

/* It spends at least four bytes on a block, of up to 128 KiB. */
#define BEST_ZSTD_RATIO 32768.0

static uint32_t field(const image_source *source, size_t at)
{
    return io_load_u32(source->bytes + at);
}

static uint64_t long_field(const image_source *source, size_t at)
{
    return field(source, at) | (uint64_t)field(source, at + 4) << 32;
}

static bool recognise(const image_source *source)
{
    return image_has_bytes_at(source, 0, "\xABKTX 20\xBB\r\n\x1A\n");
}

static wold_result refuse(const image_source *source, const char *what)
{
    return image_refuse_texture(source, "KTX2", what);
}

static wold_block_format blocks_of(uint32_t format)
{
    static const wold_block_format kinds[] = {
        WOLD_BLOCKS_BC1_OPAQUE, WOLD_BLOCKS_BC1, WOLD_BLOCKS_BC2,  WOLD_BLOCKS_BC3,
        WOLD_BLOCKS_BC4,        WOLD_BLOCKS_BC5, WOLD_BLOCKS_NONE, WOLD_BLOCKS_BC7};
    return format >= FORMAT_BC1_RGB && format <= FORMAT_BC7 + 1
               ? kinds[(format - FORMAT_BC1_RGB) / 2]
               : WOLD_BLOCKS_NONE;
}

/* Of R8, R8G8B8 and R8G8B8A8, plain or sRGB. Otherwise 0. */
static size_t channels_of(uint32_t format)
{
    if (format == 9 || format == 15)
        return 1;
    if (format == 23 || format == 29)
        return 3;
    return format == 37 || format == 43 ? 4 : 0;
}

static wold_result check_alpha(const image_source *source)
{
    const uint64_t start = field(source, AT_DESCRIPTOR);
    const uint32_t length = field(source, AT_DESCRIPTOR_BYTES);
    if (start + length > source->size)
        return IMAGE_DAMAGED(source, "KTX2", "its format descriptor lies past its end");
    if (length > AT_ALPHA_FLAGS && source->bytes[start + AT_ALPHA_FLAGS] & ALPHA_PREMULTIPLIED)
        return refuse(source, IMAGE_PREMULTIPLIED);
    return WOLD_OK;
}

/* Whether each channel stays in its place, is a constant, or repeats red as a grey does. */
static bool keeps_channels(const image_source *source, size_t at)
{
    static const char *const swizzles[] = {"rgba", "rgb1", "rg01", "r001", "rrr1"};
    for (size_t i = 0; i < sizeof swizzles / sizeof *swizzles; i++)
        if (image_has_bytes_at(source, at, swizzles[i]))
            return true;
    return false;
}

/* Each entry is a length, a key, a zero and a value, padded to four bytes. */
static wold_result check_keys(const image_source *source)
{
    const uint64_t end = (uint64_t)field(source, AT_KEYS) + field(source, AT_KEY_BYTES);
    if (end > source->size)
        return IMAGE_DAMAGED(source, "KTX2", "its keys lie past its end");
    for (uint64_t at = field(source, AT_KEYS); at + 4 < end;
         at += 4 + ((uint64_t)field(source, (size_t)at) + 3) / 4 * 4) {
        const size_t key = (size_t)at + 4;
        if (image_has_bytes_at(source, key, "KTXorientation") &&
            !image_has_bytes_at(source, key + sizeof "KTXorientation", "rd"))
            return refuse(source, "does not start at its top left corner");
        if (image_has_bytes_at(source, key, "KTXswizzle") &&
            !keeps_channels(source, key + sizeof "KTXswizzle"))
            return refuse(source, "has its channels in another order");
    }
    return WOLD_OK;
}

static wold_result check_kind(const image_source *source)
{
    const uint32_t format = field(source, AT_FORMAT);
    const uint32_t packing = field(source, AT_PACKING);
    if (format == 0 || packing == PACKING_BASIS)
        return refuse(source, "is Basis Universal");
    if (format == FORMAT_BC6H || format == FORMAT_BC6H + 1)
        return refuse(source, "is BC6H");
    if (blocks_of(format) == WOLD_BLOCKS_NONE && !channels_of(format))
        return refuse(source, IMAGE_OTHER_FORMAT);
    if (packing > PACKING_ZLIB)
        return refuse(source, "is packed by neither zstd nor zlib");
    if (field(source, AT_DEPTH) > 1 || field(source, AT_LAYERS) > 1 || field(source, AT_FACES) > 1)
        return refuse(source, IMAGE_NOT_FLAT);
    IO_TRY(check_alpha(source));
    return check_keys(source);
}

static wold_result read_header(const image_source *source, image_header *header)
{
    if (source->size < AT_LEVEL_INDEX + LEVEL_ENTRY_BYTES)
        return IMAGE_DAMAGED(source, "KTX2", "its header is cut short");
    IO_TRY(check_kind(source));
    const uint32_t format = field(source, AT_FORMAT);
    *header =
        (image_header){.width = field(source, AT_WIDTH),
                       .height = field(source, AT_HEIGHT),
                       .block_format = blocks_of(format),
                       .block_levels = field(source, AT_LEVELS) ? field(source, AT_LEVELS) : 1,
                       .signed_blocks = format == FORMAT_BC4 + 1 || format == FORMAT_BC5 + 1};
    const double best_ratios[] = {1, 1, BEST_ZSTD_RATIO, IMAGE_BEST_DEFLATE_RATIO};
    header->least_file_bytes =
        ((double)image_block_bytes(header, header->block_levels) +
         (double)header->width * (double)header->height * (double)channels_of(format)) /
        best_ratios[field(source, AT_PACKING)];
    return WOLD_OK;
}

static wold_result read_level(const image_source *source, uint32_t level, uint8_t *to, size_t size)
{
    const size_t entry = AT_LEVEL_INDEX + (size_t)level * LEVEL_ENTRY_BYTES;
    if (entry + LEVEL_ENTRY_BYTES > source->size)
        return IMAGE_DAMAGED(source, "KTX2", "its header is cut short");
    const uint64_t start = long_field(source, entry);
    const uint64_t length = long_field(source, entry + 8);
    if (start > source->size || length > source->size - start)
        return IMAGE_DAMAGED(source, "KTX2", "a level lies past its end");
    const uint8_t *from = source->bytes + start;
    size_t found = (size_t)length;
    bool lacks_memory = false;
    if (field(source, AT_PACKING) == PACKING_ZSTD) {
        found = ZSTD_decompress(to, size, from, (size_t)length);
        lacks_memory = ZSTD_getErrorCode(found) == ZSTD_error_memory_allocation;
    } else if (field(source, AT_PACKING) == PACKING_ZLIB) {
        uLongf unpacked = (uLongf)size;
        const int status = uncompress(to, &unpacked, from, (uLong)length);
        found = status == Z_OK ? unpacked : 0;
        lacks_memory = status == Z_MEM_ERROR;
    } else if (found == size) {
        memcpy(to, from, size);
    }
    if (lacks_memory)
        return IO_OUT_OF_MEMORY(source->to);
    return found == size ? WOLD_OK
                         : IMAGE_DAMAGED(source, "KTX2", "a level does not hold its texels");
}

static wold_result read_blocks(const image_source *source, const image_header *header, void *blocks)
{
    for (uint32_t level = 0; level < header->block_levels; level++) {
        const size_t start = image_block_bytes(header, level);
        IO_TRY(read_level(source, level, (uint8_t *)blocks + start,
                          image_block_bytes(header, level + 1) - start));
    }
    return WOLD_OK;
}

static wold_result decode(const image_source *source, const image_header *header, void *pixels)
{
    const size_t channels = channels_of(field(source, AT_FORMAT));
    const size_t count = (size_t)(header->width * header->height);
    uint8_t *bytes = pixels;
    IO_TRY(read_level(source, 0, bytes, count * channels));
    /* From the end, so that no texel is overwritten before it is read. */
    for (size_t i = count; channels < 4 && i-- > 0;) {
        const uint8_t *from = bytes + i * channels;
        const uint8_t texel[4] = {from[0], from[channels / 2], from[channels - 1], 255};
        memcpy(bytes + 4 * i, texel, sizeof texel);
    }
    return WOLD_OK;
}

const image_codec image_ktx2 = {
    .name = "KTX2",
    .decoded_format = WOLD_PIXELS_RGBA8,
    .recognise = recognise,
    .read_header = read_header,
    .decode = decode,
    .read_blocks = read_blocks,
};
