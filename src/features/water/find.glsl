// Where a line of sight meets water. Include it after common.glsl.
#include "scene/water.glsl"

// A pond may stand in mud that has the same level, and then it is the pond that shows.
const float SAME_LEVEL_M = 0.05;

// A puddle's surface is sought no further back than this from its bed.
const float WIDEST_PUDDLE_M = 4.0;

// How much deeper a line of sight first crosses a level, which the planet's curve makes a parabola.
float crossing_m(Sight sight, float above_m)
{
    float bend = view.curvature * dot(sight.step_m.xz, sight.step_m.xz);
    float rise = sight.step_m.y + 2.0 * view.curvature * dot(sight.start_m.xz, sight.step_m.xz);
    float discriminant = rise * rise - 4.0 * bend * above_m;
    float divisor = sqrt(max(discriminant, 0.0)) + (above_m < 0.0 ? rise : -rise);
    return discriminant >= 0.0 && divisor > 1e-9 ? min(2.0 * abs(above_m) / divisor, NOWHERE_M)
                                                 : NOWHERE_M;
}

// Water has lapped higher in some places than in others.
float wetness_of(WaterBody body, vec3 middle_m, vec3 point_m)
{
    float bands = (uncurved(point_m).y - middle_m.y) / max(body.wet_band_m, 1e-9);
    if (bands < -0.5 || bands > 1.0)
        return 0.0;
    float top = 0.6 + 0.4 * water_noise(point_m.xz + args.eye_m, 4.0).x;
    return (1.0 - smoothstep(0.5 * top, top, bands)) *
           saturate(-outside_m(body, point_m.xz - middle_m.xz) / 0.2);
}

// The sight starts at the near plane.
void meet_body(uint index, Sight sight, vec3 bed_m, inout Found found)
{
    WaterBody body = args.bodies.at[index];
    vec3 middle_m = relative_to_eye(body.place);
    float above_m = uncurved(sight.start_m).y - middle_m.y;
    float deeper_m = crossing_m(sight, above_m);
    float surface_m = view.near_m + deeper_m;
    if (above_m < 0.0 && outside_m(body, sight.start_m.xz - middle_m.xz) < 0.0) {
        if (found.kind != SEEN_FROM_BELOW || surface_m < found.surface_m)
            found = Found(surface_m, found.bed_m, index, SEEN_FROM_BELOW, 0.0);
    } else if (above_m >= 0.0 && found.kind != SEEN_FROM_BELOW &&
               surface_m < min(found.surface_m, found.bed_m) &&
               outside_m(body, sight.start_m.xz + sight.step_m.xz * deeper_m - middle_m.xz) < 0.0) {
        found = Found(surface_m, found.bed_m, index, SEEN_FROM_ABOVE, 0.0);
    } else {
        found.kind = max(found.kind, wetness_of(body, middle_m, bed_m));
    }
}

// The water table may slope with the ground, so it is taken as straight between two points.
void meet_puddle(Sight sight, vec3 bed_m, inout Found found)
{
    float level_m = mud_water_y_m(bed_m.xz);
    float under_m = level_m - bed_m.y;
    if (under_m <= 0.0)
        return;
    float back_m = min(under_m / max(-sight.step_m.y, 1e-6), WIDEST_PUDDLE_M);
    vec3 back_point_m = bed_m - sight.step_m * back_m;
    // Where the table ends it plunges.
    float back_level_m = mud_water_y_m(back_point_m.xz);
    if (abs(back_level_m - level_m) > 0.5 * distance(back_point_m.xz, bed_m.xz) + 1e-3)
        back_level_m = level_m;
    float gained_m = under_m + back_point_m.y - back_level_m;
    back_m = gained_m > 1e-3 * under_m ? back_m * under_m / gained_m : WIDEST_PUDDLE_M;
    float surface_m = max(found.bed_m - back_m, view.near_m);
    if (found.kind != SEEN_FROM_ABOVE ||
        (surface_m - found.surface_m) * sight.step_m.y > SAME_LEVEL_M)
        found = Found(surface_m, found.bed_m, PUDDLE, SEEN_FROM_ABOVE, 0.0);
}

// `stored` is from the depth buffer.
Found find_water(vec2 pixel, float stored)
{
    Found found = Found(NOWHERE_M, stored > 0.0 ? depth_m_of(stored) : NOWHERE_M, 0U, 0.0, 0.0);
    if (is_first_person(stored))
        return found;
    vec3 bed_m = position_at(pixel, found.bed_m);
    Sight sight = Sight(position_at(pixel, view.near_m),
                        view_ray((pixel + view.jitter_px) / view.size_px));
    for (uint word = 0U; word < args.seen_words; word++)
        for (uint bits = args.seen[word]; bits != 0U; bits &= bits - 1U)
            meet_body(32U * word + uint(findLSB(bits)), sight, bed_m, found);
    if (args.with_puddles != 0U && stored > 0.0 && found.kind != SEEN_FROM_BELOW)
        meet_puddle(sight, bed_m, found);
    return found;
}
