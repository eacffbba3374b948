#include "scene/scene.h"

_Static_assert(LAYER_WATER == WOLD_RECEIVER_WATER, "must agree");

/* Of a bottomless medium that scatters evenly, by Hapke's approximation to Chandrasekhar's H.
 * Radiance falls by the square of the index as it leaves. */
static float deep_albedo(double absorption_per_m, double scattering_per_m)
{
    const double scattered = scattering_per_m / fmax(absorption_per_m + scattering_per_m, 1e-30);
    const double h = (1 + 2 * DOWNWARD_COSINE) / (1 + 2 * DOWNWARD_COSINE * sqrt(1 - scattered));
    return (float)(scattered * h * h / (8 * DOWNWARD_COSINE * WATER_IOR * WATER_IOR));
}

static float periodic_flow(float m_per_s)
{
    const float step_m_per_s = WATER_PERIOD_M / FLOW_PERIOD_S;
    return roundf(m_per_s / step_m_per_s) * step_m_per_s;
}

static WaterBody body_of(const wold_water_desc *desc)
{
    const float *absorption = desc->absorption_per_m;
    const float *scattering = desc->scattering_per_m;
    const double angle = radians(desc->rotation_deg);
    const float rounding_m = fminf(desc->rounding_m, fminf(desc->size_m[0], desc->size_m[1]) / 2);
    return (WaterBody){
        .place = place_of((dvec3){desc->center_m[0], desc->level_y_m, desc->center_m[1]}),
        .own_x = {(float)cos(angle), (float)-sin(angle)},
        .half_size_m = {desc->size_m[0] / 2 - rounding_m, desc->size_m[1] / 2 - rounding_m},
        .rounding_m = rounding_m,
        .extinction_per_m =
            vec3_of(dvec3_add(dvec3_of_floats(absorption), dvec3_of_floats(scattering))),
        .deep_color = {deep_albedo(absorption[0], scattering[0]),
                       deep_albedo(absorption[1], scattering[1]),
                       deep_albedo(absorption[2], scattering[2])},
        .flow_m_per_s = {periodic_flow(desc->flow_m_per_s[0]),
                         periodic_flow(desc->flow_m_per_s[1])},
        .waves = desc->waves,
        .wet_band_m = desc->wet_band_m};
}

static wold_result read_body(const wold_scene *scene, const wold_water_desc *given, WaterBody *row)
{
    wold_water_desc desc = wold_water_defaults();
    TRY(desc_overlay(&scene->renderer->log, &desc, sizeof desc, given));
    checker check = {&scene->renderer->log, desc.label, WOLD_OK};
    for (size_t i = 0; i < 2; i++)
        check_range(&check, "center_m", desc.center_m[i], -WOLD_MAX_POSITION_M,
                    WOLD_MAX_POSITION_M);
    check_range(&check, "level_y_m", desc.level_y_m, -WOLD_MAX_POSITION_M, WOLD_MAX_POSITION_M);
    check_floats(&check, "size_m", desc.size_m, 2, 0.01F, 1e6);
    check_range(&check, "rotation_deg", desc.rotation_deg, -HUGE_VALUE, HUGE_VALUE);
    check_range(&check, "rounding_m", desc.rounding_m, 0, HUGE_VALUE);
    check_floats(&check, "absorption_per_m", desc.absorption_per_m, 3, 0, 1000);
    check_floats(&check, "scattering_per_m", desc.scattering_per_m, 3, 0, 1000);
    check_floats(&check, "flow_m_per_s", desc.flow_m_per_s, 2, -20, 20);
    check_range(&check, "waves", desc.waves, 0, 1);
    check_range(&check, "wet_band_m", desc.wet_band_m, 0, 10);
    TRY(check.result);
    *row = body_of(&desc);
    return WOLD_OK;
}

static wold_result check_handle(const wold_scene *scene, wold_water water)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    return pool_find(&scene->water.bodies, water.index, water.generation)
               ? WOLD_OK
               : report_stale(&scene->renderer->log, NULL, "water");
}

wold_result wold_water_create(wold_scene *scene, const wold_water_desc *desc, wold_water *water)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_water made = {0};
    if (water)
        *water = made;
    WaterBody row;
    TRY(read_body(scene, desc, &row));
    scene_water *all = &scene->water;
    if (all->bodies.used_count >= WOLD_MAX_WATERS)
        return report_error(&scene->renderer->log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "a scene holds at most %d bodies of water", WOLD_MAX_WATERS);
    if (!pool_reserve(&all->bodies) ||
        !gpu_table_reserve(&all->body_table, all->bodies.slots.count))
        return report_no_memory(&scene->renderer->log);
    pool_add(&all->bodies, &made.index, &made.generation);
    *(WaterBody *)gpu_table_edit(&all->body_table, made.index) = row;
    if (water)
        *water = made;
    return WOLD_OK;
}

