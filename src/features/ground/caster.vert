#version 460
#include "features/ground/patches.glsl"
#include "scene/face.glsl"

layout(location = 0) out vec2 relative_m;

void main()
{
    uvec2 listed = args.patches.at[gl_InstanceIndex];
    Projector projector = args.projectors.at[(listed.y >> 16U) / CUBE_FACES];
    uint face = (listed.y >> 16U) % CUBE_FACES;
    vec3 point_m = patch_vertex_m(listed, gl_VertexIndex);
    relative_m = point_m.xz;
    bool absent = is_void(point_m.y);
    // A little lower, since the ground that receives this has smooth normals, and may since have
    // morphed.
    point_m.y =
        (absent ? GRID.origin_m.y : point_m.y) - 0.01 * GRID.cell_m.x - 0.0005 * length(point_m.xz);
    place_in_face(
        face_clip_position(projector, face, uncurved(point_m) - relative_to_eye(projector.origin)),
        face_word(projector, face), args.inverse_target_px);
    if (absent)
        gl_ClipDistance[0] = CLIPPED_AWAY;
}
