/* TAA, upscaling and FXAA, against stills of 64 samples. All surfaces glow, and nothing is lit. */
#include "puppet.h"

#define WHITE_NITS 1.0

enum {
    REFERENCE_SAMPLES = 64,
    CONVERGING_FRAMES = 32,
    JITTER_PHASES = 8,
    TRAIL_FRAMES = 4,
    EDGE_PX = 1, /* that jitter reaches beyond a silhouette */
    RUNNER_ID = 1000
};

static void use(diorama *d, wold_antialiasing antialiasing)
{
    d->s->quality.antialiasing = antialiasing;
}

static void set_scene(diorama *d)
{
    stage_uniform_sky(d->s, 0.6F);
    diorama_expose(d, WHITE_NITS);
    diorama_look(d, (dvec3){0, 0, 5}, (dvec3){0});
    d->s->quality.anisotropy = 1;
    d->live_frames = CONVERGING_FRAMES;
    use(d, WOLD_ANTIALIASING_TAA);
}

static void add_tilted(diorama *d, wold_mesh mesh, wold_material material, dvec3 centre, dvec3 size,
                       double tilt_deg)
{
    wold_instance_desc desc = diorama_prop(d, mesh, (dvec3){0}, size);
    const wold_transform place = turned_and_moved((dvec3){0, 0, tilt_deg}, centre);
    desc.transform = wold_transform_combine(&place, &desc.transform);
    desc.material = material;
    diorama_place(d, &desc);
}

static wold_mesh square(stage *s)
{
    puppet sheet = puppet_sheet(1, 1);
    const wold_mesh mesh = puppet_mesh(s, &sheet);
    puppet_free(&sheet);
    return mesh;
}

/* Dark against the sky, from a half to two pixels wide. */
static void add_poles(diorama *d)
{
    const wold_material iron = stage_material(d->s, stage_glow(0.08F, 0.06F, 0.05F));
    const wold_mesh strip = square(d->s);
    for (int i = 0; i < 17; i++) {
        const double width_m = stage_random(d->s, 0.5, 2) * diorama_pixel_m(d, 5);
        add_tilted(d, strip, iron, (dvec3){(i - 8) * 0.5, 0, 0}, (dvec3){width_m, 4.5, 1},
                   stage_random(d->s, -9, 9));
    }
}

static void add_leaves(diorama *d)
{
    enum {
        SIDE = 32
    };
    uint8_t texels[SIDE][SIDE][4];
    memset(texels, 255, sizeof texels);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double half_width = 0.25 * SIDE * sin(PI * (y + 0.5) / SIDE);
            texels[y][x][3] = fabs(x + 0.5 - SIDE / 2.0) < half_width ? 255 : 0;
        }
    }
    wold_texture_desc outline = wold_texture_defaults();
    outline.pixels = texels;
    outline.width = outline.height = SIDE;
    outline.alpha_mode = WOLD_ALPHA_MASK;
    wold_material_desc leaf = stage_glow(0.04F, 0.15F, 0.02F);
    leaf.alpha_mode = WOLD_ALPHA_MASK;
    assert_ok(wold_texture_create(d->s->renderer, &outline, &leaf.base_color_map.texture));
    const wold_material material = stage_material(d->s, leaf);
    const wold_mesh card = square(d->s);
    for (int i = 0; i < 200; i++) {
        const dvec3 at = random_offset(d->s, 1);
        add_tilted(d, card, material, (dvec3){4 * at.x, 2.2 * at.y, at.z}, (dvec3){0.5, 0.5, 1},
                   stage_random(d->s, 0, 360));
    }
}

static double rms_difference(const float *a, const float *b, size_t pixels)
{
    double sum = 0;
    for (size_t i = 0; i < 3 * pixels; i++)
        sum += pow(a[i] - b[i], 2);
    return sqrt(sum / (double)(3 * pixels));
}

static double radiance_error(const stage_frame *frame, const stage_frame *reference)
{
    return rms_difference(frame->radiance, reference->radiance, frame->pixel_count);
}

static double picture_error(const stage_frame *frame, const stage_frame *reference)
{
    double sum = 0;
    for (size_t i = 0; i < 4 * frame->pixel_count; i++)
        sum += pow(frame->color[i] - reference->color[i], 2);
    return sqrt(sum / (double)(3 * frame->pixel_count));
}

static stage_frame draw_reference(diorama *d)
{
    use(d, WOLD_ANTIALIASING_TAA);
    diorama_apply(d);
    return stage_draw(d->s, REFERENCE_SAMPLES);
}

