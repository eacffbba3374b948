/* The public calls, and the order of a step. */
#include <stdlib.h>

#include "base/report.h"
#include "sim/vehicle/machine.h"
#include "sim/vehicle/obstacles.h"

#define IDS_PER_VEHICLE (CONTACTS_PER_AXLE * WOLD_MAX_AXLES)
#define ROOT_M 3 /* by which a trunk goes on below its foot, for a vehicle that has sunk */

typedef struct berth {
    machine vehicle;
    uint32_t generation;
    bool taken;
    uint32_t first_contact_id;
    uint32_t first_obstacle, obstacle_count; /* of those that are nearby */
} berth;

struct wold_fleet {
    wold_fleet_desc desc;
    rigid_world *world;
    berth berths[WOLD_MAX_VEHICLES];
    uint32_t created_count;
    obstacle_map obstacles;
    array nearby; /* wold_obstacle */
    /* The last step's, and room for the next, so that a step that fails leaves them. */
    array contacts, reactions, next_contacts, next_reactions;
};

wold_result wold_fleet_create(const wold_fleet_desc *desc, wold_fleet **fleet)
{
    if (fleet)
        *fleet = NULL;
    wold_fleet_desc full = wold_fleet_defaults();
    TRY(desc_overlay(&full.log, &full, sizeof full, desc));
    if (!fleet || !full.soil)
        return report_null(&full.log, fleet ? "the soil" : "the place for the fleet");
    wold_fleet *made = calloc(1, sizeof *made);
    if (!made)
        return report_no_memory(&full.log);
    made->desc = full;
    obstacles_init(&made->obstacles);
    made->nearby = ARRAY_OF(wold_obstacle);
    made->contacts = made->next_contacts = ARRAY_OF(wold_contact_desc);
    made->reactions = made->next_reactions = ARRAY_OF(wold_reaction);
    const wold_result result = rigid_create(&full.log, &made->world);
    if (result == WOLD_OK)
        *fleet = made;
    else
        free(made);
    return result;
}

void wold_fleet_destroy(wold_fleet *fleet)
{
    if (!fleet)
        return;
    for (int i = 0; i < WOLD_MAX_VEHICLES; i++)
        free(fleet->berths[i].vehicle.route.points_m);
    rigid_destroy(fleet->world);
    obstacles_free(&fleet->obstacles);
    array_free(&fleet->nearby);
    array_free(&fleet->contacts);
    array_free(&fleet->reactions);
    array_free(&fleet->next_contacts);
    array_free(&fleet->next_reactions);
    free(fleet);
}

wold_result wold_fleet_set_obstacles(wold_fleet *fleet, const wold_obstacle *obstacles,
                                     uint32_t count)
{
    return fleet ? obstacles_set(&fleet->obstacles, &fleet->desc.log, obstacles, count)
                 : WOLD_ERROR_INVALID;
}

wold_result wold_vehicle_create(wold_fleet *fleet, const wold_vehicle_desc *desc,
                                wold_vehicle *vehicle)
{
    if (!fleet)
        return WOLD_ERROR_INVALID;
    if (!vehicle)
        return report_null(&fleet->desc.log, "the place for the vehicle");
    *vehicle = (wold_vehicle){0, 0};
    wold_vehicle_desc spec;
    TRY(spec_read(&fleet->desc.log, desc, &spec));
    uint32_t slot = 0;
    while (slot < WOLD_MAX_VEHICLES && fleet->berths[slot].taken)
        slot++;
    if (slot == WOLD_MAX_VEHICLES)
        return report_error(&fleet->desc.log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "a fleet may have %d vehicles", WOLD_MAX_VEHICLES);
    berth *free_berth = &fleet->berths[slot];
    machine_init(&free_berth->vehicle, &spec);
    TRY(machine_place(&free_berth->vehicle, &fleet->desc, spec.position_m, spec.rotation_deg));
    free_berth->taken = true;
    free_berth->first_contact_id =
        WOLD_FIRST_VEHICLE_CONTACT_ID | fleet->created_count++ * IDS_PER_VEHICLE;
    *vehicle = (wold_vehicle){slot, ++free_berth->generation};
    return WOLD_OK;
}

