/* ODE only solves: the contacts are found here, since it knows neither the soil nor the movers. */
#include "sim/spoil/clod_bodies.h"

#ifdef WOLD_HAS_ODE
#include "sim/spoil/rubble.h"

#include <float.h>
#include <ode/ode.h>
#include <stdlib.h>

/* Of its radius: a clod lies this deep in the ground, and meets others and movers as such a ball.
 */
static const double bedded = 0.15, core = 0.85;
static const double soil_friction = 0.8;
static const double mover_friction = 0.25; /* with more, a tread wedges even what it could push */
static const double longest_step_s = 1.0 / 59;

struct clod_bodies {
    dWorldID world;
    dThreadingImplementationID threading; /* else all worlds share one */
    dJointGroupID contacts;
    unsigned long seed; /* QuickStep shuffles its rows with ODE's one global generator */
    uint64_t steps;
    dvec3 corners[RUBBLE_SHAPES][RUBBLE_CORNERS];
    dBodyID of_slot[];
};

bool clod_bodies_exist(void)
{
    return true;
}

clod_bodies *clod_bodies_create(uint32_t capacity)
{
    clod_bodies *b = calloc(1, sizeof *b + capacity * sizeof(dBodyID));
    if (!b || !dInitODE2(0)) {
        free(b);
        return NULL;
    }
    b->world = dWorldCreate();
    b->contacts = dJointGroupCreate(0);
    b->threading = dThreadingAllocateSelfThreadedImplementation();
    if (b->threading)
        dWorldSetStepThreadingImplementation(
            b->world, dThreadingImplementationGetFunctions(b->threading), b->threading);
    dWorldSetGravity(b->world, 0, (dReal)-GRAVITY_M_PER_S2, 0);
    dWorldSetCFM(b->world, (dReal)1e-5);
    dWorldSetContactMaxCorrectingVel(b->world, 1);
    dWorldSetContactSurfaceLayer(b->world, (dReal)0.002);
    dWorldSetMaxAngularSpeed(b->world, 30);
    for (uint32_t shape = 0; shape < RUBBLE_SHAPES; shape++)
        rubble_corners(shape, b->corners[shape]);
    return b;
}

void clod_bodies_destroy(clod_bodies *b)
{
    if (!b)
        return;
    dJointGroupDestroy(b->contacts);
    dWorldSetStepThreadingImplementation(b->world, NULL, NULL);
    dWorldDestroy(b->world);
    if (b->threading)
        dThreadingFreeImplementation(b->threading);
    dCloseODE();
    free(b);
}

static void store_reals(dReal *out, size_t stride, dvec3 v)
{
    out[0] = (dReal)v.x;
    out[stride] = (dReal)v.y;
    out[2 * stride] = (dReal)v.z;
}

static dvec3 of_reals(const dReal *v, size_t stride)
{
    return (dvec3){v[0], v[stride], v[2 * stride]};
}

static void set_vector(void (*set)(dBodyID, dReal, dReal, dReal), dBodyID body, dvec3 v)
{
    set(body, (dReal)v.x, (dReal)v.y, (dReal)v.z);
}

void clod_bodies_add(clod_bodies *b, uint32_t slot, const clod *c, dvec3 tumble_rad_per_s)
{
    dBodyID body = b->of_slot[slot] = dBodyCreate(b->world);
    dMass mass;
    dMassSetSphere(&mass, (dReal)SPOIL_KG_PER_M3, c->piece.radius_m);
    dBodySetMass(body, &mass);
    dMatrix3 rotation = {0};
    for (size_t i = 0; i < 3; i++)
        store_reals(rotation + i, 4, c->place.axes[i]);
    dBodySetRotation(body, rotation);
    set_vector(dBodySetPosition, body, c->place.center_m);
    set_vector(dBodySetLinearVel, body, dvec3_of_floats(c->piece.velocity_m_per_s));
    set_vector(dBodySetAngularVel, body, tumble_rad_per_s);
}

void clod_bodies_remove(clod_bodies *b, uint32_t slot)
{
    dBodyDestroy(b->of_slot[slot]);
    b->of_slot[slot] = NULL;
}

/* The normal points into `body`. Without `other`, it touches a surface that has this velocity. */
static void add_contact(clod_bodies *b, dBodyID body, dBodyID other, dvec3 point_m, touch t,
                        dvec3 surface_m_per_s, double friction)
{
    dContact contact = {0};
    contact.surface.mode = dContactApprox1 | dContactMotionN;
    contact.surface.mu = (dReal)friction;
    contact.surface.motionN = (dReal)dvec3_dot(surface_m_per_s, t.normal);
    const dvec3 sliding_m_per_s = square_to(surface_m_per_s, t.normal);
    if (dvec3_length(sliding_m_per_s) > 1e-3) {
        contact.surface.mode |= dContactFDir1 | dContactMotion1;
        contact.surface.motion1 = (dReal)dvec3_length(sliding_m_per_s);
        store_reals(contact.fdir1, 1, dvec3_unit(sliding_m_per_s));
    }
    store_reals(contact.geom.pos, 1, point_m);
    store_reals(contact.geom.normal, 1, t.normal);
    contact.geom.depth = (dReal)t.depth_m;
    dJointAttach(dJointCreateContact(b->world, b->contacts, &contact), body, other);
}

