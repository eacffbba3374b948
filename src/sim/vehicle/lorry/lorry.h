/* The generated lorry, as meshes and materials on a renderer. */
#ifndef WOLD_SIM_VEHICLE_LORRY_LORRY_H
#define WOLD_SIM_VEHICLE_LORRY_LORRY_H

#include "sim/vehicle/lorry/parts.h"

#define HEADLAMP_COLOR xyz(1, 0.78, 0.5)

enum {
    WEAR_PAINT,
    WEAR_STAIN,
    WEAR_GRAIN,
    WEAR_ROUGHNESS,
    WEAR_COUNT
};

typedef struct lorry {
    wold_renderer *renderer; /* null if there is no lorry */
    wold_texture textures[WEAR_COUNT];
    wold_material materials[FINISH_COUNT];
    wold_mesh meshes[FINISH_COUNT]; /* none where nothing has that finish */
    wold_body_part parts[FINISH_COUNT + WOLD_MAX_WHEELS + WOLD_MAX_AXLES];
    uint32_t part_count;
    dvec3 headlamp_m; /* the right one */
} lorry;

/* `desc->vehicle` has been checked. Call lorry_destroy even if this fails. */
wold_result lorry_create(lorry *made, wold_renderer *renderer, const wold_vehicle_body_desc *desc);
void lorry_destroy(lorry *made);

/* finishes.c */
wold_result lorry_create_materials(lorry *made, const wold_log *log);
wold_result lorry_light_lenses(const lorry *made, bool on, bool braking);

#endif
