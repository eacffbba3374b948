/* The triangle under a point. */
#include "base/maths.h"
#include "heightfield/field.h"

facet facet_of(const float *corners_m, size_t stride, bool north_east)
{
    const double first_m = corners_m[0];
    const double between_m = corners_m[north_east ? 1 : stride];
    const double last_m = corners_m[stride + 1];
    return north_east ? (facet){first_m, between_m - first_m, last_m - between_m}
                      : (facet){first_m, last_m - between_m, between_m - first_m};
}

static dvec3 upward(const facet *plane, const double cell_m[2])
{
    return dvec3_unit((dvec3){-plane->east_m / cell_m[0], 1, -plane->south_m / cell_m[1]});
}

void facet_normal(const facet *plane, const double cell_m[2], float normal[3])
{
    const dvec3 up = upward(plane, cell_m);
    normal[0] = (float)up.x;
    normal[1] = (float)up.y;
    normal[2] = (float)up.z;
}

typedef struct footing {
    facet plane;
    double y_m;
} footing;

/* The place is in cells from the first vertex. */
static bool stand_in_cell(const wold_heightfield *field, double column, double row,
                          const double place[2], footing *found)
{
    const double east = place[0] - column;
    const double south = place[1] - row;
    float corners_m[4];
    if (column < 0 || row < 0 || fmax(east, south) > 1 + EDGE_SLACK ||
        fmin(east, south) < -EDGE_SLACK ||
        !wold_heightfield_read(
            field, &(wold_height_window){(uint32_t)column, (uint32_t)row, 2, 2, 1}, corners_m))
        return false;
    facet plane = facet_of(corners_m, 2, east >= south);
    if (isnan(plane.east_m + plane.south_m) && fabs(east - south) <= EDGE_SLACK)
        plane = facet_of(corners_m, 2, east < south);
    *found = (footing){plane, field->info.center_m[1] + plane.corner_m + east * plane.east_m +
                                  south * plane.south_m};
    return !isnan(found->y_m);
}

static bool stand(const wold_heightfield *field, double x_m, double z_m, footing *found)
{
    if (!field)
        return false;
    const wold_heightfield_info *info = &field->info;
    const double place[2] = {(x_m - info->center_m[0] + half_extent_m(info, 0)) / info->cell_m[0],
                             (z_m - info->center_m[2] + half_extent_m(info, 1)) / info->cell_m[1]};
    if (!(place[0] > -1 && place[0] < info->width && place[1] > -1 && place[1] < info->height))
        return false;
    /* The rim of a hole or of the grid belongs to whichever cell has ground. */
    const double column = floor(place[0] + EDGE_SLACK / 2);
    const double row = floor(place[1] + EDGE_SLACK / 2);
    return stand_in_cell(field, column, row, place, found) ||
           stand_in_cell(field, column - 1, row, place, found) ||
           stand_in_cell(field, column, row - 1, place, found) ||
           stand_in_cell(field, column - 1, row - 1, place, found);
}

bool wold_heightfield_height(const wold_heightfield *field, double x_m, double z_m, double *y_m)
{
    footing found;
    if (!y_m || !stand(field, x_m, z_m, &found))
        return false;
    *y_m = found.y_m;
    return true;
}

bool wold_heightfield_normal(const wold_heightfield *field, double x_m, double z_m, float normal[3])
{
    footing found;
    if (!normal || !stand(field, x_m, z_m, &found))
        return false;
    facet_normal(&found.plane, field->info.cell_m, normal);
    return true;
}

/* Rodrigues' rotation. */
static void turn(float vector[3], dvec3 axis, double angle)
{
    const dvec3 given = dvec3_of_floats(vector);
    const dvec3 along = dvec3_scale(axis, dvec3_dot(axis, given));
    const dvec3 parts[3] = {along, dvec3_subtract(given, along), dvec3_cross(axis, given)};
    const dvec3 turned = dvec3_in_basis(parts, (dvec3){1, cos(angle), sin(angle)});
    vector[0] = (float)turned.x;
    vector[1] = (float)turned.y;
    vector[2] = (float)turned.z;
}

bool wold_heightfield_snap(const wold_heightfield *field, float align, wold_transform *transform)
{
    footing found;
    if (!transform || !stand(field, transform->position_m[0], transform->position_m[2], &found))
        return false;
    transform->position_m[1] = found.y_m;
    const dvec3 up = upward(&found.plane, field->info.cell_m);
    const double lean = hypot(up.x, up.z);
    if (align > 0 && lean > 0)
        for (size_t i = 0; i < 3; i++)
            turn(transform->basis + 3 * i, (dvec3){up.z / lean, 0, -up.x / lean},
                 fmin(align, 1) * atan2(lean, up.y));
    return true;
}
