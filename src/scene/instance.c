#include "scene/instance.h"

#include "scene/scene.h"

_Static_assert(LAYER_DECALS == WOLD_RECEIVER_ALL && LAYER_GROUND == WOLD_RECEIVER_GROUND &&
                   LAYER_PLANTS == WOLD_RECEIVER_PLANTS,
               "must agree");

wold_result check_transform(const wold_scene *scene, const char *label,
                            const wold_transform *transform)
{
    checker check = {&scene->renderer->log, label, WOLD_OK};
    check_position(&check, "position_m", transform->position_m);
    check_floats(&check, "basis", transform->basis, 9, -HUGE_VALUE, HUGE_VALUE);
    return check.result;
}

bool invert_unit_box(const wold_transform *transform, vec3 own_from_world[3], float *radius_m)
{
    dvec3 halves[3];
    *radius_m = 0;
    for (size_t i = 0; i < 3; i++) {
        halves[i] = dvec3_scale(dvec3_of_floats(transform->basis + 3 * i), 0.5);
        *radius_m += (float)dvec3_length(halves[i]);
    }
    const double determinant = dvec3_dot(dvec3_cross(halves[0], halves[1]), halves[2]);
    for (size_t i = 0; i < 3; i++) {
        const dvec3 across = dvec3_cross(halves[(i + 1) % 3], halves[(i + 2) % 3]);
        if (!(fabs(determinant) > 1e-6 * dvec3_length(across)))
            return false;
        own_from_world[i] = vec3_of(dvec3_scale(across, 1 / determinant));
    }
    return true;
}

static wold_result read_desc(const wold_scene *scene, const wold_instance_desc *given,
                             wold_instance_desc *desc)
{
    const wold_renderer *renderer = scene->renderer;
    *desc = wold_instance_defaults();
    TRY(desc_overlay(&renderer->log, desc, sizeof *desc, given));
    TRY(check_transform(scene, desc->label, &desc->transform));
    if (!pool_find(&renderer->meshes, desc->mesh.index, desc->mesh.generation))
        return report_stale(&renderer->log, desc->label, "mesh");
    if (!desc->material.index && !desc->material.generation)
        desc->material.index = renderer->default_material;
    else if (!pool_find(&renderer->materials, desc->material.index, desc->material.generation))
        return report_stale(&renderer->log, desc->label, "material");
    checker check = {&renderer->log, desc->label, WOLD_OK};
    if (desc->id != WOLD_SPOIL_ID)
        check_range(&check, "id", desc->id, 0, WOLD_MAX_ID);
    check_class(&check, desc->semantic_class);
    check_range(&check, "decal_mask", desc->decal_mask, 0, WOLD_RECEIVER_ALL);
    return check.result;
}

static void write_transform(Instance *row, const wold_transform *transform)
{
    dvec3 axes[3];
    for (size_t i = 0; i < 3; i++) {
        axes[i] = dvec3_of_floats(transform->basis + 3 * i);
        row->axes[i] = vec3_of(axes[i]);
    }
    const double stretch = largest_stretch(axes);
    const bool mirrored = dvec3_dot(dvec3_cross(axes[0], axes[1]), axes[2]) < 0;
    row->signed_scale = (float)(mirrored ? -stretch : stretch);
    row->place = place_of(dvec3_of(transform->position_m));
}

sphere_bounds bounds_in_world(const Instance *row, sphere_bounds own)
{
    const dvec3 axes[] = {dvec3_of_vec3(row->axes[0]), dvec3_of_vec3(row->axes[1]),
                          dvec3_of_vec3(row->axes[2])};
    return (sphere_bounds){dvec3_add(position_of(row->place), dvec3_in_basis(axes, own.center_m)),
                           own.radius_m * fabsf(row->signed_scale)};
}

static uint32_t bucket_for(const wold_renderer *renderer, const Instance *row)
{
    const mesh_asset *mesh = pool_at(&renderer->meshes, row->mesh);
    const Material *material = gpu_table_at(&renderer->material_table, row->material);
    const bool blended = material->flags & MATERIAL_BLENDED;
    if (mesh_is_decals(renderer, row->mesh))
        return BUCKET_DECALS;
    if (mesh->topology == WOLD_LINES)
        return blended ? BUCKET_BLENDED_LINES : BUCKET_LINES;
    if (mesh->topology == WOLD_POINTS)
        return blended ? BUCKET_BLENDED_POINTS : BUCKET_POINTS;
    if (blended)
        return BUCKET_BLENDED;
    const bool masked = material->flags & MATERIAL_MASKED;
    if (material->flags & MATERIAL_DOUBLE_SIDED)
        return masked ? BUCKET_MASKED_DOUBLE_SIDED : BUCKET_OPAQUE_DOUBLE_SIDED;
    if (row->signed_scale < 0)
        return masked ? BUCKET_MASKED_MIRRORED : BUCKET_OPAQUE_MIRRORED;
    return masked ? BUCKET_MASKED : BUCKET_OPAQUE;
}

