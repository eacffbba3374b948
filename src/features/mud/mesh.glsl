// The dense mesh of the mud's tiles, which lies on the ground as that is drawn.
#include "features/mud/mud_gpu.h"
#include "scene/ground.glsl"
#include "scene/mud.glsl"

GPU_ARGS(MudMeshArgs)

const uint FACE_SHIFT = 20U;

// Relative. Tiles on both sides of an edge get the same bits.
vec2 cell_place_m(MudTile tile, ivec2 cell)
{
    const int span = MUD_SPAN_BLOCKS * MUD_BLOCK_TILES;
    ivec2 from_corner = (tile.index + span - MUD.first_page * MUD_BLOCK_TILES) % span;
    precise vec2 place_m = MUD.corner_m.xz + vec2(from_corner * MUD_TILE_CELLS + cell) * MUD_CELL_M;
    return place_m;
}

// Relative and curved. False for a row that is not in use, and off the ground.
bool find_tile(uint row, out vec4 sphere)
{
    if (row >= args.tile_count)
        return false;
    MudTile tile = args.tiles.at[row];
    if (tile.bounds_m.x > tile.bounds_m.y)
        return false;
    vec2 low_m = cell_place_m(tile, ivec2(0));
    vec2 middle_m = low_m + 0.5 * MUD_TILE_M;
    if (!is_on_grid(spot_at(low_m)) && !is_on_grid(spot_at(low_m + MUD_TILE_M)))
        return false;
    float y_m = drawn_y_m(spot_at(middle_m));
    // The radius allows for ground as steep as 60 degrees.
    sphere = vec4(middle_m.x, y_m + 0.5 * (tile.bounds_m.x + tile.bounds_m.y), middle_m.y,
                  1.42 * MUD_TILE_M + 0.5 * (tile.bounds_m.y - tile.bounds_m.x));
    return !is_void(y_m);
}

// Nothing that they draw depends on their order.
void list_tile(uint row, uint level, uint face)
{
    uint first = mud_first_index(level);
    args.commands.at[0].index_count = MUD_LEVELS;
    args.commands.at[1U + level].index_count = mud_first_index(level + 1U) - first;
    args.commands.at[1U + level].first_index = first;
    args.commands.at[1U + level].first_instance = level * args.room;
    uint place = atomicAdd(args.commands.at[1U + level].instance_count, 1U);
    if (place < args.room)
        args.listed.at[level * args.room + place] = row | face << FACE_SHIFT;
    else
        atomicMin(args.commands.at[1U + level].instance_count, args.room);
}

// Relative and curved; its y is void where there is no ground.
vec3 tile_vertex_m(uint instance, uint number)
{
    uint level = instance / args.room;
    uint row = args.listed.at[instance] % (1U << FACE_SHIFT);
    MudTile tile = args.tiles.at[row];
    uint side = MUD_MESH_SIDE(level);
    ivec2 with_skirt = (ivec2(number % side, number / side) - 1) * (1 << level);
    ivec2 cell = clamp(with_skirt, 0, MUD_TILE_CELLS);
    vec2 xz_m = cell_place_m(tile, cell);
    float height_m =
        cell == with_skirt
            ? cell_heights_m(uvec4(MUD.cells.at[tile_cell_word(row, uvec2(cell)) + CELL_HEIGHT])).x
            : tile.bounds_m.x - 0.05;
    vec2 spot = spot_at(xz_m);
    return vec3(xz_m.x, is_on_grid(spot) ? drawn_y_m(spot) + height_m : GROUND_VOID, xz_m.y);
}
