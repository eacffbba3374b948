/* Pipelines, compiled once for each description. They all share one layout. */
#ifndef WOLD_GPU_PIPELINE_H
#define WOLD_GPU_PIPELINE_H

#include "base/array.h"
#include "gpu/memory.h"
#include "gpu/shader.h"

enum {
    GPU_MAX_COLOR_TARGETS = 4
};

/* Depth is reversed: 1 is nearest, and 0 is infinitely far. */
typedef enum gpu_depth {
    GPU_DEPTH_IGNORE,
    GPU_DEPTH_WRITE, /* draw where as near or nearer, and store the depth */
    GPU_DEPTH_TEST,  /* the same, without storing */
    GPU_DEPTH_EQUAL,
} gpu_depth;

/* Compared as bytes, so it has no padding. The cull mode is dynamic. */
typedef struct gpu_pipeline_desc {
    const gpu_shader *compute;
    const gpu_shader *vertex;
    const gpu_shader *fragment; /* may be null, for depth alone */
    uint32_t variant;           /* specialisation constant 0 */
    VkPrimitiveTopology topology;
    gpu_depth depth;
    uint16_t blend;     /* premultiplied alpha */
    uint16_t wireframe; /* the edges of triangles */
    VkFormat depth_format;
    uint32_t color_count;
    VkFormat color_formats[GPU_MAX_COLOR_TARGETS];
} gpu_pipeline_desc;

typedef struct gpu_pipelines {
    VkPipelineLayout layout;
    VkPipelineCache cache;
    array compiled;
    array replacements; /* of built-in shaders */
    uint32_t ever_compiled;
} gpu_pipelines;

wold_result gpu_pipelines_start(gpu_device *gpu, const void *saved_cache, size_t saved_bytes);
void gpu_pipelines_stop(gpu_device *gpu);

wold_result gpu_pipeline(gpu_device *gpu, const gpu_pipeline_desc *desc, VkPipeline *pipeline);

/* Drops the pipelines that use the shader, so the device must be idle. `words` are copied. */
wold_result gpu_replace_shader(gpu_device *gpu, const gpu_shader *shader, const uint32_t *words,
                               size_t size_bytes);

wold_result gpu_pipelines_save(gpu_device *gpu,
                               void (*save)(void *user, const void *bytes, size_t size),
                               void *user);

#endif
