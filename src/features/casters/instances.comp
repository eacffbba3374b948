#version 460
// Makes jobs of the instances that the projector of the group's y can see.
#include "features/casters/common.glsl"
#include "scene/plants.glsl"

void add_jobs(uint instance, Mesh mesh, uint level)
{
    uint count = (lod_of(mesh, level).meshlet_count + JOB_MESHLETS - 1U) / JOB_MESHLETS;
    uint first = RESERVE(COUNTS.jobs, count, args.job_capacity);
    for (uint i = 0U; i < count && first + i < args.job_capacity; i++)
        args.jobs.at[first + i] =
            uvec2(instance | level << DRAW_LOD_SHIFT, i * BATCH_PROJECTORS + gl_WorkGroupID.y);
    if (first + count > args.job_capacity)
        spill(instance, gl_WorkGroupID.y);
}

void main()
{
    Projector projector = args.projectors.at[gl_WorkGroupID.y];
    bool moving = projector.layer == CASTERS_MOVING;
    uint count = moving ? args.mover_count : args.kind_starts[CASTER_KINDS];
    uint left_out =
        INSTANCE_SHADOWLESS | (projector.layer == CASTERS_STATIC ? INSTANCE_MOVING : 0U);
    for (uint item = gl_GlobalInvocationID.x; item < count; item += thread_count()) {
        uint index;
        if (moving)
            index = args.movers.at[item];
        else
            index = args.draw_list.at[item];
        Instance instance = view.instances.at[index];
        Mesh mesh = view.meshes.at[instance.mesh];
        vec3 center_m = projector_from_mesh(projector, instance) * vec4(mesh.center_m, 1.0);
        if ((instance.flags & left_out) == 0U && mesh.corners == 3U &&
            ((instance.flags & INSTANCE_PLANT) == 0U ||
             casts_as_mesh(plant_of(instance), projector)) &&
            faces_touched(projector, center_m,
                          mesh.radius_m * abs(instance.signed_scale) +
                              sway_of(instance, view.wind.phases).reach_m) != 0U)
            add_jobs(index, mesh, level_for(projector, instance, mesh));
    }
}
