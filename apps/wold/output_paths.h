/* Where outputs go, and whether they may. */
#ifndef WOLD_APP_OUTPUT_PATHS_H
#define WOLD_APP_OUTPUT_PATHS_H

#include "cameras.h"
#include "os.h"

/* Outputs whose paths it owns. Start from {0}. */
typedef struct output_list {
    output_request *items;
    size_t count;
} output_list;

/* Each of `patterns` for each camera in turn, with its name for {camera}. The ground is listed
 * once. Unless `frame` is null, it is the number in the name of all but videos. */
status output_list_make(const output_request *patterns, size_t count, const camera_list *cameras,
                        const uint32_t *frame, output_list *list);
void output_list_free(output_list *list);

/* The report's file; null if there is none, or it is standard output. */
const char *outputs_report_file(const options *given);

bool output_lacks_folder(const char *path);

/* Creates the folders that the outputs and the report need, and adds them to `made`. Then refuses a
 * name that cannot be written, is given twice or is the input's. The report's is checked too. */
status outputs_prepare(const options *given, const output_request *outputs, size_t count,
                       wold_log log, os_new_folder **made);

/* Refuses to replace a file that the input reads: fox.gltf's texture may well be fox.png. */
status outputs_spare_input(const options *given, const output_request *outputs, size_t count,
                           const wold_scene_file *file);

#endif
