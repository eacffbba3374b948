#version 460
// Prepares each light for shading, and finds the tiles that it covers in each slice.
#include "base/maths.glsl"
#include "features/clusters/clusters_gpu.h"
#include "scene/view.glsl"
#include "shading/clusters.glsl"

layout(local_size_x = CLUSTERS_GROUP_SIZE) in;
GPU_ARGS(ClustersArgs)

ViewLight prepare(LocalLight light, vec3 relative_m, ShadowTile tile)
{
    bool spot = light.cone_scale > 0.0;
    return ViewLight(relative_m, light.range_m > 0.0 ? 1.0 / square(light.range_m) : 0.0,
                     light.intensity_cd, square(light.radius_m) * (spot ? -1.0 : 1.0),
                     -light.direction * light.cone_scale, light.cone_offset, tile);
}

// The smallest sphere around what the light reaches.
vec4 reach_of(LocalLight light, vec3 center_m)
{
    float radius_m = light.range_m;
    if (light.cone_scale > 0.0) {
        float cosine = saturate(-light.cone_offset / light.cone_scale - 1e-4);
        bool narrow = cosine > sqrt(0.5);
        radius_m *= narrow ? 0.5 / cosine : sqrt(1.0 - square(cosine));
        center_m += light.direction * (narrow ? radius_m : cosine * light.range_m);
    }
    return vec4(dot(center_m, view.right), -dot(center_m, view.up), view_depth_m(center_m),
                radius_m + 1e-5 * (radius_m + length(center_m)));
}

uint pack_bounds(uvec2 first, uvec2 last)
{
    return first.x | last.x << 8U | first.y << 16U | last.y << 24U;
}

uint bounds_in_slice(vec4 sphere, uint slice, uvec2 last_tile)
{
    float near_m = max(sphere.z - sphere.w, view.near_m - 1e-3 * abs(view.near_m));
    float far_m = sphere.z + sphere.w;
    if (slice > 0U)
        near_m = max(near_m, slice_border_m(slice) / MARGIN_OF_DEPTH);
    if (slice + 1U < CLUSTER_SLICES)
        far_m = min(far_m, slice_border_m(slice + 1U) * MARGIN_OF_DEPTH);
    if (near_m > far_m)
        return BOUNDS_EMPTY;

    // The sphere's widest section between the two depths, swept from one to the other.
    float widest_m =
        sqrt(max(square(sphere.w) - square(sphere.z - clamp(sphere.z, near_m, far_m)), 0.0));
    vec2 low = sphere.xy - widest_m;
    vec2 high = sphere.xy + widest_m;
    if (view.orthographic == 0U) {
        low = min(low / near_m, low / far_m);
        high = max(high / near_m, high / far_m);
    }
    vec2 low_px = (low / view.half_extent * 0.5 + 0.5) * view.size_px - MARGIN_PX;
    vec2 high_px = (high / view.half_extent * 0.5 + 0.5) * view.size_px + MARGIN_PX;
    if (any(lessThan(high_px, vec2(0.0))) || any(greaterThan(low_px, view.size_px)))
        return BOUNDS_EMPTY;
    return pack_bounds(uvec2(clamp(low_px / float(CLUSTER_TILE_PX), vec2(0.0), vec2(last_tile))),
                       uvec2(min(high_px / float(CLUSTER_TILE_PX), vec2(last_tile))));
}

void main()
{
    Clusters clusters = args.clusters;
    uint index = gl_GlobalInvocationID.x;
    if (index >= clusters.light_count)
        return;
    LocalLight light = args.scene_lights.at[index];
    vec3 relative_m = curved(relative_to_eye(light.place));
    ShadowTile tile = ShadowTile(0U, 0.0);
    if (args.has_tiles != 0U)
        tile = args.tiles.at[index];
    clusters.lights.at[index] = prepare(light, relative_m, tile);
    if (clusters.culled == 0U)
        return;

    // Word 0 of the lists is their allocator.
    if (index == 0U)
        clusters.lists.at[0] = 1U;
    vec4 sphere = light.range_m > 0.0 ? reach_of(light, relative_m) : vec4(vec3(0.0), UNLIMITED_M);
    args.spheres.at[index] = sphere;
    uvec2 last_tile = uvec2(clusters.columns, clusters.rows) - 1U;
    for (uint slice = 0U; slice < CLUSTER_SLICES; slice++)
        args.bounds.at[slice * clusters.light_count + index] =
            light.range_m > 0.0 ? bounds_in_slice(sphere, slice, last_tile)
                                : pack_bounds(uvec2(0U), last_tile);
}
