#include "keys.h"

#include <stdlib.h>

#include "document.h"

#define MAX_KEY_STEPS 16
#define NO_INDEX SIZE_MAX

static const char no_memory[] = "cannot be changed: out of memory";

typedef struct parsed_key {
    char text[2 * DOCUMENT_KEY_BYTES];
    const char *steps[MAX_KEY_STEPS];
    size_t count;
} parsed_key;

static bool parse(const char *key, parsed_key *parsed)
{
    parsed->count = 0;
    if (strlen(key) >= sizeof parsed->text || (*key && *key != '/'))
        return false;
    char *end = parsed->text;
    for (; *key; key++) {
        if (*key == '/') {
            if (parsed->count == MAX_KEY_STEPS)
                return false;
            *end++ = 0;
            parsed->steps[parsed->count++] = end;
        } else if (*key == '~') {
            key++;
            if (*key != '0' && *key != '1')
                return false;
            *end++ = *key == '0' ? '~' : '/';
        } else {
            *end++ = *key;
        }
    }
    *end = 0;
    return true;
}

static size_t index_of(const char *step, const json_t *list)
{
    const size_t length = strlen(step);
    if (strcmp(step, "-") == 0)
        return json_array_size(list);
    if (length == 0 || length > 9 || strspn(step, "0123456789") != length)
        return NO_INDEX;
    return strtoul(step, NULL, 10);
}

static json_t *part_of(const json_t *container, const char *step)
{
    return json_is_array(container) ? json_array_get(container, index_of(step, container))
                                    : json_object_get(container, step);
}

const json_t *keys_get(const json_t *root, const char *key)
{
    parsed_key parsed;
    if (!parse(key, &parsed))
        return NULL;
    for (size_t i = 0; root && i < parsed.count; i++)
        root = part_of(root, parsed.steps[i]);
    return root;
}

typedef struct change {
    parsed_key key;
    const json_t *definitions;
    key_action action;
    json_t *value;
    const char *why;
} change;

/* The first of the ways in which a value may be written is the fullest. */
static const json_t *fullest_form(const change *c, const json_t *rule)
{
    for (;;) {
        const json_t *ways = json_object_get(rule, "anyOf");
        ways = ways ? ways : json_object_get(rule, "allOf");
        const char *link = json_string_value(json_object_get(rule, "$ref"));
        const char *slash = link ? strrchr(link, '/') : NULL;
        if (!ways && !slash)
            return rule;
        rule = ways ? json_array_get(ways, 0) : json_object_get(c->definitions, slash + 1);
    }
}

static const json_t *rule_of_part(const json_t *form, const json_t *container, const char *step)
{
    const json_t *properties = json_object_get(form, "properties");
    const char *shorthand = json_string_value(json_object_get(form, "x-shorthand"));
    if (json_is_array(container))
        return json_object_get(shorthand ? json_object_get(properties, shorthand) : form, "items");
    return properties ? json_object_get(properties, step)
                      : json_object_get(form, "additionalProperties");
}

