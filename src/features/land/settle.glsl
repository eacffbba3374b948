// A rasteriser rounds vertices to a 256th of a pixel, which is centimetres on far ground. This puts
// the ground truth's depth back on the triangles.
#include "scene/ground.glsl"
#include "scene/mud.glsl"

const int SETTLING_STEPS = 4;
const float SETTLED_M = 0.001;

// By the secant method along this pixel's line of sight, and no farther than a pixel is wide.
float settled_depth_m(float drawn_depth_m)
{
    float pixel_m = pixel_m_at(drawn_depth_m);
    if (mud_height_m(position_at(gl_FragCoord.xy, drawn_depth_m).xz) != 0.0)
        return drawn_depth_m;
    // Each is a change of depth, and how far that leaves the point above the ground.
    vec2 best_m = vec2(0.0, 1e20);
    vec2 last_m = vec2(0.0);
    float change_m = 0.0;
    for (int i = 0; i < SETTLING_STEPS && abs(best_m.y) > SETTLED_M; i++) {
        vec3 point_m = position_at(gl_FragCoord.xy, drawn_depth_m + change_m);
        vec2 tried_m = vec2(change_m, point_m.y - drawn_y_m(spot_at(point_m.xz)));
        if (abs(tried_m.y) > pixel_m || (i > 0 && tried_m.y == last_m.y))
            break;
        best_m = abs(tried_m.y) < abs(best_m.y) ? tried_m : best_m;
        change_m += tried_m.y * (i == 0 ? 1.0 : (tried_m.x - last_m.x) / (last_m.y - tried_m.y));
        change_m = clamp(change_m, -pixel_m, pixel_m);
        last_m = tried_m;
    }
    return drawn_depth_m + best_m.x;
}
