/* Gives a track to all that moves, stands on the ground or is attached, each after what it is
 * attached to. */
#include <stdlib.h>

#include "io/scene_file/mud.h"
#include "io/scene_file/name_index.h"
#include "io/scene_file/particles.h"

#define AMBIGUOUS (SCENE_NONE - 1)

typedef struct linker {
    wold_scene_file *file;
    json_t *names; /* of the objects; made when the first is looked up */
    /* The objects whose tracks wait for the one being made. */
    uint32_t chain[MAX_ATTACHMENT_DEPTH + 1];
    uint32_t chain_length;
} linker;

static wold_result make_track(linker *in, uint32_t index);

static wold_result index_names(linker *in)
{
    const wold_scene_file *file = in->file;
    in->names = json_object();
    for (uint32_t i = 0; i < file->object_count; i++) {
        const char *name = file->objects[i].settings->name;
        if (name)
            IO_TRY(name_index_add(file, in->names, name,
                                  name_index_find(in->names, name) == SCENE_NONE ? i : AMBIGUOUS));
    }
    return WOLD_OK;
}

static wold_result find_object(linker *in, const scene_key *key, setting_reference wanted,
                               uint32_t *index)
{
    const wold_scene_file *file = in->file;
    *index = wanted.index;
    if (!wanted.name && wanted.index >= file->object_count)
        return KEY_FAIL(key, WOLD_DIAGNOSTIC_BAD_INDEX,
                        "%u is not there: objects has %u, counted from 0", wanted.index,
                        file->object_count);
    if (!wanted.name)
        return WOLD_OK;
    if (!in->names)
        IO_TRY(index_names(in));
    *index = name_index_find(in->names, wanted.name);
    if (*index == AMBIGUOUS)
        return KEY_BAD_VALUE(key,
                             "\"%s\" is the name of several objects; rename one, or give an "
                             "index",
                             wanted.name);
    if (*index != SCENE_NONE)
        return WOLD_OK;
    name_search search = {.wanted = wanted.name};
    for (uint32_t i = 0; i < file->object_count; i++)
        if (file->objects[i].settings->name)
            name_search_offer(&search, file->objects[i].settings->name);
    for (uint32_t i = 0; i < file->settings.vehicles.count; i++)
        if (file->vehicles[i].settings->object.name)
            name_search_offer(&search, file->vehicles[i].settings->object.name);
    const phrase advice = name_search_advice(&search);
    return KEY_BAD_VALUE(key, "\"%s\" is not an object's name; %s", wanted.name,
                         looks_like_json(wanted.name) ? "as JSON it is broken, so check its quoting"
                                                      : advice.text);
}

static void add_object_name(phrase *text, const wold_scene_file *file, uint32_t index)
{
    const char *name = file->objects[index].settings->name;
    if (name)
        phrase_add(text, "\"%s\"", name);
    else
        phrase_add(text, "objects[%u]", index);
}

static wold_result refuse_cycle(const linker *in, const scene_key *key, uint32_t parent)
{
    uint32_t first = 0;
    while (first < in->chain_length && in->chain[first] != parent)
        first++;
    if (first == in->chain_length)
        return WOLD_OK;
    phrase cycle = {""};
    for (uint32_t i = first; i < in->chain_length; i++) {
        add_object_name(&cycle, in->file, in->chain[i]);
        phrase_add(&cycle, " on ");
    }
    add_object_name(&cycle, in->file, parent);
    return KEY_BAD_VALUE(key, "makes a cycle: %s", cycle.text);
}

static wold_result refuse_depth(const scene_key *key)
{
    return KEY_FAIL(key, WOLD_DIAGNOSTIC_LIMIT, "is part of a chain of more than %d attachments",
                    MAX_ATTACHMENT_DEPTH);
}