static wold_result check_vehicle(const wold_fleet *fleet, wold_vehicle vehicle)
{
    if (!fleet)
        return WOLD_ERROR_INVALID;
    if (vehicle.index >= WOLD_MAX_VEHICLES || !fleet->berths[vehicle.index].taken ||
        fleet->berths[vehicle.index].generation != vehicle.generation)
        return report_stale(&fleet->desc.log, NULL, "vehicle");
    return WOLD_OK;
}

static void end_route(machine *m)
{
    free(m->route.points_m);
    m->route = (machine_route){0};
}

wold_result wold_vehicle_destroy(wold_fleet *fleet, wold_vehicle vehicle)
{
    TRY(check_vehicle(fleet, vehicle));
    end_route(&fleet->berths[vehicle.index].vehicle);
    fleet->berths[vehicle.index].taken = false;
    return WOLD_OK;
}

wold_result wold_vehicle_place(wold_fleet *fleet, wold_vehicle vehicle, const double position_m[2],
                               float rotation_deg)
{
    TRY(check_vehicle(fleet, vehicle));
    if (!position_m)
        return report_null(&fleet->desc.log, "the position");
    return machine_place(&fleet->berths[vehicle.index].vehicle, &fleet->desc, position_m,
                         rotation_deg);
}

wold_result wold_vehicle_control(wold_fleet *fleet, wold_vehicle vehicle,
                                 const wold_controls_desc *desc)
{
    TRY(check_vehicle(fleet, vehicle));
    wold_controls_desc controls = wold_controls_defaults();
    TRY(desc_overlay(&fleet->desc.log, &controls, sizeof controls, desc));
    checker check = {&fleet->desc.log, "vehicle", WOLD_OK};
    check_range(&check, "throttle", controls.throttle, -1, 1);
    check_range(&check, "steering", controls.steering, -1, 1);
    check_range(&check, "brake", controls.brake, 0, 1);
    TRY(check.result);
    machine *m = &fleet->berths[vehicle.index].vehicle;
    end_route(m);
    m->controls = controls;
    return WOLD_OK;
}

wold_result wold_vehicle_follow(wold_fleet *fleet, wold_vehicle vehicle,
                                const wold_route_desc *desc)
{
    TRY(check_vehicle(fleet, vehicle));
    const wold_log *log = &fleet->desc.log;
    wold_route_desc route = wold_route_defaults();
    TRY(desc_overlay(log, &route, sizeof route, desc));
    if (!route.points_m)
        return report_null(log, "points_m");
    if (route.point_count > WOLD_MAX_ROUTE_POINTS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, "route",
                            "it has %u points, and may have %d", route.point_count,
                            WOLD_MAX_ROUTE_POINTS);
    if (route.point_count == 0)
        return report_error(log, WOLD_DIAGNOSTIC_BAD_VALUE, "route", "it has no points");
    checker check = {log, "route", WOLD_OK};
    check_that(&check, route.speed_m_per_s > 0 && route.speed_m_per_s <= HUGE_VALUE,
               "speed_m_per_s must be above 0, and finite");
    for (uint32_t i = 0; i < 2 * route.point_count; i++)
        check_range(&check, "a point", route.points_m[i], -WOLD_MAX_POSITION_M,
                    WOLD_MAX_POSITION_M);
    TRY(check.result);
    const size_t bytes = sizeof(double[2]) * route.point_count;
    double *points_m = malloc(bytes);
    if (!points_m)
        return report_no_memory(log);
    memcpy(points_m, route.points_m, bytes);
    route.points_m = NULL;
    machine *m = &fleet->berths[vehicle.index].vehicle;
    end_route(m);
    m->route = (machine_route){.points_m = points_m, .desc = route, .from_m = m->body.center_m};
    return WOLD_OK;
}

wold_result wold_vehicle_get_state(const wold_fleet *fleet, wold_vehicle vehicle,
                                   wold_vehicle_state *state)
{
    TRY(check_vehicle(fleet, vehicle));
    wold_vehicle_state full;
    TRY(desc_overlay(&fleet->desc.log, &full, sizeof full, state));
    const size_t size = state->struct_size;
    full = machine_state(&fleet->berths[vehicle.index].vehicle);
    full.struct_size = size;
    memcpy(state, &full, size);
    return WOLD_OK;
}

