/* All that has been done to the ground: blocks of tiles of cells, each tile awake or packed. */
#ifndef WOLD_SIM_SOIL_BLOCKS_H
#define WOLD_SIM_SOIL_BLOCKS_H

#include "base/array.h"
#include "sim/soil/lanes.h"

#include <wold/mud.h>

#include <zstd.h>

enum {
    TILE_SIDE = WOLD_MUD_TILE_CELLS,
    TILE_CELLS = TILE_SIDE * TILE_SIDE,
    BLOCK_SIDE = WOLD_MUD_BLOCK_TILES,
    BLOCK_TILES = BLOCK_SIDE * BLOCK_SIDE,
    /* Heights are whole numbers, so that packing loses nothing and slumping keeps the volume. */
    UNITS_PER_DRAWN_STEP = 16,
    MAX_HEIGHT_UNITS = 32000 * UNITS_PER_DRAWN_STEP,
    MAX_PACKED_BYTES = 5120
};

#define CELL_M ((float)WOLD_MUD_CELL_M)
#define CELL_M2 (CELL_M * CELL_M)
#define TILE_M (WOLD_MUD_BLOCK_M / BLOCK_SIDE)
#define UNIT_M ((float)(WOLD_MUD_HEIGHT_STEP_M / UNITS_PER_DRAWN_STEP))

#define SOIL_SLUMPING_S 0.099F /* between two slumps of one tile */

/* A tile's. The spare ones are 0, and let a whole group be read from any cell on. */
typedef struct soil_cells {
    int32_t height[TILE_CELLS + SOIL_LANES]; /* above the base */
    /* Where it was before it was pressed, from which Bekker's sinkage counts. */
    int32_t level[TILE_CELLS + SOIL_LANES];
    wold_mud_cell look[TILE_CELLS]; /* but for its height */
} soil_cells;

typedef struct soil_tile {
    soil_cells cells;
    struct soil_block *block;
    int32_t x, z;
    uint32_t entry;             /* its index in the block */
    int32_t top;                /* no cell is higher */
    uint16_t held[TILE_SIDE];   /* a bit for each cell that a contact is on, in this step */
    bool restless;              /* it may be too steep somewhere */
    bool queued;                /* among the restless tiles */
    float wait_s;               /* until it next slumps */
    float talus, wall, rise[2]; /* see slump.c; 0 until they are needed */
} soil_tile;

typedef struct soil_entry {
    soil_tile *awake;
    uint8_t *packed; /* if it is not */
    uint16_t packed_bytes;
    uint16_t place; /* row * BLOCK_SIDE + column */
    bool unshown;   /* it has changed since wold_soil_show() sent it */
} soil_entry;

typedef struct soil_block {
    int32_t x, z;
    array entries;
    uint16_t entry_of[BLOCK_TILES]; /* 1 more than the index, or 0 */
    uint32_t awake_count;
    uint32_t rims; /* a bit for each of the 3 by 3 blocks around it that one of its tiles meets */
    double used_s; /* when a contact was last near */
    bool active, unshown;
} soil_block;

typedef struct soil_blocks {
    array all, active; /* of pointers */
    array restless;    /* pointers to tiles, all awake */
    soil_block **table;
    uint32_t table_size;
    double now_s;
    uint64_t awake_tiles, tiles, packed_bytes;
    int32_t least[2], greatest[2]; /* of all tiles */
} soil_blocks;

typedef struct soil_packer {
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
} soil_packer;

/* Returns the size, or 0 when out of memory. */
size_t soil_pack(soil_packer *packer, const soil_cells *cells, uint8_t packed[MAX_PACKED_BYTES]);

/* False if these are not the bytes of a valid tile. */
bool soil_unpack(soil_packer *packer, const uint8_t *packed, size_t size, soil_cells *cells);

soil_blocks soil_blocks_empty(void);
void soil_blocks_free(soil_blocks *blocks);

static inline soil_block *soil_block_at(const array *list, uint32_t index)
{
    return *(soil_block **)array_at(list, index);
}

static inline soil_tile *soil_restless_at(const soil_blocks *blocks, uint32_t index)
{
    return *(soil_tile **)array_at(&blocks->restless, index);
}

static inline int32_t soil_floor_divide(int64_t value, int32_t divisor)
{
    return (int32_t)((value < 0 ? value - divisor + 1 : value) / divisor);
}

/* These two return null for what nothing has touched. */
soil_block *soil_find_block(const soil_blocks *blocks, int32_t block_x, int32_t block_z);
soil_entry *soil_find_entry(const soil_blocks *blocks, int32_t tile_x, int32_t tile_z);

/* The next three are false when out of memory. */

/* Wakes a tile. One that does not exist is made if `create`, and is null otherwise. */
bool soil_wake_tile(soil_blocks *blocks, soil_packer *packer, int32_t tile_x, int32_t tile_z,
                    bool create, soil_tile **tile);

/* For a tile that does not exist yet. */
bool soil_add_packed_tile(soil_blocks *blocks, int32_t tile_x, int32_t tile_z,
                          const uint8_t *packed, size_t size);

bool soil_queue_restless(soil_blocks *blocks, soil_tile *tile);

/* Packs at most `budget` tiles of the blocks that have not been used lately. */
bool soil_lull_blocks(soil_blocks *blocks, soil_packer *packer, uint32_t budget);

static inline bool soil_is_unshown(const soil_tile *tile)
{
    return ((const soil_entry *)tile->block->entries.items)[tile->entry].unshown;
}

static inline void soil_note_change(soil_tile *tile)
{
    ((soil_entry *)tile->block->entries.items)[tile->entry].unshown = tile->block->unshown = true;
}

/* A tile's cells, unpacked into `room` if it sleeps. */
const soil_cells *soil_entry_cells(const soil_entry *entry, soil_packer *packer, soil_cells *room);

#endif
