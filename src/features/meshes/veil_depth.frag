#version 460
// Keeps the fragments of the blended bucket that change what is behind them.
#include "features/meshes/material.glsl"

void main()
{
    if (sees_back() != has_trait(TRAIT_BACK_FACES))
        discard;
    uint flags = MATERIAL.flags;
    float alpha = covered_color(flags, 0.0).a;
    if ((flags & MATERIAL_FADES) != 0U && alpha < 0.02)
        demote;
}
