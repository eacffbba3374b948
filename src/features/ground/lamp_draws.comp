#version 460
// Writes one draw for each lamp, with an instance for each patch in each face.
#include "features/ground/lamp.glsl"

layout(local_size_x = BATCH_PROJECTORS) in;

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index == 0U)
        args.commands.at[0].index_count = args.count;
    if (index >= args.count)
        return;
    Projector projector = args.projectors.at[index];
    uint side = projector.layer == CASTERS_MOVING ? 0U : ground_under(projector).side;
    args.commands.at[1U + index] =
        DrawCommand(PATCH_INDICES, side * side * (projector.cube != 0U ? CUBE_FACES : 1U), 0U, 0U,
                    index * LAMP_INSTANCES);
}
