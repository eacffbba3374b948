/* Lays new roads, and reshapes the one that is selected. */
#include <math.h>
#include <stdlib.h>

#include "drape.h"
#include "editor/edits/roads.h"

#define NO_POINT SIZE_MAX
#define GRIP_POINTS 9  /* of the screen: how near a press must be */
#define SLACK_POINTS 3 /* a press that moves less is a click */
#define MOST_STEPS 24  /* in which a stretch is followed */
#define STEPS_IN_ALL 2000

typedef struct surveying {
    double (*laid_m)[2]; /* of the road that is being laid, with room for one more */
    size_t laid_count;

    /* The point that was last pressed. It counts only for as long as it stays at `left_m`. */
    uint32_t road;
    size_t point;
    bool has_point;
    double left_m[3];

    bool is_dragging, has_moved;
    /* The road levels the ground under itself, so a drag goes by the ground as it was. */
    const wold_scene_file *at_press;
    float press_px[2],
        grip_px[2]; /* the latter is from the pointer to the ground under the point */
} surveying;

static bool selected_road(const desk *d, uint32_t *road)
{
    if (d->selection_count == 0 || d->selection[d->selection_count - 1].kind != THING_ROAD)
        return false;
    *road = d->selection[d->selection_count - 1].index;
    return true;
}

static size_t chosen_point(const desk *d)
{
    const surveying *state = d->tool_state;
    uint32_t road;
    double now_m[3];
    if (!state->has_point || !selected_road(d, &road) || road != state->road ||
        !road_get_point(d->doc, road, state->point, now_m))
        return NO_POINT;
    return state->is_dragging || (now_m[0] == state->left_m[0] && now_m[2] == state->left_m[2])
               ? state->point
               : NO_POINT;
}

static void snap(const desk *d, double place_m[2])
{
    for (size_t i = 0; d->snap.to_grid && d->snap.grid_m > 0 && i < 2; i++)
        place_m[i] = d->snap.grid_m * round(place_m[i] / d->snap.grid_m);
}

static bool place_under(const desk *d, const float at_px[2], double place_m[2])
{
    double point_m[3];
    if (!desk_ground_at(d, at_px, point_m))
        return false;
    place_m[0] = point_m[0];
    place_m[1] = point_m[2];
    return true;
}

static bool project_place(const desk *d, const double place_m[2], float at_px[2])
{
    const double y_m = place_ground_y_m(d->doc, place_m[0], place_m[1]);
    return sight_project(&d->sight, (double[]){place_m[0], y_m, place_m[1]}, at_px);
}

static double points_between(const desk *d, const float a_px[2], const float b_px[2])
{
    return hypotf(a_px[0] - b_px[0], a_px[1] - b_px[1]) / d->sight.px_per_point;
}

static double points_to_place(const desk *d, const float at_px[2], const double place_m[2])
{
    float place_px[2];
    return project_place(d, place_m, place_px) ? points_between(d, at_px, place_px) : INFINITY;
}

static size_t point_under(const desk *d, const road_plan *plan, const float at_px[2])
{
    size_t nearest = NO_POINT;
    double least = GRIP_POINTS;
    for (size_t i = 0; i < plan->count; i++) {
        const double apart = points_to_place(d, at_px, plan->points_m[i]);
        if (apart <= least) {
            least = apart;
            nearest = i;
        }
    }
    return nearest;
}

static size_t steps_of(const road_plan *plan)
{
    return (size_t)fmax(fmin((double)STEPS_IN_ALL / (double)(plan->count + 1), MOST_STEPS), 1);
}

typedef struct line_hit {
    size_t stretch;
    double place_m[2], apart_m;
} line_hit;

