/* Tangent frames after the manner of MikkTSpace (Mikkelsen, "Simulation of Wrinkled Surfaces
 * Revisited", 2008), which glTF names and bakers assume: each triangle's direction of growing u is
 * projected into a corner's tangent plane, weighted by the corner's angle, and summed over the
 * vertices that share position, normal, UV and handedness. */
#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>

#include "io/gltf/primitive.h"

/* Doubles, since products of a millimetre model's edges and an atlas's UVs underflow floats. */
typedef struct vector {
    double x, y, z;
} vector;

static vector load(const float *values)
{
    return (vector){values[0], values[1], values[2]};
}

static void store(vector v, float *values)
{
    values[0] = (float)v.x;
    values[1] = (float)v.y;
    values[2] = (float)v.z;
}

static vector mix(vector a, double a_share, vector b, double b_share)
{
    return (vector){a.x * a_share + b.x * b_share, a.y * a_share + b.y * b_share,
                    a.z * a_share + b.z * b_share};
}

static double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static bool is_zero(vector v)
{
    return dot(v, v) == 0;
}

/* Zero stays zero. */
static vector unit(vector v)
{
    const double scale = is_zero(v) ? 0 : 1 / sqrt(dot(v, v));
    return (vector){v.x * scale, v.y * scale, v.z * scale};
}

static vector unit_in_plane(vector v, vector normal)
{
    return unit(mix(v, 1, normal, -dot(v, normal)));
}

static vector tangent_or_any(vector tangent, vector normal)
{
    if (!is_zero(tangent))
        return unit(tangent);
    return unit_in_plane(fabs(normal.x) < 0.9 ? (vector){1, 0, 0} : (vector){0, 1, 0}, normal);
}

static vector edge(const gltf_geometry *geometry, size_t from, size_t to)
{
    const float *positions = geometry->streams[GLTF_POSITIONS];
    return mix(load(positions + 3 * to), 1, load(positions + 3 * from), -1);
}

/* Exporters leave zero normals where faces are degenerate or cancel. These take a face's. */
static void replace_zero_normals(gltf_geometry *geometry)
{
    float *normals = geometry->streams[GLTF_NORMALS];
    for (size_t i = 0; geometry->topology == WOLD_TRIANGLES && i < geometry->index_count; i++) {
        const uint32_t *corners = geometry->indices + i / 3 * 3;
        float *normal = normals + 3 * (size_t)geometry->indices[i];
        if (is_zero(load(normal)))
            store(unit(cross(edge(geometry, corners[0], corners[1]),
                             edge(geometry, corners[0], corners[2]))),
                  normal);
    }
    for (size_t i = 0; i < geometry->vertex_count; i++)
        if (is_zero(load(normals + 3 * i)))
            normals[3 * i + 1] = 1;
}

void gltf_normalize_directions(gltf_geometry *geometry)
{
    float *normals = geometry->streams[GLTF_NORMALS];
    float *tangents = geometry->streams[GLTF_TANGENTS];
    bool any_zero = false;
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        const vector normal = unit(load(normals + 3 * i));
        store(normal, normals + 3 * i);
        any_zero |= is_zero(normal);
    }
    if (any_zero)
        replace_zero_normals(geometry);
    for (size_t i = 0; tangents && i < geometry->vertex_count; i++) {
        float *tangent = tangents + 4 * i;
        store(tangent_or_any(load(tangent), load(normals + 3 * i)), tangent);
        tangent[3] = tangent[3] < 0 ? -1.0F : 1.0F;
    }
}

/* Bits, so that a vertex can be both. A corner of a triangle without UV area is neither. */
enum {
    RIGHT_HANDED = 1,
    LEFT_HANDED = 2,
    BOTH_HANDED = 3
};

