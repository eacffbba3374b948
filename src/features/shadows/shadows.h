/* A view's shadow maps: cascades for the brightest directional light, and an atlas for the rest. */
#ifndef WOLD_FEATURES_SHADOWS_SHADOWS_H
#define WOLD_FEATURES_SHADOWS_SHADOWS_H

#include "features/shadows/atlas.h"
#include "features/shadows/cascade.h"
#include "features/shadows/survey.h"
#include "scene/visible_casters.h"
#include "shading/lighting.h"

/* One of the two depth images, with its cache. */
typedef struct shadow_image {
    uint32_t side_px; /* 0 while nothing needs it */
    bool has_cache;
    array maps; /* of shadow_map *: all that it holds */
} shadow_image;

typedef struct view_shadows {
    wold_shadows_desc desc;
    uint64_t epoch;
    changes_read changes;
    survey_ring surveys;
    split_state splits;
    cascade_grid grids[CASCADE_COUNT];
    shadow_map cascades[CASCADE_COUNT];
    atlas atlas;
    shadow_image cascade_image, atlas_image;
    gpu_table projectors; /* of this frame's work */
    gpu_table tiles;      /* a ShadowTile for each of the scene's local lights */

    /* Of the frame that was planned last. */
    Shadows constants;
    double reach_m;
    dvec3 to_light;
    uint32_t most_faces; /* as in caster_batch */
} view_shadows;

void shadows_start(view_shadows *shadows);
void shadows_free(gpu_device *gpu, view_shadows *shadows);

/* Comes first in each frame, and forgets all that is of another epoch or other settings. Returns
 * whether the cascades are fitted to `surveys`, which must then have one before shadows_update. */
bool shadows_begin(view_shadows *shadows, const shot *s, const wold_shadows_desc *desc,
                   uint64_t epoch);

/* Culls and draws every kind of geometry that casts. */
typedef void draw_casters(const shot *s, const caster_batch *batch);

/* Once in each frame: lays out the maps, and redraws what is out of date. */
wold_result shadows_update(view_shadows *shadows, const shot *s, float elapsed_s,
                           draw_casters *draw);

/* For each submission of that frame, which also keeps its images alive. */
shadow_inputs shadows_for(const view_shadows *shadows, const shot *s);

/* Fills in the counts that the host knows, and gives the buffer that counts triangles, or null. */
graph_resource *shadows_count(const view_shadows *shadows, const shot *s, wold_stats *stats);

#endif
