/* The bar along the bottom: the clock, the camera's keys, and the time of day. */
#include <math.h>
#include <stdlib.h>

#include "edits/camera_keys.h"
#include "panel_parts.h"
#include "viewer/calendar.h"

#define TIME_KEY "/site/time"
#define SAME_TIME_S 0.002
#define LEAST_SPAN_S 15
#define LATEST_CLOCK_S 1e6
#define TRACK_INSET 8
#define MARK_RADIUS 5
#define MOST_MINUTES (24 * 60 - 1)

static double key_time_s(const document *doc, size_t index)
{
    double time_s = 0;
    wold_camera_desc view = wold_camera_defaults();
    camera_key_get(doc, index, &time_s, &view);
    return time_s;
}

/* The nearest, or the count if none is `within_s`. */
static size_t key_near(const document *doc, double time_s, double within_s)
{
    const size_t count = camera_key_count(doc);
    size_t nearest = count;
    for (size_t i = 0; i < count; i++) {
        const double off_s = fabs(key_time_s(doc, i) - time_s);
        if (off_s <= within_s) {
            within_s = off_s;
            nearest = i;
        }
    }
    return nearest;
}

static void go_to_key(desk *d, size_t index)
{
    double time_s = 0;
    if (!camera_key_get(d->doc, index, &time_s, &d->wanted_view))
        return;
    d->clock_s = fmax(time_s, 0);
    d->is_playing = false;
    if (!d->follows_camera)
        d->request = REQUEST_LOOK_THROUGH;
}

typedef struct track {
    ui_pad pad;
    float start_px, px_per_s;
} track;

static float track_x_px(const track *t, double time_s)
{
    return roundf(t->start_px + (float)fmin(time_s, LATEST_CLOCK_S) * t->px_per_s);
}

static void draw_ruler(const track *t, double span_s)
{
    const float *edges = t->pad.edges_px, point = t->pad.px_per_point;
    double step_s = 1;
    for (int i = 0; step_s < span_s && (float)step_s * t->px_per_s < 44 * point; i++)
        step_s *= i % 3 == 1 ? 2.5 : 2;
    for (int i = 0; i * step_s < span_s; i++) {
        const float x = track_x_px(t, i * step_s) + 0.5F;
        char label[24];
        snprintf(label, sizeof label, "%.0f", i * step_s);
        ui_draw_line((float[]){x, edges[1] + 4 * point}, (float[]){x, edges[3] - 4 * point}, 1,
                     0xFFFFFF28U);
        if (x + 36 * point < edges[2])
            ui_draw_text((float[]){x + 7 * point, edges[1] + 3 * point}, label, 0xFFFFFF58U);
    }
}

static void draw_mark(const track *t, double time_s, uint32_t color)
{
    const float x = track_x_px(t, time_s), y = (t->pad.edges_px[1] + t->pad.edges_px[3]) / 2;
    const float r = MARK_RADIUS * t->pad.px_per_point;
    ui_draw_triangle((const float[3][2]){{x - r, y}, {x, y - r}, {x + r, y}}, color);
    ui_draw_triangle((const float[3][2]){{x - r, y}, {x, y + r}, {x + r, y}}, color);
    ui_draw_disc((float[]){x, y}, MARK_RADIUS * 0.7F, color);
}

static void let_go_of_key(editor_panels *p, desk *d)
{
    const size_t index = p->held_key - 1;
    p->held_key = 0;
    if (fabs(p->held_key_s - key_time_s(d->doc, index)) < SAME_TIME_S)
        go_to_key(d, index);
    else if (desk_report(d, camera_key_retime(d->doc, index, p->held_key_s)))
        d->clock_s = p->held_key_s;
}

/* Returns the key under the pointer, or the count. */
static size_t work_track(editor_panels *p, desk *d, const track *t)
{
    const double pointed_s = (t->pad.pointer_px[0] - t->start_px) / t->px_per_s;
    const double time_s = round(10 * fmin(fmax(pointed_s, 0), p->track_span_s)) / 10;
    const size_t count = camera_key_count(d->doc);
    const size_t pointed =
        t->pad.is_hovered
            ? key_near(d->doc, pointed_s, (MARK_RADIUS + 1) * t->pad.px_per_point / t->px_per_s)
            : count;
    if (t->pad.was_pressed && pointed < count) {
        p->held_key = pointed + 1;
        p->held_key_s = key_time_s(d->doc, pointed);
    }
    if (p->held_key && !t->pad.is_held) {
        let_go_of_key(p, d);
    } else if (p->held_key && t->pad.has_moved) {
        p->held_key_s = time_s;
    } else if (!p->held_key && t->pad.is_held) {
        d->clock_s = time_s;
        d->is_playing = false;
    }
    return pointed;
}

