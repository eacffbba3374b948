/* Emitters of particles, and what those collide with. They run by the clock of
 * wold_scene_set_time, in steps of 1/64 s. A still's particles depend on the scene and that time
 * alone, and a jump of any length costs no more than their life. */
#ifndef WOLD_PARTICLES_H
#define WOLD_PARTICLES_H

#include <wold/effect.h>
#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_emitter {
    uint32_t index, generation;
} wold_emitter;

/* A scene's pool. Each emitter takes room for the most that it can have alive. */
#define WOLD_MAX_PARTICLES 2097152
#define WOLD_MAX_PARTICLE_LIGHTS 4096
#define WOLD_MAX_EMITTERS 4096
#define WOLD_MAX_EMITTER_TIME_S 1e9

/* In the id output, of particles that are meshes. No others are in it. */
#define WOLD_PARTICLE_ID 0xFFFFFFFDU

typedef struct wold_emitter_desc {
    size_t struct_size;
    const char *label;
    /* Turns birthplaces and velocities. If it scales, it stretches the birthplaces alone. */
    wold_transform transform;
    double start_s, stop_s; /* by the scene's clock. Particles live on after the stop */
    wold_effect effect;
    uint32_t seed;
    /* Multiplies the effect's lengths, and its times by the root of that, so that gravity stays. */
    float scale;
    float density;       /* multiplies its rates and bursts */
    float color[3];      /* multiplies its albedo */
    float brightness[3]; /* multiplies its glow and its lights */
    bool carries_lights; /* false leaves out those that its particles have */
    /* Groups without a delay or an end have then run for ever, whatever `start_s` is. */
    bool prewarm;
    /* For weather. The position counts from each view's camera, and birthplaces repeat sideways, so
     * that the camera moves through the particles. */
    bool follows_camera;
    bool temporary; /* once its last particle has died, the scene may destroy it */
} wold_emitter_desc;

static inline wold_emitter_desc wold_emitter_defaults(void)
{
    wold_emitter_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.transform = wold_transform_identity();
    desc.stop_s = WOLD_MAX_EMITTER_TIME_S;
    desc.scale = desc.density = 1;
    for (int i = 0; i < 3; i++)
        desc.color[i] = desc.brightness[i] = 1;
    desc.carries_lights = true;
    return desc;
}

/* WOLD_ERROR_LIMIT if the pool lacks the room, so no particle is ever dropped. `emitter` may be
 * null. */
WOLD_API wold_result wold_emitter_create(wold_scene *scene, const wold_emitter_desc *desc,
                                         wold_emitter *emitter);

typedef struct wold_emitter_needs {
    uint64_t particles, lights;
} wold_emitter_needs;

/* The room that an emitter would take, found without a device. Its `effect` is ignored: that is
 * `own`, or `ready` if that is null. */
WOLD_API wold_result wold_emitter_measure(const wold_emitter_desc *desc,
                                          const wold_effect_desc *own, wold_ready_effect ready,
                                          wold_log log, wold_emitter_needs *needs);

/* Ends its births at the scene's present time, unless they end earlier. The living live on. */
WOLD_API wold_result wold_emitter_stop(wold_scene *scene, wold_emitter emitter);

/* Its particles vanish. */
WOLD_API wold_result wold_emitter_destroy(wold_scene *scene, wold_emitter emitter);

/* For the particles that are alive too. */
WOLD_API wold_result wold_emitter_tint(wold_scene *scene, wold_emitter emitter,
                                       const float color[3], const float brightness[3]);

typedef struct wold_emitter_key {
    size_t struct_size;
    double time_s;
    wold_transform transform;
    float velocity_m_per_s[3]; /* that its particles are thrown with, in the world's axes */
    float flow;                /* the share of them that is born, 0..1 */
    bool jumps;                /* it stays as it was until this time */
    uint8_t reserved[7];
} wold_emitter_key;

static inline wold_emitter_key wold_emitter_key_defaults(void)
{
    wold_emitter_key key;
    memset(&key, 0, sizeof key);
    key.struct_size = sizeof key;
    key.transform = wold_transform_identity();
    key.flow = 1;
    return key;
}

/* Says how the emitter is at a time, which is usually the present; what was said of later times is
 * forgotten. Between two keys it changes evenly, or jumps if they are over 1/4 s apart. */
WOLD_API wold_result wold_emitter_move(wold_scene *scene, wold_emitter emitter,
                                       const wold_emitter_key *key);

/* How long after an emission anything of it can be seen, and so how far back keys matter. 0 for a
 * stale handle. */
WOLD_API double wold_emitter_memory_s(const wold_scene *scene, wold_emitter emitter);

#define WOLD_MAX_COLLIDERS 128

/* Before its transform, each is centred on the origin and 1 m across. */
typedef enum wold_collider_shape {
    WOLD_COLLIDER_BOX = 0,
    WOLD_COLLIDER_SPHERE = 1
} wold_collider_shape;

typedef struct wold_collider_desc {
    size_t struct_size;
    wold_transform transform; /* must not be flat */
    wold_collider_shape shape;
    uint32_t reserved;
} wold_collider_desc;

static inline wold_collider_desc wold_collider_defaults(wold_collider_shape shape)
{
    wold_collider_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.transform = wold_transform_identity();
    desc.shape = shape;
    return desc;
}

/* Replaces them all. One that has moved pushes particles out of itself. */
WOLD_API wold_result wold_scene_set_colliders(wold_scene *scene,
                                              const wold_collider_desc *colliders, uint32_t count);

#ifdef __cplusplus
}
#endif

#endif
