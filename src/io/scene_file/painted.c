/* The terrain's sculpt, paint, tint and masks: from files, or from pixels that the host gives. */
#include <stdlib.h>

#include "io/common/path.h"
#include "io/scene_file/contents.h"

typedef struct painted_image {
    const wold_image *image; /* if it is unsaved, valid only while the file is being opened */
    digest identity;
    bool is_unsaved;
} painted_image;

/* Leaves `found` as it is if the host gives nothing for `path`. */
static wold_result find_unsaved(const wold_scene_file *file, const scene_key *key, const char *path,
                                painted_image *found)
{
    const char *base_file = key_is_overridden(key) ? NULL : file->source.base_file;
    for (size_t i = 0; i < file->unsaved_count && !found->image; i++) {
        const wold_unsaved_image *unsaved = &file->unsaved[i];
        char *resolved = io_path_resolve(base_file, unsaved->path);
        if (!resolved)
            return IO_OUT_OF_MEMORY(&file->source.to);
        const wold_image *image = unsaved->image;
        if (strcmp(resolved, path) == 0) {
            const digest named = DIGEST_ADD(digest_text(DIGEST_START, path), unsaved->revision);
            *found = (painted_image){
                image, DIGEST_ADD(DIGEST_ADD(named, image->width), image->height), true};
        }
        free(resolved);
    }
    return WOLD_OK;
}

static wold_result find_bytes(wold_scene_file *file, const scene_key *key, const char *path,
                              painted_image *found)
{
    *found = (painted_image){0};
    IO_TRY(find_unsaved(file, key, path, found));
    if (found->image && found->image->format != WOLD_PIXELS_RGBA8)
        return KEY_FAIL(key, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                        "needs WOLD_PIXELS_RGBA8, and the pixels given for %s are not", path);
    if (found->image)
        return WOLD_OK;
    IO_TRY(scene_require_image(file, key, path, &found->image));
    found->identity = digest_address(DIGEST_START, found->image);
    return WOLD_OK;
}

static wold_result check_size(const scene_key *key, const wold_image *image, uint32_t limit)
{
    return image->width > limit || image->height > limit
               ? KEY_FAIL(key, WOLD_DIAGNOSTIC_LIMIT, "is %u by %u pixels, and the limit is %u",
                          image->width, image->height, limit)
               : WOLD_OK;
}

static wold_result load_channel(wold_scene_file *file, const scene_key *key, const char *path,
                                int channel, wold_mask *mask)
{
    painted_image found;
    IO_TRY(find_bytes(file, key, path, &found));
    const wold_image *image = found.image;
    IO_TRY(check_size(key, image, WOLD_MAX_MASK_SIZE));
    const digest inputs = DIGEST_ADD(digest_text(found.identity, "mask"), channel);
    uint8_t *values = shelf_find(file, inputs);
    if (!values) {
        const size_t count = (size_t)image->width * image->height;
        values = malloc(count);
        if (!values)
            return IO_OUT_OF_MEMORY(&file->source.to);
        const uint8_t *first = (const uint8_t *)image->pixels + channel;
        for (size_t i = 0; i < count; i++)
            values[i] = first[4 * i];
        IO_TRY(shelf_add(file, inputs, &shelf_of_memory, values));
    }
    *mask = (wold_mask){values, image->width, image->height};
    return WOLD_OK;
}

wold_result terrain_load_mask(wold_scene_file *file, const scene_key *owner,
                              const habitat_settings *habitat, wold_mask *mask)
{
    const scene_key key = key_member(owner, "mask");
    return habitat->mask ? load_channel(file, &key, habitat->mask, habitat->mask_channel, mask)
                         : WOLD_OK;
}

wold_result terrain_load_paint(wold_scene_file *file, const scene_key *terrain_key)
{
    const setting_items *stated = &file->settings.terrain.paint;
    const scene_key list = key_member(terrain_key, "paint");
    for (uint32_t i = 0; i < stated->count; i++) {
        const paint_settings *settings = (const paint_settings *)stated->values + i;
        const scene_key item = key_item(&list, i);
        const scene_key layer_key = key_member(&item, "layer"),
                        file_key = key_member(&item, "file");
        if (terrain_lacks_chosen_layer(file, settings->layer.name)) {
            KEY_IGNORED(&layer_key,
                        "\"%s\" is not among the layers that this terrain gets, so its paint does "
                        "not show; state terrain.layers to have it",
                        settings->layer.name);
            continue;
        }
        uint32_t index;
        IO_TRY(terrain_find_layer(&file->terrain, &layer_key, settings->layer, &index));
        scene_layer *layer = &file->terrain.layers[index];
        if (layer->desc.paint.values)
            return KEY_BAD_VALUE(
                &layer_key, "is \"%s\", which an earlier entry paints; a layer takes one image",
                layer->name);
        IO_TRY(load_channel(file, &file_key, settings->file, 0, &layer->desc.paint));
    }
    return WOLD_OK;
}

