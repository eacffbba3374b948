/* Puts dropped files into the world. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include <wold/elevation.h>

#include "os.h"
#include "text.h"
#include "thing_templates.h"

#define DECAL_WIDTH_M 2.0
#define LARGEST_EFFECT_BYTES (16 << 20)
#define PNG_DEPTH_OFFSET 24 /* then comes the colour type, of which 0 is grey */

typedef struct dropped {
    const char *path;
    char *written; /* as the scene file has it */
    char stem[THING_NAME_BYTES / 2];
    const double *spot_m;
    bool on_ground;
    thing added;
} dropped;

/* `endings` is such as ".gltf.glb". */
static bool ends_in_one_of(const char *path, const char *endings)
{
    const char *ending = strrchr(os_file_name(path), '.');
    for (const char *at = endings; ending && at; at = strchr(at + 1, '.')) {
        size_t i = 1;
        while (ending[i] && tolower((unsigned char)ending[i]) == at[i])
            i++;
        if (!ending[i] && (at[i] == '.' || !at[i]))
            return true;
    }
    return false;
}

static void take_stem(dropped *file)
{
    const char *name = os_file_name(file->path), *ending = strrchr(name, '.');
    size_t bytes = ending && ending > name ? (size_t)(ending - name) : strlen(name);
    while (bytes >= sizeof file->stem || ((unsigned char)name[bytes] & 0xC0) == 0x80)
        bytes--;
    memcpy(file->stem, name, bytes);
    file->stem[bytes] = '\0';
}

static bool place(document *doc, dropped *file, thing_kind kind, json_t *entry)
{
    return thing_place_entry(doc, kind, entry, file->stem, file->spot_m, 0, file->on_ground,
                             &file->added);
}

/* Takes over `value`, and states it in `group` as `name`, which gets a number if the file has
 * something else by that name. */
static bool share_member(document *doc, const char *group, const char *wanted, json_t *value,
                         char name[THING_NAME_BYTES])
{
    char key[DOCUMENT_KEY_BYTES];
    for (uint32_t number = 1; value; number++) {
        if (number == 1)
            snprintf(name, THING_NAME_BYTES, "%s", wanted);
        else
            snprintf(name, THING_NAME_BYTES, "%.180s %u", wanted, number);
        if (!key_of_member(group, name, key)) {
            json_decref(value);
            return document_refuse(doc, "the name \"%s\" is too long", wanted);
        }
        if (!document_get(doc, key) || json_equal(document_get(doc, key), value))
            return document_set(doc, key, value);
    }
    return document_lacks_memory(doc);
}

static bool add_model(document *doc, dropped *file)
{
    const char *key = ends_in_one_of(file->path, ".wcache") ? "cache" : "model";
    return place(doc, file, THING_OBJECT, json_pack("{ss}", key, file->written));
}

static bool add_decal(document *doc, dropped *file)
{
    wold_image *image = NULL;
    double length_m = DECAL_WIDTH_M;
    if (!ends_in_one_of(file->path, ".dds.ktx2")) {
        if (wold_image_load(file->path, document_problem_log(doc), &image) != WOLD_OK)
            return false;
        length_m *= (double)image->height / image->width;
        wold_image_destroy(image);
    }
    char material[THING_NAME_BYTES];
    return share_member(
               doc, "/materials", file->stem,
               json_pack("{ss ss}", "base_color_map", file->written, "alpha_mode", "blend"),
               material) &&
           place(doc, file, THING_DECAL,
                 json_pack("{ss s[oio]}", "material", material, "size",
                           number_of(DECAL_WIDTH_M, ROUND_SIZE), 1,
                           number_of(length_m, ROUND_SIZE)));
}

/* Makes the paths in an effect's commands count from the world's folder. */
static bool rebase_paths(const document *doc, const dropped *file, const json_t *commands)
{
    static const char *const keys[] = {"model", "texture", "normal_texture"};
    const int folder_bytes = (int)(os_file_name(file->path) - file->path);
    for (size_t i = 0; i < 3 * json_array_size(commands); i++) {
        json_t *command = json_array_get(commands, i / 3);
        const char *stated = entry_text(command, keys[i % 3]);
        if (!stated)
            continue;
        char *beside = text_format("%.*s%s", folder_bytes, file->path, stated);
        char *written =
            beside ? document_relative_path(doc, os_is_file(beside) ? beside : stated) : NULL;
        const bool is_set = json_object_set_new(command, keys[i % 3], json_string(written)) == 0;
        free(beside);
        free(written);
        if (!is_set)
            return false;
    }
    return true;
}

/* The file is a list of commands, or a scene file, of whose `effects` it takes the first. */
static bool add_effect_of(document *doc, dropped *file, json_t *contents)
{
    void *first = json_object_iter(json_object_get(contents, "effects"));
    json_t *commands = group_member(first ? json_object_iter_value(first) : contents, "commands");
    if (!json_is_array(commands))
        return document_refuse(doc,
                               "%s has no particle effect in it; to edit a scene file, open it "
                               "with wold edit",
                               os_file_name(file->path));
    char effect[THING_NAME_BYTES];
    return (rebase_paths(doc, file, commands) || document_lacks_memory(doc)) &&
           share_member(doc, "/effects", first ? json_object_iter_key(first) : file->stem,
                        json_deep_copy(commands), effect) &&
           place(doc, file, THING_EMITTER, json_pack("{ss}", "effect", effect));
}

