/* An engine with a governor, behind an automatic gearbox whose ratios are evenly stepped. */
#include "sim/vehicle/machine.h"

enum {
    GEARS = 5
};

#define TOP_RPM 3200
#define IDLE_RPM 700
#define PEAK_REVS 0.55 /* as a share of the top: there the torque is greatest */
#define ENGINE_DRAG 0.06

/* As a share of the greatest. Below the peak the clutch slips. */
static double torque_at(double revs)
{
    const double past_peak = clamp_double(revs, PEAK_REVS, 1) - PEAK_REVS;
    return 1 - 1.2 * past_peak * past_peak;
}

/* Of the wheels, at the engine's top revs. */
static double gear_rad_per_s(const wold_vehicle_desc *spec, uint32_t gear)
{
    const double highest = spec->top_speed_m_per_s / spec->wheel_radius_m;
    const double at_full_power = 1000 * spec->power_kw / (torque_at(1) * fmax(spec->torque_n_m, 1));
    const double lowest = clamp_double(at_full_power, highest / 100, highest);
    return lowest * pow(highest / lowest, (double)gear / (GEARS - 1));
}

/* It also heeds the speed over the ground, so that spinning wheels do not change up. */
static void shift(machine *m, double wheels_rad_per_s)
{
    const double ground_rad_per_s = machine_speed_m_per_s(m) / m->spec.wheel_radius_m;
    const double now = gear_rad_per_s(&m->spec, m->gear);
    const double lower = m->gear > 0 ? gear_rad_per_s(&m->spec, m->gear - 1) : 0;
    if (m->controls.throttle < 0)
        m->gear = 0;
    else if (m->gear + 1 < GEARS && wheels_rad_per_s > 0.95 * now && ground_rad_per_s > 0.65 * now)
        m->gear++;
    else if (m->gear > 0 && (wheels_rad_per_s < 0.7 * lower || ground_rad_per_s < 0.5 * lower))
        m->gear--;
}

drive drivetrain_step(machine *m)
{
    double forwards_rad_per_s = 0, driven = 0;
    for (uint32_t i = 0; i < machine_wheel_count(m); i++)
        if (m->spec.axles[i / 2].driven) {
            forwards_rad_per_s -= m->wheels[i].spin_rad_per_s;
            driven++;
        }
    forwards_rad_per_s /= fmax(driven, 1);
    shift(m, forwards_rad_per_s);
    const double throttle = m->controls.throttle, fastest = gear_rad_per_s(&m->spec, m->gear);
    const double revs = fabs(forwards_rad_per_s) / fastest;
    const double peak_n_m =
        fmin(m->spec.torque_n_m, 1000 * m->spec.power_kw / (torque_at(1) * fastest));
    m->engine_rpm =
        clamp_double(TOP_RPM * fmax(revs, PEAK_REVS * fabs(throttle)), IDLE_RPM, TOP_RPM);
    return (drive){throttle * peak_n_m * torque_at(revs), fastest,
                   throttle == 0 ? ENGINE_DRAG * peak_n_m * fmin(revs, 1) : 0};
}
