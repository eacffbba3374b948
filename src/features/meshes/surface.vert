#version 460
#include "base/maths.glsl"
#include "features/meshes/vertex.glsl"

#define VARYING out
#include "features/meshes/varyings.glsl"

void main()
{
    Vertex vertex = pull_vertex();
    Mesh mesh = vertex.mesh;
    gl_Position = clip_position(vertex.relative_m);
    gl_PointSize = 1.0;

    float scale = vertex.instance.signed_scale;
    float handedness = scale < 0.0 ? -1.0 : 1.0;
    mat3 basis = basis_of(vertex.instance) / max(abs(scale), 1e-30);
    uint traits = vertex.instance.material | (scale < 0.0 ? TRAIT_MIRRORED : 0U) |
                  ((vertex.draw_word & DRAW_BACK_FACES) != 0U ? TRAIT_BACK_FACES : 0U);

    // Orthographic pixels do not grow with distance as rounding does, so that is taken off.
    vec3 center_m =
        relative_to_eye(vertex.instance.place) + basis_of(vertex.instance) * mesh.center_m;
    vec3 shift_m = view.forward * (view.orthographic != 0U ? view_depth_m(center_m) : 0.0);
    normal_and_depth = vec4(vertex.relative_m - shift_m, view_depth_m(vertex.relative_m));
    if (mesh.normals != 0U) {
        // Cofactors are the inverse transpose times the determinant, and exist even if that is 0.
        mat3 cofactors =
            mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
        vec2 packed = unpackSnorm2x16(view.geometry.at[mesh.normals + vertex.index]);
        normal_and_depth.xyz = unit(cofactors * direction_from_octahedral(packed)) * handedness;
        traits |= TRAIT_NORMALS;
    }
    tangent_plane_m = dot(normal_and_depth.xyz, vertex.relative_m);
    vertex_tangent = vec4(0.0);
    if (mesh.tangents != 0U && mesh.normals != 0U) {
        uint word = view.geometry.at[mesh.tangents + vertex.index];
        vertex_tangent = vec4(unit(basis * direction_from_octahedral(unpackSnorm2x16(word))),
                              (word & 1U) != 0U ? -handedness : handedness);
        traits |= TRAIT_TANGENTS;
    }
    uv_sets = vec4(0.0);
    if (mesh.uv0 != 0U)
        uv_sets.xy = pool_vec2(mesh.uv0 + 2U * vertex.index);
    if (mesh.uv1 != 0U)
        uv_sets.zw = pool_vec2(mesh.uv1 + 2U * vertex.index);
    vertex_color = vec4(1.0);
    if (mesh.colors != 0U) {
        uint word = mesh.colors + 2U * vertex.index;
        vertex_color = vec4(unpackUnorm2x16(view.geometry.at[word]),
                            unpackUnorm2x16(view.geometry.at[word + 1U]));
    }
    traits_and_id = uvec2(traits, vertex.instance.id);
}
