#include "paving.h"

#include "demo/ground.h"

double paving_of_demo_m(double x_m, double z_m, double terrain_m)
{
    const float x = (float)x_m, z = (float)z_m;
    const float beyond_m = ground_beyond_paving_m(x, z);
    const float share = ease(3, 2, beyond_m);
    if (share == 0)
        return terrain_m;
    const float top_m = ground_height(x, z) + COBBLE_TOP_M * ease(0.5F, 0, beyond_m);
    return terrain_m + share * (top_m - terrain_m);
}
