#include "thing_references.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define NUMBER_BYTES 12 /* a space, ten digits and the end */
#define NUMBERS_A_PASS 16384

/* As thing_name(), with the list of its kind at hand. */
static const char *name_in(const document *doc, const json_t *list, thing which)
{
    return which.kind == THING_CAMERA ? thing_name(doc, which)
                                      : entry_text(json_array_get(list, which.index), "name");
}

/* A carrier is most often just before its parts, so it looks backwards from `near`. */
static bool find_named(const document *doc, thing_kind kind, const char *name, uint32_t near,
                       thing *found)
{
    const json_t *list = document_get(doc, thing_kind_describe(kind)->list_key);
    const uint32_t count = things_count(doc, kind);
    for (uint32_t i = 0; i < count; i++) {
        const thing other = {kind, (near % count + count - i) % count};
        const char *its = name_in(doc, list, other);
        if (its && strcmp(its, name) == 0) {
            *found = other;
            return true;
        }
    }
    return false;
}

static bool resolve(const document *doc, thing_kind kind, const json_t *value, uint32_t near,
                    thing *found)
{
    if (json_is_string(value))
        return find_named(doc, kind, json_string_value(value), near, found);
    const double first = kind == THING_CAMERA ? things_first_named_camera(doc) : 0;
    const double index = first + json_number_value(value);
    const double end = kind == THING_CAMERA ? UINT32_MAX : things_count(doc, kind);
    if (!json_is_number(value) || index < first || index >= end)
        return false;
    *found = (thing){kind, (uint32_t)index};
    return true;
}

static bool resolve_carrier(const document *doc, const json_t *to, uint32_t near, thing *carrier)
{
    return (json_is_string(to) && resolve(doc, THING_VEHICLE, to, 0, carrier)) ||
           resolve(doc, THING_OBJECT, to, near, carrier);
}

bool thing_parent(const document *doc, thing which, thing *parent)
{
    const json_t *to = group_member(json_object_get(thing_entry(doc, which), "attach"), "to");
    return to && resolve_carrier(doc, to, which.index, parent);
}

bool thing_find_watched(const document *doc, thing which, thing *vehicle)
{
    const json_t *watch = json_object_get(thing_entry(doc, which), "watch");
    return watch && resolve(doc, THING_VEHICLE, watch, 0, vehicle);
}

thing thing_root(const document *doc, thing which)
{
    thing carrier;
    for (uint32_t i = 0;
         which.kind != THING_CAMERA && i < LONGEST_CHAIN && thing_parent(doc, which, &carrier); i++)
        which = carrier;
    return which;
}

bool things_name_vehicle(const document *doc, const char *name)
{
    thing found;
    return find_named(doc, THING_VEHICLE, name, 0, &found);
}

bool things_use_name(const document *doc, thing_kind kind, const char *name)
{
    thing found;
    if (kind == THING_OBJECT || kind == THING_VEHICLE)
        return find_named(doc, THING_OBJECT, name, 0, &found) ||
               find_named(doc, THING_VEHICLE, name, 0, &found);
    return find_named(doc, kind, name, 0, &found);
}

/* Without the " 2" of "House 2", and short enough to take any number. */
static size_t stem_bytes(const char *name)
{
    const size_t whole = strlen(name);
    size_t bytes = whole;
    while (bytes > 0 && isdigit((unsigned char)name[bytes - 1]))
        bytes--;
    bytes = bytes > 1 && bytes < whole && name[bytes - 1] == ' ' ? bytes - 1 : whole;
    while (bytes > THING_NAME_BYTES - NUMBER_BYTES || ((unsigned char)name[bytes] & 0xC0) == 0x80)
        bytes--;
    return bytes;
}

/* Marks those numbers from `first` on that follow the stem and a space in a name of that kind. */
static void mark_numbers(const document *doc, thing_kind kind, const char *stem, uint32_t first,
                         bool is_used[NUMBERS_A_PASS])
{
    const json_t *list = document_get(doc, thing_kind_describe(kind)->list_key);
    const size_t bytes = strlen(stem);
    const uint32_t count = things_count(doc, kind);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = name_in(doc, list, (thing){kind, i});
        if (!name || strncmp(name, stem, bytes) != 0 || name[bytes] != ' ')
            continue;
        char *end;
        const unsigned long number = strtoul(name + bytes, &end, 10);
        if (!*end && number >= first && number - first < NUMBERS_A_PASS)
            is_used[number - first] = true;
    }
}

/* Trying one number after another would take minutes to copy a thousand things. */
static uint32_t first_free_number(const document *doc, thing_kind kind, const char *stem)
{
    for (uint32_t first = 2;; first += NUMBERS_A_PASS) {
        bool is_used[NUMBERS_A_PASS] = {false};
        mark_numbers(doc, kind, stem, first, is_used);
        if (kind == THING_OBJECT || kind == THING_VEHICLE)
            mark_numbers(doc, kind == THING_OBJECT ? THING_VEHICLE : THING_OBJECT, stem, first,
                         is_used);
        for (uint32_t i = 0; i < NUMBERS_A_PASS; i++)
            if (!is_used[i])
                return first + i;
    }
}

