/* One painter for each kind of ground. Each is given a canvas of zeros. */
#ifndef WOLD_SCENE_PATTERNS_PAINTERS_H
#define WOLD_SCENE_PATTERNS_PAINTERS_H

#include "scene/patterns/canvas.h"

void paint_grass(canvas *ground);
void paint_litter(canvas *ground);
void paint_forest(canvas *ground);

void paint_dirt(canvas *ground);
void paint_track(canvas *ground);
void paint_mud(canvas *ground);
void paint_sand(canvas *ground);
void paint_snow(canvas *ground);

void paint_rock(canvas *ground);
void paint_scree(canvas *ground);

/* Blades from one root that stands at `base_m`. `dryness` is from 0 to 1. */
void plant_tuft(canvas *ground, spot root, float base_m, int blades, float length_m, float dryness);

#endif
