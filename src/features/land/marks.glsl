// What the prepass has marked at this pixel, as a Surface.
#include "features/land/land_gpu.h"
#include "gpu/bindless.glsl"
#include "shading/surface.glsl"

GPU_ARGS(LandArgs)

layout(constant_id = 0) const uint VARIANT = 0U;

const uint LIGHTING = VARIANT >> LAND_LIGHTING_SHIFT;

#include "features/land/ground.glsl"
#include "features/land/impostor.glsl"
#include "scene/maps.glsl"
#include "shading/decals.glsl"

uvec2 mark_here()
{
    return texelFetch(word_textures[args.marks], ivec2(gl_FragCoord.xy), 0).xy;
}

uint kind_of(uvec2 mark)
{
    return mark.x >> MARK_KIND_SHIFT;
}

uint plant_number(uvec2 mark)
{
    return mark.x % (1U << MARK_KIND_SHIFT);
}

float depth_here_m()
{
    return depth_m_of(fetch(args.depth, uvec2(gl_FragCoord.xy)).r);
}

Surface bare_surface(uvec2 mark, float depth_m, out uint semantic_class)
{
    vec3 relative_m = position_at(gl_FragCoord.xy, depth_m);
    if ((VARIANT & LAND_PLANTS) != 0U && kind_of(mark) == MARK_IMPOSTOR) {
        semantic_class = SPECIES_OF(view.plants.plants.at[plant_number(mark)]).semantic_class;
        return impostor_surface(relative_m, plant_number(mark),
                                uvec2(mark.y & 0xFFFFU, mark.y >> 16U), gl_FragCoord.xy);
    }
    return ground_surface(relative_m, kind_of(mark) == MARK_GRASS ? mark.x : 0U, semantic_class);
}

Surface marked_surface(uvec2 mark, float depth_m, out uint semantic_class)
{
    Surface surface = bare_surface(mark, depth_m, semantic_class);
    paint_decals(surface, gl_FragCoord.xy,
                 kind_of(mark) == MARK_IMPOSTOR ? LAYER_PLANTS : LAYER_GROUND, NO_DAUB);
    return surface;
}
