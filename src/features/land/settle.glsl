// A rasteriser rounds vertices to a 256th of a pixel, which is centimetres on far ground, and can
// give a triangle that is seen edge on any depth. This puts the ground truth back on the triangles.
#include "scene/ground.glsl"
#include "scene/mud.glsl"

const int SECANT_STEPS = 4;
const int MARCHING_STEPS = 256;
const float SETTLED_M = 0.001;
const float ASTRAY_M = 0.008;

// A depth on this pixel's line of sight, and how far that point is above the ground, or void.
vec2 sounding_at(float depth_m)
{
    vec3 point_m = position_at(gl_FragCoord.xy, depth_m);
    vec2 spot = spot_at(point_m.xz);
    float ground_m = is_on_grid(spot) ? drawn_y_m(spot) : GROUND_VOID;
    return vec2(depth_m, is_void(ground_m) ? GROUND_VOID : point_m.y - ground_m);
}

float depth_between_m(vec2 a, vec2 b)
{
    return a.x + (b.x - a.x) * a.y / (a.y - b.y);
}

// The best within a pixel's width.
vec2 sounding_near(float drawn_depth_m)
{
    float pixel_m = pixel_m_at(drawn_depth_m);
    vec2 best = vec2(drawn_depth_m, GROUND_VOID);
    vec2 last = best;
    float depth_m = drawn_depth_m;
    for (int i = 0; i < SECANT_STEPS && abs(best.y) > SETTLED_M; i++) {
        vec2 tried = sounding_at(depth_m);
        if (is_void(tried.y) || tried.y == last.y)
            break;
        best = abs(tried.y) < abs(best.y) ? tried : best;
        depth_m = i == 0 ? depth_m + sign(tried.y) * pixel_m / 64.0 : depth_between_m(tried, last);
        depth_m = clamp(depth_m, drawn_depth_m - pixel_m, drawn_depth_m + pixel_m);
        last = tried;
    }
    return best;
}

// For the few lines of sight that in truth pass a crest: on to where they meet the ground.
float marched_depth_m(vec2 start)
{
    vec2 short_of = start;
    vec2 past = vec2(0.0);
    for (int i = 0; i < MARCHING_STEPS; i++) {
        float step_m = max(pixel_m_at(short_of.x) * (1.0 + float(i)) / 16.0, abs(short_of.y));
        vec2 tried = sounding_at(past.y == 0.0 ? short_of.x + sign(start.y) * step_m
                                 : i % 2 == 0  ? depth_between_m(short_of, past)
                                               : 0.5 * (short_of.x + past.x));
        if (is_void(tried.y) || tried.x < view.near_m)
            break;
        if (abs(tried.y) <= 0.5 * ASTRAY_M)
            return tried.x;
        if (tried.y * start.y > 0.0)
            short_of = tried;
        else
            past = tried;
    }
    return past.y == 0.0 ? start.x : short_of.x;
}

float settled_depth_m(float drawn_depth_m)
{
    if (mud_site_at(position_at(gl_FragCoord.xy, drawn_depth_m).xz).tile != 0U)
        return drawn_depth_m;
    vec2 best = sounding_near(drawn_depth_m);
    // Far enough away, a float itself is coarser than that.
    bool astray = !is_void(best.y) && abs(best.y) > max(ASTRAY_M, 1e-7 * abs(best.x));
    return astray ? marched_depth_m(best) : best.x;
}
