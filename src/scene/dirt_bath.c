/* Dips instances in mud or in water, and measures their dirt. */
#include "scene/dirt_record.h"

static double height_m(const dirt_target *target, uint32_t vertex)
{
    const float *own_m = target->mesh->positions_m + 3 * (size_t)vertex;
    const dvec3 *axes = target->axes;
    return target->origin_m.y + axes[0].y * own_m[0] + axes[1].y * own_m[1] + axes[2].y * own_m[2];
}

/* Gives a target, with a record, only if some of the instance is below the level. Otherwise its
 * mesh is null. */
static wold_result submerge(wold_scene *scene, uint32_t instance, double level_y_m,
                            dirt_target *target)
{
    target->mesh = NULL;
    const sphere_bounds bounds = dirt_bounds(scene, instance);
    if (!dirt_can_take(scene, instance) || bounds.center_m.y - bounds.radius_m >= level_y_m)
        return WOLD_OK;
    TRY(dirt_prepare_mesh(scene, instance));
    const dirt_target found = dirt_target_of(scene, instance);
    for (uint32_t vertex = 0; vertex < found.mesh->vertex_count; vertex++)
        if (height_m(&found, vertex) < level_y_m) {
            *target = found;
            return dirt_make_record(scene, instance);
        }
    return WOLD_OK;
}

wold_result wold_dirt_dip(wold_scene *scene, wold_instance instance, double level_y_m,
                          const wold_dirt *dirt)
{
    TRY(check_instance(scene, instance));
    if (!dirt)
        return report_null(&scene->renderer->log, "the dirt");
    checker check = {&scene->renderer->log, "dirt", WOLD_OK};
    check_range(&check, "level_y_m", level_y_m, -HUGE_VALUE, HUGE_VALUE);
    check_dirt(&check, dirt);
    TRY(check.result);
    dirt_target target;
    TRY(submerge(scene, instance.index, level_y_m, &target));
    dirt_record *record = dirt_record_of(scene, instance.index);
    const double scale = fabsf(instance_at(scene, instance.index)->signed_scale);
    for (uint32_t vertex = 0; target.mesh && vertex < record->vertex_count; vertex++) {
        const double depth_m = level_y_m - height_m(&target, vertex);
        if (depth_m <= 0)
            continue;
        /* Dirt fades from it to the vertex above. This gives a tall face that is barely dipped
         * no more than its share. */
        const double spacing_m = scale * target.mesh->spacings_m[vertex];
        const double wanted =
            dirt->amount * (2 * depth_m < spacing_m ? 2 * depth_m / spacing_m : 1);
        const dirt_spot *spot = &record->spots[vertex];
        const float wetness = fmaxf(dirt_wetness(record, spot), dirt->wetness);
        if (wanted > spot->amount)
            dirt_lay(record, vertex, dirt, (wanted - spot->amount) / (1 - spot->amount));
        dirt_edit(record, vertex, wetness);
    }
    return WOLD_OK;
}

wold_result wold_dirt_wash(wold_scene *scene, wold_instance instance, double level_y_m, float share)
{
    TRY(check_instance(scene, instance));
    checker check = {&scene->renderer->log, "dirt", WOLD_OK};
    check_range(&check, "level_y_m", level_y_m, -HUGE_VALUE, HUGE_VALUE);
    check_range(&check, "share", share, 0, 1);
    TRY(check.result);
    dirt_target target;
    TRY(submerge(scene, instance.index, level_y_m, &target));
    dirt_record *record = dirt_record_of(scene, instance.index);
    for (uint32_t vertex = 0; target.mesh && vertex < record->vertex_count; vertex++)
        if (height_m(&target, vertex) < level_y_m) {
            dirt_spot *spot = dirt_edit(record, vertex, 1);
            spot->drained_at = record->header.dried + 1 / DIRT_WATER_HASTE;
            /* Or it would end in denormals, which are slow. */
            spot->amount = spot->amount > 1e-6F ? spot->amount * (1 - share) : 0;
        }
    return WOLD_OK;
}

static bool is_inside(const double box_m[6], dvec3 p)
{
    return !box_m || (p.x >= box_m[0] && p.y >= box_m[1] && p.z >= box_m[2] && p.x <= box_m[3] &&
                      p.y <= box_m[4] && p.z <= box_m[5]);
}

typedef struct tally {
    double area_m2, dirty_m2, wet_m2;
    dvec3 color;
} tally;

static void count_spot(tally *sum, const dirt_record *record, uint32_t vertex, double area_m2)
{
    const dirt_spot *spot = &record->spots[vertex];
    const double wetness = dirt_wetness(record, spot);
    const double water =
        clamp_double(DIRT_WATER_HASTE * (spot->drained_at - record->header.dried), 0, 1);
    sum->area_m2 += area_m2;
    sum->dirty_m2 += area_m2 * spot->amount;
    sum->wet_m2 += area_m2 * mix_double(water, wetness, spot->amount);
    sum->color =
        dvec3_add(sum->color, dvec3_scale(dvec3_of_floats(spot->color), area_m2 * spot->amount));
}

static tally count_spots(const dirt_target *target, const dirt_record *record,
                         const double box_m[6])
{
    const triangle_tree *tree = &target->mesh->tree;
    tally sum = {0};
    for (uint32_t index = 0; index < tree->triangle_count; index++) {
        triangle t = triangle_at(tree, index);
        for (size_t i = 0; i < 3; i++)
            t.corners[i] = dvec3_in_basis(target->axes, t.corners[i]);
        const double third_m2 = dvec3_length(triangle_area(&t)) / 3;
        for (size_t i = 0; i < 3; i++)
            if (is_inside(box_m, dvec3_add(target->origin_m, t.corners[i])))
                count_spot(&sum, record, triangle_vertices(tree, index)[i], third_m2);
    }
    return sum;
}

wold_result wold_dirt_measure(wold_scene *scene, wold_instance instance, const double box_m[6],
                              wold_dirt *mean)
{
    TRY(check_instance(scene, instance));
    if (!mean)
        return report_null(&scene->renderer->log, "the place for the mean");
    checker check = {&scene->renderer->log, "dirt", WOLD_OK};
    for (size_t i = 0; box_m && i < 6; i++)
        check_range(&check, "box_m", box_m[i], i < 3 ? -HUGE_VALUE : box_m[i - 3], HUGE_VALUE);
    TRY(check.result);
    *mean = (wold_dirt){{0, 0, 0}, 0, 0};
    const dirt_record *record = dirt_record_of(scene, instance.index);
    if (!record || !dirt_can_take(scene, instance.index))
        return WOLD_OK;
    const dirt_target target = dirt_target_of(scene, instance.index);
    const tally sum = count_spots(&target, record, box_m);
    const vec3 color = vec3_of(dvec3_scale(sum.color, 1 / fmax(sum.dirty_m2, 1e-300)));
    if (sum.area_m2 > 0)
        *mean = (wold_dirt){{color.x, color.y, color.z},
                            (float)(sum.dirty_m2 / sum.area_m2),
                            (float)(sum.wet_m2 / sum.area_m2)};
    return WOLD_OK;
}
