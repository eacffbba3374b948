#include "scene/samplers.h"

#include "base/maths.h"
#include "scene/scene_gpu.h"

enum {
    ANISOTROPY_DEGREES = 5
};
_Static_assert(FIRST_ISOTROPIC_SAMPLER + ANISOTROPY_DEGREES * SAMPLER_KINDS <= GPU_MAX_SAMPLERS,
               "every set must fit the bindless array");

uint32_t sampler_kind_of(sampler_sets *sets, const wold_map *map)
{
    uint32_t kind = map->mip_filter;
    kind = kind * 2 + map->min_filter;
    kind = kind * 2 + map->mag_filter;
    kind = kind * 3 + map->wrap_v;
    kind = kind * 3 + map->wrap_u;
    sets->used[kind] = true;
    return kind;
}

void samplers_use_plain(sampler_sets *sets)
{
    sets->used[SAMPLER_KIND_REPEAT] = sets->used[SAMPLER_KIND_CLAMP] = true;
}

static VkSamplerCreateInfo describe(uint32_t kind, float anisotropy)
{
    static const VkSamplerAddressMode wraps[] = {
        [WOLD_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [WOLD_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [WOLD_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };
    const uint32_t filters = kind / 9;
    const uint32_t mip_filter = filters / 4;
    return (VkSamplerCreateInfo){
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .addressModeU = wraps[kind % 3],
        .addressModeV = wraps[kind / 3 % 3],
        .magFilter = filters % 2 == WOLD_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = filters / 2 % 2 == WOLD_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = mip_filter == WOLD_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                       : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        /* 0.25 stays on the first level, yet still tells minification from magnification. */
        .maxLod = mip_filter == WOLD_FILTER_NONE ? 0.25F : VK_LOD_CLAMP_NONE,
        /* Drivers filter linearly whenever anisotropy is on, so it goes with linear filters alone.
         */
        .anisotropyEnable = filters == 0 && anisotropy > 1,
        .maxAnisotropy = anisotropy,
    };
}

wold_result samplers_prepare(gpu_device *gpu, const sampler_sets *sets, uint32_t anisotropy,
                             uint32_t *first_sampler)
{
    const uint32_t degree = floor_log2(anisotropy);
    *first_sampler = FIRST_ISOTROPIC_SAMPLER + degree * SAMPLER_KINDS;
    for (uint32_t kind = 0; kind < SAMPLER_KINDS; kind++) {
        if (!sets->used[kind])
            continue;
        const VkSamplerCreateInfo isotropic = describe(kind, 1);
        TRY(gpu_bindless_define_sampler(gpu, FIRST_ISOTROPIC_SAMPLER + kind, &isotropic));
        const VkSamplerCreateInfo info = describe(kind, (float)(1U << degree));
        TRY(gpu_bindless_define_sampler(gpu, *first_sampler + kind, &info));
    }
    return WOLD_OK;
}
