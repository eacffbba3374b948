/* The world's groups, and its things by kind, with parts under what they are attached to. */
#include <ctype.h>
#include <stdlib.h>

#include "panel_keys.h"
#include "panel_parts.h"

#define NO_PART UINT32_MAX

typedef enum line_role {
    LINE_WORLD,
    LINE_GROUP,
    LINE_KIND,
    LINE_ROOT,
    LINE_PART
} line_role;

typedef struct outline_line {
    line_role role;
    thing which;
    const char *group;
} outline_line;

/* There is one for each thing, kind after kind. */
typedef struct outline_node {
    thing which;
    uint32_t root, first_part, next_part; /* places among the nodes */
    bool is_open;
} outline_node;

struct outline {
    char filter[64], used_filter[64];
    bool is_world_open, is_kind_closed[THING_KIND_COUNT];

    uint64_t revision;
    uint32_t starts[THING_KIND_COUNT + 1]; /* of each kind's nodes */
    outline_node *nodes;
    outline_line *lines;
    size_t line_count;
    bool has_lines;

    thing anchor; /* of a range that is chosen with Shift */
    thing newest; /* of the selection, as it was last seen */
    bool had_selection;
};

typedef struct outliner {
    editor_panels *p;
    desk *d;
} outliner;

outline *outline_create(void)
{
    return calloc(1, sizeof(outline));
}

void outline_destroy(outline *o)
{
    if (o) {
        free(o->nodes);
        free(o->lines);
    }
    free(o);
}

static bool is_same(thing first, thing second)
{
    return first.kind == second.kind && first.index == second.index;
}

static outline_node *node_of(const outline *o, thing which)
{
    const uint32_t place = o->starts[which.kind] + which.index;
    return place < o->starts[which.kind + 1] ? &o->nodes[place] : NULL;
}

static void link_parts(outline *o, const document *doc)
{
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++)
        for (uint32_t place = o->starts[kind]; place < o->starts[kind + 1]; place++)
            o->nodes[place] = (outline_node){
                {kind, place - o->starts[kind]}, place, NO_PART, NO_PART, o->nodes[place].is_open};
    for (uint32_t place = o->starts[THING_KIND_COUNT]; place-- > 0;) {
        outline_node *part = &o->nodes[place], *root = node_of(o, thing_root(doc, part->which));
        if (!root || root == part)
            continue;
        part->root = (uint32_t)(root - o->nodes);
        part->next_part = root->first_part;
        root->first_part = place;
    }
}

static bool find_nodes(outline *o, const desk *d)
{
    uint32_t starts[THING_KIND_COUNT + 1] = {0};
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++)
        starts[kind + 1] = starts[kind] + things_count(d->doc, kind);
    const bool fits = o->nodes && memcmp(starts, o->starts, sizeof starts) == 0;
    /* A drag changes the revision in each frame, but nothing that is listed. */
    if (fits && (o->revision == document_revision(d->doc) || document_is_editing(d->doc)))
        return true;
    if (!fits) {
        const size_t count = starts[THING_KIND_COUNT];
        const size_t groups = json_object_size(json_object_get(d->schema, "properties"));
        o->is_world_open |= !o->nodes && count == 0;
        free(o->nodes);
        free(o->lines);
        o->lines = calloc(1 + groups + THING_KIND_COUNT + count, sizeof *o->lines);
        o->nodes = o->lines ? calloc(count + 1, sizeof *o->nodes) : NULL;
        if (!o->nodes)
            return false;
        memcpy(o->starts, starts, sizeof starts);
    }
    o->revision = document_revision(d->doc);
    o->has_lines = false;
    link_parts(o, d->doc);
    return true;
}

static bool contains(const char *text, const char *wanted)
{
    for (;; text++) {
        size_t same = 0;
        while (wanted[same] &&
               tolower((unsigned char)text[same]) == tolower((unsigned char)wanted[same]))
            same++;
        if (!wanted[same] || !*text)
            return !wanted[same];
    }
}

static void add_line(outline *o, line_role role, thing which, const char *group)
{
    o->lines[o->line_count++] = (outline_line){role, which, group};
}

