#include "features/shadows/survey.h"

#include "features/shadows/shadows_gpu.h"
#include "shaders.h"

enum {
    /* What slips between these points is thin, and the widest cascade serves it. */
    LIVE_POINTS_ACROSS = 320
};

wold_result survey_depth(gpu_device *gpu, const shot *s, survey_ring *ring, graph_resource *depth)
{
    survey *next = &ring->latest[ring->count % GPU_MAX_BATCHES];
    if (!next->result.handle)
        TRY(gpu_buffer_create(gpu, GPU_MEMORY_READBACK, sizeof(DepthSurvey), &next->result));
    next->serial = gpu_open_serial(gpu);
    next->start_m = s->view.orthographic ? s->view.near_m : 0;
    ring->count++;

    const uint32_t spacing_px = s->still ? 1 : divide_up(s->size_px.x, LIVE_POINTS_ACROSS);
    const uint32_t block_px = SURVEY_BLOCK * spacing_px;
    graph_resource *result = graph_buffer(s->graph, "shadows.survey", sizeof(DepthSurvey));
    graph_zero(s->graph, "shadows.survey", result);
    graph_pass *pass =
        shot_pixel_pass(s, "shadows.survey", &shader_shadows_survey_comp,
                        (uvec2){s->size_px.x / block_px + 1, s->size_px.y / block_px + 1});
    SurveyArgs *args = &GRAPH_ARGS(pass, SurveyArgs);
    args->result = graph_write(pass, result);
    args->depth = graph_sample(pass, depth, 0);
    args->spacing_px = spacing_px;
    graph_read_back(s->graph, result, &next->result, 0, sizeof(DepthSurvey));
    return WOLD_OK;
}

static float float_of(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

wold_result survey_read(gpu_device *gpu, const survey_ring *ring, depth_range *range)
{
    const uint64_t lag = gpu->queue.frames_in_flight + 1;
    const survey *chosen =
        &ring->latest[(ring->count > lag ? ring->count - lag : 0) % GPU_MAX_BATCHES];
    TRY(gpu_wait(gpu, chosen->serial));
    TRY(gpu_buffer_refresh(gpu, &chosen->result));
    const DepthSurvey *found = chosen->result.mapped;
    *range = (depth_range){.has_surfaces = found->nearest_inverted > 0, .has_sky = found->has_sky};
    if (range->has_surfaces) {
        range->near_m = chosen->start_m + float_of(~found->nearest_inverted);
        range->far_m = chosen->start_m + float_of(found->farthest);
    }
    return WOLD_OK;
}

void survey_ring_free(gpu_device *gpu, survey_ring *ring)
{
    for (uint32_t i = 0; i < GPU_MAX_BATCHES; i++)
        gpu_buffer_release(gpu, &ring->latest[i].result);
}
