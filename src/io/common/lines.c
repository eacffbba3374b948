#include "io/common/lines.h"

#include <math.h>

static const double largest_number = 1e15; /* that the renderer takes */

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

wold_result lines_start(const io_reporter *to, const char *text, size_t size, line_reader *in)
{
    const bool has_mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    *in = (line_reader){to, text + (has_mark ? 3 : 0), text + size, 1};
    if (size == 0)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_SYNTAX, "the file is empty");
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_SYNTAX, "the text is UTF-16; save it as UTF-8");
    return WOLD_OK;
}

bool lines_word_is(line_word word, const char *text)
{
    return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

void lines_skip_rest(line_reader *in)
{
    while (in->at < in->end && !is_line_end(*in->at))
        in->at++;
}

bool lines_find_word(line_reader *in)
{
    while (in->at < in->end) {
        const char character = *in->at;
        if (character == '#') {
            lines_skip_rest(in);
            continue;
        }
        if (!is_blank(character) && !is_line_end(character))
            return true;
        in->at++;
        const bool ends_next = character == '\r' && in->at < in->end && *in->at == '\n';
        in->line += is_line_end(character) && !ends_next;
    }
    return false;
}

line_word lines_take_word(line_reader *in)
{
    while (in->at < in->end && is_blank(*in->at))
        in->at++;
    const char *start = in->at;
    while (in->at < in->end && !is_blank(*in->at) && !is_line_end(*in->at) && *in->at != '#')
        in->at++;
    return (line_word){start, (size_t)(in->at - start)};
}

/* These three move `rest` past what they find. */

static bool take_one_of(line_word *rest, char first, char second)
{
    if (rest->length == 0 || (*rest->text != first && *rest->text != second))
        return false;
    *rest = (line_word){rest->text + 1, rest->length - 1};
    return true;
}

static double take_sign(line_word *rest)
{
    return take_one_of(rest, '-', '+') && rest->text[-1] == '-' ? -1 : 1;
}

/* Appends them to `value`, and gives their count. */
static size_t take_digits(line_word *rest, double *value)
{
    size_t count = 0;
    for (; count < rest->length && rest->text[count] >= '0' && rest->text[count] <= '9'; count++)
        *value = 10 * *value + (rest->text[count] - '0');
    *rest = (line_word){rest->text + count, rest->length - count};
    return count;
}

/* strtod() would follow the host's locale. */
double lines_number_of(line_word word)
{
    const double sign = take_sign(&word);
    double digits = 0, exponent = 0;
    const size_t whole = take_digits(&word, &digits);
    const size_t decimals = take_one_of(&word, '.', '.') ? take_digits(&word, &digits) : 0;
    if (take_one_of(&word, 'e', 'E')) {
        const double exponent_sign = take_sign(&word);
        if (take_digits(&word, &exponent) == 0)
            return NAN;
        exponent *= exponent_sign;
    }
    if (whole + decimals == 0 || word.length > 0)
        return NAN;
    return sign * digits * pow(10, exponent - (double)decimals);
}

wold_result lines_take_some_numbers(line_reader *in, float *numbers, size_t least, size_t most)
{
    size_t found = 0;
    for (line_word word = lines_take_word(in); word.length; word = lines_take_word(in), found++) {
        const double number = lines_number_of(word);
        if (isnan(number))
            return IO_FAIL(in->to, WOLD_DIAGNOSTIC_SYNTAX, "line %zu has \"%.*s\" for a number%s",
                           in->line, LINE_WORD_SHOWN(word),
                           memchr(word.text, ',', word.length)
                               ? "; part numbers by spaces, and write their decimals after a point"
                               : "");
        if (fabs(number) > largest_number)
            return IO_FAIL(in->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                           "line %zu has %.*s, and a number must be within 1e15 of 0", in->line,
                           LINE_WORD_SHOWN(word));
        if (found < most)
            numbers[found] = (float)number;
    }
    const size_t count = found < least ? least : most;
    if (found < least || found > most)
        return IO_FAIL(in->to, WOLD_DIAGNOSTIC_SYNTAX, "line %zu must have %zu number%s, not %zu",
                       in->line, count, count == 1 ? "" : "s", found);
    return WOLD_OK;
}

wold_result lines_take_numbers(line_reader *in, float *numbers, size_t count)
{
    return lines_take_some_numbers(in, numbers, count, count);
}
