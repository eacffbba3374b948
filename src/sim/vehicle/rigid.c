#include "sim/vehicle/rigid.h"

#include "base/report.h"

#ifdef WOLD_HAS_ODE

#include <ode/ode.h>
#include <stdlib.h>

enum {
    PAIR_CONTACTS = 4,
    BODY_CONTACTS = 24 /* which bounds ODE's matrices in a pile-up */
};

/* Beyond these a step would be wrong, and ODE aborts on what is not finite. */
#define FASTEST_M_PER_S 100
#define FASTEST_RAD_PER_S 20

#define PARTING_M_PER_S 0.7    /* at most, of boxes that overlap */
#define DEEPEST_LANDING_M 0.15 /* by which one may be in another's top or underside, at rest */
#define ENDLESS_M (8.0 * WOLD_MAX_OBSTACLE_M)

#define CONTACT_HZ 12 /* of the spring that parts two boxes. It is critically damped */

struct rigid_world {
    dWorldID world;
    dThreadingImplementationID threading; /* ODE's default is shared by all worlds */
    dJointGroupID contacts;
    dBodyID bodies[WOLD_MAX_VEHICLES];
    rigid_body *loaded[WOLD_MAX_VEHICLES];
    uint32_t contact_counts[WOLD_MAX_VEHICLES];
    uint32_t contact_count; /* of this step */
};

wold_result rigid_create(const wold_log *log, rigid_world **world)
{
    rigid_world *made = calloc(1, sizeof *made);
    if (!made || !dInitODE2(0)) {
        free(made);
        return report_no_memory(log);
    }
    made->threading = dThreadingAllocateSelfThreadedImplementation();
    if (!made->threading) {
        dCloseODE();
        free(made);
        return report_no_memory(log);
    }
    made->world = dWorldCreate();
    dWorldSetStepThreadingImplementation(
        made->world, dThreadingImplementationGetFunctions(made->threading), made->threading);
    dWorldSetGravity(made->world, 0, (dReal)-GRAVITY_M_PER_S2, 0);
    made->contacts = dJointGroupCreate(0);
    for (int i = 0; i < WOLD_MAX_VEHICLES; i++) {
        made->bodies[i] = dBodyCreate(made->world);
        dBodyDisable(made->bodies[i]);
    }
    *world = made;
    return WOLD_OK;
}

void rigid_destroy(rigid_world *world)
{
    if (!world)
        return;
    dJointGroupDestroy(world->contacts);
    dWorldSetStepThreadingImplementation(world->world, NULL, NULL);
    dWorldDestroy(world->world);
    dThreadingFreeImplementation(world->threading);
    dCloseODE();
    free(world);
}

static void to_vector(dvec3 v, dReal *vector, size_t stride)
{
    vector[0] = (dReal)v.x;
    vector[stride] = (dReal)v.y;
    vector[2 * stride] = (dReal)v.z;
}

static dvec3 from_vector(const dReal *vector, size_t stride)
{
    return (dvec3){vector[0], vector[stride], vector[2 * stride]};
}

static void to_matrix(const dvec3 axes[3], dMatrix3 matrix)
{
    memset(matrix, 0, sizeof(dMatrix3));
    for (int i = 0; i < 3; i++)
        to_vector(axes[i], matrix + i, 4);
}

/* What is not finite becomes 0. */
static dvec3 at_most(dvec3 v, double most)
{
    const double length = dvec3_length(v);
    return length <= most ? v : isfinite(length) ? dvec3_scale(v, most / length) : (dvec3){0, 0, 0};
}

static void give(void (*set)(dBodyID, dReal, dReal, dReal), dBodyID id, dvec3 v)
{
    set(id, (dReal)v.x, (dReal)v.y, (dReal)v.z);
}

void rigid_load(rigid_world *world, uint32_t slot, rigid_body *body)
{
    dBodyID id = world->bodies[slot];
    const dvec3 inertia = body->inertia_kg_m2;
    dMass mass;
    dMassSetParameters(&mass, (dReal)body->mass_kg, 0, 0, 0, (dReal)inertia.x, (dReal)inertia.y,
                       (dReal)inertia.z, 0, 0, 0);
    dBodySetMass(id, &mass);
    dMatrix3 rotation;
    to_matrix(body->axes, rotation);
    dBodySetRotation(id, rotation);
    give(dBodySetPosition, id, body->center_m);
    give(dBodySetLinearVel, id, body->velocity_m_per_s);
    give(dBodySetAngularVel, id, body->turning_rad_per_s);
    give(dBodySetForce, id,
         at_most(body->force_n, body->mass_kg * FASTEST_M_PER_S / WOLD_FLEET_STEP_S));
    give(dBodySetTorque, id,
         at_most(body->torque_n_m, dvec3_length(inertia) * FASTEST_RAD_PER_S / WOLD_FLEET_STEP_S));
    dBodyEnable(id);
    world->loaded[slot] = body;
    world->contact_counts[slot] = 0;
}

/* Without friction, which keeps ODE's problem positive definite. The tyres have enough. */
static void add_contact(rigid_world *world, uint32_t slot, uint32_t other,
                        const dContactGeom *place)
{
    double mass_kg = world->loaded[slot]->mass_kg;
    if (other != RIGID_FIXED) {
        mass_kg = 1 / (1 / mass_kg + 1 / world->loaded[other]->mass_kg);
        world->contact_counts[other]++;
    }
    world->contact_counts[slot]++;
    const double rate = 2 * PI * CONTACT_HZ;
    const double spring = mass_kg * rate * rate * WOLD_FLEET_STEP_S, damper = 2 * mass_kg * rate;
    dContact contact = {.geom = *place};
    contact.surface.mode = dContactSoftERP | dContactSoftCFM;
    contact.surface.soft_erp = (dReal)(spring / (spring + damper));
    /* No two are given the same depth, since ODE's pivoting stops at a tie, and prints. */
    const double deepest_m = PARTING_M_PER_S * WOLD_FLEET_STEP_S / contact.surface.soft_erp;
    contact.geom.depth = (dReal)(fmin(place->depth, deepest_m) +
                                 1e-5 * 0x1p-32 * hash_words(world->contact_count++, 0, 0));
    contact.surface.soft_cfm = (dReal)(0.1 / (spring + damper));
    dJointAttach(dJointCreateContact(world->world, world->contacts, &contact), world->bodies[slot],
                 other == RIGID_FIXED ? NULL : world->bodies[other]);
}

