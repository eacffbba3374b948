#version 460
#include "features/meshes/caster.glsl"

void main()
{
    place_caster_vertex();
}
