/* Whether a caster's shadow may be in a view, from its bounds alone. */
#ifndef WOLD_FEATURES_SHADOWS_RELEVANCE_H
#define WOLD_FEATURES_SHADOWS_RELEVANCE_H

#include "features/shadows/owner.h"

typedef struct shadow_relevance {
    const shot *shot;
    cascade_owner owner;
    array lamps; /* of sphere_bounds: the ranges of those with a shadow that reach into the view */
} shadow_relevance;

/* Either way, free `lamps`. False when out of memory. */
bool shadow_relevance_of(const shot *s, bool enabled, shadow_relevance *relevance);

bool shadow_may_show(const shadow_relevance *relevance, sphere_bounds caster_bounds);

#endif
