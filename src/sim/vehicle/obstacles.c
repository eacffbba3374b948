#include "sim/vehicle/obstacles.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/report.h"

#define ASKED_SIZE_M 8    /* the widest that the callback may give */
#define ASKED_REACH_M 5.7 /* half the diagonal of that */

enum {
    KEPT_STEPS = 240,
    FIRST_CAPACITY = 64,
    MOST_IN_BLOCK = 1 << 20,
    MOST_ENTRIES = 1 << 26
};

typedef struct entry {
    int32_t x, z;
    uint32_t obstacle;
} entry;

typedef struct asked_block {
    int32_t x, z;
    uint32_t idle_steps;
    array obstacles;
} asked_block;

/* Of blocks, with both ends. */
typedef struct span {
    int32_t low_x, low_z, high_x, high_z;
} span;

typedef struct query {
    double x_m, z_m, reach_m;
    array *found;
} query;

static int32_t block_of(double place_m)
{
    return (int32_t)floor(clamp_double(place_m, -2e9, 2e9) / WOLD_MUD_BLOCK_M);
}

static span span_around(double x_m, double z_m, double reach_m)
{
    return (span){block_of(x_m - reach_m), block_of(z_m - reach_m), block_of(x_m + reach_m),
                  block_of(z_m + reach_m)};
}

static double reach_of(const wold_obstacle *obstacle)
{
    const double width_m = obstacle->size_m[0];
    const double depth_m = obstacle->kind == WOLD_OBSTACLE_BOX ? obstacle->size_m[2] : 0;
    return sqrt(width_m * width_m + depth_m * depth_m) / 2;
}

static span span_of(const wold_obstacle *obstacle)
{
    return span_around(obstacle->foot_m[0], obstacle->foot_m[2], reach_of(obstacle));
}

static wold_result check_obstacles(const wold_log *log, const wold_obstacle *obstacles,
                                   uint32_t count, double widest_m)
{
    checker check = {log, "obstacle", WOLD_OK};
    for (uint32_t i = 0; i < count && check.result == WOLD_OK; i++) {
        const wold_obstacle *obstacle = &obstacles[i];
        check_position(&check, "foot_m", obstacle->foot_m);
        check_range(&check, "kind", (uint32_t)obstacle->kind, 0, WOLD_OBSTACLE_SAPLING);
        check_range(&check, "size_m[0]", obstacle->size_m[0], 0, widest_m);
        check_range(&check, "size_m[1]", obstacle->size_m[1], 0, WOLD_MAX_OBSTACLE_M);
        if (obstacle->kind == WOLD_OBSTACLE_BOX) {
            check_range(&check, "size_m[2]", obstacle->size_m[2], 0, widest_m);
            check_range(&check, "rotation_deg", obstacle->rotation_deg, -HUGE_VALUE, HUGE_VALUE);
        }
    }
    return check.result;
}

void obstacles_init(obstacle_map *map)
{
    *map = (obstacle_map){ARRAY_OF(wold_obstacle), ARRAY_OF(entry), ARRAY_OF(asked_block)};
}

void obstacles_free(obstacle_map *map)
{
    for (uint32_t i = 0; i < map->blocks.count; i++)
        array_free(&((asked_block *)array_at(&map->blocks, i))->obstacles);
    array_free(&map->blocks);
    array_free(&map->entries);
    array_free(&map->listed);
}

static int compare_entries(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    if (a->z != b->z)
        return a->z < b->z ? -1 : 1;
    return (a->obstacle > b->obstacle) - (a->obstacle < b->obstacle);
}

static wold_result list(obstacle_map *map, const wold_log *log, const wold_obstacle *obstacles,
                        uint32_t count)
{
    int64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const span s = span_of(&obstacles[i]);
        total += (int64_t)(s.high_x - s.low_x + 1) * (s.high_z - s.low_z + 1);
    }
    if (total > MOST_ENTRIES)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "the obstacles reach into more than %d blocks, counted for each",
                            MOST_ENTRIES);
    if (!array_resize(&map->listed, count) || !array_resize(&map->entries, (uint32_t)total))
        return report_no_memory(log);
    memcpy(map->listed.items, obstacles, count * sizeof *obstacles);
    entry *next = map->entries.items;
    for (uint32_t i = 0; i < count; i++) {
        const span s = span_of(&obstacles[i]);
        for (int32_t x = s.low_x; x <= s.high_x; x++)
            for (int32_t z = s.low_z; z <= s.high_z; z++)
                *next++ = (entry){x, z, i};
    }
    qsort(map->entries.items, map->entries.count, sizeof(entry), compare_entries);
    return WOLD_OK;
}

wold_result obstacles_set(obstacle_map *map, const wold_log *log, const wold_obstacle *obstacles,
                          uint32_t count)
{
    if (count > 0 && !obstacles)
        return report_null(log, "the list of obstacles");
    TRY(check_obstacles(log, obstacles, count, WOLD_MAX_OBSTACLE_M));
    obstacle_map made;
    obstacles_init(&made);
    const wold_result result = count > 0 ? list(&made, log, obstacles, count) : WOLD_OK;
    obstacles_free(result == WOLD_OK ? map : &made);
    if (result == WOLD_OK)
        *map = made;
    return result;
}

