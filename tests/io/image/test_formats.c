/* Each kind of image: as other programs write it, as Wold writes it, and damaged. */
#include <math.h>
#include <spng.h>
#include <stdio.h>
#include <stdlib.h>
#include <tinyexr.h>
#include <turbojpeg.h>

#include <wold/image.h>

#include "support/io_fixture.h"

enum {
    WIDTH = 40,
    HEIGHT = 36,
    PIXELS = WIDTH * HEIGHT
};

static uint8_t colors[PIXELS][4];
static float radiance[PIXELS][3];

static int make_pictures(void **state)
{
    for (int i = 0; i < PIXELS; i++) {
        const int x = i % WIDTH, y = i / WIDTH;
        memcpy(colors[i], (uint8_t[]){(uint8_t)(5 * x), (uint8_t)(6 * y), 90, 255}, 4);
        radiance[i][0] = x < 20 ? 3 : (float)x * 100; /* a run, then values that differ */
        radiance[i][1] = (float)y / 7;
        radiance[i][2] = 0.25F;
    }
    return scratch_create(state);
}

static const char *save(const char *name, const void *pixels, wold_pixel_format format)
{
    const wold_image image = wold_image_of(pixels, WIDTH, HEIGHT, format);
    assert_int_equal(wold_image_save(scratch_path(name), &image, listen_anew()), WOLD_OK);
    return scratch_path(name);
}

static wold_image *load(const char *path)
{
    wold_image *image = NULL;
    if (wold_image_load(path, listen_anew(), &image) != WOLD_OK)
        fail_msg("%s: %s", path, heard.message);
    return image;
}

static void assert_colors(const char *path, int tolerance)
{
    wold_image *image = load(path);
    assert_int_equal(image->width, WIDTH);
    assert_int_equal(image->height, HEIGHT);
    const uint8_t *bytes = image->pixels;
    for (int i = 0; i < PIXELS * 4; i++)
        assert_in_range(abs(bytes[i] - colors[i / 4][i % 4]), 0, (unsigned)tolerance);
    wold_image_destroy(image);
}

static void assert_refused(const void *bytes, size_t size, wold_diagnostic_id id, const char *words)
{
    wold_image *image = NULL;
    assert_int_not_equal(wold_image_decode(bytes, size, "x", listen_anew(), &image), WOLD_OK);
    assert_null(image);
    assert_heard(id, words);
}

static void colour_comes_back_from_each_format(void **state)
{
    (void)state;
    assert_colors(save("a.PNG", colors, WOLD_PIXELS_RGBA8), 0);
    assert_colors(save("a.Jpeg", colors, WOLD_PIXELS_RGBA8), 4);
    assert_colors(save("a.webp", colors, WOLD_PIXELS_RGBA8),
                  10); /* halved chroma: two steps of 5 */
    assert_int_equal(rename(scratch_path("a.PNG"), scratch_path("really-png.jpg")), 0);
    assert_colors(scratch_path("really-png.jpg"), 0);
}

static void png_is_marked_srgb_and_keeps_alpha_only_if_needed(void **state)
{
    (void)state;
    size_t size = 0;
    uint8_t *file = whole_file(save("a.png", colors, WOLD_PIXELS_RGBA8), &size);
    assert_int_equal(file[25], SPNG_COLOR_TYPE_TRUECOLOR);
    assert_memory_equal(file + 37, "sRGB", 4);
    free(file);
    colors[PIXELS - 1][3] = 7;
    assert_colors(save("a.png", colors, WOLD_PIXELS_RGBA8), 0);
    colors[PIXELS - 1][3] = 255;
}

