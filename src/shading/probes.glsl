// Finding and looking up probes. Include it after GPU_ARGS, with a Lighting in `args.lighting`.
#ifndef WOLD_SHADING_PROBES_GLSL
#define WOLD_SHADING_PROBES_GLSL

#include "scene/view.glsl"
#include "shading/clusters.glsl"
#include "shading/environment.glsl"

// The two smallest that hold a point, as places in Clusters.boxes, and their shares of its light.
struct ProbePair {
    uvec2 boxes;
    vec2 weights;
};

#define PROBE_IN(box) args.lighting.probes.at[args.lighting.clusters.boxes.at[box].row]

// A surface that is not plainly inside is tested a little way off itself, which tells the two sides
// of a thin wall apart. So a room's own size is the right box for it.
ProbePair probes_at(vec3 relative_m, vec3 normal, vec2 pixel)
{
    Clusters clusters = args.lighting.clusters;
    ProbePair found = ProbePair(uvec2(0U), vec2(0.0));
    BoxWalk walk = start_walk(clusters, BIN_PROBES, pixel, view_depth_m(relative_m));
    uint box;
    while (found.weights.x < 1.0 && found.weights.y == 0.0 &&
           next_box(clusters, BIN_PROBES, walk, box)) {
        float blend_m = PROBE_IN(box).blend_m;
        vec2 outside_m = vec2(-1e30); // the surface, and that point
        for (uint i = 0U; i < 3U; i++) {
            vec4 row = clusters.boxes.at[box].own_from_relative[i];
            vec2 own = dot(row, vec4(relative_m, 1.0)) + vec2(0.0, dot(row.xyz, normal) * blend_m);
            outside_m = max(outside_m, (abs(own) - 1.0) / length(row.xyz));
        }
        float weight = outside_m.x < -1e-3 - 1e-5 * length(relative_m)
                           ? 1.0
                           : smoothstep(0.0, 1.0, 1.05 - 1.1 * outside_m.y / blend_m);
        if (found.weights.x == 0.0)
            found = ProbePair(uvec2(box), vec2(weight, 0.0));
        else
            found = ProbePair(uvec2(found.boxes.x, box),
                              vec2(found.weights.x, weight * (1.0 - found.weights.x)));
    }
    return found;
}

// Black until the probe has looked, so that no sky gets into a room by its first bounce.
vec3 probe_map_at(uint box, uint map, vec2 uv)
{
    uint image = PROBE_IN(box).image;
    if (image == 0U)
        return vec3(0.0);
    return textureLod(nonuniformEXT(
                          sampler2D(textures[nonuniformEXT(image)], samplers[SAMPLER_LINEAR_CLAMP])),
                      environment_texel(PROBE_IN(box).halvings, map, uv), 0.0)
        .rgb;
}

// These two give cd/m² times the share that the probes have, and that share.

vec4 probes_diffuse(ProbePair pair, vec3 normal)
{
    vec4 sum = vec4(0.0);
    for (; pair.weights.x > 0.0; pair = ProbePair(pair.boxes.yy, vec2(pair.weights.y, 0.0)))
        if (PROBE_IN(pair.boxes.x).ambient != 0U)
            sum += vec4(probe_map_at(pair.boxes.x, ENVIRONMENT_IRRADIANCE_MAP, environment_uv(normal)),
                        1.0) *
                   pair.weights.x;
    return sum;
}

float way_out_m(uint box, vec3 relative_m, vec3 direction)
{
    float distance_m = 1e30;
    for (uint i = 0U; i < 3U; i++) {
        vec4 row = args.lighting.clusters.boxes.at[box].own_from_relative[i];
        float pace = dot(row.xyz, direction);
        float left = 1.0 - (pace < 0.0 ? -1.0 : 1.0) * dot(row, vec4(relative_m, 1.0));
        distance_m = min(distance_m, max(left, 0.0) / max(abs(pace), 1e-20));
    }
    return distance_m;
}

// The ray is followed to the box, and the probe is asked for that point (Lagarde and Zanuttini,
// "Local Image-based Lighting with Parallax-corrected Cubemaps", 2012).
vec3 seen_from_probe(uint box, vec3 relative_m, vec3 direction)
{
    return unit(relative_m + direction * way_out_m(box, relative_m, direction) -
                curved(relative_to_eye(PROBE_IN(box).eye)));
}

// How much of the way to the eye is in a room, whose air the sun does not light. A box that is
// larger than any room keeps most of its haze.
float way_indoors_m(ProbePair pair, vec3 relative_m, vec3 to_eye)
{
    if (pair.weights.x == 0.0 || PROBE_IN(pair.boxes.x).ambient == 0U)
        return 0.0;
    return pair.weights.x * min(way_out_m(pair.boxes.x, relative_m, to_eye), 100.0);
}

vec4 probes_specular(ProbePair pair, vec3 relative_m, vec3 direction, float roughness)
{
    float map = environment_map_for(roughness);
    uint sharper = min(uint(map), ENVIRONMENT_ROUGHEST_MAP - 1U);
    vec4 sum = vec4(0.0);
    for (; pair.weights.x > 0.0; pair = ProbePair(pair.boxes.yy, vec2(pair.weights.y, 0.0))) {
        uint box = pair.boxes.x;
        // A wide lobe meets the walls at no one point.
        vec2 uv = environment_uv(
            mix(seen_from_probe(box, relative_m, direction), direction, square(roughness)));
        if (PROBE_IN(box).image != 0U || PROBE_IN(box).ambient != 0U)
            sum += vec4(mix(probe_map_at(box, sharper, uv), probe_map_at(box, sharper + 1U, uv),
                            map - float(sharper)),
                        1.0) *
                   pair.weights.x;
    }
    return sum;
}

#endif
