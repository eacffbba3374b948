/* Frames that create and destroy things of every kind must not make memory grow. They repeat after
 * a round, so the end of each round must hold no more than the ends of the first few.
 *
 * WOLD_TEST_FRAMES sets how many frames are drawn. */
#include <malloc.h>

#include <wold/bake.h>
#include <wold/cache.h>
#include <wold/overlay.h>

#include "heap.h"
#include "support/io_fixture.h"
#include "support/stage.h"

enum {
    SAMPLE_FRAMES = 600,
    ROUND_FRAMES = 60,
    SETTLING_ROUNDS = 3,
    KEPT = 12, /* frames that each thing lives for */
    VIEWS = 2,
    FRAMES_PER_VIEW = 5,
    MAX_SIDE = 40,
    DRIVERS_SLACK_BYTES = 1 << 20 /* its threads keep freed blocks as timing has it */
};

typedef struct things {
    wold_mesh mesh;
    wold_texture texture;
    wold_material material;
    wold_instance instance;
    wold_light light;
    wold_decal decal;
    wold_probe probe; /* now and then */
} things;

/* A square of `side` by `side` vertices. */
static wold_mesh make_grid(stage *s, uint32_t side)
{
    static float positions_m[3 * MAX_SIDE * MAX_SIDE];
    static uint32_t indices[6 * MAX_SIDE * MAX_SIDE];
    wold_mesh_desc desc = wold_mesh_defaults();
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const uint32_t at = desc.vertex_count++;
            const float corner_m[] = {(float)column / (float)side, 0, (float)row / (float)side};
            memcpy(positions_m + (size_t)3 * at, corner_m, sizeof corner_m);
            if (row + 1 == side || column + 1 == side)
                continue;
            const uint32_t quad[] = {at, at + side, at + 1, at + 1, at + side, at + side + 1};
            memcpy(indices + desc.index_count, quad, sizeof quad);
            desc.index_count += 6;
        }
    }
    desc.positions_m = positions_m;
    desc.indices = indices;
    wold_mesh mesh;
    assert_ok(wold_mesh_create(s->renderer, &desc, &mesh));
    return mesh;
}

/* `turn` is the frame's place in its round. Sizes differ, so that freed room does not just fit. */
static things create(stage *s, uint32_t turn)
{
    static const uint8_t pixels[4 * MAX_SIDE * MAX_SIDE] = {255, 255, 255, 255};
    const stage_point at = {turn % 4 - 2.0, turn % 3 * 0.2, turn % 5 * -0.3};
    things made = {.mesh = make_grid(s, 2 + turn * 7 % 15)};
    made.texture = stage_texture(s, WOLD_TEXTURE_SRGB8, 1 + turn * 11 % MAX_SIDE,
                                 1 + turn * 17 % MAX_SIDE, pixels);
    wold_material_desc material = stage_chalk(0.5F);
    material.base_color_map.texture = made.texture;
    material.alpha_mode = (wold_alpha_mode)(turn % 3);
    made.material = stage_material(s, material);
    made.instance = stage_add(s, made.mesh, made.material, at);
    wold_light_desc light = stage_lamp((stage_point){at.x, 2, at.z}, 10, 4);
    light.type = turn % 2 ? WOLD_LIGHT_POINT : WOLD_LIGHT_SPOT;
    light.shadows = turn % 20 == 0;
    assert_ok(wold_light_create(s->scene, &light, &made.light));
    wold_decal_desc decal = wold_decal_defaults();
    decal.transform = stage_box_at(at, NULL, (const float[]){1, 1, 1});
    decal.material = made.material;
    assert_ok(wold_decal_create(s->scene, &decal, &made.decal));
    wold_probe_desc probe = wold_probe_defaults();
    probe.transform = decal.transform;
    probe.face_px = 64;
    probe.bounces = 1;
    probe.follows_light = false;
    if (turn == 1)
        assert_ok(wold_probe_create(s->scene, &probe, &made.probe));
    return made;
}

