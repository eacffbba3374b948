/* Strokes by the pointer, and the ring that shows where they would go. */
#include <math.h>

#include "drape.h"

#define RING_STEPS 64
#define FULL_TURN 6.283185307179586
#define LONGEST_REST_S 0.25 /* a frame that stalls must not raise a tower */
#define CREST_RADII 2       /* a shorter move is always followed */
#define TAKING_COLOR 0xFF7A66FFU
#define SMOOTHING_COLOR 0x7AC8FFFFU

typedef struct brushing {
    stroke *under_way;
    brush used; /* by that stroke */
    /* The pointer is followed over the ground as it was at the press. Over ground that rises, it
     * would run towards the camera. */
    const wold_scene_file *at_press;
    double at_m[2];
    bool is_on_ground;
    bool shift, control;
} brushing;

static brush with_keys_held(const desk *d)
{
    const brushing *state = d->tool_state;
    brush with = d->brush;
    if (state->shift && brush_sculpts(with.kind))
        with.kind = BRUSH_SMOOTH;
    with.inverts = with.inverts != state->control;
    return with;
}

static void let_go(desk *d)
{
    brushing *state = d->tool_state;
    state->under_way = NULL;
    document_release_file(d->doc, state->at_press);
    state->at_press = NULL;
}

static void put_down(desk *d)
{
    brushing *state = d->tool_state;
    if (!state->under_way)
        return;
    stroke_cancel(state->under_way);
    let_go(d);
}

static void begin(desk *d, const float at_px[2])
{
    brushing *state = d->tool_state;
    double point_m[3] = {0};
    /* Without a terrain, the stroke's refusal says so. */
    if (wold_scene_file_heightfield(document_file(d->doc)) && !desk_ground_at(d, at_px, point_m))
        return;
    state->used = with_keys_held(d);
    state->at_press = document_hold_file(d->doc);
    state->at_m[0] = point_m[0];
    state->at_m[1] = point_m[2];
    state->is_on_ground = true;
    state->under_way = stroke_begin(d->doc, &state->used, point_m[0], point_m[2]);
    if (!desk_report(d, state->under_way != NULL))
        let_go(d);
}

static bool ground_at_press(const desk *d, const float at_px[2], double point_m[3])
{
    const brushing *state = d->tool_state;
    const ray seen = sight_ray(&d->sight, at_px);
    double distance_m;
    if (!wold_heightfield_ray(wold_scene_file_heightfield(state->at_press), seen.start_m,
                              seen.direction, INFINITY, &distance_m, NULL))
        return false;
    for (size_t i = 0; i < 3; i++)
        point_m[i] = seen.start_m[i] + distance_m * seen.direction[i];
    return true;
}

/* Whether the pointer has slipped over a skyline, and the ground on the way to where it now points
 * is hidden. */
static bool passes_a_crest(const desk *d, const double to_m[3])
{
    const brushing *state = d->tool_state;
    const wold_heightfield *ground = wold_scene_file_heightfield(state->at_press);
    const double gap_m = hypot(to_m[0] - state->at_m[0], to_m[2] - state->at_m[1]);
    double middle_m[3] = {(state->at_m[0] + to_m[0]) / 2, 0, (state->at_m[1] + to_m[2]) / 2};
    float middle_px[2];
    if (gap_m < CREST_RADII * brush_reach_m(d->doc, &state->used) ||
        !wold_heightfield_height(ground, middle_m[0], middle_m[2], &middle_m[1]) ||
        !sight_project(&d->sight, middle_m, middle_px))
        return false;
    double seen_m[3];
    return ground_at_press(d, middle_px, seen_m) &&
           hypot(seen_m[0] - middle_m[0], seen_m[2] - middle_m[2]) > gap_m / 4;
}

static void follow(desk *d, const float at_px[2])
{
    brushing *state = d->tool_state;
    const bool was_on_ground = state->is_on_ground;
    double to_m[3];
    state->is_on_ground = ground_at_press(d, at_px, to_m);
    if (!state->is_on_ground)
        return;
    if (was_on_ground && !passes_a_crest(d, to_m))
        desk_report(d, stroke_move(state->under_way, to_m[0], to_m[2]));
    else
        stroke_leap(state->under_way, to_m[0], to_m[2]);
    state->at_m[0] = to_m[0];
    state->at_m[1] = to_m[2];
}

/* Without a mask, such a soil lies everywhere already. */
static bool soil_ignores_mud(const document *doc)
{
    return json_is_false(document_get(doc, "/terrain/soil/tint")) &&
           !document_get(doc, "/terrain/soil/mask");
}

