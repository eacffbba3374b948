#include "sim/vehicle/spec.h"

#include "base/report.h"

static void check_axles(checker *check, const wold_vehicle_desc *spec)
{
    check_range(check, "axle_count", spec->axle_count, 2, WOLD_MAX_AXLES);
    bool has_fixed_axle = false;
    for (uint32_t i = 0; i < spec->axle_count && check->result == WOLD_OK; i++) {
        const wold_axle *axle = &spec->axles[i];
        check_range(check, "an axle's z_m", axle->z_m, -12, 12);
        check_range(check, "an axle's track_m", axle->track_m, 2 * spec->wheel_width_m, 10);
        check_that(check, i == 0 || axle->z_m - axle[-1].z_m >= spec->wheel_radius_m,
                   "each axle must be at least a wheel's radius behind the one before");
        has_fixed_axle |= !axle->steered;
    }
    check_that(check, has_fixed_axle, "at least one axle must not be steered");
}

static void check_hull(checker *check, const wold_vehicle_desc *spec)
{
    check_floats(check, "hull_min_m", spec->hull_min_m, 3, -12, 12);
    check_floats(check, "hull_max_m", spec->hull_max_m, 3, -12, 12);
    for (int i = 0; i < 3; i++)
        check_that(check, spec->hull_max_m[i] - spec->hull_min_m[i] >= 0.1F,
                   "hull_max_m must be at least 0.1 more than hull_min_m along each axis");
    check_range(check, "the hull's width", spec->hull_max_m[0] - spec->hull_min_m[0], 0, 10);
    check_that(check, spec->hull_min_m[1] > 0, "the hull must be above the ground");
    check_range(check, "center_of_mass_y_m", spec->center_of_mass_y_m, 0, spec->hull_max_m[1]);
}

wold_result spec_read(const wold_log *log, const wold_vehicle_desc *given, wold_vehicle_desc *spec)
{
    *spec = wold_vehicle_defaults(3);
    TRY(desc_overlay(log, spec, sizeof *spec, given));
    checker check = {log, "vehicle", WOLD_OK};
    check_range(&check, "wheel_radius_m", spec->wheel_radius_m, 0.15F, 2);
    check_range(&check, "wheel_width_m", spec->wheel_width_m, 0.08F, 1.25F);
    check_range(&check, "tread", (uint32_t)spec->tread, 0, WOLD_TREAD_SMOOTH);
    check_range(&check, "tread_pitch_m", spec->tread_pitch_m, 0.02F, 0.4F);
    check_axles(&check, spec);
    check_hull(&check, spec);
    const double mass_kg = spec->mass_kg;
    check_range(&check, "mass_kg", mass_kg, 20, 200000);
    check_range(&check, "spring_hz", spec->spring_hz, 0.5, 5);
    check_range(&check, "damping", spec->damping, 0.05F, 2);
    check_range(&check, "travel_m", spec->travel_m, 0, spec->wheel_radius_m);
    check_range(&check, "steering_deg", spec->steering_deg, 0, 50);
    check_range(&check, "power_kw", spec->power_kw, 0, mass_kg);
    check_range(&check, "torque_n_m", spec->torque_n_m, 0, 100 * mass_kg * spec->wheel_radius_m);
    check_range(&check, "top_speed_m_per_s", spec->top_speed_m_per_s, 0.5, 50);
    check_range(&check, "brake_n_m", spec->brake_n_m, 0, HUGE_VALUE);
    return check.result;
}
