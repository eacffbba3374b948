#include "../support/stage.h"
#include "base/maths.h"
#include "scene/mips.h"

static mip_chain build(const void *pixels, uint32_t width, uint32_t height,
                       wold_texture_format format, wold_alpha_mode alpha_mode)
{
    wold_texture_desc desc = wold_texture_defaults();
    desc.pixels = pixels;
    desc.width = width;
    desc.height = height;
    desc.format = format;
    desc.alpha_mode = alpha_mode;
    mip_chain chain;
    assert_true(mip_chain_build(&desc, &chain));
    return chain;
}

static void srgb_is_averaged_as_light(void **state)
{
    (void)state;
    const uint8_t checks[2][4] = {{0, 0, 0, 0}, {255, 255, 255, 255}};
    const struct {
        wold_texture_format format;
        wold_alpha_mode alpha_mode;
        uint8_t grey;
    } cases[] = {
        {WOLD_TEXTURE_SRGB8, WOLD_ALPHA_OPAQUE, 188}, /* half the light */
        {WOLD_TEXTURE_LINEAR8, WOLD_ALPHA_OPAQUE, 128},
        {WOLD_TEXTURE_SRGB8, WOLD_ALPHA_BLEND, 255}, /* the black texel is invisible */
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const mip_chain chain = build(checks, 2, 1, cases[i].format, cases[i].alpha_mode);
        const uint8_t *smallest = (const uint8_t *)chain.texels + sizeof checks;
        assert_int_equal(chain.levels, 2);
        assert_int_equal(smallest[0], cases[i].grey);
        assert_int_equal(smallest[3], 128);
        free(chain.texels);
    }
}

static void a_flat_color_survives_every_level(void **state)
{
    (void)state;
    for (int value = 0; value < 256; value++) {
        uint8_t pixels[5 * 3 * 4];
        memset(pixels, value, sizeof pixels);
        const mip_chain chain = build(pixels, 5, 3, WOLD_TEXTURE_SRGB8, WOLD_ALPHA_BLEND);
        assert_memory_equal((uint8_t *)chain.texels + sizeof pixels, pixels, (size_t)(2 + 1) * 4);
        free(chain.texels);
    }
}

static void odd_sizes_lose_no_texel(void **state)
{
    (void)state;
    enum {
        WIDTH = 23,
        HEIGHT = 7
    };
    for (size_t lit = 0; lit < (size_t)WIDTH * HEIGHT; lit += 4) {
        float pixels[WIDTH * HEIGHT][4] = {{0}};
        pixels[lit][0] = pixels[lit][1] = pixels[lit][2] = 1e9F;
        const mip_chain chain =
            build(pixels, WIDTH, HEIGHT, WOLD_TEXTURE_FLOAT32, WOLD_ALPHA_OPAQUE);
        assert_share(luminance_of(dvec3_of_floats(chain.mean_color)), 1e9 / (WIDTH * HEIGHT), 1e-5);
        free(chain.texels);
    }
}

/* Of a square that repeats, filtered bilinearly at 8 by 8 places in each texel. */
static double coverage_of(const uint8_t *texels, size_t side)
{
    size_t passing = 0;
    for (size_t y = 0; y < 8 * side; y++)
        for (size_t x = 0; x < 8 * side; x++) {
            const size_t west = x / 8, east = (west + 1) % side;
            const uint8_t *north = texels + 4 * (y / 8 * side) + 3;
            const uint8_t *south = texels + 4 * ((y / 8 + 1) % side * side) + 3;
            const double u = ((double)(x % 8) + 0.5) / 8, v = ((double)(y % 8) + 0.5) / 8;
            passing += mix_double(mix_double(north[4 * west], north[4 * east], u),
                                  mix_double(south[4 * west], south[4 * east], u), v) >= 127.5;
        }
    return (double)passing / (double)(64 * side * side);
}

static void thin_leaves_keep_their_coverage(void **state)
{
    (void)state;
    enum {
        SIDE = 256
    };
    stage dice = {.random_state = 1};
    uint8_t *pixels = calloc((size_t)SIDE * SIDE, 4);
    assert_non_null(pixels);
    for (int needle = 0; needle < 900; needle++) {
        const int x = (int)stage_random(&dice, 0, SIDE - 20);
        const int y = (int)stage_random(&dice, 0, SIDE - 20);
        const double slope = stage_random(&dice, 0, 1);
        for (int i = 0; i < 20; i++)
            pixels[4 * ((y + i) * SIDE + x + (int)(slope * i)) + 3] =
                (uint8_t)stage_random(&dice, 200, 256);
    }
    const double coverage = coverage_of(pixels, SIDE);
    const mip_chain kept = build(pixels, SIDE, SIDE, WOLD_TEXTURE_SRGB8, WOLD_ALPHA_MASK);
    const mip_chain plain = build(pixels, SIDE, SIDE, WOLD_TEXTURE_SRGB8, WOLD_ALPHA_BLEND);
    size_t offset = 0;
    for (size_t side = SIDE; side >= 8; side /= 2) {
        assert_share(coverage_of((uint8_t *)kept.texels + offset, side), coverage, 0.1);
        if (side <= 32)
            assert_true(coverage_of((uint8_t *)plain.texels + offset, side) < coverage / 10);
        offset += 4 * side * side;
    }
    free(kept.texels);
    free(plain.texels);
    free(pixels);
}

static void a_fence_never_turns_solid(void **state)
{
    (void)state;
    uint8_t pixels[64 * 64][4] = {{0}};
    for (size_t i = 0; i < sizeof pixels / 4; i++)
        pixels[i][3] = i % 4 == 0 || i / 64 % 4 == 0 ? 255 : 0;
    const mip_chain chain = build(pixels, 64, 64, WOLD_TEXTURE_SRGB8, WOLD_ALPHA_MASK);
    const uint8_t *texels = chain.texels;
    assert_true(chain.levels > 4);
    for (size_t side = 64; side > 64U >> chain.levels; side /= 2) {
        assert_near(coverage_of(texels, side), 7.0 / 16, 1.0 / 16);
        texels += 4 * side * side;
    }
    free(chain.texels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(srgb_is_averaged_as_light),
        cmocka_unit_test(a_flat_color_survives_every_level),
        cmocka_unit_test(odd_sizes_lose_no_texel),
        cmocka_unit_test(thin_leaves_keep_their_coverage),
        cmocka_unit_test(a_fence_never_turns_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
