/* What villagers carry: staffs, baskets, packs and hats. */
#ifndef DEMO_LOADS_H
#define DEMO_LOADS_H

#include "person.h"

/* `p` is scaled to the person, whose joints are set. */
void loads_build(rig *r, pen p, const person *who);

#endif
