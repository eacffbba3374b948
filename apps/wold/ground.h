/* The deformed ground and its vehicles, as files and in reports. */
#ifndef WOLD_APP_GROUND_H
#define WOLD_APP_GROUND_H

#include <jansson.h>

#include "stage.h"

/* Before a device is started: refuses to save the ground of an input that has no soil. */
status ground_check(const stage *on);

/* Adds the ground's outputs to the stage's files, and to `report` what there is to say of the
 * soil, the heightmap and the vehicles. `report` may be null. */
status ground_add(const stage *on, json_t *report);

/* `wold info` of a .wsoil. */
status ground_describe_file(const options *given, wold_log log);

/* heightmap.c: `facts` gets its size and place, and the keys that read it back. */
status heightmap_add(const stage *on, wold_soil *soil, const char *path, json_t **facts);

/* Refuses a stated area that is too large, before anything is stepped or drawn. */
status heightmap_check(const options *given, const char *path);

#endif
