#version 460
// The ground truth of the ground, grass and impostors.
#include "features/land/marks.glsl"
#include "features/land/settle.glsl"
#include "scene/motion.glsl"
#include "shading/truth.glsl"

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
    describe_nothing();
    if (kind_of(mark) == MARK_NONE)
        return;
    uint semantic_class;
    float depth_m = depth_here_m();
    if (kind_of(mark) == MARK_GROUND)
        depth_m = settled_depth_m(depth_m);
    Surface surface = marked_surface(mark, depth_m, semantic_class);
    depth_m = view_depth_m(surface.relative_m);
    vec2 motion_px = camera_motion(gl_FragCoord.xy / view.size_px, depth_m) * view.size_px;
    if (args.motion != 0U)
        motion_px += fetch(args.motion, uvec2(gl_FragCoord.xy)).xy;
    describe(surface, depth_m, id_of(mark), semantic_class, motion_px);
}
