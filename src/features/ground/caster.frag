#version 460
// Lets a lamp's light into ruts.
#include "scene/mud.glsl"

layout(location = 0) in vec2 relative_m;

void main()
{
    if (mud_replaces_ground(relative_m))
        discard;
}