/* What is in use goes first, so that its release is put off. */
static void destroy(stage *s, const things *old)
{
    assert_ok(wold_texture_destroy(s->renderer, old->texture));
    assert_ok(wold_mesh_destroy(s->renderer, old->mesh));
    assert_ok(wold_material_destroy(s->renderer, old->material));
    assert_ok(wold_instance_destroy(s->scene, old->instance));
    assert_ok(wold_light_destroy(s->scene, old->light));
    assert_ok(wold_decal_destroy(s->scene, old->decal));
    if (old->probe.generation != 0)
        assert_ok(wold_probe_destroy(s->scene, old->probe));
}

static wold_view *make_view(stage *s, uint32_t turn)
{
    wold_view *view;
    assert_ok(wold_view_create(s->scene, 16 + turn % 7, 12 + turn % 11, &view));
    const wold_camera_desc camera = stage_camera((stage_point){0, 3, 4}, (stage_point){0, 0, 0});
    wold_shadows_desc shadows = wold_shadows_defaults();
    shadows.atlas_px = 512;
    wold_quality_desc quality = wold_quality_defaults();
    quality.merged_triangles = 10000;
    assert_ok(wold_view_set_camera(view, &camera));
    assert_ok(wold_view_set_shadows(view, &shadows));
    assert_ok(wold_view_set_quality(view, &quality));
    return view;
}

static void set_overlay(wold_view *view, wold_texture texture, uint32_t triangles)
{
    static const wold_overlay_vertex corners[] = {{{0, 0}, {0, 0}, {255, 0, 0, 255}},
                                                  {{8, 0}, {1, 0}, {0, 255, 0, 255}},
                                                  {{0, 8}, {0, 1}, {0, 0, 255, 128}}};
    uint32_t indices[3 * ROUND_FRAMES];
    for (uint32_t i = 0; i < 3 * triangles; i++)
        indices[i] = i % 3;
    wold_overlay_batch batch = wold_overlay_batch_defaults();
    batch.texture = texture;
    batch.index_count = 3 * triangles;
    wold_overlay_desc desc = wold_overlay_defaults();
    desc.vertices = corners;
    desc.vertex_count = 3;
    desc.indices = indices;
    desc.index_count = batch.index_count;
    desc.batches = &batch;
    desc.batch_count = 1;
    assert_ok(wold_view_set_overlay(view, &desc));
}

typedef struct world {
    things kept[KEPT];
    wold_view *views[VIEWS];
} world;

static void draw_frame(stage *s, world *w, uint32_t frame)
{
    const uint32_t turn = frame % ROUND_FRAMES;
    things *newest = &w->kept[frame % KEPT];
    if (frame >= KEPT)
        destroy(s, newest);
    *newest = create(s, turn);
    wold_view **view = &w->views[frame % VIEWS];
    if (!*view || frame % FRAMES_PER_VIEW == 0) {
        wold_view_destroy(*view);
        *view = make_view(s, turn);
    }
    set_overlay(*view, newest->texture, turn + 1);
    wold_ticket ticket;
    const wold_frame_desc desc = wold_frame_defaults();
    assert_ok(wold_view_draw(*view, &desc, &ticket));
    /* The others die with their view. */
    if (turn % 3 != 0)
        assert_ok(wold_view_release(*view, ticket));
}

typedef struct memory {
    size_t heap, vma, device;
    size_t process; /* with the driver's own heap. Sanitizers leave it 0 */
} memory;

