/* The tree is split by the binned surface area heuristic (Wald, "On fast construction of SAH-based
 * bounding volume hierarchies", 2007). Nodes and leaves hold four of everything side by side, which
 * compilers turn into vector instructions. */
#include "rays.h"

#include <float.h>
#include <stdlib.h>

#define BINS 12
enum {
    WIDTH = 4,
    DEEPEST_BINNED = 40,
    STACK = 192
};

typedef struct box {
    vec3s low, high;
} box;

typedef struct node {
    float side[6][WIDTH]; /* low x, y, z, then high x, y, z */
    int32_t child[WIDTH]; /* a node's index, or -1 - a leaf's */
} node;

typedef struct leaf {
    float corner[3][WIDTH], edge1[3][WIDTH], edge2[3][WIDTH];
} leaf;

struct ray_tree {
    node *nodes;
    leaf *leaves;
    int32_t node_count, leaf_count;
};

typedef struct item {
    box bounds;
    const triangle *face;
} item;

/* Items that will become one node or leaf. */
typedef struct group {
    item *items;
    int count, depth;
} group;

static box empty_box(void)
{
    return (box){grey(FLT_MAX), grey(-FLT_MAX)};
}
static box joined(box a, box b)
{
    return (box){glms_vec3_minv(a.low, b.low), glms_vec3_maxv(a.high, b.high)};
}

static float half_area(box b)
{
    const vec3s size = sub(b.high, b.low);
    return size.x < 0 ? 0 : (size.x * size.y) + (size.y * size.z) + (size.z * size.x);
}

static box bounds_of(group g)
{
    box bounds = empty_box();
    for (int i = 0; i < g.count; i++) {
        bounds = joined(bounds, g.items[i].bounds);
    }
    return bounds;
}

static int bin_of(const item *it, const box *all, int axis)
{
    const float centre = (it->bounds.low.raw[axis] + it->bounds.high.raw[axis]) / 2;
    const float share =
        (centre - all->low.raw[axis]) / (all->high.raw[axis] - all->low.raw[axis] + 1e-6F);
    return (int)glm_clamp(share * BINS, 0, BINS - 1);
}

/* The cost of the best cut across `axis`, and the first bin beyond that cut. */
static float best_cut(group g, const box *all, int axis, int *cut)
{
    box bounds[BINS];
    int counts[BINS] = {0};
    float cost_beyond[BINS];
    for (int bin = 0; bin < BINS; bin++) {
        bounds[bin] = empty_box();
    }
    for (int i = 0; i < g.count; i++) {
        const int bin = bin_of(&g.items[i], all, axis);
        bounds[bin] = joined(bounds[bin], g.items[i].bounds);
        counts[bin]++;
    }
    box side = empty_box();
    for (int bin = BINS - 1, count = 0; bin > 0; bin--) {
        side = joined(side, bounds[bin]);
        count += counts[bin];
        cost_beyond[bin] = half_area(side) * (float)count;
    }
    float best = FLT_MAX;
    side = empty_box();
    for (int bin = 1, count = 0; bin < BINS; bin++) {
        side = joined(side, bounds[bin - 1]);
        count += counts[bin - 1];
        const float cost = (half_area(side) * (float)count) + cost_beyond[bin];
        if (count > 0 && count < g.count && cost < best) {
            best = cost;
            *cut = bin;
        }
    }
    return best;
}

/* Shrinks `g` to one side of its best cut, and returns the other side. */
static group split(group *g)
{
    const box all = bounds_of(*g);
    float best = FLT_MAX;
    int axis = 0;
    int cut = 0;
    for (int candidate = 0; candidate < 3 && g->depth < DEEPEST_BINNED; candidate++) {
        int bin = 0;
        const float cost = best_cut(*g, &all, candidate, &bin);
        if (cost < best) {
            best = cost;
            axis = candidate;
            cut = bin;
        }
    }
    int kept = 0;
    for (int i = 0; i < g->count; i++) {
        const item it = g->items[i];
        if (bin_of(&it, &all, axis) < cut) {
            g->items[i] = g->items[kept];
            g->items[kept++] = it;
        }
    }
    if (kept == 0) {
        kept = g->count / 2;
    }
    const group rest = {g->items + kept, g->count - kept, ++g->depth};
    g->count = kept;
    return rest;
}

static int32_t add_leaf(ray_tree *tree, const mesh *source, group g)
{
    leaf *l = &tree->leaves[tree->leaf_count];
    for (int i = 0; i < g.count; i++) {
        const uint32_t *corner = g.items[i].face->corner;
        for (int axis = 0; axis < 3; axis++) {
            const float origin = source->vertices[corner[0]].position.raw[axis];
            l->corner[axis][i] = origin;
            l->edge1[axis][i] = source->vertices[corner[1]].position.raw[axis] - origin;
            l->edge2[axis][i] = source->vertices[corner[2]].position.raw[axis] - origin;
        }
    }
    return -1 - tree->leaf_count++;
}

/* Fills one node, and queues in `groups` the nodes below it. */
static void fill_node(ray_tree *tree, const mesh *source, group *groups, int32_t index)
{
    group parts[WIDTH] = {groups[index]};
    for (int count = 1; count < WIDTH; count++) {
        group *largest = &parts[0];
        for (int i = 1; i < count; i++) {
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        }
        if (largest->count > WIDTH) {
            parts[count] = split(largest);
        }
    }
    node *n = &tree->nodes[index];
    for (int i = 0; i < WIDTH; i++) {
        const box bounds = bounds_of(parts[i]);
        for (int axis = 0; axis < 3; axis++) {
            n->side[axis][i] = bounds.low.raw[axis];
            n->side[axis + 3][i] = bounds.high.raw[axis];
        }
        if (parts[i].count > WIDTH) {
            groups[tree->node_count] = parts[i];
            n->child[i] = tree->node_count++;
        } else if (parts[i].count > 0) {
            n->child[i] = add_leaf(tree, source, parts[i]);
        }
    }
}

