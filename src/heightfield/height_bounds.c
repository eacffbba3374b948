#include "heightfield/height_bounds.h"

#include "base/maths.h"

#include <stdlib.h>

enum {
    BLOCK_CELLS = 1 << FINEST_BOUNDS_LOG2
};

static void lay_out(height_bounds *bounds, uint32_t width, uint32_t height)
{
    *bounds = (height_bounds){0};
    for (uint32_t side = BLOCK_CELLS;; side *= 2) {
        const struct bounds_level level = {bounds->block_count, divide_up(width - 1, side),
                                           divide_up(height - 1, side)};
        bounds->levels[bounds->level_count++] = level;
        bounds->block_count += (size_t)level.columns * level.rows;
        if (level.columns == 1 && level.rows == 1)
            return;
    }
}

static height_range measure_block(const float *heights_m, uint32_t width, uint32_t height,
                                  uint32_t column, uint32_t row)
{
    const uint32_t last_column = min_u32(column + BLOCK_CELLS, width - 1);
    const uint32_t last_row = min_u32(row + BLOCK_CELLS, height - 1);
    height_range range = NO_HEIGHTS;
    for (size_t r = row; r <= last_row; r++)
        for (size_t i = r * width + column; i <= r * width + last_column; i++)
            range = range_joined(range, (height_range){heights_m[i], heights_m[i]});
    return range;
}

bool bounds_measure(height_bounds *bounds, const float *heights_m, uint32_t width, uint32_t height)
{
    lay_out(bounds, width, height);
    bounds->blocks = calloc(bounds->block_count, sizeof *bounds->blocks);
    if (!bounds->blocks)
        return false;
    for (uint32_t row = 0; row < bounds->levels[0].rows; row++)
        for (uint32_t column = 0; column < bounds->levels[0].columns; column++)
            *bounds_block(bounds, 0, column, row) =
                measure_block(heights_m, width, height, column * BLOCK_CELLS, row * BLOCK_CELLS);
    bounds_reduce(bounds);
    return true;
}

bool bounds_copy(height_bounds *bounds, const height_bounds *from)
{
    *bounds = *from;
    bounds->blocks = malloc(from->block_count * sizeof *from->blocks);
    if (bounds->blocks)
        memcpy(bounds->blocks, from->blocks, from->block_count * sizeof *from->blocks);
    return bounds->blocks != NULL;
}

void bounds_widen(height_bounds *bounds, const uint32_t first_cell[2], const uint32_t last_cell[2],
                  height_range range)
{
    for (uint32_t row = first_cell[1] / BLOCK_CELLS; row <= last_cell[1] / BLOCK_CELLS; row++)
        for (uint32_t at = first_cell[0] / BLOCK_CELLS; at <= last_cell[0] / BLOCK_CELLS; at++) {
            height_range *block = bounds_block(bounds, 0, at, row);
            *block = range_joined(*block, range);
        }
}

void bounds_reduce(height_bounds *bounds)
{
    for (uint32_t level = 1; level < bounds->level_count; level++) {
        const struct bounds_level *finer = &bounds->levels[level - 1];
        for (uint32_t row = 0; row < finer->rows; row++)
            for (uint32_t column = 0; column < finer->columns; column++) {
                height_range *block = bounds_block(bounds, level, column / 2, row / 2);
                *block = range_joined((column | row) % 2 ? *block : NO_HEIGHTS,
                                      *bounds_block(bounds, level - 1, column, row));
            }
    }
}
