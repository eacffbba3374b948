/* Duplicates and deletes things with their parts, and keeps what refers to them right. */
#include <stdlib.h>

#include "thing_references.h"
#include "thing_stance.h"

#define LOOK_AHEAD_M 10.0
#define PARKING_BAY_M 4.0

typedef enum membership {
    MEMBER_NOT,
    MEMBER_CHOSEN,
    MEMBER_PART /* attached to one that is chosen, however indirectly */
} membership;

typedef struct member {
    membership how;
    bool is_named;  /* by a reference, so its copy needs another name */
    uint32_t index; /* of its copy; or its own, once the members are deleted */
} member;

/* Has an item for every thing in the world. */
typedef struct party {
    member *all, *of[THING_KIND_COUNT];
    uint32_t counts[THING_KIND_COUNT];
} party;

static member *member_of(const party *p, thing which)
{
    return &p->of[which.kind][which.index];
}

static bool rides_on_chosen(const document *doc, const party *p, thing which)
{
    for (uint32_t i = 0; i < LONGEST_CHAIN && thing_parent(doc, which, &which); i++)
        if (member_of(p, which)->how == MEMBER_CHOSEN)
            return true;
    return false;
}

/* Steps through all things, from {0, 0}: for (thing t = {0}; party_has(p, &t); t.index++). */
static bool party_has(const party *p, thing *which)
{
    while (which->kind < THING_KIND_COUNT && which->index >= p->counts[which->kind])
        *which = (thing){which->kind + 1, 0};
    return which->kind < THING_KIND_COUNT;
}

/* free() `all` afterwards, even if it refuses. */
static bool gather(document *doc, const thing *things, size_t count, party *p)
{
    *p = (party){0};
    for (size_t i = 0; i < count; i++)
        if (!thing_require(doc, things[i]))
            return false;
    size_t total = 0;
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++)
        total += p->counts[kind] = things_count(doc, kind);
    p->all = calloc(total + 1, sizeof *p->all);
    if (!p->all) {
        document_lacks_memory(doc);
        return false;
    }
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++)
        p->of[kind] = kind == 0 ? p->all : p->of[kind - 1] + p->counts[kind - 1];
    for (size_t i = 0; i < count; i++)
        member_of(p, things[i])->how = MEMBER_CHOSEN;
    for (thing t = {0}; party_has(p, &t); t.index++)
        if (t.kind != THING_CAMERA && member_of(p, t)->how == MEMBER_NOT &&
            rides_on_chosen(doc, p, t))
            member_of(p, t)->how = MEMBER_PART;
    return true;
}

static bool is_bay_free(const document *doc, thing vehicle, triple place_m)
{
    for (thing other = {THING_VEHICLE, 0}; other.index < vehicle.index; other.index++) {
        triple apart_m = triple_add(
            entry_triple(thing_entry(doc, other), "position", (triple){{0}}), place_m, -1);
        apart_m.at[1] = 0;
        if (triple_length(apart_m) < PARKING_BAY_M / 2)
            return false;
    }
    return true;
}

/* No two vehicles may start in one place, so the last goes to the nearest free one at its side. */
static bool park_aside(document *doc, thing vehicle)
{
    stance s;
    if (!stance_read(doc, vehicle, 0, &s))
        return thing_refuse_placeless(doc, vehicle);
    wold_transform placed = stance_transform(&s);
    const wold_heightfield *ground = wold_scene_file_heightfield(document_file(doc));
    for (uint32_t i = 2; i < 4 * (vehicle.index + 2); i++) {
        const uint32_t bays = i / 2;
        const triple place_m = triple_add(s.position_m, frame_axis(&s.turn, 0),
                                          bays * (i % 2 ? -PARKING_BAY_M : PARKING_BAY_M));
        if (is_bay_free(doc, vehicle, place_m) &&
            wold_heightfield_height(ground, place_m.at[0], place_m.at[2], &placed.position_m[1])) {
            placed.position_m[0] = place_m.at[0];
            placed.position_m[2] = place_m.at[2];
            return thing_set_pose(doc, vehicle, 0, &placed);
        }
    }
    return document_refuse(doc, "there is no room beside the vehicle for its copy");
}

/* A part keeps its name, such as "Roof", unless something goes by it. */
static bool append_copy(document *doc, const party *p, thing original)
{
    member *m = member_of(p, original);
    json_t *entry = entry_copy(thing_entry(doc, original));
    const char *wanted = thing_name(doc, original);
    if (!wanted && original.kind == THING_CAMERA)
        wanted = "Camera";
    json_object_del(entry, "id");
    json_object_del(entry, "use");
    if (wanted && (m->how == MEMBER_CHOSEN || m->is_named)) {
        char name[THING_NAME_BYTES];
        things_make_name(doc, original.kind, wanted, name);
        if (json_object_set_new(entry, "name", json_string(name)) != 0) {
            json_decref(entry);
            return document_lacks_memory(doc);
        }
    }
    thing copy = original;
    const bool is_added = things_append(doc, original.kind, entry, &copy);
    m->index = copy.index;
    return is_added && (copy.kind != THING_VEHICLE || park_aside(doc, copy));
}

static bool point_copy_at_copy(document *doc, const reference *r, void *user)
{
    const party *p = user;
    const bool is_of_a_copy =
        r->owner.kind < THING_KIND_COUNT && r->owner.index >= p->counts[r->owner.kind];
    if (!is_of_a_copy || r->target.index >= p->counts[r->target.kind] ||
        member_of(p, r->target)->how == MEMBER_NOT)
        return true;
    const thing copy = {r->target.kind, member_of(p, r->target)->index};
    return reference_point_at(doc, r, r->is_by_name ? thing_name(doc, copy) : NULL, copy.index);
}

