/* The words and numbers on each line of a text, in which # starts a comment. */
#ifndef WOLD_IO_LINES_H
#define WOLD_IO_LINES_H

#include "io/common/report.h"

typedef struct line_reader {
    const io_reporter *to;
    const char *at, *end;
    size_t line; /* from 1 */
} line_reader;

typedef struct line_word {
    const char *text; /* without a closing zero */
    size_t length;
} line_word;

/* For "%.*s". */
#define LINE_WORD_SHOWN(word) (int)((word).length < 40 ? (word).length : 40), (word).text

/* Of UTF-8, with or without a byte-order mark. Refuses an empty text. */
wold_result lines_start(const io_reporter *to, const char *text, size_t size, line_reader *in);

/* Goes on to the next word, on this line or a later one. False at the end of the text. */
bool lines_find_word(line_reader *in);

/* Empty at the end of the line. */
line_word lines_take_word(line_reader *in);

bool lines_word_is(line_word word, const char *text);

/* NaN if it is none. */
double lines_number_of(line_word word);

void lines_skip_rest(line_reader *in);

/* The rest of the line must be exactly these. They are read alike in every locale. */
wold_result lines_take_numbers(line_reader *in, float *numbers, size_t count);

/* The same for `least` to `most` of them. The others are left as they are. */
wold_result lines_take_some_numbers(line_reader *in, float *numbers, size_t least, size_t most);

#endif
