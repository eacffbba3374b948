/* Making a heightfield that has offsets, and adding them to what is read. */
#include "base/maths.h"
#include "base/report.h"
#include "heightfield/field.h"

#include <stdlib.h>

enum {
    BLOCK_CELLS = 1 << FINEST_BOUNDS_LOG2
};

void offsets_add(const height_offsets *offsets, const wold_height_window *window, float *heights_m)
{
    for (uint32_t j = 0; j < window->rows; j++, heights_m += window->columns) {
        /* What lies before the rectangle wraps around to beyond it. */
        const uint32_t row = window->row + j * window->step - offsets->row;
        if (row >= offsets->rows)
            continue;
        const float *row_m = offsets->values_m + (size_t)row * offsets->columns;
        for (uint32_t i = 0; i < window->columns; i++) {
            const uint32_t column = window->column + i * window->step - offsets->column;
            if (column < offsets->columns)
                heights_m[i] += row_m[column];
        }
    }
}

static wold_result check_rectangle(const wold_heightfield *base, const wold_sculpt_desc *desc)
{
    checker check = {&desc->log, "sculpt", WOLD_OK};
    check_that(&check, !base->offsets && !base->works.shapes.count,
               "`base` already has offsets or earthworks: sculpt the heightfield that has neither");
    check_that(&check, desc->columns > 0 && desc->rows > 0,
               "columns and rows must each be at least 1");
    TRY(check.result);
    if ((uint64_t)desc->column + desc->columns > base->info.width ||
        (uint64_t)desc->row + desc->rows > base->info.height)
        return report_error(&desc->log, WOLD_DIAGNOSTIC_BAD_VALUE, "sculpt",
                            "%u by %u offsets from column %u of row %u do not fit a grid of %u by "
                            "%u vertices",
                            desc->columns, desc->rows, desc->column, desc->row, base->info.width,
                            base->info.height);
    if ((uint64_t)desc->columns * desc->rows > WOLD_MAX_STORED_HEIGHTS)
        return report_error(&desc->log, WOLD_DIAGNOSTIC_LIMIT, "sculpt",
                            "%u by %u offsets are more than the %d that can be stored",
                            desc->columns, desc->rows, WOLD_MAX_STORED_HEIGHTS);
    return WOLD_OK;
}

/* The range includes 0. */
static wold_result measure_offsets(const wold_sculpt_desc *desc, height_range *range)
{
    height_range found = {0, 0};
    for (size_t i = 0; i < (size_t)desc->columns * desc->rows; i++) {
        const float offset_m = desc->offsets_m[i];
        if (!(fabsf(offset_m) <= (float)WOLD_MAX_HEIGHT_M))
            return report_error(&desc->log, WOLD_DIAGNOSTIC_BAD_VALUE, "sculpt",
                                "the offset in column %zu of row %zu is %g m, and must be within "
                                "%.10g m of 0",
                                i % desc->columns, i / desc->columns, (double)offset_m,
                                WOLD_MAX_HEIGHT_M);
        found = range_joined(found, (height_range){offset_m, offset_m});
    }
    *range = found;
    return WOLD_OK;
}

static height_offsets *copy_offsets(const wold_sculpt_desc *desc)
{
    const size_t bytes = (size_t)desc->columns * desc->rows * sizeof(float);
    height_offsets *offsets = malloc(sizeof *offsets + bytes);
    if (!offsets)
        return NULL;
    *offsets = (height_offsets){1, desc->column, desc->row, desc->columns, desc->rows};
    memcpy(offsets->values_m, desc->offsets_m, bytes);
    return offsets;
}

static height_range measure_block(const wold_heightfield *field, uint32_t column, uint32_t row)
{
    const wold_height_window window = {column, row,
                                       min_u32(BLOCK_CELLS + 1, field->info.width - column),
                                       min_u32(BLOCK_CELLS + 1, field->info.height - row), 1};
    float heights_m[(BLOCK_CELLS + 1) * (BLOCK_CELLS + 1)];
    wold_heightfield_read(field, &window, heights_m);
    height_range range = NO_HEIGHTS;
    for (uint32_t i = 0; i < window.columns * window.rows; i++)
        range = range_joined(range, (height_range){heights_m[i], heights_m[i]});
    return range;
}

/* Measures the blocks that have an offset again. Returns the range of all. */
static height_range remeasure(wold_heightfield *field)
{
    const height_offsets *offsets = field->offsets;
    height_bounds *bounds = &field->bounds;
    const uint32_t end_column = min_u32(divide_up(offsets->column + offsets->columns, BLOCK_CELLS),
                                        bounds->levels[0].columns);
    const uint32_t end_row =
        min_u32(divide_up(offsets->row + offsets->rows, BLOCK_CELLS), bounds->levels[0].rows);
    /* A vertex on a block's first edge belongs to the block before it too. */
    for (uint32_t row = (max_u32(offsets->row, 1) - 1) / BLOCK_CELLS; row < end_row; row++)
        for (uint32_t at = (max_u32(offsets->column, 1) - 1) / BLOCK_CELLS; at < end_column; at++)
            *bounds_block(bounds, 0, at, row) =
                measure_block(field, at * BLOCK_CELLS, row * BLOCK_CELLS);
    bounds_reduce(bounds);
    const height_range range = *bounds_block(bounds, bounds->level_count - 1, 0, 0);
    return range.low_m > range.high_m ? (height_range){0, 0} : range;
}

wold_result wold_heightfield_sculpt(wold_heightfield *base, const wold_sculpt_desc *desc,
                                    wold_heightfield **field)
{
    wold_sculpt_desc full = wold_sculpt_defaults();
    if (field)
        *field = NULL;
    TRY(desc_overlay(&full.log, &full, sizeof full, desc));
    if (!base || !field)
        return report_null(&full.log, base ? "the place for the heightfield" : "base");
    if (!full.offsets_m)
        return report_null(&full.log, "offsets_m");
    TRY(check_rectangle(base, &full));
    height_range added = {0, 0};
    TRY(measure_offsets(&full, &added));
    wold_heightfield *made = heightfield_share(base);
    if (made)
        made->offsets = copy_offsets(&full);
    if (!made || !made->offsets ||
        (base->bounds.blocks && !bounds_copy(&made->bounds, &base->bounds))) {
        wold_heightfield_destroy(made);
        return report_no_memory(&full.log);
    }
    heightfield_set_range(made, made->bounds.blocks
                                    ? remeasure(made)
                                    : (height_range){base->range.low_m + added.low_m,
                                                     base->range.high_m + added.high_m});
    *field = made;
    return WOLD_OK;
}