static stage_frame draw_aliased(diorama *d)
{
    use(d, WOLD_ANTIALIASING_NONE);
    const stage_frame frame = diorama_next(d);
    use(d, WOLD_ANTIALIASING_TAA);
    return frame;
}

static void check_convergence(diorama *d)
{
    stage_frame reference = draw_reference(d), aliased = draw_aliased(d);
    diorama_advance(d, CONVERGING_FRAMES);
    for (int phase = 0; phase < JITTER_PHASES; phase++) {
        diorama_case(d, "phase %d", phase);
        stage_frame frame = diorama_next(d);
        diorama_record(d, "TAA's error over that of none, in radiance",
                       radiance_error(&frame, &reference) / radiance_error(&aliased, &reference),
                       1.0 / 3);
        diorama_record(d, "and in the picture",
                       picture_error(&frame, &reference) / picture_error(&aliased, &reference),
                       1.0 / 3);
        assert_memory_equal(frame.id, aliased.id, frame.pixel_count * sizeof *frame.id);
        stage_frame_free(&frame);
    }
    stage_frame_free(&reference);
    stage_frame_free(&aliased);
}

static void taa_converges_on_thin_poles(void **state)
{
    set_scene(*state);
    add_poles(*state);
    check_convergence(*state);
}

static void taa_converges_on_alpha_tested_leaves(void **state)
{
    set_scene(*state);
    add_leaves(*state);
    check_convergence(*state);
}

/* Noise a few pixels across, so that the neighbours of any pixel allow a wide range of history. */
static void add_detailed_wall(diorama *d)
{
    enum {
        SIDE = 64
    };
    uint8_t texels[SIDE * SIDE][4];
    for (uint32_t i = 0; i < COUNT_OF(texels); i++)
        memset(texels[i], (int)stage_random(d->s, 20, 235), 4);
    wold_material_desc look = stage_glow(1, 1, 1);
    look.emissive_map = wold_map_of(stage_texture(d->s, WOLD_TEXTURE_LINEAR8, SIDE, SIDE, texels));
    add_tilted(d, square(d->s), stage_material(d->s, look), (dvec3){0, 0, -0.5}, (dvec3){11, 11, 1},
               0);
}

static uint32_t first_column_of(const stage_frame *frame, uint32_t id)
{
    uint32_t first = frame->width;
    for (uint32_t pixel = 0; pixel < frame->pixel_count; pixel++)
        if (frame->id[pixel] == id)
            first = min_u32(first, pixel % frame->width);
    return first;
}

/* From left to right. */
typedef struct race {
    bool skinned;
    double runner_px, camera_px; /* in each frame */
} race;

/* Gives the last frame, and the first of the last TRAIL_FRAMES. */
static stage_frame run_race(diorama *d, race r, float runner_nits, stage_frame *earlier)
{
    enum {
        STANDING_FRAMES = 6,
        RUNNING_FRAMES = 10
    };
    puppet body = puppet_sheet(2, 1.5);
    if (r.skinned)
        puppet_rig(&body, 1, 1);
    const wold_material_desc look = stage_glow(runner_nits, runner_nits, runner_nits);
    wold_instance_desc desc =
        stage_instance(puppet_mesh(d->s, &body), stage_material(d->s, look), (stage_point){0});
    desc.id = RUNNER_ID;
    const wold_instance runner = diorama_place(d, &desc);
    wold_view_reset(d->s->view);
    stage_frame frame = {0};
    for (int step = -STANDING_FRAMES; step <= RUNNING_FRAMES; step++) {
        const double metres_per_px = fmax(step, 0) * diorama_pixel_m(d, 5);
        const wold_transform place = moved_by((dvec3){r.runner_px * metres_per_px - 2, 0, 0});
        if (r.skinned)
            puppet_carry(d->s, &body, runner, place);
        else
            assert_ok(wold_instance_move(d->s->scene, runner, &place));
        const double camera_m = r.camera_px * metres_per_px;
        diorama_look(d, (dvec3){camera_m, 0, 5}, (dvec3){camera_m, 0, 0});
        frame = diorama_next(d);
        if (step == RUNNING_FRAMES - TRAIL_FRAMES + 1)
            *earlier = frame;
        else if (step < RUNNING_FRAMES)
            stage_frame_free(&frame);
    }
    assert_ok(wold_instance_destroy(d->s->scene, runner));
    puppet_free(&body);
    return frame;
}

