/* A grid that turns with the light slides over the ground, and shadow edges crawl to and fro. This
 * one is fixed to level ground and sheared along the light, so an edge on the ground crosses its
 * texels one way only. It is laid anew whenever the shear would pass an eighth. */
#include "features/shadows/cascade.h"

/* What a live window has to spare when it is laid, so that the camera can move within it. */
static const double live_slack = 1.15;

/* The axes can be this much longer than 1, and filters need a few texels. */
static const double least_room = 1.03;

/* A new grid starts from the nearest multiple of this on each axis, and takes that for the ground.
 * So stills from nearby share their texels, as do scenes that are whole kilometres apart. */
static const double origin_step_m = 1000;

static dvec3 never_level(dvec3 to_light)
{
    to_light.y = copysign(fmax(fabs(to_light.y), 1e-4), to_light.y);
    return dvec3_unit(to_light);
}

/* Near cascades lag by less than a thirtieth of the sun's width, and far ones by an eighth. Under a
 * low light shadows move faster, so the steps are shorter. */
static bool light_has_moved(const cascade_grid *grid, const cascade_needs *needs, dvec3 to_light)
{
    const double step_rad =
        radians(needs->index < 2 ? 0.015 : 0.06) * fmin(fmax(4 * fabs(to_light.y), 0.1), 1);
    return dvec3_length(dvec3_subtract(to_light, grid->to_light)) > step_rad;
}

static void aim(cascade_grid *grid, dvec3 to_light, double ground_y_m)
{
    const double rise = fabs(to_light.y);
    const double spacing = exp2(floor(4 * log2(rise)) / 4);
    const double level = hypot(to_light.x, to_light.z);
    const double step_rad = PI / 2 * exp2(fmin(floor(log2(rise / (2 * PI * level + 1e-9))), 0));
    const double azimuth = step_rad * round(atan2(to_light.z, to_light.x) / step_rad);
    const dvec3 on_ground[] = {{-sin(azimuth), 0, cos(azimuth)},
                               {-spacing * cos(azimuth), 0, -spacing * sin(azimuth)}};
    for (size_t i = 0; i < 2; i++) {
        dvec3 axis = on_ground[i];
        axis.y = -dvec3_dot(axis, to_light) / to_light.y;
        grid->shifts_m[i] += ground_y_m * (grid->axes[i].y - axis.y);
        grid->axes[i] = axis;
    }
    grid->to_light = to_light;
}

static double grid_m(const cascade_grid *grid, size_t axis, dvec3 position_m)
{
    return dvec3_dot(position_m, grid->axes[axis]) + grid->shifts_m[axis];
}

static double from_middle_m(const cascade_grid *grid, size_t axis, dvec3 position_m)
{
    return grid_m(grid, axis, position_m) - grid->middles_px[axis] * grid->texel_m;
}

static double half_side_m(const cascade_grid *grid, const cascade_needs *needs)
{
    return grid->texel_m * needs->side_px / 2;
}

static bool holds_sphere(const cascade_grid *grid, const cascade_needs *needs)
{
    const dvec3 center_m = needs->sphere.center_m;
    const double half_m = half_side_m(grid, needs);
    return fmax(fabs(from_middle_m(grid, 0, center_m)), fabs(from_middle_m(grid, 1, center_m))) <=
               half_m - least_room * needs->sphere.radius_m &&
           fabs(dvec3_dot(dvec3_subtract(center_m, grid->anchor_m), grid->to_light)) <= half_m;
}

static void start_grid(cascade_grid *grid, dvec3 to_light, dvec3 near_m)
{
    const dvec3 steps = dvec3_scale(near_m, 1 / origin_step_m);
    const dvec3 origin_m =
        dvec3_scale((dvec3){round(steps.x), round(steps.y), round(steps.z)}, origin_step_m);
    aim(grid, to_light, 0);
    for (size_t i = 0; i < 2; i++)
        grid->shifts_m[i] = -dvec3_dot(origin_m, grid->axes[i]);
}

void cascade_follow(cascade_grid *grid, const cascade_needs *needs)
{
    const dvec3 to_light = never_level(needs->to_light);
    if (grid->texel_m == 0)
        start_grid(grid, to_light,
                   (dvec3){needs->sphere.center_m.x, needs->ground_y_m, needs->sphere.center_m.z});
    else if (light_has_moved(grid, needs, to_light))
        aim(grid, to_light, needs->ground_y_m);

    /* Texels come in half octaves, so that zooming seldom changes them. */
    const double least_m = 2 * least_room * needs->sphere.radius_m / needs->side_px;
    const bool resized = grid->texel_m < 1.05 * least_m || grid->texel_m > 2 * least_m;
    if (resized)
        grid->texel_m = exp2(ceil(2 * log2(least_m * (needs->still ? 1 : live_slack))) / 2);
    if (!resized && holds_sphere(grid, needs))
        return;
    grid->anchor_m = position_of(place_of(needs->sphere.center_m));
    for (size_t i = 0; i < 2; i++)
        grid->middles_px[i] = round(grid_m(grid, i, grid->anchor_m) / grid->texel_m);
}

/* Depth counts from far enough behind the anchor to hold any sphere that the window does. */
static double anchor_depth_m(const cascade_grid *grid, const cascade_needs *needs)
{
    return 2 * half_side_m(grid, needs);
}

static uvec2 corner_of(const cascade_needs *needs)
{
    return (uvec2){needs->index % 2 * needs->side_px, needs->index / 2 * needs->side_px};
}

Projector cascade_projector(const cascade_grid *grid, const cascade_needs *needs)
{
    return (Projector){
        .origin = place_of(grid->anchor_m),
        .rows = {vec4_of(grid->axes[0], from_middle_m(grid, 0, grid->anchor_m)),
                 vec4_of(grid->axes[1], from_middle_m(grid, 1, grid->anchor_m)),
                 vec4_of(grid->to_light, anchor_depth_m(grid, needs))},
        .focal = (float)(1 / half_side_m(grid, needs)),
        .corner_px = corner_of(needs),
        .face_px = needs->side_px,
    };
}

Cascade cascade_lookup(const cascade_grid *grid, const cascade_needs *needs, dvec3 eye_m)
{
    const dvec3 light = grid->to_light;
    const dvec3 x = dvec3_scale(grid->axes[0], 1 / grid->texel_m);
    const dvec3 y = dvec3_scale(grid->axes[1], 1 / grid->texel_m);
    const double area = dvec3_dot(dvec3_cross(x, y), light);
    const dvec3 true_x = dvec3_unit(x);
    const dvec3 true_y = dvec3_cross(light, true_x);
    const uvec2 corner = corner_of(needs);
    const double half_px = needs->side_px / 2.0;
    return (Cascade){
        .rows = {vec4_of(x, from_middle_m(grid, 0, eye_m) / grid->texel_m + corner.x + half_px),
                 vec4_of(y, from_middle_m(grid, 1, eye_m) / grid->texel_m + corner.y + half_px),
                 vec4_of(light, dvec3_dot(dvec3_subtract(eye_m, grid->anchor_m), light) +
                                    anchor_depth_m(grid, needs))},
        .sphere = vec4_of(dvec3_subtract(needs->sphere.center_m, eye_m), needs->sphere.radius_m),
        .across_m = vec3_of(dvec3_scale(dvec3_cross(y, light), 1 / area)),
        .down_m = vec3_of(dvec3_scale(dvec3_cross(light, x), 1 / area)),
        .texels_per_m = {(float)dvec3_length(x), (float)dvec3_dot(y, true_x), 0,
                         (float)dvec3_dot(y, true_y)},
    };
}
