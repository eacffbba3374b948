/* From an id to the things of a scene file that show it. */
#include "io/gltf/model.h"
#include "io/labels/labels.h"
#include "io/scene_file/mud.h"

#define SINGLE_KINDS 5 /* the terrain, its grass, puddles, spoil and particles */

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_owners(const void *first, const void *second)
{
    const id_owner *a = first, *b = second;
    if (a->id != b->id)
        return compare_numbers(a->id, b->id);
    return a->kind != b->kind ? compare_numbers(a->kind, b->kind)
                              : compare_numbers(a->index, b->index);
}

static void add_owner(id_owners *owners, uint32_t id, thing_kind kind, uint32_t index)
{
    owners->all[owners->count++] = (id_owner){id, kind, index};
}

static void add_objects(id_owners *owners, const wold_scene_file *file)
{
    for (uint32_t i = 0; i < file->object_count; i++) {
        const scene_object *object = &file->objects[i];
        if (!file->id_per_node) {
            add_owner(owners, object->id, THING_OBJECT, i);
            continue;
        }
        const gltf_scene *scene = gltf_find_scene(scene_model_of(file, object), object->scene);
        for (uint32_t group = 0; group < scene->info.object_count; group++)
            add_owner(owners, object->id + scene->groups[group].node, THING_NODE, group);
    }
}

static void add_land(id_owners *owners, const wold_scene_file *file)
{
    const terrain_settings *terrain = &file->settings.terrain;
    for (uint32_t i = 0; i < file->scatter_count; i++)
        if (file->scatters[i].desc.id != 0)
            add_owner(owners, file->scatters[i].desc.id, THING_SCATTER, i);
    if (file->terrain.field)
        add_owner(owners, (uint32_t)given_or(terrain->id, WOLD_TERRAIN_ID), THING_TERRAIN, 0);
    if (terrain->grass.given)
        add_owner(owners, (uint32_t)given_or(terrain->grass.id, WOLD_GRASS_ID), THING_GRASS, 0);
}

id_owners *list_id_owners(const wold_playback *playback)
{
    const wold_scene_file *file = playback->file;
    const scene_settings *settings = &file->settings;
    const size_t room = (size_t)file->info.objects + settings->vehicles.count +
                        settings->wheels.count + file->scatter_count + settings->water.count +
                        SINGLE_KINDS;
    id_owners *owners = malloc(sizeof *owners + room * sizeof *owners->all);
    if (!owners)
        return NULL;
    owners->count = 0;
    add_objects(owners, file);
    for (uint32_t i = 0; i < settings->vehicles.count; i++)
        add_owner(owners, scene_vehicle_id(file, i), THING_VEHICLE, i);
    for (uint32_t i = 0; i < settings->wheels.count; i++)
        if (scene_wheel(file, i)->drawn)
            add_owner(owners, scene_wheel_id(file, i), THING_WHEEL, i);
    add_land(owners, file);
    for (uint32_t i = 0; i < settings->water.count; i++)
        add_owner(owners, WOLD_FIRST_WATER_ID + playback->waters[i].index, THING_WATER, i);
    add_owner(owners, WOLD_PUDDLE_ID, THING_PUDDLES, 0);
    add_owner(owners, WOLD_SPOIL_ID, THING_SPOIL, 0);
    add_owner(owners, WOLD_PARTICLE_ID, THING_PARTICLES, 0);
    qsort(owners->all, owners->count, sizeof *owners->all, compare_owners);
    return owners;
}

static size_t count_below(const id_owners *owners, uint64_t id)
{
    size_t low = 0, high = owners->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (owners->all[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t find_id_owners(const id_owners *owners, uint32_t id, const id_owner **first)
{
    const size_t before = count_below(owners, id);
    *first = owners->all + before;
    return count_below(owners, (uint64_t)id + 1) - before;
}
