/* The images that a frame is saved as. */
#ifndef WOLD_APP_OUTPUTS_H
#define WOLD_APP_OUTPUTS_H

#include <wold/scene_file.h>

#include "os.h"
#include "stage.h"

#define IMAGE_KINDS "picture, hdr10, radiance, depth, id, class, normal, motion, albedo"
#define OTHER_KINDS "labels, soil or heightmap"
#define OUTPUT_KINDS IMAGE_KINDS ", " OTHER_KINDS

/* By the first `length` bytes of `name`. */
bool output_find_kind(const char *name, size_t length, output_request *request);

/* In any case. `extension` has its dot, and is in lower case. */
bool has_extension(const char *path, const char *extension);

/* Creates the folders that the outputs and the report need. outputs_check reports any failure. */
os_new_folder *outputs_make_folders(const stage *on);

/* Refuses a name that does not suit its contents, cannot be written, is given twice or is the
 * input's. The report's is checked too. */
status outputs_check(const stage *on, wold_log log);

/* Refuses to replace a file that the input reads: fox.gltf's texture may well be fox.png. */
status outputs_spare_input(const stage *on, const wold_scene_file *file);

/* Adds the outputs of a finished frame to the stage's files. */
status outputs_add(const stage *on, wold_ticket ticket);

#endif
