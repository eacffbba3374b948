/* Where in the file each kind of thing is, and what each thing is called. */
#include <ctype.h>
#include <stdio.h>

#include "os.h"
#include "thing_entry.h"
#include "thing_references.h"

#define ALL                                                                                        \
    {                                                                                              \
        true, true, true                                                                           \
    }
#define NONE                                                                                       \
    {                                                                                              \
        false, false, false                                                                        \
    }
#define UPRIGHT                                                                                    \
    {                                                                                              \
        false, true, false                                                                         \
    }
#define LEVEL                                                                                      \
    {                                                                                              \
        true, false, true                                                                          \
    }

static const thing_kind_info kinds[THING_KIND_COUNT] = {
    [THING_OBJECT] = {"/objects", "Object", "Objects", ALL, ALL},
    [THING_LIGHT] = {"/lights", "Light", "Lights", {true, true, false}, NONE},
    [THING_DECAL] = {"/decals", "Decal", "Decals", ALL, ALL},
    [THING_PROBE] = {"/probes", "Probe", "Probes", ALL, ALL},
    [THING_FOG_VOLUME] = {"/fog/volumes", "Fog volume", "Fog volumes", ALL, ALL},
    [THING_EMITTER] = {"/emitters", "Emitter", "Emitters", ALL, ALL},
    [THING_WATER] = {"/water", "Water", "Water", UPRIGHT, LEVEL},
    [THING_VEHICLE] = {"/vehicles", "Vehicle", "Vehicles", UPRIGHT, NONE},
    [THING_CLEARING] = {"/terrain/clearings", "Clearing", "Clearings", UPRIGHT, LEVEL},
    [THING_ROAD] = {"/terrain/roads", "Road", "Roads", UPRIGHT, NONE},
    [THING_CAMERA] = {"/cameras", "Camera", "Cameras", {true, true, false}, NONE}};

const thing_kind_info *thing_kind_describe(thing_kind kind)
{
    return (unsigned)kind < THING_KIND_COUNT ? &kinds[kind] : NULL;
}

uint32_t things_first_named_camera(const document *doc)
{
    const json_t *lone = document_get(doc, "/camera");
    return entry_has(lone, "position") || entry_has(lone, "path") || entry_has(lone, "attach");
}

uint32_t things_count(const document *doc, thing_kind kind)
{
    if (!thing_kind_describe(kind))
        return 0;
    const json_t *list = document_get(doc, kinds[kind].list_key);
    return kind == THING_CAMERA ? things_first_named_camera(doc) + (uint32_t)json_object_size(list)
                                : (uint32_t)json_array_size(list);
}

/* Null for the lone camera, and past the last. */
static const char *camera_name(const document *doc, uint32_t index)
{
    json_t *cameras = json_object_get(document_get(doc, ""), "cameras");
    uint32_t at = things_first_named_camera(doc);
    for (void *member = json_object_iter(cameras); member;
         member = json_object_iter_next(cameras, member))
        if (at++ == index)
            return json_object_iter_key(member);
    return NULL;
}

static bool is_lone_camera(const document *doc, thing which)
{
    return which.kind == THING_CAMERA && which.index < things_first_named_camera(doc);
}

const json_t *thing_entry(const document *doc, thing which)
{
    if (!thing_kind_describe(which.kind))
        return NULL;
    if (is_lone_camera(doc, which))
        return document_get(doc, "/camera");
    const json_t *list = document_get(doc, kinds[which.kind].list_key);
    return which.kind == THING_CAMERA ? json_object_get(list, camera_name(doc, which.index))
                                      : json_array_get(list, which.index);
}

const char *thing_name(const document *doc, thing which)
{
    return which.kind == THING_CAMERA ? camera_name(doc, which.index)
                                      : entry_text(thing_entry(doc, which), "name");
}

bool key_of_member(const char *parent, const char *name, char key[DOCUMENT_KEY_BYTES])
{
    size_t length = (size_t)snprintf(key, DOCUMENT_KEY_BYTES, "%s/", parent);
    for (; *name && length + 3 <= DOCUMENT_KEY_BYTES; name++) {
        if (*name == '~' || *name == '/') {
            key[length++] = '~';
            key[length++] = *name == '~' ? '0' : '1';
        } else {
            key[length++] = *name;
        }
        key[length] = '\0';
    }
    return *name == '\0';
}

bool thing_find_key(const document *doc, thing which, char key[DOCUMENT_KEY_BYTES])
{
    bool is_there = thing_entry(doc, which) != NULL;
    if (is_there && is_lone_camera(doc, which))
        snprintf(key, DOCUMENT_KEY_BYTES, "/camera");
    else if (is_there && which.kind == THING_CAMERA)
        is_there = key_of_member("/cameras", camera_name(doc, which.index), key);
    else if (is_there)
        snprintf(key, DOCUMENT_KEY_BYTES, "%s/%u", kinds[which.kind].list_key, which.index);
    if (!is_there)
        snprintf(key, DOCUMENT_KEY_BYTES, "/nothing");
    return is_there;
}

