#version 460
#include "features/environment/panorama.glsl"

GPU_ARGS(BackgroundArgs)

#include "shading/environment.glsl"
#include "shading/fog.glsl"
#include "shading/output.glsl"

layout(location = 0) out vec4 color;

const float BACKGROUND_DEPTH_M = 1e12;

void main()
{
    Environment environment = args.lighting.environment;
    vec3 nits = environment.scale_nits;
    vec2 screen = (gl_FragCoord.xy + view.jitter_px) / view.size_px;
    if (args.panorama.image != 0U) {
        vec3 ray = view_ray(screen);
        float pixel_rad = pixel_angle_rad(ray) * exp2(view.mip_bias);
        nits *= panorama_at(args.panorama, environment_direction(environment, ray), pixel_rad);
    }
    if (args.lighting.fog.volume != 0U)
        nits = seen_through_fog(fog_before(args.lighting.fog, screen, BACKGROUND_DEPTH_M), nits);
    color = vec4(pre_expose(nits, gl_FragCoord.xy), 1.0);
}
