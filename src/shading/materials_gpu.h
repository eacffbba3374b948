/* What shading needs for materials beyond the plain one. Compiles as C and as GLSL. */
#ifndef WOLD_SHADING_MATERIALS_GPU_H
#define WOLD_SHADING_MATERIALS_GPU_H

#include "gpu/interop.h"

#ifndef VULKAN
#include <math.h>
#endif

#define LIGHTING_THIN 32U   /* translucent surfaces */
#define LIGHTING_LAYERS 64U /* clear coats, sheen, anisotropy and iridescence */
#define LIGHTING_GLASS 128U

#define LIGHTING_ANY_MATERIAL (LIGHTING_THIN | LIGHTING_LAYERS | LIGHTING_GLASS)
#define LIGHTING_OF_MESHES_ALONE (LIGHTING_LAYERS | LIGHTING_GLASS) /* the land does without */
#define LIGHTING_OF_BLENDED_ALONE LIGHTING_GLASS                    /* and opaque meshes too */

/* brdf_table.h has the layout. */
#define STRETCH_TABLE_VIEWS 16U
#define STRETCH_TABLE_ROUGHNESSES 12U
#define STRETCH_TABLE_STRENGTHS 8U
#define STRETCH_TABLE_TURNS 4U
#define BRDF_TABLE_WIDTH_PX (STRETCH_TABLE_VIEWS * STRETCH_TABLE_STRENGTHS)
#define BRDF_TABLE_HEIGHT_PX (BRDF_TABLE_PX + STRETCH_TABLE_ROUGHNESSES * STRETCH_TABLE_TURNS)

/* A smoother sheen is a rim too thin to see. */
#define LEAST_SHEEN_ROUGHNESS 0.1F

/* What is behind glass; all zero if none is in view. The two pictures of it have a weight in alpha,
 * and their colour is multiplied by that. Its size is a multiple of 8 bytes. */
struct Glass {
    uint nearest;  /* the depth of the nearest glass */
    uint frosted;  /* and of the nearest that is frosted, if there are lamps */
    uint is_front; /* this pass draws that glass and what is before it, and not all the rest */
    uint sharp;
    uint blurred; /* levels from 1 on: the first on the left, and the others in a column */
    uint levels;
};
GPU_INNER_TYPE(Glass, levels)

/* Clearer glass than this does not show lamps, which are no things in the picture. */
#define LEAST_GLOWING_FROST 0.01F

#define GLASS_MOST_LEVELS 9U

/* They round up, so that each step is exactly two to one. */
#define GLASS_LEVEL_PX(picture_px, level) ((((picture_px)-1U) >> (level)) + 1U)

GPU_FUNCTION uvec2 glass_level_corner(uvec2 picture_px, uint level)
{
    uint height_px = GLASS_LEVEL_PX(picture_px.y, 1U);
    uvec2 corner = {0U, 0U};
    if (level > 1U) {
        corner.x = GLASS_LEVEL_PX(picture_px.x, 1U);
        corner.y = height_px - (height_px >> (level - 2U)) + 2U * (level - 2U);
    }
    return corner;
}

GPU_FUNCTION uvec2 glass_atlas_px(uvec2 picture_px)
{
    uvec2 size_px = {GLASS_LEVEL_PX(picture_px.x, 1U) + GLASS_LEVEL_PX(picture_px.x, 2U),
                     GLASS_LEVEL_PX(picture_px.y, 1U) + 2U * GLASS_MOST_LEVELS};
    return size_px;
}

#ifdef VULKAN
#define log2f log2
#endif

/* `frost` is GGX's alpha times ior - 1, so lines of sight scatter by frost / sqrt(2) radians. What
 * they meet is taken to be a third further off than the glass, which leaves a quarter of that.
 * Level n, with its spline, has a variance of 0.58 * 4^n square pixels. */
GPU_FUNCTION float glass_level_for(float frost, float height_px, float half_height_slope)
{
    float deviation_px = 0.175F * frost * height_px / (2.0F * half_height_slope);
    return 0.5F * log2f(1.0F + deviation_px * deviation_px / 0.58F);
}

#endif
