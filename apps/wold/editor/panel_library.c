/* What can be placed: the templates, and then the models. */
#include <stdlib.h>

#include "os.h"
#include "panel_parts.h"

typedef struct library {
    desk *d;
    size_t template_count;
    const json_t *models;
} library;

static void take_up(desk *d, const thing_template *what, const char *model)
{
    desk_take_tool(d, TOOL_PLACE);
    d->placed_template = what;
    snprintf(d->placed_model, sizeof d->placed_model, "%s", model);
}

static void show_template(desk *d, const thing_template *what)
{
    const bool is_held = d->tool == TOOL_PLACE && d->placed_template == what;
    if (ui_list_row(&(ui_row){what->name, .is_chosen = is_held}) != UI_NO_CLICK)
        take_up(d, what, "");
}

static void show_model(desk *d, const json_t *model)
{
    const char *path = json_string_value(json_array_get(model, 0));
    const ui_row row = {os_file_name(path), json_is_true(json_array_get(model, 1)) ? "used" : NULL,
                        .is_chosen = d->tool == TOOL_PLACE && !d->placed_template &&
                                     strcmp(d->placed_model, path) == 0};
    if (ui_list_row(&row) != UI_NO_CLICK)
        take_up(d, NULL, path);
    ui_help(path);
}

static void show_row(void *user, size_t index)
{
    const library *l = user;
    if (index < l->template_count) {
        show_template(l->d, thing_template_at(index));
    } else if (index == l->template_count) {
        ui_list_row(&(ui_row){json_array_size(l->models) > 0 ? "Models" : "No models yet",
                              .tone = UI_DIM, .depth = -1});
        ui_help("The .gltf and .glb files in and below the world's folder, and those that it "
                "uses. A file can also be dropped on the window.");
    } else {
        show_model(l->d, json_array_get(l->models, index - l->template_count - 1));
    }
}

/* From the world's folder, or else from the current one. */
static void take_up_typed(desk *d, char *typed)
{
    char *beside = path_from_world(d->doc, typed);
    const char *path = beside && os_is_file(beside) ? beside : typed;
    if (!os_is_file(path)) {
        panel_complain(d, "There is no file \"%s\"", typed);
    } else if (!path_is_of_kind(path, "model")) {
        panel_complain(d, "\"%s\" is not a model, which is a .gltf or a .glb", typed);
    } else {
        take_up(d, NULL, path);
        *typed = 0;
    }
    free(beside);
}

void panel_show_library(editor_panels *p, desk *d, float height)
{
    library l = {d, .models = found_models(&p->files, d->doc)};
    while (thing_template_at(l.template_count))
        l.template_count++;
    const size_t count = l.template_count + 1 + json_array_size(l.models);
    ui_show_list(&(ui_list){count, height - PANEL_SLOT, show_row, &l, NULL});
    if (ui_line("A model's path", p->typed_model, sizeof p->typed_model) && *p->typed_model)
        take_up_typed(d, p->typed_model);
}
