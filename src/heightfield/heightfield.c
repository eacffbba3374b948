/* Making heightfields, and reading their vertices. */
#include "base/maths.h"
#include "base/os.h"
#include "base/report.h"
#include "heightfield/field.h"

#include <stdlib.h>

static wold_result check_limits(const wold_heightfield_desc *desc)
{
    if (max_u32(desc->width, desc->height) > WOLD_MAX_HEIGHTFIELD_SIZE)
        return report_error(&desc->log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "the heightfield has %u by %u vertices, and the limit is %d a side",
                            desc->width, desc->height, WOLD_MAX_HEIGHTFIELD_SIZE);
    if (desc->heights_m && (uint64_t)desc->width * desc->height > WOLD_MAX_STORED_HEIGHTS)
        return report_error(&desc->log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "%u by %u heights are more than the %d that can be stored: give `read` "
                            "in place of heights_m",
                            desc->width, desc->height, WOLD_MAX_STORED_HEIGHTS);
    const double across_m =
        fmax((desc->width - 1) * desc->cell_m[0], (desc->height - 1) * desc->cell_m[1]);
    if (across_m > WOLD_MAX_HEIGHTFIELD_M)
        return report_error(&desc->log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "the heightfield is %.10g km across, and the limit is %.10g km",
                            across_m / 1000, WOLD_MAX_HEIGHTFIELD_M / 1000);
    return WOLD_OK;
}

static wold_result check_grid(const wold_heightfield_desc *desc)
{
    checker check = {&desc->log, desc->label, WOLD_OK};
    check_that(&check, !!desc->heights_m + !!desc->fractal + !!desc->read == 1,
               "give exactly one of heights_m, fractal and read");
    check_that(&check, desc->width >= 2 && desc->height >= 2,
               "width and height must each be at least 2 vertices");
    check_range(&check, "cell_m[0]", desc->cell_m[0], 0.001, WOLD_MAX_HEIGHTFIELD_M);
    check_range(&check, "cell_m[1]", desc->cell_m[1], 0.001, WOLD_MAX_HEIGHTFIELD_M);
    check_position(&check, "center_m", desc->center_m);
    TRY(check.result);
    return check_limits(desc);
}

static wold_result use_stored(wold_heightfield *field, const wold_heightfield_desc *desc)
{
    const size_t count = (size_t)desc->width * desc->height;
    for (size_t i = 0; i < count; i++)
        if (fabsf(desc->heights_m[i]) > WOLD_MAX_HEIGHT_M)
            return report_error(&desc->log, WOLD_DIAGNOSTIC_BAD_VALUE, desc->label,
                                "the height in column %zu of row %zu is %g m, and must be within "
                                "%.10g m of 0, or NaN for a void",
                                i % desc->width, i / desc->width, (double)desc->heights_m[i],
                                WOLD_MAX_HEIGHT_M);
    height_source *source = field->source;
    source->stored_m = malloc(count * sizeof *source->stored_m);
    if (!source->stored_m ||
        !bounds_measure(&field->bounds, desc->heights_m, desc->width, desc->height))
        return report_no_memory(&desc->log);
    memcpy(source->stored_m, desc->heights_m, count * sizeof *source->stored_m);
    source->range = *bounds_block(&field->bounds, field->bounds.level_count - 1, 0, 0);
    if (source->range.low_m > source->range.high_m)
        source->range = (height_range){0, 0};
    return WOLD_OK;
}

static wold_result use_fractal(wold_heightfield *field, const wold_heightfield_desc *desc)
{
    wold_fractal_desc hills = wold_fractal_defaults();
    TRY(desc_overlay(&desc->log, &hills, sizeof hills, desc->fractal));
    checker check = {&desc->log, desc->label, WOLD_OK};
    check_range(&check, "low_m", hills.low_m, -WOLD_MAX_HEIGHT_M, WOLD_MAX_HEIGHT_M);
    check_range(&check, "high_m", hills.high_m, hills.low_m, WOLD_MAX_HEIGHT_M);
    check_range(&check, "hill_m", hills.hill_m, 0.01F, WOLD_MAX_HEIGHTFIELD_M);
    check_range(&check, "roughness", hills.roughness, 0, 0.8F);
    check_range(&check, "ridges", hills.ridges, 0, 1);
    TRY(check.result);
    fractal_prepare(&field->source->hills, &hills, &field->info);
    field->source->range = (height_range){hills.low_m, hills.high_m};
    return WOLD_OK;
}

