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

// For a point that is given from its origin.
vec3 in_projector(Projector projector, vec3 point_m)
{
    return vec4(point_m, 1.0) * mat3x4(projector.rows[0], projector.rows[1], projector.rows[2]);
}

// A bit for each face that a sphere may touch. It is tested against planes, which holds however
// much larger than a narrow cone it is.
uint faces_touching(Projector projector, vec3 center_m, float radius_m)
{
    // A cascade's axes are not quite of unit length.
    radius_m = 1.02 * radius_m + 1e-6 * length(center_m);
    if (projector.near_m == 0.0)
        return uint((max(abs(center_m.x), abs(center_m.y)) - radius_m) * projector.focal <= 1.0 &&
                    center_m.z >= -radius_m);
    if (length(center_m) - radius_m > projector.range_m)
        return 0U;
    float reach_m = radius_m * sqrt(1.0 + projector.focal * projector.focal);
    uint touched = 0U;
    for (uint face = 0U; face < CUBE_FACES; face++) {
        vec3 q = in_cube_face(center_m, face);
        touched |=
            uint(max(abs(q.x), abs(q.y)) * projector.focal - q.z <= reach_m && q.z >= -radius_m)
            << face;
    }
    return (projector.cube != 0U ? touched : touched >> 2U) & max(projector.cube, 1U);
}

// As CasterRecord.face.
uint face_word(Projector projector, uint face)
{
    uvec2 corner = (projector.corner_px + cube_face_cell(face) * projector.face_px) / 8U;
    return corner.x | corner.y << 10U | uint(findMSB(projector.face_px)) << 20U;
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
    return CasterRecord(vec4[](rows[0], rows[1], rows[2]), projector.near_m,
                        face_word(projector, face), mesh.positions, mesh.vertex_map, instance, 0U,
                        0U);
}

uvec3 ten_bit_fields(uint word)
{
    return uvec3(word, word >> 10U, word >> 20U) & 1023U;
}

struct CasterSway {
    Sway sway;
    mat3 basis;
    mat3 inverse_basis;
};

CasterSway caster_sway(CasterRecord record)
{
    CasterSway found = CasterSway(NO_SWAY, mat3(0.0), mat3(0.0));
    if (view.wind.strength > 0.0 &&
        (view.instances.at[record.instance].flags & INSTANCE_SWAYS) != 0U) {
        Instance instance = view.instances.at[record.instance];
        found = CasterSway(sway_of(instance, view.wind.phases), basis_of(instance),
                           inverse(basis_of(instance)));
    }
    return found;
}

// Within its own face.
vec4 caster_clip_position(CasterRecord record, uint vertex, CasterSway swaying)
{
    vec4 p = vec4(pool_vec3(record.positions + 3U * vertex), 1.0);
    if (swaying.sway.reach_m > 0.0)
        p.xyz += swaying.inverse_basis * swayed_by_m(swaying.sway, swaying.basis * p.xyz);
    precise vec3 q = vec3(dot(record.rows[0], p), dot(record.rows[1], p), dot(record.rows[2], p));
    return record.near_m > 0.0 ? vec4(q.xy, record.near_m, q.z) : vec4(q, 1.0);
}

#endif
