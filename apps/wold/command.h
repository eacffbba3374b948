/* What the subcommands share: their arguments, their messages and their exit status. */
#ifndef WOLD_APP_COMMAND_H
#define WOLD_APP_COMMAND_H

#include <stdio.h>

#include <wold/film.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(text, first) __attribute__((format(__MINGW_PRINTF_FORMAT, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef enum status {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_BAD_INPUT = 2 /* or bad arguments */
} status;

/* Returns from the calling function unless `call` gives STATUS_DONE. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const status try_status = (call);                                                          \
        if (try_status != STATUS_DONE)                                                             \
            return try_status;                                                                     \
    } while (0)

typedef enum ground_output {
    GROUND_NONE,
    GROUND_SOIL,
    GROUND_HEIGHTMAP
} ground_output;

/* An image of the frame, or else its labels or the ground. */
typedef struct output_request {
    const char *path;
    wold_output kind;
    ground_output ground;
    uint32_t camera; /* counts the run's */
    bool is_labels;
} output_request;

#define MAX_OUTPUTS 64

typedef struct options {
    const struct subcommand *command;
    const char *input;        /* or the word that `edit`, `demo`, `bake` or `encode` takes */
    const char *picture_path; /* -o */
    const char *report_path;  /* --stats, or bench's --json; "-" is standard output */
    const char *device;
    const char *shader_folder;                          /* --watch-shaders */
    const char *latitude, *longitude, *altitude, *date; /* of `ephemeris`, as typed */
    const char *mesh_path, *clip, *up, *error;          /* of `bake`, likewise */
    output_request saves[MAX_OUTPUTS];
    uint32_t save_count;
    const char *cameras[WOLD_MAX_FILM_CAMERAS]; /* as typed */
    uint32_t camera_count;
    const char *also[MAX_OUTPUTS]; /* of `encode` */
    uint32_t also_count;
    uint32_t first_frame, last_frame; /* if it `has_range` */
    uint32_t shard, shard_count;      /* a count of 0 is not given */
    const char **overrides;
    uint32_t override_count;
    char debug_view[80], debug_image[80]; /* the overrides that --debug stands for */
    char seed[24];                        /* and --seed */
    uint32_t width, height, samples, frames;
    double time_s, fps;
    double heightmap_cell_m, heightmap_area_m[4]; /* a cell of 0 is not given */
    double depth_range_m[2], motion_range_px;     /* of previews; 0 is not given */
    bool validate, full_barriers, readback, each, json, markdown, help, version;
    bool has_size, has_fps, has_heightmap_area, no_vsync, no_hdr;
    bool has_range, resume, hdr10;
} options;

typedef enum command_bit {
    FOR_RENDER = 1,
    FOR_BENCH = 2,
    FOR_INFO = 4,
    FOR_DEVICES = 8,
    FOR_SCHEMA = 16,
    FOR_EPHEMERIS = 32,
    FOR_DEMO = 64,
    FOR_VIEW = 128,
    FOR_BAKE = 256,
    FOR_EDIT = 512,
    FOR_ENCODE = 1024,
    FOR_WINDOW = FOR_VIEW | FOR_EDIT,
    FOR_INPUT = FOR_RENDER | FOR_BENCH | FOR_INFO | FOR_VIEW, /* those that take an INPUT */
    FOR_DRAWING = FOR_RENDER | FOR_BENCH | FOR_WINDOW,
    FOR_ALL = 2047
} command_bit;

typedef struct subcommand {
    const char *name;
    command_bit bit;
    const char *summary;
    status (*run)(const options *given);
} subcommand;

extern const subcommand render_command, bench_command, info_command, devices_command,
    schema_command, ephemeris_command, demo_command, view_command, edit_command, bake_command,
    encode_command;

/* `given->overrides` must have room for `argc` entries. */
status options_parse(int argc, char **argv, options *given);

/* For one subcommand, or for the whole program if it is null. */
void options_print_help(FILE *stream, const subcommand *command);

/* Prints "wold: error: ..." on standard error. */
void print_failure(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same for "wold: ...", and for "wold: warning: ...". */
void print_note(const char *format, ...) PRINTF_LIKE(1, 2);
void print_warning(const char *format, ...) PRINTF_LIKE(1, 2);

/* Shows a line on a terminal, until the next such line or message replaces it. */
void print_passing(const char *line);

#define FAIL(result, ...) (print_failure(__VA_ARGS__), (status)(result))
#define OUT_OF_MEMORY() FAIL(STATUS_FAILED, "out of memory")

/* What the libraries have reported. */
typedef struct messages {
    uint32_t validation_count;
    wold_diagnostic_id last_error;
} messages;

/* A log that prints on standard error and keeps count in `seen`. */
wold_log messages_log(messages *seen);

/* For a call that works on the user's input; for any other, a failure is STATUS_FAILED. */
status status_of_input(wold_result result);
status status_of(wold_result result);

#endif
