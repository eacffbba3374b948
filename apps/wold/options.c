/* The command line: one table gives both the parser and --help. */
#include "option_values.h"
#include "outputs.h"

#define PATHS                                                                                      \
    "a scene file, which need not exist; a folder (default: this one);\nor an elevation file or "  \
    "a model, to start a world from"
#define PATTERNS "the name of numbered pictures, such as f_%04d.png"
#define SOURCES "the first of numbered .obj files, a .pc2 or .mdd, or a .gltf or .glb"

static const subcommand *const subcommands[] = {
    &render_command, &view_command,    &edit_command,   &bench_command,
    &info_command,   &devices_command, &schema_command, &ephemeris_command,
    &demo_command,   &bake_command,    &encode_command};

#define AT(field) offsetof(options, field)
static const option table[] = {
    {"--output", "-o", "FILE", FOR_RENDER, AT(picture_path), parse_text,
     "the picture: .png, .jpg or .webp; radiance: .exr or .npy;\n"
     "a film: .mp4 or .webm (default: INPUT's name with .png)"},
    {"--frames", NULL, "FIRST:LAST", FOR_RENDER, 0, parse_range,
     "a film: frame k is at --time + k/fps, and %04d in a name is k"},
    {"--frames", NULL, "FIRST:LAST", FOR_ENCODE, 0, parse_range, "all of which must be there"},
    {"--output", "-o", "FILE", FOR_ENCODE, AT(picture_path), parse_text,
     "a .mp4 or .webm (default: only check for gaps)"},
    {"--fps", NULL, "N", FOR_ENCODE, 0, parse_fps, "frames a second (default: 30)"},
    {"--also", NULL, "PATTERN", FOR_ENCODE, 0, parse_also, "check these files for gaps too"},
    {"--output", "-o", "FILE", FOR_BENCH, AT(picture_path), parse_text, "save the last frame"},
    {"--size", NULL, "WxH", FOR_RENDER | FOR_BENCH, 0, parse_size, "in pixels (default: 1280x720)"},
    {"--size", NULL, "WxH", FOR_VIEW, 0, parse_size,
     "of the window (default: 1280x720; 640x360 on a CPU driver)"},
    {"--size", NULL, "WxH", FOR_EDIT, 0, parse_size,
     "of the window (default: 1280x720; 960x540 on a CPU driver)"},
    {"--samples", NULL, "N", FOR_RENDER, AT(samples), parse_samples,
     "frames to average (default: 8)"},
    {"--frames", NULL, "N", FOR_BENCH, AT(frames), parse_frames, "frames to draw (default: 30)"},
    {"--time", NULL, "SECONDS", FOR_INPUT | FOR_EDIT, 0, parse_time,
     "the scene's clock (default: 0)"},
    {"--fps", NULL, "N", FOR_RENDER, 0, parse_fps,
     "frames a second; motion is since 1/N s earlier (default: 30)"},
    {"--set", NULL, "KEY.PATH=JSON", FOR_INPUT, 0, parse_set,
     "override a scene-file key; what is not JSON is a string"},
    {"--set", NULL, "KEY.PATH=JSON", FOR_EDIT, 0, parse_set,
     "show the world with this key, but do not save it"},
    {"--seed", NULL, "N", FOR_INPUT, 0, parse_seed, "the same as --set seed=N"},
    {"--save", NULL, "KIND=FILE", FOR_RENDER, 0, parse_save, IMAGE_KINDS ",\n" OTHER_KINDS},
    {"--hdr10", NULL, NULL, FOR_RENDER, AT(hdr10), parse_switch,
     "make -o, a .png or a video, HDR10"},
    {"--camera", NULL, "NAME|INDEX|all", FOR_RENDER, 0, parse_camera,
     "may be repeated; {camera} in a name is the camera's"},
    {"--shard", NULL, "I/N", FOR_RENDER, 0, parse_shard,
     "draw only part I of N of --frames, counting from 0"},
    {"--resume", NULL, NULL, FOR_RENDER, AT(resume), parse_switch,
     "skip the frames whose files are all there"},
    {"--depth-range", NULL, "NEAR:FAR", FOR_RENDER, 0, parse_depth_range,
     "the metres that are white and dark grey in a picture of depth"},
    {"--motion-range", NULL, "PIXELS", FOR_RENDER, 0, parse_motion_range,
     "what has the full colour in a picture of motion"},
    {"--heightmap-area", NULL, "X,Z,X,Z", FOR_RENDER, 0, parse_area,
     "the least, then the greatest (default: all that is touched)"},
    {"--heightmap-cell", NULL, "M", FOR_RENDER, 0, parse_cell,
     "between heights (default: 0.05, or more for a wide area)"},
    {"--debug", NULL, "VIEW", FOR_RENDER, 0, parse_debug,
     "show wireframe, lod, clusters, cascades, atlas or image:NAME"},
    {"--stats", NULL, "FILE", FOR_RENDER, AT(report_path), parse_text,
     "write counts and times as JSON; - is standard output"},
    {"--readback", NULL, NULL, FOR_BENCH, AT(readback), parse_switch,
     "include fetching each finished frame"},
    {"--each", NULL, NULL, FOR_BENCH, AT(each), parse_switch,
     "print DEVICE, then FRAME milliseconds as each frame ends"},
    {"--json", NULL, "FILE", FOR_BENCH, AT(report_path), parse_text,
     "write the results as JSON; - is standard output"},
    {"--output", "-o", "FILE", FOR_BAKE, AT(picture_path), parse_text,
     "the cache (default: SOURCE's name with .wcache)"},
    {"--mesh", NULL, "FILE", FOR_BAKE, AT(mesh_path), parse_text,
     "the .obj that a .pc2 or .mdd moves"},
    {"--up", NULL, "y|z", FOR_BAKE, AT(up), parse_text,
     "in a .pc2 or .mdd (default: whichever fits the mesh)"},
    {"--clip", NULL, "CLIP", FOR_BAKE, AT(clip), parse_text, "of a glTF file, by name or index"},
    {"--fps", NULL, "N", FOR_BAKE, 0, parse_fps,
     "frames a second (default: an .mdd's own, else 24)"},
    {"--error", NULL, "METRES", FOR_BAKE, AT(error), parse_text,
     "the most that a point may be off (default: 0.000095 of the size)"},
    {"--latitude", NULL, "DEG", FOR_EPHEMERIS, AT(latitude), parse_text, "south is negative"},
    {"--longitude", NULL, "DEG", FOR_EPHEMERIS, AT(longitude), parse_text, "west is negative"},
    {"--altitude", NULL, "M", FOR_EPHEMERIS, AT(altitude), parse_text,
     "above sea level (default: 0)"},
    {"--time", NULL, "ISO8601", FOR_EPHEMERIS, AT(date), parse_text,
     "with Z or an offset, such as 2026-06-21T19:45-04:00"},
    {"--json", NULL, NULL, FOR_INFO | FOR_DEVICES | FOR_EPHEMERIS, AT(json), parse_switch,
     "print JSON"},
    {"--markdown", NULL, NULL, FOR_SCHEMA, AT(markdown), parse_switch,
     "print the reference page instead"},
    {"--no-vsync", NULL, NULL, FOR_WINDOW, AT(no_vsync), parse_switch,
     "show frames as soon as they are drawn"},
    {"--no-hdr", NULL, NULL, FOR_WINDOW, AT(no_hdr), parse_switch,
     "use sRGB even where the display offers HDR10"},
    {"--watch-shaders", NULL, "SRC", FOR_VIEW, AT(shader_folder), parse_text,
     "recompile the shaders in Wold's src folder as they change"},
    {"--device", NULL, "DEVICE", FOR_DRAWING, AT(device), parse_text,
     "an index or part of a name (default: $WOLD_DEVICE, else the best)"},
    {"--validate", NULL, NULL, FOR_DRAWING, AT(validate), parse_switch,
     "fail on a message of Vulkan's validation layer ($WOLD_VALIDATE=1)"},
    {"--full-barriers", NULL, NULL, FOR_DRAWING, AT(full_barriers), parse_switch,
     "stall between all passes, to rule out a missing barrier"},
    {"--help", "-h", NULL, FOR_ALL, AT(help), parse_switch, "print this"},
    {"--version", NULL, NULL, FOR_ALL, AT(version), parse_switch, "print Wold's version"},
};

