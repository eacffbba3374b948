/* What the editor's files are called. */
#include <stdlib.h>

#include "store.h"
#include "text.h"

#define HASH_DIGITS 16

static const char role_letters[] = "abcdefghijklmnopqrstuvwxyz0123456789-";

static char lower(char letter)
{
    if (letter >= 'A' && letter <= 'Z')
        return role_letters[letter - 'A'];
    return letter;
}

bool store_ends_with(const char *text, const char *ending)
{
    if (strlen(text) < strlen(ending))
        return false;
    for (text += strlen(text) - strlen(ending); *text; text++, ending++)
        if (lower(*text) != *ending)
            return false;
    return true;
}

const char *store_extension_of(const sheet *s)
{
    return s->image.format == CANVAS_FLOATS ? "exr" : "png";
}

void store_spell_role(const char *wanted, char role[SHEET_ROLE_BYTES])
{
    size_t length = 0;
    for (; *wanted && length < SHEET_ROLE_BYTES - 1; wanted++) {
        if (strchr(role_letters, lower(*wanted)))
            role[length++] = lower(*wanted);
        else if (length > 0 && role[length - 1] != '-')
            role[length++] = '-';
    }
    while (length > 0 && role[length - 1] == '-')
        length--;
    role[length] = 0;
    if (length == 0)
        snprintf(role, SHEET_ROLE_BYTES, "image");
}

static size_t length_without_json(const char *path)
{
    return strlen(path) - (store_ends_with(path, ".json") ? strlen(".json") : 0);
}

void store_spell_stem(const char *scene_path, char stem[STORE_STEM_BYTES])
{
    const char *name = os_file_name(scene_path);
    size_t length = length_without_json(name);
    if (length >= STORE_STEM_BYTES)
        for (length = STORE_STEM_BYTES - 1; length > 0 && (name[length] & 0xC0) == 0x80;)
            length--;
    snprintf(stem, STORE_STEM_BYTES, "%.*s", (int)length, name);
    /* The scene file must be able to state it. */
    const bool is_utf8 = text_is_utf8(stem);
    for (char *at = stem; *at; at++)
        if ((unsigned char)*at < ' ' || (!is_utf8 && (unsigned char)*at > '~'))
            *at = '_';
}

void store_name_image(const char *scene_path, sheet *s, uint32_t variant,
                      char name[STORE_NAME_BYTES])
{
    char stem[STORE_STEM_BYTES], role[SHEET_ROLE_BYTES];
    store_spell_stem(scene_path, stem);
    if (variant > 1)
        snprintf(role, sizeof role, "%.20s-%u", s->role, variant);
    snprintf(name, STORE_NAME_BYTES, "%s.%s.%016llx.%s", stem, variant > 1 ? role : s->role,
             (unsigned long long)sheet_hash(s, SHEET_AT_REST), store_extension_of(s));
}

bool store_parse_name(const char *name, image_name *parts)
{
    const size_t tail_length = 1 + HASH_DIGITS + strlen(".png"), length = strlen(name);
    if (length < tail_length + 2 || length >= STORE_NAME_BYTES || os_file_name(name) != name)
        return false;
    const char *tail = name + length - tail_length, *extension = tail + 1 + HASH_DIGITS;
    if (*tail != '.' || strspn(tail + 1, "0123456789abcdef") != HASH_DIGITS ||
        (strcmp(extension, ".png") != 0 && strcmp(extension, ".exr") != 0))
        return false;
    const char *role = tail;
    while (role > name && strchr(role_letters, role[-1]))
        role--;
    if (role == name || role == tail || role[-1] != '.' || tail - role >= SHEET_ROLE_BYTES)
        return false;
    parts->stem_length = (size_t)(role - name) - 1;
    snprintf(parts->role, sizeof parts->role, "%.*s", (int)(tail - role), role);
    parts->hash = strtoull(tail + 1, NULL, 16);
    return true;
}

char *store_autosave_path(const char *scene_path)
{
    return text_format("%.*s" AUTOSAVE_ENDING, (int)length_without_json(scene_path), scene_path);
}

char *document_resolved_path(const document *doc, const char *written)
{
    const char letter = lower(*written);
    const char *root = written + (letter >= 'a' && letter <= 'z' && written[1] == ':' ? 2 : 0);
    char *path =
        *root == '/' || *root == '\\' ? text_format("%s", written) : os_join(doc->folder, written);
    if (!path)
        return NULL;
    for (char *at = path + strlen(path) - strlen(written); *at; at++)
        if (*at == '\\')
            *at = '/';
    return path;
}
