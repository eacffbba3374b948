/* .cube files: Adobe's format, and what DaVinci Resolve adds to it. */
#include <wold/lut_file.h>

#include <math.h>
#include <stdlib.h>

#include "io/common/file.h"
#include "io/common/lines.h"
#include "io/common/path.h"

enum {
    SHORTEST_ENTRY_BYTES = sizeof "0 0 0" - 1
};

/* Black, and from there to white, as shares of a 10-bit signal. */
static const float video_black = 64.0F / 1023, video_span = 876.0F / 1023;

typedef enum keyword {
    CURVE_SIZE,
    CUBE_SIZE,
    DOMAIN_LOW,
    DOMAIN_HIGH,
    CURVE_RANGE,
    CUBE_RANGE,
    VIDEO_IN,
    VIDEO_OUT,
    KEYWORD_COUNT
} keyword;

static const struct {
    const char *name;
    size_t numbers;
} keywords[KEYWORD_COUNT] = {
    [CURVE_SIZE] = {"lut_1d_size", 1},         [CUBE_SIZE] = {"lut_3d_size", 1},
    [DOMAIN_LOW] = {"domain_min", 3},          [DOMAIN_HIGH] = {"domain_max", 3},
    [CURVE_RANGE] = {"lut_1d_input_range", 2}, [CUBE_RANGE] = {"lut_3d_input_range", 2},
    [VIDEO_IN] = {"lut_in_video_range", 0},    [VIDEO_OUT] = {"lut_out_video_range", 0},
};

typedef struct header {
    size_t lines[KEYWORD_COUNT]; /* 0 for one that is left out */
    float values[KEYWORD_COUNT][3];
    line_word unknown; /* the first such keyword */
    size_t unknown_line;
} header;

typedef struct loaded_lut {
    wold_lut_desc desc;
    float entries[];
} loaded_lut;

static bool word_is(line_word word, const char *lower_case)
{
    return word.length == strlen(lower_case) && io_text_starts_with(word.text, lower_case);
}

static bool starts_a_number(char character)
{
    return character && strchr("0123456789+-.", character);
}

static wold_result read_keyword(line_reader *in, header *head)
{
    const line_word word = lines_take_word(in);
    for (size_t i = 0; i < KEYWORD_COUNT; i++) {
        if (!word_is(word, keywords[i].name))
            continue;
        if (head->lines[i])
            return IO_FAIL(in->to, WOLD_DIAGNOSTIC_SYNTAX, "line %zu repeats the %.*s of line %zu",
                           in->line, LINE_WORD_SHOWN(word), head->lines[i]);
        head->lines[i] = in->line;
        return lines_take_numbers(in, head->values[i], keywords[i].numbers);
    }
    if (!word_is(word, "title") && !head->unknown_line) {
        head->unknown = word;
        head->unknown_line = in->line;
    }
    lines_skip_rest(in);
    return WOLD_OK;
}

static wold_result read_size(const io_reporter *to, const header *head, keyword which,
                             uint32_t largest, uint32_t *size)
{
    const double given = head->values[which][0];
    const size_t line = head->lines[which];
    if (given > largest)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_LIMIT,
                       "line %zu gives a size of %.0f, and the limit is %u", line, given, largest);
    if (line && (given < 2 || given != floor(given)))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "line %zu gives a size of %g, which must be a whole number from 2", line,
                       given);
    *size = (uint32_t)given;
    return WOLD_OK;
}

/* The domain and the video range are of the file's input, so they go with its first table. */
static wold_result read_range(const io_reporter *to, const header *head, keyword range,
                              bool is_first, float min[3], float max[3])
{
    size_t line = head->lines[range];
    for (size_t i = 0; i < 3; i++) {
        if (head->lines[range]) {
            min[i] = head->values[range][0];
            max[i] = head->values[range][1];
        }
        for (keyword end = DOMAIN_LOW; is_first && end <= DOMAIN_HIGH; end++) {
            float *bound = end == DOMAIN_LOW ? &min[i] : &max[i];
            if (!head->lines[end])
                continue;
            if (head->lines[range] && *bound != head->values[end][i])
                return IO_FAIL(to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                               "lines %zu and %zu give different ranges of input; remove one",
                               head->lines[end], head->lines[range]);
            *bound = head->values[end][i];
            line = head->lines[end];
        }
        if (is_first && head->lines[VIDEO_IN]) {
            min[i] = (min[i] - video_black) / video_span;
            max[i] = (max[i] - video_black) / video_span;
        }
        if (max[i] <= min[i])
            return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                           "line %zu leaves no range of input: it must end above its start", line);
    }
    return WOLD_OK;
}

