#include "editor/edits/sculptor.h"

#include <stdlib.h>

#include "editor/edits/places.h"

#define SCULPT_KEY "/terrain/sculpt"
#define FILE_KEY SCULPT_KEY "/file"
#define ORIGIN_KEY SCULPT_KEY "/origin"
#define ROLE "sculpt"

#define GROWTH_STEP 128    /* vertices */
#define RADII_PER_S 0.25   /* so a hill has the same shape at any size */
#define SETTLING_PER_S 10  /* of the way to a smooth or a flat ground */
#define SMOOTHED_SHARE 0.2 /* of the reach: how far the mean that it smooths towards looks */

/* Values for a rectangle of the grid. */
typedef struct patch {
    canvas_area area;
    float *values;
} patch;

struct sculptor {
    document *doc;
    const wold_heightfield *bare;
    lattice vertices;
    brush_kind kind;
    double sign;
    double level_m;      /* that it flattens to, above the grid's centre */
    canvas_area window;  /* what the image covers; empty before there is one */
    patch first_offsets; /* those that `bare` includes */
    patch base;          /* heights without any offsets, around the last dab */
};

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t most(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static bool contains(canvas_area outer, canvas_area inner)
{
    return inner.column >= outer.column && inner.row >= outer.row &&
           inner.column + inner.columns <= outer.column + outer.columns &&
           inner.row + inner.rows <= outer.row + outer.rows;
}

static canvas_area between(uint32_t west, uint32_t north, uint32_t east, uint32_t south)
{
    return (canvas_area){west, north, east - west, south - north};
}

static canvas_area joined(canvas_area a, canvas_area b)
{
    return a.columns == 0 ? b
                          : between(least(a.column, b.column), least(a.row, b.row),
                                    most(a.column + a.columns, b.column + b.columns),
                                    most(a.row + a.rows, b.row + b.rows));
}

/* Within the grid. */
static canvas_area widened(const sculptor *s, canvas_area area, uint32_t columns, uint32_t rows)
{
    return between(area.column - least(area.column, columns), area.row - least(area.row, rows),
                   least(area.column + area.columns + columns, s->vertices.size[0]),
                   least(area.row + area.rows + rows, s->vertices.size[1]));
}

static canvas_area in_whole_steps(const sculptor *s, canvas_area area)
{
    const uint32_t step = GROWTH_STEP;
    return between(
        area.column / step * step, area.row / step * step,
        least((area.column + area.columns + step - 1) / step * step, s->vertices.size[0]),
        least((area.row + area.rows + step - 1) / step * step, s->vertices.size[1]));
}

static float *patch_at(const patch *p, uint32_t column, uint32_t row)
{
    return p->values + (size_t)(row - p->area.row) * p->area.columns + (column - p->area.column);
}

static bool patch_make(document *doc, canvas_area area, patch *made)
{
    made->values = calloc((size_t)area.columns * area.rows + 1, sizeof *made->values);
    made->area = made->values ? area : (canvas_area){0};
    if (!made->values)
        document_lacks_memory(doc);
    return made->values != NULL;
}

/* Where they overlap. */
static void patch_add(const patch *to, const patch *from, float times)
{
    const canvas_area a = to->area, b = from->area;
    const uint32_t east = least(a.column + a.columns, b.column + b.columns);
    for (uint32_t row = most(a.row, b.row); row < least(a.row + a.rows, b.row + b.rows); row++)
        for (uint32_t column = most(a.column, b.column); column < east; column++)
            *patch_at(to, column, row) += times * *patch_at(from, column, row);
}

static bool check_image(const sculptor *s, const canvas *image)
{
    return (image->width == s->window.columns && image->height == s->window.rows) ||
           document_refuse(s->doc, "the image of terrain.sculpt was replaced during the stroke");
}

/* Adds the offsets as they are now. */
static bool add_offsets(const sculptor *s, const patch *to)
{
    if (s->window.columns == 0)
        return true;
    const canvas *image = document_canvas(s->doc, FILE_KEY, CANVAS_FLOATS);
    if (!image || !check_image(s, image))
        return false;
    patch_add(to, &(patch){s->window, image->pixels}, 1);
    return true;
}

static bool find_window(sculptor *s)
{
    const json_t *stated = document_get(s->doc, SCULPT_KEY);
    if (!stated)
        return true;
    if (json_is_string(stated) &&
        !place_set(s->doc, SCULPT_KEY, json_pack("{ss}", "file", json_string_value(stated))))
        return false;
    const canvas *image = document_canvas(s->doc, FILE_KEY, CANVAS_FLOATS);
    if (!image)
        return false;
    const json_t *origin = document_get(s->doc, ORIGIN_KEY);
    s->window = (canvas_area){(uint32_t)json_number_value(json_array_get(origin, 0)),
                              (uint32_t)json_number_value(json_array_get(origin, 1)), image->width,
                              image->height};
    return true;
}

static bool is_allowed(canvas_area area)
{
    return most(area.columns, area.rows) <= BRUSH_MAX_SCULPT_SIDE;
}

static bool cover(sculptor *s, canvas_area wanted)
{
    if (contains(s->window, wanted))
        return true;
    const canvas_area needed = joined(s->window, wanted);
    if (!is_allowed(needed))
        return document_refuse(s->doc,
                               "all sculpting must fit in %d by %d vertices (%.0f by %.0f m), and "
                               "this would spread it over %u by %u",
                               BRUSH_MAX_SCULPT_SIDE, BRUSH_MAX_SCULPT_SIDE,
                               (BRUSH_MAX_SCULPT_SIDE - 1) * s->vertices.step_m[0],
                               (BRUSH_MAX_SCULPT_SIDE - 1) * s->vertices.step_m[1], needed.columns,
                               needed.rows);
    const canvas_area roomy = joined(s->window, in_whole_steps(s, wanted));
    patch grown;
    if (!patch_make(s->doc, is_allowed(roomy) ? roomy : needed, &grown))
        return false;
    const canvas image = {grown.values, grown.area.columns, grown.area.rows, CANVAS_FLOATS};
    document_begin(s->doc, "Sculpt");
    const bool went_well = document_finish(
        s->doc, add_offsets(s, &grown) && document_put_canvas(s->doc, FILE_KEY, ROLE, &image) &&
                    place_set(s->doc, ORIGIN_KEY,
                              json_pack("[ii]", (int)grown.area.column, (int)grown.area.row)));
    if (went_well)
        s->window = grown.area;
    free(grown.values);
    return went_well;
}

/* It reads ahead, since a fractal's heights are computed each time. */
static bool know_base(sculptor *s, canvas_area wanted)
{
    if (contains(s->base.area, wanted))
        return true;
    free(s->base.values);
    const canvas_area area = widened(s, wanted, wanted.columns / 4, wanted.rows / 4);
    if (!patch_make(s->doc, area, &s->base))
        return false;
    const wold_height_window window = {area.column, area.row, area.columns, area.rows, 1};
    wold_heightfield_read(s->bare, &window, s->base.values);
    patch_add(&s->base, &s->first_offsets, -1);
    return true;
}

/* Each value becomes the mean of those within `radius` that are no voids. The span is narrowed near
 * the ends to stay centred, which keeps an even slope as it is. `sums` has room for count + 1. */
static void take_means(float *values, size_t stride, uint32_t count, uint32_t radius,
                       double (*sums)[2])
{
    sums[0][0] = sums[0][1] = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_void = isnan(values[i * stride]);
        sums[i + 1][0] = sums[i][0] + (is_void ? 0 : values[i * stride]);
        sums[i + 1][1] = sums[i][1] + !is_void;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t span = least(radius, least(i, count - 1 - i));
        const double *before = sums[i - span], *after = sums[i + span + 1];
        if (!isnan(values[i * stride]))
            values[i * stride] = (float)((after[0] - before[0]) / (after[1] - before[1]));
    }
}

