#version 460
// Water is a Surface like any other. Its diffuse colour is what scatters within it, and what comes
// up from its bed is its emission.
#include "features/water/common.glsl"

#include "features/water/refraction.glsl"
#include "features/water/surface.glsl"
#include "shading/output.glsl"

layout(location = 0) out vec4 color;

// The surface fades in over this depth.
const float SHORE_M = 0.012;

// Returns how much of the surface shows, for the depth of the water there.
float look_down(WaterBody body, Found found, vec3 to_eye, vec2 pixel, inout Surface surface)
{
    vec3 bed_m = position_at(pixel, min(found.bed_m, found.surface_m + 1e4));
    float shown = smoothstep(0.0, SHORE_M, uncurved(surface.relative_m).y - uncurved(bed_m).y);
    vec3 direction = refract(-to_eye, surface.normal, 1.0 / WATER_IOR);
    // Steeper than the line of sight, it meets a wall at most a third later.
    float longest_m = min(1.5 * distance(bed_m, surface.relative_m),
                          12.0 / max(-max3(-body.extinction_per_m), 1e-3));
    vec2 path_m = path_to_bed_m(surface.relative_m, direction, bed_m, longest_m);
    // The bed was lit as if it were dry, so the light's way down counts too.
    vec3 clear = exp(-body.extinction_per_m * (path_m.x * (1.0 - direction.y / DOWNWARD_COSINE)));

    // Facets too small to see face the eye more than the mean surface does.
    float cosine = length(vec2(max(dot(surface.normal, to_eye), 0.0), square(surface.roughness)));
    float mirrored = shown * reflectance(min(cosine, 1.0), WATER_IOR);
    surface.facing_reflectance = vec3(mirrored);
    surface.grazing_reflectance = mirrored;
    surface.base_color = body.deep_color * (1.0 - clear);
    float wet = mix(1.0, WET_BRIGHTNESS, body.wet_band_m > 0.0 ? 1.0 : shown);
    surface.emission_nits = bed_nits_at(surface.relative_m + direction * path_m.y, pixel) * clear *
                            (wet * (1.0 - mirrored));
    return shown;
}

// Outside Snell's window the surface mirrors the depths. The veil is lit at one point, which
// differs between samples.
void look_from_below(WaterBody body, Found found, vec3 to_eye, vec2 pixel, inout Surface surface)
{
    float per_depth = length(view_ray((pixel + view.jitter_px) / view.size_px));
    float path_m = (min(found.surface_m, found.bed_m) - view.near_m) * per_depth;
    vec3 clear = exp(-body.extinction_per_m * path_m);
    if (found.surface_m < found.bed_m)
        clear *= 1.0 - reflectance(abs(dot(surface.normal, to_eye)), 1.0 / WATER_IOR);
    float noise = SCREEN.turn.x < 0.0 ? 0.5 : fract(gradient_noise(pixel).x + SCREEN.turn.x);
    float per_m = max(body.extinction_per_m.g, 0.05);
    float lit_at_m = -log(1.0 - 0.98 * noise * (1.0 - exp(-per_m * path_m))) / per_m;
    surface = plain_surface(position_at(pixel, view.near_m + lit_at_m / per_depth), vec3(0, 1, 0));
    surface.facing_reflectance = vec3(0.0);
    surface.grazing_reflectance = 0.0;
    surface.base_color = body.deep_color * (1.0 - clear);
    surface.emission_nits =
        fetch(args.behind, uvec2(pixel)).rgb * clear / args.lighting.exposure.at[0].pre_exposure;
}

Surface water_surface(Found found, vec2 pixel)
{
    WaterBody body;
    float foam;
    Surface surface = ruffled_water(found, pixel, body, foam);
    vec3 to_eye = direction_to_eye(surface.relative_m);
    if (found.kind == SEEN_FROM_BELOW) {
        look_from_below(body, found, to_eye, pixel, surface);
    } else {
        foam *= look_down(body, found, to_eye, pixel, surface);
        float_on(body, foam, pixel, surface);
    }
    return surface;
}

void main()
{
    vec2 pixel = gl_FragCoord.xy;
    Found found = found_at(pixel);
    if (found.kind == 0.0)
        discard;
    // The test must pass whatever rounding does, so the water's depth is a little too near.
    float nearest_m = min(found.surface_m, found.bed_m);
    gl_FragDepth =
        nearest_m < NOWHERE_M
            ? min(stored_depth(nearest_m) * 1.000001 + 2e-7 * float(view.orthographic), 1.0)
            : 0.0;
    if (found.kind >= SEEN_FROM_ABOVE) {
        color = vec4(pre_expose(shade(water_surface(found, pixel), pixel), pixel), 1.0);
    } else {
        vec3 haze_nits = haze_before(position_at(pixel, found.bed_m), pixel).nits;
        color = vec4(pre_expose(haze_nits, pixel), 1.0) * (found.kind * (1.0 - WET_BRIGHTNESS));
    }
}
