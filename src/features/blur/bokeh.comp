#version 460
// Each pixel gathers over its own circle of confusion. Over that go the circles of nearer things,
// each as opaque as the share of the aperture that it hides. Nothing spreads over what is in front
// of it, so a sharp subject has no halo. Alpha is the radius by which the pixel was blurred.
#include "features/blur/edges.glsl"
#include "features/blur/layers.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(BokehArgs)

// By the golden angle.
const mat2 TURN = mat2(-0.73736888, 0.67549029, -0.67549029, -0.73736888);

// A spiral that is denser in its middle, which is all that small circles cover.
struct Spiral {
    vec2 center_px;
    float radius_px;
    float count;
    vec2 direction;
    vec2 shape;
};

struct Tap {
    vec2 uv; // in the layers
    float distance_px;
    float area_px2;
    float texel_px;
};

Spiral spiral_around(uvec2 pixel, float radius_px)
{
    float count = min(ceil(4.0 * square(radius_px)) + 8.0, args.most_taps);
    return Spiral(vec2(pixel) + 0.5, radius_px, count, vec2(1.0, 0.0), circle_px());
}

Tap next_tap(inout Spiral spiral, float index)
{
    float t = (index + 0.5) / spiral.count;
    Tap tap;
    tap.distance_px = spiral.radius_px * sqrt(t * (2.0 * t + 1.0) / 3.0);
    tap.area_px2 = PI * square(spiral.radius_px) * (4.0 * t + 1.0) / (3.0 * spiral.count);
    float widest_px = min(args.texel_per_spacing * sqrt(tap.area_px2), TEXEL_PER_DISTANCE * tap.distance_px);
    float finest_px = args.layers.smaller_y > 0.0 ? 1.0 : 2.0;
    // A float without its mantissa is the power of two below it.
    tap.texel_px = uintBitsToFloat(floatBitsToUint(clamp(widest_px, finest_px, COARSEST_TEXEL_PX)) &
                                   0x7F800000U);
    spiral.direction = TURN * spiral.direction;
    vec2 texel = (spiral.center_px + tap.distance_px * spiral.direction * spiral.shape) / tap.texel_px;
    texel = clamp(texel, vec2(0.5), ceil(view.size_px / tap.texel_px) - 0.5);
    tap.uv = (level_origin(args.layers, tap.texel_px) + texel) / args.layers.size_px;
    return tap;
}

// From one layer's half of `widths`.
float radius_px_of(Tap tap, vec2 width)
{
    return max(tap.texel_px * sqrt(width.y / max(width.x, 1e-12)), SHARP_PX);
}

float covers(Tap tap, float radius_px)
{
    return saturate((radius_px - tap.distance_px) * 2.0 / tap.texel_px + 0.5);
}

// How far a near thing is in front of the pixel, instead of part of its surface.
float in_front(float radius_px, float own_near_px)
{
    return saturate(3.0 * (radius_px / max(own_near_px, 1e-3) - 1.15));
}

// What lies farther than the pixel shows only within the pixel's own circle. Circles below
// `least_px` are left out.
vec3 behind_the_focus(uvec2 pixel, float own_px, float least_px, vec3 sharp)
{
    Spiral spiral = spiral_around(pixel, own_px);
    vec4 sum = 1e-6 * vec4(sharp, 1.0);
    for (float i = 0.0; i < spiral.count; i++) {
        Tap tap = next_tap(spiral, i);
        float radius_px = radius_px_of(tap, sample_linear(args.layers.widths, tap.uv).zw);
        float weight = covers(tap, radius_px) * tap.area_px2 / square(min(radius_px, own_px));
        sum += sample_linear(args.layers.farther, tap.uv) * weight * step(least_px, radius_px);
    }
    return sum.rgb / sum.a;
}

// What lies beside a near thing stands in for what it hides.
vec3 before_the_focus(uvec2 pixel, float own_px, vec3 sharp)
{
    Spiral spiral = spiral_around(pixel, own_px);
    vec4 sum = 1e-6 * vec4(sharp, 1.0);
    for (float i = 0.0; i < spiral.count; i++) {
        Tap tap = next_tap(spiral, i);
        float radius_px = radius_px_of(tap, sample_linear(args.layers.widths, tap.uv).xy);
        vec4 near = sample_linear(args.layers.nearer, tap.uv) * (1.0 - in_front(radius_px, own_px));
        sum += (near + sample_linear(args.layers.rest, tap.uv)) * tap.area_px2;
    }
    return sum.rgb / sum.a;
}

// Premultiplied.
vec4 nearer_things(uvec2 pixel, float own_near_px, float reach_px)
{
    Spiral spiral = spiral_around(pixel, 1.1 * reach_px + 0.5);
    vec4 sum = vec4(0.0);
    for (float i = 0.0; i < spiral.count; i++) {
        Tap tap = next_tap(spiral, i);
        vec2 width = sample_linear(args.layers.widths, tap.uv).xy;
        float radius_px = radius_px_of(tap, width);
        float weight = covers(tap, radius_px) * in_front(radius_px, own_near_px) * tap.area_px2 /
                       max(PI * square(radius_px), tap.area_px2);
        if (width.y * weight > 0.0)
            sum += sample_linear(args.layers.nearer, tap.uv) * weight;
    }
    return sum / max(sum.a, 1.0);
}

// Of a subject that is about in focus, before a backdrop that is not.
vec3 mended_rim(uvec2 pixel, Edge edge, float own_px, vec3 color)
{
    float backdrop_px = fetch(args.circles, beyond_edge(pixel, edge)).z;
    float need = saturate(backdrop_px - own_px - 1.0) * (1.0 - smoothstep(1.0, 2.5, own_px));
    if (need == 0.0)
        return color;
    vec3 backdrop = behind_the_focus(pixel, backdrop_px, 0.5 * (own_px + backdrop_px), color);
    return mix(color, with_backdrop(color, backdrop, args.color, pixel, edge), need);
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, uvec2(view.size_px))))
        return;
    vec3 color = min(fetch(args.color, pixel).rgb, LARGEST_COLOR);
    vec4 circle = fetch(args.circles, pixel);
    vec2 own_px = circle.xz;
    if (own_px.x > SHARP_PX)
        color = mix(color, before_the_focus(pixel, own_px.x, color), blurred_share(own_px.x, 1.0));
    else if (own_px.y > SHARP_PX)
        color = mix(color, behind_the_focus(pixel, own_px.y, 0.0, color),
                    blurred_share(own_px.y, 1.0));
    Edge edge = edge_from(circle.w, args.depth_texel_px);
    if (edge.outward != vec2(0.0))
        color = mended_rim(pixel, edge, own_px.x + own_px.y, color);

    float blur_px = own_px.x + own_px.y;
    float reach_px = sample_linear(args.reach, (vec2(pixel) + 0.5) * args.reach_uv_per_px).x;
    if (reach_px > SHARP_PX && in_front(reach_px, own_px.x) > 0.0) {
        vec4 over = nearer_things(pixel, own_px.x, reach_px);
        color = over.rgb + color * (1.0 - over.a);
        blur_px = mix(blur_px, reach_px, smoothstep(0.05, 0.45, over.a));
    }
    store(args.result, pixel, vec4(min(color, LARGEST_COLOR), blur_px));
}
