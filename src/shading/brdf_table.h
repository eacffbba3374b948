/* How much light GGX and sheen reflect in one bounce, by viewing angle and roughness. */
#ifndef WOLD_SHADING_BRDF_TABLE_H
#define WOLD_SHADING_BRDF_TABLE_H

#include "scene/assets.h"

/* In each part the square root of the view's cosine runs across, and roughness down, from the
 * centre of the first texel to that of the last. For GGX, red and green multiply the reflectance at
 * normal and at grazing incidence (Karis, "Real Shading in Unreal Engine 4", 2013).
 *
 * Round GGX is at the top left, and sheen beside it. Below them is a grid of parts for anisotropy:
 * its strength runs across, and down it the cosine between the view and the rough direction. */
wold_result brdf_table_create(gpu_device *gpu, sampled_image *table);

#endif