static void end(desk *d)
{
    const brushing *state = d->tool_state;
    const brush *used = &state->used;
    const bool plants =
        (used->kind == BRUSH_GRASS || used->kind == BRUSH_SCATTER) && !used->inverts;
    if (!stroke_has_changed(state->under_way))
        desk_say(d, "%s",
                 used->strength == 0 ? "The brush's strength is 0"
                 : plants            ? "It is at its full density there; raise that for more"
                                     : "That stroke had nothing to change");
    else if (used->kind == BRUSH_MUD && !used->inverts && soil_ignores_mud(d->doc))
        desk_say(d,
                 "It only looks like mud, since terrain.soil's tint is off; turn that on, or add "
                 "one of its patches");
    desk_report(d, stroke_end(state->under_way));
    let_go(d);
}

static void point(desk *d, const pointer_event *event)
{
    brushing *state = d->tool_state;
    state->shift = event->shift;
    state->control = event->control;
    if (!state->under_way) {
        if (event->change == POINTER_PRESSED)
            begin(d, event->at_px);
    } else if (event->change == POINTER_RESTED) {
        if (state->is_on_ground)
            desk_report(d, stroke_dwell(state->under_way, fmin(event->elapsed_s, LONGEST_REST_S)));
    } else {
        follow(d, event->at_px);
        if (event->change == POINTER_RELEASED)
            end(d);
    }
}

static bool press(desk *d, tool_key key)
{
    const brushing *state = d->tool_state;
    if (!state->under_way)
        return false;
    if (key == TOOL_KEY_CANCEL)
        put_down(d);
    return true;
}

static void draw_ring(drape line, const double middle_m[2], double radius_m)
{
    for (int i = 0; i <= RING_STEPS; i++)
        drape_to(&line, middle_m[0] + radius_m * cos(FULL_TURN * i / RING_STEPS),
                 middle_m[1] + radius_m * sin(FULL_TURN * i / RING_STEPS));
}

static uint32_t color_of(const brush *with)
{
    if (with->kind == BRUSH_SMOOTH || with->kind == BRUSH_FLATTEN)
        return SMOOTHING_COLOR;
    return (with->kind == BRUSH_LOWER) != with->inverts ? TAKING_COLOR : SKETCH_CHOSEN;
}

static void draw(const desk *d, const sketch *onto)
{
    const brushing *state = d->tool_state;
    double middle_m[3] = {state->at_m[0], 0, state->at_m[1]};
    if (state->under_way ? !state->is_on_ground
                         : !d->is_pointing || !desk_ground_at(d, d->pointer_px, middle_m))
        return;
    const brush with = state->under_way ? state->used : with_keys_held(d);
    const double reach_m = brush_reach_m(d->doc, &with), at_m[2] = {middle_m[0], middle_m[2]};
    const uint32_t color = color_of(&with);
    draw_ring((drape){.d = d, .onto = onto, .width = 4, .color = DRAPE_SHADE}, at_m, reach_m);
    draw_ring((drape){.d = d, .onto = onto, .width = 2, .color = color}, at_m, reach_m);
    if (with.hardness > 0 && with.hardness < 1)
        draw_ring((drape){.d = d, .onto = onto, .width = 1, .color = SKETCH_PLAIN}, at_m,
                  with.hardness * reach_m);
    middle_m[1] = place_ground_y_m(d->doc, at_m[0], at_m[1]);
    float middle_px[2];
    if (sight_project(&d->sight, middle_m, middle_px))
        onto->disc(middle_px, 2, color);
}

static const char *hint(const desk *d)
{
    static const char *const hints[BRUSH_KIND_COUNT] = {
        [BRUSH_RAISE] = "Drag or hold to raise the ground. Ctrl lowers, and Shift smooths.",
        [BRUSH_LOWER] = "Drag or hold to lower the ground. Ctrl raises, and Shift smooths.",
        [BRUSH_SMOOTH] = "Drag or hold to even out bumps.",
        [BRUSH_FLATTEN] = "Drag to level the ground to the height where you press. Shift smooths.",
        [BRUSH_LAYER] = "Drag to paint the layer. Ctrl returns the ground to its rules.",
        [BRUSH_TINT] = "Drag to tint the ground and the grass. Ctrl takes the tint away.",
        [BRUSH_MUD] = "Drag to make the ground soft, bare and dark. Ctrl hardens it.",
        [BRUSH_GRASS] = "Drag to grow grass on grassy layers. Ctrl thins it out.",
        [BRUSH_SCATTER] = "Drag to plant, wherever the scatter's rules allow. Ctrl thins it out."};
    const brushing *state = d->tool_state;
    if (state->under_way)
        return "Release to finish the stroke. Escape cancels it.";
    return (size_t)d->brush.kind < COUNT(hints) ? hints[d->brush.kind] : "";
}

const tool brush_tool = {sizeof(brushing), hint, point, press, draw, put_down, NULL};
