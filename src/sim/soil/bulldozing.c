/* The soil that stands against a sunken contact's sides. */
#include "sim/soil/touch.h"

/* Rankine's passive pressure on a wall, for each metre of it. */
static float passive_n_per_m(const soil_touch *touch, float root_of_ratio, float height_m)
{
    return height_m * root_of_ratio *
           (SOIL_WEIGHT_N_PER_M3 / 2 * height_m * root_of_ratio +
            2000 * touch->place.material.cohesion_kpa);
}

/* A box must also do the work of pressing a wall down, which a wheel's tread does by its slope. */
static void find_strengths(const soil_touch *touch, float root_of_ratio,
                           const soil_walls *restrict walls, float *restrict forces_n)
{
    float heights_m[SOIL_LANES];
    for (int k = 0; k < SOIL_LANES; k++) {
        heights_m[k] = soil_max(walls->height_m[k] - touch->lift_m, 0);
        forces_n[k] = 0;
    }
    if (!touch->shape.round)
        for (int k = 0; k < SOIL_LANES; k++) {
            const float sinkage_m = soil_max(walls->sinkage_m[k] - touch->lift_m, 0);
            const float pressure_pa = soil_pressure_pa(touch, sinkage_m);
            heights_m[k] = soil_max(heights_m[k] - soil_rebound_m(touch, pressure_pa), 0);
            const float before_m = soil_max(sinkage_m - heights_m[k], 0);
            forces_n[k] = (sinkage_m * pressure_pa - before_m * soil_pressure_pa(touch, before_m)) /
                          (touch->place.material.n + 1);
        }
    for (int k = 0; k < SOIL_LANES; k++)
        forces_n[k] = walls->length_m[k] *
                      (forces_n[k] + passive_n_per_m(touch, root_of_ratio, heights_m[k]));
}

SOIL_WIDE static void sum_walls(const soil_touch *touch, float wall_n[4])
{
    const float root_of_ratio = tanf((float)radians(45 + touch->place.material.friction_deg / 2));
    for (uint32_t i = 0; i < divide_up(touch->wall_count, SOIL_LANES); i++) {
        const soil_walls *walls = (const soil_walls *)touch->site.soil->walls.items + i;
        float forces_n[SOIL_LANES];
        find_strengths(touch, root_of_ratio, walls, forces_n);
        for (int k = 0; k < SOIL_LANES; k++)
            wall_n[walls->side[k]] += forces_n[k];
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
