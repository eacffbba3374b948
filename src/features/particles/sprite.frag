#version 460
#include "features/particles/paint.glsl"

layout(location = 0) out vec4 color;

void main()
{
    float edge;
    color = painted(edge);
}
