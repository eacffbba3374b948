// Rays through the depth buffer: reflections and contact shadows.
#ifndef WOLD_SHADING_REFLECTIONS_GLSL
#define WOLD_SHADING_REFLECTIONS_GLSL

#include "shading/screen.glsl"
#include "shading/surface.glsl"

#define SCREEN args.lighting.screen

// Of the picture's width and height, over which reflections fade at its edges.
const float EDGE_FADE = 0.1;

vec3 seen_at(vec2 pixel, float stored)
{
    return position_at(floor(pixel) + 0.5, depth_m_of(stored));
}

// A ray must not be stopped by the surface that it leaves.
bool rises_from(Surface surface, vec3 point_m)
{
    return dot(point_m - surface.relative_m, surface.face_normal) >
           surface.slack_m + 0.5 * pixel_m_at(view_depth_m(point_m));
}

// The farthest and the nearest stored depth in a cell. Level -1 is the pixels.
vec2 depths_in_cell(vec2 cell, int level)
{
    if (level < 0)
        return fetch(SCREEN.depth, uvec2(cell)).rr;
    uint columns = PYRAMID_CELLS(SCREEN.pyramid.size_px.x, uint(level));
    return uintBitsToFloat(SCREEN.pyramid.cells.at[SCREEN.pyramid.first_cells[level] +
                                                   uint(cell.y) * columns + uint(cell.x)]);
}

// The pixel that a ray hits and its stored depth, or 0. It crosses whole cells that it passes in
// front of or behind (Uludag, "Hi-Z Screen-Space Cone-Traced Reflections", 2014).
vec3 march(Surface surface, vec3 direction)
{
    float pixel_m = pixel_m_at(view_depth_m(surface.relative_m));
    vec3 start = on_screen(surface.relative_m);
    vec3 path = screen_path(surface.relative_m, direction, 300.0 * pixel_m * view.size_px.y);
    float end = max(max(abs(path.x), abs(path.y)), 1e-6);
    vec3 pace = path / end;
    vec2 onward = step(0.0, pace.xy);
    vec2 inverse_pace = (2.0 * onward - 1.0) / max(abs(pace.xy), 1e-6);
    vec2 to_edge = (onward * view.size_px - start.xy) * inverse_pace;
    end = min(end, min(to_edge.x, to_edge.y) - 0.01);
    // Stored depth times x, less y, is how far back a surface is taken to be solid.
    vec2 solid = view.orthographic != 0U ? vec2(1.0, 4.0 * pixel_m * stored_per_m(0.0))
                                         : vec2(0.985 - 3.0 * pixel_m_at(1.0), 0.0);

    // A ray that is out of sight behind one thing may go through another meanwhile. It then hits that
    // where it shows again, which is nearer the truth than the sky beyond.
    float last_in_front = start.z;
    float travelled = 1.0;
    int level = -1;
    for (uint steps = SCREEN.steps; steps > 0U && travelled < end; steps--) {
        float side = level < 0 ? 1.0 : float(PYRAMID_CELL_PX << level);
        vec2 at = start.xy + pace.xy * travelled;
        vec2 cell = floor(at / side);
        vec2 exits = ((cell + onward) * side - start.xy) * inverse_pace;
        float exit = max(min(exits.x, exits.y), travelled);
        vec2 ray = start.z + pace.z * vec2(travelled, exit);
        vec2 scene = depths_in_cell(cell, level);
        bool in_front = scene.y == 0.0 || min(ray.x, ray.y) > scene.y;
        bool meets =
            !in_front && max(max(ray.x, ray.y), last_in_front) >= scene.x * solid.x - solid.y;
        if (meets && level >= 0) {
            level--;
        } else if (meets && rises_from(surface, seen_at(at, scene.y))) {
            return vec3(at, scene.y);
        } else {
            last_in_front = in_front || meets ? ray.y : last_in_front;
            travelled = exit + 0.01;
            // Within the same larger cell, it would only come down again.
            float larger = level < 0 ? float(PYRAMID_CELL_PX) : 2.0 * side;
            if (floor((start.xy + pace.xy * travelled) / larger) != floor(at / larger))
                level = min(level + 1, int(PYRAMID_LEAST_LEVELS) - 1);
        }
    }
    return vec3(0.0);
}

vec3 reflected_color(uint level, vec2 uv)
{
    return textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(SCREEN.colors[level])],
                                              samplers[SAMPLER_LINEAR_CLAMP])),
                      uv, 0.0)
        .rgb;
}

