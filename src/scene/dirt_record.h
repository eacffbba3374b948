/* What dirt.c keeps, for the calls that change it. */
#ifndef WOLD_SCENE_DIRT_RECORD_H
#define WOLD_SCENE_DIRT_RECORD_H

#include "scene/dirt_gpu.h"
#include "scene/mesh_copy.h"
#include "scene/scene.h"
#include "scene/stain.h"

#include <wold/dirt.h>

/* At one vertex. It is in floats, since a small hit adds little to a large face. */
typedef struct dirt_spot {
    float color[3];
    float amount;
    float dry_at, drained_at; /* as in DirtVertex */
} dirt_spot;

typedef struct dirt_record {
    uint32_t instance;
    uint32_t row; /* in the scene's records */
    geometry_range range;
    DirtHeader header;
    double epoch;   /* the scene's `dried` when the header's was 0 */
    float dry_at;   /* the latest of its spots' */
    float uploaded; /* the header's `dried`, as the device has it */
    uint32_t vertex_count;
    uint32_t first_changed, end_changed;
    dirt_spot spots[];
} dirt_record;

struct scene_dirt {
    array records;     /* of dirt_record *, without gaps */
    array by_instance; /* the same, or null, for each index */
    float drying_s;
    double dried;      /* the wetness that has dried away by... */
    double dried_by_s; /* ...this time */
    array shares;      /* of floats: room for a hit's share at each vertex; all 0 between hits */
    array touched;     /* room for the vertices where that is not 0 */
    stain_set stains;
};

/* Makes the scene's `dirt`, unless it has one. */
wold_result dirt_start(wold_scene *scene);

/* Brings `dried` up to the scene's time, and returns it. A clock that goes back wets nothing. */
double dirt_dried(wold_scene *scene);

void check_dirt(checker *check, const wold_dirt *dirt);

/* An instance, as dirt meets it. */
typedef struct dirt_target {
    uint32_t instance;
    dvec3 origin_m;
    dvec3 axes[3];
    dvec3 own_from_world[3]; /* rows */
    const mesh_copy *mesh;   /* in its pose, until the next target is made */
} dirt_target;

/* False for what takes no dirt: lines, points, decals, and what is scaled flat. */
bool dirt_can_take(const wold_scene *scene, uint32_t instance);

/* These three are for an instance that can. The first copies its mesh. */
wold_result dirt_prepare_mesh(wold_scene *scene, uint32_t instance);
dirt_target dirt_target_of(wold_scene *scene, uint32_t instance);
wold_result dirt_make_record(wold_scene *scene, uint32_t instance);

/* Around the instance in its latest pose. */
sphere_bounds dirt_bounds(const wold_scene *scene, uint32_t instance);

/* With its header's `dried` up to date. Null if it has none. */
dirt_record *dirt_record_of(wold_scene *scene, uint32_t instance);

static inline float dirt_wetness(const dirt_record *record, const dirt_spot *spot)
{
    return (float)clamp_double(spot->dry_at - record->header.dried, 0, 1);
}

/* Sets the wetness of the vertex's dirt, and returns its spot for any other change. */
dirt_spot *dirt_edit(dirt_record *record, uint32_t vertex, double wetness);

/* Lays dirt over `share` of the vertex, clean and dirty parts alike. */
void dirt_lay(dirt_record *record, uint32_t vertex, const wold_dirt *dirt, double share);

#endif
