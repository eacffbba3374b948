/* Decodes the images that the drawn materials use. One that is missing or of an unknown kind only
 * warns. One that is damaged or too large is an error, unless it has a fallback. */
#include <stdlib.h>

#include "io/gltf/buffers.h"
#include "io/gltf/uri.h"
#include "io/image/image.h"

typedef struct encoded_image {
    uint32_t first_alike; /* the first image that names the same file */
    bool tried, has_fallback;
    gltf_span bytes; /* null if it cannot be used */
    io_bytes owned;
} encoded_image;

typedef struct image_reader {
    gltf_loader *loader;
    encoded_image *images;
    uint64_t pixel_bytes;
} image_reader;

static void give_up(image_reader *reader, uint32_t index, const io_capture *error)
{
    const gltf_value item = gltf_item(&reader->loader->root, "images", index);
    const char *name = reader->loader->model->images[index].name;
    reader->images[index].bytes.data = NULL;
    if (error->id == WOLD_DIAGNOSTIC_OUT_OF_MEMORY)
        gltf_out_of_memory(reader->loader);
    const bool is_bad =
        error->id == WOLD_DIAGNOSTIC_FILE_MALFORMED || error->id == WOLD_DIAGNOSTIC_LIMIT;
    if (is_bad && !reader->images[index].has_fallback)
        gltf_fail(&item, error->id, "(%.300s): %s", name, error->message);
    gltf_warn(&item,
              error->id == WOLD_DIAGNOSTIC_URI_NOT_LOCAL ? error->id
                                                         : WOLD_DIAGNOSTIC_TEXTURE_MISSING,
              "(%.300s) is left out: %s", name, error->message);
}

static wold_result fetch(image_reader *reader, uint32_t index, const io_reporter *to)
{
    gltf_loader *loader = reader->loader;
    encoded_image *image = &reader->images[index];
    const gltf_value item = gltf_item(&loader->root, "images", index);
    const char *uri = gltf_text(&item, "uri", NULL);
    const uint32_t view = gltf_index(&item, "bufferView", "bufferViews");
    if (view != GLTF_NONE) {
        image->bytes =
            (gltf_span){gltf_view_data(loader, view), (size_t)loader->views[view].range.size};
        return loader->result;
    }
    if (!uri)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_UNREADABLE,
                       "it has neither a uri nor a bufferView");
    IO_TRY(gltf_read_uri(to, loader->model, uri, WOLD_MAX_IMAGE_FILE_BYTES, &image->owned));
    image->bytes = (gltf_span){image->owned.data, image->owned.size};
    return WOLD_OK;
}

static wold_result fetch_and_measure(image_reader *reader, uint32_t index, const io_reporter *to)
{
    const gltf_span *bytes = &reader->images[index].bytes;
    wold_image shape;
    IO_TRY(fetch(reader, index, to));
    IO_TRY(image_measure(to, bytes->data, bytes->size, &shape));
    if (shape.format != WOLD_PIXELS_RGBA8)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "a texture must be PNG, JPEG, WebP, DDS or KTX2");
    reader->pixel_bytes += (uint64_t)shape.width * shape.height * 4 + bytes->size;
    if (reader->pixel_bytes > GLTF_MAX_PIXEL_BYTES)
        gltf_fail(&reader->loader->root, WOLD_DIAGNOSTIC_LIMIT,
                  "the images take more than the limit of %d GiB once decoded",
                  (int)(GLTF_MAX_PIXEL_BYTES >> 30));
    return WOLD_OK;
}

static void prepare(image_reader *reader, uint32_t index)
{
    if (reader->images[index].tried)
        return;
    reader->images[index].tried = true;
    io_capture error;
    const io_reporter to = io_capture_errors(&error);
    if (fetch_and_measure(reader, index, &to) != WOLD_OK)
        give_up(reader, index, &error);
}

static bool decode(image_reader *reader, uint32_t index)
{
    prepare(reader, index);
    encoded_image *image = &reader->images[index];
    wold_image **decoded = &reader->loader->model->images[index].decoded;
    if (!*decoded && image->bytes.data && gltf_ok(reader->loader)) {
        io_capture error;
        const io_reporter to = io_capture_errors(&error);
        if (wold_image_decode(image->bytes.data, image->bytes.size, "", to.log, decoded) != WOLD_OK)
            give_up(reader, index, &error);
    }
    return *decoded != NULL;
}

static void name_images(image_reader *reader)
{
    gltf_loader *loader = reader->loader;
    json_t *files = json_object();
    for (uint32_t i = 0; i < loader->model->info.image_count && gltf_ok(loader); i++) {
        const gltf_value item = gltf_item(&loader->root, "images", i);
        const char *uri = gltf_text(&item, "uri", NULL);
        const bool is_file =
            uri && !gltf_is_data_uri(uri) && !gltf_member(&item, "bufferView").json;
        loader->model->images[i].name =
            gltf_keep_text(loader, is_file ? uri : gltf_text(&item, "name", "embedded data"));
        reader->images[i].first_alike = is_file ? gltf_intern(loader, files, uri, i) : i;
    }
    json_decref(files);
}

/* Takes the image from each texture that no drawn material uses. */
static void drop_unused_textures(gltf_loader *loader)
{
    wold_model *model = loader->model;
    bool *used = gltf_scratch(loader, model->texture_count, sizeof *used);
    if (!used)
        return;
    for (uint32_t i = 0; i < model->look_count; i++) {
        const uint32_t *textures = model->materials[model->looks[i].material].textures;
        for (int which = 0; which < GLTF_MAP_COUNT; which++)
            if (textures[which] != GLTF_NONE)
                used[textures[which]] = true;
    }
    for (uint32_t i = 0; i < model->texture_count; i++)
        if (!used[i])
            model->textures[i].image = GLTF_NONE;
}

static void prepare_texture(image_reader *reader, const gltf_texture *texture)
{
    if (texture->image == GLTF_NONE)
        return;
    const uint32_t image = reader->images[texture->image].first_alike;
    reader->images[image].has_fallback =
        texture->fallback_image != GLTF_NONE &&
        reader->images[texture->fallback_image].first_alike != image;
    prepare(reader, image);
}

static void decode_texture(image_reader *reader, gltf_texture *texture)
{
    const uint32_t choices[2] = {texture->image, texture->fallback_image};
    texture->image = GLTF_NONE;
    for (int i = 0; i < 2 && choices[i] != GLTF_NONE && texture->image == GLTF_NONE; i++) {
        const uint32_t image = reader->images[choices[i]].first_alike;
        if (decode(reader, image))
            texture->image = image;
    }
}

void gltf_decode_images(gltf_loader *loader)
{
    wold_model *model = loader->model;
    const uint32_t count = model->info.image_count;
    model->images = gltf_keep(loader, count, sizeof *model->images);
    image_reader reader = {loader, gltf_scratch(loader, count, sizeof(encoded_image)), 0};
    if (!reader.images)
        return;
    name_images(&reader);
    drop_unused_textures(loader);
    /* All headers first, so that a model past the limit decodes nothing. */
    for (uint32_t i = 0; i < model->texture_count && gltf_ok(loader); i++)
        prepare_texture(&reader, &model->textures[i]);
    for (uint32_t i = 0; i < model->texture_count && gltf_ok(loader); i++)
        decode_texture(&reader, &model->textures[i]);
    for (uint32_t i = 0; i < count; i++)
        free(reader.images[i].owned.data);
}
