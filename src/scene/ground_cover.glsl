// What lies on the ground: how far each layer covers it, and its roads and clearings. Positions
// called `site` are from the heightfield's centre.
#ifndef WOLD_SCENE_GROUND_COVER_GLSL
#define WOLD_SCENE_GROUND_COVER_GLSL

#include "gpu/bindless.glsl"
#include "scene/view.glsl"

#define LOOK view.ground_look

// From -1 to 1. `footprint` is how much of the tile a pixel spans.
vec4 ground_noise(vec2 uv, float footprint)
{
    return textureLod(sampler2D(textures[LOOK.noise], samplers[SAMPLER_TILED]), uv,
                      log2(footprint * float(GROUND_NOISE_PX))) *
               2.0 -
           1.0;
}

struct Noises {
    vec4 fine;
    vec4 middle;
    vec4 wide;
};

Noises noises_at(vec2 site_m, float footprint_m)
{
    Noises noises;
    noises.fine = vec4(0.0);
    if (footprint_m < GROUND_NOISE_FINE_M / float(GROUND_NOISE_CELLS))
        noises.fine = ground_noise(site_m / GROUND_NOISE_FINE_M, footprint_m / GROUND_NOISE_FINE_M);
    noises.middle =
        ground_noise(site_m / GROUND_NOISE_MIDDLE_M, footprint_m / GROUND_NOISE_MIDDLE_M);
    noises.wide = ground_noise(site_m / GROUND_NOISE_WIDE_M, footprint_m / GROUND_NOISE_WIDE_M);
    return noises;
}

// Of an image that spans the heightfield.
vec4 spanning_map(uint image, vec2 site_m, float footprint_m)
{
    vec2 step_uv = footprint_m * LOOK.maps_per_m;
    return textureGrad(
        sampler2D(textures[image], samplers[FIRST_ISOTROPIC_SAMPLER + SAMPLER_KIND_CLAMP]),
        site_m * LOOK.maps_per_m + 0.5, vec2(step_uv.x, 0.0), vec2(0.0, step_uv.y));
}

// What the layers' rules look at.
struct Site {
    float slope_deg;
    float height_m;
    float noise;
    vec4 masks[2];
};

Site site_at(vec3 site_m, vec3 normal, Noises noises, float footprint_m)
{
    Site site = Site(degrees(acos(min(normal.y, 1.0))), site_m.y,
                     ragged_noise(noises.fine.a, noises.middle.a, noises.wide.a),
                     vec4[](vec4(1.0), vec4(1.0)));
    if (LOOK.masks[0] != 0U)
        site.masks[0] = spanning_map(LOOK.masks[0], site_m.xz, footprint_m);
    if (LOOK.masks[1] != 0U)
        site.masks[1] = spanning_map(LOOK.masks[1], site_m.xz, footprint_m);
    return site;
}

float cover_at(Site site, uint layer)
{
    vec4 chosen = vec4(equal(uvec4(layer % 4U), uvec4(0U, 1U, 2U, 3U)));
    float mask = dot(layer < 4U ? site.masks[0] : site.masks[1], chosen);
    return layer == 0U
               ? 1.0
               : layer_cover(LOOK.layers[layer], site.slope_deg, site.height_m, mask, site.noise);
}

// Distances are to the nearest edge, and below 0 inside.
struct Works {
    float clearing_m;
    float road_m;
    uint road_layer;
    vec2 road_axis;
    vec2 on_road_m; // to the right of its middle, and along it
    float road_radius_m;
};

void add_earthwork(Earthwork work, vec2 site_m, inout Works works)
{
    vec2 away_m = site_m - work.center_m;
    vec2 own_m = vec2(dot(away_m, work.axis), dot(away_m, vec2(-work.axis.y, work.axis.x)));
    vec2 outside_m = abs(own_m) - work.half_size_m;
    float from_middle_m = length(max(outside_m, 0.0));
    float edge_m = from_middle_m + min(max(outside_m.x, outside_m.y), 0.0) - work.radius_m;
    if (work.layer == GROUND_LAYERS)
        works.clearing_m = min(works.clearing_m, edge_m);
    else if (edge_m < works.road_m)
        works = Works(works.clearing_m, edge_m, work.layer, work.axis,
                      vec2(own_m.y < 0.0 ? -from_middle_m : from_middle_m, work.along_m + own_m.x),
                      work.radius_m);
}

Works works_at(vec2 site_m)
{
    Works works = Works(1e9, 1e9, 0U, vec2(0.0), vec2(0.0), 1.0);
    vec2 cell = floor((site_m - LOOK.works_corner_m) * LOOK.work_cells_per_m);
    // A discarded pixel of sky may still come here, with NaN.
    if (!(all(greaterThanEqual(cell, vec2(0.0))) && all(lessThan(cell, vec2(LOOK.work_cells)))))
        return works;
    uint index = uint(cell.y) * LOOK.work_cells.x + uint(cell.x);
    uint end = LOOK.work_lists.at[index + 1U];
    for (uint i = LOOK.work_lists.at[index]; i < end; i++)
        add_earthwork(LOOK.works.at[LOOK.work_lists.at[i]], site_m, works);
    return works;
}

// Grass thins out towards them.
float grass_share_beside(Works works)
{
    return saturate(min(works.clearing_m, works.road_m) / 0.6 - 0.2);
}

#endif
