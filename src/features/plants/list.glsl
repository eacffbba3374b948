// Lists each stand's impostors in order, and writes its part of the draw. The shader that includes
// this defines what passes.
#include "features/plants/plants_gpu.h"
#include "gpu/subgroup.glsl"
#include "scene/plants.glsl"

layout(local_size_x = PLANT_GROUP_SIZE) in;
GPU_ARGS(ImpostorArgs)

bool stand_passes(uint index, Stand stand);
bool plant_passes(uint index, Plant plant);

// Returns how many this group has listed.
uint list_stands()
{
    uint total = 0U;
    for (uint index = gl_WorkGroupID.x; index < args.stand_count; index += gl_NumWorkGroups.x) {
        Stand stand = args.stands.at[index];
        uint tried = subgroupMax(lane == 0U && stand_passes(index, stand) ? stand.count : 0U);
        uint count = 0U;
        for (uint done = 0U; done < tried; done += lanes) {
            uint plant = stand.first_plant + done + lane;
            uint kept =
                uint(done + lane < tried && plant_passes(plant, view.plants.plants.at[plant]));
            uint place = count + subgroupExclusiveAdd(kept);
            if (kept != 0U)
                args.listed.at[stand.first_plant + place] = plant;
            count += subgroupAdd(kept);
        }
        if (lane == 0U)
            args.commands.at[1U + index] =
                DrawCommand(6U * count, 1U, PATCH_INDICES, 4U * stand.first_plant, 0U);
        total += count;
    }
    if (gl_WorkGroupID.x == 0U && lane == 0U)
        args.commands.at[0].index_count = args.stand_count;
    return total;
}
