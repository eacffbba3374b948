/* ESRI ASCII grids, through GDAL's files and numbers but not its driver. That one reads a word as
 * 0, ignores heights that it has no room for, and takes rows that start with "nan" for the header.
 */
#include <inttypes.h>
#include <math.h>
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
    char word[400];          /* FLT_MAX and DBL_MAX are written out in full by some programs */
    char decimal_mark;       /* the first that was met */
    bool has_plain_fraction; /* whose mark cannot be one for thousands */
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

static bool could_mark_thousands(const char *word)
{
    const char *at = skip_sign(word);
    const size_t digits = strspn(at, DIGITS);
    return digits >= 1 && digits <= 3 && at[0] != '0' && at[digits] == ',' &&
           strlen(at + digits + 1) == 3;
}

static wold_result read_number(scanner *text, double *number)
{
    char mark = 0;
    *number = NAN;
    if (word_is(text, "nan") || word_is(text, "-nan") || word_is(text, "null"))
        return WOLD_OK;
    if (!is_number(text->word, &mark))
        return IO_FAIL(text->to, WOLD_DIAGNOSTIC_SYNTAX,
                       "line %" PRIu64 " has \"%.40s\" for a number; numbers are parted by spaces, "
                       "and a void is the header's NODATA_value",
                       text->word_line, text->word);
    if (mark && text->decimal_mark && mark != text->decimal_mark)
        return IO_FAIL(text->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                       "line %" PRIu64 " has \"%.40s\", but an earlier decimal mark is '%c': use "
                       "one mark, and none for thousands",
                       text->word_line, text->word, text->decimal_mark);
    if (mark) {
        text->decimal_mark = mark;
        text->has_plain_fraction = text->has_plain_fraction || !could_mark_thousands(text->word);
    }
    *number = gdal.CPLAtofDelim(text->word, mark == ',' ? ',' : '.');
    return WOLD_OK;
}

enum {
    COLUMNS,
    ROWS,
    CELL,
    DX,
    DY,
    X_CORNER,
    Y_CORNER,
    X_CENTRE,
    Y_CENTRE,
    NO_DATA,
    KEY_COUNT
};

static const char *const key_names[KEY_COUNT] = {
    "ncols",     "nrows",     "cellsize",  "dx",        "dy",
    "xllcorner", "yllcorner", "xllcenter", "yllcenter", "nodata_value"};

static int find_key(const scanner *text)
{
    int key = 0;
    while (key < KEY_COUNT && !word_is(text, key_names[key]))
        key++;
    return key;
}

/* What is not given is NaN. It leaves the first height as the word. */
static wold_result read_header(scanner *text, double header[KEY_COUNT])
{
    for (int key = 0; key < KEY_COUNT; key++)
        header[key] = NAN;
    next_word(text);
    for (int key = find_key(text); key < KEY_COUNT; key = find_key(text)) {
        next_word(text);
        IO_TRY(read_number(text, &header[key]));
        if ((key <= DY && !(header[key] > 0)) || (key <= ROWS && header[key] != floor(header[key])))
            return IO_FAIL(text->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                           "line %" PRIu64 " has %.40s for %s, which must be %s", text->word_line,
                           text->word, key_names[key], key <= ROWS ? "a count" : "above 0");
        next_word(text);
    }
    const bool has_both = !isnan(header[DX] + header[DY]);
    for (int key = COLUMNS; key <= (has_both ? ROWS : CELL); key++)
        if (isnan(header[key]))
            return IO_FAIL(text->to, WOLD_DIAGNOSTIC_SYNTAX,
                           "an ASCII grid's header, in ASCII or UTF-8, must give %s before "
                           "\"%.40s\" on line %" PRIu64,
                           key_names[key], text->word, text->word_line);
    if (!has_both)
        header[DX] = header[DY] = header[CELL];
    return WOLD_OK;
}

static double find_corner(double corner, double centre, double cell)
{
    return !isnan(corner) ? corner : !isnan(centre) ? centre - cell / 2 : 0;
}

static wold_result read_heights(scanner *text, double no_data, elevation_grid *grid)
{
    const char *const end_of_dos_text = "\x1A";
    size_t count = 0;
    for (; text->word[0] && !word_is(text, end_of_dos_text); next_word(text)) {
        double height = 0;
        IO_TRY(read_number(text, &height));
        if (count == elevation_cells(grid))
            return IO_FAIL(text->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                           "line %" PRIu64 " goes past the %ux%u heights that ncols and nrows give",
                           text->word_line, grid->info.width, grid->info.height);
        const bool is_void = height == no_data || fabs(height) > DATASET_LARGEST_NUMBER;
        grid->heights[count++] = is_void ? NAN : (float)height;
    }
    if (count < elevation_cells(grid))
        return IO_FAIL(
            text->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
            "the grid is cut short: it has %zu of the %ux%u heights that ncols and nrows "
            "give",
            count, grid->info.width, grid->info.height);
    if (text->decimal_mark && !text->has_plain_fraction)
        io_warn(text->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                "its commas are taken as decimal marks, but each could part thousands: if they do, "
                "remove them");
    return WOLD_OK;
}

static wold_result read_text(scanner *text, dataset *file, elevation_grid *grid)
{
    double header[KEY_COUNT];
    IO_TRY(read_header(text, header));
    IO_TRY(elevation_allocate(grid, (uint64_t)fmin(header[COLUMNS], 1e18),
                              (uint64_t)fmin(header[ROWS], 1e18)));
    file->width = (int)grid->info.width;
    file->height = (int)grid->info.height;
    const double west = find_corner(header[X_CORNER], header[X_CENTRE], header[DX]);
    const double south = find_corner(header[Y_CORNER], header[Y_CENTRE], header[DY]);
    const double north = south + header[DY] * file->height;
    dataset_set_place(file, (const double[]){west, header[DX], 0, north, 0, -header[DY]});
    return read_heights(text, header[NO_DATA], grid);
}

wold_result dataset_read_ascii(dataset *file, elevation_grid *grid)
{
    scanner text = {
        .to = file->to, .stream = gdal.VSIFOpenL(file->path, "rb"), .line = 1, .word_line = 1};
    if (!text.stream)
        return IO_FAIL(file->to, WOLD_DIAGNOSTIC_FILE_UNREADABLE, "cannot read the file");
    text.size = gdal.VSIFReadL(text.buffer, 1, sizeof text.buffer, text.stream);
    text.next = text.size >= 3 && memcmp(text.buffer, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    const wold_result result = read_text(&text, file, grid);
    gdal.VSIFCloseL(text.stream);
    return result;
}
