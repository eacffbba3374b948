/* Each lump and each clod is an instance, so one that lies still costs the scene nothing. */
#include "base/report.h"
#include "sim/spoil/spoil.h"

enum {
    MOST_SHADES = 256
};

typedef struct look {
    uint32_t serial; /* 0 for a slot that is free */
    stance place;    /* its axes are as long as its radii */
    const float *color;
    float wetness;
} look;

static wold_material_desc material_of_key(uint32_t key, const wold_texture grain[2])
{
    const double wetness = (key >> 24) / 4.0;
    double dry[3];
    for (uint32_t i = 0; i < 3; i++)
        dry[i] = pow((key >> 8 * i & 0xFF) / 63.0, 2);
    wold_material_desc desc = wold_material_defaults();
    desc.label = "spoil";
    /* The grain and the vertices' colours darken it again. */
    store_floats(desc.base_color, dvec3_scale(wetted(dvec3_of(dry), wetness), 1.5));
    for (size_t i = 0; i < 3; i++)
        desc.base_color[i] = fminf(desc.base_color[i], 1);
    desc.specular = 0.5F; /* for the pores, which are too small to be drawn */
    desc.base_color_map = wold_map_of(grain[0]);
    desc.normal_map = wold_map_of(grain[1]);
    desc.roughness = (float)mix_double(0.95, 0.38, ramp(wetness, 0.1, 0.8));
    return desc;
}

static uint32_t key_distance(uint32_t a, uint32_t b)
{
    uint32_t sum = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const int difference = (int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF);
        sum += (uint32_t)(difference * difference) * (shift == 24 ? 16 : 1);
    }
    return sum;
}

/* Once there are too many, the nearest has to do. */
static wold_result find_material(wold_spoil *spoil, const look *l, wold_material *material)
{
    array *shades = &spoil->shown.shades;
    uint32_t key = (uint32_t)lroundf(4 * l->wetness) << 24;
    for (uint32_t i = 0; i < 3; i++)
        key |= (uint32_t)lroundf(63 * sqrtf(l->color[i])) << 8 * i;
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < shades->count && least; i++) {
        const shade *known = array_at(shades, i);
        if (key_distance(known->key, key) < least) {
            least = key_distance(known->key, key);
            *material = known->material;
        }
    }
    if (!least || shades->count == MOST_SHADES)
        return WOLD_OK;
    if (!array_reserve(shades, shades->count + 1))
        return report_no_memory(&spoil->log);
    wold_renderer *renderer = wold_scene_renderer(spoil->shown.scene);
    if (!shades->count)
        TRY(rubble_grain_create(&spoil->log, renderer, spoil->shown.grain));
    const wold_material_desc desc = material_of_key(key, spoil->shown.grain);
    TRY(wold_material_create(renderer, &desc, material));
    *(shade *)array_push(shades) = (shade){key, *material};
    return WOLD_OK;
}

static wold_result create_instance(wold_spoil *spoil, wold_piece_kind kind, const look *l,
                                   shown_piece *piece)
{
    shown *s = &spoil->shown;
    const uint32_t shape = l->serial % RUBBLE_SHAPES;
    wold_mesh *mesh = &s->meshes[kind][shape];
    if (!mesh->generation)
        TRY(rubble_mesh_create(&spoil->log, wold_scene_renderer(s->scene), shape,
                               kind == WOLD_PIECE_LUMP ? 3 : 14, mesh));
    wold_instance_desc desc = wold_instance_defaults();
    desc.label = "spoil";
    desc.transform = piece->transform = transform_of(&l->place);
    desc.mesh = *mesh;
    desc.id = WOLD_SPOIL_ID; /* a handle's index would depend on what was shown before */
    desc.semantic_class = WOLD_CLASS_MUD;
    desc.shadowless = kind == WOLD_PIECE_LUMP; /* thousands would have every shadow map redrawn */
    TRY(find_material(spoil, l, &desc.material));
    TRY(wold_instance_create(s->scene, &desc, &piece->instance));
    piece->serial = l->serial;
    piece->wetness = l->wetness;
    return WOLD_OK;
}

static void remove_instance(wold_scene *scene, shown_piece *piece)
{
    if (piece->serial)
        wold_instance_destroy(scene, piece->instance);
    piece->serial = 0;
}

static bool same_transform(const wold_transform *a, const wold_transform *b)
{
    for (size_t i = 0; i < 9; i++)
        if (a->basis[i] != b->basis[i] || a->position_m[i % 3] != b->position_m[i % 3])
            return false;
    return true;
}

static wold_result show_piece(wold_spoil *spoil, wold_piece_kind kind, uint32_t slot, const look *l)
{
    shown_piece *piece = array_at(&spoil->shown.pieces[kind], slot);
    if (piece->serial != l->serial || piece->wetness != l->wetness)
        remove_instance(spoil->shown.scene, piece);
    if (!l->serial)
        return WOLD_OK;
    if (!piece->serial)
        return create_instance(spoil, kind, l, piece);
    const wold_transform transform = transform_of(&l->place);
    if (same_transform(&transform, &piece->transform))
        return WOLD_OK;
    piece->transform = transform;
    return wold_instance_move(spoil->shown.scene, piece->instance, &transform);
}

