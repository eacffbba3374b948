#version 460
#include "features/land/marks.glsl"

#include "shading/output.glsl"
#include "shading/shade.glsl"

layout(location = 0) out vec4 color;

void main()
{
    uvec2 mark = mark_here();
    color = vec4(0.0);
    if (kind_of(mark) == MARK_NONE)
        return;
    uint unused_class;
    Surface surface = marked_surface(mark, depth_here_m(), unused_class);
    color = vec4(pre_expose(shade(surface, gl_FragCoord.xy), gl_FragCoord.xy), 1.0);
}
