/* What a cache gives back, against what went into it. */
#include <stdio.h>

#include "flag.h"
#include "support/stage.h"

static void assert_plays(wold_cache_reader *reader, double place, bool loop, uint32_t first,
                         uint32_t second, float share)
{
    float played_m[3 * FLAG_POINTS], expected_m[3 * FLAG_POINTS], next_m[3 * FLAG_POINTS];
    assert_ok(wold_cache_read(reader, place / FLAG_FPS, loop, played_m, FLAG_POINTS));
    flag_points(FLAG_SIDE, first, expected_m);
    flag_points(FLAG_SIDE, second, next_m);
    for (size_t i = 0; i < LENGTH_OF(next_m); i++)
        expected_m[i] += share * (next_m[i] - expected_m[i]);
    assert_near(farthest_apart_m(played_m, expected_m, FLAG_POINTS), 0, 1e-4);
}

static void frames_are_blended_held_and_looped(void **state)
{
    (void)state;
    wold_cache *cache = open_cache(flag_write(50));
    wold_cache_reader *reader = reader_of(cache, NULL);
    for (uint32_t frame = 0; frame < 49; frame++)
        assert_plays(reader, frame + 0.25, false, frame, frame + 1, 0.25F);
    assert_plays(reader, -3, false, 0, 0, 0);
    assert_plays(reader, 49.5, false, 49, 49, 0);
    assert_plays(reader, 49.5, true, 49, 0, 0.5F);
    assert_plays(reader, -0.25, true, 49, 0, 0.75F);
    assert_plays(reader, 5e8 + 7, true, 7, 7, 0);
    wold_cache_reader_destroy(reader);
    wold_cache_close(cache);
}

static void a_last_frame_that_repeats_the_first_makes_no_pause(void **state)
{
    (void)state;
    wold_cache *cache = open_cache(flag_write(FLAG_PERIOD + 1));
    wold_cache_reader *reader = reader_of(cache, NULL);
    assert_near(wold_cache_get_info(cache)->period_s, (double)FLAG_PERIOD / FLAG_FPS, 1e-9);
    assert_plays(reader, FLAG_PERIOD + 0.5, true, 0, 1, 0.5F);
    wold_cache_reader_destroy(reader);
    wold_cache_close(cache);
}

static void seeking_equals_playing_at_any_speed(void **state)
{
    stage *s = *state;
    wold_cache *cache = open_cache(flag_write(150));
    wold_cache_reader *playing = reader_of(cache, s->renderer);
    double time_s = 0, step_s = 0;
    for (int i = 0; i < 600; i++) {
        time_s += step_s;
        if (i % 30 == 0)
            step_s = pow(stage_random(s, -1.5, 1.5), 5);
        float played_m[3 * FLAG_POINTS], sought_m[3 * FLAG_POINTS];
        wold_cache_reader *seeking = reader_of(cache, NULL);
        assert_ok(wold_cache_read(playing, time_s, i < 500, played_m, FLAG_POINTS));
        assert_ok(wold_cache_read(seeking, time_s, i < 500, sought_m, FLAG_POINTS));
        assert_memory_equal(played_m, sought_m, sizeof played_m);
        wold_cache_reader_destroy(seeking);
    }
    wold_cache_reader_destroy(playing);
    wold_cache_close(cache);
}

/* The file has its contents only while a job runs. */
typedef struct shutter {
    const char *path;
    uint8_t *bytes;
    size_t size;
} shutter;

static void set_contents(const shutter *file, size_t size)
{
    FILE *out = fopen(file->path, "wb");
    assert_non_null(out);
    assert_int_equal(fwrite(file->bytes, 1, size, out), size);
    assert_int_equal(fclose(out), 0);
}

static void run_with_contents(void *user, void (*job)(void *data), void *data)
{
    const shutter *file = user;
    set_contents(file, file->size);
    job(data);
    set_contents(file, 0);
}

