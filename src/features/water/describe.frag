#version 460
// The ground truth of water, which counts as opaque: it has the colour of its bottomless depths.
#include "features/water/common.glsl"

#include "features/water/find.glsl"
#include "features/water/surface.glsl"
#include "scene/motion.glsl"
#include "shading/truth.glsl"

void describe_water(Found found, vec2 pixel)
{
    WaterBody body;
    float foam;
    Surface surface = ruffled_water(found, pixel, body, foam);
    surface.base_color = body.deep_color;
    if (found.kind == SEEN_FROM_BELOW)
        surface.normal = -surface.normal;
    else
        float_on(body, foam, pixel, surface);
    vec2 flowed_m = body.flow_m_per_s * args.elapsed_s;
    vec2 motion = camera_motion(pixel / view.size_px, found.surface_m) +
                  own_motion(surface.relative_m, vec3(flowed_m.x, 0.0, flowed_m.y));
    describe(surface, found.surface_m, FIRST_WATER_ID + found.body, CLASS_WATER,
             motion * view.size_px);
}

// Lavapipe goes on reading buffers after a discard, and there may be puddles but no bodies.
void main()
{
    vec2 pixel = gl_FragCoord.xy;
    Found found = find_water(pixel, fetch(args.depth, uvec2(pixel)).r);
    // From below, what is in the water may come before its surface.
    if (found.kind >= SEEN_FROM_ABOVE && found.surface_m < found.bed_m)
        describe_water(found, pixel);
    else
        discard;
}