static void wake(clod *c, dBodyID body)
{
    c->still_s = 0;
    dBodyEnable(body);
}

static void meet_movers(clod_bodies *b, clod *c, dBodyID body, const movers *m, double step_s)
{
    const double radius_m = c->piece.radius_m;
    for (uint32_t i = 0; i < m->count; i++) {
        const mover *by = &m->all[i];
        if (!mover_may_touch(by, c->place.center_m, radius_m + 0.1))
            continue;
        const touch t = mover_touch(by, c->place.center_m, core * radius_m);
        const dvec3 point_m = dvec3_along(c->place.center_m, t.normal, -core * radius_m);
        const dvec3 surface_m_per_s = mover_velocity_at(by, point_m);
        if (t.depth_m > -0.1 && dvec3_length(surface_m_per_s) > 0.05)
            wake(c, body);
        if (t.depth_m <= 0 || c->immune_s > 0)
            continue;
        if (dBodyIsEnabled(body))
            add_contact(b, body, NULL, point_m, t, surface_m_per_s, mover_friction);
        if (!c->lies)
            continue;
        /* It is pinched against the ground, cannot get away, or has been ground down. */
        c->rubbed_m += dvec3_length(surface_m_per_s) * step_s;
        c->crushed |=
            t.normal.y < -0.55 || t.depth_m > 0.4 * radius_m || c->rubbed_m > 3 * radius_m;
    }
}

/* Gives how deep the deepest of its corners is. Without `body` it adds no contacts. */
static double meet_ground(clod_bodies *b, const clod *c, dBodyID body, wold_soil *soil)
{
    const double radius_m = c->piece.radius_m;
    double deepest_m = -HUGE_VAL;
    for (size_t i = 0; i < RUBBLE_CORNERS; i++) {
        const dvec3 corner_m =
            point_from(&c->place, dvec3_scale(b->corners[c->serial % RUBBLE_SHAPES][i],
                                              (1 - bedded) * radius_m));
        wold_soil_sample ground = wold_soil_sample_defaults();
        if (corner_m.y > c->place.center_m.y ||
            !wold_soil_sample_at(soil, corner_m.x, corner_m.z, &ground))
            continue;
        const touch t = {dvec3_of_floats(ground.normal),
                         (ground.y_m - corner_m.y) * ground.normal[1], false};
        deepest_m = fmax(deepest_m, t.depth_m);
        if (body && t.depth_m > 0)
            add_contact(b, body, NULL, corner_m, t, (dvec3){0, 0, 0}, soil_friction);
    }
    return deepest_m;
}

static void slow_down(dBodyID body, double moving_per_s, double turning_per_s, double step_s)
{
    set_vector(dBodySetLinearVel, body,
               dvec3_scale(of_reals(dBodyGetLinearVel(body), 1), 1 / (1 + moving_per_s * step_s)));
    set_vector(
        dBodySetAngularVel, body,
        dvec3_scale(of_reals(dBodyGetAngularVel(body), 1), 1 / (1 + turning_per_s * step_s)));
}

static void meet_soil(clod_bodies *b, clod *c, dBodyID body, wold_soil *soil, double step_s)
{
    const dvec3 center_m = c->place.center_m;
    wold_soil_sample ground = wold_soil_sample_defaults();
    if (!wold_soil_sample_at(soil, center_m.x, center_m.z, &ground)) {
        c->left_s = DBL_MIN;
        return;
    }
    c->lies = center_m.y < ground.y_m + 0.5 + 2 * c->piece.radius_m &&
              meet_ground(b, c, body, soil) > -0.1 * c->piece.radius_m;
    if (c->lies) /* soft ground resists rolling */
        slow_down(body, 4 * ground.wetness, 4 + 12 * ground.wetness, step_s);
    if (center_m.y < ground.water_y_m)
        slow_down(body, 5, 3, step_s);
}

/* Those that are awake, against all. */
static void meet_others(const clods *c, uint32_t slot)
{
    clod_bodies *b = c->bodies;
    const clod *own = &c->all[slot];
    for (uint32_t i = 0; i < c->capacity; i++) {
        if (!b->of_slot[i] || (i <= slot && dBodyIsEnabled(b->of_slot[i])))
            continue;
        const dvec3 apart_m = dvec3_subtract(own->place.center_m, c->all[i].place.center_m);
        const double reach_m = core * (own->piece.radius_m + c->all[i].piece.radius_m);
        if (dvec3_dot(apart_m, apart_m) >= reach_m * reach_m)
            continue;
        const touch t = {unit_or(apart_m, SKYWARDS), reach_m - dvec3_length(apart_m), false};
        /* One that sleeps is as firm as the ground, since it has no contacts with that. */
        dBodyID other = dBodyIsEnabled(b->of_slot[i]) ? b->of_slot[i] : NULL;
        add_contact(b, b->of_slot[slot], other,
                    dvec3_along(own->place.center_m, t.normal, -core * own->piece.radius_m), t,
                    (dvec3){0, 0, 0}, soil_friction);
    }
}