static void steady_play_reads_only_on_the_worker(void **state)
{
    shutter file = {.path = flag_write(300)};
    file.bytes = whole_file(file.path, &file.size);
    wold_cache *cache = open_cache(file.path);
    wold_renderer_desc desc = stage_renderer_desc(*state);
    desc.start_job = run_with_contents;
    desc.job_user = &file;
    wold_renderer *renderer;
    assert_ok(wold_renderer_create(&desc, &renderer));
    static const double frames_per_step[] = {0.4, -0.4, 7, -31, 100};
    for (size_t i = 0; i < LENGTH_OF(frames_per_step); i++) {
        set_contents(&file, file.size);
        wold_cache_reader *reader = reader_of(cache, renderer);
        for (int step = 0; step < 200; step++) {
            float points_m[3 * FLAG_POINTS];
            /* It takes two steps to know the speed. */
            set_contents(&file, step < 2 ? file.size : 0);
            assert_ok(wold_cache_read(reader, (10 + step * frames_per_step[i]) / FLAG_FPS, true,
                                      points_m, FLAG_POINTS));
        }
        wold_cache_reader_destroy(reader);
    }
    wold_renderer_destroy(renderer);
    wold_cache_close(cache);
    free(file.bytes);
}

static void any_mesh_and_any_motion_stay_within_the_error(void **state)
{
    stage *s = *state;
    enum {
        MOST = 60,
        FRAMES = 27
    };
    for (int round = 0; round < 60; round++) {
        uint32_t indices[3 * MOST], points[MOST];
        wold_cache_writer_desc desc = wold_cache_writer_defaults();
        desc.point_count = (uint32_t)stage_random(s, 1, MOST);
        desc.vertex_count = (uint32_t)stage_random(s, 1, MOST);
        desc.index_count = 3 * (uint32_t)stage_random(s, 1, MOST);
        for (size_t i = 0; i < LENGTH_OF(indices); i++) {
            indices[i] = (uint32_t)stage_random(s, 0, desc.vertex_count);
            points[i / 3] = (uint32_t)stage_random(s, 0, desc.point_count);
        }
        desc.indices = indices;
        desc.points = points;
        const double size_m = pow(10, stage_random(s, -3, 4));
        desc.error_m = size_m * pow(10, stage_random(s, -8.5, 0));
        wold_cache_writer *writer;
        assert_ok(wold_cache_writer_create(&desc, &writer));
        static float frames_m[FRAMES][3 * MOST];
        for (size_t frame = 0; frame < FRAMES; frame++) {
            for (size_t i = 0; i < LENGTH_OF(frames_m[0]); i++)
                frames_m[frame][i] = (float)stage_random(s, -size_m, size_m) *
                                     (i % 3 != 1 || round % 2 ? 1.0F : 0.0F);
            assert_ok(wold_cache_writer_add_frame(writer, frames_m[frame], desc.point_count));
        }
        wold_cache *cache = open_cache(save_cache(writer));
        const wold_cache_info *info = wold_cache_get_info(cache);
        wold_cache_reader *reader = reader_of(cache, NULL);
        for (size_t frame = 0; frame < FRAMES; frame++) {
            float played_m[3 * MOST];
            assert_ok(wold_cache_read(reader, (double)frame / desc.fps, false, played_m,
                                      desc.point_count));
            /* And the rounding of floats. */
            assert_near(farthest_apart_m(played_m, frames_m[frame], desc.point_count), 0,
                        desc.error_m + 2e-7 * size_m);
            for (size_t i = 0; i < 3 * (size_t)desc.point_count; i++)
                assert_true(played_m[i] >= (float)info->min_m[i % 3] &&
                            played_m[i] <= (float)info->max_m[i % 3]);
        }
        wold_cache_reader_destroy(reader);
        wold_cache_close(cache);
    }
}

