#version 460
#include "features/meshes/vertex.glsl"

layout(location = 0) flat out uint mark;

void main()
{
    Vertex vertex = pull_vertex();
    uint id = view.geometry.at[vertex.mesh.decal_ids + vertex.index];
    mark = draw_instance(vertex.draw_word) << DECAL_ID_BITS | id;

    // Towards the eye, so that it is in front of the surface even where that bulges or is simplified.
    float half_depth_m = pool_float(vertex.mesh.projections + id * PROJECTION_WORDS - 1U) *
                         abs(vertex.instance.signed_scale) * vertex.mesh.lod_scale *
                         (args.first_person != 0U ? FIRST_PERSON_SHRINK : 1.0);
    float distance_m = length(vertex.relative_m);
    float lift_m = half_depth_m + 2.0 * view.lod_error_px * pixel_m_at(distance_m);
    if (view.orthographic != 0U)
        vertex.relative_m -= view.forward * lift_m;
    else
        vertex.relative_m *= max(1.0 - lift_m / distance_m, 0.8);
    gl_Position = vertex_clip_position(vertex);
}
