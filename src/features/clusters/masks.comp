#version 460
// Writes one word of one column's or row's mask, in the slice of the group's y.
#include "features/clusters/common.glsl"

void main()
{
    Clusters clusters = args.clusters;
    uint lines = clusters.columns + clusters.rows;
    uint slice = gl_WorkGroupID.y;
    // Neighbours take the same word of different lines, so they read the same bounds.
    uint line = gl_GlobalInvocationID.x % lines;
    uint word = gl_GlobalInvocationID.x / lines;
    if (word >= clusters.mask_words)
        return;

    bool is_row = line >= clusters.columns;
    uint tile = is_row ? line - clusters.columns : line;
    uint first = 32U * (slice * clusters.mask_words + word);
    uint mask = 0U;
    for (uint bit = 0U; bit < 32U; bit++) {
        uint span = args.bounds.at[first + bit] >> (is_row ? 16U : 0U);
        mask |= uint((span & 0xFFU) <= tile && tile <= (span >> 8U & 0xFFU)) << bit;
    }
    clusters.masks.at[(slice * lines + line) * clusters.mask_words + word] = mask;
}
