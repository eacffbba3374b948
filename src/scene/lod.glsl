// Choosing among a mesh's levels of detail.
#ifndef WOLD_SCENE_LOD_GLSL
#define WOLD_SCENE_LOD_GLSL

#include "scene/view.glsl"
#include "scene/visible_gpu.h"

Lod lod_of(Mesh mesh, uint level)
{
    uint word = mesh.lods + level * LOD_WORDS;
    return Lod(view.geometry.at[word], view.geometry.at[word + 1U], view.geometry.at[word + 2U],
               view.geometry.at[word + 3U], pool_float(word + 4U) * mesh.lod_scale,
               pool_float(word + 5U) * mesh.lod_scale);
}

uint draw_instance(uint draw_word)
{
    return draw_word % (1U << DRAW_LOD_SHIFT);
}

uint draw_level(uint draw_word)
{
    return (draw_word >> DRAW_LOD_SHIFT) % MAX_LODS;
}

uint draw_fade(uint draw_word)
{
    return (draw_word >> DRAW_FADE_SHIFT) % FADE_STEPS;
}

// An error in the world, in the mesh's own coordinates.
float error_allowed_m(Instance instance, float in_world_m)
{
    return (instance.flags & INSTANCE_FULL_DETAIL) != 0U
               ? 0.0
               : in_world_m / max(abs(instance.signed_scale), 1e-30);
}

// The simplest level whose error is under that.
uint level_within(Mesh mesh, float allowed_m, bool shape_alone)
{
    uint level = 0U;
    for (; level + 1U < mesh.lod_count; level++) {
        Lod next = lod_of(mesh, level + 1U);
        if (!((shape_alone ? next.shape_error_m : next.error_m) < allowed_m))
            break;
    }
    return level;
}

#endif
