/* Shows the chosen camera's keys, and the way between them. */
#include <math.h>

#include "drape.h"
#include "editor/edits/camera_keys.h"
#include "editor/edits/chosen_camera.h"

#define PATH_COLOR 0x7AC8FFE0U
#define MOST_STEPS 24 /* from one key to the next */
#define STEPS_IN_ALL 2000
#define MOST_MARKS 200
#define AIM_POINTS 28 /* the length of the line that shows which way a key looks */
#define AT_THE_EYE_M 0.01

static void draw_stretch(const desk *d, const sketch *onto, size_t index, int steps)
{
    double from_m[3], to_m[3];
    if (!camera_path_at(d->doc, index, 0, from_m))
        return;
    for (int i = 1; i <= steps && camera_path_at(d->doc, index, (double)i / steps, to_m); i++) {
        sketch_world_line(onto, &d->sight, from_m, to_m, 2, PATH_COLOR);
        memcpy(from_m, to_m, sizeof from_m);
    }
}

static double distance_m(const double a_m[3], const double b_m[3])
{
    return hypot(hypot(a_m[0] - b_m[0], a_m[1] - b_m[1]), a_m[2] - b_m[2]);
}

static void draw_key(const desk *d, const sketch *onto, double time_s, const wold_camera_desc *view)
{
    const double *place_m = view->position_m;
    float at_px[2];
    if (distance_m(place_m, d->sight.camera.position_m) < AT_THE_EYE_M ||
        !sight_project(&d->sight, place_m, at_px))
        return;
    const double share =
        AIM_POINTS * sight_m_per_point(&d->sight, place_m) / distance_m(place_m, view->look_at_m);
    double tip_m[3];
    for (size_t i = 0; i < 3; i++)
        tip_m[i] = place_m[i] + share * (view->look_at_m[i] - place_m[i]);
    if (isfinite(share))
        sketch_world_line(onto, &d->sight, place_m, tip_m, 1.5F, SKETCH_PLAIN);
    onto->disc(at_px, 5.5F, DRAPE_SHADE);
    onto->disc(at_px, 4, PATH_COLOR);
    char label[32];
    snprintf(label, sizeof label, "%g s", time_s);
    const float gap_px = 7 * d->sight.px_per_point;
    onto->text((float[]){at_px[0] + gap_px, at_px[1] + gap_px / 2}, label, SKETCH_PLAIN);
}

/* Where the clock has the camera, if that is between two keys. */
static void draw_present(const desk *d, const sketch *onto, const chosen_camera *camera)
{
    const size_t last = json_array_size(camera->keys) - 1;
    const double first_s = camera_key_time_s(camera, 0);
    const double lap_s = camera_key_time_s(camera, last) - first_s;
    double now_s = d->clock_s;
    if (last > 0 && json_is_true(json_object_get(camera->path, "loop")))
        now_s -= lap_s * floor((now_s - first_s) / lap_s);
    for (size_t i = 0; i < last; i++) {
        const double from_s = camera_key_time_s(camera, i), to_s = camera_key_time_s(camera, i + 1);
        double place_m[3];
        float at_px[2];
        if (now_s >= from_s && now_s <= to_s &&
            camera_path_at(d->doc, i, (now_s - from_s) / (to_s - from_s), place_m) &&
            sight_project(&d->sight, place_m, at_px)) {
            onto->disc(at_px, 3, SKETCH_CHOSEN);
            return;
        }
    }
}

void desk_draw_camera_path(const desk *d, const sketch *onto)
{
    const chosen_camera camera = camera_chosen(d->doc);
    const size_t count = json_array_size(camera.keys);
    /* Seen from on it, the path would only be in the way. */
    if (count == 0 || d->follows_camera || camera_member(&camera, "attach"))
        return;
    const int steps = (int)fmax(fmin(STEPS_IN_ALL / (double)count, MOST_STEPS), 1);
    for (size_t i = 0; i + 1 < count; i++)
        draw_stretch(d, onto, i, steps);
    double time_s;
    wold_camera_desc view;
    for (size_t i = 0; camera_key_get(d->doc, i, &time_s, &view); i += count / MOST_MARKS + 1)
        draw_key(d, onto, time_s, &view);
    draw_present(d, onto, &camera);
}
