/* Times wold_fleet_step, with the soil's share, and prints one line of JSON for each trial.
 *
 * Usage: vehicles [fleet | stuck | distance] */
#define _POSIX_C_SOURCE 200809L

#include <wold/vehicle.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    FLEET_SIZE = 16,
    STEPS_PER_S = 120,
    FLEET_S = 30
};

#define DAMP 0.5F
#define SOAKED 1.0F
#define STRETCH_M 100
#define JOURNEY_M 10000

typedef struct trial {
    wold_heightfield *field;
    wold_soil *soil;
    wold_fleet *fleet;
} trial;

static void check(wold_result result)
{
    if (result != WOLD_OK)
        exit(EXIT_FAILURE); /* the log has said why */
}

static double process_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Gentle hills of loam. Soaked, it is the deep mud. */
static trial begin(float wetness)
{
    trial made;
    wold_fractal_desc hills = wold_fractal_defaults();
    hills.high_m = 12;
    hills.hill_m = 300;
    wold_heightfield_desc field = wold_heightfield_defaults();
    field.width = field.height = 16385;
    field.fractal = &hills;
    check(wold_heightfield_create(&field, &made.field));
    wold_soil_desc soil = wold_soil_defaults();
    soil.heightfield = made.field;
    soil.wetness = wetness;
    check(wold_soil_create(&soil, &made.soil));
    wold_fleet_desc fleet = wold_fleet_defaults();
    fleet.soil = made.soil;
    check(wold_fleet_create(&fleet, &made.fleet));
    return made;
}

static void end(const trial *t)
{
    wold_fleet_destroy(t->fleet);
    wold_soil_destroy(t->soil);
    wold_heightfield_destroy(t->field);
}

/* It heads north-north-east, across the soil's grid. */
static wold_vehicle send_truck(const trial *t, double x_m)
{
    wold_vehicle truck;
    wold_vehicle_desc desc = wold_vehicle_defaults(3);
    desc.position_m[0] = x_m;
    desc.rotation_deg = -20;
    check(wold_vehicle_create(t->fleet, &desc, &truck));
    wold_route_desc route = wold_route_defaults();
    route.points_m = (const double[]){x_m + 4000, -11000};
    route.point_count = 1;
    check(wold_vehicle_follow(t->fleet, truck, &route));
    return truck;
}

static wold_vehicle_state state_of(const trial *t, wold_vehicle truck)
{
    wold_vehicle_state state = wold_vehicle_state_defaults();
    check(wold_vehicle_get_state(t->fleet, truck, &state));
    return state;
}

static void time_fleet(float wetness)
{
    const trial t = begin(wetness);
    wold_vehicle trucks[FLEET_SIZE];
    for (int i = 0; i < FLEET_SIZE; i++)
        trucks[i] = send_truck(&t, 40.0 * i);
    const double start_ms = process_ms();
    for (int i = 0; i < FLEET_S * STEPS_PER_S; i++)
        check(wold_fleet_step(t.fleet, NULL, 0));
    const double step_ms = (process_ms() - start_ms) / (FLEET_S * STEPS_PER_S);
    double distance_m = 0, sinkage_m = 0;
    int stuck = 0;
    for (int i = 0; i < FLEET_SIZE; i++) {
        const wold_vehicle_state state = state_of(&t, trucks[i]);
        distance_m += state.distance_m / FLEET_SIZE;
        sinkage_m += state.wheels[5].sinkage_m / FLEET_SIZE;
        stuck += state.stuck && state.slip > 0.9F;
    }
    printf("{\"vehicles\": %d, \"step_ms\": %.3f, \"cores\": %.3f, \"distance_m\": %.1f, "
           "\"rut_m\": %.3f, \"stuck_and_spinning\": %d}\n",
           FLEET_SIZE, step_ms, step_ms * STEPS_PER_S / 1000, distance_m, sinkage_m, stuck);
    end(&t);
}

typedef struct stopwatch {
    double ms;
    long steps;
} stopwatch;

static void drive(const trial *t, wold_vehicle truck, double until_m, stopwatch *watch)
{
    const double start_ms = process_ms();
    for (wold_vehicle_state state = state_of(t, truck); state.distance_m < until_m;
         watch->steps++) {
        check(wold_fleet_step(t->fleet, NULL, 0));
        state = state_of(t, truck);
        if (state.stuck) {
            (void)fprintf(stderr, "the truck is stuck after %.0f m\n", state.distance_m);
            exit(EXIT_FAILURE);
        }
    }
    watch->ms += process_ms() - start_ms;
}

/* A second truck drives its first stretch in a new soil while the first drives its last. They take
 * turns, so that the machine's moods fall on both alike. */
static void time_distance(void)
{
    const trial old = begin(DAMP), young = begin(DAMP);
    const wold_vehicle veteran = send_truck(&old, 0), novice = send_truck(&young, 0);
    stopwatch journey = {0}, last = {0}, first = {0};
    drive(&old, veteran, JOURNEY_M, &journey);
    for (int metre = 1; metre <= STRETCH_M; metre++) {
        drive(&young, novice, metre, &first);
        drive(&old, veteran, JOURNEY_M + metre, &last);
    }
    const double first_us = 1000 * first.ms / (double)first.steps,
                 last_us = 1000 * last.ms / (double)last.steps;
    printf("{\"first_100_m_step_us\": %.1f, \"after_10_km_step_us\": %.1f, \"ratio\": %.3f}\n",
           first_us, last_us, last_us / first_us);
    end(&old);
    end(&young);
}

int main(int count, char **arguments)
{
    const bool fleet = count < 2 || strcmp(arguments[1], "fleet") == 0;
    const bool stuck = count < 2 || strcmp(arguments[1], "stuck") == 0;
    const bool distance = count < 2 || strcmp(arguments[1], "distance") == 0;
    if (!fleet && !stuck && !distance) {
        (void)fprintf(stderr, "Usage: vehicles [fleet | stuck | distance]\n");
        return EXIT_FAILURE;
    }
    if (fleet)
        time_fleet(DAMP);
    if (stuck)
        time_fleet(SOAKED);
    if (distance)
        time_distance();
    return EXIT_SUCCESS;
}
