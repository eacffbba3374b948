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

const float DEPTH_TOLERANCE = 0.07; // of its logarithm: 5%
const float SKY_LOG_DEPTH = 100.0;
const float RESTLESS_FRAMES = 12.0;

// Where the neighbours differ by less than this, there is no detail to keep sharp.
const float FLAT_SHARE = 0.02;

const mat3 YCOCG_FROM_RGB = mat3(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
const mat3 RGB_FROM_YCOCG = mat3(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0);

// Three samples side by side. Colours are in YCoCg.
struct Row {
    vec3 colors[3];
    vec3 nearest; // the greatest depth value, and its pixel
    float farthest;
};

Row row_at(vec2 middle_px)
{
    Row row;
    row.nearest = vec3(-1.0);
    row.farthest = 1.0;
    for (int i = 0; i < 3; i++) {
        vec2 pixel = clamp(middle_px + vec2(i - 1, 0), vec2(0.0), view.size_px - 1.0);
        row.colors[i] =
            YCOCG_FROM_RGB * min(fetch(args.color, uvec2(pixel)).rgb, args.largest_value);
        float depth = fetch(args.depth, uvec2(pixel)).r;
        row.nearest = depth > row.nearest.x ? vec3(depth, pixel) : row.nearest;
        row.farthest = min(row.farthest, depth);
    }
    return row;
}

// What the 3 by 3 samples around a pixel say.
struct Neighbours {
    vec3 mean;
    vec3 deviation;
    vec3 own;     // this pixel's estimate
    float weight; // of that, where 1 is one sample within the pixel
    vec3 blurred; // for a pixel that has little history
    vec3 nearest;
    float farthest;
};

// The pixel's centre is `within` the middle sample's pixel, from 0 to 1.
Neighbours neighbours_of(Row rows[3], vec2 within)
{
    float sharpness = square(args.size_px.y / view.size_px.y);
    Neighbours n = Neighbours(vec3(0.0), vec3(0.0), rows[1].colors[1], 1.0, rows[1].colors[1],
                              vec3(-1.0), 1.0);
    vec4 sharp = vec4(0.0);
    vec4 wide = vec4(0.0);
    for (int y = 0; y < 3; y++) {
        n.nearest = rows[y].nearest.x > n.nearest.x ? rows[y].nearest : n.nearest;
        n.farthest = min(n.farthest, rows[y].farthest);
        for (int x = 0; x < 3; x++) {
            vec3 color = rows[y].colors[x];
            vec2 away_px = vec2(x, y) - 0.5 - within;
            n.mean += color;
            n.deviation += color * color;
            sharp += vec4(color, 1.0) * (exp(-4.5 * sharpness * dot(away_px, away_px)) + 1e-20);
            wide += vec4(color, 1.0) * exp(-2.5 * dot(away_px, away_px));
        }
    }
    n.mean /= 9.0;
    n.deviation = sqrt(max(n.deviation / 9.0 - n.mean * n.mean, 0.0));
    if (UPSCALES != 0U) {
        n.own = sharp.rgb / sharp.a;
        n.weight = sharp.a;
        n.blurred = wide.rgb / wide.a;
    }
    return n;
}

struct History {
    vec3 color;
    float samples;
};

// Catmull-Rom from five bilinear taps; the four corners weigh too little to be read (Jimenez,
// "Filmic SMAA", 2016). It may not fall far below those taps, or a highlight would ring with black.
History history_at(vec2 at_px, bool sharp)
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
    vec3 least = center.rgb;

    vec3 sum = center.rgb;
    if (sharp) {
        vec2 places[4] =
            vec2[](vec2(low.x, uv.y), vec2(high.x, uv.y), vec2(uv.x, low.y), vec2(uv.x, high.y));
        sum *= inner.x * inner.y;
        for (int i = 0; i < 4; i++) {
            vec3 tap = sample_linear(args.history, places[i]).rgb;
            sum += tap * arms[i];
            least = min(least, tap);
        }
        sum = max(sum / (inner.x * inner.y + dot(arms, vec4(1.0))), 0.8 * least);
    }
    float gain = args.exposure.at[0].pre_exposure / uintBitsToFloat(args.pre_exposure_before.at[0]);
    return History(YCOCG_FROM_RGB * min(sum * gain, args.largest_value), center.a);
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

// What a pixel remembers besides its colour.
struct Notes {
    vec2 parallax_px; // its motion, less that of the sky
    float log_depth;
    // Something thinner than a pixel is missed in some frames. That shows as depth that comes and
    // goes.
    float restless_frames; // until it counts as steady again
    float flicker;         // of its colour meanwhile, as a share below 1
};

Notes notes_at(vec2 at_px)
{
    vec4 held = fetch(args.notes_before, uvec2(at_px));
    return Notes(held.xy, held.z, floor(held.w), fract(held.w));
}

float moves_alike(Notes before, Notes now)
{
    return saturate(1.0 - 3.0 * (distance(now.parallax_px, before.parallax_px) - 0.2 -
                                 0.3 * length(now.parallax_px)));
}

// Returns how much of the history is of the same surface. Clipping cannot tell that on a detailed
// wall.
float compare_notes(Notes before, float expected_log_depth, float flicker, inout Notes now)
{
    float same = moves_alike(before, now);
    float deeper = expected_log_depth - before.log_depth;
    bool restless = abs(deeper) > DEPTH_TOLERANCE;
    if (deeper > DEPTH_TOLERANCE && before.restless_frames == 0.0)
        same = 0.0;
    now.restless_frames = restless ? RESTLESS_FRAMES : max(before.restless_frames - 1.0, 0.0);
    if (now.restless_frames > 0.0)
        now.flicker = min(max(before.flicker, restless ? flicker : 0.0), 0.95) * same *
                      saturate(1.0 - 10.0 * length(now.parallax_px));
    return same;
}

// Whether all the neighbours lie before what was there. That is no thin thing, and would otherwise
// take a dozen frames to show.
bool has_appeared(Neighbours n, Notes before, Notes now, float expected_log_depth)
{
    if (n.farthest <= 0.0 || expected_log_depth > before.log_depth - DEPTH_TOLERANCE)
        return false;
    float log_farthest = log2(max(depth_m_of(n.farthest) - min(view.near_m, 0.0), 1e-12));
    return expected_log_depth + log_farthest - now.log_depth < before.log_depth - DEPTH_TOLERANCE;
}

// The history that a pixel may use, and how many samples it stands for.
vec4 usable_history(Neighbours n, vec2 before_px, vec2 motion_px, float expected_log_depth,
                    inout Notes notes)
{
    Notes before = notes_at(before_px);
    if (has_appeared(n, before, notes, expected_log_depth))
        return vec4(n.blurred, 0.0);
    History history = history_at(before_px, max3(n.deviation) > FLAT_SHARE * n.mean.x);
    float brightness = history.color.x + n.own.x + 1e-20;
    float same = compare_notes(before, expected_log_depth,
                               distance(history.color, n.own) / brightness, notes);
    float speed_px = length(motion_px);
    // The filter reaches a pixel further, into what this one is coming out from behind.
    if (speed_px > 0.01 && same > 0.0) {
        Notes beside =
            notes_at(clamp(before_px - motion_px / speed_px, vec2(0.0), args.size_px - 1.0));
        if (beside.log_depth < expected_log_depth - DEPTH_TOLERANCE)
            same = min(same, moves_alike(beside, notes));
    }
    float samples = same * min(history.samples,
                               mix(SAMPLES_AT_REST, SAMPLES_IN_MOTION, saturate(4.0 * speed_px)));

    return vec4(clipped(history.color, n, notes.flicker * brightness), samples);
}

void resolve(uvec2 pixel, Neighbours n)
{
    // An edge moves with the nearer of its two sides.
    vec2 screen = (vec2(pixel) + 0.5) / args.size_px;
    vec2 turning_px = sky_motion(screen) * args.size_px;
    vec2 motion_px = turning_px;
    vec2 log_depths = vec2(SKY_LOG_DEPTH); // now, and as it should have been
    if (n.nearest.x > 0.0) {
        float depth_m = depth_m_of(n.nearest.x);
        vec3 before_m = point_before(screen, depth_m);
        motion_px = (screen - screen_in(view.before, before_m)) * args.size_px;
        log_depths = log2(max(vec2(depth_m, before_m.z) - min(view.near_m, 0.0), 1e-12));
    }
    if (is_first_person(n.nearest.x)) {
        motion_px = turning_px = shift_motion() * args.size_px;
        log_depths.y = log_depths.x;
    }
    if (args.motion != 0U)
        motion_px += fetch(args.motion, uvec2(n.nearest.yz)).xy * (args.size_px / view.size_px);
    Notes notes = Notes(clamp(motion_px - turning_px, -1e4, 1e4), log_depths.x, 0.0, 0.0);

    vec2 before_px = vec2(pixel) + 0.5 - motion_px;
    vec4 history = vec4(n.blurred, 0.0);
    if (args.history != 0U && clamp(before_px, vec2(0.0), args.size_px - 0.01) == before_px)
        history = usable_history(n, before_px, motion_px, log_depths.y, notes);
    // With too little history for its sharp estimate, a pixel leans on the blurred one.
    float lacking = UPSCALES != 0U ? max(0.5 - history.a, 0.0) : 0.0;
    vec4 sum = vec4(history.rgb, 1.0) * (history.a * weight_of(history.rgb)) +
               vec4(n.own, 1.0) * (n.weight * weight_of(n.own)) +
               vec4(n.blurred, 1.0) * (lacking * weight_of(n.blurred));
    vec3 color = clamp(RGB_FROM_YCOCG * (sum.rgb / max(sum.a, 1e-30)), 0.0, args.largest_value);
    store(args.result, pixel, vec4(color, history.a + n.weight));
    store(args.notes, pixel,
          vec4(notes.parallax_px, notes.log_depth, notes.restless_frames + notes.flicker));
}

// Goes down a column, so that each row of samples is read once for three pixels.
void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy * uvec2(1U, TEMPORAL_COLUMN_PX);
    if (pixel.x >= uint(args.size_px.x))
        return;
    if (pixel == uvec2(0U))
        args.pre_exposure_kept.at[0] = floatBitsToUint(args.exposure.at[0].pre_exposure);
    vec2 scale = view.size_px / args.size_px;
    vec2 at_px = (vec2(pixel) + 0.5) * scale - view.jitter_px;
    vec2 last_px = floor(at_px) - vec2(0.0, 2.0);
    Row none = Row(vec3[](vec3(0.0), vec3(0.0), vec3(0.0)), vec3(0.0), 0.0);
    Row rows[3] = Row[](none, none, none);
    for (uint end = min(pixel.y + TEMPORAL_COLUMN_PX, uint(args.size_px.y)); pixel.y < end;
         pixel.y++) {
        at_px.y = (float(pixel.y) + 0.5) * scale.y - view.jitter_px.y;
        while (last_px.y <= at_px.y) {
            last_px.y++;
            rows = Row[](rows[1], rows[2], row_at(last_px));
        }
        resolve(pixel, neighbours_of(rows, fract(at_px)));
    }
}
