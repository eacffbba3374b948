// Whether the ground hides something. Include it after GPU_ARGS, with a Horizon in `args.horizon`.
//
// A line of sight is stopped if it is proved to be above the ground at one distance, by a greatest
// height, and below it further on, by a least height, with no hole between.
#ifndef WOLD_SCENE_HORIZON_GLSL
#define WOLD_SCENE_HORIZON_GLSL

#include "scene/ground.glsl"
#include "scene/land_gpu.h"

layout(constant_id = 0) const uint HORIZON = HORIZON_OFF;

const float STEEPEST = 1e30;
const float WIDEST_HALF_WEDGE_RAD = 0.04;

// All the lines of sight between two azimuths. A slope is metres up for each metre out.
struct Wedge {
    vec4 sides; // two directions, in x and z
    vec2 middle;
    float half_rad;
    float bulge; // of the arc between them
    float clear; // steeper ones have been above the ground since the last hole
    vec2 blocked;
};

vec2 turned(vec2 direction, float angle_rad)
{
    return direction * cos(angle_rad) + vec2(-direction.y, direction.x) * sin(angle_rad);
}

// Whether all of the near plane is above the ground.
bool starts_clear()
{
    float radius_m = args.horizon.near_radius_m;
    vec2 bounds_m = drawn_bounds_m(spot_at(vec2(-radius_m)), spot_at(vec2(radius_m)));
    float steepest = 1.5 * (bounds_m.y - bounds_m.x) / min(GRID.cell_m.x, GRID.cell_m.y);
    return bounds_m.y + GRID.origin_m.y < -radius_m ||
           (!is_void(bounds_m.x) && drawn_y_m(spot_at(vec2(0.0))) < -radius_m * (1.0 + steepest));
}

Wedge start_wedge(vec2 middle, float half_rad)
{
    return Wedge(vec4(turned(middle, -half_rad), turned(middle, half_rad)), middle, half_rad,
                 1.0 / cos(half_rad), starts_clear() ? -STEEPEST : STEEPEST,
                 vec2(STEEPEST, -STEEPEST));
}

float ring_end_m(uint ring)
{
    return args.horizon.first_ring_m * exp(float(ring) * args.horizon.log_ring_ratio);
}

// The least y of the drawn ground along an arc across the wedge. The arc is mostly narrower than a
// cell, so this is far closer than a square's least height. `range_m` is that of the heights
// around.
float arc_bottom_m(Wedge wedge, float distance_m, float range_m, vec2 cells_m)
{
    float aside_m = (wedge.half_rad + 2e-6) * distance_m;
    float steepest =
        range_m * length(1.0 / cells_m) + 3.0 * view.curvature * (distance_m + length(cells_m));
    return drawn_y_m(spot_at(wedge.middle * distance_m)) - GRID.mud.deepest_m - aside_m * steepest;
}

void march_ring(uint ring, inout Wedge wedge)
{
    vec2 ends_m = vec2(ring > 0U ? ring_end_m(ring - 1U) : 0.0, ring_end_m(ring));
    vec4 near_m = wedge.sides * (0.9999 * ends_m.x);
    vec4 far_m = wedge.sides * (1.0001 * ends_m.y * wedge.bulge);
    vec2 low = spot_at(min(min(near_m.xy, near_m.zw), min(far_m.xy, far_m.zw)));
    vec2 high = spot_at(max(max(near_m.xy, near_m.zw), max(far_m.xy, far_m.zw)));
    vec2 bounds_m = drawn_bounds_m(low, high);
    if (is_void(bounds_m.x)) {
        wedge.clear = STEEPEST;
        return;
    }
    // A triangle cuts under the curve, by no more than its own corners drop.
    float cell_m = length(GRID.cell_m) * float(2 << drawn_level_at(high));
    float bottom_m = bounds_m.x + GRID.origin_m.y - GRID.mud.deepest_m -
                     view.curvature * square(ends_m.y + cell_m);
    float top_m = bounds_m.y + GRID.origin_m.y - view.curvature * square(ends_m.x);
    vec2 per_m = 1.0 / max(ends_m, args.horizon.first_ring_m);
    vec2 found =
        vec2(min(wedge.clear, top_m * per_m.x), max(bottom_m * per_m.x, bottom_m * per_m.y));
    // A level's last cells may be narrow, and so steeper.
    int finest = finest_level_in(low, high);
    if (is_on_grid(high + float(2 << drawn_level_at(high))))
        found.y = max(found.y, per_m.y * arc_bottom_m(wedge, ends_m.y, bounds_m.y - bounds_m.x,
                                                      GRID.cell_m * float(1 << finest)));
    wedge.clear = min(found.x, top_m * per_m.y);
    if (found.x >= found.y)
        return;
    if (found.x <= wedge.blocked.y && found.y >= wedge.blocked.x)
        wedge.blocked = vec2(min(found.x, wedge.blocked.x), max(found.y, wedge.blocked.y));
    else if (found.y > wedge.blocked.y)
        wedge.blocked = found;
}

