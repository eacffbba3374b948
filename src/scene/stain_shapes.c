/* A shape is where a sum of soft blobs is deep enough. Places run from -1 to 1. */
#include "scene/stain_shapes.h"

#include "base/maths.h"

#include <stdbool.h>
#include <string.h>

static const double edge_depth = 0.3;

typedef struct dice {
    uint32_t seed, throws;
} dice;

/* No two belong in one expression: C leaves their order open. */
static double roll(dice *d, double low, double high)
{
    return mix_double(low, high, hash_words(d->seed, d->throws++, 0) * 0x1p-32);
}

static double place_of_texel(uint32_t index)
{
    return (index + 0.5) * 2 / STAIN_PX - 1;
}

static uint32_t texel_of_place(double place)
{
    return (uint32_t)clamp_double((place + 1) * STAIN_PX / 2, 0, STAIN_PX - 1);
}

static void add_blob(float *plane, double x, double y, double reach, double height)
{
    for (uint32_t row = texel_of_place(y - reach); row <= texel_of_place(y + reach); row++)
        for (uint32_t column = texel_of_place(x - reach); column <= texel_of_place(x + reach);
             column++) {
            const double dx = (place_of_texel(column) - x) / reach;
            const double dy = (place_of_texel(row) - y) / reach;
            const double root = 1 - dx * dx - dy * dy;
            plane[row * STAIN_PX + column] += root > 0 ? (float)(height * root * root) : 0;
        }
}

/* Alone it has about that radius. It is kept inside the picture. */
static void add_drop(stain_picture *picture, double angle, double distance, double radius)
{
    const double reach = 1.5 * radius;
    distance = fmin(distance, 0.96 - reach);
    add_blob(picture->depths, distance * cos(angle), distance * sin(angle), reach, 1);
}

/* Small ones are the most common. */
static void scatter_drops(stain_picture *picture, dice *d, uint32_t count, double farthest,
                          double largest)
{
    for (uint32_t i = 0; i < count; i++) {
        const double angle = roll(d, 0, 2 * PI);
        const double distance = farthest * sqrt(roll(d, 0.02, 1));
        add_drop(picture, angle, distance, largest / roll(d, 1, 3.5));
    }
}

/* It thins as it goes out, and ends in a bead. */
static void add_finger(stain_picture *picture, dice *d, double lean)
{
    const double spread = roll(d, -1, 1);
    const double angle = PI * spread * mix_double(1, fabs(spread), lean);
    const double length = roll(d, 0.42, 0.85) * (1 - 0.4 * lean * fabs(spread));
    const double width = roll(d, 0.025, 0.06);
    const double curl = roll(d, -0.2, 0.2);
    for (uint32_t step = 0; step < 14; step++) {
        const double share = step / 14.0;
        add_drop(picture, angle + curl * share, mix_double(0.22, length, sqrt(share)),
                 width * (1.1 - 0.85 * share));
    }
    add_drop(picture, angle + curl, length + roll(d, 0, 0.1), 0.7 * width);
}

static void lay_splat(stain_picture *picture, dice *d)
{
    const double lean = roll(d, 0, 1);
    const uint32_t fingers = (uint32_t)roll(d, 3, 11);
    add_drop(picture, 0, 0, roll(d, 0.15, 0.3));
    scatter_drops(picture, d, 22, 0.36, 0.2);
    for (uint32_t i = 0; i < fingers; i++)
        add_finger(picture, d, lean);
    scatter_drops(picture, d, 20, 0.65, 0.075);
    scatter_drops(picture, d, 36, 0.92, 0.042);
}

static void lay_pool(stain_picture *picture, dice *d)
{
    add_drop(picture, 0, 0, 0.45);
    scatter_drops(picture, d, 20, 0.55, 0.42);
    scatter_drops(picture, d, 12, 0.9, 0.08);
}

static void lay_lumps(stain_picture *picture, dice *d)
{
    for (uint32_t i = 0; i < 900; i++) {
        const double x = roll(d, -1, 1);
        const double y = roll(d, -1, 1);
        const double reach = 0.2 / roll(d, 1, 6);
        add_blob(picture->lumps, x, y, reach, roll(d, -1, 1) * (0.25 + 2 * reach));
    }
}

static double depth_at(const stain_picture *picture, uint32_t index)
{
    return picture->depths[index] * (1 + 0.6 * clamp_double(picture->lumps[index], -1, 1)) -
           edge_depth;
}

/* In half widths of the picture. It rises from the edge and levels off; a pool is flat. */
static double height_at(const stain_picture *picture, uint32_t index, bool splat)
{
    index %= STAIN_PX * STAIN_PX;
    const double body = 1 - exp(-1.5 * fmax(depth_at(picture, index), 0));
    return body * (splat ? 0.03 + 0.022 * picture->lumps[index] : 0.004);
}

static void put_texel(uint8_t *texels, uint32_t index, dvec3 color, double alpha)
{
    const double values[] = {color.x, color.y, color.z, alpha};
    for (size_t i = 0; i < 4; i++)
        texels[4 * (size_t)index + i] = (uint8_t)(255 * clamp_double(values[i], 0, 1) + 0.5);
}

void stain_shape_paint(uint32_t shape, stain_picture *picture)
{
    const bool splat = shape < STAIN_SPLATS;
    const uint32_t count = STAIN_PX * STAIN_PX;
    dice d = {shape, 0};
    memset(picture, 0, sizeof *picture);
    if (splat)
        lay_splat(picture, &d);
    else
        lay_pool(picture, &d);
    lay_lumps(picture, &d);
    for (uint32_t i = 0; i < count; i++) {
        const double grey = 0.88 + 0.2 * picture->lumps[i];
        /* A pool soaks into what is around it. */
        const double alpha = clamp_double(0.5 + depth_at(picture, i) / (splat ? 0.25 : 0.3), 0, 1);
        put_texel(picture->color, i, (dvec3){grey, grey, grey}, ease_in_out(alpha));
        const dvec3 normal = dvec3_unit(
            (dvec3){height_at(picture, i + count - 1, splat) - height_at(picture, i + 1, splat),
                    height_at(picture, i + STAIN_PX, splat) -
                        height_at(picture, i + count - STAIN_PX, splat),
                    4.0 / STAIN_PX});
        put_texel(picture->normals, i, dvec3_add(dvec3_scale(normal, 0.5), (dvec3){0.5, 0.5, 0.5}),
                  1);
    }
}
