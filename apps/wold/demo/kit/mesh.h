/* A growing triangle mesh, and the pen that draws into it. */
#ifndef DEMO_MESH_H
#define DEMO_MESH_H

#include "noise.h"
#include "surface.h"
#include "thing.h"

typedef struct vertex {
    vec3s position, normal;
    vec3s tint; /* multiplies the surface's albedo */
    vec2s uv;   /* in metres, or the place in an atlas */
    float sky;  /* the share of the sky's light that arrives */
} vertex;

typedef struct triangle {
    uint32_t corner[3];
    surface surface;
    uint16_t thing; /* counts the mesh's, if it has any */
    bool casts_shade;
} triangle;

/* Zero is an empty mesh. Once memory has run out, drawing does nothing, so check only at the end.
 */
typedef struct mesh {
    vertex *vertices;
    triangle *triangles;
    thing *things;
    uint32_t vertex_count, vertex_room;
    uint32_t triangle_count, triangle_room;
    uint32_t thing_count, thing_room;
    bool out_of_memory;
} mesh;

void mesh_free(mesh *target);

/* Where and with what to draw. Pens are passed by value: changing one never affects the caller's.
 */
typedef struct pen {
    mesh *mesh;
    rng *random;
    vec3s origin, x, y, z; /* the frame: three perpendicular axes of equal length */
    vec3s tint;
    float sky;
    surface surface;
    uint16_t thing;
    bool casts_shade;
} pen;

pen pen_on(mesh *target, rng *random);
pen pen_afresh(pen p); /* a new one on the same mesh and thing */
pen pen_with(pen p, surface material, vec3s tint);

/* Draws a new thing, which stands at the pen's origin and faces its +z. Either all of a mesh is in
 * things, or none. */
pen pen_for_thing(pen p, const char *noun, thing_class kind);

/* A slightly different tint for each stone, plank or tile. */
pen pen_varied(pen p, float spread);

/* For things too fine to matter in the bake, or that a SURFACE_BLOCKER stands in for. */
pen pen_shadeless(pen p);

/* These move the frame within itself. Turns are counter-clockwise about Y, X and Z. */
pen pen_at(pen p, vec3s offset);
pen pen_turned(pen p, float degrees);
pen pen_pitched(pen p, float degrees);
pen pen_rolled(pen p, float degrees);
pen pen_scaled(pen p, float factor);

/* Shifts the frame by up to `reach_m` and tips it by up to `degrees`, as hand work does. */
pen pen_nudged(pen p, float reach_m, float degrees);

vec3s pen_point(const pen *p, vec3s local);
vec3s pen_direction(const pen *p, vec3s local);
float pen_range(const pen *p, float low, float high);

/* Adds a vertex whose tint is the pen's times `shade`, and returns its index. */
uint32_t pen_vertex(const pen *p, vec3s position, vec3s normal, vec2s uv, float shade);

/* Corners go counter-clockwise, seen from the front. */
void pen_triangle(const pen *p, uint32_t a, uint32_t b, uint32_t c);
void pen_quad(const pen *p, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

/* Joins the last `columns` by `rows` vertices, added row by row, into a sheet. From the front,
 * columns run to the right and rows upward. */
void pen_sheet(const pen *p, int columns, int rows);

/* Gives the vertices added since `first_vertex` the mean normal of their triangles. */
void mesh_smooth(mesh *target, uint32_t first_vertex);

#endif
