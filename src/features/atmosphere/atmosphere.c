#include "features/atmosphere/atmosphere.h"

#include "features/atmosphere/constants.h"
#include "shaders.h"

/* Full floats, since the sky spans twelve orders of magnitude and the tables are small. */
static graph_resource *table(const shot *s, const char *name, uint32_t width, uint32_t height,
                             uint32_t depth)
{
    return graph_image(s->graph, name,
                       (gpu_image_desc){VK_FORMAT_R32G32B32A32_SFLOAT, width, height, 1,
                                        VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                                        depth});
}

/* A pass may read every table that `air` has so far. */
static AtmosphereArgs *bind(graph_pass *pass, const atmosphere *air)
{
    AtmosphereArgs *args = &GRAPH_ARGS(pass, AtmosphereArgs);
    *args = air->args;
    args->lighting.sky.transmittance = graph_sample(pass, air->inputs.transmittance, 0);
    args->scattering = graph_sample(pass, air->scattering, 0);
    args->skylight = graph_sample(pass, air->skylight, 0);
    args->sky_view = graph_sample(pass, air->sky_view, 0);
    args->near_light = graph_sample(pass, air->near_light, 0);
    args->near_transmittance = graph_sample(pass, air->near_transmittance, 0);
    return args;
}

/* Up to three images that one pass writes. The rest are null. */
typedef struct results {
    graph_resource *images[3];
} results;

static void compute(const shot *s, const atmosphere *air, const char *name,
                    const gpu_shader *shader, uvec2 groups, results out)
{
    graph_pass *pass = graph_compute(s->graph, name, shader, groups.x, groups.y);
    AtmosphereArgs *args = bind(pass, air);
    for (uint32_t i = 0; i < COUNT_OF(out.images); i++)
        args->results[i] = graph_store(pass, out.images[i], 0);
}

static bool is_stale(results out, uint64_t version)
{
    bool stale = false;
    for (uint32_t i = 0; i < COUNT_OF(out.images); i++)
        stale |= out.images[i] && !graph_holds(out.images[i], version | 1);
    return stale;
}

static uvec2 groups_over(const graph_resource *image)
{
    const uvec2 size = graph_size(image, 0);
    return (uvec2){divide_up(size.x, 8), divide_up(size.y, 8)};
}

static void build_planet_tables(const shot *s, atmosphere *air)
{
    uint64_t version = hash_bytes(HASH_START, &air->args.air, sizeof(Air));
    version = hash_bytes(version, &air->inputs.constants.planet, sizeof(Planet));

    results out = {
        {table(s, "sky.transmittance", TRANSMITTANCE_WIDTH_PX, TRANSMITTANCE_HEIGHT_PX, 0)}};
    if (is_stale(out, version))
        compute(s, air, "sky.transmittance", &shader_atmosphere_transmittance_comp,
                groups_over(out.images[0]), out);
    air->inputs.transmittance = out.images[0];

    out = (results){{table(s, "sky.scattering", SCATTERING_PX, SCATTERING_PX, 0)}};
    if (is_stale(out, version))
        compute(s, air, "sky.scattering", &shader_atmosphere_scattering_comp,
                (uvec2){SCATTERING_PX, SCATTERING_PX}, out);
    air->scattering = out.images[0];

    out = (results){{table(s, "sky.skylight", SKYLIGHT_PX, 1, 0)}};
    if (is_stale(out, version))
        compute(s, air, "sky.scattering", &shader_atmosphere_skylight_comp, (uvec2){SKYLIGHT_PX, 1},
                out);
    air->skylight = out.images[0];
}

static void build_aerial_perspective(const shot *s, atmosphere *air)
{
    const View *view = &s->view;
    const uint32_t rows = air->inputs.constants.aerial_rows;
    const vec3 frustum[] = {view->forward,
                            view->up,
                            {view->half_extent.x, view->half_extent.y, (float)view->orthographic},
                            {view->middle.x, view->middle.y, 0}};
    const results out = {{table(s, "sky.aerial_light", AERIAL_PX, rows, AERIAL_PX),
                          table(s, "sky.aerial_transmittance", AERIAL_PX, rows, AERIAL_PX)}};
    if (is_stale(out, hash_bytes(air->version, frustum, sizeof frustum)))
        compute(s, air, "sky.aerial", &shader_atmosphere_aerial_comp, groups_over(out.images[0]),
                out);
    air->inputs.aerial_light = out.images[0];
    air->inputs.aerial_transmittance = out.images[1];
}

