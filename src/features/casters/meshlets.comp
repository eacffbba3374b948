#version 460
// Makes a record for each face that each meshlet of a job touches.
#include "features/casters/common.glsl"

void run_job(uint draw_word, uint slot, uint first_meshlet)
{
    uint index = draw_instance(draw_word);
    Projector projector = args.projectors.at[slot];
    Instance instance = view.instances.at[index];
    Mesh mesh = view.meshes.at[instance.mesh];
    mat4x3 from_mesh = projector_from_mesh(projector, instance);
    uint flags = view.materials.at[instance.material].flags;
    uint kind =
        (flags & (MATERIAL_MASKED | MATERIAL_BLENDED)) != 0U ? CASTER_CUT_OUT : CASTER_SOLID;
    float sway_m = sway_of(instance, view.wind.phases).reach_m;
    Lod lod = lod_of(mesh, draw_level(draw_word));
    uint end = lod.first_meshlet + min(first_meshlet + JOB_MESHLETS, lod.meshlet_count);
    for (uint i = lod.first_meshlet + first_meshlet; i < end; i++) {
        Meshlet meshlet = meshlet_of(mesh, i);
        if (mesh.positions_before != 0U) {
            meshlet.center_m = mesh.center_m;
            meshlet.radius_m = mesh.radius_m;
        }
        uint faces = faces_touched(projector, from_mesh * vec4(meshlet.center_m, 1.0),
                                   meshlet.radius_m * abs(instance.signed_scale) + sway_m);
        for (; faces != 0U; faces &= faces - 1U) {
            uint place = RESERVE(COUNTS.records, 1U, args.record_capacity);
            if (place >= args.record_capacity) {
                spill(index, slot);
                return;
            }
            CasterRecord record =
                caster_record(projector, uint(findLSB(faces)), from_mesh, mesh, index);
            record.vertex_map += i * MESHLET_VERTICES;
            record.source_indices = mesh.indices + meshlet.first_index;
            record.sizes = meshlet.index_count | meshlet.vertex_count << 10U |
                           (kind + CASTER_KINDS * slot) << 20U;
            args.records.at[place] = record;
        }
    }
}

void main()
{
    uint count = min(COUNTS.jobs, args.job_capacity);
    for (uint i = gl_GlobalInvocationID.x; i < count; i += thread_count()) {
        uvec2 job = args.jobs.at[i];
        run_job(job.x, job.y % BATCH_PROJECTORS, job.y / BATCH_PROJECTORS * JOB_MESHLETS);
    }
}
