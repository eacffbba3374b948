#include "slope.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

land slope_create(double center_m, float grade)
{
    const float top_m = 100 * grade, heights_m[] = {0, 0, top_m, 0, 0, top_m, 0, 0, top_m};
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = 3;
    desc.cell_m[0] = desc.cell_m[1] = 100;
    desc.center_m[0] = desc.center_m[2] = center_m;
    desc.heights_m = heights_m;
    wold_heightfield *field = NULL;
    assert_int_equal(wold_heightfield_create(&desc, &field), WOLD_OK);
    return land_of(field, (double[]){center_m - 100, 0, center_m - 100},
                   (double[]){center_m + 100, top_m, center_m + 100});
}

void slope_destroy(land *ground)
{
    wold_heightfield_destroy((wold_heightfield *)ground->terrain);
}
