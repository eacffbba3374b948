/* For tests of the editor: a document in the scratch folder. Use scratch_create and scratch_remove
 * for the group. */
#ifndef WOLD_TESTS_EDITOR_BENCH_H
#define WOLD_TESTS_EDITOR_BENCH_H

#include "editor/document/document.h"
#include "support/io_fixture.h"

/* Fails with the document's problem. */
#define assert_edited(doc, call)                                                                   \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s: %s", #call, document_problem(doc));                                      \
    } while (0)

/* Of a file or a folder in the scratch folder. */
document *bench_open(const char *name);

/* Writes the scene file first, with " for each ' of `text`. */
document *bench_open_text(const char *name, const char *text);

/* Likewise parsed. */
json_t *bench_json(const char *text);

#endif
