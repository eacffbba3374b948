#version 460
// Ground truth: what the surface is, instead of how it looks.
#include "features/land/marks.glsl"
#include "scene/motion.glsl"

layout(location = 0) out vec4 description;
layout(location = 1) out uint id;
layout(location = 2) out vec2 motion_px;

uint id_of(uvec2 mark)
{
    if (kind_of(mark) != MARK_IMPOSTOR)
        return kind_of(mark) == MARK_GRASS ? view.grass.id : LOOK.id;
    uint given = SPECIES_OF(view.plants.plants.at[plant_number(mark)]).id;
    return given != 0U ? given : FIRST_PLANT_ID + plant_number(mark);
}

void main()
{
    uvec2 mark = mark_here();
        description = vec4(0.0);
    id = 0U;
    motion_px = vec2(0.0);
    if (kind_of(mark) == MARK_NONE)
        return;
    Surface surface = marked_surface(mark);
    description = vec4(surface.normal, view_depth_m(surface.relative_m));
    id = id_of(mark);
    motion_px = camera_motion(gl_FragCoord.xy / view.size_px, description.w) * view.size_px;
    if (args.motion != 0U)
        motion_px += fetch(args.motion, uvec2(gl_FragCoord.xy)).xy;
}
