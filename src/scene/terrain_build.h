/* The steps from a desc to a terrain. */
#ifndef WOLD_SCENE_TERRAIN_BUILD_H
#define WOLD_SCENE_TERRAIN_BUILD_H

#include "scene/terrain.h"

/* Checks a desc that has a heightfield, and makes all but its masks, which it lists, and its
 * earthworks. Free `terrain` whether or not this succeeds. */
wold_result terrain_build(wold_renderer *renderer, const wold_terrain_desc *desc,
                          scene_terrain *terrain, mask_list *masks, mask_list *paints);

wold_result terrain_upload_earthworks(wold_renderer *renderer, scene_terrain *terrain);

/* Points its look at them. */
void terrain_place_earthworks(scene_terrain *terrain);

#endif
