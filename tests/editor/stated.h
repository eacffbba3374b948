/* Assertions on what a document states. */
#ifndef WOLD_TESTS_EDITOR_STATED_H
#define WOLD_TESTS_EDITOR_STATED_H

#include "bench.h"

/* `text` is an object or a list, as for bench_json(). */
static inline void assert_stated(const document *doc, const char *key, const char *text)
{
    json_t *expected = bench_json(text);
    if (!json_equal(expected, document_get(doc, key)))
        fail_msg("%s is %s, not %s", key, json_dumps(document_get(doc, key), JSON_ENCODE_ANY),
                 text);
    json_decref(expected);
}

#endif
