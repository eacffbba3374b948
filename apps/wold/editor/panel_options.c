/* The options of the tool in hand. */
#include <math.h>

#include "os.h"
#include "panel_form.h"

#define BRUSHES_PER_LINE 3

static void show_number(desk *d, const char *label, const char *help, const ui_field *field,
                        double *value)
{
    ui_begin_scope(label);
    ui_label(UI_PLAIN, label, help);
    panel_number(d, field, value);
    ui_end_scope();
}

static void show_share(desk *d, const char *label, const char *help, double *value)
{
    show_number(d, label, help, &(ui_field){.step = 0.005, .most = 1, .has_bar = true}, value);
}

static void show_length(desk *d, const char *label, const char *help, double most_m, double *value)
{
    const ui_field field = {.unit = "m", .step = *value / 100, .least = 0.1, .most = most_m};
    show_number(d, label, help, &field, value);
}

static void show_brush_kinds(desk *d)
{
    static const char *const helps[BRUSH_KIND_COUNT] = {
        [BRUSH_RAISE] = "Builds the ground up",
        [BRUSH_LOWER] = "Digs the ground away",
        [BRUSH_SMOOTH] = "Evens out bumps",
        [BRUSH_FLATTEN] = "Levels the ground to where the stroke begins",
        [BRUSH_LAYER] = "Paints one of the terrain's layers, such as rock",
        [BRUSH_TINT] = "Colours the ground",
        [BRUSH_MUD] = "Makes the ground soft, so that wheels sink in",
        [BRUSH_GRASS] = "Makes the grass denser or thinner",
        [BRUSH_SCATTER] = "Plants trees, bushes or rocks"};
    const float width = (ui_room() + UI_GAP) / BRUSHES_PER_LINE - UI_GAP;
    for (brush_kind kind = 0; kind < BRUSH_KIND_COUNT; kind++) {
        if (kind % BRUSHES_PER_LINE)
            ui_same_line(0);
        if (panel_button(brush_name(kind), width, d->brush.kind == kind, helps[kind]))
            d->brush.kind = kind;
    }
}

static void show_layers(desk *d)
{
    const wold_scene_file *file = document_file(d->doc);
    if (!wold_scene_file_layer_name(file, d->brush.layer))
        d->brush.layer = 0;
    const char *chosen = wold_scene_file_layer_name(file, d->brush.layer);
    ui_label(UI_PLAIN, "layer", "The world's terrain lists its layers, and takes more.");
    if (!ui_begin_choice(chosen ? chosen : "none"))
        return;
    for (uint32_t i = 0; wold_scene_file_layer_name(file, i); i++)
        if (ui_choice(wold_scene_file_layer_name(file, i), i == d->brush.layer))
            d->brush.layer = i;
    ui_end_choice();
}

static const char *scatter_label(const json_t *scatter)
{
    static const char *const keys[] = {"name", "model", "shape"};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (json_is_string(json_object_get(scatter, keys[i])))
            return os_file_name(json_string_value(json_object_get(scatter, keys[i])));
    return "none yet";
}

static void show_new_scatter(editor_panels *p, desk *d)
{
    ui_begin_scope("new");
    ui_label(UI_PLAIN, "add a scatter",
             "Of a model in the world's folder. It grows nowhere until it is painted.");
    const char *path = NULL;
    if (ui_begin_toned_choice(UI_DIM, "choose a model")) {
        const json_t *models = found_models(&p->files, d->doc);
        for (size_t i = 0; i < json_array_size(models); i++) {
            const char *offered = json_string_value(json_array_get(json_array_get(models, i), 0));
            if (ui_choice(os_file_name(offered), false))
                path = offered;
        }
        if (json_array_size(models) == 0)
            ui_text(UI_DIM, "The world's folder has no .gltf or .glb");
        ui_end_choice();
    }
    ui_end_scope();
    const size_t count = json_array_size(document_get(d->doc, "/terrain/scatter"));
    if (path && desk_report(d, scatter_add_model(d->doc, path)))
        d->brush.scatter = (uint32_t)count;
}

static void show_density(editor_panels *p, desk *d)
{
    form f = {p, d, NULL, "", {0}};
    form_slot slot = {.label = "full density"};
    const json_t *group = json_object_get(json_object_get(d->schema, "definitions"), "scatter");
    if (!keys_describe(d->schema, group, "density", &slot.row))
        return;
    snprintf(slot.key, sizeof slot.key, "/terrain/scatter/%u/density", d->brush.scatter);
    slot.group = group;
    slot.stated = document_get(d->doc, slot.key);
    slot.usual = slot.row.initial;
    ui_begin_scope("density");
    form_show_value(&f, &slot);
    ui_end_scope();
    form_make_change(&f);
}

static void show_scatters(editor_panels *p, desk *d)
{
    const json_t *scatters = document_get(d->doc, "/terrain/scatter");
    if (d->brush.scatter >= json_array_size(scatters))
        d->brush.scatter = 0;
    if (json_array_size(scatters) > 0) {
        ui_label(UI_PLAIN, "scatter", "Its size and rules are in the world's terrain.");
        if (ui_begin_choice(scatter_label(json_array_get(scatters, d->brush.scatter)))) {
            for (uint32_t i = 0; i < json_array_size(scatters); i++)
                if (ui_choice(scatter_label(json_array_get(scatters, i)), i == d->brush.scatter))
                    d->brush.scatter = i;
            ui_end_choice();
        }
        show_density(p, d);
    }
    show_new_scatter(p, d);
}

static void show_brush(editor_panels *p, desk *d)
{
    brush *b = &d->brush;
    ui_heading("Brush");
    show_brush_kinds(d);
    show_length(d, "radius", NULL, 2000, &b->radius_m);
    char reach[64];
    snprintf(reach, sizeof reach, "At least %.3g m on this terrain", brush_reach_m(d->doc, b));
    if (brush_reach_m(d->doc, b) > b->radius_m)
        ui_text(UI_DIM, reach);
    show_share(d, "strength", "How quickly it works.", &b->strength);
    show_share(d, "hardness", "The share of the radius that has the full strength.", &b->hardness);
    if (b->kind == BRUSH_LAYER) {
        show_layers(d);
    } else if (b->kind == BRUSH_TINT) {
        ui_label(UI_PLAIN, "colour", "It multiplies the ground's own, and so only darkens.");
        ui_color(b->tint_srgb);
    } else if (b->kind == BRUSH_SCATTER) {
        show_scatters(p, d);
    }
    if (!brush_sculpts(b->kind)) {
        ui_label(UI_PLAIN, "erase", "Takes it away instead, as holding Ctrl does.");
        ui_switch(&b->inverts);
    } else {
        b->inverts = false; /* or Raise would lower, with no switch in sight */
    }
}

float panel_show_options(editor_panels *p, desk *d, const ui_panel *place)
{
    if (d->tool != TOOL_BRUSH && d->tool != TOOL_ROAD)
        return 0;
    ui_begin_panel(place);
    if (d->tool == TOOL_BRUSH) {
        show_brush(p, d);
    } else {
        ui_heading("Road");
        show_length(d, "width", "Of the next road that is drawn.", 100, &d->road_width_m);
    }
    return ui_end_panel();
}
