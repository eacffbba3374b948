/* A tile as one zstd frame. Each field is a plane of its differences from what the cells to the
 * west and north predict, so that even slopes and straight tracks become zeros. */
#include "sim/soil/blocks.h"

#include <stdlib.h>

enum {
    HEIGHT_BYTES = 3,
    FIRST_MARK = offsetof(wold_mud_cell, churn),
    MARKS = sizeof(wold_mud_cell) - FIRST_MARK,
    PLANES = 2 * HEIGHT_BYTES + MARKS,
    PLAIN_BYTES = PLANES * TILE_CELLS,
    ZSTD_LEVEL = 1
};

_Static_assert(ZSTD_COMPRESSBOUND(PLAIN_BYTES) <= MAX_PACKED_BYTES, "a packed tile must fit");

/* Differences along each row, and then of those along each column. They wrap. */
static void differentiate(uint32_t values[TILE_CELLS])
{
    for (int row = 0; row < TILE_CELLS; row += TILE_SIDE)
        for (int i = row + TILE_SIDE - 1; i > row; i--)
            values[i] -= values[i - 1];
    for (int i = TILE_CELLS - 1; i >= TILE_SIDE; i--)
        values[i] -= values[i - TILE_SIDE];
}

static void integrate(uint32_t values[TILE_CELLS])
{
    for (int i = TILE_SIDE; i < TILE_CELLS; i++)
        values[i] += values[i - TILE_SIDE];
    for (int row = 0; row < TILE_CELLS; row += TILE_SIDE)
        for (int i = row + 1; i < row + TILE_SIDE; i++)
            values[i] += values[i - 1];
}

/* The sign goes in the lowest bit, which leaves the upper planes empty. */
static void put_heights(uint32_t values[TILE_CELLS], uint8_t *planes)
{
    differentiate(values);
    for (int i = 0; i < TILE_CELLS; i++) {
        const uint32_t folded = values[i] << 1 ^ (0U - (values[i] >> 31));
        for (int byte = 0; byte < HEIGHT_BYTES; byte++)
            planes[byte * TILE_CELLS + i] = (uint8_t)(folded >> 8 * byte);
    }
}

static void get_heights(const uint8_t *planes, uint32_t values[TILE_CELLS])
{
    for (int i = 0; i < TILE_CELLS; i++) {
        uint32_t folded = 0;
        for (int byte = 0; byte < HEIGHT_BYTES; byte++)
            folded |= (uint32_t)planes[byte * TILE_CELLS + i] << 8 * byte;
        values[i] = folded >> 1 ^ (0U - (folded & 1));
    }
    integrate(values);
}

/* The level of a plain rut is the base, and that of a berm is its own height. */
static uint32_t usual_level(int32_t height)
{
    return height > 0 ? (uint32_t)height : 0;
}

size_t soil_pack(soil_packer *packer, const soil_cells *cells, uint8_t packed[MAX_PACKED_BYTES])
{
    uint8_t plain[PLAIN_BYTES];
    uint32_t values[TILE_CELLS];
    for (int i = 0; i < TILE_CELLS; i++)
        values[i] = (uint32_t)cells->height[i];
    put_heights(values, plain);
    for (int i = 0; i < TILE_CELLS; i++)
        values[i] = (uint32_t)cells->level[i] - usual_level(cells->height[i]);
    put_heights(values, plain + HEIGHT_BYTES * TILE_CELLS);
    for (int mark = 0; mark < MARKS; mark++) {
        for (int i = 0; i < TILE_CELLS; i++)
            values[i] = ((const uint8_t *)&cells->look[i])[FIRST_MARK + mark];
        differentiate(values);
        for (int i = 0; i < TILE_CELLS; i++)
            plain[(2 * HEIGHT_BYTES + mark) * TILE_CELLS + i] = (uint8_t)values[i];
    }
    const size_t size = ZSTD_compressCCtx(packer->compressor, packed, MAX_PACKED_BYTES, plain,
                                          sizeof plain, ZSTD_LEVEL);
    return ZSTD_isError(size) ? 0 : size;
}

static bool is_valid(const soil_cells *cells, int i)
{
    return cells->height[i] >= -MAX_HEIGHT_UNITS && cells->level[i] >= cells->height[i] &&
           cells->level[i] <= MAX_HEIGHT_UNITS && cells->look[i].tread <= WOLD_TREAD_SMOOTH &&
           (cells->look[i].pitch || !cells->look[i].half_width);
}

bool soil_unpack(soil_packer *packer, const uint8_t *packed, size_t size, soil_cells *cells)
{
    uint8_t plain[PLAIN_BYTES];
    if (ZSTD_decompressDCtx(packer->decompressor, plain, sizeof plain, packed, size) !=
        sizeof plain)
        return false;
    memset(cells, 0, sizeof *cells);
    uint32_t values[TILE_CELLS];
    get_heights(plain, values);
    for (int i = 0; i < TILE_CELLS; i++)
        cells->height[i] = (int32_t)values[i];
    get_heights(plain + HEIGHT_BYTES * TILE_CELLS, values);
    for (int i = 0; i < TILE_CELLS; i++)
        cells->level[i] = (int32_t)(values[i] + usual_level(cells->height[i]));
    for (int mark = 0; mark < MARKS; mark++) {
        for (int i = 0; i < TILE_CELLS; i++)
            values[i] = plain[(2 * HEIGHT_BYTES + mark) * TILE_CELLS + i];
        integrate(values);
        for (int i = 0; i < TILE_CELLS; i++)
            ((uint8_t *)&cells->look[i])[FIRST_MARK + mark] = (uint8_t)values[i];
    }
    bool valid = true;
    for (int i = 0; i < TILE_CELLS; i++)
        valid &= is_valid(cells, i);
    return valid;
}
