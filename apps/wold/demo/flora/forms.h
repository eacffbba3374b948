#ifndef DEMO_FORMS_H
#define DEMO_FORMS_H

#include "crown.h"
#include "flora.h"

/* Of the species that crown_tree grows. */
extern const tree_form tree_forms[SPECIES_COUNT];

#endif
