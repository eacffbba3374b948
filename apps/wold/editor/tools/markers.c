#include "markers.h"

#include <stdlib.h>

#define ICONS_AT_ANY_DISTANCE 8
#define ICON_REACH_M_PER_POINT 0.2
#define DOT_ROOM_POINTS 6.0F
/* What is sunk a little into the ground, or lies on it far away, is not hidden by it. */
#define SUNK_M 1.0
#define SUNK_POINTS 4.0
#define MOST_HILL_TESTS 320

typedef struct marker_place {
    thing which;
    vec at_m;
} marker_place;

struct marker_cache {
    marker_place *places;
    size_t count;
    const document *doc; /* null if it is stale */
    uint64_t revision;
    double time_s;
};

typedef struct candidate {
    marker marker;
    vec at_m;
    double distance_m;
} candidate;

bool kind_has_marker(thing_kind kind)
{
    return kind != THING_OBJECT && kind != THING_ROAD;
}

bool is_clear_of_hills(const desk *d, vec point_m)
{
    const wold_heightfield *field = wold_scene_file_heightfield(document_file(d->doc));
    double ground_m, distance_m;
    float at_px[2];
    if (!field)
        return true;
    if (ground_height_under(d->doc, point_m, &ground_m) && point_m.at[1] > ground_m - SUNK_M)
        point_m.at[1] =
            fmax(point_m.at[1], ground_m + SUNK_POINTS * sight_m_per_point(&d->sight, point_m.at));
    if (!sight_project(&d->sight, point_m.at, at_px))
        return false;
    const ray r = sight_ray(&d->sight, at_px);
    const double reach_m = vec_length(vec_sub(point_m, vec_of(r.start_m)));
    return !wold_heightfield_ray(field, r.start_m, r.direction, reach_m, &distance_m, NULL);
}

static bool is_in_picture(const sight *s, const float at_px[2])
{
    const float margin_px = ICON_RADIUS_POINTS * s->px_per_point;
    return at_px[0] > -margin_px && at_px[1] > -margin_px && at_px[0] < s->size_px[0] + margin_px &&
           at_px[1] < s->size_px[1] + margin_px;
}

marker_cache *marker_cache_create(void)
{
    return calloc(1, sizeof(marker_cache));
}

void marker_cache_destroy(marker_cache *cache)
{
    if (cache)
        free(cache->places);
    free(cache);
}

static void refresh(const desk *d, marker_cache *cache)
{
    const bool is_settled = !document_is_editing(d->doc);
    if (is_settled && cache->doc == d->doc && cache->revision == document_revision(d->doc) &&
        cache->time_s == d->clock_s)
        return;
    size_t most = 1;
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++)
        most += kind_has_marker(kind) ? things_count(d->doc, kind) : 0;
    free(cache->places);
    *cache = (marker_cache){.places = malloc(most * sizeof *cache->places),
                            .revision = document_revision(d->doc),
                            .time_s = d->clock_s};
    if (!cache->places)
        return;
    cache->doc = is_settled ? d->doc : NULL;
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++) {
        const uint32_t listed = kind_has_marker(kind) ? things_count(d->doc, kind) : 0;
        for (uint32_t index = 0; index < listed; index++) {
            const thing which = {kind, index};
            thing_pose pose;
            if (thing_get_pose(d->doc, which, d->clock_s, &pose) && !pose.is_hidden)
                cache->places[cache->count++] =
                    (marker_place){which, vec_of(pose.transform.position_m)};
        }
    }
}

static size_t gather(const desk *d, const marker_cache *cache, candidate *all)
{
    size_t count = 0;
    for (size_t i = 0; i < cache->count; i++) {
        candidate c = {.marker.which = cache->places[i].which, .at_m = cache->places[i].at_m};
        if (!sight_project(&d->sight, c.at_m.at, c.marker.at_px) ||
            !is_in_picture(&d->sight, c.marker.at_px))
            continue;
        c.distance_m = vec_length(vec_sub(c.at_m, vec_of(d->sight.camera.position_m)));
        c.marker.is_selected = desk_is_selected(d, c.marker.which);
        all[count++] = c;
    }
    return count;
}

static int by_claim(const void *first, const void *second)
{
    const candidate *a = first, *b = second;
    if (a->marker.is_selected != b->marker.is_selected)
        return a->marker.is_selected ? -1 : 1;
    if (a->distance_m != b->distance_m)
        return a->distance_m < b->distance_m ? -1 : 1;
    if (a->marker.which.kind != b->marker.which.kind)
        return a->marker.which.kind < b->marker.which.kind ? -1 : 1;
    return a->marker.which.index < b->marker.which.index ? -1 : 1;
}

static float room_px(const desk *d, const marker *m)
{
    return (m->has_icon ? ICON_RADIUS_POINTS + 1 : DOT_ROOM_POINTS) * d->sight.px_per_point;
}

static bool has_room(const desk *d, const markers *layout, const marker *m)
{
    for (size_t i = 0; i < layout->count; i++) {
        const marker *other = &layout->shown[i];
        const float x_px = m->at_px[0] - other->at_px[0], y_px = m->at_px[1] - other->at_px[1];
        const float least_px = room_px(d, m) + room_px(d, other);
        if (x_px * x_px + y_px * y_px < least_px * least_px)
            return false;
    }
    return true;
}

/* A fire and its light may share a place, so one of the nearest steps aside for another. */
static bool find_room(const desk *d, const markers *layout, marker *m)
{
    if (has_room(d, layout, m))
        return true;
    if (layout->count < ICONS_AT_ANY_DISTANCE) {
        marker aside = *m;
        for (int step = 0; step < 4; step++) {
            aside.at_px[0] += 0.51F * room_px(d, m);
            if (has_room(d, layout, &aside)) {
                *m = aside;
                return true;
            }
        }
    }
    m->has_icon = false;
    return has_room(d, layout, m);
}

static void thin_out(const desk *d, const candidate *all, size_t count, markers *layout)
{
    size_t icons = 0, tests = 0;
    for (size_t i = 0; i < count && layout->count < MOST_MARKERS && tests < MOST_HILL_TESTS; i++) {
        marker m = all[i].marker;
        const bool is_near = sight_m_per_point(&d->sight, all[i].at_m.at) < ICON_REACH_M_PER_POINT;
        m.has_icon = icons < (is_near ? MOST_ICONS : ICONS_AT_ANY_DISTANCE);
        if (!find_room(d, layout, &m))
            continue;
        tests++;
        if (m.is_selected || is_clear_of_hills(d, all[i].at_m)) {
            layout->shown[layout->count++] = m;
            icons += m.has_icon;
        }
    }
}

void markers_lay_out(const desk *d, markers *layout)
{
    marker_cache passing = {0}, *cache = d->marker_cache ? d->marker_cache : &passing;
    refresh(d, cache);
    layout->count = 0;
    candidate *all = cache->count ? malloc(cache->count * sizeof *all) : NULL;
    if (all) {
        const size_t count = gather(d, cache, all);
        qsort(all, count, sizeof *all, by_claim);
        thin_out(d, all, count, layout);
    }
    free(all);
    free(passing.places);
}

const marker *marker_at(const desk *d, const markers *layout, const float at_px[2])
{
    for (size_t i = 0; i < layout->count; i++)
        if (pixels_apart(layout->shown[i].at_px, at_px) <= room_px(d, &layout->shown[i]))
            return &layout->shown[i];
    return NULL;
}
