/* Flights over a terrain that is never all in memory, on Wold's own thread and on a host's. */
#include "land.h"

#include <stdatomic.h>
#include <threads.h>

static const grid continent = {16385, 16385, 2, 2};

static void generate_continent(land *l)
{
    wold_fractal_desc hills = wold_fractal_defaults();
    hills.seed = 6;
    land_generate(l, continent, &hills);
}

/* From corner to corner as `progress` goes from 0 to 1, weaving, and at 3 to 300 m. It looks level,
 * so that each column of the picture is an upright plane. */
static void fly_to(land *l, double progress)
{
    const double along_m = 32000 * (progress - 0.5);
    const dvec3 eye = land_above(l, along_m, 0.9 * along_m + 900 * sin(40 * progress),
                                 30 * pow(10, sin(57 * progress)));
    diorama_look(l->d, eye, dvec3_add(eye, direction_towards(135 + 100 * sin(23 * progress), 0)));
}

/* Up such a column the ground can only recede, so a pixel that is farther than the one above it
 * looks through a crack: at the sky, or at other ground. */
static size_t count_cracks(const stage_frame *frame)
{
    size_t count = 0;
    for (size_t pixel = frame->width; pixel < frame->pixel_count; pixel++)
        count += frame->depth[pixel] > 1.002F * frame->depth[pixel - frame->width];
    return count;
}

typedef struct logbook {
    uint64_t loaded, missing, ground_pixels, pixels;
    uint64_t most_bytes;
} logbook;

static void check_frame(land *l, logbook *log)
{
    stage_frame frame = land_draw(l, LIVE);
    diorama_record(l->d, "pixels in cracks", (double)count_cracks(&frame), 0);
    diorama_record(l->d, "memory over the budget",
                   (double)frame.stats.terrain_memory_bytes / (l->landscape.memory_mb * 1e6), 1);
    assert_true(frame.stats.terrain_memory_bytes > 0);
    log->loaded += frame.stats.chunks_loaded;
    log->missing += frame.stats.chunks_missing;
    log->ground_pixels += stage_covered_pixels(&frame);
    log->pixels += frame.pixel_count;
    if (frame.stats.device_memory_bytes > log->most_bytes)
        log->most_bytes = frame.stats.device_memory_bytes;
    stage_frame_free(&frame);
}

static logbook fly(land *l, double from, double to, int frames)
{
    logbook log = {0};
    for (int i = 0; i < frames; i++) {
        const double progress = from + (to - from) * i / (frames - 1);
        diorama_case(l->d, "at %.4f of the way, with %u MB", progress, l->landscape.memory_mb);
        fly_to(l, progress);
        check_frame(l, &log);
    }
    assert_true(log.ground_pixels > log.pixels / 3);
    return log;
}

static void a_flight_that_waits_shows_no_crack(void **state)
{
    land *l = *state;
    generate_continent(l);
    stage_resize(l->s, 321, 181);
    const logbook log = fly(l, 0, 1, 30);
    assert_true(log.loaded > 30);
    assert_int_equal(log.missing, 0);
}

static void a_flight_that_outruns_its_ground_shows_no_crack(void **state)
{
    land *l = *state;
    generate_continent(l);
    stage_resize(l->s, 321, 181);
    l->landscape.waits = false;
    l->landscape.cell_px = 6;
    fly(l, 0.2, 0.5, 40);
}

/* Its long lens asks for more detail than either budget holds. */
static void memory_stays_within_the_budget(void **state)
{
    land *l = *state;
    generate_continent(l);
    l->d->camera.fov_y_deg = 6;
    l->landscape.cell_px = 24;
    fly_to(l, 0.1);
    assert_true((double)land_stats(l, LIVE).terrain_memory_bytes >
                1.5e6 * WOLD_MIN_TERRAIN_MEMORY_MB);
    l->landscape.memory_mb = WOLD_MIN_TERRAIN_MEMORY_MB * 3 / 2;
    fly(l, 0.1, 0.101, 2);
    l->landscape.memory_mb = WOLD_MIN_TERRAIN_MEMORY_MB;
    const logbook early = fly(l, 0.101, 0.11, 6), late = fly(l, 0.11, 0.3, 6);
    assert_true(late.most_bytes <= early.most_bytes + 1048576);

    /* It is far ground that gets coarser. */
    diorama_look(l->d, land_above(l, 40, 40, 20), land_above(l, 0, 0, 0));
    stage_frame frame = land_draw(l, LIVE);
    const size_t middle = middle_pixel(&frame);
    assert_near(diorama_distance(l->d, &frame, middle),
                land_cast(l, diorama_ray(l->d, middle), NULL), 0.01);
    stage_frame_free(&frame);
}