uint32_t wold_fleet_get_contacts(const wold_fleet *fleet, const wold_contact_desc **contacts,
                                 const wold_reaction **reactions)
{
    if (contacts)
        *contacts = fleet ? fleet->contacts.items : NULL;
    if (reactions)
        *reactions = fleet ? fleet->reactions.items : NULL;
    return fleet ? fleet->contacts.count : 0;
}

static uint32_t contact_count_of(const berth *b)
{
    return b->taken ? CONTACTS_PER_AXLE * b->vehicle.spec.axle_count : 0;
}

static wold_result list_contacts(wold_fleet *fleet, const wold_contact_desc *given,
                                 uint32_t given_count)
{
    const wold_log *log = &fleet->desc.log;
    uint64_t total = given_count;
    for (int i = 0; i < WOLD_MAX_VEHICLES; i++)
        total += contact_count_of(&fleet->berths[i]);
    if (total > WOLD_MAX_CONTACTS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "a step may have %d contacts, of which each axle takes %d",
                            WOLD_MAX_CONTACTS, CONTACTS_PER_AXLE);
    if (given_count > 0 && !given)
        return report_null(log, "the list of contacts");
    if (!array_resize(&fleet->next_contacts, (uint32_t)total) ||
        !array_resize(&fleet->next_reactions, (uint32_t)total))
        return report_no_memory(log);
    wold_contact_desc *contacts = fleet->next_contacts.items;
    for (uint32_t i = 0; i < given_count; i++) {
        contacts[i] = wold_contact_defaults();
        TRY(desc_overlay(log, &contacts[i], sizeof *contacts,
                         (const char *)given + i * given->struct_size));
        contacts[i].struct_size = sizeof *contacts;
        if (contacts[i].id >= WOLD_FIRST_VEHICLE_CONTACT_ID)
            return report_error(
                log, WOLD_DIAGNOSTIC_BAD_VALUE, NULL,
                "the id of contact %u must be less than WOLD_FIRST_VEHICLE_CONTACT_ID", i);
    }
    uint32_t next = given_count;
    for (const berth *b = fleet->berths; b < fleet->berths + WOLD_MAX_VEHICLES; b++) {
        if (b->taken)
            machine_list_contacts(&b->vehicle, b->first_contact_id, contacts + next);
        next += contact_count_of(b);
    }
    for (uint32_t i = 0; i < total; i++)
        *(wold_reaction *)array_at(&fleet->next_reactions, i) = wold_reaction_defaults();
    return WOLD_OK;
}

/* It reaches down beside the wheels, so that they too are stopped. */
static rigid_box bumper_box(const machine *m)
{
    return machine_hull(m, fminf(m->spec.hull_min_m[1], m->spec.wheel_radius_m / 2));
}

static wold_result find_nearby(wold_fleet *fleet)
{
    fleet->nearby.count = 0;
    for (berth *b = fleet->berths; b < fleet->berths + WOLD_MAX_VEHICLES; b++) {
        if (!b->taken)
            continue;
        const rigid_box box = bumper_box(&b->vehicle);
        b->first_obstacle = fleet->nearby.count;
        TRY(obstacles_gather(&fleet->obstacles, &fleet->desc, box.center_m.x, box.center_m.z,
                             dvec3_length(box.size_m) / 2, &fleet->nearby));
        b->obstacle_count = fleet->nearby.count - b->first_obstacle;
    }
    return WOLD_OK;
}

/* A trunk is a square post that turns a face to the nearest point of the hull, where a round one
 * would touch it. */