static memory measure(stage *s, wold_view *view)
{
    assert_ok(wold_renderer_wait(s->renderer));
    wold_stats stats = wold_stats_defaults();
    assert_ok(wold_view_stats(view, &stats));
    assert_true(stats.visible_instances > 0 && stats.lights == KEPT);
    const struct mallinfo2 all = mallinfo2();
    return (memory){heap_in_use().bytes, heap_in_use_by_vma().bytes,
                    (size_t)stats.device_memory_bytes, all.uordblks + all.hblkhd};
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static void print_memory(const char *when, const memory *held)
{
    print_message("%s: %zu bytes of heap, %zu in VMA, %zu on the device, %zu in the process\n",
                  when, held->heap, held->vma, held->device, held->process);
}

static void draw_round(stage *s, world *w, uint32_t round)
{
    for (uint32_t turn = 0; turn < ROUND_FRAMES; turn++)
        draw_frame(s, w, round * ROUND_FRAMES + turn);
}

static void the_frames_are_valid(void **state)
{
    world w = {0};
    draw_round(*state, &w, 0);
    measure(*state, w.views[VIEWS - 1]);
}

/* Without the validation layer, whose own memory grows with every frame. */
static void memory_stays_flat(void **state)
{
    const char *text = getenv("WOLD_TEST_FRAMES");
    const uint32_t frames = text ? (uint32_t)strtoul(text, NULL, 10) : SAMPLE_FRAMES;
    assert_true(frames > SETTLING_ROUNDS * ROUND_FRAMES);
    stage s = {0};
    wold_renderer_desc desc = stage_renderer_desc(*state);
    desc.validation = false;
    assert_ok(wold_renderer_create(&desc, &s.renderer));
    assert_ok(wold_scene_create(s.renderer, &s.scene));

    world w = {0};
    memory most = {0}, now = {0};
    for (uint32_t round = 0; round * ROUND_FRAMES < frames; round++) {
        draw_round(&s, &w, round);
        now = measure(&s, w.views[VIEWS - 1]);
        if (round < SETTLING_ROUNDS)
            most = (memory){larger(most.heap, now.heap), larger(most.vma, now.vma),
                            larger(most.device, now.device), larger(most.process, now.process)};
        assert_in_range(now.heap, 1, most.heap);
        assert_in_range(now.vma, 1, most.vma);
        assert_in_range(now.device, 1, most.device);
        assert_in_range(now.process, 0, most.process + DRIVERS_SLACK_BYTES);
    }
    print_memory("settled", &most);
    print_memory("at the end", &now);
    wold_renderer_destroy(s.renderer);
}

static void write_cache(const char *path, uint32_t frame_count)
{
    wold_cache_writer_desc desc = wold_cache_writer_defaults();
    desc.indices = (const uint32_t[]){0, 1, 2};
    desc.point_count = desc.vertex_count = desc.index_count = 3;
    wold_cache_writer *writer;
    wold_save *save;
    assert_ok(wold_cache_writer_create(&desc, &writer));
    for (uint32_t frame = 0; frame < frame_count; frame++)
        assert_ok(wold_cache_writer_add_frame(
            writer, (const float[]){0, 0, 0, 1, 0, 0, 0, 1, sinf((float)frame)}, 3));
    assert_ok(wold_save_create(desc.log, &save));
    assert_ok(wold_cache_writer_save(writer, save, path));
    assert_ok(wold_save_commit(save));
    wold_save_destroy(save);
    wold_cache_writer_destroy(writer);
}

static void a_long_cache_plays_in_the_memory_of_a_short_one(void **state)
{
    assert_int_equal(scratch_create(state), 0);
    const char *path = scratch_path("moving.wcache");
    size_t most_bytes[2] = {0};
    for (size_t is_long = 0; is_long < 2; is_long++) {
        const uint32_t frame_count = is_long ? 20000 : 100;
        write_cache(path, frame_count);
        const size_t before = heap_in_use().bytes;
        wold_cache *cache;
        wold_cache_reader *reader;
        assert_ok(wold_cache_open(path, wold_log_stderr(), &cache));
        assert_ok(wold_cache_reader_create(cache, NULL, wold_log_stderr(), &reader));
        for (uint32_t frame = 0; frame < frame_count; frame++) {
            assert_ok(wold_cache_read(reader, (frame + 0.5) / 24, false, (float[9]){0}, 3));
            most_bytes[is_long] = larger(most_bytes[is_long], heap_in_use().bytes - before);
        }
        wold_cache_reader_destroy(reader);
        wold_cache_close(cache);
    }
    assert_in_range(most_bytes[1], 1, most_bytes[0] + 64); /* malloc rounds sizes up */
    assert_int_equal(scratch_remove(state), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(the_frames_are_valid), stage_test(memory_stays_flat),
        cmocka_unit_test(a_long_cache_plays_in_the_memory_of_a_short_one)};
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