static void list_groups(outline *o, const json_t *schema)
{
    const char *names[KEYS_MOST];
    const size_t count = keys_world_groups(schema, names);
    add_line(o, LINE_WORLD, (thing){0}, NULL);
    for (size_t i = 0; i < count; i++) {
        char label[PANEL_NAME_BYTES];
        setting_label(names[i], label, sizeof label);
        if (*o->filter ? contains(label, o->filter) : o->is_world_open)
            add_line(o, LINE_GROUP, (thing){0}, names[i]);
    }
    if (*o->filter && o->line_count == 1)
        o->line_count = 0;
}

static void list_thing(outline *o, const document *doc, uint32_t place)
{
    const outline_node *node = &o->nodes[place];
    if (*o->filter) {
        char label[PANEL_NAME_BYTES];
        thing_label(doc, node->which, label, sizeof label);
        if (contains(label, o->filter))
            add_line(o, LINE_ROOT, node->which, NULL);
    } else if (node->root == place) {
        add_line(o, LINE_ROOT, node->which, NULL);
        for (uint32_t part = node->first_part; node->is_open && part != NO_PART;
             part = o->nodes[part].next_part)
            add_line(o, LINE_PART, o->nodes[part].which, NULL);
    }
}

static void list_lines(outline *o, const desk *d)
{
    o->line_count = 0;
    list_groups(o, d->schema);
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++) {
        const size_t heading = o->line_count;
        add_line(o, LINE_KIND, (thing){kind, 0}, NULL);
        for (uint32_t place = o->starts[kind]; place < o->starts[kind + 1]; place++)
            list_thing(o, d->doc, place);
        if (o->line_count == heading + 1)
            o->line_count = heading;
        else if (o->is_kind_closed[kind] && !*o->filter)
            o->line_count = heading + 1;
    }
    memcpy(o->used_filter, o->filter, sizeof o->filter);
    o->has_lines = true;
}

/* The count if it has none. */
static size_t line_of(const outline *o, thing which)
{
    size_t index = 0;
    while (index < o->line_count &&
           (o->lines[index].role < LINE_ROOT || !is_same(o->lines[index].which, which)))
        index++;
    return index;
}

static void select_range(const outline *o, desk *d, size_t clicked)
{
    const size_t anchor = line_of(o, o->anchor);
    if (!ui_is_down(UI_KEY_CONTROL))
        desk_select_none(d);
    for (size_t at = anchor < o->line_count ? anchor : clicked;;
         at = at < clicked ? at + 1 : at - 1) {
        if (o->lines[at].role >= LINE_ROOT && !desk_is_selected(d, o->lines[at].which))
            desk_toggle(d, o->lines[at].which);
        if (at == clicked)
            return;
    }
}

static void click_thing(outline *o, desk *d, size_t index)
{
    const thing which = o->lines[index].which;
    /* The road tool has a use for a selected road. */
    desk_take_tool(d, d->tool == TOOL_ROAD && which.kind == THING_ROAD ? TOOL_ROAD : TOOL_SELECT);
    if (ui_is_down(UI_KEY_SHIFT) && d->selection_count > 0) {
        select_range(o, d, index);
    } else {
        (ui_is_down(UI_KEY_CONTROL) ? desk_toggle : desk_select_only)(d, which);
        o->anchor = which;
    }
    o->had_selection = d->selection_count > 0;
    if (o->had_selection)
        o->newest = d->selection[d->selection_count - 1];
}

static void show_thing(outline *o, desk *d, size_t index)
{
    const outline_line *line = &o->lines[index];
    outline_node *node = node_of(o, line->which);
    char label[PANEL_NAME_BYTES], number[16];
    thing_label(d->doc, line->which, label, sizeof label);
    snprintf(number, sizeof number, "#%u", line->which.index);
    const bool is_hidden =
        json_is_true(json_object_get(thing_entry(d->doc, line->which), "hidden"));
    const char *name = thing_name(d->doc, line->which);
    const ui_row row = {label,
                        name && *name ? NULL : number,
                        is_hidden ? UI_DIM : UI_PLAIN,
                        line->role == LINE_PART ? 2 : 1,
                        desk_is_selected(d, line->which),
                        node->first_part != NO_PART && !*o->filter,
                        node->is_open};
    const ui_click click = ui_list_row(&row);
    if (click == UI_FOLD_CLICK) {
        node->is_open = !node->is_open;
        o->has_lines = false;
    } else if (click == UI_CLICK) {
        click_thing(o, d, index);
    } else if (click == UI_DOUBLE_CLICK && row.is_chosen) {
        d->request = REQUEST_FRAME_SELECTION;
    }
}