/* The ground around a dab as it is now, evened out. */
static bool find_smooth_heights(sculptor *s, const footprint *print, patch *means)
{
    uint32_t radius[2];
    for (size_t i = 0; i < 2; i++)
        radius[i] = (uint32_t)fmin(fmax(SMOOTHED_SHARE * print->reach_m / print->step_m[i], 1),
                                   BRUSH_MAX_SCULPT_SIDE);
    const canvas_area area = widened(s, print->area, radius[0], radius[1]);
    if (!know_base(s, area) || !patch_make(s->doc, area, means) || !add_offsets(s, means))
        return false;
    patch_add(means, &s->base, 1);
    double(*sums)[2] = calloc((size_t)most(area.columns, area.rows) + 1, sizeof *sums);
    if (!sums)
        return document_lacks_memory(s->doc);
    for (uint32_t row = 0; row < area.rows; row++)
        take_means(means->values + (size_t)row * area.columns, 1, area.columns, radius[0], sums);
    for (uint32_t column = 0; column < area.columns; column++)
        take_means(means->values + column, area.columns, area.rows, radius[1], sums);
    free(sums);
    return true;
}

static bool settles(const sculptor *s)
{
    return s->kind == BRUSH_SMOOTH || s->kind == BRUSH_FLATTEN;
}