static void show_track(editor_panels *p, desk *d, float width)
{
    ui_next_width(width);
    track t = {ui_begin_pad("track"), 0, 0};
    if (!t.pad.is_held && !p->held_key) {
        const size_t count = camera_key_count(d->doc);
        const double last_s = fmax(d->clock_s, count ? key_time_s(d->doc, count - 1) : 0);
        p->track_span_s = LEAST_SPAN_S * exp2(ceil(log2(fmax((last_s + 1) / LEAST_SPAN_S, 1))));
    }
    const float inset_px = TRACK_INSET * t.pad.px_per_point;
    t.start_px = t.pad.edges_px[0] + inset_px;
    t.px_per_s = fmaxf(t.pad.edges_px[2] - inset_px - t.start_px, 1) / (float)p->track_span_s;
    const size_t pointed = work_track(p, d, &t), count = camera_key_count(d->doc);

    draw_ruler(&t, p->track_span_s);
    const float x = track_x_px(&t, d->clock_s);
    ui_draw_line((float[]){x, t.pad.edges_px[1]}, (float[]){x, t.pad.edges_px[3]}, 2,
                 SKETCH_CHOSEN);
    for (size_t i = 0; i < count; i++) {
        const double time_s = i + 1 == p->held_key ? p->held_key_s : key_time_s(d->doc, i);
        draw_mark(&t, time_s,
                  fabs(time_s - d->clock_s) < SAME_TIME_S ? SKETCH_CHOSEN
                  : i == pointed                          ? SKETCH_HOVERED
                                                          : 0xD8D8D4FFU);
    }
    ui_end_pad();
    ui_help(pointed < count ? "A key of the camera. A click goes there, and a drag retimes it."
                            : "The scene's clock, in seconds, with the camera's keys");
}

static void show_clock(desk *d)
{
    d->is_playing ^= ui_icon_button(d->is_playing ? UI_ICON_PAUSE : UI_ICON_PLAY,
                                    d->is_playing ? "Pause (P)" : "Play (P)");
    ui_same_line(0);
    ui_next_width(58);
    double clock_s = round(d->clock_s * 10) / 10;
    if (panel_number(d, &(ui_field){.unit = "s", .step = 0.1, .most = LATEST_CLOCK_S}, &clock_s)) {
        d->clock_s = clock_s;
        d->is_playing = false;
    }
    ui_help("The scene's clock");
}

static void show_camera(desk *d)
{
    if (panel_button("Add key", 62, false, "Makes this view a key of the camera at this time (K)"))
        desk_key_camera(d);
    const size_t count = camera_key_count(d->doc), now = key_near(d->doc, d->clock_s, SAME_TIME_S);
    ui_same_line(0);
    ui_begin_disabled(now == count);
    if (panel_button("Remove", 62, false, "Removes the key at this time. Click its mark first."))
        desk_report(d, camera_key_remove(d->doc, now));
    ui_end_disabled();
    ui_same_line(0);
    if (panel_button("Preview", 62, d->follows_camera,
                     "Looks through the world's camera, and plays its path from the start")) {
        d->follows_camera = !d->follows_camera;
        if (count > 1)
            d->is_playing = d->follows_camera;
        if (count > 1 && d->follows_camera)
            d->clock_s = fmax(key_time_s(d->doc, 0), 0);
    }
    ui_same_line(0);
    if (panel_button("Use view", 68, false, "Makes this view the camera that a render uses") &&
        desk_report(d, camera_set_view(d->doc, &d->sight.camera)))
        desk_say(d, "This view is now the world's camera");
}

/* The site's time when the clock reads 0. */
typedef struct site_time {
    double unix_time_s;
    int zone_minutes; /* ahead of UTC, in which it is shown */
    bool is_written_in_utc;
} site_time;

