/* Heaped soil slides until it lies at its angle of repose. The wall of a rut, which was never
 * loosened, stands steeper by as much as its cohesion holds. */
#include "base/maths.h"
#include "sim/soil/site.h"

#define LEAST_FLOW 32.0F /* half a millimetre, so that it comes to an end */
#define OUT_OF_PLAY 1e9F /* the height of a cell that neither gives nor takes */

enum {
    RING = 2, /* the cells next to a tile may give too, and those next to them may take */
    SIDE = TILE_SIDE + 2 * RING,
    FIRST = TILE_SIDE - RING, /* in the site */
    NEIGHBOURS = 8,
    PASSES = 4
};

/* Heights are in units, which floats hold exactly. */
typedef struct plot {
    float heights[SIDE * SIDE], before[SIDE * SIDE];
    float steepest[NEIGHBOURS]; /* the drop to each that loose soil keeps */
    float wall;
} plot;

static const int steps[NEIGHBOURS][2] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                                         {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};

static int offset_of(int neighbour)
{
    return steps[neighbour][1] * SIDE + steps[neighbour][0];
}

static void find_limits(wold_soil *soil, soil_tile *tile)
{
    const soil_base *base = soil_base_of(soil, tile->x, tile->z);
    const wold_soil_material material =
        soil_place_at(&soil->ground, (tile->x + 0.5) * TILE_M, (tile->z + 0.5) * TILE_M, base->y_m)
            .material;
    const float slope = tanf((float)radians(material.repose_deg));
    tile->talus = slope * CELL_M / UNIT_M;
    /* A cut stands 4c / weight high. Dry sand's measured kilopascal holds none up, and what packs
     * as snow does holds more. */
    tile->wall = (4 * soil_max(material.cohesion_kpa - 1, 0) * 1000 / SOIL_WEIGHT_N_PER_M3 +
                  0.3F * material.compaction * material.compaction) /
                 UNIT_M;
    const int last[2] = {TILE_SIDE - 1, TILE_CELLS - TILE_SIDE};
    for (int axis = 0; axis < 2; axis++) {
        const float rise =
            (base->heights_m[last[axis]] - base->heights_m[0]) / ((TILE_SIDE - 1) * UNIT_M);
        /* A hillside that is itself too steep must not start to flow. */
        tile->rise[axis] =
            isnan(rise) ? 0 : soil_clamp(rise, -0.6F * tile->talus, 0.6F * tile->talus);
    }
}

/* The part of the plot that is in one of the site's 3 by 3 tiles. */
static void read_part(const soil_site *site, int tile_column, int tile_row, plot *area)
{
    const int starts[4] = {0, RING, RING + TILE_SIDE, SIDE};
    const int first = starts[tile_column];
    const int count = starts[tile_column + 1] - first;
    const soil_slot *slot = soil_site_slot(site, tile_column * TILE_SIDE, tile_row * TILE_SIDE);
    for (int row = starts[tile_row]; row < starts[tile_row + 1]; row++) {
        const unsigned start = soil_index_in_tile(FIRST + first, FIRST + row);
        float *heights = area->heights + row * SIDE + first;
        unsigned held = 0;
        if (slot->tile) {
            for (int i = 0; i < count; i++)
                heights[i] = (float)slot->tile->cells.height[start + (unsigned)i];
            held = (unsigned)slot->tile->held[start / TILE_SIDE] >> start % TILE_SIDE;
        }
        for (int i = 0; i < count && (held || slot->base->holed); i++)
            if (held >> i & 1 || isnan(slot->base->heights_m[start + (unsigned)i]))
                heights[i] = OUT_OF_PLAY;
    }
}