static group gather(const mesh *source, item *items)
{
    group all = {items, 0, 0};
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        item it = {empty_box(), &source->triangles[i]};
        for (int k = 0; k < 3; k++) {
            const vec3s position = source->vertices[it.face->corner[k]].position;
            it.bounds = joined(it.bounds, (box){position, position});
        }
        if (it.face->casts_shade) {
            items[all.count++] = it;
        }
    }
    return all;
}

ray_tree *ray_tree_create(const mesh *source)
{
    const size_t most = (size_t)source->triangle_count + 1;
    ray_tree *tree = calloc(1, sizeof *tree);
    item *items = calloc(most, sizeof *items);
    group *groups = calloc(most, sizeof *groups);
    if (tree) {
        tree->nodes = calloc(most, sizeof(node));
        tree->leaves = calloc(most, sizeof(leaf));
    }
    if (tree && items && groups && tree->nodes && tree->leaves) {
        groups[tree->node_count++] = gather(source, items);
        for (int32_t index = 0; index < tree->node_count; index++) {
            fill_node(tree, source, groups, index);
        }
    } else {
        ray_tree_destroy(tree);
        tree = NULL;
    }
    free(items);
    free(groups);
    return tree;
}

void ray_tree_destroy(ray_tree *tree)
{
    if (tree) {
        free(tree->nodes);
        free(tree->leaves);
        free(tree);
    }
}

static inline float least(float a, float b)
{
    return a < b ? a : b;
}
static inline float greatest(float a, float b)
{
    return a > b ? a : b;
}

/* Möller and Trumbore's test. An unused slot is all zero, and fails it by giving NaN. */
static bool leaf_blocks(const leaf *l, vec3s o, vec3s d, float reach_m)
{
    int hits = 0;
    for (int i = 0; i < WIDTH; i++) {
        const float px = (d.y * l->edge2[2][i]) - (d.z * l->edge2[1][i]);
        const float py = (d.z * l->edge2[0][i]) - (d.x * l->edge2[2][i]);
        const float pz = (d.x * l->edge2[1][i]) - (d.y * l->edge2[0][i]);
        const float sx = o.x - l->corner[0][i];
        const float sy = o.y - l->corner[1][i];
        const float sz = o.z - l->corner[2][i];
        const float qx = (sy * l->edge1[2][i]) - (sz * l->edge1[1][i]);
        const float qy = (sz * l->edge1[0][i]) - (sx * l->edge1[2][i]);
        const float qz = (sx * l->edge1[1][i]) - (sy * l->edge1[0][i]);
        const float facing =
            1 / ((l->edge1[0][i] * px) + (l->edge1[1][i] * py) + (l->edge1[2][i] * pz));
        const float u = ((sx * px) + (sy * py) + (sz * pz)) * facing;
        const float v = ((d.x * qx) + (d.y * qy) + (d.z * qz)) * facing;
        const float t =
            ((l->edge2[0][i] * qx) + (l->edge2[1][i] * qy) + (l->edge2[2][i] * qz)) * facing;
        hits += (u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0) & (t < reach_m) &
                ((facing > 0) | (t > RAY_BURIAL_M));
    }
    return hits > 0;
}

bool ray_blocked(const ray_tree *tree, vec3s origin, vec3s direction, float reach_m,
                 int32_t *suspect)
{
    if (leaf_blocks(&tree->leaves[*suspect], origin, direction, reach_m)) {
        return true;
    }
    float inverse[3];
    int near[3];
    int far[3];
    for (int axis = 0; axis < 3; axis++) {
        inverse[axis] = 1 / (fabsf(direction.raw[axis]) > 1e-9F ? direction.raw[axis] : 1e-9F);
        near[axis] = inverse[axis] < 0 ? axis + 3 : axis;
        far[axis] = inverse[axis] < 0 ? axis : axis + 3;
    }
    int32_t stack[STACK];
    int top = 0;
    stack[top++] = 0;
    while (top > 0) {
        const int32_t index = stack[--top];
        if (index < 0) {
            if (leaf_blocks(&tree->leaves[-1 - index], origin, direction, reach_m)) {
                *suspect = -1 - index;
                return true;
            }
            continue;
        }
        const node *n = &tree->nodes[index];
        int crossed[WIDTH];
        for (int i = 0; i < WIDTH; i++) {
            const float enter =
                greatest(greatest((n->side[near[0]][i] - origin.x) * inverse[0],
                                  (n->side[near[1]][i] - origin.y) * inverse[1]),
                         greatest((n->side[near[2]][i] - origin.z) * inverse[2], 1e-6F));
            const float leave = least(least((n->side[far[0]][i] - origin.x) * inverse[0],
                                            (n->side[far[1]][i] - origin.y) * inverse[1]),
                                      least((n->side[far[2]][i] - origin.z) * inverse[2], reach_m));
            crossed[i] = enter <= leave;
        }
        for (int i = 0; i < WIDTH; i++) {
            stack[top] = n->child[i];
            top += crossed[i];
        }
    }
    return false;
}
