#include "outputs.h"

#include <ctype.h>
#include <stdlib.h>

#include "film/video.h"
#include "pieces.h"

static const struct {
    const char *name;
    wold_output kind;
    wold_pixel_format format;
} kinds[] = {
    {"picture", WOLD_OUTPUT_COLOR, WOLD_PIXELS_RGBA8},
    {"radiance", WOLD_OUTPUT_RADIANCE, WOLD_PIXELS_RGB32F},
    {"depth", WOLD_OUTPUT_DEPTH, WOLD_PIXELS_R32F},
    {"id", WOLD_OUTPUT_ID, WOLD_PIXELS_R32UI},
    {"normal", WOLD_OUTPUT_NORMAL, WOLD_PIXELS_RGB32F},
    {"motion", WOLD_OUTPUT_MOTION, WOLD_PIXELS_RG32F},
    {"albedo", WOLD_OUTPUT_ALBEDO, WOLD_PIXELS_RGB32F},
    {"class", WOLD_OUTPUT_CLASS, WOLD_PIXELS_R32UI},
    {"hdr10", WOLD_OUTPUT_HDR10, WOLD_PIXELS_HDR10},
};

static bool is_named(const char *word, const char *name, size_t length)
{
    return strncmp(word, name, length) == 0 && !word[length];
}

bool output_find_kind(const char *name, size_t length, output_request *request)
{
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (is_named(kinds[i].name, name, length)) {
            request->kind = kinds[i].kind;
            return true;
        }
    }
    request->ground = is_named("soil", name, length)        ? GROUND_SOIL
                      : is_named("heightmap", name, length) ? GROUND_HEIGHTMAP
                                                            : GROUND_NONE;
    request->is_labels = is_named("labels", name, length);
    return request->is_labels || request->ground != GROUND_NONE;
}

static wold_pixel_format format_of(wold_output kind)
{
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (kinds[i].kind == kind)
            return kinds[i].format;
    return WOLD_PIXELS_RGBA8;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    for (; dot && *dot && tolower((unsigned char)*dot) == *extension; dot++)
        extension++;
    return dot && !*dot && !*extension;
}

static bool is_picture(const char *path)
{
    return has_extension(path, ".png") || has_extension(path, ".jpg") ||
           has_extension(path, ".jpeg") || has_extension(path, ".webp");
}

static bool is_array(const char *path)
{
    return has_extension(path, ".npy") || has_extension(path, ".exr");
}

status outputs_settle_pictures(const options *given, output_request *outputs, size_t count)
{
    bool has_hdr10 = false;
    for (output_request *output = outputs; output < outputs + count; output++) {
        if (output->kind == WOLD_OUTPUT_COLOR && is_array(output->path))
            output->kind = WOLD_OUTPUT_RADIANCE;
        if (output->kind != WOLD_OUTPUT_COLOR || !given->hdr10)
            continue;
        if (!has_extension(output->path, ".png") && !video_is_path(output->path))
            return FAIL(STATUS_BAD_INPUT,
                        "%s: --hdr10 writes a .png, .mp4 or .webm; to have HDR10 beside this "
                        "picture, use --save hdr10=FILE instead",
                        output->path);
        output->kind = WOLD_OUTPUT_HDR10;
        has_hdr10 = true;
    }
    return has_hdr10 || !given->hdr10
               ? STATUS_DONE
               : FAIL(STATUS_BAD_INPUT,
                      "%s: this holds radiance, and --hdr10 writes a .png, .mp4 or .webm",
                      outputs->path);
}

static status check_ground_extension(const output_request *output)
{
    const char *path = output->path;
    if (output->ground == GROUND_SOIL)
        return has_extension(path, ".wsoil")
                   ? STATUS_DONE
                   : FAIL(STATUS_BAD_INPUT, "%s: --save soil writes a .wsoil", path);
    return has_extension(path, ".png") || has_extension(path, ".r16") || is_array(path)
               ? STATUS_DONE
               : FAIL(STATUS_BAD_INPUT, "%s: --save heightmap writes .r16, .png, .npy or .exr",
                      path);
}

