/* Chooses the kind of an image from its extension, and has it encoded. */
#include <stdlib.h>

#include "io/common/path.h"
#include "io/common/save.h"
#include "io/image/codec.h"

static const image_codec *const codecs[] = {&image_png, &image_jpeg, &image_webp, &image_radiance,
                                            &image_exr, &image_npy,  NULL};

static bool is_named_by(const image_codec *codec, const char *path)
{
    return io_path_has_extension(path, codec->extensions[0]) ||
           (codec->extensions[1] && io_path_has_extension(path, codec->extensions[1]));
}

static wold_result choose_codec(const io_reporter *to, const char *path, wold_pixel_format format,
                                const image_codec **chosen)
{
    if (!path || (unsigned)format > WOLD_PIXELS_HDR10)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the path is null or the format unknown");
    char choices[64] = "";
    for (const image_codec *const *codec = codecs; *codec; codec++) {
        if (!((*codec)->encodable_formats & IMAGE_FORMAT_BIT(format)))
            continue;
        if (is_named_by(*codec, path)) {
            *chosen = *codec;
            return WOLD_OK;
        }
        const size_t length = strlen(choices);
        const char *joint = codec[1] ? ", " : " or "; /* the last one holds every format */
        (void)snprintf(choices + length, sizeof choices - length, "%s%s", length ? joint : "",
                       (*codec)->extensions[0]);
    }
    return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "this image's name must end in %s",
                   choices);
}

wold_result wold_image_check_extension(const char *path, wold_pixel_format format, wold_log log)
{
    const io_reporter to = {log, path};
    const image_codec *codec = NULL;
    return choose_codec(&to, path, format, &codec);
}

wold_result wold_save_add_image(wold_save *save, const char *path, const wold_image *image)
{
    if (!save)
        return WOLD_ERROR_INVALID;
    const io_reporter to = {io_save_log(save), path};
    if (!image || image->struct_size < offsetof(wold_image, format) + sizeof image->format ||
        !image->pixels || image->width == 0 || image->height == 0)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the image is empty or does not come from wold_image_of");
    const image_codec *codec = NULL;
    IO_TRY(choose_codec(&to, path, image->format, &codec));
    if (image->width > codec->max_encoded_size || image->height > codec->max_encoded_size)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_LIMIT, "%s holds at most %u pixels a side, not %ux%u",
                       codec->name, codec->max_encoded_size, image->width, image->height);
    io_bytes file = {0};
    wold_result result = codec->encode(&to, image, &file);
    if (result == WOLD_OK)
        result = wold_save_add_bytes(save, path, file.data, file.size);
    free(file.data);
    return result;
}

wold_result wold_image_save(const char *path, const wold_image *image, wold_log log)
{
    wold_save *save = NULL;
    IO_TRY(wold_save_create(log, &save));
    wold_result result = wold_save_add_image(save, path, image);
    if (result == WOLD_OK)
        result = wold_save_commit(save);
    wold_save_destroy(save);
    return result;
}