static void png_of_every_depth_and_colour_type_is_read(void **state)
{
    (void)state;
    static const struct {
        uint8_t type, depth, stored[8], size, expected[4];
    } cases[] = {
        {0, 1, {0x80}, 1, {255, 255, 255, 255}},
        {0, 2, {0x40}, 1, {85, 85, 85, 255}},
        {0, 4, {0x30}, 1, {51, 51, 51, 255}},
        {0, 8, {77}, 1, {77, 77, 77, 255}},
        {0, 16, {77, 77}, 2, {77, 77, 77, 255}},
        {2, 8, {1, 2, 3}, 3, {1, 2, 3, 255}},
        {2, 16, {1, 1, 2, 2, 3, 3}, 6, {1, 2, 3, 255}},
        {3, 1, {0x80}, 1, {40, 50, 60, 70}},
        {3, 8, {1}, 1, {40, 50, 60, 70}},
        {4, 8, {9, 8}, 2, {9, 9, 9, 8}},
        {4, 16, {9, 9, 8, 8}, 4, {9, 9, 9, 8}},
        {6, 16, {1, 1, 2, 2, 3, 3, 4, 4}, 8, {1, 2, 3, 4}},
    };
    for (size_t i = 0; i < 2 * LENGTH_OF(cases); i++) {
        const uint8_t interlaced = i % 2;
        struct spng_ihdr header = {1, 1, cases[i / 2].depth, cases[i / 2].type, 0, 0, interlaced};
        spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
        spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
        spng_set_ihdr(context, &header);
        if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
            spng_set_plte(context, &(struct spng_plte){2, {{0, 0, 0, 0}, {40, 50, 60, 0}}});
            spng_set_trns(context,
                          &(struct spng_trns){.n_type3_entries = 2, .type3_alpha = {0, 70}});
        }
        int error = spng_encode_image(context, cases[i / 2].stored, cases[i / 2].size, SPNG_FMT_PNG,
                                      SPNG_ENCODE_FINALIZE);
        size_t size = 0;
        void *file = spng_get_png_buffer(context, &size, &error);
        wold_image *image = load(scratch_write("depth.png", file, size));
        assert_memory_equal(image->pixels, cases[i / 2].expected, 4);
        wold_image_destroy(image);
        free(file);
        spng_ctx_free(context);
    }
}

static const char *write_jpeg(int pixel_format, int subsampling, int flags)
{
    unsigned char *file = NULL;
    unsigned long size = 0;
    tjhandle encoder = tjInitCompress();
    assert_int_equal(tjCompress2(encoder, colors[0], WIDTH, 0, HEIGHT, pixel_format, &file, &size,
                                 subsampling, 100, flags),
                     0);
    const char *path = scratch_write("other.jpg", file, size);
    tjFree(file);
    tjDestroy(encoder);
    return path;
}

static void jpeg_may_be_progressive_grey_or_cmyk(void **state)
{
    (void)state;
    assert_colors(write_jpeg(TJPF_RGBA, TJSAMP_444, TJFLAG_PROGRESSIVE), 4);
    assert_colors(write_jpeg(TJPF_CMYK, TJSAMP_444, 0), 4); /* alpha serves as "no black ink" */
    wold_image *grey = load(write_jpeg(TJPF_RGBA, TJSAMP_GRAY, 0));
    const uint8_t luma_of_blue_90[] = {10, 10, 10, 255};
    assert_memory_equal(grey->pixels, luma_of_blue_90, 4);
    wold_image_destroy(grey);
}

static void jpeg_with_stray_bytes_is_read(void **state)
{
    (void)state;
    size_t size = 0;
    uint8_t *file = whole_file(save("a.jpg", colors, WOLD_PIXELS_RGBA8), &size);
    const size_t after_first_segment = 20;
    memmove(file + after_first_segment + 1, file + after_first_segment, size - after_first_segment);
    file[after_first_segment] = 0x11;
    assert_colors(scratch_write("stray.jpg", file, size + 1), 4);
    free(file);
}

static void assert_radiance(const char *path, float share_of_brightest)
{
    wold_image *image = load(path);
    assert_int_equal(image->format, WOLD_PIXELS_RGBA32F);
    const float *values = image->pixels;
    for (int i = 0; i < PIXELS; i++) {
        const float tolerance = fmaxf(radiance[i][0], radiance[i][1]) * share_of_brightest;
        for (int c = 0; c < 3; c++)
            assert_true(fabsf(values[4 * i + c] - radiance[i][c]) <= tolerance);
        assert_true(values[4 * i + 3] == 1);
    }
    wold_image_destroy(image);
}

