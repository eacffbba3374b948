#version 460
// Writes one draw for each kind of the merged indices, and one for each spilled instance.
#include "features/casters/common.glsl"

void write_merged_draw(uint kind)
{
    uint count = COUNTS.merged_indices[kind];
    args.commands.at[kind] =
        DrawCommand(count, 1U, kind == CASTER_SOLID ? 0U : args.index_capacity - count, 0U, 0U);
    COUNTS.merged_draws[kind] = uint(count > 0U);
    atomicAdd(args.triangle_count.at[0], count / 3U);
}

void write_spilled_draw(uint item)
{
    uint instance = args.draw_list.at[item];
    uint faces = uint(bitCount(args.spilled.at[instance])) * args.faces_each;
    if (faces == 0U)
        return;
    Instance row = view.instances.at[instance];
    Mesh mesh = view.meshes.at[row.mesh];
    uint finest = MAX_LODS;
    for (uint bits = args.spilled.at[instance]; bits != 0U; bits &= bits - 1U)
        finest = min(finest, level_for(args.projectors.at[findLSB(bits)], row, mesh));
    Lod lod = lod_of(mesh, finest);
    uint kind = item < args.kind_starts[CASTER_CUT_OUT] ? CASTER_SOLID : CASTER_CUT_OUT;
    uint place = CASTER_KINDS + args.kind_starts[kind] + atomicAdd(COUNTS.spilled_draws[kind], 1U);
    args.commands.at[place] = DrawCommand(lod.index_count, faces, mesh.indices + lod.first_index,
                                          0U, 1U + instance * SPILLED_FACES);
    atomicAdd(args.triangle_count.at[0], lod.index_count / 3U * faces);
}

void main()
{
    if (gl_GlobalInvocationID.x < CASTER_KINDS)
        write_merged_draw(gl_GlobalInvocationID.x);
    bool fits = COUNTS.jobs <= args.job_capacity && COUNTS.records <= args.record_capacity &&
                COUNTS.indices <= args.index_capacity;
    uint count = fits ? 0U : args.kind_starts[CASTER_KINDS];
    for (uint item = gl_GlobalInvocationID.x; item < count; item += thread_count())
        write_spilled_draw(item);
}
