/* Where a plant's packed row puts it. */
#include "scene/sow.h"

dvec3 plant_quaternion(uvec2 bits, double *w)
{
    const dvec3 v = {(int16_t)(bits.x & 0xFFFF), (int16_t)(bits.x >> 16),
                     (int16_t)(bits.y & 0xFFFF)};
    *w = (int16_t)(bits.y >> 16);
    const double length = hypot(dvec3_length(v), *w);
    *w /= length;
    return dvec3_scale(v, 1 / length);
}

double plant_scale(const Plant *plant, const Species *species)
{
    return mix_double(species->scales.x, species->scales.y, (plant->traits & 0xFFFF) / 65535.0);
}

dvec3 plant_foot(const Plant *plant, dvec3 center_m)
{
    const dvec3 steps = {plant->position.x, plant->position.y, plant->position.z};
    return dvec3_add(center_m, dvec3_scale(steps, 1.0 / PLANT_STEPS_PER_M));
}

wold_transform plant_placement(const Plant *plant, const Species *species, dvec3 center_m)
{
    double w = 0;
    const dvec3 v = plant_quaternion(plant->rotation, &w);
    const double scale = plant_scale(plant, species);
    const dvec3 foot_m = plant_foot(plant, center_m);
    wold_transform transform = {{foot_m.x, foot_m.y, foot_m.z}, {0}};
    for (size_t i = 0; i < 3; i++) {
        const dvec3 axis = {i == 0 ? scale : 0, i == 1 ? scale : 0, i == 2 ? scale : 0};
        const dvec3 inner = dvec3_add(dvec3_cross(v, axis), dvec3_scale(axis, w));
        const vec3 turned = vec3_of(dvec3_add(axis, dvec3_scale(dvec3_cross(v, inner), 2)));
        memcpy(transform.basis + 3 * i, &turned, sizeof turned);
    }
    return transform;
}
