/* The table of settings: one row for each key of a scene file. Reading, overrides, the JSON Schema
 * and the reference page all walk these rows, so a new key is one row and one field. */
#ifndef WOLD_IO_SCENE_FILE_SETTING_H
#define WOLD_IO_SCENE_FILE_SETTING_H

#include <jansson.h>
#include <math.h>

#include "io/scene_file/key.h"

/* Each comment gives the C type that the value is stored as. */
typedef enum setting_type {
    SETTING_NUMBER,      /* double */
    SETTING_INTEGER,     /* double */
    SETTING_VECTOR,      /* double[length] */
    SETTING_VECTORS,     /* setting_items, each a double[length] that is filled up with NaN */
    SETTING_SWITCH,      /* bool */
    SETTING_OPEN_SWITCH, /* int: 0, 1, or SETTING_NO_CHOICE if it is left out */
    SETTING_CHOICE,      /* int: the position in `choices` */
    SETTING_TEXT,        /* const char * */
    SETTING_TIME,        /* double: seconds since 1970, from ISO 8601 */
    SETTING_FILE,        /* const char *: as a path from the current folder */
    SETTING_FACTOR,      /* setting_factor */
    SETTING_REFERENCE,   /* setting_reference */
    SETTING_REFERENCES,  /* setting_items, each a setting_reference */
    SETTING_PLACE,       /* setting_place */
    SETTING_GROUP,       /* the group's struct */
    SETTING_LIST,        /* setting_items, from an array of groups */
    SETTING_DICTIONARY   /* setting_items, from an object of named groups */
} setting_type;

#define SETTING_MAX_LENGTH 4
#define SETTING_MAX_NAME_BYTES 200

typedef struct setting_range {
    double min, max;
    bool above_min; /* `min` itself is left out */
} setting_range;

typedef struct setting_group setting_group;

typedef struct setting {
    const char *name;
    size_t offset;
    setting_type type;
    uint32_t kinds; /* those of its group's kinds that it affects, as bits; 0 is all */
    const char *unit;
    const setting_range *range;
    double initial[SETTING_MAX_LENGTH];
    /* What leaving the key out means, where that is no fixed value. It is then stored as NaN, null
     * or SETTING_NO_CHOICE. */
    const char *absent;
    const char *help;
    const char *const *choices; /* ends with null */
    const char *absent_word;    /* a string that a number accepts as "left out" */
    double when_true;      /* unless it is 0, a number accepts true for this, and false for 0 */
    const char *file_kind; /* what a path leads to, for an editor */
    const char *names;     /* what a name or an index is one of, likewise */
    const setting_group *group;
    uint8_t length, min_length;   /* of a vector; `min_length` 0 means exactly `length` */
    uint8_t min_count, max_count; /* of a list of vectors; `max_count` 0 means any */
    bool spreads;                 /* one number stands for a vector of equal ones */
    bool is_color;
    bool required;
} setting;

struct setting_group {
    const char *name;
    const char *where; /* the keys that hold it, for the reference page */
    const setting *rows;
    size_t row_count;
    size_t bytes;
    size_t given_offset;        /* of a bool that says the group was there; 0 if it has none */
    const char *shorthand;      /* a value that is not an object stands for {shorthand: value} */
    const char *text_shorthand; /* the same for a string, where that goes to another row */
    const char *how_to_switch;  /* advice for one who writes true or false in place of the object */
    bool is_switch;             /* true stands for {}, and false for leaving it out */
    bool zero_is_off;           /* of a switch: 0 stands for false */
    /* Where rows differ by kind: which one a value is, and a noun for each. */
    int (*kind)(const void *value);
    const char *const *kind_names; /* ends with null */
    /* The rules that involve more than one row. */
    wold_result (*check)(const scene_key *key, const void *value);
};

#define SETTING_NO_CHOICE (-1)

static inline bool is_given(double number)
{
    return !isnan(number);
}

static inline double given_or(double number, double otherwise)
{
    return is_given(number) ? number : otherwise;
}

static inline bool switch_or(int open_switch, bool otherwise)
{
    return open_switch == SETTING_NO_CHOICE ? otherwise : open_switch != 0;
}

/* Something named by a string, or counted from 0. */
typedef struct setting_reference {
    const char *name;
    uint32_t index; /* if `name` is null */
    bool given;
} setting_reference;

/* A number, or else an image that holds one for each place. */
typedef struct setting_factor {
    double number;
    const char *file;
} setting_factor;

/* A position, or else an object. */
typedef struct setting_place {
    setting_reference object;
    double position[3];
    bool given;
} setting_place;

/* What a place that is a list must be. */
extern const setting setting_position;

typedef struct setting_items {
    void *values;
    const char **names; /* of a dictionary */
    uint32_t count;
    bool given;
} setting_items;

/* Null if the group has no such row. */
const setting *setting_find(const setting_group *group, const char *name);

static inline bool setting_is_written_as_list(const setting *row)
{
    return row->type == SETTING_LIST || row->type == SETTING_VECTORS || row->type == SETTING_PLACE;
}

/* The one row that `json` sets, if it is a shorthand for the group; otherwise null. */
const setting *setting_of_shorthand(const setting_group *group, const json_t *json);

/* Whether `json` stands for leaving the group out. */
bool setting_is_off(const setting_group *group, const json_t *json);

/* The row that each item of a list of vectors or references must match. */
setting setting_of_item(const setting *row);

/* Completes "must be ...", as in "a list of 3 numbers from 0 to 1". */
phrase setting_expectation(const setting *row);

/* A new JSON number, which is written without a point if it is whole. */
json_t *setting_number(double number);

/* The row's default as a new JSON value; null if it has no fixed one. */
json_t *setting_default(const setting *row);

/* Refuses `key`, which is not in `group`, and names the nearest that is. */
wold_result setting_refuse_unknown(const setting_group *group, const scene_key *key,
                                   const char *name);

#endif
