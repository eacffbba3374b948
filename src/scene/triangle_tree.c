#include "scene/triangle_tree.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAF_TRIANGLES = 4
};

static const tree_box no_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void enclose(tree_box *box, const float low[3], const float high[3])
{
    for (size_t axis = 0; axis < 3; axis++) {
        box->low[axis] = low[axis] < box->low[axis] ? low[axis] : box->low[axis];
        box->high[axis] = high[axis] > box->high[axis] ? high[axis] : box->high[axis];
    }
}

static uint32_t leaf_start(const triangle_tree *tree, uint32_t box)
{
    return min_u32((box - tree->first_leaf) * LEAF_TRIANGLES, tree->triangle_count);
}

void triangle_tree_fit(triangle_tree *tree)
{
    for (uint32_t n = 2 * tree->first_leaf - 1; n > 0; n--) {
        tree_box box = no_box;
        if (n < tree->first_leaf) {
            box = tree->boxes[2 * n];
            enclose(&box, tree->boxes[2 * n + 1].low, tree->boxes[2 * n + 1].high);
        } else {
            for (uint32_t i = 3 * leaf_start(tree, n); i < 3 * leaf_start(tree, n + 1); i++) {
                const float *corner = tree->positions + 3 * (size_t)tree->indices[i];
                enclose(&box, corner, corner);
            }
        }
        tree->boxes[n] = box;
    }
}

typedef struct ranked {
    uint32_t key, triangle;
} ranked;

static int by_key(const void *first, const void *second)
{
    const ranked *a = first;
    const ranked *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

/* Of the triangle's middle, along Morton's curve through a cube that holds `all`. */
static uint32_t key_of(const triangle_tree *tree, uint32_t index, const tree_box *all)
{
    const triangle t = triangle_at(tree, index);
    const dvec3 sum = dvec3_add(dvec3_add(t.corners[0], t.corners[1]), t.corners[2]);
    const double middle[] = {sum.x / 3, sum.y / 3, sum.z / 3};
    const dvec3 size = dvec3_subtract(dvec3_of_floats(all->high), dvec3_of_floats(all->low));
    const double side = fmax(fmax(size.x, size.y), fmax(size.z, 1e-30));
    uint32_t key = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t cell =
            (uint32_t)clamp_double(1024 * (middle[axis] - all->low[axis]) / side, 0, 1023);
        for (uint32_t bit = 0; bit < 10; bit++)
            key |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return key;
}

bool triangle_tree_build(triangle_tree *tree, const float *positions, const uint32_t *indices,
                         uint32_t triangle_count)
{
    const size_t triangle_bytes = 3 * sizeof *indices;
    *tree =
        (triangle_tree){.positions = positions, .triangle_count = triangle_count, .first_leaf = 1};
    while (tree->first_leaf * LEAF_TRIANGLES < triangle_count)
        tree->first_leaf *= 2;
    tree->indices = malloc(triangle_count * triangle_bytes);
    tree->boxes = calloc(2 * (size_t)tree->first_leaf, sizeof *tree->boxes);
    ranked *order = malloc(triangle_count * sizeof *order);
    const bool has_room = tree->indices && tree->boxes && order;
    if (has_room) {
        memcpy(tree->indices, indices, triangle_count * triangle_bytes);
        triangle_tree_fit(tree);
        for (uint32_t i = 0; i < triangle_count; i++)
            order[i] = (ranked){key_of(tree, i, &tree->boxes[1]), i};
        qsort(order, triangle_count, sizeof *order, by_key);
        for (size_t i = 0; i < triangle_count; i++)
            memcpy(tree->indices + 3 * i, indices + 3 * (size_t)order[i].triangle, triangle_bytes);
        triangle_tree_fit(tree);
    }
    free(order);
    return has_room;
}

void triangle_tree_free(triangle_tree *tree)
{
    free(tree->indices);
    free(tree->boxes);
}

/* Huge for 0, but finite, so that no product is NaN. */
static double reciprocal(double value)
{
    return fabs(value) > 1e-100 ? 1 / value : 1e100;
}

tree_walk tree_walk_start(const triangle_tree *tree, dvec3 start, dvec3 step, dvec3 half_size)
{
    return (tree_walk){.tree = tree,
                       .start = {start.x, start.y, start.z},
                       .per_step = {reciprocal(step.x), reciprocal(step.y), reciprocal(step.z)},
                       .half_size = {half_size.x, half_size.y, half_size.z},
                       .reach = 1,
                       .box = 1};
}

static bool meets(const tree_walk *walk, const tree_box *box)
{
    double enters = 0;
    double leaves = walk->reach;
    for (size_t axis = 0; axis < 3; axis++) {
        const double rate = walk->per_step[axis];
        const double low = (box->low[axis] - walk->half_size[axis] - walk->start[axis]) * rate;
        const double high = (box->high[axis] + walk->half_size[axis] - walk->start[axis]) * rate;
        const double first = rate > 0 ? low : high;
        const double last = rate > 0 ? high : low;
        enters = first > enters ? first : enters;
        leaves = last < leaves ? last : leaves;
    }
    return enters <= leaves;
}

bool tree_walk_next(tree_walk *walk, uint32_t *index)
{
    const triangle_tree *tree = walk->tree;
    while (walk->next == walk->end && walk->box) {
        uint32_t n = walk->box;
        const bool met = meets(walk, &tree->boxes[n]);
        if (met && n < tree->first_leaf) {
            walk->box = 2 * n;
            continue;
        }
        if (met) {
            walk->next = leaf_start(tree, n);
            walk->end = leaf_start(tree, n + 1);
        }
        while (n % 2)
            n /= 2;
        walk->box = n ? n + 1 : 0;
    }
    if (walk->next == walk->end)
        return false;
    *index = walk->next++;
    return true;
}

/* Möller and Trumbore's test. The slack closes the cracks along shared edges. */
static double share_to(const triangle *t, dvec3 start, dvec3 step)
{
    const double slack = 1e-6;
    const dvec3 first = dvec3_subtract(t->corners[1], t->corners[0]);
    const dvec3 second = dvec3_subtract(t->corners[2], t->corners[0]);
    const dvec3 across = dvec3_cross(step, second);
    const double determinant = dvec3_dot(first, across);
    if (determinant == 0)
        return INFINITY;
    const dvec3 from = dvec3_subtract(start, t->corners[0]);
    const dvec3 turned = dvec3_cross(from, first);
    const double u = dvec3_dot(from, across) / determinant;
    const double v = dvec3_dot(step, turned) / determinant;
    const double share = dvec3_dot(second, turned) / determinant;
    return u >= -slack && v >= -slack && u + v <= 1 + slack && share >= 0 ? share : INFINITY;
}

double triangle_tree_cast(const triangle_tree *tree, dvec3 start, dvec3 step)
{
    const double slack = 1e-7 * dvec3_length(step);
    tree_walk walk = tree_walk_start(tree, start, step, (dvec3){slack, slack, slack});
    double nearest = INFINITY;
    uint32_t index = 0;
    while (tree_walk_next(&walk, &index)) {
        const triangle t = triangle_at(tree, index);
        const double share = share_to(&t, start, step);
        if (share <= walk.reach)
            nearest = walk.reach = share;
    }
    return nearest;
}