bool covers(vec2 blocked, vec2 slopes)
{
    return blocked.x < slopes.x && slopes.y < blocked.y;
}

// A wide wedge would find only the lowest ground across it, so it is marched in parts.
bool march_blocks(vec2 direction, float half_rad, uint last_ring, vec2 slopes)
{
    float parts = ceil(half_rad / WIDEST_HALF_WEDGE_RAD);
    for (float part = 0.5; part < parts; part++) {
        Wedge wedge = start_wedge(turned(direction, (2.0 * part / parts - 1.0) * half_rad),
                                  half_rad / parts + 1e-5);
        for (uint ring = 0U; ring <= last_ring && !covers(wedge.blocked, slopes); ring++)
            march_ring(ring, wedge);
        if (!covers(wedge.blocked, slopes))
            return false;
    }
    return true;
}

// Azimuths that are in no sector are out of view.
bool table_blocks(vec2 direction, float half_rad, uint last_ring, vec2 slopes)
{
    vec2 ahead = args.horizon.ahead;
    float azimuth_rad = atan(dot(direction, vec2(-ahead.y, ahead.x)), dot(direction, ahead));
    vec2 sectors = floor((azimuth_rad + vec2(-half_rad, half_rad)) / args.horizon.sector_rad) +
                   float(HORIZON_SECTORS / 2U);
    if (args.horizon.sector_rad * float(HORIZON_SECTORS) < 1.5 * PI)
        sectors = clamp(sectors, 0.0, float(HORIZON_SECTORS - 1U));
    for (int sector = int(sectors.x); sector <= int(sectors.y); sector++)
        if (!covers(args.horizon.blocked
                        .at[last_ring * HORIZON_SECTORS + uint(sector) % HORIZON_SECTORS],
                    slopes))
            return false;
    return true;
}

// An upright cylinder. What shows of it may lie in a slab that faces the eye, as a card does.
struct Hideable {
    vec3 center_m;
    float radius_m;
    float half_height_m;
    float half_slab_m;
    float margin_px; // for rounding, and for the width of lines and points
};

// Only rings that end before it count, so it cannot hide itself.
bool ground_blocks(Hideable thing)
{
    vec3 center_m = thing.center_m;
    float margin_m =
        thing.margin_px * pixel_m_at(length(center_m) + thing.radius_m + thing.half_height_m);
    float radius_m = thing.radius_m + margin_m;
    float distance_m = length(center_m.xz);
    if (radius_m > 0.7 * distance_m || distance_m - radius_m <= args.horizon.first_ring_m)
        return false;
    vec2 per_m = 1.0 / (distance_m + vec2(-1.0, 1.0) * min(thing.half_slab_m + margin_m, radius_m));
    vec2 bottoms = (center_m.y - thing.half_height_m - margin_m) * per_m;
    vec2 tops = (center_m.y + thing.half_height_m + margin_m) * per_m;
    vec2 slopes = vec2(min(bottoms.x, bottoms.y), max(tops.x, tops.y));
    float rings =
        log((distance_m - radius_m) / args.horizon.first_ring_m) / args.horizon.log_ring_ratio;
    uint last_ring = min(uint(max(rings - 0.01, 0.0)), HORIZON_RINGS - 1U);
    float half_rad = asin(radius_m / distance_m) + 2e-4;
    return HORIZON == HORIZON_TABLE
               ? table_blocks(center_m.xz / distance_m, half_rad, last_ring, slopes)
               : march_blocks(center_m.xz / distance_m, half_rad, last_ring, slopes);
}

// `slot` is its own word of `seen_in`.
bool is_behind_hills(uint slot, Hideable thing)
{
    if (HORIZON == HORIZON_OFF)
        return false;
    if (ground_blocks(thing))
        return args.horizon.frame - args.horizon.seen_in.at[slot] > HORIZON_GRACE_FRAMES;
    args.horizon.seen_in.at[slot] = args.horizon.frame;
    return false;
}

// For a relative box, which is not yet curved.
bool chunk_may_be_seen(uint slot, vec3 low_m, vec3 high_m)
{
    low_m.y -= drop_m(max(abs(low_m.xz), abs(high_m.xz)));
    high_m.y -= drop_m(clamp(vec2(0.0), low_m.xz, high_m.xz));
    vec3 center_m = 0.5 * (low_m + high_m);
    vec3 half_m = 0.5 * (high_m - low_m) + 1e-6 * length(center_m);
    float radius_m = length(half_m.xz);
    return box_in_frustum(center_m, half_m) &&
           !(HORIZON >= HORIZON_MARCH_CHUNKS &&
             is_behind_hills(slot, Hideable(center_m, radius_m, half_m.y, radius_m, 1.0)));
}

#endif
