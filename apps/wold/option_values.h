/* Reads and checks the value of each kind of option. */
#ifndef WOLD_APP_OPTION_VALUES_H
#define WOLD_APP_OPTION_VALUES_H

#include "command.h"

typedef struct option option;
typedef status option_parser(const option *row, const char *value, options *given);

struct option {
    const char *name, *letter;
    const char *value_name; /* null for a switch */
    unsigned commands;
    size_t offset;
    option_parser *parse;
    const char *help;
};

option_parser parse_switch, parse_text, parse_samples, parse_frames, parse_size, parse_time,
    parse_fps, parse_set, parse_debug, parse_save, parse_cell, parse_area, parse_range, parse_shard,
    parse_seed, parse_camera, parse_also, parse_depth_range, parse_motion_range;

#endif
