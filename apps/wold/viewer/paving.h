#ifndef WOLD_VIEWER_PAVING_H
#define WOLD_VIEWER_PAVING_H

/* For `land`: the top of the village's cobbles, which lie above its terrain. */
double paving_of_demo_m(double x_m, double z_m, double terrain_m);

#endif
