#include "sim/vehicle/lorry/shop.h"

#define SPACING_M 0.14    /* between vertices, at most */
#define CREASE_COSINE 0.7 /* a sharper corner keeps its edge */
#define NUDGE_M 1e-4

enum {
    MOST_CUTS = 110,  /* of one edge */
    MOST_KNOTS = 320, /* of an outline */
    BEND_STEPS = 4
};

void shop_open(shop *s)
{
    *s = (shop){.scale = {1, 1, 1}};
    for (int i = 0; i < FINISH_COUNT; i++)
        s->batches[i] = (shop_batch){ARRAY_OF(shop_vertex), ARRAY_OF(uint32_t)};
}

void shop_close(shop *s)
{
    for (int i = 0; i < FINISH_COUNT; i++) {
        array_free(&s->batches[i].vertices);
        array_free(&s->batches[i].indices);
    }
}

static uint32_t cuts_of(double length_m)
{
    return (uint32_t)clamp_double(ceil(length_m / SPACING_M), 1, MOST_CUTS);
}

static dvec3 unit_or(dvec3 v, dvec3 fallback)
{
    return dvec3_dot(v, v) > 1e-30 ? dvec3_unit(v) : fallback;
}

static dvec3 any_across(dvec3 unit)
{
    return dvec3_unit(dvec3_cross(unit, fabs(unit.y) < 0.9 ? xyz(0, 1, 0) : xyz(1, 0, 0)));
}

static dvec3 warp(const shop *s, dvec3 p)
{
    const shop_taper *t = &s->taper;
    const double above_m = fmax(p.y - t->y_m, 0), ahead_m = fmax(t->z_m - p.z, 0);
    return xyz(s->scale.x * p.x * (1 - t->x_with_height * above_m - t->x_with_length * ahead_m),
               s->scale.y * (p.y - t->y_with_length * above_m * ahead_m),
               s->scale.z * (p.z + t->z_with_height * above_m * (t->z_m - p.z)));
}

static void add_vertex(shop *s, dvec3 position_m, dvec3 normal, double u_m, double v_m)
{
    shop_vertex *vertex = array_push(&s->batches[s->finish].vertices);
    if (!vertex) {
        s->out_of_memory = true;
        return;
    }
    const dvec3 u = any_across(normal), v = dvec3_cross(normal, u), at_m = warp(s, position_m);
    const dvec3 warped_u = dvec3_subtract(warp(s, dvec3_along(position_m, u, NUDGE_M)), at_m);
    const dvec3 warped_v = dvec3_subtract(warp(s, dvec3_along(position_m, v, NUDGE_M)), at_m);
    *vertex = (shop_vertex){at_m,
                            unit_or(dvec3_cross(warped_u, warped_v), normal),
                            s->color,
                            {u_m + 7 * shop_chance(s, 1), v_m + 7 * shop_chance(s, 2)}};
}

/* It is wound to face the way its normals do. One without area is left out. */
static void add_triangle(shop *s, uint32_t a, uint32_t b, uint32_t c)
{
    shop_batch *batch = &s->batches[s->finish];
    const shop_vertex *v = batch->vertices.items;
    const dvec3 area = dvec3_cross(dvec3_subtract(v[b].position_m, v[a].position_m),
                                   dvec3_subtract(v[c].position_m, v[a].position_m));
    if (dvec3_dot(area, area) < 1e-20)
        return;
    const bool flips =
        dvec3_dot(area, dvec3_add(dvec3_add(v[a].normal, v[b].normal), v[c].normal)) < 0;
    const uint32_t corners[3] = {a, flips ? c : b, flips ? b : c};
    for (int i = 0; i < 3; i++) {
        uint32_t *index = array_push(&batch->indices);
        if (index)
            *index = corners[i];
        s->out_of_memory |= !index;
    }
}

static void join_grid(shop *s, uint32_t first, uint32_t rows, uint32_t columns)
{
    for (uint32_t row = 0; row + 1 < rows && !s->out_of_memory; row++)
        for (uint32_t column = 0; column + 1 < columns; column++) {
            const uint32_t at = first + row * columns + column;
            add_triangle(s, at, at + 1, at + columns + 1);
            add_triangle(s, at, at + columns + 1, at + columns);
        }
}

