// The light that a white particle sends to the camera from one of its points. Include it after
// GPU_ARGS and a constant LIGHTING, with `group` set.
#include "shading/fog.glsl"
#include "shading/lights.glsl"
#include "shading/probes.glsl"

struct Spot {
    vec3 relative_m;
    vec3 to_eye;
    // Halves of the box that it stands for: across, upwards and through the particle.
    mat3 extent_m;
    float anisotropy;
    float relief;
};

struct Gleam {
    vec3 nits;
    vec3 towards; // its lights' directions, each times its luminance
};

// A thin cloud, or a matt ball, whose phase function is Lambert's. Both lose no light.
void add_gleam(Spot spot, vec3 lux, vec3 to_light, inout Gleam sum)
{
    float cosine = clamp(dot(spot.to_eye, to_light), -1.0, 1.0);
    float ball =
        (sqrt(1.0 - square(cosine)) + (PI - acos(cosine)) * cosine) * (2.0 / (3.0 * PI * PI));
    vec3 nits = lux * mix(henyey_greenstein(spot.anisotropy, -cosine), ball, spot.relief);
    sum.nits += nits;
    sum.towards += to_light * luminance(nits);
}

vec3 tap_m(Spot spot, uint tap)
{
    const vec3 taps[4] = vec3[](vec3(-0.25, -0.75, 0.25), vec3(0.75, -0.25, -0.75),
                                vec3(-0.75, 0.25, -0.25), vec3(0.25, 0.75, 0.75));
    return spot.relative_m + spot.extent_m * taps[tap];
}

float main_share_at(Spot spot)
{
    float lit = light_past_ground(spot.relative_m, false, 0.0);
    if (!has_cascades() || lit == 0.0)
        return lit;
    float sum = 0.0;
    for (uint tap = 0U; tap < 4U; tap++)
        sum += cascade_light_in_air(tap_m(spot, tap));
    return lit * sum / 4.0;
}

void add_directional_lights(Spot spot, inout Gleam sum)
{
    float lit = WITH_MAIN_SHADOW ? main_share_at(spot) : 1.0;
    for (uint i = 0U; i < args.lighting.directional_count; i++)
        add_gleam(spot, args.lighting.directional.at[i].illuminance_lux * share_of(i, lit),
                  args.lighting.directional.at[i].to_light, sum);
    for (uint i = 0U; WITH_ATMOSPHERE && i < BODY_COUNT; i++) {
        Body body = args.lighting.sky.bodies[i];
        float share = share_of(OWNER_BODY + i, lit);
        if (min(body.lux.g, share) > 0.0)
            add_gleam(spot, body_lux_at(body, spot.relative_m) * share, body.direction, sum);
    }
}

void add_lamp(uint index, Spot spot, inout Gleam sum)
{
    GPU_POINTER(ViewLight) lights = args.lighting.clusters.lights;
    vec3 lamp_m = lights.at[index].relative_m;
    vec3 to_light = lamp_m - spot.relative_m;
    float distance_squared = dot(to_light, to_light);
    float weight = range_window(distance_squared, lights.at[index].inverse_range_squared);
    if (weight <= 0.0)
        return;
    to_light = unit(to_light);
    float radius_squared = lights.at[index].radius_squared;
    // The mean over the box, or a lamp within a puff would flash as texels passed it.
    vec3 diagonal_m = spot.extent_m * vec3(1.0);
    weight /= max(distance_squared + dot(diagonal_m, diagonal_m) / 3.0, abs(radius_squared));
    vec3 cone_axis = vec3(0.0);
    if (radius_squared < 0.0) {
        cone_axis = lights.at[index].cone_axis;
        weight *= cone_weight(to_light, cone_axis, lights.at[index].cone_offset);
    }
    if (WITH_ATLAS && weight > 0.0 && lights.at[index].tile.place != 0U) {
        Lamp lamp = lamp_of(lights.at[index].tile, cone_axis, radius_squared);
        float lit = 0.0;
        for (uint tap = 0U; tap < 4U; tap++)
            lit += lamp_light_in_air(lamp, tap_m(spot, tap) - lamp_m);
        weight *= lit / 4.0;
    }
    add_gleam(spot, lights.at[index].intensity_cd * weight, to_light, sum);
}

// The mean of what lights two opposite faces is the mean over all directions.
void add_surroundings(Spot spot, vec2 pixel, inout Gleam sum)
{
    Environment environment = args.lighting.environment;
    ProbePair probes = ProbePair(uvec2(0U), vec2(0.0));
    if ((LIGHTING & LIGHTING_PROBES) != 0U)
        probes = probes_at(spot.relative_m, vec3(0.0), pixel);
    for (float up = -1.0; up < 2.0; up += 2.0) {
        vec3 normal = vec3(0.0, up, 0.0);
        vec3 nits = environment.scale_nits;
        if (environment.image != 0U)
            nits *= environment_diffuse(environment, normal);
        if ((LIGHTING & LIGHTING_PROBES) != 0U) {
            vec4 probed = probes_diffuse(probes, normal);
            nits = probed.rgb + nits * max(1.0 - probed.a, 0.0);
        }
        sum.nits += 0.5 * nits;
        sum.towards += 0.5 * normal * luminance(nits);
    }
}

// `footprint` is the share of the sprite's width that the point stands for. The light comes back
// pre-exposed, and its direction in the sprite's axes, no longer than 1.
Gleam gleam_at(vec3 relative_m, vec3 across_m, vec3 upward_m, float footprint)
{
    vec3 to_eye = direction_to_eye(relative_m);
    float thickness_m = LOOK.shape == SHAPE_FLAT ? 0.0 : min(length(across_m), length(upward_m));
    Spot spot = Spot(relative_m, to_eye,
                     mat3(across_m * footprint, upward_m * footprint, to_eye * (0.5 * thickness_m)),
                     LOOK.anisotropy, LOOK.relief);
    vec4 clip = clip_position(relative_m);
    vec2 pixel = saturate(0.5 + 0.5 * clip.xy / max(clip.w, 1e-6)) * view.size_px;
    Gleam sum = Gleam(vec3(0.0), vec3(0.0));
    add_surroundings(spot, pixel, sum);
    add_directional_lights(spot, sum);
    if (args.lighting.clusters.light_count > 0U)
        FOR_EACH_LIGHT_AT(pixel, view_depth_m(relative_m), add_lamp(light, spot, sum))
    return Gleam(min(sum.nits * args.lighting.exposure.at[0].pre_exposure, LARGEST_COLOR),
                 sum.towards * mat3(unit(across_m), unit(upward_m), to_eye) /
                     max(luminance(sum.nits), 1e-30));
}
