/* Terrain: a heightfield as the ground of a scene, and how a view draws and culls it. What grows on
 * it is in <wold/vegetation.h>. */
#ifndef WOLD_TERRAIN_H
#define WOLD_TERRAIN_H

#include <wold/heightfield.h>
#include <wold/view.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WOLD_MAX_GROUND_LAYERS 8
#define WOLD_MAX_MASK_SIZE 8192

/* What WOLD_OUTPUT_ID shows where no id is given. */
#define WOLD_TERRAIN_ID 0xFFFFFFFFU
#define WOLD_GRASS_ID 0xFFFFFFFEU
#define WOLD_FIRST_PLANT_ID 0xC0000000U

/* Bytes from 0 to 255, north row first. Like `tint` and `photo`, it spans the heightfield and half
 * a cell more on each side, so that a mask of the same size has a texel centred on each vertex. */
typedef struct wold_mask {
    const uint8_t *values; /* null reads as 255 */
    uint32_t width, height;
} wold_mask;

/* The grounds that Wold can generate. */
typedef enum wold_ground_kind {
    WOLD_GROUND_GRASS = 0,
    WOLD_GROUND_DIRT = 1,
    WOLD_GROUND_ROCK = 2,
    WOLD_GROUND_SCREE = 3,
    WOLD_GROUND_SAND = 4,
    WOLD_GROUND_SNOW = 5,
    WOLD_GROUND_LITTER = 6, /* a forest's floor */
    WOLD_GROUND_FOREST = 7, /* its canopy, for land that is seen from afar */
    WOLD_GROUND_TRACK = 8,  /* a road of earth, with two ruts */
    WOLD_GROUND_PLAIN = 9   /* white, and without any pattern */
} wold_ground_kind;

/* The first layer lies everywhere. Each later one covers those before it by the product of `cover`,
 * its mask and its two rules, and where that is partial the higher of their height maps shows. */
typedef struct wold_ground_layer_desc {
    size_t struct_size;
    wold_ground_kind kind; /* supplies the textures unless `color` is given */
    wold_texture color;    /* sRGB, with the height in alpha */
    /* Linear: the normal's x and y as in glTF, roughness, and occlusion. None is flat, and 1. */
    wold_texture surface;
    float tint[3];   /* multiplies the colour */
    float roughness; /* likewise */
    float size_m;    /* of one repeat. On a road it is the length, and the width is the road's */
    float relief_m;  /* from the lowest height to the highest, for a road's parallax */
    float variation; /* of the colour, in wide patches, 0..1 */
    float grass;     /* the share of the scene's grass that grows on it, 0..1 */
    float cover;     /* 0..1. With 0 it shows on roads alone */
    /* It lies between the two values, and fades over the blend, which is centred on each. */
    float slope_deg[2], slope_blend_deg;
    float altitude_m[2], altitude_blend_m; /* of y */
    float ragged;                          /* how far noise moves those edges, in blends, 0..4 */
    uint32_t semantic_class;               /* where it shows most; see wold_class */
    wold_mask mask;
    /* Lays it over all that the rules and masks give, later layers over earlier ones. Here null
     * reads as 0. */
    wold_mask paint;
} wold_ground_layer_desc;

static inline wold_ground_layer_desc wold_ground_layer_defaults(wold_ground_kind kind)
{
    const float sizes_m[] = {3, 3, 9, 4, 4, 6, 3, 120, 8, 4};
    wold_ground_layer_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.kind = kind;
    desc.tint[0] = desc.tint[1] = desc.tint[2] = desc.roughness = desc.cover = desc.ragged = 1;
    desc.size_m = (uint32_t)kind <= WOLD_GROUND_PLAIN ? sizes_m[kind] : 4;
    desc.relief_m = 0.1F;
    desc.variation = kind == WOLD_GROUND_PLAIN ? 0 : kind == WOLD_GROUND_SNOW ? 0.1F : 0.5F;
    desc.grass = kind == WOLD_GROUND_GRASS ? 1 : 0;
    desc.slope_deg[1] = 90;
    desc.slope_blend_deg = 8;
    desc.altitude_m[0] = -1e9F;
    desc.altitude_m[1] = 1e9F;
    desc.altitude_blend_m = 50;
    return desc;
}

