#include "heightfield/vertex_set.h"

#include "base/maths.h"
#include "heightfield/field.h"

enum {
    ROW_WORDS = SET_BLOCKS / 64
};

grid_box grid_box_about(const wold_heightfield_info *info, const double center_m[2],
                        const double half_m[2], double more_cells)
{
    grid_box box;
    for (int axis = 0; axis < 2; axis++) {
        const double from_m = center_m[axis] + half_extent_m(info, axis);
        box.low[axis] = (from_m - half_m[axis]) / info->cell_m[axis] - more_cells;
        box.high[axis] = (from_m + half_m[axis]) / info->cell_m[axis] + more_cells;
    }
    return box;
}

typedef struct block_box {
    uint32_t first[2], end[2];
} block_box;

static uint32_t block_of(double vertex)
{
    return (uint32_t)clamp_double(vertex, 0, WOLD_MAX_HEIGHTFIELD_SIZE) / SET_BLOCK_VERTICES;
}

static block_box blocks_of(grid_box box)
{
    return (block_box){{block_of(box.low[0]), block_of(box.low[1])},
                       {block_of(ceil(box.high[0])) + 1, block_of(ceil(box.high[1])) + 1}};
}

/* Before the blocks repeat. */
static uint32_t distinct_end(const block_box *blocks, int axis)
{
    return min_u32(blocks->end[axis], blocks->first[axis] + SET_BLOCKS);
}

static void set_columns(const block_box *blocks, uint64_t words[ROW_WORDS])
{
    for (uint32_t column = blocks->first[0]; column < distinct_end(blocks, 0); column++)
        words[column / 64 % ROW_WORDS] |= (uint64_t)1 << column % 64;
}

void vertex_set_add(vertex_set *set, grid_box box)
{
    const block_box blocks = blocks_of(box);
    const bool was_empty = vertex_set_is_empty(set);
    for (int axis = 0; axis < 2; axis++) {
        set->first[axis] = min_u32(was_empty ? UINT32_MAX : set->first[axis], blocks.first[axis]);
        set->end[axis] = max_u32(set->end[axis], blocks.end[axis]);
    }
    uint64_t columns[ROW_WORDS] = {0};
    set_columns(&blocks, columns);
    for (uint32_t row = blocks.first[1]; row < distinct_end(&blocks, 1); row++)
        for (int word = 0; word < ROW_WORDS; word++)
            set->blocks[row % SET_BLOCKS][word] |= columns[word];
}

bool vertex_set_meets(const vertex_set *set, grid_box box)
{
    block_box blocks = blocks_of(box);
    for (int axis = 0; axis < 2; axis++) {
        blocks.first[axis] = max_u32(blocks.first[axis], set->first[axis]);
        blocks.end[axis] = min_u32(blocks.end[axis], set->end[axis]);
        if (blocks.first[axis] >= blocks.end[axis])
            return false;
    }
    uint64_t columns[ROW_WORDS] = {0};
    set_columns(&blocks, columns);
    for (uint32_t row = blocks.first[1]; row < distinct_end(&blocks, 1); row++)
        for (int word = 0; word < ROW_WORDS; word++)
            if (set->blocks[row % SET_BLOCKS][word] & columns[word])
                return true;
    return false;
}
