#include "features/shadows/map.h"

VkRect2D map_area(const Projector *projector)
{
    const uint32_t side = projector->face_px;
    return (VkRect2D){{(int32_t)projector->corner_px.x, (int32_t)projector->corner_px.y},
                      {projector->cube ? 3 * side : side, projector->cube ? 2 * side : side}};
}

/* From -1 to 1 across a face, in x and y. Empty while `low` is above `high`. */
typedef struct span {
    double low[2], high[2];
} span;

static const span whole = {{-1, -1}, {1, 1}};

static bool is_whole(span s)
{
    return fmax(s.low[0], s.low[1]) <= -1 && fmin(s.high[0], s.high[1]) >= 1;
}

static double along(vec4 row, dvec3 from_origin_m)
{
    return dvec3_dot((dvec3){row.x, row.y, row.z}, from_origin_m) + row.w;
}

/* A light's tile is small, so a change anywhere in it stands for all of it. */
static void add_change(span *touched, const Projector *projector, sphere_bounds changed)
{
    const dvec3 away_m = dvec3_subtract(changed.center_m, position_of(projector->origin));
    const double radius_m = 1.02 * changed.radius_m + 1e-6 * dvec3_length(away_m);
    const double focal = projector->focal;
    const double at[] = {along(projector->rows[0], away_m) * focal,
                         along(projector->rows[1], away_m) * focal};
    const double aside = fmax(fabs(at[0]), fabs(at[1]));
    const double depth_m = along(projector->rows[2], away_m);
    if (projector->near_m > 0) {
        if (dvec3_length(away_m) - radius_m <= projector->range_m &&
            (projector->cube || aside - depth_m <= radius_m * hypot(1, focal)))
            *touched = whole;
    } else if (aside - radius_m * focal <= 1 && depth_m >= -radius_m) {
        for (size_t i = 0; i < 2; i++) {
            touched->low[i] = fmin(touched->low[i], fmax(at[i] - radius_m * focal, -1));
            touched->high[i] = fmax(touched->high[i], fmin(at[i] + radius_m * focal, 1));
        }
    }
}

/* Of no width if the log holds nothing new for this projector. */
static VkRect2D changed_area(const Projector *projector, const change_log *log, uint64_t first,
                             const graph *reader)
{
    const VkRect2D all = map_area(projector);
    if (log->count - first > CHANGES_KEPT)
        return all;
    span touched = {{1, 1}, {-1, -1}};
    for (uint64_t i = first; i < log->count && !is_whole(touched); i++) {
        const change *logged = &log->latest[i % CHANGES_KEPT];
        if (!logged->only_for || logged->only_for == reader)
            add_change(&touched, projector, logged->bounds);
    }
    if (touched.low[0] >= touched.high[0] || touched.low[1] >= touched.high[1])
        return (VkRect2D){{0, 0}, {0, 0}};
    const double left = floor((touched.low[0] + 1) / 2 * all.extent.width);
    const double top = floor((touched.low[1] + 1) / 2 * all.extent.height);
    return (VkRect2D){{all.offset.x + (int32_t)left, all.offset.y + (int32_t)top},
                      {(uint32_t)(ceil((touched.high[0] + 1) / 2 * all.extent.width) - left),
                       (uint32_t)(ceil((touched.high[1] + 1) / 2 * all.extent.height) - top)}};
}

void map_plan(shadow_map *map, const Projector *wanted, const scene_casters *casters,
              changes_read read)
{
    /* A light that moves would gain nothing from a cache, so it gets one only once it is needed. */
    if (!map->drawn || !same_bytes(&map->projector, wanted, sizeof *wanted)) {
        *map = (shadow_map){*wanted, true, false, MAP_DRAW, map_area(wanted)};
        return;
    }
    map->cached =
        map->cached &&
        !changed_area(wanted, casters->of_static, read.of_static, read.reader).extent.width;
    map->stale = changed_area(wanted, casters->of_any, read.of_any, read.reader);
    if (!map->stale.extent.width) {
        map->work = MAP_KEEP;
    } else if (map->cached || casters->mover_count) {
        map->work = map->cached ? MAP_PATCH : MAP_CACHE_AND_PATCH;
        map->cached = true;
    } else {
        map->work = MAP_DRAW;
    }
}
