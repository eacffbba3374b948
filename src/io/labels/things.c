/* The name, class, pose and bounds of each kind of thing, at the time of the labels. */
#include "io/gltf/model.h"
#include "io/labels/labels.h"
#include "io/scene_file/mud.h"

/* One that has no name is called by its key. */
static wold_result name_item(wold_labels *labels, const char *name, const char *list,
                             labelled_thing *thing)
{
    if (name && name[0])
        return labels_keep_name(labels, name, &thing->name);
    char key[32];
    snprintf(key, sizeof key, "%s[%u]", list, thing->index);
    return labels_keep_name(labels, key, &thing->name);
}

static wold_result name_single(wold_labels *labels, const char *name, const char *usual,
                               labelled_thing *thing)
{
    thing->index = SCENE_NONE;
    return labels_keep_name(labels, name && name[0] ? name : usual, &thing->name);
}

static uint32_t class_or(const wold_labels *labels, const char *stated, wold_class usual)
{
    return stated ? scene_class_number(labels->file, stated) : (uint32_t)usual;
}

static void set_pose(labelled_thing *thing, wold_transform pose)
{
    thing->pose = pose;
    thing->has_pose = true;
}

static void set_bounds(labelled_thing *thing, vector min, vector max)
{
    memcpy(thing->bounds.min, min.at, sizeof min.at);
    memcpy(thing->bounds.max, max.at, sizeof max.at);
    thing->has_bounds = min.at[0] <= max.at[0];
}

static void set_size(labelled_thing *thing, vector size)
{
    set_bounds(thing, vector_times(size, -0.5), vector_times(size, 0.5));
}

static void measure(labelled_thing *thing, const wold_scene_file *file, const scene_object *object,
                    const wold_transform *transform)
{
    const scene_extent box = scene_measure_box(file, object, transform);
    set_bounds(thing, vector_of(box.min), vector_of(box.max));
}

static int compare_tracks(const void *index, const void *moved)
{
    const uint32_t wanted = *(const uint32_t *)index, found = ((const moved_track *)moved)->index;
    return (wanted > found) - (wanted < found);
}

static wold_transform frame_of_track(const wold_labels *labels, const scene_track *track)
{
    const moved_track *moved = track->moves
                                   ? bsearch(&track->index, labels->tracks.items,
                                             labels->tracks.count, sizeof *moved, compare_tracks)
                                   : NULL;
    return moved ? moved->frame : track->start;
}

/* Without a shape's size. */
static wold_transform frame_at_start(const scene_object *object)
{
    const object_settings *settings = object->settings;
    return transform_from(settings->position, settings->rotation, vector_of(settings->scale));
}

/* A first-person frame has +Y up and -Z ahead, where the calibration's has them down and behind. */
static void hold_before_camera(const wold_labels *labels, labelled_thing *thing)
{
    wold_transform eye;
    memcpy(eye.position_m, labels->camera.position_m, sizeof eye.position_m);
    for (size_t i = 0; i < 9; i++)
        eye.basis[i] = (float)(i < 3 ? labels->camera.rotation[i] : -labels->camera.rotation[i]);
    thing->pose = wold_transform_combine(&eye, &thing->pose);
    thing->is_first_person = true;
}

static bool is_animated(const scene_object *object)
{
    return object->track && object->track->timeline.count > 0;
}

static wold_result describe_object(wold_labels *labels, labelled_thing *thing)
{
    const wold_scene_file *file = labels->file;
    const scene_object *object = &file->objects[thing->index];
    const object_settings *settings = object->settings;
    thing->index = (uint32_t)(settings - (const object_settings *)file->settings.objects.values);
    thing->semantic_class = class_or(labels, settings->class_name, WOLD_CLASS_OBJECT);
    set_pose(thing, object->track ? frame_of_track(labels, object->track) : frame_at_start(object));
    if (settings->first_person)
        hold_before_camera(labels, thing);
    const wold_transform unmoved = wold_transform_identity(),
                         sized = scene_sized(settings, &unmoved);
    if (is_animated(object))
        set_bounds(thing, object->track->box_min, object->track->box_max);
    else
        measure(thing, file, object, &sized);
    return name_item(labels, settings->name, "objects", thing);
}

static const gltf_scene *scene_of_nodes(const wold_scene_file *file)
{
    return gltf_find_scene(scene_model_of(file, &file->objects[0]), file->objects[0].scene);
}

