#version 460
#include "features/particles/paint.glsl"

layout(location = 0) out vec4 color;
layout(location = 1) out vec4 edges;

void main()
{
    edges = vec4(0.0);
    color = painted(edges.r);
}
