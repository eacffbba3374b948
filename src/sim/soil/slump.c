/* Heaped soil slides until it lies at its angle of repose. The wall of a rut, which was never
 * loosened, stands steeper by as much as its cohesion holds. */
#include "base/maths.h"
#include "sim/soil/site.h"

#define LEAST_FLOW_UNITS 32 /* half a millimetre, so that it comes to an end */

static void find_limits(const wold_soil *soil, soil_tile *tile, const double center_m[3])
{
    const wold_soil_material material =
        soil_place_at(&soil->ground, center_m[0], center_m[2], center_m[1]).material;
    tile->talus = (int32_t)(tan(radians(material.repose_deg)) * CELL_M / UNIT_M);
    /* A cut stands 4c / weight high. Dry sand's measured kilopascal holds none up, and what packs
     * as snow does holds more. */
    const float wall_m = 4 * soil_max(material.cohesion_kpa - 1, 0) * 1000 / SOIL_WEIGHT_N_PER_M3 +
                         0.3F * material.compaction * material.compaction;
    tile->wall = (int32_t)(soil_min(wall_m, 8) / UNIT_M);
}

static void relax_pair(const soil_site *site, soil_spot *high, soil_spot *low, int32_t excess,
                       int32_t wall)
{
    const int32_t loose = high->cell.height;
    int32_t flow = excess / 2 < loose ? excess / 2 : loose;
    if ((excess - wall) / 2 > flow)
        flow = (excess - wall) / 2;
    if (flow < LEAST_FLOW_UNITS || soil_spot_is_held(high) || soil_spot_is_held(low))
        return;
    soil_cell_lower(&high->cell, flow);
    soil_cell_raise(&low->cell, flow);
    if (low->cell.look.churn < high->cell.look.churn)
        low->cell.look.churn++;
    soil_site_put(site, low, false);
    soil_site_put(site, high, false);
}

static void relax_cell(const soil_site *site, const soil_tile *tile, int i, int j)
{
    const int offsets[8][2] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                               {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};
    soil_spot here = soil_site_get(site, i, j);
    for (int k = 0; k < 8; k++) {
        const int32_t talus = k < 4 ? tile->talus : tile->talus * 181 / 128;
        const int other_i = i + offsets[k][0];
        const int other_j = j + offsets[k][1];
        const soil_tile *other = soil_site_slot(site, other_i, other_j)->tile;
        int32_t drop = here.cell.height -
                       (other ? other->cells[soil_index_in_tile(other_i, other_j)].height : 0);
        if (2 * drop <= talus && -2 * drop <= talus)
            continue;
        soil_spot there = soil_site_get(site, other_i, other_j);
        const float base_drop = (here.base_m - there.base_m) / UNIT_M;
        if (isnan(base_drop))
            continue;
        /* A hillside that is itself too steep must not start to flow. */
        drop += (int32_t)soil_clamp(base_drop, -0.5F * (float)talus, 0.5F * (float)talus);
        if (drop > talus)
            relax_pair(site, &here, &there, drop - talus, tile->wall);
        else if (-drop > talus)
            relax_pair(site, &there, &here, -drop - talus, tile->wall);
    }
}

static void relax_tile(wold_soil *soil, soil_tile *tile)
{
    uint16_t due[TILE_SIDE];
    unsigned any = 0;
    for (int row = 0; row < TILE_SIDE; row++) {
        due[row] = tile->restless[row] & (uint16_t)~tile->held[row];
        tile->restless[row] &= tile->held[row];
        any |= due[row];
    }
    if (!any)
        return;
    const double center_m[3] = {(tile->x + 0.5) * TILE_M, soil_base_of(soil, tile->x, tile->z)->y_m,
                                (tile->z + 0.5) * TILE_M};
    if (isnan(center_m[1]))
        return;
    if (!tile->talus)
        find_limits(soil, tile, center_m);
    const soil_site site = soil_site_open(soil, center_m, TILE_M / 2);
    for (int row = 0; row < TILE_SIDE; row++)
        for (int column = 0; due[row] >> column; column++)
            if (due[row] >> column & 1)
                relax_cell(&site, tile, TILE_SIDE + column, TILE_SIDE + row);
}

void soil_slump(wold_soil *soil)
{
    soil_blocks *blocks = &soil->blocks;
    const uint32_t due_count = blocks->restless.count;
    for (uint32_t i = 0; i < due_count; i++)
        relax_tile(soil, soil_restless_at(blocks, i));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < blocks->restless.count; i++) {
        soil_tile *tile = soil_restless_at(blocks, i);
        memset(tile->held, 0, sizeof tile->held);
        tile->queued = memcmp(tile->restless, tile->held, sizeof tile->held) != 0;
        if (tile->queued)
            *(soil_tile **)array_at(&blocks->restless, kept++) = tile;
    }
    blocks->restless.count = kept;
}
