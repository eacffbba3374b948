// A mesh's Surface with its decals, and its dirt over those.
#include "features/meshes/dirt.glsl"
#include "shading/decals.glsl"

vec4 pool_vec4(uint word)
{
    return vec4(pool_vec3(word), pool_float(word + 3U));
}

// Positions at rest are the same however the mesh is moved or posed, so the decal stays on it.
Daub own_daub(mat2x3 steps_m)
{
    uint mark = 0U;
    if (args.decal_ids != 0U)
        mark = texelFetch(word_textures[args.decal_ids], ivec2(gl_FragCoord.xy), 0).r;
    if (mark == 0U)
        return NO_DAUB;
    Instance decals = view.instances.at[mark >> DECAL_ID_BITS];
    if (decals.place != INSTANCE.place || decals.axes != INSTANCE.axes)
        return NO_DAUB;
    uint word = view.meshes.at[decals.mesh].projections +
                (mark % (1U << DECAL_ID_BITS) - 1U) * PROJECTION_WORDS;
    mat3x4 rows = mat3x4(pool_vec4(word), pool_vec4(word + 4U), pool_vec4(word + 8U));
    vec4 bounds = pool_vec4(word + 12U);
    vec3 own = vec4(rest_position_m, 1.0) * rows;
    bool inside = clamp(own.xy, bounds.xy, bounds.zw) == own.xy && abs(own.z) < 1.0;
    return Daub(decals.material, own.xy, transpose(mat2x3(rows[0].xyz, rows[1].xyz)) * steps_m,
                vec4(inside));
}

Surface painted_surface()
{
    mat2x3 rest_steps_m = mat2x3(dFdx(rest_position_m), dFdy(rest_position_m));
    Daub own = NO_DAUB;
    if ((LIGHTING & LIGHTING_MESH_DECALS) != 0U)
        own = own_daub(rest_steps_m);
    Surface surface = mesh_surface();
    paint_decals(surface, gl_FragCoord.xy, INSTANCE.layers & LAYER_DECALS, own);
    if ((VARIANT & MESH_DIRT) != 0U && has_trait(TRAIT_DIRTY))
        soil_surface(surface, rest_steps_m, footprint_of(surface));
    return surface;
}
