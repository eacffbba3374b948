/* Particle effects. An effect is a list of commands, which the device runs for each particle.
 * <wold/particles.h> places effects in a scene. */
#ifndef WOLD_EFFECT_H
#define WOLD_EFFECT_H

#include <wold/material.h>
#include <wold/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_effect {
    uint32_t index, generation;
} wold_effect;

#define WOLD_MAX_PARTICLE_COMMANDS 256
#define WOLD_MAX_PARTICLE_GROUPS 16
#define WOLD_MAX_PARTICLE_GENERATIONS 3
#define WOLD_MAX_PARTICLE_CURVE_KEYS 16
#define WOLD_MAX_PARTICLE_LIFE_S 60

typedef enum wold_particle_shape {
    WOLD_PARTICLE_BILLBOARD = 0, /* faces the camera */
    WOLD_PARTICLE_UPRIGHT = 1,   /* the same, with its top towards the sky */
    WOLD_PARTICLE_STREAK = 2,    /* the same, drawn out along its way */
    WOLD_PARTICLE_FLAT = 3,      /* lies across the emitter's y, or on what its parent hit */
    WOLD_PARTICLE_MESH = 4       /* solid and tumbling, without a shadow. Its material colours it */
} wold_particle_shape;

/* Generated textures. */
typedef enum wold_particle_picture {
    WOLD_PICTURE_DOT = 0,
    WOLD_PICTURE_PUFF = 1,  /* 16 different ones, with normals */
    WOLD_PICTURE_FLAME = 2, /* 32 frames of one that flares and dies */
    WOLD_PICTURE_RING = 3,
    WOLD_PICTURE_SPATTER = 4 /* 16 torn gobs among droplets, with normals */
} wold_particle_picture;

typedef struct wold_particle_look {
    size_t struct_size;
    wold_particle_shape shape;
    wold_particle_picture picture; /* unless it has a texture */
    wold_texture texture;          /* 8 bits, best with WOLD_ALPHA_BLEND */
    wold_texture normal_texture;   /* without one, it is lit as a ball */
    uint32_t columns, rows;        /* of frames in those, each 1 to 64, in reading order */
    float frames_per_life;         /* that it plays, fading. Past the last one, it starts again */
    float aspect;                  /* height over width */
    float streak_s;                /* a streak is longer by the way that it goes in this time */
    float softness;                /* it fades within this share of its size from a surface */

    /* Its light is found at so many points across each of its pixels: above 0, and up to 1. At 1,
     * every pixel finds its own, at full cost. */
    float light_detail;
    float anisotropy; /* Henyey and Greenstein's g, -0.9 to 0.9 */
    float relief;     /* how much brighter its side towards the light is, 0..1 */

    float distortion; /* how far it shifts what is behind it, as a share of its size */

    /* Above 0, one particle in `light_every` carries a point light, without shadows. */
    float light_range_m;
    uint32_t light_every;

    wold_mesh mesh;         /* of triangles, 1 m across */
    wold_material material; /* may be none. One that is blended is drawn opaque */
    bool mirrors;           /* half of the particles show their picture mirrored */
    uint8_t reserved[7];
} wold_particle_look;

static inline wold_particle_look wold_particle_look_defaults(void)
{
    wold_particle_look look;
    memset(&look, 0, sizeof look);
    look.struct_size = sizeof look;
    look.columns = look.rows = look.light_every = 1;
    look.aspect = 1;
    look.streak_s = 0.02F;
    look.softness = 0.25F;
    look.light_detail = 0.125F;
    look.relief = 0.5F;
    return look;
}

