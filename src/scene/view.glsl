// The camera, and the scene's tables, as `view`.
#ifndef WOLD_SCENE_VIEW_GLSL
#define WOLD_SCENE_VIEW_GLSL

#include "base/maths.glsl"
#include "scene/scene_gpu.h"

layout(set = 1, binding = 1, scalar) uniform ViewBlock
{
    View view;
};

vec3 relative_to(Place origin, Place place)
{
    precise vec3 relative_m =
        vec3(place.cell_m - origin.cell_m) + (place.offset_m - origin.offset_m);
    return relative_m;
}

vec3 relative_to_eye(Place place)
{
    return relative_to(view.eye, place);
}

mat3 basis_of(Instance instance)
{
    return mat3(instance.axes[0], instance.axes[1], instance.axes[2]);
}

#include "scene/wind.glsl"

// How far the planet's curve lowers what is that far east and south.
float drop_m(vec2 relative_m)
{
    precise float lowered_m =
        view.curvature * (relative_m.x * relative_m.x + relative_m.y * relative_m.y);
    return lowered_m;
}

vec3 curved(vec3 relative_m)
{
    precise float y_m = relative_m.y - drop_m(relative_m.xz);
    return vec3(relative_m.x, y_m, relative_m.z);
}

// Back to the flat world, which shadow maps and queries are of.
vec3 uncurved(vec3 relative_m)
{
    return vec3(relative_m.x, relative_m.y + drop_m(relative_m.xz), relative_m.z);
}

// Holds all that the flat sphere does.
vec4 curved_sphere(vec3 center_m, float radius_m)
{
    return vec4(curved(center_m),
                radius_m * (1.0 + view.curvature * (2.0 * length(center_m.xz) + radius_m)));
}

bool sphere_in_frustum(vec4 sphere)
{
    vec4 center = vec4(sphere.xyz, 1.0);
    float inside_m = dot(view.planes[0], center);
    for (uint i = 1U; i < VIEW_PLANES; i++)
        inside_m = min(inside_m, dot(view.planes[i], center));
    return view.culls_by_frustum == 0U || inside_m >= -sphere.w;
}

bool box_in_frustum(vec3 center_m, vec3 half_size_m)
{
    float inside_m = 0.0;
    for (uint i = 0U; i < VIEW_PLANES; i++)
        inside_m = min(inside_m, dot(view.planes[i], vec4(center_m, 1.0)) +
                                     dot(abs(view.planes[i].xyz), half_size_m));
    return view.culls_by_frustum == 0U || inside_m >= 0.0;
}

float view_depth_m(vec3 relative_m)
{
    return dot(relative_m, view.forward);
}

// From a value of the depth buffer, above 0.
float depth_m_of(float stored)
{
    float constant = view.clip_columns[3].z;
    vec3 slope = vec3(view.clip_columns[0].z, view.clip_columns[1].z, view.clip_columns[2].z);
    return view.orthographic != 0U ? (constant - stored) / length(slope) : constant / stored;
}

// What is there is fixed to the camera, whose own motion does not move it across the picture.
bool is_first_person(float stored)
{
    return view.first_person_zoom > 0.0 && stored > FIRST_PERSON_DEPTH;
}

// As depth_m_of(), but with the first-person layer at its true depth instead of the near plane's.
float true_depth_m_of(float stored)
{
    return is_first_person(stored)
               ? FIRST_PERSON_NEAR_M * (1.0 - FIRST_PERSON_DEPTH) / (stored - FIRST_PERSON_DEPTH)
               : depth_m_of(stored);
}

// The reverse of depth_m_of(), for a depth that may be nearer than the near plane.
float stored_depth(float depth_m)
{
    float constant = view.clip_columns[3].z;
    vec3 slope = vec3(view.clip_columns[0].z, view.clip_columns[1].z, view.clip_columns[2].z);
    depth_m = max(depth_m, view.near_m);
    return saturate(view.orthographic != 0U ? constant - depth_m * length(slope)
                                            : constant / depth_m);
}

vec3 direction_to_eye(vec3 relative_m)
{
    return view.orthographic != 0U ? -view.forward : -normalize(relative_m);
}

float distance_from_eye_m(vec3 relative_m)
{
    return view.orthographic != 0U ? max(view_depth_m(relative_m), 0.0) : length(relative_m);
}

// Right and down from the view axis: the slopes of a line of sight, or metres if orthographic.
// `screen` runs from 0 to 1 across the picture.
vec2 slope_at(vec2 screen)
{
    return (screen * 2.0 - 1.0) * view.half_extent + view.middle;
}

