#include "preview.h"

#include <math.h>
#include <stdlib.h>

static uint8_t to_byte(double fraction)
{
    return (uint8_t)lround(255 * fmin(fmax(fraction, 0), 1));
}

static void paint_linear(const float *values, size_t count, double white, uint8_t *picture)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < 3; c++) {
            const double linear = values[3 * i + c] / white;
            picture[4 * i + c] = to_byte(
                linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
        }
    }
}

static void fit_depth(const float *depth_m, size_t count, double *nearest_m, double *farthest_m)
{
    *nearest_m = INFINITY;
    *farthest_m = 0;
    for (size_t i = 0; i < count; i++) {
        if (isfinite(depth_m[i])) {
            *nearest_m = fmin(*nearest_m, depth_m[i]);
            *farthest_m = fmax(*farthest_m, depth_m[i]);
        }
    }
    *nearest_m = fmax(*nearest_m, *farthest_m * 1e-6); /* an orthographic camera can see depth 0 */
}

/* From white to dark grey, by the logarithm, so that both near and far show detail. */
static void paint_depth(const float *depth_m, size_t count, const double range_m[2],
                        uint8_t *picture)
{
    double nearest_m = range_m[0], farthest_m = range_m[1];
    if (farthest_m == 0)
        fit_depth(depth_m, count, &nearest_m, &farthest_m);
    const double span = fmax(log(farthest_m / nearest_m), 1e-4);
    for (size_t i = 0; i < count; i++) {
        const double along = fmin(fmax(log(depth_m[i] / nearest_m), 0) / span, 1);
        memset(&picture[4 * i], isfinite(depth_m[i]) ? to_byte(1 - 0.85 * along) : 0, 3);
    }
}

/* Each channel steps by an irrational share of its range, so that near ids get unlike colours. */
static void paint_id(uint32_t id, uint8_t *pixel)
{
    static const uint32_t steps[3] = {0xD1B54A33U, 0x9E3779B9U, 0x6A09E667U};
    for (size_t c = 0; c < 3; c++)
        pixel[c] = id ? to_byte(0.2 + 0.8 * (id * steps[c]) / (double)UINT32_MAX) : 0;
}

static void paint_ids(const uint32_t *ids, size_t count, uint8_t *picture)
{
    for (size_t i = 0; i < count; i++)
        paint_id(ids[i], &picture[4 * i]);
}

/* Wold's classes look like what they are. The user's own are coloured as ids. */
static void paint_classes(const uint32_t *classes, size_t count, uint8_t *picture)
{
    static const uint8_t colors[][3] = {
        [WOLD_CLASS_SKY] = {0, 0, 0},           [WOLD_CLASS_OBJECT] = {220, 70, 60},
        [WOLD_CLASS_TERRAIN] = {200, 175, 120}, [WOLD_CLASS_GRASS] = {140, 210, 80},
        [WOLD_CLASS_SCATTER] = {30, 115, 60},   [WOLD_CLASS_WATER] = {50, 130, 225},
        [WOLD_CLASS_MUD] = {115, 75, 45},       [WOLD_CLASS_ROAD] = {135, 130, 145},
        [WOLD_CLASS_VEHICLE] = {255, 200, 30},  [WOLD_CLASS_PARTICLE] = {235, 110, 225}};
    for (size_t i = 0; i < count; i++) {
        if (classes[i] < sizeof colors / sizeof *colors)
            memcpy(&picture[4 * i], colors[classes[i]], 3);
        else
            paint_id(classes[i], &picture[4 * i]);
    }
}

static void paint_normals(const float *normals, size_t count, uint8_t *picture)
{
    for (size_t i = 0; i < count; i++) {
        const float *normal = &normals[3 * i];
        const bool is_sky = normal[0] == 0 && normal[1] == 0 && normal[2] == 0;
        for (size_t c = 0; c < 3; c++)
            picture[4 * i + c] = is_sky ? 0 : to_byte(0.5 + 0.5 * normal[c]);
    }
}

static double fit_motion(const float *motion_px, size_t count)
{
    double fastest_px = 1; /* so that rounding errors do not show in a scene at rest */
    for (size_t i = 0; i < count; i++)
        fastest_px = fmax(fastest_px, hypotf(motion_px[2 * i], motion_px[2 * i + 1]));
    return fastest_px;
}

/* As optical flow is usually shown: the hue gives the direction, from red for right through
 * yellow-green for down, and the colour grows with the speed. At rest it is white. */
static void paint_motion(const float *motion_px, size_t count, double range_px, uint8_t *picture)
{
    const double sixth_of_turn = 1.0471975511965976;
    const double fastest_px = range_px > 0 ? range_px : fit_motion(motion_px, count);
    for (size_t i = 0; i < count; i++) {
        const double right = motion_px[2 * i], down = motion_px[2 * i + 1];
        const double hue = atan2(down, right) / sixth_of_turn;
        const double strength = fmin(hypot(right, down) / fastest_px, 1);
        for (size_t c = 0; c < 3; c++) {
            const double lack = fmin(fmax(fabs(remainder(hue - 2 * (double)c, 6)) - 1, 0), 1);
            picture[4 * i + c] = to_byte(1 - lack * strength);
        }
    }
}

uint8_t *preview_paint(wold_output kind, const wold_image *image, const preview_scale *scale)
{
    const size_t count = (size_t)image->width * image->height;
    uint8_t *picture = malloc(4 * count);
    if (!picture)
        return NULL;
    memset(picture, 255, 4 * count);
    if (kind == WOLD_OUTPUT_RADIANCE) /* exposed like the picture, with no bloom or tone curve */
        paint_linear(image->pixels, count, 1.2 * exp2((double)scale->ev100), picture);
    else if (kind == WOLD_OUTPUT_ALBEDO)
        paint_linear(image->pixels, count, 1, picture);
    else if (kind == WOLD_OUTPUT_DEPTH)
        paint_depth(image->pixels, count, scale->depth_m, picture);
    else if (kind == WOLD_OUTPUT_ID)
        paint_ids(image->pixels, count, picture);
    else if (kind == WOLD_OUTPUT_CLASS)
        paint_classes(image->pixels, count, picture);
    else if (kind == WOLD_OUTPUT_MOTION)
        paint_motion(image->pixels, count, scale->motion_px, picture);
    else
        paint_normals(image->pixels, count, picture);
    return picture;
}
