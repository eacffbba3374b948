/* What a triangle can be made of. paint/materials.c says how each looks. */
#ifndef DEMO_SURFACE_H
#define DEMO_SURFACE_H

#include <stdbool.h>

typedef enum surface {
    SURFACE_PLASTER,
    SURFACE_WOOD, /* the grain runs along v */
    SURFACE_STONE,
    SURFACE_COBBLE,
    SURFACE_WET_COBBLE,
    SURFACE_TILE,
    SURFACE_SOIL,
    SURFACE_WOODLAND,  /* treetops, from far away */
    SURFACE_MOUNTAINS, /* a map of them all */
    SURFACE_SKYLINE,
    SURFACE_HAY,
    SURFACE_WATER,
    SURFACE_IRON,
    SURFACE_BRASS,
    SURFACE_CLOTH,
    SURFACE_WOOL,
    SURFACE_LEATHER,
    SURFACE_HIDE,  /* skin, hair and a horse's coat */
    SURFACE_GLAZE, /* pottery and fruit */
    SURFACE_BOTTLE,
    SURFACE_BRAND, /* a decal of the mesh that it lies on */
    SURFACE_BARK,
    SURFACE_SMOOTH_BARK,
    SURFACE_BIRCH_BARK,
    SURFACE_SCALY_BARK,
    SURFACE_MOSSY_BARK,
    SURFACE_BOULDER, /* one whole rock, from its top */
    SURFACE_OAK_SPRAY,
    SURFACE_BEECH_SPRAY,
    SURFACE_BIRCH_SPRAY,
    SURFACE_SPRUCE_SPRAY,
    SURFACE_PINE_SPRAY,
    SURFACE_BRACKEN_SPRAY,
    SURFACE_FLOWER_SPRAY,
    SURFACE_TUSSOCK_SPRAY,
    SURFACE_SEED_SPRAY,
    SURFACE_FOLIAGE,      /* an atlas of `sprig` */
    SURFACE_WINDOW,       /* an atlas of rooms */
    SURFACE_LANTERN_PANE, /* glows most at u = v = 0.5 */
    SURFACE_AMBER_PAPER,
    SURFACE_RED_PAPER,
    SURFACE_SPARK, /* a candle's flame */
    SURFACE_EMBERS,
    SURFACE_COUNT,
    SURFACE_BLOCKER = SURFACE_COUNT /* never drawn: it stands in for fine detail in the bake */
} surface;

static inline bool is_spray(surface kind)
{
    return kind >= SURFACE_OAK_SPRAY && kind <= SURFACE_SEED_SPRAY;
}

/* The cells of the foliage atlas, row by row. Each grows from the middle of its bottom edge. */
typedef enum sprig {
    SPRIG_IVY,
    SPRIG_GRASS,
    SPRIG_WEED,
    SPRIG_RED_FLOWERS,
    SPRIG_PALE_FLOWERS,
    SPRIG_FALLEN_LEAF,
    SPRIG_COUNT
} sprig;

#define SPRIG_COLUMNS 3

/* The window atlas has this many rooms a side, from the brightest to the darkest. */
#define ROOM_COLUMNS 4
#define ROOM_COUNT 16
#define LIT_ROOM_COUNT 13

#endif