static const char *const seen_tables[] = {"sky.view", "sky.near_light", "sky.near_transmittance"};
static const char *const lighting_tables[] = {"sky.low_view", "sky.low_light",
                                              "sky.low_transmittance"};

static void build_sky_view(const shot *s, atmosphere *air, const char *const names[3],
                           const char *pass)
{
    air->sky_view = air->near_light = air->near_transmittance = NULL;
    results out = {{NULL}};
    for (uint32_t i = 0; i < (air->inputs.constants.clouds.noise ? COUNT_OF(out.images) : 1); i++)
        out.images[i] = table(s, names[i], SKY_VIEW_WIDTH_PX, air->args.sky_view_rows, 0);
    if (is_stale(out, air->version))
        compute(s, air, pass, &shader_atmosphere_sky_view_comp, groups_over(out.images[0]), out);
    air->sky_view = out.images[0];
    air->near_light = out.images[1];
    air->near_transmittance = out.images[2];
}

atmosphere atmosphere_build(const shot *s)
{
    atmosphere air = {0};
    if (!scene_has_atmosphere(s->scene))
        return air;
    air.args = atmosphere_constants(s);
    air.inputs.constants = air.args.lighting.sky;
    air.version = hash_bytes(HASH_START, &air.inputs.constants, sizeof(Sky));
    air.version = hash_bytes(air.version, &air.args.air, sizeof(Air));
    air.version = hash_bytes(air.version, &air.args.night_nits, sizeof(vec3));
    build_planet_tables(s, &air);
    build_aerial_perspective(s, &air);
    build_sky_view(s, &air, seen_tables, "sky.view");
    return air;
}

/* What a high camera sees is mostly land, which has the sky and the clouds above it. So the light
 * is taken from no higher than this. */
static float highest_lighting_km(const scene_sky *sky)
{
    const double above_origin_m =
        sky->clouds.cover > 0 ? fmin(sky->clouds.altitude_m / 2, 1000) : 1000;
    return (float)fmax((sky->desc.site.altitude_m + above_origin_m) / 1000, 0.05);
}

graph_resource *atmosphere_panorama(const shot *s, const atmosphere *air, bool redraw)
{
    const results out = {
        {table(s, "sky.panorama", SKY_PANORAMA_WIDTH_PX, SKY_PANORAMA_HEIGHT_PX, 0)}};
    if (!redraw)
        return out.images[0];
    atmosphere low = *air;
    Sky *sky = &low.args.lighting.sky;
    const float highest_km = highest_lighting_km(&s->scene->sky);
    if (sky->eye_km > highest_km) {
        sky->eye_km = highest_km;
        low.version = hash_bytes(low.version, &highest_km, sizeof highest_km);
        build_sky_view(s, &low, lighting_tables, "sky.light");
    }
    compute(s, &low, "sky.light", &shader_atmosphere_panorama_comp, groups_over(out.images[0]),
            out);
    return out.images[0];
}

void atmosphere_draw_sky(const shot *s, const atmosphere *air, const light_inputs *light,
                         graph_resource *depth, graph_resource *color)
{
    graph_pass *pass = background_pass(s, "sky.draw", &shader_atmosphere_sky_frag, depth, color);
    AtmosphereArgs *args = bind(pass, air);
    args->lighting = lighting_for(pass, s, light);
    args->heavens.hidden = s->for_probe;
    if (!air->inputs.constants.clouds.noise)
        return;

    pass = graph_raster(s->graph, "sky.draw");
    args = bind(pass, air);
    args->lighting = lighting_for(pass, s, light);
    args->depth = graph_sample(pass, depth, 0);
    graph_color_target(pass, color, GRAPH_KEEP);
    const graph_draw_desc veil =
        screen_triangle(&shader_atmosphere_cloud_over_frag, GPU_DEPTH_IGNORE, true);
    graph_draw(pass, &veil);
}
