/* An impostor's pictures: where each one looks from, and how they are stored. */
#ifndef WOLD_FEATURES_PLANTS_ATLAS_H
#define WOLD_FEATURES_PLANTS_ATLAS_H

#include "scene/scene.h"

/* Places the model for one frame, in a square that spans -1 to 1 in x and y, and is seen from +Z.
 */
wold_transform impostor_frame_transform(const Species *species, uint32_t frame);

/* Makes the two textures from what meshes_draw_swatches gives of that square, as seen from z = 1.
 * It also fills in the species' finish. The caller destroys what was made, even on failure. */
wold_result impostor_from_swatches(wold_renderer *renderer, const uvec4 *swatches, Species *species,
                                   wold_texture textures[2]);

#endif
