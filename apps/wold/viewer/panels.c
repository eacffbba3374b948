/* The tabs at the window's top right. */
#include <math.h>

#include <wold/debug.h>

#include "calendar.h"
#include "inspector.h"
#include "settings.h"
#include "state.h"

#define CULLING_KEY "debug.culling_camera"
#define PANEL_WIDTH 308
#define TABS_HEIGHT 40
#define TYPED_BYTES 40
#define MEGABYTE 1048576.0

/* These have a place of their own, beside the display's output. */
static bool is_hdr_key(void *user, const char *key)
{
    (void)user;
    return strcmp(key, "post.paper_white") == 0 || strcmp(key, "post.peak") == 0;
}

static bool is_not_hdr_key(void *user, const char *key)
{
    return !is_hdr_key(user, key);
}

static inspector inspector_of(viewer *v, bool (*claims)(void *user, const char *key))
{
    return (inspector){v->schema, v->live.values, &v->changes, claims, v};
}

static void show_group(viewer *v, const char *group, bool (*claims)(void *user, const char *key))
{
    const inspector on = inspector_of(v, claims);
    ui_heading(group);
    inspector_show_group(&on, group);
}

static bool show_switch(const char *label, const char *help, bool is_on)
{
    ui_begin_scope(label);
    ui_label(UI_PLAIN, label, help);
    const bool is_toggled = ui_switch(&is_on);
    ui_end_scope();
    return is_toggled;
}

static ui_edit show_time_slider(viewer *v, const char *label, double *place, double most,
                                const char *shown, char typed[TYPED_BYTES])
{
    ui_begin_scope(label);
    if (ui_label(UI_PLAIN, label, "site.time\nA right click puts it back."))
        overrides_remove(&v->changes, "site.time");
    const ui_edit edited = ui_worded_slider(place, 0, most, shown, typed, TYPED_BYTES);
    ui_end_scope();
    return edited;
}

/* This and the next return the seconds by which the time was changed. */
static double show_hour(viewer *v, double local_s, int zone)
{
    const calendar now = calendar_of(local_s);
    const int minutes = (int)(now.hour * 60 + 1e-6);
    char shown[64], typed[TYPED_BYTES];
    snprintf(typed, sizeof typed, "%02d:%02d", minutes / 60, minutes % 60);
    snprintf(shown, sizeof shown, "%s UTC%+d", typed, zone);
    double hour = now.hour;
    if (show_time_slider(v, "time of day", &hour, 23.98, shown, typed) == UI_TYPED &&
        !calendar_read_hour(typed, &hour)) {
        notices_say(&v->notices, "\"%s\" is not a time of day, such as 18:30", typed);
        return 0;
    }
    return 3600 * (hour - now.hour);
}

static double show_date(viewer *v, double local_s)
{
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    const calendar now = calendar_of(local_s);
    char shown[64], typed[TYPED_BYTES];
    snprintf(typed, sizeof typed, "%04d-%02d-%02d", now.year, now.month, now.day);
    snprintf(shown, sizeof shown, "%d %s %d", now.day, months[now.month - 1], now.year);
    double day = now.day_of_year, midnight_s = 0;
    if (show_time_slider(v, "date", &day, 364, shown, typed) != UI_TYPED)
        return 86400 * round(day - now.day_of_year);
    if (calendar_read_day(typed, &midnight_s))
        return midnight_s + 3600 * now.hour - local_s;
    notices_say(&v->notices, "\"%s\" is not a date, such as 2026-10-24", typed);
    return 0;
}

static void show_time(viewer *v, const wold_sky_desc *sky)
{
    const int zone = calendar_zone(sky);
    const double local_s =
        calendar_start_s(&v->changes, sky) + sky->time_rate * v->clock_s + 3600.0 * zone;
    double by_s = show_hour(v, local_s, zone);
    by_s += show_date(v, local_s);
    if (fabs(by_s) >= 30) /* a slider that is held stays put, while the clock runs on */
        calendar_shift(&v->changes, sky, by_s);
}