/* A trail is whatever depends on the runner's colour, where the runner no longer is. */
static void a_runner_leaves_no_trail_on_a_detailed_wall(void **state)
{
    static const race races[] = {
        {false, 4.3, 0}, {true, 4.3, 0}, {true, 1.2, 0}, {false, 2.6, 2.6}};
    const float dark_nits = 0.1F, bright_nits = 0.9F;
    diorama *d = *state;
    set_scene(d);
    add_detailed_wall(d);
    for (const race *r = races; r < races + COUNT_OF(races); r++) {
        diorama_case(d, "%s at %g px a frame, the camera at %g", r->skinned ? "skinned" : "rigid",
                     r->runner_px, r->camera_px);
        stage_frame earlier = {0}, dark = run_race(d, *r, dark_nits, &earlier);
        stage_frame_free(&earlier);
        stage_frame bright = run_race(d, *r, bright_nits, &earlier);
        /* Where the camera follows, it is the wall that has moved on since. */
        const double clear_px =
            first_column_of(&earlier, RUNNER_ID) - r->camera_px * (TRAIL_FRAMES - 1) - EDGE_PX;
        double trail = 0, on_runner = 0;
        for (size_t pixel = 0; pixel < bright.pixel_count; pixel++) {
            const double share =
                fabs(nits_at(&bright, pixel) - nits_at(&dark, pixel)) / (bright_nits - dark_nits);
            on_runner = fmax(on_runner, share);
            if ((double)(pixel % bright.width) < clear_px)
                trail = fmax(trail, share);
        }
        assert_true(on_runner > 0.9);
        diorama_record(d, "the trail, as a share of the runner's contrast", trail, 0.02);
        stage_frame_free(&earlier);
        stage_frame_free(&dark);
        stage_frame_free(&bright);
    }
}

typedef struct range {
    double darkest_nits, brightest_nits;
} range;

static range range_near(const stage_frame *frame, size_t pixel, int reach_px)
{
    const int width = (int)frame->width, height = (int)frame->pixel_count / width;
    const int column = (int)pixel % width, row = (int)pixel / width;
    range found = {INFINITY, 0};
    for (int y = row - reach_px; y <= row + reach_px; y++) {
        for (int x = column - reach_px; x <= column + reach_px; x++) {
            if (x < 0 || x >= width || y < 0 || y >= height)
                continue;
            const double nits = stage_radiance_at(frame, (uint32_t)x, (uint32_t)y)[1];
            found = (range){fmin(found.darkest_nits, nits), fmax(found.brightest_nits, nits)};
        }
    }
    return found;
}

static void a_pan_across_stars_leaves_no_trail(void **state)
{
    diorama *d = *state;
    set_scene(d);
    wold_environment_desc environment = wold_environment_defaults();
    environment.type = WOLD_ENVIRONMENT_ATMOSPHERE;
    assert_ok(wold_scene_set_environment(d->s->scene, &environment));
    wold_sky_desc sky = wold_sky_defaults();
    sky.sun_lux = sky.night_lux = 0;
    assert_ok(wold_scene_set_sky(d->s->scene, &sky));
    d->camera.fov_y_deg = 12;
    const double step_deg = 0.6; /* about 2.5 pixels, at this elevation */
    diorama_look(d, (dvec3){0}, direction_towards(8 * step_deg, 45));
    stage_frame reference = draw_aliased(d);
    const double peak_nits = range_near(&reference, 0, (int)reference.width).brightest_nits;
    assert_true(peak_nits > 0);
    diorama_expose(d, peak_nits);

    wold_view_reset(d->s->view);
    for (int step = -8; step < 8; step++) {
        diorama_look(d, (dvec3){0}, direction_towards(fmax(step, 0) * step_deg, 45));
        diorama_advance(d, 1);
    }
    diorama_look(d, (dvec3){0}, direction_towards(8 * step_deg, 45));
    for (int rested = 0; rested <= TRAIL_FRAMES; rested++) {
        diorama_case(d, "%d frames after the pan", rested);
        stage_frame frame = diorama_next(d);
        double trail_nits = 0, total = 0, expected_total = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            trail_nits = fmax(trail_nits, nits_at(&frame, pixel) -
                                              range_near(&reference, pixel, 1).brightest_nits);
            total += nits_at(&frame, pixel);
            expected_total += nits_at(&reference, pixel);
        }
        diorama_record(d, "the trail, as a share of the brightest star", trail_nits / peak_nits,
                       0.02);
        diorama_record(d, "starlight lost or gained", fabs(total / expected_total - 1), 0.25);
        stage_frame_free(&frame);
    }
    stage_frame_free(&reference);
}

