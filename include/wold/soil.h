/* Soil that wheels sink into, for a host's own physics. It is part of libwold_sim, and needs no
 * device. One thread at a time may use a soil, and the same calls always give the same bits.
 * docs/soil.md has the model. */
#ifndef WOLD_SOIL_H
#define WOLD_SOIL_H

#include <wold/heightfield.h>
#include <wold/mud.h>
#include <wold/terrain.h>

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_soil wold_soil;

typedef enum wold_soil_kind {
    WOLD_SOIL_DRY_SAND = 0,
    WOLD_SOIL_SANDY_LOAM = 1,
    WOLD_SOIL_CLAY = 2,
    WOLD_SOIL_SNOW = 3,
    WOLD_SOIL_MUD = 4 /* deep and wet. Its values are chosen, not measured */
} wold_soil_kind;

typedef struct wold_soil_material {
    size_t struct_size;
    float n, k_c, k_phi; /* Bekker's: 1, kN/m^(n+1) and kN/m^(n+2) */
    float cohesion_kpa, friction_deg;
    float shear_modulus_m; /* Janosi and Hanamoto's K */
    float repose_deg;
    float compaction; /* the share of a rut's volume that no berm gets, 0..1 */
    float depth_m;    /* of the soft layer, under which the ground is hard */
    float color[3];   /* when dry */
} wold_soil_material;

/* For a `kind` that is none, dry sand. */
static inline wold_soil_material wold_soil_material_defaults(wold_soil_kind kind)
{
    /* The first five of the first four are from Wong, "Theory of Ground Vehicles". */
    const float presets[][12] = {
        {1.1F, 0.99F, 1528, 1.04F, 28, 0.025F, 32, 0.1F, 0.6F, 0.42F, 0.32F, 0.19F},
        {0.7F, 5.27F, 1515, 1.72F, 29, 0.025F, 38, 0.35F, 0.6F, 0.2F, 0.135F, 0.08F},
        {0.5F, 13.19F, 692, 4.14F, 13, 0.01F, 45, 0.2F, 0.6F, 0.22F, 0.14F, 0.085F},
        {1.6F, 4.37F, 197, 1.03F, 19.7F, 0.04F, 45, 0.8F, 0.8F, 0.85F, 0.87F, 0.9F},
        {0.8F, 2, 100, 2, 6, 0.025F, 35, 0.1F, 0.8F, 0.17F, 0.115F, 0.07F}};
    wold_soil_material material;
    memset(&material, 0, sizeof material);
    material.struct_size = sizeof material;
    memcpy((char *)&material + offsetof(wold_soil_material, n),
           presets[(uint32_t)kind <= WOLD_SOIL_MUD ? kind : 0], sizeof presets[0]);
    return material;
}

#define WOLD_MAX_SOIL_PATCHES 4096

/* A rounded rectangle of another soil, or of another wetness. A later one lies over an earlier. */
typedef struct wold_soil_patch_desc {
    size_t struct_size;
    const wold_soil_material *material; /* null keeps what is under it */
    double center_m[2];                 /* x and z */
    double water_y_m;                   /* of a pond or a ford over it; NaN if there is none */
    float size_m[2];                    /* along x and z, before it is turned */
    float rotation_deg;                 /* about +Y */
    float rounding_m;                   /* of the corners: half of both sides makes a circle */
    float edge_m;                       /* over which it fades out, beyond that */
    float wetness;                      /* 0..1 */
    float bare;                         /* as in wold_mud_spot, 0..1 */
    uint32_t reserved;
} wold_soil_patch_desc;

static inline wold_soil_patch_desc wold_soil_patch_defaults(void)
{
    wold_soil_patch_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.water_y_m = NAN;
    desc.size_m[0] = desc.size_m[1] = 10;
    desc.edge_m = 3;
    desc.bare = 1;
    return desc;
}

