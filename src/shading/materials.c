#include "shading/materials.h"

Glass glass_for(graph_pass *pass, const glass_inputs *inputs)
{
    return (Glass){.behind = graph_sample(pass, inputs->behind, 0)};
}

uint32_t materials_variant(const wold_scene *scene)
{
    return scene->renderer->has_translucency ? LIGHTING_THIN : 0;
}
