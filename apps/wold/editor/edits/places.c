#include "editor/edits/places.h"

#include <math.h>

#include "thing_geometry.h"

double place_ground_y_m(const document *doc, double x_m, double z_m)
{
    return ground_y_under(wold_scene_file_heightfield(document_file(doc)), (triple){{x_m, 0, z_m}});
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