static wold_result find_joint(const scene_key *attach_key, setting_reference wanted,
                              scene_anchor *anchor)
{
    const scene_key key = key_member(attach_key, "joint");
    const wold_model *model = anchor->track->model;
    if (!model)
        return KEY_BAD_VALUE(
            &key, "cannot be chosen: the object is a shape or a cache, which has no joints");
    IO_TRY(scene_find_part(&key, "node", wanted, model, wold_model_get_info(model)->node_count,
                           wold_model_get_node_name, &anchor->joint));
    anchor->has_joint = true;
    const clip_blend blend = timeline_at(&anchor->track->timeline, 0);
    const wold_model_pose_desc pose = pose_of_blend(&blend);
    named_file_log context = {&key, .may_be_missing = false};
    return wold_model_locate_node(model, &pose, anchor->joint, named_file_log_of(&context),
                                  &anchor->joint_at_start);
}

static wold_result make_anchor(linker *in, const scene_key *owner, const attach_settings *settings,
                               scene_anchor *anchor)
{
    if (!settings->to.given)
        return WOLD_OK;
    const scene_key key = key_member(owner, "attach");
    const scene_key joint = key_member(&key, "joint");
    anchor->is_upright = settings->upright;
    anchor->track = scene_vehicle_named(in->file, settings->to.name);
    if (anchor->track)
        return settings->joint.given ? KEY_BAD_VALUE(&joint, "cannot be chosen on a vehicle")
                                     : WOLD_OK;
    uint32_t parent;
    IO_TRY(find_object(in, &key, settings->to, &parent));
    IO_TRY(refuse_cycle(in, &key, parent));
    if (in->chain_length > MAX_ATTACHMENT_DEPTH)
        return refuse_depth(&key);
    IO_TRY(make_track(in, parent));
    anchor->track = in->file->objects[parent].track;
    anchor->is_scaled = settings->scaled;
    if (anchor->track->depth == MAX_ATTACHMENT_DEPTH)
        return refuse_depth(&key);
    return settings->joint.given ? find_joint(&key, settings->joint, anchor) : WOLD_OK;
}

static bool is_animated(const wold_scene_file *file, const object_settings *settings)
{
    const bool is_the_input = file->source.bare_model && settings == file->settings.objects.values;
    return settings->model && (settings->animation.given || is_the_input);
}

const wold_heightfield *scene_ground_for(const wold_scene_file *file, const scene_key *owner,
                                         bool on_ground, const attach_settings *attach)
{
    const scene_key key = key_member(owner, "on_ground");
    if (on_ground && !file->terrain.field)
        KEY_IGNORED(&key, "has no effect without a terrain");
    else if (on_ground && attach->to.given)
        KEY_IGNORED(&key, "has no effect with attach");
    return on_ground && !attach->to.given ? file->terrain.field : NULL;
}

static void warn_if_off_ground(const scene_key *key, const scene_track *track)
{
    const double *at = track->start.position_m;
    double y_m;
    if (track->path.ground && !track->moves &&
        !wold_heightfield_height(track->path.ground, at[0], at[2], &y_m))
        KEY_IGNORED(key, "is on_ground, but there is no ground at x = %g, z = %g", at[0], at[2]);
}

static wold_result fill_track(const wold_scene_file *file, const scene_key *key, scene_track *track)
{
    const object_settings *settings = track->settings;
    const path_owner owner = {
        .at = {vector_of(settings->position), vector_of(settings->rotation), {{NAN, NAN, NAN}}, 0},
        .front = {{0, 0, 1}},
        .ground = scene_ground_for(file, key, settings->on_ground, &settings->attach)};
    if (!path_make(&settings->path, &owner, &track->path))
        return IO_OUT_OF_MEMORY(&file->source.to);
    const scene_key animation = key_member(key, "animation");
    if (is_animated(file, settings))
        IO_TRY(timeline_make(&animation, &settings->animation, track->model, &track->timeline));

    const scene_track *parent = track->anchor.track;
    const wold_transform base = anchor_frame_at_start(&track->anchor);
    track->start = track_frame(track, &base, 0);
    track->depth = parent ? parent->depth + 1 : 0;
    track->moves = track->is_vehicle || track->path.count > 1 || anchor_moves(&track->anchor);
    track->is_hidden = settings->hidden || (parent && parent->is_hidden);
    warn_if_off_ground(key, track);
    return WOLD_OK;
}

