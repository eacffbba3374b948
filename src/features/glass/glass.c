#include "features/glass/glass.h"

#include "shaders.h"

static graph_resource *image_of(const shot *s, const char *name, VkFormat format, uvec2 size_px)
{
    return graph_image(s->graph, name, graph_storage_desc(format, size_px, 0));
}

void glass_build(const shot *s, const glass_area *area, graph_resource *color,
                 graph_resource *depth, glass_inputs *inputs)
{
    const bool measured = graph_image_desc(color)->format == COLOR_FORMAT_MEASURED;
    const VkFormat format = measured ? COLOR_FORMAT_MEASURED : COLOR_FORMAT_PRECISE;
    /* Shading reads all levels from one image, so that a pixel may choose any. */
    inputs->blurred =
        area->levels ? image_of(s, "glass.blurred", format, glass_atlas_px(s->size_px)) : NULL;
    inputs->sharp = image_of(s, "glass.sharp", format, s->size_px);
    inputs->levels = area->levels;
    graph_resource *source = color;
    for (uint32_t level = 0; level <= area->levels; level++) {
        const uvec2 size_px = {GLASS_LEVEL_PX(s->size_px.x, level),
                               GLASS_LEVEL_PX(s->size_px.y, level)};
        graph_resource *result =
            level ? image_of(s, "glass.level", format, size_px) : inputs->sharp;
        graph_pass *pass = shot_pixel_pass(s, "glass.mips", &shader_glass_level_comp, size_px);
        GlassArgs *args = &GRAPH_ARGS(pass, GlassArgs);
        args->level = level;
        args->source = graph_sample(pass, source, 0);
        args->depth = graph_sample(pass, level ? NULL : depth, 0);
        args->result = graph_store(pass, result, 0);
        args->atlas = graph_store(pass, level ? inputs->blurred : NULL, 0);
        args->largest_value = measured ? 1e37F : LARGEST_COLOR;
        memcpy(args->nearest_m, area->nearest_m, sizeof args->nearest_m);
        source = result;
    }
}
