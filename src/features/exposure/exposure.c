#include "features/exposure/exposure.h"

#include "features/exposure/exposure_gpu.h"
#include "shaders.h"

enum {
    METERED_SIDE = 128
};

double exposure_white_nits(double ev100)
{
    return WHITE_NITS_AT_EV0 * exp2(ev100);
}

float exposure_unlit_nits(const wold_scene *scene)
{
    const double nits = scene_ground_nits(scene);
    return nits > 0 ? (float)nits : 1;
}

static float manual_stops(const wold_exposure_desc *desc)
{
    return (float)-log2(exposure_white_nits(desc->ev100));
}

/* Of the white that keeps every material's glow within half floats. */
static double white_for_emission_nits(const wold_renderer *renderer)
{
    double nits = 0;
    for (uint32_t i = 0; i < renderer->materials.slots.count; i++) {
        if (!pool_is_used(&renderer->materials, i))
            continue;
        const vec3 glow =
            ((const Material *)gpu_table_at(&renderer->material_table, i))->emissive_nits;
        nits = fmax(nits, fmaxf(glow.x, fmaxf(glow.y, glow.z)));
    }
    return nits / 16384;
}

/* Half floats forgive an error of 14 stops, and metering then corrects it. */
static float guessed_stops(const shot *s)
{
    const ivec3 eye_m = s->view.eye.cell_m;
    double white_nits = scene_ground_nits(s->scene) +
                        scene_lamplight_nits(s->scene, (dvec3){eye_m.x, eye_m.y, eye_m.z});
    /* A probe's face is not metered. */
    if (s->for_probe)
        white_nits = fmax(white_nits, white_for_emission_nits(s->scene->renderer));
    return white_nits > 0 ? (float)-log2(fmin(fmax(white_nits, 1e-15), 1e15)) : 0;
}

static graph_resource *histogram_buffer(const shot *s)
{
    return graph_buffer(s->graph, "exposure.histogram", HISTOGRAM_BINS * sizeof(uvec2));
}

static void update(const shot *s, graph_resource *exposure, ExposureArgs args)
{
    graph_pass *pass = graph_compute(s->graph, "exposure", &shader_exposure_update_comp, 1, 1);
    args.exposure = graph_write(pass, exposure);
    args.histogram = graph_write(pass, histogram_buffer(s));
    GRAPH_ARGS(pass, ExposureArgs) = args;
}

graph_resource *exposure_begin(const shot *s, uint64_t epoch, const wold_exposure_desc *manual)
{
    graph_resource *exposure = graph_buffer(s->graph, "exposure", sizeof(Exposure));
    /* Between meterings the histogram is kept empty, so it lives as long as the exposure. */
    const bool emptied = graph_holds(histogram_buffer(s), epoch);
    if (!graph_holds(exposure, epoch) || !emptied || manual)
        update(s, exposure,
               (ExposureArgs){.action = EXPOSURE_START,
                              .given_stops = manual ? manual_stops(manual) : guessed_stops(s)});
    return exposure;
}

static void fill_histogram(const shot *s, graph_resource *color)
{
    const uvec2 grid = {min_u32(s->size_px.x, METERED_SIDE), min_u32(s->size_px.y, METERED_SIDE)};
    graph_pass *pass = shot_pixel_pass(s, "exposure", &shader_exposure_histogram_comp, grid);
    GRAPH_ARGS(pass, HistogramArgs) =
        (HistogramArgs){graph_write(pass, histogram_buffer(s)), graph_sample(pass, color, 0), grid};
}

void exposure_fit_range(const shot *s, graph_resource *exposure, graph_resource *color,
                        const wold_exposure_desc *desc, uint32_t round)
{
    /* A black picture may only be too dim for its pre-exposure. If it is black again, go back. */
    const float search_stops = round == 0 ? -HISTOGRAM_LOWEST_STOP : HISTOGRAM_LOWEST_STOP;
    fill_histogram(s, color);
    update(s, exposure,
           (ExposureArgs){.action = EXPOSURE_FIT_RANGE,
                          .given_stops = manual_stops(desc),
                          .stops_if_black = search_stops});
}

static float step_for(float elapsed_s, float time_constant_s)
{
    return time_constant_s > 0 ? 1 - expf(-elapsed_s / time_constant_s) : 1;
}

void exposure_adapt(const shot *s, graph_resource *exposure, graph_resource *color,
                    const wold_exposure_desc *desc, uint32_t frames_in_epoch, float elapsed_s)
{
    /* The first frame is drawn under a guess, and may have clipped: the second jumps as well. */
    const float taken_s = frames_in_epoch < 2 ? INFINITY : elapsed_s;
    const bool held = desc->mode == WOLD_EXPOSURE_HELD;
    if (!held)
        fill_histogram(s, color);
    update(s, exposure,
           (ExposureArgs){.action = held ? EXPOSURE_HOLD : EXPOSURE_ADAPT,
                          .held_ev100 = desc->ev100,
                          .given_stops = -log2f(exposure_unlit_nits(s->scene)),
                          .compensation_ev = desc->compensation_ev,
                          .steps = {step_for(taken_s, desc->adaptation_s),
                                    step_for(taken_s, desc->dark_adaptation_s)},
                          .night = scene_has_atmosphere(s->scene) ? desc->night : 0});
}
