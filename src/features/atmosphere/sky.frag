#version 460
#include "features/atmosphere/air.glsl"

#include "features/atmosphere/sky_view.glsl"

#include "features/atmosphere/clouds.glsl"
#include "features/atmosphere/heavens.glsl"
#include "shading/fog.glsl"
#include "shading/output.glsl"

layout(location = 0) out vec4 color;

// On the bare planet, or at the top of the air. Fog ends there too.
float air_ends_km(float rise)
{
    return rise < horizon_rise(SKY.planet, SKY.eye_km)
               ? level_crossings_km(SKY.planet, SKY.eye_km, rise, 0.0).x
               : level_crossings_km(SKY.planet, SKY.eye_km, rise, SKY.planet.top_km).y;
}

void main()
{
    vec2 screen = (gl_FragCoord.xy + view.jitter_px) / view.size_px;
    vec3 ray = view_ray(screen);
    vec3 direction = normalize(ray);
    float pixel_rad = pixel_angle_rad(ray);
    vec2 uv = sky_view_uv(direction);
    vec3 nits = sky_view_at(args.sky_view, uv);
    // Parallel rays would all hit the sun, or none.
    if (uv.y < 0.5 && view.orthographic == 0U && args.heavens.hidden == 0U)
        nits +=
            heavens_nits(direction, pixel_rad) * exp(-depth_to_space(SKY, SKY.eye_km, direction.y));
    CloudVeil veil =
        clouds_along(0.001 * position_at(gl_FragCoord.xy, 0.0).xz, direction, uv, pixel_rad);
    nits = nits * veil.clear + veil.nits;
    if (args.lighting.fog.volume != 0U) {
        float depth_m = 1000.0 * air_ends_km(direction.y) / length(ray);
        nits = seen_through_fog(fog_in_air_before(args.lighting.fog, SKY, screen, depth_m), nits);
    }
    color = vec4(pre_expose(nits, gl_FragCoord.xy), 1.0);
}
