/* Skins and morph targets, against the same mesh deformed on the CPU and drawn as a static one. */
#include "puppet.h"

enum {
    ACTOR_ID = 7,
    SPARED_PIXELS = 3 /* rounding may move an edge across so many pixel centres */
};

typedef struct actor {
    puppet body;
    wold_instance_desc desc;
    wold_instance instance;
} actor;

static wold_material bumpy_cloth(stage *s)
{
    uint8_t texels[4 * 4][4];
    for (uint32_t i = 0; i < COUNT_OF(texels); i++) {
        texels[i][0] = (uint8_t)stage_random(s, 50, 206);
        texels[i][1] = (uint8_t)stage_random(s, 50, 206);
        texels[i][2] = texels[i][3] = 255;
    }
    wold_material_desc desc = stage_chalk(DIORAMA_ALBEDO);
    desc.double_sided = true;
    desc.normal_map = wold_map_of(stage_texture(s, WOLD_TEXTURE_LINEAR8, 4, 4, texels));
    return stage_material(s, desc);
}

static actor enter(diorama *d, puppet body, dvec3 position)
{
    actor a = {body, diorama_prop(d, puppet_mesh(d->s, &body), position, (dvec3){1, 1, 1}), {0}};
    a.desc.material = bumpy_cloth(d->s);
    a.desc.id = ACTOR_ID;
    a.instance = diorama_place(d, &a.desc);
    return a;
}

static void leave(diorama *d, actor *a)
{
    assert_ok(wold_instance_destroy(d->s->scene, a->instance));
    puppet_free(&a->body);
}

static void set_hidden(diorama *d, actor *a, bool hidden)
{
    a->desc.hidden = hidden;
    assert_ok(wold_instance_set(d->s->scene, a->instance, &a->desc));
}

static puppet random_body(stage *s, uint32_t influences, uint32_t joints, uint32_t targets)
{
    puppet body = puppet_sheet(12, 2);
    if (influences)
        puppet_rig_at_random(s, &body, influences, joints);
    if (targets)
        puppet_morph_at_random(s, &body, targets);
    return body;
}

/* Shadow maps then depend on the camera and the lights alone. */
static void set_scene(diorama *d)
{
    d->s->quality.lod = false;
    d->shadows.splits = WOLD_SPLITS_FIXED;
    d->shadows.distance_m = 20;
    d->shadows.cascade_px = 256;
    d->shadows.atlas_px = 512;
    diorama_expose(d, 20);
    diorama_ground(d, 40);
    diorama_look(d, (dvec3){0.3, 2.5, 4}, (dvec3){0, 1, 0});
}

static void set_sunlit_scene(diorama *d)
{
    set_scene(d);
    diorama_light(d, 0, sun_from(130, 40));
}

/* What a static mesh in that pose looks like in the actor's place. */
static stage_frame draw_stand_in(diorama *d, actor *a, const wold_pose_desc *in, frame_kind kind)
{
    puppet deformed = puppet_deformed(&a->body, in);
    wold_instance_desc desc = a->desc;
    desc.mesh = puppet_mesh(d->s, &deformed);
    puppet_free(&deformed);
    set_hidden(d, a, true);
    const wold_instance stand_in = diorama_place(d, &desc);
    const stage_frame frame = diorama_draw(d, kind);
    assert_ok(wold_instance_destroy(d->s->scene, stand_in));
    set_hidden(d, a, false);
    return frame;
}

static int descending(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a < b) - (a > b);
}

static double worst_difference(const float *a, const float *b, size_t pixels, size_t channels)
{
    double *differences = calloc(pixels, sizeof *differences);
    if (!differences)
        return INFINITY;
    for (size_t i = 0; i < pixels * channels; i++)
        if (a[i] != b[i])
            differences[i / channels] = fmax(differences[i / channels], fabsf(a[i] - b[i]));
    qsort(differences, pixels, sizeof *differences, descending);
    const double worst = differences[SPARED_PIXELS];
    free(differences);
    return worst;
}

static size_t pixels_of_actor(const stage_frame *frame)
{
    size_t count = 0;
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++)
        count += frame->id[pixel] == ACTOR_ID;
    return count;
}

