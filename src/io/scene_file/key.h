/* Saying where in a scene file something is wrong, and what would be right. */
#ifndef WOLD_IO_SCENE_FILE_KEY_H
#define WOLD_IO_SCENE_FILE_KEY_H

#include <jansson.h>

#include "io/common/report.h"

/* Part of a message. What does not fit is cut off. */
typedef struct phrase {
    char text[512];
} phrase;

void phrase_add(phrase *to, const char *format, ...) IO_PRINTF(2, 3);

/* Where a scene's JSON came from. */
typedef struct scene_source {
    io_reporter to;
    const char *base_file; /* what the file's paths are relative to; null is the current folder */
    json_t *overridden;    /* an array with the text of each key that an override set */
    bool bare_model;       /* the JSON only stands for a .gltf or .glb */
    bool bare_terrain;     /* or for an elevation file */
} scene_source;

/* A place in the JSON. It points at its parent, which must outlive it. */
typedef struct scene_key {
    const scene_source *source;
    const struct scene_key *parent; /* null for the whole file */
    const char *name;               /* null for an item of a list */
    size_t index;
} scene_key;

static inline scene_key key_root(const scene_source *source)
{
    return (scene_key){source, NULL, NULL, 0};
}

static inline scene_key key_member(const scene_key *parent, const char *name)
{
    return (scene_key){parent->source, parent, name, 0};
}

static inline scene_key key_item(const scene_key *parent, size_t index)
{
    return (scene_key){parent->source, parent, NULL, index};
}

/* Such as objects[3].position. */
phrase key_text(const scene_key *key);

/* Whether the value there came from an override, not from the file. */
bool key_is_overridden(const scene_key *key);

/* Reports the key's text, a space, and the rest of the sentence. */
void key_report(const scene_key *key, wold_severity severity, wold_diagnostic_id id,
                const char *format, ...) IO_PRINTF(4, 5);

#define KEY_FAIL(key, id, ...)                                                                     \
    (key_report(key, WOLD_SEVERITY_ERROR, id, __VA_ARGS__), io_result_of(id))
#define KEY_BAD_VALUE(key, ...) KEY_FAIL(key, WOLD_DIAGNOSTIC_BAD_VALUE, __VA_ARGS__)
#define KEY_IGNORED(key, ...)                                                                      \
    key_report(key, WOLD_SEVERITY_WARNING, WOLD_DIAGNOSTIC_INPUT_IGNORED, __VA_ARGS__)

/* Such a string in an override is usually JSON that lost its quotes to the shell. */
static inline bool looks_like_json(const char *text)
{
    return *text == '{' || *text == '[';
}

/* Finds the offered name that is nearest to a misspelt one. Start from {.wanted = name}. */
typedef struct name_search {
    const char *wanted;
    const char *nearest;
    size_t distance;
    size_t offered;
    phrase names;
} name_search;

void name_search_offer(name_search *search, const char *name);

/* `did you mean "x"?` if one was near, and otherwise what there is to choose from. */
phrase name_search_advice(const name_search *search);

#endif