static wold_result describe(const io_reporter *to, const header *head, wold_lut_desc *desc)
{
    if (!head->lines[CURVE_SIZE] && !head->lines[CUBE_SIZE])
        return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "it is not a .cube file, which has LUT_3D_SIZE or LUT_1D_SIZE before its "
                       "numbers");
    IO_TRY(read_size(to, head, CURVE_SIZE, WOLD_MAX_LUT_CURVE_SIZE, &desc->curve_size));
    IO_TRY(read_size(to, head, CUBE_SIZE, WOLD_MAX_LUT_CUBE_SIZE, &desc->cube_size));
    const bool has_curves = desc->curve_size > 0;
    IO_TRY(read_range(to, head, CURVE_RANGE, has_curves, desc->curve_min, desc->curve_max));
    return read_range(to, head, CUBE_RANGE, !has_curves, desc->cube_min, desc->cube_max);
}

/* `entries` has room for `count`, or for as many as the text could hold. */
static wold_result read_entries(line_reader *in, float *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!lines_find_word(in))
            return IO_FAIL(in->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                           "the file ends after %zu of the %zu entries that its size calls for", i,
                           count);
        float entry[3];
        IO_TRY(lines_take_numbers(in, entry, 3));
        memcpy(entries + 3 * i, entry, sizeof entry);
    }
    if (lines_find_word(in))
        return IO_FAIL(in->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "line %zu comes after all %zu entries that the file's size calls for",
                       in->line, count);
    return WOLD_OK;
}

static wold_result read_tables(line_reader *in, const header *head, wold_lut_desc **lut)
{
    wold_lut_desc desc = wold_lut_defaults();
    IO_TRY(describe(in->to, head, &desc));
    const size_t side = desc.cube_size, count = desc.curve_size + side * side * side;
    const size_t room = (size_t)(in->end - in->at) / SHORTEST_ENTRY_BYTES;
    loaded_lut *made = malloc(sizeof *made + 3 * sizeof(float) * (count < room ? count : room));
    if (!made)
        return IO_OUT_OF_MEMORY(in->to);
    const wold_result result = read_entries(in, made->entries, count);
    if (result != WOLD_OK) {
        free(made);
        return result;
    }
    const size_t last_table = side ? desc.curve_size : 0;
    for (size_t i = 3 * last_table; head->lines[VIDEO_OUT] && i < 3 * count; i++)
        made->entries[i] = (made->entries[i] - video_black) / video_span;
    desc.curves = desc.curve_size ? made->entries : NULL;
    desc.cube = side ? made->entries + 3 * last_table : NULL;
    made->desc = desc;
    *lut = &made->desc;
    return WOLD_OK;
}

static wold_result read_cube(const io_reporter *to, const char *text, size_t size,
                             wold_lut_desc **lut)
{
    line_reader in;
    IO_TRY(lines_start(to, text, size, &in));
    header head = {0};
    while (lines_find_word(&in) && !starts_a_number(*in.at))
        IO_TRY(read_keyword(&in, &head));
    IO_TRY(read_tables(&in, &head, lut));
    if (head.unknown_line)
        io_warn(
            to, WOLD_DIAGNOSTIC_INPUT_IGNORED,
            "line %zu starts with \"%.*s\", which is not a keyword of .cube files, and is ignored",
            head.unknown_line, LINE_WORD_SHOWN(head.unknown));
    return WOLD_OK;
}

wold_result wold_lut_decode(const void *bytes, size_t size, const char *label, wold_log log,
                            wold_lut_desc **lut)
{
    const io_reporter to = {log, label ? label : "LUT"};
    if (lut)
        *lut = NULL;
    if (!lut || (!bytes && size))
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "decoding a LUT needs its bytes and a place for the result");
    if (size > WOLD_MAX_LUT_FILE_BYTES)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_LIMIT, "it has %zu bytes, and the limit is %d", size,
                       WOLD_MAX_LUT_FILE_BYTES);
    return read_cube(&to, bytes, size, lut);
}

wold_result wold_lut_load(const char *path, wold_log log, wold_lut_desc **lut)
{
    const io_reporter to = {log, path ? path : "LUT"};
    if (lut)
        *lut = NULL;
    if (!path || !lut)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "loading a LUT needs a path and a place for the result");
    io_bytes file;
    IO_TRY(io_read_file(&to, path, WOLD_MAX_LUT_FILE_BYTES, &file));
    const wold_result result = read_cube(&to, (const char *)file.data, file.size, lut);
    free(file.data);
    return result;
}

void wold_lut_destroy(wold_lut_desc *lut)
{
    free(lut);
}