wold_result terrain_load_tint(wold_scene_file *file, const scene_key *terrain_key)
{
    const scene_key key = key_member(terrain_key, "tint");
    if (!file->settings.terrain.tint)
        return WOLD_OK;
    painted_image found;
    IO_TRY(find_bytes(file, &key, file->settings.terrain.tint, &found));
    const wold_image *image = found.image;
    IO_TRY(check_size(&key, image, WOLD_MAX_IMAGE_SIZE));
    const digest inputs = digest_text(found.identity, "tint");
    file->terrain.tint = found.is_unsaved ? shelf_find(file, inputs) : image;
    if (file->terrain.tint)
        return WOLD_OK;
    const size_t bytes = (size_t)image->width * image->height * 4;
    wold_image *copy = malloc(sizeof *copy + bytes);
    if (!copy)
        return IO_OUT_OF_MEMORY(&file->source.to);
    memcpy(copy + 1, image->pixels, bytes);
    *copy = wold_image_of(copy + 1, image->width, image->height, WOLD_PIXELS_RGBA8);
    file->terrain.tint = copy;
    return shelf_add(file, inputs, &shelf_of_memory, copy);
}

static wold_result check_fit(const wold_heightfield *field, const scene_key *key,
                             const wold_sculpt_desc *desc)
{
    const wold_heightfield_info *grid = wold_heightfield_get_info(field);
    if ((uint64_t)desc->column + desc->columns <= grid->width &&
        (uint64_t)desc->row + desc->rows <= grid->height)
        return WOLD_OK;
    return KEY_BAD_VALUE(key,
                         "does not fit the terrain: it has %u by %u texels from the origin [%u, "
                         "%u], and the grid has %u by %u vertices",
                         desc->columns, desc->rows, desc->column, desc->row, grid->width,
                         grid->height);
}

/* `stride` is the number of floats in a texel. */
static wold_result check_offsets(const scene_key *key, const wold_image *image, size_t stride)
{
    const float *offsets_m = image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (!(fabsf(offsets_m[i * stride]) <= WOLD_MAX_HEIGHT_M))
            return KEY_BAD_VALUE(key,
                                 "has %s at column %zu, row %zu; each texel must be a number of "
                                 "metres, up to %g either way",
                                 isnan(offsets_m[i * stride]) ? "NaN" : "too large a value",
                                 i % image->width, i / image->width, (double)WOLD_MAX_HEIGHT_M);
    return WOLD_OK;
}

static wold_result make_sculpted(const wold_scene_file *file, const scene_key *key,
                                 const wold_image *image, wold_sculpt_desc desc,
                                 wold_heightfield **sculpted)
{
    const size_t stride = image->format == WOLD_PIXELS_R32F ? 1 : 4,
                 count = (size_t)desc.columns * desc.rows;
    IO_TRY(check_offsets(key, image, stride));
    float *packed_m = stride > 1 ? calloc(count, sizeof *packed_m) : NULL;
    if (stride > 1 && !packed_m)
        return IO_OUT_OF_MEMORY(&file->source.to);
    for (size_t i = 0; packed_m && i < count; i++)
        packed_m[i] = ((const float *)image->pixels)[stride * i];
    named_file_log context = {key, .may_be_missing = false};
    desc.log = named_file_log_of(&context);
    desc.offsets_m = packed_m ? packed_m : image->pixels;
    const wold_result result = wold_heightfield_sculpt(file->terrain.field, &desc, sculpted);
    free(packed_m);
    return result;
}

wold_result terrain_add_sculpt(wold_scene_file *file, const scene_key *terrain_key)
{
    const sculpt_settings *settings = &file->settings.terrain.sculpt;
    const scene_key key = key_member(terrain_key, "sculpt"), file_key = key_member(&key, "file");
    if (!settings->file)
        return WOLD_OK;
    painted_image found = {0};
    IO_TRY(find_unsaved(file, &file_key, settings->file, &found));
    if (!found.image) {
        IO_TRY(scene_load_any_image(file, &file_key, settings->file, &found.image));
        found.identity = digest_address(DIGEST_START, found.image);
    }
    if (found.image->format != WOLD_PIXELS_R32F && found.image->format != WOLD_PIXELS_RGBA32F)
        return KEY_FAIL(&file_key, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                        "must be an image of floats, such as an .exr, and %s is not",
                        settings->file);
    wold_sculpt_desc desc = wold_sculpt_defaults();
    desc.column = (uint32_t)settings->origin[0];
    desc.row = (uint32_t)settings->origin[1];
    desc.columns = found.image->width;
    desc.rows = found.image->height;
    IO_TRY(check_fit(file->terrain.field, &key, &desc));

    const digest inputs =
        DIGEST_ADD(digest_address(digest_text(found.identity, "sculpt"), file->terrain.field),
                   settings->origin);
    wold_heightfield *sculpted = shelf_find(file, inputs);
    if (!sculpted) {
        IO_TRY(make_sculpted(file, &file_key, found.image, desc, &sculpted));
        IO_TRY(shelf_add(file, inputs, &shelf_of_heightfields, sculpted));
    }
    file->terrain.field = sculpted;
    return WOLD_OK;
}
