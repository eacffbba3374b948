#include "features/water/water.h"

#include "features/water/stir.h"
#include "scene/mud_on_screen.h"
#include "scene/screen_bounds.h"
#include "shaders.h"

_Static_assert(MAX_WATERS == WOLD_MAX_WATERS, "must agree");
_Static_assert(FIRST_WATER_ID == WOLD_FIRST_WATER_ID && FIRST_WATER_ID + PUDDLE == WOLD_PUDDLE_ID,
               "must agree");
_Static_assert(sizeof(WaterArgs) <= GPU_UNIFORM_BLOCK_BYTES, "must fit a block");

static const double longest_wave_m = 1.7;
static const double shortest_wave_m = 0.07;

/* Of the box around the body's surface and its wet band; all, if the camera may be in it. */
static bool find_on_screen(const shot *s, const WaterBody *body, vec4 *bounds)
{
    const double along = fabsf(body->own_x.x);
    const double across = fabsf(body->own_x.y);
    const vec2 half_m = body->half_size_m;
    dvec3 half_size_m = {along * half_m.x + across * half_m.y + body->rounding_m, body->wet_band_m,
                         across * half_m.x + along * half_m.y + body->rounding_m};
    const dvec3 center_m = position_of(body->place);
    dvec3 relative_m = dvec3_subtract(center_m, s->eye_m);
    const double near_m = fabsf(s->view.near_m) + view_farthest_aside(&s->view) *
                                                      (s->view.orthographic ? 1 : s->view.near_m);
    if (fabs(relative_m.x) < half_size_m.x + near_m &&
        fabs(relative_m.z) < half_size_m.z + near_m && relative_m.y > -near_m) {
        *bounds = (vec4){-1, -1, 1, 1};
        return true;
    }
    if (!shot_sees(s, (sphere_bounds){center_m, dvec3_length(half_size_m)}))
        return false;
    const double farthest_m =
        hypot(fabs(relative_m.x) + half_size_m.x, fabs(relative_m.z) + half_size_m.z);
    const double half_drop_m = s->view.curvature * farthest_m * farthest_m / 2;
    relative_m.y -= half_drop_m;
    half_size_m.y += half_drop_m;
    *bounds = bounds_on_screen(&s->view, relative_m, half_size_m);
    return is_on_screen(*bounds);
}

static float bound_px(float bound, uint32_t size_px, double margin_px)
{
    return (float)clamp_double(round((bound + 1.0) / 2 * size_px + margin_px), 0, size_px);
}

/* False if no water is in view. */
static bool choose_bodies(const shot *s, WaterArgs *args)
{
    const scene_water *water = &s->scene->water;
    args->bodies = water->body_table.buffer.address;
    vec4 all = puddles_on_screen(s);
    args->with_puddles = is_on_screen(all);
    for (uint32_t i = 0; i < water->bodies.slots.count; i++) {
        vec4 own;
        if (!pool_is_used(&water->bodies, i) ||
            !find_on_screen(s, gpu_table_at(&water->body_table, i), &own))
            continue;
        args->seen[i / 32] |= 1U << i % 32;
        args->seen_words = i / 32 + 1;
        all = bounds_of_both(all, own);
    }
    /* The margin is for jitter. */
    args->area_px = (vec4){bound_px(all.x, s->size_px.x, -2), bound_px(all.y, s->size_px.y, -2),
                           bound_px(all.z, s->size_px.x, 2), bound_px(all.w, s->size_px.y, 2)};
    return args->with_puddles || args->seen_words;
}

/* They run every way, and the wind only chooses which are high. If they turned with it, they would
 * sweep across distant water. */
static void raise_waves(const shot *s, Wave waves[WATER_WAVES])
{
    const double step = 2 * PI / WATER_PERIOD_M;
    const vec2 wind = s->view.wind.direction;
    double sum = 0;
    for (uint32_t i = 0; i < WATER_WAVES; i++) {
        const double rank = i / (WATER_WAVES - 1.0);
        const double steps =
            WATER_PERIOD_M / longest_wave_m * pow(longest_wave_m / shortest_wave_m, rank);
        const double angle = i * PI * (3 - sqrt(5));
        const double east = step * round(steps * cos(angle));
        const double south = step * round(steps * sin(angle));
        const double k = hypot(east, south);
        /* Gravity and surface tension, on deep water. */
        const double radians_per_s = sqrt(9.81 * k + 7.3e-5 * k * k * k);
        const double downwind = fmax((east * wind.x + south * wind.y) / k, 0);
        const double slope = (0.5 + downwind * downwind) * (0.4 + sin(PI * rank));
        const double phase_rad = hash_words(i, 0, 0) - radians_per_s * s->scene->sky.time_s;
        waves[i] =
            (Wave){{(float)east, (float)south}, (float)remainder(phase_rad, 2 * PI), (float)slope};
        sum += slope * slope;
    }
    for (uint32_t i = 0; i < WATER_WAVES; i++)
        waves[i].slope *= (float)sqrt(2 / sum);
}

