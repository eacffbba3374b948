// Reading a System's program.
#extension GL_EXT_buffer_reference_uvec2 : require

#include "features/particles/particles_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

// Fields are read where they are needed: whole rows are many more loads than most particles use.
GPU_POINTER(ParticleGroup) group;
#define GROUP group.at[0]
#define LOOK group.at[0].look
