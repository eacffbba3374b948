#include "preview.h"

#include <math.h>
#include <stdlib.h>

static uint8_t to_byte(double fraction)
{
    return (uint8_t)lround(255 * fmin(fmax(fraction, 0), 1));
}

/* Exposed like the picture, but with no bloom and no tone curve. */
static void paint_radiance(const float *nits, size_t count, float ev100, uint8_t *picture)
{
    const double white_nits = 1.2 * exp2((double)ev100);
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < 3; c++) {
            const double linear = nits[3 * i + c] / white_nits;
            picture[4 * i + c] = to_byte(
                linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
        }
    }
}

/* From white to dark grey, by the logarithm, so that both near and far show detail. */
static void paint_depth(const float *depth_m, size_t count, uint8_t *picture)
{
    double nearest_m = INFINITY, farthest_m = 0;
    for (size_t i = 0; i < count; i++) {
        if (isfinite(depth_m[i])) {
            nearest_m = fmin(nearest_m, depth_m[i]);
            farthest_m = fmax(farthest_m, depth_m[i]);
        }
    }
    nearest_m = fmax(nearest_m, farthest_m * 1e-6); /* an orthographic camera can see depth 0 */
    const double span = fmax(log(farthest_m / nearest_m), 1e-4);
    for (size_t i = 0; i < count; i++) {
        const double along = fmax(log(depth_m[i] / nearest_m), 0) / span;
        memset(&picture[4 * i], isfinite(depth_m[i]) ? to_byte(1 - 0.85 * along) : 0, 3);
    }
}

/* Each channel steps by an irrational share of its range, so that near ids get unlike colours. */
static void paint_ids(const uint32_t *ids, size_t count, uint8_t *picture)
{
    static const uint32_t steps[3] = {0xD1B54A33U, 0x9E3779B9U, 0x6A09E667U};
    for (size_t i = 0; i < count; i++)
        for (size_t c = 0; c < 3; c++)
            picture[4 * i + c] =
                ids[i] ? to_byte(0.2 + 0.8 * (ids[i] * steps[c]) / (double)UINT32_MAX) : 0;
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

/* As optical flow is usually shown: the hue gives the direction, from red for right through
 * yellow-green for down, and the fastest pixel has the full colour. At rest it is white. */
static void paint_motion(const float *motion_px, size_t count, uint8_t *picture)
{
    const double sixth_of_turn = 1.0471975511965976;
    double fastest_px = 1; /* so that rounding errors do not show in a scene at rest */
    for (size_t i = 0; i < count; i++)
        fastest_px = fmax(fastest_px, hypotf(motion_px[2 * i], motion_px[2 * i + 1]));
    for (size_t i = 0; i < count; i++) {
        const double right = motion_px[2 * i], down = motion_px[2 * i + 1];
        const double hue = atan2(down, right) / sixth_of_turn;
        for (size_t c = 0; c < 3; c++) {
            const double lack = fmin(fmax(fabs(remainder(hue - 2 * (double)c, 6)) - 1, 0), 1);
            picture[4 * i + c] = to_byte(1 - lack * hypot(right, down) / fastest_px);
        }
    }
}

uint8_t *preview_paint(wold_output kind, const wold_image *image, float ev100)
{
    const size_t count = (size_t)image->width * image->height;
    uint8_t *picture = malloc(4 * count);
    if (!picture)
        return NULL;
    memset(picture, 255, 4 * count);
    if (kind == WOLD_OUTPUT_RADIANCE)
        paint_radiance(image->pixels, count, ev100, picture);
    else if (kind == WOLD_OUTPUT_DEPTH)
        paint_depth(image->pixels, count, picture);
    else if (kind == WOLD_OUTPUT_ID)
        paint_ids(image->pixels, count, picture);
    else if (kind == WOLD_OUTPUT_MOTION)
        paint_motion(image->pixels, count, picture);
    else
        paint_normals(image->pixels, count, picture);
    return picture;
}
