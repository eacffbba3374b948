#version 460
#include "features/meshes/vertex.glsl"

layout(location = 0) flat out uint level;

void main()
{
    Vertex vertex = pull_vertex();
    gl_Position = clip_position(vertex.relative_m);
    gl_PointSize = 1.0;
    level = draw_level(vertex.draw_word);
}
