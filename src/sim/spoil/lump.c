#include "sim/spoil/lump.h"

/* A lump is soft, so its centre comes this share of its radius from what it touches. */
static const double standing_out = 0.4;
static const double ground_friction = 0.9;
static const double resting_m_per_s = 0.03;

static double own_share(const lump *l, uint32_t purpose)
{
    return hash_words(l->serial, purpose, 0) * 0x1p-32;
}

dvec3 lump_on_wheel_m(const lump *l, const mover *wheel, double angle_rad)
{
    return wheel_point(wheel, angle_rad, l->across_m, standing_out * l->radius_m);
}

void lump_cling(lump *l, const mover *wheel, double angle_rad, double across_m)
{
    l->state = WOLD_PIECE_CLINGING;
    l->ground = NO_FOOTING;
    l->wheel_id = wheel->id;
    l->angle_rad = angle_rad;
    l->across_m = across_m;
    l->peeling_s = 0.12 * own_share(l, 0);
    l->position_m = lump_on_wheel_m(l, wheel, angle_rad);
    l->velocity_m_per_s = mover_velocity_at(wheel, l->position_m);
}

/* Adhesion acts on its cross-section, against its weight and the force that keeps it on its circle.
 * Both are for each kilogram here. */
static bool is_held(const lump *l, const mover *wheel, dvec3 outwards, double adhesion_pa)
{
    const double hold_m_per_s2 =
        3 * adhesion_pa * l->wetness / (4 * SPOIL_KG_PER_M3 * (double)l->radius_m);
    const double orbit_m = wheel->half_m.y + standing_out * l->radius_m;
    return wheel->spin_rad_per_s * wheel->spin_rad_per_s * orbit_m -
               GRAVITY_M_PER_S2 * outwards.y <=
           hold_m_per_s2;
}

static void ride(lump *l, const movers *m, double adhesion_pa)
{
    const mover *wheel = movers_find(m, l->wheel_id, &l->wheel_hint);
    if (!wheel) {
        l->state = WOLD_PIECE_MOVING;
        return;
    }
    l->angle_rad += wheel->spin_rad_per_s * m->step_s;
    l->position_m = lump_on_wheel_m(l, wheel, l->angle_rad);
    l->velocity_m_per_s = mover_velocity_at(wheel, l->position_m);
    if (wheel->ford_m > 0.1 && l->position_m.y < wheel->water_y_m)
        l->left_s -= 20 * m->step_s;
    if (!is_held(l, wheel, wheel_outwards(wheel, l->angle_rad), adhesion_pa))
        l->peeling_s -= m->step_s;
    if (l->peeling_s >= 0)
        return;
    /* It tears unevenly, and loses some of its speed in that. A fast one would meet a mudguard. */
    const double kept = (1 - 0.45 * own_share(l, 1)) / hypot(1, wheel_rim_m_per_s(wheel) / 7);
    l->state = WOLD_PIECE_MOVING;
    l->velocity_m_per_s = dvec3_along(
        blended(wheel->velocity_m_per_s, l->velocity_m_per_s, kept), wheel->place.axes[0],
        (own_share(l, 2) - 0.5) * 0.4 * kept * wheel_rim_m_per_s(wheel));
}

/* Of its centre, over where that would be if it lay on the ground. */
static double height_m(const lump *l)
{
    const dvec3 from_m = dvec3_subtract(l->position_m, l->ground.point_m);
    return dvec3_dot(from_m, l->ground.normal) / l->ground.normal.y - standing_out * l->radius_m;
}

/* Between a mover and the ground. It sticks to a tread if it can, and else is squeezed out sideways
 * and worn down. */
static void pinch(lump *l, const mover *by, touch t, double adhesion_pa, double step_s)
{
    const dvec3 own_m = point_in(&by->place, l->position_m);
    if (t.on_tread && is_held(l, by, t.normal, adhesion_pa)) {
        lump_cling(l, by, atan2(own_m.z, own_m.y), own_m.x);
        return;
    }
    const double squeeze_m_per_s =
        fmin(0.5 * (dvec3_length(by->velocity_m_per_s) + wheel_rim_m_per_s(by)), 2);
    l->velocity_m_per_s = dvec3_scale(by->place.axes[0], copysign(squeeze_m_per_s, own_m.x));
    l->left_s -= 10 * step_s;
}