/* One that the format has, such as "mud_spray". */
static void label_by_word(const char *word, const char *suffix, char *label, size_t size)
{
    snprintf(label, size, "%s%s", word, suffix);
    label[0] = (char)toupper((unsigned char)label[0]);
    for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_'))
        *gap = ' ';
}

static void drop_cut_character(char *text)
{
    size_t start = strlen(text), following = 0;
    for (; start > 0 && ((unsigned char)text[start - 1] & 0xC0) == 0x80; start--)
        following++;
    const unsigned char lead = start > 0 ? (unsigned char)text[start - 1] : 0;
    const size_t needed = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : lead >= 0xC0;
    if (following < needed)
        text[start - 1] = '\0';
}

void thing_label(const document *doc, thing which, char *label, size_t size)
{
    if (size == 0)
        return;
    const json_t *entry = thing_entry(doc, which);
    const char *name = thing_name(doc, which), *file = entry_text(entry, "model");
    if (!file)
        file = json_string_value(group_member(json_object_get(entry, "cache"), "file"));
    if (!entry)
        label[0] = '\0';
    else if (name && *name)
        snprintf(label, size, "%s", name);
    else if (file)
        snprintf(label, size, "%s", os_file_name(file));
    else if (entry_text(entry, "shape"))
        label_by_word(entry_text(entry, "shape"), which.kind == THING_FOG_VOLUME ? " of fog" : "",
                      label, size);
    else if (entry_text(entry, "type"))
        label_by_word(entry_text(entry, "type"), " light", label, size);
    else if (which.kind == THING_EMITTER && entry_effect(entry))
        label_by_word(entry_effect(entry), "", label, size);
    else
        snprintf(label, size, "%s", kinds[which.kind].singular);
    drop_cut_character(label);
}

static bool refuse_absent(document *doc, thing which)
{
    return thing_kind_describe(which.kind)
               ? document_refuse(doc, "%s[%u] is not there: the world has %u, counted from 0",
                                 kinds[which.kind].list_key + 1, which.index,
                                 things_count(doc, which.kind))
               : document_refuse(doc, "there is no such kind of thing");
}

bool thing_require(document *doc, thing which)
{
    char key[DOCUMENT_KEY_BYTES];
    if (!thing_entry(doc, which))
        return refuse_absent(doc, which);
    return thing_find_key(doc, which, key) ||
           document_refuse(doc, "the camera's name is too long to edit; shorten it in the file");
}

void things_begin_edit(document *doc, const char *verb, const thing *things, size_t count)
{
    char label[64], name[96];
    if (count == 1)
        thing_label(doc, things[0], label, sizeof label);
    else
        snprintf(label, sizeof label, "%u things", (unsigned)count);
    snprintf(name, sizeof name, "%s %s", verb, label);
    document_begin(doc, name);
}

bool thing_replace_entry(document *doc, thing which, json_t *entry)
{
    if (!entry)
        return document_lacks_memory(doc);
    /* So that shorthand stays when nothing has changed. */
    const json_t *stated = thing_entry(doc, which);
    const bool is_same =
        json_is_string(stated) ? json_object_size(entry) == 1 : json_equal(stated, entry) != 0;
    char key[DOCUMENT_KEY_BYTES];
    if (!is_same && thing_find_key(doc, which, key))
        return document_set(doc, key, entry);
    json_decref(entry);
    return is_same || refuse_absent(doc, which);
}

/* Its `name` becomes its key. */
static bool append_camera(document *doc, json_t *entry)
{
    char key[DOCUMENT_KEY_BYTES];
    const bool fits = key_of_member("/cameras", entry_text(entry, "name"), key);
    json_object_del(entry, "name");
    if (fits && references_prepare_for_camera(doc))
        return document_set(doc, key, entry);
    json_decref(entry);
    return !fits && document_refuse(doc, "the camera's name is too long");
}

bool things_append(document *doc, thing_kind kind, json_t *entry, thing *added)
{
    if (!entry)
        return document_lacks_memory(doc);
    *added = (thing){kind, things_count(doc, kind)};
    if (kind == THING_CAMERA)
        return append_camera(doc, entry);
    if (added->index == 0) {
        json_t *list = json_pack("[o]", entry);
        return list ? document_set(doc, kinds[kind].list_key, list) : document_lacks_memory(doc);
    }
    char key[DOCUMENT_KEY_BYTES];
    snprintf(key, sizeof key, "%s/-", kinds[kind].list_key);
    return document_insert(doc, key, entry);
}
