#include "io/gltf/value.h"

#include <float.h>
#include <math.h>

#include "io/gltf/loader.h"

#define NAME_BYTES 256

static void append(char *name, const char *key)
{
    const size_t length = strlen(name);
    (void)snprintf(name + length, NAME_BYTES - length, "%s%s", length > 0 ? "." : "", key);
}

static void write_name(const gltf_value *value, char name[NAME_BYTES])
{
    name[0] = '\0';
    if (!value->parent)
        return;
    write_name(value->parent, name);
    if (value->container)
        append(name, value->container);
    append(name, value->key);
    const size_t length = strlen(name);
    if (value->index != GLTF_NONE)
        (void)snprintf(name + length, NAME_BYTES - length, "[%u]", value->index);
}

/* The value's place in the file, then the text. */
IO_PRINTF(4, 0)
static void report_at(const gltf_value *at, wold_severity severity, wold_diagnostic_id id,
                      const char *format, va_list arguments)
{
    char name[NAME_BYTES], text[IO_MESSAGE_BYTES];
    (void)vsnprintf(text, sizeof text, format, arguments);
    write_name(at, name);
    if (severity == WOLD_SEVERITY_ERROR)
        io_error(&at->loader->to, id, "%s%s%s", name, name[0] ? " " : "", text);
    else
        io_warn(&at->loader->to, id, "%s%s%s", name, name[0] ? " " : "", text);
}

void gltf_fail(const gltf_value *at, wold_diagnostic_id id, const char *format, ...)
{
    if (!gltf_ok(at->loader))
        return;
    va_list arguments;
    va_start(arguments, format);
    report_at(at, WOLD_SEVERITY_ERROR, id, format, arguments);
    va_end(arguments);
    at->loader->result = io_result_of(id);
}