/* Before the subcommand is known, any subcommand's option is taken. */
static const option *find_option(const subcommand *command, const char *name, size_t length)
{
    for (const option *row = table; row < table + COUNT(table); row++) {
        const bool is_named = (strncmp(row->name, name, length) == 0 && !row->name[length]) ||
                              (row->letter && strcmp(row->letter, name) == 0);
        if (is_named && (!command || (row->commands & command->bit)))
            return row;
    }
    return NULL;
}

/* Takes the option at argv[*at], and its value. */
static status take_option(int argc, char **argv, int *at, options *given)
{
    const char *word = argv[*at];
    const size_t length = strcspn(word, "=");
    const option *row = find_option(given->command, word, length);
    if (!row && given->command)
        return FAIL(STATUS_BAD_INPUT, "%s has no option %.*s; `wold %s --help` lists them",
                    given->command->name, (int)length, word, given->command->name);
    if (!row)
        return FAIL(STATUS_BAD_INPUT, "there is no option %.*s; see `wold --help`", (int)length,
                    word);

    const char *value = word[length] ? word + length + 1 : NULL;
    if (value && !row->value_name)
        return FAIL(STATUS_BAD_INPUT, "%s takes no value", row->name);
    /* In `-o --size 8x8` the file's name was forgotten. */
    if (!value && row->value_name && *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0)
        value = argv[++*at];
    if (row->value_name && (!value || !*value))
        return FAIL(STATUS_BAD_INPUT, "%.*s needs a value: %s", (int)length, word, row->value_name);
    return row->parse(row, value, given);
}

