/* The froxel volume is from Wronski, "Volumetric Fog" (2014), and its integration from Hillaire,
 * "Physically Based and Unified Volumetric Rendering in Frostbite" (2015). */
#include "features/fog/fog.h"

#include "shaders.h"

enum {
    LIVE_COLUMNS = 160,
    STILL_COLUMNS = 320,
    ROUGH_COLUMNS = 32,
    MANY_LAMPS = 32,
    STILL_SHADOW_STEPS = 6, /* through each froxel, in all samples together */
};
_Static_assert(WOLD_MAX_FOG_VOLUMES <= 8 * sizeof(uvec4), "each volume needs a bit");

static const double least_reach_m = 256;
static const double reach_among_hills_m = 4096; /* whose shadows lie in it too */
static const double most_reach_m = 16384;

static uvec2 columns_for(const shot *s)
{
    const uint32_t usual = s->still ? STILL_COLUMNS : LIVE_COLUMNS;
    const uint32_t longer_px = max_u32(s->size_px.x, s->size_px.y);
    /* A live view's columns are at least two pixels apart, and a still's one. */
    const uint32_t wanted = s->quality->fog_columns
                                ? s->quality->fog_columns
                                : min_u32(usual, divide_up(longer_px, s->still ? 1 : 2));
    const double per_px = fmin((s->rough ? ROUGH_COLUMNS : (double)wanted) / longer_px, 1);
    return (uvec2){(uint32_t)fmax(round(s->size_px.x * per_px), 2),
                   (uint32_t)fmax(round(s->size_px.y * per_px), 2)};
}

static double far_side_m(const shot *s, Place place, double radius_m)
{
    return dvec3_length(dvec3_subtract(position_of(place), s->eye_m)) + radius_m;
}

/* Past the volume there is only the smooth layer, without shadows or lamps, so it grows to hold
 * what lies there. It does so by doubling, which is seldom. */
static double reach_for(const shot *s, const light_inputs *light)
{
    const wold_scene *scene = s->scene;
    double needed_m =
        fmax(light->relief.texels ? reach_among_hills_m : least_reach_m, light->shadows.reach_m);
    for (uint32_t row = 0; row < scene->local_lights.owners.count; row++) {
        const LocalLight *lamp = gpu_table_at(&scene->local_lights.table, row);
        needed_m = fmax(needed_m, far_side_m(s, lamp->place, fmin(lamp->range_m, 64)));
    }
    for (uint32_t row = 0; row < scene->fog_volumes.slots.count; row++) {
        const FogVolume *volume = gpu_table_at(&scene->fog_volume_table, row);
        if (volume->extinction_per_m > 0)
            needed_m = fmax(needed_m, far_side_m(s, volume->place, volume->radius_m));
    }
    return fmin(exp2(ceil(log2(needed_m))), most_reach_m);
}

static Fog constants_for(const shot *s, const light_inputs *light, uvec2 columns)
{
    const wold_fog_desc *desc = &s->scene->fog;
    const double reach_m = reach_for(s, light);
    const bool has_layer = desc->extinction_per_m > 0;
    const double falloff = has_layer ? desc->height_falloff_per_m : 0;
    return (Fog){
        .columns = {(float)columns.x, (float)columns.y},
        .reach_m = (float)reach_m,
        .log_step = (float)(log1p(reach_m / FOG_OFFSET_M) / FOG_SLICES),
        .log_extinction = has_layer ? (float)(logf(desc->extinction_per_m) -
                                              falloff * (s->eye_m.y - desc->base_height_m))
                                    : -1000,
        .falloff_per_m = (float)falloff,
    };
}

/* Another seed is another place in the noise. Roberts' steps spread those places evenly. */
static dvec3 seeded_patches(uint32_t seed)
{
    const dvec3 share = {fmod(0.8191725133961645 * seed, 1), fmod(0.6710436067037893 * seed, 1),
                         fmod(0.5497004779019703 * seed, 1)};
    return dvec3_scale(share, NOISE_PERIOD);
}

