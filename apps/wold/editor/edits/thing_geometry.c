#include "thing_geometry.h"

#include <math.h>

#define DEGREES_PER_RADIAN 57.29577951308232
#define UNSEEN_TURN_RAD 8e-5 /* just under half of a hundredth of a degree */

static double dot(triple a, triple b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static triple cross(triple a, triple b)
{
    return (triple){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

double triple_length(triple a)
{
    return sqrt(dot(a, a));
}

triple triple_unit(triple a)
{
    const double length = triple_length(a);
    return length > 0 ? triple_add((triple){{0}}, a, 1 / length) : a;
}

triple frame_axis(const wold_transform *frame, size_t axis)
{
    const float *column = frame->basis + 3 * axis;
    return (triple){{column[0], column[1], column[2]}};
}

triple frame_direction(const wold_transform *frame, triple direction)
{
    triple turned = {{0}};
    for (size_t i = 0; i < 3; i++)
        turned = triple_add(turned, frame_axis(frame, i), direction.at[i]);
    return turned;
}

triple frame_point(const wold_transform *frame, triple point)
{
    return triple_add(triple_of(frame->position_m), frame_direction(frame, point), 1);
}

wold_transform frame_scaled(const wold_transform *frame, triple scale)
{
    wold_transform scaled = *frame;
    for (size_t i = 0; i < 9; i++)
        scaled.basis[i] = (float)(scaled.basis[i] * scale.at[i / 3]);
    return scaled;
}

static double volume_of(const wold_transform *frame)
{
    return dot(frame_axis(frame, 0), cross(frame_axis(frame, 1), frame_axis(frame, 2)));
}

bool frame_mirrors(const wold_transform *frame)
{
    return volume_of(frame) < 0;
}

wold_transform frame_within(const wold_transform *frame, const wold_transform *placed)
{
    const triple offset_m =
        triple_add(triple_of(placed->position_m), triple_of(frame->position_m), -1);
    const double volume = volume_of(frame);
    wold_transform seen;
    for (size_t row = 0; row < 3; row++) {
        const triple across =
            cross(frame_axis(frame, (row + 1) % 3), frame_axis(frame, (row + 2) % 3));
        seen.position_m[row] = dot(across, offset_m) / volume;
        for (size_t column = 0; column < 3; column++)
            seen.basis[3 * column + row] =
                (float)(dot(across, frame_axis(placed, column)) / volume);
    }
    return seen;
}

wold_transform frame_split(const wold_transform *frame, triple usual_scale, triple *scale)
{
    for (size_t i = 0; i < 3; i++)
        scale->at[i] = copysign(triple_length(frame_axis(frame, i)), usual_scale.at[i]);
    if (frame_mirrors(frame) != (scale->at[0] * scale->at[1] * scale->at[2] < 0))
        scale->at[0] = -scale->at[0];

    /* Squared up, since a carrier that is stretched shears what it carries. */
    triple axes[3];
    axes[0] = triple_add((triple){{0}}, frame_axis(frame, 0), 1 / scale->at[0]);
    axes[1] = triple_add((triple){{0}}, frame_axis(frame, 1), 1 / scale->at[1]);
    axes[2] = triple_unit(cross(axes[0], axes[1]));
    axes[1] = cross(axes[2], axes[0]);
    wold_transform turn = wold_transform_identity();
    for (size_t i = 0; i < 9; i++)
        turn.basis[i] = (float)axes[i / 3].at[i % 3];
    return turn;
}

wold_transform turn_of_angles(triple angles_deg)
{
    float within_a_turn_deg[3];
    for (size_t i = 0; i < 3; i++)
        within_a_turn_deg[i] = (float)fmod(angles_deg.at[i], 360);
    return wold_transform_make(NULL, within_a_turn_deg, NULL);
}

wold_transform turn_of_heading(double heading_deg)
{
    return turn_of_angles((triple){{0, heading_deg, 0}});
}

wold_transform turn_facing(triple direction)
{
    const double *along = direction.at, level = hypot(along[0], along[2]);
    const bool is_plumb = level <= UNSEEN_TURN_RAD * fabs(along[1]);
    return turn_of_angles(
        (triple){{atan2(along[1], level) * DEGREES_PER_RADIAN,
                  is_plumb ? 0 : atan2(-along[0], -along[2]) * DEGREES_PER_RADIAN, 0}});
}

wold_transform turn_between(const wold_transform *from, const wold_transform *to)
{
    const wold_transform unturned = wold_transform_identity();
    const wold_transform back = frame_within(from, &unturned);
    return wold_transform_combine(to, &back);
}

bool turn_is_none(const wold_transform *turn)
{
    for (size_t i = 0; i < 9; i++)
        if (fabs(turn->basis[i] - (i % 4 == 0 ? 1.0 : 0.0)) > UNSEEN_TURN_RAD)
            return false;
    return true;
}

double turn_heading_deg(const wold_transform *turn)
{
    const float *m = turn->basis;
    return atan2((double)m[6] - m[2], (double)m[0] + m[8]) * DEGREES_PER_RADIAN;
}

static triple angles_with_roll(const wold_transform *turn, double roll_deg, triple near_deg)
{
    const wold_transform roll = turn_of_angles((triple){{0, 0, roll_deg}});
    const wold_transform rest = frame_within(&roll, turn);
    const triple x = frame_axis(&rest, 0), y = frame_axis(&rest, 1), z = frame_axis(&rest, 2);
    triple angles_deg = {{atan2(-z.at[1], y.at[1]) * DEGREES_PER_RADIAN,
                          atan2(-x.at[2], x.at[0]) * DEGREES_PER_RADIAN, roll_deg}};
    for (size_t i = 0; i < 3; i++)
        angles_deg.at[i] = near_deg.at[i] + remainder(angles_deg.at[i] - near_deg.at[i], 360);
    return angles_deg;
}

triple turn_angles_deg(const wold_transform *turn, triple near_deg)
{
    /* Around a quarter turn about Y, the angle about Z is free, or noise: so it stays if it can. */
    const triple x = frame_axis(turn, 0);
    const double usual_rad = near_deg.at[2] / DEGREES_PER_RADIAN;
    if (fabs(x.at[1] * cos(usual_rad) - x.at[0] * sin(usual_rad)) < UNSEEN_TURN_RAD)
        return angles_with_roll(turn, near_deg.at[2], near_deg);
    const double roll_deg = atan2(x.at[1], x.at[0]) * DEGREES_PER_RADIAN;
    const triple one = angles_with_roll(turn, roll_deg, near_deg);
    const triple other = angles_with_roll(turn, roll_deg + 180, near_deg);
    return triple_length(triple_add(one, near_deg, -1)) <=
                   triple_length(triple_add(other, near_deg, -1))
               ? one
               : other;
}

double ground_y_under(const wold_heightfield *ground, triple point_m)
{
    if (!ground)
        return 0;
    const wold_heightfield_info *grid = wold_heightfield_get_info(ground);
    const uint32_t vertices[2] = {grid->width, grid->height};
    const double inset_m = 1e-6; /* against rounding */
    double within_m[2], y_m;
    for (size_t i = 0; i < 2; i++) {
        const double half_m = (vertices[i] - 1) * grid->cell_m[i] / 2 - inset_m;
        const double middle_m = grid->center_m[2 * i];
        within_m[i] = fmin(fmax(point_m.at[2 * i], middle_m - half_m), middle_m + half_m);
    }
    return wold_heightfield_height(ground, within_m[0], within_m[1], &y_m) ? y_m : grid->low_m;
}

triple above_ground(const wold_heightfield *ground, triple point_m, double times)
{
    point_m.at[1] += times * ground_y_under(ground, point_m);
    return point_m;
}
