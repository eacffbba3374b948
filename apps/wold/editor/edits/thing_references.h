/* The places where one thing names another, or gives its index: `attach`, `watch`, the dissolve's
 * target and the camera's `use`. */
#ifndef WOLD_EDITOR_THING_REFERENCES_H
#define WOLD_EDITOR_THING_REFERENCES_H

#include "thing_entry.h"

#define LONGEST_CHAIN 64 /* of attachments */

/* False if it watches no vehicle. */
bool thing_find_watched(const document *doc, thing which, thing *vehicle);

bool things_name_vehicle(const document *doc, const char *name);

/* Whether one of that kind has that name. Objects and vehicles count as one kind. */
bool things_use_name(const document *doc, thing_kind kind, const char *name);

/* `wanted` if that is free, and otherwise such as "House 2". */
void things_make_name(const document *doc, thing_kind kind, const char *wanted,
                      char name[THING_NAME_BYTES]);

typedef enum reference_role {
    REFERENCE_ATTACH,
    REFERENCE_WATCH,
    REFERENCE_DISSOLVE,
    REFERENCE_USE
} reference_role;

typedef struct reference {
    reference_role role;
    thing owner; /* of an attach or a watch */
    thing target;
    bool is_by_name;
    char key[DOCUMENT_KEY_BYTES + 16]; /* of the name or the index */
} reference;

/* Calls `visit` for each, until that returns false. It may change or remove the reference. A
 * model's camera is a target with an index past those of the things. */
bool references_visit(document *doc, bool (*visit)(document *doc, const reference *r, void *user),
                      void *user);

/* The rest are for use inside an edit. */

/* By `name`, or by `index` if that is null. For a camera, it counts things. */
bool reference_point_at(document *doc, const reference *r, const char *name, uint32_t index);

/* Before a camera is added to `cameras`: keeps the file's choice as it is. */
bool references_prepare_for_camera(document *doc);

/* Names the first camera if none is chosen: among several, such a file gets a warning. */
bool references_choose_camera(document *doc);

#endif
