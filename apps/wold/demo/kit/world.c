#include "world.h"

#include <stdlib.h>

static bool has_room(world *w, int count, int most)
{
    w->overflowed = w->overflowed || count == most;
    return count < most;
}

lamp lamp_at(pen p, lamp_kind kind, float size)
{
    return (lamp){kind, p.origin, unit(p.z), size};
}

void world_add_lamp(world *w, lamp light)
{
    if (has_room(w, w->lamp_count, MAX_LAMPS)) {
        w->lamps[w->lamp_count++] = light;
    }
}

void world_add_chimney(world *w, vec3s mouth)
{
    if (has_room(w, w->chimney_count, MAX_CHIMNEYS)) {
        w->chimneys[w->chimney_count++] = mouth;
    }
}

void world_add_moving(world *w, const world *other)
{
    for (int i = 0; i < other->lamp_count; i++) {
        world_add_lamp(w, other->lamps[i]);
    }
    for (int i = 0; i < other->chimney_count; i++) {
        world_add_chimney(w, other->chimneys[i]);
    }
}

bool world_is_whole(const world *w)
{
    return !w->overflowed && !w->fixed.out_of_memory;
}

void world_destroy(world *w)
{
    if (w) {
        mesh_free(&w->fixed);
    }
    free(w);
}
