#include "scene/bending.h"

#include "scene/boxes.h"
#include "scene/instance.h"
#include "scene/plant_search.h"
#include "scene/sow.h"

#include <stdlib.h>

enum {
    STEM_BALLS = 12
};

static const double least_rise_deg = 7; /* of a flattened stem, from the ground */
static const double firm_crown = 0.4; /* the share of its radius that a box cannot brush through */
static const double pressed_crown_m = 0.15; /* the radius that is left of a flattened one */
static const double search_step_deg = 4;
/* A plant rises as if towards this far past upright, with this time constant: from level in 8 s. */
static const double eagerness_deg = 6;
static const double rising_s = 3;

static int by_plant(const void *first, const void *second)
{
    const uint32_t a = ((const bent_plant *)first)->plant;
    const uint32_t b = ((const bent_plant *)second)->plant;
    return (a > b) - (a < b);
}

static const Plant *row_of(const scene_scatters *scatters, uint32_t plant)
{
    return gpu_table_at(&scatters->plants, plant);
}

static const Species *species_of(const scene_scatters *scatters, uint32_t plant)
{
    return gpu_table_at(&scatters->species, plant_species(scatters, plant));
}

const bent_plant *bending_find(const scene_scatters *scatters, uint32_t plant)
{
    const bent_plant key = {.plant = plant};
    return row_of(scatters, plant)->traits & PLANT_BENT
               ? bsearch(&key, scatters->bent.items, scatters->bent.count, sizeof key, by_plant)
               : NULL;
}

/* A plant as boxes meet it: a row of balls that grow from its foot to its top. */
typedef struct stem {
    wold_transform upright;
    dvec3 foot_m, up;
    plant_build build;
    double reach_m; /* from the foot, of any of them */
} stem;

static double ball_radius_m(const stem *s, double share)
{
    return firm_crown * s->build.crown_radius_m * share + s->build.height_m / (2 * STEM_BALLS);
}

static stem stem_of(const wold_scene *scene, const bent_plant *bent)
{
    const scene_scatters *scatters = &scene->scatters;
    Plant row = *row_of(scatters, bent->plant);
    row.rotation = bent->upright;
    stem s = {.upright = plant_placement(&row, species_of(scatters, bent->plant),
                                         dvec3_of(terrain_info(&scene->terrain)->center_m)),
              .build = plant_build_of(scatters, bent->plant)};
    s.foot_m = dvec3_of(s.upright.position_m);
    s.up = dvec3_unit(dvec3_of_floats(s.upright.basis + 3));
    s.reach_m = s.build.height_m + ball_radius_m(&s, 1);
    return s;
}

static dvec3 leaned(const stem *s, dvec3 way, double angle_rad)
{
    return dvec3_add(dvec3_scale(s->up, cos(angle_rad)), dvec3_scale(way, sin(angle_rad)));
}

/* Past half way down, its crown is pressed ever thinner. */
wold_transform bent_transform(const wold_scene *scene, const bent_plant *bent)
{
    const stem s = stem_of(scene, bent);
    const double pressed =
        ease_in_out(clamp_double(2 * bent->angle_rad / bent->flat_rad - 1, 0, 1));
    const double thickness =
        mix_double(1, fmin(pressed_crown_m / s.build.crown_radius_m, 1), pressed);
    const dvec3 up_gains = dvec3_subtract(leaned(&s, bent->way, bent->angle_rad), s.up);
    const dvec3 way_gains = dvec3_subtract(
        dvec3_scale(leaned(&s, bent->way, bent->angle_rad + PI / 2), thickness), bent->way);
    wold_transform transform = s.upright;
    for (size_t i = 0; i < 3; i++) {
        const dvec3 axis = dvec3_of_floats(s.upright.basis + 3 * i);
        const vec3 moved =
            vec3_of(dvec3_add(axis, dvec3_add(dvec3_scale(up_gains, dvec3_dot(axis, s.up)),
                                              dvec3_scale(way_gains, dvec3_dot(axis, bent->way)))));
        memcpy(transform.basis + 3 * i, &moved, sizeof moved);
    }
    return transform;
}

