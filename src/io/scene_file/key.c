#include "io/scene_file/key.h"

enum {
    MAX_KEY_DEPTH = 16,
    MAX_COMPARED_BYTES = 64,
    MAX_LISTED_NAMES = 24
};

void phrase_add(phrase *to, const char *format, ...)
{
    const size_t used = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->text + used, sizeof to->text - used, format, arguments);
    va_end(arguments);
}

phrase key_text(const scene_key *key)
{
    const scene_key *steps[MAX_KEY_DEPTH];
    size_t depth = 0;
    for (; key->parent && depth < MAX_KEY_DEPTH; key = key->parent)
        steps[depth++] = key;

    phrase path = {""};
    while (depth > 0) {
        const scene_key *step = steps[--depth];
        if (!step->name)
            phrase_add(&path, "[%zu]", step->index);
        else if (!*step->name || strpbrk(step->name, ".[= "))
            phrase_add(&path, "[\"%s\"]", step->name);
        else
            phrase_add(&path, "%s%s", *path.text ? "." : "", step->name);
    }
    return path;
}

bool key_is_overridden(const scene_key *key)
{
    const json_t *overridden = key->source->overridden;
    if (json_array_size(overridden) == 0)
        return false;
    const phrase path = key_text(key);
    for (size_t i = 0; i < json_array_size(overridden); i++) {
        const char *prefix = json_string_value(json_array_get(overridden, i));
        const size_t length = strlen(prefix);
        /* strchr also finds the zero that ends its string: the key itself. */
        if (strncmp(path.text, prefix, length) == 0 && strchr(".[", path.text[length]))
            return true;
    }
    return false;
}

void key_report(const scene_key *key, wold_severity severity, wold_diagnostic_id id,
                const char *format, ...)
{
    char rest[IO_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);

    io_reporter to = key->source->to;
    if (key_is_overridden(key))
        to.label = "--set";
    const phrase path = key->parent ? key_text(key) : (phrase){"the scene"};
    if (severity == WOLD_SEVERITY_ERROR)
        io_error(&to, id, "%s %s", path.text, rest);
    else if (severity == WOLD_SEVERITY_WARNING)
        io_warn(&to, id, "%s %s", path.text, rest);
    else
        io_note(&to, id, "%s %s", path.text, rest);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Lower case without separators, so that lookAt, look-at and look_at are all the same. */
static size_t fold(const char *name, char folded[MAX_COMPARED_BYTES + 1])
{
    size_t length = 0;
    for (; *name && length < MAX_COMPARED_BYTES; name++) {
        if (*name >= 'A' && *name <= 'Z')
            folded[length++] = (char)(*name - 'A' + 'a');
        else if (!strchr("_- ", *name))
            folded[length++] = *name;
    }
    folded[length] = 0;
    return length;
}

/* Insertions, deletions, changes and swaps of neighbours: Damerau's distance. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t edits[MAX_COMPARED_BYTES + 1][MAX_COMPARED_BYTES + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(edits[i - 1][j], edits[i][j - 1]) + 1;
                best = smaller(best, edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0U : 1U));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = smaller(best, edits[i - 2][j - 2] + 1U);
            edits[i][j] = (uint8_t)best;
        }
    }
    return edits[a_length][b_length];
}

void name_search_offer(name_search *search, const char *name)
{
    if (!*name)
        return;
    if (search->offered < MAX_LISTED_NAMES)
        phrase_add(&search->names, "%s%s", search->offered ? ", " : "", name);
    else if (search->offered == MAX_LISTED_NAMES)
        phrase_add(&search->names, " and more");
    search->offered++;

    char wanted[MAX_COMPARED_BYTES + 1], offered[MAX_COMPARED_BYTES + 1];
    const size_t wanted_length = fold(search->wanted, wanted);
    const size_t offered_length = fold(name, offered);
    const size_t distance = edit_distance(wanted, wanted_length, offered, offered_length);
    const bool is_part = smaller(wanted_length, offered_length) >= 3 &&
                         (strstr(offered, wanted) || strstr(wanted, offered));
    const bool is_near = is_part || distance <= (wanted_length + 2) / 3;
    if (is_near && (!search->nearest || distance < search->distance)) {
        search->nearest = name;
        search->distance = distance;
    }
}

phrase name_search_advice(const name_search *search)
{
    phrase advice = {""};
    if (search->nearest)
        phrase_add(&advice, "did you mean \"%s\"?", search->nearest);
    else if (search->offered)
        phrase_add(&advice, "choose from %s", search->names.text);
    else
        phrase_add(&advice, "none has a name");
    return advice;
}
