/* Checks an ESRI ASCII grid word by word, so that a fault is told with its line. */
#include <inttypes.h>
#include <stdlib.h>

#include "io/common/path.h"
#include "io/elevation/dataset.h"

#define DIGITS "0123456789"

typedef struct scanner {
    const io_reporter *to;
    void *stream;
    char buffer[16384];
    size_t next, size;
    uint64_t line, word_line;
    char last;
    char word[400];    /* FLT_MAX and DBL_MAX are written out in full by some programs */
    char decimal_mark; /* the first that was met */
} scanner;

/* False at the end of the file. */
static bool next_character(scanner *text)
{
    if (text->next == text->size) {
        text->size = gdal.VSIFReadL(text->buffer, 1, sizeof text->buffer, text->stream);
        text->next = 0;
    }
    if (text->size == 0)
        return false;
    const char character = text->buffer[text->next++];
    text->line += character == '\r' || (character == '\n' && text->last != '\r');
    text->last = character;
    return true;
}

/* Leaves an empty word at the end of the file. */
static void next_word(scanner *text)
{
    size_t length = 0;
    while (length + 1 < sizeof text->word && next_character(text)) {
        const char character = text->last;
        if (character != ' ' && (character < '\t' || character > '\r')) {
            text->word[length++] = (char)(character ? character : '?');
            text->word_line = text->line;
        } else if (length > 0) {
            break;
        }
    }
    text->word[length] = '\0';
}

static bool word_is(const scanner *text, const char *lower_case)
{
    return io_text_starts_with(text->word, lower_case) && text->word[strlen(lower_case)] == '\0';
}

static const char *skip_sign(const char *at)
{
    return at + (*at == '-' || *at == '+');
}

/* `mark` is set if it has a decimal point or comma. */
static bool is_number(const char *word, char *mark)
{
    const char *at = skip_sign(word);
    size_t digits = strspn(at, DIGITS);
    at += digits;
    if (*at == '.' || *at == ',') {
        *mark = *at++;
        digits += strspn(at, DIGITS);
        at += strspn(at, DIGITS);
    }
    if ((*at == 'e' || *at == 'E') && strspn(skip_sign(at + 1), DIGITS) > 0)
        at = skip_sign(at + 1) + strspn(skip_sign(at + 1), DIGITS);
    return digits > 0 && *at == '\0';
}

static wold_result check_number(scanner *text)
{
    char mark = 0;
    if (!is_number(text->word, &mark) && !word_is(text, "nan") && !word_is(text, "-nan"))
        return IO_FAIL(text->to, WOLD_DIAGNOSTIC_SYNTAX,
                       "line %" PRIu64 " has \"%.40s\" for a number; numbers are parted by spaces, "
                       "and a void is the header's NODATA_value",
                       text->word_line, text->word);
    if (mark && text->decimal_mark && mark != text->decimal_mark)
        return IO_FAIL(text->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                       "line %" PRIu64 " has \"%.40s\", but an earlier decimal mark is '%c': use "
                       "one mark, and none for thousands",
                       text->word_line, text->word, text->decimal_mark);
    if (mark)
        text->decimal_mark = mark;
    return WOLD_OK;
}

enum {
    COLUMNS,
    ROWS,
    CELL,
    DX,
    DY,
    X,
    Y,
    NO_DATA,
    KEY_COUNT
};

static int find_key(const scanner *text)
{
    static const char *const names[KEY_COUNT] = {"ncols", "nrows",     "cellsize",  "dx",
                                                 "dy",    "xllcorner", "yllcorner", "nodata_value"};
    int key = 0;
    while (key < KEY_COUNT && !word_is(text, names[key]))
        key++;
    return word_is(text, "xllcenter") ? X : word_is(text, "yllcenter") ? Y : key;
}

static wold_result check_header_value(scanner *text, int key)
{
    IO_TRY(check_number(text));
    const char *word = text->word;
    const bool is_positive = word[0] != '-' && strcspn(word, "123456789") < strcspn(word, "eE");
    if (key <= DY && !is_positive)
        return IO_FAIL(text->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "line %" PRIu64 " has %.40s for a size, which must be above 0",
                       text->word_line, word);
    return WOLD_OK;
}

/* Leaves the first height as the word. */
static wold_result check_header(scanner *text, uint64_t size[2])
{
    bool given[KEY_COUNT] = {false};
    next_word(text);
    for (int key = find_key(text); key < KEY_COUNT; key = find_key(text)) {
        next_word(text);
        IO_TRY(check_header_value(text, key));
        if (key <= ROWS)
            size[key] = strtoull(text->word, NULL, 10);
        given[key] = true;
        next_word(text);
    }
    const char *lacking = !given[COLUMNS]                             ? "ncols"
                          : !given[ROWS]                              ? "nrows"
                          : !given[CELL] && !(given[DX] && given[DY]) ? "cellsize"
                                                                      : NULL;
    if (lacking)
        return IO_FAIL(text->to, WOLD_DIAGNOSTIC_SYNTAX,
                       "an ASCII grid's header, in ASCII or UTF-8, must give %s before \"%.40s\" "
                       "on line %" PRIu64,
                       lacking, text->word, text->word_line);
    return elevation_check_size(text->to, size[COLUMNS], size[ROWS]);
}

static wold_result check(scanner *text)
{
    const char *const end_of_dos_text = "\x1A";
    uint64_t size[2] = {0, 0}, count = 0;
    IO_TRY(check_header(text, size));
    const uint64_t expected = size[COLUMNS] * size[ROWS];
    for (; text->word[0] && !word_is(text, end_of_dos_text) && count <= expected; count++) {
        IO_TRY(check_number(text));
        next_word(text);
    }
    if (count > expected)
        return IO_FAIL(text->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "the grid has more than the %" PRIu64 "x%" PRIu64
                       " heights that ncols and nrows give",
                       size[COLUMNS], size[ROWS]);
    if (count < expected)
        return IO_FAIL(text->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "the grid is cut short: it has %" PRIu64 " of the %" PRIu64 "x%" PRIu64
                       " heights that ncols and nrows give",
                       count, size[COLUMNS], size[ROWS]);
    return WOLD_OK;
}

wold_result dataset_check_ascii(const io_reporter *to, const char *gdal_path)
{
    scanner text = {.to = to, .stream = gdal.VSIFOpenL(gdal_path, "rb"), .line = 1, .word_line = 1};
    if (!text.stream)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_UNREADABLE, "cannot read the file");
    const wold_result result = check(&text);
    gdal.VSIFCloseL(text.stream);
    return result;
}
