/* Typed reading of the file's JSON. A value knows the way to itself, so that a message can name it:
 * "meshes[2].primitives[0].indices is 9, but the file's accessors end at index 3". */
#ifndef WOLD_IO_GLTF_VALUE_H
#define WOLD_IO_GLTF_VALUE_H

#include <jansson.h>

#include "io/common/report.h"

typedef struct gltf_value {
    struct gltf_loader *loader;
    json_t *json;                    /* null if it is absent */
    const struct gltf_value *parent; /* must outlive this value; null for the root */
    const char *container;           /* a key of the parent that leads to `key`, or null */
    const char *key;
    uint32_t index; /* within the array under `key`, or GLTF_NONE */
} gltf_value;

/* The message follows the value's name, or stands alone for the root. */
void gltf_fail(const gltf_value *at, wold_diagnostic_id id, const char *format, ...)
    IO_PRINTF(3, 4);
void gltf_warn(const gltf_value *at, wold_diagnostic_id id, const char *format, ...)
    IO_PRINTF(3, 4);

/* Any kind of value. JSON's null counts as absent, and so does all that an absent value holds. */
gltf_value gltf_member(const gltf_value *object, const char *key);

/* These check that what they find is an object. */
gltf_value gltf_object(const gltf_value *object, const char *key);
gltf_value gltf_extension(const gltf_value *object, const char *name);
gltf_value gltf_item(const gltf_value *object, const char *array_key, uint32_t index);

uint32_t gltf_length(const gltf_value *object, const char *array_key);
gltf_value gltf_element(const gltf_value *object, const char *array_key, uint32_t index);

/* Fails unless the member is present. */
void gltf_require(const gltf_value *object, const char *key);

/* Each gives `fallback` if the member is absent or wrong. Numbers fit in a float. */
const char *gltf_text(const gltf_value *object, const char *key, const char *fallback);
bool gltf_flag(const gltf_value *object, const char *key);
double gltf_number(const gltf_value *object, const char *key, double fallback);
uint64_t gltf_whole(const gltf_value *object, const char *key, uint64_t fallback);
double gltf_as_number(const gltf_value *value, double fallback);

/* A switch in the object's extras: true, false, 1 or 0. Extras may hold anything, so another value
 * only warns. */
bool gltf_extra_flag(const gltf_value *object, const char *key, bool fallback);

/* Leaves `numbers` as they are, and gives false, if the member is absent. */
bool gltf_numbers(const gltf_value *object, const char *key, uint32_t count, double *numbers);

/* For values that exporters get slightly wrong: one outside its range is clamped, and warns. */
float gltf_factor(const gltf_value *object, const char *key, float fallback, float low, float high);
void gltf_factors(const gltf_value *object, const char *key, uint32_t count, float high,
                  float *factors);

/* An index into the root's array called `things`; GLTF_NONE if it is absent or wrong. */
uint32_t gltf_index(const gltf_value *object, const char *key, const char *things);
uint32_t gltf_as_index(const gltf_value *value, const char *things, uint32_t count);

#endif
