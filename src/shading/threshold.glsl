// The share of a brightness that lies above a threshold. It sets in smoothly, from half of that.
#include "base/maths.glsl"

float share_above(float brightness, float threshold)
{
    float knee = square(clamp(brightness / threshold - 0.5, 0.0, 1.0)) * 0.5 * threshold;
    return max(knee, brightness - threshold) / max(brightness, 1e-20);
}
