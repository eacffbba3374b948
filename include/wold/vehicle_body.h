/* What a vehicle looks like in a scene: instances and lamps that follow its state. Part of
 * libwold_sim. <wold/vehicle_model.h> makes one from a glTF model. */
#ifndef WOLD_VEHICLE_BODY_H
#define WOLD_VEHICLE_BODY_H

#include <wold/light.h>
#include <wold/vehicle.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_vehicle_body wold_vehicle_body;

typedef enum wold_mount {
    WOLD_MOUNT_CHASSIS = 0,
    WOLD_MOUNT_WHEEL = 1,
    WOLD_MOUNT_AXLE = 2 /* midway between its hubs, with X along it */
} wold_mount;

#define WOLD_MAX_BODY_PARTS 65536

/* It will never grow. */
typedef struct wold_body_part {
    wold_transform transform; /* from its mount */
    wold_mesh mesh;
    wold_material material;
    wold_mount mount;
    uint32_t index; /* of the wheel or the axle */
} wold_body_part;

typedef enum wold_cargo {
    WOLD_CARGO_NONE = 0,
    WOLD_CARGO_LOGS = 1,
    WOLD_CARGO_BARRELS = 2, /* and crates */
    WOLD_CARGO_TILT = 3     /* a canvas cover */
} wold_cargo;

typedef struct wold_vehicle_body_desc {
    size_t struct_size;
    wold_log log; /* kept */
    const wold_vehicle_desc *vehicle;
    /* The host's own. Without any, a lorry is generated to fit the vehicle. */
    const wold_body_part *parts;
    uint32_t part_count;
    uint32_t id;    /* of every instance, as in wold_instance_desc */
    float paint[3]; /* these two are for the generated lorry */
    wold_cargo cargo;
    float headlamp_candela; /* of each of the two; 0 adds no lights */
    bool headlamp_shadows;
    uint8_t reserved;
    uint16_t semantic_class; /* of every instance; 0 is WOLD_CLASS_VEHICLE */
} wold_vehicle_body_desc;

static inline wold_vehicle_body_desc wold_vehicle_body_defaults(void)
{
    wold_vehicle_body_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    desc.paint[0] = 0.075F;
    desc.paint[1] = 0.19F;
    desc.paint[2] = 0.24F;
    desc.cargo = WOLD_CARGO_BARRELS;
    desc.headlamp_candela = 20000;
    return desc;
}

/* It stands at the origin with its lamps off, until it is moved. This needs no ODE. */
WOLD_API wold_result wold_vehicle_body_create(wold_scene *scene, const wold_vehicle_body_desc *desc,
                                              wold_vehicle_body **body);

/* Takes it out of its scene, so call it before that is destroyed. Accepts null. */
WOLD_API void wold_vehicle_body_destroy(wold_vehicle_body *body);

/* Frees it, but leaves its instances and lights in the scene as they are. Accepts null. */
WOLD_API void wold_vehicle_body_release(wold_vehicle_body *body);

/* Call it before each frame. The tail lamps show the brake. */
WOLD_API wold_result wold_vehicle_body_move(wold_vehicle_body *body,
                                            const wold_vehicle_state *state);

WOLD_API wold_result wold_vehicle_body_set_lamps(wold_vehicle_body *body, bool on);

/* One of its instances, to be dirtied. False for an index past the last. `part` may be null. */
WOLD_API bool wold_vehicle_body_get_part(const wold_vehicle_body *body, uint32_t index,
                                         wold_instance *instance, wold_body_part *part);

#ifdef __cplusplus
}
#endif

#endif
