/* Where paths and joints are at a time. The library alone knows their curves, so it is given a
 * small scene of boxes that stand in for them. */
#include <math.h>
#include <stdlib.h>

#include "thing_stance.h"

static void ignore_report(void *user, const wold_diagnostic *diagnostic)
{
    (void)user;
    (void)diagnostic;
}

/* Takes over `objects`. `doc` may be null if they name no file. */
static bool locate(const document *doc, json_t *objects, double time_s, wold_transform frames[2])
{
    const uint32_t count = (uint32_t)json_array_size(objects);
    json_t *scene =
        json_pack("{si s{si} so}", "version", 1, "environment", "luminance", 1, "objects", objects);
    char *text = json_dumps(scene, JSON_COMPACT);
    json_decref(scene);
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = (wold_log){ignore_report, NULL};
    desc.text = text;
    desc.base_folder = doc ? document_folder(doc) : NULL;
    desc.earlier = doc ? document_file(doc) : NULL;
    wold_scene_file *file = NULL;
    bool is_located = text && wold_scene_file_open(&desc, &file) == WOLD_OK;
    for (uint32_t i = 0; is_located && i < count; i++) {
        wold_placed_object placed = wold_placed_object_defaults();
        is_located = wold_scene_file_get_object(file, i, time_s, &placed) == WOLD_OK;
        frames[i] = placed.transform;
    }
    wold_scene_file_close(file);
    free(text);
    return is_located;
}

bool motion_of_joint(const document *doc, const json_t *object, json_t *joint, double time_s,
                     wold_transform *frame)
{
    wold_transform frames[2] = {0};
    const bool is_located = locate(doc,
                                   json_pack("[{sO sO* sO*} {ss s{si sO sb}}]", "model",
                                             json_object_get(object, "model"), "scene",
                                             json_object_get(object, "scene"), "animation",
                                             json_object_get(object, "animation"), "shape", "box",
                                             "attach", "to", 0, "joint", joint, "scaled", true),
                                   time_s, frames);
    *frame = frames[1];
    return is_located;
}

/* False if the key leaves it to its rotation. */
static bool find_look_at(const json_t *key, const path_owner *owner, triple *look_at_m)
{
    const bool takes_owners = owner->look_at_m && !entry_has(key, "rotation");
    *look_at_m = entry_triple(key, "look_at", takes_owners ? *owner->look_at_m : (triple){{0}});
    return takes_owners || entry_has(key, "look_at");
}

/* To the farthest point that a key looks at; below 0 if none does. */
static double reach_of(const json_t *keys, const path_owner *owner)
{
    double reach_m = -1;
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *key = json_array_get(keys, i);
        const triple position_m = entry_triple(key, "position", owner->position_m);
        triple look_at_m;
        if (find_look_at(key, owner, &look_at_m))
            reach_m = fmax(reach_m, triple_length(triple_add(look_at_m, position_m, -1)));
    }
    return reach_m;
}

static json_t *key_at(const json_t *key, triple at_m, triple angles_deg)
{
    return json_pack("{sf s[fff] s[fff]}", "time", entry_number(key, "time", 0), "position",
                     at_m.at[0], at_m.at[1], at_m.at[2], "rotation", angles_deg.at[0],
                     angles_deg.at[1], angles_deg.at[2]);
}

/* Takes over `keys`. */
static json_t *box_on(const json_t *entry, json_t *keys, bool faces)
{
    const json_t *path = json_object_get(entry, "path"), *smooth = json_object_get(path, "smooth");
    return json_pack("{ss s{so sb sb sb sb sb}}", "shape", "box", "path", "keys", keys, "loop",
                     entry_is_on(path, "loop"), "smooth", !json_is_false(smooth), "ease",
                     entry_is_on(path, "ease"), "face", faces, "pitch",
                     faces && entry_is_on(path, "pitch"));
}

/* One box that goes where the owner does, and one that goes where it looks. */
static json_t *boxes_on_path(const json_t *entry, const path_owner *owner, double reach_m)
{
    const json_t *keys = entry_path_keys(entry);
    const bool faces = entry_faces_its_way(entry);
    const triple unturned = {{0}};
    json_t *way = json_array(), *looks = json_array();
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *key = json_array_get(keys, i);
        const triple position_m = entry_triple(key, "position", owner->position_m);
        const triple angles_deg = entry_triple(key, "rotation", owner->rotation_deg);
        const wold_transform turn = turn_of_angles(owner->points ? angles_deg : unturned);
        triple look_at_m;
        if (!find_look_at(key, owner, &look_at_m))
            look_at_m =
                triple_add(position_m, triple_unit(frame_direction(&turn, owner->front)), reach_m);
        if (json_array_append_new(
                way, key_at(key, position_m, faces && owner->points ? unturned : angles_deg)) ||
            json_array_append_new(looks, key_at(key, look_at_m, unturned))) {
            json_decref(way);
            json_decref(looks);
            return NULL;
        }
    }
    return json_pack("[oo]", box_on(entry, way, faces), box_on(entry, looks, false));
}

bool motion_on_path(const json_t *entry, const path_owner *owner, double time_s, path_moment *now)
{
    *now =
        (path_moment){.position_m = owner->position_m, .turn = turn_of_angles(owner->rotation_deg)};
    if (!entry_path_keys(entry)) {
        now->looks_at = find_look_at(NULL, owner, &now->look_at_m);
        return true;
    }
    const double reach_m = reach_of(entry_path_keys(entry), owner);
    wold_transform frames[2] = {0};
    if (!locate(NULL, boxes_on_path(entry, owner, reach_m), time_s, frames))
        return false;
    now->position_m = triple_of(frames[0].position_m);
    now->look_at_m = triple_of(frames[1].position_m);
    now->looks_at = reach_m >= 0 && !entry_faces_its_way(entry);
    memcpy(now->turn.basis, frames[0].basis, sizeof now->turn.basis);
    return true;
}
