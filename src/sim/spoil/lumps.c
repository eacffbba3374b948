#include "sim/spoil/lumps.h"

#include <stdlib.h>

static void step_all(void *data)
{
    const lumps *all = data;
    for (uint32_t slot = 0; slot < all->used; slot++) {
        lump *l = &all->next[slot];
        if (all->now[slot].left_s > 0) {
            *l = all->now[slot];
            lump_step(l, all->movers, all->adhesion_pa);
        } else {
            l->left_s = 0;
        }
    }
}

bool lumps_create(lumps *all, const wold_spoil_desc *desc)
{
    *all = (lumps){.capacity = desc->most_lumps, .adhesion_pa = desc->adhesion_pa};
    if (!all->capacity)
        return true;
    all->now = calloc(all->capacity, sizeof(lump));
    all->next = calloc(all->capacity, sizeof(lump));
    return all->now && all->next && worker_start(&all->worker, step_all, all, !desc->no_thread);
}

void lumps_free(lumps *all)
{
    worker_stop(&all->worker);
    free(all->now);
    free(all->next);
}

void lumps_collect(lumps *all)
{
    if (!worker_collect(&all->worker))
        return;
    lump *old = all->now;
    all->now = all->next;
    all->next = old;
    all->first_free = 0;
    while (all->used && all->now[all->used - 1].left_s <= 0)
        all->used--;
}

static lump *claim_slot(lumps *all)
{
    while (all->first_free < all->used && all->now[all->first_free].left_s > 0)
        all->first_free++;
    if (all->first_free == all->capacity) {
        all->next_replaced %= all->capacity;
        return &all->now[all->next_replaced++];
    }
    all->used = max_u32(all->used, all->first_free + 1);
    return &all->now[all->first_free];
}

lump *lumps_bear(lumps *all, const wold_piece *piece, chance *dice)
{
    if (!all->capacity)
        return NULL;
    lump *l = claim_slot(all);
    *l = (lump){.left_s = chance_between(dice, 12, 24),
                .state = WOLD_PIECE_MOVING,
                .serial = (uint32_t)++all->born,
                .position_m = dvec3_of(piece->position_m),
                .ground = NO_FOOTING,
                .velocity_m_per_s = dvec3_of_floats(piece->velocity_m_per_s),
                .radius_m = piece->radius_m,
                .wetness = piece->wetness};
    memcpy(l->color, piece->color, sizeof l->color);
    return l;
}

/* Ground changes fast only under a contact, and slumps slowly for a while after. Far from all
 * contacts its block may be asleep, and dear to read. */
static bool needs_ground(lump *l, uint64_t beat, const movers *m)
{
    const float calm_s = l->calm_s;
    l->calm_s = 0;
    if (l->state == WOLD_PIECE_CLINGING)
        return false;
    if (l->state == WOLD_PIECE_MOVING)
        return beat % 4 == 0 || !l->ground.known ||
               l->position_m.y <
                   l->ground.point_m.y + 0.3 + fabs(l->velocity_m_per_s.y) * m->step_s;
    if (sieve_next(&m->near, l->position_m, 0) < SIEVE_BOXES)
        return beat % 6 == 0;
    if (dvec3_length(l->velocity_m_per_s) > 0.01)
        return beat % 4 == 0;
    l->calm_s = calm_s + (float)m->step_s;
    return calm_s < 3 && beat % 32 == 0;
}

static void copy_ground(lump *l, wold_soil *soil)
{
    wold_soil_sample sample = wold_soil_sample_defaults();
    if (wold_soil_sample_at(soil, l->position_m.x, l->position_m.z, &sample))
        l->ground = (footing){{l->position_m.x, sample.y_m, l->position_m.z},
                              dvec3_of_floats(sample.normal),
                              sample.water_y_m,
                              true};
    else
        l->left_s = 0;
}

void lumps_post(lumps *all, wold_soil *soil, const movers *m)
{
    all->steps++;
    for (uint32_t slot = 0; slot < all->used; slot++)
        if (all->now[slot].left_s > 0 && needs_ground(&all->now[slot], all->steps + slot, m))
            copy_ground(&all->now[slot], soil);
    all->movers = m;
    if (all->used)
        worker_post(&all->worker);
}

uint32_t lumps_read(const lumps *all, wold_piece *pieces, uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < all->used; slot++) {
        const lump *l = &all->now[slot];
        if (l->left_s <= 0 || count++ >= capacity)
            continue;
        wold_piece *piece = &pieces[count - 1];
        *piece = (wold_piece){.radius_m = l->radius_m,
                              .wetness = l->wetness,
                              .state = l->state,
                              .contact_id = l->state == WOLD_PIECE_CLINGING ? l->wheel_id : 0};
        store_doubles(piece->position_m, l->position_m);
        store_floats(piece->velocity_m_per_s, l->velocity_m_per_s);
        memcpy(piece->color, l->color, sizeof piece->color);
    }
    return count;
}
