#version 460
// Drops the triangles that would give no fragment: those that face away, lie off the screen or fall
// between samples (Wihlidal, "Optimizing the Graphics Pipeline with Compute", 2016). In a detailed
// scene that is most of them, and every pass that draws would pay for each.
#include "features/cull/common.glsl"

// In pixels, with samples at whole numbers. The last part is above 0 in front of the near plane.
vec3 corner_at(Instance instance, Mesh mesh, Sway sway, uint word)
{
    uint vertex = view.geometry.at[mesh.vertex_map + view.geometry.at[word]];
    vec4 clip = clip_position(vertex_position(instance, mesh, vertex, sway));
    return vec3((clip.xy / clip.w + 1.0) * 0.5 * view.size_px - 0.5, clip.w - clip.z);
}

// Errs towards keeping by as much as rounding could move a corner, so that no pixel changes.
bool may_be_seen(vec3 a, vec3 b, vec3 c, float side)
{
    vec2 low = min(a.xy, min(b.xy, c.xy));
    vec2 high = max(a.xy, max(b.xy, c.xy));
    vec2 extent = high - low;
    float slack_px = args.snap_px + 1e-6 * (extent.x + extent.y + view.size_px.x + view.size_px.y);
    bool misses = misses_samples(low - slack_px, high + slack_px, view.size_px);
    float twice_area = determinant(mat2(c.xy - a.xy, b.xy - a.xy));
    // Rounding can give a pixel to a long triangle seen exactly edge-on, and its depth there is
    // nonsense.
    bool edge_on =
        abs(twice_area) < 2e-7 * (view.size_px.x + view.size_px.y) * (extent.x + extent.y - 2.0);
    bool away = twice_area * side < -4.0 * slack_px * (extent.x + extent.y + 2.0 * slack_px);
    return min(a.z, min(b.z, c.z)) <= 0.0 || !(edge_on || (args.enabled != 0U && (misses || away)));
}

// Returns how many indices are kept.
uint test_meshlet(uint record, uint index_count)
{
    Instance instance = view.instances.at[draw_instance(args.records.at[record].draw_word)];
    Mesh mesh = view.meshes.at[instance.mesh];
    Sway sway = sway_of(instance, view.wind.phases);
    uint source = args.work.at[record].source_indices;
    float side = args.work.at[record].drawn_side * sign(instance.signed_scale);
    bool keep_all = mesh.corners != 3U;
    uint triples = (index_count + 2U) / 3U;
    uint total = 0U;
    for (uint first = 0U; first < triples; first += 32U) {
        uint kept = 0U;
        for (uint triple = first + lane; triple < min(first + 32U, triples); triple += lanes) {
            uint word = source + 3U * triple;
            if (keep_all || may_be_seen(corner_at(instance, mesh, sway, word),
                                        corner_at(instance, mesh, sway, word + 1U),
                                        corner_at(instance, mesh, sway, word + 2U), side))
                kept |= 1U << triple % 32U;
        }
        kept = subgroupOr(kept);
        if (lane == 0U)
            args.work.at[record].kept[first / 32U] = kept;
        total += uint(bitCount(kept));
    }
    // The last triple of lines or points may not be whole.
    return min(3U * total, index_count);
}

void main()
{
    if (!join_working_subgroup())
        return;
    uvec2 chunk = chunk_of_records();
    uint total = 0U;
    for (uint record = chunk.x; record < chunk.y; record++) {
        uint index_count = args.work.at[record].index_count;
        if (index_count > 0U)
            total += test_meshlet(record, index_count);
    }
    store_chunk_total(uvec3(0U, 0U, lane == 0U ? total : 0U));
}