/* Joins the last vertices as rows, and mirrors them if that is asked for. */
static void finish_grid(shop *s, uint32_t rows, uint32_t columns)
{
    array *vertices = &s->batches[s->finish].vertices;
    const uint32_t count = rows * columns, end = vertices->count;
    if (s->both_sides && !array_resize(vertices, end + count))
        s->out_of_memory = true;
    if (s->out_of_memory)
        return;
    join_grid(s, end - count, rows, columns);
    if (!s->both_sides)
        return;
    for (uint32_t i = end; i < end + count; i++) {
        shop_vertex *twin = array_at(vertices, i);
        *twin = *(shop_vertex *)array_at(vertices, i - count);
        twin->position_m.x *= -1;
        twin->normal.x *= -1;
        twin->uv[1] += 0.37;
    }
    join_grid(s, end, rows, columns);
}

/* A place along one edge of a box's face: on its flat core, and how far round the bevel. */
typedef struct stop {
    double core_m, tilt;
} stop;

typedef struct box_edge {
    stop stops[MOST_CUTS + 8];
    uint32_t count;
    double radius_m, length_m;
} box_edge;

static void cut_edge(box_edge *edge, double from_m, double to_m, double radius_m, uint32_t steps)
{
    edge->length_m = fabs(to_m - from_m);
    edge->radius_m = fmin(radius_m, 0.499 * edge->length_m);
    edge->count = 0;
    const double low_m = fmin(from_m, to_m) + edge->radius_m;
    const double high_m = fmax(from_m, to_m) - edge->radius_m;
    const uint32_t cuts = cuts_of(high_m - low_m);
    for (uint32_t i = steps; i > 0; i--)
        edge->stops[edge->count++] = (stop){low_m, -tan(PI / 4 * i / steps)};
    for (uint32_t i = 0; i <= cuts; i++)
        edge->stops[edge->count++] = (stop){mix_double(low_m, high_m, (double)i / cuts), 0};
    for (uint32_t i = 1; i <= steps; i++)
        edge->stops[edge->count++] = (stop){high_m, tan(PI / 4 * i / steps)};
}

static void add_face(shop *s, const box_edge edges[3], int axis, bool is_high)
{
    /* The texture's grain runs along the longer side. */
    const int next = (axis + 1) % 3, last = (axis + 2) % 3;
    const int along = edges[next].length_m > edges[last].length_m ? next : last;
    const int across = next + last - along;
    stop at[3];
    at[axis] = edges[axis].stops[is_high ? edges[axis].count - 1 : 0];
    for (uint32_t row = 0; row < edges[across].count; row++)
        for (uint32_t column = 0; column < edges[along].count; column++) {
            at[across] = edges[across].stops[row];
            at[along] = edges[along].stops[column];
            const double length = dvec3_length(xyz(at[0].tilt, at[1].tilt, at[2].tilt));
            double position_m[3], normal[3];
            for (int i = 0; i < 3; i++) {
                position_m[i] = at[i].core_m + edges[i].radius_m * at[i].tilt / length;
                normal[i] = at[i].tilt / fmax(edges[i].radius_m, 1e-6);
            }
            add_vertex(s, dvec3_of(position_m), dvec3_unit(dvec3_of(normal)), position_m[along],
                       position_m[across]);
        }
    finish_grid(s, edges[across].count, edges[along].count);
}

void shop_cushion(shop *s, dvec3 from_m, dvec3 to_m, dvec3 radii_m)
{
    const double largest_m = fmax(radii_m.x, fmax(radii_m.y, radii_m.z));
    const uint32_t steps = largest_m > 0.09 ? 3 : largest_m > 0.03 ? 2 : 1;
    box_edge edges[3];
    cut_edge(&edges[0], from_m.x, to_m.x, radii_m.x, steps);
    cut_edge(&edges[1], from_m.y, to_m.y, radii_m.y, steps);
    cut_edge(&edges[2], from_m.z, to_m.z, radii_m.z, steps);
    for (int face = 0; face < 6; face++)
        add_face(s, edges, face / 2, face % 2);
    s->shape_count++;
}

void shop_box(shop *s, dvec3 from_m, dvec3 to_m, double bevel_m)
{
    shop_cushion(s, from_m, to_m, xyz(bevel_m, bevel_m, bevel_m));
}

typedef struct knot {
    shop_point at_m, normal;
    double distance_m;
} knot;

typedef struct outline {
    knot knots[MOST_KNOTS];
    uint32_t count;
} outline;

static double distance_of(shop_point a, shop_point b)
{
    return hypot(b.x - a.x, b.y - a.y);
}

/* Of the edge from a to b, where it meets the edge from c to d. The longer edge has more say, so
 * that a flat stays flat up to its bevel. */