static void floats_come_back_from_exr_and_hdr(void **state)
{
    (void)state;
    assert_radiance(save("a.EXR", radiance, WOLD_PIXELS_RGB32F), 0);
    assert_radiance(save("a.hdr", radiance, WOLD_PIXELS_RGB32F), 1.0F / 255);

    static float depth[PIXELS] = {1.5F, INFINITY};
    wold_image *image = load(save("depth.exr", depth, WOLD_PIXELS_R32F));
    const float expected[] = {1.5F, 1.5F, 1.5F, 1, INFINITY};
    assert_memory_equal(image->pixels, expected, sizeof expected);
    wold_image_destroy(image);
}

static void ids_stay_integers_in_exr(void **state)
{
    (void)state;
    static const uint32_t ids[PIXELS] = {2147483647, 4294967295, 16777217};
    const char *path = save("id.exr", ids, WOLD_PIXELS_R32UI);
    EXRVersion version;
    EXRHeader header;
    EXRImage image;
    InitEXRHeader(&header);
    InitEXRImage(&image);
    assert_int_equal(ParseEXRVersionFromFile(&version, path), 0);
    assert_int_equal(ParseEXRHeaderFromFile(&header, &version, path, NULL), 0);
    assert_int_equal(LoadEXRImageFromFile(&image, &header, path, NULL), 0);
    assert_int_equal(header.pixel_types[0], TINYEXR_PIXELTYPE_UINT);
    assert_memory_equal(image.images[0], ids, sizeof ids);
    FreeEXRImage(&image);
    FreeEXRHeader(&header);
}

