// A mesh's coverage and Surface at this fragment. Every branch on the material goes the same way
// for a whole triangle, so derivatives are valid within them.
#extension GL_EXT_demote_to_helper_invocation : require

#include "base/maths.glsl"
#include "scene/maps.glsl"
#include "features/meshes/meshes_gpu.h"
#include "shading/surface.glsl"

#define VARYING in
#include "features/meshes/varyings.glsl"

layout(constant_id = 0) const uint VARIANT = 0U;

// Each field is read where it is needed: a whole Material is many more loads than most pixels use.
#define MATERIAL view.materials.at[traits_and_instance.x % LOWEST_TRAIT]
#define INSTANCE view.instances.at[traits_and_instance.y]

bool has_trait(uint trait)
{
    return (traits_and_instance.x & trait) != 0U;
}

vec2 map_uv(uint map, uint source)
{
    return transformed_uv(traits_and_instance.x % LOWEST_TRAIT, map, source,
                          (source & MAP_SECOND_UV) != 0U ? uv_sets.zw : uv_sets.xy);
}

vec4 sample_source(uint source, vec2 uv)
{
    vec4 texel = texture(MAP_IMAGE(source, view.first_sampler), uv, view.mip_bias);
    // Lavapipe 25.0's anisotropic filter divides by zero where uv is constant, as in palettes.
    if (isnan(texel.r))
        texel = textureLod(MAP_IMAGE(source, FIRST_ISOTROPIC_SAMPLER), uv, 0.0);
    return texel;
}

vec4 sample_map(uint map)
{
    uint source = MATERIAL.maps[map].source;
    return sample_source(source, map_uv(map, source));
}

bool sees_back()
{
    return (VARIANT & MESH_THIN) == 0U && gl_FrontFacing == has_trait(TRAIT_MIRRORED);
}

// The base colour and alpha. Drops the fragment where the surface is absent.
vec4 covered_color(uint flags, float leniency)
{
    vec4 color = MATERIAL.base_color * vertex_color;
    if (has_map(flags, MAP_BASE_COLOR))
        color *= sample_map(MAP_BASE_COLOR);
    if ((VARIANT & MESH_MASKED) != 0U && (flags & MATERIAL_MASKED) != 0U &&
        color.a + leniency < MATERIAL.alpha_cutoff)
        demote;
    return color;
}

// For a mesh without tangents: the way u grows across this triangle, and the side v falls to.
vec4 derived_tangent(vec3 relative_m, vec3 normal, vec2 uv)
{
    vec3 across = dFdx(relative_m);
    vec3 down = dFdy(relative_m);
    vec2 uv_across = dFdx(uv);
    vec2 uv_down = dFdy(uv);
    float winding = sign(uv_across.x * uv_down.y - uv_down.x * uv_across.y);
    vec3 along_u = unit((across * uv_down.y - down * uv_across.y) * winding);
    vec3 along_v = unit((down * uv_across.x - across * uv_down.x) * winding);
    vec3 tangent = unit(along_u - normal * dot(normal, along_u));
    return vec4(tangent, dot(cross(normal, tangent), along_v) > 0.0 ? -1.0 : 1.0);
}

// Of the front side.
vec3 vertex_normal(float side)
{
    vec3 normal = normal_and_depth.xyz;
    if (!has_trait(TRAIT_NORMALS))
        normal = (VARIANT & MESH_THIN) != 0U ? vec3(0.0) : cross(dFdy(normal), dFdx(normal)) * side;
    return unit(normal);
}

vec3 mapped_normal(vec3 normal, vec3 relative_m)
{
    uint source = MATERIAL.maps[MAP_NORMAL].source;
    vec2 uv = map_uv(MAP_NORMAL, source);
    vec4 tangent = vec4(unit(vertex_tangent.xyz), vertex_tangent.w);
    if (!has_trait(TRAIT_TANGENTS))
        tangent = derived_tangent(relative_m, normal, uv);
    vec3 mapped = sample_source(source, uv).xyz * 2.0 - 1.0;
    mapped.xy *= MATERIAL.normal_scale;
    return unit(mat3(tangent.xyz, cross(normal, tangent.xyz) * tangent.w, normal) * mapped);
}

