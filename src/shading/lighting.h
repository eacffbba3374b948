/* The inputs of lighting, as features hand them to the passes that shade. */
#ifndef WOLD_SHADING_LIGHTING_H
#define WOLD_SHADING_LIGHTING_H

#include "scene/visible.h"
#include "shading/lighting_gpu.h"
#include "shading/materials.h"

#define COLOR_FORMAT_LIVE VK_FORMAT_B10G11R11_UFLOAT_PACK32
#define COLOR_FORMAT_PRECISE VK_FORMAT_R16G16B16A16_SFLOAT
/* For radiance, which must hold a lamp and the night around it. Half floats span too little. */
#define COLOR_FORMAT_MEASURED VK_FORMAT_R32G32B32A32_SFLOAT

/* For what is summed or filtered from colour of this format. */
static inline VkFormat fine_color_format(VkFormat format)
{
    return format == COLOR_FORMAT_MEASURED ? format : COLOR_FORMAT_PRECISE;
}

typedef struct light_clusters {
    graph_resource *lights, *boxes, *masks, *headers, *lists;
    graph_resource *answers; /* a bit for each of the host's boxes */
    Clusters layout;         /* without its addresses */
    uint64_t culling_bytes;
} light_clusters;

typedef struct sky_inputs {
    Sky constants; /* without its images */
    graph_resource *transmittance, *aerial_light, *aerial_transmittance;
} sky_inputs;

/* All zero in a scene without shadows. */
typedef struct shadow_inputs {
    Shadows constants; /* without its images */
    graph_resource *cascades, *reach, *atlas;
    uint64_t tiles; /* the address of a ShadowTile for each local light; 0 without an atlas */
    double reach_m; /* of the cascades, from the camera */
    dvec3 to_light; /* that has them, or would have; otherwise 0 */
} shadow_inputs;

/* All zero unless a terrain casts the shadow of that light. */
typedef struct relief_inputs {
    Relief constants;
    graph_resource *texels;
} relief_inputs;

/* All zero in a scene without fog. */
typedef struct fog_inputs {
    Fog constants; /* without its images */
    graph_resource *volume, *beyond;
} fog_inputs;

/* Each is null where its effect is off. */
typedef struct screen_inputs {
    Screen constants; /* without its images */
    depth_pyramid pyramid;
    graph_resource *depth, *half_depth, *occlusion, *motion;
    graph_resource *color, *smaller_colors, *nits_per_value;
} screen_inputs;

typedef struct light_inputs {
    graph_resource *exposure;
    light_clusters clusters;
    graph_resource *environment; /* the prefiltered maps; null if it is uniform */
    sky_inputs sky;
    shadow_inputs shadows;
    relief_inputs relief;
    fog_inputs fog;
    glass_inputs glass;
    graph_resource *decal_ids; /* null without decals of meshes */
    screen_inputs screen;
    float unlit_nits;
    VkFormat color_format;
    uint32_t also_variant; /* LIGHTING_ bits besides those of the inputs, which then do nothing */
} light_inputs;

/* Declares the pass's uses of the inputs, and gives what its shaders need to find them. */
Lighting lighting_for(graph_pass *pass, const shot *s, const light_inputs *inputs);

/* The LIGHTING_ bits. */
uint32_t lighting_variant(const light_inputs *inputs);

/* One triangle over the whole screen, infinitely far away. */
graph_draw_desc screen_triangle(const gpu_shader *fragment, gpu_depth depth, bool blend);

/* A pass that runs `fragment` wherever `depth` is empty. The caller fills in its arguments. */
graph_pass *background_pass(const shot *s, const char *name, const gpu_shader *fragment,
                            graph_resource *depth, graph_resource *color);

#endif
