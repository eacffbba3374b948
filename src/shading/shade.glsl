// The one place where lights are evaluated on a surface. Include it after GPU_ARGS, with a Lighting
// in `args.lighting`, and after a constant LIGHTING.
#ifndef WOLD_SHADING_SHADE_GLSL
#define WOLD_SHADING_SHADE_GLSL

#include "shading/brdf.glsl"
#include "shading/fog.glsl"
#include "shading/indirect.glsl"
#include "shading/lights.glsl"

const bool WITH_THIN = (LIGHTING & LIGHTING_THIN) != 0U;

bool is_thin(Brdf brdf)
{
    return WITH_THIN && brdf.thin_albedo != vec3(0.0);
}

// The functions down to shade() return pi times cd/m².

void add_directional_light(DirectionalLight light, float share, Brdf brdf, inout vec3 sum)
{
    float cos_light = dot(brdf.normal, light.to_light);
    if (min(cos_light, share) > 0.0)
        sum += brdf_times_pi(brdf, light.to_light, cos_light, light.spread) *
               (light.illuminance_lux * (cos_light * share));
    if (WITH_THIN)
        sum += thin_response(brdf, light.to_light) * light.illuminance_lux * share;
}

void add_body(uint name, float main_share, Brdf brdf, vec3 relative_m, inout vec3 sum)
{
    Body body = args.lighting.sky.bodies[name];
    float share = share_of(OWNER_BODY + name, main_share);
    if (min(body.lux.g, share) > 0.0 && (dot(brdf.normal, body.direction) > 0.0 || is_thin(brdf))) {
        vec3 lux = body_lux_at(body, relative_m);
        add_directional_light(DirectionalLight(body.direction, lux, 0.25 * square(body.radius_rad)),
                              lux.r > 0.0 ? share : 0.0, brdf, sum);
    }
}

float main_light_share(Brdf brdf, Surface surface, Receiver receiver, vec2 pixel)
{
    float lit = mix(1.0, surface.own_light, SHADOWS.strength) *
                light_past_ground(surface.relative_m, surface.on_ground,
                                  fract(gradient_noise(pixel).z + SHADOWS.turn));
    // The cascades' light may be a little behind the true one.
    vec3 to_light = SHADOWS.cascades[WIDEST_CASCADE].rows[2].xyz;
    if (has_cascades() && lit > 0.0 && (dot(brdf.normal, to_light) > -0.002 || is_thin(brdf))) {
        if (is_thin(brdf))
            receiver = turned_to(receiver, to_light);
        receiver.relative_m = uncurved(receiver.relative_m);
        lit *= cascade_light(receiver, pixel);
    }
    return lit > 0.0 ? lit * contact_light(surface, pixel) : lit;
}

vec3 directional_lights(Brdf brdf, Surface surface, Receiver receiver, vec2 pixel)
{
    float lit = WITH_MAIN_SHADOW ? main_light_share(brdf, surface, receiver, pixel) : 1.0;
    vec3 sum = vec3(0.0);
    uint count = args.lighting.directional_count;
    if (count > 0U)
        add_directional_light(args.lighting.first_directional[0], share_of(0U, lit), brdf, sum);
    if (count > 1U)
        add_directional_light(args.lighting.first_directional[1], share_of(1U, lit), brdf, sum);
    if (count > INLINE_DIRECTIONAL_LIGHTS)
        for (uint i = INLINE_DIRECTIONAL_LIGHTS; i < count; i++)
            add_directional_light(args.lighting.directional.at[i], share_of(i, lit), brdf, sum);
    if (WITH_ATMOSPHERE) {
        add_body(BODY_SUN, lit, brdf, receiver.relative_m, sum);
        add_body(BODY_MOON, lit, brdf, receiver.relative_m, sum);
    }
    return sum;
}