static void a_fine_smooth_flag_takes_under_an_eighth(void **state)
{
    (void)state;
    enum {
        SIDE = 100,
        POINTS = SIDE * SIDE,
        FRAMES = 24
    };
    static uint32_t indices[6 * POINTS];
    static float points_m[POINTS][3];
    wold_cache_writer_desc desc = wold_cache_writer_defaults();
    desc.indices = indices;
    desc.index_count = flag_triangles(SIDE, indices);
    desc.point_count = desc.vertex_count = POINTS;
    wold_cache_writer *writer;
    assert_ok(wold_cache_writer_create(&desc, &writer));
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        flag_points(SIDE, frame, points_m[0]);
        assert_ok(wold_cache_writer_add_frame(writer, points_m[0], POINTS));
    }
    wold_cache *cache = open_cache(save_cache(writer));
    assert_in_range(wold_cache_get_info(cache)->file_bytes, 1, FRAMES * sizeof points_m / 8);
    wold_cache_close(cache);
}

static void a_player_has_an_instance_until_it_is_removed(void **state)
{
    stage *s = *state;
    wold_cache *cache = open_cache(flag_write(2));
    wold_cache_player *player;
    assert_ok(wold_cache_player_create(cache, s->scene, NULL, NULL, listen_anew(), &player));
    const wold_instance flag = wold_cache_player_instance(player, 0);
    const wold_transform place = wold_transform_identity();
    assert_int_equal(wold_cache_player_instance(player, 1).generation, 0);
    assert_ok(wold_instance_move(s->scene, flag, &place));
    assert_ok(wold_cache_player_remove(player));
    stage_expect_error(s, wold_instance_move(s->scene, flag, &place), WOLD_DIAGNOSTIC_STALE_HANDLE);
    wold_cache_player_destroy(player);
    wold_cache_close(cache);
}

/* Seen along Z, the flag only stretches in X, about its hoist. */
static void a_played_flag_has_its_class_and_the_motion_of_its_points(void **state)
{
    enum {
        SIDE_PX = 40,
        FRAME = 10
    };
    stage *s = *state;
    s->reads_motion = s->reads_albedo_and_class = true;
    wold_cache *cache = open_cache(flag_write(FRAME + 1));
    wold_instance_desc like = wold_instance_defaults();
    like.semantic_class = WOLD_FIRST_OWN_CLASS;
    wold_cache_player *player;
    assert_ok(wold_cache_player_create(cache, s->scene, &like, NULL, listen_anew(), &player));
    stage_resize(s, SIDE_PX, SIDE_PX);
    wold_camera_desc camera = stage_camera((stage_point){0.4, 0.5, 5}, (stage_point){0.4, 0.5, 0});
    camera.projection = WOLD_ORTHOGRAPHIC;
    camera.height_m = 0.8F;
    camera.far_m = 10;
    assert_ok(wold_view_set_camera(s->view, &camera));
    assert_ok(wold_cache_player_set_time(player, 0, false));
    wold_view_start_motion(s->view);
    assert_ok(wold_cache_player_set_time(player, (double)FRAME / FLAG_FPS, false));
    stage_frame frame = stage_draw(s, 1);
    float points_m[3 * FLAG_POINTS];
    flag_points(FLAG_SIDE, FRAME, points_m);
    const double stretch = points_m[3 * (size_t)(FLAG_SIDE - 1)];
    for (size_t i = 0; i < frame.pixel_count; i++) {
        assert_int_equal(frame.semantic_class[i], WOLD_FIRST_OWN_CLASS);
        assert_near(frame.motion[2 * i], ((double)(i % SIDE_PX) + 0.5) * (1 - 1 / stretch), 0.02);
        assert_near(frame.motion[2 * i + 1], 0, 0.02);
    }
    stage_frame_free(&frame);
    wold_cache_player_destroy(player);
    wold_cache_close(cache);
}

static int set_up(void **state)
{
    return scratch_create(state) || stage_open(state);
}

static int tear_down(void **state)
{
    return stage_close(state) || scratch_remove(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(frames_are_blended_held_and_looped),
        stage_test(a_last_frame_that_repeats_the_first_makes_no_pause),
        stage_test(seeking_equals_playing_at_any_speed),
        stage_test(steady_play_reads_only_on_the_worker),
        stage_test(a_fine_smooth_flag_takes_under_an_eighth),
        stage_test(a_player_has_an_instance_until_it_is_removed),
        stage_test(a_played_flag_has_its_class_and_the_motion_of_its_points),
        stage_test(any_mesh_and_any_motion_stay_within_the_error),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
