#include "sim/soil/blocks.h"

#include "base/maths.h"

#include <stdlib.h>

#define IDLE_S 1.0 /* after which a block begins to fall asleep */

soil_blocks soil_blocks_empty(void)
{
    return (soil_blocks){.all = ARRAY_OF(soil_block *),
                         .active = ARRAY_OF(soil_block *),
                         .restless = ARRAY_OF(soil_tile *)};
}

static void free_block(soil_block *block)
{
    for (uint32_t i = 0; i < block->entries.count; i++) {
        soil_entry *entry = array_at(&block->entries, i);
        free(entry->awake);
        free(entry->packed);
    }
    array_free(&block->entries);
    free(block);
}

void soil_blocks_free(soil_blocks *blocks)
{
    for (uint32_t i = 0; i < blocks->all.count; i++)
        free_block(soil_block_at(&blocks->all, i));
    array_free(&blocks->all);
    array_free(&blocks->active);
    array_free(&blocks->restless);
    free(blocks->table);
    *blocks = soil_blocks_empty();
}

/* Where that block is in the table, or would go. No result depends on that, so the table's address
 * salts the hash, and a file cannot be made whose blocks all collide. */
static soil_block **slot_of(const soil_blocks *blocks, int32_t x, int32_t z)
{
    const uint32_t salt = (uint32_t)((uintptr_t)blocks->table >> 4);
    for (uint32_t i = hash_words(salt, (uint32_t)x, (uint32_t)z);; i++) {
        soil_block **slot = &blocks->table[i & (blocks->table_size - 1)];
        if (!*slot || ((*slot)->x == x && (*slot)->z == z))
            return slot;
    }
}

soil_block *soil_find_block(const soil_blocks *blocks, int32_t block_x, int32_t block_z)
{
    return blocks->table ? *slot_of(blocks, block_x, block_z) : NULL;
}

static soil_block *block_of_tile(const soil_blocks *blocks, int32_t tile_x, int32_t tile_z)
{
    return soil_find_block(blocks, soil_floor_divide(tile_x, BLOCK_SIDE),
                           soil_floor_divide(tile_z, BLOCK_SIDE));
}

static uint16_t place_in(const soil_block *block, int32_t tile_x, int32_t tile_z)
{
    return (uint16_t)((tile_z - block->z * BLOCK_SIDE) * BLOCK_SIDE + tile_x -
                      block->x * BLOCK_SIDE);
}

static soil_entry *entry_in(const soil_block *block, int32_t tile_x, int32_t tile_z)
{
    const uint32_t number = block ? block->entry_of[place_in(block, tile_x, tile_z)] : 0;
    return number ? array_at(&block->entries, number - 1) : NULL;
}

soil_entry *soil_find_entry(const soil_blocks *blocks, int32_t tile_x, int32_t tile_z)
{
    return entry_in(block_of_tile(blocks, tile_x, tile_z), tile_x, tile_z);
}

static bool make_room_for_block(soil_blocks *blocks)
{
    if (!array_reserve(&blocks->all, blocks->all.count + 1))
        return false;
    if (2 * blocks->all.count < blocks->table_size)
        return true;
    const uint32_t size = max_u32(64, 2 * blocks->table_size);
    soil_block **table = calloc(size, sizeof *table);
    if (!table)
        return false;
    free(blocks->table);
    blocks->table = table;
    blocks->table_size = size;
    for (uint32_t i = 0; i < blocks->all.count; i++) {
        soil_block *block = soil_block_at(&blocks->all, i);
        *slot_of(blocks, block->x, block->z) = block;
    }
    return true;
}

static soil_block *add_block(soil_blocks *blocks, int32_t x, int32_t z)
{
    soil_block *block = make_room_for_block(blocks) ? malloc(sizeof *block) : NULL;
    if (!block)
        return NULL;
    *block = (soil_block){.x = x, .z = z, .entries = ARRAY_OF(soil_entry)};
    if (!array_reserve(&block->entries, 1)) {
        free(block);
        return NULL;
    }
    *slot_of(blocks, x, z) = block;
    *(soil_block **)array_push(&blocks->all) = block;
    return block;
}

/* 0 or 2 for the first or last of a block's rows or columns, and 1 between. */
static int side_of(int index)
{
    return (index > 0) + (index == BLOCK_SIDE - 1);
}

static soil_entry *add_entry(soil_blocks *blocks, int32_t tile_x, int32_t tile_z)
{
    soil_block *block = block_of_tile(blocks, tile_x, tile_z);
    if (!block)
        block = add_block(blocks, soil_floor_divide(tile_x, BLOCK_SIDE),
                          soil_floor_divide(tile_z, BLOCK_SIDE));
    soil_entry *entry = block ? array_push(&block->entries) : NULL;
    if (!entry)
        return NULL;
    entry->place = place_in(block, tile_x, tile_z);
    entry->unshown = block->unshown = true;
    block->entry_of[entry->place] = (uint16_t)block->entries.count;
    const int column = side_of(entry->place % BLOCK_SIDE);
    const int row = side_of(entry->place / BLOCK_SIDE);
    block->rims |= 1U << (3 * row + column) | 1U << (3 * row + 1) | 1U << (3 + column);
    const int32_t tile[2] = {tile_x, tile_z};
    for (int i = 0; i < 2; i++) {
        if (!blocks->tiles || tile[i] < blocks->least[i])
            blocks->least[i] = tile[i];
        if (!blocks->tiles || tile[i] > blocks->greatest[i])
            blocks->greatest[i] = tile[i];
    }
    blocks->tiles++;
    return entry;
}

