#version 460
#include "features/mud/mesh.glsl"
#include "scene/face.glsl"

void main()
{
    uint of_batch = args.listed.at[gl_InstanceIndex] >> FACE_SHIFT;
    Projector projector = args.projectors.at[of_batch / CUBE_FACES];
    uint face = of_batch % CUBE_FACES;
    vec3 point_m = tile_vertex_m(uint(gl_InstanceIndex), uint(gl_VertexIndex));
    bool absent = is_void(point_m.y);
    // A little lower, since what receives this may be of a finer level.
    point_m.y = (absent ? GRID.origin_m.y : point_m.y) - 0.03 - 0.0005 * length(point_m.xz);
    place_in_face(
        face_clip_position(projector, face, uncurved(point_m) - relative_to_eye(projector.origin)),
        face_word(projector, face), args.inverse_target_px);
    if (absent)
        gl_ClipDistance[0] = CLIPPED_AWAY;
}
