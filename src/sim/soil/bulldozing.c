/* The soil that stands against a sunken contact's sides. */
#include "sim/soil/touch.h"

/* Rankine's passive pressure on a wall, for each metre of it. */
static float passive_n_per_m(const soil_touch *touch, float root_of_ratio, float height_m)
{
    return height_m * root_of_ratio *
           (SOIL_WEIGHT_N_PER_M3 / 2 * height_m * root_of_ratio +
            2000 * touch->place.material.cohesion_kpa);
}

/* The work of pressing a wall down, which a wheel's tread does by its slope. */
static float compaction_n_per_m(const soil_touch *touch, float sinkage_m, float height_m)
{
    const float before_m = soil_max(sinkage_m - height_m, 0);
    return (sinkage_m * soil_pressure_pa(touch, sinkage_m) -
            before_m * soil_pressure_pa(touch, before_m)) /
           (touch->place.material.n + 1);
}

static void sum_walls(const soil_touch *touch, float wall_n[4])
{
    const float root_of_ratio = tanf((float)radians(45 + touch->place.material.friction_deg / 2));
    const array *walls = &touch->site.soil->walls;
    for (uint32_t i = 0; i < walls->count; i++) {
        const soil_wall *wall = (const soil_wall *)walls->items + i;
        const float sinkage_m = wall->sinkage_m - touch->lift_m;
        float height_m = wall->height_m - touch->lift_m;
        if (height_m > 0 && !touch->shape.round)
            height_m -= soil_rebound_m(touch, soil_pressure_pa(touch, soil_max(sinkage_m, 0)));
        if (height_m <= 0)
            continue;
        float force_n_per_m = passive_n_per_m(touch, root_of_ratio, height_m);
        if (!touch->shape.round)
            force_n_per_m += compaction_n_per_m(touch, sinkage_m, height_m);
        wall_n[wall->side] += wall->length_m * force_n_per_m;
    }
    /* A face that rises ahead presses the soil down as it goes. */
    for (size_t axis = 0; axis < (touch->shape.round ? 1U : 2U); axis++) {
        const float rise = touch->shape.slope[axis] - touch->slope[axis];
        wall_n[2 * axis + (rise > 0)] += fabsf(rise) * (float)touch->pressure_n.y *
                                         soil_saturate(touch->memory->sinkage_m / CELL_M);
    }
    const float width_m = 2 * touch->shape.half_m[0];
    for (int side = 0; side < 2 && touch->shape.round; side++)
        wall_n[2 + side] =
            width_m * passive_n_per_m(touch, root_of_ratio, touch->engaged_m2[side] / width_m);
}

/* Keeps it within the unit circle, so that going straight on lets what was built up sideways fade.
 */
static void confine(float shares[2])
{
    const float length = soil_max(sqrtf(shares[0] * shares[0] + shares[1] * shares[1]), 1);
    shares[0] /= length;
    shares[1] /= length;
}

/* A wall is a spring that yields at its strength. It is the force that is kept from step to step,
 * and not its share, or meeting a stronger wall would give the contact energy. */
void soil_bulldoze(soil_touch *touch)
{
    soil_memory *memory = touch->memory;
    const float yield_m[2] = {touch->shape.round ? 0.01F : 0.02F, 0.02F};
    const float strain[2] = {touch->travel_m[0] / yield_m[0], touch->travel_m[2] / yield_m[1]};
    memory->lean[0] += strain[0];
    memory->lean[1] += strain[1];
    confine(memory->lean);

    float walls_n[4] = {0};
    sum_walls(touch, walls_n);
    float limits_n[2];
    float shares[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const float *sides_n = &walls_n[2 * axis];
        const float most_n = touch->contact->stiffness_n_per_m / 2 * yield_m[axis];
        const float push_n = memory->push_n[axis] +
                             strain[axis] * soil_min(soil_max(sides_n[0], sides_n[1]), most_n);
        limits_n[axis] = sides_n[push_n > 0];
        shares[axis] = limits_n[axis] > 1e-3F ? soil_clamp(push_n / limits_n[axis], -100, 100) : 0;
    }
    confine(shares);
    for (size_t axis = 0; axis < 2; axis++)
        memory->push_n[axis] = shares[axis] * limits_n[axis];
    touch->bulldozing_n =
        soil_onto_ground(touch, (dvec3){-memory->push_n[0], 0, -memory->push_n[1]});
}
