/* Puts the library's templates into the world. */
#include <math.h>
#include <stdio.h>

#include "thing_references.h"
#include "thing_templates.h"

#define LOOK_AHEAD_M 10

static json_t *point_of(triple point_m, bool has_y)
{
    json_t *x = number_of(point_m.at[0], ROUND_LENGTH), *z = number_of(point_m.at[2], ROUND_LENGTH);
    return has_y ? json_pack("[ooo]", x, number_of(point_m.at[1], ROUND_LENGTH), z)
                 : json_pack("[oo]", x, z);
}

static bool put_place(const document *doc, thing_kind kind, json_t *entry, triple spot_m,
                      double lift_m, bool on_ground)
{
    if (entry_says(entry, "effect", "rain") || entry_says(entry, "effect", "snow"))
        return true; /* they fall around the camera */
    on_ground = on_ground && wold_scene_file_heightfield(document_file(doc));
    if (kind == THING_CLEARING || kind == THING_VEHICLE || (kind == THING_WATER && on_ground))
        return json_object_set_new(entry, "position", point_of(spot_m, false)) == 0;
    if (kind == THING_WATER) {
        /* On a floor, it digs nothing, and lies just clear of it. */
        json_object_del(entry, "depth");
        json_object_del(entry, "bank");
        lift_m = 0.05;
    }
    const bool follows = on_ground && kind != THING_FOG_VOLUME;
    spot_m.at[1] = lift_m + (follows ? 0 : spot_m.at[1]);
    const triple ahead_m = triple_add(spot_m, (triple){{0, 0, -1}}, LOOK_AHEAD_M);
    return json_object_set_new(entry, "position", point_of(spot_m, true)) == 0 &&
           (kind != THING_CAMERA ||
            json_object_set_new(entry, "look_at", point_of(ahead_m, true)) == 0) &&
           (!follows || json_object_set_new(entry, "on_ground", json_true()) == 0);
}

bool thing_place_entry(document *doc, thing_kind kind, json_t *entry, const char *name,
                       const double spot_m[3], double lift_m, bool on_ground, thing *added)
{
    if (!isfinite(triple_length(triple_of(spot_m)))) {
        json_decref(entry);
        return document_refuse(doc, "the place for it is not finite");
    }
    char free_name[THING_NAME_BYTES];
    things_make_name(doc, kind, name, free_name);
    json_t *named = json_pack("{ss}", "name", free_name);
    if (json_object_update_new(named, entry) != 0 ||
        !put_place(doc, kind, named, triple_of(spot_m), lift_m, on_ground)) {
        json_decref(named);
        return document_lacks_memory(doc);
    }
    return things_append(doc, kind, named, added);
}

/* One that the file has under that name is used as it is. */
static bool provide_material(document *doc, const json_t *entry)
{
    const char *name = entry_text(entry, "material");
    char key[DOCUMENT_KEY_BYTES];
    if (!name || !key_of_member("/materials", name, key) || document_get(doc, key))
        return true;
    json_t *material = template_parse(template_material(name));
    return material ? document_set(doc, key, material) : document_lacks_memory(doc);
}

static bool is_not_named_so(document *doc, const reference *r, void *name)
{
    return !r->is_by_name || r->target.kind != THING_OBJECT ||
           strcmp(thing_name(doc, r->target), name) != 0;
}

/* Parts share their names, unless a vehicle or a reference needs one for itself. */
static void name_part(document *doc, const json_t *part, char name[THING_NAME_BYTES])
{
    snprintf(name, THING_NAME_BYTES, "%s", entry_text(part, "name"));
    if (things_name_vehicle(doc, name) || !references_visit(doc, is_not_named_so, name))
        things_make_name(doc, THING_OBJECT, entry_text(part, "name"), name);
}

static bool add_part(document *doc, const char *text, thing root)
{
    json_t *part = template_parse(text);
    if (!part)
        return document_lacks_memory(doc);
    char name[THING_NAME_BYTES];
    name_part(doc, part, name);
    if (json_object_update_new(part, json_pack("{ss s{ss sb}}", "name", name, "attach", "to",
                                               thing_name(doc, root), "scaled", true)) != 0) {
        json_decref(part);
        return document_lacks_memory(doc);
    }
    thing added;
    return things_append(doc, entry_has(part, "type") ? THING_LIGHT : THING_OBJECT, part, &added) &&
           provide_material(doc, thing_entry(doc, added));
}

static bool add(document *doc, const recipe *from, const double spot_m[3], bool on_ground,
                thing *root)
{
    const thing_kind kind = from->offered.kind;
    if ((kind == THING_CLEARING || kind == THING_VEHICLE) && !document_get(doc, "/terrain"))
        return document_refuse(doc, "a %s needs a terrain, and this world has none",
                               kind == THING_CLEARING ? "clearing" : "vehicle");
    if (!thing_place_entry(doc, kind, template_parse(from->entry), from->offered.name, spot_m,
                           from->lift_m, on_ground, root) ||
        !provide_material(doc, thing_entry(doc, *root)))
        return false;
    for (const char *const *part = from->parts; part && *part; part++)
        if (!add_part(doc, *part, *root))
            return false;
    return true;
}

bool thing_add(document *doc, const thing_template *what, const double spot_m[3], bool on_ground,
               thing *added)
{
    const recipe *from = template_recipe(what);
    if (!from)
        return document_refuse(doc, "the library has no such template");
    char name[64];
    snprintf(name, sizeof name, "Add %s", what->name);
    document_begin(doc, name);
    thing root = {0};
    const bool went_well = document_finish(doc, add(doc, from, spot_m, on_ground, &root));
    if (went_well && added)
        *added = root;
    return went_well;
}
