#include "gpu/surface_formats.h"

#include "base/maths.h"
#include "base/report.h"

/* The best first. An sRGB picture has 8 bits, and goes into UNORM bytes unchanged. */
static const struct {
    VkFormat format;
    bool is_srgb, is_deep;
} formats[] = {
    {VK_FORMAT_B8G8R8A8_UNORM, false, false},
    {VK_FORMAT_R8G8B8A8_UNORM, false, false},
    {VK_FORMAT_A8B8G8R8_UNORM_PACK32, false, false},
    {VK_FORMAT_B8G8R8A8_SRGB, true, false},
    {VK_FORMAT_R8G8B8A8_SRGB, true, false},
    {VK_FORMAT_A8B8G8R8_SRGB_PACK32, true, false},
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, false, true},
    {VK_FORMAT_A2R10G10B10_UNORM_PACK32, false, true},
    {VK_FORMAT_R16G16B16A16_UNORM, false, true},
    {VK_FORMAT_R16G16B16A16_SFLOAT, false, true},
};

uint32_t gpu_format_merit(VkSurfaceFormatKHR format)
{
    const uint32_t count = COUNT_OF(formats);
    for (uint32_t i = 0; i < count; i++) {
        if (formats[i].format != format.format)
            continue;
        if (format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
            return count - i;
        if (format.colorSpace == VK_COLOR_SPACE_HDR10_ST2084_EXT && formats[i].is_deep)
            return 2 * count - i;
    }
    return 0;
}

bool gpu_format_is_srgb(VkFormat format)
{
    for (uint32_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].format == format)
            return formats[i].is_srgb;
    return false;
}

bool wold_display_choose_format(const VkSurfaceFormatKHR *offered, uint32_t count, bool allows_hdr,
                                VkSurfaceFormatKHR *chosen)
{
    uint32_t best = 0;
    for (uint32_t i = 0; offered && chosen && i < count; i++) {
        const bool allowed = allows_hdr || offered[i].colorSpace != VK_COLOR_SPACE_HDR10_ST2084_EXT;
        if (allowed && gpu_format_merit(offered[i]) > best) {
            best = gpu_format_merit(offered[i]);
            *chosen = offered[i];
        }
    }
    return best > 0;
}

/* The primaries and the white point are ITU-R BT.2020's. */
VkHdrMetadataEXT wold_display_hdr_metadata(const wold_post_desc *post)
{
    wold_post_desc full = wold_post_defaults();
    (void)desc_overlay(&(wold_log){0}, &full, sizeof full, post);
    return (VkHdrMetadataEXT){.sType = VK_STRUCTURE_TYPE_HDR_METADATA_EXT,
                              .displayPrimaryRed = {0.708F, 0.292F},
                              .displayPrimaryGreen = {0.170F, 0.797F},
                              .displayPrimaryBlue = {0.131F, 0.046F},
                              .whitePoint = {0.3127F, 0.3290F},
                              .maxLuminance = full.peak_nits,
                              .maxContentLightLevel = full.peak_nits,
                              .maxFrameAverageLightLevel = full.paper_white_nits};
}