/* Half floats in a named layer, as renderers write them; in tiles of 32 if asked. */
static const char *write_exr(const char *name, int compression, bool tiled)
{
    static float planes[4][3][PIXELS];
    unsigned char *plane_of[4][3];
    EXRTile tiles[4];
    const int size = tiled ? 32 : WIDTH;
    for (int i = 0; i < PIXELS * 3; i++) {
        const int x = i / 3 % WIDTH, y = i / 3 / WIDTH;
        planes[y / size * 2 + x / size][2 - i % 3][y % size * size + x % size] =
            radiance[i / 3][i % 3];
    }
    for (int t = 0; t < 4; t++) {
        for (int c = 0; c < 3; c++)
            plane_of[t][c] = (unsigned char *)planes[t][c];
        tiles[t] = (EXRTile){
            t % 2, t / 2, 0, 0, t % 2 ? WIDTH - 32 : 32, t / 2 ? HEIGHT - 32 : 32, plane_of[t]};
    }
    const EXRImage image = {.tiles = tiled ? tiles : NULL,
                            .images = tiled ? NULL : plane_of[0],
                            .width = WIDTH,
                            .height = HEIGHT,
                            .num_channels = 3,
                            .num_tiles = tiled ? 4 : 0};
    EXRChannelInfo channels[3] = {{.name = "sky.B"}, {.name = "sky.G"}, {.name = "sky.R"}};
    int floats[3] = {TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
    int halves[3] = {TINYEXR_PIXELTYPE_HALF, TINYEXR_PIXELTYPE_HALF, TINYEXR_PIXELTYPE_HALF};
    const EXRHeader header = {.data_window = {0, 0, WIDTH - 1, HEIGHT - 1},
                              .tiled = tiled,
                              .tile_size_x = 32,
                              .tile_size_y = 32,
                              .channels = channels,
                              .pixel_types = floats,
                              .requested_pixel_types = halves,
                              .num_channels = 3,
                              .compression_type = compression};
    assert_int_equal(SaveEXRImageToFile(&image, &header, scratch_path(name), NULL), 0);
    return scratch_path(name);
}

static void exr_may_be_half_tiled_and_layered(void **state)
{
    (void)state;
    for (int compression = 0; compression <= TINYEXR_COMPRESSIONTYPE_PIZ; compression++) {
        assert_radiance(write_exr("rows.exr", compression, false), 1.0F / 1024);
        assert_radiance(write_exr("tiles.exr", compression, true), 1.0F / 1024);
    }
}

static void hdr_may_be_flat_and_bottom_first(void **state)
{
    (void)state;
    static const char file[] =
        "#?RGBE\r\nSOFTWARE=x\r\n\r\n+Y 2 +X 1\r\n\x80\x40\x20\x81\x80\0\0\x83";
    wold_image *image = load(scratch_write("flat.hdr", file, sizeof file - 1));
    const float expected[] = {4, 0, 0, 1, 1, 0.5F, 0.25F, 1};
    assert_memory_equal(image->pixels, expected, sizeof expected);
    wold_image_destroy(image);
}

static void npy_describes_its_array(void **state)
{
    (void)state;
    static const struct {
        wold_pixel_format format;
        const char *type, *shape;
        size_t pixel_bytes;
    } cases[] = {{WOLD_PIXELS_RGB32F, "'<f4'", "(36, 40, 3)", 12},
                 {WOLD_PIXELS_R32F, "'<f4'", "(36, 40)", 4},
                 {WOLD_PIXELS_R32UI, "'<u4'", "(36, 40)", 4},
                 {WOLD_PIXELS_RGBA8, "'|u1'", "(36, 40, 4)", 4}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        size_t size = 0;
        uint8_t *file = whole_file(save("a.npy", radiance, cases[i].format), &size);
        const size_t data_start = 10U + file[8];
        assert_memory_equal(file, "\x93NUMPY\1\0", 8);
        assert_int_equal(data_start % 64, 0);
        assert_non_null(strstr((char *)file + 10, cases[i].type));
        assert_non_null(strstr((char *)file + 10, cases[i].shape));
        assert_int_equal(size, data_start + PIXELS * cases[i].pixel_bytes);
        assert_memory_equal(file + data_start, radiance, size - data_start);
        free(file);
    }
}

static void a_wrong_extension_names_the_right_ones(void **state)
{
    (void)state;
    assert_int_equal(wold_image_check_extension("id.hdr", WOLD_PIXELS_R32UI, listen_anew()),
                     WOLD_ERROR_UNSUPPORTED);
    assert_heard(WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "must end in .exr or .npy");
    assert_int_equal(wold_image_check_extension("a.png/b", WOLD_PIXELS_RGBA8, listen_anew()),
                     WOLD_ERROR_UNSUPPORTED);
    assert_heard(WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, ".png, .jpg, .webp or .npy");
}

static void panoramas_are_cleaned_and_made_linear(void **state)
{
    (void)state;
    static const float dirty[PIXELS][3] = {{NAN, -1, 2}, {INFINITY, -INFINITY, 50}};
    wold_image *image = NULL;
    const char *path = save("sky.exr", dirty, WOLD_PIXELS_RGB32F);
    assert_int_equal(wold_image_load_panorama(path, listen_anew(), &image), WOLD_OK);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "2 of the panorama's pixels");
    const float clean[] = {0, 0, 2, 1, 50, 0, 50, 1};
    assert_memory_equal(image->pixels, clean, sizeof clean);
    wold_image_destroy(image);

    path = save("sky.png", colors, WOLD_PIXELS_RGBA8);
    assert_int_equal(wold_image_load_panorama(path, listen_anew(), &image), WOLD_OK);
    assert_float_equal(((const float *)image->pixels)[2], 0.10224F, 1e-4F); /* sRGB 90 */
    wold_image_destroy(image);
}

static void a_photographed_sky_is_read(void **state)
{
    (void)state;
    wold_image *sky = load(outside_path("sky/qwantani_afternoon_puresky_1k.hdr"));
    assert_int_equal(sky->width, 1024);
    assert_int_equal(sky->height, 512);
    const float *pixels = sky->pixels;
    size_t sun = 0;
    for (size_t i = 0; i < (size_t)1024 * 512; i++)
        sun = pixels[4 * i] > pixels[4 * sun] ? i : sun;
    assert_true(pixels[4 * sun] > 1000 && sun / 1024 < 256); /* bright, and above the horizon */
    assert_true(pixels[2] > pixels[0]);                      /* the zenith is blue */
    wold_image_destroy(sky);
}