typedef struct wold_soil_desc {
    size_t struct_size;
    wold_log log; /* kept */
    /* The undisturbed ground, which must outlive the soil. Null is level, at y = 0. */
    const wold_heightfield *heightfield;
    const wold_soil_material *material;  /* null is sandy loam */
    const wold_soil_patch_desc *patches; /* the first one's `struct_size` is the stride */
    uint32_t patch_count;
    float wetness; /* 0..1. It softens the soil, and fills its ruts with water */
    /* The terrain's tint as sRGB and a byte that is ignored, laid as a wold_mask is; or null. It
     * colours the soil, and the darker it is, the softer. */
    const uint8_t *tint;
    uint32_t tint_width, tint_height;
    /* Multiplies the depth and the wetness that patches lie over, so at 0 the ground is hard and
     * dry. It is copied, and needs a heightfield. */
    wold_mask mask;
} wold_soil_desc;

static inline wold_soil_desc wold_soil_defaults(void)
{
    wold_soil_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    return desc;
}

WOLD_API wold_result wold_soil_create(const wold_soil_desc *desc, wold_soil **soil);

/* Accepts null. */
WOLD_API void wold_soil_destroy(wold_soil *soil);

typedef enum wold_contact_shape {
    WOLD_CONTACT_WHEEL = 0, /* a cylinder about its own X */
    WOLD_CONTACT_BOX = 1    /* a chassis, an axle or a plate */
} wold_contact_shape;

#define WOLD_MAX_CONTACTS 1024

/* Something that may touch the ground in this step. */
typedef struct wold_contact_desc {
    size_t struct_size;
    /* Of its centre, without scale. A wheel's is its hub's, so its turning may be left out. */
    wold_transform transform;
    wold_contact_shape shape;
    uint32_t id;     /* the same in every step, and no other contact's */
    float size_m[3]; /* a box's. For a wheel, its width, and its diameter twice */
    float velocity_m_per_s[3];
    float spin_rad_per_s; /* of a wheel, about its +X: one that rolls towards its -Z has less than 0
                           */
    /* Above 0, it is moved up or down until the soil carries this. With 0 it stays where it is, and
     * the soil pushes back. */
    float load_n;
    wold_tread tread;
    float tread_pitch_m;
    /* Without a `load_n`: its own give, such as a tyre's, in series with the soil, which is never
     * stiffer than this. Explicit steps of t are stable for a mass above about
     * stiffness * t^2 / 2 + damping * t: 85 kg at 120 Hz, by default. */
    float stiffness_n_per_m, damping_n_s_per_m;
} wold_contact_desc;

static inline wold_contact_desc wold_contact_defaults(void)
{
    wold_contact_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.transform = wold_transform_identity();
    desc.size_m[0] = 0.35F;
    desc.size_m[1] = desc.size_m[2] = 1.1F;
    desc.tread_pitch_m = 0.18F;
    desc.stiffness_n_per_m = 1e6F;
    desc.damping_n_s_per_m = 6000;
    return desc;
}

/* What the soil did to a contact. */
typedef struct wold_reaction {
    size_t struct_size;
    double center_y_m;     /* where `load_n` has put it */
    double point_m[3];     /* the centre of pressure; without any, the ground under it */
    float force_n[3];      /* all that bears, resists and grips it */
    float torque_n_m[3];   /* about its centre */
    float sinkage_m;       /* of its lowest point, below the undisturbed ground; 0 above that */
    float area_m2;         /* that touches; 0 if nothing does */
    float slip;            /* of a wheel: 0 rolls, 1 spins on the spot, and -1 skids */
    float slip_m_per_s[3]; /* of its surface over the ground, at `point_m` */
    float wetness;
    float water_depth_m; /* over `point_m` */
    float dug_m3;        /* torn loose by slip, in this step */
    float color[3];      /* of the soil there, when dry */
    /* For an implicit integrator: the parts of `force_n`, and how fast they change. */
    float normal[3]; /* of the undisturbed ground */
    float bearing_n; /* along `normal` */
    /* By how much `bearing_n` falls as it moves out along `normal`. */
    float stiffness_n_per_m, damping_n_s_per_m;
    /* Across `normal`, against its slip. A wheel's acts one radius from the hub. */
    float shear_n[3];
    float grip_n; /* the most that friction and cohesion give to `shear_n` */
    /* How `shear_n` grows as it slips further, and faster. */
    float shear_stiffness_n_per_m, shear_damping_n_s_per_m;
    float resistance_n; /* of compaction and bulldozing, across `normal` */
    float give_m;       /* by which its own spring is pressed, so the rut is that much shallower */
} wold_reaction;

