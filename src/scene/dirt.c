/* Keeps the instances' dirt, dries it, and uploads it. */
#include "gpu/upload.h"
#include "scene/dirt_record.h"

#include <stdlib.h>

_Static_assert(sizeof(DirtHeader) == DIRT_HEADER_WORDS * sizeof(uint32_t) &&
                   sizeof(DirtVertex) == DIRT_VERTEX_WORDS * sizeof(uint32_t),
               "shaders count on these sizes");

/* A record's `dried` starts anew after this, before its floats grow coarse. */
static const double longest_epoch = 256;

wold_result dirt_start(wold_scene *scene)
{
    if (scene->dirt)
        return WOLD_OK;
    scene->dirt = malloc(sizeof *scene->dirt);
    if (!scene->dirt)
        return report_no_memory(&scene->renderer->log);
    *scene->dirt = (scene_dirt){.records = ARRAY_OF(void *),
                                .by_instance = ARRAY_OF(void *),
                                .drying_s = 120,
                                .dried_by_s = scene->sky.time_s,
                                .shares = ARRAY_OF(float),
                                .touched = ARRAY_OF(uint32_t),
                                .stains = STAIN_SET_EMPTY};
    return WOLD_OK;
}

double dirt_dried(wold_scene *scene)
{
    scene_dirt *dirt = scene->dirt;
    dirt->dried += fmax(scene->sky.time_s - dirt->dried_by_s, 0) / dirt->drying_s;
    dirt->dried_by_s = scene->sky.time_s;
    return dirt->dried;
}

wold_result wold_dirt_set_drying(wold_scene *scene, float drying_s)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    checker check = {&scene->renderer->log, "dirt", WOLD_OK};
    check_range(&check, "drying_s", drying_s, 0.001F, HUGE_VALUE);
    TRY(check.result);
    TRY(dirt_start(scene));
    dirt_dried(scene);
    scene->dirt->drying_s = drying_s;
    stains_age(scene);
    const array *records = &scene->dirt->records;
    for (uint32_t row = 0; row < records->count; row++)
        dirt_record_of(scene, (*(dirt_record **)array_at(records, row))->instance);
    return WOLD_OK;
}

void check_dirt(checker *check, const wold_dirt *dirt)
{
    check_floats(check, "color", dirt->color, 3, 0, 1);
    check_range(check, "amount", dirt->amount, 0, 1);
    check_range(check, "wetness", dirt->wetness, 0, 1);
}

static dirt_record **record_in(const array *list, uint32_t index)
{
    return array_at(list, index);
}

static uint32_t given_mesh(const wold_scene *scene, uint32_t instance)
{
    const pose *posed = instance_entry_at(scene, instance)->pose;
    return posed ? posed->base_mesh : instance_at(scene, instance)->mesh;
}

static const mesh_asset *asset_of(const wold_scene *scene, uint32_t instance)
{
    return pool_at(&scene->renderer->meshes, given_mesh(scene, instance));
}

static dvec3 axis_of(const Instance *row, size_t axis)
{
    return dvec3_of_vec3(row->axes[axis % 3]);
}

static double volume_of(const Instance *row)
{
    return dvec3_dot(dvec3_cross(axis_of(row, 0), axis_of(row, 1)), axis_of(row, 2));
}

bool dirt_can_take(const wold_scene *scene, uint32_t instance)
{
    return asset_of(scene, instance)->topology == WOLD_TRIANGLES &&
           !mesh_is_decals(scene->renderer, given_mesh(scene, instance)) &&
           fabs(volume_of(instance_at(scene, instance))) > 1e-30;
}

wold_result dirt_prepare_mesh(wold_scene *scene, uint32_t instance)
{
    return mesh_copy_prepare(scene->renderer, given_mesh(scene, instance));
}

sphere_bounds dirt_bounds(const wold_scene *scene, uint32_t instance)
{
    const pose *posed = instance_entry_at(scene, instance)->pose;
    return posed ? bounds_in_world(instance_at(scene, instance), posed->bounds)
                 : caster_at(scene, instance).bounds;
}