static site_time read_site_time(const document *doc, const wold_sky_desc *sky)
{
    site_time now = {sky->site.unix_time_s, 60 * calendar_zone(sky), false};
    const char *stated = json_string_value(document_get(doc, TIME_KEY));
    if (!stated || wold_time_parse(stated, (wold_log){0}, &now.unix_time_s) != WOLD_OK)
        return now;
    /* The zone is what makes the same time of day, read as UTC, differ. */
    const char *clock = strchr(stated, ':'), *zone = clock ? strpbrk(clock, "+-") : NULL;
    char as_utc[64];
    double as_utc_s = 0;
    snprintf(as_utc, sizeof as_utc, "%.*sZ", zone ? (int)(zone - stated) : 0, stated);
    now.is_written_in_utc = !zone || wold_time_parse(as_utc, (wold_log){0}, &as_utc_s) != WOLD_OK;
    if (!now.is_written_in_utc)
        now.zone_minutes = (int)lround((as_utc_s - now.unix_time_s) / 60);
    return now;
}

static json_t *site_time_at(const site_time *now, double minute_of_day)
{
    const double zone_s = 60.0 * now->zone_minutes;
    const double local_s = 86400 * floor((now->unix_time_s + zone_s) / 86400) + 60 * minute_of_day;
    const calendar date = calendar_of(now->is_written_in_utc ? local_s - zone_s : local_s);
    const int minutes = (int)lround(date.hour * 60), off = abs(now->zone_minutes);
    char zone[32] = "Z";
    if (!now->is_written_in_utc)
        snprintf(zone, sizeof zone, "%c%02d:%02d", now->zone_minutes < 0 ? '-' : '+', off / 60,
                 off % 60);
    return json_sprintf("%04d-%02d-%02dT%02d:%02d:00%s", date.year, date.month, date.day,
                        minutes / 60, minutes % 60, zone);
}

static void show_time_of_day(editor_panels *p, desk *d)
{
    const wold_sky_desc *sky = wold_scene_file_sky(document_file(d->doc));
    if (!sky || sky->fixed_sun) {
        ui_begin_disabled(true);
        panel_button(
            "No time of day", 0, false,
            sky ? "The world's environment fixes the sun. Turn its sun off to set the time."
                : "Only an environment of the type atmosphere has a time of day.");
        ui_end_disabled();
        return;
    }
    const site_time now = read_site_time(d->doc, sky);
    const calendar date = calendar_of(now.unix_time_s + 60.0 * now.zone_minutes);
    const int minutes = (int)(date.hour * 60 + 1e-6);
    char shown[64], typed[40], help[160];
    snprintf(typed, sizeof typed, "%02d:%02d", minutes / 60, minutes % 60);
    snprintf(shown, sizeof shown, "Time of day %s", typed);
    double place = minutes, hour = 0;
    const ui_edit edited = ui_worded_slider(&place, 0, MOST_MINUTES, shown, typed, sizeof typed);
    snprintf(help, sizeof help, "On %04d-%02d-%02d, at UTC%+g. A Ctrl-click lets you type it.",
             date.year, date.month, date.day, now.zone_minutes / 60.0);
    ui_help(help);
    if (edited == UI_TYPED && !calendar_read_hour(typed, &hour)) {
        panel_complain(d, "\"%s\" is not a time of day, such as 18:30", typed);
        return;
    }
    place = fmin(round(edited == UI_TYPED ? hour * 60 : place), MOST_MINUTES);
    if (edited == UI_UNTOUCHED || (int)place == minutes)
        return;
    panel_begin_change(p, d, "Set the time of day", edited == UI_MOVED);
    json_t *time = site_time_at(&now, place);
    panel_end_change(p, d,
                     time ? document_set(d->doc, TIME_KEY, time) : document_lacks_memory(d->doc));
}

float panel_show_timeline(editor_panels *p, desk *d)
{
    const float camera_width = 266, group_gap = 11;
    float window[2];
    ui_window_size(window);
    const float day_width = fmaxf(window[0] / 6, 150);
    ui_begin_panel(&(ui_panel){"timeline", {0, 1}, .width = window[0]});
    show_clock(d);
    ui_same_line(0);
    const float track_width = ui_room() - UI_GAP - camera_width - group_gap - day_width;
    const bool fits_one_line = track_width >= 120;
    show_track(p, d, fits_one_line ? track_width : 0);
    if (fits_one_line)
        ui_same_line(0);
    show_camera(d);
    ui_after(group_gap);
    show_time_of_day(p, d);
    return ui_end_panel();
}