static void read_plot(const soil_site *site, const soil_tile *tile, plot *area)
{
    memset(area->heights, 0, sizeof area->heights);
    for (int i = 0; i < 9; i++)
        read_part(site, i % 3, i / 3, area);
    memcpy(area->before, area->heights, sizeof area->before);
    for (int k = 0; k < NEIGHBOURS; k++)
        area->steepest[k] = tile->talus * (k < 4 ? 1 : sqrtf(2)) +
                            (float)steps[k][0] * tile->rise[0] + (float)steps[k][1] * tile->rise[1];
    area->wall = tile->wall;
}

/* What a cell gives to one that is too far below it by `excess`. All above the base is loose. */
static float flow_of(float height, float excess, float wall)
{
    return soil_max(soil_min(excess / 2, height), (excess - wall) / 2);
}

SOIL_WIDE static bool relax(plot *area)
{
    enum {
        FROM = SIDE + 1,
        TO = SIDE * SIDE - FROM
    };
    /* Few cells move, so they are found first, in a loop that can be vectorised. */
    float *heights = area->heights;
    int32_t flowing[TO];
    int32_t any = 0;
    for (int i = FROM; i < TO; i++) {
        float bearable = INFINITY;
        for (int k = 0; k < NEIGHBOURS; k++)
            bearable = soil_min(heights[i + offset_of(k)] + area->steepest[k], bearable);
        flowing[i] = (flow_of(heights[i], heights[i] - bearable, area->wall) >= LEAST_FLOW) &
                     (heights[i] < OUT_OF_PLAY);
        any |= flowing[i];
    }
    bool moved = false;
    for (int i = FROM; any && i < TO; i++) {
        if (!flowing[i] || (i + 1) % SIDE < 2)
            continue;
        for (int k = 0; k < NEIGHBOURS; k++) {
            float *low = &heights[i + offset_of(k)];
            const float flow =
                flow_of(heights[i], heights[i] - *low - area->steepest[k], area->wall);
            if (flow < LEAST_FLOW)
                continue;
            heights[i] -= (float)(int32_t)flow;
            *low += (float)(int32_t)flow;
            moved = true;
        }
    }
    return moved;
}

static void write_plot(const soil_site *site, const plot *area)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (area->heights[i] == area->before[i])
            continue;
        soil_tile *tile = soil_site_edit(site, FIRST + i % SIDE, FIRST + i / SIDE);
        if (tile)
            soil_tile_add(tile, FIRST + i % SIDE, FIRST + i / SIDE,
                          (int32_t)(area->heights[i] - area->before[i]));
    }
}

static void relax_tile(wold_soil *soil, soil_tile *tile)
{
    const uint16_t none[TILE_SIDE] = {0};
    /* What a contact holds up may fall when that has gone. */
    tile->restless = memcmp(tile->held, none, sizeof none) != 0;
    tile->wait_s = SOIL_SLUMPING_S;
    const soil_site site = soil_site_open(
        soil, (double[]){(tile->x + 0.5) * TILE_M, 0, (tile->z + 0.5) * TILE_M}, TILE_M / 2);
    if (tile->talus == 0)
        find_limits(soil, tile);
    plot area;
    read_plot(&site, tile, &area);
    int passes = 0;
    while (passes < PASSES && relax(&area))
        passes++;
    if (passes) {
        tile->restless = true;
        write_plot(&site, &area);
    }
}

void soil_slump(wold_soil *soil, float step_s)
{
    soil_blocks *blocks = &soil->blocks;
    const uint32_t count = blocks->restless.count;
    for (uint32_t i = 0; i < count; i++) {
        soil_tile *tile = soil_restless_at(blocks, i);
        tile->wait_s -= step_s;
        if (tile->wait_s <= 0)
            relax_tile(soil, tile);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < blocks->restless.count; i++) {
        soil_tile *tile = soil_restless_at(blocks, i);
        memset(tile->held, 0, sizeof tile->held);
        tile->queued = tile->restless;
        if (tile->queued)
            *(soil_tile **)array_at(&blocks->restless, kept++) = tile;
    }
    blocks->restless.count = kept;
}
