/* Packs the separate images of a layer into the two textures that the terrain samples. */
#include <stdlib.h>

#include "io/common/os.h"
#include "io/scene_file/contents.h"

typedef enum layer_image {
    IMAGE_ALBEDO,
    IMAGE_NORMAL,
    IMAGE_ROUGHNESS,
    IMAGE_HEIGHT,
    IMAGE_OCCLUSION,
    IMAGE_COUNT
} layer_image;

static const char *const image_names[IMAGE_COUNT] = {"albedo", "normal", "roughness", "height",
                                                     "occlusion"};

/* One channel of an image, or without one a constant. */
typedef struct channel {
    const wold_image *image;
    uint32_t index;
    uint8_t otherwise;
} channel;

/* `image` stays null if the folder has none of that name. */
static wold_result load_from_folder(wold_scene_file *file, const scene_key *key, const char *folder,
                                    const char *name, const wold_image **image)
{
    static const char *const extensions[] = {"png", "jpg", "jpeg", "webp",
                                             "PNG", "JPG", "JPEG", "WEBP"};
    const size_t size = strlen(folder) + strlen(name) + sizeof "/.jpeg";
    char *path = malloc(size);
    wold_result result = path ? WOLD_OK : IO_OUT_OF_MEMORY(&file->source.to);
    for (size_t i = 0; result == WOLD_OK && !*image && i < sizeof extensions / sizeof *extensions;
         i++) {
        uint64_t bytes;
        snprintf(path, size, "%s/%s.%s", folder, name, extensions[i]);
        if (io_os_inspect(path, &bytes) != IO_OS_ABSENT)
            result = scene_require_image(file, key, path, image);
    }
    free(path);
    return result;
}

static wold_result load_images(wold_scene_file *file, const scene_key *owner,
                               const layer_settings *settings,
                               const wold_image *images[IMAGE_COUNT])
{
    const char *const paths[IMAGE_COUNT] = {settings->albedo, settings->normal,
                                            settings->roughness.file, settings->height,
                                            settings->occlusion};
    const scene_key folder = key_member(owner, "folder");
    uint64_t bytes;
    if (settings->folder && io_os_inspect(settings->folder, &bytes) != IO_OS_FOLDER)
        return KEY_FAIL(&folder, WOLD_DIAGNOSTIC_FILE_UNREADABLE,
                        "cannot be used: %s is not a folder", settings->folder);
    for (size_t i = 0; i < IMAGE_COUNT; i++) {
        const scene_key key = key_member(owner, image_names[i]);
        IO_TRY(scene_require_image(file, &key, paths[i], &images[i]));
        if (!paths[i] && settings->folder)
            IO_TRY(load_from_folder(file, &folder, settings->folder, image_names[i], &images[i]));
    }
    if (!images[IMAGE_ALBEDO])
        return KEY_FAIL(&folder, WOLD_DIAGNOSTIC_FILE_UNREADABLE,
                        "has no albedo.png, .jpg, .jpeg or .webp in %s; name other files with the "
                        "keys albedo, normal, roughness, height and occlusion",
                        settings->folder);
    return WOLD_OK;
}

/* The two texels around texel `at` of `stretched`, in an image of `size` that tiles, and the
 * second's weight. */
static double neighbours(uint32_t at, uint32_t stretched, uint32_t size, size_t texels[2])
{
    const double place = (at + 0.5) * size / stretched - 0.5 + size;
    texels[0] = (size_t)place % size;
    texels[1] = (texels[0] + 1) % size;
    return place - floor(place);
}

static uint8_t sample(const channel *from, const packed_image *into, uint32_t x, uint32_t y)
{
    const wold_image *image = from->image;
    if (!image)
        return from->otherwise;
    const uint8_t *values = (const uint8_t *)image->pixels + from->index;
    if (image->width == into->width && image->height == into->height)
        return values[4 * ((size_t)y * image->width + x)];
    size_t columns[2], rows[2];
    const double across = neighbours(x, into->width, image->width, columns);
    const double down = neighbours(y, into->height, image->height, rows);
    double value = 0;
    for (size_t j = 0; j < 2; j++)
        for (size_t i = 0; i < 2; i++)
            value += (i ? across : 1 - across) * (j ? down : 1 - down) *
                     values[4 * (rows[j] * image->width + columns[i])];
    return (uint8_t)lround(value);
}

/* Gives a stand-in for heights the mean and the spread of a real map, so that the layer neither
 * always wins nor always loses where it meets another. */
static void center_heights(const packed_image *color)
{
    const double wanted_deviation = 48, most_gain = 8;
    const size_t count = (size_t)color->width * color->height;
    uint8_t *heights = color->pixels + 3;
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        sum += heights[4 * i];
        squares += heights[4 * i] * heights[4 * i];
    }
    const double mean = sum / (double)count;
    const double deviation = sqrt(fmax(squares / (double)count - mean * mean, 0));
    const double gain = wanted_deviation / fmax(deviation, wanted_deviation / most_gain);
    for (size_t i = 0; i < count; i++)
        heights[4 * i] = (uint8_t)fmin(fmax(128 + gain * (heights[4 * i] - mean), 0), 255);
}

/* It is as large as the largest of its images, and empty without any. */
static wold_result pack(wold_scene_file *file, const channel channels[4], bool centers_heights,
                        packed_image *into)
{
    digest inputs = DIGEST_ADD(digest_text(DIGEST_START, "layer"), centers_heights);
    for (size_t i = 0; i < 4; i++) {
        const wold_image *image = channels[i].image;
        into->width = image && image->width > into->width ? image->width : into->width;
        into->height = image && image->height > into->height ? image->height : into->height;
        inputs = DIGEST_ADD(digest_address(inputs, image), channels[i].index);
    }
    into->pixels = shelf_find(file, inputs);
    if (into->pixels || into->width == 0 || into->height == 0)
        return WOLD_OK;
    uint8_t *texel = into->pixels = calloc((size_t)into->width * into->height, 4);
    if (!texel)
        return IO_OUT_OF_MEMORY(&file->source.to);
    for (uint32_t y = 0; y < into->height; y++)
        for (uint32_t x = 0; x < into->width; x++)
            for (size_t i = 0; i < 4; i++)
                *texel++ = sample(&channels[i], into, x, y);
    if (centers_heights)
        center_heights(into);
    return shelf_add(file, inputs, &shelf_of_memory, into->pixels);
}

wold_result terrain_pack_layer(wold_scene_file *file, const scene_key *key,
                               const layer_settings *settings, scene_layer *layer)
{
    const wold_image *images[IMAGE_COUNT] = {0};
    IO_TRY(load_images(file, key, settings, images));
    const wold_image *albedo = images[IMAGE_ALBEDO], *normal = images[IMAGE_NORMAL];
    /* Hollows are dark, in the occlusion and less surely in the albedo. */
    const wold_image *height = images[IMAGE_HEIGHT]      ? images[IMAGE_HEIGHT]
                               : images[IMAGE_OCCLUSION] ? images[IMAGE_OCCLUSION]
                                                         : albedo;
    const channel color[4] = {
        {albedo, 0, 0}, {albedo, 1, 0}, {albedo, 2, 0}, {height, height == albedo ? 1 : 0, 0}};
    const channel surface[4] = {{normal, 0, 128},
                                {normal, 1, 128},
                                {images[IMAGE_ROUGHNESS], 1, 255},
                                {images[IMAGE_OCCLUSION], 0, 255}};
    IO_TRY(pack(file, color, !images[IMAGE_HEIGHT], &layer->color));
    return pack(file, surface, false, &layer->surface);
}