/* Along `normal`, keeping its volume. */
static void flatten(stance *place, dvec3 normal, double factor)
{
    for (size_t i = 0; i < 3; i++)
        place->axes[i] =
            dvec3_along(dvec3_scale(square_to(place->axes[i], normal), 1 / sqrt(factor)), normal,
                        factor * dvec3_dot(place->axes[i], normal));
}

/* At the end of its life it shrinks into the ground. `left` goes from 1 to 0. */
static void give_size(stance *place, double radius_m, double left, bool lies)
{
    const double size_m = radius_m * mix_double(lies ? 0.5 : 0.05, 1, left);
    for (size_t i = 0; i < 3; i++)
        place->axes[i] = dvec3_scale(place->axes[i], size_m);
    if (lies)
        place->center_m.y -= 1.3 * radius_m * (1 - left);
}

static void turn_axes(stance *place, dvec3 axis, double angle_rad)
{
    for (size_t i = 0; i < 3; i++)
        place->axes[i] = turned_about(place->axes[i], axis, angle_rad);
}

/* It is a step old, so it is carried on to where the wheels are now. */
static look look_of_lump(const wold_spoil *spoil, const lump *l)
{
    const double lag_s = lumps_lag_s(&spoil->lumps);
    look seen = {
        l->serial,
        {dvec3_along(l->position_m, l->velocity_m_per_s, lag_s), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        l->color,
        l->wetness};
    chance dice = {l->serial, 0};
    const dvec3 axis = chance_direction(&dice);
    turn_axes(&seen.place, axis, chance_between(&dice, 0, 2 * PI) + l->tumble_rad);
    const double squashed = mix_double(1, 0.6, l->wetness);
    uint32_t hint = l->wheel_hint;
    const mover *wheel =
        l->state == WOLD_PIECE_CLINGING ? movers_find(spoil->movers, l->wheel_id, &hint) : NULL;
    const bool lies = l->state == WOLD_PIECE_RESTING || l->state == WOLD_PIECE_FLOATING;
    if (wheel) {
        const double angle_rad = l->angle_rad + wheel->spin_rad_per_s * lag_s;
        seen.place.center_m = lump_on_wheel_m(l, wheel, angle_rad);
        turn_axes(&seen.place, wheel->place.axes[0], angle_rad);
        flatten(&seen.place, wheel_outwards(wheel, angle_rad), squashed);
    } else if (lies) {
        flatten(&seen.place, l->state == WOLD_PIECE_RESTING ? l->ground.normal : SKYWARDS,
                squashed);
    }
    give_size(&seen.place, l->radius_m, ramp(l->left_s, 0, LUMP_MERGING_S), lies);
    return seen;
}

static look look_of_clod(const clod *c)
{
    look seen = {c->serial, c->place, c->piece.color, c->piece.wetness};
    give_size(&seen.place, c->piece.radius_m, ramp(c->left_s, 0, CLOD_MERGING_S), true);
    return seen;
}

wold_result show_pieces(wold_spoil *spoil)
{
    const lumps *small = &spoil->lumps;
    array *pieces = spoil->shown.pieces;
    if (!array_resize(&pieces[WOLD_PIECE_LUMP],
                      max_u32(pieces[WOLD_PIECE_LUMP].count, small->used)) ||
        !array_resize(&pieces[WOLD_PIECE_CLOD], spoil->clods.capacity))
        return report_no_memory(&spoil->log);
    for (uint32_t slot = 0; slot < pieces[WOLD_PIECE_LUMP].count; slot++) {
        const bool alive = slot < small->used && small->now[slot].left_s > 0;
        const look seen = alive ? look_of_lump(spoil, &small->now[slot]) : (look){0};
        TRY(show_piece(spoil, WOLD_PIECE_LUMP, slot, &seen));
    }
    pieces[WOLD_PIECE_LUMP].count = small->used;
    for (uint32_t slot = 0; slot < spoil->clods.capacity; slot++) {
        const clod *c = &spoil->clods.all[slot];
        const look seen = c->left_s > 0 ? look_of_clod(c) : (look){0};
        TRY(show_piece(spoil, WOLD_PIECE_CLOD, slot, &seen));
    }
    return WOLD_OK;
}

void hide_pieces(wold_spoil *spoil)
{
    shown *s = &spoil->shown;
    wold_renderer *renderer = wold_scene_renderer(s->scene);
    for (size_t kind = 0; kind < COUNT_OF(s->pieces); kind++) {
        for (uint32_t slot = 0; slot < s->pieces[kind].count; slot++)
            remove_instance(s->scene, array_at(&s->pieces[kind], slot));
        for (size_t shape = 0; shape < RUBBLE_SHAPES; shape++)
            if (s->meshes[kind][shape].generation)
                wold_mesh_destroy(renderer, s->meshes[kind][shape]);
    }
    for (size_t i = 0; i < COUNT_OF(s->grain); i++)
        if (s->grain[i].generation)
            wold_texture_destroy(renderer, s->grain[i]);
    for (uint32_t i = 0; i < s->shades.count; i++)
        wold_material_destroy(renderer, ((const shade *)array_at(&s->shades, i))->material);
}
