// A mesh's coverage and Surface at this fragment. Every branch on the material goes the same way
// for a whole triangle, so derivatives are valid within them.
#extension GL_EXT_demote_to_helper_invocation : require

#include "base/maths.glsl"
#include "features/meshes/meshes_gpu.h"
#include "scene/maps.glsl"
#include "shading/surface.glsl"

#define VARYING in
#include "features/meshes/varyings.glsl"

layout(constant_id = 0) const uint VARIANT = 0U;

const bool READS_LAYERS = (VARIANT >> MESH_LIGHTING_SHIFT & LIGHTING_LAYERS) != 0U;
const bool READS_GLASS = (VARIANT >> MESH_LIGHTING_SHIFT & LIGHTING_GLASS) != 0U;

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

vec4 map_or_white(uint flags, uint map)
{
    return has_map(flags, map) ? sample_map(map) : vec4(1.0);
}

bool sees_back()
{
    return (VARIANT & MESH_THIN) == 0U && gl_FrontFacing == has_trait(TRAIT_MIRRORED);
}

// Drops the fragment unless it is `kept`. False if no neighbour needs it for derivatives either.
bool keep_if(bool kept)
{
    float in_row = float(kept) + abs(dFdxFine(float(kept)));
    float in_quad = in_row + abs(dFdyFine(in_row));
    if (!kept)
        demote;
    return in_quad > 0.0;
}

// The base colour and alpha. Drops the fragment where the surface is absent.
vec4 covered_color(uint flags, float leniency)
{
    vec4 color = MATERIAL.base_color * vertex_color;
    if (has_map(flags, MAP_BASE_COLOR))
        color *= sample_map(MAP_BASE_COLOR);
    if (((VARIANT & MESH_MASKED) != 0U || READS_GLASS) && (flags & MATERIAL_MASKED) != 0U &&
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

mat3 tangent_axes(vec3 normal, vec3 relative_m, vec2 uv)
{
    vec4 tangent = vec4(unit(vertex_tangent.xyz), vertex_tangent.w);
    if (!has_trait(TRAIT_TANGENTS))
        tangent = derived_tangent(relative_m, normal, uv);
    return mat3(tangent.xyz, cross(normal, tangent.xyz) * tangent.w, normal);
}

vec3 mapped_normal(uint map, float scale, vec3 normal, vec3 relative_m)
{
    uint source = MATERIAL.maps[map].source;
    vec2 uv = map_uv(map, source);
    vec3 mapped = normal_in_texel(source, sample_source(source, uv));
    mapped.xy *= scale;
    return unit(tangent_axes(normal, relative_m, uv) * mapped);
}

// Specular anti-aliasing, with the constants of Tokuyoshi and Kaplanyan, "Improved Geometric
// Specular Antialiasing" (2019). More samples need less, as they need less of textures' mips.
float blur_of(uint flags, vec3 normal)
{
    if ((VARIANT & MESH_THIN) != 0U || (flags & MATERIAL_SHARP_HIGHLIGHTS) != 0U)
        return 0.0;
    vec3 across = dFdx(normal);
    vec3 down = dFdy(normal);
    return min((dot(across, across) + dot(down, down)) * exp2(2.0 * view.mip_bias) / PI, 0.18);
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
        normal = mapped_normal(MAP_NORMAL, MATERIAL.normal_scale, normal, surface.relative_m);
    // Opposed vertex normals can cancel, and lines may have none.
    surface.normal = dot(normal, normal) > 0.5 ? normal * side : -view.forward;
    surface.blur = blur_of(flags, surface.normal);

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

#include "features/meshes/layers.glsl"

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
    surface.alpha = READS_GLASS && (flags & MATERIAL_FADES) == 0U ? 1.0 : saturate(color.a);
    surface.metallic = MATERIAL.metallic;
    surface.roughness = MATERIAL.roughness;
    surface.translucency = MATERIAL.translucency;
    surface.unlit = unlit;
    read_normals(flags, surface);
    surface.thin_normal = surface.normal;
    vec4 finish = map_or_white(flags, MAP_METALLIC_ROUGHNESS);
    surface.roughness *= finish.g;
    surface.metallic *= finish.b;
    if (has_map(flags, MAP_OCCLUSION))
        surface.occlusion = mix(1.0, sample_map(MAP_OCCLUSION).r, MATERIAL.occlusion_strength);
    if ((flags & MATERIAL_EMITS) != 0U) {
        surface.emission_nits = MATERIAL.emissive_nits;
        if (has_map(flags, MAP_EMISSIVE))
            surface.emission_nits *= sample_map(MAP_EMISSIVE).rgb;
    }
    if ((flags & MATERIAL_OWN_SPECULAR) != 0U)
        read_specular(flags, surface);
    if (READS_LAYERS && (flags & MATERIAL_LAYERED) != 0U)
        read_layers(flags, surface);
    if (READS_GLASS && (VARIANT & MESH_THIN) == 0U && (flags & MATERIAL_GLASS) != 0U)
        read_medium(flags, finish.g, surface);
    return surface;
}
