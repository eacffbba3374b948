#version 460
// Rasterises the hulls of one word into one tile: a coarse one, or a fine one from what its coarse
// one has.
#include "features/clusters/common.glsl"

layout(constant_id = 0) const uint SIDE_PX = FINE_TILE_PX;
const bool FINE = SIDE_PX == FINE_TILE_PX;

// Of the surfaces in a cell of the pyramid. The sky ends at infinity, and begins there too.
vec2 depths_in(uvec2 cell, uint side_px)
{
    uint level = uint(findMSB(side_px / PYRAMID_CELL_PX));
    uint columns = PYRAMID_CELLS(args.pyramid.size_px.x, level);
    vec2 stored = uintBitsToFloat(
        args.pyramid.cells.at[args.pyramid.first_cells[level] + cell.y * columns + cell.x].yx);
    vec2 depths_m = vec2(depth_m_of(max(stored.x, 1e-18)), depth_m_of(max(stored.y, 1e-18)));
    // An orthographic depth is as fine as the whole range allows, however near it is.
    float slack_m = view.orthographic != 0U ? 1e-6 / abs(args.pyramid.depth_terms.y) : 0.0;
    return depths_m + ((MARGIN_OF_DEPTH - 1.0) * abs(depths_m) + slack_m) * vec2(-1.0, 1.0);
}

bool covers(uint slot, Square square, vec2 depths_m)
{
    vec2 own_m = args.hulls.at[slot].depths_m;
    depths_m = vec2(max(depths_m.x, own_m.x), min(depths_m.y, own_m.y));
    if (depths_m.x > depths_m.y || !touches(square, depths_m, args.spheres.at[slot]))
        return false;
    uint count = args.hulls.at[slot].plane_count;
    for (uint i = 0U; i < count; i++) {
        vec4 plane = args.planes.at[slot * HULL_PLANES + i];
        float aside = dot(plane.xy, square.middle) + dot(abs(plane.xy), square.half_size);
        vec2 inside_m = plane.w + plane.z * depths_m +
                        aside * (view.orthographic != 0U ? vec2(1.0) : depths_m);
        if (max(inside_m.x, inside_m.y) < 0.0)
            return false;
    }
    return true;
}

// A query asks for anything in front of the surfaces, and is answered from the finest cells.
bool shows_in(uint slot, uvec2 tile)
{
    const uint across = FINE_TILE_PX / PYRAMID_CELL_PX;
    uvec2 end = min((tile + 1U) * across, tile_grid(PYRAMID_CELL_PX));
    for (uint y = tile.y * across; y < end.y; y++)
        for (uint x = tile.x * across; x < end.x; x++)
            if (covers(slot, square_at(uvec2(x, y), PYRAMID_CELL_PX),
                       vec2(view.near_m, depths_in(uvec2(x, y), PYRAMID_CELL_PX).y)))
                return true;
    return false;
}

uint mask_index(uint word, uvec2 tile, uint side_px)
{
    uvec2 grid = tile_grid(side_px);
    return ((word - args.first_tiled_word) * grid.y + tile.y) * grid.x + tile.x;
}

void main()
{
    const uint fine_across = SIDE_PX / FINE_TILE_PX;
    uvec2 grid = tile_grid(SIDE_PX);
    uvec2 tile = uvec2(gl_GlobalInvocationID.x % grid.x, gl_GlobalInvocationID.x / grid.x);
    uint word = args.first_tiled_word + gl_WorkGroupID.y;
    if (tile.y >= grid.y)
        return;
    bool is_query = kind_of_word(word) == BIN_QUERIES;
    Square square = square_at(tile, SIDE_PX);
    vec2 depths_m = depths_in(tile, SIDE_PX);
    if (is_query)
        depths_m.x = view.near_m;

    uint bits = ~0U;
    if (FINE)
        bits = args.coarse_masks
                   .at[mask_index(word, tile / (COARSE_TILE_PX / FINE_TILE_PX), COARSE_TILE_PX)];
    uint mask = 0U;
    for (; bits != 0U; bits &= bits - 1U) {
        uint bit = uint(findLSB(bits));
        uint slot = 32U * word + bit;
        uvec2 spans = uvec2(args.hulls.at[slot].tiles[0], args.hulls.at[slot].tiles[1]);
        if (all(lessThanEqual((spans & 0xFFFFU) / fine_across, tile)) &&
            all(lessThanEqual(tile, (spans >> 16U) / fine_across)) &&
            covers(slot, square, depths_m) && !(FINE && is_query && !shows_in(slot, tile)))
            mask |= 1U << bit;
    }
    if (!FINE)
        args.coarse_masks.at[mask_index(word, tile, SIDE_PX)] = mask;
    else if (!is_query)
        args.fine_masks.at[mask_index(word, tile, SIDE_PX)] = mask;
    else if (mask != 0U)
        atomicOr(args.answers.at[word - args.clusters.mask_words], mask);
}