/* The product of two quaternions: the lean, after its own. */
static uvec2 bent_rotation(const stem *s, const bent_plant *bent)
{
    double w = 0;
    const dvec3 v = plant_quaternion(bent->upright, &w);
    const dvec3 lean = dvec3_scale(dvec3_cross(s->up, bent->way), sin(bent->angle_rad / 2));
    const double lean_w = cos(bent->angle_rad / 2);
    const dvec3 both =
        dvec3_add(dvec3_add(dvec3_scale(v, lean_w), dvec3_scale(lean, w)), dvec3_cross(lean, v));
    return (uvec2){pack_signed_pair(both.x, both.y),
                   pack_signed_pair(both.z, lean_w * w - dvec3_dot(lean, v))};
}

/* From the box to the point; 0 inside it. */
static dvec3 gap_m(const pusher *box, dvec3 point_m)
{
    const dvec3 from_m = dvec3_subtract(point_m, box->center_m);
    dvec3 gap = {0, 0, 0};
    for (size_t i = 0; i < 3; i++) {
        const double along = dvec3_dot(from_m, box->normals[i]) / box->half_m[i];
        gap = dvec3_add(gap, dvec3_scale(box->half_axes_m[i], along - clamp_double(along, -1, 1)));
    }
    return gap;
}

/* Whether any box touches the stem when it points that way; and if so, which way the lowest touch
 * pushes it. */
static bool is_touched(const array *pushers, const stem *s, dvec3 along, dvec3 *push)
{
    for (uint32_t i = 0; i < pushers->count; i++) {
        const pusher *box = array_at(pushers, i);
        if (dvec3_length(gap_m(box, s->foot_m)) >= s->reach_m)
            continue;
        for (uint32_t ball = 1; ball <= STEM_BALLS; ball++) {
            const double share = (double)ball / STEM_BALLS;
            const dvec3 at_m = dvec3_add(s->foot_m, dvec3_scale(along, share * s->build.height_m));
            const dvec3 gap = gap_m(box, at_m);
            if (dvec3_length(gap) >= ball_radius_m(s, share))
                continue;
            /* From the side that is nearest; or, for what is right under it, from its middle. */
            *push = dvec3_add(gap, dvec3_scale(dvec3_subtract(at_m, box->center_m), 1e-4));
            return true;
        }
    }
    return false;
}

/* Gives the plant the way that it will fall in, and finds where the ground is that way. */
static void aim(const wold_scene *scene, const stem *s, dvec3 push, bent_plant *bent)
{
    const dvec3 aside = dvec3_subtract(push, dvec3_scale(s->up, dvec3_dot(push, s->up)));
    bent->way = dvec3_unit(dvec3_length(aside) > 1e-9 ? aside : dvec3_of_floats(s->upright.basis));
    const dvec3 out_m = dvec3_scale(bent->way, 0.7 * s->build.height_m);
    double here_m = 0;
    double there_m = 0;
    const wold_heightfield *field = scene->terrain.field;
    const bool known =
        wold_heightfield_height(field, s->foot_m.x, s->foot_m.z, &here_m) &&
        wold_heightfield_height(field, s->foot_m.x + out_m.x, s->foot_m.z + out_m.z, &there_m);
    const dvec3 ground_m = {out_m.x, known ? there_m - here_m : out_m.y, out_m.z};
    const double ground_rad = atan2(dvec3_dot(ground_m, bent->way), dvec3_dot(ground_m, s->up));
    bent->flat_rad = fmax(ground_rad - radians(least_rise_deg), radians(1));
}

