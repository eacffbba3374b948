#include "diorama.h"

int diorama_set(void **state)
{
    const int failed = stage_set(state);
    diorama *d = calloc(1, sizeof *d);
    if (!d)
        return 1;
    d->s = *state;
    d->camera = wold_camera_defaults();
    d->shadows = wold_shadows_defaults();
    d->lamp_tile_px = 256;
    d->live_frames = 2;
    d->cube = stage_box(d->s, 1);
    d->ball = stage_sphere(d->s, 0.5F);
    d->chalk = stage_material(d->s, stage_chalk(DIORAMA_ALBEDO));
    *state = d;
    return failed;
}

int diorama_strike(void **state)
{
    diorama *d = *state;
    for (const figure *f = d->figures; f < d->figures + d->figure_count; f++)
        print_message("    %s: at worst %.3g, of %.3g allowed\n", f->name, f->worst, f->limit);
    const bool failed = d->failures > 0;
    *state = d->s;
    free(d);
    return stage_strike(state) || failed;
}

void diorama_record(diorama *d, const char *name, double error, double limit)
{
    figure *f = d->figures;
    while (f < d->figures + d->figure_count && strcmp(f->name, name) != 0)
        f++;
    if (f == d->figures + d->figure_count) {
        assert_true(d->figure_count++ < COUNT_OF(d->figures));
        *f = (figure){name, 0, limit};
    }
    f->worst = fmax(f->worst, error);
    if (!(error <= limit)) {
        print_error("%s is %.4g, over %.3g (%s)\n", name, error, limit, d->case_name);
        d->failures++;
    }
}

