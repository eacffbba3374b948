// The one descriptor set of images and samplers. The frame graph and materials give the indices.
#ifndef WOLD_GPU_BINDLESS_GLSL
#define WOLD_GPU_BINDLESS_GLSL

#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require

#include "gpu/interop.h"

layout(set = 0, binding = 0) uniform texture2D textures[];
layout(set = 0, binding = 1) uniform writeonly image2D images[];
// The same two arrays, for the indices that are of volumes or of integers.
layout(set = 0, binding = 0) uniform texture3D volume_textures[];
layout(set = 0, binding = 1) uniform writeonly image3D volume_images[];
layout(set = 0, binding = 0) uniform utexture2D word_textures[];
layout(set = 0, binding = 2) uniform sampler samplers[];
layout(set = 0, binding = 2) uniform samplerShadow shadow_samplers[];

// Here and below, `index` must be the same for the whole pass.
vec4 sample_linear(uint index, vec2 uv)
{
    return textureLod(sampler2D(textures[index], samplers[SAMPLER_LINEAR_CLAMP]), uv, 0.0);
}

vec4 sample_volume(uint index, vec3 uvw)
{
    return textureLod(sampler3D(volume_textures[index], samplers[SAMPLER_LINEAR_CLAMP]), uvw, 0.0);
}

// The first channel of the four texels around `uv`.
vec4 gather(uint index, vec2 uv)
{
    return textureGather(sampler2D(textures[index], samplers[SAMPLER_NEAREST]), uv);
}

float sample_shadow(uint index, vec2 uv, float depth)
{
    return textureLod(sampler2DShadow(textures[index], shadow_samplers[SAMPLER_SHADOW]),
                      vec3(uv, depth), 0.0);
}

// Where to sample a table whose first and last texels hold the values at 0 and 1.
#define table_uv(at, size) (((at) * ((size)-1.0) + 0.5) / (size))

vec4 fetch(uint index, uvec2 pixel)
{
    return texelFetch(textures[index], ivec2(pixel), 0);
}

void store(uint index, uvec2 pixel, vec4 value)
{
    imageStore(images[index], ivec2(pixel), value);
}

#endif