// Reads the light's record in parts, since most lights of a cluster fail the first test.
void add_local_light(uint index, Brdf brdf, Receiver receiver, inout vec3 sum)
{
    GPU_POINTER(ViewLight) lights = args.lighting.clusters.lights;
    vec3 to_light = lights.at[index].relative_m - receiver.relative_m;
    float distance_squared = dot(to_light, to_light);
    float window = range_window(distance_squared, lights.at[index].inverse_range_squared);
    float cos_light = dot(brdf.normal, to_light);
    if (min(window, is_thin(brdf) ? 1.0 : cos_light) > 0.0) {
        float inverse_distance = inversesqrt(distance_squared);
        to_light *= inverse_distance;
        cos_light *= inverse_distance;
        float radius_squared = lights.at[index].radius_squared;
        float falloff = window / max(distance_squared, abs(radius_squared));
        // Half vectors spread over half the angle that the light's radius does.
        float spread = 0.25 * abs(radius_squared) / max(distance_squared, abs(radius_squared));
        vec3 cone_axis = vec3(0.0);
        if (radius_squared < 0.0) {
            cone_axis = lights.at[index].cone_axis;
            falloff *= cone_weight(to_light, cone_axis, lights.at[index].cone_offset);
        }
        if (is_thin(brdf))
            receiver = turned_to(receiver, to_light);
        if (WITH_ATLAS && falloff > 0.0 && lights.at[index].tile.place != 0U)
            falloff *= lamp_light(lamp_of(lights.at[index].tile, cone_axis, radius_squared),
                                  receiver, to_light, distance_squared * inverse_distance);
        if (WITH_THIN)
            sum += thin_response(brdf, to_light) * lights.at[index].intensity_cd * falloff;
        if ((!WITH_ATLAS || falloff > 0.0) && (!WITH_THIN || cos_light > 0.0))
            sum += brdf_times_pi(brdf, to_light, cos_light, spread) *
                   (lights.at[index].intensity_cd * (falloff * cos_light));
    }
}

vec3 local_lights(Brdf brdf, Receiver receiver, vec2 pixel)
{
    vec3 sum = vec3(0.0);
    if (args.lighting.clusters.light_count > 0U)
        FOR_EACH_LIGHT_AT(pixel, view_depth_m(receiver.relative_m),
                          add_local_light(light, brdf, receiver, sum))
    return sum;
}

vec3 environment_light(Brdf brdf, Surface surface, vec2 pixel)
{
    Indirect indirect = indirect_at(surface, pixel, brdf.normal, surface.roughness);
    // A rough lobe's centre leans from the mirror direction towards the normal.
    vec3 lobe = mix(reflect(-brdf.to_eye, brdf.normal), brdf.normal, square(surface.roughness));
    vec3 sum = brdf.diffuse_albedo * indirect_diffuse(indirect, brdf.normal) +
               brdf.specular_albedo * indirect_specular(indirect, lobe, surface.roughness, true);
    if (is_thin(brdf))
        sum += brdf.thin_albedo *
               indirect_diffuse(indirect, unit(brdf.normal * brdf.thin_front - brdf.thin_normal));
    return sum * PI;
}

vec3 reflected_light(Surface surface, vec2 pixel)
{
    if (!WITH_THIN)
        surface.translucency = 0.0;
    Brdf brdf = brdf_of(surface, direction_to_eye(surface.relative_m), args.lighting.brdf_table);
    Receiver receiver = receiver_of(surface);
    return environment_light(brdf, surface, pixel) +
           directional_lights(brdf, surface, receiver, pixel) + local_lights(brdf, receiver, pixel);
}

// The light that reaches the camera from the surface, and from the air and the fog between, in
// cd/m².
vec3 shade(Surface surface, vec2 pixel)
{
    vec3 nits =
        surface.emission_nits + (surface.unlit ? surface.base_color * args.lighting.unlit_nits
                                               : reflected_light(surface, pixel) / PI);
    vec2 screen = (pixel + view.jitter_px) / view.size_px;
    if (WITH_ATMOSPHERE)
        nits = seen_through_air(args.lighting.sky, nits, screen,
                                0.001 * distance_from_eye_m(surface.relative_m));
    if ((LIGHTING & LIGHTING_FOG) != 0U) {
        float depth_m = view_depth_m(surface.relative_m);
        nits =
            seen_through_fog(WITH_ATMOSPHERE ? fog_in_air_before(args.lighting.fog,
                                                                 args.lighting.sky, screen, depth_m)
                                             : fog_before(args.lighting.fog, screen, depth_m),
                             nits);
    }
    return nits;
}

#endif