/* The least angle, from its own on, at which it is clear of every box. */
static double clear_angle_rad(const array *pushers, const stem *s, const bent_plant *bent)
{
    dvec3 push;
    double clear = bent->angle_rad;
    double touched = clear;
    while (is_touched(pushers, s, leaned(s, bent->way, clear), &push)) {
        if (clear >= bent->flat_rad)
            return bent->flat_rad;
        touched = clear;
        clear = fmin(clear + radians(search_step_deg), bent->flat_rad);
    }
    for (uint32_t i = 0; i < 6 && touched < clear; i++) {
        const double middle = (touched + clear) / 2;
        if (is_touched(pushers, s, leaned(s, bent->way, middle), &push))
            touched = middle;
        else
            clear = middle;
    }
    return clear;
}

/* All that the plant may reach, whichever way it leans. */
static sphere_bounds sweep_of(const scene_scatters *scatters, uint32_t plant, dvec3 center_m)
{
    const Species *species = species_of(scatters, plant);
    const double top_m = fabsf(species->middle_m) + species->radius_m;
    return (sphere_bounds){plant_foot(row_of(scatters, plant), center_m),
                           plant_scale(row_of(scatters, plant), species) * top_m *
                               (1 + PLANT_SWAY_REACH * species->sway)};
}

static void widen_stand(scene_scatters *scatters, const bent_plant *bent)
{
    const sphere_bounds sweep = sweep_of(scatters, bent->plant, (dvec3){0, 0, 0});
    const dvec3 corner_m = {sweep.radius_m, sweep.radius_m, sweep.radius_m};
    stand_widen(gpu_table_edit(&scatters->stands, bent->stand),
                vec3_of(dvec3_subtract(sweep.center_m, corner_m)),
                vec3_of(dvec3_add(sweep.center_m, corner_m)));
}

/* The parts of a plant whose stand has instances. */
static void place_parts(wold_scene *scene, uint32_t stand_index, uint32_t plant,
                        const wold_transform *placed,
                        void (*place)(wold_scene *, uint32_t, const wold_transform *))
{
    const scene_scatters *scatters = &scene->scatters;
    const stand_entry *near = array_at(&scatters->stand_entries, stand_index);
    const Stand *stand = gpu_table_at(&scatters->stands, stand_index);
    const scatter_entry *scatter = pool_at(&scatters->entries, plant_species(scatters, plant));
    const uint32_t first = (plant - stand->first_plant) * scatter->part_count;
    for (uint32_t i = 0; near->instances && i < scatter->part_count; i++) {
        const wold_transform part = wold_transform_combine(placed, &scatter->parts[i].transform);
        place(scene, near->instances[first + i], &part);
    }
}

/* Without memory it has no motion where it comes into range. */
static void note_stirred(wold_scene *scene, const stem *s, bent_plant *bent, double old_rad)
{
    scene_scatters *scatters = &scene->scatters;
    motion_expect_change(scene);
    if (scatters->stirred_in != scene->motion.frame)
        scatters->stirred.count = 0;
    scatters->stirred_in = scene->motion.frame;
    stirred_plant *noted =
        bent->stirred_in == scene->motion.frame ? NULL : array_push(&scatters->stirred);
    bent->stirred_in = scene->motion.frame;
    bent_plant old = *bent;
    old.angle_rad = old_rad;
    if (noted)
        *noted = (stirred_plant){bent->plant, bent->stand,
                                 old_rad > 0 ? bent_transform(scene, &old) : s->upright};
}

void bending_add_motion(wold_scene *scene, uint32_t stand)
{
    const array *list = &scene->scatters.stirred;
    for (uint32_t i = 0; scene->scatters.stirred_in == scene->motion.frame && i < list->count;
         i++) {
        const stirred_plant *noted = array_at(list, i);
        if (noted->stand == stand)
            place_parts(scene, stand, noted->plant, &noted->before, instance_add_motion);
    }
}

