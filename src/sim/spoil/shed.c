/* What a wheel gives off. The soil keeps its own volume, so none of this is taken from it. */
#include "sim/spoil/spoil.h"

/* Of the volume that slip tears loose. The rest is too fine to see, or stays in the berms. */
static const double lump_share = 0.25, clod_share = 0.3;
static const double most_lumps_per_s = 50, most_clods_per_s = 0.8;
static const double typical_lump_m = 0.025, typical_clod_m = 0.09;
static const double lumps_per_m = 5; /* that a tread picks out of wet ground as it rolls */

static wold_piece piece_from(const mover *wheel, launch from, double radius_m)
{
    wold_piece piece = {.radius_m = (float)radius_m, .wetness = (float)wheel->wetness};
    store_doubles(piece.position_m, from.position_m);
    store_floats(piece.velocity_m_per_s, from.velocity_m_per_s);
    store_floats(piece.color, wheel->color);
    return piece;
}

static double rut_arc_rad(const mover *wheel)
{
    return clamp_double(0.7 * wheel_arc_in_rad(wheel, wheel->sinkage_m), 0.3, 0.9);
}

static void shed_lump(wold_spoil *spoil, const mover *wheel)
{
    chance *dice = &spoil->dice;
    const double radius_m = 0.012 + 0.043 * pow(chance_between(dice, 0, 1), 2.5);
    const double aside = chance_between(dice, -1, 1);
    const double arc_rad = rut_arc_rad(wheel);
    const bool sticks = chance_between(dice, 0, 1) < 0.75 * wheel->wetness;
    launch from = jet_launch_at(wheel, arc_rad, chance_between(dice, 0.2, 0.7));
    /* One that does not stick is squeezed out beside the tyre. */
    const dvec3 outwards = dvec3_scale(wheel->place.axes[0], copysign(1, aside));
    from.position_m = dvec3_along(from.position_m, outwards, wheel->half_m.x + radius_m);
    from.velocity_m_per_s =
        dvec3_along(blended(from.velocity_m_per_s, (dvec3){0, 0.8, 0}, 0.5), outwards, fabs(aside));
    const wold_piece piece = piece_from(wheel, from, radius_m);
    lump *born = lumps_bear(&spoil->lumps, &piece, dice);
    if (born && sticks)
        lump_cling(born, wheel, wheel_past_bottom_rad(wheel, 0.6 * arc_rad),
                   aside * wheel->half_m.x);
}

static void shed_clod(wold_spoil *spoil, const mover *wheel)
{
    chance *dice = &spoil->dice;
    const double radius_m =
        clamp_double(wheel->half_m.x * chance_between(dice, 0.3, 0.65), LEAST_CLOD_M, 0.3);
    const double arc_rad = rut_arc_rad(wheel) + 0.2;
    launch from = jet_launch_at(wheel, arc_rad, chance_between(dice, 0.35, 0.65));
    const double aside = chance_between(dice, -1, 1);
    from.position_m = wheel_point(wheel, wheel_past_bottom_rad(wheel, arc_rad),
                                  aside * wheel->half_m.x, 0.5 * radius_m);
    from.velocity_m_per_s = dvec3_along(from.velocity_m_per_s, wheel->place.axes[0], 1.2 * aside);
    const wold_piece piece = piece_from(wheel, from, radius_m);
    /* A quarter of the room is kept for the pieces of those that break. */
    if (4 * spoil->clods.count >= 3 * spoil->clods.capacity)
        return;
    clod *born = clods_bear(&spoil->clods, &piece, CLOD_LIFE_S, dice);
    if (born)
        born->immune_s = 0.2;
}

static void shed_pieces(wold_spoil *spoil, const mover *wheel, double step_s)
{
    /* Dry soil falls to dust, and only a tread that moves lifts anything. */
    const double cohesion = mix_double(0.15, 1, ramp(wheel->wetness, 0.1, 0.5)) *
                            ramp(wheel_rim_m_per_s(wheel), 0.2, 1);
    const double picked = lumps_per_m * wheel_rim_m_per_s(wheel) * step_s *
                          ramp(wheel->wetness, 0.3, 0.8) * ramp(wheel->sinkage_m, 0.01, 0.1);
    const double lumps_due = picked + lump_share * wheel->dug_m3 / ball_m3(typical_lump_m);
    for (uint32_t i =
             chance_count(&spoil->dice, cohesion * fmin(lumps_due, most_lumps_per_s * step_s));
         i; i--)
        shed_lump(spoil, wheel);
    const double clods_due =
        clod_share * wheel->dug_m3 / ball_m3(typical_clod_m) * ramp(wheel->slip_m_per_s, 0.8, 2.5);
    if (chance_count(&spoil->dice, cohesion * fmin(clods_due, most_clods_per_s * step_s)))
        shed_clod(spoil, wheel);
}

/* One ring for each of its widths that it goes, or five a second while it spins. */
static void stir_water(wold_spoil *spoil, const mover *wheel, double step_s)
{
    if (mover_wading_m(wheel) < 0.01)
        return;
    const double size_m = clamp_double(2.5 * wheel->half_m.x, 0.05, 10);
    const double speed_m_per_s = dvec3_length(wheel->velocity_m_per_s);
    const double rush_m_per_s = fmax(speed_m_per_s, wheel_rim_m_per_s(wheel));
    const double per_s = fmax(speed_m_per_s / size_m, 5 * ramp(rush_m_per_s, 0.05, 1));
    if (!marks_on_beat(&spoil->marks, step_s, 20) || !chance_count(&spoil->dice, per_s / 20))
        return;
    wold_disturbance ring = {
        .position_m = {wheel->place.center_m.x, wheel->water_y_m, wheel->place.center_m.z},
        .size_m = (float)size_m,
        .strength = (float)(mix_double(0.3, 0.9, ramp(rush_m_per_s, 0.5, 7)) *
                            mix_double(0.5, 1, ramp(wheel->ford_m, 0, 0.2))),
        .velocity_m_per_s = {(float)clamp_double(wheel->velocity_m_per_s.x, -1000, 1000),
                             (float)clamp_double(wheel->velocity_m_per_s.z, -1000, 1000)},
        .silt =
            wheel->touches_ground ? (float)mix_double(0.4, 1, ramp(wheel->slip_m_per_s, 0, 2)) : 0};
    store_floats(ring.silt_color, wheel->color);
    marks_disturb(&spoil->marks, ring);
}

void spoil_shed(wold_spoil *spoil, const mover *wheel)
{
    const double step_s = spoil->movers->step_s;
    if (wheel->touches_ground && wheel->ford_m < 0.15) /* in deeper water it is silt */
        shed_pieces(spoil, wheel, step_s);
    stir_water(spoil, wheel, step_s);
    for (spray_kind kind = 0; kind < SPRAY_KINDS; kind++) {
        const double flow_s = jet_flow(wheel, kind) * step_s;
        spoil->sprayed_s[kind] += flow_s;
        drops_throw(&spoil->drops, wheel, kind, flow_s, &spoil->dice);
    }
}
