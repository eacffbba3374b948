#include "features/debug/debug.h"

#include "features/debug/debug_gpu.h"
#include "shaders.h"

static uint32_t way_to_show(const gpu_image_desc *image)
{
    if (image->depth)
        return SHOW_VOLUME;
    switch (image->format) {
    case VK_FORMAT_D32_SFLOAT:
        return SHOW_DEPTHS;
    case VK_FORMAT_R32_UINT:
    case VK_FORMAT_R32G32_UINT:
    case VK_FORMAT_R32G32B32A32_UINT:
        return SHOW_WORDS;
    case VK_FORMAT_R8G8B8A8_UNORM:
    case VK_FORMAT_R16G16B16A16_UNORM:
        return SHOW_ENCODED;
    default:
        return SHOW_COLORS;
    }
}

static uint32_t variant_for(wold_debug_view view, const graph_resource *subject)
{
    switch (view) {
    case WOLD_DEBUG_CLUSTERS:
        return SHOW_CLUSTERS;
    case WOLD_DEBUG_CASCADES:
        return SHOW_CASCADES;
    case WOLD_DEBUG_LOD:
        return SHOW_LEVELS;
    case WOLD_DEBUG_WIREFRAME:
        return SHOW_WIRES;
    default:
        return subject ? way_to_show(graph_image_desc(subject)) : SHOW_NO_IMAGE;
    }
}

void debug_draw(const shot *s, const wold_debug_desc *desc, const debug_inputs *inputs,
                graph_resource *layer)
{
    graph_resource *subject = inputs->subject;
    const uint32_t levels = subject ? graph_image_desc(subject)->levels : 0;
    const uint32_t level = min_u32(desc->level, max_u32(levels, 1) - 1);
    const uvec2 size_px = graph_size(layer, 0);
    const uvec2 subject_px = subject ? graph_size(subject, level) : size_px;
    graph_pass *pass = graph_raster(s->graph, "debug");
    graph_color_target(pass, layer, GRAPH_OVERWRITE);
    GRAPH_ARGS(pass, DebugArgs) = (DebugArgs){
        .lighting = lighting_for(pass, s, inputs->light),
        .size_px = {(float)size_px.x, (float)size_px.y},
        .subject_px = {(float)subject_px.x, (float)subject_px.y},
        .subject = graph_sample(pass, subject, level),
        .depth = graph_sample(pass, inputs->images->depth, 0),
        .marks = graph_sample(pass, inputs->images->marks, 0),
        .slice = desc->slice,
        .gain = desc->view == WOLD_DEBUG_IMAGE ? exp2f(desc->gain_ev) : 1,
    };
    graph_draw_desc draw = screen_triangle(&shader_debug_debug_frag, GPU_DEPTH_IGNORE, false);
    draw.pipeline.variant = variant_for(desc->view, subject);
    graph_draw(pass, &draw);
}
