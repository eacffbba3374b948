#include "bench.h"

#include <stdlib.h>

static char *with_double_quotes(const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    assert_non_null(copy);
    for (size_t i = 0; copy && i < size; i++)
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return copy;
}

document *bench_open(const char *name)
{
    const document_desc desc = {.path = scratch_path(name), .log = listen_anew()};
    document *doc = NULL;
    if (document_open(&desc, &doc) != STATUS_DONE)
        fail_msg("%s does not open: %s", name, heard.message);
    return doc;
}

document *bench_open_text(const char *name, const char *text)
{
    char *json = with_double_quotes(text);
    scratch_write(name, json, strlen(text));
    free(json);
    return bench_open(name);
}

json_t *bench_json(const char *text)
{
    char *json = with_double_quotes(text);
    json_t *value = json_loads(json, JSON_DECODE_ANY, NULL);
    free(json);
    assert_non_null(value);
    return value;
}