/* A pixel wider all round, so that filtering at the area's edge reads nothing undefined. */
static VkRect2D drawn_area(vec4 area_px, uvec2 size_px)
{
    const uvec2 first = {(uint32_t)fmaxf(area_px.x - 1, 0), (uint32_t)fmaxf(area_px.y - 1, 0)};
    return (VkRect2D){{(int32_t)first.x, (int32_t)first.y},
                      {min_u32((uint32_t)area_px.z + 1, size_px.x) - first.x,
                       min_u32((uint32_t)area_px.w + 1, size_px.y) - first.y}};
}

static WaterArgs *confine_to_water(graph_pass *pass, const shot *s, const light_inputs *light,
                                   const WaterArgs *shared)
{
    graph_viewport(pass, drawn_area(shared->area_px, s->size_px));
    WaterArgs *args = &GRAPH_ARGS(pass, WaterArgs);
    *args = *shared;
    args->lighting = lighting_for(pass, s, light);
    /* Tiles know only the depth of what is opaque. */
    args->lighting.clusters.tile_columns = 0;
    return args;
}

static void draw_passes(const shot *s, const light_inputs *light, WaterArgs *shared,
                        graph_resource *depth, graph_resource *color)
{
    const stirred_water stirred = water_stir(s);
    memcpy(shared->maps_m, stirred.maps_m, sizeof shared->maps_m);
    const VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    graph_resource *found = shot_image(s, "water.found", VK_FORMAT_R32G32B32A32_SFLOAT, usage);
    graph_resource *behind =
        shot_image(s, "water.behind", fine_color_format(light->color_format), usage);

    graph_pass *pass = graph_raster(s->graph, "water.find");
    graph_color_target(pass, found, GRAPH_OVERWRITE);
    graph_color_target(pass, behind, GRAPH_OVERWRITE);
    WaterArgs *args = confine_to_water(pass, s, light, shared);
    args->depth = graph_sample(pass, depth, 0);
    args->color = graph_sample(pass, color, 0);
    graph_draw_desc draw = screen_triangle(&shader_water_find_frag, GPU_DEPTH_IGNORE, false);
    draw.pipeline.variant = lighting_variant(light) & (LIGHTING_AIR | LIGHTING_FOG);
    graph_draw(pass, &draw);

    pass = graph_raster(s->graph, "water");
    graph_color_target(pass, color, GRAPH_KEEP);
    graph_depth_target(pass, depth, GRAPH_AMEND);
    args = confine_to_water(pass, s, light, shared);
    args->found = graph_sample(pass, found, 0);
    args->behind = graph_sample(pass, behind, 0);
    args->ripples = graph_sample(pass, stirred.ripples, 0);
    args->silt = graph_sample(pass, stirred.silt, 0);
    draw = screen_triangle(&shader_water_shade_frag, GPU_DEPTH_WRITE, true);
    draw.pipeline.variant =
        (lighting_variant(light) & ~(LIGHTING_OF_MESHES_ALONE | LIGHTING_OF_OPAQUE_ALONE)) |
        LIGHTING_THIN;
    graph_draw(pass, &draw);
}

/* False if no water is in view. Otherwise the passes that follow see `windy`, since a shot has the
 * wind only if the scene has a terrain. */
static bool begin_water(const shot *s, shot *windy, WaterArgs *shared)
{
    if (!choose_bodies(s, shared))
        return false;
    *windy = *s;
    windy->view.wind = meadow_wind(s->scene);
    raise_waves(windy, shared->waves);
    shared->eye_m = (vec2){(float)remainder(s->eye_m.x, WATER_PERIOD_M),
                           (float)remainder(s->eye_m.z, WATER_PERIOD_M)};
    shared->time_s = (float)remainder(s->scene->sky.time_s, FLOW_PERIOD_S);
    shot_resume(windy);
    return true;
}

void water_draw(const shot *s, const light_inputs *light, graph_resource *depth,
                graph_resource *color)
{
    WaterArgs shared = {.to_light = vec3_of(light->shadows.to_light)};
    shot windy;
    if (!begin_water(s, &windy, &shared))
        return;
    draw_passes(&windy, light, &shared, depth, color);
    shot_resume(s);
}

void water_describe(const shot *s, const light_inputs *decals, graph_resource *depth,
                    const surface_images *images)
{
    WaterArgs shared = {.elapsed_s =
                            (float)(s->scene->sky.time_s - s->scene->meadow.time_before_s)};
    shot windy;
    if (!begin_water(s, &windy, &shared))
        return;
    const stirred_water stirred = water_stir(&windy);
    memcpy(shared.maps_m, stirred.maps_m, sizeof shared.maps_m);
    graph_pass *pass = surfaces_pass(&windy, images, GRAPH_KEEP);
    WaterArgs *args = confine_to_water(pass, &windy, decals, &shared);
    args->depth = graph_sample(pass, depth, 0);
    args->ripples = graph_sample(pass, stirred.ripples, 0);
    args->silt = graph_sample(pass, stirred.silt, 0);
    graph_draw_desc draw = screen_triangle(&shader_water_describe_frag, GPU_DEPTH_IGNORE, false);
    draw.pipeline.variant = lighting_variant(decals) & LIGHTING_DECALS;
    graph_draw(pass, &draw);
    shot_resume(s);
}
