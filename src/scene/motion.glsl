// How far things have moved across the picture since the frame before, in its widths and heights.
#ifndef WOLD_SCENE_MOTION_GLSL
#define WOLD_SCENE_MOTION_GLSL

#include "scene/view.glsl"

// Where a point that stands still was, in the last camera's axes. `screen` has no jitter.
vec3 point_before(vec2 screen, float depth_m)
{
    return in_frustum_axes(view.before,
                           position_at(screen * view.size_px - view.jitter_px, depth_m));
}

vec2 camera_motion(vec2 screen, float depth_m)
{
    return screen - screen_in(view.before, point_before(screen, depth_m));
}

// Parallel rays see no sky that could turn.
vec2 sky_motion(vec2 screen)
{
    Frustum before = view.before;
    if (view.orthographic != 0U || before.orthographic != 0U)
        return vec2(0.0);
    return screen -
           screen_in(before, view_ray(screen) * mat3(before.right, -before.up, before.forward));
}

// What a point adds to that by having moved itself.
vec2 own_motion(vec3 relative_m, vec3 moved_m)
{
    return screen_in(view.before, in_frustum_axes(view.before, relative_m)) -
           screen_in(view.before, in_frustum_axes(view.before, relative_m - moved_m));
}

// All that the camera does to the first-person layer, which keeps to the view axis.
vec2 shift_motion()
{
    return principal_point() - screen_in(view.before, vec3(0.0, 0.0, 1.0));
}

// What a point of that layer adds by having moved itself.
vec2 held_motion(vec3 relative_m, vec3 moved_m)
{
    Frustum now =
        Frustum(vec3(0.0), view.right, view.up, view.forward, view.half_extent, view.middle, 0U);
    return screen_in(now, in_frustum_axes(now, relative_m)) -
           screen_in(now, in_frustum_axes(now, relative_m - moved_m));
}

// The same for the prepass, whose half floats must not overflow.
vec2 stored_motion_px(vec3 relative_m, vec3 moved_m)
{
    return clamp(own_motion(relative_m, moved_m) * view.size_px, -3e4, 3e4);
}

#endif