void read_normals(uint flags, inout Surface surface)
{
    const bool thin = (VARIANT & MESH_THIN) != 0U;
    float side = sees_back() ? -1.0 : 1.0;
    vec3 normal = vertex_normal(side);
    surface.smooth_normal = normal * side;
    // The mean distance to the vertices' tangent planes (Hanika, "Hacking the Shadow Terminator",
    // 2021).
    if (has_trait(TRAIT_NORMALS))
        surface.bulge_m = (tangent_plane_m - dot(normal_and_depth.xyz, surface.relative_m)) * side;
    if (!thin && has_map(flags, MAP_NORMAL))
        normal = mapped_normal(normal, surface.relative_m);
    // Opposed vertex normals can cancel, and lines may have none.
    surface.normal = dot(normal, normal) > 0.5 ? normal * side : -view.forward;

    // On the side of the smooth normal, which for a leaf may be the hidden one.
    vec3 face = thin ? surface.normal
                     : unit(cross(unit(dFdx(surface.relative_m)), dFdy(surface.relative_m)));
    surface.face_normal = dot(face, surface.smooth_normal) < 0.0 ? -face : face;
}

void read_specular(uint flags, inout Surface surface)
{
    vec3 reflectance = MATERIAL.reflectance;
    float specular = MATERIAL.specular;
    if (has_map(flags, MAP_SPECULAR))
        specular *= sample_map(MAP_SPECULAR).a;
    if (has_map(flags, MAP_SPECULAR_COLOR))
        reflectance *= sample_map(MAP_SPECULAR_COLOR).rgb;
    surface.facing_reflectance = min(reflectance, 1.0) * specular;
    surface.grazing_reflectance = specular;
}

Surface mesh_surface()
{
    uint flags = MATERIAL.flags;
    // Another shader may round differently, and must not drop what the prepass kept.
    vec4 color = covered_color(flags, 0.003);
    bool unlit = (flags & MATERIAL_UNLIT) != 0U ||
                 ((VARIANT & MESH_THIN) != 0U && !has_trait(TRAIT_NORMALS));
    vec3 relative_m = position_at(gl_FragCoord.xy, normal_and_depth.w);
    Surface surface = plain_surface(relative_m, vec3(0.0));
    if (has_trait(TRAIT_SIMPLIFIED))
        surface.slack_m = 0.7 * view.lod_error_px * pixel_m_at(length(relative_m));
    surface.base_color = saturate(color.rgb);
    surface.alpha = saturate(color.a);
    surface.metallic = MATERIAL.metallic;
    surface.roughness = MATERIAL.roughness;
    surface.translucency = MATERIAL.translucency;
    surface.unlit = unlit;
    read_normals(flags, surface);
    surface.thin_normal = surface.normal;
    if (has_map(flags, MAP_METALLIC_ROUGHNESS)) {
        vec4 texel = sample_map(MAP_METALLIC_ROUGHNESS);
        surface.roughness *= texel.g;
        surface.metallic *= texel.b;
    }
    if (has_map(flags, MAP_OCCLUSION))
        surface.occlusion = mix(1.0, sample_map(MAP_OCCLUSION).r, MATERIAL.occlusion_strength);
    if ((flags & MATERIAL_EMITS) != 0U) {
        surface.emission_nits = MATERIAL.emissive_nits;
        if (has_map(flags, MAP_EMISSIVE))
            surface.emission_nits *= sample_map(MAP_EMISSIVE).rgb;
    }
    if ((flags & MATERIAL_OWN_SPECULAR) != 0U)
        read_specular(flags, surface);
    return surface;
}
