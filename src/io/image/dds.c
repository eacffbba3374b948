/* DirectDraw Surface: one flat texture, of BC blocks or of plain texels. */
#include <math.h>

#include "io/common/bytes.h"
#include "io/image/codec.h"

/* Of fields, from the start of the file. */
enum {
    AT_HEIGHT = 12,
    AT_WIDTH = 16,
    AT_LEVELS = 28,
    AT_PIXEL_FLAGS = 80,
    AT_CODE = 84,
    AT_TEXEL_BITS = 88,
    AT_MASKS = 92,
    AT_SHAPE = 112,
    HEADER_BYTES = 128,
    AT_DXGI_FORMAT = 128,
    AT_DIMENSION = 132,
    AT_CUBE_FLAG = 136,
    AT_LAYERS = 140,
    AT_ALPHA_MODE = 144,
    DX10_HEADER_BYTES = 148
};

enum {
    PIXELS_HAVE_ALPHA = 0x1,
    PIXELS_HAVE_CODE = 0x4,
    PIXELS_ARE_RGB = 0x40,
    PIXELS_ARE_GREY = 0x20000,
    SHAPE_CUBE_OR_VOLUME = 0x200200,
    DIMENSION_VOLUME = 4,
    DX10_CUBE = 0x4,
    ALPHA_PREMULTIPLIED = 2
};

typedef struct layout {
    size_t start;
    wold_block_format blocks;
    bool is_signed;
    uint32_t texel_bytes, masks[4]; /* without blocks */
} layout;

static uint32_t field(const image_source *source, size_t at)
{
    return io_load_u32(source->bytes + at);
}

static bool recognise(const image_source *source)
{
    return image_has_bytes_at(source, 0, "DDS ");
}

static wold_result refuse(const image_source *source, const char *what)
{
    return image_refuse_texture(source, "DDS", what);
}

static wold_result read_dx10(const image_source *source, layout *found)
{
    /* Each kind has a typeless number, a plain one, and then sRGB or signed. */
    static const struct {
        uint32_t first;
        wold_block_format blocks;
    } kinds[] = {{70, WOLD_BLOCKS_BC1}, {73, WOLD_BLOCKS_BC2}, {76, WOLD_BLOCKS_BC3},
                 {79, WOLD_BLOCKS_BC4}, {82, WOLD_BLOCKS_BC5}, {97, WOLD_BLOCKS_BC7}};
    if (source->size < DX10_HEADER_BYTES)
        return IMAGE_DAMAGED(source, "DDS", "its header is cut short");
    if (field(source, AT_DIMENSION) == DIMENSION_VOLUME || field(source, AT_LAYERS) > 1 ||
        field(source, AT_CUBE_FLAG) & DX10_CUBE)
        return refuse(source, IMAGE_NOT_FLAT);
    if (field(source, AT_ALPHA_MODE) % 8 == ALPHA_PREMULTIPLIED)
        return refuse(source, IMAGE_PREMULTIPLIED);
    const uint32_t format = field(source, AT_DXGI_FORMAT);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (format - kinds[i].first < 3) {
            *found = (layout){.start = DX10_HEADER_BYTES,
                              .blocks = kinds[i].blocks,
                              .is_signed = format == 81 || format == 84};
            return WOLD_OK;
        }
    }
    *found =
        (layout){.start = DX10_HEADER_BYTES, .texel_bytes = 4, .masks = {0xFF0000, 0xFF00, 0xFF}};
    if (format >= 27 && format <= 29)
        memcpy(found->masks, (const uint32_t[]){0xFF, 0xFF00, 0xFF0000, 0xFF000000},
               sizeof found->masks);
    else if (format == 87 || format == 90 || format == 91)
        found->masks[3] = 0xFF000000;
    else if (format != 88 && format != 92 && format != 93)
        return refuse(source, format >= 94 && format <= 96 ? "is BC6H" : IMAGE_OTHER_FORMAT);
    return WOLD_OK;
}

