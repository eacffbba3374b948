/* A point or spot light's shadow, in one view. */
#ifndef WOLD_FEATURES_SHADOWS_LAMP_H
#define WOLD_FEATURES_SHADOWS_LAMP_H

#include "features/shadows/map.h"
#include "shading/shadows_gpu.h"

typedef struct lamp {
    uint32_t generation; /* of the light's handle; 0 if it asks for no shadow */
    uint32_t row;        /* in the scene's local lights */
    bool cube;
    bool in_view;
    bool lacked_tile; /* it was seen without a shadow, which should then not appear at once */
    uvec2 cell;
    uint32_t face_cells; /* 0 without a tile */
    float strength;
    shadow_map map;
} lamp;

bool lamp_needs_cube(const LocalLight *light);

/* For a lamp with a tile. */
Projector lamp_projector(const lamp *l, const LocalLight *light, uint32_t cell_px);
ShadowTile lamp_tile(const lamp *l, const LocalLight *light);

#endif