/* What a subcommand calls the word that it takes; null if it takes none. */
static const char *word_name(const subcommand *command)
{
    return command->bit & FOR_INPUT    ? "INPUT"
           : command->bit & FOR_EDIT   ? "PATH"
           : command->bit & FOR_DEMO   ? "DIR"
           : command->bit & FOR_BAKE   ? "SOURCE"
           : command->bit & FOR_ENCODE ? "PATTERN"
                                       : NULL;
}

static status take_word(const char *word, options *given)
{
    if (!given->command && strcmp(word, "help") == 0) {
        given->help = true;
        return STATUS_DONE;
    }
    if (!given->command) {
        for (size_t i = 0; i < COUNT(subcommands); i++)
            if (strcmp(subcommands[i]->name, word) == 0)
                given->command = subcommands[i];
        if (given->command)
            return STATUS_DONE;
        return FAIL(
            STATUS_BAD_INPUT,
            "\"%s\" is not a command; choose render, view, edit, bench, info, devices, schema, "
            "ephemeris, demo, bake or encode",
            word);
    }
    if (!word_name(given->command))
        return FAIL(STATUS_BAD_INPUT, "%s takes no INPUT, but got \"%s\"", given->command->name,
                    word);
    if (given->input && given->command->bit & FOR_BAKE)
        return FAIL(STATUS_BAD_INPUT,
                    "bake takes one SOURCE, but got \"%s\" and \"%s\"; of a sequence, name only "
                    "the first file, and give a mesh as --mesh",
                    given->input, word);
    if (given->input)
        return FAIL(STATUS_BAD_INPUT, "%s takes one %s, but got \"%s\" and \"%s\"",
                    given->command->name, word_name(given->command), given->input, word);
    given->input = word;
    return STATUS_DONE;
}