typedef struct tangent_sums {
    const gltf_plan *plan;
    const float *uv;
    uint32_t *group;       /* for each vertex; equal vertices share one */
    float (*sums)[2][3];   /* for each group, right-handed and left-handed */
    uint8_t *corner_hands; /* for each index */
    uint8_t *vertex_hands;
} tangent_sums;

/* How much the map's u (axis 0) or v (axis 1) grows along an edge. */
static double uv_step(const tangent_sums *work, int axis, size_t from, size_t to)
{
    const double *row = work->plan->tangent_uv[axis];
    const float *start = work->uv + 2 * from, *end = work->uv + 2 * to;
    return row[0] * ((double)end[0] - start[0]) + row[1] * ((double)end[1] - start[1]);
}

static void add_triangle(const gltf_geometry *geometry, const tangent_sums *work, size_t first)
{
    const uint32_t *corners = geometry->indices + first;
    const double du1 = uv_step(work, 0, corners[0], corners[1]);
    const double dv1 = uv_step(work, 1, corners[0], corners[1]);
    const double du2 = uv_step(work, 0, corners[0], corners[2]);
    const double dv2 = uv_step(work, 1, corners[0], corners[2]);
    const double uv_area = du1 * dv2 - du2 * dv1;
    if (uv_area == 0)
        return;
    const vector edge1 = edge(geometry, corners[0], corners[1]);
    const vector edge2 = edge(geometry, corners[0], corners[2]);
    const double sign = uv_area > 0 ? 1 : -1;
    const vector rightwards = mix(edge1, dv2 * sign, edge2, -dv1 * sign);
    const vector upwards = mix(edge1, du2 * sign, edge2, -du1 * sign); /* glTF's v runs down */

    for (size_t i = 0; i < 3; i++) {
        const size_t vertex = corners[i];
        const vector normal = load(geometry->streams[GLTF_NORMALS] + 3 * vertex);
        const double handedness = dot(cross(normal, rightwards), upwards);
        if (handedness == 0)
            continue;
        const double cosine =
            dot(unit_in_plane(edge(geometry, vertex, corners[(i + 1) % 3]), normal),
                unit_in_plane(edge(geometry, vertex, corners[(i + 2) % 3]), normal));
        const double angle = acos(cosine > 1 ? 1 : cosine < -1 ? -1 : cosine);
        const uint8_t hand = handedness > 0 ? RIGHT_HANDED : LEFT_HANDED;
        float *sum = work->sums[work->group[vertex]][hand == LEFT_HANDED];
        store(mix(load(sum), 1, unit_in_plane(rightwards, normal), angle), sum);
        work->corner_hands[first + i] = hand;
        work->vertex_hands[vertex] |= hand;
    }
}

static void make_room(gltf_primitive *primitive, size_t vertex_count)
{
    gltf_loader *loader = primitive->loader;
    gltf_geometry *geometry = primitive->geometry;
    if (vertex_count > WOLD_MAX_MESH_VERTICES)
        gltf_fail(&loader->root, WOLD_DIAGNOSTIC_LIMIT,
                  "a primitive needs %zu vertices with its tangents, and the limit is %d",
                  vertex_count, WOLD_MAX_MESH_VERTICES);
    for (int stream = 0; stream < GLTF_STREAM_COUNT && gltf_ok(loader); stream++) {
        if (!geometry->streams[stream] && stream != GLTF_TANGENTS)
            continue;
        float *grown = realloc(geometry->streams[stream],
                               vertex_count * gltf_stream_width(stream) * sizeof(float));
        if (grown)
            geometry->streams[stream] = grown;
        else
            gltf_out_of_memory(loader);
    }
    uint32_t *sources = gltf_allocate(loader, vertex_count, sizeof *sources);
    if (!sources)
        return;
    memcpy(sources, primitive->file_vertices, geometry->vertex_count * sizeof *sources);
    free(primitive->file_vertices);
    primitive->file_vertices = sources;
}

