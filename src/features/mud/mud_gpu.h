/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_MUD_MUD_GPU_H
#define WOLD_FEATURES_MUD_MUD_GPU_H

#include "scene/land_gpu.h"
#include "scene/projector_gpu.h"
#include "scene/visible_gpu.h"
#include "scene/water_gpu.h"

#define MUD_GROUP_SIZE 64U
#define MUD_CASTER_LEVEL 1U

struct MudMeshArgs {
    GPU_POINTER(MudTile) tiles;
    /* `room` for each level: a tile's row, and above 20 bits which face of which projector. */
    GPU_POINTER(uint) listed;
    GPU_POINTER(DrawCommand) commands; /* their number, and one for each level */
    GPU_POINTER(Projector) projectors;
    uint tile_count;
    uint room;
    float cell_px;
    uint projector_count;
    float inverse_target_px;
};
GPU_TYPE(MudMeshArgs)

struct MudSurfaceArgs {
    GPU_POINTER(WaterBody) waters;
    uint waters_seen[MAX_WATERS / 32U]; /* a bit for each that may be in view */
    uint water_words;                   /* of those, up to the last that is not 0 */
    vec3 to_light;
    uint marks;
    uint depth;
    uint tracks;
    uint pattern_color;
    uint pattern_surface;
    float pattern_mean;
    MudImages results;
};
GPU_TYPE(MudSurfaceArgs)

#endif