static void what_appears_before_a_still_camera_shows_at_once(void **state)
{
    const float card_nits = 0.05F;
    diorama *d = *state;
    set_scene(d);
    add_detailed_wall(d);
    diorama_advance(d, CONVERGING_FRAMES);
    add_tilted(d, square(d->s), stage_material(d->s, stage_glow(card_nits, card_nits, card_nits)),
               (dvec3){0, 0, 1}, (dvec3){2, 2, 1}, 0);
    stage_frame frame = diorama_next(d);
    const size_t middle = frame.pixel_count / frame.width / 2 * frame.width + frame.width / 2;
    const range seen = range_near(&frame, middle, 4);
    assert_share(seen.darkest_nits, card_nits, 0.05);
    assert_share(seen.brightest_nits, card_nits, 0.05);
    stage_frame_free(&frame);
}

static void a_reset_forgets_all_that_came_before(void **state)
{
    diorama *d = *state;
    set_scene(d);
    add_detailed_wall(d);
    add_poles(d);
    stage_frame fresh[2] = {diorama_next(d)};
    fresh[1] = diorama_next(d);
    /* With the same geometry in the same place, only the reset can tell that this is stale. */
    const wold_material_desc tint = stage_glow(0.5F, 0.2F, 0.2F);
    wold_instance_desc veil =
        diorama_prop(d, square(d->s), (dvec3){0, 0, -0.499}, (dvec3){9, 9, 1});
    veil.material = stage_material(d->s, tint);
    const wold_instance stale = diorama_place(d, &veil);
    diorama_advance(d, 11);
    assert_ok(wold_instance_destroy(d->s->scene, stale));
    wold_view_reset(d->s->view);
    for (int i = 0; i < 2; i++) {
        stage_frame frame = diorama_next(d);
        assert_int_equal(stage_differing_pixels(&fresh[i], &frame, 0), 0);
        stage_frame_free(&frame);
        stage_frame_free(&fresh[i]);
    }
}

static double mean_nits(const stage_frame *frame)
{
    double sum = 0;
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++)
        sum += nits_at(frame, pixel);
    return sum / (double)frame->pixel_count;
}

static void a_jump_of_exposure_leaves_radiance_unchanged(void **state)
{
    diorama *d = *state;
    set_scene(d);
    add_detailed_wall(d);
    add_poles(d);
    d->live_frames = 13;
    stage_frame steady = diorama_draw(d, LIVE);
    for (int stops = -4; stops <= 4; stops += 8) {
        diorama_case(d, "%+d stops", stops);
        diorama_expose(d, WHITE_NITS);
        wold_view_reset(d->s->view);
        diorama_advance(d, d->live_frames - 1);
        diorama_expose(d, WHITE_NITS * exp2(stops));
        stage_frame jumped = diorama_next(d);
        diorama_record(d, "the change of the mean",
                       fabs(mean_nits(&jumped) / mean_nits(&steady) - 1), 0.01);
        diorama_record(d, "the RMS change, as a share of the mean",
                       radiance_error(&jumped, &steady) / mean_nits(&steady), 0.03);
        stage_frame_free(&jumped);
    }
    stage_frame_free(&steady);
}

static void taa_converges_again_after_a_resize(void **state)
{
    static const uint32_t sizes[][2] = {{97, 90}, {1, 1}, {160, 61}, {129, 73}};
    diorama *d = *state;
    set_scene(d);
    add_poles(d);
    stage_frame reference = draw_reference(d), aliased = draw_aliased(d);
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        diorama_advance(d, 3);
        stage_resize(d->s, sizes[i][0], sizes[i][1]);
    }
    diorama_advance(d, CONVERGING_FRAMES);
    stage_frame frame = diorama_next(d);
    diorama_record(d, "TAA's error over that of none",
                   radiance_error(&frame, &reference) / radiance_error(&aliased, &reference),
                   1.0 / 3);
    stage_frame_free(&frame);
    stage_frame_free(&reference);
    stage_frame_free(&aliased);
}

static void a_resize_leaves_no_ghost_of_the_old_picture(void **state)
{
    diorama *d = *state;
    set_scene(d);
    add_poles(d);
    stage_frame frames[2];
    for (int run = 0; run < 2; run++) {
        stage_uniform_sky(d->s, run ? 1 : 0.1F);
        stage_resize(d->s, 97, 90);
        wold_view_reset(d->s->view);
        diorama_advance(d, 3);
        stage_uniform_sky(d->s, 0.6F);
        stage_resize(d->s, 160, 61);
        frames[run] = diorama_next(d);
    }
    assert_int_equal(stage_differing_pixels(&frames[0], &frames[1], 0), 0);
    stage_frame_free(&frames[0]);
    stage_frame_free(&frames[1]);
}