static wold_result make_track(linker *in, uint32_t index)
{
    wold_scene_file *file = in->file;
    scene_object *object = &file->objects[index];
    if (object->track)
        return WOLD_OK;
    const scene_key root = key_root(&file->source);
    const scene_key list = key_member(&root, "objects");
    const scene_key key = key_item(&list, index);
    scene_anchor anchor = {0};
    in->chain[in->chain_length++] = index;
    IO_TRY(make_anchor(in, &key, &object->settings->attach, &anchor));
    in->chain_length--;

    scene_track *track = malloc(sizeof *track);
    if (!track)
        return IO_OUT_OF_MEMORY(&file->source.to);
    *track = (scene_track){.settings = object->settings,
                           .model = scene_model_of(file, object),
                           .anchor = anchor,
                           .index = file->track_count};
    object->track = file->tracks[file->track_count++] = track;
    IO_TRY(fill_track(file, &key, track));
    object->transform = scene_sized(object->settings, &track->start);
    return WOLD_OK;
}

static wold_result make_vehicle_tracks(wold_scene_file *file, const scene_key *root)
{
    const scene_key list = key_member(root, "vehicles");
    for (uint32_t i = 0; i < file->settings.vehicles.count; i++) {
        scene_vehicle *vehicle = &file->vehicles[i];
        const char *name = vehicle->settings->object.name;
        const scene_key key = key_item(&list, i), name_key = key_member(&key, "name");
        bool is_taken = scene_vehicle_named(file, name) != NULL;
        for (uint32_t j = 0; name && j < file->object_count; j++) {
            const char *other = file->objects[j].settings->name;
            is_taken |= other && strcmp(other, name) == 0;
        }
        if (is_taken)
            return KEY_BAD_VALUE(&name_key, "\"%s\" is also an object's or another vehicle's",
                                 name);
        scene_track *track = malloc(sizeof *track);
        if (!track)
            return IO_OUT_OF_MEMORY(&file->source.to);
        *track = (scene_track){
            .settings = &vehicle->start, .index = file->track_count, .is_vehicle = true};
        vehicle->track = file->tracks[file->track_count++] = track;
        IO_TRY(fill_track(file, &key, track));
    }
    return WOLD_OK;
}

static wold_result link_lights(linker *in, const scene_key *root)
{
    wold_scene_file *file = in->file;
    const scene_key list = key_member(root, "lights");
    const light_settings *lights = file->settings.lights.values;
    for (uint32_t i = 0; i < file->settings.lights.count; i++) {
        const bool on_ground = lights[i].on_ground && lights[i].type != WOLD_LIGHT_DIRECTIONAL;
        const scene_key key = key_item(&list, i);
        const scene_track **watched = &file->light_pointers[i].watched;
        if (lights[i].type == WOLD_LIGHT_SPOT)
            IO_TRY(scene_find_watched(file, &key, lights[i].watch, watched));
        if (!lights[i].path.keys.given && !lights[i].attach.to.given && !on_ground && !*watched)
            continue;
        const bool has_front = lights[i].type != WOLD_LIGHT_POINT;
        const path_owner owner = {
            .at = {vector_of(lights[i].position), {{0}}, {{NAN, NAN, NAN}}, 0},
            .front = has_front ? vector_of(lights[i].direction) : (vector){{0, -1, 0}},
            .ground = scene_ground_for(file, &key, on_ground, &lights[i].attach),
            .rotation_turns_front = true};
        IO_TRY(make_anchor(in, &key, &lights[i].attach, &file->light_pointers[i].anchor));
        if (!path_make(&lights[i].path, &owner, &file->light_pointers[i].path))
            return IO_OUT_OF_MEMORY(&file->source.to);
    }
    return WOLD_OK;
}

static wold_result link_emitters(linker *in, const scene_key *root)
{
    const scene_key list = key_member(root, "emitters");
    for (uint32_t i = 0; i < in->file->settings.emitters.count; i++) {
        const scene_key key = key_item(&list, i);
        scene_track *track = &in->file->emitters[i].track;
        IO_TRY(make_anchor(in, &key, &track->settings->attach, &track->anchor));
        const scene_track *carrier = track;
        while (carrier->anchor.track)
            carrier = carrier->anchor.track;
        /* Its particles need its place at any earlier time. */
        if (carrier->is_vehicle)
            return KEY_BAD_VALUE(&key,
                                 "cannot ride on a vehicle, whose way is not known in advance");
        IO_TRY(fill_track(in->file, &key, track));
    }
    return WOLD_OK;
}