static void move_to_bucket(wold_scene *scene, uint32_t index, uint32_t bucket)
{
    instance_entry *entry = instance_entry_at(scene, index);
    if (bucket == entry->bucket)
        return;
    const Instance *row = instance_at(scene, index);
    const Mesh *mesh = gpu_table_at(&scene->renderer->mesh_table, row->mesh);
    draw_list *list = row->layers & LAYER_FIRST_PERSON ? &scene->held : &scene->draws;
    if (entry->bucket != BUCKET_HIDDEN)
        draw_list_remove(list, index, entry->bucket, mesh);
    if (bucket != BUCKET_HIDDEN)
        draw_list_add(list, index, bucket, mesh);
    entry->bucket = bucket;
}

static void update_bucket(wold_scene *scene, uint32_t index)
{
    if (instance_entry_at(scene, index)->bucket != BUCKET_HIDDEN)
        move_to_bucket(scene, index, bucket_for(scene->renderer, instance_at(scene, index)));
}

static void set_layers(wold_scene *scene, uint32_t index, uint32_t layers)
{
    const uint32_t old = instance_at(scene, index)->layers;
    if ((old ^ layers) & LAYER_FIRST_PERSON)
        move_to_bucket(scene, index, BUCKET_HIDDEN);
    scene->held_count += (uint32_t) !(old & LAYER_FIRST_PERSON) - !(layers & LAYER_FIRST_PERSON);
    scene->unblurred_count += (uint32_t) !(old & LAYER_UNBLURRED) - !(layers & LAYER_UNBLURRED);
    instance_edit(scene, index)->layers = layers;
}

/* So that an instance below `index_count` can become first-person without failing. */
static wold_result reserve_held(wold_scene *scene, const char *label, uint32_t index_count)
{
    const wold_log *log = &scene->renderer->log;
    if (scene->held_count >= WOLD_MAX_FIRST_PERSON_INSTANCES)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, label,
                            "a scene holds at most %d first-person instances",
                            WOLD_MAX_FIRST_PERSON_INSTANCES);
    return draw_list_reserve(&scene->held, index_count) ? WOLD_OK : report_no_memory(log);
}

/* Fills the instance's row, and takes a use of its mesh and its material. */
static void write_instance(wold_scene *scene, uint32_t index, const wold_instance_desc *desc)
{
    pool_hold(&scene->renderer->meshes, desc->mesh.index);
    pool_hold(&scene->renderer->materials, desc->material.index);
    Instance *row = instance_edit(scene, index);
    write_transform(row, &desc->transform);
    row->mesh = desc->mesh.index;
    row->material = desc->material.index;
    row->id = desc->id ? desc->id : WOLD_MAX_ID + 1U + index;
    const bool shadowless =
        desc->shadowless || desc->first_person || mesh_is_decals(scene->renderer, row->mesh);
    row->flags = (row->flags & (INSTANCE_MOVING | INSTANCE_MOTION_BITS)) |
                 (shadowless ? INSTANCE_SHADOWLESS : 0) |
                 (desc->full_detail ? INSTANCE_FULL_DETAIL : 0) |
                 (desc->never_dissolves || desc->first_person ? INSTANCE_NEVER_DISSOLVES : 0);
    const uint32_t layers = desc->first_person
                                ? LAYER_FIRST_PERSON
                                : desc->decal_mask | (desc->never_blurs ? LAYER_UNBLURRED : 0);
    const uint32_t semantic_class = desc->semantic_class ? desc->semantic_class : WOLD_CLASS_OBJECT;
    set_layers(scene, index, layers | semantic_class << LAYER_CLASS_SHIFT);
    move_to_bucket(scene, index, desc->hidden ? BUCKET_HIDDEN : bucket_for(scene->renderer, row));
}

static void drop_assets(wold_scene *scene, const Instance *row)
{
    mesh_drop(scene->renderer, row->mesh);
    material_drop(scene->renderer, row->material);
}

wold_result check_instance(const wold_scene *scene, wold_instance instance)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    return pool_find(&scene->instances, instance.index, instance.generation)
               ? WOLD_OK
               : report_stale(&scene->renderer->log, NULL, "instance");
}

wold_result instance_add(wold_scene *scene, const wold_instance_desc *desc, uint32_t flags,
                         wold_instance *instance)
{
    const wold_log *log = &scene->renderer->log;
    if (scene->instances.used_count >= WOLD_MAX_INSTANCES)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "a scene holds at most %d instances", WOLD_MAX_INSTANCES);
    if (!pool_reserve(&scene->instances) ||
        !gpu_table_reserve(&scene->instance_table, scene->instances.slots.count) ||
        !draw_list_reserve(&scene->draws, scene->instances.slots.count))
        return report_no_memory(log);
    if (desc->first_person)
        TRY(reserve_held(scene, desc->label, scene->instances.slots.count));
    instance_entry *entry = pool_add(&scene->instances, &instance->index, &instance->generation);
    entry->bucket = BUCKET_HIDDEN;
    entry->rank = scene->instances_made++;
    entry->created_in = scene->motion.frame + scene->motion.shown;
    instance_edit(scene, instance->index)->flags = 0;
    write_instance(scene, instance->index, desc);
    instance_edit(scene, instance->index)->flags |= flags;
    if (flags & INSTANCE_PLANT)
        set_layers(scene, instance->index, LAYER_PLANTS);
    casters_note_change(scene, instance->index, &(caster){0});
    return WOLD_OK;
}

