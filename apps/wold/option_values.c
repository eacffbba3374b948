#include "option_values.h"

#include <math.h>
#include <stdlib.h>

#include "outputs.h"

#define MAX_BENCH_FRAMES 100000

static void *field_of(const option *row, options *given)
{
    return (char *)given + row->offset;
}

status parse_switch(const option *row, const char *value, options *given)
{
    (void)value;
    *(bool *)field_of(row, given) = true;
    return STATUS_DONE;
}

status parse_text(const option *row, const char *value, options *given)
{
    *(const char **)field_of(row, given) = value;
    return STATUS_DONE;
}

/* Reads digits and returns what follows them; null unless they make a number up to `max`. */
static const char *scan_index(const char *text, uint32_t max, uint32_t *index)
{
    char *end = NULL;
    const unsigned long long number = *text >= '0' && *text <= '9' ? strtoull(text, &end, 10) : 0;
    *index = (uint32_t)number;
    return number <= max ? end : NULL;
}

/* The same for a number from 1. */
static const char *scan_count(const char *text, uint32_t max, uint32_t *count)
{
    const char *rest = scan_index(text, max, count);
    return *count >= 1 ? rest : NULL;
}

static status refuse_another(const option *row, uint32_t count)
{
    return FAIL(STATUS_BAD_INPUT, "%s may be given %u times at most", row->name, count);
}

static status parse_count(const option *row, const char *value, uint32_t max, options *given)
{
    const char *rest = scan_count(value, max, field_of(row, given));
    if (!rest || *rest)
        return FAIL(STATUS_BAD_INPUT, "%s must be a whole number from 1 to %u, not \"%s\"",
                    row->name, max, value);
    return STATUS_DONE;
}

status parse_samples(const option *row, const char *value, options *given)
{
    return parse_count(row, value, WOLD_MAX_SAMPLES, given);
}

status parse_frames(const option *row, const char *value, options *given)
{
    return parse_count(row, value, MAX_BENCH_FRAMES, given);
}

static const char *skip_times_sign(const char *text)
{
    if (*text == 'x' || *text == 'X')
        return text + 1;
    return strncmp(text, "×", strlen("×")) == 0 ? text + strlen("×") : NULL;
}

status parse_size(const option *row, const char *value, options *given)
{
    const char *rest = scan_count(value, WOLD_MAX_VIEW_SIZE, &given->width);
    rest = rest ? skip_times_sign(rest) : NULL;
    rest = rest ? scan_count(rest, WOLD_MAX_VIEW_SIZE, &given->height) : NULL;
    if (!rest || *rest)
        return FAIL(STATUS_BAD_INPUT,
                    "%s must be WIDTHxHEIGHT, each from 1 to %d, such as 1920x1080, not \"%s\"",
                    row->name, WOLD_MAX_VIEW_SIZE, value);
    given->has_size = true;
    return STATUS_DONE;
}

status parse_time(const option *row, const char *value, options *given)
{
    char *end;
    given->time_s = strtod(value, &end);
    if (*end && strchr(value, ':'))
        return FAIL(STATUS_BAD_INPUT,
                    "%s counts seconds; give a date and time with --set site.time=ISO8601, not "
                    "\"%s\"",
                    row->name, value);
    if (*end || !(fabs(given->time_s) <= 1e9))
        return FAIL(STATUS_BAD_INPUT,
                    "%s must be seconds from -1e9 to 1e9, such as 2.5, not \"%s\"", row->name,
                    value);
    return STATUS_DONE;
}

status parse_fps(const option *row, const char *value, options *given)
{
    char *end;
    given->has_fps = true;
    given->fps = strtod(value, &end);
    if (*end == '/')
        given->fps /= strtod(end + 1, &end);
    if (*end || !(given->fps >= 0.001 && given->fps <= 1e6))
        return FAIL(STATUS_BAD_INPUT,
                    "%s must be from 0.001 to 1e6, such as 24, 29.97 or 30000/1001, not \"%s\"",
                    row->name, value);
    return STATUS_DONE;
}

status parse_set(const option *row, const char *value, options *given)
{
    (void)row;
    given->overrides[given->override_count++] = value;
    return STATUS_DONE;
}

status parse_debug(const option *row, const char *value, options *given)
{
    const int length = (int)strcspn(value, ":");
    if (value[length] && strncmp(value, "image:", strlen("image:")) != 0)
        return FAIL(STATUS_BAD_INPUT, "%s takes a name only as image:NAME, not \"%s\"", row->name,
                    value);
    snprintf(given->debug_view, sizeof given->debug_view, "debug.view=%.*s", length, value);
    given->debug_image[0] = 0;
    if (value[length])
        snprintf(given->debug_image, sizeof given->debug_image, "debug.image=%s",
                 value + length + 1);
    return STATUS_DONE;
}