bool soil_add_packed_tile(soil_blocks *blocks, int32_t tile_x, int32_t tile_z,
                          const uint8_t *packed, size_t size)
{
    uint8_t *copy = malloc(size);
    soil_entry *entry = copy ? add_entry(blocks, tile_x, tile_z) : NULL;
    if (!entry) {
        free(copy);
        return false;
    }
    entry->packed = memcpy(copy, packed, size);
    entry->packed_bytes = (uint16_t)size;
    blocks->packed_bytes += size;
    return true;
}

const soil_cells *soil_entry_cells(const soil_entry *entry, soil_packer *packer, soil_cells *room)
{
    if (entry->awake)
        return &entry->awake->cells;
    /* It was packed here or checked when it was loaded, and unpacking allocates nothing. */
    (void)soil_unpack(packer, entry->packed, entry->packed_bytes, room);
    return room;
}

static void unpack_into(soil_blocks *blocks, soil_packer *packer, soil_entry *entry,
                        soil_tile *tile)
{
    soil_entry_cells(entry, packer, &tile->cells);
    for (int i = 0; i < TILE_CELLS; i++)
        if (tile->cells.height[i] > tile->top)
            tile->top = tile->cells.height[i];
    blocks->packed_bytes -= entry->packed_bytes;
    free(entry->packed);
    entry->packed = NULL;
}

static soil_tile *wake_entry(soil_blocks *blocks, soil_packer *packer, soil_entry *entry,
                             int32_t tile_x, int32_t tile_z)
{
    soil_tile *tile =
        array_reserve(&blocks->active, blocks->active.count + 1) ? calloc(1, sizeof *tile) : NULL;
    if (tile && !entry)
        entry = add_entry(blocks, tile_x, tile_z);
    if (!tile || !entry) {
        free(tile);
        return NULL;
    }
    if (entry->packed)
        unpack_into(blocks, packer, entry, tile);
    entry->awake = tile;
    tile->x = tile_x;
    tile->z = tile_z;
    tile->block = block_of_tile(blocks, tile_x, tile_z);
    tile->entry = tile->block->entry_of[entry->place] - 1U;
    tile->block->awake_count++;
    blocks->awake_tiles++;
    if (!tile->block->active)
        *(soil_block **)array_push(&blocks->active) = tile->block;
    tile->block->active = true;
    return tile;
}

bool soil_wake_tile(soil_blocks *blocks, soil_packer *packer, int32_t tile_x, int32_t tile_z,
                    bool create, soil_tile **tile)
{
    soil_entry *entry = soil_find_entry(blocks, tile_x, tile_z);
    *tile = entry ? entry->awake : NULL;
    if (!entry && !create)
        return true;
    if (!*tile)
        *tile = wake_entry(blocks, packer, entry, tile_x, tile_z);
    if (*tile)
        (*tile)->block->used_s = blocks->now_s;
    return *tile != NULL;
}

bool soil_queue_restless(soil_blocks *blocks, soil_tile *tile)
{
    tile->restless = true;
    if (tile->queued)
        return true;
    tile->wait_s = SOIL_SLUMPING_S;
    soil_tile **last = array_push(&blocks->restless);
    if (last)
        *last = tile;
    tile->queued = last != NULL;
    return tile->queued;
}

static bool pack_entry(soil_blocks *blocks, soil_packer *packer, soil_entry *entry)
{
    uint8_t packed[MAX_PACKED_BYTES];
    const size_t size = soil_pack(packer, &entry->awake->cells, packed);
    entry->packed = size ? malloc(size) : NULL;
    if (!entry->packed)
        return false;
    memcpy(entry->packed, packed, size);
    entry->packed_bytes = (uint16_t)size;
    blocks->packed_bytes += size;
    blocks->awake_tiles--;
    entry->awake->block->awake_count--;
    free(entry->awake);
    entry->awake = NULL;
    return true;
}

bool soil_lull_blocks(soil_blocks *blocks, soil_packer *packer, uint32_t budget)
{
    for (uint32_t i = blocks->active.count; i-- > 0;) {
        soil_block *block = soil_block_at(&blocks->active, i);
        if (blocks->now_s - block->used_s < IDLE_S)
            continue;
        for (uint32_t j = 0; j < block->entries.count && budget; j++) {
            soil_entry *entry = array_at(&block->entries, j);
            if (!entry->awake || entry->awake->queued)
                continue;
            if (!pack_entry(blocks, packer, entry))
                return false;
            budget--;
        }
        block->active = block->awake_count > 0;
        if (!block->active)
            array_remove(&blocks->active, i);
    }
    return true;
}
