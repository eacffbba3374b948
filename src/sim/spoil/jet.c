/* The speeds and angles here are chosen by eye. */
#include "sim/spoil/jet.h"

static const double fastest_throw_m_per_s = 11;

double jet_flow(const mover *wheel, spray_kind kind)
{
    const double rim_m_per_s = wheel_rim_m_per_s(wheel);
    if (kind == SPRAY_WATER) {
        const double wading_m = fmin(mover_wading_m(wheel), wheel->ford_m);
        const bool drowned = wading_m > 2 * wheel->half_m.y;
        return drowned ? 0
                       : ramp(wading_m, 0.03, 0.2) *
                             ramp(fmax(rim_m_per_s, dvec3_length(wheel->velocity_m_per_s)), 1.5, 7);
    }
    if (!wheel->touches_ground)
        return 0;
    const double violence =
        fmin(0.6 * ramp(rim_m_per_s, 3, 12) +
                 ramp(wheel->slip_m_per_s, 0.8, 4) * ramp(rim_m_per_s, 1.2, 2.5),
             1);
    const double wet = mover_wading_m(wheel) > 0 ? 1 : ramp(wheel->wetness, 0.15, 0.5);
    return kind == SPRAY_MUD ? violence * wet * (1 - 0.8 * ramp(wheel->ford_m, 0.1, 0.4))
                             : violence * (1 - wet);
}

launch jet_launch_at(const mover *wheel, double arc_rad, double share)
{
    const dvec3 position_m = wheel_point(wheel, wheel_past_bottom_rad(wheel, arc_rad), 0, 0);
    const double limit =
        fastest_throw_m_per_s / fmax(wheel_rim_m_per_s(wheel), fastest_throw_m_per_s);
    return (launch){position_m, blended(wheel->velocity_m_per_s,
                                        mover_velocity_at(wheel, position_m), share * limit)};
}

/* The wave that it pushes ahead of itself. */
static launch bow_splash(const mover *wheel, double speed_m_per_s, chance *dice)
{
    const dvec3 ahead = dvec3_scale(wheel->velocity_m_per_s, 1 / speed_m_per_s);
    dvec3 position_m = dvec3_along(wheel->place.center_m, ahead, 0.8 * wheel->half_m.y);
    position_m.y = wheel->water_y_m;
    const double throw_m_per_s = fmin(speed_m_per_s, 8);
    const dvec3 aside_m_per_s =
        dvec3_scale(wheel->place.axes[0], chance_between(dice, -0.7, 0.7) * throw_m_per_s);
    return (launch){position_m,
                    dvec3_along(dvec3_along(aside_m_per_s, ahead, 0.8 * speed_m_per_s), SKYWARDS,
                                chance_between(dice, 0.3, 0.7) * throw_m_per_s)};
}

/* Most leaves as soon as the tread is clear, and some is carried higher. Lugs that slip also pump
 * it outwards, the more so the deeper they are, and that is what a slow wheel's tail is made of. */
static launch rooster_tail(const mover *wheel, double depth_m, chance *dice)
{
    const double clear_rad = clamp_double(0.8 * wheel_arc_in_rad(wheel, depth_m), 0.35, 1.25);
    const double carried = pow(chance_between(dice, 0, 1), 1.5);
    const double arc_rad = clear_rad + fmin(1.7 - clear_rad, 0.9) * carried;
    launch l = jet_launch_at(wheel, arc_rad, chance_between(dice, 0.6, 1.1));
    const double pumped_m_per_s = fmin(wheel->slip_m_per_s, 3.5) * ramp(depth_m, 0, 0.4);
    const dvec3 outwards = wheel_outwards(wheel, wheel_past_bottom_rad(wheel, 2.1));
    l.velocity_m_per_s =
        dvec3_along(l.velocity_m_per_s, outwards, chance_between(dice, 0.3, 1.1) * pumped_m_per_s);
    l.velocity_m_per_s =
        dvec3_along(l.velocity_m_per_s, wheel->place.axes[0], chance_between(dice, -1, 1));
    /* What would go much higher than the wheel is taken to have met a mudguard. */
    const double most_m_per_s = 4.5 + 0.35 * fmin(wheel->slip_m_per_s, 8);
    l.velocity_m_per_s.y = most_m_per_s * tanh(l.velocity_m_per_s.y / most_m_per_s);
    return l;
}

launch jet_launch(const mover *wheel, spray_kind kind, chance *dice)
{
    const double speed_m_per_s = dvec3_length(wheel->velocity_m_per_s);
    if (kind == SPRAY_DUST) {
        const launch raised = jet_launch_at(wheel, 0.5, 0.8);
        return (launch){raised.position_m, dvec3_scale(raised.velocity_m_per_s, 0.15)};
    }
    if (kind == SPRAY_WATER && chance_between(dice, 0, 1) < 0.6 * ramp(speed_m_per_s, 1, 3))
        return bow_splash(wheel, speed_m_per_s, dice);
    return rooster_tail(wheel, kind == SPRAY_WATER ? mover_wading_m(wheel) : wheel->sinkage_m,
                        dice);
}
