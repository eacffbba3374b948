#version 460
#include "features/held/held_gpu.h"
#include "scene/view.glsl"

layout(local_size_x = HELD_GROUP_SIZE) in;
GPU_ARGS(HeldArgs)

void main()
{
    uint item = gl_GlobalInvocationID.x;
    if (item < BUCKET_COUNT) {
        args.counts.at[0].merged_draws[item] = 0U;
        args.counts.at[0].unmerged_draws[item] = args.item_starts[item + 1U] - args.item_starts[item];
    }
    if (item >= args.item_starts[BUCKET_COUNT])
        return;
    uint blended = item - min(item, args.item_starts[BUCKET_BLENDED]);
    uint index = args.draw_list.at[item - (blended + 1U) / 2U];
    Instance instance = view.instances.at[index];
    Mesh mesh = view.meshes.at[instance.mesh];
    bool back = item >= args.item_starts[BUCKET_BLENDED] && blended % 2U == 0U;
    bool drawn = !back || (view.materials.at[instance.material].flags & MATERIAL_DOUBLE_SIDED) != 0U;
    args.commands.at[BUCKET_COUNT + item] = DrawCommand(
        mesh.index_count, uint(drawn), mesh.indices, 0U, (back ? index | DRAW_BACK_FACES : index) + 1U);
}
