/* Lists the instances that spray dirties, and what carries them. */
#include <stdlib.h>

#include "io/scene_file/bodies.h"

typedef struct target_list {
    wold_spoil_target_desc *targets;
    wold_instance *instances; /* of vehicles, target after target */
    uint32_t count, instance_count;
} target_list;

static wold_spoil_target_desc *add_target(target_list *list, const wold_instance *instances,
                                          uint32_t count)
{
    wold_spoil_target_desc *target = &list->targets[list->count++];
    *target = wold_spoil_target_defaults();
    target->instances = instances;
    target->instance_count = count;
    return target;
}

/* `wheel` is SCENE_NONE for all that is not on a wheel. */
static wold_spoil_target_desc *add_parts(target_list *list, const wold_vehicle_body *body,
                                         uint32_t wheel, uint32_t contact_id)
{
    const uint32_t first = list->instance_count;
    wold_instance instance;
    wold_body_part part;
    for (uint32_t i = 0; wold_vehicle_body_get_part(body, i, &instance, &part); i++)
        if ((part.mount == WOLD_MOUNT_WHEEL ? part.index : SCENE_NONE) == wheel)
            list->instances[list->instance_count++] = instance;
    wold_spoil_target_desc *target =
        add_target(list, list->instances + first, list->instance_count - first);
    target->carried = true;
    target->contact_id = contact_id;
    return target;
}

static void add_vehicle(target_list *list, const running_vehicle *vehicle)
{
    for (uint32_t i = 0; i < vehicle->after.wheel_count; i++)
        add_parts(list, vehicle->body, i, vehicle->wheel_ids[i]);
    add_parts(list, vehicle->body, SCENE_NONE, vehicle->hull_id)->box = vehicle->carried_hull;
}

static wold_result set_targets(const wold_playback *playback, target_list *list)
{
    const simulation *sim = playback->simulation;
    const wold_scene_file *file = playback->file;
    for (uint32_t i = 0; sim->fleet && i < file->settings.vehicles.count; i++)
        add_vehicle(list, &sim->vehicles[i]);
    for (uint32_t i = 0; i < file->settings.wheels.count; i++) {
        if (sim->wheels[i].part_count == 0)
            continue;
        wold_spoil_target_desc *target =
            add_target(list, sim->wheels[i].instances, sim->wheels[i].part_count);
        target->carried = true;
        target->contact_id = i;
    }
    for (const scene_prop *prop = file->props; prop < file->props + file->prop_count; prop++) {
        uint32_t count;
        const wold_instance *instances = placed_instances(&playback->placed[prop->object], &count);
        add_target(list, instances, count)->box = prop->box;
    }
    return wold_spoil_set_targets(sim->spoil, list->targets, list->count);
}

wold_result playback_set_targets(const wold_playback *playback)
{
    _Static_assert(WOLD_MAX_VEHICLES * (WOLD_MAX_WHEELS + 1) + MAX_SCRIPTED_WHEELS + MAX_PROPS <=
                       WOLD_MAX_SPOIL_TARGETS,
                   "all fit");
    const simulation *sim = playback->simulation;
    if (!sim->spoil)
        return WOLD_OK;
    size_t part_room = 1;
    for (uint32_t i = 0; i < sim->file->settings.vehicles.count; i++)
        for (uint32_t j = 0; wold_vehicle_body_get_part(sim->vehicles[i].body, j, NULL, NULL); j++)
            part_room++;
    target_list list = {calloc(WOLD_MAX_SPOIL_TARGETS, sizeof *list.targets),
                        calloc(part_room, sizeof *list.instances), 0, 0};
    const wold_result result = list.targets && list.instances
                                   ? set_targets(playback, &list)
                                   : IO_OUT_OF_MEMORY(&sim->file->source.to);
    free(list.targets);
    free(list.instances);
    return result;
}
