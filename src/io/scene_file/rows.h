/* What the files that hold the table's rows share. */
#ifndef WOLD_IO_SCENE_FILE_ROWS_H
#define WOLD_IO_SCENE_FILE_ROWS_H

#include "io/scene_file/rules.h"

#define ROWS(array) .rows = (array), .row_count = sizeof(array) / sizeof *(array)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define RANGE(min, max) (&(const setting_range){min, max, false})
#define KIND(kind) (1U << (kind))
#define ON SETTING_SWITCH, .initial = {true}

/* In table_of_motion.c. */
extern const setting_group path_group, path_key_group, animation_group, cue_group, attach_group,
    dissolve_group;

#endif
