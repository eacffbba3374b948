/* What grows on a terrain: grass, scattered plants, and the wind that moves them. They follow the
 * clock of wold_scene_set_time. */
#ifndef WOLD_VEGETATION_H
#define WOLD_VEGETATION_H

#include <wold/terrain.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_wind_desc {
    size_t struct_size;
    float velocity_m_per_s[2]; /* along +X and +Z, up to 100. At 0 nothing moves */
    float gusts;               /* how much of its push comes and goes, 0..1 */
    float gust_m;              /* from one to the next. Changing it moves them all at once */
} wold_wind_desc;

static inline wold_wind_desc wold_wind_defaults(void)
{
    wold_wind_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.velocity_m_per_s[0] = 3;
    desc.velocity_m_per_s[1] = -1;
    desc.gusts = 0.7F;
    desc.gust_m = 14;
    return desc;
}

WOLD_API wold_result wold_scene_set_wind(wold_scene *scene, const wold_wind_desc *desc);

#define WOLD_MAX_GRASS_CLUMPS 4000000 /* the density times the area within `far_m` */

typedef struct wold_grass_desc {
    size_t struct_size;
    float clumps_per_m2;           /* where a layer's `grass` is 1; 0 removes it */
    float height_m[2], width_m[2]; /* each clump has its own, between these */
    float near_m, far_m;           /* its height fades between them, from the camera */
    float root_colors[2][3];       /* two palettes, which each clump mixes by its own hue */
    float tip_colors[2][3];
    float translucency; /* 0..1 */
    float sway;         /* multiplies what the wind does to it, 0..4 */
    float lean;         /* how far it turns its face to a camera above it, 0..1 */
    uint32_t blades;    /* cut into each quad, up to 16; 0 leaves the quads whole */
    uint32_t seed;
    uint32_t id;             /* up to WOLD_MAX_ID; 0 shows as WOLD_GRASS_ID */
    uint32_t semantic_class; /* see wold_class */
    wold_mask mask;          /* multiplies its density. It is copied */
} wold_grass_desc;

/* A summer meadow, of about 500,000 clumps. */
static inline wold_grass_desc wold_grass_defaults(void)
{
    const float roots[2][3] = {{0.035F, 0.06F, 0.014F}, {0.07F, 0.075F, 0.02F}};
    const float tips[2][3] = {{0.13F, 0.21F, 0.04F}, {0.3F, 0.28F, 0.085F}};
    wold_grass_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.clumps_per_m2 = 25;
    desc.height_m[0] = 0.2F;
    desc.height_m[1] = 0.55F;
    desc.width_m[0] = 0.25F;
    desc.width_m[1] = 0.45F;
    desc.near_m = 35;
    desc.far_m = 80;
    memcpy(desc.root_colors, roots, sizeof roots);
    memcpy(desc.tip_colors, tips, sizeof tips);
    desc.translucency = 0.35F;
    desc.sway = 1;
    desc.lean = 0.25F;
    desc.blades = 7;
    return desc;
}

/* A new scene has none. It shows once the scene has a terrain. */
WOLD_API wold_result wold_scene_set_grass(wold_scene *scene, const wold_grass_desc *desc);

#define WOLD_MAX_BENDERS 64

/* A ball that pushes grass aside, such as a character's legs or a wheel. */
typedef struct wold_bender {
    double center_m[3];
    double radius_m;
} wold_bender;

/* Replaces all of them. Keep their order from frame to frame, for the grass's motion. */
WOLD_API wold_result wold_scene_set_benders(wold_scene *scene, const wold_bender *benders,
                                            uint32_t count);

typedef struct wold_scatter {
    uint32_t index, generation;
} wold_scatter;

#define WOLD_MAX_SCATTERS 64
#define WOLD_MAX_PLANT_PARTS 64
#define WOLD_MAX_PLANTS 8000000         /* in a scene */
#define WOLD_MAX_SCATTER_SITES 64000000 /* one scatter's density times its area */

typedef struct wold_plant_part {
    wold_transform transform; /* from the plant's foot */
    wold_mesh mesh;
    wold_material material; /* none means wold_material_defaults() */
} wold_plant_part;

/* Copies of one model, each with its own place, heading, size and shade. They keep off holes, roads
 * and clearings. */