/* Writes its angle to its rows. */
static void show(wold_scene *scene, const stem *s, const bent_plant *bent)
{
    scene_scatters *scatters = &scene->scatters;
    const bool is_bent = bent->angle_rad > 0;
    Plant *row = gpu_table_edit(&scatters->plants, bent->plant);
    const bool was_bent = row->traits & PLANT_BENT;
    row->rotation = is_bent ? bent_rotation(s, bent) : bent->upright;
    row->traits = (row->traits & ~PLANT_BENT) | (is_bent ? PLANT_BENT : 0);
    if (is_bent && !was_bent)
        widen_stand(scatters, bent);

    const wold_transform placed = is_bent ? bent_transform(scene, bent) : s->upright;
    place_parts(scene, bent->stand, bent->plant, &placed, instance_move);
    const dvec3 center_m = dvec3_of(terrain_info(&scene->terrain)->center_m);
    if (!species_of(scatters, bent->plant)->shadowless)
        casters_note_region(&scene->casters,
                            (change){sweep_of(scatters, bent->plant, center_m), NULL},
                            is_bent != was_bent);
}

/* Lets it rise until now, and then pushes it down as far as the boxes do. */
static void settle(wold_scene *scene, bent_plant *bent)
{
    const stem s = stem_of(scene, bent);
    const double old_rad = bent->angle_rad;
    const double left = exp(-fmax(scene->sky.time_s - bent->time_s, 0) / rising_s);
    bent->time_s = scene->sky.time_s;
    bent->angle_rad = fmax(old_rad - (1 - left) * (old_rad + radians(eagerness_deg)), 0);
    const double free_rad = bent->angle_rad;
    bent->angle_rad = clear_angle_rad(&scene->scatters.pushers, &s, bent);
    /* The search is not exact, and one that a box holds still must not tremble. */
    if (old_rad > 0 && bent->angle_rad > free_rad &&
        fabs(bent->angle_rad - old_rad) < radians(search_step_deg / 32))
        bent->angle_rad = old_rad;
    if (bent->angle_rad == old_rad)
        return;
    note_stirred(scene, &s, bent, old_rad);
    show(scene, &s, bent);
}

void bending_follow_clock(wold_scene *scene)
{
    array *list = &scene->scatters.bent;
    bent_plant *bent = list->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        settle(scene, &bent[i]);
        if (bent[i].angle_rad > 0)
            bent[kept++] = bent[i];
    }
    list->count = kept;
}

void bending_forget(wold_scene *scene)
{
    array *list = &scene->scatters.bent;
    for (uint32_t i = 0; i < list->count; i++) {
        bent_plant *bent = array_at(list, i);
        const stem s = stem_of(scene, bent);
        bent->angle_rad = 0;
        show(scene, &s, bent);
    }
    list->count = scene->scatters.stirred.count = 0;
}

/* Of the tallest stem that may bend. */
static double longest_reach_m(const scene_scatters *scatters)
{
    double longest_m = 0;
    for (uint32_t i = 0; i < scatters->entries.slots.count; i++) {
        const scatter_entry *entry = pool_at(&scatters->entries, i);
        if (!pool_is_used(&scatters->entries, i))
            continue;
        const Species *species = gpu_table_at(&scatters->species, i);
        const double top_m = species->middle_m + species->half_height_m;
        if (species->sway == 0 || top_m <= 0 ||
            species->scales.x * top_m > entry->rules.pliant_height_m)
            continue;
        const double scale = fmin(species->scales.y, entry->rules.pliant_height_m / top_m);
        const stem s = {
            .build = {.height_m = scale * top_m, .crown_radius_m = scale * species->half_width_m}};
        longest_m = fmax(longest_m, ball_radius_m(&s, 1) + s.build.height_m);
    }
    return longest_m;
}