status output_check_extension(const options *given, const output_request *output)
{
    const char *path = output->path;
    const char *videos = given->has_range ? ", or a .mp4 or .webm video" : "";
    if (output->ground != GROUND_NONE)
        return check_ground_extension(output);
    if (output->is_labels)
        return has_extension(path, ".json")
                   ? STATUS_DONE
                   : FAIL(STATUS_BAD_INPUT, "%s: --save labels writes a .json", path);
    if (video_is_path(path) && given->command->bit & FOR_RENDER)
        return given->has_range
                   ? STATUS_DONE
                   : FAIL(STATUS_BAD_INPUT, "%s: a video needs --frames FIRST:LAST", path);
    if (output->kind == WOLD_OUTPUT_HDR10)
        return has_extension(path, ".png") || has_extension(path, ".npy")
                   ? STATUS_DONE
                   : FAIL(STATUS_BAD_INPUT, "%s: --save hdr10 writes a .png or .npy%s", path,
                          videos);
    if (is_picture(path) || (is_array(path) && output->kind != WOLD_OUTPUT_COLOR))
        return STATUS_DONE;
    if (output->kind != WOLD_OUTPUT_COLOR)
        return FAIL(STATUS_BAD_INPUT,
                    "%s: --save writes .npy or .exr, or a .png, .jpg or .webp picture%s", path,
                    videos);
    return FAIL(STATUS_BAD_INPUT, "%s: the picture must be a .png, .jpg or .webp%s%s", path, videos,
                given->command->bit & FOR_RENDER ? "; an .exr or .npy holds radiance" : "");
}

bool output_is_preview(const output_request *output)
{
    return output->kind != WOLD_OUTPUT_COLOR && output->kind != WOLD_OUTPUT_HDR10 &&
           (is_picture(output->path) || video_is_path(output->path));
}

status output_paint(const output_request *output, const wold_image *data,
                    const preview_scale *scale, output_pixels *pixels)
{
    *pixels = (output_pixels){.image = *data};
    if (!output_is_preview(output))
        return STATUS_DONE;
    pixels->painted = preview_paint(output->kind, data, scale);
    pixels->image = wold_image_of(pixels->painted, data->width, data->height, WOLD_PIXELS_RGBA8);
    return pixels->painted ? STATUS_DONE : OUT_OF_MEMORY();
}

static void append_text(void *user, const char *text, size_t size)
{
    pieces_append(user, text, size);
}

status output_add_labels(wold_save *save, const char *path, const wold_labels *labels)
{
    gathered whole = {0};
    status result = status_of(wold_labels_write(labels, append_text, &whole));
    if (result == STATUS_DONE)
        result = whole.lacks_memory
                     ? OUT_OF_MEMORY()
                     : status_of(wold_save_add_bytes(save, path, whole.bytes, whole.size));
    free(whole.bytes);
    return result;
}

static status add_image(const stage *on, const output_request *output, const wold_image *data,
                        float ev100)
{
    const options *given = on->given;
    const preview_scale scale = {
        ev100, {given->depth_range_m[0], given->depth_range_m[1]}, given->motion_range_px};
    output_pixels pixels;
    TRY(output_paint(output, data, &scale, &pixels));
    pixels.image.peak_nits = on->peak_nits;
    const wold_result result = wold_save_add_image(on->save, output->path, &pixels.image);
    free(pixels.painted);
    return status_of(result);
}

static status add_labels(const stage *on, const char *path, const wold_image *ids, float ev100)
{
    wold_labels_desc desc = wold_labels_defaults();
    desc.camera = on->cameras.indices[on->camera];
    desc.fps = on->given->fps;
    wold_labels *labels = NULL;
    TRY(status_of(wold_labels_capture(on->playback, on->view, &desc, &labels)));
    status result = status_of(wold_labels_resolve(labels, ids, ev100));
    if (result == STATUS_DONE)
        result = output_add_labels(on->save, path, labels);
    wold_labels_destroy(labels);
    return result;
}

static status add_output(const stage *on, wold_ticket ticket, const output_request *output)
{
    const wold_output kind = output->is_labels ? WOLD_OUTPUT_ID : output->kind;
    const uint32_t width = on->given->width, height = on->given->height;
    const size_t size = (size_t)width * height * wold_output_pixel_bytes(kind);
    void *pixels = malloc(size);
    if (!pixels)
        return OUT_OF_MEMORY();
    const wold_image data = wold_image_of(pixels, width, height, format_of(kind));
    wold_stats stats = wold_stats_defaults();
    status result = status_of(wold_view_read(on->view, ticket, kind, pixels, size));
    if (result == STATUS_DONE)
        result = status_of(wold_view_stats(on->view, &stats));
    if (result == STATUS_DONE)
        result = output->is_labels ? add_labels(on, output->path, &data, stats.ev100)
                                   : add_image(on, output, &data, stats.ev100);
    free(pixels);
    return result;
}

status outputs_add(const stage *on, wold_ticket ticket)
{
    for (size_t i = 0; i < on->output_count; i++)
        if (on->outputs[i].ground == GROUND_NONE && on->outputs[i].camera == on->camera)
            TRY(add_output(on, ticket, &on->outputs[i]));
    return STATUS_DONE;
}