typedef struct wold_terrain_desc {
    size_t struct_size;
    wold_heightfield *heightfield; /* null removes the terrain */
    /* The first one's `struct_size` is the stride. Without any there are grass, dirt on slopes,
     * rock on cliffs, and a track for roads. */
    const wold_ground_layer_desc *layers;
    uint32_t layer_count;
    uint32_t id;        /* up to WOLD_MAX_ID; 0 shows as WOLD_TERRAIN_ID */
    wold_texture tint;  /* over the whole heightfield. It multiplies the ground and the grass */
    wold_texture photo; /* by its alpha, replaces the colours of layers and grass */
    /* From x and z in the world, and 1, to the photo's u and v. All 0 spans the heightfield. */
    double photo_u[3], photo_v[3];
    float detail; /* of the bumps that are generated between the vertices, 0..4 */
    /* The masks are shares of the whole, as in a splat map, and not each a cover over the rest. A
     * first layer without a mask gets what the others leave. */
    bool masks_are_weights;
    /* Pictures lower everything by its distance squared over twice the planet's radius. */
    bool curvature;
    uint8_t reserved[2];
} wold_terrain_desc;

static inline wold_terrain_desc wold_terrain_defaults(void)
{
    wold_terrain_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.detail = 1;
    desc.curvature = true;
    return desc;
}

/* A scene has one terrain. Another heightfield, or none, also destroys the scene's scatters, and
 * waits for the jobs that read the old one. Each view's next frame then waits for its ground. */
WOLD_API wold_result wold_scene_set_terrain(wold_scene *scene, const wold_terrain_desc *desc);

/* As wold_scene_set_terrain, but it keeps all that has not changed. If the heightfield shares its
 * heights with the scene's, only the chunks whose offsets, earthworks or masks differ are made
 * again. Scatters stay, and their plants are placed again where the ground differs. */
WOLD_API wold_result wold_scene_change_terrain(wold_scene *scene, const wold_terrain_desc *desc);

/* Null without a terrain. Valid until the scene gets another. */
WOLD_API wold_heightfield *wold_scene_heightfield(const wold_scene *scene);

/* Each tier adds to those before it, and all give the same picture. */
typedef enum wold_culling_tier {
    WOLD_CULL_DISTANCE = 0,
    WOLD_CULL_FRUSTUM = 1,
    WOLD_CULL_MARCH = 2,   /* each instance and plant marches over the heights in front of it */
    WOLD_CULL_PYRAMID = 3, /* and so does each chunk of ground, of grass and of plants */
    WOLD_CULL_HORIZON = 4  /* each direction is marched once, into a table that all look up */
} wold_culling_tier;

#define WOLD_MIN_TERRAIN_MEMORY_MB 48

typedef struct wold_landscape_desc {
    size_t struct_size;
    wold_culling_tier culling;
    float draw_distance_m; /* instances and plants that lie wholly beyond are left out; 0 is none */
    /* For its chunks of ground, on the host and the device. Less makes far ground coarser. */
    uint32_t memory_mb;
    /* A cell of ground is split before it is this large. A still halves it, and one that gives
     * ground truth goes on towards 2, down to a sixth. */
    float cell_px;
    float impostor_px; /* a plant that is smaller is a flat picture, up to 128; 0 never */
    /* Live frames wait for the ground that they need, and so repeat exactly. A still always does,
     * as does the first frame after a reset. */
    bool waits;
    uint8_t reserved[3];
} wold_landscape_desc;

static inline wold_landscape_desc wold_landscape_defaults(void)
{
    wold_landscape_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.culling = WOLD_CULL_HORIZON;
    desc.memory_mb = 256;
    desc.cell_px = 12;
    desc.impostor_px = 96;
    return desc;
}

WOLD_API wold_result wold_view_set_landscape(wold_view *view, const wold_landscape_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
