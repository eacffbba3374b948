/* The land as the scene file describes it. */
#ifndef DEMO_LANDSCAPE_H
#define DEMO_LANDSCAPE_H

#include "../stage.h"

/* The scene file's `terrain` and `wind`; null without memory. */
json_t *landscape_terrain(stage *s);
json_t *landscape_wind(void);

/* Adds the models of the country and the farms, and the trees and rocks that frame the views. */
void landscape_add_objects(stage *s);

#endif