typedef struct overlap {
    dContactGeom places[PAIR_CONTACTS];
    dvec3 normal; /* the shortest way out, for the first box */
    dReal depth_m;
    int count;
} overlap;

static overlap find_overlap(const rigid_box *box, const rigid_box *other)
{
    dVector3 origin = {0}, offset = {0}, size = {0}, other_size = {0}, normal = {0};
    dMatrix3 rotation, other_rotation;
    to_vector(dvec3_subtract(other->center_m, box->center_m), offset, 1);
    to_vector(box->size_m, size, 1);
    to_vector(other->size_m, other_size, 1);
    to_matrix(box->axes, rotation);
    to_matrix(other->axes, other_rotation);
    overlap found = {0};
    int code = 0;
    found.count = dBoxBox(origin, rotation, size, offset, other_rotation, other_size, normal,
                          &found.depth_m, &code, PAIR_CONTACTS, found.places, sizeof *found.places);
    found.normal = dvec3_scale(from_vector(normal, 1), -1);
    return found;
}

/* Deeper than a fall explains, so one was put inside the other. */
static bool is_buried(const rigid_world *world, uint32_t slot, uint32_t other, const overlap *found)
{
    double closing_m_per_s = fabs(world->loaded[slot]->velocity_m_per_s.y);
    if (other != RIGID_FIXED)
        closing_m_per_s += fabs(world->loaded[other]->velocity_m_per_s.y);
    return found->count > 0 && fabs(found->normal.y) > 0.7 &&
           found->depth_m > DEEPEST_LANDING_M + closing_m_per_s * WOLD_FLEET_STEP_S;
}

/* With no top and no underside, so that the way out is level, and not through the soil. */
static rigid_box made_endless(rigid_box box)
{
    const double x = fabs(box.axes[0].y), y = fabs(box.axes[1].y), z = fabs(box.axes[2].y);
    if (y >= x && y >= z)
        box.size_m.y = ENDLESS_M;
    else
        *(x > z ? &box.size_m.x : &box.size_m.z) = ENDLESS_M;
    return box;
}

void rigid_collide(rigid_world *world, uint32_t slot, const rigid_box *box, uint32_t other,
                   const rigid_box *other_box)
{
    if (world->contact_counts[slot] >= BODY_CONTACTS ||
        (other != RIGID_FIXED && world->contact_counts[other] >= BODY_CONTACTS))
        return;
    overlap found = find_overlap(box, other_box);
    if (is_buried(world, slot, other, &found)) {
        const rigid_box column = made_endless(*other_box);
        found = find_overlap(box, &column);
    }
    for (dContactGeom *place = found.places; place < found.places + found.count; place++) {
        to_vector(dvec3_add(from_vector(place->pos, 1), box->center_m), place->pos, 1);
        to_vector(found.normal, place->normal, 1);
        add_contact(world, slot, other, place);
    }
}

wold_result rigid_advance(rigid_world *world, const wold_log *log)
{
    /* Unlike dWorldQuickStep, it draws nothing from ODE's global random numbers. */
    const bool stepped = dWorldStep(world->world, (dReal)WOLD_FLEET_STEP_S);
    dJointGroupEmpty(world->contacts);
    world->contact_count = 0;
    for (int slot = 0; slot < WOLD_MAX_VEHICLES; slot++) {
        rigid_body *body = world->loaded[slot];
        dBodyID id = world->bodies[slot];
        if (!body)
            continue;
        body->center_m = from_vector(dBodyGetPosition(id), 1);
        for (int i = 0; i < 3; i++)
            body->axes[i] = from_vector(dBodyGetRotation(id) + i, 4);
        body->velocity_m_per_s = at_most(from_vector(dBodyGetLinearVel(id), 1), FASTEST_M_PER_S);
        body->turning_rad_per_s =
            at_most(from_vector(dBodyGetAngularVel(id), 1), FASTEST_RAD_PER_S);
        dBodyDisable(id);
        world->loaded[slot] = NULL;
    }
    return stepped ? WOLD_OK : report_no_memory(log);
}

#else

wold_result rigid_create(const wold_log *log, rigid_world **world)
{
    *world = NULL;
    report_error(log, WOLD_DIAGNOSTIC_MISSING_FEATURE, NULL,
                 "vehicles need ODE, and Wold was built without it");
    return WOLD_ERROR_UNSUPPORTED;
}

/* There is never a world to call these with. */

void rigid_destroy(rigid_world *world)
{
    (void)world;
}

void rigid_load(rigid_world *world, uint32_t slot, rigid_body *body)
{
    (void)world, (void)slot, (void)body;
}

void rigid_collide(rigid_world *world, uint32_t slot, const rigid_box *box, uint32_t other,
                   const rigid_box *other_box)
{
    (void)world, (void)slot, (void)box, (void)other, (void)other_box;
}

wold_result rigid_advance(rigid_world *world, const wold_log *log)
{
    (void)world, (void)log;
    return WOLD_ERROR_UNSUPPORTED;
}

#endif
