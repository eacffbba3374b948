#version 460
// Blends each pixel's jittered sample with its history, after Karis, "High Quality Temporal
// Supersampling" (2014), and Salvi, "An Excursion in Temporal Supersampling" (2016).
#include "base/maths.glsl"
#include "features/antialiasing/antialiasing_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/motion.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(TemporalArgs)

layout(constant_id = 0) const uint UPSCALES = 0U;

// Resampling blurs a history that moves, so it keeps fewer samples.
const float SAMPLES_AT_REST = 24.0;
const float SAMPLES_IN_MOTION = 8.0;

const mat3 YCOCG_FROM_RGB = mat3(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
const mat3 RGB_FROM_YCOCG = mat3(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0);

// The 3 by 3 samples around a pixel. Colours are in YCoCg.
struct Neighbours {
    vec3 mean;
    vec3 deviation;
    vec3 own;      // this pixel's estimate
    float weight;  // of that, where 1 is one sample within the pixel
    vec3 blurred;  // for a pixel that has little history
    float nearest; // the greatest depth value
    vec2 nearest_px;
};

Neighbours neighbours_of(vec2 screen)
{
    vec2 at_px = screen * view.size_px - view.jitter_px;
    float sharpness = square(args.size_px.y / view.size_px.y);
    Neighbours n = Neighbours(vec3(0.0), vec3(0.0), vec3(0.0), 1.0, vec3(0.0), -1.0, vec2(0.0));
    vec4 sharp = vec4(0.0);
    vec4 wide = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 pixel =
            clamp(floor(at_px) + vec2(i % 3 - 1, i / 3 - 1), vec2(0.0), view.size_px - 1.0);
        vec3 color = YCOCG_FROM_RGB * min(fetch(args.color, uvec2(pixel)).rgb, args.largest_value);
        n.mean += color;
        n.deviation += color * color;
        n.own = i == 4 ? color : n.own;
        float depth = fetch(args.depth, uvec2(pixel)).r;
        n.nearest_px = depth > n.nearest ? pixel : n.nearest_px;
        n.nearest = max(depth, n.nearest);
        if (UPSCALES != 0U) {
            vec2 away_px = pixel + 0.5 - at_px;
            sharp += vec4(color, 1.0) * (exp(-4.5 * sharpness * dot(away_px, away_px)) + 1e-20);
            wide += vec4(color, 1.0) * exp(-2.5 * dot(away_px, away_px));
        }
    }
    n.mean /= 9.0;
    n.deviation = sqrt(max(n.deviation / 9.0 - n.mean * n.mean, 0.0));
    n.blurred = UPSCALES != 0U ? wide.rgb / wide.a : n.own;
    if (UPSCALES != 0U) {
        n.own = sharp.rgb / sharp.a;
        n.weight = sharp.a;
    }
    return n;
}

// Catmull-Rom from five bilinear taps; the four corners weigh too little to be read (Jimenez,
// "Filmic SMAA", 2016).
vec4 history_at(vec2 at_px)
{
    vec2 middle = floor(at_px - 0.5) + 0.5;
    vec2 f = at_px - middle;
    vec2 before = f * (-0.5 + f * (1.0 - 0.5 * f));
    vec2 after = f * f * (-0.5 + 0.5 * f);
    vec2 inner = 1.0 - before - after;
    vec2 uv = (middle + f * (0.5 + f * (2.0 - 1.5 * f)) / inner) / args.size_px;
    vec2 low = (middle - 1.0) / args.size_px;
    vec2 high = (middle + 2.0) / args.size_px;
    vec4 arms = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
    vec4 center = sample_linear(args.history, uv);
    vec3 sum = center.rgb * (inner.x * inner.y) +
               sample_linear(args.history, vec2(low.x, uv.y)).rgb * arms.x +
               sample_linear(args.history, vec2(high.x, uv.y)).rgb * arms.y +
               sample_linear(args.history, vec2(uv.x, low.y)).rgb * arms.z +
               sample_linear(args.history, vec2(uv.x, high.y)).rgb * arms.w;
    return vec4(max(sum / (inner.x * inner.y + dot(arms, vec4(1.0))), 0.0), center.a);
}