static rigid_box box_of(const wold_obstacle *obstacle, const rigid_box *hull)
{
    rigid_box box = {.center_m = dvec3_of(obstacle->foot_m),
                     .size_m = dvec3_of_floats(obstacle->size_m)};
    double angle = radians(obstacle->rotation_deg);
    box.center_m.y += box.size_m.y / 2;
    if (obstacle->kind == WOLD_OBSTACLE_TRUNK) {
        const dvec3 at_m = in_axes(hull->axes, (dvec3){box.center_m.x - hull->center_m.x, 0,
                                                       box.center_m.z - hull->center_m.z});
        const double x_m = fabs(at_m.x) - hull->size_m.x / 2,
                     z_m = fabs(at_m.z) - hull->size_m.z / 2;
        angle = atan2(hull->axes[2].x, hull->axes[2].z);
        if (x_m > 0 && z_m > 0)
            angle += atan2(copysign(x_m, at_m.x), copysign(z_m, at_m.z));
        box.center_m.y -= ROOT_M / 2.0;
        box.size_m = (dvec3){box.size_m.x, box.size_m.y + ROOT_M, box.size_m.x};
    }
    box.axes[0] = (dvec3){cos(angle), 0, -sin(angle)};
    box.axes[1] = (dvec3){0, 1, 0};
    box.axes[2] = (dvec3){sin(angle), 0, cos(angle)};
    return box;
}

/* With the obstacles, and with the vehicles in earlier slots. */
static void collide(wold_fleet *fleet, uint32_t slot, rigid_box hulls[WOLD_MAX_VEHICLES])
{
    const berth *b = &fleet->berths[slot];
    hulls[slot] = bumper_box(&b->vehicle);
    for (uint32_t i = 0; i < b->obstacle_count; i++) {
        const wold_obstacle *obstacle = array_at(&fleet->nearby, b->first_obstacle + i);
        if (obstacle->kind == WOLD_OBSTACLE_SAPLING || obstacle->size_m[0] == 0)
            continue;
        const rigid_box box = box_of(obstacle, &hulls[slot]);
        rigid_collide(fleet->world, slot, &hulls[slot], RIGID_FIXED, &box);
    }
    for (uint32_t other = 0; other < slot; other++)
        if (fleet->berths[other].taken &&
            2 * dvec3_length(dvec3_subtract(hulls[slot].center_m, hulls[other].center_m)) <
                dvec3_length(hulls[slot].size_m) + dvec3_length(hulls[other].size_m))
            rigid_collide(fleet->world, slot, &hulls[slot], other, &hulls[other]);
}

static wold_result move_vehicles(wold_fleet *fleet, uint32_t first_contact)
{
    rigid_box hulls[WOLD_MAX_VEHICLES];
    for (uint32_t slot = 0; slot < WOLD_MAX_VEHICLES; slot++) {
        berth *b = &fleet->berths[slot];
        if (!b->taken)
            continue;
        b->vehicle.first_contact = first_contact;
        driver_step(&b->vehicle);
        machine_find_forces(&b->vehicle, array_at(&fleet->reactions, first_contact),
                            b->obstacle_count ? array_at(&fleet->nearby, b->first_obstacle) : NULL,
                            b->obstacle_count);
        rigid_load(fleet->world, slot, &b->vehicle.body);
        collide(fleet, slot, hulls);
        first_contact += contact_count_of(b);
    }
    TRY(rigid_advance(fleet->world, &fleet->desc.log));
    for (berth *b = fleet->berths; b < fleet->berths + WOLD_MAX_VEHICLES; b++)
        if (b->taken)
            machine_finish_step(&b->vehicle, array_at(&fleet->reactions, b->vehicle.first_contact));
    return WOLD_OK;
}

static void swap(array *a, array *b)
{
    const array held = *a;
    *a = *b;
    *b = held;
}

wold_result wold_fleet_step(wold_fleet *fleet, const wold_contact_desc *contacts, uint32_t count)
{
    if (!fleet)
        return WOLD_ERROR_INVALID;
    TRY(list_contacts(fleet, contacts, count));
    TRY(find_nearby(fleet));
    TRY(wold_soil_step(fleet->desc.soil, fleet->next_contacts.items, fleet->next_contacts.count,
                       STEP_S, fleet->next_reactions.items));
    swap(&fleet->contacts, &fleet->next_contacts);
    swap(&fleet->reactions, &fleet->next_reactions);
    obstacles_age(&fleet->obstacles);
    return move_vehicles(fleet, count);
}