/* The most by which the ground has moved since the frame before, in pixels at its distance. Where
 * that frame's depth is too steep to interpolate, it is left out. */
static double largest_pop_px(const land *l, const stage_frame *now, const stage_frame *before,
                             const wold_camera_desc *camera_before)
{
    double largest_px = 0;
    size_t compared = 0;
    for (size_t pixel = 0; pixel < now->pixel_count; pixel++) {
        const spot then = land_project(l, camera_before, diorama_point(l->d, now, pixel));
        const double depth_m = depth_at(before, then), pixel_m = diorama_pixel_m(l->d, depth_m);
        bool is_gentle = true;
        for (int side = 0; side < 4; side++) {
            const spot beside = {then.column + (side & 1 ? 1 : -1), then.row + (side & 2 ? 1 : -1),
                                 0};
            is_gentle &= fabs(depth_at(before, beside) - depth_m) < 1.5 * pixel_m;
        }
        if (is_gentle)
            largest_px = fmax(largest_px, fabs(then.depth_m - depth_m) / pixel_m);
        compared += is_gentle;
    }
    assert_true(compared > now->pixel_count / 4);
    return largest_px;
}

/* A dive through two levels, by 1% of the height in each frame. Cells are so large that a level
 * which came at once would move the ground by several pixels, however slow the dive. */
static void dive(land *l, void (*between_frames)(void))
{
    generate_continent(l);
    l->landscape.cell_px = 64;
    l->d->camera.fov_y_deg = 3;
    stage_frame before = {0};
    wold_camera_desc camera_before = l->d->camera;
    for (int i = 0; i < 140; i++) {
        diorama_case(l->d, "frame %d", i);
        const double height_m = 1600 * pow(0.99, i);
        const dvec3 target = land_above(l, 5000, -3000, 0);
        diorama_look(l->d, dvec3_add(target, (dvec3){height_m / 4, height_m, 0}), target);
        stage_frame now = land_draw(l, LIVE);
        if (i > 0)
            diorama_record(l->d, "a pop, in pixels",
                           largest_pop_px(l, &now, &before, &camera_before), 0.5);
        stage_frame_free(&before);
        before = now;
        camera_before = l->d->camera;
        if (between_frames)
            between_frames();
    }
    stage_frame_free(&before);
}

static void a_dive_that_waits_shows_no_pop(void **state)
{
    dive(*state, NULL);
}

/* A host's job system: a thread for each job, or none. */
static struct {
    atomic_bool is_inline, is_held;
    atomic_int delay_ms, started, finished, reads;
} host;

typedef struct errand {
    void (*job)(void *data);
    void *data;
} errand;

static void sleep_ms(int ms)
{
    (void)thrd_sleep(&(struct timespec){.tv_nsec = ms * 1000000L}, NULL);
}

static int run_errand(void *argument)
{
    const errand e = *(errand *)argument;
    free(argument);
    while (host.is_held)
        sleep_ms(1);
    sleep_ms(host.delay_ms);
    e.job(e.data);
    host.finished++;
    return 0;
}

static void start_job(void *user, void (*job)(void *data), void *data)
{
    assert_ptr_equal(user, &host);
    host.started++;
    if (host.is_inline) {
        job(data);
        host.finished++;
        return;
    }
    errand *e = malloc(sizeof *e);
    *e = (errand){job, data};
    thrd_t thread;
    assert_int_equal(thrd_create(&thread, run_errand, e), thrd_success);
    assert_int_equal(thrd_detach(thread), thrd_success);
}

static void finish_jobs(void)
{
    host.is_held = false;
    while (host.finished < host.started)
        sleep_ms(1);
}

static int open_with_host(void **state)
{
    stage *s = calloc(1, sizeof *s);
    *state = s;
    if (!s)
        return 1;
    wold_renderer_desc desc = stage_renderer_desc(s);
    desc.start_job = start_job;
    desc.job_user = &host;
    return wold_renderer_create(&desc, &s->renderer) != WOLD_OK;
}

static int host_strike(void **state)
{
    finish_jobs();
    host.is_inline = false;
    host.delay_ms = 0;
    return land_strike(state);
}

#define host_test(function) cmocka_unit_test_setup_teardown(function, land_set, host_strike)

