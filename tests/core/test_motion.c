/* Motion vectors against reprojection in doubles: a ray finds each pixel's point on the triangles
 * as they are, and the earlier camera is asked where it saw that point of them. */
#include "puppet.h"

#define TOLERANCE_PX 0.05

enum {
    WALL,
    RIGID,
    SKINNED,
    ACTORS,
    CELLS = 5,
    VERTICES = (CELLS + 1) * (CELLS + 1)
};

/* What may change, as a set of bits. */
enum {
    CAMERA_MOVES = 1,
    CAMERA_ZOOMS = 2,
    RIGID_MOVES = 4,
    SKINNED_MOVES = 8,
    SKINNED_POSES = 16,
    ALL_CHANGES = 31
};

typedef struct moment {
    wold_camera_desc camera;
    dvec3 vertices[ACTORS][VERTICES]; /* in the world */
} moment;

/* An actor's id is its index plus one. */
typedef struct play {
    diorama *d;
    puppet bodies[ACTORS], posed;
    wold_transform places[ACTORS];
    wold_instance instances[ACTORS];
} play;

static const dvec3 homes[ACTORS] = {{0, 0, -4}, {-1.3, 0, 0}, {1.3, 0, 0}};

static void move_actor(play *p, int actor, wold_transform place)
{
    p->places[actor] = place;
    const wold_transform origin = moved_by(p->d->origin);
    place = wold_transform_combine(&origin, &place);
    assert_ok(wold_instance_move(p->d->s->scene, p->instances[actor], &place));
}

static void move_at_random(play *p, int actor)
{
    const dvec3 rotation_deg = random_offset(p->d->s, 20);
    const dvec3 position = dvec3_add(homes[actor], random_offset(p->d->s, 0.4));
    wold_transform place = turned_and_moved(rotation_deg, position);
    place.basis[0] *= (float)stage_random(p->d->s, 0.8, 1.2);
    move_actor(p, actor, place);
}

static void change(play *p, uint32_t changes)
{
    diorama *d = p->d;
    if (changes & CAMERA_MOVES) {
        const dvec3 eye = dvec3_add((dvec3){0, 0, 5}, random_offset(d->s, 0.7));
        diorama_look(d, eye, random_offset(d->s, 0.5));
        d->camera.up[0] = (float)stage_random(d->s, -0.1, 0.1);
    }
    if (changes & CAMERA_ZOOMS) {
        d->camera.fov_y_deg = (float)stage_random(d->s, 45, 60);
        d->camera.height_m = (float)stage_random(d->s, 4.5, 6);
    }
    if (changes & RIGID_MOVES)
        move_at_random(p, RIGID);
    if (changes & SKINNED_MOVES)
        move_at_random(p, SKINNED);
    if (changes & SKINNED_POSES) {
        pose struck = pose_at_random(d->s, &p->bodies[SKINNED], 20);
        assert_ok(wold_instance_pose(d->s->scene, p->instances[SKINNED], &struck.desc));
        puppet_free(&p->posed);
        p->posed = puppet_deformed(&p->bodies[SKINNED], &struck.desc);
        pose_free(&struck);
    }
}

static play open_play(diorama *d)
{
    play p = {.d = d};
    d->s->reads_motion = true;
    d->s->quality.lod = false;
    d->camera.far_m = 30;
    stage_uniform_sky(d->s, 1);
    for (int actor = 0; actor < ACTORS; actor++) {
        p.bodies[actor] = puppet_sheet(CELLS, actor == WALL ? 7 : 2);
        if (actor == SKINNED) {
            puppet_rig_at_random(d->s, &p.bodies[actor], 4, 30);
            puppet_morph_at_random(d->s, &p.bodies[actor], 2);
        }
        wold_instance_desc desc =
            stage_instance(puppet_mesh(d->s, &p.bodies[actor]), d->chalk, (stage_point){0});
        desc.id = (uint32_t)actor + 1;
        p.instances[actor] = diorama_place(d, &desc);
        move_actor(&p, actor, moved_by(homes[actor]));
    }
    change(&p, ALL_CHANGES);
    return p;
}

static void close_play(play *p)
{
    for (int actor = 0; actor < ACTORS; actor++)
        puppet_free(&p->bodies[actor]);
    puppet_free(&p->posed);
}

static moment moment_of(const play *p)
{
    moment now = {.camera = p->d->camera};
    for (int actor = 0; actor < ACTORS; actor++) {
        const float *local = actor == SKINNED ? p->posed.positions_m : p->bodies[actor].positions_m;
        for (int i = 0; i < VERTICES; i++)
            now.vertices[actor][i] = transformed(&p->places[actor], dvec3_of_floats(local + 3 * i));
    }
    return now;
}