/* Frees the frame. */
static void check_frame(diorama *d, actor *a, const wold_pose_desc *in, frame_kind kind,
                        stage_frame *frame)
{
    stage_frame expected = draw_stand_in(d, a, in, kind);
    const size_t pixels = frame->pixel_count;
    double brightest = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++)
        brightest = fmax(brightest, nits_at(&expected, pixel));
    diorama_record(d, "depth, in metres", worst_difference(frame->depth, expected.depth, pixels, 1),
                   0.001);
    diorama_record(d, "normal", worst_difference(frame->normal, expected.normal, pixels, 3), 0.01);
    diorama_record(d, "radiance, as a share of the brightest",
                   worst_difference(frame->radiance, expected.radiance, pixels, 3) / brightest,
                   0.02);
    stage_frame_free(&expected);
    stage_frame_free(frame);
}

/* Draws a still of an actor that is in view. */
static void check_pose(diorama *d, actor *a, const wold_pose_desc *in)
{
    stage_frame frame = diorama_draw(d, STILL);
    assert_true(pixels_of_actor(&frame) > 100);
    check_frame(d, a, in, STILL, &frame);
}

static pose strike_a_pose(diorama *d, const actor *a)
{
    const pose struck = pose_at_random(d->s, &a->body, 35);
    assert_ok(wold_instance_pose(d->s->scene, a->instance, &struck.desc));
    return struck;
}

static void skins_and_morphs_match_the_cpu(void **state)
{
    static const struct {
        uint32_t influences, joints, targets;
    } rigs[] = {{1, 1, 0},    {2, 3, 1},    {3, 257, 0},  {4, 60, 4},
                {5, 5000, 0}, {6, 300, 70}, {7, 2000, 2}, {8, WOLD_MAX_JOINTS, 3},
                {0, 0, 1},    {0, 0, 300}};
    diorama *d = *state;
    set_sunlit_scene(d);
    for (uint32_t i = 0; i < COUNT_OF(rigs); i++) {
        diorama_case(d, "%u influences, %u joints, %u targets", rigs[i].influences, rigs[i].joints,
                     rigs[i].targets);
        actor a = enter(d, random_body(d->s, rigs[i].influences, rigs[i].joints, rigs[i].targets),
                        (dvec3){0, 1.4, 0});
        /* The instance's own transform comes last, and may stretch and mirror. */
        a.desc.transform =
            wold_transform_make(a.desc.transform.position_m, (const float[]){0, 15, 5},
                                (const float[]){i % 2 ? -1.3F : 1.3F, 0.9F, 1});
        assert_ok(wold_instance_move(d->s->scene, a.instance, &a.desc.transform));
        pose struck = strike_a_pose(d, &a);
        check_pose(d, &a, &struck.desc);
        pose_free(&struck);
        leave(d, &a);
    }
}

static void what_a_pose_leaves_out_stays_at_rest(void **state)
{
    diorama *d = *state;
    set_sunlit_scene(d);
    actor a = enter(d, random_body(d->s, 4, 20, 5), (dvec3){0, 1.4, 0});
    const wold_pose_desc rest = wold_pose_defaults();
    diorama_case(d, "never posed");
    check_pose(d, &a, &rest);

    pose whole = strike_a_pose(d, &a);
    wold_pose_desc parts[] = {whole.desc, whole.desc, rest};
    parts[0].morph_weight_count = 1;
    parts[1].joints = NULL;
    parts[1].joint_count = 0;
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        diorama_case(d, "part %u", i);
        assert_ok(wold_instance_pose(d->s->scene, a.instance, &whole.desc));
        diorama_advance(d, 1);
        assert_ok(wold_instance_pose(d->s->scene, a.instance, &parts[i]));
        check_pose(d, &a, &parts[i]);
    }
    pose_free(&whole);
    leave(d, &a);
}

/* A body with a limb that a joint of its own, or else a morph target, takes to `reach`. */
static actor enter_with_limb(diorama *d, bool by_morph, dvec3 home, dvec3 reach, pose *reaching)
{
    puppet body = puppet_sheet(3, 1.5);
    const uint32_t first_of_limb = body.vertex_count / 2;
    /* Without its middle row of cells, the sheet is two. */
    body.index_count = body.index_count / 3 * 2;
    memcpy(body.indices + body.index_count / 2, body.indices + body.index_count,
           body.index_count / 2 * sizeof *body.indices);
    if (by_morph)
        puppet_morph_at_random(d->s, &body, 1);
    else
        puppet_rig(&body, 1, 2);
    *reaching = pose_of(&body, wold_transform_identity());
    const dvec3 swing = dvec3_subtract(reach, home);
    for (uint32_t i = first_of_limb; i < body.vertex_count; i++) {
        if (by_morph)
            put_floats(body.morph_positions_m + 3 * i, dvec3_scale(swing, -0.5));
        else
            body.joints[i] = 1;
    }
    if (by_morph)
        reaching->morph_weights[0] = -2;
    else
        pose_set_joint(reaching, 1, moved_by(swing));
    return enter(d, body, home);
}