dirt_target dirt_target_of(wold_scene *scene, uint32_t instance)
{
    const Instance *row = instance_at(scene, instance);
    const pose *posed = instance_entry_at(scene, instance)->pose;
    const mesh_asset *asset = asset_of(scene, instance);
    mesh_copy_pose(asset->copy, asset->rig, posed ? posed->now : NULL);
    dirt_target target = {
        .instance = instance, .origin_m = position_of(row->place), .mesh = asset->copy};
    for (size_t i = 0; i < 3; i++) {
        target.axes[i] = axis_of(row, i);
        target.own_from_world[i] =
            dvec3_scale(dvec3_cross(axis_of(row, i + 1), axis_of(row, i + 2)), 1 / volume_of(row));
    }
    return target;
}

/* Each instance has another part of the pattern. */
static DirtHeader header_for(const wold_scene *scene, uint32_t instance)
{
    const Instance *row = instance_at(scene, instance);
    const Mesh *mesh = gpu_table_at(&scene->renderer->mesh_table, given_mesh(scene, instance));
    const dvec3 axes[] = {axis_of(row, 0), axis_of(row, 1), axis_of(row, 2)};
    const dvec3 own_part_m = {hash_words(instance, 0, 0) * 0x1p-28,
                              hash_words(instance, 1, 0) * 0x1p-28,
                              hash_words(instance, 2, 0) * 0x1p-28};
    const dvec3 center_m = dvec3_in_basis(axes, dvec3_of_vec3(mesh->center_m));
    return (DirtHeader){{row->axes[0], row->axes[1], row->axes[2]},
                        vec3_of(dvec3_subtract(own_part_m, center_m)),
                        0};
}

wold_result dirt_make_record(wold_scene *scene, uint32_t instance)
{
    if (instance_at(scene, instance)->dirt)
        return WOLD_OK;
    TRY(dirt_start(scene));
    wold_renderer *renderer = scene->renderer;
    scene_dirt *dirt = scene->dirt;
    const uint32_t count = asset_of(scene, instance)->vertex_count;
    if (!array_reserve(&dirt->records, dirt->records.count + 1) ||
        !array_resize(&dirt->by_instance, max_u32(dirt->by_instance.count, instance + 1)) ||
        !array_resize(&dirt->shares, max_u32(dirt->shares.count, count)) ||
        !array_reserve(&dirt->touched, count))
        return report_no_memory(&renderer->log);
    dirt_record *record = malloc(sizeof *record + count * sizeof(dirt_spot));
    if (!record)
        return report_no_memory(&renderer->log);
    *record = (dirt_record){.instance = instance,
                            .row = dirt->records.count,
                            .header = header_for(scene, instance),
                            .epoch = dirt_dried(scene),
                            .vertex_count = count,
                            .end_changed = count};
    /* Only now, since the first spot begins in the padding that was just assigned. */
    memset(record->spots, 0, count * sizeof(dirt_spot));
    const wold_result result =
        geometry_pool_add(&renderer->gpu, &renderer->geometry, "dirt", NULL,
                          DIRT_HEADER_WORDS + DIRT_VERTEX_WORDS * (size_t)count, &record->range);
    if (result != WOLD_OK) {
        free(record);
        return result;
    }
    *(dirt_record **)array_push(&dirt->records) = record;
    *record_in(&dirt->by_instance, instance) = record;
    instance_edit(scene, instance)->dirt = record->range.first_word;
    return WOLD_OK;
}

dirt_spot *dirt_edit(dirt_record *record, uint32_t vertex, double wetness)
{
    record->first_changed = record->end_changed ? min_u32(record->first_changed, vertex) : vertex;
    record->end_changed = max_u32(record->end_changed, vertex + 1);
    dirt_spot *spot = &record->spots[vertex];
    spot->dry_at = (float)(record->header.dried + wetness);
    record->dry_at = spot->dry_at > record->dry_at ? spot->dry_at : record->dry_at;
    return spot;
}

dirt_record *dirt_record_of(wold_scene *scene, uint32_t instance)
{
    if (!instance_at(scene, instance)->dirt)
        return NULL;
    dirt_record *record = *record_in(&scene->dirt->by_instance, instance);
    const double dried = dirt_dried(scene) - record->epoch;
    record->header.dried = (float)dried;
    if (dried > longest_epoch) {
        record->epoch = scene->dirt->dried;
        record->header.dried = 0;
        record->dry_at = (float)fmax(record->dry_at - dried, 0);
        for (uint32_t i = 0; i < record->vertex_count; i++) {
            dirt_spot *spot = dirt_edit(record, i, fmax(record->spots[i].dry_at - dried, 0));
            spot->drained_at = (float)fmax(spot->drained_at - dried, 0);
        }
    }
    return record;
}