/* Those of one number take the first of a command's three. */
typedef enum wold_particle_attribute {
    /* At birth, in the emitter's axes, and added to what a particle has from there. One that is
     * spawned keeps only its parent's y, or takes the normal of what that hit. Both start at 0. */
    WOLD_PARTICLE_POSITION_M = 0,
    WOLD_PARTICLE_VELOCITY_M_PER_S = 1,
    WOLD_PARTICLE_LIFE_S = 2,    /* 1 */
    WOLD_PARTICLE_SIZE_M = 3,    /* its width: 0.1 */
    WOLD_PARTICLE_COLOR = 4,     /* linear albedo: white. A black one costs no lighting */
    WOLD_PARTICLE_OPACITY = 5,   /* 1 */
    WOLD_PARTICLE_GLOW_NITS = 6, /* red, green and blue that it adds, whatever its opacity: 0 */
    WOLD_PARTICLE_LIGHT_CD = 7,  /* likewise, of the light that it carries: 0 */
    WOLD_PARTICLE_ANGLE_DEG = 8, /* anticlockwise: 0 */
    WOLD_PARTICLE_SPIN_DEG_PER_S = 9, /* until it comes to rest: 0 */
    WOLD_PARTICLE_FRAME = 10          /* that it starts at: 0 */
} wold_particle_attribute;

typedef enum wold_particle_op {
    /* Starts a group of particles, which the commands up to the next EMIT are for. */
    WOLD_PARTICLE_EMIT = 0,
    WOLD_PARTICLE_SET = 1,       /* `attribute` to `value`, at birth */
    WOLD_PARTICLE_RANDOMISE = 2, /* adds up to `value` either way, by `spread`, at birth */
    WOLD_PARTICLE_CURVE = 3,     /* multiplies `attribute` by `keys`, over its life */
    WOLD_PARTICLE_GRAVITY = 4,   /* accelerates by `value`, in the world's axes */
    WOLD_PARTICLE_DRAG = 5,      /* accelerates by `drag_per_s` times the air's relative velocity */
    WOLD_PARTICLE_WIND = 6,      /* moves that air: `value`, and `share` of the scene's wind */
    WOLD_PARTICLE_CURL_NOISE = 7, /* stirs that air */
    WOLD_PARTICLE_COLLIDE = 8,
    WOLD_PARTICLE_SPAWN = 9, /* `count` of a later `group`, with `share` of its own velocity */
    WOLD_PARTICLE_KILL = 10
} wold_particle_op;

typedef enum wold_particle_spread {
    WOLD_SPREAD_BOX = 0,   /* each of the three numbers by itself */
    WOLD_SPREAD_LINE = 1,  /* all three together, as suits a colour */
    WOLD_SPREAD_BALL = 2,  /* within an ellipsoid; a disc, if the second number is 0 */
    WOLD_SPREAD_SPHERE = 3 /* on it; likewise a ring */
} wold_particle_spread;

typedef enum wold_particle_event {
    WOLD_ON_HIT = 0,   /* its first */
    WOLD_ON_DEATH = 1, /* SPAWN alone */
    WOLD_ON_WAY = 2,   /* SPAWN alone: one by one, evenly over its life */
    WOLD_ON_SLOW = 3,  /* KILL alone: slower than `limit` m/s */
    WOLD_ON_LOW = 4,   /* KILL alone: less than `limit` m above its birthplace */
    WOLD_ON_HIGH = 5   /* KILL alone: more than that */
} wold_particle_event;

typedef enum wold_particle_obstacle {
    WOLD_OBSTACLE_TERRAIN = 1,
    WOLD_OBSTACLE_COLLIDERS = 2,
    /* All that a live view's last frame showed. Stills and particles that are meshes ignore it. */
    WOLD_OBSTACLE_DEPTH = 4
} wold_particle_obstacle;

typedef struct wold_particle_key {
    float at; /* the share of its life. Each key's is greater than the last */
    float factor[3];
} wold_particle_key;

