/* What can be placed: the templates, and then the models. */
#include <math.h>
#include <stdlib.h>

#include "os.h"
#include "panel_parts.h"

#define MODELS_SHARE 0.35F /* of the height, where not everything fits */

typedef struct library {
    desk *d;
    const json_t *models;
} library;

static void take_up(desk *d, const thing_template *what, const char *model)
{
    desk_take_tool(d, TOOL_PLACE);
    d->placed_template = what;
    snprintf(d->placed_model, sizeof d->placed_model, "%s", model);
}

static void show_template(void *user, size_t index)
{
    desk *d = user;
    const thing_template *what = thing_template_at(index);
    const bool is_held = d->tool == TOOL_PLACE && d->placed_template == what;
    if (ui_list_row(&(ui_row){what->name, .is_chosen = is_held}) != UI_NO_CLICK)
        take_up(d, what, "");
}

static void show_model(void *user, size_t index)
{
    const library *l = user;
    desk *d = l->d;
    const json_t *model = json_array_get(l->models, index);
    const char *path = json_string_value(json_array_get(model, 0));
    const ui_row row = {os_file_name(path), json_is_true(json_array_get(model, 1)) ? "used" : NULL,
                        .is_chosen = d->tool == TOOL_PLACE && !d->placed_template &&
                                     strcmp(d->placed_model, path) == 0};
    if (ui_list_row(&row) != UI_NO_CLICK)
        take_up(d, NULL, path);
    ui_help(path);
}

/* From the world's folder, or else from the current one. */
static void take_up_typed(desk *d, char *typed)
{
    char *beside = document_resolved_path(d->doc, typed);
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
    library l = {d, found_models(&p->files, d->doc)};
    const size_t models = json_array_size(l.models);
    size_t templates = 0;
    while (thing_template_at(templates))
        templates++;
    const float room = height - 2 * PANEL_SLOT - 3 * UI_GAP;
    const float models_height = fminf(
        UI_LINE * (float)models, fmaxf(room * MODELS_SHARE, room - UI_LINE * (float)templates));
    ui_show_list(&(ui_list){templates, room - models_height, show_template, d, NULL});
    ui_heading(models > 0 ? "Models" : "No models yet");
    ui_help("The .gltf and .glb files in and below the world's folder, and those that it uses. A "
            "file can also be dropped on the window.");
    ui_begin_scope("models");
    if (models > 0)
        ui_show_list(&(ui_list){models, models_height, show_model, &l, NULL});
    ui_end_scope();
    if (ui_line("A model's path", p->typed_model, sizeof p->typed_model) && *p->typed_model)
        take_up_typed(d, p->typed_model);
}
