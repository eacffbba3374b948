/* For tests of the document: a small world with painted images, and its files. */
#ifndef WOLD_TESTS_EDITOR_PAINTED_H
#define WOLD_TESTS_EDITOR_PAINTED_H

#include "bench.h"

#define SCULPT_KEY "/terrain/sculpt/file"
#define TINT_KEY "/terrain/tint"
#define PAINTED_SIDE 97 /* of the grid and of its images: more than one tile, and not two */

/* Writes it, with its folders, and opens it. It has no images yet. */
document *painted_open_new(const char *name);

/* As one step: sets a pixel of the sculpt to `value`, and of the tint too if `tints`. */
void painted_dab(document *doc, uint32_t column, uint32_t row, uint8_t value, bool tints);

/* As one step; `value` is for bench_json(). */
void painted_set(document *doc, const char *key, const char *value);

/* Of a new document of that name. */
uint64_t painted_digest_on_disk(const char *name);

/* How many names in a folder hold `words`. painted_find() gives the path of the only one. */
size_t painted_count(const char *folder, const char *words);
const char *painted_find(const char *folder, const char *words);

#endif
