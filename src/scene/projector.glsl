// Placing casters in a light's view, alike in culling and drawing.
#ifndef WOLD_SCENE_PROJECTOR_GLSL
#define WOLD_SCENE_PROJECTOR_GLSL

#include "scene/projector_gpu.h"
#include "scene/view.glsl"

// Right, down and forward in a face of a cube.
vec3 in_cube_face(vec3 v, uint face)
{
    uint axis = face % 3U;
    v = axis == 0U ? v.yzx : axis == 1U ? v.zxy : v;
    return vec3(v.xy, face < 3U ? v.z : -v.z);
}

uvec2 cube_face_cell(uint face)
{
    return uvec2(face % 3U, face / 3U);
}

// From the mesh's coordinates to the projector's.
mat4x3 projector_from_mesh(Projector projector, Instance instance)
{
    mat3 turn =
        transpose(mat3(projector.rows[0].xyz, projector.rows[1].xyz, projector.rows[2].xyz));
    precise mat4x3 result =
        mat4x3(turn * instance.axes[0], turn * instance.axes[1], turn * instance.axes[2],
               turn * relative_to(projector.origin, instance.place) +
                   vec3(projector.rows[0].w, projector.rows[1].w, projector.rows[2].w));
    return result;
}

// For the mesh's first meshlet, without what only culling reads.
CasterRecord caster_record(Projector projector, uint face, mat4x3 from_mesh, Mesh mesh,
                           uint instance)
{
    vec3 scale = vec3(vec2(projector.focal), projector.near_m > 0.0 ? 1.0 : CASCADE_DEPTH_PER_M);
    for (int column = 0; column < 4; column++)
        from_mesh[column] =
            in_cube_face(from_mesh[column], projector.cube != 0U ? face : 2U) * scale;
    mat3x4 rows = transpose(from_mesh);
    uvec2 corner = (projector.corner_px + cube_face_cell(face) * projector.face_px) / 8U;
    return CasterRecord(vec4[](rows[0], rows[1], rows[2]), projector.near_m,
                        corner.x | corner.y << 10U | uint(findMSB(projector.face_px)) << 20U,
                        mesh.positions, mesh.vertex_map, instance, 0U, 0U);
}

uvec3 ten_bit_fields(uint word)
{
    return uvec3(word, word >> 10U, word >> 20U) & 1023U;
}

// Within its own face.
vec4 caster_clip_position(CasterRecord record, uint vertex)
{
    vec4 p = vec4(pool_vec3(record.positions + 3U * vertex), 1.0);
    precise vec3 q = vec3(dot(record.rows[0], p), dot(record.rows[1], p), dot(record.rows[2], p));
    return record.near_m > 0.0 ? vec4(q.xy, record.near_m, q.z) : vec4(q, 1.0);
}

#endif
