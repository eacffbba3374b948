#include "editor/edits/places.h"

#include <math.h>

#define INSET_M 1e-6 /* against rounding */

double place_ground_y_m(const document *doc, double x_m, double z_m)
{
    const wold_heightfield *field = wold_scene_file_heightfield(document_file(doc));
    if (!field)
        return 0;
    const wold_heightfield_info *grid = wold_heightfield_get_info(field);
    const double east_m = (grid->width - 1) * grid->cell_m[0] / 2 - INSET_M;
    const double south_m = (grid->height - 1) * grid->cell_m[1] / 2 - INSET_M;
    x_m = fmin(fmax(x_m, grid->center_m[0] - east_m), grid->center_m[0] + east_m);
    z_m = fmin(fmax(z_m, grid->center_m[2] - south_m), grid->center_m[2] + south_m);
    double y_m;
    return wold_heightfield_height(field, x_m, z_m, &y_m) ? y_m : grid->low_m;
}

json_t *place_number(double value, int decimals)
{
    const double scale = pow(10, decimals), rounded = round(value * scale) / scale;
    return rounded == floor(rounded) && fabs(rounded) < 1e15 ? json_integer((json_int_t)rounded)
                                                             : json_real(rounded);
}

json_t *place_list(const double *values, size_t count, int decimals)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(list, place_number(values[i], decimals)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static bool refuse_value(document *doc)
{
    return document_refuse(doc, "a number is not finite, or memory ran out");
}

bool place_set(document *doc, const char *key, json_t *value)
{
    return value ? document_set(doc, key, value) : refuse_value(doc);
}

bool place_insert(document *doc, const char *key, json_t *value)
{
    return value ? document_insert(doc, key, value) : refuse_value(doc);
}