void things_make_name(const document *doc, thing_kind kind, const char *wanted,
                      char name[THING_NAME_BYTES])
{
    const bool fits = snprintf(name, THING_NAME_BYTES, "%s", wanted) < THING_NAME_BYTES;
    if (fits && !things_use_name(doc, kind, name))
        return;
    const size_t stem = stem_bytes(wanted);
    name[stem] = '\0';
    const uint32_t number = first_free_number(doc, kind, name);
    snprintf(name + stem, NUMBER_BYTES, " %u", number);
}

typedef struct visitor {
    document *doc;
    bool (*visit)(document *doc, const reference *r, void *user);
    void *user;
} visitor;

static bool visit_role(const visitor *v, const char *owner_key, thing owner, reference_role role)
{
    static const struct {
        const char *group, *shorthand;
        thing_kind target;
    } roles[] = {[REFERENCE_ATTACH] = {"attach", "to", THING_OBJECT},
                 [REFERENCE_WATCH] = {"watch", "", THING_VEHICLE},
                 [REFERENCE_DISSOLVE] = {"dissolve", "target", THING_OBJECT},
                 [REFERENCE_USE] = {"camera", "use", THING_CAMERA}};
    const json_t *group = json_object_get(document_get(v->doc, owner_key), roles[role].group);
    const json_t *value = group_member(group, roles[role].shorthand);
    if (!value)
        return true;
    reference r = {.role = role, .owner = owner, .is_by_name = json_is_string(value)};
    if (role == REFERENCE_ATTACH ? !resolve_carrier(v->doc, value, owner.index, &r.target)
                                 : !resolve(v->doc, roles[role].target, value, 0, &r.target))
        return true;
    snprintf(r.key, sizeof r.key, "%s/%s%s%s", owner_key, roles[role].group,
             value == group ? "" : "/", value == group ? "" : roles[role].shorthand);
    return v->visit(v->doc, &r, v->user);
}

bool references_visit(document *doc, bool (*visit)(document *doc, const reference *r, void *user),
                      void *user)
{
    static const thing_kind owners[] = {THING_OBJECT, THING_LIGHT, THING_EMITTER, THING_CAMERA};
    const visitor v = {doc, visit, user};
    for (size_t i = 0; i < sizeof owners / sizeof *owners; i++) {
        for (thing owner = {owners[i], 0}; owner.index < things_count(doc, owner.kind);
             owner.index++) {
            char key[DOCUMENT_KEY_BYTES];
            if (thing_find_key(doc, owner, key) && (!visit_role(&v, key, owner, REFERENCE_ATTACH) ||
                                                    !visit_role(&v, key, owner, REFERENCE_WATCH)))
                return false;
        }
    }
    const thing nobody = {THING_KIND_COUNT, 0};
    return (things_first_named_camera(doc) || visit_role(&v, "/camera", nobody, REFERENCE_WATCH)) &&
           visit_role(&v, "", nobody, REFERENCE_DISSOLVE) &&
           visit_role(&v, "", nobody, REFERENCE_USE);
}

bool reference_point_at(document *doc, const reference *r, const char *name, uint32_t index)
{
    if (r->role == REFERENCE_USE)
        index -= things_first_named_camera(doc);
    json_t *value = name ? json_string(name) : json_integer(index);
    return value ? document_set(doc, r->key, value) : document_lacks_memory(doc);
}

static bool point_choice_at(document *doc, const char *name, uint32_t index)
{
    const reference alone = {.role = REFERENCE_USE, .key = "/camera"};
    const reference within = {.role = REFERENCE_USE, .key = "/camera/use"};
    return reference_point_at(doc, json_is_object(document_get(doc, "/camera")) ? &within : &alone,
                              name, index);
}

bool references_choose_camera(document *doc)
{
    const json_t *lone = document_get(doc, "/camera");
    const bool is_placed = things_first_named_camera(doc) > 0 || entry_has(lone, "azimuth") ||
                           entry_has(lone, "elevation");
    return group_member(lone, "use") || is_placed || things_count(doc, THING_CAMERA) == 0 ||
           point_choice_at(doc, thing_name(doc, (thing){THING_CAMERA, 0}), 0);
}

bool references_prepare_for_camera(document *doc)
{
    const json_t *use = group_member(document_get(doc, "/camera"), "use");
    const uint32_t count = things_count(doc, THING_CAMERA), first = things_first_named_camera(doc);
    /* Models' cameras are counted after the file's. */
    if (json_is_number(use) && first + json_number_value(use) >= count)
        return point_choice_at(doc, NULL, first + (uint32_t)json_number_value(use) + 1);
    return references_choose_camera(doc);
}