static void set_tangent(const gltf_geometry *geometry, size_t vertex, const float sum[3], bool left)
{
    float *tangent = geometry->streams[GLTF_TANGENTS] + 4 * vertex;
    store(tangent_or_any(load(sum), load(geometry->streams[GLTF_NORMALS] + 3 * vertex)), tangent);
    tangent[3] = left ? -1.0F : 1.0F;
}

static uint32_t copy_vertex(const gltf_primitive *primitive, size_t vertex)
{
    gltf_geometry *geometry = primitive->geometry;
    const size_t copy = geometry->vertex_count++;
    primitive->file_vertices[copy] = primitive->file_vertices[vertex];
    for (int stream = 0; stream < GLTF_STREAM_COUNT; stream++) {
        float *values = geometry->streams[stream];
        const size_t width = gltf_stream_width(stream);
        if (values)
            memcpy(values + copy * width, values + vertex * width, width * sizeof(float));
    }
    return (uint32_t)copy;
}

/* A vertex on a mirror seam gets a twin, which its left-handed corners take. */
static void write_tangents(gltf_primitive *primitive, const tangent_sums *work)
{
    const gltf_geometry *geometry = primitive->geometry;
    const size_t count = geometry->vertex_count;
    size_t twins = 0;
    for (size_t i = 0; i < count; i++)
        twins += work->vertex_hands[i] == BOTH_HANDED;
    make_room(primitive, count + twins);
    if (!gltf_ok(primitive->loader))
        return;
    uint32_t *left_handed_vertex = work->group; /* each entry is read before it is replaced */
    for (uint32_t i = 0; i < count; i++) {
        float(*sums)[3] = work->sums[work->group[i]];
        const bool left = work->vertex_hands[i] == LEFT_HANDED;
        set_tangent(geometry, i, sums[left], left);
        left_handed_vertex[i] = i;
        if (work->vertex_hands[i] == BOTH_HANDED) {
            left_handed_vertex[i] = copy_vertex(primitive, i);
            set_tangent(geometry, left_handed_vertex[i], sums[1], true);
        }
    }
    for (size_t i = 0; i < geometry->index_count; i++)
        if (work->corner_hands[i] == LEFT_HANDED)
            geometry->indices[i] = left_handed_vertex[geometry->indices[i]];
}

void gltf_generate_tangents(gltf_primitive *primitive)
{
    gltf_loader *loader = primitive->loader;
    const gltf_geometry *geometry = primitive->geometry;
    const gltf_plan *plan = primitive->plan;
    const size_t count = geometry->vertex_count;
    tangent_sums work = {.plan = plan};
    work.uv = geometry->streams[plan->tangent_slot == 0 ? GLTF_UV0 : GLTF_UV1];
    if (plan->tangent_slot == GLTF_NONE || !work.uv || geometry->topology != WOLD_TRIANGLES)
        return;
    work.group = gltf_allocate(loader, count, sizeof *work.group);
    work.sums = gltf_allocate(loader, count, sizeof *work.sums);
    work.corner_hands = gltf_allocate(loader, geometry->index_count, 1);
    work.vertex_hands = gltf_allocate(loader, count, 1);
    if (gltf_ok(loader)) {
        const struct meshopt_Stream identity[] = {
            {geometry->streams[GLTF_POSITIONS], 3 * sizeof(float), 3 * sizeof(float)},
            {geometry->streams[GLTF_NORMALS], 3 * sizeof(float), 3 * sizeof(float)},
            {work.uv, 2 * sizeof(float), 2 * sizeof(float)}};
        meshopt_generateVertexRemapMulti(work.group, geometry->indices, geometry->index_count,
                                         count, identity, 3);
        for (size_t first = 0; first < geometry->index_count; first += 3)
            add_triangle(geometry, &work, first);
        write_tangents(primitive, &work);
    }
    free(work.group);
    free(work.sums);
    free(work.corner_hands);
    free(work.vertex_hands);
}
