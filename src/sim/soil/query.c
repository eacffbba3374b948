/* The surface as it is now. Nothing here wakes a tile. */
#include "base/maths.h"
#include "base/report.h"
#include "sim/soil/state.h"

typedef struct soil_cell {
    int32_t height;
    uint8_t churn;
} soil_cell;

static soil_cell cell_at(wold_soil *soil, int64_t i, int64_t j)
{
    const int32_t tile_x = soil_floor_divide(i, TILE_SIDE);
    const int32_t tile_z = soil_floor_divide(j, TILE_SIDE);
    const soil_entry *entry = soil_find_entry(&soil->blocks, tile_x, tile_z);
    if (!entry)
        return (soil_cell){0};
    const size_t index = (size_t)((uint64_t)j % TILE_SIDE * TILE_SIDE + (uint64_t)i % TILE_SIDE);
    if (entry->awake)
        return (soil_cell){entry->awake->cells.height[index],
                           entry->awake->cells.look[index].churn};
    soil_peek *peek = &soil->peeks[(uint32_t)tile_z % 2 * 2 + (uint32_t)tile_x % 2];
    if (peek->packed != entry->packed)
        soil_entry_cells(entry, &soil->packer, &peek->cells);
    peek->packed = entry->packed;
    return (soil_cell){peek->cells.height[index], peek->cells.look[index].churn};
}

typedef struct relief {
    double height_m, slope[2], churn;
} relief;

static relief relief_at(wold_soil *soil, double x_m, double z_m)
{
    const double x = floor(x_m / WOLD_MUD_CELL_M);
    const double z = floor(z_m / WOLD_MUD_CELL_M);
    const double east = x_m / WOLD_MUD_CELL_M - x;
    const double south = z_m / WOLD_MUD_CELL_M - z;
    /* Of the two triangles that are drawn. The slope and the churn are smooth across them. */
    const double weights[] = {1 - fmax(east, south), fmax(east - south, 0), fmax(south - east, 0),
                              fmin(east, south)};
    relief found = {0};
    for (int k = 0; k < 4; k++) {
        const soil_cell cell = cell_at(soil, (int64_t)x + k % 2, (int64_t)z + k / 2);
        const double height_m = cell.height * (WOLD_MUD_HEIGHT_STEP_M / UNITS_PER_DRAWN_STEP);
        const double across = k % 2 ? east : 1 - east;
        const double down = k / 2 ? south : 1 - south;
        found.height_m += weights[k] * height_m;
        found.churn += across * down * cell.churn / 255;
        found.slope[0] += (k % 2 ? down : -down) * height_m / WOLD_MUD_CELL_M;
        found.slope[1] += (k / 2 ? across : -across) * height_m / WOLD_MUD_CELL_M;
    }
    return found;
}

static bool in_world(double x_m, double z_m)
{
    return fabs(x_m) <= WOLD_MAX_POSITION_M && fabs(z_m) <= WOLD_MAX_POSITION_M;
}

static double water_y(const soil_ground *ground, const soil_place *place, double x_m, double z_m,
                      double base_y_m)
{
    if (isnan(soil_water_table_y(base_y_m, place->wetness, 0)))
        return place->pond_y_m;
    const double reach_m = SOIL_SLOPE_REACH_M;
    const double around_y_m[4] = {
        soil_base_y(ground, x_m - reach_m, z_m), soil_base_y(ground, x_m + reach_m, z_m),
        soil_base_y(ground, x_m, z_m - reach_m), soil_base_y(ground, x_m, z_m + reach_m)};
    return fmax(place->pond_y_m,
                soil_water_table_y(base_y_m, place->wetness, soil_slope_of(around_y_m)));
}

bool wold_soil_sample_at(wold_soil *soil, double x_m, double z_m, wold_soil_sample *sample)
{
    wold_soil_sample full = wold_soil_sample_defaults();
    if (!soil || desc_overlay(&soil->log, &full, sizeof full, sample) != WOLD_OK ||
        !in_world(x_m, z_m))
        return false;
    const soil_ground *ground = &soil->ground;
    full.base_y_m = soil_base_y(ground, x_m, z_m);
    if (isnan(full.base_y_m))
        return false;
    const relief found = relief_at(soil, x_m, z_m);
    const soil_place place = soil_place_at(ground, x_m, z_m, full.base_y_m);
    full.y_m = full.base_y_m + found.height_m;
    full.water_y_m = water_y(ground, &place, x_m, z_m, full.base_y_m);
    full.wetness = place.wetness;
    full.churn = (float)found.churn;
    memcpy(full.color, place.material.color, sizeof full.color);

    float up[3] = {0, 1, 0};
    wold_heightfield_normal(ground->heightfield, x_m, z_m, up);
    const dvec3 normal =
        dvec3_unit((dvec3){up[0] - up[1] * found.slope[0], up[1], up[2] - up[1] * found.slope[1]});
    memcpy(full.normal, (float[]){(float)normal.x, (float)normal.y, (float)normal.z},
           sizeof full.normal);
    memcpy(sample, &full, full.struct_size);
    return true;
}

/* In squares of about a tile, so that each sleeping one is unpacked only a few times. */
static void read_squares(wold_soil *soil, const double corner_m[2], double step_m, uint32_t columns,
                         uint32_t rows, float *y_m)
{
    const uint64_t band = (uint64_t)clamp_double(TILE_M / step_m, 1, rows);
    for (uint64_t first = 0; first < rows; first += band)
        for (uint32_t column = 0; column < columns; column++)
            for (uint64_t row = first; row < first + band && row < rows; row++) {
                const double x_m = corner_m[0] + column * step_m;
                const double z_m = corner_m[1] + (double)row * step_m;
                y_m[row * columns + column] = (float)(soil_base_y(&soil->ground, x_m, z_m) +
                                                      relief_at(soil, x_m, z_m).height_m);
            }
}

wold_result wold_soil_read_heights(wold_soil *soil, const double corner_m[2], double step_m,
                                   uint32_t columns, uint32_t rows, float *y_m)
{
    if (!soil)
        return WOLD_ERROR_INVALID;
    if (!corner_m || !y_m)
        return report_null(&soil->log, corner_m ? "y_m" : "corner_m");
    checker check = {&soil->log, "soil", WOLD_OK};
    check_range(&check, "step_m", step_m, 1e-6, WOLD_MAX_POSITION_M);
    check_that(&check, columns && rows, "columns and rows must be at least 1");
    check_that(&check,
               in_world(corner_m[0], corner_m[1]) && in_world(corner_m[0] + (columns - 1) * step_m,
                                                              corner_m[1] + (rows - 1) * step_m),
               "the points must be within WOLD_MAX_POSITION_M of the origin");
    TRY(check.result);
    read_squares(soil, corner_m, step_m, columns, rows, y_m);
    return WOLD_OK;
}
