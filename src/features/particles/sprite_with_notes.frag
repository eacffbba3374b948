#version 460
#include "features/particles/paint.glsl"

layout(location = 0) out vec4 color;
layout(location = 1) out vec4 notes;

void main()
{
    float edge;
    vec4 light = painted(edge);
    float shows = saturate(light.a + sqrt(max3(light.rgb)));
    color = light;
    notes = vec4(edge, gl_FragCoord.z * shows, 0.0, shows);
}