static bool has_skin(const gltf_scene *scene, const gltf_group *group)
{
    bool is_skinned = false;
    for (uint32_t i = 0; i < group->draw_count; i++)
        is_skinned |= scene->draws[group->first_draw + i].skinned;
    return is_skinned;
}

/* glTF places a skin by its joints, whatever its own node does. It gets the model's frame. */
wold_result locate_group(const wold_playback *playback, uint32_t group, wold_transform *frame)
{
    const scene_object *object = &playback->file->objects[0];
    const gltf_scene *scene = scene_of_nodes(playback->file);
    if (!has_skin(scene, &scene->groups[group]))
        return wold_prefab_locate_node(playback->placed[0].prefab, playback->placed[0].placement,
                                       scene->groups[group].node, frame);
    *frame = object->track ? playback->objects[object->track->index].frame : object->transform;
    return WOLD_OK;
}

static void measure_group(const wold_scene_file *file, const gltf_group *group,
                          labelled_thing *thing)
{
    const scene_object *object = &file->objects[0];
    const wold_model *model = scene_model_of(file, object);
    const gltf_scene *scene = scene_of_nodes(file);
    const bool is_skinned = has_skin(scene, group);
    if (is_skinned && is_animated(object)) {
        set_bounds(thing, object->track->box_min, object->track->box_max);
        return;
    }
    const wold_transform unmoved = wold_transform_identity();
    vector min = {{INFINITY, INFINITY, INFINITY}}, max = {{-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < group->draw_count; i++) {
        gltf_draw draw = scene->draws[group->first_draw + i];
        if (!is_skinned)
            draw.transform = draw.copy == GLTF_NONE ? unmoved : model->rig.copies[draw.copy];
        int64_t budget = -1; /* boxes will do for turned copies */
        double low_m[3], high_m[3];
        gltf_find_bounds(model, &draw, 1, &unmoved, &budget, low_m, high_m);
        for (size_t axis = 0; axis < 3; axis++) {
            min.at[axis] = fmin(min.at[axis], low_m[axis]);
            max.at[axis] = fmax(max.at[axis], high_m[axis]);
        }
    }
    set_bounds(thing, min, max);
}

static wold_result describe_node(wold_labels *labels, labelled_thing *thing)
{
    const wold_scene_file *file = labels->file;
    const scene_object *object = &file->objects[0];
    const gltf_group *group = &scene_of_nodes(file)->groups[thing->index];
    wold_transform frame;
    if (labels->nodes.count > 0)
        frame = ((const wold_transform *)labels->nodes.items)[thing->index];
    else
        IO_TRY(locate_group(labels->playback, thing->index, &frame));
    set_pose(thing, frame);
    if (object->settings->first_person)
        hold_before_camera(labels, thing);
    measure_group(file, group, thing);
    thing->index = group->node;
    thing->semantic_class = class_or(labels, object->settings->class_name, WOLD_CLASS_OBJECT);
    return name_item(labels, wold_model_get_node_name(scene_model_of(file, object), group->node),
                     "nodes", thing);
}

static wold_result describe_vehicle(wold_labels *labels, labelled_thing *thing)
{
    const scene_vehicle *vehicle = &labels->file->vehicles[thing->index];
    const wold_vehicle_desc *desc = &vehicle->desc;
    vector min = vector_of_floats(desc->hull_min_m), max = vector_of_floats(desc->hull_max_m);
    min.at[1] = fmin(min.at[1], 0);
    for (const wold_axle *axle = desc->axles; axle < desc->axles + desc->axle_count; axle++) {
        const float reach_m = (axle->track_m + desc->wheel_width_m) / 2;
        min.at[0] = fmin(min.at[0], -reach_m);
        max.at[0] = fmax(max.at[0], reach_m);
        min.at[2] = fmin(min.at[2], axle->z_m - desc->wheel_radius_m);
        max.at[2] = fmax(max.at[2], axle->z_m + desc->wheel_radius_m);
    }
    set_bounds(thing, min, max);
    set_pose(thing, frame_of_track(labels, vehicle->track));
    thing->semantic_class =
        class_or(labels, vehicle->settings->object.class_name, WOLD_CLASS_VEHICLE);
    return name_item(labels, vehicle->settings->object.name, "vehicles", thing);
}

static wold_result describe_wheel(wold_labels *labels, labelled_thing *thing)
{
    const wheel_settings *wheel = scene_wheel(labels->file, thing->index);
    set_pose(thing, ((const wold_transform *)labels->hubs.items)[thing->index]);
    set_size(thing, (vector){{wheel->width, 2 * wheel->radius, 2 * wheel->radius}});
    thing->semantic_class = class_or(labels, wheel->object.class_name, WOLD_CLASS_VEHICLE);
    return name_item(labels, wheel->object.name, "wheels", thing);
}

/* Its bounds are those of one plant, from its foot. */
static wold_result describe_scatter(wold_labels *labels, labelled_thing *thing)
{
    const wold_scene_file *file = labels->file;
    const scene_scatter *scatter = &file->scatters[thing->index];
    const scene_object *object = &scatter->object;
    const wold_model *model = scene_model_of(file, object);
    wold_transform from_foot = object->transform;
    if (model)
        gltf_find_plant_shift(wold_model_get_scene(model, object->scene), &from_foot);
    else
        from_foot.position_m[1] = -scene_measure_box(file, object, &from_foot).min[1];
    if (scatter->desc.id == 0)
        measure(thing, file, object, &from_foot);
    thing->semantic_class = class_or(labels, object->settings->class_name, WOLD_CLASS_SCATTER);
    return name_item(labels, object->settings->name, "terrain.scatter", thing);
}

static wold_result describe_terrain(wold_labels *labels, labelled_thing *thing)
{
    const wold_heightfield *field = labels->file->terrain.field;
    const wold_heightfield_info *grid = wold_heightfield_get_info(field);
    double area_m[4];
    ground_area(field, area_m);
    set_pose(thing, wold_transform_identity());
    set_bounds(thing, (vector){{area_m[0], grid->low_m, area_m[1]}},
               (vector){{area_m[2], grid->high_m, area_m[3]}});
    thing->semantic_class = WOLD_CLASS_TERRAIN;
    return name_single(labels, labels->file->settings.terrain.name, "terrain", thing);
}

static wold_result describe_grass(wold_labels *labels, labelled_thing *thing)
{
    const grass_settings *grass = &labels->file->settings.terrain.grass;
    thing->semantic_class = class_or(labels, grass->class_name, WOLD_CLASS_GRASS);
    return name_single(labels, grass->name, "grass", thing);
}

static wold_result describe_water(wold_labels *labels, labelled_thing *thing)
{
    const wold_water_desc *water = &labels->file->waters[thing->index];
    const double center_m[3] = {water->center_m[0], water->level_y_m, water->center_m[1]};
    set_pose(thing,
             transform_from(center_m, (double[3]){0, water->rotation_deg, 0}, (vector){{1, 1, 1}}));
    set_size(thing, (vector){{water->size_m[0], 0, water->size_m[1]}});
    thing->semantic_class = WOLD_CLASS_WATER;
    return name_item(labels, water->label, "water", thing);
}

static wold_result describe_puddles(wold_labels *labels, labelled_thing *thing)
{
    thing->semantic_class = WOLD_CLASS_WATER;
    return name_single(labels, NULL, "puddles", thing);
}

static wold_result describe_spoil(wold_labels *labels, labelled_thing *thing)
{
    thing->semantic_class = WOLD_CLASS_MUD;
    return name_single(labels, NULL, "spoil", thing);
}

static wold_result describe_particles(wold_labels *labels, labelled_thing *thing)
{
    thing->semantic_class = WOLD_CLASS_PARTICLE;
    return name_single(labels, NULL, "particles", thing);
}

static wold_result describe_unknown(wold_labels *labels, labelled_thing *thing)
{
    thing->semantic_class = SCENE_NONE;
    return name_single(labels, NULL, "unknown", thing);
}

wold_result describe_thing(wold_labels *labels, id_owner owner, labelled_thing *thing)
{
    static wold_result (*const describe[])(wold_labels *, labelled_thing *) = {
        [THING_OBJECT] = describe_object,       [THING_NODE] = describe_node,
        [THING_VEHICLE] = describe_vehicle,     [THING_WHEEL] = describe_wheel,
        [THING_SCATTER] = describe_scatter,     [THING_TERRAIN] = describe_terrain,
        [THING_GRASS] = describe_grass,         [THING_WATER] = describe_water,
        [THING_PUDDLES] = describe_puddles,     [THING_SPOIL] = describe_spoil,
        [THING_PARTICLES] = describe_particles, [THING_UNKNOWN] = describe_unknown};
    *thing = (labelled_thing){.kind = owner.kind, .index = owner.index};
    return describe[owner.kind](labels, thing);
}