static wold_result read_code(const image_source *source, layout *found)
{
    static const struct {
        const char *code;
        wold_block_format blocks;
    } kinds[] = {{"DXT1", WOLD_BLOCKS_BC1}, {"DXT3", WOLD_BLOCKS_BC2}, {"DXT5", WOLD_BLOCKS_BC3},
                 {"ATI1", WOLD_BLOCKS_BC4}, {"BC4U", WOLD_BLOCKS_BC4}, {"BC4S", WOLD_BLOCKS_BC4},
                 {"ATI2", WOLD_BLOCKS_BC5}, {"BC5U", WOLD_BLOCKS_BC5}, {"BC5S", WOLD_BLOCKS_BC5}};
    if (image_has_bytes_at(source, AT_CODE, "DX10"))
        return read_dx10(source, found);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (image_has_bytes_at(source, AT_CODE, kinds[i].code)) {
            found->blocks = kinds[i].blocks;
            found->is_signed = kinds[i].code[3] == 'S';
            return WOLD_OK;
        }
    }
    return refuse(source, image_has_bytes_at(source, AT_CODE, "DXT2") ||
                                  image_has_bytes_at(source, AT_CODE, "DXT4")
                              ? IMAGE_PREMULTIPLIED
                              : IMAGE_OTHER_FORMAT);
}

static wold_result read_layout(const image_source *source, layout *found)
{
    *found = (layout){.start = HEADER_BYTES};
    if (source->size < HEADER_BYTES)
        return IMAGE_DAMAGED(source, "DDS", "its header is cut short");
    if (field(source, AT_SHAPE) & SHAPE_CUBE_OR_VOLUME)
        return refuse(source, IMAGE_NOT_FLAT);
    const uint32_t flags = field(source, AT_PIXEL_FLAGS);
    const uint32_t bits = field(source, AT_TEXEL_BITS);
    if (flags & PIXELS_HAVE_CODE)
        return read_code(source, found);
    if (!(flags & (PIXELS_ARE_RGB | PIXELS_ARE_GREY)) || bits == 0 || bits > 32 || bits % 8)
        return refuse(source, IMAGE_OTHER_FORMAT);
    found->texel_bytes = bits / 8;
    for (size_t channel = 0; channel < 3; channel++)
        found->masks[channel] =
            field(source, AT_MASKS + (flags & PIXELS_ARE_GREY ? 0 : 4 * channel));
    found->masks[3] = flags & PIXELS_HAVE_ALPHA ? field(source, AT_MASKS + 12) : 0;
    return WOLD_OK;
}

/* With its mips, which are not used but show whether the file is whole. */
static double texels_in(uint32_t width, uint32_t height, uint32_t levels)
{
    double count = 0;
    for (uint32_t level = 0; level < levels && level < 32 && (width | height) >> level; level++)
        count += fmax(width >> level, 1) * fmax(height >> level, 1);
    return count;
}

static wold_result read_header(const image_source *source, image_header *header)
{
    layout found;
    IO_TRY(read_layout(source, &found));
    const uint32_t width = field(source, AT_WIDTH);
    const uint32_t height = field(source, AT_HEIGHT);
    const uint32_t levels = field(source, AT_LEVELS) ? field(source, AT_LEVELS) : 1;
    *header = (image_header){
        .width = width,
        .height = height,
        .least_file_bytes =
            (double)(found.start + wold_blocks_size(found.blocks, width, height, levels)) +
            texels_in(width, height, levels) * found.texel_bytes,
        .block_format = found.blocks,
        .block_levels = levels,
        .signed_blocks = found.is_signed};
    return WOLD_OK;
}

static wold_result read_blocks(const image_source *source, const image_header *header, void *blocks)
{
    layout found;
    IO_TRY(read_layout(source, &found));
    memcpy(blocks, source->bytes + found.start, image_block_bytes(header, header->block_levels));
    return WOLD_OK;
}

static wold_result decode(const image_source *source, const image_header *header, void *pixels)
{
    layout found;
    IO_TRY(read_layout(source, &found));
    const uint8_t *from = source->bytes + found.start;
    uint8_t *to = pixels;
    for (size_t i = 0; i < header->width * header->height; i++) {
        uint64_t texel = 0;
        for (uint32_t byte = 0; byte < found.texel_bytes; byte++)
            texel |= (uint64_t)*from++ << 8 * byte;
        for (size_t channel = 0; channel < 4; channel++) {
            const uint64_t mask = found.masks[channel];
            *to++ = (uint8_t)(mask ? ((texel & mask) * 255 + mask / 2) / mask : 255);
        }
    }
    return WOLD_OK;
}

const image_codec image_dds = {
    .name = "DDS",
    .decoded_format = WOLD_PIXELS_RGBA8,
    .recognise = recognise,
    .read_header = read_header,
    .decode = decode,
    .read_blocks = read_blocks,
};