static wold_result use_callback(wold_heightfield *field, const wold_heightfield_desc *desc)
{
    checker check = {&desc->log, desc->label, WOLD_OK};
    check_floats(&check, "range_m", desc->range_m, 2, -WOLD_MAX_HEIGHT_M, WOLD_MAX_HEIGHT_M);
    check_that(&check, desc->range_m[0] < desc->range_m[1],
               "`read` needs range_m: a lowest height, and then a higher one");
    field->source->read = desc->read;
    field->source->user = desc->user;
    field->source->range = (height_range){desc->range_m[0], desc->range_m[1]};
    return check.result;
}

static wold_heightfield *allocate(const wold_heightfield_desc *desc)
{
    wold_heightfield *field = calloc(1, sizeof *field);
    height_source *source = calloc(1, sizeof *source);
    if (!field || !source) {
        free(field);
        free(source);
        return NULL;
    }
    field->uses = source->uses = 1;
    field->source = source;
    field->info = (wold_heightfield_info){
        .struct_size = sizeof field->info, .width = desc->width, .height = desc->height};
    memcpy(field->info.cell_m, desc->cell_m, sizeof desc->cell_m);
    memcpy(field->info.center_m, desc->center_m, sizeof desc->center_m);
    return field;
}

wold_result wold_heightfield_create(const wold_heightfield_desc *desc, wold_heightfield **field)
{
    wold_heightfield_desc full = wold_heightfield_defaults();
    if (field)
        *field = NULL;
    TRY(desc_overlay(&full.log, &full, sizeof full, desc));
    if (!field)
        return report_null(&full.log, "the place for the heightfield");
    full.label = full.label ? full.label : "heightfield";
    TRY(check_grid(&full));
    wold_heightfield *made = allocate(&full);
    if (!made)
        return report_no_memory(&full.log);
    const wold_result result = full.heights_m ? use_stored(made, &full)
                               : full.fractal ? use_fractal(made, &full)
                                              : use_callback(made, &full);
    if (result != WOLD_OK) {
        wold_heightfield_destroy(made);
        return result;
    }
    heightfield_set_range(made, made->source->range);
    *field = made;
    return WOLD_OK;
}

wold_heightfield *heightfield_share(const wold_heightfield *base)
{
    wold_heightfield *field = calloc(1, sizeof *field);
    if (!field)
        return NULL;
    field->uses = 1;
    field->info = base->info;
    field->source = base->source;
    os_atomic_add(&field->source->uses, 1);
    field->offsets = base->offsets;
    if (field->offsets)
        os_atomic_add(&field->offsets->uses, 1);
    return field;
}

void heightfield_set_range(wold_heightfield *field, height_range range)
{
    field->range = range;
    field->info.low_m = field->info.center_m[1] + range.low_m;
    field->info.high_m = field->info.center_m[1] + range.high_m;
}

void heightfield_hold(wold_heightfield *field)
{
    os_atomic_add(&field->uses, 1);
}

void wold_heightfield_destroy(wold_heightfield *field)
{
    if (!field || os_atomic_add(&field->uses, -1) > 0)
        return;
    if (os_atomic_add(&field->source->uses, -1) == 0) {
        free(field->source->stored_m);
        free(field->source);
    }
    if (field->offsets && os_atomic_add(&field->offsets->uses, -1) == 0)
        free(field->offsets);
    earthworks_free(&field->works);
    free(field->bounds.blocks);
    free(field);
}

const wold_heightfield_info *wold_heightfield_get_info(const wold_heightfield *field)
{
    return field ? &field->info : NULL;
}

static void read_stored(const wold_heightfield *field, const wold_height_window *window,
                        float *heights_m)
{
    for (size_t j = 0; j < window->rows; j++) {
        const float *row = field->source->stored_m +
                           (window->row + j * window->step) * field->info.width + window->column;
        for (size_t i = 0; i < window->columns; i++)
            *heights_m++ = row[i * window->step];
    }
}

