#version 460
// Compacts the things of one kind into a list: a tile's mask, or a cluster's AND without what only
// its corners let in.
#include "features/clusters/common.glsl"

layout(constant_id = 0) const uint OF_TILES = 0U;

struct Bin {
    uvec2 masks; // of a tile: its place, and the distance between its words
    Square square;
    vec2 depths_m;
    bool endless; // so that no capsule encloses it
};

uint things_in(Bin bin, uint word)
{
    return OF_TILES != 0U ? args.fine_masks.at[bin.masks.x + word * bin.masks.y]
                          : things_in_word(args.clusters, bin.masks, word);
}

Bin cluster_bin(uvec3 cell)
{
    float near_m = cell.z > 0U ? slice_border_m(cell.z) / MARGIN_OF_DEPTH : nearest_lit_m();
    return Bin(masks_of(args.clusters, cell), square_at(cell.xy, CLUSTER_TILE_PX),
               vec2(near_m, slice_border_m(cell.z + 1U) * MARGIN_OF_DEPTH),
               cell.z + 1U == CLUSTER_SLICES);
}

// Returns the length of the list.
uint write_list(Bin bin, uvec2 words, uint first_word)
{
    uint count = 0U;
    uint pair = 0U;
    for (uint word = words.x; word < words.y; word++) {
        for (uint bits = things_in(bin, word); bits != 0U; bits &= bits - 1U) {
            uint slot = 32U * word + uint(findLSB(bits));
            if (bin.endless || touches(bin.square, bin.depths_m, args.spheres.at[slot])) {
                uint index = slot - 32U * words.x;
                pair = count % 2U == 0U ? index : pair | index << 16U;
                args.clusters.lists.at[first_word + count / 2U] = pair;
                count++;
            }
        }
    }
    return count;
}

uvec2 header_for(Bin bin, uint kind)
{
    Clusters clusters = args.clusters;
    uvec2 words = uvec2(first_word_of(clusters, kind), first_word_of(clusters, kind + 1U));
    uint most = 0U;
    for (uint word = words.x; word < words.y; word++)
        most += uint(bitCount(things_in(bin, word)));
    if (most == 0U)
        return uvec2(0U);
    // Word 0 counts the words handed out. Looking first keeps it from wrapping.
    uint room = (most + 1U) / 2U;
    uint first_word = clusters.lists.at[0] < args.list_words ? atomicAdd(clusters.lists.at[0], room)
                                                             : args.list_words;
    return first_word + room <= args.list_words
               ? 2U * first_word + uvec2(0U, write_list(bin, words, first_word))
               : uvec2(CLUSTER_UNLISTED);
}

void main()
{
    Clusters clusters = args.clusters;
    uint place = gl_GlobalInvocationID.x;
    uint kind = gl_WorkGroupID.z;
    uvec2 grid = tile_grid(OF_TILES != 0U ? FINE_TILE_PX : CLUSTER_TILE_PX);
    uvec3 cell = uvec3(place % grid.x, place / grid.x, gl_WorkGroupID.y);
    if (cell.y >= grid.y || count_of(clusters, kind) == 0U)
        return;
    if (OF_TILES != 0U)
        clusters.headers.at[tile_header_index(clusters, kind, place)] = header_for(
            Bin(uvec2(place, grid.x * grid.y), Square(vec2(0.0), vec2(0.0)), vec2(0.0), true), kind);
    else
        clusters.headers.at[kind * clusters.headers_per_kind + cluster_index(clusters, cell)] =
            header_for(cluster_bin(cell), kind);
}