status parse_save(const option *row, const char *value, options *given)
{
    const size_t length = strcspn(value, "=");
    output_request request = {.path = value + length + 1};
    if (!value[length] || !*request.path || !output_find_kind(value, length, &request))
        return FAIL(STATUS_BAD_INPUT,
                    "%s must be KIND=FILE, with a KIND of " OUTPUT_KINDS ", not \"%s\"", row->name,
                    value);
    if (given->save_count == MAX_OUTPUTS)
        return refuse_another(row, given->save_count);
    given->saves[given->save_count++] = request;
    return STATUS_DONE;
}

static status parse_amount(const option *row, const char *value, const char *unit, double *amount)
{
    char *end;
    *amount = strtod(value, &end);
    if (*end || !(*amount >= 0.001 && *amount <= 1e6))
        return FAIL(STATUS_BAD_INPUT, "%s must be %s from 0.001 to 1e6, not \"%s\"", row->name,
                    unit, value);
    return STATUS_DONE;
}

status parse_cell(const option *row, const char *value, options *given)
{
    return parse_amount(row, value, "metres", &given->heightmap_cell_m);
}

status parse_area(const option *row, const char *value, options *given)
{
    double *area_m = given->heightmap_area_m;
    const char *rest = value;
    bool is_valid = given->has_heightmap_area = true;
    for (size_t i = 0; is_valid && i < 4; i++) {
        char *end;
        area_m[i] = strtod(rest, &end);
        is_valid =
            end != rest && *end == (i < 3 ? ',' : 0) && fabs(area_m[i]) <= WOLD_MAX_POSITION_M;
        rest = end + 1;
    }
    if (!is_valid || area_m[0] >= area_m[2] || area_m[1] >= area_m[3])
        return FAIL(
            STATUS_BAD_INPUT,
            "%s must be the least x and z, then the greatest, such as -8,-8,8,8, not \"%s\"",
            row->name, value);
    return STATUS_DONE;
}

status parse_range(const option *row, const char *value, options *given)
{
    const char *rest = scan_index(value, WOLD_MAX_FILM_FRAME, &given->first_frame);
    given->last_frame = given->first_frame;
    if (rest && *rest == ':')
        rest = scan_index(rest + 1, WOLD_MAX_FILM_FRAME, &given->last_frame);
    if (!rest || *rest || given->last_frame < given->first_frame)
        return FAIL(STATUS_BAD_INPUT,
                    "%s must be FIRST:LAST, in order and from 0 to %d, such as 0:299, or one "
                    "frame's number, not \"%s\"",
                    row->name, WOLD_MAX_FILM_FRAME, value);
    given->has_range = true;
    return STATUS_DONE;
}

status parse_shard(const option *row, const char *value, options *given)
{
    const char *rest = scan_index(value, UINT32_MAX, &given->shard);
    rest = rest && *rest == '/' ? scan_count(rest + 1, UINT32_MAX, &given->shard_count) : NULL;
    if (rest && !*rest && given->shard == given->shard_count)
        return FAIL(STATUS_BAD_INPUT,
                    "%s counts from 0, so there is no \"%s\"; if the others were counted from 1, "
                    "0/%u is the one left to draw",
                    row->name, value, given->shard_count);
    if (!rest || *rest || given->shard >= given->shard_count)
        return FAIL(STATUS_BAD_INPUT,
                    "%s must be I/N, with I from 0 to N - 1, such as 0/4, not \"%s\"", row->name,
                    value);
    return STATUS_DONE;
}

status parse_seed(const option *row, const char *value, options *given)
{
    uint32_t seed;
    const char *rest = scan_index(value, UINT32_MAX, &seed);
    if (!rest || *rest)
        return FAIL(STATUS_BAD_INPUT, "%s must be a whole number from 0 to %u, not \"%s\"",
                    row->name, UINT32_MAX, value);
    snprintf(given->seed, sizeof given->seed, "seed=%u", seed);
    return parse_set(row, given->seed, given);
}

status parse_camera(const option *row, const char *value, options *given)
{
    if (given->camera_count == COUNT(given->cameras))
        return refuse_another(row, given->camera_count);
    given->cameras[given->camera_count++] = value;
    return STATUS_DONE;
}

status parse_also(const option *row, const char *value, options *given)
{
    if (given->also_count == COUNT(given->also))
        return refuse_another(row, given->also_count);
    given->also[given->also_count++] = value;
    return STATUS_DONE;
}

status parse_depth_range(const option *row, const char *value, options *given)
{
    char *end;
    double *range_m = given->depth_range_m;
    range_m[0] = strtod(value, &end);
    range_m[1] = *end == ':' ? strtod(end + 1, &end) : 0;
    if (*end || !(range_m[0] >= 1e-6 && range_m[0] < range_m[1] && range_m[1] <= 1e9))
        return FAIL(STATUS_BAD_INPUT,
                    "%s must be NEAR:FAR in metres, in order and from 1e-6 to 1e9, such as 1:500, "
                    "not \"%s\"",
                    row->name, value);
    return STATUS_DONE;
}

status parse_motion_range(const option *row, const char *value, options *given)
{
    return parse_amount(row, value, "pixels", &given->motion_range_px);
}
