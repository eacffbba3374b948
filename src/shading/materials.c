#include "shading/materials.h"

Glass glass_for(graph_pass *pass, const glass_inputs *inputs)
{
    return (Glass){.nearest = graph_sample(pass, inputs->nearest, 0),
                   .frosted = graph_sample(pass, inputs->frosted, 0),
                   .is_front = inputs->is_front,
                   .sharp = graph_sample(pass, inputs->sharp, 0),
                   .blurred = graph_sample(pass, inputs->blurred, 0),
                   .levels = inputs->levels};
}

uint32_t materials_variant(const wold_scene *scene)
{
    const material_census *census = &scene->renderer->census;
    return (census->translucent ? LIGHTING_THIN : 0) | (census->layered ? LIGHTING_LAYERS : 0) |
           (census->glass ? LIGHTING_GLASS : 0);
}
