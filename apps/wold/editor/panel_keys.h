/* What the inspector knows of the schema's keys, apart from how they are shown. A `group` is a
 * definition of the schema, and a `value` is as the file writes it, or null. */
#ifndef WOLD_EDITOR_PANEL_KEYS_H
#define WOLD_EDITOR_PANEL_KEYS_H

#include "editor/edits/thing_entry.h"
#include "viewer/settings.h"

#define KEYS_MOST 96

/* In panel_keys.c. */

/* These two list the commonly used first, and return the count. The second has the seed too, and
 * leaves out the lists of things. */
size_t keys_in_order(const json_t *schema, const json_t *group, const char *names[KEYS_MOST]);
size_t keys_world_groups(const json_t *schema, const char *names[KEYS_MOST]);

bool keys_describe(const json_t *schema, const json_t *group, const char *name, setting *row);
bool keys_describe_thing(const json_t *schema, thing_kind kind, setting *row);

/* As in the schema's "definitions"; "" for its root. */
const char *keys_group_name(const json_t *schema, const json_t *group);
bool keys_require(const json_t *group, const char *name);

/* Also if the value is a shorthand for that member. */
const json_t *keys_member(const json_t *group, const json_t *value, const char *name);
bool keys_group_is_on(const json_t *group, const json_t *value);

/* False for a key that does nothing for this kind of its group, such as `lux` for a lamp. */
bool keys_apply(const json_t *group, const json_t *value, const setting *row);

/* After `name` was set in the group at `key`, inside an edit. If that makes it another kind, this
 * removes the keys of the old kind, and adds those that the new one needs. */
bool keys_follow_kind(document *doc, const json_t *schema, const json_t *group, const char *key,
                      const char *name);

/* In panel_seeds.c. Each returns a new value, or null if it must be the user's choice. */

/* Written without a point if it is whole. */
json_t *seed_number(double number);
json_t *seed_vector(const double *numbers, int count);

/* A first value for a key that has none. */
json_t *seed_value(const document *doc, const json_t *schema, const json_t *owner,
                   const setting *row);

/* One more item for a list. `place` is where it goes. */
json_t *seed_item(const document *doc, const json_t *schema, const setting *list,
                  const json_t *items, size_t *place);

/* Of the keys that a group, or one kind of it, cannot do without. `kind` may be null. */
json_t *seed_members(const char *group_name, const char *kind);

/* Stands in for the layers that a terrain gets while it states none. */
json_t *seed_present_layers(const document *doc);

/* In panel_names.c. */

/* What a key with those "x-names" may hold, as a new list of [value, label]. `owner` is the value
 * of the key's group, and `model` the written path of the model that it is about; each may be null.
 */
json_t *names_offered(const document *doc, const char *names, const json_t *owner,
                      const char *model);

/* Whether nothing else would do. */
bool names_are_all_offered(const char *names);

/* Inside an edit: makes every key with those "x-names" that says `old` say `name`. */
bool names_follow(document *doc, const json_t *schema, const char *names, const char *old,
                  const char *name);

#endif