static void push(lump *l, const mover *by, touch t, bool lies)
{
    /* On the ground it can only give way along that. */
    const dvec3 way = lies && t.normal.y < 0
                          ? unit_or(square_to(t.normal, l->ground.normal), t.normal)
                          : t.normal;
    const double share = fmax(dvec3_dot(way, t.normal), 0.3);
    l->position_m = dvec3_along(l->position_m, way, t.depth_m / share);
    const dvec3 surface_m_per_s = mover_velocity_at(by, l->position_m);
    const double closing_m_per_s =
        dvec3_dot(dvec3_subtract(surface_m_per_s, l->velocity_m_per_s), t.normal);
    if (closing_m_per_s <= 0)
        return;
    l->velocity_m_per_s = dvec3_along(l->velocity_m_per_s, way, closing_m_per_s / share);
    if (!lies)
        l->velocity_m_per_s = blended(l->velocity_m_per_s, surface_m_per_s, 0.3);
}

static void meet_movers(lump *l, const movers *m, double adhesion_pa)
{
    const dvec3 start_m = l->position_m;
    FOR_BOXES_OVER(index, &m->near, start_m)
    {
        const mover *by = &m->all[index];
        if (!mover_may_touch(by, l->position_m, standing_out * l->radius_m))
            continue;
        const touch t = mover_touch(by, l->position_m, standing_out * l->radius_m);
        if (t.depth_m <= 0)
            continue;
        const bool lies = height_m(l) < l->radius_m;
        l->state = WOLD_PIECE_MOVING;
        if (lies && t.normal.y < -0.8)
            pinch(l, by, t, adhesion_pa, m->step_s);
        else
            push(l, by, t, lies);
        if (l->state == WOLD_PIECE_CLINGING)
            return;
    }
}

/* It does not bounce. Friction is Coulomb's, and wet mud is viscous too. */
static void meet_ground(lump *l, double step_s)
{
    const double above_m = height_m(l);
    if (above_m > 0)
        return;
    l->position_m.y -= above_m;
    const double impact_m_per_s = fmax(-dvec3_dot(l->velocity_m_per_s, l->ground.normal), 0);
    const dvec3 along_m_per_s = square_to(l->velocity_m_per_s, l->ground.normal);
    const double left_m_per_s =
        (dvec3_length(along_m_per_s) - (ground_friction + l->wetness) * impact_m_per_s) /
        (1 + 6 * l->wetness * step_s);
    if (left_m_per_s < resting_m_per_s) {
        l->state = WOLD_PIECE_RESTING;
        l->velocity_m_per_s = (dvec3){0, 0, 0};
    } else {
        l->velocity_m_per_s = dvec3_scale(dvec3_unit(along_m_per_s), left_m_per_s);
    }
}

static void meet_water(lump *l, double step_s)
{
    const double afloat_y_m = l->ground.water_y_m;
    if (!(l->position_m.y < afloat_y_m))
        return;
    l->state = WOLD_PIECE_FLOATING;
    l->position_m.y = fmin(afloat_y_m, l->position_m.y + 0.5 * step_s);
    l->velocity_m_per_s.y = 0;
    l->velocity_m_per_s = dvec3_scale(l->velocity_m_per_s, 1 / (1 + 3 * step_s));
    l->wetness = 1;
    l->left_s -= 2 * step_s; /* it dissolves, and so lasts a third as long */
}

static bool is_still_at_rest(const lump *l)
{
    return l->state == WOLD_PIECE_RESTING && fabs(height_m(l)) < 0.002 &&
           !(l->position_m.y < l->ground.water_y_m);
}

void lump_step(lump *l, const movers *m, double adhesion_pa)
{
    l->left_s -= m->step_s;
    if (l->state == WOLD_PIECE_CLINGING) {
        ride(l, m, adhesion_pa);
        return;
    }
    if (!is_still_at_rest(l)) {
        l->state = WOLD_PIECE_MOVING;
        fly(&l->position_m, &l->velocity_m_per_s, m->step_s);
    }
    meet_movers(l, m, adhesion_pa);
    if (l->state != WOLD_PIECE_MOVING)
        return;
    meet_ground(l, m->step_s);
    meet_water(l, m->step_s);
    if (l->state == WOLD_PIECE_MOVING)
        l->tumble_rad += (float)(fmin(8 * dvec3_length(l->velocity_m_per_s), 14) * m->step_s);
}
