/* A document's files. See docs/editor-files.md. */
#ifndef WOLD_EDITOR_STORE_H
#define WOLD_EDITOR_STORE_H

#include "state.h"

#define STORE_STEM_BYTES 128
#define STORE_NAME_BYTES 224
#define AUTOSAVE_ENDING ".autosave.json"

/* names.c. A painted image is called STEM.ROLE.HASH.EXTENSION. */
typedef struct image_name {
    size_t stem_length;
    char role[SHEET_ROLE_BYTES];
    uint64_t hash;
} image_name;

bool store_parse_name(const char *name, image_name *parts);

/* A `variant` above 1 joins the role, for when the plain name is taken. */
void store_name_image(const char *scene_path, sheet *s, uint32_t variant,
                      char name[STORE_NAME_BYTES]);
void store_spell_stem(const char *scene_path, char stem[STORE_STEM_BYTES]);
void store_spell_role(const char *wanted, char role[SHEET_ROLE_BYTES]);
const char *store_extension_of(const sheet *s);

/* In any case; `ending` is in lower case. */
bool store_ends_with(const char *text, const char *ending);

/* Null without memory. free() the result. */
char *store_autosave_path(const char *scene_path);

/* load.c. The JSON of a scene file, with its painted images under working names; null if it is
 * unreadable, and the problem says why. Pass `stored` to store_forget() in either case. */
json_t *store_read(document *doc, const char *path, stored_world *stored);
json_t *store_parse(const char *text, size_t bytes);
void store_forget(stored_world *stored);
bool store_remember_image(const document *doc, stored_world *stored, const char *name);
bool store_holds_text(const char *path, const stored_world *world);
bool store_is_intact(const document *doc, const stored_image *image);

/* The file's pixels if they are what its name says, and else null: then it is the user's. */
sheet *store_load_painted(const char *folder, const char *name);

/* Unless `reads_all`, an image is read only if its stamp has changed. */
bool store_differs(const document *doc, bool reads_all);

void store_find_autosave(document *doc);

/* sweep.c. Keeps from the sweep the images that `value` names. False without memory. */
bool store_note_names(document *doc, json_t *value);

/* Removes the scene's painted images that nothing needs. */
void store_sweep(const document *doc, const char *scene_path);

/* Removes the half-written files of programs that have ended. */
void store_sweep_temporaries(const char *folder);

/* Whether the file starts as a JSON object does, or cannot be read. */
bool store_may_be_json(const char *path);

#endif
