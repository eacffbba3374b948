// What the passes that bin share. Positions are in the view's axes: right, down and forward.
#include "features/clusters/clusters_gpu.h"
#include "scene/view.glsl"
#include "shading/clusters.glsl"

layout(local_size_x = CLUSTERS_GROUP_SIZE) in;
GPU_ARGS(ClustersArgs)

vec3 in_view_axes(vec3 relative_m)
{
    return relative_m * mat3(view.right, -view.up, view.forward);
}

uint kind_of_word(uint word)
{
    return uint(word >= first_word_of(args.clusters, BIN_DECALS)) +
           uint(word >= first_word_of(args.clusters, BIN_PROBES)) +
           uint(word >= first_word_of(args.clusters, BIN_QUERIES));
}

uvec2 tile_grid(uint side_px)
{
    return (uvec2(view.size_px) + side_px - 1U) / side_px;
}

// A square of the picture: slopes of lines of sight, or metres if orthographic.
struct Square {
    vec2 middle;
    vec2 half_size;
};

Square square_at(uvec2 place, uint side_px)
{
    vec2 per_px = 2.0 * view.half_extent / view.size_px;
    return Square((vec2(place) + 0.5) * float(side_px) * per_px + slope_at(vec2(0.0)),
                  (0.5 * float(side_px) + MARGIN_PX) * per_px);
}

// Whether a sphere meets the capsule around what a square sees between two depths.
bool touches(Square square, vec2 depths_m, vec4 sphere)
{
    vec2 scales = view.orthographic != 0U ? vec2(1.0) : depths_m;
    vec3 start_m = vec3(square.middle * scales.x, depths_m.x);
    vec3 along_m = vec3(square.middle * scales.y, depths_m.y) - start_m;
    vec3 offset_m = sphere.xyz - start_m;
    float share = dot(offset_m, along_m) / max(dot(along_m, along_m), 1e-12);
    return sphere.w >= UNLIMITED_M || length(offset_m - along_m * saturate(share)) <=
                                          sphere.w + length(square.half_size) * scales.y;
}

// Where the first slice starts. The first-person layer is lit in front of the near plane.
float nearest_lit_m()
{
    float near_m = view.first_person_zoom > 0.0
                       ? min(view.near_m, FIRST_PERSON_NEAR_M * FIRST_PERSON_SHRINK)
                       : view.near_m;
    return near_m - 1e-3 * abs(near_m);
}