void dirt_lay(dirt_record *record, uint32_t vertex, const wold_dirt *dirt, double share)
{
    const dirt_spot old = record->spots[vertex];
    const double amount = mix_double(old.amount, 1, share);
    if (!(amount > 0))
        return;
    const double fresh = share / amount;
    dirt_spot *spot =
        dirt_edit(record, vertex, mix_double(dirt_wetness(record, &old), dirt->wetness, fresh));
    spot->amount = (float)amount;
    for (size_t i = 0; i < 3; i++)
        spot->color[i] = (float)mix_double(old.color[i], dirt->color[i], fresh);
}

static void release(wold_scene *scene, dirt_record *record)
{
    geometry_pool_remove(&scene->renderer->gpu, &scene->renderer->geometry, record->range);
    free(record);
}

void dirt_forget(wold_scene *scene, uint32_t instance)
{
    if (!instance_at(scene, instance)->dirt)
        return;
    array *records = &scene->dirt->records;
    dirt_record *record = *record_in(&scene->dirt->by_instance, instance);
    (*record_in(records, records->count - 1))->row = record->row;
    array_remove(records, record->row);
    *record_in(&scene->dirt->by_instance, instance) = NULL;
    instance_edit(scene, instance)->dirt = 0;
    release(scene, record);
}

wold_result wold_dirt_clear(wold_scene *scene, wold_instance instance)
{
    TRY(check_instance(scene, instance));
    dirt_forget(scene, instance.index);
    return WOLD_OK;
}

static DirtVertex packed(const dirt_spot *spot)
{
    uint32_t load = (uint32_t)(255 * spot->amount + 0.5F) << 24;
    for (uint32_t i = 0; i < 3; i++)
        load |= (uint32_t)(255 * sqrtf(spot->color[i]) + 0.5F) << 8 * i;
    return (DirtVertex){load, spot->dry_at, spot->drained_at};
}

static wold_result upload_record(wold_renderer *renderer, dirt_record *record)
{
    const bool dries =
        record->uploaded < record->dry_at && record->uploaded != record->header.dried;
    if (!dries && !record->end_changed)
        return WOLD_OK;
    const gpu_buffer *buffer = &renderer->geometry.buffer;
    const VkDeviceSize start_bytes = record->range.first_word * sizeof(uint32_t);
    TRY(gpu_upload_buffer(&renderer->gpu, buffer, start_bytes, &record->header,
                          sizeof(DirtHeader)));
    DirtVertex batch[1024];
    for (uint32_t first = record->first_changed; first < record->end_changed;
         first += COUNT_OF(batch)) {
        const uint32_t count = min_u32(record->end_changed - first, COUNT_OF(batch));
        for (uint32_t i = 0; i < count; i++)
            batch[i] = packed(&record->spots[first + i]);
        TRY(gpu_upload_buffer(&renderer->gpu, buffer,
                              start_bytes + sizeof(DirtHeader) + first * sizeof *batch, batch,
                              count * sizeof *batch));
    }
    record->uploaded = record->header.dried;
    record->first_changed = record->end_changed = 0;
    return WOLD_OK;
}

wold_result dirt_upload(wold_scene *scene)
{
    if (!scene->dirt)
        return WOLD_OK;
    stains_age(scene);
    const array *records = &scene->dirt->records;
    for (uint32_t row = 0; row < records->count; row++)
        TRY(upload_record(scene->renderer,
                          dirt_record_of(scene, (*record_in(records, row))->instance)));
    return WOLD_OK;
}

void dirt_free(wold_scene *scene)
{
    scene_dirt *dirt = scene->dirt;
    if (!dirt)
        return;
    for (uint32_t row = 0; row < dirt->records.count; row++)
        release(scene, *record_in(&dirt->records, row));
    stains_free(scene->renderer, &dirt->stains);
    array_free(&dirt->records);
    array_free(&dirt->by_instance);
    array_free(&dirt->shares);
    array_free(&dirt->touched);
    free(dirt);
}
