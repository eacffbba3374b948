/* Times wold_soil_step at 120 Hz on generated hills, by the thread's CPU clock, and prints a line
 * of JSON for each run:
 * - one six-wheeled vehicle's contacts over 10 km, after which every rut must still be there;
 * - sixteen such vehicles, on firm ground and in deep mud.
 *
 * Each wheel is a mass on a spring, given by its pose, as a host with its own physics gives it. */
#define _POSIX_C_SOURCE 200809L

#include <wold/soil.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    HERTZ = 120,
    WHEELS = 6,
    CONTACTS = WHEELS + 1, /* and the chassis */
    FLEET = 16,
    JOURNEY_M = 10000,
    STRETCH_M = 100,
    JOURNEY_M_PER_S = 10,
    STRETCH_STEPS = STRETCH_M * HERTZ / JOURNEY_M_PER_S,
    REPEATS = 9
};

#define STEP_S (1.0 / HERTZ)
#define WHEEL_KG 100.0
#define SPRUNG_KG 900.0 /* on each wheel */

typedef struct convoy {
    wold_soil *soil;
    const wold_heightfield *field;
    uint32_t count; /* of contacts */
    double sprung_m[FLEET * CONTACTS], sprung_m_per_s[FLEET * CONTACTS];
    wold_contact_desc contacts[FLEET * CONTACTS];
    wold_reaction reactions[FLEET * CONTACTS];
    double worst_us;
} convoy;

typedef struct buffer {
    char *bytes;
    size_t size, capacity;
} buffer;

static void check(bool holds)
{
    if (!holds)
        exit(EXIT_FAILURE);
}

static double thread_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static wold_soil *make_soil(const wold_heightfield *field, float wetness)
{
    wold_soil_desc desc = wold_soil_defaults();
    desc.heightfield = field;
    desc.wetness = wetness;
    wold_soil *soil = NULL;
    check(wold_soil_create(&desc, &soil) == WOLD_OK);
    return soil;
}

/* Each heads its own way, so that none follows the grid or another's ruts. */
static void line_up(convoy *run, uint32_t vehicles, float speed_m_per_s)
{
    run->count = vehicles * CONTACTS;
    for (uint32_t i = 0; i < run->count; i++) {
        const uint32_t vehicle = i / CONTACTS;
        const uint32_t part = i % CONTACTS;
        const uint32_t axle = part / 2;
        const wold_transform body = wold_transform_make(
            (double[]){-37.0 * vehicle, 0, 0}, (float[]){0, 20 + 3 * (float)vehicle, 0}, NULL);
        const wold_transform hub =
            wold_transform_make((double[]){part % 2 ? 1 : -1, 0, -2 + 1.8 * axle}, NULL, NULL);
        wold_contact_desc *contact = &run->contacts[i];
        *contact = wold_contact_defaults();
        contact->id = i;
        contact->transform = part < WHEELS ? wold_transform_combine(&body, &hub) : body;
        contact->size_m[0] = 0.4F;
        contact->spin_rad_per_s = -1.1F * speed_m_per_s / 0.55F;
        if (part == WHEELS) {
            contact->shape = WOLD_CONTACT_BOX;
            memcpy(contact->size_m, (float[]){1.2F, 0.3F, 5}, sizeof contact->size_m);
        }
        for (int axis = 0; axis < 3; axis++)
            contact->velocity_m_per_s[axis] = -speed_m_per_s * body.basis[6 + axis];
        double *position_m = contact->transform.position_m;
        check(wold_heightfield_height(run->field, position_m[0], position_m[2], &position_m[1]));
        position_m[1] += 0.55;
        run->sprung_m[i] = position_m[1];
        run->sprung_m_per_s[i] = 0;
        run->reactions[i] = wold_reaction_defaults();
    }
}

