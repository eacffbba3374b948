#include "scene/casters.h"

#include "scene/scene.h"

#include <stdlib.h>

enum {
    FRAMES_TO_SETTLE = 120
};

bool casters_start(scene_casters *casters)
{
    change_log *logs = calloc(2, sizeof *logs);
    if (logs)
        *casters = (scene_casters){logs, logs + 1, GPU_TABLE_OF(uint32_t), 0, 0, INFINITY};
    return logs != NULL;
}

void casters_free(gpu_device *gpu, scene_casters *casters)
{
    free(casters->of_any);
    gpu_table_free(gpu, &casters->movers);
}

caster caster_at(const wold_scene *scene, uint32_t instance)
{
    const Instance *row = instance_at(scene, instance);
    const Mesh *mesh = gpu_table_at(&scene->renderer->mesh_table, row->mesh);
    return (caster){
        *row, bounds_in_world(row, (sphere_bounds){dvec3_of_vec3(mesh->center_m), mesh->radius_m}),
        instance_entry_at(scene, instance)->bucket != BUCKET_HIDDEN &&
            !(row->flags & INSTANCE_SHADOWLESS)};
}

/* Plants are logged by the stand. */
static void log_change(change_log *log, const caster *changed)
{
    if (changed->casts && !(changed->row.flags & INSTANCE_PLANT))
        log->latest[log->count++ % CHANGES_KEPT] = (change){changed->bounds, NULL};
}

void casters_note_region(scene_casters *casters, change region, bool static_too)
{
    casters->of_any->latest[casters->of_any->count++ % CHANGES_KEPT] = region;
    if (static_too)
        casters->of_static->latest[casters->of_static->count++ % CHANGES_KEPT] = region;
}

void casters_note_all(scene_casters *casters)
{
    casters->of_any->count += CHANGES_KEPT + 1;
    casters->of_static->count += CHANGES_KEPT + 1;
}

/* Without memory it stays static, which is only slower. */
static bool start_moving(wold_scene *scene, uint32_t instance)
{
    scene_casters *casters = &scene->casters;
    if (!gpu_table_reserve(&casters->movers, casters->mover_count + 1))
        return false;
    instance_entry_at(scene, instance)->mover_row = casters->mover_count;
    *(uint32_t *)gpu_table_edit(&casters->movers, casters->mover_count++) = instance;
    instance_edit(scene, instance)->flags |= INSTANCE_MOVING;
    return true;
}

static void stop_moving(wold_scene *scene, uint32_t instance)
{
    scene_casters *casters = &scene->casters;
    const uint32_t row = instance_entry_at(scene, instance)->mover_row;
    const uint32_t last = *(const uint32_t *)gpu_table_at(&casters->movers, --casters->mover_count);
    *(uint32_t *)gpu_table_edit(&casters->movers, row) = last;
    instance_entry_at(scene, last)->mover_row = row;
    instance_edit(scene, instance)->flags &= ~INSTANCE_MOVING;
}

static void note_lowest(wold_scene *scene, const caster *now)
{
    const mesh_asset *mesh = pool_at(&scene->renderer->meshes, now->row.mesh);
    const vec3 *axes = now->row.axes;
    const dvec3 rises = {fabsf(axes[0].y), fabsf(axes[1].y), fabsf(axes[2].y)};
    const double drop_m = mesh->base == POOL_NO_SLOT
                              ? dvec3_dot(rises, dvec3_of_vec3(mesh->half_size_m))
                              : now->bounds.radius_m;
    scene->casters.lowest_y_m = fmin(scene->casters.lowest_y_m, now->bounds.center_m.y - drop_m);
}

static bool casts_alike(const caster *a, const caster *b)
{
    const size_t shape_bytes = offsetof(Instance, id);
    return a->casts == b->casts && !((a->row.flags ^ b->row.flags) & INSTANCE_FULL_DETAIL) &&
           (!a->casts || memcmp(&a->row, &b->row, shape_bytes) == 0);
}

void casters_note_change(wold_scene *scene, uint32_t instance, const caster *before)
{
    const caster now = caster_at(scene, instance);
    if (casts_alike(before, &now))
        note_lowest(scene, &now);
    else
        casters_note_new_shape(scene, instance, before);
}

void casters_note_new_shape(wold_scene *scene, uint32_t instance, const caster *before)
{
    scene_casters *casters = &scene->casters;
    const caster now = caster_at(scene, instance);
    note_lowest(scene, &now);
    instance_entry *entry = instance_entry_at(scene, instance);
    /* One that is put in place before its first frame has not moved. */
    const bool was_drawn = before->casts && entry->changed_in != casters->frame;
    entry->changed_in = casters->frame;
    /* One sphere around both halves the log, where that costs little. */
    const double moved_m =
        dvec3_length(dvec3_subtract(now.bounds.center_m, before->bounds.center_m));
    caster both = now;
    both.bounds.radius_m = fmax(now.bounds.radius_m, before->bounds.radius_m + moved_m);
    const bool joined =
        before->casts && now.casts && both.bounds.radius_m < 1.2 * now.bounds.radius_m;
    if (!joined)
        log_change(casters->of_any, before);
    log_change(casters->of_any, joined ? &both : &now);

    if (now.row.flags & INSTANCE_MOVING) {
        if (!now.casts)
            stop_moving(scene, instance);
        return;
    }
    log_change(casters->of_static, before);
    if (!((was_drawn || now.row.flags & INSTANCE_SWAYS) && now.casts &&
          start_moving(scene, instance)))
        log_change(casters->of_static, &now);
}

void casters_note_new_coverage(wold_scene *scene, uint32_t instance)
{
    const caster now = caster_at(scene, instance);
    if (now.row.flags & INSTANCE_PLANT)
        casters_note_all(&scene->casters);
    log_change(scene->casters.of_any, &now);
    if (!(now.row.flags & INSTANCE_MOVING))
        log_change(scene->casters.of_static, &now);
}

void casters_next_frame(wold_scene *scene)
{
    scene_casters *casters = &scene->casters;
    casters->frame++;
    for (uint32_t row = casters->mover_count; row-- > 0;) {
        const uint32_t instance = *(const uint32_t *)gpu_table_at(&casters->movers, row);
        if (casters->frame - instance_entry_at(scene, instance)->changed_in <= FRAMES_TO_SETTLE ||
            instance_at(scene, instance)->flags & INSTANCE_SWAYS)
            continue;
        const caster settled = caster_at(scene, instance);
        log_change(casters->of_static, &settled);
        stop_moving(scene, instance);
    }
}
