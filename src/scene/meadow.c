#include "scene/scene.h"

/* At which a wind has half its greatest effect. */
static const double half_strength_m_per_s = 6;
static const double gusts_in_pattern = 10; /* of wind_push, which then repeats */
static const double swing_hz = 0.31;
static const double flutter_hz = 0.9;

void meadow_start(scene_meadow *meadow)
{
    *meadow = (scene_meadow){.wind = wold_wind_defaults(), .grass = wold_grass_defaults()};
    meadow->grass.clumps_per_m2 = 0;
}

void meadow_next_frame(wold_scene *scene)
{
    scene->meadow.time_before_s = scene->sky.time_s;
    scene->meadow.benders_before = scene->meadow.benders;
}

static double speed_m_per_s(const wold_wind_desc *wind)
{
    return hypotf(wind->velocity_m_per_s[0], wind->velocity_m_per_s[1]);
}

/* Along x or z. */
static double gusts_passed(const scene_meadow *meadow, size_t axis, double time_s)
{
    return meadow->gusts_at_0[axis] +
           time_s * meadow->wind.velocity_m_per_s[axis] / meadow->wind.gust_m;
}

static float phase_of(double turns, double period)
{
    return (float)(2 * PI * remainder(turns, period));
}

static vec4 phases_at(const scene_meadow *meadow, double time_s)
{
    return (vec4){phase_of(gusts_passed(meadow, 0, time_s), gusts_in_pattern),
                  phase_of(gusts_passed(meadow, 1, time_s), gusts_in_pattern),
                  phase_of(swing_hz * time_s, 1), phase_of(flutter_hz * time_s, 1)};
}

Wind meadow_wind(const wold_scene *scene)
{
    const scene_meadow *meadow = &scene->meadow;
    const wold_wind_desc *wind = &meadow->wind;
    const double speed = speed_m_per_s(wind);
    if (speed == 0)
        return (Wind){.direction = {1, 0}};
    return (Wind){
        {(float)(wind->velocity_m_per_s[0] / speed), (float)(wind->velocity_m_per_s[1] / speed)},
        (float)(speed / (speed + half_strength_m_per_s)),
        wind->gusts,
        (float)(2 * PI / wind->gust_m),
        phases_at(meadow, scene->sky.time_s),
        phases_at(meadow, meadow->time_before_s)};
}

bool meadow_wind_has_moved(const wold_scene *scene)
{
    return scene->meadow.time_before_s != scene->sky.time_s &&
           speed_m_per_s(&scene->meadow.wind) > 0;
}

wold_result wold_scene_set_wind(wold_scene *scene, const wold_wind_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_wind_desc full = wold_wind_defaults();
    TRY(desc_overlay(&scene->renderer->log, &full, sizeof full, desc));
    checker check = {&scene->renderer->log, "wind", WOLD_OK};
    check_floats(&check, "velocity_m_per_s", full.velocity_m_per_s, 2, -100, 100);
    check_range(&check, "gusts", full.gusts, 0, 1);
    check_range(&check, "gust_m", full.gust_m, 0.1F, 1e5);
    TRY(check.result);
    scene_meadow *meadow = &scene->meadow;
    const double time_s = scene->sky.time_s;
    const double gusts[] = {gusts_passed(meadow, 0, time_s), gusts_passed(meadow, 1, time_s)};
    meadow->wind = full;
    for (size_t axis = 0; axis < 2; axis++)
        meadow->gusts_at_0[axis] += gusts[axis] - gusts_passed(meadow, axis, time_s);
    return WOLD_OK;
}

static wold_result set_grass_mask(wold_scene *scene, wold_mask mask, vertex_set *thinned)
{
    gpu_device *gpu = &scene->renderer->gpu;
    scene_meadow *meadow = &scene->meadow;
    const mask_list masks = {{mask}, 1, MASKS_ARE_COVERS};
    if (mask_stack_fits(&meadow->grass_mask, &masks))
        return mask_stack_patch(gpu, &meadow->grass_mask, &masks, terrain_info(&scene->terrain),
                                thinned);
    mask_stack made = {0};
    const wold_result result = mask_stack_make(gpu, &made, &masks);
    mask_stack_free(gpu, result == WOLD_OK ? &meadow->grass_mask : &made);
    TRY(result);
    meadow->grass_mask = made;
    meadow->grass_version++;
    return WOLD_OK;
}

