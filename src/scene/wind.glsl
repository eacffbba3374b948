// The wind, and what it does to plants. Only view.glsl includes this.

// From 0 to the wind's strength, in two octaves of waves that it carries along. They keep to the
// world's axes, or a wind that turned would sweep them across distant ground.
float wind_push(vec2 site_m, vec4 phases)
{
    precise vec2 p = site_m * view.wind.radians_per_m - phases.xy;
    precise float gust = 0.5 + 0.32 * sin(p.x - 0.4 * p.y + 2.2 * sin(0.7 * p.y + 0.3 * p.x)) +
                         0.18 * sin(3.4 * p.y + 1.5 * p.x + 2.1 * sin(2.3 * p.x - 0.7 * p.y));
    return view.wind.strength * mix(1.0, gust, view.wind.gusts);
}

vec3 plant_site_m(Plant plant)
{
    return vec3(plant.position) / float(PLANT_STEPS_PER_M);
}

Place plant_place(Plant plant)
{
    return Place(view.ground_center.cell_m + plant.position / PLANT_STEPS_PER_M,
                 view.ground_center.offset_m +
                     vec3(plant.position - plant.position / PLANT_STEPS_PER_M * PLANT_STEPS_PER_M) /
                         float(PLANT_STEPS_PER_M));
}

#define SPECIES_OF(plant) view.plants.species.at[(plant).traits >> 24U & PLANT_SPECIES_MASK]

float plant_scale(Plant plant)
{
    vec2 scales = SPECIES_OF(plant).scales;
    return mix(scales.x, scales.y, float(plant.traits & 0xFFFFU) / 65535.0);
}

// For an instance that is INSTANCE_PLANT.
Plant plant_of(Instance instance)
{
    return view.plants.plants.at[instance.flags >> INSTANCE_STANCE_SHIFT];
}

struct Sway {
    float reach_m; // that no point moves further than; 0 for what does not sway
    vec3 origin_m; // of the instance, from the plant's foot
    float inverse_height;
    vec2 bend_m; // at the top
    float flutter_m;
    float flutter_phase;
};

const Sway NO_SWAY = Sway(0.0, vec3(0.0), 0.0, vec2(0.0), 0.0, 0.0);

Sway plant_sway(Plant plant, vec4 phases)
{
    float height_m =
        plant_scale(plant) * (SPECIES_OF(plant).middle_m + SPECIES_OF(plant).half_height_m);
    height_m = max(height_m, 1e-6);
    float most_m = PLANT_SWAY_REACH * SPECIES_OF(plant).sway * height_m;
    float own_phase = 0.37 * float(plant.traits & 0xFFU);
    float push_m = most_m * wind_push(0.3 * plant_site_m(plant).xz, phases);
    vec2 direction = view.wind.direction;
    vec2 swing =
        vec2(0.5 + 0.17 * sin(phases.z + own_phase), 0.1 * cos(phases.z + 2.0 * own_phase));
    return Sway(most_m * view.wind.strength, vec3(0.0), 1.0 / height_m,
                push_m * (direction * swing.x + vec2(-direction.y, direction.x) * swing.y),
                0.15 * push_m, phases.w + own_phase);
}

Sway sway_of(Instance instance, vec4 phases)
{
    Sway sway = NO_SWAY;
    if ((instance.flags & INSTANCE_SWAYS) != 0U) {
        Plant plant = plant_of(instance);
        sway = plant_sway(plant, phases);
        sway.origin_m = relative_to(plant_place(plant), instance.place);
    }
    return sway;
}

// How far it moves a point, which is given from the instance's origin in world axes. The trunk
// bends as a whole, and what stands out from it flutters.
vec3 swayed_by_m(Sway sway, vec3 point_m)
{
    vec3 p = (point_m + sway.origin_m) * sway.inverse_height;
    float rise = saturate(p.y);
    float outward = saturate(4.0 * length(p.xz)) * saturate(4.0 * rise);
    vec3 flutter = sin(sway.flutter_phase + vec3(13.0, 17.0, 11.0) * (p.yzx + 0.6 * p.zxy));
    return vec3(sway.bend_m.x, 0.0, sway.bend_m.y) * (rise * rise) +
           flutter * (sway.flutter_m * outward);
}
