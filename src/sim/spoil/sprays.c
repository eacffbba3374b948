#include "sim/spoil/sprays.h"

static bool is_spraying(const mover *wheel)
{
    for (spray_kind kind = 0; wheel->is_wheel && kind < SPRAY_KINDS; kind++)
        if (jet_flow(wheel, kind) > 0)
            return true;
    return false;
}

static bool is_quiet(const spray *s)
{
    for (spray_kind kind = 0; kind < SPRAY_KINDS; kind++)
        if (s->quiet_keys[kind] < SPRAY_KEYS)
            return false;
    return true;
}

static bool give_spray(array *sprays, const mover *wheel)
{
    spray *given = NULL;
    for (uint32_t i = 0; i < sprays->count; i++) {
        spray *s = array_at(sprays, i);
        if (s->wheel_id == wheel->id)
            return true;
        if (!given && is_quiet(s))
            given = s;
    }
    if (!given && sprays->count == MOST_SPRAYS)
        return true;
    given = given ? given : array_push(sprays);
    if (!given)
        return false;
    given->wheel_id = wheel->id;
    given->color = wheel->color;
    given->wetness = wheel->wetness;
    for (spray_kind kind = 0; kind < SPRAY_KINDS; kind++)
        given->quiet_keys[kind] = SPRAY_KEYS;
    given->quiet_keys[SPRAY_MUD] =
        SPRAY_KEYS - 1; /* so it is not given away before its first key */
    return true;
}

static void add_key(spray *s, const mover *wheel, double time_s, chance *dice)
{
    /* Without its wheel, it stays where it was. */
    spray_key key = s->keys[(s->keyed.added + SPRAY_KEYS - 1) % SPRAY_KEYS];
    key.time_s = time_s;
    for (spray_kind kind = 0; kind < SPRAY_KINDS; kind++) {
        key.flows[kind] = wheel ? (float)jet_flow(wheel, kind) : 0;
        s->quiet_keys[kind] =
            key.flows[kind] > 0 ? 0 : min_u32(s->quiet_keys[kind] + 1, SPRAY_KEYS);
        /* One that does not flow is still glided to and from, so it must be near. */
        if (wheel)
            key.launches[kind] = key.flows[kind] > 0 ? jet_launch(wheel, kind, dice)
                                                     : jet_launch_at(wheel, 0.5, 0.5);
    }
    if (wheel) {
        key.jumps = dvec3_length(dvec3_subtract(wheel->place.center_m, key.place.center_m)) > 4;
        key.place = wheel->place;
        key.width_m = (float)(2 * wheel->half_m.x);
        /* All that is in the air has one colour, so that must not jump. */
        s->color = blended(s->color, wheel->color, 0.05);
        s->wetness = mix_double(s->wetness, wheel->wetness, 0.05);
    }
    s->keys[tally_add(&s->keyed, SPRAY_KEYS)] = key;
}

bool sprays_step(array *sprays, const movers *m, const marks *clock, chance *dice)
{
    if (!marks_on_beat(clock, m->step_s, SPRAY_KEYS_PER_S))
        return true;
    bool had_memory = true;
    for (uint32_t i = 0; i < m->count; i++)
        if (is_spraying(&m->all[i]))
            had_memory &= give_spray(sprays, &m->all[i]);
    for (uint32_t i = 0; i < sprays->count; i++) {
        spray *s = array_at(sprays, i);
        const mover *wheel = movers_find(m, s->wheel_id, &s->wheel_hint);
        wheel = wheel && wheel->is_wheel ? wheel : NULL;
        if (!is_quiet(s) || (wheel && is_spraying(wheel)))
            add_key(s, wheel, clock->time_s, dice);
    }
    return had_memory;
}