static shop_point normal_beside(shop_point a, shop_point b, shop_point c, shop_point d)
{
    shop_point sum = {b.x - a.x, b.y - a.y};
    if (sum.x * (d.x - c.x) + sum.y * (d.y - c.y) >
        CREASE_COSINE * distance_of(a, b) * distance_of(c, d))
        sum = (shop_point){sum.x + d.x - c.x, sum.y + d.y - c.y};
    const double length = hypot(sum.x, sum.y);
    return length > 0 ? (shop_point){sum.y / length, -sum.x / length} : (shop_point){1, 0};
}

static shop_point mix_points(shop_point a, shop_point b, double share)
{
    return (shop_point){mix_double(a.x, b.x, share), mix_double(a.y, b.y, share)};
}

static void trace(outline *line, const shop_point *points, uint32_t count, bool closed)
{
    double distance_m = 0;
    line->count = 0;
    for (uint32_t i = 0; i + !closed < count; i++) {
        const shop_point a = points[i], b = points[(i + 1) % count];
        const shop_point before = closed || i > 0 ? points[(i + count - 1) % count] : a;
        const shop_point after = closed || i + 2 < count ? points[(i + 2) % count] : b;
        const shop_point first = normal_beside(a, b, before, a),
                         last = normal_beside(a, b, b, after);
        const bool joins = i > 0 && distance_of(line->knots[line->count - 1].normal, first) < 1e-9;
        const uint32_t cuts = cuts_of(distance_of(a, b));
        for (uint32_t cut = joins; cut <= cuts && line->count < MOST_KNOTS; cut++) {
            const double share = (double)cut / cuts;
            line->knots[line->count++] =
                (knot){mix_points(a, b, share), mix_points(first, last, share),
                       distance_m + share * distance_of(a, b)};
        }
        distance_m += distance_of(a, b);
    }
}

static dvec3 in_plane(dvec3 x, dvec3 y, shop_point point)
{
    return dvec3_along(dvec3_scale(x, point.x), y, point.y);
}

void shop_turn(shop *s, dvec3 center_m, dvec3 axis, const shop_point *profile, uint32_t count)
{
    outline line;
    trace(&line, profile, count, false);
    double radius_m = 0;
    for (uint32_t i = 0; i < count; i++)
        radius_m = fmax(radius_m, profile[i].x);
    const uint32_t sides = (uint32_t)clamp_double(58 * sqrt(radius_m), 6, 64);
    const dvec3 along = dvec3_unit(axis), u = any_across(along), v = dvec3_cross(along, u);
    for (uint32_t side = 0; side <= sides; side++) {
        const double angle = 2 * PI * side / sides;
        const dvec3 out = in_plane(u, v, (shop_point){cos(angle), sin(angle)});
        for (const knot *k = line.knots; k < line.knots + line.count; k++)
            add_vertex(s, dvec3_add(center_m, in_plane(out, along, k->at_m)),
                       dvec3_unit(in_plane(out, along, k->normal)), k->distance_m,
                       angle * radius_m);
    }
    finish_grid(s, sides + 1, line.count);
    s->shape_count++;
}

void shop_rod(shop *s, dvec3 from_m, dvec3 to_m, double radius_m)
{
    const dvec3 axis = dvec3_subtract(to_m, from_m);
    const double length_m = dvec3_length(axis);
    if (length_m > 0)
        shop_turn(
            s, from_m, axis,
            SHOP_LIST(shop_point, {0, 0}, {radius_m, 0}, {radius_m, length_m}, {0, length_m}));
}

static void add_cap(shop *s, const outline *line, dvec3 center_m, dvec3 side, dvec3 up,
                    dvec3 normal)
{
    for (int ring = 0; ring < 2; ring++)
        for (const knot *k = line->knots; k < line->knots + line->count; k++)
            add_vertex(s, dvec3_along(center_m, in_plane(side, up, k->at_m), ring), normal,
                       ring * k->at_m.x, ring * k->at_m.y);
    finish_grid(s, 2, line->count);
}

/* At a point of a path. The longer leg has more say. */
static dvec3 heading_at(const dvec3 *path_m, uint32_t count, uint32_t i)
{
    return unit_or(dvec3_subtract(path_m[min_u32(i + 1, count - 1)], path_m[i - (i > 0)]),
                   xyz(0, 0, 1));
}

