// The ground truth: what a surface is, instead of how it looks. The targets are surface_images.
#include "shading/surface.glsl"

layout(location = 0) out vec4 out_normal_and_depth;
layout(location = 1) out uint out_id;
layout(location = 2) out vec2 out_motion_px;
layout(location = 3) out vec4 out_albedo_and_class;

void describe(Surface surface, float depth_m, uint id, uint semantic_class, vec2 motion_px)
{
    out_normal_and_depth = vec4(surface.normal, depth_m);
    out_id = id;
    out_motion_px = motion_px;
    out_albedo_and_class = vec4(surface.base_color, float(semantic_class));
}

void describe_nothing()
{
    out_normal_and_depth = vec4(0.0);
    out_id = 0U;
    out_motion_px = vec2(0.0);
    out_albedo_and_class = vec4(0.0);
}