static uint8_t *find(uint8_t *bytes, size_t size, const char *mark)
{
    for (size_t i = 0; i + strlen(mark) <= size; i++)
        if (memcmp(bytes + i, mark, strlen(mark)) == 0)
            return bytes + i;
    fail_msg("no %s", mark);
    return bytes;
}

static void claim_png_size(uint8_t *file, uint32_t side)
{
    uint32_t crc = UINT32_MAX;
    for (int i = 0; i < 8; i++)
        file[16 + i] = (uint8_t)(side >> (24 - i % 4 * 8));
    for (int bit = 12 * 8; bit < 29 * 8; bit++)
        crc = crc >> 1 ^ ((crc ^ (uint32_t)file[bit / 8] >> bit % 8) & 1 ? 0xEDB88320 : 0);
    for (int i = 0; i < 4; i++)
        file[29 + i] = (uint8_t)(~crc >> (24 - i * 8));
}

static void headers_that_claim_gigabytes_are_refused(void **state)
{
    (void)state;
    size_t size = 0;
    uint8_t *file = whole_file(save("a.png", colors, WOLD_PIXELS_RGBA8), &size);
    claim_png_size(file, 16384);
    assert_refused(file, size, WOLD_DIAGNOSTIC_FILE_MALFORMED, "cannot hold 16384x16384");
    claim_png_size(file, 100000);
    assert_refused(file, size, WOLD_DIAGNOSTIC_LIMIT, "100000x100000");
    free(file);

    file = whole_file(save("a.jpg", colors, WOLD_PIXELS_RGBA8), &size);
    memset(find(file, size, "\xFF\xC0") + 5, 0x3F, 4);
    assert_refused(file, size, WOLD_DIAGNOSTIC_FILE_MALFORMED, "cannot hold 16191x16191");
    free(file);

    file = whole_file(save("a.exr", radiance, WOLD_PIXELS_RGB32F), &size);
    uint8_t *window = find(file, size, "dataWindow") + sizeof "dataWindow" + sizeof "box2i" + 4;
    window[9] = window[13] = 0x3F;
    assert_refused(file, size, WOLD_DIAGNOSTIC_FILE_MALFORMED, "cannot hold");
    find(file, size, "compression")[2 * sizeof "compression" + 4] = 8;
    assert_refused(file, size, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "DWAA");
    free(file);

    static const char hdr[] = "#?RADIANCE\n\n-Y 16000 +X 16000\n";
    assert_refused(hdr, sizeof hdr, WOLD_DIAGNOSTIC_FILE_MALFORMED, "cannot hold 16000x16000");
}

static void other_files_are_named(void **state)
{
    (void)state;
    assert_refused("", 0, WOLD_DIAGNOSTIC_FILE_MALFORMED, "empty");
    assert_refused("\xABKTX 11", 7, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "KTX 1");
    assert_refused("<html>", 6, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "not a PNG");
    wold_image *image = NULL;
    assert_int_equal(wold_image_load(scratch_path("."), listen_anew(), &image), WOLD_ERROR_FILE);
    assert_heard(WOLD_DIAGNOSTIC_FILE_UNREADABLE, "it is a folder");
}

static void try_damage(const char *path, int rounds)
{
    size_t size = 0;
    uint8_t *whole = whole_file(path, &size);
    wold_image *image = NULL;
    for (size_t cut = 0; cut < size * 9 / 10; cut += 1 + cut / 8) {
        if (wold_image_decode(whole, cut, NULL, listen_anew(), &image) == WOLD_OK)
            fail_msg("%s was accepted with %zu of its %zu bytes", path, cut, size);
        assert_int_equal(heard.errors, 1);
    }
    uint64_t seed = 1;
    for (int round = 0; round < rounds; round++) {
        uint8_t *bytes = memcpy(malloc(size), whole, size);
        const size_t left = damage(&seed, bytes, size);
        const wold_result result = wold_image_decode(bytes, left, NULL, listen_anew(), &image);
        assert_int_equal(heard.errors, result != WOLD_OK);
        wold_image_destroy(image);
        free(bytes);
    }
    free(whole);
}

