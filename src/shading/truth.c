#include "shading/truth.h"

surface_images surface_images_of(const shot *s, bool with_albedo_and_class)
{
    const VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    surface_images images = {0};
    images.normal_and_depth =
        shot_image(s, "normal_and_depth", VK_FORMAT_R32G32B32A32_SFLOAT, usage);
    images.id = shot_image(s, "id", VK_FORMAT_R32_UINT, usage);
    images.motion = shot_image(s, "surface_motion", VK_FORMAT_R32G32_SFLOAT, usage);
    if (with_albedo_and_class)
        images.albedo_and_class =
            shot_image(s, "albedo_and_class", VK_FORMAT_R32G32B32A32_SFLOAT, usage);
    return images;
}

graph_pass *surfaces_pass(const shot *s, const surface_images *images, graph_load load)
{
    graph_pass *pass = graph_raster(s->graph, "surfaces");
    graph_color_target(pass, images->normal_and_depth, load);
    graph_color_target(pass, images->id, load);
    graph_color_target(pass, images->motion, load);
    if (images->albedo_and_class)
        graph_color_target(pass, images->albedo_and_class, load);
    return pass;
}
