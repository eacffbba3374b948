#version 460
// Culls a tile's clumps, poses those that are left, and writes the tile's part of the draw.
#include "features/grass/grass_gpu.h"
#include "gpu/subgroup.glsl"

layout(local_size_x = GRASS_GROUP_SIZE) in;
GPU_ARGS(GrassArgs)

#include "scene/horizon.glsl"
#include "scene/mud.glsl"

// No part of a clump is further from its root.
float clump_reach_m()
{
    return 1.35 * args.heights_m.y + 0.5 * args.widths_m.y;
}

bool tile_may_be_seen(GrassTile tile)
{
    vec2 far_corner_m = tile.corner_m + args.tile_m;
    vec2 bounds_m =
        clamp(drawn_bounds_m(spot_at(tile.corner_m), spot_at(far_corner_m)), -2e6, 2e6) +
        GRID.origin_m.y;
    bounds_m.x -= MUD.deepest_m;
    return chunk_may_be_seen(tile.slot,
                             vec3(tile.corner_m.x, bounds_m.x, tile.corner_m.y) - clump_reach_m(),
                             vec3(far_corner_m.x, bounds_m.y, far_corner_m.y) + clump_reach_m());
}

// A bit for each bender that reaches the tile.
uvec2 benders_near(GrassTile tile)
{
    uvec2 bits = uvec2(0U);
    for (uint i = 0U; i < 2U * args.bender_count; i++) {
        vec4 ball = args.benders.at[i];
        if (distance(clamp(ball.xz, tile.corner_m, tile.corner_m + args.tile_m), ball.xz) <
            1.5 * ball.w)
            bits |= uvec2(i < 64U, i >= 64U) << i / 2U % 32U;
    }
    return bits;
}

// Sideways, in heights. `when` is 1 for a frame ago.
vec2 push_of_benders(uvec2 bits, uint when, vec3 root_m, float height_m)
{
    vec2 push = vec2(0.0);
    while (bits != uvec2(0U)) {
        uint index = bits.x != 0U ? uint(findLSB(bits.x)) : 32U + uint(findLSB(bits.y));
        bits ^= uvec2(index < 32U, index >= 32U) << index % 32U;
        vec4 ball = args.benders.at[2U * index + when];
        vec3 away_m =
            vec3(root_m.x, clamp(ball.y, root_m.y, root_m.y + height_m), root_m.z) - ball.xyz;
        float nearness = 1.0 - smoothstep(0.6, 1.5, length(away_m) / max(ball.w, 1e-9));
        push += 6.0 * nearness * unit(vec3(away_m.x + 1e-6, 0.0, away_m.z)).xz;
    }
    return push;
}

// What the mud does to a clump.
struct Trodden {
    float lift_m;
    float life; // multiplies its height
    vec2 push;  // as a bender's
};

Trodden trodden_at(vec2 relative_m, uint traits)
{
    Trodden trodden = Trodden(0.0, 1.0, vec2(0.0));
    MudSite site = mud_site_at(relative_m);
    if (!site.in_block)
        return trodden;
    vec2 own = unpackUnorm2x16(hash_word(traits));
    float bare = mud_bare(site);
    trodden.life = saturate(4.0 * (0.3 + 0.55 * own.x * own.x - bare)) * (1.0 - 0.5 * bare);
    if (site.tile == 0U)
        return trodden;
    vec3 state = mud_state(site);
    trodden.lift_m = state.x;
    trodden.life *= saturate(8.0 * (0.45 + 0.35 * own.x - state.y)) * (1.0 - 0.6 * state.y);
    // A cut or a heap of a few centimetres tears it out, however little the soil was churned.
    float torn_m = abs(state.x) + 0.07 * length(unpackHalf2x16(cell_words(site, CELL_SLOPE).x));
    trodden.life *= saturate(4.0 - torn_m / mix(0.01, 0.02, own.y));
    // It lies the way that the wheel went; and beside the track, any way.
    uint slide = cell_words(site, CELL_SLIDE).x;
    vec2 way = heading_of((slide & 0xFF0000U) != 0U ? slide + (uint(32.0 * own.y) - 16U << 24U)
                                                    : uint(255.0 * own.y) << 24U);
    trodden.push = way * (9.0 * smoothstep(0.02, 0.3, state.y));
    return trodden;
}

