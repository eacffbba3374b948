#include "sim/soil/shape.h"

#define STEEPEST_AXLE 0.85F /* past this sine a wheel lies on its side, and is taken for a box */

static void lay_along(soil_shape *shape, const float direction[3])
{
    const float level = sqrtf(direction[0] * direction[0] + direction[2] * direction[2]);
    shape->frame.axis[0] = direction[0] / level;
    shape->frame.axis[1] = direction[2] / level;
    shape->axle[0] = level;
    shape->axle[1] = direction[1];
}

static soil_shape wheel_of(const wold_contact_desc *contact)
{
    soil_shape shape = {.round = true, .half_m = {contact->size_m[0] / 2, contact->size_m[1] / 2}};
    lay_along(&shape, contact->transform.basis);
    const float tilt = fabsf(shape.axle[1]);
    shape.reach_m[0] = shape.half_m[0] * shape.axle[0] + shape.half_m[1] * tilt;
    shape.reach_m[1] = shape.half_m[1];
    shape.drop_m = shape.half_m[1] * shape.axle[0] + shape.half_m[0] * tilt;
    shape.slope[0] = shape.axle[1] / shape.axle[0];
    return shape;
}

static soil_shape box_of(const wold_contact_desc *contact)
{
    const float *basis = contact->transform.basis;
    size_t up = 1;
    for (size_t i = 0; i < 3; i++)
        if (fabsf(basis[3 * i + 1]) > fabsf(basis[3 * up + 1]))
            up = i;
    const size_t first = up == 0 ? 1 : 0;
    const size_t second = up == 2 ? 1 : 2;
    soil_shape shape = {.half_m = {contact->size_m[first] / 2, contact->size_m[second] / 2}};
    lay_along(&shape, basis + 3 * first);

    float level[2];
    soil_frame_turn(&shape.frame, basis[3 * second], basis[3 * second + 2], level);
    const float sign = copysignf(1, level[1]);
    shape.edge[0] = sign * level[0];
    shape.edge[1] = sign * basis[3 * second + 1];
    shape.edge[2] = sign * level[1];
    shape.slope[0] = shape.axle[1] / shape.axle[0];
    shape.slope[1] = (shape.edge[1] - shape.slope[0] * shape.edge[0]) / shape.edge[2];
    shape.reach_m[0] = shape.half_m[0] * shape.axle[0] + shape.half_m[1] * fabsf(shape.edge[0]);
    shape.reach_m[1] = shape.half_m[1] * shape.edge[2];
    shape.drop_m = shape.half_m[0] * fabsf(shape.axle[1]) + shape.half_m[1] * fabsf(shape.edge[1]);

    const float down_m = -copysignf(contact->size_m[up] / 2, basis[3 * up + 1]);
    shape.frame.x_m = down_m * basis[3 * up];
    shape.y_m = down_m * basis[3 * up + 1];
    shape.frame.z_m = down_m * basis[3 * up + 2];
    soil_frame_turn(&shape.frame, -shape.frame.x_m, -shape.frame.z_m, level);
    shape.center_m[0] = level[0];
    shape.center_m[1] = -shape.y_m;
    shape.center_m[2] = level[1];
    return shape;
}

soil_shape soil_shape_of(const wold_contact_desc *contact)
{
    const bool rolls =
        contact->shape == WOLD_CONTACT_WHEEL && fabsf(contact->transform.basis[1]) < STEEPEST_AXLE;
    return rolls ? wheel_of(contact) : box_of(contact);
}

static void find_tread(soil_shape shape, const float *restrict u_m, const float *restrict v_m,
                       soil_undersides *restrict found)
{
    const float radius_m = shape.half_m[1];
    const float secant = 1 / shape.axle[0];
    for (int k = 0; k < SOIL_LANES; k++) {
        const float below_m = sqrtf(soil_max(radius_m * radius_m - v_m[k] * v_m[k], 0));
        const float across_m = (u_m[k] - below_m * shape.axle[1]) * secant;
        found->y_m[k] = shape.y_m + across_m * shape.axle[1] - below_m * shape.axle[0];
        found->slope_v[k] = v_m[k] / soil_max(below_m, 0.25F * radius_m);
        found->place_m[0][k] = across_m;
        found->place_m[1][k] = v_m[k];
    }
}

static void find_face(soil_shape shape, const float *restrict u_m, const float *restrict v_m,
                      soil_undersides *restrict found)
{
    const float secants[2] = {1 / shape.axle[0], 1 / shape.edge[2]};
    for (int k = 0; k < SOIL_LANES; k++) {
        const float along_m = v_m[k] * secants[1];
        found->y_m[k] = shape.y_m + u_m[k] * shape.slope[0] + v_m[k] * shape.slope[1];
        found->slope_v[k] = 0;
        found->place_m[0][k] = (u_m[k] - along_m * shape.edge[0]) * secants[0];
        found->place_m[1][k] = along_m;
    }
}

SOIL_WIDE static void find_undersides(const soil_shape *shape, const float *restrict u_m,
                                      const float *restrict v_m, soil_undersides *restrict found)
{
    const float half_m[2] = {shape->half_m[0], shape->half_m[1]};
    if (shape->round)
        find_tread(*shape, u_m, v_m, found);
    else
        find_face(*shape, u_m, v_m, found);
    for (int k = 0; k < SOIL_LANES; k++)
        found->cover[k] = soil_overlap(found->place_m[0][k], half_m[0]) *
                          soil_overlap(found->place_m[1][k], half_m[1]);
}

void soil_find_undersides(const soil_shape *shape, const float *u_m, const float *v_m,
                          soil_undersides *found)
{
    find_undersides(shape, u_m, v_m, found);
}
