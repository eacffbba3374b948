/* A glTF model as a vehicle's body. Part of libwold_io. */
#ifndef WOLD_VEHICLE_MODEL_H
#define WOLD_VEHICLE_MODEL_H

#include <wold/model.h>
#include <wold/vehicle_body.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_vehicle_model_desc {
    size_t struct_size;
    wold_log log; /* for this call alone */
    const wold_model *model;
    /* The nodes that are wheels, with all below them, in any order. Without any, they are found by
     * "wheel", "tyre" or "tire" in their names. */
    const char *const *wheel_nodes;
    uint32_t wheel_node_count;
    uint32_t scene; /* which of the file's scenes */
    float scale;
    /* About +Y, that brings the model's front to -Z. The default, 180, is for glTF's own rule that
     * the front is +Z. */
    float rotation_deg;
} wold_vehicle_model_desc;

static inline wold_vehicle_model_desc wold_vehicle_model_defaults(void)
{
    wold_vehicle_model_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    desc.scene = WOLD_MODEL_DEFAULT;
    desc.scale = 1;
    desc.rotation_deg = 180;
    return desc;
}

/* Gives `vehicle` the model's axles, wheels and hull, and a mass, springs, engine and brakes that
 * suit that size. Its place, tread and steering stay as they are. */
WOLD_API wold_result wold_vehicle_model_fit(const wold_vehicle_model_desc *desc,
                                            wold_vehicle_desc *vehicle);

/* Calls wold_vehicle_body_create with the model's meshes, at rest, in place of the parts of
 * `body_desc`, whose vehicle must have been fitted with `desc`. `prefab` is of the same model. */
WOLD_API wold_result wold_vehicle_model_create_body(const wold_vehicle_model_desc *desc,
                                                    wold_prefab *prefab, wold_scene *scene,
                                                    const wold_vehicle_body_desc *body_desc,
                                                    wold_vehicle_body **body);

#ifdef __cplusplus
}
#endif

#endif
