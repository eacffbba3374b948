/* The entries of a scene file's lists, and the commands that add, move, copy and delete them. Each
 * command is one edit; see document.h. */
#ifndef WOLD_EDITOR_THINGS_H
#define WOLD_EDITOR_THINGS_H

#include "editor/document/document.h"

typedef enum thing_kind {
    THING_OBJECT,
    THING_LIGHT,
    THING_DECAL,
    THING_PROBE,
    THING_FOG_VOLUME,
    THING_EMITTER,
    THING_WATER,
    THING_VEHICLE,
    THING_CLEARING,
    THING_ROAD,
    THING_CAMERA,
    THING_KIND_COUNT
} thing_kind;

typedef struct thing {
    thing_kind kind;
    uint32_t index; /* in its list */
} thing;

typedef struct thing_kind_info {
    const char *list_key; /* such as "/objects" */
    const char *singular, *plural;
    bool turns[3], scales[3]; /* about and along its own axes */
} thing_kind_info;

const thing_kind_info *thing_kind_describe(thing_kind kind);

/* The cameras are `camera`, if it has a place of its own, and then those of `cameras`. */
uint32_t things_count(const document *doc, thing_kind kind);

/* Such as "/objects/3" or "/cameras/Bridge". False, and the key names nothing, if it is not there.
 */
bool thing_find_key(const document *doc, thing which, char key[DOCUMENT_KEY_BYTES]);

/* The object or the vehicle that it is attached to; false if there is none. */
bool thing_parent(const document *doc, thing which, thing *parent);

/* The last of what it is attached to, and so on; or itself. A camera is no part of what carries it.
 */
thing thing_root(const document *doc, thing which);

/* Its name, or else its model's file, its shape or its type. */
void thing_label(const document *doc, thing which, char *label, size_t size);

/* Where it is in the world, as of document_file(). */
typedef struct thing_pose {
    /* The scale of what has a `size` is that size, and its bounds are those of a unit box. Lights,
     * cameras, vehicles and roads face -Z. */
    wold_transform transform;
    float bounds_min_m[3], bounds_max_m[3]; /* before the transform; all 0 for a point */
    bool is_on_ground;                      /* it follows the ground when that or it is moved */
    bool is_hidden;
} thing_pose;

/* False for what has no place, such as a directional light. */
bool thing_get_pose(const document *doc, thing which, double time_s, thing_pose *pose);

/* Writes only the keys that change, rounded to a millimetre and a hundredth of a degree, and drops
 * what the kind cannot take. A path, and a road's points, go with it. y is the world's, also for
 * what is on the ground: to keep its height above that, add the ground's rise. */
bool thing_set_pose(document *doc, thing which, double time_s, const wold_transform *transform);

/* Stands it on the ground, where it stays if its kind can follow the ground. */
bool thing_drop_to_ground(document *doc, thing which);

/* What the library offers. */
typedef struct thing_template {
    const char *name; /* such as "Spot light" */
    thing_kind kind;
    bool keeps_to_ground; /* it is never placed on top of an object */
} thing_template;

/* Null past the last. */
const thing_template *thing_template_at(size_t index);

/* `spot_m` is a point of a surface: a lamp hangs above it, and a box stands on it. With `on_ground`
 * it is the terrain's. `added` may be null. */
bool thing_add(document *doc, const thing_template *what, const double spot_m[3], bool on_ground,
               thing *added);

/* `path` is from the current folder. */
bool thing_add_model(document *doc, const char *path, const double spot_m[3], bool on_ground,
                     thing *added);

/* What a dropped file stands for: a model, an image as a decal, an effect as an emitter, or an
 * elevation file as the ground. `has_added` tells whether `added` was filled. */
bool thing_add_file(document *doc, const char *path, const double spot_m[3], bool on_ground,
                    thing *added, bool *has_added);

/* The copies stand where the originals do, or a vehicle's beside it. They get names of their own,
 * and have copies of the parts that are attached. `copies` has room for `count`, or is null. */
bool things_duplicate(document *doc, const thing *things, size_t count, thing *copies);

/* What is attached to them is deleted too, but a camera stays where it is. Other references to them
 * are removed. */
bool things_delete(document *doc, const thing *things, size_t count);

/* References follow. "" removes the name. */
bool thing_rename(document *doc, thing which, const char *name);

#endif
