/* A ball with pieces broken off by planes, and knobs and pits at three scales. */
#include "sim/spoil/rubble.h"

#include "base/report.h"
#include "sim/spoil/chance.h"
#include "sim/spoil/stance.h"

#include <stdlib.h>

enum {
    BREAKS = 9,
    WAVES = 36
};

typedef struct rubble {
    dvec3 breaks[BREAKS]; /* the normal of each, over its distance from the middle */
    dvec3 waves[WAVES];
    double phases_rad[WAVES];
    dvec3 stretch;
    uint32_t wave_count;
} rubble;

/* Without the waves that are too fine for so many cuts. */
static rubble rubble_of(uint32_t shape, uint32_t cuts)
{
    chance dice = {shape + 1, 0};
    const double longer = chance_between(&dice, 1.05, 1.35);
    const double flatter = chance_between(&dice, 0.75, 0.95);
    rubble r = {.stretch = {longer, flatter, 1 / (longer * flatter)}};
    for (size_t i = 0; i < BREAKS; i++) {
        const dvec3 normal = chance_direction(&dice);
        r.breaks[i] = dvec3_scale(normal, 1 / chance_between(&dice, 0.75, 1.05));
    }
    for (uint32_t i = 0; i < WAVES; i++) {
        const double frequency = 3 * pow(8, (double)i / WAVES);
        r.waves[i] = dvec3_scale(chance_direction(&dice), frequency);
        r.phases_rad[i] = chance_between(&dice, 0, 2 * PI);
        if (frequency < 4 + 1.5 * cuts)
            r.wave_count = i + 1;
    }
    return r;
}

/* From -1 in pits to 1 on knobs, roughly. */
static double relief_at(const rubble *r, dvec3 direction)
{
    double sum = 0;
    for (uint32_t i = 0; i < r->wave_count; i++)
        sum += sin(dvec3_dot(r->waves[i], direction) + r->phases_rad[i]) *
               pow(dvec3_length(r->waves[i]), -0.7);
    return 0.5 * sum;
}

static dvec3 surface_at(const rubble *r, dvec3 direction)
{
    double nearness = pow(1 / 1.2, 12); /* a smooth maximum, which rounds the edges */
    for (size_t i = 0; i < BREAKS; i++)
        nearness += pow(fmax(dvec3_dot(r->breaks[i], direction), 0), 12);
    const double radius = pow(nearness, -1.0 / 12) * (1 + 0.19 * relief_at(r, direction));
    return (dvec3){direction.x * radius * r->stretch.x, direction.y * radius * r->stretch.y,
                   direction.z * radius * r->stretch.z};
}

void rubble_corners(uint32_t shape, dvec3 corners[RUBBLE_CORNERS])
{
    const rubble r = rubble_of(shape, 4);
    for (int i = 0; i < RUBBLE_CORNERS; i++) {
        const int cell = i + (i >= 13); /* of a cube of 27, but for the middle one */
        const int steps[3] = {cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
        corners[i] = surface_at(&r, dvec3_unit((dvec3){steps[0], steps[1], steps[2]}));
    }
}

/* `u` and `v` run from 0 to 1 over a face of a cube, and the angles between vertices are even. */
static dvec3 direction_on_face(uint32_t face, double u, double v)
{
    const double side = face < 3 ? 1 : -1;
    double direction[3];
    direction[face % 3] = side;
    direction[(face + 1) % 3] = side * tan((u - 0.5) * PI / 2);
    direction[(face + 2) % 3] = tan((v - 0.5) * PI / 2);
    /* Rounded, so that two faces agree on the vertices of their edge. */
    for (size_t i = 0; i < 3; i++)
        direction[i] = round(direction[i] * 4096);
    return dvec3_unit(dvec3_of(direction));
}

static dvec3 normal_at(const rubble *r, dvec3 direction, double apart)
{
    const dvec3 first = dvec3_unit(dvec3_cross(direction, (dvec3){0.36, 0.8, 0.481}));
    const dvec3 ways[2] = {first, dvec3_cross(direction, first)};
    dvec3 slopes[2];
    for (size_t i = 0; i < 2; i++)
        slopes[i] =
            dvec3_subtract(surface_at(r, dvec3_unit(dvec3_along(direction, ways[i], apart))),
                           surface_at(r, dvec3_unit(dvec3_along(direction, ways[i], -apart))));
    return dvec3_unit(dvec3_cross(slopes[0], slopes[1]));
}

static void join_vertices(uint32_t cuts, uint32_t *indices)
{
    const uint32_t side = cuts + 1;
    for (uint32_t quad = 0; quad < 6 * cuts * cuts; quad++) {
        const uint32_t first =
            (quad / (cuts * cuts) * side + quad / cuts % cuts) * side + quad % cuts;
        const uint32_t corners[6] = {first, first + 1,        first + side + 1,
                                     first, first + side + 1, first + side};
        memcpy(indices + 6 * quad, corners, sizeof corners);
    }
}

wold_result rubble_mesh_create(const wold_log *log, wold_renderer *renderer, uint32_t shape,
                               uint32_t cuts, wold_mesh *mesh)
{
    const uint32_t side = cuts + 1;
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.label = "spoil";
    desc.vertex_count = 6 * side * side;
    desc.index_count = 36 * cuts * cuts;
    float *positions_m = malloc(12 * sizeof(float) * desc.vertex_count);
    uint32_t *indices = malloc(sizeof *indices * desc.index_count);
    if (!positions_m || !indices) {
        free(positions_m);
        free(indices);
        return report_no_memory(log);
    }
    float *normals = positions_m + 3 * desc.vertex_count;
    float *colors = normals + 3 * desc.vertex_count;
    float *uv = colors + 4 * desc.vertex_count;
    const rubble r = rubble_of(shape, cuts);
    for (uint32_t i = 0; i < desc.vertex_count; i++) {
        const uint32_t face = i / (side * side);
        const uint32_t column = i % side;
        const uint32_t row = i / side % side;
        /* The grain is as coarse as suits the size that so many cuts are for. */
        uv[2 * i] = (float)column / 20 + 0.37F * (float)face;
        uv[2 * i + 1] = (float)row / 20 + 0.13F * (float)shape;
        const dvec3 direction = direction_on_face(face, (double)column / cuts, (double)row / cuts);
        const double shade = mix_double(0.7, 1, ramp(relief_at(&r, direction), -1, 0.2));
        store_floats(positions_m + 3 * i, surface_at(&r, direction));
        store_floats(normals + 3 * i, normal_at(&r, direction, 0.3 / cuts));
        store_floats(colors + 4 * i, (dvec3){shade, shade, shade});
        colors[4 * i + 3] = 1;
    }
    join_vertices(cuts, indices);
    desc.positions_m = positions_m;
    desc.normals = normals;
    desc.colors = colors;
    desc.uv0 = uv;
    desc.indices = indices;
    const wold_result result = wold_mesh_create(renderer, &desc, mesh);
    free(positions_m);
    free(indices);
    return result;
}
