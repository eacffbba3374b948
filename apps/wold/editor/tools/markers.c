#include "markers.h"

#include <stdlib.h>

#define ICONS_AT_ANY_DISTANCE 8
#define ICON_REACH_M_PER_POINT 0.2
#define DOT_ROOM_POINTS 6.0F
/* What is sunk a little into the ground, or lies on it far away, is not hidden by it. */
#define SUNK_M 1.0
#define SUNK_POINTS 4.0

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

static size_t gather(const desk *d, candidate *all)
{
    size_t count = 0;
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++) {
        const uint32_t listed = kind_has_marker(kind) ? things_count(d->doc, kind) : 0;
        for (uint32_t index = 0; index < listed; index++) {
            candidate c = {.marker.which = {kind, index}};
            thing_pose pose;
            if (!thing_get_pose(d->doc, c.marker.which, d->clock_s, &pose) || pose.is_hidden)
                continue;
            c.at_m = vec_of(pose.transform.position_m);
            if (!sight_project(&d->sight, c.at_m.at, c.marker.at_px) ||
                !is_in_picture(&d->sight, c.marker.at_px))
                continue;
            c.distance_m = vec_length(vec_sub(c.at_m, vec_of(d->sight.camera.position_m)));
            c.marker.is_selected = desk_is_selected(d, c.marker.which);
            all[count++] = c;
        }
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

void markers_lay_out(const desk *d, markers *layout)
{
    layout->count = 0;
    size_t most = 0;
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++)
        most += kind_has_marker(kind) ? things_count(d->doc, kind) : 0;
    candidate *all = most ? malloc(most * sizeof *all) : NULL;
    if (!all)
        return;
    const size_t count = gather(d, all);
    qsort(all, count, sizeof *all, by_claim);
    size_t icons = 0;
    for (size_t i = 0; i < count && layout->count < MOST_MARKERS; i++) {
        marker m = all[i].marker;
        const bool is_near = sight_m_per_point(&d->sight, all[i].at_m.at) < ICON_REACH_M_PER_POINT;
        m.has_icon = icons < (is_near ? MOST_ICONS : ICONS_AT_ANY_DISTANCE);
        if (find_room(d, layout, &m) && (m.is_selected || is_clear_of_hills(d, all[i].at_m))) {
            layout->shown[layout->count++] = m;
            icons += m.has_icon;
        }
    }
    free(all);
}

const marker *marker_at(const desk *d, const markers *layout, const float at_px[2])
{
    for (size_t i = 0; i < layout->count; i++)
        if (pixels_apart(layout->shown[i].at_px, at_px) <= room_px(d, &layout->shown[i]))
            return &layout->shown[i];
    return NULL;
}
