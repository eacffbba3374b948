#include "outputs.h"

#include <ctype.h>
#include <stdlib.h>

#include "preview.h"

static const struct {
    const char *name;
    wold_output kind;
    wold_pixel_format format;
} kinds[] = {
    {"radiance", WOLD_OUTPUT_RADIANCE, WOLD_PIXELS_RGB32F},
    {"depth", WOLD_OUTPUT_DEPTH, WOLD_PIXELS_R32F},
    {"id", WOLD_OUTPUT_ID, WOLD_PIXELS_R32UI},
    {"normal", WOLD_OUTPUT_NORMAL, WOLD_PIXELS_RGB32F},
    {"motion", WOLD_OUTPUT_MOTION, WOLD_PIXELS_RG32F},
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
    return request->ground != GROUND_NONE;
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

static status check_ground_extension(const output_request *output)
{
    const char *path = output->path;
    if (output->ground == GROUND_SOIL)
        return has_extension(path, ".wsoil")
                   ? STATUS_DONE
                   : FAIL(STATUS_BAD_INPUT, "%s: --save soil writes a .wsoil", path);
    return has_extension(path, ".png") || has_extension(path, ".r16") ||
                   has_extension(path, ".npy") || has_extension(path, ".exr")
               ? STATUS_DONE
               : FAIL(STATUS_BAD_INPUT, "%s: --save heightmap writes .r16, .png, .npy or .exr",
                      path);
}

static status check_extension(const output_request *output)
{
    if (output->ground != GROUND_NONE)
        return check_ground_extension(output);
    if (output->kind == WOLD_OUTPUT_HDR10)
        return has_extension(output->path, ".png") || has_extension(output->path, ".npy")
                   ? STATUS_DONE
                   : FAIL(STATUS_BAD_INPUT, "%s: --save hdr10 writes a .png or .npy", output->path);
    const bool is_data = has_extension(output->path, ".npy") || has_extension(output->path, ".exr");
    if (is_picture(output->path) || (is_data && output->kind != WOLD_OUTPUT_COLOR))
        return STATUS_DONE;
    if (output->kind != WOLD_OUTPUT_COLOR)
        return FAIL(STATUS_BAD_INPUT,
                    "%s: --save writes .npy or .exr, or a .png, .jpg or .webp "
                    "picture",
                    output->path);
    return FAIL(STATUS_BAD_INPUT, "%s: the picture must be a .png, .jpg or .webp%s", output->path,
                is_data ? "; for linear light use --save radiance=FILE" : "");
}

/* `earlier` are the outputs that were checked before it. */
static status check_path(const options *given, const char *path, const output_request *earlier,
                         size_t earlier_count, wold_log log)
{
    if (os_same_file(path, given->input))
        return FAIL(STATUS_BAD_INPUT,
                    "%s: this is the input, so it will not be overwritten; choose another name (-o "
                    "sets the picture's)",
                    path);
    for (size_t i = 0; i < earlier_count; i++)
        if (os_same_file(path, earlier[i].path))
            return FAIL(STATUS_BAD_INPUT, "%s: two outputs have this name%s", path,
                        earlier[i].kind == WOLD_OUTPUT_COLOR && !given->picture_path
                            ? ", since it is also the picture's; change that with -o"
                            : "");
    return status_of_input(wold_save_check_path(path, log));
}

os_new_folder *outputs_make_folders(const stage *on)
{
    os_new_folder *made = NULL;
    for (size_t i = 0; i < on->output_count; i++)
        os_make_parents(on->outputs[i].path, &made);
    if (on->given->report_path)
        os_make_parents(on->given->report_path, &made);
    return made;
}

status outputs_check(const stage *on, wold_log log)
{
    for (size_t i = 0; i < on->output_count; i++) {
        TRY(check_extension(&on->outputs[i]));
        TRY(check_path(on->given, on->outputs[i].path, on->outputs, i, log));
    }
    if (on->given->report_path && strcmp(on->given->report_path, "-") != 0)
        return check_path(on->given, on->given->report_path, on->outputs, on->output_count, log);
    return STATUS_DONE;
}

static status spare_input(const char *path, const wold_scene_file *file)
{
    for (uint32_t i = 0; os_is_file(path) && wold_scene_file_dependency(file, i); i++)
        if (os_same_file(path, wold_scene_file_dependency(file, i)))
            return FAIL(STATUS_BAD_INPUT,
                        "%s: the input reads this file, so it will not be overwritten; choose "
                        "another name (-o sets the picture's)",
                        path);
    return STATUS_DONE;
}

status outputs_spare_input(const stage *on, const wold_scene_file *file)
{
    for (size_t i = 0; i < on->output_count; i++)
        TRY(spare_input(on->outputs[i].path, file));
    return on->given->report_path ? spare_input(on->given->report_path, file) : STATUS_DONE;
}

static status add_preview(const stage *on, const output_request *output, wold_image image)
{
    wold_stats stats = wold_stats_defaults();
    TRY(status_of(wold_view_stats(on->view, &stats)));
    uint8_t *picture = preview_paint(output->kind, &image, stats.ev100);
    if (!picture)
        return OUT_OF_MEMORY();
    image.pixels = picture;
    image.format = WOLD_PIXELS_RGBA8;
    const wold_result result = wold_save_add_image(on->save, output->path, &image);
    free(picture);
    return status_of(result);
}

static status add_output(const stage *on, wold_ticket ticket, const output_request *output)
{
    const uint32_t width = on->given->width, height = on->given->height;
    const size_t size = (size_t)width * height * wold_output_pixel_bytes(output->kind);
    void *pixels = malloc(size);
    if (!pixels)
        return OUT_OF_MEMORY();
    const wold_image image = wold_image_of(pixels, width, height, format_of(output->kind));
    status result = status_of(wold_view_read(on->view, ticket, output->kind, pixels, size));
    const bool is_finished = output->kind == WOLD_OUTPUT_COLOR || output->kind == WOLD_OUTPUT_HDR10;
    if (result == STATUS_DONE && !is_finished && is_picture(output->path))
        result = add_preview(on, output, image);
    else if (result == STATUS_DONE)
        result = status_of(wold_save_add_image(on->save, output->path, &image));
    free(pixels);
    return result;
}

status outputs_add(const stage *on, wold_ticket ticket)
{
    for (size_t i = 0; i < on->output_count; i++)
        if (on->outputs[i].ground == GROUND_NONE)
            TRY(add_output(on, ticket, &on->outputs[i]));
    return STATUS_DONE;
}