static json_t *spread(json_t *number, const json_t *form)
{
    json_t *list = json_array();
    for (json_int_t i = 0; i < json_integer_value(json_object_get(form, "maxItems")); i++) {
        if (json_array_append(list, number) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static bool has_way_of_zero(const json_t *rule)
{
    const json_t *ways = json_object_get(rule, "anyOf");
    for (size_t i = 0; i < json_array_size(ways); i++)
        if (json_is_number(json_object_get(json_array_get(ways, i), "const")))
            return true;
    return false;
}

/* A container of its own, to stand for `present` and to take `step`. */
static json_t *write_out(change *c, const json_t *rule, json_t *present, const char *step)
{
    const json_t *form = fullest_form(c, rule);
    const bool takes_index = index_of(step, NULL) != NO_INDEX &&
                             !json_is_object(json_object_get(form, "additionalProperties"));
    if (json_is_object(present) || (json_is_array(present) && takes_index))
        return json_copy(present);
    if (!present) {
        const json_t *usual = json_object_get(rule, "default");
        if (!takes_index)
            return json_object();
        return json_is_array(usual) && c->action == KEY_SET ? json_deep_copy(usual) : json_array();
    }
    const bool is_zero = json_is_number(present) && json_number_value(present) == 0;
    if (json_is_true(json_object_get(form, "x-switch")) &&
        (json_is_boolean(present) || (is_zero && has_way_of_zero(rule))))
        return json_object();
    const json_t *name = json_is_string(present) ? json_object_get(form, "x-text-shorthand") : NULL;
    name = name ? name : json_object_get(form, "x-shorthand");
    if (name && !takes_index)
        return json_pack("{sO}", json_string_value(name), present);
    if (json_is_number(present) && takes_index && json_object_get(form, "maxItems"))
        return spread(present, form);
    c->why = json_is_array(present) ? "names a part of a list, which takes an index"
                                    : "lies within a value that has no parts";
    return NULL;
}

static bool store(change *c, json_t *container, const char *step, key_action action, json_t *value)
{
    if (json_is_object(container)) {
        if (action == KEY_REMOVE)
            return json_object_del(container, step) == 0;
        return json_object_set(container, step, value) == 0;
    }
    const size_t index = index_of(step, container), count = json_array_size(container);
    if (index > count) {
        c->why = "is past the end of its list";
        return false;
    }
    if (action == KEY_REMOVE)
        return json_array_remove(container, index) == 0;
    if (action == KEY_INSERT || index == count)
        return json_array_insert(container, index, value) == 0;
    return json_array_set(container, index, value) == 0;
}

/* A new reference to what `present` becomes, which is itself if nothing changes. */
static json_t *apply(change *c, size_t depth, const json_t *rule, json_t *present)
{
    const char *step = c->key.steps[depth];
    json_t *container = write_out(c, rule, present, step);
    if (!container)
        return NULL;
    json_t *part = part_of(container, step), *new_part = NULL;
    const bool is_last = depth + 1 == c->key.count;
    bool is_same = false, went_well = false;
    if (!part && c->action == KEY_REMOVE) {
        is_same = json_is_object(container);
        c->why = is_same ? c->why : "is past the end of its list";
    } else if (is_last) {
        is_same = c->action == KEY_SET && part && keys_are_same(part, c->value);
        went_well = !is_same && store(c, container, step, c->action, c->value);
    } else {
        new_part = apply(c, depth + 1, rule_of_part(fullest_form(c, rule), container, step), part);
        is_same = new_part && new_part == part;
        went_well = new_part && !is_same && store(c, container, step, KEY_SET, new_part);
    }
    json_decref(new_part);
    if (went_well)
        return container;
    json_decref(container);
    return is_same ? json_incref(present) : NULL;
}

json_t *keys_change(json_t *root, const json_t *schema, const char *key, key_action action,
                    json_t *value, const char **why)
{
    change c = {.definitions = json_object_get(schema, "definitions"),
                .action = action,
                .value = value,
                .why = no_memory};
    json_t *changed = NULL;
    if (!parse(key, &c.key))
        c.why = "is not a key, such as /objects/0/position";
    else if (c.key.count > 0)
        changed = apply(&c, 0, schema, root);
    else if (action == KEY_SET && json_is_object(value))
        changed = json_incref(value);
    else
        c.why = "is the whole file, which must be an object";
    *why = c.why;
    return changed;
}

bool keys_are_same(const json_t *first, const json_t *second)
{
    if (first == second)
        return true;
    if (json_is_number(first) && json_is_number(second))
        return json_number_value(first) == json_number_value(second);
    if (json_is_array(first) && json_is_array(second)) {
        bool is_same = json_array_size(first) == json_array_size(second);
        for (size_t i = 0; is_same && i < json_array_size(first); i++)
            is_same = keys_are_same(json_array_get(first, i), json_array_get(second, i));
        return is_same;
    }
    if (!json_is_object(first) || !json_is_object(second))
        return json_equal(first, second);
    void *a = json_object_iter((json_t *)first), *b = json_object_iter((json_t *)second);
    while (a && b && strcmp(json_object_iter_key(a), json_object_iter_key(b)) == 0 &&
           keys_are_same(json_object_iter_value(a), json_object_iter_value(b))) {
        a = json_object_iter_next((json_t *)first, a);
        b = json_object_iter_next((json_t *)second, b);
    }
    return !a && !b;
}

size_t keys_unshared_bytes(const json_t *value, const json_t *other)
{
    const size_t node_bytes = 48, table_bytes = 192, member_bytes = 96;
    if (value == other)
        return 0;
    size_t bytes = node_bytes + json_string_length(value);
    for (void *member = json_object_iter((json_t *)value); member;
         member = json_object_iter_next((json_t *)value, member))
        bytes += member_bytes +
                 keys_unshared_bytes(json_object_iter_value(member),
                                     json_object_get(other, json_object_iter_key(member)));
    /* Items after an insertion or a removal are found by counting from the end. */
    const size_t count = json_array_size(value), shift = json_array_size(other) - count;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(value, i);
        bytes += sizeof(void *);
        if (item != json_array_get(other, i + shift))
            bytes += keys_unshared_bytes(item, json_array_get(other, i));
    }
    return bytes + (json_is_object(value) ? table_bytes : 0);
}
