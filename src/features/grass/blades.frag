#version 460
// Cuts blades out of a quad.
#include "features/grass/grass_gpu.h"
#include "scene/motion.glsl"

GPU_ARGS(GrassArgs)

#define VARYING in
#include "features/grass/varyings.glsl"

layout(location = 0) out uvec2 mark;
layout(location = 1) out vec4 motion_px;

// One of two sets of blades, which curve opposite ways. Returns the blade's hash, or 0 between
// them.
uint blade_at(uint set, out float along)
{
    float rise = on_quad.y;
    float count = 0.5 * float(args.blades);
    float curve = (set == 0U ? 0.42 : -0.42) * (rise * rise - 0.3);
    float place = (on_quad.x + curve + 2.0) * 0.5 * count + 0.5 * float(set);
    uint hash = hash_word(seed ^ uint(place) << 20U ^ set << 30U);
    vec4 own = unpackUnorm4x8(hash);
    // The outer ones are shorter, so that the quad's edge cuts none.
    float foot = (floor(place) + 0.5 - 0.5 * float(set)) * 2.0 / count - 2.0;
    float height =
        mix(0.55, 1.0, own.x) * min(1.0, 1.25 - 0.9 * abs(foot - (set == 0U ? 0.2 : -0.2)));
    along = rise / max(height, 1e-3);
    float aside = abs(fract(place) - 0.5 - (own.y - 0.5) * (0.25 + 0.45 * along));
    // Far blades widen, since those under a pixel would only flicker.
    float half_width = clamp(0.2 * on_quad.z * count, 0.075, 0.4);
    return aside < half_width * (1.0 - along * along * along) && abs(foot) < 0.95 ? hash | 1U : 0U;
}

void main()
{
    float along = on_quad.y;
    uint hash = 0x80000000U;
    if (args.blades > 0U) {
        hash = blade_at(0U, along);
        float other_along;
        uint other = blade_at(1U, other_along);
        along = hash != 0U ? along : other_along;
        hash = hash != 0U ? hash : other;
    }
    if (hash == 0U)
        discard;
    mark = uvec2(MARK_GRASS << MARK_KIND_SHIFT | uint(255.0 * saturate(0.5 * (along + on_quad.y))) |
                     (seed & 255U) << 8U | hash >> 24U << 16U,
                 0U);
    if (MOVES != 0U)
        motion_px.xy =
            stored_motion_px(position_at(gl_FragCoord.xy, depth_m_of(gl_FragCoord.z)), moved_m);
}
