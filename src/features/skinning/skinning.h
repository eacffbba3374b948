/* Skins and morphs, in one pass, the posed instances that matter to a view. */
#ifndef WOLD_FEATURES_SKINNING_SKINNING_H
#define WOLD_FEATURES_SKINNING_SKINNING_H

#include "scene/shot.h"

/* One frame's work. It is kept for its memory. */
typedef struct skinning {
    array jobs, poses;
    gpu_buffer buffer; /* both, one after the other */
    uint32_t group_count;
    uint32_t instance_count;
} skinning;

skinning skinning_empty(void);
void skinning_free(gpu_device *gpu, skinning *work);

/* Whether something within `bounds` can change the picture. */
typedef bool matters_to_view(const void *context, sphere_bounds bounds, bool casts_shadow);

/* Applies the new poses of the instances that matter, which edits the scene: upload it next. The
 * others keep their old shape until they do matter. */
wold_result skinning_plan(skinning *work, wold_scene *scene, matters_to_view *matters,
                          const void *context);

/* Must be the frame's first pass. */
void skinning_run(const skinning *work, const shot *s);

#endif
