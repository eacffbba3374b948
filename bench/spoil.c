/* Times wold_spoil_step at 120 Hz behind six-wheeled vehicles at full throttle, and prints a line
 * of JSON for each run. The worker's time is the process's, less this thread's. */
#define _POSIX_C_SOURCE 200809L

#include <wold/spoil.h>
#include <wold/vehicle.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    UNTIMED_STEPS = 8 * 120, /* until there are about as many lumps as there will be */
    TIMED_STEPS = 4 * 120
};

static void check(wold_result result)
{
    if (result != WOLD_OK)
        exit(EXIT_FAILURE);
}

static double clock_us(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double worker_us(void)
{
    return clock_us(CLOCK_PROCESS_CPUTIME_ID) - clock_us(CLOCK_THREAD_CPUTIME_ID);
}

static wold_fleet *start_fleet(wold_soil *soil, int vehicles)
{
    wold_fleet_desc desc = wold_fleet_defaults();
    desc.soil = soil;
    wold_fleet *fleet = NULL;
    check(wold_fleet_create(&desc, &fleet));
    wold_vehicle_desc lorry = wold_vehicle_defaults(3);
    wold_controls_desc controls = wold_controls_defaults();
    controls.throttle = 1;
    controls.differential_lock = true;
    for (int i = 0; i < vehicles; i++) {
        wold_vehicle vehicle;
        lorry.position_m[0] = 12.0 * i;
        check(wold_vehicle_create(fleet, &lorry, &vehicle));
        check(wold_vehicle_control(fleet, vehicle, &controls));
    }
    return fleet;
}

/* Gives the time that the spoil took on this thread. */
static double drive(wold_fleet *fleet, wold_spoil *spoil, int steps)
{
    double total_us = 0;
    for (int step = 0; step < steps; step++) {
        check(wold_fleet_step(fleet, NULL, 0));
        const wold_contact_desc *contacts = NULL;
        const wold_reaction *reactions = NULL;
        const uint32_t count = wold_fleet_get_contacts(fleet, &contacts, &reactions);
        total_us -= clock_us(CLOCK_THREAD_CPUTIME_ID);
        check(wold_spoil_step(spoil, contacts, count, WOLD_FLEET_STEP_S, reactions));
        total_us += clock_us(CLOCK_THREAD_CPUTIME_ID);
    }
    return total_us;
}

static void measure(const char *name, wold_soil_kind kind, float wetness, int vehicles)
{
    const wold_soil_material material = wold_soil_material_defaults(kind);
    wold_soil_desc ground = wold_soil_defaults();
    ground.material = &material;
    ground.wetness = wetness;
    wold_spoil_desc desc = wold_spoil_defaults();
    check(wold_soil_create(&ground, &desc.soil));
    wold_spoil *spoil = NULL;
    check(wold_spoil_create(&desc, &spoil));
    wold_fleet *fleet = start_fleet(desc.soil, vehicles);
    drive(fleet, spoil, UNTIMED_STEPS);
    const double worker_start_us = worker_us();
    const double caller_us = drive(fleet, spoil, TIMED_STEPS);
    printf("{\"run\": \"%s\", \"vehicles\": %d, \"lumps\": %u, \"clods\": %u, \"caller_us\": %.0f, "
           "\"worker_us\": %.0f}\n",
           name, vehicles, wold_spoil_read(spoil, WOLD_PIECE_LUMP, NULL, 0),
           wold_spoil_read(spoil, WOLD_PIECE_CLOD, NULL, 0), caller_us / TIMED_STEPS,
           (worker_us() - worker_start_us) / TIMED_STEPS);
    wold_fleet_destroy(fleet);
    wold_spoil_destroy(spoil);
    wold_soil_destroy(desc.soil);
}

int main(void)
{
    for (int vehicles = 1; vehicles <= 16; vehicles *= 16) {
        measure("damp loam", WOLD_SOIL_SANDY_LOAM, 0.5F, vehicles);
        measure("stuck in mud", WOLD_SOIL_MUD, 0.7F, vehicles);
    }
    return 0;
}
