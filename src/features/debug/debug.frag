#version 460
// Writes premultiplied sRGB.
#include "features/debug/debug_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/ground.glsl"
#include "scene/land_gpu.h"

GPU_ARGS(DebugArgs)

layout(constant_id = 0) const uint SHOW = 0U;
layout(location = 0) out vec4 color;

#include "features/debug/images.glsl"
#include "shading/cascades.glsl"
#include "shading/clusters.glsl"

// The picture shows through, so that shapes can still be told.
vec4 tinted(vec3 tint)
{
    return 0.45 * vec4(tint, 1.0);
}

vec4 cluster_heat(vec2 pixel, float depth_m)
{
    uint count = 0U;
    if (args.lighting.clusters.light_count > 0U)
        FOR_EACH_LIGHT_AT(pixel, depth_m, count++)
    float heat = saturate(log2(max(float(count), 1.0)) / 6.0);
    return tinted(count == 0U ? vec3(0.0) : saturate(2.0 - abs(4.0 * heat - vec3(4.0, 2.0, 0.0))));
}

vec4 cascade_tint(vec3 relative_m)
{
    const vec3 tints[] = {{1.0, 0.0, 0.0}, {0.0, 1.0, 0.0}, {0.0, 0.0, 1.0}, {1.0, 1.0, 0.0}};
    vec4 weights = cascade_weights(cascade_room_m(uncurved(relative_m)));
    vec4 sum = vec4(0.0);
    for (int i = 3; i >= 0; i--)
        sum = mix(sum, tinted(tints[i]), weights[i]);
    return sum;
}

vec4 level_tint(uvec2 texel, vec3 relative_m)
{
    const vec3 tints[] = {
        {0.0, 1.0, 0.0}, {1.0, 1.0, 0.0}, {1.0, 0.0, 0.0}, {0.7, 0.0, 1.0}, {0.0, 0.4, 1.0}};
    int level = int(round(255.0 * fetch(args.subject, texel).r)) - 1;
    if (level < 0 && args.marks != 0U) {
        uint kind = texelFetch(word_textures[args.marks], ivec2(texel), 0).x >> MARK_KIND_SHIFT;
        if (kind == MARK_IMPOSTOR)
            return tinted(vec3(1.0));
        if (kind != MARK_NONE)
            level = drawn_level_at(spot_at(relative_m.xz));
    }
    return level < 0 ? vec4(0.0) : tinted(tints[level % 5]);
}

// A wire lies on its surface, so it shows if it is no farther than some pixel around it.
bool shows_wire(uvec2 texel)
{
    float farthest = 1.0;
    for (int i = 0; i < 9; i++) {
        ivec2 near = clamp(ivec2(texel) + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(view.size_px) - 1);
        farthest = min(farthest, fetch(args.depth, uvec2(near)).r);
    }
    float own = fetch(args.depth, texel).r;
    float wire = fetch(args.subject, texel).r;
    float slack_m = pixel_m_at(depth_m_of(wire));
    // The sky beside an outline would let all that is behind it through.
    return wire > 0.0 && (own == 0.0 || depth_m_of(wire) - slack_m <= depth_m_of(farthest > 0.0 ? farthest : own));
}

void main()
{
    if (SHOW < SHOW_CLUSTERS) {
        color = vec4(image_color(gl_FragCoord.xy), 1.0);
        return;
    }
    uvec2 texel = uvec2(gl_FragCoord.xy * view.size_px / args.size_px);
    vec2 pixel = vec2(texel) + 0.5;
    float depth = fetch(args.depth, texel).r;
    color = vec4(0.0, 0.0, 0.0, 0.45);
    if (SHOW == SHOW_WIRES)
        color = shows_wire(texel) ? vec4(0.35, 0.6, 0.5, 0.6) : vec4(0.0, 0.0, 0.0, 0.5);
    else if (depth > 0.0 && SHOW == SHOW_CLUSTERS)
        color = cluster_heat(pixel, depth_m_of(depth));
    else if (depth > 0.0 && SHOW == SHOW_CASCADES)
        color = cascade_tint(position_at(pixel, depth_m_of(depth)));
    else if (depth > 0.0)
        color = level_tint(texel, position_at(pixel, depth_m_of(depth)));
}