static void inline_and_slow_jobs_give_the_same_frames(void **state)
{
    land *l = *state;
    generate_continent(l);
    stage_frame frames[2];
    for (int slow = 0; slow < 2; slow++) {
        host.is_inline = !slow;
        host.delay_ms = 5 * slow;
        const int started = host.started;
        land_use_view(l, NULL);
        fly(l, 0.5, 0.51, 4);
        frames[slow] = land_draw(l, LIVE);
        assert_true(host.started > started);
    }
    assert_memory_equal(frames[0].depth, frames[1].depth, frames[0].pixel_count * sizeof(float));
    stage_frame_free(&frames[0]);
    stage_frame_free(&frames[1]);
}

static void finish_jobs_and_hold_the_next(void)
{
    finish_jobs();
    host.is_held = true;
}

static void a_dive_whose_jobs_take_a_frame_shows_no_pop(void **state)
{
    land *l = *state;
    l->landscape.waits = false;
    dive(l, finish_jobs_and_hold_the_next);
}

static void frames_go_on_while_jobs_are_stuck_and_then_catch_up(void **state)
{
    land *l = *state;
    generate_continent(l);
    stage_resize(l->s, 321, 181);
    l->landscape.waits = false;
    fly_to(l, 0.3);
    assert_int_equal(land_stats(l, LIVE).chunks_missing, 0);
    finish_jobs_and_hold_the_next();
    logbook log = fly(l, 0.3, 0.6, 8);
    assert_true(log.missing > 0);

    diorama_case(l->d, "catching up");
    for (int i = 0; log.missing > 0; i++) {
        assert_true(i < 200);
        finish_jobs_and_hold_the_next();
        log.missing = 0;
        check_frame(l, &log);
    }
    finish_jobs();
}

static void read_waves(void *user, const wold_height_window *window, float *heights_m)
{
    (void)user;
    host.reads++;
    for (uint32_t row = 0; row < window->rows; row++)
        for (uint32_t column = 0; column < window->columns; column++)
            *heights_m++ = 20 * sinf((float)(window->column + column * window->step) / 40);
}

static void start_slow_jobs(land *l)
{
    wold_heightfield_desc waves = wold_heightfield_defaults();
    waves.read = read_waves;
    waves.range_m[0] = -20;
    waves.range_m[1] = 20;
    host.delay_ms = 0;
    land_create(l, continent, waves);
    land_use_view(l, NULL);
    l->landscape.waits = false;
    fly_to(l, 0.1);
    land_stats(l, LIVE);
    finish_jobs_and_hold_the_next();
    fly_to(l, 0.9);
    land_stats(l, LIVE);
    assert_true(host.started > host.finished);
    host.delay_ms = 30;
    host.is_held = false;
}

static void anything_may_be_destroyed_while_jobs_are_in_flight(void **state)
{
    land *l = *state;
    start_slow_jobs(l);
    wold_view_destroy(land_use_view(l, NULL));

    start_slow_jobs(l);
    land_shape(l, (grid){9, 9, 2, 2}, level_ground);
    const int reads_of_replaced = host.reads;
    finish_jobs();
    assert_int_equal(host.reads, reads_of_replaced);
    diorama_look(l->d, (dvec3){0, 3, 0}, (dvec3){0});
    l->landscape.waits = true;
    for (int i = 0; i < 3; i++) {
        stage_frame frame = land_draw(l, LIVE); /* what the old jobs bring must not show */
        assert_near(frame.depth[middle_pixel(&frame)], 3, 0.001);
        stage_frame_free(&frame);
        finish_jobs();
    }

    start_slow_jobs(l);
    wold_scene_destroy(l->s->scene);
    wold_heightfield_destroy(l->field);
    l->s->scene = NULL;
    l->field = NULL;
    /* The host may now free what `read` uses. */
    const int reads = host.reads;
    finish_jobs();
    assert_int_equal(host.reads, reads);
}