static void bounds_follow_a_limb_into_the_view(void **state)
{
    diorama *d = *state;
    set_sunlit_scene(d);
    for (int by_morph = 0; by_morph < 2; by_morph++) {
        diorama_case(d, by_morph ? "by a morph target" : "by a joint");
        pose reaching;
        actor a = enter_with_limb(d, by_morph, (dvec3){-70, 2, 60}, (dvec3){0, 2, 1}, &reaching);
        diorama_advance(d, 2);
        assert_ok(wold_instance_pose(d->s->scene, a.instance, &reaching.desc));
        stage_frame frame = diorama_next(d);
        assert_true(pixels_of_actor(&frame) > 100);
        check_frame(d, &a, &reaching.desc, LIVE, &frame);
        pose_free(&reaching);
        leave(d, &a);
    }
}

static size_t pixels_darkened(const stage_frame *before, const stage_frame *after)
{
    size_t count = 0;
    for (size_t pixel = 0; pixel < after->pixel_count; pixel++)
        count += nits_at(after, pixel) < 0.5 * nits_at(before, pixel);
    return count;
}

/* Poses an actor that stays out of view, and expects its shadow in the very next frame. */
static void check_shadow_alone(diorama *d, actor *a, const wold_pose_desc *in)
{
    stage_frame before = diorama_draw(d, LIVE);
    assert_ok(wold_instance_pose(d->s->scene, a->instance, in));
    stage_frame after = diorama_next(d);
    assert_int_equal(after.stats.skinned_instances, 1);
    assert_int_equal(pixels_of_actor(&after), 0);
    assert_true(pixels_darkened(&before, &after) > 20);
    stage_frame_free(&before);
    check_frame(d, a, in, LIVE, &after);
}

static void bounds_follow_a_limb_into_a_narrow_cone(void **state)
{
    diorama *d = *state;
    set_scene(d);
    wold_light_desc spot = spot_at((dvec3){0, 12, 12}, (dvec3){0}, 6);
    spot.candela = 30000;
    diorama_light(d, 0, spot);
    for (int by_morph = 0; by_morph < 2; by_morph++) {
        diorama_case(d, by_morph ? "by a morph target" : "by a joint");
        pose reaching;
        actor a = enter_with_limb(d, by_morph, (dvec3){-70, 2, 60}, (dvec3){0, 7.5, 7}, &reaching);
        check_shadow_alone(d, &a, &reaching.desc);
        pose_free(&reaching);
        leave(d, &a);
    }
}

static void one_behind_the_camera_is_skinned_for_its_shadow(void **state)
{
    diorama *d = *state;
    set_scene(d);
    wold_light_desc lights[] = {sun_from(180, 45), lamp_at((dvec3){0, 12, 12}, 40)};
    lights[1].candela = 30000;
    for (uint32_t i = 0; i < COUNT_OF(lights); i++) {
        diorama_case(d, "light %u", i);
        diorama_light(d, 0, lights[i]);
        actor a = enter(d, random_body(d->s, 4, 9, 0), (dvec3){0, 7, 7});
        puppet_carry(d->s, &a.body, a.instance, moved_by((dvec3){0, 0, 90}));
        pose struck = pose_at_random(d->s, &a.body, 10);
        check_shadow_alone(d, &a, &struck.desc);
        pose_free(&struck);
        leave(d, &a);
    }
}

static void those_that_nothing_sees_are_not_skinned(void **state)
{
    diorama *d = *state;
    set_scene(d);
    diorama_light(d, 0, sun_from(180, 45));
    diorama_light(d, 1, lamp_at((dvec3){0, 3, 0}, 6));
    diorama_light(d, 2, lamp_at((dvec3){0, 3, 60}, 6));
    static const struct {
        const char *name;
        dvec3 place;
        bool shadowless, hidden, seen;
    } parts[] = {{"in view", .place = {0, 1, 0}, .seen = true},
                 {"far to the side", .place = {200, 1, 0}},
                 {"behind, by a lamp that lights nothing in view", .place = {0, 1, 62}},
                 {"behind and shadowless", .place = {0, 7, 7}, .shadowless = true},
                 {"hidden", .place = {1, 1, 0}, .hidden = true}};
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        diorama_case(d, "%s", parts[i].name);
        actor a = enter(d, random_body(d->s, 4, 9, 1), parts[i].place);
        a.desc.shadowless = parts[i].shadowless;
        set_hidden(d, &a, parts[i].hidden);
        for (int frame = 0; frame < 2; frame++) {
            pose struck = strike_a_pose(d, &a);
            pose_free(&struck);
            const double skinned = diorama_advance(d, 1).skinned_instances;
            diorama_record(d, "skinned instances too many or too few",
                           fabs(skinned - parts[i].seen), 0);
        }
        /* A pose is applied once. */
        assert_int_equal(diorama_advance(d, 1).skinned_instances, 0);
        leave(d, &a);
    }
}

