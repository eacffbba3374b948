/* Walks over a mesh from edge to edge, so that each new point completes a parallelogram of known
 * ones (Touma and Gotsman, "Triangle Mesh Compression", 1998). */
#include <stdlib.h>

#include "io/cache/format.h"

typedef struct walk {
    const cache_mesh *mesh;
    uint32_t point_count, known_count;
    uint32_t *first_corner; /* of each point, plus 1; then `next_corner` lists the rest */
    uint32_t *next_corner;
    uint32_t *queue; /* of triangles */
    uint32_t queued;
    bool *is_known, *is_queued;
} walk;

static uint32_t point_at(const walk *w, uint32_t corner, uint32_t turn)
{
    return w->mesh->points[w->mesh->indices[corner - corner % 3 + (corner + turn) % 3]];
}

static void add_point(walk *w, uint32_t point, uint32_t a, uint32_t b, uint32_t opposite)
{
    if (w->is_known[point])
        return;
    w->is_known[point] = true;
    w->mesh->guides[0][w->known_count] = a;
    w->mesh->guides[1][w->known_count] = b;
    w->mesh->guides[2][w->known_count] = opposite;
    w->mesh->order[w->known_count++] = point;
}

static void add_lone_point(walk *w, uint32_t point)
{
    const uint32_t last = w->known_count ? w->mesh->order[w->known_count - 1] : w->point_count;
    add_point(w, point, last, last, last);
}

static void enqueue(walk *w, uint32_t triangle)
{
    w->is_queued[triangle] = true;
    w->queue[w->queued++] = triangle;
}

/* Of the edge that starts at `corner`. */
static void cross_edge(walk *w, uint32_t corner)
{
    /* The middle of a large fan would take the square of its size. */
    enum {
        MOST_TRIED = 64
    };
    const uint32_t a = point_at(w, corner, 0), b = point_at(w, corner, 1);
    uint32_t link = w->first_corner[a];
    for (int tried = 0; link && tried < MOST_TRIED; link = w->next_corner[link - 1], tried++) {
        const uint32_t other = link - 1, next = point_at(w, other, 1), last = point_at(w, other, 2);
        if (w->is_queued[other / 3] || (next != b && last != b))
            continue;
        add_point(w, next == b ? last : next, a, b, point_at(w, corner, 2));
        enqueue(w, other / 3);
    }
}

static void walk_all(walk *w, uint32_t index_count)
{
    for (uint32_t corner = 0; corner < index_count; corner++) {
        w->next_corner[corner] = w->first_corner[point_at(w, corner, 0)];
        w->first_corner[point_at(w, corner, 0)] = corner + 1;
    }
    for (uint32_t seed = 0, done = 0; seed < index_count / 3; seed++) {
        if (w->is_queued[seed])
            continue;
        for (uint32_t turn = 0; turn < 3; turn++)
            add_lone_point(w, point_at(w, 3 * seed, turn));
        for (enqueue(w, seed); done < w->queued; done++)
            for (uint32_t turn = 0; turn < 3; turn++)
                cross_edge(w, 3 * w->queue[done] + turn);
    }
    for (uint32_t point = 0; point < w->point_count; point++)
        add_lone_point(w, point);
}

bool cache_mesh_choose_order(const cache_header *header, const cache_mesh *mesh)
{
    const size_t points = header->point_count, corners = header->index_count;
    uint32_t *words = calloc(points + corners + corners / 3, sizeof *words);
    bool *flags = calloc(points + corners / 3, sizeof *flags);
    const bool has_memory = words && flags;
    if (has_memory)
        walk_all(&(walk){.mesh = mesh,
                         .point_count = header->point_count,
                         .first_corner = words,
                         .next_corner = words + points,
                         .queue = words + points + corners,
                         .is_known = flags,
                         .is_queued = flags + points},
                 header->index_count);
    free(words);
    free(flags);
    return has_memory;
}
