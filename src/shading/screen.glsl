// Working with the depth buffer as a picture of the scene.
#ifndef WOLD_SHADING_SCREEN_GLSL
#define WOLD_SHADING_SCREEN_GLSL

#include "gpu/bindless.glsl"
#include "scene/view.glsl"

// How fast stored depth falls with distance there.
float stored_per_m(float stored)
{
    vec3 slope = vec3(view.clip_columns[0].z, view.clip_columns[1].z, view.clip_columns[2].z);
    return view.orthographic != 0U ? length(slope) : stored * stored / view.near_m;
}

// Its pixel and its stored depth. Straight lines stay straight in these.
vec3 on_screen(vec3 relative_m)
{
    vec4 clip = clip_position(relative_m);
    return vec3((clip.xy / clip.w + 1.0) * 0.5 * view.size_px, clip.z / clip.w);
}

// From there to the end of a ray, or to just before the near plane.
vec3 screen_path(vec3 relative_m, vec3 direction, float length_m)
{
    float approach = -view_depth_m(direction);
    if (approach > 0.0)
        length_m = min(length_m, 0.99 * (view_depth_m(relative_m) - view.near_m) / approach);
    return on_screen(relative_m + direction * length_m) - on_screen(relative_m);
}

// Blends the 2 by 2 texels from `corner` in one read. That is exact if the weights, in reading
// order, are a product of a column's and a row's, as they are along an edge.
vec4 sample_weighted(uint image, vec2 corner, vec2 size, vec4 weights)
{
    vec2 shares = vec2(weights.y + weights.w, weights.z + weights.w) /
                  max(dot(weights, vec4(1.0)), 1e-30);
    return sample_linear(image, (corner + 0.5 + shares) / size);
}

#endif