static void show_group(editor_panels *p, desk *d, const char *group)
{
    char label[PANEL_NAME_BYTES];
    setting_label(group, label, sizeof label);
    const bool is_stated = json_object_get(document_get(d->doc, ""), group) != NULL;
    const ui_row row = {label, NULL, is_stated ? UI_ACCENT : UI_PLAIN, 1,
                        .is_chosen = p->group == group};
    if (ui_list_row(&row) == UI_CLICK) {
        desk_take_tool(d, d->tool);
        desk_select_none(d);
        p->group = row.is_chosen ? NULL : group;
    }
    const json_t *node = json_object_get(json_object_get(d->schema, "properties"), group);
    ui_help(json_string_value(json_object_get(node, "description")));
}

static bool show_heading(outline *o, const char *name, const char *note, bool is_open)
{
    char label[PANEL_NAME_BYTES];
    snprintf(label, sizeof label, "%c%s", toupper((unsigned char)*name), name + 1);
    const ui_click click = ui_list_row(
        &(ui_row){label, note, UI_PLAIN, .folds = true, .is_open = is_open || *o->filter});
    const bool is_toggled = click == UI_CLICK || click == UI_FOLD_CLICK;
    o->has_lines &= !is_toggled;
    return is_toggled;
}

static void show_line(void *user, size_t index)
{
    const outliner *on = user;
    outline *o = on->p->outline;
    const outline_line *line = &o->lines[index];
    const thing_kind kind = line->which.kind;
    if (line->role == LINE_WORLD) {
        o->is_world_open ^= show_heading(o, "World", NULL, o->is_world_open);
    } else if (line->role == LINE_GROUP) {
        show_group(on->p, on->d, line->group);
    } else if (line->role == LINE_KIND) {
        char count[16];
        snprintf(count, sizeof count, "%u", o->starts[kind + 1] - o->starts[kind]);
        o->is_kind_closed[kind] ^=
            show_heading(o, thing_kind_describe(kind)->plural, count, !o->is_kind_closed[kind]);
    } else {
        show_thing(o, on->d, index);
    }
}

/* True if something has been selected elsewhere, whose line is then unfolded. */
static bool follow_selection(outline *o, const desk *d)
{
    const bool had_selection = o->had_selection;
    o->had_selection = d->selection_count > 0;
    if (!o->had_selection ||
        (had_selection && is_same(o->newest, d->selection[d->selection_count - 1])))
        return false;
    o->anchor = o->newest = d->selection[d->selection_count - 1];
    const outline_node *node = node_of(o, o->newest);
    if (!node)
        return false;
    outline_node *root = &o->nodes[node->root];
    root->is_open |= root != node;
    o->is_kind_closed[root->which.kind] = o->has_lines = false;
    return true;
}

void panel_show_outliner(editor_panels *p, desk *d, float height)
{
    outline *o = p->outline;
    ui_line("Filter", o->filter, sizeof o->filter);
    if (!find_nodes(o, d)) {
        ui_text(UI_ALARM, "Out of memory");
        return;
    }
    const bool reveals = follow_selection(o, d);
    if (!o->has_lines || strcmp(o->filter, o->used_filter) != 0)
        list_lines(o, d);
    const size_t newest = reveals ? line_of(o, o->newest) : o->line_count;
    if (o->line_count == 0)
        ui_text(UI_DIM, "Nothing has that name");
    else
        ui_show_list(&(ui_list){o->line_count, height - PANEL_SLOT, show_line, &(outliner){p, d},
                                newest < o->line_count ? &newest : NULL});
}