static void show_clouds(viewer *v)
{
    const char *key =
        settings_find(v->live.stated, "environment.clouds") ? "environment.clouds" : "clouds";
    const bool is_cloudy = settings_find(v->live.stated, key) != NULL;
    ui_heading(key);
    if (show_switch("cloudy", NULL, is_cloudy))
        overrides_set(&v->changes, key, is_cloudy ? json_null() : json_object());
    const inspector on = inspector_of(v, NULL);
    if (is_cloudy)
        inspector_show_group(&on, key);
}

static void show_sky(viewer *v)
{
    const wold_sky_desc *sky = wold_scene_file_sky(v->live.file);
    if (sky && !sky->fixed_sun)
        show_time(v, sky);
    if (show_switch("clock runs", "Animations, wind and the sun follow the scene's clock.",
                    !v->is_paused))
        controls_request(&v->controls, ACTION_PAUSE);
    if (sky) {
        show_group(v, sky->fixed_sun ? "environment.sun" : "site", NULL);
        show_clouds(v);
    }
    show_group(v, "environment", NULL);
}

static void show_fog(viewer *v)
{
    show_group(v, "fog", NULL);
    if (v->live.ground.terrain)
        show_group(v, "wind", NULL);
}

static void show_output(viewer *v)
{
    window *w = &v->window;
    const wold_display_info *display = wold_display_get_info(w->display);
    const bool waits = display->present_mode == VK_PRESENT_MODE_FIFO_KHR;
    ui_heading("display");
    ui_label(UI_PLAIN, "output", "Chosen from what the window's screen offers.");
    ui_text(UI_PLAIN, display->hdr         ? "HDR10"
                      : w->wish.allows_hdr ? "sRGB; no HDR10 on offer"
                                           : "sRGB");
    if (show_switch("allow HDR10", NULL, w->wish.allows_hdr)) {
        w->wish.allows_hdr = !w->wish.allows_hdr;
        w->is_stale = true;
    }
    const inspector on = inspector_of(v, is_not_hdr_key);
    inspector_show_group(&on, "post");
    if (show_switch("vsync", NULL, w->wish.vsync))
        controls_request(&v->controls, ACTION_VSYNC);
    if (waits && !w->wish.vsync)
        ui_text(UI_DIM, "This screen always waits.");
}

static void show_lens(viewer *v)
{
    show_group(v, "exposure", NULL);
    show_group(v, "post", is_hdr_key);
    show_output(v);
}

static void show_quality(viewer *v)
{
    show_group(v, "quality", NULL);
    show_group(v, "shadows", NULL);
}

static json_t *triple(const double values[3])
{
    return json_pack("[fff]", values[0], values[1], values[2]);
}

static json_t *describe_camera(const wold_camera_desc *seen)
{
    const bool is_flat = seen->projection == WOLD_ORTHOGRAPHIC;
    json_t *described =
        json_pack("{ss so so s[fff] sf sf}", "projection", is_flat ? "orthographic" : "perspective",
                  "position", triple(seen->position_m), "look_at", triple(seen->look_at_m), "up",
                  seen->up[0], seen->up[1], seen->up[2], "near", seen->near_m,
                  is_flat ? "height" : "fov_y", is_flat ? seen->height_m : seen->fov_y_deg);
    if (is_flat)
        json_object_set_new(described, "far", json_real(seen->far_m));
    return described;
}

static void show_images(viewer *v)
{
    json_t *view = overrides_get(&v->changes, "debug.view");
    json_t *chosen = overrides_get(&v->changes, "debug.image");
    if (!chosen && json_is_string(view) && strcmp(json_string_value(view), "image") == 0 &&
        !settings_find(v->live.stated, "debug.image"))
        overrides_set(&v->changes, "debug.image", json_string("depth"));
    json_decref(view);
    const char *name = json_is_string(chosen) ? json_string_value(chosen) : "";
    ui_begin_scope("image");
    ui_label(UI_PLAIN, "image", "debug.image\nOne of the frame graph's images.");
    if (ui_begin_choice(name)) {
        wold_debug_image image = wold_debug_image_defaults();
        for (uint32_t i = 0; wold_view_debug_image(v->live.view, i, &image); i++) {
            char line[128];
            snprintf(line, sizeof line, image.depth ? "%s  %ux%ux%u" : "%s  %ux%u", image.name,
                     image.width, image.height, image.depth);
            if (ui_choice(line, strcmp(name, image.name) == 0)) {
                overrides_set(&v->changes, "debug.image", json_string(image.name));
                overrides_set(&v->changes, "debug.view", json_string("image"));
            }
        }
        ui_end_choice();
    }
    ui_end_scope();
    json_decref(chosen);
}