// Of unit length, so that bending stretches nothing.
vec3 growth_of(Clump clump, vec3 root_m, float height_m, vec2 laid, uvec2 benders, uint when)
{
    vec4 phases = when == 0U ? view.wind.phases : view.wind.phases_before;
    vec3 normal = upward_normal(unpackSnorm2x16(clump.normal));
    vec2 direction = view.wind.direction;
    float shiver = sin(phases.w + 0.11 * float(clump.traits >> 16U & 255U));
    vec2 push =
        (direction * (1.0 + 0.15 * shiver) + 0.2 * shiver * vec2(-direction.y, direction.x)) *
        (2.2 * args.sway * wind_push(root_m.xz + view.ground_look.eye_m.xz, phases));
    // Tipping away from a camera above turns its faces to that.
    vec3 to_eye = direction_to_eye(root_m);
    push += args.lean * saturate(to_eye.y) *
            unit(vec3(view.up.x - to_eye.x, 0.0, view.up.z - to_eye.z)).xz;
    push += laid + push_of_benders(benders, when, uncurved(root_m), height_m);
    vec3 aside = vec3(push.x, 0.0, push.y);
    return normalize(normal + aside - normal * dot(normal, aside));
}

bool pose_clump(GrassTile tile, Clump clump, uvec2 benders, out Tuft tuft)
{
    vec2 xz_m = tile.corner_m + unpackUnorm2x16(clump.place) * args.tile_m;
    vec3 root_m = curved(vec3(xz_m.x, clump.height_m + GRID.origin_m.y, xz_m.y));
    vec2 spot = spot_at(xz_m);
    // Where the ground is not drawn as it was when the clump was placed, the root follows it.
    if (tile.level > 0 ||
        length(vec3(spot - GRID.focus, GRID.lift)) + 1.5 > GRID.levels[0].morph_start)
        root_m.y = drawn_y_m(spot);
    float fade =
        1.0 - smoothstep(view.grass.near_m, view.grass.far_m, distance(root_m, view.vantage_m));
    if (is_void(root_m.y) || fade < 0.02 || !sphere_in_frustum(vec4(root_m, clump_reach_m())))
        return false;
    Trodden trodden = trodden_at(xz_m, clump.traits);
    if (trodden.life == 0.0)
        return false;
    root_m.y += trodden.lift_m;
    vec4 traits = unpackUnorm4x8(clump.traits);
    float height_m = fade * trodden.life * mix(args.heights_m.x, args.heights_m.y, traits.y);
    vec3 tip_m = height_m * growth_of(clump, root_m, height_m, trodden.push, benders, 0U);
    vec3 moved_m = tip_m - height_m * growth_of(clump, root_m, height_m, trodden.push, benders, 1U);
    float half_width_m = 0.5 * mix(args.widths_m.x, args.widths_m.y, traits.x);
    tuft = Tuft(root_m, clump.normal,
                uvec2(packHalf2x16(tip_m.xy), packHalf2x16(vec2(tip_m.z, half_width_m))),
                uvec2(packHalf2x16(moved_m.xy),
                      packHalf2x16(vec2(moved_m.z, 0.0)) | clump.traits & 0xFFFF0000U));
    return true;
}

void main()
{
    if (!join_working_subgroup())
        return;
    GrassTile tile = args.tiles.at[gl_WorkGroupID.x];
    uint first = tile.slot * TILE_CLUMPS;
    uint placed =
        subgroupMax(lane == 0U && tile_may_be_seen(tile) ? args.clump_counts.at[tile.slot] : 0U);
    uvec2 benders = benders_near(tile);
    uint count = 0U;
    for (uint done = 0U; done < placed; done += lanes) {
        Tuft tuft;
        uint kept = uint(done + lane < placed &&
                         pose_clump(tile, args.clumps.at[first + done + lane], benders, tuft));
        uint place = count + subgroupExclusiveAdd(kept);
        if (kept != 0U)
            args.tufts.at[first + place] = tuft;
        count += subgroupAdd(kept);
    }
    if (lane != 0U)
        return;
    args.commands.at[1U + gl_WorkGroupID.x] =
        DrawCommand(6U * CLUMP_QUADS * count, 1U, PATCH_INDICES, 4U * CLUMP_QUADS * first, 0U);
    if (gl_WorkGroupID.x == 0U)
        args.commands.at[0].index_count = gl_NumWorkGroups.x;
    atomicAdd(args.counts.at[0].clumps, count);
}
