#include "base/maths.h"

#include <string.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

uint16_t half_of(float value)
{
    const float smallest_normal = 0x1p-14F;
    if (value < smallest_normal)
        return (uint16_t)lrintf(value * 0x1p24F);
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const uint32_t exponent_shift = (127U - 15U) << 23;
    return (uint16_t)((bits - exponent_shift + 0x1000U) >> 13);
}

double largest_stretch(const dvec3 axes[3])
{
    double largest = 0;
    for (size_t i = 0; i < 3; i++) {
        const double sum = fabs(dvec3_dot(axes[i], axes[0])) + fabs(dvec3_dot(axes[i], axes[1])) +
                           fabs(dvec3_dot(axes[i], axes[2]));
        largest = sum > largest ? sum : largest;
    }
    return sqrt(largest);
}