status options_parse(int argc, char **argv, options *given)
{
    given->width = 1280;
    given->height = 720;
    given->samples = 8;
    given->frames = 30;
    given->fps = 30;
    bool takes_options = true;
    for (int at = 1; at < argc; at++) {
        if (takes_options && strcmp(argv[at], "--") == 0)
            takes_options = false;
        else if (takes_options && argv[at][0] == '-' && argv[at][1])
            TRY(take_option(argc, argv, &at, given));
        else
            TRY(take_word(argv[at], given));
    }
    /* The program's name and the option itself have left room for these. */
    if (*given->debug_view)
        given->overrides[given->override_count++] = given->debug_view;
    if (*given->debug_image)
        given->overrides[given->override_count++] = given->debug_image;
    const bool lacks_word =
        given->command && !given->help && !given->version && (!given->input || !*given->input);
    if (lacks_word && (given->command->bit & FOR_DEMO))
        return FAIL(STATUS_BAD_INPUT,
                    "demo needs a DIR to write its files to; `wold render demo` draws it");
    if (lacks_word && (given->command->bit & FOR_BAKE))
        return FAIL(STATUS_BAD_INPUT, "bake needs a SOURCE: " SOURCES);
    if (lacks_word && (given->command->bit & FOR_ENCODE))
        return FAIL(STATUS_BAD_INPUT, "encode needs a PATTERN: %s", PATTERNS);
    if (lacks_word && (given->command->bit & FOR_INPUT))
        return FAIL(STATUS_BAD_INPUT,
                    "%s needs an INPUT: a scene file, a .gltf or .glb, an elevation file, or demo",
                    given->command->name);
    return STATUS_DONE;
}

static void print_overview(FILE *stream)
{
    fputs("Wold renders glTF models and scene files.\n\nUsage: wold COMMAND [OPTIONS]\n\n", stream);
    for (size_t i = 0; i < COUNT(subcommands); i++) {
        const int width = fprintf(stream, "  %s %s", subcommands[i]->name,
                                  word_name(subcommands[i]) ? word_name(subcommands[i]) : "");
        fprintf(stream, "%*s%s\n", 17 - width, "", subcommands[i]->summary);
    }
    fputs("\nINPUT is a scene file, a .gltf or .glb, an elevation file, or the word demo.\n"
          "`wold COMMAND --help` lists a command's options; `wold --version` prints the version.\n"
          "Exit status: 0 done, 2 bad arguments or input, 1 anything else.\n\n"
          "  wold render demo\n"
          "  wold view demo\n"
          "  wold edit my-world\n"
          "  wold render model.glb -o frame.png --size 1920x1080 --set camera.azimuth=200\n"
          "  wold render scene.json --save depth=depth.npy --save id=id.exr\n"
          "  wold render scene.json --frames 0:299 -o film.mp4 --save depth=depth/%04d.npy\n",
          stream);
}

void options_print_help(FILE *stream, const subcommand *command)
{
    if (!command) {
        print_overview(stream);
        return;
    }
    const char *word = word_name(command);
    const bool takes_input = command->bit & FOR_INPUT;
    word = command->bit & FOR_EDIT ? "[PATH]" : word;
    fprintf(stream, "Usage: wold %s %s%s[OPTIONS]\n\n%s.\n%s\n", command->name, word ? word : "",
            word ? " " : "", command->summary,
            takes_input
                ? "INPUT is a scene file, a .gltf or .glb, an elevation file, or the word demo.\n"
            : command->bit & FOR_EDIT   ? "PATH is " PATHS ".\n"
            : command->bit & FOR_BAKE   ? "SOURCE is " SOURCES ".\n"
            : command->bit & FOR_ENCODE ? "PATTERN is " PATTERNS ".\n"
                                        : "");
    for (const option *row = table; row < table + COUNT(table); row++) {
        if (!(row->commands & command->bit))
            continue;
        int width =
            fprintf(stream, "  %s%s%s %s", row->letter ? row->letter : "", row->letter ? ", " : "",
                    row->name, row->value_name ? row->value_name : "");
        for (const char *line = row->help; *line; width = 0) {
            const int length = (int)strcspn(line, "\n");
            fprintf(stream, "%*s%.*s\n", 27 - width, "", length, line);
            line += length + (line[length] != 0);
        }
    }
}