static bool move_vertices(sculptor *s, const footprint *print, double work_s, const patch *means,
                          bool *has_changed)
{
    const canvas_area area = print->area;
    const canvas_area texels = {area.column - s->window.column, area.row - s->window.row,
                                area.columns, area.rows};
    const canvas *image = document_touch_canvas(s->doc, FILE_KEY, ROLE, CANVAS_FLOATS, texels);
    if (!image || !check_image(s, image))
        return false;
    const patch offsets = {s->window, image->pixels};
    for (uint32_t row = area.row; row < area.row + area.rows; row++) {
        for (uint32_t column = area.column; column < area.column + area.columns; column++) {
            const double here_s =
                work_s * footprint_weight(print, column - area.column, row - area.row);
            const double base_m = *patch_at(&s->base, column, row);
            if (here_s == 0 || isnan(base_m))
                continue;
            float *offset_m = patch_at(&offsets, column, row);
            const double goal_m = means->values ? *patch_at(means, column, row) : s->level_m;
            const double rise_m =
                settles(s) ? (goal_m - base_m - *offset_m) * -expm1(-SETTLING_PER_S * here_s)
                           : s->sign * RADII_PER_S * print->reach_m * here_s;
            const float moved_m = (float)(*offset_m + rise_m);
            *has_changed |= moved_m != *offset_m;
            *offset_m = moved_m;
        }
    }
    return true;
}

bool sculptor_dab(sculptor *s, const dab *touch, bool *has_changed)
{
    footprint print;
    if (!footprint_of(touch, &s->vertices, &print))
        return true;
    patch means = {0};
    const bool went_well = cover(s, print.area) &&
                           (s->kind == BRUSH_SMOOTH ? find_smooth_heights(s, &print, &means)
                                                    : know_base(s, print.area)) &&
                           move_vertices(s, &print, touch->work_s, &means, has_changed);
    free(means.values);
    return went_well;
}

sculptor *sculptor_begin(document *doc, const wold_heightfield *bare, const brush *with,
                         const double at_m[2])
{
    const wold_heightfield_info *grid = wold_heightfield_get_info(bare);
    double y_m = 0;
    if (with->kind == BRUSH_FLATTEN && !wold_heightfield_height(bare, at_m[0], at_m[1], &y_m)) {
        document_refuse(doc, "there is no ground here to take the height from");
        return NULL;
    }
    sculptor *s = malloc(sizeof *s);
    if (!s) {
        document_lacks_memory(doc);
        return NULL;
    }
    *s = (sculptor){.doc = doc,
                    .bare = bare,
                    .vertices = lattice_over(grid, grid->width, grid->height),
                    .kind = with->kind,
                    .sign = (with->kind == BRUSH_LOWER) != with->inverts ? -1 : 1,
                    .level_m = y_m - grid->center_m[1]};
    if (find_window(s) && (!settles(s) || (patch_make(doc, s->window, &s->first_offsets) &&
                                           add_offsets(s, &s->first_offsets))))
        return s;
    sculptor_free(s);
    return NULL;
}

void sculptor_free(sculptor *s)
{
    if (!s)
        return;
    free(s->first_offsets.values);
    free(s->base.values);
    free(s);
}
