#version 460
// Averages the occlusion of 4 by 4 texels, as far as they lie on this one's plane.
#include "features/screen/screen_passes_gpu.h"
#include "shading/screen.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(OcclusionArgs)

float gentler(float a, float b)
{
    return abs(a) < abs(b) ? a : b;
}

void main()
{
    vec2 size = ceil(0.5 * view.size_px);
    vec2 texel = vec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, size)))
        return;
    vec4 quads[4];
    for (uint i = 0U; i < 4U; i++)
        quads[i] = gather(args.half_depth, (texel + 2.0 * vec2(i % 2U, i / 2U)) / size).wzxy;
    float own = quads[0].w;
    vec2 slope = vec2(gentler(own - quads[0].z, quads[1].z - own),
                      gentler(own - quads[0].y, quads[2].y - own));
    float tolerance = stored_per_m(own) * 12.0 * pixel_m_at(depth_m_of(max(own, 1e-12))) + 1e-30;

    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (uint i = 0U; own > 0.0 && i < 4U; i++) {
        vec2 corner = 2.0 * vec2(i % 2U, i / 2U) - 1.0;
        vec4 expected = own + dot(slope, corner) + vec4(0.0, slope, slope.x + slope.y);
        vec4 weights = saturate(2.0 - abs(quads[i] - expected) / tolerance);
        float weight = dot(weights, vec4(1.0));
        sum += sample_weighted(args.noisy, texel + corner, size, weights) * weight;
        total += weight;
    }
    store(args.result, uvec2(texel), sum / max(total, 1e-6));
}