static void damage_gives_one_error_or_an_image(void **state)
{
    (void)state;
    const int rounds = 1000;
    try_damage(save("a.png", colors, WOLD_PIXELS_RGBA8), rounds);
    try_damage(save("a.jpg", colors, WOLD_PIXELS_RGBA8), rounds);
    try_damage(save("a.webp", colors, WOLD_PIXELS_RGBA8), rounds);
    try_damage(save("a.hdr", radiance, WOLD_PIXELS_RGB32F), rounds);
    for (int compression = 0; compression <= TINYEXR_COMPRESSIONTYPE_PIZ; compression++) {
        try_damage(write_exr("rows.exr", compression, false), rounds);
        try_damage(write_exr("tiles.exr", compression, true), rounds);
    }
    static const char *const textures[] = {"bc1.dds",       "bc5.dds",       "bc3-bare.ktx2",
                                           "bc3-zstd.ktx2", "bc3-zlib.ktx2", "rgb.dds"};
    for (size_t i = 0; i < LENGTH_OF(textures); i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/tests/samples/textures/ramp-%s", getenv("WOLD_TEST_SOURCE"),
                 textures[i]);
        try_damage(path, rounds);
    }
}

/* Two texels, behind the index of one level. */
static void ktx2_may_hold_one_three_or_four_bytes_a_texel(void **state)
{
    (void)state;
    static const struct {
        uint8_t format, channels, rgba[8];
    } cases[] = {{9, 1, {1, 1, 1, 255, 2, 2, 2, 255}},
                 {29, 3, {1, 2, 3, 255, 4, 5, 6, 255}},
                 {43, 4, {1, 2, 3, 4, 5, 6, 7, 8}}};
    uint8_t file[112] = {[20] = 2, [24] = 1, [36] = 1, [80] = 104, [104] = 1, 2, 3, 4, 5, 6, 7, 8};
    memcpy(file, "\xABKTX 20\xBB\r\n\x1A\n", 13);
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        file[12] = cases[i].format;
        file[88] = (uint8_t)(2 * cases[i].channels);
        wold_image *image = load(scratch_write("plain.ktx2", file, sizeof file));
        assert_memory_equal(image->pixels, cases[i].rgba, 8);
        wold_image_destroy(image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_comes_back_from_each_format),
        cmocka_unit_test(png_is_marked_srgb_and_keeps_alpha_only_if_needed),
        cmocka_unit_test(png_of_every_depth_and_colour_type_is_read),
        cmocka_unit_test(jpeg_may_be_progressive_grey_or_cmyk),
        cmocka_unit_test(jpeg_with_stray_bytes_is_read),
        cmocka_unit_test(floats_come_back_from_exr_and_hdr),
        cmocka_unit_test(ids_stay_integers_in_exr),
        cmocka_unit_test(exr_may_be_half_tiled_and_layered),
        cmocka_unit_test(hdr_may_be_flat_and_bottom_first),
        cmocka_unit_test(ktx2_may_hold_one_three_or_four_bytes_a_texel),
        cmocka_unit_test(npy_describes_its_array),
        cmocka_unit_test(a_wrong_extension_names_the_right_ones),
        cmocka_unit_test(panoramas_are_cleaned_and_made_linear),
        cmocka_unit_test(a_photographed_sky_is_read),
        cmocka_unit_test(headers_that_claim_gigabytes_are_refused),
        cmocka_unit_test(other_files_are_named),
        cmocka_unit_test(damage_gives_one_error_or_an_image),
    };
    return cmocka_run_group_tests(tests, make_pictures, scratch_remove);
}