static inline wold_reaction wold_reaction_defaults(void)
{
    wold_reaction reaction;
    memset(&reaction, 0, sizeof reaction);
    reaction.struct_size = sizeof reaction;
    return reaction;
}

/* Presses the contacts in, fills a reaction for each, slumps berms, and lets the blocks that no
 * contact is near fall asleep. In each array the first element's `struct_size` is the stride.
 * Give all contacts in one call, since one that is left out is forgotten. When memory runs out, the
 * step is taken, but part of its ruts may be missing. `reactions` may be null. `step_s` is above 0,
 * and at most 0.1. */
WOLD_API wold_result wold_soil_step(wold_soil *soil, const wold_contact_desc *contacts,
                                    uint32_t count, double step_s, wold_reaction *reactions);

typedef struct wold_soil_sample {
    size_t struct_size;
    double y_m;       /* of the surface as it is now */
    double base_y_m;  /* and undisturbed */
    double water_y_m; /* of a pond or the water table; NaN if there is none */
    float normal[3];
    float color[3];
    float wetness, churn; /* 0..1 */
} wold_soil_sample;

static inline wold_soil_sample wold_soil_sample_defaults(void)
{
    wold_soil_sample sample;
    memset(&sample, 0, sizeof sample);
    sample.struct_size = sizeof sample;
    return sample;
}

/* False where there is no ground. A block that sleeps is read without being woken, which is slower.
 */
WOLD_API bool wold_soil_sample_at(wold_soil *soil, double x_m, double z_m,
                                  wold_soil_sample *sample);

/* The surface's y at `columns` by `rows` points, `step_m` apart from `corner_m`, north row first;
 * NaN where there is no ground. That is the deformed ground as a heightmap. */
WOLD_API wold_result wold_soil_read_heights(wold_soil *soil, const double corner_m[2],
                                            double step_m, uint32_t columns, uint32_t rows,
                                            float *y_m);

typedef struct wold_soil_info {
    size_t struct_size;
    uint32_t active_blocks, sleeping_blocks;
    uint64_t active_bytes, sleeping_bytes;
    double touched_m[4]; /* the least x and z of all touched tiles, then the greatest; or all 0 */
} wold_soil_info;

static inline wold_soil_info wold_soil_info_defaults(void)
{
    wold_soil_info info;
    memset(&info, 0, sizeof info);
    info.struct_size = sizeof info;
    return info;
}

WOLD_API wold_result wold_soil_describe(const wold_soil *soil, wold_soil_info *info);

#define WOLD_SOIL_FORMAT_VERSION 1

/* All that has been done to the ground, as the bytes of a .wsoil file, in one or more pieces. */
WOLD_API wold_result wold_soil_save(wold_soil *soil,
                                    void (*write)(void *user, const void *bytes, size_t size),
                                    void *user);

/* Replaces all that has been done to the ground. On failure nothing has changed. */
WOLD_API wold_result wold_soil_load(wold_soil *soil, const void *bytes, size_t size);

/* Makes the scene's mud that of this soil, within `range_m` of `eye_m`; up to 480. Only what has
 * changed since the last call is sent. A soil is shown in one scene at a time; a range of 0 takes
 * it out again. Do that before destroying a scene that the soil outlives. */
WOLD_API wold_result wold_soil_show(wold_soil *soil, wold_scene *scene, const double eye_m[3],
                                    float range_m);

#ifdef __cplusplus
}
#endif

#endif