static void show_debug(viewer *v)
{
    show_group(v, "debug", NULL);
    show_images(v);
    json_t *frozen = overrides_get(&v->changes, CULLING_KEY);
    if (show_switch(
            "freeze culling",
            CULLING_KEY
            "\nKeeps what is culled as it is from here, so that you can move away and look at it.",
            frozen != NULL)) {
        if (frozen)
            overrides_remove(&v->changes, CULLING_KEY);
        else
            overrides_set(&v->changes, CULLING_KEY, describe_camera(&v->explorer.seen));
    }
    json_decref(frozen);
    ui_heading("any other key, as for --set");
    if (ui_line("KEY.PATH=VALUE", v->typed, sizeof v->typed) && *v->typed) {
        overrides_append(&v->changes, v->typed);
        v->has_asked_for_camera |= strncmp(v->typed, "camera", strlen("camera")) == 0;
        *v->typed = 0;
    }
    for (uint32_t i = 0; i < v->changes.count; i++)
        ui_text(UI_DIM, v->changes.lines[i]);
    if (v->changes.count > 0 && ui_button("Put all back", 0, false)) {
        overrides_copy(&v->changes, &v->defaults);
        v->changes.has_changed = true;
    }
}

static void show_figure(const char *label, const char *format, double value)
{
    char text[64];
    snprintf(text, sizeof text, format, value);
    ui_text(UI_PLAIN, label);
    ui_same_line(200);
    ui_text(UI_PLAIN, text);
}

static void show_stats(viewer *v)
{
    wold_stats stats = wold_stats_defaults();
    wold_view_stats(v->live.view, &stats);
    ui_heading(wold_renderer_device(v->window.renderer)->name);
    show_figure("frame", "%.1f ms", 1000 * v->frame_s);
    show_figure("on the device", "%.1f ms", stats.device_ms);
    show_figure("device memory", "%.0f MB", (double)stats.device_memory_bytes / MEGABYTE);
    show_figure("terrain memory", "%.0f MB", (double)stats.terrain_memory_bytes / MEGABYTE);
    ui_heading("passes");
    for (uint32_t i = 0; i < stats.pass_count; i++)
        show_figure(stats.passes[i].name, "%.2f ms", stats.passes[i].device_ms);
    ui_heading("drawn");
    show_figure("instances", "%.0f", stats.visible_instances);
    show_figure("their triangles", "%.0f", stats.merged_triangles);
    show_figure("triangles of ground", "%.0f", stats.terrain_triangles);
    show_figure("triangles of shadows", "%.0f", stats.shadow_triangles);
    show_figure("impostors", "%.0f", stats.impostors);
    show_figure("clumps of grass", "%.0f", stats.grass_clumps);
    show_figure("particles", "%.0f", stats.particles);
    show_figure("lights with shadows", "%.0f", stats.shadowed_lights);
    show_figure("exposure", "EV %.1f", stats.ev100);
    show_figure("pipelines compiled", "%.0f", stats.pipelines_compiled);
}

void panels_show(viewer *v)
{
    static const struct {
        const char *name;
        float width;
        void (*show)(viewer *v);
    } tabs[] = {{"Sky", 38, show_sky},     {"Fog", 38, show_fog},
                {"Lens", 42, show_lens},   {"Quality", 58, show_quality},
                {"Debug", 50, show_debug}, {"Stats", 46, show_stats}};
    ui_begin_panel(&(ui_panel){"tabs", {1, 0}, .width = PANEL_WIDTH});
    for (int i = 1; i <= (int)COUNT(tabs); i++) {
        if (i > 1)
            ui_same_line(0);
        if (ui_button(tabs[i - 1].name, tabs[i - 1].width, v->open_tab == i))
            v->open_tab = v->open_tab == i ? 0 : i;
    }
    ui_end_panel();
    if (!v->open_tab)
        return;
    ui_begin_panel(
        &(ui_panel){tabs[v->open_tab - 1].name, {1, 0}, .width = PANEL_WIDTH, .top = TABS_HEIGHT});
    tabs[v->open_tab - 1].show(v);
    ui_end_panel();
}