// The reverse.
vec2 screen_at(vec2 slope)
{
    return (slope - view.middle) / view.half_extent * 0.5 + 0.5;
}

// The line of sight, to a depth of 1.
vec3 view_ray(vec2 screen)
{
    vec2 slope = view.orthographic != 0U ? vec2(0.0) : slope_at(screen);
    return view.forward + view.right * slope.x - view.up * slope.y;
}

// The angle across the pixel on that line.
float pixel_angle_rad(vec3 ray)
{
    return view.orthographic != 0U
               ? 1e-4
               : max(view.pixel_extent.x, view.pixel_extent.y) * pow(dot(ray, ray), -0.75);
}

// The width and height of a pixel at this depth.
vec2 pixel_size_m_at(float depth_m)
{
    return view.pixel_extent * (view.orthographic != 0U ? 1.0 : depth_m);
}

// The longer of the two.
float pixel_m_at(float depth_m)
{
    return max(view.pixel_extent.x, view.pixel_extent.y) *
           (view.orthographic != 0U ? 1.0 : depth_m);
}

// The radii in pixels of what is round in the world, if the greater is 1.
vec2 circle_px()
{
    return min(view.pixel_extent.yx / view.pixel_extent, 1.0);
}

// Where the view axis meets the picture, as `screen`.
vec2 principal_point()
{
    return screen_at(vec2(0.0));
}

float picture_height_m_at(float depth_m)
{
    return pixel_size_m_at(depth_m).y * view.size_px.y;
}

// Right, down and forward.
vec3 in_frustum_axes(Frustum frustum, vec3 relative_m)
{
    return (relative_m - frustum.eye_m) * mat3(frustum.right, -frustum.up, frustum.forward);
}

// For a point in those axes. One behind the eye is far off the picture.
vec2 screen_in(Frustum frustum, vec3 point_m)
{
    float scale = frustum.orthographic != 0U ? 1.0 : max(point_m.z, 1e-4 * length(point_m) + 1e-20);
    return 0.5 + 0.5 * (point_m.xy - frustum.middle * scale) / (frustum.half_extent * scale);
}

float pool_float(uint word)
{
    return uintBitsToFloat(view.geometry.at[word]);
}

vec2 pool_vec2(uint word)
{
    return vec2(pool_float(word), pool_float(word + 1U));
}

vec3 pool_vec3(uint word)
{
    return vec3(pool_vec2(word), pool_float(word + 2U));
}

Meshlet meshlet_of(Mesh mesh, uint index)
{
    uint word = mesh.meshlets + index * MESHLET_WORDS;
    return Meshlet(pool_vec3(word), pool_float(word + 3U), view.geometry.at[word + 4U],
                   view.geometry.at[word + 5U], view.geometry.at[word + 6U],
                   view.geometry.at[word + 7U]);
}

// Every vertex of every pass goes through these two. They are precise, so that culling, the prepass
// and shading all get the same bits.

vec3 vertex_position(Instance instance, Mesh mesh, uint vertex, Sway sway)
{
    vec3 p = pool_vec3(mesh.positions + 3U * vertex);
    precise vec3 relative_m = relative_to_eye(instance.place);
    for (int axis = 0; axis < 3; axis++)
        relative_m += instance.axes[axis] * p[axis];
    if (sway.reach_m > 0.0)
        relative_m += swayed_by_m(sway, basis_of(instance) * p);
    return curved(relative_m);
}

vec4 clip_position(vec3 relative_m)
{
    precise vec4 clip = view.clip_columns[3];
    for (int axis = 0; axis < 3; axis++)
        clip += view.clip_columns[axis] * relative_m[axis];
    return clip;
}

// The point at this depth that a pixel's sample sees.
vec3 position_at(vec2 pixel, float depth_m)
{
    vec2 slope = slope_at((pixel + view.jitter_px) / view.size_px);
    vec2 aside_m = view.orthographic != 0U ? slope : slope * depth_m;
    return view.forward * depth_m + view.right * aside_m.x - view.up * aside_m.y;
}

// From 0 to 1, evenly over every 8 by 8 pixels. Over the samples, each pixel also visits every part
// of that range.
float bayer(vec2 pixel)
{
    uvec2 p = uvec2(pixel);
    uint mixed = p.x ^ p.y;
    uint rank = (mixed & 1U) << 5U | (p.y & 1U) << 4U | (mixed & 2U) << 2U | (p.y & 2U) << 1U |
                (mixed & 4U) >> 1U | (p.y & 4U) >> 2U;
    uint count = view.dither_phase.y;
    return (float((rank * count / 64U + view.dither_phase.x) % count) +
            (float(rank) + 0.5) / 64.0) /
           float(count);
}

#endif