static void read_callback(const height_source *source, const wold_height_window *window,
                          float *heights_m)
{
    source->read(source->user, window, heights_m);
    for (size_t i = 0; i < (size_t)window->columns * window->rows; i++) {
        if (heights_m[i] < source->range.low_m)
            heights_m[i] = source->range.low_m;
        if (heights_m[i] > source->range.high_m)
            heights_m[i] = source->range.high_m;
    }
}

static void level_window(const wold_heightfield *field, const wold_height_window *window,
                         float *heights_m)
{
    const wold_heightfield_info *info = &field->info;
    for (uint32_t j = 0; j < window->rows; j++) {
        const double z_m =
            (window->row + j * window->step) * info->cell_m[1] - half_extent_m(info, 1);
        for (uint32_t i = 0; i < window->columns; i++, heights_m++) {
            const double x_m =
                (window->column + i * window->step) * info->cell_m[0] - half_extent_m(info, 0);
            *heights_m = earthworks_level(&field->works, x_m, z_m, *heights_m);
        }
    }
}

static bool run_fits(uint32_t first, uint32_t count, uint32_t step, uint32_t size)
{
    return count > 0 && first + (uint64_t)(count - 1) * step < size;
}

static bool window_fits(const wold_heightfield_info *info, const wold_height_window *window)
{
    return window->step > 0 &&
           run_fits(window->column, window->columns, window->step, info->width) &&
           run_fits(window->row, window->rows, window->step, info->height);
}

static void read_window(const wold_heightfield *field, const wold_height_window *window,
                        float *heights_m)
{
    if (field->source->stored_m)
        read_stored(field, window, heights_m);
    else if (field->source->read)
        read_callback(field->source, window, heights_m);
    else
        fractal_read(&field->source->hills, window, heights_m);
    if (field->offsets)
        offsets_add(field->offsets, window, heights_m);
    if (field->works.levelled.columns)
        level_window(field, window, heights_m);
}

bool wold_heightfield_read(const wold_heightfield *field, const wold_height_window *window,
                           float *heights_m)
{
    if (!field || !window || !heights_m || !window_fits(&field->info, window))
        return false;
    read_window(field, window, heights_m);
    return true;
}

/* How many of `count` places, `step` apart from `first` on, are below `limit`. */
static uint32_t count_below(int64_t first, uint32_t step, uint32_t count, int64_t limit)
{
    const int64_t below = first < limit ? (limit - first + step - 1) / step : 0;
    return below < count ? (uint32_t)below : count;
}

static void repeat_vertex(const wold_heightfield *field, uint32_t column, uint32_t row,
                          uint32_t count, float *heights_m)
{
    if (count)
        read_window(field, &(wold_height_window){column, row, 1, 1, 1}, heights_m);
    for (uint32_t i = 1; i < count; i++)
        heights_m[i] = heights_m[0];
}

static void read_clamped_row(const wold_heightfield *field, int64_t column, uint32_t row,
                             uint32_t step, uint32_t count, float *heights_m)
{
    const uint32_t first = count_below(column, step, count, 0);
    const uint32_t end = count_below(column, step, count, field->info.width);
    const wold_height_window inside = {(uint32_t)(column + (int64_t)first * step), row, end - first,
                                       1, step};
    repeat_vertex(field, 0, row, first, heights_m);
    if (end > first)
        read_window(field, &inside, heights_m + first);
    repeat_vertex(field, field->info.width - 1, row, count - end, heights_m + end);
}

void heightfield_read_square(const wold_heightfield *field, int64_t column, int64_t row,
                             uint32_t step, uint32_t side, float *heights_m)
{
    const int64_t last_row = field->info.height - 1;
    const wold_height_window whole = {(uint32_t)column, (uint32_t)row, side, side, step};
    if (whole.column == column && whole.row == row && window_fits(&field->info, &whole)) {
        read_window(field, &whole, heights_m);
        return;
    }
    int64_t before = -1;
    for (uint32_t j = 0; j < side; j++, row += step, heights_m += side) {
        const int64_t nearest = row < 0 ? 0 : row > last_row ? last_row : row;
        if (nearest == before)
            memcpy(heights_m, heights_m - side, side * sizeof *heights_m);
        else
            read_clamped_row(field, column, (uint32_t)nearest, step, side, heights_m);
        before = nearest;
    }
}
