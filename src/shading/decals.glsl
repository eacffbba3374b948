// Paints decals on a Surface before it is lit. Include it after GPU_ARGS, with a Lighting in
// `args.lighting`, and after a constant LIGHTING and scene/maps.glsl.
#ifndef WOLD_SHADING_DECALS_GLSL
#define WOLD_SHADING_DECALS_GLSL

#include "shading/clusters.glsl"
#include "shading/surface.glsl"

// A decal's material at one pixel.
struct Daub {
    uint material;
    vec2 uv;
    mat2 uv_steps;  // to the next pixel across, and down
    vec4 opacities; // as in Decal
};

// To where the next pixels would meet the surface's plane. Screen derivatives would cross edges.
mat2x3 footprint_of(Surface surface)
{
    vec3 sight = view.orthographic != 0U ? view.forward : surface.relative_m;
    float facing = dot(sight, surface.face_normal);
    facing = max(abs(facing), 0.01 * length(sight)) * (facing < 0.0 ? -1.0 : 1.0);
    vec2 pixel_m = pixel_size_m_at(view_depth_m(surface.relative_m));
    mat2x3 steps_m = mat2x3(view.right * pixel_m.x, -view.up * pixel_m.y);
    return steps_m - outerProduct(sight, surface.face_normal * steps_m / facing);
}

vec4 daub_map(Daub daub, uint map)
{
    uint source = view.materials.at[daub.material].maps[map].source;
    vec2 uv = transformed_uv(daub.material, map, source, daub.uv);
    mat2 steps = daub.uv_steps * exp2(view.mip_bias);
    if ((source & MAP_TRANSFORMED) != 0U)
        steps = transpose(mat2(view.materials.at[daub.material].maps[map].u_from_uv1.xy,
                               view.materials.at[daub.material].maps[map].v_from_uv1.xy)) *
                steps;
    return textureGrad(MAP_IMAGE(source, view.first_sampler), uv, steps[0], steps[1]);
}

vec3 daub_normal(Daub daub, vec3 normal, mat2x3 footprint_m)
{
    vec3 mapped = normal_in_texel(view.materials.at[daub.material].maps[MAP_NORMAL].source,
                                  daub_map(daub, MAP_NORMAL));
    mapped.xy *= view.materials.at[daub.material].normal_scale;
    // Where u and v grow along the surface. A map's green points against v.
    mat2 steps = daub.uv_steps;
    mat2x3 axes = footprint_m * mat2(steps[1].y, -steps[0].y, -steps[1].x, steps[0].x) *
                  sign(determinant(steps));
    for (int i = 0; i < 2; i++)
        axes[i] = unit(unit(axes[i]) - normal * dot(unit(axes[i]), normal));
    return unit(axes[0] * mapped.x - axes[1] * mapped.y + normal * mapped.z);
}

void paint(Daub daub, mat2x3 footprint_m, inout Surface surface)
{
#define PAINT view.materials.at[daub.material]
    uint flags = PAINT.flags;
    vec4 color = PAINT.base_color;
    if (has_map(flags, MAP_BASE_COLOR))
        color *= daub_map(daub, MAP_BASE_COLOR);
    if ((flags & MATERIAL_BLENDED) == 0U)
        color.a = (flags & MATERIAL_MASKED) != 0U ? step(PAINT.alpha_cutoff, color.a) : 1.0;
    if (color.a <= 0.0)
        return;
    vec4 weights = daub.opacities * min(color.a, 1.0);
    surface.base_color = mix(surface.base_color, saturate(color.rgb), weights.x);
    surface.unpainted *= 1.0 - weights.x;
    if (has_map(flags, MAP_NORMAL))
        surface.normal = unit(
            mix(surface.normal, daub_normal(daub, surface.smooth_normal, footprint_m), weights.y));

    vec2 finish = vec2(PAINT.roughness, PAINT.metallic);
    if (has_map(flags, MAP_METALLIC_ROUGHNESS))
        finish *= daub_map(daub, MAP_METALLIC_ROUGHNESS).gb;
    surface.roughness = mix(surface.roughness, finish.x, weights.z);
    surface.metallic = mix(surface.metallic, finish.y, weights.z);

    vec3 emission_nits = PAINT.emissive_nits;
    if (has_map(flags, MAP_EMISSIVE))
        emission_nits *= daub_map(daub, MAP_EMISSIVE).rgb;
    surface.emission_nits = mix(surface.emission_nits, emission_nits, weights.w);
#undef PAINT
}

// Reads the box in parts, since most decals of a list miss the pixel.
bool daub_in_box(uint box, Surface surface, uint receiver, mat2x3 footprint_m, out Daub daub)
{
    GPU_POINTER(ViewBox) boxes = args.lighting.clusters.boxes;
    vec4 point = vec4(surface.relative_m, 1.0);
    vec4 x_row = boxes.at[box].own_from_relative[0];
    if (abs(dot(x_row, point)) >= 1.0)
        return false;
    vec4 y_row = boxes.at[box].own_from_relative[1];
    vec4 z_row = boxes.at[box].own_from_relative[2];
    vec3 own = point * mat3x4(x_row, y_row, z_row);
    if (max(abs(own.y), abs(own.z)) >= 1.0)
        return false;
    Decal decal = args.lighting.decals.at[boxes.at[box].row];
    float tilt_cosine = dot(unit(decal.box.half_axes_m[1]), surface.smooth_normal);
    float weight = smoothstep(0.0, 1.0, tilt_cosine * decal.facing_fade.x + decal.facing_fade.y) *
                   saturate((1.0 - abs(own.y)) * decal.inverse_softness);
    daub =
        Daub(decal.material, 0.5 + 0.5 * own.xz,
             0.5 * transpose(mat2x3(x_row.xyz, z_row.xyz)) * footprint_m, decal.opacities * weight);
    return weight > 0.0 && (decal.receivers & receiver) != 0U;
}

// `own` comes first, unless its opacities are 0. One loop serves both kinds, as paint() is large.
void paint_decals(inout Surface surface, vec2 pixel, uint receiver, Daub own)
{
    const bool with_boxes = (LIGHTING & LIGHTING_DECALS) != 0U;
    if (!with_boxes && (LIGHTING & LIGHTING_MESH_DECALS) == 0U)
        return;
    Clusters clusters = args.lighting.clusters;
    mat2x3 footprint_m = footprint_of(surface);
    BoxWalk walk = BoxWalk(uvec3(0U), uvec2(0U), true);
    if (with_boxes && receiver != 0U)
        walk = start_walk(clusters, BIN_DECALS, pixel, view_depth_m(surface.relative_m));
    Daub daub = own;
    bool due = own.opacities.x > 0.0;
    uint box;
    while (due || (with_boxes && next_box(clusters, BIN_DECALS, walk, box))) {
        if (due || daub_in_box(box, surface, receiver, footprint_m, daub))
            paint(daub, footprint_m, surface);
        due = false;
    }
}

const Daub NO_DAUB = Daub(0U, vec2(0.0), mat2(0.0), vec4(0.0));

#endif
