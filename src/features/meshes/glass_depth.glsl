// Keeps the fragments of the blended bucket that are glass, with at least this much frost.
#include "features/meshes/material.glsl"

void keep_glass(float least_frost)
{
    uint flags = MATERIAL.flags;
    if ((flags & MATERIAL_GLASS) == 0U || MATERIAL.frost < least_frost ||
        sees_back() != has_trait(TRAIT_BACK_FACES))
        discard;
    if ((flags & (MATERIAL_MASKED | MATERIAL_FADES)) != 0U) {
        float alpha = covered_color(flags, 0.0).a;
        if ((flags & MATERIAL_FADES) != 0U && alpha <= 0.0)
            demote;
    }
}
