/* Short names for the cglm vector arithmetic that the generators use on every other line. */
#ifndef DEMO_VECTOR_H
#define DEMO_VECTOR_H

#include <cglm/struct.h>
#include <math.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define HALF_TURN GLM_PIf
#define TURN (2 * GLM_PIf)

static inline vec2s v2(float x, float y)
{
    return (vec2s){{x, y}};
}
static inline vec3s v3(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}
static inline vec3s grey(float level)
{
    return v3(level, level, level);
}
static inline vec3s add(vec3s a, vec3s b)
{
    return glms_vec3_add(a, b);
}
static inline vec3s sub(vec3s a, vec3s b)
{
    return glms_vec3_sub(a, b);
}
static inline vec3s mul(vec3s a, vec3s b)
{
    return glms_vec3_mul(a, b);
}
static inline vec3s scaled(vec3s a, float factor)
{
    return glms_vec3_scale(a, factor);
}
static inline vec3s moved(vec3s from, vec3s direction, float distance)
{
    return add(from, scaled(direction, distance));
}
static inline vec3s raised(vec3s from, float height)
{
    return v3(from.x, from.y + height, from.z);
}
static inline vec3s blend(vec3s a, vec3s b, float share)
{
    return moved(a, sub(b, a), share);
}
static inline vec3s cross(vec3s a, vec3s b)
{
    return glms_vec3_cross(a, b);
}
static inline float dot(vec3s a, vec3s b)
{
    return glms_vec3_dot(a, b);
}
static inline float length(vec3s a)
{
    return glms_vec3_norm(a);
}

/* Straight up if `a` has no direction. */
static inline vec3s unit(vec3s a)
{
    const float size = length(a);
    return size > 1e-12F ? scaled(a, 1 / size) : v3(0, 1, 0);
}

/* A level vector, turning from +X towards -Z: counter-clockwise from above. */
static inline vec3s around(float angle_rad, float radius)
{
    return v3(cosf(angle_rad) * radius, 0, -sinf(angle_rad) * radius);
}

static inline float mix(float a, float b, float share)
{
    return a + ((b - a) * share);
}
static inline float saturate(float value)
{
    return glm_clamp_zo(value);
}

/* Eases from 0 at `from` to 1 at `to`, which may be the smaller. */
static inline float ease(float from, float to, float value)
{
    return glm_smooth(saturate((value - from) / (to - from)));
}
static inline float square(float value)
{
    return value * value;
}
static inline float fract(float value)
{
    return value - floorf(value);
}
static inline float ratio(int part, int whole)
{
    return (float)part / (float)whole;
}

/* How many pieces of about `piece` make up `whole`; at least one. */
static inline int pieces(float whole, float piece)
{
    return (int)glm_max(1, (whole / piece) + 0.5F);
}

static inline float luminance(vec3s color)
{
    return dot(color, v3(0.2126F, 0.7152F, 0.0722F));
}

static inline float srgb_of(float linear)
{
    return linear <= 0.0031308F ? 12.92F * linear : (1.055F * powf(linear, 1 / 2.4F)) - 0.055F;
}

#endif