typedef struct wold_scatter_desc {
    size_t struct_size;
    const char *label;
    const wold_plant_part *parts;
    uint32_t part_count;
    uint32_t seed;
    /* Where all the rules hold. Each rule thins them out, and moves none. */
    float plants_per_m2;
    uint32_t layers; /* a bit for each layer of the terrain that it grows on; 0 is all */
    float slope_deg[2];
    float altitude_m[2];
    wold_mask mask;
    double area_m[4]; /* the least x and z, then the greatest; all 0 is the whole terrain */
    /* It gathers in stands about so wide, which cover that share of the land. Scatters with the
     * same `stand_seed` share their stands. */
    float stand_m, stand_cover;
    uint32_t stand_seed;
    float margin_m; /* that it keeps from roads and clearings, up to 16 */
    float scale[2];
    float align;      /* how far it tilts from upright to the ground's normal, 0..1 */
    float sink;       /* the share of its height that is buried, 0..1 */
    float sway;       /* 0 for a rock, and about 1 for a tree; up to 8 */
    float variation;  /* of its colour, 0..1 */
    float distance_m; /* where it ends; as an impostor it shrinks first. 0 is never */
    /* Of all of them, up to WOLD_MAX_ID. With 0 each shows its own, from WOLD_FIRST_PLANT_ID. */
    uint32_t id;
    bool shadowless;
    uint8_t reserved;
    uint16_t semantic_class; /* see wold_class */
    /* Plants that sway, and are up to so tall, give way to wold_scene_set_pushers(). */
    float pliant_height_m;
} wold_scatter_desc;

static inline wold_scatter_desc wold_scatter_defaults(void)
{
    wold_scatter_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.plants_per_m2 = 0.01F;
    desc.slope_deg[1] = 40;
    desc.altitude_m[0] = -1e9F;
    desc.altitude_m[1] = 1e9F;
    desc.stand_m = 150;
    desc.stand_cover = 1;
    desc.margin_m = 1;
    desc.scale[0] = 0.8F;
    desc.scale[1] = 1.2F;
    desc.sway = 1;
    desc.variation = 0.3F;
    desc.pliant_height_m = 4;
    return desc;
}

/* Places the plants on the scene's terrain as that is now, and waits for the device to draw the
 * model's impostor, which keeps the materials as they are now. `scatter` may be null. */
WOLD_API wold_result wold_scatter_create(wold_scene *scene, const wold_scatter_desc *desc,
                                         wold_scatter *scatter);
WOLD_API wold_result wold_scatter_destroy(wold_scene *scene, wold_scatter scatter);

/* Places its plants again by other rules or another mask. It keeps its parts and its impostor, and
 * ignores those of `desc`. */
WOLD_API wold_result wold_scatter_change(wold_scene *scene, wold_scatter scatter,
                                         const wold_scatter_desc *desc);

/* 0 for a stale handle. */
WOLD_API uint32_t wold_scatter_count(const wold_scene *scene, wold_scatter scatter);

/* Where one stands, for a host's collisions. It leans while it is pushed over. */
WOLD_API wold_result wold_scatter_get_plant(const wold_scene *scene, wold_scatter scatter,
                                            uint32_t index, wold_transform *transform);

/* The same as if nothing had pushed it, which does not change with time. */
WOLD_API wold_result wold_scatter_get_plant_at_rest(const wold_scene *scene, wold_scatter scatter,
                                                    uint32_t index, wold_transform *transform);

/* The plant that shows as this id, of a scatter whose own `id` is 0. False if there is none.
 * Destroying a scatter renumbers the plants of those that were made after it. */
WOLD_API bool wold_scatter_find_plant(const wold_scene *scene, uint32_t id, wold_scatter *scatter,
                                      uint32_t *index);

/* It will never grow. */
typedef struct wold_plant {
    double foot_m[3]; /* the origin of its model */
    wold_scatter scatter;
    uint32_t index;
    float height_m; /* of its top above its foot, when it stands upright */
    float crown_radius_m;
    float bent_deg; /* by pushers, now */
    bool pliant;    /* it sways, and is no taller than its scatter's `pliant_height_m` */
    bool sways;     /* false for a rock */
    uint8_t reserved[6];
} wold_plant;

/* Finds the plants whose feet are within `radius_m` of x and z, in an order that repeats. `count`
 * gets how many there are, and `plants` the first `capacity` of them. */
WOLD_API wold_result wold_scene_find_plants(const wold_scene *scene, double x_m, double z_m,
                                            double radius_m, wold_plant *plants, uint32_t capacity,
                                            uint32_t *count);

#define WOLD_MAX_PUSHERS 256
#define WOLD_MAX_PUSHER_M 100 /* along each of its edges */

/* Boxes that push pliant plants over, such as a vehicle's body and wheels. Each is the transform of
 * a cube 1 m across, centred on the origin. This replaces all of them; call it after
 * wold_scene_set_time() in each frame in which they move. A plant leans from its foot until it is
 * clear of them, and rises in about 8 s once they have gone. */
WOLD_API wold_result wold_scene_set_pushers(wold_scene *scene, const wold_transform *boxes,
                                            uint32_t count);

#ifdef __cplusplus
}
#endif

#endif
