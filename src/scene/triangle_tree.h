/* Finds the triangles of a mesh that are near a place, or on a ray. No GPU is involved. */
#ifndef WOLD_SCENE_TRIANGLE_TREE_H
#define WOLD_SCENE_TRIANGLE_TREE_H

#include "base/maths.h"

#include <stdbool.h>

typedef struct tree_box {
    float low[3], high[3];
} tree_box;

/* A complete binary tree over the triangles, in an order that keeps neighbours together. The root
 * is box 1, and the children of box n are 2n and 2n + 1. */
typedef struct triangle_tree {
    const float *positions; /* borrowed */
    uint32_t *indices;
    tree_box *boxes;
    uint32_t triangle_count;
    uint32_t first_leaf;
} triangle_tree;

/* False when out of memory. Free the tree either way. */
bool triangle_tree_build(triangle_tree *tree, const float *positions, const uint32_t *indices,
                         uint32_t triangle_count);
void triangle_tree_free(triangle_tree *tree);

/* After the positions have changed. */
void triangle_tree_fit(triangle_tree *tree);

typedef struct triangle {
    dvec3 corners[3];
} triangle;

static inline const uint32_t *triangle_vertices(const triangle_tree *tree, uint32_t index)
{
    return tree->indices + 3 * (size_t)index;
}

static inline triangle triangle_at(const triangle_tree *tree, uint32_t index)
{
    triangle t;
    for (size_t i = 0; i < 3; i++)
        t.corners[i] =
            dvec3_of_floats(tree->positions + 3 * (size_t)triangle_vertices(tree, index)[i]);
    return t;
}

/* Its normal times its area. */
static inline dvec3 triangle_area(const triangle *t)
{
    return dvec3_scale(dvec3_cross(dvec3_subtract(t->corners[1], t->corners[0]),
                                   dvec3_subtract(t->corners[2], t->corners[0])),
                       0.5);
}

/* Goes through at least those triangles that a box meets as its centre moves along a segment. */
typedef struct tree_walk {
    const triangle_tree *tree;
    double start[3], per_step[3], half_size[3];
    double reach; /* the share of the segment that is still wanted */
    uint32_t box; /* the next to try, or 0 */
    uint32_t next, end;
} tree_walk;

tree_walk tree_walk_start(const triangle_tree *tree, dvec3 start, dvec3 step, dvec3 half_size);
bool tree_walk_next(tree_walk *walk, uint32_t *index);

/* The share of the segment, 0 to 1, at which it first meets a triangle from either side; or
 * infinity. */
double triangle_tree_cast(const triangle_tree *tree, dvec3 start, dvec3 step);

#endif
