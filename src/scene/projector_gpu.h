/* A light's view of the casters, and what culling leaves of them. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_PROJECTOR_GPU_H
#define WOLD_SCENE_PROJECTOR_GPU_H

#include "scene/scene_gpu.h"

/* A cascade stores metres towards the light times this. Floats keep their precision near 0, so it
 * can be small enough that no caster is too far to fit. A perspective stores near / distance. */
#define CASCADE_DEPTH_PER_M (1.0F / 16777216.0F)

/* A cube's faces look along +X, +Y and +Z, and then the other way. They lie in two rows of three.
 */
#define CUBE_FACES 6U

/* Projector.layer */
#define CASTERS_ALL 0U
#define CASTERS_STATIC 1U
#define CASTERS_MOVING 2U

#define UNLIMITED_RANGE_M 1e30F

struct Projector {
    Place origin;
    vec4 rows[3];  /* from (position - origin, 1) to metres right, down and along its axis */
    float focal;   /* takes metres, or for a perspective their ratio, to -1..1 across a face */
    float near_m;  /* 0 for a cascade, which is orthographic and whose axis points to the light */
    float range_m; /* beyond which nothing casts */
    uint cube;     /* a bit for each face that is drawn; 0 if it is no cube */
    uvec2 corner_px;
    uint face_px; /* a power of two */
    uint layer;
};
GPU_ARRAY_TYPE(Projector)

/* The ground is a static caster of lamps alone: it has other means to shade itself from the sun. */
GPU_FUNCTION bool projector_takes_ground(Projector projector)
{
    return projector.near_m > 0.0F && projector.layer != CASTERS_MOVING;
}

/* So many are culled and drawn together: one for each bit of a word. */
#define BATCH_PROJECTORS 32U

/* One meshlet of one instance in one face, with all that its vertices need. The merged indices name
 * these as they do DrawRecords. */
struct CasterRecord {
    vec4 rows[3]; /* from the mesh's coordinates to clip space's x, y, and z or w */
    float near_m;
    uint face; /* its corner's x and y over 8, and the logarithm of its side, in 10 bits each */
    uint positions;
    uint vertex_map;
    uint instance;
    uint source_indices;
    uint sizes; /* likewise: its indices, its vertices, and its projector above its kind */
};
GPU_ARRAY_TYPE(CasterRecord)

#define CASTER_SOLID 0U
#define CASTER_CUT_OUT 1U /* alpha-tested or blended */
#define CASTER_KINDS 2U

/* What finds no room in the lists is "spilled": its whole mesh is drawn into every face of the
 * projector. Such a draw's gl_InstanceIndex is 1 + the instance times this, + which face it is. */
#define SPILLED_FACES (BATCH_PROJECTORS * CUBE_FACES)

struct CasterCounts {
    uint jobs;
    uint records;
    uint indices; /* asked for, of both kinds */
    uint merged_indices[CASTER_KINDS];
    uint merged_draws[CASTER_KINDS];
    uint spilled_draws[CASTER_KINDS];
};
GPU_ARRAY_TYPE(CasterCounts)

#endif