static void put(double out[3], dvec3 v)
{
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

void put_floats(float out[3], dvec3 v)
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

static void shift(double position[3], dvec3 by)
{
    put(position, dvec3_add(dvec3_of(position), by));
}

wold_instance_desc diorama_prop(const diorama *d, wold_mesh mesh, dvec3 centre, dvec3 scale)
{
    wold_instance_desc desc = stage_instance(mesh, d->chalk, (stage_point){0});
    float factors[3];
    put_floats(factors, scale);
    desc.transform = wold_transform_make(NULL, NULL, factors);
    put(desc.transform.position_m, dvec3_add(d->origin, centre));
    return desc;
}

wold_instance diorama_place(diorama *d, const wold_instance_desc *prop)
{
    wold_instance instance;
    assert_ok(wold_instance_create(d->s->scene, prop, &instance));
    return instance;
}

void diorama_ground(diorama *d, double side_m)
{
    wold_instance_desc ground =
        diorama_prop(d, stage_plane(d->s, (float)side_m), (dvec3){0}, (dvec3){1, 1, 1});
    ground.id = DIORAMA_GROUND_ID;
    diorama_place(d, &ground);
}

static wold_instance add_solid(diorama *d, dvec3 centre, dvec3 size, bool round)
{
    assert_true(d->solid_count < DIORAMA_ROOM);
    wold_instance_desc desc = diorama_prop(d, round ? d->ball : d->cube, centre, size);
    desc.id = d->solid_count + 1;
    const wold_instance instance = diorama_place(d, &desc);
    d->solids[d->solid_count++] = (solid){centre, dvec3_scale(size, 0.5), round, instance};
    return instance;
}

wold_instance diorama_box(diorama *d, dvec3 centre, dvec3 size)
{
    return add_solid(d, centre, size, false);
}

wold_instance diorama_ball(diorama *d, dvec3 centre, double radius_m)
{
    return add_solid(d, centre, dvec3_scale((dvec3){2, 2, 2}, radius_m), true);
}

void diorama_room(diorama *d, dvec3 centre, double inner_side_m, double wall_m)
{
    const double outer_m = inner_side_m + 2 * wall_m;
    for (int wall = 0; wall < 6; wall++) {
        double offset[3] = {0}, size[3] = {outer_m, outer_m, outer_m};
        offset[wall / 2] = (wall % 2 - 0.5) * (inner_side_m + wall_m);
        size[wall / 2] = wall_m;
        diorama_box(d, dvec3_add(centre, dvec3_of(offset)), dvec3_of(size));
    }
}

dvec3 direction_towards(double azimuth_deg, double elevation_deg)
{
    const double level = cos(radians(elevation_deg));
    return (dvec3){level * sin(radians(azimuth_deg)), sin(radians(elevation_deg)),
                   -level * cos(radians(azimuth_deg))};
}

wold_light_desc sun_from(double azimuth_deg, double elevation_deg)
{
    wold_light_desc sun = wold_light_defaults(WOLD_LIGHT_DIRECTIONAL);
    put_floats(sun.direction, dvec3_scale(direction_towards(azimuth_deg, elevation_deg), -1));
    sun.lux = 100;
    return sun;
}

wold_light_desc lamp_at(dvec3 position, double range_m)
{
    wold_light_desc lamp =
        stage_lamp((stage_point){position.x, position.y, position.z}, 100, (float)range_m);
    lamp.shadows = true;
    return lamp;
}

wold_light_desc spot_at(dvec3 position, dvec3 target, double outer_angle_deg)
{
    wold_light_desc spot = lamp_at(position, 40);
    spot.type = WOLD_LIGHT_SPOT;
    put_floats(spot.direction, dvec3_subtract(target, position));
    spot.outer_angle_deg = (float)outer_angle_deg;
    spot.inner_angle_deg = 0.8F * spot.outer_angle_deg;
    return spot;
}

void diorama_light(diorama *d, uint32_t index, wold_light_desc light)
{
    assert_true(index <= d->light_count && index < DIORAMA_ROOM);
    d->lights[index] = light;
    shift(light.position_m, d->origin);
    if (index < d->light_count)
        assert_ok(wold_light_set(d->s->scene, d->light_handles[index], &light));
    else
        assert_ok(wold_light_create(d->s->scene, &light, &d->light_handles[d->light_count++]));
}

void diorama_look(diorama *d, dvec3 eye, dvec3 target)
{
    put(d->camera.position_m, eye);
    put(d->camera.look_at_m, target);
}

void diorama_expose(diorama *d, double white_nits)
{
    wold_exposure_desc exposure = wold_exposure_defaults();
    exposure.mode = WOLD_EXPOSURE_MANUAL;
    exposure.ev100 = (float)log2(white_nits / 1.2);
    assert_ok(wold_view_set_exposure(d->s->view, &exposure));
    wold_post_desc post = wold_post_defaults();
    post.tone_map = WOLD_TONE_MAP_LINEAR;
    post.bloom = 0;
    post.dither = false;
    assert_ok(wold_view_set_post(d->s->view, &post));
}

void diorama_apply(diorama *d)
{
    wold_camera_desc camera = d->camera;
    shift(camera.position_m, d->origin);
    shift(camera.look_at_m, d->origin);
    assert_ok(wold_view_set_camera(d->s->view, &camera));
    assert_ok(wold_view_set_shadows(d->s->view, &d->shadows));
}

static stage_frame draw(diorama *d, frame_kind kind)
{
    diorama_apply(d);
    return stage_draw(d->s, kind);
}

stage_frame diorama_next(diorama *d)
{
    return draw(d, LIVE);
}

wold_stats diorama_advance(diorama *d, uint32_t frames)
{
    stage_frame frame = {0};
    for (uint32_t i = 0; i < frames; i++) {
        frame = draw(d, LIVE);
        stage_frame_free(&frame);
    }
    return frame.stats;
}

stage_frame diorama_draw(diorama *d, frame_kind kind)
{
    if (kind == LIVE) {
        wold_view_reset(d->s->view);
        diorama_advance(d, d->live_frames - 1);
    }
    return draw(d, kind);
}

static dvec3 view_axis(const wold_camera_desc *camera)
{
    return dvec3_unit(dvec3_subtract(dvec3_of(camera->look_at_m), dvec3_of(camera->position_m)));
}

double diorama_pixel_m(const diorama *d, double depth_m)
{
    if (d->camera.projection == WOLD_ORTHOGRAPHIC)
        return (double)d->camera.height_m / d->s->height;
    return 2 * depth_m * tan(radians(d->camera.fov_y_deg) / 2) / d->s->height;
}

ray diorama_ray(const diorama *d, size_t pixel)
{
    const dvec3 ahead = view_axis(&d->camera), eye = dvec3_of(d->camera.position_m);
    dvec3 right = dvec3_cross(ahead, dvec3_of_floats(d->camera.up));
    if (dvec3_length(right) == 0)
        right = dvec3_cross(ahead, (dvec3){0, 0, -1});
    right = dvec3_unit(right);
    const size_t column = pixel % d->s->width, row = pixel / d->s->width;
    const dvec3 offset_px =
        dvec3_add(dvec3_scale(right, (double)column + 0.5 - d->s->width / 2.0),
                  dvec3_scale(dvec3_cross(right, ahead), d->s->height / 2.0 - (double)row - 0.5));
    const dvec3 offset = dvec3_scale(offset_px, diorama_pixel_m(d, 1));
    if (d->camera.projection == WOLD_ORTHOGRAPHIC)
        return (ray){dvec3_add(eye, offset), ahead};
    return (ray){eye, dvec3_unit(dvec3_add(ahead, offset))};
}

dvec3 ray_at(ray r, double distance_m)
{
    return dvec3_add(r.start, dvec3_scale(r.direction, distance_m));
}

double diorama_distance(const diorama *d, const stage_frame *frame, size_t pixel)
{
    return frame->depth[pixel] / dvec3_dot(diorama_ray(d, pixel).direction, view_axis(&d->camera));
}

dvec3 diorama_point(const diorama *d, const stage_frame *frame, size_t pixel)
{
    return ray_at(diorama_ray(d, pixel), diorama_distance(d, frame, pixel));
}

double nits_at(const stage_frame *frame, size_t pixel)
{
    return frame->radiance[3 * pixel + 1];
}

size_t middle_pixel(const stage_frame *frame)
{
    return frame->pixel_count / frame->width / 2 * frame->width + frame->width / 2;
}

double solid_chord(const solid *body, ray r, double length_m)
{
    const dvec3 to_centre = dvec3_subtract(body->centre, r.start);
    double enter = 0, leave = length_m;
    if (body->round) {
        const double along = dvec3_dot(to_centre, r.direction);
        const double half = sqrt(
            fmax(pow(body->half_size.x, 2) - dvec3_dot(to_centre, to_centre) + along * along, 0));
        return fmax(fmin(leave, along + half) - fmax(enter, along - half), 0);
    }
    double centre[3], half[3], step[3];
    put(centre, to_centre);
    put(half, body->half_size);
    put(step, r.direction);
    for (int axis = 0; axis < 3; axis++) {
        const double a = (centre[axis] - half[axis]) / step[axis];
        const double b = (centre[axis] + half[axis]) / step[axis];
        enter = fmax(enter, fmin(a, b));
        leave = fmin(leave, fmax(a, b));
    }
    return fmax(leave - enter, 0);
}

arrival arrival_at(const wold_light_desc *light, dvec3 point)
{
    const dvec3 backwards = dvec3_scale(dvec3_unit(dvec3_of_floats(light->direction)), -1);
    if (light->type == WOLD_LIGHT_DIRECTIONAL)
        return (arrival){{point, backwards}, INFINITY, light->lux};
    const dvec3 to_light = dvec3_subtract(dvec3_of(light->position_m), point);
    arrival a = {{point, dvec3_unit(to_light)}, dvec3_length(to_light), 0};
    a.lux = light->candela / pow(fmax(a.distance_m, light->radius_m), 2);
    if (light->range_m > 0)
        a.lux *= fmax(1 - pow(a.distance_m / light->range_m, 4), 0);
    if (light->type == WOLD_LIGHT_SPOT) {
        const double rim = cos(radians(light->outer_angle_deg));
        const double inwards = (dvec3_dot(a.to_light.direction, backwards) - rim) /
                               (cos(radians(light->inner_angle_deg)) - rim);
        a.lux *= pow(fmin(fmax(inwards, 0), 1), 2);
    }
    return a;
}

bool diorama_blocks(const diorama *d, const arrival *light)
{
    for (uint32_t i = 0; i < d->solid_count; i++)
        if (solid_chord(&d->solids[i], light->to_light, light->distance_m) > 0)
            return true;
    return false;
}

static double cosine_at(const stage_frame *frame, size_t pixel, const arrival *light)
{
    return dvec3_dot(dvec3_of_floats(frame->normal + 3 * pixel), light->to_light.direction);
}

static double nits_from(const stage_frame *frame, size_t pixel, const arrival *light)
{
    return DIORAMA_ALBEDO / PI * light->lux * fmax(cosine_at(frame, pixel, light), 0);
}

double diorama_lit_share(const diorama *d, const stage_frame *frame, size_t pixel)
{
    const dvec3 point = diorama_point(d, frame, pixel);
    double nits = 0;
    for (uint32_t i = 0; i < d->light_count; i++) {
        const arrival light = arrival_at(&d->lights[i], point);
        nits += nits_from(frame, pixel, &light);
    }
    return nits_at(frame, pixel) / nits;
}

static bool casts_shadows(const diorama *d, const wold_light_desc *light)
{
    if (light->type == WOLD_LIGHT_DIRECTIONAL)
        for (const wold_light_desc *other = d->lights; other < d->lights + d->light_count; other++)
            if (other->type == light->type && other->shadows && other->lux > light->lux)
                return false;
    return light->shadows;
}

/* How near a solid's edge a ray may pass, and go either way. */
static double doubt_m(const diorama *d, const wold_light_desc *light, const arrival *a,
                      const solid *body, double depth_m)
{
    const double reach_m = dvec3_length(body->half_size);
    if (light->type == WOLD_LIGHT_DIRECTIONAL) {
        const double along_m =
            dvec3_dot(dvec3_subtract(body->centre, a->to_light.start), a->to_light.direction);
        const dvec3 way = a->to_light.direction;
        const double beyond_m =
            dvec3_dot(body->half_size, (dvec3){fabs(way.x), fabs(way.y), fabs(way.z)});
        const double penumbra_m =
            fmax(along_m + beyond_m, 0) * radians(light->angular_diameter_deg);
        return 1.5 * diorama_pixel_m(d, depth_m) + 1.25 * penumbra_m / 2;
    }
    /* A 3 by 3 filter of bilinear taps reaches two texels, and one more is allowed for its bias. */
    const double half_angle =
        light->type == WOLD_LIGHT_SPOT ? fmin(light->outer_angle_deg, 45) : 45;
    const double texel = 2 * tan(radians(half_angle)) / d->lamp_tile_px;
    const double from_lamp_m =
        dvec3_length(dvec3_subtract(body->centre, dvec3_of(light->position_m))) + reach_m;
    return 3 * texel * fmin(from_lamp_m, a->distance_m);
}

static bool meets_grown(solid body, double by_m, const arrival *light)
{
    /* Shrinking does not lift a box off the ground, or a gap at its foot would be excused. */
    if (!body.round && by_m < 0 && body.centre.y == body.half_size.y) {
        body.centre.y = 0;
        body.half_size.y *= 2;
    }
    body.half_size = dvec3_add(body.half_size, (dvec3){by_m, by_m, by_m});
    return fmin(body.half_size.x, fmin(body.half_size.y, body.half_size.z)) > 0 &&
           solid_chord(&body, light->to_light, light->distance_m) > 0;
}

typedef enum sight {
    CLEAR,
    DOUBTFUL,
    BLOCKED
} sight;

static sight sight_of(const diorama *d, const stage_frame *frame, size_t pixel,
                      const wold_light_desc *light, const arrival *a)
{
    sight result = CLEAR;
    for (uint32_t i = 0; i < d->solid_count; i++) {
        const solid *body = &d->solids[i];
        if (frame->id[pixel] == i + 1) {
            /* A ball's flat faces do shade each other near the terminator. */
            if (body->round && cosine_at(frame, pixel, a) < 0.1)
                result = DOUBTFUL;
            /* The lowest pixel of a wall is as near the ground's shadow as a filter reaches. */
            if (fabs(a->to_light.start.y) < diorama_pixel_m(d, frame->depth[pixel]))
                result = DOUBTFUL;
            continue;
        }
        const double margin_m = doubt_m(d, light, a, body, frame->depth[pixel]);
        if (meets_grown(*body, -margin_m, a))
            return BLOCKED;
        if (meets_grown(*body, margin_m, a))
            result = DOUBTFUL;
    }
    return result;
}

verdict diorama_judge(const diorama *d, const stage_frame *frame)
{
    verdict v = {0};
    bool blocked[DIORAMA_ROOM] = {0};
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++) {
        if (!frame->id[pixel])
            continue;
        const dvec3 point = diorama_point(d, frame, pixel);
        double nits[3] = {0};
        for (uint32_t i = 0; i < d->light_count; i++) {
            const wold_light_desc *light = &d->lights[i];
            const arrival a = arrival_at(light, point);
            /* Where light grazes a surface or fades out, a share of it is mostly rounding. */
            const double direct = nits_from(frame, pixel, &a);
            if (direct < 0.01)
                continue;
            const sight seen =
                casts_shadows(d, light) ? sight_of(d, frame, pixel, light, &a) : CLEAR;
            nits[seen] += direct;
            v.lights_blocked += seen == BLOCKED && !blocked[i];
            blocked[i] |= seen == BLOCKED;
        }
        const double all = nits[CLEAR] + nits[DOUBTFUL] + nits[BLOCKED];
        if (all < 0.1 || (d->light_count > 1 && all < 1))
            continue;
        v.acne = fmax(v.acne, (nits[CLEAR] - nits_at(frame, pixel)) / all);
        v.leak = fmax(v.leak, (nits_at(frame, pixel) - nits[CLEAR] - nits[DOUBTFUL]) / all);
        v.lit_pixels += nits[CLEAR] > 0;
        v.shadowed_pixels += nits[BLOCKED] > 0;
    }
    return v;
}

verdict diorama_check(diorama *d)
{
    static const char *const names[][2] = {
        [LIVE] = {"live acne", "live leak"}, [STILL] = {"a still's acne", "a still's leak"}};
    verdict v = {0};
    for (frame_kind kind = LIVE; kind <= STILL; kind++) {
        stage_frame frame = diorama_draw(d, kind);
        v = diorama_judge(d, &frame);
        stage_frame_free(&frame);
        diorama_record(d, names[kind][0], v.acne, 0.02);
        diorama_record(d, names[kind][1], v.leak, 0.02);
    }
    return v;
}