/* Twice as wide and as high. From malloc. */
static float *enlarged(const stage_frame *small)
{
    const size_t width = small->width, height = small->pixel_count / width;
    float *large = calloc(4 * small->pixel_count, 3 * sizeof *large);
    for (size_t i = 0; large && i < 12 * small->pixel_count; i++) {
        const size_t column = i / 3 % (2 * width), row = i / 3 / (2 * width);
        const double x = fmin(fmax((double)column / 2 - 0.25, 0), (double)width - 1);
        const double y = fmin(fmax((double)row / 2 - 0.25, 0), (double)height - 1);
        for (int corner = 0; corner < 4; corner++) {
            const double weight = (corner & 1 ? x - floor(x) : 1 - x + floor(x)) *
                                  (corner & 2 ? y - floor(y) : 1 - y + floor(y));
            large[i] += (float)weight *
                        stage_radiance_at(small, (uint32_t)(corner & 1 ? ceil(x) : floor(x)),
                                          (uint32_t)(corner & 2 ? ceil(y) : floor(y)))[i % 3];
        }
    }
    return large;
}

static void upscaling_beats_enlarging_a_perfect_small_picture(void **state)
{
    diorama *d = *state;
    set_scene(d);
    add_poles(d);
    add_leaves(d);
    stage_resize(d->s, 64, 36);
    stage_frame small = draw_reference(d);
    float *bilinear = enlarged(&small);
    stage_resize(d->s, 128, 72);
    stage_frame reference = draw_reference(d), aliased = draw_aliased(d);
    d->s->quality.render_scale = 0.5F;
    d->live_frames = 2 * CONVERGING_FRAMES;
    stage_frame upscaled = diorama_draw(d, LIVE);
    diorama_record(d, "its error over that of a bilinear enlargement",
                   radiance_error(&upscaled, &reference) /
                       rms_difference(bilinear, reference.radiance, reference.pixel_count),
                   1);
    assert_memory_equal(upscaled.id, aliased.id, aliased.pixel_count * sizeof *aliased.id);
    free(bilinear);
    stage_frame_free(&small);
    stage_frame_free(&reference);
    stage_frame_free(&aliased);
    stage_frame_free(&upscaled);
}

static void fxaa_smooths_slanted_edges_and_leaves_flat_areas_alone(void **state)
{
    static const double tilts_deg[] = {4, 12, 30, 70};
    diorama *d = *state;
    set_scene(d);
    wold_instance_desc slab = stage_instance(
        square(d->s), stage_material(d->s, stage_glow(0.08F, 0.06F, 0.05F)), (stage_point){0});
    const wold_instance instance = diorama_place(d, &slab);
    for (uint32_t i = 0; i < COUNT_OF(tilts_deg); i++) {
        diorama_case(d, "at %g degrees", tilts_deg[i]);
        const wold_transform place = wold_transform_make(
            NULL, (const float[]){0, 0, (float)tilts_deg[i]}, (const float[]){4.1F, 2.7F, 1});
        assert_ok(wold_instance_move(d->s->scene, instance, &place));
        stage_frame reference = draw_reference(d), aliased = draw_aliased(d);
        use(d, WOLD_ANTIALIASING_FXAA);
        stage_frame smoothed = diorama_next(d);
        diorama_record(d, "FXAA's error over that of none",
                       picture_error(&smoothed, &reference) / picture_error(&aliased, &reference),
                       0.9);
        for (size_t pixel = 0; pixel < aliased.pixel_count; pixel++) {
            const range around = range_near(&aliased, pixel, 1);
            if (around.darkest_nits == around.brightest_nits)
                assert_memory_equal(smoothed.color + 4 * pixel, aliased.color + 4 * pixel, 4);
        }
        stage_frame_free(&reference);
        stage_frame_free(&aliased);
        stage_frame_free(&smoothed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(taa_converges_on_thin_poles),
        diorama_test(taa_converges_on_alpha_tested_leaves),
        diorama_test(a_runner_leaves_no_trail_on_a_detailed_wall),
        diorama_test(a_pan_across_stars_leaves_no_trail),
        diorama_test(what_appears_before_a_still_camera_shows_at_once),
        diorama_test(a_reset_forgets_all_that_came_before),
        diorama_test(a_jump_of_exposure_leaves_radiance_unchanged),
        diorama_test(taa_converges_again_after_a_resize),
        diorama_test(a_resize_leaves_no_ghost_of_the_old_picture),
        diorama_test(upscaling_beats_enlarging_a_perfect_small_picture),
        diorama_test(fxaa_smooths_slanted_edges_and_leaves_flat_areas_alone),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
