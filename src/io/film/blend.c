#include "io/film/blend.h"

#include <math.h>

#define READINGS_PER_S 4

reading_grid grid_for(double fps)
{
    const double spacing = fmax(round(fps / READINGS_PER_S), 1);
    return (reading_grid){(uint32_t)spacing, spacing / fps};
}

/* Weights fall with the square of what is left of the length, so their mean age is a quarter of it.
 */
uint32_t blend_length(reading_grid grid, double time_constant_s)
{
    return (uint32_t)fmin(fmax(round(4 * time_constant_s / grid.spacing_s), 1), MOST_BLENDED);
}

static double weight_of(uint32_t length, double age)
{
    const double n = length;
    return age < 0 ? 0 : (n - age) * (n - age) / (n * (n + 1) * (2 * n + 1) / 6);
}

/* Between two readings, a frame goes from the blend that ends at the one before to the blend that
 * ends at the newest. So the frame of a reading need not wait for it, unless every frame has one.
 */
double blend_share(reading_grid grid, uint32_t length, uint32_t frame, uint32_t age)
{
    const double onward = grid.spacing > 1 ? (double)(frame % grid.spacing) / grid.spacing : 1;
    return onward * weight_of(length, age) + (1 - onward) * weight_of(length, age - 1.0);
}

double blend_lag_s(reading_grid grid, uint32_t length)
{
    double age_s = 0;
    for (uint32_t age = 0; age <= length; age++)
        age_s += blend_share(grid, length, 0, age) * age * grid.spacing_s;
    return age_s;
}
