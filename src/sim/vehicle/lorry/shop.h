/* Where the lorry is made: bevelled, turned and swept shapes, gathered into one mesh for each
 * finish. Long edges are cut up, since dirt and shade are kept in the vertices. */
#ifndef WOLD_SIM_VEHICLE_LORRY_SHOP_H
#define WOLD_SIM_VEHICLE_LORRY_SHOP_H

#include "base/array.h"
#include "sim/vehicle/spec.h"

typedef enum finish {
    FINISH_PAINT,
    FINISH_STEEL,
    FINISH_WOOD,
    FINISH_CANVAS,
    FINISH_GLASS,
    FINISH_BRIGHT, /* bare metal */
    FINISH_HEADLAMP,
    FINISH_TAIL_LAMP,
    FINISH_MARKER_LAMP,
    FINISH_TYRE, /* this one and the next are whole parts of their own */
    FINISH_AXLE,
    FINISH_COUNT
} finish;

typedef struct shop_vertex {
    dvec3 position_m, normal, color;
    double uv[2];
} shop_vertex;

typedef struct shop_batch {
    array vertices, indices;
} shop_batch;

/* Above `y_m`, and for each metre of height, x shrinks by a share and z by a share of its distance
 * from `z_m`. Ahead of `z_m`, for each metre, x shrinks and so does the height above `y_m`. */
typedef struct shop_taper {
    double y_m, z_m;
    double x_with_height, z_with_height;
    double x_with_length, y_with_length;
} shop_taper;

typedef struct shop {
    shop_batch batches[FINISH_COUNT];
    /* All of these apply to the shapes that follow. */
    finish finish;
    dvec3 color;
    shop_taper taper;
    dvec3 scale;
    bool both_sides; /* each shape is also mirrored in x */

    uint32_t shape_count;
    bool out_of_memory;
} shop;

/* Of a section or a profile. They go anticlockwise round what is solid. */
typedef struct shop_point {
    double x, y;
} shop_point;

#define SHOP_MOST_POINTS 48 /* of a section, a profile or a path */

/* A list and its length, as two arguments. */
#define SHOP_LIST(type, ...) (const type[]){__VA_ARGS__}, COUNT_OF(((const type[]){__VA_ARGS__}))

static inline dvec3 xyz(double x, double y, double z)
{
    return (dvec3){x, y, z};
}

static inline void shop_use(shop *s, finish chosen, dvec3 color)
{
    s->finish = chosen;
    s->color = color;
}

/* 0..1, and different for each shape. */
static inline double shop_chance(const shop *s, uint32_t salt)
{
    return hash_words(s->shape_count, salt, 0) / 4294967296.0;
}

void shop_open(shop *s);
void shop_close(shop *s);

/* Between two opposite corners. */
void shop_box(shop *s, dvec3 from_m, dvec3 to_m, double bevel_m);
void shop_cushion(shop *s, dvec3 from_m, dvec3 to_m, dvec3 radii_m);

/* Turns a profile about `axis`: its x is the radius, and its y is along the axis. */
void shop_turn(shop *s, dvec3 center_m, dvec3 axis, const shop_point *profile, uint32_t count);
void shop_rod(shop *s, dvec3 from_m, dvec3 to_m, double radius_m);

/* Draws a closed section along a path. Its x is along `side`, and its y along the path's direction
 * crossed with that. */
void shop_sweep(shop *s, dvec3 side, const dvec3 *path_m, uint32_t path_count,
                const shop_point *section, uint32_t section_count);

/* With rounded bends. `side` must be across all of the path. */
void shop_pipe(shop *s, dvec3 side, double radius_m, const dvec3 *path_m, uint32_t count);
void shop_strip(shop *s, dvec3 side, shop_point size_m, const dvec3 *path_m, uint32_t count);

/* A wire round a rectangle with rounded corners, whose x or z is the same at both corners. */
void shop_frame(shop *s, dvec3 from_m, dvec3 to_m, double corner_m, double radius_m);

/* shade.c: darkens the vertices that others hem in, in the finishes from `first` to `last`. */
void shop_shade(shop *s, finish first, finish last, double reach_m);

#endif