static bool add_effect(document *doc, dropped *file)
{
    size_t size = 0;
    char *text =
        os_file_size(file->path) <= LARGEST_EFFECT_BYTES ? os_read_file(file->path, &size) : NULL;
    if (!text)
        return document_refuse(doc, "%s cannot be read, or is too large for a particle effect",
                               file->path);
    json_error_t error;
    json_t *contents = json_loadb(text, size, 0, &error);
    free(text);
    const bool went_well =
        contents ? add_effect_of(doc, file, contents)
                 : document_refuse(doc, "%s:%d: %s", file->path, error.line, error.text);
    json_decref(contents);
    return went_well;
}

/* Without its mask, a painted wood or a puddle of mud would cover all the new ground. So those go
 * whole, while grass grows everywhere again. */
static void drop_masked(json_t *terrain)
{
    json_t *grass = json_object_get(terrain, "grass"), *soil = json_object_get(terrain, "soil");
    json_t *scatters = json_object_get(terrain, "scatter");
    json_object_del(grass, "mask");
    json_object_del(grass, "mask_channel");
    json_object_del(soil, "file");
    if (entry_has(soil, "mask"))
        json_object_del(terrain, "soil");
    for (size_t i = json_array_size(scatters); i-- > 0;)
        if (entry_has(json_array_get(scatters, i), "mask"))
            json_array_remove(scatters, i);
    if (json_array_size(scatters) == 0)
        json_object_del(terrain, "scatter");
}

/* The rules for what grows stay. What described the old heights, or was painted on them, goes. */
static bool replace_ground(document *doc, dropped *file)
{
    static const char *const outdated[] = {"fractal", "encoding",       "cell_size", "height_range",
                                           "size",    "vertical_scale", "position",  "sculpt",
                                           "paint",   "tint",           "photo"};
    const json_t *stated = document_get(doc, "/terrain");
    json_t *terrain = json_is_object(stated) ? json_deep_copy(stated) : json_object();
    if (json_object_set_new(terrain, "file", json_string(file->written)) != 0) {
        json_decref(terrain);
        return document_lacks_memory(doc);
    }
    for (size_t i = 0; i < sizeof outdated / sizeof *outdated; i++)
        json_object_del(terrain, outdated[i]);
    drop_masked(terrain);
    return document_set(doc, "/terrain", terrain);
}

/* A picture is a decal, unless it is grey and of 16 bits, as height maps are. */
static bool is_height_map(const char *path)
{
    size_t size = 0;
    uint8_t *bytes = ends_in_one_of(path, ".png") ? os_read_file(path, &size) : NULL;
    const bool is_deep_grey = bytes && size > PNG_DEPTH_OFFSET + 1 &&
                              bytes[PNG_DEPTH_OFFSET] == 16 && bytes[PNG_DEPTH_OFFSET + 1] == 0;
    free(bytes);
    return is_deep_grey;
}

typedef bool file_adder(document *doc, dropped *file);

static file_adder *adder_for(const char *path)
{
    if (ends_in_one_of(path, ".gltf.glb.wcache"))
        return add_model;
    if (ends_in_one_of(path, ".png.jpg.jpeg.webp.dds.ktx2") && !is_height_map(path))
        return add_decal;
    if (ends_in_one_of(path, ".json"))
        return add_effect;
    return wold_is_elevation_path(path) ? replace_ground : NULL;
}

static bool add_file(document *doc, dropped *file, file_adder *add, thing *added)
{
    if (!os_is_file(file->path))
        return document_refuse(doc, "%s is not a file", file->path);
    if (!add)
        return document_refuse(doc,
                               "%s cannot be placed: drop a model (.gltf, .glb), a picture (.png, "
                               ".jpg, .webp), a particle effect (.json) or heights (.tif, .hgt, "
                               ".asc, a 16-bit grey .png)",
                               os_file_name(file->path));
    file->written = document_relative_path(doc, file->path);
    if (!file->written)
        return document_lacks_memory(doc);
    bool went_well = text_is_utf8(file->written) ||
                     document_refuse(doc, "the file's path is not UTF-8 text; rename it");
    if (went_well) {
        take_stem(file);
        char name[THING_NAME_BYTES];
        snprintf(name, sizeof name, "%s %s", add == replace_ground ? "Take the ground from" : "Add",
                 file->stem);
        document_begin(doc, name);
        went_well = document_finish(doc, add(doc, file));
    }
    free(file->written);
    if (went_well && added && add != replace_ground)
        *added = file->added;
    return went_well;
}

bool thing_add_model(document *doc, const char *path, const double spot_m[3], bool on_ground,
                     thing *added)
{
    dropped file = {.path = path, .spot_m = spot_m, .on_ground = on_ground};
    return add_file(doc, &file, add_model, added);
}

bool thing_add_file(document *doc, const char *path, const double spot_m[3], bool on_ground,
                    thing *added, bool *has_added)
{
    dropped file = {.path = path, .spot_m = spot_m, .on_ground = on_ground};
    file_adder *add = adder_for(path);
    const bool went_well = add_file(doc, &file, add, added);
    if (has_added)
        *has_added = went_well && add != replace_ground;
    return went_well;
}
