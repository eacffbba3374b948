/* A line of a panel for each key of a group, made from the schema alone. */
#ifndef WOLD_VIEWER_INSPECTOR_H
#define WOLD_VIEWER_INSPECTOR_H

#include "overrides.h"

typedef struct inspector {
    const json_t *schema, *values;
    overrides *changes; /* shown in place of `values`, and edited */
    /* Null, or asked first for each key: true if it has dealt with the key itself. */
    bool (*claims)(void *user, const char *key);
    void *user;
} inspector;

void inspector_show_group(const inspector *on, const char *group);

#endif
