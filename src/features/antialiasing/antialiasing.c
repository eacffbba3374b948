#include "features/antialiasing/antialiasing.h"

#include "features/antialiasing/antialiasing_gpu.h"
#include "shaders.h"

/* What one frame leaves for the next.  */
typedef struct kept {
    graph_resource *color, *notes, *pre_exposure;
    bool whole;
} kept;

static kept kept_by(const shot *s, const light_inputs *light, uvec2 size_px, uint64_t frame)
{
    kept k = {
        graph_history_image(s->graph, "taa.color",
                            graph_storage_desc(fine_color_format(light->color_format), size_px, 0),
                            frame),
        graph_history_image(s->graph, "taa.notes",
                            graph_storage_desc(VK_FORMAT_R16G16B16A16_SFLOAT, size_px, 0), frame),
        graph_history_buffer(s->graph, "taa.exposure", sizeof(float), frame), false};
    k.whole = graph_holds(k.color, frame);
    k.whole &= graph_holds(k.notes, frame);
    k.whole &= graph_holds(k.pre_exposure, frame);
    return k;
}

graph_resource *antialias_over_time(const shot *s, const light_inputs *light,
                                    const temporal_inputs *inputs, temporal_history *history,
                                    uint64_t epoch)
{
    /* Skipping numbers voids what was kept. */
    *history = (temporal_history){epoch, history->frame + (history->epoch == epoch ? 1 : 3)};
    const uvec2 size_px = inputs->size_px;
    const kept before = kept_by(s, light, size_px, history->frame - 1);
    const kept now = kept_by(s, light, size_px, history->frame);
    const bool upscales = size_px.x != s->size_px.x || size_px.y != s->size_px.y;
    graph_pass *pass = graph_compute_variant(
        s->graph, "taa", &shader_antialiasing_temporal_comp, upscales,
        (uvec3){divide_up(size_px.x, 8), divide_up(size_px.y, 8 * TEMPORAL_COLUMN_PX), 1});
    GRAPH_ARGS(pass, TemporalArgs) = (TemporalArgs){
        .exposure = graph_read(pass, light->exposure),
        .pre_exposure_before = graph_read(pass, before.pre_exposure),
        .pre_exposure_kept = graph_write(pass, now.pre_exposure),
        .size_px = {(float)size_px.x, (float)size_px.y},
        .color = graph_sample(pass, inputs->color, 0),
        .depth = graph_sample(pass, inputs->depth, 0),
        .motion = graph_sample(pass, inputs->motion, 0),
        .history = graph_sample(pass, before.whole ? before.color : NULL, 0),
        .result = graph_store(pass, now.color, 0),
        .notes_before = graph_sample(pass, before.notes, 0),
        .notes = graph_store(pass, now.notes, 0),
        /* Its square must fit a float. */
        .largest_value =
            fine_color_format(light->color_format) == COLOR_FORMAT_MEASURED ? 1e18F : LARGEST_COLOR,
    };
    return now.color;
}

graph_resource *antialias_in_place(const shot *s, const light_inputs *light, graph_resource *color)
{
    graph_resource *result =
        graph_image(s->graph, "fxaa.color",
                    graph_storage_desc(fine_color_format(light->color_format), s->size_px, 0));
    graph_pass *pass = shot_pixel_pass(s, "fxaa", &shader_antialiasing_fxaa_comp, s->size_px);
    GRAPH_ARGS(pass, FxaaArgs) =
        (FxaaArgs){graph_sample(pass, color, 0), graph_store(pass, result, 0)};
    return result;
}
