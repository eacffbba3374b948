#version 460
// Copies the surviving indices into one buffer, each now naming its record.
#include "features/cull/common.glsl"

// Returns how many indices were copied.
uint copy_kept(uint record, uint index_count, uint first_index)
{
    uint source = args.work.at[record].source_indices;
    uint copied = 0U;
    for (uint first = 0U; first < index_count; first += 3U * 32U) {
        uint kept = args.work.at[record].kept[first / (3U * 32U)];
        for (uint bit = lane; bit < 32U; bit += lanes) {
            uint from = first + 3U * bit;
            uint to = first_index + copied + 3U * uint(bitCount(kept & ((1U << bit) - 1U)));
            uint count = (kept >> bit & 1U) != 0U ? min(index_count - from, 3U) : 0U;
            for (uint i = 0U; i < count; i++)
                args.indices.at[to + i] = record << MESHLET_VERTEX_BITS |
                                          view.geometry.at[source + from + i] % MESHLET_VERTICES;
        }
        copied += 3U * uint(bitCount(kept));
    }
    return min(copied, index_count);
}

void main()
{
    uvec2 chunk = chunk_of_records();
    if (!join_working_subgroup() || chunk.x == chunk.y)
        return;
    uint first_index = COUNTS.first_index + total_of_earlier_chunks().z;
    for (uint record = chunk.x; record < chunk.y; record++) {
        if (lane == 0U)
            args.work.at[record].first_index = first_index;
        first_index += copy_kept(record, args.work.at[record].index_count, first_index);
    }
    if (lane == 0U)
        atomicMax(COUNTS.indices, first_index);
}
