#version 460
// A rectangle around each source.
#include "features/distortion/distortion_gpu.h"

GPU_ARGS(HazeArgs)

layout(location = 0) flat out HazeSource source;

void main()
{
    source = args.sources[gl_VertexIndex / 6];
    int corner = gl_VertexIndex % 3 + gl_VertexIndex % 6 / 3;
    vec2 far_side = vec2(corner & 1, corner >> 1);
    gl_Position = vec4(mix(source.bounds.xy, source.bounds.zw, far_side), 0.0, 1.0);
}
