/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_SHADOWS_SHADOWS_GPU_H
#define WOLD_FEATURES_SHADOWS_SHADOWS_GPU_H

#include "shading/shadows_gpu.h"

#define REACH_BOUNDS 0U /* each cell's highest and lowest texel */
#define REACH_ACROSS 1U /* spreads them along rows */
#define REACH_DOWN 2U   /* and then along columns */

struct ReachArgs {
    uvec4 stale[CASCADE_COUNT]; /* in texels: left, top, right and bottom */
    vec4 cells_per_m;           /* of penumbra, for a metre towards the light, in each cascade */
    uint source;
    uint result;
    uint cascade_px;
    uint step;
};
GPU_TYPE(ReachArgs)

/* Starts zeroed. It holds the bits of distances, which sort as they do: from the eye, or from the
 * near plane if orthographic. */
struct DepthSurvey {
    uint farthest;
    uint nearest_inverted;
    uint has_sky;
};
GPU_ARRAY_TYPE(DepthSurvey)

/* Each invocation takes a square of so many points a side. */
#define SURVEY_BLOCK 4U

struct SurveyArgs {
    GPU_POINTER(DepthSurvey) result;
    uint depth;
    uint spacing_px;
};
GPU_TYPE(SurveyArgs)

#endif