wold_result wold_instance_create(wold_scene *scene, const wold_instance_desc *desc,
                                 wold_instance *instance)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_instance unwanted;
    instance = instance ? instance : &unwanted;
    *instance = (wold_instance){0};
    wold_instance_desc full;
    TRY(read_desc(scene, desc, &full));
    return instance_add(scene, &full, 0, instance);
}

static void note_change(wold_scene *scene, uint32_t index, const caster *old)
{
    casters_note_change(scene, index, old);
    if (memcmp((const char *)&old->row, (const char *)instance_at(scene, index), sizeof(Stance)) ==
        0)
        return;
    motion_expect_change(scene);
    motion_add(scene, index, &old->row, 0);
}

wold_result wold_instance_set(wold_scene *scene, wold_instance instance,
                              const wold_instance_desc *desc)
{
    TRY(check_instance(scene, instance));
    wold_instance_desc full;
    TRY(read_desc(scene, desc, &full));
    const caster old = caster_at(scene, instance.index);
    if (full.first_person && !(old.row.layers & LAYER_FIRST_PERSON))
        TRY(reserve_held(scene, full.label, scene->instances.slots.count));
    const pose *posed = instance_entry_at(scene, instance.index)->pose;
    if (posed && posed->base_mesh == full.mesh.index)
        full.mesh.index = posed->own_mesh;
    if (old.row.mesh != full.mesh.index) {
        /* The draw list counts the old mesh's triangles. */
        move_to_bucket(scene, instance.index, BUCKET_HIDDEN);
        pose_forget(scene, instance.index);
        dirt_forget(scene, instance.index);
        instance_edit(scene, instance.index)->flags &= ~INSTANCE_DEFORMED;
    }
    write_instance(scene, instance.index, &full);
    note_change(scene, instance.index, &old);
    drop_assets(scene, &old.row);
    return WOLD_OK;
}

void instance_move(wold_scene *scene, uint32_t index, const wold_transform *transform)
{
    const caster old = caster_at(scene, index);
    write_transform(instance_edit(scene, index), transform);
    update_bucket(scene, index);
    note_change(scene, index, &old);
}

void instance_add_motion(wold_scene *scene, uint32_t index, const wold_transform *before)
{
    Instance old = *instance_at(scene, index);
    write_transform(&old, before);
    instance_entry_at(scene, index)->created_in = 0;
    motion_add(scene, index, &old, 0);
}

static uint64_t rank_of(const void *scene, uint32_t index)
{
    return instance_entry_at(scene, index)->rank;
}

wold_result instances_sort(wold_scene *scene)
{
    return draw_list_sort(&scene->draws, rank_of, scene) &&
                   draw_list_sort(&scene->held, rank_of, scene)
               ? WOLD_OK
               : report_no_memory(&scene->renderer->log);
}

wold_result wold_instance_move(wold_scene *scene, wold_instance instance,
                               const wold_transform *transform)
{
    TRY(check_instance(scene, instance));
    if (!transform)
        return report_null(&scene->renderer->log, "the transform");
    TRY(check_transform(scene, NULL, transform));
    instance_move(scene, instance.index, transform);
    return WOLD_OK;
}

void instance_remove(wold_scene *scene, uint32_t index)
{
    const caster old = caster_at(scene, index);
    move_to_bucket(scene, index, BUCKET_HIDDEN);
    set_layers(scene, index, 0);
    casters_note_change(scene, index, &old);
    pose_forget(scene, index);
    dirt_forget(scene, index);
    drop_assets(scene, instance_at(scene, index));
    pool_expire(&scene->instances, index);
    pool_drop(&scene->instances, index);
}

wold_result wold_instance_destroy(wold_scene *scene, wold_instance instance)
{
    TRY(check_instance(scene, instance));
    instance_remove(scene, instance.index);
    return WOLD_OK;
}

void instances_follow_material(wold_scene *scene, uint32_t material)
{
    for (uint32_t index = 0; index < scene->instances.slots.count; index++)
        if (pool_is_used(&scene->instances, index) &&
            instance_at(scene, index)->material == material) {
            update_bucket(scene, index);
            casters_note_new_coverage(scene, index);
        }
}

void instances_destroy_all(wold_scene *scene)
{
    for (uint32_t index = 0; index < scene->instances.slots.count; index++)
        if (pool_is_used(&scene->instances, index)) {
            pose_forget(scene, index);
            drop_assets(scene, instance_at(scene, index));
        }
    array_free(&scene->poses);
    pool_free(&scene->instances);
    gpu_table_free(&scene->renderer->gpu, &scene->instance_table);
    draw_list_free(&scene->renderer->gpu, &scene->draws);
    draw_list_free(&scene->renderer->gpu, &scene->held);
}
