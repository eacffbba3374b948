#include "features/fog/fog_gpu.h"
#include "shading/fog.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(FogArgs)

layout(constant_id = 0) const uint LIGHTING = 0U;

#define FOG args.lighting.fog

// The depth of the sky.
const float ENDLESS_M = 1e30;

float depth_m_or_endless(float stored)
{
    return stored > 0.0 ? max(depth_m_of(stored), 0.0) : ENDLESS_M;
}

vec2 screen_of(uvec2 column)
{
    return vec2(column) / (FOG.columns - 1.0);
}

bool is_column(uvec2 column)
{
    return all(lessThan(vec2(column), FOG.columns));
}

uint column_index(uvec2 column)
{
    return column.y * uint(FOG.columns.x) + column.x;
}

// Through the sample of the pixel at this corner.
Sight sight_of_pixel(vec2 corner_px)
{
    return sight_through((corner_px + 0.5 + view.jitter_px) / view.size_px);
}

float phase(float cosine)
{
    return henyey_greenstein(args.anisotropy, cosine);
}
