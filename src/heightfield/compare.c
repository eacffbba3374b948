/* Finds where two heightfields that share their heights differ. */
#include "base/maths.h"
#include "heightfield/field.h"

bool heightfield_shares_heights(const wold_heightfield *a, const wold_heightfield *b)
{
    return a && b && a->source == b->source;
}

static float offset_at(const height_offsets *offsets, uint32_t column, uint32_t row)
{
    if (!offsets || column - offsets->column >= offsets->columns ||
        row - offsets->row >= offsets->rows)
        return 0;
    return offsets
        ->values_m[(size_t)(row - offsets->row) * offsets->columns + column - offsets->column];
}

/* A run of a row, if it lies wholly within the rectangle. */
static const float *run_of(const height_offsets *offsets, uint32_t column, uint32_t row,
                           uint32_t count)
{
    if (!offsets || column < offsets->column ||
        column + count > offsets->column + offsets->columns || row - offsets->row >= offsets->rows)
        return NULL;
    return offsets->values_m + (size_t)(row - offsets->row) * offsets->columns + column -
           offsets->column;
}

/* Within the rectangle of `own`. */
static void compare_offsets(const height_offsets *own, const height_offsets *other,
                            vertex_set *moved)
{
    const uint32_t run = 8 * SET_BLOCK_VERTICES;
    for (uint32_t row = own->row; row < own->row + own->rows; row++)
        for (uint32_t first = own->column; first < own->column + own->columns; first += run) {
            const uint32_t count = min_u32(run, own->column + own->columns - first);
            const float *own_m = run_of(own, first, row, count);
            const float *other_m = run_of(other, first, row, count);
            if (other_m && same_bytes(own_m, other_m, count * sizeof *own_m))
                continue;
            uint32_t low = count, high = 0;
            for (uint32_t i = 0; i < count; i++)
                if (own_m[i] != offset_at(other, first + i, row)) {
                    low = min_u32(low, i);
                    high = i;
                }
            if (low <= high)
                vertex_set_add(moved, (grid_box){{first + low, row}, {first + high, row}});
        }
}

/* The pieces of one road, or a clearing. */
typedef struct work_run {
    const wold_heightfield *field;
    uint32_t first, end;
    uint32_t runs_left; /* with this one */
} work_run;

static const earthwork *shape_in(const work_run *run, uint32_t index)
{
    return array_at(&run->field->works.shapes, index);
}

static const grading *grade_in(const work_run *run, uint32_t index)
{
    return array_at(&run->field->works.gradings, index);
}

static void next_run(work_run *run)
{
    const uint32_t count = run->field->works.shapes.count;
    run->first = run->end;
    run->runs_left--;
    if (run->first == count)
        return;
    const uint32_t road = shape_in(run, run->end++)->road;
    while (road != EARTHWORK_CLEARING && run->end < count && shape_in(run, run->end)->road == road)
        run->end++;
}

static work_run first_run(const wold_heightfield *field)
{
    work_run run = {field, 0, 0, field->works.roads.count + field->works.clearing_count + 1};
    next_run(&run);
    return run;
}

static bool lie_alike(const earthwork *a, const earthwork *b)
{
    return same_bytes(a, b, offsetof(earthwork, along_m)) &&
           (a->road == EARTHWORK_CLEARING) == (b->road == EARTHWORK_CLEARING);
}

static bool level_alike(const grading *a, const grading *b)
{
    return same_bytes(a, b, offsetof(grading, yields)) && a->yields == b->yields;
}

static void add_reach(vertex_set *set, const work_run *run, uint32_t index, double reach_m)
{
    const earthwork *shape = shape_in(run, index);
    const double half_m[2] = {earthwork_extent_m(shape, reach_m, 0),
                              earthwork_extent_m(shape, reach_m, 1)};
    vertex_set_add(set, grid_box_about(&run->field->info, shape->center_m, half_m, 0));
}

static void add_work(field_changes *changes, const work_run *run, uint32_t index)
{
    const grading *grade = grade_in(run, index);
    add_reach(&changes->cleared, run, index, shape_in(run, index)->radius_m + EARTHWORK_LISTED_M);
    if (!isnan(grade->height_m[0]))
        add_reach(&changes->moved, run, index, (double)grade->level_m + grade->shoulder_m);
}

static bool works_alike(const work_run *a, uint32_t in_a, const work_run *b, uint32_t in_b)
{
    return lie_alike(shape_in(a, in_a), shape_in(b, in_b)) &&
           level_alike(grade_in(a, in_a), grade_in(b, in_b));
}

/* Pieces are paired from the end while they agree, and the rest from the start. */
static void compare_runs(work_run a, work_run b, field_changes *changes)
{
    while (a.end > a.first && b.end > b.first && works_alike(&a, a.end - 1, &b, b.end - 1)) {
        a.end--;
        b.end--;
    }
    for (uint32_t i = a.first, j = b.first; i < a.end || j < b.end; i++, j++) {
        if (i < a.end && j < b.end && works_alike(&a, i, &b, j))
            continue;
        if (i < a.end)
            add_work(changes, &a, i);
        if (j < b.end)
            add_work(changes, &b, j);
    }
}

/* The ground at a point depends on the works that reach it and on their order. So any pairing that
 * keeps the order is right, and a better one only finds less to do. */
static void compare_works(work_run a, work_run b, field_changes *changes)
{
    while (a.first < a.end || b.first < b.end) {
        const bool both = a.first < a.end && b.first < b.end;
        if (both && (a.runs_left == b.runs_left ||
                     lie_alike(shape_in(&a, a.first), shape_in(&b, b.first)))) {
            compare_runs(a, b, changes);
            next_run(&a);
            next_run(&b);
            continue;
        }
        work_run *alone = (both ? a.runs_left > b.runs_left : a.first < a.end) ? &a : &b;
        for (uint32_t i = alone->first; i < alone->end; i++)
            add_work(changes, alone, i);
        next_run(alone);
    }
}

static bool lies_within(const height_offsets *inner, const height_offsets *outer)
{
    return run_of(outer, inner->column, inner->row, inner->columns) &&
           inner->row + inner->rows <= outer->row + outer->rows;
}

void heightfield_compare(const wold_heightfield *before, const wold_heightfield *after,
                         field_changes *changes)
{
    if (before == after)
        return;
    if (after->offsets && after->offsets != before->offsets)
        compare_offsets(after->offsets, before->offsets, &changes->moved);
    if (before->offsets && !lies_within(before->offsets, after->offsets))
        compare_offsets(before->offsets, after->offsets, &changes->moved);
    compare_works(first_run(before), first_run(after), changes);
}
