// The one place where lights are evaluated on a surface. Include it after GPU_ARGS, with a Lighting
// in `args.lighting`, and after a constant LIGHTING.
#ifndef WOLD_SHADING_SHADE_GLSL
#define WOLD_SHADING_SHADE_GLSL

#include "shading/brdf.glsl"
#include "shading/fog.glsl"
#include "shading/glass.glsl"
#include "shading/indirect.glsl"
#include "shading/lights.glsl"

// The functions down to reflected_light() return pi times cd/m².

void add_directional_light(DirectionalLight light, float share, Brdf brdf, inout vec3 sum)
{
    if (min(facing_towards(brdf, light.to_light), share) > 0.0)
        sum += reflected_response(brdf, light.to_light, light.spread) *
               (light.illuminance_lux * share);
    if (WITH_THIN)
        sum += thin_response(brdf, light.to_light) * light.illuminance_lux * share;
}

void add_body(uint name, float main_share, Brdf brdf, vec3 relative_m, inout vec3 sum)
{
    Body body = args.lighting.sky.bodies[name];
    float share = share_of(OWNER_BODY + name, main_share);
    if (min(body.lux.g, share) > 0.0 &&
        (facing_towards(brdf, body.direction) > 0.0 || is_thin(brdf))) {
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
    if (has_cascades() && lit > 0.0 && (facing_towards(brdf, to_light) > -0.002 || is_thin(brdf))) {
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
    float facing = facing_towards(brdf, to_light);
    bool lit_from_behind = is_thin(brdf) || glows(brdf);
    if (min(window, lit_from_behind ? 1.0 : facing) > 0.0) {
        float inverse_distance = inversesqrt(distance_squared);
        to_light *= inverse_distance;
        float radius_squared = lights.at[index].radius_squared;
        float falloff = window / max(distance_squared, abs(radius_squared));
        // Half vectors spread over half the angle that the light's radius does.
        float spread = 0.25 * abs(radius_squared) / max(distance_squared, abs(radius_squared));
        vec3 cone_axis = vec3(0.0);
        if (radius_squared < 0.0) {
            cone_axis = lights.at[index].cone_axis;
            falloff *= cone_weight(to_light, cone_axis, lights.at[index].cone_offset);
        }
        if (lit_from_behind)
            receiver = turned_to(receiver, to_light);
        if (WITH_ATLAS && falloff > 0.0 && lights.at[index].tile.place != 0U)
            falloff *= lamp_light(lamp_of(lights.at[index].tile, cone_axis, radius_squared),
                                  receiver, to_light, distance_squared * inverse_distance);
        if (WITH_THIN)
            sum += thin_response(brdf, to_light) * lights.at[index].intensity_cd * falloff;
        if (glows(brdf))
            sum += frost_response(brdf, to_light, spread) * lights.at[index].intensity_cd * falloff;
        if ((!WITH_ATLAS || falloff > 0.0) && (!lit_from_behind || facing > 0.0))
            sum += reflected_response(brdf, to_light, spread) *
                   (lights.at[index].intensity_cd * falloff);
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

// In cd/m². The screen's reflection goes to the coat, if there is one.
vec3 mirrored_in_base(Brdf brdf, Indirect indirect)
{
    if (!is_stretched(brdf))
        return indirect_specular(indirect, lobe_center(brdf.base, brdf.to_eye), brdf.base.roughness,
                                 !has_coat(brdf));
    Row row = row_of(brdf.stretch, brdf.to_eye);
    vec4 sum = vec4(0.0);
    for (uint i = 0U; i < ROW_LOBES; i++) {
        RowLobe lobe = row_lobe(row, brdf.stretch, brdf.to_eye, i);
        vec3 nits = indirect_specular(indirect, lobe.center, lobe.roughness, !has_coat(brdf));
        sum += vec4(nits, 1.0) * lobe.weight;
    }
    return sum.rgb / sum.a;
}

vec3 environment_light(Brdf brdf, Surface surface, vec2 pixel, inout float indoors_m)
{
    Lobe base = brdf.base;
    Lobe coat = brdf.coat;
    // Without the blur of anti-aliasing, which would make every silhouette too rough to trace.
    float traced_roughness = has_coat(brdf)       ? surface.layers.coat_roughness
                             : is_stretched(brdf) ? mean_roughness(brdf.stretch)
                                                  : surface.roughness;
    Indirect indirect = indirect_at(surface, pixel, coat.normal, traced_roughness);
    if (WITH_PROBES && WITH_ATMOSPHERE)
        indoors_m = way_indoors_m(indirect.probes, surface.relative_m, brdf.to_eye);
    // Sheen's lobe is so wide that it takes the diffuse light.
    vec3 sum = (brdf.diffuse_albedo + brdf.sheen.albedo) * indirect_diffuse(indirect, base.normal) +
               brdf.specular_albedo * mirrored_in_base(brdf, indirect);
    if (has_coat(brdf))
        sum += brdf.coat_albedo *
               indirect_specular(indirect, lobe_center(coat, brdf.to_eye), coat.roughness, true);
    if (is_thin(brdf))
        sum += brdf.thin_albedo *
               indirect_diffuse(indirect, unit(base.normal * brdf.thin_front - brdf.thin_normal));
    return sum * PI;
}

vec3 reflected_light(Brdf brdf, Surface surface, vec2 pixel, inout float indoors_m)
{
    Receiver receiver = receiver_of(surface);
    return environment_light(brdf, surface, pixel, indoors_m) +
           directional_lights(brdf, surface, receiver, pixel) + local_lights(brdf, receiver, pixel);
}

FogVeil fog_between(vec3 relative_m, vec2 screen)
{
    if ((LIGHTING & LIGHTING_FOG) == 0U)
        return FogVeil(vec3(0.0), 1.0);
    float depth_m = view_depth_m(relative_m);
    return WITH_ATMOSPHERE
               ? fog_in_air_before(args.lighting.fog, args.lighting.sky, screen, depth_m)
               : fog_before(args.lighting.fog, screen, depth_m);
}

vec3 seen_from_afar(vec3 nits, float air_m, vec2 screen, FogVeil fog)
{
    if (WITH_ATMOSPHERE)
        nits = seen_through_air(args.lighting.sky, nits, screen, 0.001 * air_m);
    return seen_through_fog(fog, nits);
}

// The light that reaches the camera from the surface, and from the air and the fog between, in
// cd/m². It replaces the share `a` of what the colour target holds, which is all but for glass.
vec4 shade_over(Surface surface, vec2 pixel)
{
    vec3 to_eye = direction_to_eye(surface.relative_m);
    vec3 nits = surface.emission_nits + surface.base_color * args.lighting.unlit_nits;
    vec3 transmittance = vec3(0.0);
    float indoors_m = 0.0;
    if (!surface.unlit) {
        Brdf brdf = brdf_of(surface, to_eye, args.lighting.brdf_table);
        if (glows(brdf) && !shows_lamps(gl_FragCoord.xyz))
            brdf.glow = 0.0;
        nits = surface.emission_nits * (1.0 - brdf.coat_albedo) +
               reflected_light(brdf, surface, pixel, indoors_m) / PI;
        transmittance = brdf.transmittance;
    }
    vec2 screen = (pixel + view.jitter_px) / view.size_px;
    FogVeil fog = fog_between(surface.relative_m, screen);
    float air_m = max(distance_from_eye_m(surface.relative_m) - indoors_m, 0.0);
    nits = seen_from_afar(nits, air_m, screen, fog);
    if (!WITH_GLASS || max3(transmittance) <= 0.0)
        return vec4(nits, 1.0);

    // What is behind already has the haze that lies before the glass, and so has `nits`. Without a
    // picture of it, the glass is only blended.
    vec3 haze_nits = seen_from_afar(vec3(0.0), air_m, screen, fog);
    vec4 behind = vec4(haze_nits, 1.0);
    if (GLASS.sharp != 0U) {
        behind = color_behind(surface, to_eye, pixel);
        behind.rgb /= args.lighting.exposure.at[0].pre_exposure;
    }
    nits += transmittance * max(behind.rgb - haze_nits, 0.0);
    // As far as blending can do the same, it is left to: then what was blended since that picture
    // was taken shows too.
    float blended = -max3(-transmittance) * behind.a;
    return vec4(max(nits - blended * behind.rgb, 0.0), 1.0 - blended);
}

vec3 shade(Surface surface, vec2 pixel)
{
    return shade_over(surface, pixel).rgb;
}

#endif
