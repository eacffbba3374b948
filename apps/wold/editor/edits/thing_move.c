/* Writes a pose into the keys that an entry already uses for it. */
#include <math.h>

#include "thing_references.h"
#include "thing_stance.h"

#define NEAREST_LOOK_M 5.0 /* for a millimetre to be about a hundredth of a degree */

static const triple zero = {{0, 0, 0}}, ones = {{1, 1, 1}};

/* From a stance to the wanted one, in the frame of what carries it. */
typedef struct motion {
    const stance *from;
    triple shift_m;
    bool is_turned;
    wold_transform turn;
    double heading_deg; /* the part of the turn that a path takes, so that it stays level */
} motion;

static triple carry(const motion *m, triple point_m)
{
    if (m->is_turned) {
        const wold_transform heading = turn_of_heading(m->heading_deg);
        const triple pivot_m = m->from->position_m;
        point_m =
            triple_add(pivot_m, frame_direction(&heading, triple_add(point_m, pivot_m, -1)), 1);
    }
    return triple_add(point_m, m->shift_m, 1);
}

static bool put_position(json_t *holder, const motion *m, size_t count)
{
    return entry_put_triple(holder, "position", count,
                            carry(m, entry_triple(holder, "position", zero)), zero, ROUND_LENGTH);
}

/* Keeps it in the same direction from `eye_m`, but for the turn. */
static bool put_look_at(json_t *holder, const motion *m, triple eye_m, triple look_at_m)
{
    const wold_heightfield *ground = m->from->ground;
    triple sight_m =
        triple_add(above_ground(ground, look_at_m, 1), above_ground(ground, eye_m, 1), -1);
    if (m->is_turned) {
        sight_m = frame_direction(&m->turn, sight_m);
        if (triple_length(sight_m) < NEAREST_LOOK_M && !entry_has(holder, "time"))
            sight_m = triple_add(zero, triple_unit(sight_m), NEAREST_LOOK_M);
    }
    const triple moved_m = triple_add(above_ground(ground, carry(m, eye_m), 1), sight_m, 1);
    return entry_put_triple(holder, "look_at", 3, above_ground(ground, moved_m, -1), look_at_m,
                            ROUND_LENGTH);
}

/* The angles of a path's keys keep their whole turns, which make it spin. */
static bool put_rotation(json_t *holder, const motion *m, bool keeps_turns)
{
    const triple was_deg = entry_triple(holder, "rotation", zero);
    const wold_transform was = turn_of_angles(was_deg);
    const wold_transform turn = wold_transform_combine(&m->turn, &was);
    triple angles_deg =
        turn_angles_deg(&turn, triple_add(was_deg, (triple){{0, m->heading_deg, 0}}, 1));
    for (size_t i = 0; !keeps_turns && i < 3; i++)
        if (rounding_shows(ROUND_ANGLE, was_deg.at[i], angles_deg.at[i]))
            angles_deg.at[i] = remainder(angles_deg.at[i], 360);
    return entry_put_triple(holder, "rotation", 3, angles_deg, zero, ROUND_ANGLE);
}

static bool put_direction(json_t *light, const motion *m)
{
    const triple down = {{0, -1, 0}};
    triple direction =
        triple_unit(frame_direction(&m->turn, entry_triple(light, "direction", down)));
    for (size_t i = 0; i < 3; i++)
        direction.at[i] = round(direction.at[i] * 1e5) / 1e5;
    return entry_put_triple(light, "direction", 3, direction, down, ROUND_FACTOR);
}

static bool move_in_space(json_t *entry, thing_kind kind, const motion *m)
{
    const json_t *keys = entry_path_keys(entry);
    const size_t key_count = json_array_size(keys);
    const size_t turned_keys = entry_count_keys_with(entry, "rotation");
    const bool points = entry_points(kind, entry), faces = entry_faces_its_way(entry);
    const bool rotates =
        m->is_turned && !faces && (points || !m->from->looks_at) && (points || kind != THING_LIGHT);
    const triple position_m = entry_triple(entry, "position", zero);
    bool uses_own_look = key_count == 0 || entry_has(entry, "look_at"), is_put = true;

    for (size_t i = 0; is_put && i < key_count; i++) {
        json_t *key = json_array_get(keys, i);
        const bool looks = entry_has(key, "look_at");
        if (looks)
            is_put = put_look_at(key, m, entry_triple(key, "position", position_m),
                                 entry_triple(key, "look_at", zero));
        else if (rotates && (entry_has(key, "rotation") || (kind == THING_LIGHT && turned_keys)))
            is_put = put_rotation(key, m, true);
        uses_own_look |= !looks && !faces && !entry_has(key, "rotation");
        is_put = is_put && (!entry_has(key, "position") || put_position(key, m, 3));
    }
    const bool uses_own_position = key_count == 0 || entry_has(entry, "position") ||
                                   entry_count_keys_with(entry, "position") < key_count;
    if (!is_put || (uses_own_position && !put_position(entry, m, 3)))
        return false;
    if (kind == THING_CAMERA)
        return m->from->watches || !uses_own_look ||
               put_look_at(entry, m, m->from->position_m, m->from->look_at_m);
    if (!rotates)
        return true;
    if (kind == THING_LIGHT)
        return turned_keys > 0 || put_direction(entry, m);
    return (key_count > 0 && turned_keys == key_count) || put_rotation(entry, m, key_count > 0);
}

