#include "base/report.h"
#include "sim/soil/touch.h"

#include <stdlib.h>

/* Clods of 20 cm, on swells of 80 cm. */
static void make_lumps(uint8_t *lumps)
{
    for (int z = 0; z < LUMP_SIDE; z++)
        for (int x = 0; x < LUMP_SIDE; x++) {
            /* The shear hides the lattice, and still repeats. */
            const float noise = 0.4F * soil_noise((x + z) / 16.0, (x - z) / 16.0, 7, 3) +
                                0.35F * soil_noise((x + z) / 8.0, (z - x) / 4.0, 15, 4) +
                                0.25F * soil_noise(x / 2.0, z / 2.0, 63, 5);
            lumps[z * LUMP_SIDE + x] = (uint8_t)(255 * soil_smoothstep(0.15F, 0.85F, noise));
        }
}

static wold_result init(wold_soil *soil, const wold_soil_desc *desc)
{
    soil->log = desc->log;
    soil->blocks = soil_blocks_empty();
    soil->memories = soil->next_memories = ARRAY_OF(soil_memory);
    soil->probes = ARRAY_OF(soil_group);
    soil->walls = ARRAY_OF(soil_walls);
    soil->shares = ARRAY_OF(soil_share);
    TRY(soil_ground_init(&soil->ground, desc));
    soil->bases = calloc(desc->heightfield ? BASE_COUNT : 1, sizeof *soil->bases);
    soil->base_keys = calloc(BASE_COUNT, sizeof *soil->base_keys);
    soil->slots = calloc((size_t)SITE_SIDE * SITE_SIDE, sizeof *soil->slots);
    soil->packer = (soil_packer){ZSTD_createCCtx(), ZSTD_createDCtx()};
    if (!soil->bases || !soil->base_keys || !soil->slots || !soil->packer.compressor ||
        !soil->packer.decompressor)
        return report_no_memory(&soil->log);
    make_lumps(soil->lumps);
    return WOLD_OK;
}

wold_result wold_soil_create(const wold_soil_desc *desc, wold_soil **soil)
{
    wold_soil_desc full = wold_soil_defaults();
    if (soil)
        *soil = NULL;
    const wold_log fallback = full.log;
    TRY(desc_overlay(&fallback, &full, sizeof full, desc));
    if (!soil)
        return report_null(&full.log, "soil");
    wold_soil *made = calloc(1, sizeof *made);
    if (!made)
        return report_no_memory(&full.log);
    const wold_result result = init(made, &full);
    if (result == WOLD_OK)
        *soil = made;
    else
        wold_soil_destroy(made);
    return result;
}

void wold_soil_destroy(wold_soil *soil)
{
    if (!soil)
        return;
    soil_ground_free(&soil->ground);
    soil_blocks_free(&soil->blocks);
    ZSTD_freeCCtx(soil->packer.compressor);
    ZSTD_freeDCtx(soil->packer.decompressor);
    array_free(&soil->memories);
    array_free(&soil->next_memories);
    array_free(&soil->probes);
    array_free(&soil->walls);
    array_free(&soil->shares);
    free(soil->bases);
    free(soil->base_keys);
    free(soil->slots);
    free(soil->shown);
    free(soil);
}

wold_result wold_soil_describe(const wold_soil *soil, wold_soil_info *info)
{
    if (!soil)
        return WOLD_ERROR_INVALID;
    wold_soil_info full = wold_soil_info_defaults();
    TRY(desc_overlay(&soil->log, &full, sizeof full, info));
    const soil_blocks *blocks = &soil->blocks;
    full.active_blocks = blocks->active.count;
    full.sleeping_blocks = blocks->all.count - blocks->active.count;
    full.active_bytes = blocks->awake_tiles * (sizeof(soil_tile) + sizeof(soil_entry)) +
                        full.active_blocks * sizeof(soil_block);
    full.sleeping_bytes = blocks->packed_bytes +
                          (blocks->tiles - blocks->awake_tiles) * sizeof(soil_entry) +
                          full.sleeping_blocks * sizeof(soil_block);
    for (int i = 0; i < 2; i++) {
        full.touched_m[i] = blocks->tiles ? blocks->least[i] * TILE_M : 0;
        full.touched_m[2 + i] = blocks->tiles ? (blocks->greatest[i] + 1) * TILE_M : 0;
    }
    memcpy(info, &full, full.struct_size);
    return WOLD_OK;
}
