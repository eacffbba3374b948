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
    float scale = impostor_scale(plant);
    vec3 up = plant_turn(plant)[1];
    float sway_m = plant_sway(plant, view.wind.phases).reach_m;
    vec3 center_m =
        curved(relative_to_eye(plant_place(plant))) + up * (scale * SPECIES_OF(plant).middle_m);
    float radius_m = scale * SPECIES_OF(plant).radius_m + sway_m;
    // Its card's corners stand out from the sphere, but hold nothing.
    float bound_m = 1.1 * radius_m;
    if (impostor_share(plant) == 0.0 || scale == 0.0 ||
        length(center_m) - radius_m > view.draw_distance_m ||
        !sphere_in_frustum(vec4(center_m, bound_m)))
        return false;
    vec3 to_eye = direction_to_eye(center_m);
    float elevation_rad = asin(clamp(dot(to_eye, up), -1.0, 1.0)) + 1e-3;
    float half_height_m = scale * (card_half_height_m(plant, elevation_rad) +
                                   SPECIES_OF(plant).half_width_m * length(up.xz));
    float half_slab_m = bound_m * (abs(to_eye.y) + bound_m / length(center_m.xz)) + sway_m;
    return !is_behind_hills(
        index, Hideable(center_m, bound_m, min(half_height_m, bound_m), half_slab_m, 0.1));
}

void main()
{
    if (!join_working_subgroup())
        return;
    uint count = list_stands();
    if (lane == 0U)
        atomicAdd(args.counts.at[0].impostors, count);
}