static void move(convoy *run, uint32_t i)
{
    wold_contact_desc *contact = &run->contacts[i];
    double *position_m = contact->transform.position_m;
    float *velocity = contact->velocity_m_per_s;
    if (contact->shape == WOLD_CONTACT_WHEEL) {
        const double spring_n = 1e5 * (position_m[1] - run->sprung_m[i]) +
                                6000 * (velocity[1] - run->sprung_m_per_s[i]);
        const double lift_n = run->reactions[i].force_n[1] - 9.81 * (WHEEL_KG + SPRUNG_KG);
        velocity[1] += (float)((lift_n - spring_n) / WHEEL_KG * STEP_S);
        run->sprung_m_per_s[i] += spring_n / SPRUNG_KG * STEP_S;
        run->sprung_m[i] += run->sprung_m_per_s[i] * STEP_S;
    } else {
        /* Its belly is level with the middle hubs. */
        position_m[1] =
            0.15 + (contact[-3].transform.position_m[1] + contact[-4].transform.position_m[1]) / 2;
    }
    for (int axis = 0; axis < 3; axis++)
        position_m[axis] += velocity[axis] * STEP_S;
}

/* Returns the mean time of a step. */
static double drive(convoy *run, int steps)
{
    double total_us = 0;
    for (int step = 0; step < steps; step++) {
        const double start_us = thread_us();
        check(wold_soil_step(run->soil, run->contacts, run->count, STEP_S, run->reactions) ==
              WOLD_OK);
        const double step_us = thread_us() - start_us;
        total_us += step_us;
        run->worst_us = fmax(run->worst_us, step_us);
        for (uint32_t i = 0; i < run->count; i++)
            move(run, i);
    }
    return total_us / steps;
}

static double depth_at(wold_soil *soil, const double place_m[2])
{
    wold_soil_sample sample = wold_soil_sample_defaults();
    check(wold_soil_sample_at(soil, place_m[0], place_m[1], &sample));
    return sample.base_y_m - sample.y_m;
}

