/* Maps of what the disturbances have done to the water by now. */
#ifndef WOLD_FEATURES_WATER_STIR_H
#define WOLD_FEATURES_WATER_STIR_H

#include "features/water/water_gpu.h"
#include "scene/shot.h"

typedef struct stirred_water {
    graph_resource *ripples, *silt; /* each is null if there is none */
    vec3 maps_m[STIR_MAPS];         /* as in StirArgs */
} stirred_water;

stirred_water water_stir(const shot *s);

#endif
