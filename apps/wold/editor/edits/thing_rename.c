#include "text.h"
#include "thing_references.h"

typedef struct renaming {
    thing which;
    const char *name;
} renaming;

static bool is_same(thing a, thing b)
{
    return a.kind == b.kind && a.index == b.index;
}

static bool refuse_taken(document *doc, const char *name)
{
    return document_refuse(doc, "the name \"%s\" is taken; choose another", name);
}

/* Objects may share a name, as long as nothing goes by it. */
static bool check_reference(document *doc, const reference *r, void *user)
{
    const renaming *to = user;
    if (!r->is_by_name)
        return true;
    const bool is_its = is_same(r->target, to->which);
    if (is_its && !*to->name && r->role == REFERENCE_ATTACH && to->which.kind == THING_VEHICLE)
        return document_refuse(doc, "a vehicle needs a name while something is attached to it");
    const bool clashes = is_its ? things_use_name(doc, to->which.kind, to->name)
                                : r->target.kind == to->which.kind &&
                                      strcmp(thing_name(doc, r->target), to->name) == 0;
    return !*to->name || !clashes || refuse_taken(doc, to->name);
}

static bool check_name(document *doc, renaming *to)
{
    const thing_kind kind = to->which.kind;
    char key[DOCUMENT_KEY_BYTES];
    if (!text_is_utf8(to->name))
        return document_refuse(doc, "a name must be UTF-8 text");
    if (kind == THING_CAMERA && !*to->name)
        return document_refuse(doc, "a camera needs a name");
    if (kind == THING_CAMERA && !key_of_member("/cameras", to->name, key))
        return document_refuse(doc, "the camera's name is too long");
    const bool is_taken = kind == THING_OBJECT ? things_name_vehicle(doc, to->name)
                                               : (kind == THING_VEHICLE || kind == THING_CAMERA) &&
                                                     things_use_name(doc, kind, to->name);
    return is_taken ? refuse_taken(doc, to->name) : references_visit(doc, check_reference, to);
}

static bool follow(document *doc, const reference *r, void *user)
{
    const renaming *to = user;
    return !r->is_by_name || !is_same(r->target, to->which) ||
           reference_point_at(doc, r, *to->name ? to->name : NULL, to->which.index);
}

/* It keeps its place among `cameras`. The lone one becomes the first of them, and is chosen. */
static bool rename_camera(document *doc, const renaming *to)
{
    const uint32_t first = things_first_named_camera(doc);
    const bool is_lone = to->which.index < first;
    if (is_lone && entry_has(thing_entry(doc, to->which), "use"))
        return document_refuse(doc, "this camera only changes another; rename that one");
    json_t *cameras = json_object();
    for (thing t = {THING_CAMERA, is_lone ? 0 : first}; t.index < things_count(doc, THING_CAMERA);
         t.index++) {
        const char *name = is_same(t, to->which) ? to->name : thing_name(doc, t);
        if (json_object_set_new(cameras, name, entry_copy(thing_entry(doc, t))) != 0) {
            json_decref(cameras);
            return document_lacks_memory(doc);
        }
    }
    const reference choice = {.role = REFERENCE_USE, .key = "/camera"};
    return document_set(doc, "/cameras", cameras) &&
           (!is_lone || reference_point_at(doc, &choice, to->name, 0));
}

static bool rename_entry(document *doc, const renaming *to)
{
    json_t *entry = entry_copy(thing_entry(doc, to->which));
    if (!*to->name) {
        json_object_del(entry, "name");
    } else if (json_object_set_new(entry, "name", json_string(to->name)) != 0) {
        json_decref(entry);
        return document_lacks_memory(doc);
    }
    return thing_replace_entry(doc, to->which, entry);
}

bool thing_rename(document *doc, thing which, const char *name)
{
    if (!thing_require(doc, which))
        return false;
    const char *was = thing_name(doc, which);
    renaming to = {which, name};
    if (strcmp(was ? was : "", name) == 0)
        return true;
    if (!check_name(doc, &to))
        return false;
    things_begin_edit(doc, "Rename", &which, 1);
    return document_finish(
        doc, references_visit(doc, follow, &to) &&
                 (which.kind == THING_CAMERA ? rename_camera(doc, &to) : rename_entry(doc, &to)));
}
