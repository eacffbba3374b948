/* Gives each name of a `class` its number. */
#include <ctype.h>
#include <stdlib.h>

#include "io/scene_file/mud.h"
#include "io/scene_file/name_index.h"

enum {
    OWN_CLASS_ROOM = WOLD_MAX_CLASS + 1 - WOLD_FIRST_OWN_CLASS,
    SHORTEST_TYPO = 4,
    LONG_NAME = 6
};

typedef struct numbering {
    wold_scene_file *file;
    const char *unlisted[OWN_CLASS_ROOM]; /* in the file's order, until all have been met */
    uint32_t unlisted_count, own_count;
} numbering;

static wold_result add_class(wold_scene_file *file, const char *name, uint32_t number)
{
    file->class_names[number] = name;
    return name_index_add(file, file->class_index, name, number);
}

static wold_result list_class(numbering *in, const scene_key *key, uint32_t number)
{
    wold_scene_file *file = in->file;
    const uint32_t built_in = name_index_find(file->class_index, key->name);
    if (built_in == number)
        return WOLD_OK;
    if (built_in != SCENE_NONE)
        return KEY_BAD_VALUE(key, "is built in as %u, and cannot be %u", built_in, number);
    if (!*key->name)
        return KEY_BAD_VALUE(key, "needs a name");
    if (number < WOLD_FIRST_OWN_CLASS)
        return KEY_BAD_VALUE(key,
                             "must be from %d to %d, not %u: the lower numbers are kept for "
                             "the built-in classes",
                             WOLD_FIRST_OWN_CLASS, WOLD_MAX_CLASS, number);
    if (file->class_names[number])
        return KEY_BAD_VALUE(key, "cannot be %u, which \"%s\" is already", number,
                             file->class_names[number]);
    in->own_count++;
    return add_class(file, key->name, number);
}

/* Any name is valid, so this is strict. In a short one another letter usually makes another word,
 * as with "glass" and "grass", and names that end in digits come in series. */
static bool is_likely_typo(const name_search *search)
{
    const char *name = search->wanted, *other = search->nearest;
    if (!other || search->distance != 1)
        return other && search->distance == 0;
    const size_t length = strlen(name), other_length = strlen(other);
    if (length < SHORTEST_TYPO || other_length < SHORTEST_TYPO ||
        isdigit((unsigned char)name[length - 1]) || isdigit((unsigned char)other[other_length - 1]))
        return false;
    return length >= LONG_NAME || length != other_length || strspn(name, other) == length;
}

static void warn_of_typo(const numbering *in, const scene_key *key, const char *name)
{
    name_search search = {.wanted = name};
    for (uint32_t i = 0; i <= WOLD_MAX_CLASS; i++)
        if (in->file->class_names[i])
            name_search_offer(&search, in->file->class_names[i]);
    for (uint32_t i = 0; i < in->unlisted_count; i++)
        name_search_offer(&search, in->unlisted[i]);
    if (is_likely_typo(&search))
        key_report(key, WOLD_SEVERITY_WARNING, WOLD_DIAGNOSTIC_BAD_VALUE,
                   "\"%s\" is a class of its own; did you mean \"%s\"? If not, list it in classes",
                   name, search.nearest);
}

static wold_result meet(numbering *in, scene_key owner, const char *name)
{
    if (!name)
        return WOLD_OK;
    const scene_key key = key_member(&owner, "class");
    const uint32_t number = name_index_find(in->file->class_index, name);
    if (number == WOLD_CLASS_SKY)
        return KEY_BAD_VALUE(&key, "cannot be \"%s\", which is where nothing is drawn", name);
    if (number != SCENE_NONE)
        return WOLD_OK;
    if (!*name || strlen(name) > SETTING_MAX_NAME_BYTES)
        return KEY_BAD_VALUE(&key, "must be a name of 1 to %d bytes", SETTING_MAX_NAME_BYTES);
    if (in->own_count++ == OWN_CLASS_ROOM)
        return KEY_FAIL(&key, WOLD_DIAGNOSTIC_LIMIT,
                        "\"%s\" is one class too many: a file may have %d of its own; to tell "
                        "single things apart, give each an id",
                        name, OWN_CLASS_ROOM);
    warn_of_typo(in, &key, name);
    in->unlisted[in->unlisted_count++] = name;
    return name_index_add(in->file, in->file->class_index, name, WOLD_FIRST_OWN_CLASS);
}

/* Of items that have `item_bytes` each, and the name at `offset`. */
static wold_result meet_each(numbering *in, scene_key list, const setting_items *items,
                             size_t item_bytes, size_t offset)
{
    for (uint32_t i = 0; i < items->count; i++) {
        const void *name = (const char *)items->values + i * item_bytes + offset;
        IO_TRY(meet(in, key_item(&list, i), *(const char *const *)name));
    }
    return WOLD_OK;
}

#define MEET_EACH(in, owner, holder, list, type, field)                                            \
    meet_each(in, key_member(owner, #list), &(holder)->list, sizeof(type), offsetof(type, field))

/* Hidden objects count, so that hiding one renumbers nothing. */
static wold_result meet_all(numbering *in, const scene_key *root)
{
    const scene_settings *scene = &in->file->settings;
    const terrain_settings *terrain = &scene->terrain;
    const scene_key ground = key_member(root, "terrain");
    IO_TRY(MEET_EACH(in, root, scene, objects, object_settings, class_name));
    IO_TRY(MEET_EACH(in, root, scene, vehicles, vehicle_settings, object.class_name));
    IO_TRY(MEET_EACH(in, root, scene, wheels, wheel_settings, object.class_name));
    IO_TRY(MEET_EACH(in, &ground, terrain, layers, layer_settings, class_name));
    IO_TRY(MEET_EACH(in, &ground, terrain, scatter, scatter_settings, object.class_name));
    return meet(in, key_member(&ground, "grass"), terrain->grass.class_name);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

wold_result scene_number_classes(wold_scene_file *file)
{
    file->class_index = json_object();
    for (uint32_t number = 0; number < WOLD_FIRST_OWN_CLASS; number++)
        if (wold_class_name(number))
            IO_TRY(add_class(file, wold_class_name(number), number));

    numbering in = {.file = file};
    const scene_key root = key_root(&file->source), list = key_member(&root, "classes");
    const setting_items *listed = &file->settings.classes;
    for (uint32_t i = 0; i < listed->count; i++) {
        const scene_key key = key_member(&list, listed->names[i]);
        IO_TRY(list_class(&in, &key, (uint32_t)((const class_settings *)listed->values)[i].number));
    }
    IO_TRY(meet_all(&in, &root));

    qsort(in.unlisted, in.unlisted_count, sizeof *in.unlisted, compare_names);
    uint32_t next = 0;
    for (uint32_t number = WOLD_FIRST_OWN_CLASS;
         number <= WOLD_MAX_CLASS && next < in.unlisted_count; number++)
        if (!file->class_names[number])
            IO_TRY(add_class(file, in.unlisted[next++], number));
    return WOLD_OK;
}

uint16_t scene_class_number(const wold_scene_file *file, const char *name)
{
    return name ? (uint16_t)name_index_find(file->class_index, name) : 0;
}

const char *wold_scene_file_class_name(const wold_scene_file *file, uint32_t semantic_class)
{
    return file && semantic_class <= WOLD_MAX_CLASS ? file->class_names[semantic_class] : NULL;
}