/* Where the point was that a ray now meets at about this distance. False if it meets none. */
static bool trace_back(const puppet *body, const dvec3 *now, const dvec3 *before, ray r,
                       double distance_m, dvec3 *point)
{
    for (const uint32_t *t = body->indices; t < body->indices + body->index_count; t += 3) {
        /* A corner's weight is the volume that the ray spans with the opposite edge. */
        double weights[3], total = 0;
        for (int i = 0; i < 3; i++) {
            weights[i] =
                dvec3_dot(r.direction, dvec3_cross(dvec3_subtract(now[t[(i + 1) % 3]], r.start),
                                                   dvec3_subtract(now[t[(i + 2) % 3]], r.start)));
            total += weights[i];
        }
        dvec3 is = {0}, was = {0};
        bool inside = true;
        for (int i = 0; i < 3; i++) {
            inside &= weights[i] / total >= 0;
            is = dvec3_add(is, dvec3_scale(now[t[i]], weights[i] / total));
            was = dvec3_add(was, dvec3_scale(before[t[i]], weights[i] / total));
        }
        if (inside && dvec3_length(dvec3_subtract(is, ray_at(r, distance_m))) < 0.002) {
            *point = was;
            return true;
        }
    }
    return false;
}

/* In pixels from the top left corner, of what lies at this offset from the camera. */
static dvec3 projected(const stage *s, const wold_camera_desc *camera, dvec3 offset)
{
    const dvec3 ahead =
        dvec3_unit(dvec3_subtract(dvec3_of(camera->look_at_m), dvec3_of(camera->position_m)));
    const dvec3 right = dvec3_unit(dvec3_cross(ahead, dvec3_of_floats(camera->up)));
    const double height_m =
        camera->projection == WOLD_ORTHOGRAPHIC
            ? camera->height_m
            : 2 * dvec3_dot(offset, ahead) * tan(radians(camera->fov_y_deg) / 2);
    const double px_per_m = s->height / height_m;
    return (dvec3){s->width / 2.0 + dvec3_dot(offset, right) * px_per_m,
                   s->height / 2.0 + dvec3_dot(offset, dvec3_cross(ahead, right)) * px_per_m, 0};
}

/* Draws a frame, and records how far its motion is from what has happened since `before`. */
static void check_motion(play *p, const moment *before, frame_kind kind)
{
    static const char *const names[] = {"the sky's error in pixels", "a static wall's",
                                        "a rigid sheet's", "a skinned sheet's"};
    diorama *d = p->d;
    diorama_apply(d);
    stage_frame frame = stage_draw(d->s, kind);
    const moment now = moment_of(p);
    double worst_px[ACTORS + 1] = {0};
    size_t counts[ACTORS + 1] = {0}, missed = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        const uint32_t id = frame.id[pixel];
        const ray r = diorama_ray(d, pixel);
        dvec3 offset = r.direction;
        if (id == 0 && d->camera.projection == WOLD_ORTHOGRAPHIC)
            continue; /* parallel rays all see one point of the sky */
        if (id > 0) {
            if (!trace_back(&p->bodies[id - 1], now.vertices[id - 1], before->vertices[id - 1], r,
                            diorama_distance(d, &frame, pixel), &offset)) {
                missed++;
                continue;
            }
            offset = dvec3_subtract(offset, dvec3_of(before->camera.position_m));
        }
        const dvec3 was = projected(d->s, &before->camera, offset);
        const size_t column = pixel % frame.width, row = pixel / frame.width;
        const float *motion = frame.motion + 2 * pixel;
        worst_px[id] = fmax(worst_px[id], hypot((double)column + 0.5 - was.x - motion[0],
                                                (double)row + 0.5 - was.y - motion[1]));
        counts[id]++;
    }
    stage_frame_free(&frame);
    for (int id = 0; id <= ACTORS; id++)
        diorama_record(d, names[id], worst_px[id], TOLERANCE_PX);
    assert_true(counts[SKINNED + 1] > 100);
    /* Snapping vertices to the rasterizer's grid moves an edge across a few pixel centres. */
    assert_true(missed <= frame.pixel_count / 1000);
}

/* Each change alone, then all at once, twice. */
static void check_changes(play *p, frame_kind kind, const char *setting)
{
    static const uint32_t steps[] = {CAMERA_MOVES,  CAMERA_ZOOMS, RIGID_MOVES, SKINNED_MOVES,
                                     SKINNED_POSES, ALL_CHANGES,  ALL_CHANGES};
    diorama *d = p->d;
    if (kind == LIVE)
        diorama_advance(d, 1);
    for (uint32_t i = 0; i < COUNT_OF(steps); i++) {
        diorama_case(d, "%s, %s, changes %u", setting, kind == LIVE ? "live" : "still", steps[i]);
        if (kind == STILL) {
            change(p, ALL_CHANGES);
            diorama_apply(d);
            wold_view_start_motion(d->s->view);
        }
        const moment before = moment_of(p);
        change(p, steps[i]);
        check_motion(p, &before, kind);
    }
}

static void check_live_and_still(diorama *d, const char *setting)
{
    play p = open_play(d);
    check_changes(&p, LIVE, setting);
    check_changes(&p, STILL, setting);
    close_play(&p);
}

static void motion_matches_reprojection_in_perspective(void **state)
{
    check_live_and_still(*state, "perspective");
}