static void scatters_die_with_their_heightfield_and_keep_their_meshes(void **state)
{
    land *l = *state;
    wold_scene *scene = l->s->scene;
    const wold_diagnostic_id stale = WOLD_DIAGNOSTIC_STALE_HANDLE;
    land_shape(l, (grid){65, 65, 2, 2}, level_ground);
    assert_ptr_equal(wold_scene_heightfield(scene), l->field);
    wold_plant_part part = post_of(l, 1, 1);
    wold_scatter_desc desc = scatter_of(&part, 1, 0.01F);
    wold_scatter old, young;
    assert_ok(wold_scatter_create(scene, &desc, &old));
    assert_ok(wold_scatter_destroy(scene, old));
    assert_ok(wold_scatter_create(scene, &desc, &young));
    wold_transform place;
    assert_int_equal(wold_scatter_count(scene, old), 0);
    stage_expect_error(l->s, wold_scatter_destroy(scene, old), stale);
    stage_expect_error(l->s, wold_scatter_get_plant(scene, old, 0, &place), stale);
    const uint32_t count = wold_scatter_count(scene, young);
    stage_expect_error(l->s, wold_scatter_get_plant(scene, young, count, &place),
                       WOLD_DIAGNOSTIC_BAD_INDEX);

    assert_ok(wold_mesh_destroy(l->s->renderer, part.mesh));
    assert_ok(wold_material_destroy(l->s->renderer, part.material));
    stage_expect_error(l->s, wold_scatter_create(scene, &desc, NULL), stale);
    land_lay(l);
    assert_int_equal(wold_scatter_count(scene, young), count);
    diorama_look(l->d, (dvec3){0, 3, 0}, (dvec3){0, 0, -20});
    l->landscape.impostor_px = 0;
    stage_frame frame = land_draw(l, STILL);
    assert_true(pixels_with_id(&frame, PLANT_ID) > 20);
    stage_frame_free(&frame);

    land_shape(l, (grid){65, 65, 2, 2}, level_ground);
    assert_int_equal(wold_scatter_count(scene, young), 0);
    assert_int_equal(land_stats(l, LIVE).plants, 0);
    l->terrain.heightfield = NULL;
    assert_ok(wold_scene_set_terrain(scene, &l->terrain));
    assert_null(wold_scene_heightfield(scene));
    assert_int_equal(land_stats(l, LIVE).terrain_triangles, 0);
}