// Towards the mean, until it is within a deviation of it. The box also holds the pixel's own
// colour, or a star would be dimmed for being unlike its neighbours.
vec3 clipped(vec3 history, Neighbours n, float slack)
{
    vec3 low = min(n.mean - n.deviation, n.own) - slack;
    vec3 high = max(n.mean + n.deviation, n.own) + slack;
    vec3 away = history - n.mean;
    vec3 room = mix(n.mean - low, high - n.mean, greaterThan(away, vec3(0.0))) + 0.01 * n.mean.x;
    return n.mean + away / max(max3(abs(away) / max(room, 1e-20)), 1.0);
}

// A mild weighting tames sparkles, and leaves an edge in the exposure's range where it is.
float weight_of(vec3 ycocg)
{
    return 1.0 / (1.0 + 0.25 * ycocg.x);
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(vec2(pixel), args.size_px)))
        return;
    if (pixel == uvec2(0U))
        args.pre_exposure_kept.at[0] = floatBitsToUint(args.exposure.at[0].pre_exposure);
    vec2 screen = (vec2(pixel) + 0.5) / args.size_px;
    Neighbours n = neighbours_of(screen);

    // An edge moves with the nearer of its two sides.
    vec2 turning_px = sky_motion(screen) * args.size_px;
    vec2 motion_px = turning_px;
    if (n.nearest > 0.0)
        motion_px = camera_motion(screen, depth_m_of(n.nearest)) * args.size_px;
    if (args.motion != 0U)
        motion_px += fetch(args.motion, uvec2(n.nearest_px)).xy * (args.size_px / view.size_px);
    vec4 notes = vec4(clamp(motion_px - turning_px, -1e4, 1e4), 0.0, log2(max(n.nearest, 1e-20)));

    vec2 before_px = vec2(pixel) + 0.5 - motion_px;
    vec4 history = vec4(n.blurred, 0.0);
    if (args.history != 0U && clamp(before_px, vec2(0.0), args.size_px - 0.01) == before_px) {
        float gain =
            args.exposure.at[0].pre_exposure / uintBitsToFloat(args.pre_exposure_before.at[0]);
        vec4 notes_before = fetch(args.notes_before, uvec2(before_px));
        history = history_at(before_px);
        history.rgb = YCOCG_FROM_RGB * min(history.rgb * gain, args.largest_value);

        // What moved otherwise was another surface. Clipping cannot tell that on a detailed wall.
        float parallax_px = length(notes.xy);
        float same =
            saturate(1.0 - 3.0 * (distance(notes.xy, notes_before.xy) - 0.2 - 0.3 * parallax_px));
        float speed_px = length(motion_px);
        history.a = same * min(history.a,
                               mix(SAMPLES_AT_REST, SAMPLES_IN_MOTION, saturate(4.0 * speed_px)));

        // Something thinner than a pixel is missed in some frames, and would then be clipped away.
        // It is known by depth that comes and goes, and is allowed as much as it has flickered.
        float steady = same * saturate(1.0 - 10.0 * parallax_px);
        float flicker = notes_before.z * gain * steady;
        notes.z = 0.93 * flicker;
        if (abs(notes.w - notes_before.w) > 0.07)
            notes.z = max(notes.z, steady * distance(history.rgb, n.own));
        history.rgb = clipped(history.rgb, n, 2.0 * flicker);
    }
    // With too little history for its sharp estimate, a pixel leans on the blurred one.
    float lacking = UPSCALES != 0U ? max(0.5 - history.a, 0.0) : 0.0;
    vec4 sum = vec4(history.rgb, 1.0) * (history.a * weight_of(history.rgb)) +
               vec4(n.own, 1.0) * (n.weight * weight_of(n.own)) +
               vec4(n.blurred, 1.0) * (lacking * weight_of(n.blurred));
    vec3 color = clamp(RGB_FROM_YCOCG * sum.rgb / max(sum.a, 1e-30), 0.0, args.largest_value);
    store(args.result, pixel, vec4(color, history.a + n.weight));
    store(args.notes, pixel, vec4(notes.xy, min(notes.z, LARGEST_COLOR), notes.w));
}