wold_result wold_water_set(wold_scene *scene, wold_water water, const wold_water_desc *desc)
{
    TRY(check_handle(scene, water));
    WaterBody row;
    TRY(read_body(scene, desc, &row));
    *(WaterBody *)gpu_table_edit(&scene->water.body_table, water.index) = row;
    return WOLD_OK;
}

wold_result wold_water_destroy(wold_scene *scene, wold_water water)
{
    TRY(check_handle(scene, water));
    pool_expire(&scene->water.bodies, water.index);
    pool_drop(&scene->water.bodies, water.index);
    return WOLD_OK;
}

static bool covers(const WaterBody *body, dvec3 away_m)
{
    const double along_m = fabs(away_m.x * body->own_x.x + away_m.z * body->own_x.y);
    const double across_m = fabs(away_m.z * body->own_x.x - away_m.x * body->own_x.y);
    return hypot(fmax(along_m - body->half_size_m.x, 0), fmax(across_m - body->half_size_m.y, 0)) <=
           body->rounding_m;
}

/* Of the body whose level is nearest, among those over or under the point. */
static vec2 flow_at(const scene_water *water, dvec3 position_m)
{
    vec2 flow_m_per_s = {0, 0};
    double nearest_m = INFINITY;
    for (uint32_t i = 0; i < water->bodies.slots.count; i++) {
        if (!pool_is_used(&water->bodies, i))
            continue;
        const WaterBody *body = gpu_table_at(&water->body_table, i);
        const dvec3 away_m = dvec3_subtract(position_m, position_of(body->place));
        if (fabs(away_m.y) < nearest_m && covers(body, away_m)) {
            nearest_m = fabs(away_m.y);
            flow_m_per_s = body->flow_m_per_s;
        }
    }
    return flow_m_per_s;
}

static wold_result check_disturbance(const wold_scene *scene, const wold_disturbance *given)
{
    checker check = {&scene->renderer->log, "disturbance", WOLD_OK};
    check_position(&check, "position_m", given->position_m);
    check_range(&check, "time_s", given->time_s, -LATEST_DISTURBANCE_S, LATEST_DISTURBANCE_S);
    check_range(&check, "size_m", given->size_m, 0.05F, 10);
    check_range(&check, "strength", given->strength, 0, 1);
    check_floats(&check, "velocity_m_per_s", given->velocity_m_per_s, 2, -1000, 1000);
    check_range(&check, "silt", given->silt, 0, 1);
    check_floats(&check, "silt_color", given->silt_color, 3, 0, 1);
    return check.result;
}

static void add_disturbance(scene_water *water, const wold_disturbance *given)
{
    const uint32_t row = (uint32_t)(water->disturbed_count++ % WOLD_MAX_DISTURBANCES);
    *(Disturbance *)gpu_table_edit(&water->disturbances, row) =
        (Disturbance){.place = place_of(dvec3_of(given->position_m)),
                      .time_s = split_time(given->time_s),
                      .size_m = given->size_m,
                      .strength = given->strength,
                      .velocity_m_per_s = {given->velocity_m_per_s[0], given->velocity_m_per_s[1]},
                      .flow_m_per_s = flow_at(water, dvec3_of(given->position_m)),
                      .silt = given->silt,
                      .silt_color = vec3_of(dvec3_of_floats(given->silt_color))};
    if (water->disturbed_count - water->calmed_count > WOLD_MAX_DISTURBANCES)
        water->calmed_count++;
}

wold_result wold_water_disturb(wold_scene *scene, const wold_disturbance *disturbances,
                               uint32_t count)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    if (!count)
        return WOLD_OK;
    if (!disturbances)
        return report_null(&scene->renderer->log, "the list of disturbances");
    for (uint32_t i = 0; i < count; i++)
        TRY(check_disturbance(scene, &disturbances[i]));
    if (!gpu_table_reserve(&scene->water.disturbances, WOLD_MAX_DISTURBANCES))
        return report_no_memory(&scene->renderer->log);
    for (uint32_t i = 0; i < count; i++)
        add_disturbance(&scene->water, &disturbances[i]);
    return WOLD_OK;
}

wold_result wold_water_calm(wold_scene *scene)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    scene->water.calmed_count = scene->water.disturbed_count;
    return WOLD_OK;
}

void water_free(gpu_device *gpu, scene_water *water)
{
    pool_free(&water->bodies);
    gpu_table_free(gpu, &water->body_table);
    gpu_table_free(gpu, &water->disturbances);
}
