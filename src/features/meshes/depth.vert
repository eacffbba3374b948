#version 460
#include "features/meshes/vertex.glsl"

void main()
{
    gl_Position = vertex_clip_position(pull_vertex());
}