static void motion_matches_reprojection_in_an_orthographic_view(void **state)
{
    diorama *d = *state;
    d->camera.projection = WOLD_ORTHOGRAPHIC;
    check_live_and_still(d, "orthographic");
}

static void motion_matches_reprojection_1000_km_away(void **state)
{
    diorama *d = *state;
    d->origin = (dvec3){-1000000.37, 8848.86, 999999.51};
    check_live_and_still(d, "far away");
}

static void jitter_and_upscaling_stay_out_of_the_motion(void **state)
{
    diorama *d = *state;
    play p = open_play(d);
    d->s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    check_changes(&p, LIVE, "TAA");
    d->s->quality.render_scale = 0.6F;
    check_changes(&p, LIVE, "upscaled");
    close_play(&p);
}

static void motion_is_zero_on_the_frame_after_things_stop(void **state)
{
    diorama *d = *state;
    play p = open_play(d);
    diorama_advance(d, 1);
    for (int round = 0; round < 2; round++) {
        change(&p, ALL_CHANGES);
        diorama_advance(d, 1);
        for (int rested = 1; rested <= 2 + round; rested++) {
            stage_frame frame = diorama_next(d);
            diorama_case(d, "%d frames later", rested);
            double fastest_px = 0;
            for (size_t i = 0; i < 2 * frame.pixel_count; i++)
                fastest_px = fmax(fastest_px, fabsf(frame.motion[i]));
            diorama_record(d, "motion in pixels", fastest_px, 0.001);
            stage_frame_free(&frame);
        }
    }
    close_play(&p);
}

static void motion_spans_all_the_changes_between_two_frames(void **state)
{
    diorama *d = *state;
    play p = open_play(d);
    diorama_advance(d, 1);
    for (int round = 0; round < 3; round++) {
        const moment before = moment_of(&p);
        for (int i = 0; i < 2 + round; i++)
            change(&p, ALL_CHANGES);
        check_motion(&p, &before, LIVE);
    }
    close_play(&p);
}

static void a_first_pose_moves_from_the_mesh_as_it_was_drawn(void **state)
{
    diorama *d = *state;
    play p = open_play(d);
    wold_instance_desc desc =
        stage_instance(puppet_mesh(d->s, &p.bodies[SKINNED]), d->chalk, (stage_point){0});
    desc.transform = p.places[SKINNED];
    desc.id = SKINNED + 1;
    assert_ok(wold_instance_destroy(d->s->scene, p.instances[SKINNED]));
    p.instances[SKINNED] = diorama_place(d, &desc);
    const wold_pose_desc rest = wold_pose_defaults();
    puppet_free(&p.posed);
    p.posed = puppet_deformed(&p.bodies[SKINNED], &rest);
    diorama_advance(d, 2);
    const moment before = moment_of(&p);
    change(&p, SKINNED_POSES);
    check_motion(&p, &before, LIVE);
    close_play(&p);
}

static void one_posed_while_unseen_is_right_when_the_camera_turns_to_it(void **state)
{
    diorama *d = *state;
    play p = open_play(d);
    const dvec3 eye = {0, 0, 20};
    d->camera.fov_y_deg = 10;
    for (uint32_t still_dancing = 0; still_dancing < 2; still_dancing++) {
        diorama_case(d, still_dancing ? "posed again" : "at rest by then");
        diorama_look(d, eye, (dvec3){-6.5, 0, 0});
        for (int i = 0; i < 3; i++) {
            change(&p, SKINNED_POSES);
            assert_int_equal(diorama_advance(d, 1).skinned_instances, 0);
        }
        const moment before = moment_of(&p);
        diorama_look(d, eye, (dvec3){-1, 0, 0});
        change(&p, still_dancing * SKINNED_POSES);
        check_motion(&p, &before, LIVE);
    }
    close_play(&p);
}

static void views_that_draw_one_after_another_share_the_motion(void **state)
{
    diorama *d = *state;
    play p = open_play(d);
    wold_view *views[2] = {d->s->view};
    views[1] = stage_new_view(d->s);
    for (int step = 0; step < 5; step++) {
        const moment before = moment_of(&p);
        change(&p, step == 3 ? 0 : ALL_CHANGES);
        for (int i = 0; i < 2; i++) {
            diorama_case(d, "step %d, view %d", step, i);
            d->s->view = views[i];
            if (step == 0)
                diorama_advance(d, 1);
            else
                check_motion(&p, &before, LIVE);
        }
    }
    close_play(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(motion_matches_reprojection_in_perspective),
        diorama_test(motion_matches_reprojection_in_an_orthographic_view),
        diorama_test(motion_matches_reprojection_1000_km_away),
        diorama_test(jitter_and_upscaling_stay_out_of_the_motion),
        diorama_test(motion_is_zero_on_the_frame_after_things_stop),
        diorama_test(motion_spans_all_the_changes_between_two_frames),
        diorama_test(a_first_pose_moves_from_the_mesh_as_it_was_drawn),
        diorama_test(one_posed_while_unseen_is_right_when_the_camera_turns_to_it),
        diorama_test(views_that_draw_one_after_another_share_the_motion),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
