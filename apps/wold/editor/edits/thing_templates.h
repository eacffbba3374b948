/* What each of the library's templates puts into the file. */
#ifndef WOLD_EDITOR_THING_TEMPLATES_H
#define WOLD_EDITOR_THING_TEMPLATES_H

#include "thing_entry.h"

/* Its texts are JSON with ' for ", and are read by template_parse(). */
typedef struct recipe {
    thing_template offered;
    double lift_m; /* of its origin above the spot */
    const char *entry;
    const char *const *parts; /* objects and lights that are attached to it; null ends them */
} recipe;

/* Null if `what` is not one of thing_template_at(). */
const recipe *template_recipe(const thing_template *what);

/* The text of a material that the recipes name, or null. */
const char *template_material(const char *name);

/* Null without memory. */
json_t *template_parse(const char *text);

/* In thing_add.c. Inside an edit: names `entry`, which it takes over, and puts it at the spot. */
bool thing_place_entry(document *doc, thing_kind kind, json_t *entry, const char *name,
                       const double spot_m[3], double lift_m, bool on_ground, thing *added);

#endif
