#version 460
#include "features/plants/list.glsl"

#include "scene/horizon.glsl"

bool stand_passes(uint index, Stand stand)
{
    vec3 low_m = stand.low_m - view.ground_look.eye_m;
    vec3 high_m = stand.high_m - view.ground_look.eye_m;
    return distance(clamp(view.vantage_m, low_m, high_m), view.vantage_m) <
               SPECIES_OF(view.plants.plants.at[stand.first_plant]).distance_m &&
           chunk_may_be_seen(args.plant_count + index, low_m, high_m);
}

bool plant_passes(uint index, Plant plant)
{
    float scale = plant_scale(plant);
    vec3 up = plant_turn(plant)[1];
    float sway_m = plant_sway(plant, view.wind.phases).reach_m;
    vec3 center_m =
        curved(relative_to_eye(plant_place(plant)) + up * (scale * SPECIES_OF(plant).middle_m));
    float radius_m = scale * SPECIES_OF(plant).radius_m + sway_m;
    // Its card's corners stand out from the sphere, but hold nothing.
    return impostor_share(plant) > 0.0 && plant_distance_m(plant) < SPECIES_OF(plant).distance_m &&
           length(center_m) - radius_m <= view.draw_distance_m &&
           sphere_in_frustum(vec4(center_m, 1.1 * radius_m)) &&
           !is_behind_hills(index, center_m, 1.1 * radius_m, 1.1 * radius_m);
}

void main()
{
    if (!join_working_subgroup())
        return;
    uint count = list_stands();
    if (lane == 0U)
        atomicAdd(args.counts.at[0].impostors, count);
}
