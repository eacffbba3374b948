#include "sculpts.h"

wold_sculpt_desc draw_sculpt(uint64_t *seed, float offsets_m[SCULPT_VERTICES])
{
    wold_sculpt_desc desc = wold_sculpt_defaults();
    desc.log = listen_anew();
    desc.column = random_below(seed, SCULPT_WIDTH);
    desc.row = random_below(seed, SCULPT_HEIGHT);
    desc.columns = 1 + random_below(seed, SCULPT_WIDTH - desc.column);
    desc.rows = 1 + random_below(seed, SCULPT_HEIGHT - desc.row);
    for (uint32_t i = 0; i < desc.columns * desc.rows; i++)
        offsets_m[i] = (float)draw_between(seed, -60, 60);
    desc.offsets_m = offsets_m;
    return desc;
}

wold_heightfield *sculpted(wold_heightfield *base, const wold_sculpt_desc *desc)
{
    wold_heightfield *field = NULL;
    assert_ok(wold_heightfield_sculpt(base, desc, &field));
    return field;
}

bool is_same_height(float a_m, float b_m)
{
    return a_m == b_m || (isnan(a_m) && isnan(b_m));
}

wold_heightfield *draw_works(wold_heightfield *base, uint64_t seed, uint32_t changed,
                             uint64_t *other_seed)
{
    const double *center_m = wold_heightfield_get_info(base)->center_m;
    double places_m[12][3];
    for (uint32_t i = 0; i < COUNT_OF(places_m); i++) {
        const double shift_m = i == changed ? draw_between(other_seed, -9, 9) : 0;
        places_m[i][0] = center_m[0] + draw_between(&seed, -95, 95) + shift_m;
        places_m[i][1] = NAN;
        places_m[i][2] = center_m[2] + draw_between(&seed, -105, 105);
    }
    wold_road_desc roads[2];
    wold_clearing_desc plots[4];
    for (size_t i = 0; i < 4; i++) {
        roads[i / 2] = wold_road_defaults();
        roads[i / 2].points_m = places_m[i / 2 * 4];
        roads[i / 2].point_count = 4;
        plots[i] = wold_clearing_defaults();
        plots[i].levels = i % 2;
        memcpy(plots[i].center_m, places_m[8 + i], sizeof places_m[0]);
    }
    wold_earthworks_desc desc = wold_earthworks_defaults();
    desc.roads = roads + (changed == 12);
    desc.road_count = 2 - (changed == 12 || changed == 13);
    desc.clearings = plots + (changed == 14);
    desc.clearing_count = 4 - (changed == 14 || changed == 15);
    wold_heightfield *field = NULL;
    assert_ok(wold_heightfield_add_earthworks(base, &desc, &field));
    return field;
}
