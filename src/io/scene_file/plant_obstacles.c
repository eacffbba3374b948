/* What scattered plants and rocks are to a vehicle. */
#include <stdlib.h>

#include "io/scene_file/simulation.h"

#define LOWEST_ROCK_M 0.35F   /* wheels are not lifted by obstacles, so lower ones are left out */
#define LOWEST_SAPLING_M 0.8F /* what is lower does not resist */
#define WIDEST_M 8.0F
#define ROCK_SIDE_PER_RADIUS 1.4F /* the square within its circle */
#define SETTLING_REACH_M 6.0      /* further than a vehicle could fall while it settles */
#define STEM_PER_HEIGHT 0.025F

static bool stops_vehicles(const simulation *sim, wold_scatter scatter)
{
    const scatter_settings *settings = sim->file->settings.terrain.scatter.values;
    for (uint32_t i = 0; i < sim->file->scatter_count; i++)
        if (sim->scatters[i].index == scatter.index &&
            sim->scatters[i].generation == scatter.generation)
            return settings[i].stops_vehicles;
    return false;
}

/* A rock's foot may be buried. */
static bool make_obstacle(const simulation *sim, const wold_plant *plant, wold_obstacle *obstacle)
{
    const double above_m =
        from_ground(sim->file->terrain.field, vector_of(plant->foot_m)).at[1] + plant->height_m;
    const float across_m = plant->sways ? STEM_PER_HEIGHT * plant->height_m
                                        : ROCK_SIDE_PER_RADIUS * plant->crown_radius_m;
    const float side_m = fminf(fmaxf(across_m, 0.02F), WIDEST_M / 1.5F);
    *obstacle =
        (wold_obstacle){.kind = !plant->sways   ? WOLD_OBSTACLE_BOX
                                : plant->pliant ? WOLD_OBSTACLE_SAPLING
                                                : WOLD_OBSTACLE_TRUNK,
                        .size_m = {side_m, fminf(plant->height_m, WOLD_MAX_OBSTACLE_M), side_m}};
    memcpy(obstacle->foot_m, plant->foot_m, sizeof obstacle->foot_m);
    return above_m >= (plant->pliant ? LOWEST_SAPLING_M : LOWEST_ROCK_M) &&
           stops_vehicles(sim, plant->scatter);
}

static wold_result find_around(const simulation *sim, const double area_m[4], wold_plant **plants,
                               uint32_t *count)
{
    const double x_m = (area_m[0] + area_m[2]) / 2, z_m = (area_m[1] + area_m[3]) / 2;
    const double radius_m = hypot(area_m[2] - x_m, area_m[3] - z_m);
    IO_TRY(wold_scene_find_plants(sim->scene, x_m, z_m, radius_m, NULL, 0, count));
    *plants = calloc((size_t)*count + 1, sizeof **plants);
    return *plants ? wold_scene_find_plants(sim->scene, x_m, z_m, radius_m, *plants, *count, count)
                   : IO_OUT_OF_MEMORY(&sim->file->source.to);
}

uint32_t find_plant_obstacles(void *user, const double area_m[4], wold_obstacle *found,
                              uint32_t capacity)
{
    simulation *sim = user;
    wold_plant *plants = NULL;
    uint32_t plant_count = 0, count = 0;
    if (sim->search_result == WOLD_OK && sim->file->scatter_count > 0)
        sim->search_result = find_around(sim, area_m, &plants, &plant_count);
    for (uint32_t i = 0; sim->search_result == WOLD_OK && plants && i < plant_count; i++) {
        const double *at = plants[i].foot_m;
        const bool is_inside =
            at[0] >= area_m[0] && at[0] < area_m[2] && at[2] >= area_m[1] && at[2] < area_m[3];
        wold_obstacle obstacle;
        if (!is_inside || !make_obstacle(sim, &plants[i], &obstacle))
            continue;
        if (count < capacity)
            found[count] = obstacle;
        count++;
    }
    free(plants);
    return count;
}

static digest digest_if_near(digest sum, const wold_obstacle *obstacle, const double at_m[2],
                             double reach_m)
{
    const double gap_m = hypot(obstacle->foot_m[0] - at_m[0], obstacle->foot_m[2] - at_m[1]) -
                         hypotf(obstacle->size_m[0], obstacle->size_m[2]) / 2;
    return gap_m <= reach_m ? DIGEST_ADD(sum, *obstacle) : sum;
}

wold_result digest_starting_places(const simulation *sim, digest *sum)
{
    const wold_scene_file *file = sim->file;
    *sum = DIGEST_START;
    for (uint32_t i = 0; i < file->settings.vehicles.count; i++) {
        const wold_vehicle_desc *desc = &file->vehicles[i].desc;
        const double *start_m = file->vehicles[i].track->start.position_m;
        const double at_m[2] = {start_m[0], start_m[2]};
        const double reach_m = SETTLING_REACH_M +
                               vector_length(vector_of_floats(desc->hull_min_m)) +
                               vector_length(vector_of_floats(desc->hull_max_m));
        for (uint32_t j = 0; j < file->obstacle_count; j++)
            *sum = digest_if_near(*sum, &file->obstacles[j], at_m, reach_m);
        const double area_m[4] = {at_m[0] - reach_m, at_m[1] - reach_m, at_m[0] + reach_m,
                                  at_m[1] + reach_m};
        wold_plant *plants = NULL;
        uint32_t count = 0;
        const wold_result result =
            file->scatter_count ? find_around(sim, area_m, &plants, &count) : WOLD_OK;
        for (uint32_t j = 0; result == WOLD_OK && j < count; j++) {
            wold_obstacle obstacle;
            if (make_obstacle(sim, &plants[j], &obstacle))
                *sum = digest_if_near(*sum, &obstacle, at_m, reach_m);
        }
        free(plants);
        IO_TRY(result);
    }
    return WOLD_OK;
}
