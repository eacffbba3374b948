/* Points in doubles, as a world may be 1,000 km wide, and the turns that a scene file writes as
 * angles. A turn is a transform with neither position nor scale. */
#ifndef WOLD_EDITOR_THING_GEOMETRY_H
#define WOLD_EDITOR_THING_GEOMETRY_H

#include <wold/heightfield.h>

typedef struct triple {
    double at[3];
} triple;

static inline triple triple_of(const double xyz[3])
{
    return (triple){{xyz[0], xyz[1], xyz[2]}};
}

/* a + b * times */
static inline triple triple_add(triple a, triple b, double times)
{
    return (triple){
        {a.at[0] + b.at[0] * times, a.at[1] + b.at[1] * times, a.at[2] + b.at[2] * times}};
}

double triple_length(triple a);
triple triple_unit(triple a);

triple frame_axis(const wold_transform *frame, size_t axis);
triple frame_direction(const wold_transform *frame, triple direction);
triple frame_point(const wold_transform *frame, triple point);
wold_transform frame_scaled(const wold_transform *frame, triple scale);
bool frame_mirrors(const wold_transform *frame);

/* `placed`, as it is seen from `frame`. Not finite if `frame` is flat. */
wold_transform frame_within(const wold_transform *frame, const wold_transform *placed);

/* The turn of `frame`, and its scale. That has the signs of `usual_scale`, unless it has been
 * mirrored since. */
wold_transform frame_split(const wold_transform *frame, triple usual_scale, triple *scale);

wold_transform turn_of_angles(triple angles_deg);
wold_transform turn_of_heading(double heading_deg);

/* Points -Z along `direction`, without rolling. */
wold_transform turn_facing(triple direction);

/* What must follow `from` to give `to`. */
wold_transform turn_between(const wold_transform *from, const wold_transform *to);

/* Whether it would be written as no turn. */
bool turn_is_none(const wold_transform *turn);

/* The part of it that is about +Y. A tilt about any level axis does not change that. */
double turn_heading_deg(const wold_transform *turn);

/* Of all the angles that give it, those nearest to `near_deg`. */
triple turn_angles_deg(const wold_transform *turn, triple near_deg);

/* The ground's y under a point, as a scene file counts it: beyond the edge it is the edge's. 0 if
 * `ground` is null. */
double ground_y_under(const wold_heightfield *ground, triple point_m);

/* Adds that so many times: 1 makes a height above the ground the world's y, and -1 undoes that. */
triple above_ground(const wold_heightfield *ground, triple point_m, double times);

#endif