/* Spoils one field of `desc` for one call. */
#define assert_refused(desc, field, value, call, diagnostic)                                       \
    do {                                                                                           \
        unsigned char kept[sizeof(desc)];                                                          \
        memcpy(kept, &(desc), sizeof kept);                                                        \
        (desc).field = (value);                                                                    \
        diorama_case(l->d, "%s = %s", #field, #value);                                             \
        record_refusal(l, (call), WOLD_DIAGNOSTIC_##diagnostic);                                   \
        memcpy(&(desc), kept, sizeof kept);                                                        \
    } while (0)

static void record_refusal(land *l, wold_result result, wold_diagnostic_id id)
{
    diorama_record(l->d, "calls without the right error",
                   result == WOLD_OK || l->s->errors != 1 || l->s->last_error != id, 0);
    l->s->errors = 0;
}

static void refuse_bad_terrains(land *l)
{
    wold_scene *scene = l->s->scene;
    wold_terrain_desc *t = &l->terrain;
    const uint8_t byte = 0;
    const wold_mask vast = {&byte, WOLD_MAX_MASK_SIZE + 1, 1}, empty = {&byte, 0, 1};
    const wold_texture gone = {99, 7};
    assert_refused(*t, layer_count, 9, wold_scene_set_terrain(scene, t), LIMIT);
    assert_refused(*t, layers, NULL, wold_scene_set_terrain(scene, t), BAD_ARGUMENT);
    assert_refused(*t, detail, NAN, wold_scene_set_terrain(scene, t), BAD_VALUE);
    assert_refused(*t, photo_u[2], INFINITY, wold_scene_set_terrain(scene, t), BAD_VALUE);
    assert_refused(*t, photo, gone, wold_scene_set_terrain(scene, t), STALE_HANDLE);
    assert_refused(*l->layers, color, gone, wold_scene_set_terrain(scene, t), STALE_HANDLE);
    assert_refused(*l->layers, kind, 77, wold_scene_set_terrain(scene, t), BAD_VALUE);
    assert_refused(*l->layers, size_m, 0, wold_scene_set_terrain(scene, t), BAD_VALUE);
    assert_refused(*l->layers, cover, 2, wold_scene_set_terrain(scene, t), BAD_VALUE);
    assert_refused(*l->layers, altitude_m[1], NAN, wold_scene_set_terrain(scene, t), BAD_VALUE);
    assert_refused(*l->layers, mask, vast, wold_scene_set_terrain(scene, t), LIMIT);
    assert_refused(*l->layers, mask, empty, wold_scene_set_terrain(scene, t), BAD_VALUE);

    wold_view *view = l->s->view;
    wold_landscape_desc *v = &l->landscape;
    assert_refused(*v, culling, 5, wold_view_set_landscape(view, v), BAD_VALUE);
    assert_refused(*v, memory_mb, WOLD_MIN_TERRAIN_MEMORY_MB - 1, wold_view_set_landscape(view, v),
                   BAD_VALUE);
    assert_refused(*v, cell_px, 0, wold_view_set_landscape(view, v), BAD_VALUE);
    assert_refused(*v, impostor_px, 129, wold_view_set_landscape(view, v), BAD_VALUE);
    assert_refused(*v, draw_distance_m, -1, wold_view_set_landscape(view, v), BAD_VALUE);
}

static void refuse_bad_vegetation(land *l)
{
    wold_scene *scene = l->s->scene;
    wold_wind_desc w = wold_wind_defaults();
    assert_refused(w, velocity_m_per_s[1], 101, wold_scene_set_wind(scene, &w), BAD_VALUE);
    assert_refused(w, gust_m, 0, wold_scene_set_wind(scene, &w), BAD_VALUE);

    wold_grass_desc g = wold_grass_defaults();
    assert_refused(g, clumps_per_m2, 200, wold_scene_set_grass(scene, &g), LIMIT);
    assert_refused(g, clumps_per_m2, -1, wold_scene_set_grass(scene, &g), BAD_VALUE);
    assert_refused(g, near_m, 81, wold_scene_set_grass(scene, &g), BAD_VALUE);
    assert_refused(g, height_m[0], 9, wold_scene_set_grass(scene, &g), BAD_VALUE);
    assert_refused(g, tip_colors[1][2], NAN, wold_scene_set_grass(scene, &g), BAD_VALUE);

    wold_bender balls[WOLD_MAX_BENDERS + 1] = {{{0}, 1}};
    assert_refused(*balls, radius_m, NAN, wold_scene_set_benders(scene, balls, 1), BAD_VALUE);
    assert_refused(*balls, radius_m, 1, wold_scene_set_benders(scene, balls, 65), LIMIT);
    assert_refused(*balls, radius_m, 2, wold_scene_set_benders(scene, NULL, 1), BAD_ARGUMENT);

    wold_plant_part part = post_of(l, 1, 1);
    wold_scatter_desc p = scatter_of(&part, 1, 0.01F);
    assert_refused(p, parts, NULL, wold_scatter_create(scene, &p, NULL), BAD_ARGUMENT);
    assert_refused(p, part_count, 65, wold_scatter_create(scene, &p, NULL), LIMIT);
    assert_refused(p, plants_per_m2, 70, wold_scatter_create(scene, &p, NULL), LIMIT);
    assert_refused(p, plants_per_m2, NAN, wold_scatter_create(scene, &p, NULL), BAD_VALUE);
    assert_refused(p, scale[0], 2, wold_scatter_create(scene, &p, NULL), BAD_VALUE);
    assert_refused(p, area_m[0], INFINITY, wold_scatter_create(scene, &p, NULL), BAD_VALUE);
    assert_refused(p, margin_m, 17, wold_scatter_create(scene, &p, NULL), BAD_VALUE);
    assert_refused(part, transform.basis[4], NAN, wold_scatter_create(scene, &p, NULL), BAD_VALUE);
}

static void bad_values_are_refused_and_change_nothing(void **state)
{
    land *l = *state;
    wold_plant_part part = post_of(l, 1, 1);
    const wold_scatter_desc without_ground = scatter_of(&part, 1, 0.01F);
    assert_int_equal(wold_scatter_create(l->s->scene, &without_ground, NULL), WOLD_ERROR_INVALID);
    l->s->errors--;

    land_shape(l, (grid){65, 65, 16, 16}, level_ground);
    stage_uniform_sky(l->s, 1);
    diorama_look(l->d, (dvec3){0, 3, 0}, (dvec3){0, 0, -20});
    stage_frame before = land_draw(l, STILL);
    refuse_bad_terrains(l);
    refuse_bad_vegetation(l);
    stage_frame after = stage_draw(l->s, STILL);
    assert_int_equal(stage_differing_pixels(&before, &after, 0), 0);
    stage_frame_free(&before);
    stage_frame_free(&after);
}

int main(void)
{
    const struct CMUnitTest own_thread[] = {
        land_test(a_flight_that_waits_shows_no_crack),
        land_test(a_flight_that_outruns_its_ground_shows_no_crack),
        land_test(memory_stays_within_the_budget),
        land_test(a_dive_that_waits_shows_no_pop),
        land_test(scatters_die_with_their_heightfield_and_keep_their_meshes),
        land_test(bad_values_are_refused_and_change_nothing),
    };
    const struct CMUnitTest hosts_threads[] = {
        host_test(inline_and_slow_jobs_give_the_same_frames),
        host_test(a_dive_whose_jobs_take_a_frame_shows_no_pop),
        host_test(frames_go_on_while_jobs_are_stuck_and_then_catch_up),
        host_test(anything_may_be_destroyed_while_jobs_are_in_flight),
    };
    return cmocka_run_group_tests(own_thread, stage_open, stage_close) +
           cmocka_run_group_tests(hosts_threads, open_with_host, stage_close);
}
