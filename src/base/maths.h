/* Small maths on the CPU. Vectors are doubles, like the world's positions. */
#ifndef WOLD_BASE_MATHS_H
#define WOLD_BASE_MATHS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define PI 3.14159265358979323846
#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

typedef struct dvec3 {
    double x, y, z;
} dvec3;

static inline dvec3 dvec3_of(const double v[3])
{
    return (dvec3){v[0], v[1], v[2]};
}

static inline dvec3 dvec3_of_floats(const float v[3])
{
    return (dvec3){v[0], v[1], v[2]};
}

static inline dvec3 dvec3_add(dvec3 a, dvec3 b)
{
    return (dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec3 dvec3_subtract(dvec3 a, dvec3 b)
{
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec3 dvec3_scale(dvec3 v, double factor)
{
    return (dvec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline dvec3 dvec3_along(dvec3 from, dvec3 direction, double factor)
{
    return dvec3_add(from, dvec3_scale(direction, factor));
}

static inline double dvec3_dot(dvec3 a, dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3 dvec3_cross(dvec3 a, dvec3 b)
{
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec3_length(dvec3 v)
{
    return sqrt(dvec3_dot(v, v));
}

static inline dvec3 dvec3_unit(dvec3 v)
{
    return dvec3_scale(v, 1 / dvec3_length(v));
}

static inline dvec3 dvec3_in_basis(const dvec3 axes[3], dvec3 v)
{
    return dvec3_add(dvec3_add(dvec3_scale(axes[0], v.x), dvec3_scale(axes[1], v.y)),
                     dvec3_scale(axes[2], v.z));
}

/* No less than the most that the axes lengthen anything, and exact unless there is shear. */
double largest_stretch(const dvec3 axes[3]);

typedef struct sphere_bounds {
    dvec3 center_m;
    double radius_m;
} sphere_bounds;

static inline double clamp_double(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static inline double mix_double(double from, double to, double share)
{
    return from + (to - from) * share;
}

/* For 0 to 1. */
static inline double ease_in_out(double t)
{
    return t * t * (3 - 2 * t);
}

/* As GLSL's packSnorm2x16. */
static inline uint32_t pack_signed_pair(double low, double high)
{
    return ((uint32_t)lrint(low * 32767) & 0xFFFF) | (uint32_t)lrint(high * 32767) << 16;
}

/* Each word is stirred in by Wellons's "lowbias32" mixer. */
static inline uint32_t hash_words(uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t words[] = {a, b, c};
    uint32_t hash = 0x9E3779B9U;
    for (size_t i = 0; i < 3; i++) {
        hash += words[i];
        hash = (hash ^ hash >> 16) * 0x7FEB352DU;
        hash = (hash ^ hash >> 15) * 0x846CA68BU;
        hash ^= hash >> 16;
    }
    return hash;
}

static inline double radians(double degrees)
{
    return degrees * (PI / 180);
}

static inline double luminance_of(dvec3 rec709)
{
    return dvec3_dot(rec709, (dvec3){0.2126, 0.7152, 0.0722});
}

static inline uint32_t min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static inline uint32_t divide_up(uint32_t value, uint32_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

static inline uint32_t floor_log2(uint32_t value)
{
    uint32_t bits = 0;
    while (value >>= 1)
        bits++;
    return bits;
}

/* Van der Corput's sequence: `index` with its digits mirrored about the point. */
static inline double radical_inverse(uint32_t index, uint32_t base)
{
    double value = 0;
    double weight = 1;
    for (; index; index /= base) {
        weight /= base;
        value += weight * (index % base);
    }
    return value;
}

/* FNV-1a. Start from HASH_START, or from an earlier hash to go on from it. */
#define HASH_START 0xCBF29CE484222325U
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* The nearest half-precision float to a value from 0 to 65504. */
uint16_t half_of(float value);

/* For finding what has changed, where a difference in padding or in a zero's sign only costs time.
 */
static inline bool same_bytes(const void *a, const void *b, size_t size_bytes)
{
    return memcmp(a, b, size_bytes) == 0;
}

#endif
