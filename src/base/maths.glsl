// Small maths that shaders share.
#ifndef WOLD_BASE_MATHS_GLSL
#define WOLD_BASE_MATHS_GLSL

const float PI = 3.14159265358979;

#define saturate(x) clamp(x, 0.0, 1.0)

float square(float x)
{
    return x * x;
}

float max3(vec3 v)
{
    return max(v.x, max(v.y, v.z));
}

float luminance(vec3 rec709)
{
    return dot(rec709, vec3(0.2126, 0.7152, 0.0722));
}

vec3 srgb_from_linear(vec3 color)
{
    return mix(1.055 * pow(max(color, 1e-10), vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
               lessThan(color, vec3(0.0031308)));
}

vec3 linear_from_srgb(vec3 encoded)
{
    return mix(pow(max(encoded + 0.055, 1e-10) / 1.055, vec3(2.4)), encoded / 12.92,
               lessThan(encoded, vec3(0.04045)));
}

// Whether a box holds none of an image's samples, which lie at whole numbers.
bool misses_samples(vec2 low, vec2 high, vec2 size_px)
{
    return any(greaterThan(max(ceil(low), 0.0), min(floor(high), size_px - 1.0)));
}

// Wellons's "lowbias32" mixer.
uint hash_word(uint word)
{
    word = (word ^ word >> 16U) * 0x7FEB352DU;
    word = (word ^ word >> 15U) * 0x846CA68BU;
    return word ^ word >> 16U;
}

// Zero for zero.
vec3 unit(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// Directions as points of the square from -1 to 1, with +Y in the middle (Cigolle et al. 2014).
vec3 direction_from_octahedral(vec2 p)
{
    float y = 1.0 - abs(p.x) - abs(p.y);
    float fold = max(-y, 0.0);
    p += mix(vec2(fold), vec2(-fold), greaterThanEqual(p, vec2(0.0)));
    return normalize(vec3(p.x, y, p.y));
}

// Zero becomes +Y.
vec2 octahedral_from_direction(vec3 d)
{
    vec2 p = d.xz / max(abs(d.x) + abs(d.y) + abs(d.z), 1e-36);
    return d.y >= 0.0
               ? p
               : (1.0 - abs(p.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(p, vec2(0.0)));
}

// For normals: the inverse transpose times the determinant, which exists even if that is 0.
mat3 cofactors(mat3 m)
{
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

// Of an equirectangular image, with north in the middle.
vec3 panorama_direction(vec2 uv)
{
    float azimuth = 2.0 * PI * (uv.x - 0.5);
    float ring = sin(PI * uv.y);
    return vec3(ring * sin(azimuth), cos(PI * uv.y), -ring * cos(azimuth));
}

// Interleaved gradient noise from 0 to 1 (Jimenez 2014), at another place for each channel.
vec3 gradient_noise(vec2 pixel)
{
    const vec2 slope = vec2(0.06711056, 0.00583715);
    const vec3 shifts = vec3(0.0, dot(slope, vec2(5.0, 17.0)), dot(slope, vec2(11.0, 29.0)));
    return fract(52.9829189 * fract(dot(pixel, slope) + shifts));
}

#endif