/* False unless the pointer is on the road, or looks near its middle line. */
static bool line_under(const desk *d, const road_plan *plan, const float at_px[2], line_hit *hit)
{
    double under_m[2];
    *hit = (line_hit){.apart_m = INFINITY};
    if (!place_under(d, at_px, under_m))
        return false;
    const size_t steps = steps_of(plan);
    for (size_t i = 0; i < road_plan_stretches(plan) * steps; i++) {
        double from_m[2], to_m[2];
        road_plan_at(plan, i / steps, (double)(i % steps) / (double)steps, from_m);
        road_plan_at(plan, i / steps, (double)(i % steps + 1) / (double)steps, to_m);
        const double x_m = to_m[0] - from_m[0], z_m = to_m[1] - from_m[1];
        const double along = ((under_m[0] - from_m[0]) * x_m + (under_m[1] - from_m[1]) * z_m) /
                             (x_m * x_m + z_m * z_m);
        const double share = fmin(fmax(along, 0), 1);
        line_hit here = {i / steps, {from_m[0] + share * x_m, from_m[1] + share * z_m}, 0};
        here.apart_m = hypot(here.place_m[0] - under_m[0], here.place_m[1] - under_m[1]);
        if (here.apart_m < hit->apart_m)
            *hit = here;
    }
    return hit->apart_m <= plan->width_m / 2 ||
           (isfinite(hit->apart_m) && points_to_place(d, at_px, hit->place_m) <= GRIP_POINTS);
}

static bool select_road_under(desk *d, const float at_px[2])
{
    double least_m = INFINITY;
    road_plan plan;
    for (uint32_t road = 0; road_get_plan(d->doc, road, &plan); road++) {
        line_hit hit;
        if (line_under(d, &plan, at_px, &hit) && hit.apart_m <= least_m) {
            least_m = hit.apart_m;
            desk_select_only(d, (thing){THING_ROAD, road});
        }
        free(plan.points_m);
    }
    return isfinite(least_m);
}

static void forget_laid(surveying *state)
{
    free(state->laid_m);
    state->laid_m = NULL;
    state->laid_count = 0;
}

static void finish_laying(desk *d)
{
    surveying *state = d->tool_state;
    if (!desk_report(d, road_add(d->doc, (const double(*)[2])state->laid_m, state->laid_count,
                                 d->road_width_m)))
        return;
    forget_laid(state);
    desk_select_only(d, (thing){THING_ROAD, things_count(d->doc, THING_ROAD) - 1});
}

static void lay_point(desk *d, const float at_px[2])
{
    surveying *state = d->tool_state;
    double place_m[2] = {0};
    const bool has_ground = place_under(d, at_px, place_m);
    snap(d, place_m);
    const double *last_m = state->laid_count ? state->laid_m[state->laid_count - 1] : NULL;
    if (last_m && (points_to_place(d, at_px, last_m) <= GRIP_POINTS ||
                   (has_ground && place_m[0] == last_m[0] && place_m[1] == last_m[1]))) {
        if (state->laid_count > 1)
            finish_laying(d);
        return;
    }
    if (!wold_scene_file_heightfield(document_file(d->doc)))
        desk_report(d, document_refuse(d->doc, "a road needs a terrain, and this world has none"));
    desk_select_none(d);
    if (!has_ground)
        return;
    double(*grown_m)[2] = realloc(state->laid_m, (state->laid_count + 2) * sizeof *grown_m);
    if (!grown_m) {
        desk_report(d, document_lacks_memory(d->doc));
        return;
    }
    state->laid_m = grown_m;
    memcpy(grown_m[state->laid_count++], place_m, sizeof place_m);
}

static void begin_drag(desk *d, uint32_t road, size_t point, const double place_m[2],
                       const float at_px[2], const char *step)
{
    surveying *state = d->tool_state;
    float place_px[2] = {at_px[0], at_px[1]};
    project_place(d, place_m, place_px);
    *state = (surveying){.road = road,
                         .point = point,
                         .has_point = true,
                         .is_dragging = true,
                         .at_press = document_hold_file(d->doc),
                         .press_px = {at_px[0], at_px[1]},
                         .grip_px = {place_px[0] - at_px[0], place_px[1] - at_px[1]}};
    document_begin(d->doc, step);
}

static void end_drag(desk *d, bool keeps)
{
    surveying *state = d->tool_state;
    if (!keeps)
        document_cancel(d->doc);
    state->has_point = keeps && desk_report(d, document_end(d->doc));
    road_get_point(d->doc, state->road, state->point, state->left_m);
    state->is_dragging = false;
    document_release_file(d->doc, state->at_press);
}

