/* A compiled shader. The build embeds each one and declares it in "shaders.h". */
#ifndef WOLD_GPU_SHADER_H
#define WOLD_GPU_SHADER_H

#include <stddef.h>
#include <stdint.h>

typedef struct gpu_shader {
    const char *path; /* under src/ */
    const uint32_t *words;
    size_t size_bytes;
} gpu_shader;

#endif
