#include "walker.h"

#include <math.h>

#define TURN_RAD 6.283185307179586
#define FEELER_M 0.5

const paces *walker_paces(const walker *w)
{
    static const paces on_foot = {1.35, 4.2, 6, 7, 1.0}, mounted = {1.6, 6, 3.5, 2.2, 0.75};
    return w->rides ? &mounted : &on_foot;
}

static double approach(double from, double to, double most)
{
    return from + fmin(fmax(to - from, -most), most);
}

/* The share of its pace that the slope ahead allows. A cliff or the land's edge allows none, but
 * the wall of a rut is stepped over. */
static double footing_ahead(const walker *w, const land *ground)
{
    double here_m = 0, ahead_m = 0;
    if (!land_undisturbed_height(ground, w->position_m[0], w->position_m[2], &here_m))
        return 1; /* a reload has taken its ground away, and it must be able to leave */
    if (!land_undisturbed_height(ground, w->position_m[0] + FEELER_M * sin(w->heading_rad),
                                 w->position_m[2] + FEELER_M * cos(w->heading_rad), &ahead_m))
        return 0;
    const double slope = (ahead_m - here_m) / FEELER_M;
    return slope > walker_paces(w)->steepest ? 0 : 1 / (1 + fmin(slope * slope, 3));
}

void walker_step(walker *w, const land *ground, const double way[2], bool runs, double step_s)
{
    const paces *pace = walker_paces(w);
    const double urge = fmin(1, hypot(way[0], way[1]));
    const double off_rad =
        urge > 0 ? remainder(atan2(way[0], way[1]) - w->heading_rad, TURN_RAD) : 0;
    w->turn_rad_per_s = approach(0, 8 * off_rad, pace->turn_rad_per_s);
    w->heading_rad = remainder(w->heading_rad + w->turn_rad_per_s * step_s, TURN_RAD);

    /* It slows down for a sharp turn, and so turns about on the spot. */
    const double footing = footing_ahead(w, ground);
    const double wanted =
        urge * footing * fmax(0, cos(off_rad)) * (runs ? pace->run_m_per_s : pace->walk_m_per_s);
    w->speed_m_per_s =
        footing > 0 ? approach(w->speed_m_per_s, wanted, pace->acceleration_m_per_s2 * step_s) : 0;
    w->position_m[0] += w->speed_m_per_s * step_s * sin(w->heading_rad);
    w->position_m[2] += w->speed_m_per_s * step_s * cos(w->heading_rad);
    land_height(ground, w->position_m[0], w->position_m[2], &w->position_m[1]);
}