static void drag(desk *d, const float at_px[2])
{
    surveying *state = d->tool_state;
    state->has_moved |= points_between(d, at_px, state->press_px) > SLACK_POINTS;
    const ray seen =
        sight_ray(&d->sight, (float[]){at_px[0] + state->grip_px[0], at_px[1] + state->grip_px[1]});
    double distance_m;
    if (!state->has_moved ||
        !wold_heightfield_ray(wold_scene_file_heightfield(state->at_press), seen.start_m,
                              seen.direction, INFINITY, &distance_m, NULL))
        return;
    double place_m[2] = {seen.start_m[0] + distance_m * seen.direction[0],
                         seen.start_m[2] + distance_m * seen.direction[2]};
    snap(d, place_m);
    desk_report(d, road_move_point(d->doc, state->road, state->point, place_m[0], place_m[1]));
}

/* Takes hold of a point of the selected road, or of a new one on its line. */
static bool grip_selected(desk *d, const float at_px[2])
{
    uint32_t road;
    road_plan plan;
    if (!selected_road(d, &road) || !road_get_plan(d->doc, road, &plan))
        return false;
    const size_t point = point_under(d, &plan, at_px);
    line_hit hit;
    const bool inserts = point == NO_POINT && line_under(d, &plan, at_px, &hit);
    if (point != NO_POINT) {
        begin_drag(d, road, point, plan.points_m[point], at_px, "Move road point");
    } else if (inserts) {
        begin_drag(d, road, hit.stretch + 1, hit.place_m, at_px, "Add road point");
        snap(d, hit.place_m);
        if (!desk_report(d, road_insert_point(d->doc, road, hit.stretch + 1, hit.place_m[0],
                                              hit.place_m[1])))
            end_drag(d, false);
    }
    free(plan.points_m);
    return point != NO_POINT || inserts;
}

static void point(desk *d, const pointer_event *event)
{
    surveying *state = d->tool_state;
    if (state->is_dragging) {
        if (event->change != POINTER_RESTED)
            drag(d, event->at_px);
        if (event->change == POINTER_RELEASED)
            end_drag(d, true);
    } else if (event->change == POINTER_PRESSED) {
        state->has_point = false;
        if (state->laid_count > 0 || event->shift ||
            !(grip_selected(d, event->at_px) || select_road_under(d, event->at_px)))
            lay_point(d, event->at_px);
    }
}

static bool remove_chosen_point(desk *d)
{
    surveying *state = d->tool_state;
    const size_t point = chosen_point(d);
    if (point == NO_POINT)
        return false;
    const uint32_t roads = things_count(d->doc, THING_ROAD);
    if (!desk_report(d, road_remove_point(d->doc, state->road, point)))
        return true;
    /* The choice passes to a neighbour, or a second press would delete the whole road. */
    state->point -= point > 0;
    road_get_point(d->doc, state->road, state->point, state->left_m);
    state->has_point = things_count(d->doc, THING_ROAD) == roads;
    if (!state->has_point)
        desk_select_none(d);
    return true;
}

static bool take_back_point(desk *d)
{
    surveying *state = d->tool_state;
    if (state->laid_count == 0)
        return false;
    if (--state->laid_count == 0)
        forget_laid(state);
    return true;
}

static bool press(desk *d, tool_key key)
{
    surveying *state = d->tool_state;
    if (state->is_dragging) {
        if (key == TOOL_KEY_CANCEL)
            end_drag(d, false);
        return true;
    }
    if (state->laid_count == 0)
        return key == TOOL_KEY_DELETE && remove_chosen_point(d);
    if (key == TOOL_KEY_CONFIRM)
        finish_laying(d);
    else if (key == TOOL_KEY_CANCEL)
        forget_laid(state);
    else
        take_back_point(d);
    return true;
}

static void put_down(desk *d)
{
    surveying *state = d->tool_state;
    if (state->is_dragging)
        end_drag(d, false);
    forget_laid(state);
}

