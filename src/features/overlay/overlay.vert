#version 460
#include "features/overlay/overlay_gpu.h"

GPU_ARGS(OverlayArgs)

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 tint;
layout(location = 2) flat out vec4 clip_px;
layout(location = 3) flat out uvec2 image; // and whether it is sRGB

void main()
{
    uvec2 corner = args.corners.at[gl_VertexIndex];
    OverlayVertex vertex = args.vertices.at[corner.x];
    OverlayBatch batch = args.batches.at[corner.y];
    gl_Position = vec4(2.0 * vertex.position_px / args.size_px - 1.0, 0.0, 1.0);
    uv = vertex.uv;
    tint = unpackUnorm4x8(vertex.color);
    clip_px = batch.clip_px;
    image = uvec2(batch.image, batch.is_srgb);
}
