/* Where tracks are at a time. */
#include "io/scene_file/tracks.h"

bool anchor_moves(const scene_anchor *anchor)
{
    const scene_track *track = anchor->track;
    return track && (track->moves || (anchor->has_joint && track->timeline.count > 0));
}

wold_transform anchor_frame(const scene_anchor *anchor, const wold_transform *placed)
{
    wold_transform frame = *placed;
    if (anchor->is_upright) {
        const double yaw_deg = atan2f(frame.basis[6], frame.basis[8]) / RADIANS_PER_DEGREE;
        vector scale;
        for (size_t i = 0; i < 3; i++)
            scale.at[i] = vector_length(vector_of_floats(frame.basis + 3 * i));
        frame = transform_from(placed->position_m, (double[]){0, yaw_deg, 0}, scale);
    }
    for (size_t i = 0; !anchor->is_scaled && i < 3; i++) {
        const vector axis = vector_of_floats(frame.basis + 3 * i);
        if (vector_has_direction(axis))
            floats_of(frame.basis + 3 * i, vector_unit(axis).at, 3);
    }
    return frame;
}

wold_transform anchor_frame_unposed(const scene_anchor *anchor, const wold_transform *object)
{
    const wold_transform placed =
        anchor->has_joint ? wold_transform_combine(object, &anchor->joint_at_start) : *object;
    return anchor_frame(anchor, &placed);
}

wold_transform anchor_frame_at_start(const scene_anchor *anchor)
{
    return anchor->track ? anchor_frame_unposed(anchor, &anchor->track->start)
                         : wold_transform_identity();
}

/* Turns +Z to `aim`, without rolling. */
static wold_transform facing(vector position, vector aim)
{
    const double pitch = -atan2(aim.at[1], hypot(aim.at[0], aim.at[2]));
    const double yaw = atan2(aim.at[0], aim.at[2]);
    const double rotation_deg[3] = {pitch / RADIANS_PER_DEGREE, yaw / RADIANS_PER_DEGREE, 0};
    return transform_from(position.at, rotation_deg, (vector){{1, 1, 1}});
}

wold_transform track_frame(const scene_track *track, const wold_transform *base, double time_s)
{
    const path_place place = path_at(&track->path, time_s);
    const bool is_aimed = vector_has_direction(place.aim);
    wold_transform own = transform_from(is_aimed ? NULL : place.position.at, place.rotation_deg.at,
                                        vector_of(track->settings->scale));
    if (is_aimed) {
        const wold_transform turned = facing(place.position, place.aim);
        own = wold_transform_combine(&turned, &own);
    }
    wold_transform tilted = own;
    if (track->path.ground && track->settings->align > 0 &&
        wold_heightfield_snap(track->path.ground, (float)track->settings->align, &tilted))
        memcpy(own.basis, tilted.basis, sizeof own.basis);
    return track->anchor.track ? wold_transform_combine(base, &own) : own;
}

vector direction_in(const wold_transform *base, vector direction)
{
    const vector turned = transform_direction(base, direction);
    return vector_unit(vector_has_direction(turned) ? turned : direction);
}

void pointer_aim_light(const scene_pointer *pointer, const light_settings *settings,
                       const wold_transform *base, double time_s, wold_light_desc *light)
{
    const path_place place = path_at(&pointer->path, time_s);
    memcpy(light->position_m, transform_point(base, place.position).at, sizeof light->position_m);
    if (light->type == WOLD_LIGHT_POINT)
        return;
    const vector direction = path_direction(&place, vector_of(settings->direction));
    floats_of(light->direction, direction_in(base, direction).at, 3);
}