/* The line that runs `aside_m` from the middle. */
static void draw_along(drape line, const road_plan *plan, double aside_m)
{
    const size_t steps = steps_of(plan), stretches = road_plan_stretches(plan);
    for (size_t i = 0; stretches > 0 && i <= stretches * steps; i++) {
        const size_t stretch = i < stretches * steps ? i / steps : stretches - 1;
        const double share = (double)(i - stretch * steps) / (double)steps;
        double at_m[2], ahead_m[2];
        road_plan_at(plan, stretch, share, at_m);
        road_plan_at(plan, stretch, share + 1e-3, ahead_m);
        const double heading = atan2(ahead_m[1] - at_m[1], ahead_m[0] - at_m[0]);
        drape_to(&line, at_m[0] - aside_m * sin(heading), at_m[1] + aside_m * cos(heading));
    }
}

static void draw_handle(const desk *d, const sketch *onto, const double place_m[2], float radius,
                        uint32_t color)
{
    float at_px[2];
    if (!project_place(d, place_m, at_px))
        return;
    onto->disc(at_px, radius + 1.5F, DRAPE_SHADE);
    onto->disc(at_px, radius, color);
}

static void draw_plan(const desk *d, const sketch *onto, const road_plan *plan, size_t chosen,
                      size_t hovered)
{
    const drape edge = {.d = d, .onto = onto, .width = 1, .color = SKETCH_PLAIN};
    draw_along(edge, plan, plan->width_m / 2);
    draw_along(edge, plan, -plan->width_m / 2);
    draw_along((drape){.d = d, .onto = onto, .width = 2, .color = SKETCH_CHOSEN}, plan, 0);
    for (size_t i = 0; i < plan->count; i++)
        draw_handle(d, onto, plan->points_m[i], i == chosen || i == hovered ? 6 : 4,
                    i == chosen    ? SKETCH_CHOSEN
                    : i == hovered ? SKETCH_HOVERED
                                   : SKETCH_PLAIN);
}

/* With the point that a click would add. */
static void draw_laid(const desk *d, const sketch *onto)
{
    const surveying *state = d->tool_state;
    road_plan plan = {state->laid_m, state->laid_count, d->road_width_m, false};
    const size_t last = plan.count - 1;
    const bool would_finish =
        d->is_pointing && points_to_place(d, d->pointer_px, plan.points_m[last]) <= GRIP_POINTS;
    if (d->is_pointing && !would_finish && place_under(d, d->pointer_px, plan.points_m[last + 1]))
        snap(d, plan.points_m[plan.count++]);
    draw_plan(d, onto, &plan, would_finish ? NO_POINT : last, would_finish ? last : NO_POINT);
}

static void draw(const desk *d, const sketch *onto)
{
    const surveying *state = d->tool_state;
    if (state->laid_count > 0) {
        draw_laid(d, onto);
        return;
    }
    uint32_t road;
    road_plan plan;
    if (!selected_road(d, &road) || !road_get_plan(d->doc, road, &plan))
        return;
    const bool may_grip = d->is_pointing && !state->is_dragging;
    const size_t hovered = may_grip ? point_under(d, &plan, d->pointer_px) : NO_POINT;
    draw_plan(d, onto, &plan, chosen_point(d), hovered);
    line_hit hit;
    if (may_grip && hovered == NO_POINT && line_under(d, &plan, d->pointer_px, &hit))
        draw_handle(d, onto, hit.place_m, 3, SKETCH_HOVERED);
    free(plan.points_m);
}

static const char *hint(const desk *d)
{
    const surveying *state = d->tool_state;
    uint32_t road;
    if (state->is_dragging)
        return "Release to leave the point here. Escape puts it back.";
    if (state->laid_count > 0)
        return "Click to add points. Enter finishes, Delete takes one back, and Escape cancels.";
    if (chosen_point(d) != NO_POINT)
        return "Drag a point, or the line to add one. Delete removes the chosen point.";
    return selected_road(d, &road)
               ? "Drag a point, or the line to add one. Shift-click starts a branch."
               : "Click the ground to start a road, or a road to reshape it.";
}

const tool road_tool = {sizeof(surveying), hint, point, press, draw, put_down, take_back_point};