static wold_view *second_view(diorama *d)
{
    wold_view *first = d->s->view, *second;
    second = stage_new_view(d->s);
    d->s->view = second;
    diorama_expose(d, 20);
    d->s->view = first;
    return second;
}

static void cached_shadows_equal_uncached_ones(void **state)
{
    diorama *d = *state;
    set_sunlit_scene(d);
    diorama_light(d, 1, lamp_at((dvec3){-1, 3, 2}, 10));
    actor a = enter(d, random_body(d->s, 4, 9, 2), (dvec3){0, 1.4, 0});
    wold_view *views[] = {d->s->view, second_view(d)};
    /* It dances, rests for long enough to be cached, dances, and is carried off. */
    for (uint32_t step = 0; step < 24; step++) {
        if (step < 3 || step == 18 || step == 19) {
            pose struck = strike_a_pose(d, &a);
            pose_free(&struck);
        } else if (step == 22) {
            puppet_carry(d->s, &a.body, a.instance, moved_by((dvec3){300, 0, 0}));
        }
        stage_frame frames[2];
        for (int i = 0; i < 2; i++) {
            d->s->view = views[i];
            d->shadows.caching = i == 0;
            frames[i] = diorama_next(d);
        }
        diorama_case(d, "step %u", step);
        diorama_record(d, "pixels that differ",
                       (double)stage_differing_pixels(&frames[0], &frames[1], 0), 0);
        stage_frame_free(&frames[0]);
        stage_frame_free(&frames[1]);
    }
    leave(d, &a);
}

static void a_pose_lasts_until_the_mesh_changes(void **state)
{
    diorama *d = *state;
    set_sunlit_scene(d);
    actor a = enter(d, random_body(d->s, 4, 9, 2), (dvec3){0, 1.4, 0});
    set_hidden(d, &a, true);
    pose struck = strike_a_pose(d, &a);
    stage_frame frame = diorama_next(d);
    assert_int_equal(pixels_of_actor(&frame), 0);
    stage_frame_free(&frame);
    diorama_case(d, "posed while hidden");
    set_hidden(d, &a, false);
    check_pose(d, &a, &struck.desc);
    pose_free(&struck);

    diorama_case(d, "with a larger mesh");
    puppet_free(&a.body);
    a.body = puppet_sheet(20, 2.5);
    puppet_rig_at_random(d->s, &a.body, 2, 40);
    assert_ok(wold_mesh_destroy(d->s->renderer, a.desc.mesh));
    a.desc.mesh = puppet_mesh(d->s, &a.body);
    assert_ok(wold_instance_set(d->s->scene, a.instance, &a.desc));
    const wold_pose_desc rest = wold_pose_defaults();
    check_pose(d, &a, &rest);
    struck = strike_a_pose(d, &a);
    check_pose(d, &a, &struck.desc);
    pose_free(&struck);
    leave(d, &a);
}

static void instances_of_one_mesh_come_and_go_with_their_own_poses(void **state)
{
    diorama *d = *state;
    set_sunlit_scene(d);
    actor a = enter(d, random_body(d->s, 4, 9, 2), (dvec3){0, 1.4, 0});
    actor extras[40];
    pose struck = strike_a_pose(d, &a);
    for (uint32_t round = 0; round < 3; round++) {
        for (uint32_t i = 0; i < COUNT_OF(extras); i++) {
            extras[i] = a;
            extras[i].instance = diorama_place(d, &a.desc);
            pose other = strike_a_pose(d, &extras[i]);
            pose_free(&other);
        }
        if (round > 0) /* the first lot leave with poses that no frame has applied */
            assert_true(diorama_advance(d, 1).skinned_instances >= COUNT_OF(extras));
        for (uint32_t i = 0; i < COUNT_OF(extras); i++)
            assert_ok(wold_instance_destroy(d->s->scene, extras[i].instance));
    }
    check_pose(d, &a, &struck.desc);
    pose_free(&struck);

    diorama_case(d, "a newcomer in a posed one's slot");
    assert_ok(wold_instance_destroy(d->s->scene, a.instance));
    a.instance = diorama_place(d, &a.desc);
    const wold_pose_desc rest = wold_pose_defaults();
    check_pose(d, &a, &rest);
    leave(d, &a);
}