/* Lists the upright plants that the box touches, at an angle of 0. False when out of memory. */
static bool list_touched(wold_scene *scene, pusher box, double reach_m)
{
    scene_scatters *scatters = &scene->scatters;
    const array alone = {&box, sizeof box, 1, 1};
    plant_search search =
        plant_search_start(scene, box.center_m.x, box.center_m.z, box.radius_m + reach_m);
    while (plant_search_next(&search)) {
        const Plant *row = row_of(scatters, search.plant);
        if (row->traits & PLANT_BENT || !plant_build_of(scatters, search.plant).pliant)
            continue;
        bent_plant bent = {.plant = search.plant,
                           .stand = search.stand,
                           .upright = row->rotation,
                           .time_s = scene->sky.time_s};
        const stem s = stem_of(scene, &bent);
        dvec3 push;
        if (!is_touched(&alone, &s, s.up, &push))
            continue;
        if (!array_reserve(&scatters->bent, scatters->bent.count + 1))
            return false;
        aim(scene, &s, push, &bent);
        *(bent_plant *)array_push(&scatters->bent) = bent;
        /* For now, so that no other box lists it again. */
        ((Plant *)gpu_table_edit(&scatters->plants, search.plant))->traits |= PLANT_BENT;
    }
    return true;
}

static pusher pusher_of(const wold_transform *transform)
{
    pusher box = {.center_m = dvec3_of(transform->position_m)};
    for (size_t i = 0; i < 3; i++)
        box.half_axes_m[i] = dvec3_scale(dvec3_of_floats(transform->basis + 3 * i), 0.5);
    for (size_t i = 0; i < 3; i++) {
        box.normals[i] =
            dvec3_unit(dvec3_cross(box.half_axes_m[(i + 1) % 3], box.half_axes_m[(i + 2) % 3]));
        box.half_m[i] = dvec3_dot(box.normals[i], box.half_axes_m[i]);
        box.radius_m += hypot(box.half_axes_m[i].x, box.half_axes_m[i].z);
    }
    return box;
}

static wold_result check_pushers(const wold_log *log, const wold_transform *boxes, uint32_t count)
{
    if (count > WOLD_MAX_PUSHERS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, NULL, "a scene holds at most %d pushers",
                            WOLD_MAX_PUSHERS);
    if (count && !boxes)
        return report_null(log, "`boxes`");
    checker check = {log, "pusher", WOLD_OK};
    for (uint32_t i = 0; i < count; i++) {
        box_of(&check, &boxes[i]);
        for (size_t axis = 0; axis < 3; axis++)
            check_range(&check, "the length of an edge in metres",
                        (float)dvec3_length(dvec3_of_floats(boxes[i].basis + 3 * axis)), 0,
                        WOLD_MAX_PUSHER_M);
    }
    return check.result;
}

wold_result wold_scene_set_pushers(wold_scene *scene, const wold_transform *boxes, uint32_t count)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    TRY(check_pushers(&scene->renderer->log, boxes, count));
    scene_scatters *scatters = &scene->scatters;
    const uint32_t old_count = scatters->bent.count;
    const double reach_m = longest_reach_m(scatters);
    bool has_room = array_reserve(&scatters->pushers, count);
    for (uint32_t i = 0; has_room && reach_m > 0 && i < count; i++)
        has_room = list_touched(scene, pusher_of(&boxes[i]), reach_m);
    for (uint32_t i = old_count; i < scatters->bent.count; i++) {
        const bent_plant *listed = array_at(&scatters->bent, i);
        ((Plant *)gpu_table_edit(&scatters->plants, listed->plant))->traits &= ~PLANT_BENT;
    }
    if (!has_room) {
        scatters->bent.count = old_count;
        return report_no_memory(&scene->renderer->log);
    }
    if (scatters->bent.count > old_count)
        qsort(scatters->bent.items, scatters->bent.count, sizeof(bent_plant), by_plant);
    scatters->pushers.count = count;
    for (uint32_t i = 0; i < count; i++)
        *(pusher *)array_at(&scatters->pushers, i) = pusher_of(&boxes[i]);
    bending_follow_clock(scene);
    return WOLD_OK;
}