void shop_sweep(shop *s, dvec3 side, const dvec3 *path_m, uint32_t path_count,
                const shop_point *section, uint32_t section_count)
{
    outline line;
    trace(&line, section, section_count, true);
    uint32_t rows = 0;
    double distance_m = 0;
    for (uint32_t leg = 0; leg + 1 < path_count; leg++) {
        const dvec3 step_m = dvec3_subtract(path_m[leg + 1], path_m[leg]);
        const dvec3 first = heading_at(path_m, path_count, leg);
        const dvec3 turn = dvec3_subtract(heading_at(path_m, path_count, leg + 1), first);
        const uint32_t cuts = cuts_of(dvec3_length(step_m));
        for (uint32_t cut = leg > 0; cut <= cuts; cut++, rows++) {
            const double share = (double)cut / cuts;
            const dvec3 center_m = dvec3_along(path_m[leg], step_m, share);
            const dvec3 up =
                unit_or(dvec3_cross(dvec3_along(first, turn, share), side), any_across(side));
            for (const knot *k = line.knots; k < line.knots + line.count; k++)
                add_vertex(s, dvec3_add(center_m, in_plane(side, up, k->at_m)),
                           dvec3_unit(in_plane(side, up, k->normal)),
                           distance_m + share * dvec3_length(step_m), k->distance_m);
        }
        distance_m += dvec3_length(step_m);
    }
    finish_grid(s, rows, line.count);
    for (uint32_t end = 0; end < 2; end++) {
        const uint32_t at = end * (path_count - 1);
        const dvec3 up =
            unit_or(dvec3_cross(heading_at(path_m, path_count, at), side), any_across(side));
        add_cap(s, &line, path_m[at], side, up, dvec3_scale(dvec3_cross(side, up), end ? 1 : -1));
    }
    s->shape_count++;
}

/* Replaces each corner by a parabola that begins `reach_m` before it. Gives the new count. */
static uint32_t round_path(const dvec3 *path_m, uint32_t count, double reach_m,
                           dvec3 rounded_m[SHOP_MOST_POINTS])
{
    uint32_t made = 0;
    rounded_m[made++] = path_m[0];
    for (uint32_t i = 1; i + 1 < count && made + BEND_STEPS + 2 <= SHOP_MOST_POINTS; i++) {
        const dvec3 back_m = dvec3_subtract(path_m[i - 1], path_m[i]);
        const dvec3 on_m = dvec3_subtract(path_m[i + 1], path_m[i]);
        const double back = fmin(reach_m / dvec3_length(back_m), 0.45);
        const double on = fmin(reach_m / dvec3_length(on_m), 0.45);
        for (int step = 0; step <= BEND_STEPS; step++) {
            const double t = (double)step / BEND_STEPS;
            rounded_m[made++] = dvec3_along(
                dvec3_along(path_m[i], back_m, back * (1 - t) * (1 - t)), on_m, on * t * t);
        }
    }
    rounded_m[made++] = path_m[count - 1];
    return made;
}

static void bend_wire(shop *s, dvec3 side, double radius_m, double reach_m, const dvec3 *path_m,
                      uint32_t count)
{
    shop_point circle[10];
    const uint32_t sides = radius_m > 0.025 ? COUNT_OF(circle) : 8;
    for (uint32_t i = 0; i < sides; i++)
        circle[i] =
            (shop_point){radius_m * cos(2 * PI * i / sides), radius_m * sin(2 * PI * i / sides)};
    dvec3 rounded_m[SHOP_MOST_POINTS];
    const uint32_t rounded = round_path(path_m, count, reach_m, rounded_m);
    shop_sweep(s, side, rounded_m, rounded, circle, sides);
}

void shop_pipe(shop *s, dvec3 side, double radius_m, const dvec3 *path_m, uint32_t count)
{
    bend_wire(s, side, radius_m, 0.05 + 2 * radius_m, path_m, count);
}

void shop_strip(shop *s, dvec3 side, shop_point size_m, const dvec3 *path_m, uint32_t count)
{
    const double x = size_m.x / 2, y = size_m.y / 2, b = 0.6 * fmin(x, y);
    dvec3 rounded_m[SHOP_MOST_POINTS];
    const uint32_t rounded = round_path(path_m, count, 0.16, rounded_m);
    shop_sweep(s, side, rounded_m, rounded,
               SHOP_LIST(shop_point, {x, b - y}, {x, y - b}, {x - b, y}, {b - x, y}, {-x, y - b},
                         {-x, b - y}, {b - x, -y}, {x - b, -y}));
}

void shop_frame(shop *s, dvec3 from_m, dvec3 to_m, double corner_m, double radius_m)
{
    const dvec3 middle_m = {(from_m.x + to_m.x) / 2, from_m.y, (from_m.z + to_m.z) / 2};
    bend_wire(s, from_m.x == to_m.x ? xyz(1, 0, 0) : xyz(0, 0, 1), radius_m, corner_m,
              SHOP_LIST(dvec3, middle_m, {to_m.x, from_m.y, to_m.z}, to_m,
                        {from_m.x, to_m.y, from_m.z}, from_m, middle_m));
}