typedef struct wold_particle_command {
    size_t struct_size;
    const wold_particle_look *look; /* EMIT; null for the defaults */
    const wold_particle_key *keys;  /* CURVE: straight between them, and level beyond */
    uint32_t key_count;
    wold_particle_op op;
    wold_particle_attribute attribute;
    wold_particle_spread spread;
    float value[3];

    /* EMIT takes a rate; or a `count` for a burst, which comes every `interval_s` unless that is 0;
     * or neither, for a group that is spawned. A `duration_s` of 0 never ends. */
    float rate_per_s;
    uint32_t count;
    float interval_s, delay_s, duration_s;

    float drag_per_s;
    float share;

    /* CURL_NOISE: the air's typical speed, the size of an eddy, and how often they renew. */
    float speed_m_per_s, eddy_m, change_per_s;

    /* COLLIDE: the coefficients of restitution and of Coulomb friction. */
    float bounce, friction, radius_m;
    uint32_t obstacles; /* wold_particle_obstacle values, joined by | */

    wold_particle_event when; /* SPAWN and KILL */
    uint32_t group;           /* SPAWN: 0 is that of the first EMIT */
    float limit;
} wold_particle_command;

static inline wold_particle_command wold_particle_command_defaults(wold_particle_op op)
{
    wold_particle_command command;
    memset(&command, 0, sizeof command);
    command.struct_size = sizeof command;
    command.op = op;
    command.value[1] = op == WOLD_PARTICLE_GRAVITY ? -9.80665F : 0;
    command.count = op == WOLD_PARTICLE_SPAWN ? 1 : 0;
    command.share = op == WOLD_PARTICLE_WIND ? 1 : 0;
    command.drag_per_s = command.speed_m_per_s = command.eddy_m = 1;
    command.change_per_s = command.bounce = command.friction = 0.5F;
    command.obstacles = WOLD_OBSTACLE_TERRAIN | WOLD_OBSTACLE_COLLIDERS | WOLD_OBSTACLE_DEPTH;
    return command;
}

/* For SET and RANDOMISE. */
static inline wold_particle_command wold_particle_values(wold_particle_op op,
                                                         wold_particle_attribute attribute, float x,
                                                         float y, float z)
{
    wold_particle_command command = wold_particle_command_defaults(op);
    command.attribute = attribute;
    command.value[0] = x;
    command.value[1] = y;
    command.value[2] = z;
    return command;
}

typedef struct wold_effect_desc {
    size_t struct_size;
    const char *label;
    const wold_particle_command *commands;
    uint32_t command_count;
    uint32_t reserved;
} wold_effect_desc;

static inline wold_effect_desc wold_effect_defaults(void)
{
    wold_effect_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    return desc;
}

/* A bad program is refused with the reason and the command's number, which counts from 0. */
WOLD_API wold_result wold_effect_create(wold_renderer *renderer, const wold_effect_desc *desc,
                                        wold_effect *effect);

/* The same checks without a device, but for those of textures, meshes and materials. */
WOLD_API wold_result wold_effect_check(const wold_effect_desc *desc, wold_log log);

typedef enum wold_ready_effect {
    WOLD_EFFECT_FIRE = 0,   /* half a metre wide, with embers, light and heat haze */
    WOLD_EFFECT_SMOKE = 1,  /* of a chimney */
    WOLD_EFFECT_SPARKS = 2, /* a fountain of them, which bounce and give light */
    WOLD_EFFECT_DUST = 3,   /* as behind a wheel */
    WOLD_EFFECT_RAIN = 4,   /* on 30 by 30 m, with splashes */
    WOLD_EFFECT_SNOW = 5,   /* likewise, and it lies for a moment */
    WOLD_EFFECT_SPLASH = 6, /* once, of a stone in water */
    /* From a tyre as wide as the emitter's x. They are white, and its keys throw them. */
    WOLD_EFFECT_MUD_SPRAY = 7,
    WOLD_EFFECT_WATER_SPRAY = 8
} wold_ready_effect;

WOLD_API wold_result wold_effect_create_ready(wold_renderer *renderer, wold_ready_effect which,
                                              wold_effect *effect);

/* The handle dies now; the effect stays until no emitter uses it. */
WOLD_API wold_result wold_effect_destroy(wold_renderer *renderer, wold_effect effect);

#ifdef __cplusplus
}
#endif

#endif
