#version 460
#include "features/cull/common.glsl"
#include "scene/horizon.glsl"
#include "scene/plants.glsl"

// A level takes over from the one before it while its error falls from what is allowed to this
// share of that.
const float FADED_IN = 0.85;

// Levels are made without regard to dirt, and a flat panel keeps only its corners. So a dirty
// instance is drawn whole until its radius is less than this.
const float LEAST_DIRTY_PX = 16.0;

uint draw_word_of(uint item)
{
    if (item < args.item_starts[BUCKET_BLENDED])
        return args.draw_list.at[item];
    uint blended = item - args.item_starts[BUCKET_BLENDED];
    uint index = args.sorted.at[blended / 2U].y;
    if (blended % 2U == 1U)
        return index;
    uint flags = view.materials.at[view.instances.at[index].material].flags;
    return (flags & MATERIAL_DOUBLE_SIDED) != 0U ? index | DRAW_BACK_FACES : ITEM_CULLED;
}

// The level and the fade of a draw word.
uint detail_for(Instance instance, Mesh mesh, vec4 sphere, bool may_fade)
{
    float pixel_m = pixel_m_at(max(view_depth_m(sphere.xyz) - sphere.w, 0.0));
    if (instance.dirt != 0U && sphere.w > LEAST_DIRTY_PX * pixel_m)
        return 0U;
    float allowed_m = error_allowed_m(instance, view.lod_error_px * pixel_m);
    uint level = level_within(mesh, allowed_m, false);
    if (!may_fade || level == 0U)
        return level << DRAW_LOD_SHIFT;
    uint steps = uint(float(FADE_STEPS) * (1.0 - lod_of(mesh, level).error_m / allowed_m) /
                      (1.0 - FADED_IN));
    if (steps >= FADE_STEPS)
        return level << DRAW_LOD_SHIFT;
    uint fade = level % 2U == 0U ? steps : (FADE_STEPS - steps) % FADE_STEPS;
    return level - 1U << DRAW_LOD_SHIFT | fade << DRAW_FADE_SHIFT;
}

// Returns its draw word, or ITEM_CULLED; and what the late part must still do with it.
uint test_item(uint item, out uint state)
{
    bool blended = item >= args.item_starts[BUCKET_BLENDED_LINES];
    bool early = args.part == CULL_EARLY;
    state = early && blended ? ITEM_DEFERRED : ITEM_DONE;
    if (state == ITEM_DEFERRED || (args.part == CULL_LATE && args.states.at[item] == ITEM_DONE))
        return ITEM_CULLED;
    uint draw_word = draw_word_of(item);
    if (draw_word == ITEM_CULLED)
        return ITEM_CULLED;
    Instance instance = view.instances.at[draw_instance(draw_word)];
    Mesh mesh = view.meshes.at[instance.mesh];
    float as_impostor =
        (instance.flags & INSTANCE_PLANT) != 0U ? impostor_share(plant_of(instance)) : 0.0;
    if (as_impostor == 1.0)
        return ITEM_CULLED;
    vec4 sphere = sphere_of(instance, mesh.center_m, mesh.radius_m);
    if (length(sphere.xyz) - sphere.w > view.draw_distance_m || !sphere_in_frustum(sphere) ||
        is_hidden_now(sphere) ||
        is_behind_hills(draw_instance(draw_word),
                        Hideable(sphere.xyz, sphere.w, sphere.w, sphere.w, 1.0)))
        return ITEM_CULLED;
    draw_word |= detail_for(instance, mesh, sphere, args.fades != 0U && !blended);
    if (early && (draw_fade(draw_word) != 0U || as_impostor > 0.0 ||
                  (instance.flags & args.deferred_flags) != 0U ||
                  (args.deferred_flags != 0U && (instance.layers & LAYER_UNBLURRED) != 0U) ||
                  was_hidden(sphere))) {
        state = ITEM_DEFERRED;
        return ITEM_CULLED;
    }
    return draw_word;
}

void start_counts()
{
    uvec2 used = uvec2(0U);
    if (args.part == CULL_LATE)
        used = uvec2(args.early_counts.at[0].records, args.early_counts.at[0].indices);
    COUNTS.instances = COUNTS.merged_instances = COUNTS.repeats = COUNTS.merged_repeats = 0U;
    COUNTS.first_record = COUNTS.records = used.x;
    COUNTS.first_index = COUNTS.indices = used.y;
}

void main()
{
    if (!join_working_subgroup())
        return;
    if (gl_WorkGroupID.x == 0U && lane == 0U)
        start_counts();
    uvec2 chunk = chunk_of(0U, args.item_starts[BUCKET_COUNT]);
    uvec3 total = uvec3(0U);
    for (uint item = chunk.x + lane; item < chunk.y; item += lanes) {
        uint state;
        uint draw_word = test_item(item, state);
        if (draw_word != ITEM_CULLED)
            total = limited(total + weight_of(draw_word));
        args.items.at[item] = draw_word;
        if (args.part == CULL_EARLY)
            args.states.at[item] = state;
    }
    store_chunk_total(total);
}
