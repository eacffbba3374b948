#version 460
#include "features/meshes/glass_depth.glsl"

void main()
{
    keep_glass(0.0);
}
