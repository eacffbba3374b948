#include "features/skinning/skinning.h"

#include "features/skinning/skinning_gpu.h"
#include "gpu/upload.h"
#include "shaders.h"

enum {
    GROUPS_IN_A_ROW = 4096
};

skinning skinning_empty(void)
{
    return (skinning){.jobs = ARRAY_OF(SkinJob), .poses = ARRAY_OF(float)};
}

void skinning_free(gpu_device *gpu, skinning *work)
{
    array_free(&work->jobs);
    array_free(&work->poses);
    gpu_buffer_release(gpu, &work->buffer);
}

/* The arrays must have room. */
static void add_job(skinning *work, const pose *p, const Mesh *base, skin_work part)
{
    const uint32_t first = work->poses.count;
    work->poses.count += (uint32_t)rig_pose_floats(p->rig);
    memcpy(array_at(&work->poses, first), part.values, rig_pose_floats(p->rig) * sizeof(float));
    *(SkinJob *)array_push(&work->jobs) =
        (SkinJob){work->group_count,
                  p->rig->streams,
                  first,
                  first + 12 * p->rig->joint_count,
                  p->rig->deformable,
                  {base->positions, base->normals, base->tangents},
                  {part.positions, part.normals, part.tangents}};
    work->group_count += divide_up(p->rig->streams.vertex_count, SKIN_GROUP_SIZE);
}

/* It matters where it is going, and also where it still stands. */
static bool needs_skinning(const wold_scene *scene, const pose *p, matters_to_view *matters,
                           const void *context)
{
    if (p->applied || instance_entry_at(scene, p->instance)->bucket == BUCKET_HIDDEN)
        return false;
    const caster standing = caster_at(scene, p->instance);
    return standing.row.layers & LAYER_FIRST_PERSON ||
           matters(context, bounds_in_world(&standing.row, p->bounds), standing.casts) ||
           matters(context, standing.bounds, standing.casts);
}

static size_t job_bytes(const skinning *work)
{
    return work->jobs.count * sizeof(SkinJob);
}

wold_result skinning_plan(skinning *work, wold_scene *scene, matters_to_view *matters,
                          const void *context)
{
    gpu_device *gpu = &scene->renderer->gpu;
    work->jobs.count = work->poses.count = work->group_count = work->instance_count = 0;
    for (uint32_t row = 0; row < scene->poses.count; row++) {
        pose *p = pose_at(scene, row);
        if (!needs_skinning(scene, p, matters, context))
            continue;
        const size_t floats = work->poses.count + 2 * rig_pose_floats(p->rig);
        if (floats > UINT32_MAX / sizeof(float) || !array_reserve(&work->poses, (uint32_t)floats) ||
            !array_reserve(&work->jobs, work->jobs.count + 2))
            return report_no_memory(&gpu->vk.log);
        skin_work parts[2];
        const uint32_t count = pose_apply(scene, p, parts);
        for (uint32_t i = 0; i < count; i++)
            add_job(work, p, gpu_table_at(&scene->renderer->mesh_table, p->base_mesh), parts[i]);
        work->instance_count++;
    }
    if (!work->jobs.count)
        return WOLD_OK;
    const size_t pose_bytes = work->poses.count * sizeof(float);
    if (job_bytes(work) + pose_bytes > work->buffer.size_bytes)
        TRY(gpu_grow_buffer(gpu, &work->buffer, 2 * (job_bytes(work) + pose_bytes)));
    TRY(gpu_upload_buffer(gpu, &work->buffer, 0, work->jobs.items, job_bytes(work)));
    return gpu_upload_buffer(gpu, &work->buffer, job_bytes(work), work->poses.items, pose_bytes);
}

void skinning_run(const skinning *work, const shot *s)
{
    if (!work->group_count)
        return;
    const uint32_t rows = divide_up(work->group_count, GROUPS_IN_A_ROW);
    graph_pass *pass = graph_compute(s->graph, "skinning", &shader_skinning_skin_comp,
                                     divide_up(work->group_count, rows), rows);
    GRAPH_ARGS(pass, SkinArgs) =
        (SkinArgs){work->buffer.address, work->buffer.address + job_bytes(work), work->jobs.count,
                   work->group_count};
    graph_write_scene(pass);
}
