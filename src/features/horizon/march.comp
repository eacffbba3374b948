#version 460
// Marches each sector outwards once, and keeps what is blocked at the end of each ring.
#include "scene/land_gpu.h"

struct MarchArgs {
    Horizon horizon;
};

layout(local_size_x = 32) in;
GPU_ARGS(MarchArgs)

#include "scene/horizon.glsl"

void main()
{
    uint sector = gl_GlobalInvocationID.x;
    float sector_rad = args.horizon.sector_rad;
    float azimuth_rad = (float(sector) + 0.5 - 0.5 * float(HORIZON_SECTORS)) * sector_rad;
    Wedge wedge = start_wedge(turned(args.horizon.ahead, azimuth_rad), 0.5 * sector_rad);
    for (uint ring = 0U; ring < HORIZON_RINGS; ring++) {
        march_ring(ring, wedge);
        args.horizon.blocked.at[ring * HORIZON_SECTORS + sector] = wedge.blocked;
    }
}