wold_result meadow_set_grass(wold_scene *scene, const wold_grass_desc *desc, vertex_set *thinned)
{
    const wold_log *log = &scene->renderer->log;
    wold_grass_desc full = wold_grass_defaults();
    TRY(desc_overlay(log, &full, sizeof full, desc));
    checker check = {log, "grass", WOLD_OK};
    if (full.clumps_per_m2 != 0)
        check_range(&check, "clumps_per_m2", full.clumps_per_m2, 0.001F, 1e5);
    check_interval(&check, "height_m", full.height_m, 0, 100);
    check_interval(&check, "width_m", full.width_m, 0, 100);
    check_range(&check, "far_m", full.far_m, 0, 1e4);
    check_range(&check, "near_m", full.near_m, 0, full.far_m);
    for (size_t i = 0; i < 2; i++) {
        check_floats(&check, "root_colors", full.root_colors[i], 3, 0, 1);
        check_floats(&check, "tip_colors", full.tip_colors[i], 3, 0, 1);
    }
    check_range(&check, "translucency", full.translucency, 0, 1);
    check_range(&check, "sway", full.sway, 0, 4);
    check_range(&check, "lean", full.lean, 0, 1);
    check_range(&check, "blades", full.blades, 0, 16);
    check_range(&check, "id", full.id, 0, WOLD_MAX_ID);
    check_class(&check, full.semantic_class);
    check_mask(&check, &full.mask);
    TRY(check.result);
    const double clumps = PI * full.far_m * full.far_m * full.clumps_per_m2;
    if (clumps > WOLD_MAX_GRASS_CLUMPS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, "grass",
                            "that density within %g m makes %.0f clumps, and the limit is %d",
                            full.far_m, clumps, WOLD_MAX_GRASS_CLUMPS);
    TRY(set_grass_mask(scene, full.mask, thinned));
    full.mask = (wold_mask){0};
    scene->meadow.grass_version += !same_bytes(&scene->meadow.grass, &full, sizeof full);
    scene->meadow.grass = full;
    return WOLD_OK;
}

GrassLook meadow_grass_look(const scene_meadow *meadow)
{
    const wold_grass_desc *grass = &meadow->grass;
    const double clump_m2 =
        (grass->height_m[0] + grass->height_m[1]) * (grass->width_m[0] + grass->width_m[1]) / 4.0;
    GrassLook look = {
        .near_m = fminf(grass->near_m, 0.999F * grass->far_m),
        .far_m = fmaxf(grass->far_m, 1e-3F),
        .translucency = grass->translucency,
        .fullness = (float)(1 - exp(-2 * clump_m2 * grass->clumps_per_m2)),
        .id = grass->id ? grass->id : WOLD_GRASS_ID,
        .semantic_class = grass->semantic_class ? grass->semantic_class : WOLD_CLASS_GRASS,
        .mask = ground_map_index(&meadow->grass_mask.maps[0]),
    };
    memcpy(look.roots, grass->root_colors, sizeof look.roots);
    memcpy(look.tips, grass->tip_colors, sizeof look.tips);
    return look;
}

wold_result wold_scene_set_benders(wold_scene *scene, const wold_bender *benders, uint32_t count)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    const wold_log *log = &scene->renderer->log;
    if (count > WOLD_MAX_BENDERS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, NULL, "a scene holds at most %d benders",
                            WOLD_MAX_BENDERS);
    if (count && !benders)
        return report_null(log, "`benders`");
    checker check = {log, "bender", WOLD_OK};
    for (uint32_t i = 0; i < count; i++) {
        check_position(&check, "center_m", benders[i].center_m);
        check_range(&check, "radius_m", benders[i].radius_m, 0, 1e4);
    }
    TRY(check.result);
    motion_expect_change(scene);
    scene->meadow.benders.count = count;
    for (uint32_t i = 0; i < count; i++)
        scene->meadow.benders.at[i] = benders[i];
    return WOLD_OK;
}
