/* Lets a *_gpu.h header compile as both C and GLSL, so that no struct is written twice.
 * Shaders use scalar layout, which is C's but for GPU_INNER_TYPE. GPU_POINTER(T) is a device
 * address in C, and in GLSL a reference whose `at` is an array of T. */
#ifndef WOLD_GPU_INTEROP_H
#define WOLD_GPU_INTEROP_H

#ifdef VULKAN

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require

#define GPU_FUNCTION
#define GPU_TYPE(name)
#define GPU_INNER_TYPE(name, last_member)
#define GPU_ARRAY_TYPE(name)                                                                       \
    layout(buffer_reference, scalar, buffer_reference_align = 4) buffer name##_array               \
    {                                                                                              \
        name at[];                                                                                 \
    };
#define GPU_POINTER(name) name##_array

/* Declares the pass's arguments as `args`. */
#define GPU_ARGS(name)                                                                             \
    layout(set = 1, binding = 0, scalar) uniform Args                                              \
    {                                                                                              \
        name args;                                                                                 \
    };

GPU_ARRAY_TYPE(uint)
GPU_ARRAY_TYPE(uvec2)
GPU_ARRAY_TYPE(uvec3)
GPU_ARRAY_TYPE(uvec4)
GPU_ARRAY_TYPE(vec2)
GPU_ARRAY_TYPE(vec3)
GPU_ARRAY_TYPE(vec4)

#else

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GPU_FUNCTION static inline
#define GPU_TYPE(name) typedef struct name name;
#define GPU_ARRAY_TYPE(name) GPU_TYPE(name)
#define GPU_POINTER(name) uint64_t

/* For a struct with pointers that goes inside another: C pads its end, and scalar layout does not.
 */
#define GPU_INNER_TYPE(name, last_member)                                                          \
    GPU_TYPE(name)                                                                                 \
    _Static_assert(offsetof(name, last_member) + sizeof((name *)0)->last_member == sizeof(name),   \
                   "add a member, so that " #name " ends without padding");

typedef unsigned int uint;

typedef struct vec2 {
    float x, y;
} vec2;

typedef struct vec3 {
    float x, y, z;
} vec3;

typedef struct vec4 {
    float x, y, z, w;
} vec4;

typedef struct ivec2 {
    int32_t x, y;
} ivec2;

typedef struct ivec3 {
    int32_t x, y, z;
} ivec3;

typedef struct uvec2 {
    uint x, y;
} uvec2;

typedef struct uvec3 {
    uint x, y, z;
} uvec3;

typedef struct uvec4 {
    uint x, y, z, w;
} uvec4;

#endif

/* The largest value that both R11G11B10 and half floats hold. */
#define LARGEST_COLOR 64512.0F

/* Samplers that are always there. */
#define SAMPLER_LINEAR_CLAMP 0U /* within the first level */
#define SAMPLER_PANORAMA 1U     /* trilinear; wraps sideways and clamps at the poles */
#define SAMPLER_TILED 2U        /* trilinear; wraps both ways */
#define SAMPLER_NEAREST 4U      /* for gathering, also from formats that cannot be filtered */
#define SAMPLER_SHADOW 3U       /* the share of four depths that are no nearer than a given one */

#endif