static void read_body(clod *c, dBodyID body, double step_s)
{
    c->place.center_m = of_reals(dBodyGetPosition(body), 1);
    for (size_t i = 0; i < 3; i++)
        c->place.axes[i] = of_reals(dBodyGetRotation(body) + i, 4);
    const double speed_m_per_s =
        dvec3_length(of_reals(dBodyGetLinearVel(body), 1)) +
        dvec3_length(of_reals(dBodyGetAngularVel(body), 1)) * c->piece.radius_m;
    c->still_s = speed_m_per_s < 0.04 ? c->still_s + step_s : 0;
    c->piece.state = c->still_s > 0.3 ? WOLD_PIECE_RESTING : WOLD_PIECE_MOVING;
    if (c->piece.state == WOLD_PIECE_RESTING) {
        dBodySetLinearVel(body, 0, 0, 0);
        dBodySetAngularVel(body, 0, 0, 0);
        dBodyDisable(body);
    }
    store_doubles(c->piece.position_m, c->place.center_m);
    store_floats(c->piece.velocity_m_per_s, of_reals(dBodyGetLinearVel(body), 1));
}

/* Now and then, a clod that sleeps looks whether the ground, or what it lay on, has gone. */
static void check_bed(clod_bodies *b, clod *c, dBodyID body, wold_soil *soil, const movers *m)
{
    bool may_change = false;
    for (uint32_t i = 0; i < m->count && !may_change; i++)
        may_change = dvec3_length(dvec3_subtract(c->place.center_m, m->all[i].place.center_m)) < 8;
    if (may_change && fabs(meet_ground(b, c, NULL, soil)) > 0.01)
        wake(c, body);
}

static bool is_awake(const clod_bodies *b, uint32_t slot)
{
    return b->of_slot[slot] && dBodyIsEnabled(b->of_slot[slot]);
}

static void solve(clods *c, wold_soil *soil, const movers *m, double step_s)
{
    clod_bodies *b = c->bodies;
    for (uint32_t slot = 0; slot < c->capacity; slot++)
        if (b->of_slot[slot])
            meet_movers(b, &c->all[slot], b->of_slot[slot], m, step_s);
    bool any_awake = false;
    for (uint32_t slot = 0; slot < c->capacity; slot++) {
        if (!is_awake(b, slot))
            continue;
        any_awake = true;
        meet_soil(b, &c->all[slot], b->of_slot[slot], soil, step_s);
        meet_others(c, slot);
    }
    if (!any_awake)
        return;
    const unsigned long hosts_seed = dRandGetSeed();
    dRandSetSeed(b->seed);
    dWorldQuickStep(b->world, (dReal)step_s);
    b->seed = dRandGetSeed();
    dRandSetSeed(hosts_seed);
    dJointGroupEmpty(b->contacts);
    for (uint32_t slot = 0; slot < c->capacity; slot++)
        if (is_awake(b, slot))
            read_body(&c->all[slot], b->of_slot[slot], step_s);
}

void clod_bodies_step(clods *c, wold_soil *soil, const movers *m)
{
    clod_bodies *b = c->bodies;
    b->steps++;
    for (uint32_t slot = 0; slot < c->capacity; slot++)
        if (b->of_slot[slot] && !is_awake(b, slot) && (b->steps + slot) % 64 == 0)
            check_bed(b, &c->all[slot], b->of_slot[slot], soil, m);
    const uint32_t parts = (uint32_t)ceil(m->step_s / longest_step_s);
    for (uint32_t part = 0; part < parts; part++)
        solve(c, soil, m, m->step_s / parts);
}

#else

bool clod_bodies_exist(void)
{
    return false;
}

clod_bodies *clod_bodies_create(uint32_t capacity)
{
    (void)capacity;
    return NULL;
}

void clod_bodies_destroy(clod_bodies *b)
{
    (void)b;
}

void clod_bodies_add(clod_bodies *b, uint32_t slot, const clod *c, dvec3 tumble_rad_per_s)
{
    (void)b, (void)slot, (void)c, (void)tumble_rad_per_s;
}

void clod_bodies_remove(clod_bodies *b, uint32_t slot)
{
    (void)b, (void)slot;
}

void clod_bodies_step(clods *c, wold_soil *soil, const movers *m)
{
    (void)c, (void)soil, (void)m;
}

#endif
