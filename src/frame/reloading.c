/* Replacing shaders while running. */
#include "frame/view.h"
#include "shaders.h"

static const gpu_shader *const shaders[] = {ALL_SHADERS};

const char *wold_shader_path(uint32_t index)
{
    return index < COUNT_OF(shaders) ? shaders[index]->path : NULL;
}

wold_result wold_renderer_replace_shader(wold_renderer *renderer, const char *path,
                                         const uint32_t *spirv, size_t size_bytes)
{
    const uint32_t spirv_magic = 0x07230203;
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!path)
        return report_null(&renderer->log, "`path`");
    const gpu_shader *shader = NULL;
    for (size_t i = 0; i < COUNT_OF(shaders); i++)
        shader = strcmp(shaders[i]->path, path) == 0 ? shaders[i] : shader;
    checker check = {&renderer->log, path, WOLD_OK};
    check_that(&check, shader, "Wold has no such shader");
    check_that(&check,
               !spirv || (size_bytes > 20 && size_bytes % 4 == 0 && spirv[0] == spirv_magic),
               "that is not SPIR-V");
    if (!shader || check.result != WOLD_OK)
        return check.result;
    TRY(wold_renderer_wait(renderer));
    TRY(gpu_replace_shader(&renderer->gpu, shader, spirv ? spirv : shader->words,
                           spirv ? size_bytes : shader->size_bytes));
    for (wold_scene *scene = renderer->scenes; scene; scene = scene->next)
        for (wold_view *view = scene->views; view; view = view->next) {
            graph_abandon(view->graph);
            wold_view_reset(view);
        }
    return WOLD_OK;
}
