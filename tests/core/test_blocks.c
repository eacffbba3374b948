/* Textures of blocks through the C API. tests/cli/test_texture_files.py checks their texels. */
#include "../support/stage.h"

static wold_texture_desc desc_of(const uint8_t *blocks, wold_block_format format, uint32_t width,
                                 uint32_t height, uint32_t levels)
{
    wold_texture_desc desc = wold_texture_defaults();
    desc.width = width;
    desc.height = height;
    desc.blocks = blocks;
    desc.block_format = format;
    desc.block_levels = levels;
    desc.block_bytes = wold_blocks_size(format, width, height, levels);
    return desc;
}

static void sizes_round_up_to_whole_blocks(void **state)
{
    (void)state;
    assert_int_equal(wold_blocks_size(WOLD_BLOCKS_BC1, 18, 10, 5), 8 * (15 + 6 + 1 + 1 + 1));
    assert_int_equal(wold_blocks_size(WOLD_BLOCKS_BC7, 1, 5, 1), 32);
    assert_int_equal(wold_blocks_size(WOLD_BLOCKS_BC1, 18, 10, 6), 0);
    assert_int_equal(wold_blocks_size(WOLD_BLOCKS_NONE, 4, 4, 1), 0);
    assert_int_equal(wold_blocks_size(WOLD_BLOCKS_BC1, WOLD_MAX_TEXTURE_SIZE + 1, 4, 1), 0);
}

static void the_hole_of_bc1_is_black_in_its_opaque_kind(void **state)
{
    const uint8_t hole[8] = {0, 0, 255, 255, 3};
    const wold_log log = stage_renderer_desc(*state).log;
    uint8_t texel[4];
    assert_ok(wold_blocks_decode(WOLD_BLOCKS_BC1, hole, 8, 1, 1, log, texel));
    assert_memory_equal(texel, "\0\0\0\0", 4);
    assert_ok(wold_blocks_decode(WOLD_BLOCKS_BC1_OPAQUE, hole, 8, 1, 1, log, texel));
    assert_memory_equal(texel, "\0\0\0\xff", 4);
    stage_expect_error(*state, wold_blocks_decode(WOLD_BLOCKS_BC3, hole, 8, 1, 1, log, texel),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
}

/* It is larger than a staging buffer, and so goes up in pieces. Grey rises from north to south. */
static void a_large_texture_stays_in_blocks_and_in_order(void **state)
{
    stage *s = *state;
    const uint32_t columns = 2048;
    const uint32_t rows = 640;
    wold_texture_desc desc = desc_of(NULL, WOLD_BLOCKS_BC4, 4 * columns, 4 * rows - 1, 12);
    uint8_t *blocks = calloc(desc.block_bytes, 1);
    assert_non_null(blocks);
    for (size_t i = 0; i < (size_t)columns * rows; i++)
        blocks[8 * i] = (uint8_t)(i / columns / 64 * 25);
    desc.blocks = blocks;
    desc.format = WOLD_TEXTURE_LINEAR8;
    wold_material_desc glow = stage_glow(255, 255, 255);
    glow.emissive_map.mip_filter = WOLD_FILTER_NONE;
    assert_ok(wold_texture_create(s->renderer, &desc, &glow.emissive_map.texture));
    free(blocks);
    stage_add(s, stage_plane(s, 1), stage_material(s, glow), (stage_point){0});
    stage_resize(s, 10, 10);
    stage_look_down(s, 1);
    stage_frame frame = stage_draw(s, 0);
    assert_share((double)frame.stats.uploaded_bytes, (double)desc.block_bytes, 0.01);
    for (uint32_t y = 0; y < 10; y++)
        assert_near(stage_radiance_at(&frame, 5, y)[2], 25 * y, 0.5);
    stage_frame_free(&frame);
}

static void bad_descs_are_refused(void **state)
{
    stage *s = *state;
    const uint8_t blocks[64] = {0};
    wold_texture_desc descs[7];
    for (size_t i = 0; i < 7; i++)
        descs[i] = desc_of(blocks, WOLD_BLOCKS_BC3, 4, 4, 3);
    descs[0].block_bytes--;
    descs[1].block_levels = 0;
    descs[2].block_levels = 4;
    descs[3].block_format = (wold_block_format)(WOLD_BLOCKS_BC7 + 1);
    descs[4].format = WOLD_TEXTURE_FLOAT32;
    descs[5].compression = WOLD_COMPRESS_NORMALS;
    descs[6].blocks = NULL;
    wold_texture texture;
    for (size_t i = 0; i < 7; i++)
        stage_expect_error(s, wold_texture_create(s->renderer, &descs[i], &texture),
                           i < 6 ? WOLD_DIAGNOSTIC_BAD_VALUE : WOLD_DIAGNOSTIC_BAD_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(sizes_round_up_to_whole_blocks),
        stage_test(the_hole_of_bc1_is_black_in_its_opaque_kind),
        stage_test(a_large_texture_stays_in_blocks_and_in_order),
        stage_test(bad_descs_are_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
