#include "mesh.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void mesh_free(mesh *target)
{
    free(target->vertices);
    free(target->triangles);
    free(target->things);
    *target = (mesh){0};
}

/* Returns `items` with room for one more than `count`. */
static void *with_room(mesh *target, void *items, size_t item_size, uint32_t count, uint32_t *room)
{
    if (count < *room || target->out_of_memory) {
        return items;
    }
    const uint32_t wanted = (*room * 2) + 1024;
    void *larger = realloc(items, wanted * item_size);
    if (!larger) {
        target->out_of_memory = true;
        return items;
    }
    *room = wanted;
    return larger;
}

pen pen_on(mesh *target, rng *random)
{
    return (pen){.mesh = target,
                 .random = random,
                 .x = v3(1, 0, 0),
                 .y = v3(0, 1, 0),
                 .z = v3(0, 0, 1),
                 .tint = grey(1),
                 .sky = 1,
                 .casts_shade = true};
}

pen pen_afresh(pen p)
{
    pen fresh = pen_on(p.mesh, p.random);
    fresh.thing = p.thing;
    return fresh;
}

pen pen_with(pen p, surface material, vec3s tint)
{
    p.surface = material;
    p.tint = tint;
    return p;
}

pen pen_for_thing(pen p, const char *noun, thing_class kind)
{
    mesh *m = p.mesh;
    m->things = with_room(m, m->things, sizeof(thing), m->thing_count, &m->thing_room);
    if (m->out_of_memory) {
        return p;
    }
    int number = 1;
    for (uint32_t i = 0; i < m->thing_count; i++) {
        number += strcmp(m->things[i].noun, noun) == 0;
    }
    p.thing = (uint16_t)m->thing_count++;
    thing *added = &m->things[p.thing];
    *added = (thing){
        .noun = noun, .kind = kind, .origin = p.origin, .degrees = glm_deg(atan2f(p.z.x, p.z.z))};
    (void)snprintf(added->name, sizeof added->name, "%s %d", noun, number);
    return p;
}

pen pen_varied(pen p, float spread)
{
    p.tint = rng_shade(p.random, p.tint, spread);
    return p;
}

pen pen_shadeless(pen p)
{
    p.casts_shade = false;
    return p;
}

pen pen_at(pen p, vec3s offset)
{
    p.origin = pen_point(&p, offset);
    return p;
}

static void turn_axes(vec3s *from, vec3s *towards, float degrees)
{
    const float cosine = cosf(glm_rad(degrees));
    const float sine = sinf(glm_rad(degrees));
    const vec3s turned = moved(scaled(*from, cosine), *towards, sine);
    *towards = moved(scaled(*towards, cosine), *from, -sine);
    *from = turned;
}

pen pen_turned(pen p, float degrees)
{
    turn_axes(&p.z, &p.x, degrees);
    return p;
}

pen pen_pitched(pen p, float degrees)
{
    turn_axes(&p.y, &p.z, degrees);
    return p;
}

pen pen_rolled(pen p, float degrees)
{
    turn_axes(&p.x, &p.y, degrees);
    return p;
}

pen pen_scaled(pen p, float factor)
{
    p.x = scaled(p.x, factor);
    p.y = scaled(p.y, factor);
    p.z = scaled(p.z, factor);
    return p;
}

pen pen_nudged(pen p, float reach_m, float degrees)
{
    const vec3s tip = rng_offset(p.random, grey(degrees));
    p = pen_at(p, rng_offset(p.random, grey(reach_m)));
    return pen_rolled(pen_pitched(pen_turned(p, tip.y), tip.x), tip.z);
}

vec3s pen_direction(const pen *p, vec3s local)
{
    return moved(moved(scaled(p->x, local.x), p->y, local.y), p->z, local.z);
}

vec3s pen_point(const pen *p, vec3s local)
{
    return add(p->origin, pen_direction(p, local));
}

float pen_range(const pen *p, float low, float high)
{
    return rng_range(p->random, low, high);
}

uint32_t pen_vertex(const pen *p, vec3s position, vec3s normal, vec2s uv, float shade)
{
    mesh *m = p->mesh;
    m->vertices = with_room(m, m->vertices, sizeof(vertex), m->vertex_count, &m->vertex_room);
    if (m->out_of_memory) {
        return 0;
    }
    m->vertices[m->vertex_count] = (vertex){.position = pen_point(p, position),
                                            .normal = unit(pen_direction(p, normal)),
                                            .tint = scaled(p->tint, shade),
                                            .uv = uv,
                                            .sky = p->sky * saturate(shade)};
    return m->vertex_count++;
}

void pen_triangle(const pen *p, uint32_t a, uint32_t b, uint32_t c)
{
    mesh *m = p->mesh;
    m->triangles =
        with_room(m, m->triangles, sizeof(triangle), m->triangle_count, &m->triangle_room);
    if (!m->out_of_memory) {
        m->triangles[m->triangle_count++] = (triangle){
            {a, b, c}, p->surface, p->thing, p->casts_shade || p->surface == SURFACE_BLOCKER};
    }
}

void pen_quad(const pen *p, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    pen_triangle(p, a, b, c);
    pen_triangle(p, a, c, d);
}

void pen_sheet(const pen *p, int columns, int rows)
{
    const uint32_t first = p->mesh->vertex_count - (uint32_t)(columns * rows);
    for (int row = 0; row + 1 < rows; row++) {
        for (int column = 0; column + 1 < columns; column++) {
            const uint32_t low = first + (uint32_t)((row * columns) + column);
            const uint32_t high = low + (uint32_t)columns;
            pen_quad(p, low, low + 1, high + 1, high);
        }
    }
}

void mesh_smooth(mesh *target, uint32_t first_vertex)
{
    vertex *vertices = target->vertices;
    for (uint32_t i = first_vertex; i < target->vertex_count; i++) {
        vertices[i].normal = grey(0);
    }
    for (uint32_t i = target->triangle_count; i > 0; i--) {
        const uint32_t *corner = target->triangles[i - 1].corner;
        if (corner[0] < first_vertex) {
            break;
        }
        const vec3s origin = vertices[corner[0]].position;
        const vec3s area = cross(sub(vertices[corner[1]].position, origin),
                                 sub(vertices[corner[2]].position, origin));
        for (int k = 0; k < 3; k++) {
            vertices[corner[k]].normal = add(vertices[corner[k]].normal, area);
        }
    }
    for (uint32_t i = first_vertex; i < target->vertex_count; i++) {
        vertices[i].normal = unit(vertices[i].normal);
    }
}
