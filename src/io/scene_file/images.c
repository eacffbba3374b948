/* Loads the panorama, and each image that materials and the terrain name, once. */
#include <stdlib.h>

#include "io/scene_file/name_index.h"
#include "io/scene_file/rules.h"

/* Five images, a mask and paint for each layer; a mask for each scatter, the grass and the soil;
 * and the tint. */
#define MAX_TERRAIN_IMAGES (7 * WOLD_MAX_GROUND_LAYERS + WOLD_MAX_SCATTERS + 3)
#define LENS_IMAGES 1 /* its dirt */

static wold_result share_image(wold_scene_file *file, const char *path, named_file_log context,
                               bool is_panorama, wold_image **image)
{
    const digest inputs = digest_of_file(is_panorama ? "panorama" : "image", path);
    *image = shelf_find(file, inputs);
    if (*image)
        return WOLD_OK;
    const wold_log log = named_file_log_of(&context);
    IO_TRY(is_panorama ? wold_image_load_panorama(path, log, image)
                       : wold_image_load(path, log, image));
    return shelf_add(file, inputs, &shelf_of_images, *image);
}

static wold_result load_image(wold_scene_file *file, const scene_key *key, const char *path,
                              bool may_be_missing, uint32_t *index)
{
    *index = name_index_find(file->image_index, path);
    if (*index == SCENE_NONE || (!file->images[*index] && !may_be_missing)) {
        wold_image *image = NULL;
        const wold_result result =
            share_image(file, path, (named_file_log){key, may_be_missing}, false, &image);
        if (result != WOLD_OK && !(may_be_missing && result == WOLD_ERROR_FILE))
            return result;
        /* A missing image keeps its place as null, so that it is reported once. */
        *index = file->image_count++;
        file->images[*index] = image;
        if (image && image->format != WOLD_PIXELS_RGBA8)
            return KEY_FAIL(key, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                            "must be a PNG, JPEG, WebP, DDS or KTX2 image, and %s is not", path);
        IO_TRY(scene_add_dependency(file, path));
        IO_TRY(name_index_add(file, file->image_index, path, *index));
    }
    if (!file->images[*index])
        *index = SCENE_NONE;
    return WOLD_OK;
}

wold_result scene_require_image(wold_scene_file *file, const scene_key *key, const char *path,
                                const wold_image **image)
{
    uint32_t index = SCENE_NONE;
    if (path)
        IO_TRY(load_image(file, key, path, false, &index));
    *image = index == SCENE_NONE ? NULL : file->images[index];
    return WOLD_OK;
}

wold_result scene_load_any_image(wold_scene_file *file, const scene_key *key, const char *path,
                                 const wold_image **image)
{
    wold_image *loaded;
    IO_TRY(share_image(file, path, (named_file_log){key, .may_be_missing = false}, false, &loaded));
    *image = loaded;
    return scene_add_dependency(file, path);
}

static wold_result load_maps(wold_scene_file *file)
{
    const setting_items *materials = &file->settings.materials;
    file->material_images = calloc(materials->count + 1, sizeof *file->material_images);
    file->images = calloc((size_t)materials->count * MAP_SLOT_COUNT + MAX_TERRAIN_IMAGES +
                              LENS_IMAGES + 2 * scene_look_room(file),
                          sizeof *file->images);
    if (!file->material_images || !file->images)
        return IO_OUT_OF_MEMORY(&file->source.to);

    const scene_key root = key_root(&file->source);
    const scene_key list = key_member(&root, "materials");
    for (uint32_t i = 0; i < materials->count; i++) {
        const material_settings *material = (const material_settings *)materials->values + i;
        const scene_key owner = key_member(&list, materials->names[i]);
        for (int slot = 0; slot < MAP_SLOT_COUNT; slot++) {
            uint32_t *index = &file->material_images[i].of[slot];
            *index = SCENE_NONE;
            if (!material->maps[slot].file)
                continue;
            const scene_key key = key_member(&owner, setting_map_name((map_slot)slot));
            IO_TRY(load_image(file, &key, material->maps[slot].file, true, index));
        }
    }
    return WOLD_OK;
}

static wold_result load_panorama(wold_scene_file *file)
{
    const environment_settings *environment = &file->settings.environment;
    if (environment_kind_of(environment) != ENVIRONMENT_IMAGE)
        return WOLD_OK;
    const scene_key root = key_root(&file->source);
    const scene_key owner = key_member(&root, "environment");
    const scene_key key = key_member(&owner, "file");
    IO_TRY(scene_add_dependency(file, environment->file));
    return share_image(file, environment->file, (named_file_log){&key, .may_be_missing = false},
                       true, &file->panorama);
}

wold_result scene_load_images(wold_scene_file *file)
{
    file->image_index = json_object();
    IO_TRY(load_maps(file));
    return load_panorama(file);
}
