#version 460
// Lays the clouds over geometry that lies beyond them: peaks above the layer, or land seen from
// above.
#include "features/atmosphere/air.glsl"

#include "features/atmosphere/sky_view.glsl"

#include "features/atmosphere/clouds.glsl"
#include "shading/fog.glsl"
#include "shading/output.glsl"

layout(location = 0) out vec4 color;

// What pierces the layer fades into it over this height.
const float SOFTNESS_KM = 0.15;

void main()
{
    float depth = fetch(args.depth, uvec2(gl_FragCoord.xy)).r;
    vec2 screen = (gl_FragCoord.xy + view.jitter_px) / view.size_px;
    vec3 ray = view_ray(screen);
    vec3 direction = normalize(ray);
    float cloud_km = cloud_distance_km(Ray(SKY.eye_km, direction));
    // The fade ends at the layer, where it hides the edge of the clouds' shadow.
    float fade_km = min(SOFTNESS_KM / max(abs(direction.y), 0.02), 0.5 * cloud_km);
    float share = saturate(1.0 + (0.001 * depth_m_of(max(depth, 1e-20)) * length(ray) - cloud_km) /
                                     max(fade_km, 1e-6));
    color = vec4(0.0);
    if (depth > 0.0 && share > 0.0) {
        CloudVeil veil = clouds_along(0.001 * position_at(gl_FragCoord.xy, 0.0).xz, direction,
                                      sky_view_uv(direction), pixel_angle_rad(ray));
        // The clouds hide the fog that lies before them along with the rest, so it is put back.
        if (args.lighting.fog.volume != 0U) {
            float cloud_depth_m = min(1000.0 * cloud_km / length(ray), depth_m_of(depth));
            FogVeil fog = fog_in_air_before(args.lighting.fog, SKY, screen, cloud_depth_m);
            veil.nits = veil.nits * fog.clear + fog.nits * (1.0 - veil.clear);
        }
        color = vec4(pre_expose(veil.nits, gl_FragCoord.xy), 1.0 - veil.clear) *
                smoothstep(0.0, 1.0, share);
    }
}
