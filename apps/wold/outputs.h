/* What a frame is saved as: the kinds, the files that hold each, and their encoding. */
#ifndef WOLD_APP_OUTPUTS_H
#define WOLD_APP_OUTPUTS_H

#include <wold/scene_file.h>

#include "preview.h"
#include "stage.h"

#define IMAGE_KINDS "picture, hdr10, radiance, depth, id, class, normal, motion, albedo"
#define OTHER_KINDS "labels, soil or heightmap"
#define OUTPUT_KINDS IMAGE_KINDS ", " OTHER_KINDS

/* By the first `length` bytes of `name`. */
bool output_find_kind(const char *name, size_t length, output_request *request);

/* In any case. `extension` has its dot, and is in lower case. */
bool has_extension(const char *path, const char *extension);

/* Gives a picture the kind that its name and --hdr10 imply. Call it once for all that `render`
 * writes. */
status outputs_settle_pictures(const options *given, output_request *outputs, size_t count);

/* Refuses a name that does not suit its contents. */
status output_check_extension(const options *given, const output_request *output);

/* Whether its file shows data as a picture for people. */
bool output_is_preview(const output_request *output);

/* The pixels that go into an image's file. `image` is in `painted` if that is not null, and
 * otherwise it is the data. free() `painted`. */
typedef struct output_pixels {
    wold_image image;
    uint8_t *painted;
} output_pixels;

status output_paint(const output_request *output, const wold_image *data,
                    const preview_scale *scale, output_pixels *pixels);

status output_add_labels(wold_save *save, const char *path, const wold_labels *labels);

/* Adds the outputs of a finished frame of the stage's camera to its files. */
status outputs_add(const stage *on, wold_ticket ticket);

#endif
