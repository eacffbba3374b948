#include "dashboard.h"

#include <math.h>
#include <stdio.h>

#include "ui.h"

#define WIDTH 152
#define SECOND_COLUMN 52
#define KM_PER_H 3.6 /* in one m/s */

/* The cosine of a tilt from which no vehicle comes back. */
#define OVERTURNED 0.3

const char *dashboard_advice(const cab *seat, bool is_paused)
{
    if (is_paused)
        return "Paused. P goes on.";
    if (seat->vehicle.transform.basis[4] < OVERTURNED)
        return "Overturned. Press B.";
    if (!seat->is_stuck)
        return NULL;
    return seat->driver.locks_differentials ? "Stuck. Reverse, or press B."
                                            : "Stuck. Try X, reverse, or press B.";
}

/* With free differentials a few wheels spin and the rest stand, which a mean would hide. */
static float worst_slip(const wold_vehicle_state *vehicle)
{
    float slip = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++)
        slip = fmaxf(slip, fabsf(vehicle->wheels[i].slip));
    return fminf(slip, 1);
}

static void show_gauges(const wold_vehicle_state *vehicle)
{
    char text[48];
    const double speed_km_per_h = KM_PER_H * fabsf(vehicle->speed_m_per_s);
    if (vehicle->gear < 0)
        snprintf(text, sizeof text, "%.0f km/h, in reverse", speed_km_per_h);
    else
        snprintf(text, sizeof text, "%.0f km/h, gear %d", speed_km_per_h, (int)vehicle->gear);
    ui_text(UI_PLAIN, text);
    const float slip = worst_slip(vehicle);
    snprintf(text, sizeof text, "slip %.0f%%", 100.0 * slip);
    ui_progress(slip, text);
}

static void show_key(const char *key, const char *effect, bool is_on)
{
    ui_text(is_on ? UI_ACCENT : UI_PLAIN, key);
    ui_same_line(SECOND_COLUMN);
    ui_text(is_on ? UI_ACCENT : UI_DIM, effect);
}

void dashboard_show(const cab *seat, bool has_lamps_on, bool is_paused)
{
    const bool is_locked = seat->driver.locks_differentials;
    ui_begin_panel(&(ui_panel){"dashboard", {0, 0}, .width = WIDTH, .is_inert = true});
    show_gauges(&seat->vehicle);
    show_key("WASD", "drive", false);
    show_key("X", is_locked ? "diff lock: on" : "diff lock", is_locked);
    show_key("L", has_lamps_on ? "lamps: on" : "lamps", has_lamps_on);
    show_key("B", "back to start", false);
    show_key("T", "get out", false);
    ui_end_panel();
    const char *advice = dashboard_advice(seat, is_paused);
    if (!advice)
        return;
    ui_begin_panel(&(ui_panel){"advice", {1, 1}, .is_alarm = !is_paused, .is_inert = true});
    ui_text(UI_PLAIN, advice);
    ui_end_panel();
}
