/* A wheel has an emitter for each kind that it has lately sprayed. */
#include "base/report.h"
#include "sim/spoil/spoil.h"

static void remove_emitter(wold_scene *scene, wold_emitter *emitter)
{
    if (emitter->generation)
        wold_emitter_destroy(scene, *emitter);
    *emitter = (wold_emitter){0};
}

/* It has always run, so its particles have the same numbers whenever it is made. */
static wold_result create_emitter(wold_spoil *spoil, uint32_t index, spray_kind kind,
                                  wold_emitter *emitter)
{
    static const wold_ready_effect ready[SPRAY_KINDS] = {WOLD_EFFECT_MUD_SPRAY, WOLD_EFFECT_DUST,
                                                         WOLD_EFFECT_WATER_SPRAY};
    shown *s = &spoil->shown;
    if (!s->effects[kind].generation)
        TRY(wold_effect_create_ready(wold_scene_renderer(s->scene), ready[kind],
                                     &s->effects[kind]));
    wold_emitter_desc desc = wold_emitter_defaults();
    desc.label = "spoil";
    desc.effect = s->effects[kind];
    desc.seed = hash_words(spoil->dice.seed, index, kind);
    desc.prewarm = true;
    desc.density = kind == SPRAY_DUST ? 1.5F : 1;
    TRY(wold_emitter_create(s->scene, &desc, emitter));
    wold_emitter_key silent = wold_emitter_key_defaults();
    silent.time_s = -WOLD_MAX_EMITTER_TIME_S;
    silent.flow = 0;
    const wold_result result = wold_emitter_move(s->scene, *emitter, &silent);
    if (result != WOLD_OK)
        remove_emitter(s->scene, emitter);
    return result;
}

static wold_emitter_key emitter_key_of(const spray_key *key, spray_kind kind, double ahead_s)
{
    stance place = key->place;
    place.center_m = key->launches[kind].position_m;
    if (kind != SPRAY_DUST)
        place.axes[0] = dvec3_scale(place.axes[0], key->width_m);
    dvec3 velocity_m_per_s = key->launches[kind].velocity_m_per_s;
    velocity_m_per_s =
        dvec3_scale(velocity_m_per_s, 1e3 / fmax(dvec3_length(velocity_m_per_s), 1e3));
    wold_emitter_key made = wold_emitter_key_defaults();
    made.time_s = key->time_s + ahead_s;
    made.transform = transform_of(&place);
    store_floats(made.velocity_m_per_s, velocity_m_per_s);
    made.flow = key->flows[kind];
    made.jumps = key->jumps;
    return made;
}

static dvec3 tint_of(const spray *s, spray_kind kind)
{
    if (kind == SPRAY_MUD) /* a sprite has no gloss, and is lighter for that */
        return wetted(s->color, 0.6 * s->wetness);
    if (kind == SPRAY_WATER)
        return blended(s->color, (dvec3){0.8, 0.8, 0.8}, 0.55);
    /* Fine grains are paler than their soil, and the effect is sandy already. */
    return (dvec3){sqrt(s->color.x) / 0.85, sqrt(s->color.y) / 0.72, sqrt(s->color.z) / 0.58};
}

static wold_result show_spray(wold_spoil *spoil, uint32_t index, spray_kind kind, bool anew)
{
    wold_scene *scene = spoil->shown.scene;
    spray *s = array_at(&spoil->sprays, index);
    wold_emitter *emitter = &s->emitters[kind];
    const bool quiet = s->quiet_keys[kind] == SPRAY_KEYS;
    if (anew || quiet)
        remove_emitter(scene, emitter);
    if (quiet)
        return WOLD_OK;
    uint64_t next = s->keyed.shown;
    if (!emitter->generation) {
        TRY(create_emitter(spoil, index, kind, emitter));
        next = s->keyed.added > SPRAY_KEYS ? s->keyed.added - SPRAY_KEYS : 0;
    }
    for (; next < s->keyed.added; next++) {
        const wold_emitter_key key =
            emitter_key_of(&s->keys[next % SPRAY_KEYS], kind, spoil->shown.ahead_s);
        TRY(wold_emitter_move(scene, *emitter, &key));
    }
    float color[3];
    store_floats(color, tint_of(s, kind));
    return wold_emitter_tint(scene, *emitter, color, (const float[3]){1, 1, 1});
}

wold_result show_sprays(wold_spoil *spoil, bool anew)
{
    for (uint32_t index = 0; index < spoil->sprays.count; index++) {
        for (spray_kind kind = 0; kind < SPRAY_KINDS; kind++)
            TRY(show_spray(spoil, index, kind, anew));
        spray *s = array_at(&spoil->sprays, index);
        s->keyed.shown = s->keyed.added;
    }
    return WOLD_OK;
}

void hide_sprays(wold_spoil *spoil)
{
    shown *s = &spoil->shown;
    for (spray_kind kind = 0; kind < SPRAY_KINDS; kind++) {
        for (uint32_t index = 0; index < spoil->sprays.count; index++)
            remove_emitter(s->scene, &((spray *)array_at(&spoil->sprays, index))->emitters[kind]);
        if (s->effects[kind].generation)
            wold_effect_destroy(wold_scene_renderer(s->scene), s->effects[kind]);
    }
}
