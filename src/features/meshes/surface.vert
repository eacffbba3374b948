#version 460
#include "base/maths.glsl"
#include "features/meshes/vertex.glsl"
#include "scene/dirt_gpu.h"
#include "scene/plants.glsl"

#define VARYING out
#include "features/meshes/varyings.glsl"

layout(constant_id = 0) const uint VARIANT = 0U;

// The instance where it stood a frame ago.
Instance instance_before(Instance instance)
{
    if ((instance.flags & INSTANCE_MOVED) != 0U) {
        Stance before = view.stances_before.at[(instance.flags & INSTANCE_PLANT) != 0U
                                                   ? instance.layers >> LAYER_STANCE_SHIFT
                                                   : instance.flags >> INSTANCE_STANCE_SHIFT];
        instance.place = before.place;
        instance.axes = before.axes;
    }
    return instance;
}

vec3 moved_since_before(Vertex vertex)
{
    uint flags = vertex.instance.flags;
    if (vertex.sway.reach_m <= 0.0 && (flags & INSTANCE_MOVED) == 0U)
        return vec3(0.0);
    Instance before = instance_before(vertex.instance);
    vec3 own_m = pool_vec3(vertex.mesh.positions + 3U * vertex.index);
    vec3 point_m = basis_of(vertex.instance) * own_m;
    if ((flags & INSTANCE_DEFORMED) != 0U)
        own_m = pool_vec3(vertex.mesh.positions_before + 3U * vertex.index);
    vec3 before_m = basis_of(before) * own_m;
    vec3 shift_m = relative_to(before.place, vertex.instance.place) + (point_m - before_m);
    if (vertex.sway.reach_m > 0.0)
        shift_m += swayed_by_m(vertex.sway, point_m) -
                   swayed_by_m(sway_of(before, view.wind.phases_before), before_m);
    return shift_m;
}

// Returns the trait, if it has any.
uint write_dirt(Vertex vertex)
{
    uint header = vertex.instance.dirt;
    dirt_color_and_amount = vec4(0.0);
    dirt_wetness_and_water = vec2(0.0);
    if (header == 0U)
        return 0U;
    uint word = header + DIRT_HEADER_WORDS + DIRT_VERTEX_WORDS * vertex.index;
    vec4 load = unpackUnorm4x8(view.geometry.at[word]);
    dirt_color_and_amount = vec4(load.rgb * load.rgb, 1.0) * load.a;
    vec2 left = pool_vec2(word + 1U) - pool_float(header + DIRT_DRIED_WORD);
    dirt_wetness_and_water = saturate(left * vec2(1.0, DIRT_WATER_HASTE)) * vec2(load.a, 1.0);
    return TRAIT_DIRTY;
}

// Returns the traits that it finds.
uint write_directions(Vertex vertex)
{
    Mesh mesh = vertex.mesh;
    float scale = vertex.instance.signed_scale;
    float handedness = scale < 0.0 ? -1.0 : 1.0;
    mat3 basis = basis_of(vertex.instance) / max(abs(scale), 1e-30);
    if (args.first_person != 0U)
        basis = camera_axes() * basis;
    uint traits = scale < 0.0 ? TRAIT_MIRRORED : 0U;

    // Orthographic pixels do not grow with distance as rounding does, so that is taken off.
    vec3 center_m =
        relative_to_eye(vertex.instance.place) + basis_of(vertex.instance) * mesh.center_m;
    vec3 normal =
        vertex.relative_m - view.forward * (view.orthographic != 0U ? view_depth_m(center_m) : 0.0);
    if (mesh.normals != 0U) {
        vec2 packed = unpackSnorm2x16(view.geometry.at[mesh.normals + vertex.index]);
        normal = unit(cofactors(basis) * direction_from_octahedral(packed)) * handedness;
        traits |= TRAIT_NORMALS;
    }
    normal_and_depth.xyz = normal;
    tangent_plane_m = dot(normal, vertex.relative_m);
    vertex_tangent = vec4(0.0);
    if (mesh.tangents != 0U && mesh.normals != 0U) {
        uint word = view.geometry.at[mesh.tangents + vertex.index];
        vertex_tangent = vec4(unit(basis * direction_from_octahedral(unpackSnorm2x16(word))),
                              (word & 1U) != 0U ? -handedness : handedness);
        traits |= TRAIT_TANGENTS;
    }
    return traits;
}

void write_uvs_and_color(Mesh mesh, uint index)
{
    uv_sets = vec4(0.0);
    if (mesh.uv0 != 0U)
        uv_sets.xy = pool_vec2(mesh.uv0 + 2U * index);
    if (mesh.uv1 != 0U)
        uv_sets.zw = pool_vec2(mesh.uv1 + 2U * index);
    vertex_color = vec4(1.0);
    if (mesh.colors != 0U) {
        uint word = mesh.colors + 2U * index;
        vertex_color = vec4(unpackUnorm2x16(view.geometry.at[word]),
                            unpackUnorm2x16(view.geometry.at[word + 1U]));
    }
}

void main()
{
    const bool shaded = (VARIANT & MESH_UNSHADED) == 0U;
    Vertex vertex = pull_vertex();
    gl_Position = vertex_clip_position(vertex);
    gl_PointSize = 1.0;
    normal_and_depth.w = view_depth_m(vertex.relative_m);

    uint level = draw_level(vertex.draw_word);
    uint traits = vertex.instance.material | (level > 0U ? TRAIT_SIMPLIFIED : 0U) |
                  ((vertex.draw_word & DRAW_BACK_FACES) != 0U ? TRAIT_BACK_FACES : 0U);
    if (shaded)
        traits |= write_directions(vertex);
    if ((VARIANT & MESH_DIRT) != 0U)
        traits |= write_dirt(vertex);
    if (shaded || (VARIANT & MESH_MASKED) != 0U)
        write_uvs_and_color(vertex.mesh, vertex.index);
    if ((VARIANT >> MESH_LIGHTING_SHIFT & LIGHTING_MESH_DECALS) != 0U ||
        (VARIANT & MESH_DIRT) != 0U)
        rest_position_m = pool_vec3(vertex.mesh.rest_positions + 3U * vertex.index);
    traits_and_instance = uvec2(traits, draw_instance(vertex.draw_word));
    if (!shaded)
        holes =
            draw_fade(vertex.draw_word) | level % 2U * HOLES_ODD_LEVEL |
            ((vertex.instance.flags & INSTANCE_NEVER_DISSOLVES) != 0U ? HOLES_NEVER_DISSOLVES : 0U);
    if ((vertex.instance.flags & INSTANCE_PLANT) != 0U) {
        Plant plant = plant_of(vertex.instance);
        if (shaded)
            vertex_color.rgb *= plant_tint(plant);
        else if ((VARIANT & MESH_FADES) != 0U)
            holes |= uint(impostor_share(plant) * HOLES_IMPOSTOR_STEPS) * HOLES_IMPOSTOR_STEP;
    }
    if ((VARIANT & MESH_MOVES) != 0U) {
        moved_m = moved_since_before(vertex);
        if (args.first_person != 0U)
            moved_m = held_in_world(moved_m);
    }
}
