#version 460
// For each pixel: half of its streak, in pixels; the logarithm of its depth; and its edge.
#include "features/blur/blur_gpu.h"
#include "features/blur/edges.glsl"
#include "scene/motion.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(VelocityArgs)

const float SKY_LOG_DEPTH = 100.0;

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, uvec2(view.size_px))))
        return;
    vec2 screen = (vec2(pixel) + 0.5) / view.size_px;
    Surroundings around = surroundings_of(args.depth, screen, args.drawn_px);
    vec2 motion = sky_motion(screen);
    float log_depth = SKY_LOG_DEPTH;
    if (is_first_person(around.nearest)) {
        motion = vec2(0.0);
        log_depth = -SKY_LOG_DEPTH;
    } else if (around.nearest > 0.0) {
        float depth_m = depth_m_of(around.nearest);
        vec3 own = args.motion != 0U ? fetch(args.motion, around.nearest_pixel).xyz : vec3(0.0);
        bool is_exempt = own.z > 0.5;
        motion = is_exempt ? vec2(0.0) : camera_motion(screen, depth_m) + own.xy / args.drawn_px;
        log_depth = log2(max(depth_m - min(view.near_m, 0.0), 1e-12));
    }
    vec2 half_px = 0.5 * args.shutter * clamp(motion, -1e4, 1e4) * view.size_px;
    half_px /= max(length(half_px) / args.longest_px, 1.0);
    store(args.result, pixel, vec4(half_px, log_depth, around.edge));
}