static void append(void *user, const void *bytes, size_t size)
{
    buffer *file = user;
    if (file->size + size > file->capacity) {
        file->capacity = 2 * (file->size + size);
        char *larger = realloc(file->bytes, file->capacity);
        check(larger);
        file->bytes = larger;
    }
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

/* A point of the left rut in each metre, and its depth once the vehicle had passed. */
typedef struct logbook {
    double places_m[JOURNEY_M][2], depths_m[JOURNEY_M];
} logbook;

static int count_kept(wold_soil *soil, const logbook *log)
{
    int kept = 0;
    for (int i = 0; i < JOURNEY_M; i++)
        kept += log->depths_m[i] > 0.01 && depth_at(soil, log->places_m[i]) == log->depths_m[i];
    return kept;
}

static void travel(convoy *run, logbook *log)
{
    const int lag_m = 8;
    for (int metre = 0; metre < JOURNEY_M + lag_m; metre++) {
        drive(run, HERTZ / JOURNEY_M_PER_S);
        if (metre < JOURNEY_M) {
            log->places_m[metre][0] = run->contacts[0].transform.position_m[0];
            log->places_m[metre][1] = run->contacts[0].transform.position_m[2];
        }
        if (metre >= lag_m)
            log->depths_m[metre - lag_m] = depth_at(run->soil, log->places_m[metre - lag_m]);
    }
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A new soil's first stretch and the old one's next take turns, so that both meet the same noise
 * from the machine. These are their medians. */
static void compare_stretches(convoy *old, convoy *fresh, double times_us[2])
{
    double samples_us[2][REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        *fresh = (convoy){.soil = make_soil(old->field, 0.4F), .field = old->field};
        line_up(fresh, 1, JOURNEY_M_PER_S);
        samples_us[0][i] = drive(fresh, STRETCH_STEPS);
        samples_us[1][i] = drive(old, STRETCH_STEPS);
        wold_soil_destroy(fresh->soil);
    }
    for (int i = 0; i < 2; i++) {
        qsort(samples_us[i], REPEATS, sizeof(double), ascending);
        times_us[i] = samples_us[i][REPEATS / 2];
    }
}

static void journey(convoy runs[2], const wold_heightfield *field, logbook *log)
{
    convoy *run = runs;
    *run = (convoy){.soil = make_soil(field, 0.4F), .field = field};
    line_up(run, 1, JOURNEY_M_PER_S);
    travel(run, log);
    wold_soil_info info = wold_soil_info_defaults();
    check(wold_soil_describe(run->soil, &info) == WOLD_OK);
    buffer file = {0};
    check(wold_soil_save(run->soil, append, &file) == WOLD_OK);
    wold_soil *loaded = make_soil(field, 0.4F);
    const double start_us = thread_us();
    check(wold_soil_load(loaded, file.bytes, file.size) == WOLD_OK);
    const double load_us = thread_us() - start_us;
    double times_us[2];
    compare_stretches(run, &runs[1], times_us);

    /* It returns over its own rut without touching it, which wakes every block again. */
    wold_contact_desc hovering = wold_contact_defaults();
    hovering.transform.position_m[1] = 1000;
    for (int i = JOURNEY_M; i-- > 0;) {
        hovering.transform.position_m[0] = log->places_m[i][0];
        hovering.transform.position_m[2] = log->places_m[i][1];
        check(wold_soil_step(run->soil, &hovering, 1, 0.1, NULL) == WOLD_OK);
    }
    printf("{\"run\": \"journey\", \"first_100_m_us\": %.1f, \"after_10_km_us\": %.1f, "
           "\"worst_step_us\": %.0f, \"active_blocks\": %u, \"sleeping_blocks\": %u, "
           "\"sleeping_mb\": %.1f, \"file_mb\": %.1f, \"load_ms\": %.0f, \"rut_points\": %d, "
           "\"kept_on_return\": %d, \"kept_after_loading\": %d}\n",
           times_us[0], times_us[1], run->worst_us, info.active_blocks, info.sleeping_blocks,
           (double)info.sleeping_bytes / 1e6, (double)file.size / 1e6, load_us / 1e3, JOURNEY_M,
           count_kept(run->soil, log), count_kept(loaded, log));
    free(file.bytes);
    wold_soil_destroy(loaded);
    wold_soil_destroy(run->soil);
}

static void fleet(convoy *run, const wold_heightfield *field, float wetness, float speed_m_per_s)
{
    *run = (convoy){.soil = make_soil(field, wetness), .field = field};
    line_up(run, FLEET, speed_m_per_s);
    drive(run, 2 * HERTZ);
    run->worst_us = 0;
    const double step_us = drive(run, 5 * HERTZ);
    printf("{\"run\": \"fleet\", \"wetness\": %g, \"speed_m_per_s\": %g, \"sinkage_m\": %.2f, "
           "\"step_us\": %.0f, \"worst_step_us\": %.0f, \"share_of_a_core\": %.3f}\n",
           wetness, speed_m_per_s, run->reactions[WHEELS - 1].sinkage_m, step_us, run->worst_us,
           step_us * HERTZ / 1e6);
    wold_soil_destroy(run->soil);
}

int main(int argc, char **argv)
{
    wold_fractal_desc hills = wold_fractal_defaults();
    hills.high_m = 25;
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = 16385;
    desc.fractal = &hills;
    wold_heightfield *field = NULL;
    check(wold_heightfield_create(&desc, &field) == WOLD_OK);
    convoy *runs = malloc(2 * sizeof *runs);
    logbook *log = calloc(1, sizeof *log);
    check(runs && log);
    if (argc < 2 || strcmp(argv[1], "journey") == 0)
        journey(runs, field, log);
    if (argc < 2 || strcmp(argv[1], "fleet") == 0) {
        fleet(runs, field, 0, 10);
        fleet(runs, field, 0, 25);
        fleet(runs, field, 0.7F, 5);
        fleet(runs, field, 1, 2);
    }
    free(log);
    free(runs);
    wold_heightfield_destroy(field);
    return 0;
}