static void a_view_gets_the_pose_that_another_had_no_use_for(void **state)
{
    diorama *d = *state;
    set_sunlit_scene(d);
    actor a = enter(d, random_body(d->s, 4, 9, 2), (dvec3){0, 1.4, 0});
    wold_view *watching = d->s->view, *elsewhere = second_view(d);
    const wold_camera_desc camera = d->camera;
    for (int round = 0; round < 2; round++) {
        pose struck = strike_a_pose(d, &a);
        d->s->view = elsewhere;
        diorama_look(d, (dvec3){500, 2, 0}, (dvec3){510, 0, 0});
        assert_int_equal(diorama_advance(d, 1).skinned_instances, 0);
        d->s->view = watching;
        d->camera = camera;
        stage_frame frame = diorama_next(d);
        assert_int_equal(frame.stats.skinned_instances, 1);
        check_frame(d, &a, &struck.desc, LIVE, &frame);
        pose_free(&struck);
    }
    leave(d, &a);
}

static void assert_refused(stage *s, wold_result result)
{
    assert_true(result == WOLD_ERROR_INVALID || result == WOLD_ERROR_LIMIT);
    assert_int_equal(s->errors, 1);
    s->errors = 0;
}

static void bad_rigs_are_refused(void **state)
{
    stage *s = *state;
    puppet body = random_body(s, 4, 9, 2);
    const wold_mesh_desc good = puppet_desc(&body);
    wold_mesh mesh;
    wold_mesh_desc bad[] = {good, good, good, good};
    bad[0].influences = WOLD_MAX_INFLUENCES + 1;
    bad[1].joints = NULL;
    bad[2].weights = NULL;
    bad[3].morph_targets = WOLD_MAX_MORPH_TARGETS + 1;
    for (uint32_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(s, wold_mesh_create(s->renderer, &bad[i], &mesh));

    const struct {
        float *place, value;
    } flaws[] = {{body.weights + 5, -0.1F},
                 {body.weights + 5, NAN},
                 {body.morph_positions_m + 6 * body.vertex_count - 1, INFINITY},
                 {body.morph_normals, NAN},
                 {body.morph_tangents, NAN}};
    for (uint32_t i = 0; i < COUNT_OF(flaws); i++) {
        *flaws[i].place = flaws[i].value;
        stage_expect_error(s, wold_mesh_create(s->renderer, &good, &mesh),
                           WOLD_DIAGNOSTIC_BAD_VALUE);
        *flaws[i].place = 1;
    }
    body.joints[5] = WOLD_MAX_JOINTS;
    assert_refused(s, wold_mesh_create(s->renderer, &good, &mesh));
    puppet_free(&body);
}

static void bad_poses_are_refused_and_change_nothing(void **state)
{
    diorama *d = *state;
    stage *s = d->s;
    set_sunlit_scene(d);
    actor a = enter(d, random_body(s, 4, 9, 2), (dvec3){0, 1.4, 0});
    pose kept = strike_a_pose(d, &a), other = pose_at_random(s, &a.body, 35);
    assert_refused(s, wold_instance_pose(s->scene, a.instance, NULL));
    wold_pose_desc bad[] = {other.desc, other.desc, other.desc};
    bad[0].struct_size = 0;
    bad[1].joint_count--;
    bad[2].morph_weights = NULL;
    for (uint32_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(s, wold_instance_pose(s->scene, a.instance, &bad[i]));

    const wold_instance rigid = diorama_box(d, (dvec3){0}, (dvec3){1, 1, 1});
    assert_refused(s, wold_instance_pose(s->scene, rigid, &other.desc));
    assert_ok(wold_instance_destroy(s->scene, rigid));
    stage_expect_error(s, wold_instance_pose(s->scene, rigid, &other.desc),
                       WOLD_DIAGNOSTIC_STALE_HANDLE);

    float *places[] = {other.joints + 9 * FLOATS_PER_JOINT - 1, other.morph_weights + 1};
    for (uint32_t i = 0; i < 2 * COUNT_OF(places); i++) {
        *places[i / 2] = i % 2 ? NAN : INFINITY;
        stage_expect_error(s, wold_instance_pose(s->scene, a.instance, &other.desc),
                           WOLD_DIAGNOSTIC_BAD_VALUE);
        *places[i / 2] = 0;
    }
    check_pose(d, &a, &kept.desc);
    pose_free(&kept);
    pose_free(&other);
    leave(d, &a);
}

/* The truth is the same pose, by a skin. */
static void vertices_that_are_given_equal_those_that_are_skinned(void **state)
{
    diorama *d = *state;
    set_sunlit_scene(d);
    d->s->reads_motion = true;
    puppet body = random_body(d->s, 2, 3, 0);
    actor skinned = enter(d, body, (dvec3){0, 1, 0});
    wold_material_desc cloth = stage_chalk(DIORAMA_ALBEDO); /* which needs no tangents */
    cloth.double_sided = true;
    skinned.desc.material = stage_material(d->s, cloth);
    wold_mesh_desc mesh = puppet_desc(&body);
    mesh.tangents = NULL;
    mesh.deformable = true;
    actor given = skinned;
    stage_expect_error(d->s, wold_mesh_create(d->s->renderer, &mesh, &given.desc.mesh),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
    mesh.joints = NULL;
    mesh.weights = NULL;
    mesh.influences = 0;
    assert_ok(wold_mesh_create(d->s->renderer, &mesh, &given.desc.mesh));
    given.instance = diorama_place(d, &given.desc);

    pose poses[] = {pose_at_random(d->s, &body, 20), pose_at_random(d->s, &body, 40)};
    stage_frame frames[2];
    for (size_t is_given = 0; is_given < 2; is_given++) {
        set_hidden(d, &skinned, is_given);
        set_hidden(d, &given, !is_given);
        for (size_t i = 0; i < 2; i++) {
            puppet deformed = puppet_deformed(&body, &poses[i].desc);
            wold_pose_desc vertices = wold_pose_defaults();
            vertices.positions_m = deformed.positions_m;
            vertices.normals = deformed.normals;
            vertices.vertex_count = deformed.vertex_count;
            stage_expect_error(d->s, wold_instance_pose(d->s->scene, skinned.instance, &vertices),
                               WOLD_DIAGNOSTIC_BAD_VALUE);
            assert_ok(is_given ? wold_instance_pose(d->s->scene, given.instance, &vertices)
                               : wold_instance_pose(d->s->scene, skinned.instance, &poses[i].desc));
            puppet_free(&deformed);
            if (i)
                stage_frame_free(&frames[is_given]);
            frames[is_given] = i ? stage_draw(d->s, 0) : diorama_draw(d, LIVE);
        }
    }
    const size_t pixels = frames[0].pixel_count;
    assert_true(pixels_of_actor(&frames[1]) > 100);
    float fastest_px = 0;
    for (size_t i = 0; i < 2 * pixels; i++)
        fastest_px = fmaxf(fastest_px, fabsf(frames[1].motion[i]));
    assert_true(fastest_px > 1);
    assert_near(worst_difference(frames[0].motion, frames[1].motion, pixels, 2), 0, 0.01);
    assert_near(worst_difference(frames[0].depth, frames[1].depth, pixels, 1), 0, 0.001);
    assert_in_range(stage_differing_pixels(&frames[0], &frames[1], 0.02), 0, pixels / 200);
    for (size_t i = 0; i < 2; i++) {
        stage_frame_free(&frames[i]);
        pose_free(&poses[i]);
    }
    leave(d, &skinned);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(skins_and_morphs_match_the_cpu),
        diorama_test(vertices_that_are_given_equal_those_that_are_skinned),
        diorama_test(what_a_pose_leaves_out_stays_at_rest),
        diorama_test(bounds_follow_a_limb_into_the_view),
        diorama_test(bounds_follow_a_limb_into_a_narrow_cone),
        diorama_test(one_behind_the_camera_is_skinned_for_its_shadow),
        diorama_test(those_that_nothing_sees_are_not_skinned),
        diorama_test(cached_shadows_equal_uncached_ones),
        diorama_test(a_pose_lasts_until_the_mesh_changes),
        diorama_test(instances_of_one_mesh_come_and_go_with_their_own_poses),
        diorama_test(a_view_gets_the_pose_that_another_had_no_use_for),
        stage_test(bad_rigs_are_refused),
        diorama_test(bad_poses_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