void gltf_warn(const gltf_value *at, wold_diagnostic_id id, const char *format, ...)
{
    gltf_loader *loader = at->loader;
    if (!gltf_ok(loader) || loader->warning_count > GLTF_MAX_WARNINGS)
        return;
    if (loader->warning_count++ == GLTF_MAX_WARNINGS) {
        io_warn(&loader->to, WOLD_DIAGNOSTIC_LIMIT, "further warnings are left out");
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    report_at(at, WOLD_SEVERITY_WARNING, id, format, arguments);
    va_end(arguments);
}

/* Whether the value is there and of the right kind. */
static bool expect(const gltf_value *value, bool is_right, const char *kind)
{
    if (value->json && !is_right)
        gltf_fail(value, WOLD_DIAGNOSTIC_FILE_MALFORMED, "must be %s", kind);
    return value->json && is_right;
}

static gltf_value as_object(gltf_value value)
{
    if (!expect(&value, json_is_object(value.json), "an object"))
        value.json = NULL;
    return value;
}

gltf_value gltf_member(const gltf_value *object, const char *key)
{
    json_t *json = json_object_get(object->json, key);
    return (gltf_value){object->loader, json_is_null(json) ? NULL : json, object, NULL, key,
                        GLTF_NONE};
}

gltf_value gltf_object(const gltf_value *object, const char *key)
{
    return as_object(gltf_member(object, key));
}

gltf_value gltf_extension(const gltf_value *object, const char *name)
{
    const gltf_value extensions = gltf_object(object, "extensions");
    gltf_value extension = gltf_member(&extensions, name);
    extension.parent = object;
    extension.container = "extensions";
    return as_object(extension);
}

uint32_t gltf_length(const gltf_value *object, const char *array_key)
{
    const gltf_value array = gltf_member(object, array_key);
    expect(&array, json_is_array(array.json), "an array");
    return (uint32_t)json_array_size(array.json);
}

gltf_value gltf_element(const gltf_value *object, const char *array_key, uint32_t index)
{
    gltf_value element = gltf_member(object, array_key);
    element.json = json_array_get(element.json, index);
    element.index = index;
    return element;
}

gltf_value gltf_item(const gltf_value *object, const char *array_key, uint32_t index)
{
    return as_object(gltf_element(object, array_key, index));
}

void gltf_require(const gltf_value *object, const char *key)
{
    const gltf_value value = gltf_member(object, key);
    if (!value.json)
        gltf_fail(&value, WOLD_DIAGNOSTIC_FILE_MALFORMED, "is missing");
}

const char *gltf_text(const gltf_value *object, const char *key, const char *fallback)
{
    const gltf_value value = gltf_member(object, key);
    return expect(&value, json_is_string(value.json), "a string") ? json_string_value(value.json)
                                                                  : fallback;
}

bool gltf_flag(const gltf_value *object, const char *key)
{
    const gltf_value value = gltf_member(object, key);
    return expect(&value, json_is_boolean(value.json), "true or false") && json_is_true(value.json);
}

double gltf_as_number(const gltf_value *value, double fallback)
{
    if (!expect(value, json_is_number(value->json), "a number"))
        return fallback;
    const double number = json_number_value(value->json);
    if (fabs(number) <= FLT_MAX)
        return number;
    gltf_fail(value, WOLD_DIAGNOSTIC_BAD_VALUE, "is %g, which is too large", number);
    return fallback;
}

bool gltf_extra_flag(const gltf_value *object, const char *key, bool fallback)
{
    const gltf_value extras = gltf_member(object, "extras");
    const gltf_value flag = gltf_member(&extras, key);
    const double number = json_number_value(flag.json);
    if (json_is_boolean(flag.json) || (json_is_number(flag.json) && (number == 0 || number == 1)))
        return json_is_true(flag.json) || number == 1;
    if (flag.json)
        gltf_warn(&flag, WOLD_DIAGNOSTIC_INPUT_IGNORED, "is ignored: it must be true or false");
    return fallback;
}

double gltf_number(const gltf_value *object, const char *key, double fallback)
{
    const gltf_value value = gltf_member(object, key);
    return gltf_as_number(&value, fallback);
}

static uint64_t as_whole(const gltf_value *value, uint64_t fallback)
{
    const double largest_exact = 9007199254740992.0;
    const double number = json_number_value(value->json);
    const bool is_whole = json_is_number(value->json) && number >= 0 && number <= largest_exact &&
                          number == floor(number);
    return expect(value, is_whole, "a whole number from 0 to 2^53") ? (uint64_t)number : fallback;
}

uint64_t gltf_whole(const gltf_value *object, const char *key, uint64_t fallback)
{
    const gltf_value value = gltf_member(object, key);
    return as_whole(&value, fallback);
}

bool gltf_numbers(const gltf_value *object, const char *key, uint32_t count, double *numbers)
{
    const gltf_value array = gltf_member(object, key);
    if (!array.json)
        return false;
    if (json_array_size(array.json) != count) {
        gltf_fail(&array, WOLD_DIAGNOSTIC_FILE_MALFORMED, "must be an array of %u numbers", count);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const gltf_value element = gltf_element(object, key, i);
        numbers[i] = gltf_as_number(&element, numbers[i]);
    }
    return true;
}

static float clamp(const gltf_value *value, double number, float low, float high)
{
    const double rounding = 1e-4;
    const double clamped = fmin(fmax(number, low), high);
    if (fabs(clamped - number) > rounding)
        gltf_warn(value, WOLD_DIAGNOSTIC_BAD_VALUE, "is %g, and is taken as %g", number, clamped);
    return (float)clamped;
}

float gltf_factor(const gltf_value *object, const char *key, float fallback, float low, float high)
{
    const gltf_value value = gltf_member(object, key);
    return clamp(&value, gltf_as_number(&value, fallback), low, high);
}

void gltf_factors(const gltf_value *object, const char *key, uint32_t count, float high,
                  float *factors)
{
    double numbers[4] = {0};
    if (!gltf_numbers(object, key, count, numbers))
        return;
    for (uint32_t i = 0; i < count; i++) {
        const gltf_value element = gltf_element(object, key, i);
        factors[i] = clamp(&element, numbers[i], 0, high);
    }
}

uint32_t gltf_as_index(const gltf_value *value, const char *things, uint32_t count)
{
    const uint64_t index = as_whole(value, UINT64_MAX);
    if (index < count)
        return (uint32_t)index;
    if (index != UINT64_MAX && count == 0)
        gltf_fail(value, WOLD_DIAGNOSTIC_BAD_INDEX, "is %.0f, but the file has no %s",
                  (double)index, things);
    else if (index != UINT64_MAX)
        gltf_fail(value, WOLD_DIAGNOSTIC_BAD_INDEX, "is %.0f, but the file's %s end at index %u",
                  (double)index, things, count - 1);
    return GLTF_NONE;
}

uint32_t gltf_index(const gltf_value *object, const char *key, const char *things)
{
    const gltf_value value = gltf_member(object, key);
    if (!value.json)
        return GLTF_NONE;
    return gltf_as_index(&value, things, gltf_length(&object->loader->root, things));
}
