#include "io/gltf/sample.h"

#include <math.h>

/* Between quaternions this close, a straight line is within 2e-6 radians of the arc. */
#define NEARLY_PARALLEL 0.9995

gltf_cursor gltf_seek(const gltf_rig *rig, const gltf_channel *channel, double time_s)
{
    const float *times_s = rig->keys + channel->first_time;
    /* Rounded as the keys were, so that 0.1 s reaches a key written as 0.1. */
    const float rounded_s = (float)time_s;
    uint32_t key = 0;
    for (uint32_t left = channel->key_count; left > 1; left -= left / 2)
        key += times_s[key + left / 2] <= rounded_s ? left / 2 : 0;
    if (key + 1 == channel->key_count || rounded_s <= times_s[key])
        return (gltf_cursor){key, 0, 0};
    const double span_s = (double)times_s[key + 1] - times_s[key];
    return (gltf_cursor){key, (time_s - times_s[key]) / span_s, span_s};
}

double gltf_sample_number(const gltf_rig *rig, const gltf_channel *channel, const gltf_cursor *at,
                          uint32_t component)
{
    const size_t width = channel->width;
    const bool is_cubic = channel->interpolation == GLTF_CUBICSPLINE;
    const size_t element = is_cubic ? 3 * (size_t)at->key + 1 : at->key;
    const float *value = rig->keys + channel->first_value + element * width + component;
    const double t = at->fraction, from = value[0];
    if (t == 0 || channel->interpolation == GLTF_STEP)
        return from;
    if (!is_cubic)
        return from + t * (value[width] - from);
    const double out_tangent = value[width], in_tangent = value[2 * width], to = value[3 * width];
    return from + t * t * (3 - 2 * t) * (to - from) +
           at->span_s * t * (1 - t) * ((1 - t) * out_tangent - t * in_tangent);
}

/* Along the shorter arc. The result's length is arbitrary. */
static void slerp(const float from[4], const float to[4], double t, double rotation[4])
{
    double cosine = 0;
    for (int i = 0; i < 4; i++)
        cosine += (double)from[i] * to[i];
    double from_share = 1 - t, to_share = t;
    if (fabs(cosine) < NEARLY_PARALLEL) {
        const double angle = acos(fabs(cosine));
        from_share = sin(from_share * angle);
        to_share = sin(to_share * angle);
    }
    for (int i = 0; i < 4; i++)
        rotation[i] = from_share * from[i] + copysign(to_share, cosine) * to[i];
}

void gltf_sample_rotation(const gltf_rig *rig, const gltf_channel *channel, const gltf_cursor *at,
                          double rotation[4])
{
    if (channel->interpolation == GLTF_LINEAR && at->fraction > 0) {
        const float *from = rig->keys + channel->first_value + 4 * (size_t)at->key;
        slerp(from, from + 4, at->fraction, rotation);
    } else {
        for (uint32_t i = 0; i < 4; i++)
            rotation[i] = gltf_sample_number(rig, channel, at, i);
    }
    gltf_normalize_rotation(rotation);
}