static void describe_medium(FogArgs *args, const shot *s)
{
    const wold_scene *scene = s->scene;
    const wold_fog_desc *desc = &scene->fog;
    const dvec3 blown_m = dvec3_scale(dvec3_of_floats(desc->wind_m_per_s), scene->sky.time_s);
    const dvec3 patches =
        dvec3_subtract(dvec3_scale(dvec3_subtract(s->eye_m, blown_m), 1.0 / desc->noise_size_m),
                       seeded_patches(desc->seed));
    args->albedo = vec3_of(dvec3_of_floats(desc->albedo));
    args->anisotropy = desc->anisotropy;
    args->noise = desc->noise;
    args->has_noise = desc->noise > 0;
    args->eye_patches =
        vec3_of((dvec3){remainder(patches.x, NOISE_PERIOD), remainder(patches.y, NOISE_PERIOD),
                        remainder(patches.z, NOISE_PERIOD)});
    args->patches_per_m = 1 / desc->noise_size_m;
    args->volumes = scene->fog_volume_table.buffer.address;
    for (uint32_t row = 0; row < scene->fog_volumes.slots.count; row++) {
        const FogVolume *volume = gpu_table_at(&scene->fog_volume_table, row);
        if (volume->extinction_per_m > 0) {
            args->volume_count = row + 1;
            args->has_noise |= volume->noise > 0;
        }
    }
}

/* The one with the cascades. Without them, the sun or the moon still has the clouds' shadows. */
static void choose_main_light(FogArgs *args, const shot *s, const light_inputs *light)
{
    const Body *bodies = light->sky.constants.bodies;
    args->main_name = NO_MAIN_LIGHT;
    if (light->shadows.constants.strength > 0)
        args->main_name = light->shadows.constants.owner;
    else if (scene_has_atmosphere(s->scene))
        args->main_name =
            OWNER_BODY + (bodies[BODY_SUN].direction.y > -0.05F ? BODY_SUN : BODY_MOON);
    if (args->main_name < OWNER_BODY) {
        const DirectionalLight *row =
            gpu_table_at(&s->scene->directional_lights.table, args->main_name);
        args->main_light = (Body){row->to_light, row->illuminance_lux, 0};
    } else if (args->main_name != NO_MAIN_LIGHT) {
        args->main_light = bodies[args->main_name - OWNER_BODY];
    }
}

/* Many lamps are most of a still's cost, so its samples share them out. Each lamp is in at least
 * four. */
static uvec2 lamp_turn_for(const shot *s)
{
    const bool shared = s->still && s->scene->local_lights.owners.count >= MANY_LAMPS;
    uint32_t turns = 1;
    while (shared && turns < 4 && s->sample_count % (2 * turns) == 0 &&
           s->sample_count >= 8 * turns)
        turns *= 2;
    return (uvec2){s->sample % turns, turns};
}

typedef struct job {
    const shot *shot;
    const light_inputs *light;
    uvec2 columns;
    FogArgs args; /* without the graph's resources */
    Fog constants;
} job;

static graph_resource *image(const job *j, const char *name, VkFormat format, uint32_t depth)
{
    return graph_image(j->shot->graph, name, graph_storage_desc(format, j->columns, depth));
}

/* Full floats, since it holds cd/m² as they are, from noon to starlight. */
static graph_resource *table(const job *j, const char *name, uint32_t depth)
{
    return image(j, name, VK_FORMAT_R32G32B32A32_SFLOAT, depth);
}

typedef struct step {
    graph_pass *pass;
    FogArgs *args;
} step;

static step add_step(const job *j, const char *name, const gpu_shader *shader, uint32_t layers,
                     bool lit)
{
    const uvec3 groups = {divide_up(j->columns.x, 8), divide_up(j->columns.y, 8), layers};
    graph_pass *pass =
        graph_compute_variant(j->shot->graph, name, shader,
                              lit ? lighting_variant(j->light) & LIGHTING_OF_THE_AIR : 0, groups);
    FogArgs *args = &GRAPH_ARGS(pass, FogArgs);
    *args = j->args;
    if (lit)
        args->lighting = lighting_for(pass, j->shot, j->light);
    args->lighting.fog = j->constants;
    args->lighting.clusters.tile_columns = 0;
    return (step){pass, args};
}

/* It is marked with the frame that wrote it. */
static graph_resource *history_image(const job *j, uint64_t frame, bool *held)
{
    graph_resource *shares = graph_history_image(
        j->shot->graph, "fog.history",
        graph_storage_desc(VK_FORMAT_R16G16B16A16_SFLOAT, j->columns, FOG_SLICES), frame);
    *held = graph_holds(shares, frame);
    return shares;
}