static bool note_named(document *doc, const reference *r, void *user)
{
    (void)doc;
    if (r->is_by_name && r->target.kind == THING_OBJECT)
        member_of(user, r->target)->is_named = true;
    return true;
}

static bool duplicate(document *doc, party *p)
{
    references_visit(doc, note_named, p);
    for (thing t = {0}; party_has(p, &t); t.index++)
        if (member_of(p, t)->how != MEMBER_NOT && !append_copy(doc, p, t))
            return false;
    return references_visit(doc, point_copy_at_copy, p);
}

bool things_duplicate(document *doc, const thing *things, size_t count, thing *copies)
{
    party p;
    bool went_well = gather(doc, things, count, &p);
    if (went_well) {
        things_begin_edit(doc, "Duplicate", things, count);
        went_well = document_finish(doc, duplicate(doc, &p));
    }
    for (size_t i = 0; went_well && copies && i < count; i++)
        copies[i] = (thing){things[i].kind, member_of(&p, things[i])->index};
    free(p.all);
    return went_well;
}

static bool is_doomed(const party *p, thing which)
{
    return which.kind < THING_KIND_COUNT && which.index < p->counts[which.kind] &&
           member_of(p, which)->how != MEMBER_NOT;
}

/* Leaves it standing and looking as it does at time 0, without what is in the lost frame. */
static bool release_camera(document *doc, thing camera, bool loses_carrier)
{
    stance s;
    if (!stance_read(doc, camera, 0, &s))
        return true;
    const wold_transform placed = stance_transform(&s);
    const triple position_m = triple_of(placed.position_m), zero = {{0}};
    const triple look_at_m =
        triple_add(position_m, triple_unit(frame_axis(&placed, 2)), -LOOK_AHEAD_M);
    json_t *entry = entry_copy(thing_entry(doc, camera));
    bool is_put = entry != NULL;
    if (loses_carrier) {
        json_object_del(entry, "attach");
        json_object_del(entry, "path");
        json_object_del(entry, "on_ground");
        is_put = is_put && entry_put_triple(entry, "position", 3, position_m,
                                            triple_add(position_m, (triple){{1}}, 1), ROUND_LENGTH);
    }
    if (loses_carrier != s.watches && !entry_has(entry, "attach"))
        is_put =
            is_put && entry_put_triple(entry, "look_at", 3, above_ground(s.ground, look_at_m, -1),
                                       zero, ROUND_LENGTH);
    if (is_put)
        return thing_replace_entry(doc, camera, entry);
    json_decref(entry);
    return document_lacks_memory(doc);
}

/* While every index is still right. */
static bool release_cameras(document *doc, const party *p)
{
    for (thing camera = {THING_CAMERA, 0}; camera.index < p->counts[THING_CAMERA]; camera.index++) {
        thing other;
        if (thing_parent(doc, camera, &other) && is_doomed(p, other) &&
            !release_camera(doc, camera, true))
            return false;
        if (thing_find_watched(doc, camera, &other) && is_doomed(p, other) &&
            !release_camera(doc, camera, false))
            return false;
    }
    return true;
}

static bool mend_reference(document *doc, const reference *r, void *user)
{
    const party *p = user;
    const bool is_in_lone_camera = r->role == REFERENCE_USE && things_first_named_camera(doc) > 0;
    if (is_doomed(p, r->owner) || (is_in_lone_camera && is_doomed(p, (thing){THING_CAMERA, 0})))
        return true;
    if (is_doomed(p, r->target))
        return document_remove(doc, r->role == REFERENCE_DISSOLVE ? "/dissolve" : r->key);
    if (r->is_by_name)
        return true;
    uint32_t index = r->target.index;
    if (index < p->counts[r->target.kind])
        index = member_of(p, r->target)->index;
    else
        for (thing t = {THING_CAMERA, 0}; t.index < p->counts[THING_CAMERA]; t.index++)
            index -= is_doomed(p, t);
    return index == r->target.index || reference_point_at(doc, r, NULL, index);
}

static bool remove_if_empty(document *doc, const char *key)
{
    const json_t *value = document_get(doc, key);
    const bool is_empty = (json_is_array(value) || json_is_object(value)) &&
                          json_array_size(value) + json_object_size(value) == 0;
    return !is_empty || document_remove(doc, key);
}

static bool delete_members(document *doc, party *p)
{
    uint32_t kept[THING_KIND_COUNT] = {0};
    for (thing t = {0}; party_has(p, &t); t.index++)
        if (!is_doomed(p, t))
            member_of(p, t)->index = kept[t.kind]++;
    if (!release_cameras(doc, p) || !references_visit(doc, mend_reference, p))
        return false;
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++) {
        for (uint32_t after = p->counts[kind]; after > 0; after--) {
            const thing t = {kind, after - 1};
            char key[DOCUMENT_KEY_BYTES];
            if (is_doomed(p, t) && thing_find_key(doc, t, key) && !document_remove(doc, key))
                return false;
        }
        if (kept[kind] < p->counts[kind] &&
            (!remove_if_empty(doc, thing_kind_describe(kind)->list_key) ||
             (kind == THING_FOG_VOLUME && !remove_if_empty(doc, "/fog")) ||
             (kind == THING_CAMERA && !remove_if_empty(doc, "/camera"))))
            return false;
    }
    return kept[THING_CAMERA] < 2 || kept[THING_CAMERA] == p->counts[THING_CAMERA] ||
           references_choose_camera(doc);
}

bool things_delete(document *doc, const thing *things, size_t count)
{
    party p;
    bool went_well = gather(doc, things, count, &p);
    if (went_well) {
        things_begin_edit(doc, "Delete", things, count);
        went_well = document_finish(doc, delete_members(doc, &p));
    }
    free(p.all);
    return went_well;
}
