/* Bins the point and spot lights into clusters, so that a pixel tries only those near it. */
#ifndef WOLD_FEATURES_CLUSTERS_CLUSTERS_H
#define WOLD_FEATURES_CLUSTERS_CLUSTERS_H

#include "shading/lighting.h"

light_clusters clusters_build(const shot *s, const shadow_inputs *shadows);

#endif
