/* The lives of clods. clod_bodies.c moves them. */
#include "sim/spoil/clod_bodies.h"

#include <stdlib.h>

bool clods_create(clods *c, uint32_t capacity)
{
    *c = (clods){0};
    if (!capacity || !clod_bodies_exist())
        return true;
    c->all = calloc(capacity, sizeof *c->all);
    c->bodies = clod_bodies_create(capacity);
    c->capacity = capacity;
    return c->all && c->bodies;
}

void clods_free(clods *c)
{
    clod_bodies_destroy(c->bodies);
    free(c->all);
}

clod *clods_bear(clods *c, const wold_piece *piece, double life_s, chance *dice)
{
    if (c->count == c->capacity)
        return NULL;
    uint32_t slot = 0;
    while (c->all[slot].left_s > 0)
        slot++;
    clod *born = &c->all[slot];
    *born = (clod){.left_s = life_s, .serial = (uint32_t)++c->born, .piece = *piece};
    born->piece.state = WOLD_PIECE_MOVING;
    born->piece.contact_id = 0;
    const dvec3 first = chance_direction(dice);
    const dvec3 second = dvec3_unit(square_to(chance_direction(dice), first));
    born->place =
        (stance){dvec3_of(piece->position_m), {first, second, dvec3_cross(first, second)}};
    const double tumble_rad_per_s =
        fmin(3 * dvec3_length(dvec3_of_floats(piece->velocity_m_per_s)), 10);
    clod_bodies_add(c->bodies, slot, born, dvec3_scale(chance_direction(dice), tumble_rad_per_s));
    c->count++;
    return born;
}

static void remove_clod(clods *c, uint32_t slot)
{
    clod_bodies_remove(c->bodies, slot);
    c->all[slot].left_s = 0;
    c->count--;
}

/* From within the whole, and on its way out. */
static wold_piece part_of(const wold_piece *whole, double volume_m3, chance *dice)
{
    wold_piece part = *whole;
    part.radius_m = (float)ball_radius_m(volume_m3);
    dvec3 way = chance_direction(dice);
    way.y = 0.5 * fabs(way.y);
    store_doubles(part.position_m,
                  dvec3_along(dvec3_of(whole->position_m), way, 0.8 * whole->radius_m));
    store_floats(part.velocity_m_per_s, dvec3_scale(way, chance_between(dice, 0.8, 2.2)));
    return part;
}

/* Into pairs of a larger and a smaller lump. */
static void crumble(const wold_piece *whole, double volume_m3, lumps *crumbs, chance *dice)
{
    const double fewest = volume_m3 / ball_m3(LARGEST_LUMP_M);
    const uint32_t pairs = (uint32_t)ceil(fmax(fmin(volume_m3 / ball_m3(0.032), 20), fewest));
    for (uint32_t i = 0; i < pairs; i++) {
        const double share = chance_between(dice, 0.1, 0.5);
        const wold_piece smaller = part_of(whole, volume_m3 / pairs * share, dice);
        const wold_piece larger = part_of(whole, volume_m3 / pairs * (1 - share), dice);
        lumps_bear(crumbs, &smaller, dice);
        lumps_bear(crumbs, &larger, dice);
    }
}

static void break_clod(clods *c, uint32_t slot, lumps *crumbs, chance *dice)
{
    static const double shares[] = {0.3, 0.2, 0.12};
    const wold_piece whole = c->all[slot].piece;
    remove_clod(c, slot);
    c->broken++;
    double left_m3 = ball_m3(whole.radius_m);
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        const wold_piece part = part_of(&whole, shares[i] * ball_m3(whole.radius_m), dice);
        clod *born = part.radius_m >= LEAST_CLOD_M ? clods_bear(c, &part, CLOD_LIFE_S, dice) : NULL;
        if (born) {
            born->immune_s = 0.5;
            left_m3 -= ball_m3(part.radius_m);
        }
    }
    crumble(&whole, left_m3, crumbs, dice);
}

void clods_step(clods *c, wold_soil *soil, const movers *m, lumps *crumbs, chance *dice)
{
    if (!c->count)
        return;
    clod_bodies_step(c, soil, m);
    for (uint32_t slot = 0; slot < c->capacity; slot++) {
        clod *one = &c->all[slot];
        if (one->left_s <= 0)
            continue;
        one->immune_s -= m->step_s;
        one->left_s -= m->step_s;
        if (one->left_s <= 0)
            remove_clod(c, slot);
        else if (one->crushed)
            break_clod(c, slot, crumbs, dice);
    }
}

uint32_t clods_read(const clods *c, wold_piece *pieces, uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < c->capacity && count < capacity; slot++)
        if (c->all[slot].left_s > 0)
            pieces[count++] = c->all[slot].piece;
    return c->count;
}