/* False when out of memory. */
static bool offer(const query *asked, const wold_obstacle *obstacle)
{
    const double x_m = obstacle->foot_m[0] - asked->x_m, z_m = obstacle->foot_m[2] - asked->z_m;
    const double reach_m = asked->reach_m + reach_of(obstacle);
    if (x_m * x_m + z_m * z_m > reach_m * reach_m)
        return true;
    wold_obstacle *copy = array_push(asked->found);
    if (copy)
        *copy = *obstacle;
    return copy;
}

static bool gather_listed(const obstacle_map *map, const query *asked, span all, int32_t x,
                          int32_t z)
{
    const entry *entries = map->entries.items, wanted = {x, z, 0};
    uint32_t low = 0, high = map->entries.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (compare_entries(&entries[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < map->entries.count && entries[low].x == x && entries[low].z == z; low++) {
        const wold_obstacle *obstacle = array_at(&map->listed, entries[low].obstacle);
        const span its = span_of(obstacle);
        /* It is taken from the first block that both spans have. */
        const bool is_first =
            (x == its.low_x || x == all.low_x) && (z == its.low_z || z == all.low_z);
        if (is_first && !offer(asked, obstacle))
            return false;
    }
    return true;
}

static wold_result ask(const wold_fleet_desc *fleet, asked_block *block)
{
    const double x_m = block->x * WOLD_MUD_BLOCK_M, z_m = block->z * WOLD_MUD_BLOCK_M;
    const double area_m[4] = {x_m, z_m, x_m + WOLD_MUD_BLOCK_M, z_m + WOLD_MUD_BLOCK_M};
    array *found = &block->obstacles;
    uint32_t count = FIRST_CAPACITY;
    while (count > found->count) {
        if (count > MOST_IN_BLOCK)
            return report_error(&fleet->log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                                "find_obstacles has %u in a block, and may have %d", count,
                                MOST_IN_BLOCK);
        if (!array_resize(found, count))
            return report_no_memory(&fleet->log);
        count = fleet->find_obstacles(fleet->user, area_m, found->items, count);
    }
    wold_obstacle *obstacles = found->items;
    TRY(check_obstacles(&fleet->log, obstacles, count, ASKED_SIZE_M));
    found->count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (block_of(obstacles[i].foot_m[0]) == block->x &&
            block_of(obstacles[i].foot_m[2]) == block->z)
            obstacles[found->count++] = obstacles[i];
    return WOLD_OK;
}

static wold_result gather_asked(obstacle_map *map, const wold_fleet_desc *fleet, const query *asked,
                                int32_t x, int32_t z)
{
    const asked_block *blocks = map->blocks.items;
    uint32_t index = 0;
    while (index < map->blocks.count && (blocks[index].x != x || blocks[index].z != z))
        index++;
    const bool is_new = index == map->blocks.count;
    asked_block *block = is_new ? array_push(&map->blocks) : array_at(&map->blocks, index);
    if (!block)
        return report_no_memory(&fleet->log);
    if (is_new) {
        *block = (asked_block){x, z, 0, ARRAY_OF(wold_obstacle)};
        const wold_result result = ask(fleet, block);
        if (result != WOLD_OK) {
            array_free(&block->obstacles);
            map->blocks.count--;
            return result;
        }
    }
    block->idle_steps = 0;
    for (uint32_t i = 0; i < block->obstacles.count; i++)
        if (!offer(asked, array_at(&block->obstacles, i)))
            return report_no_memory(&fleet->log);
    return WOLD_OK;
}

wold_result obstacles_gather(obstacle_map *map, const wold_fleet_desc *fleet, double x_m,
                             double z_m, double reach_m, array *found)
{
    const query asked = {x_m, z_m, reach_m, found};
    const span own = span_around(x_m, z_m, reach_m);
    for (int32_t x = own.low_x; x <= own.high_x; x++)
        for (int32_t z = own.low_z; z <= own.high_z; z++)
            if (!gather_listed(map, &asked, own, x, z))
                return report_no_memory(&fleet->log);
    const span wider = span_around(x_m, z_m, reach_m + ASKED_REACH_M);
    for (int32_t x = wider.low_x; x <= wider.high_x && fleet->find_obstacles; x++)
        for (int32_t z = wider.low_z; z <= wider.high_z; z++)
            TRY(gather_asked(map, fleet, &asked, x, z));
    return WOLD_OK;
}

void obstacles_age(obstacle_map *map)
{
    for (uint32_t i = map->blocks.count; i-- > 0;) {
        asked_block *block = array_at(&map->blocks, i);
        if (++block->idle_steps > KEPT_STEPS) {
            array_free(&block->obstacles);
            array_remove(&map->blocks, i);
        }
    }
}
