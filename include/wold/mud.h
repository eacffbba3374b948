/* Mud: deformed ground, as it is drawn. <wold/soil.h> computes it, and wold_soil_show() makes these
 * calls; a host with a soil model of its own makes them itself.
 *
 * The world is cut into blocks of 16 m: block (0, 0) begins at x = 0, z = 0. A block has a coarse
 * layer of spots, and a fine layer of cells in only those tiles that have been touched. Both are
 * samples at points: cell (i, j) of the world is at x = i * 5 cm, z = j * 5 cm, and the surface
 * between four is two triangles, split as a heightfield's are. */
#ifndef WOLD_MUD_H
#define WOLD_MUD_H

#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WOLD_MUD_BLOCK_M 16.0
#define WOLD_MUD_CELL_M 0.05
#define WOLD_MUD_TILE_CELLS 16  /* a side */
#define WOLD_MUD_BLOCK_TILES 20 /* a side */
#define WOLD_MUD_BLOCK_SPOTS 21 /* a side: one at each corner of each tile */

/* The units of a cell's fields. */
#define WOLD_MUD_HEIGHT_STEP_M 0.00025
#define WOLD_MUD_SLIDE_STEP_M 0.01
#define WOLD_MUD_ACROSS_STEP_M 0.005 /* and of `half_width` */
#define WOLD_MUD_PITCH_STEP_M 0.002

/* A scene's blocks must lie within a square of so many. */
#define WOLD_MUD_SPAN_BLOCKS 64
#define WOLD_MAX_MUD_TILES 65536 /* touched ones, in a scene */

typedef enum wold_tread {
    WOLD_TREAD_CHEVRON = 0, /* a tractor's */
    WOLD_TREAD_BLOCKS = 1,  /* a mud tyre's */
    WOLD_TREAD_RIBS = 2,    /* a road tyre's */
    WOLD_TREAD_SMOOTH = 3
} wold_tread;

/* All zero is untouched ground. It will never grow. */
typedef struct wold_mud_cell {
    int16_t height;  /* above the terrain's own */
    uint8_t churn;   /* at 255 it is bare mud, and its grass is dead. Less lays the grass flat */
    uint8_t smear;   /* of the track, by slip: at 255 only streaks along it are left */
    int8_t slide[2]; /* how far the surface has been dragged, along x and z */
    /* The last track over it, as where on the tread this point was. */
    uint8_t half_width; /* of the tyre; 0 if there is no track */
    uint8_t heading;    /* that it rolled in: 256ths of a turn from +X towards +Z */
    uint8_t along;      /* 256ths of the pitch; it rises along the heading */
    int8_t across;      /* from the tyre's middle, along the heading turned from +X towards +Z */
    uint8_t pitch;      /* after which the tread repeats; at least 1 on a track */
    uint8_t tread;      /* a wold_tread */
} wold_mud_cell;

#define WOLD_MUD_NO_WATER (-1e9F)

/* It will never grow. */
typedef struct wold_mud_spot {
    float water_y_m;  /* in the world. Water stands where the ground is lower */
    uint8_t color[3]; /* sRGB, of the soil when it is dry */
    uint8_t wetness;  /* darkens it, and makes it shine */
    uint8_t bare;     /* how far the soil shows, and grass is gone, where nothing has touched it */
    uint8_t reserved[3];
} wold_mud_spot;

typedef struct wold_mud_block_desc {
    size_t struct_size;
    int32_t block[2]; /* along x and z */
    /* WOLD_MUD_BLOCK_SPOTS rows of as many, north first. A border's spots are in both its blocks.
     */
    const wold_mud_spot *spots;
} wold_mud_block_desc;

static inline wold_mud_block_desc wold_mud_block_defaults(void)
{
    wold_mud_block_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    return desc;
}

/* Says that the scene will have mud, before it has a block. Its next frame then paints the mud's
 * texture, and wold_view_prepare() compiles what ruts, puddles and spray will need. */
WOLD_API wold_result wold_mud_prepare(wold_scene *scene);

/* Adds a block, or gives one new spots. Mud shows while the scene has a terrain. */
WOLD_API wold_result wold_mud_set_block(wold_scene *scene, const wold_mud_block_desc *desc);

/* Forgets a block and its tiles. One that the scene lacks is no error. */
WOLD_API wold_result wold_mud_remove_block(wold_scene *scene, int32_t block_x, int32_t block_z);

/* Tiles are counted from the world's origin, and this one's block must be in the scene. `cells` has
 * WOLD_MUD_TILE_CELLS rows of as many, north first; null makes it untouched. */
WOLD_API wold_result wold_mud_set_tile(wold_scene *scene, int32_t tile_x, int32_t tile_z,
                                       const wold_mud_cell *cells);

#ifdef __cplusplus
}
#endif

#endif
