#version 460
#include "features/ground/lamp.glsl"

#include "scene/face.glsl"

void main()
{
    Projector projector = args.projectors.at[uint(gl_InstanceIndex) / LAMP_INSTANCES];
    LampGround square = ground_under(projector);
    uint number = uint(gl_InstanceIndex) % LAMP_INSTANCES;
    uint face = number / (square.side * square.side);
    ivec2 vertex = square.first +
                   ivec2(number % square.side, number / square.side % square.side) * PATCH_CELLS +
                   ivec2(gl_VertexIndex % (PATCH_CELLS + 1), gl_VertexIndex / (PATCH_CELLS + 1));
    vec2 spot = vertex_spot(square.level, vertex);
    vec2 xz_m = spot_m(spot);
    float y_m = drawn_y_m(spot);
    bool absent = is_void(y_m) || (max(projector.cube, 1U) >> face & 1U) == 0U;

    // It lies lower by what its triangles may differ from those that will receive the shadow.
    float lowered_m = (square.level > 0 ? 0.15 : 0.02) * GRID.cell_m.x * float(1 << square.level);
    vec3 point_m = uncurved(vec3(xz_m.x, (absent ? 0.0 : y_m) - lowered_m, xz_m.y));
    place_in_face(face_clip_position(projector, face, point_m - relative_to_eye(projector.origin)),
                  face_word(projector, face), args.inverse_target_px);
    if (absent)
        gl_ClipDistance[0] = -1e20;
}
