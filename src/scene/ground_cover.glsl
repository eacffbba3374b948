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

// A value for each layer.
struct Layered {
    vec4 low;
    vec4 high;
};

float of_layer(Layered values, uint layer)
{
    return dot(layer < 4U ? values.low : values.high,
               vec4(equal(uvec4(layer % 4U), uvec4(0U, 1U, 2U, 3U))));
}

void set_layer(inout Layered values, uint layer, float value)
{
    values.low = mix(values.low, vec4(value), equal(uvec4(layer), uvec4(0U, 1U, 2U, 3U)));
    values.high = mix(values.high, vec4(value), equal(uvec4(layer), uvec4(4U, 5U, 6U, 7U)));
}

Layered layered_maps(uint low, uint high, float absent, vec2 site_m, float footprint_m)
{
    Layered values = Layered(vec4(absent), vec4(absent));
    if (low != 0U)
        values.low = spanning_map(low, site_m, footprint_m);
    if (high != 0U)
        values.high = spanning_map(high, site_m, footprint_m);
    return values;
}

// How far each layer covers those before it. Paint lies over all that the rules give; here it is
// folded into the covers that leave each layer the same share, so that none is sampled twice.
Layered covers_at(vec3 site_m, vec3 normal, Noises noises, float footprint_m)
{
    float slope_deg = degrees(acos(min(normal.y, 1.0)));
    float noise = ragged_noise(noises.fine.a, noises.middle.a, noises.wide.a);
    Layered masks = layered_maps(LOOK.masks[0], LOOK.masks[1], 1.0, site_m.xz, footprint_m);
    Layered paints = layered_maps(LOOK.paints[0], LOOK.paints[1], 0.0, site_m.xz, footprint_m);
    vec4 clear = (1.0 - paints.low) * (1.0 - paints.high);
    float unpainted = clear.x * clear.y * clear.z * clear.w;

    // What the later layers' rules and their paint leave.
    float by_rules = unpainted;
    float by_paint = 1.0;
    Layered covers = Layered(vec4(1.0), vec4(1.0));
    for (uint layer = LOOK.layer_count - 1U; layer > 0U; layer--) {
        float ruled =
            layer_cover(LOOK.layers[layer], slope_deg, site_m.y, of_layer(masks, layer), noise);
        float paint = of_layer(paints, layer);
        float own = by_rules * ruled + by_paint * paint;
        float with_earlier = by_rules + (by_paint - unpainted);
        set_layer(covers, layer,
                  unpainted == 1.0 ? ruled : saturate(own / max(with_earlier, 1e-6)));
        by_rules *= 1.0 - ruled;
        by_paint *= 1.0 - paint;
    }
    return covers;
}

// What the grass's own mask leaves of it.
float grass_share_at(vec2 site_m, float footprint_m)
{
    return view.grass.mask != 0U ? spanning_map(view.grass.mask, site_m, footprint_m).r : 1.0;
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
