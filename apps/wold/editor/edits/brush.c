/* Turns a stroke into dabs. */
#include "editor/edits/brush.h"

#include <stdlib.h>

#include "editor/edits/painter.h"
#include "editor/edits/sculptor.h"

#define PRESS_S 0.1  /* what a click does, as a rest */
#define RADIUS_S 0.4 /* likewise, a move by one radius */
#define DABS_PER_FADE 6
#define MOST_DABS 1e5 /* a longer move is a leap */

struct stroke {
    document *doc;
    const wold_scene_file *file; /* held, as it was at the press */
    brush with;
    sculptor *heights; /* or else: */
    painter paint;
    double at_m[2];
    double spacing_m, spacing_s;
    double since_dab_m;
    bool has_changed;
};

brush brush_defaults(void)
{
    return (brush){.kind = BRUSH_RAISE,
                   .radius_m = 20,
                   .strength = 0.5,
                   .hardness = 0.1,
                   .layer = 1, /* the first one usually covers the ground already */
                   .tint_srgb = {1, 0.9F, 0.65F}};
}

const char *brush_name(brush_kind kind)
{
    static const char *const names[BRUSH_KIND_COUNT] = {
        "Raise", "Lower", "Smooth", "Flatten", "Layer", "Tint", "Mud", "Grass", "Scatter"};
    return (size_t)kind < COUNT(names) ? names[kind] : "";
}

bool brush_sculpts(brush_kind kind)
{
    return kind <= BRUSH_FLATTEN;
}

double brush_reach_m(const document *doc, const brush *with)
{
    const wold_heightfield *field = wold_scene_file_heightfield(document_file(doc));
    if (!field)
        return with->radius_m;
    const wold_heightfield_info *grid = wold_heightfield_get_info(field);
    const lattice points = brush_sculpts(with->kind) ? lattice_over(grid, grid->width, grid->height)
                                                     : coat_suitable_texels(grid);
    return lattice_reach_m(&points, with->radius_m);
}

static bool dab_at(stroke *s, double x_m, double z_m, double rest_s)
{
    const dab touch = {{x_m, z_m}, s->with.radius_m, s->with.hardness, rest_s * s->with.strength};
    return s->heights ? sculptor_dab(s->heights, &touch, &s->has_changed)
                      : painter_dab(&s->paint, &touch, &s->has_changed);
}

static bool is_place(double x_m, double z_m)
{
    return fabs(x_m) <= WOLD_MAX_POSITION_M && fabs(z_m) <= WOLD_MAX_POSITION_M;
}

static bool check_brush(document *doc, const brush *with)
{
    if ((size_t)with->kind >= BRUSH_KIND_COUNT)
        return document_refuse(doc, "there is no such brush");
    if (!(with->radius_m > 0 && with->radius_m <= WOLD_MAX_HEIGHTFIELD_M))
        return document_refuse(doc, "a brush's radius must be above 0, and at most %g m",
                               WOLD_MAX_HEIGHTFIELD_M);
    if (!(with->strength >= 0 && with->strength <= 1 && with->hardness >= 0 && with->hardness <= 1))
        return document_refuse(doc, "a brush's strength and hardness must be from 0 to 1");
    /* An edit that is under way may have changed the ground. */
    if (document_is_editing(doc) && !document_check(doc))
        return false;
    return wold_scene_file_heightfield(document_file(doc)) ||
           document_refuse(doc, "brushes need a terrain, and this world has none");
}

static void stroke_free(stroke *s)
{
    sculptor_free(s->heights);
    painter_free(&s->paint);
    document_release_file(s->doc, s->file);
    free(s);
}

static bool take_up(stroke *s)
{
    if (!brush_sculpts(s->with.kind))
        return painter_begin(&s->paint, s->doc, s->file, &s->with);
    s->heights =
        sculptor_begin(s->doc, wold_scene_file_bare_heightfield(s->file), &s->with, s->at_m);
    return s->heights != NULL;
}

stroke *stroke_begin(document *doc, const brush *with, double x_m, double z_m)
{
    if (!check_brush(doc, with))
        return NULL;
    stroke *s = is_place(x_m, z_m) ? calloc(1, sizeof *s) : NULL;
    if (!s) {
        document_refuse(doc, "%s", is_place(x_m, z_m) ? "memory ran out" : "that is no place");
        return NULL;
    }
    s->doc = doc;
    s->file = document_hold_file(doc);
    s->with = *with;
    s->with.radius_m = brush_reach_m(doc, with);
    const double spacing = fmax(1 - with->hardness, DAB_LEAST_FADE) / DABS_PER_FADE;
    s->spacing_m = spacing * s->with.radius_m;
    s->spacing_s = spacing * RADIUS_S;
    stroke_leap(s, x_m, z_m);

    char name[32];
    snprintf(name, sizeof name, "%s brush", brush_name(with->kind));
    document_begin(doc, name);
    if (take_up(s) && dab_at(s, x_m, z_m, PRESS_S))
        return s;
    document_finish(doc, false);
    stroke_free(s);
    return NULL;
}

void stroke_leap(stroke *s, double x_m, double z_m)
{
    if (!is_place(x_m, z_m))
        return;
    s->at_m[0] = x_m;
    s->at_m[1] = z_m;
}

bool stroke_move(stroke *s, double x_m, double z_m)
{
    if (!is_place(x_m, z_m))
        return document_refuse(s->doc, "that is no place");
    const double from_m[2] = {s->at_m[0], s->at_m[1]};
    const double way_m[2] = {x_m - from_m[0], z_m - from_m[1]};
    const double length_m = hypot(way_m[0], way_m[1]), behind_m = s->since_dab_m;
    const double count = floor((behind_m + length_m) / s->spacing_m);
    stroke_leap(s, x_m, z_m);
    if (length_m == 0 || count > MOST_DABS)
        return true;
    s->since_dab_m = behind_m + length_m - count * s->spacing_m;
    for (uint32_t i = 1; i <= (uint32_t)count; i++) {
        const double share = (i * s->spacing_m - behind_m) / length_m;
        if (!dab_at(s, from_m[0] + share * way_m[0], from_m[1] + share * way_m[1], s->spacing_s))
            return false;
    }
    return true;
}

bool stroke_dwell(stroke *s, double elapsed_s)
{
    return !(elapsed_s > 0 && isfinite(elapsed_s)) || dab_at(s, s->at_m[0], s->at_m[1], elapsed_s);
}

bool stroke_has_changed(const stroke *s)
{
    return s->has_changed;
}

bool stroke_end(stroke *s)
{
    if (!s->has_changed) {
        stroke_cancel(s);
        return true;
    }
    const bool went_well = document_end(s->doc);
    stroke_free(s);
    return went_well;
}

void stroke_cancel(stroke *s)
{
    document_cancel(s->doc);
    stroke_free(s);
}