static wold_result link_cameras(linker *in, const scene_key *root)
{
    wold_scene_file *file = in->file;
    const setting_items *named = &file->settings.cameras;
    const scene_key list = key_member(root, "cameras");
    for (uint32_t i = 0; i < named->count; i++) {
        const scene_key key = key_member(&list, named->names[i]);
        IO_TRY(make_anchor(in, &key, &((const camera_settings *)named->values)[i].attach,
                           &file->named_camera_anchors[i]));
    }
    const scene_key key = key_member(root, "camera");
    return make_anchor(in, &key, &file->settings.camera.attach, &file->camera.pointer.anchor);
}

static wold_result link_dissolve(linker *in, const scene_key *root)
{
    wold_scene_file *file = in->file;
    const dissolve_settings *settings = &file->settings.dissolve;
    if (!settings->target.object.given)
        return WOLD_OK;
    const scene_key dissolve = key_member(root, "dissolve");
    const scene_key key = key_member(&dissolve, "target");
    uint32_t index;
    IO_TRY(find_object(in, &key, settings->target.object, &index));
    IO_TRY(make_track(in, index));
    const scene_object *object = &file->objects[index];
    file->dissolve_track = object->track;
    if (object->model != SCENE_NONE && !is_given(settings->offset[0])) {
        const wold_model_scene *scene =
            wold_model_get_scene(scene_model_of(file, object), object->scene);
        file->dissolve_point =
            vector_times(vector_add(vector_of(scene->min_m), vector_of(scene->max_m), 1), 0.5);
    }
    const wold_cache_info *cache = wold_cache_get_info(object->cache);
    if (cache && !is_given(settings->offset[0]))
        file->dissolve_point =
            vector_times(vector_add(vector_of(cache->min_m), vector_of(cache->max_m), 1), 0.5);
    return WOLD_OK;
}

static wold_result link_all(linker *in)
{
    const wold_scene_file *file = in->file;
    const scene_key root = key_root(&file->source);
    IO_TRY(make_vehicle_tracks(in->file, &root));
    for (uint32_t i = 0; i < file->object_count; i++) {
        const object_settings *settings = file->objects[i].settings;
        if (settings->path.keys.given || settings->attach.to.given || settings->on_ground ||
            settings->bends_grass > 0 || is_animated(file, settings))
            IO_TRY(make_track(in, i));
    }
    IO_TRY(link_lights(in, &root));
    IO_TRY(link_emitters(in, &root));
    IO_TRY(link_cameras(in, &root));
    return link_dissolve(in, &root);
}

wold_result scene_link_tracks(wold_scene_file *file)
{
    const scene_settings *settings = &file->settings;
    file->tracks =
        calloc((size_t)file->object_count + settings->vehicles.count + 1, sizeof *file->tracks);
    file->light_pointers = calloc((size_t)settings->lights.count + 1, sizeof *file->light_pointers);
    file->named_camera_anchors =
        calloc((size_t)settings->cameras.count + 1, sizeof *file->named_camera_anchors);
    if (!file->tracks || !file->light_pointers || !file->named_camera_anchors)
        return IO_OUT_OF_MEMORY(&file->source.to);
    linker in = {.file = file};
    const wold_result result = link_all(&in);
    json_decref(in.names);
    return result;
}

void scene_free_tracks(wold_scene_file *file)
{
    for (uint32_t i = 0; i < file->track_count; i++) {
        free(file->tracks[i]->path.keys);
        free(file->tracks[i]->timeline.cues);
        free(file->tracks[i]);
    }
    for (uint32_t i = 0; file->light_pointers && i < file->settings.lights.count; i++)
        free(file->light_pointers[i].path.keys);
    free(file->tracks);
    free(file->light_pointers);
    free(file->named_camera_anchors);
}
