// The square of ground that casts a lamp's shadow.
#include "features/ground/ground_gpu.h"
#include "scene/ground.glsl"
#include "scene/projector.glsl"

GPU_ARGS(LampGroundArgs)

// For a lamp without a range.
const float FARTHEST_CASTER_M = 250.0;

struct LampGround {
    int level;
    ivec2 first; // vertex
    uint side;   // in patches
};

LampGround ground_under(Projector projector)
{
    vec2 spot = spot_at(relative_to_eye(projector.origin).xz);
    vec2 reach = min(projector.range_m, FARTHEST_CASTER_M) / GRID.cell_m;
    float across = 2.0 * max(reach.x, reach.y);
    int level = drawn_level_at(spot);
    while (level + 1 < GRID.level_count &&
           across / float(1 << level) + 1.0 > float(LAMP_PATCHES * PATCH_CELLS))
        level++;
    float patches = ceil((across / float(1 << level) + 1.0) / float(PATCH_CELLS));
    return LampGround(level, ground_cell_at(level, spot - reach), min(uint(patches), LAMP_PATCHES));
}
