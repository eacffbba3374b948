#version 460
#include "scene/land_gpu.h"

layout(location = 0) out uvec2 mark;

void main()
{
    mark = uvec2(MARK_GROUND << MARK_KIND_SHIFT, 0U);
}