// A ray that runs along an edge is no nearer to leaving than it was, and does not fade.
float edge_fade(vec2 from, vec2 to)
{
    vec2 fade = saturate(min(to, 1.0 - to) / clamp(abs(to - from), 1e-4, EDGE_FADE));
    return smoothstep(0.0, 1.0, fade.x * fade.y);
}

// Where samples are blended, each ray takes its own way through the core of the lobe, which softens
// the outlines that the smaller colours cannot.
vec3 ray_in_lobe(vec3 to_eye, vec3 normal, float alpha, vec2 pixel)
{
    if (SCREEN.turn.x >= 0.0) {
        // The second is Roberts's lattice, with which the first makes no beat.
        vec2 noise = fract(vec2(gradient_noise(pixel).x, dot(pixel, vec2(0.7548777, 0.5698403))) +
                           SCREEN.turn);
        vec3 across = unit(cross(normal, abs(normal.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
        vec2 tilt = 0.8 * alpha * sqrt(noise.y) * cos(2.0 * PI * noise.x - vec2(0.0, 0.5 * PI));
        normal = normalize(normal + across * tilt.x + cross(normal, across) * tilt.y);
    }
    return reflect(-to_eye, normal);
}

// The cd/m² that the screen shows along a lobe, times the share of it that they stand for; and that
// share.
vec4 screen_reflection(Surface surface, vec2 pixel, vec3 normal, float roughness)
{
    if (SCREEN.colors[0] == 0U || roughness >= SCREEN.roughest)
        return vec4(0.0);
    float alpha = square(roughness);
    vec3 direction = ray_in_lobe(direction_to_eye(surface.relative_m), normal, alpha, pixel);
    // A mapped normal can send it into the surface.
    direction -= surface.face_normal * min(dot(direction, surface.face_normal) - 0.01, 0.0);
    vec3 hit = march(surface, direction);
    if (hit.z == 0.0)
        return vec4(0.0);

    vec3 hit_m = position_at(hit.xy, depth_m_of(hit.z));
    vec2 uv = screen_in(SCREEN.before, in_frustum_axes(SCREEN.before, hit_m)) - SCREEN.before_jitter;
    if (SCREEN.motion != 0U)
        uv -= fetch(SCREEN.motion, uvec2(hit.xy)).xy / view.size_px;
    vec2 from = pixel / view.size_px;
    float share = min(edge_fade(from, hit.xy / view.size_px), edge_fade(from, uv)) *
                  saturate(4.0 - 4.0 * roughness / SCREEN.roughest);

    float width_px = 2.0 * alpha * distance(hit_m, surface.relative_m) /
                     pixel_m_at(depth_m_of(hit.z)) * SCREEN.before_scale;
    float level = min(log2(max(width_px, 1.0)), float(REFLECTED_LEVELS - 1U));
    uint finer = min(uint(level), REFLECTED_LEVELS - 2U);
    vec3 color =
        mix(reflected_color(finer, uv), reflected_color(finer + 1U, uv), level - float(finer));
    return vec4(color * SCREEN.nits_per_value.at[0].x, 1.0) * share;
}

// The share of the main light that gets past what is too small for its shadow map, or not in it.
float contact_light(Surface surface, vec2 pixel)
{
    const uint steps = 8U;
    if ((LIGHTING & LIGHTING_CONTACT) == 0U || SCREEN.contact_m == 0.0 || SCREEN.depth == 0U)
        return 1.0;
    vec3 start = on_screen(surface.relative_m);
    vec3 path = screen_path(surface.relative_m, SCREEN.to_light, SCREEN.contact_m);
    float strength = saturate(0.5 * length(path.xy) - 1.0);
    // Longer strides would step over things.
    path *= min(0.1 * view.size_px.y / max(length(path.xy), 1e-6), 1.0);
    float thickness = 0.5 * SCREEN.contact_m * stored_per_m(start.z);
    float phase = SCREEN.turn.x < 0.0 ? 0.5 : fract(gradient_noise(pixel).y + SCREEN.turn.x);
    for (uint i = 0U; strength > 0.0 && i < steps; i++) {
        float along = (float(i) + phase) / float(steps);
        vec3 at = start + path * along;
        if (clamp(at.xy, vec2(0.0), view.size_px - 0.01) != at.xy)
            break;
        float scene = fetch(SCREEN.depth, uvec2(at.xy)).r;
        if (scene > at.z && scene < at.z + thickness && rises_from(surface, seen_at(at.xy, scene)))
            return 1.0 - strength * saturate(2.5 - 2.5 * along);
    }
    return 1.0;
}

#endif
