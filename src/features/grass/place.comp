#version 460
// Places the clumps of each tile that has come into range.
#include "features/grass/grass_gpu.h"
#include "gpu/subgroup.glsl"
#include "scene/ground.glsl"
#include "scene/ground_cover.glsl"

layout(local_size_x = GRASS_GROUP_SIZE) in;
GPU_ARGS(GrassArgs)

// What a site's random numbers are for. Each has a hash of its own.
const uint DRAW_X = 0U, DRAW_Z = 1U, DRAW_WIDTH = 2U, DRAW_HEIGHT = 3U, DRAW_HUE = 4U,
           DRAW_HEADING = 5U, DRAW_KEEP = 6U;

float draw(uint seed, uint purpose)
{
    return float(hash_word(seed + purpose * 0x9E3779B9U) >> 8U) / 16777216.0;
}

// The height and the normal of the triangle there. False over a hole.
bool find_ground(int level, vec2 spot, out float height_m, out vec3 normal)
{
    ivec2 cell = ground_cell_at(level, spot);
    vec2 share = share_across(level, cell, 1, spot);
    ivec2 corner = triangle_corner(share);
    vec3 corners_m = triangle_heights_m(level, cell, share);
    vec2 rises_m = corners_m.yz - corners_m.xy;
    vec2 runs_m = (vertex_spot(level, cell + 1) - vertex_spot(level, cell)) * GRID.cell_m;
    vec2 slope = (corner.x == 1 ? rises_m : rises_m.yx) / runs_m;
    height_m = dot(triangle_weights(share), corners_m);
    normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    return !is_void(min(corners_m.x, min(corners_m.y, corners_m.z))) && is_on_grid(spot);
}

float density_at(vec3 site_m, vec3 normal, Noises noises)
{
    Layered covers = covers_at(site_m, normal, noises, 1e-3);
    float density = 0.0;
    for (uint layer = 0U; layer < LOOK.layer_count; layer++)
        density = mix(density, LOOK.layers[layer].grass, of_layer(covers, layer));
    return density * grass_share_beside(works_at(site_m.xz)) * grass_share_at(site_m.xz, 1e-3);
}

bool place_clump(GrassTile tile, uint square, out Clump clump)
{
    uint seed = hash_word(tile.seed + square);
    clump.place = packUnorm2x16((vec2(square % TILE_SQUARES, square / TILE_SQUARES) +
                                 vec2(draw(seed, DRAW_X), draw(seed, DRAW_Z))) /
                                float(TILE_SQUARES));
    vec2 relative_m = tile.corner_m + unpackUnorm2x16(clump.place) * args.tile_m;
    vec2 spot = spot_at(relative_m);
    vec3 normal;
    if (!find_ground(tile.level, spot, clump.height_m, normal))
        return false;
    vec2 site_m = relative_m + LOOK.eye_m.xz;
    Noises noises = noises_at(site_m, 1e-3);
    float density = density_at(vec3(site_m.x, clump.height_m, site_m.y),
                               upward_normal(level_normal(tile.level, spot)), noises);

    // It grows in tussocks, and lower where it is thin.
    float height = saturate(draw(seed, DRAW_HEIGHT) + 0.7 * noises.fine.b) * sqrt(density);
    clump.normal = packSnorm2x16(normal.xz);
    clump.traits = packUnorm4x8(
        vec4(draw(seed, DRAW_WIDTH), height, draw(seed, DRAW_HUE), draw(seed, DRAW_HEADING)));
    return draw(seed, DRAW_KEEP) < density;
}

void main()
{
    GrassTile tile = args.tiles.at[gl_WorkGroupID.x];
    if (!join_working_subgroup() || tile.fresh == 0U)
        return;
    uint count = 0U;
    for (uint square = lane; square < TILE_CLUMPS; square += lanes) {
        Clump clump;
        uint kept = uint(place_clump(tile, square, clump));
        uint place = count + subgroupExclusiveAdd(kept);
        if (kept != 0U)
            args.clumps.at[tile.slot * TILE_CLUMPS + place] = clump;
        count += subgroupAdd(kept);
    }
    if (lane == 0U)
        args.clump_counts.at[tile.slot] = count;
}
