/* The .wsoil format, which docs/soil.md lays out. Besides the tiles it holds what is still
 * slumping and what the contacts remember, so that a loaded run goes on to the same bits. */
#include "base/maths.h"
#include "base/report.h"
#include "sim/soil/state.h"

#define MAGIC "WOLDSOIL"
#define LABEL ".wsoil"
#define MAX_TILE ((int32_t)(WOLD_MAX_POSITION_M / TILE_M) + 2 * SITE_SIDE)

enum {
    MAGIC_BYTES = 8,
    CHECKSUM_BYTES = 8
};

/* One description of each record serves both ways: with `write` its fields are written, and
 * without it they are read. All numbers are little-endian. */
typedef struct stream {
    void (*write)(void *user, const void *bytes, size_t size);
    void *user;
    uint64_t checksum;
    const uint8_t *next, *end;
    bool ended; /* before what was asked for */
} stream;

static void put_bytes(stream *file, const void *bytes, size_t size)
{
    file->checksum = hash_bytes(file->checksum, bytes, size);
    file->write(file->user, bytes, size);
}

static const uint8_t *take_bytes(stream *file, size_t size)
{
    file->ended |= size > (size_t)(file->end - file->next);
    if (file->ended)
        return NULL;
    file->next += size;
    return file->next - size;
}

/* Returns `value` when writing, and the file's when reading. */
static uint64_t pass_number(stream *file, uint64_t value, size_t size)
{
    if (file->write) {
        uint8_t bytes[sizeof value];
        for (size_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)(value >> 8 * i);
        put_bytes(file, bytes, size);
        return value;
    }
    const uint8_t *bytes = take_bytes(file, size);
    value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static uint32_t pass_word(stream *file, uint32_t value)
{
    return (uint32_t)pass_number(file, value, sizeof value);
}

/* These return whether all are within `most` of 0. */
static bool pass_floats(stream *file, float *values, size_t count, float most)
{
    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        bits = pass_word(file, bits);
        memcpy(&values[i], &bits, sizeof bits);
        valid &= fabsf(values[i]) <= most;
    }
    return valid;
}

static bool pass_doubles(stream *file, double *values, size_t count, double most)
{
    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        bits = pass_number(file, bits, sizeof bits);
        memcpy(&values[i], &bits, sizeof bits);
        valid &= fabs(values[i]) <= most;
    }
    return valid;
}

static bool pass_tile_place(stream *file, int32_t place[2])
{
    bool valid = true;
    for (int i = 0; i < 2; i++) {
        place[i] = (int32_t)pass_word(file, (uint32_t)place[i]);
        valid &= place[i] >= -MAX_TILE && place[i] <= MAX_TILE;
    }
    return valid;
}

static bool pass_memory(stream *file, soil_memory *memory)
{
    const float far_m = 4 * (float)WOLD_MAX_POSITION_M;
    memory->id = pass_word(file, memory->id);
    memory->touching = pass_word(file, memory->touching);
    bool valid = pass_doubles(file, memory->position_m, 3, far_m);
    valid &= pass_doubles(file, &memory->rolled_m, 1, HUGE_VALUE);
    valid &= pass_floats(file, &memory->give_m, 1, far_m);
    valid &= pass_floats(file, &memory->sinkage_m, 1, (float)HUGE_VALUE);
    valid &= pass_floats(file, memory->shear, 2, 1.01F);
    valid &= pass_floats(file, &memory->shear_peak, 1, 1.01F);
    valid &= pass_floats(file, memory->lean, 2, 1.01F);
    valid &= pass_floats(file, memory->push_n, 2, 1e25F);
    valid &= pass_floats(file, memory->unplaced_m3, 3, 1e6F);
    valid &= pass_floats(file, memory->unplaced_m, 2, 10);
    valid &= pass_floats(file, &memory->unplaced_s, 1, 1);
    return valid;
}

static bool save_block(wold_soil *soil, stream *file, const soil_block *block)
{
    for (uint32_t i = 0; i < block->entries.count; i++) {
        const soil_entry *entry = array_at(&block->entries, i);
        uint8_t room[MAX_PACKED_BYTES];
        const size_t size = entry->awake ? soil_pack(&soil->packer, &entry->awake->cells, room)
                                         : entry->packed_bytes;
        if (!size)
            return false;
        pass_tile_place(file, (int32_t[]){block->x * BLOCK_SIDE + entry->place % BLOCK_SIDE,
                                          block->z * BLOCK_SIDE + entry->place / BLOCK_SIDE});
        pass_word(file, (uint32_t)size);
        put_bytes(file, entry->awake ? room : entry->packed, size);
    }
    return true;
}

wold_result wold_soil_save(wold_soil *soil,
                           void (*write)(void *user, const void *bytes, size_t size), void *user)
{
    if (!soil)
        return WOLD_ERROR_INVALID;
    if (!write)
        return report_null(&soil->log, "write");
    const soil_blocks *blocks = &soil->blocks;
    stream file = {.write = write, .user = user, .checksum = HASH_START};
    put_bytes(&file, MAGIC, MAGIC_BYTES);
    pass_word(&file, WOLD_SOIL_FORMAT_VERSION);
    pass_word(&file, (uint32_t)blocks->tiles);
    for (uint32_t i = 0; i < blocks->all.count; i++)
        if (!save_block(soil, &file, soil_block_at(&blocks->all, i)))
            return report_no_memory(&soil->log);
    pass_word(&file, blocks->restless.count);
    for (uint32_t i = 0; i < blocks->restless.count; i++) {
        soil_tile *tile = soil_restless_at(blocks, i);
        pass_tile_place(&file, (int32_t[]){tile->x, tile->z});
        pass_floats(&file, &tile->wait_s, 1, 1);
    }
    pass_word(&file, soil->memories.count);
    for (uint32_t i = 0; i < soil->memories.count; i++)
        pass_memory(&file, array_at(&soil->memories, i));
    pass_number(&file, file.checksum, CHECKSUM_BYTES);
    return WOLD_OK;
}

