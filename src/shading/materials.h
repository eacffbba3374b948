/* The host's side of materials_gpu.h. */
#ifndef WOLD_SHADING_MATERIALS_H
#define WOLD_SHADING_MATERIALS_H

#include "scene/shot.h"
#include "shading/materials_gpu.h"

/* As Glass. */
typedef struct glass_inputs {
    graph_resource *nearest, *frosted, *sharp, *blurred;
    uint32_t levels;
    bool is_front;
} glass_inputs;

Glass glass_for(graph_pass *pass, const glass_inputs *inputs);

/* The LIGHTING_ bits that the scene's materials call for. */
uint32_t materials_variant(const wold_scene *scene);

#endif