static void filter_over_time(const job *j, step inject, fog_history *history, uint64_t epoch)
{
    FogArgs *args = inject.args;
    history->age = history->epoch == epoch ? history->age + 1 : 0;
    /* Skipping numbers voids the history. */
    const uint64_t frame = history->frame + (history->age ? 1 : 3);
    if (j->light->shadows.constants.strength > 0) {
        bool held = false;
        graph_resource *before = history_image(j, frame - 1, &held);
        args->history_before = graph_sample(inject.pass, held ? before : NULL, 0);
        args->history = graph_store(inject.pass, history_image(j, frame, &held), 0);
    }
    args->before = history->frustum;
    args->log_step_before = history->log_step;
    args->before.eye_m = vec3_of(dvec3_subtract(history->eye_m, j->shot->eye_m));
    args->shadow_steps = history->age ? 1 : 4;
    args->lamp_jitter = 0;
    args->jitter = (float)radical_inverse(history->age, 2);
    history->epoch = epoch;
    history->frame = frame;
    history->eye_m = j->shot->eye_m;
    history->frustum = shot_frustum(j->shot);
    history->log_step = j->constants.log_step;
}

fog_inputs fog_build(const shot *s, const light_inputs *light, graph_resource *depth,
                     fog_history *history, uint64_t epoch)
{
    if (!scene_has_fog(s->scene))
        return (fog_inputs){0};
    job j = {.shot = s, .light = light, .columns = columns_for(s)};
    j.args.shadow_steps = divide_up(STILL_SHADOW_STEPS, s->sample_count);
    j.args.jitter = j.args.lamp_jitter = (float)s->sample / (float)s->sample_count;
    j.constants = constants_for(s, light, j.columns);
    j.args.lamp_turn = lamp_turn_for(s);
    describe_medium(&j.args, s);
    choose_main_light(&j.args, s, light);
    j.constants.is_smooth = !j.args.has_noise && !j.args.volume_count;

    graph_resource *extremes = table(&j, "fog.extremes", 0);
    graph_resource *sights = table(&j, "fog.sights", 0);
    graph_resource *glow = table(&j, "fog.glow", 0);
    graph_resource *near_part = table(&j, "fog.near_part", 0);
    graph_resource *froxels = table(&j, "fog.froxels", FOG_SLICES);
    const size_t mask_bytes = sizeof(uvec4) * j.columns.x * j.columns.y;
    graph_resource *masks =
        j.args.volume_count ? graph_buffer(s->graph, "fog.masks", mask_bytes) : NULL;
    const fog_inputs out = {j.constants, table(&j, "fog.volume", FOG_SLICES + 1),
                            table(&j, "fog.beyond", 0)};

    step next = add_step(&j, "fog.columns", &shader_fog_extremes_comp, 1, false);
    next.args->depth = graph_sample(next.pass, depth, 0);
    next.args->result = graph_store(next.pass, extremes, 0);

    next = add_step(&j, "fog.columns", &shader_fog_columns_comp, 1, true);
    next.args->depth = graph_sample(next.pass, depth, 0);
    next.args->extremes = graph_sample(next.pass, extremes, 0);
    next.args->sights = graph_store(next.pass, sights, 0);
    next.args->glow = graph_store(next.pass, glow, 0);
    next.args->beyond = graph_store(next.pass, out.beyond, 0);
    next.args->volume_masks = graph_write(next.pass, masks);

    next =
        add_step(&j, "fog.inject", &shader_fog_inject_comp, FOG_SLICES / SLICES_PER_THREAD, true);
    next.args->sights = graph_sample(next.pass, sights, 0);
    next.args->glow = graph_sample(next.pass, glow, 0);
    next.args->volume_masks = graph_read(next.pass, masks);
    next.args->near_part = graph_store(next.pass, near_part, 0);
    next.args->result = graph_store(next.pass, froxels, 0);
    if (!s->still)
        filter_over_time(&j, next, history, epoch);

    next = add_step(&j, "fog.integrate", &shader_fog_integrate_comp, 1, false);
    next.args->sights = graph_sample(next.pass, sights, 0);
    next.args->glow = graph_sample(next.pass, glow, 0);
    next.args->beyond = graph_sample(next.pass, out.beyond, 0);
    next.args->near_part = graph_sample(next.pass, near_part, 0);
    next.args->froxels = graph_sample(next.pass, froxels, 0);
    next.args->result = graph_store(next.pass, out.volume, 0);
    return out;
}
