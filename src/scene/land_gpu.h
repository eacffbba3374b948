/* What the ground, grass and impostors share: being culled behind hills, and the marks that they
 * draw instead of colours. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_LAND_GPU_H
#define WOLD_SCENE_LAND_GPU_H

#include "scene/scene_gpu.h"

/* The variant of a shader that tests against the horizon. */
#define HORIZON_OFF 0U
#define HORIZON_MARCH_THINGS 1U
#define HORIZON_MARCH_CHUNKS 2U
#define HORIZON_TABLE 3U

#define HORIZON_SECTORS 256U
#define HORIZON_RINGS 192U

/* What was seen stays so for this many more frames. */
#define HORIZON_GRACE_FRAMES 2U

/* Around the camera, sectors span the azimuths in view, and rings widen by a constant ratio. */
struct Horizon {
    GPU_POINTER(vec2)
    blocked; /* for each: the slopes of sight that the ground has stopped by its end */
    GPU_POINTER(uint)
    seen_in;    /* for each thing of one kind: the last frame that it was not hidden in */
    vec2 ahead; /* the middle of the sectors, in x and z */
    float sector_rad;
    float first_ring_m;
    float log_ring_ratio;
    float near_radius_m; /* to the corners of the near plane */
    uint frame;
    uint unused;
};
GPU_INNER_TYPE(Horizon, unused)

/* A mark is two words, and the top bits of the first are its kind. Grass has three bytes below
 * them: how far up its blade, its hue and its shade. An impostor has its plant's number, and its
 * texel in the second word. */
#define MARK_KIND_SHIFT 30U
#define MARK_NONE 0U
#define MARK_GROUND 1U
#define MARK_GRASS 2U
#define MARK_IMPOSTOR 3U

/* What the mud makes of each pixel of ground and grass. They are 0 if no mud is in view. */
struct MudImages {
    uint paint;  /* the square root of its colour, and how far that covers the ground's */
    uint shape;  /* its slopes along x and z; and how far the ground's pattern has been dragged */
    uint finish; /* roughness; and the shares it takes of the sky, the main light and the grass */
};
GPU_TYPE(MudImages)

/* What passed culling. */
struct LandCounts {
    uint patches;
    uint clumps;
    uint impostors;
};
GPU_ARRAY_TYPE(LandCounts)

#endif