static wold_result refuse(const wold_soil *soil, const char *why)
{
    return report_error(&soil->log, WOLD_DIAGNOSTIC_FILE_MALFORMED, LABEL, "%s", why);
}

static wold_result load_tiles(wold_soil *soil, stream *file, soil_blocks *blocks)
{
    for (uint32_t left = pass_word(file, 0); left; left--) {
        int32_t place[2] = {0, 0};
        const bool placed = pass_tile_place(file, place);
        const uint32_t size = pass_word(file, 0);
        const uint8_t *packed = take_bytes(file, size);
        soil_cells cells;
        if (!placed || !packed || size > MAX_PACKED_BYTES ||
            soil_find_entry(blocks, place[0], place[1]) ||
            !soil_unpack(&soil->packer, packed, size, &cells))
            return refuse(soil, "a tile is not valid, or is there twice");
        if (!soil_add_packed_tile(blocks, place[0], place[1], packed, size))
            return report_no_memory(&soil->log);
    }
    return WOLD_OK;
}

static wold_result load_restless(wold_soil *soil, stream *file, soil_blocks *blocks)
{
    for (uint32_t left = pass_word(file, 0); left; left--) {
        int32_t place[2] = {0, 0};
        soil_tile *tile = NULL;
        if (pass_tile_place(file, place) &&
            !soil_wake_tile(blocks, &soil->packer, place[0], place[1], false, &tile))
            return report_no_memory(&soil->log);
        if (!tile || tile->queued || file->ended)
            return refuse(soil, "a slumping tile is missing, or is there twice");
        if (!soil_queue_restless(blocks, tile))
            return report_no_memory(&soil->log);
        if (!pass_floats(file, &tile->wait_s, 1, 1))
            return refuse(soil, "a slumping tile is not valid");
    }
    return WOLD_OK;
}

static wold_result load_records(wold_soil *soil, stream *file, soil_blocks *blocks, array *memories)
{
    TRY(load_tiles(soil, file, blocks));
    TRY(load_restless(soil, file, blocks));
    const uint32_t count = pass_word(file, 0);
    if (count > WOLD_MAX_CONTACTS)
        return refuse(soil, "it has too many contacts");
    if (!array_resize(memories, count))
        return report_no_memory(&soil->log);
    soil_memory *list = memories->items;
    for (uint32_t i = 0; i < count; i++)
        if (!pass_memory(file, &list[i]) || (i && list[i].id <= list[i - 1].id))
            return refuse(soil, "a contact is not valid, or is out of order");
    return file->ended || file->next != file->end
               ? refuse(soil, "its length is not that of its records")
               : WOLD_OK;
}

/* Leaves the stream at the records. */
static wold_result open_file(const wold_soil *soil, const uint8_t *bytes, size_t size, stream *file)
{
    if (size < MAGIC_BYTES + sizeof(uint32_t) + CHECKSUM_BYTES ||
        memcmp(bytes, MAGIC, MAGIC_BYTES) != 0)
        return refuse(soil, "this is not a .wsoil file");
    *file = (stream){.next = bytes + MAGIC_BYTES, .end = bytes + size - CHECKSUM_BYTES};
    const uint32_t version = pass_word(file, 0);
    if (version == 0 || version > WOLD_SOIL_FORMAT_VERSION) {
        report_error(&soil->log, WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION, LABEL,
                     "it is of version %u, and this Wold reads up to version %d", version,
                     WOLD_SOIL_FORMAT_VERSION);
        return WOLD_ERROR_UNSUPPORTED;
    }
    stream tail = {.next = file->end, .end = bytes + size};
    if (pass_number(&tail, 0, CHECKSUM_BYTES) !=
        hash_bytes(HASH_START, bytes, size - CHECKSUM_BYTES))
        return refuse(soil, "its checksum is wrong: it is damaged or cut short");
    return WOLD_OK;
}

wold_result wold_soil_load(wold_soil *soil, const void *bytes, size_t size)
{
    if (!soil)
        return WOLD_ERROR_INVALID;
    if (!bytes)
        return report_null(&soil->log, "bytes");
    stream file = {0};
    TRY(open_file(soil, bytes, size, &file));
    soil_blocks blocks = soil_blocks_empty();
    array memories = ARRAY_OF(soil_memory);
    const wold_result result = load_records(soil, &file, &blocks, &memories);
    if (result != WOLD_OK) {
        soil_blocks_free(&blocks);
        array_free(&memories);
        return result;
    }
    soil_blocks_free(&soil->blocks);
    array_free(&soil->memories);
    soil->blocks = blocks;
    soil->memories = memories;
    soil->reloaded = true;
    soil_forget_peeks(soil);
    return WOLD_OK;
}
