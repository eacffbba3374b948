#include "io/common/json.h"

#include <stdlib.h>

#include "io/common/file.h"

static bool starts_with(const char *text, size_t size, const char *mark)
{
    return size >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0;
}

/* The usual causes in text that was typed. The parser stopped after `position` bytes. */
static const char *likely_cause(const char *text, const json_error_t *error)
{
    size_t at = error->position > 0 ? (size_t)error->position - 1 : 0;
    if (strstr(error->text, "invalid escape"))
        return "; a backslash must be doubled, and / serves in paths";
    if (strstr(error->text, "'NaN'") || strstr(error->text, "'Infinity'"))
        return "; a number must be finite";
    if (text[at] == '/' || text[at] == '#')
        return "; JSON has no comments";
    if (text[at] != '}' && text[at] != ']')
        return "";
    while (at > 0 && strchr(" \t\r\n", text[at - 1]))
        at--;
    return at > 0 && text[at - 1] == ',' ? "; remove the last comma before it" : "";
}

wold_result io_json_parse(const io_reporter *to, const void *text, size_t size, size_t flags,
                          json_t **root)
{
    const char *start = text;
    *root = NULL;
    if (starts_with(start, size, "\xFF\xFE") || starts_with(start, size, "\xFE\xFF"))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_SYNTAX, "the text is UTF-16; save it as UTF-8");
    if (starts_with(start, size, "\xEF\xBB\xBF")) {
        start += 3;
        size -= 3;
    }
    if (size == 0)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_SYNTAX, "the file is empty");

    json_error_t error;
    *root = json_loadb(start, size, flags, &error);
    if (*root)
        return WOLD_OK;
    /* For most of its allocations, jansson leaves the error empty. */
    if (!*error.text || json_error_code(&error) == json_error_out_of_memory)
        return IO_OUT_OF_MEMORY(to);
    const bool wrong_encoding = json_error_code(&error) == json_error_invalid_utf8;
    return IO_FAIL(to, WOLD_DIAGNOSTIC_SYNTAX, "line %d, column %d: invalid JSON: %s%s", error.line,
                   error.column, wrong_encoding ? "the text is not UTF-8" : error.text,
                   likely_cause(start, &error));
}

wold_result io_json_load(const io_reporter *to, const char *path, uint64_t max_bytes, size_t flags,
                         json_t **root)
{
    io_bytes bytes;
    *root = NULL;
    IO_TRY(io_read_file(to, path, max_bytes, &bytes));
    const wold_result result = io_json_parse(to, bytes.data, bytes.size, flags, root);
    free(bytes.data);
    return result;
}
