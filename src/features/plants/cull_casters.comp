#version 460
#include "features/plants/list.glsl"

#include "scene/projector.glsl"

// A plant that is smaller than this casts nothing.
const float LEAST_TEXELS = 1.5;

// For a sphere, which is given from the projector's origin.
bool touches_cascade(vec3 center_m, float radius_m)
{
    return faces_touching(args.projector, in_projector(args.projector, center_m), radius_m) != 0U;
}

bool stand_passes(uint index, Stand stand)
{
    Plant first = view.plants.plants.at[stand.first_plant];
    float texels = SPECIES_OF(first).radius_m * SPECIES_OF(first).scales.y * args.projector.focal *
                   float(args.projector.face_px);
    return SPECIES_OF(first).shadowless == 0U && texels >= LEAST_TEXELS &&
           touches_cascade(relative_to(args.projector.origin, view.ground_center) +
                               0.5 * (stand.low_m + stand.high_m),
                           0.5 * distance(stand.low_m, stand.high_m));
}

bool plant_passes(uint index, Plant plant)
{
    float middle_m = plant_scale(plant) * SPECIES_OF(plant).middle_m;
    return !casts_as_mesh(plant, args.projector) &&
           touches_cascade(relative_to(args.projector.origin, plant_place(plant)) +
                               plant_turn(plant)[1] * middle_m,
                           plant_radius_m(plant));
}

void main()
{
    if (join_working_subgroup())
        list_stands();
}
