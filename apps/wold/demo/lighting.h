/* How each kind of lamp shines, sways and flickers. */
#ifndef DEMO_LIGHTING_H
#define DEMO_LIGHTING_H

#include "kit/world.h"
#include "stage.h"

/* Adds the lamp's moving models and, unless it is out, its lights. `index` sets it apart from
 * others of its kind. */
void lighting_add(stage *s, const lamp *l, int index);

/* A lantern in the first person, which hangs from a hand above the picture. */
void lighting_add_held(stage *s);

/* Adds a small lantern called `name`, which hangs from a joint of the object `bearer`. */
void lighting_add_carried(stage *s, const char *name, const char *bearer, const char *joint_name);

#endif