static bool move_on_map(json_t *entry, thing_kind kind, const motion *m)
{
    const json_t *points = entry_points_list(entry);
    for (size_t i = 0; i < json_array_size(points); i++) {
        json_t *point = json_array_get(points, i);
        if (!list_put_triple(point, carry(m, value_triple(point, zero)), ROUND_LENGTH))
            return false;
    }
    if (kind == THING_ROAD)
        return true;
    const double heading_deg = remainder(turn_heading_deg(&m->from->turn) + m->heading_deg, 360);
    return put_position(entry, m, 2) &&
           (!m->is_turned || entry_put_number(entry, "rotation", heading_deg,
                                              vehicle_route_heading_deg(entry), ROUND_ANGLE));
}

/* Parts that are `scaled` go by their carrier's `scale`, and not by its size. */
static bool is_not_scaled_part(document *doc, const reference *r, void *user)
{
    const thing *carrier = user;
    return r->role != REFERENCE_ATTACH || r->target.kind != carrier->kind ||
           r->target.index != carrier->index ||
           !entry_is_on(json_object_get(thing_entry(doc, r->owner), "attach"), "scaled");
}

static bool put_extent(document *doc, thing which, json_t *entry, const sizing *was, triple extent)
{
    triple size, factor;
    bool differs = false, is_mirrored = false;
    for (size_t i = 0; i < 3; i++) {
        size.at[i] = fabs(extent.at[i] / was->factor.at[i]) / was->size_times;
        factor.at[i] = extent.at[i] / was->size.at[i];
        is_mirrored |= factor.at[i] * was->factor.at[i] < 0;
    }
    /* What is flat has no thickness to change, so that follows the rest. */
    if (was->size_count == 2)
        factor.at[1] = was->factor.at[1];
    for (size_t i = 0; i < 3; i++)
        differs |= rounding_shows(ROUND_FACTOR, was->factor.at[i], factor.at[i]);
    if (!differs || (!was->size_key && !was->factor_key))
        return true;

    const rounding how = which.kind == THING_EMITTER ? ROUND_FACTOR : ROUND_SIZE;
    const bool is_even = !rounding_shows(how, size.at[0], size.at[1]) &&
                         !rounding_shows(how, size.at[0], size.at[2]);
    const bool fits_size = was->size_key && (was->size_count > 1 || is_even) && !is_mirrored &&
                           (which.kind == THING_EMITTER || !entry_has(entry, "scale"));
    if (was->factor_key && !(fits_size && references_visit(doc, is_not_scaled_part, &which)))
        return entry_put_triple(entry, was->factor_key, 3, factor, ones, ROUND_FACTOR);
    return was->size_count == 1 ? entry_put_number(entry, was->size_key, size.at[0], 1, how)
                                : entry_put_triple(entry, was->size_key, was->size_count, size,
                                                   was->unstated_size, how);
}

static bool is_usable(const wold_transform *transform)
{
    for (size_t i = 0; i < 3; i++) {
        const double length = triple_length(frame_axis(transform, i));
        if (!isfinite(transform->position_m[i]) || !isfinite(length) || length == 0)
            return false;
    }
    return true;
}

static motion motion_to(const json_t *entry, thing_kind kind, const stance *from, triple position_m,
                        wold_transform turn)
{
    motion m = {.from = from,
                .shift_m =
                    triple_add(above_ground(from->ground, position_m, -1), from->position_m, -1)};
    if (from->is_flat)
        m.shift_m.at[1] = 0;
    /* So that all of a path's points move alike. */
    for (size_t i = 0; (entry_path_keys(entry) || entry_points_list(entry)) && i < 3; i++)
        m.shift_m.at[i] = round(m.shift_m.at[i] * 1000) / 1000;

    const bool points = entry_points(kind, entry);
    if (points)
        turn = turn_facing(triple_add(zero, frame_axis(&turn, 2), -1));
    m.turn = turn_between(&from->turn, &turn);
    m.heading_deg = turn_heading_deg(&m.turn);
    if (!thing_kind_describe(kind)->turns[0] || entry_faces_its_way(entry) ||
        (from->ground && from->align > 0) || (from->looks_at && !points))
        m.turn = turn_of_heading(m.heading_deg);
    m.is_turned = !turn_is_none(&m.turn) && !from->watches && (points || kind != THING_LIGHT);
    return m;
}

bool thing_refuse_placeless(document *doc, thing which)
{
    char label[THING_NAME_BYTES];
    thing_label(doc, which, label, sizeof label);
    return document_refuse(doc, "\"%s\" has no place of its own in the world", label);
}

bool thing_set_pose(document *doc, thing which, double time_s, const wold_transform *transform)
{
    stance from;
    if (!thing_require(doc, which))
        return false;
    if (!stance_read(doc, which, time_s, &from))
        return thing_refuse_placeless(doc, which);
    const wold_transform wanted = frame_within(&from.base, transform);
    triple extent;
    const wold_transform turn = frame_split(&wanted, from.sizing.factor, &extent);
    if (!is_usable(&wanted) || !is_usable(&turn))
        return document_refuse(doc, "a pose must be finite, and must not be flat");

    json_t *entry = entry_copy(thing_entry(doc, which));
    const motion m = motion_to(entry, which.kind, &from, triple_of(wanted.position_m), turn);
    const bool is_put =
        entry &&
        (thing_kind_describe(which.kind)->turns[0] ? move_in_space(entry, which.kind, &m)
                                                   : move_on_map(entry, which.kind, &m)) &&
        put_extent(doc, which, entry, &from.sizing, extent);
    if (!is_put) {
        json_decref(entry);
        return document_lacks_memory(doc);
    }
    things_begin_edit(doc, "Move", &which, 1);
    return document_finish(doc, thing_replace_entry(doc, which, entry));
}
