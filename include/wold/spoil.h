/* Spoil: all that wheels throw. Small lumps, large clods and spray, and the dirt, stains and
 * ripples that they leave. It is part of libwold_sim, and only showing it needs a device. One
 * thread at a time may use a spoil and its soil, and the same calls always give the same bits.
 * docs/spoil.md has the model. */
#ifndef WOLD_SPOIL_H
#define WOLD_SPOIL_H

#include <wold/soil.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_spoil wold_spoil;

#define WOLD_MAX_LUMPS 65536
#define WOLD_MAX_CLODS 1024

typedef struct wold_spoil_desc {
    size_t struct_size;
    wold_log log;    /* kept */
    wold_soil *soil; /* must outlive the spoil */
    /* With so many lumps, a new one replaces an old one. With so many clods, no more are torn out.
     * Either may be 0. A library that was built without ODE has no clods. */
    uint32_t most_lumps, most_clods;
    uint32_t seed;
    float adhesion_pa; /* between a tyre and soil with a wetness of 1; 0 to 100,000 */
    bool no_thread;    /* the caller's own moves the lumps, with the same result */
    uint8_t reserved[7];
} wold_spoil_desc;

static inline wold_spoil_desc wold_spoil_defaults(void)
{
    wold_spoil_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    desc.most_lumps = 4096;
    desc.most_clods = 48;
    desc.adhesion_pa = 2000;
    return desc;
}

/* ODE has globals, so no two threads may use spoils with clods, or ODE itself, at once. */
WOLD_API wold_result wold_spoil_create(const wold_spoil_desc *desc, wold_spoil **spoil);

/* Accepts null. It touches no scene: see wold_spoil_hide(). */
WOLD_API void wold_spoil_destroy(wold_spoil *spoil);

/* Call it after each wold_soil_step(), with the same arguments. Nothing pushes back on a contact.
 */
WOLD_API wold_result wold_spoil_step(wold_spoil *spoil, const wold_contact_desc *contacts,
                                     uint32_t count, double step_s, const wold_reaction *reactions);

typedef enum wold_piece_kind {
    WOLD_PIECE_LUMP = 0, /* with a radius of 0.005 to 0.1 m */
    WOLD_PIECE_CLOD = 1  /* a rigid body, with a radius of 0.05 to 1 m */
} wold_piece_kind;

typedef enum wold_piece_state {
    WOLD_PIECE_MOVING = 0,
    WOLD_PIECE_RESTING = 1,
    WOLD_PIECE_FLOATING = 2, /* lumps alone */
    WOLD_PIECE_CLINGING = 3  /* likewise */
} wold_piece_state;

/* It will never grow. */
typedef struct wold_piece {
    double position_m[3];
    float velocity_m_per_s[3];
    float radius_m; /* of a ball of its volume */
    float color[3]; /* when dry, 0..1 */
    float wetness;  /* 0..1 */
    wold_piece_state state;
    uint32_t contact_id; /* of the wheel that it clings to */
} wold_piece;

/* Places one, and ignores its last two fields. A clod gives WOLD_ERROR_UNSUPPORTED without ODE, and
 * WOLD_ERROR_LIMIT past `most_clods`. It lies there until something breaks it. */
WOLD_API wold_result wold_spoil_add(wold_spoil *spoil, wold_piece_kind kind,
                                    const wold_piece *piece);

/* Gives how many there are, and writes up to `capacity` of them. Lumps are one step behind. */
WOLD_API uint32_t wold_spoil_read(const wold_spoil *spoil, wold_piece_kind kind, wold_piece *pieces,
                                  uint32_t capacity);

/* Totals since it was created. */
typedef struct wold_spoil_info {
    size_t struct_size;
    uint64_t lumps_born, clods_born, clods_broken;
    uint64_t drops_thrown, drops_on_targets, drops_landed;
    /* The time that wheels have sprayed each of these, weighted by how hard. */
    double mud_spray_s, dust_spray_s, water_spray_s;
} wold_spoil_info;

static inline wold_spoil_info wold_spoil_info_defaults(void)
{
    wold_spoil_info info;
    memset(&info, 0, sizeof info);
    info.struct_size = sizeof info;
    return info;
}

WOLD_API wold_result wold_spoil_describe(const wold_spoil *spoil, wold_spoil_info *info);

#define WOLD_MAX_SPOIL_TARGETS 1024

/* Instances that spray dirties: a vehicle's body, one of its wheels, or a prop. Those that a
 * contact carries are also dirtied by the mud that it is in, and washed by the water. */
typedef struct wold_spoil_target_desc {
    size_t struct_size;
    const wold_instance *instances;
    /* Of a cube 1 m across that holds them, without shear. It counts from the contact's transform
     * if they are carried. A wheel is its own box, so it ignores this. */
    wold_transform box;
    uint32_t instance_count;
    uint32_t contact_id;
    bool carried; /* by that contact. Otherwise they stand still */
    uint8_t reserved[7];
} wold_spoil_target_desc;

static inline wold_spoil_target_desc wold_spoil_target_defaults(void)
{
    wold_spoil_target_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.box = wold_transform_identity();
    return desc;
}

/* Replaces them all, and forgets the dirt that has not been shown yet. Call it again before an
 * instance is destroyed. The first one's `struct_size` is the stride. */
WOLD_API wold_result wold_spoil_set_targets(wold_spoil *spoil,
                                            const wold_spoil_target_desc *targets, uint32_t count);

/* Brings the scene up to the last step, however many there were since the last call. `time_s` is
 * what the clock of wold_scene_set_time() says at the end of that step. Set that clock, and move
 * the targets' instances to where they are then, first. While it replays old dirt and stains it
 * turns the clock back, and then to `time_s` again. A spoil is shown in one scene at a time. */
WOLD_API wold_result wold_spoil_show(wold_spoil *spoil, wold_scene *scene, double time_s);

/* Takes its lumps, clods and spray out of the scene that shows it, which must still exist. Dirt,
 * stains and ripples stay. Without this call, the rest stays too, and its meshes and materials last
 * as long as the renderer. Accepts null. */
WOLD_API void wold_spoil_hide(wold_spoil *spoil);

#ifdef __cplusplus
}
#endif

#endif
