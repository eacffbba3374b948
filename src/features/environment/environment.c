#include "features/environment/environment.h"

#include "features/environment/environment_gpu.h"
#include "shaders.h"

static Panorama panorama_of(const wold_scene *scene)
{
    const texture_asset *texture = scene_panorama(scene);
    if (!texture)
        return (Panorama){0};
    return (Panorama){texture->stored.view.sampled_index,
                      (float)(2 * PI / texture->stored.image.desc.width)};
}

/* Step 0 makes the patches. The others make a map each, from irradiance down to the mirror's. */
enum {
    STEP_COUNT = ENVIRONMENT_IRRADIANCE_MAP + 2,
    PATCH_BYTES = sizeof(SkyPatch) * PATCH_COLUMNS * PATCH_ROWS
};

typedef struct filtering {
    const char *name;
    Panorama uploaded;
    graph_resource *drawn; /* instead of `uploaded` */
    graph_resource *patches, *maps;
    uint32_t halvings;
} filtering;

gpu_image_desc environment_maps_desc(VkFormat format, uint32_t halvings)
{
    return graph_storage_desc(
        format, (uvec2){ENVIRONMENT_WIDTH_PX(halvings), ENVIRONMENT_HEIGHT_PX(halvings)}, 0);
}

static graph_resource *maps_image(const shot *s, VkFormat format, uint32_t halvings)
{
    return graph_image(s->graph, "environment.maps", environment_maps_desc(format, halvings));
}

static graph_resource *patch_buffer(const shot *s)
{
    return graph_buffer(s->graph, "environment.patches", PATCH_BYTES);
}

static void run_step(const shot *s, const filtering *job, uint32_t step)
{
    const uint32_t map = STEP_COUNT - 1 - step;
    const uint32_t columns = ENVIRONMENT_COLUMNS(map) >> job->halvings;
    graph_pass *pass = step == 0 ? shot_pixel_pass(s, job->name, &shader_environment_patches_comp,
                                                   (uvec2){PATCH_COLUMNS, PATCH_ROWS})
                                 : shot_pixel_pass(s, job->name, &shader_environment_prefilter_comp,
                                                   (uvec2){columns + ENVIRONMENT_EXTRA_PX,
                                                           columns / 2 + ENVIRONMENT_EXTRA_PX});
    PrefilterArgs *args = &GRAPH_ARGS(pass, PrefilterArgs);
    *args = (PrefilterArgs){.panorama = job->uploaded, .map = map, .halvings = job->halvings};
    if (job->drawn)
        args->panorama = (Panorama){graph_sample(pass, job->drawn, 0),
                                    (float)(2 * PI / graph_size(job->drawn, 0).x)};
    if (step == 0) {
        args->patches = graph_write(pass, job->patches);
    } else {
        args->patches = graph_read(pass, job->patches);
        args->result = graph_store(pass, job->maps, 0);
    }
}

graph_resource *environment_prefilter(const shot *s)
{
    if (!scene_panorama(s->scene))
        return NULL;
    graph_resource *maps = maps_image(s, VK_FORMAT_R16G16B16A16_SFLOAT, 0);
    if (graph_holds(maps, s->scene->environment_version))
        return maps;
    const filtering job = {
        "environment.prefilter", panorama_of(s->scene), NULL, patch_buffer(s), maps, 0};
    for (uint32_t step = 0; step < STEP_COUNT; step++)
        run_step(s, &job, step);
    return maps;
}

/* In cd/m² as they are, from noon to starlight. */
static graph_resource *sky_maps(const shot *s)
{
    return maps_image(s, VK_FORMAT_R32G32B32A32_SFLOAT, ENVIRONMENT_SKY_HALVINGS);
}

sky_steps environment_plan_sky(const shot *s, sky_refresh *refresh, uint64_t version,
                               uint64_t epoch)
{
    const bool empty = !graph_holds(sky_maps(s), s->scene->environment_version);
    const bool current = refresh->version == version && refresh->next_step == 0;
    const bool cut = refresh->epoch != epoch;
    refresh->epoch = epoch;
    if (current && !empty)
        return (sky_steps){0};
    sky_steps steps = {refresh->next_step, refresh->next_step + 1, refresh->next_step == 0};
    if (empty || cut)
        steps = (sky_steps){0, STEP_COUNT, true};
    if (steps.needs_new_sky)
        refresh->version = version;
    refresh->next_step = steps.end % STEP_COUNT;
    return steps;
}

graph_resource *environment_prefilter_sky(const shot *s, graph_resource *panorama, sky_steps steps)
{
    const filtering job = {"sky.light",     {0},         panorama,
                           patch_buffer(s), sky_maps(s), ENVIRONMENT_SKY_HALVINGS};
    for (uint32_t step = steps.first; step < steps.end; step++)
        run_step(s, &job, step);
    return job.maps;
}

void environment_prefilter_probe(const shot *s, graph_resource *panorama, graph_resource *maps,
                                 uint32_t halvings)
{
    const filtering job = {
        "probes.filter", {0}, panorama, graph_buffer(s->graph, "probes.patches", PATCH_BYTES), maps,
        halvings};
    for (uint32_t step = 0; step < STEP_COUNT; step++)
        run_step(s, &job, step);
}

void environment_draw_background(const shot *s, const light_inputs *light, graph_resource *depth,
                                 graph_resource *color)
{
    graph_pass *pass =
        background_pass(s, "background", &shader_environment_background_frag, depth, color);
    GRAPH_ARGS(pass, BackgroundArgs) =
        (BackgroundArgs){lighting_for(pass, s, light), panorama_of(s->scene)};
}
