/* The rows of effects, emitters and colliders. */
#include "io/scene_file/rows.h"
#include "io/scene_file/settings_of_particles.h"

#define EMIT KIND(WOLD_PARTICLE_EMIT)
#define VALUES (KIND(WOLD_PARTICLE_SET) | KIND(WOLD_PARTICLE_RANDOMISE))
#define WIND KIND(WOLD_PARTICLE_WIND)
#define CURL KIND(WOLD_PARTICLE_CURL_NOISE)
#define COLLIDE KIND(WOLD_PARTICLE_COLLIDE)
#define SPAWN KIND(WOLD_PARTICLE_SPAWN)
#define KILL KIND(WOLD_PARTICLE_KILL)

static const setting_range instant = {-WOLD_MAX_EMITTER_TIME_S, WOLD_MAX_EMITTER_TIME_S, false};
static const setting_range any_ratio = {0.001, 1000, false};

static int command_kind_of(const void *value)
{
    return ((const command_settings *)value)->op;
}

#define AT(field) .offset = offsetof(command_settings, field)
#define NUMBER(attribute) AT(values[WOLD_PARTICLE_##attribute]), SETTING_NUMBER, VALUES
#define TRIPLE(attribute) AT(values[WOLD_PARTICLE_##attribute]), SETTING_VECTOR, VALUES
#define THREE .length = 3, .spreads = true
static const setting command_rows[] = {
    {"do", AT(op), SETTING_CHOICE, .required = true,
     CHOICES("emit", "set", "randomise", "curve", "gravity", "drag", "wind", "curl_noise",
             "collide", "spawn", "kill"),
     .help = "`emit` starts a group, which the commands up to the next one are for."},

    {"name", AT(name), SETTING_TEXT, EMIT, .help = "Of the group, for a `spawn`."},
    {"rate", AT(rate), SETTING_NUMBER, EMIT | KIND(WOLD_PARTICLE_DRAG), "1/s", RANGE(0, 1e8),
     .absent = "none; for `drag`, 1",
     .help = "Of births; or the share of its speed through the air that drag takes."},
    {"count", AT(count), SETTING_INTEGER, EMIT | SPAWN, .range = RANGE(1, WOLD_MAX_PARTICLES),
     .absent = "none; for `spawn`, 1", .help = "In a burst; or that each particle spawns."},
    {"interval", AT(interval), SETTING_NUMBER, EMIT, "s", RANGE(0, 1e4),
     .help = "Between bursts; 0 is a single one."},
    {"delay", AT(delay), SETTING_NUMBER, EMIT, "s", &weight, .help = "After the emitter's start."},
    {"duration", AT(duration), SETTING_NUMBER, EMIT, "s", &weight, .help = "0 never ends."},
    {"shape", AT(look.shape), SETTING_CHOICE, EMIT,
     CHOICES("billboard", "upright", "streak", "flat", "box", "sphere"),
     .help = "The last two are solid, and so is one with a `model`."},
    {"model", AT(look.solid.model), SETTING_FILE, EMIT, .file_kind = "model",
     .help = "A glTF file. Its first mesh is drawn, without its node's transform, times `size`."},
    {"material", AT(look.solid.material), SETTING_TEXT, EMIT, .names = "materials",
     .help = "One of `materials`, for what is solid."},
    {"picture", AT(look.picture), SETTING_CHOICE, EMIT,
     CHOICES("dot", "puff", "flame", "ring", "spatter"),
     .help = "A generated texture. `puff` and `spatter` have 16 different frames, and `flame` 32 "
             "in a sequence."},
    {"texture", AT(look.texture), SETTING_FILE, EMIT, .file_kind = "image",
     .help = "An image with alpha, instead."},
    {"normal_texture", AT(look.normal_texture), SETTING_FILE, EMIT, .file_kind = "image",
     .help = "Without one, it is lit as a ball."},
    {"frames", AT(look.frames), SETTING_VECTOR, EMIT, .range = RANGE(1, 64), .length = 2,
     .spreads = true, .initial = {1, 1}, .help = "[columns, rows] of the texture."},
    {"frames_per_life", AT(look.frames_per_life), SETTING_NUMBER, EMIT, .range = RANGE(0, 1e5),
     .help = "That it plays, fading from one to the next. With more than it has, it loops."},
    {"mirrors", AT(look.mirrors), SETTING_SWITCH, EMIT, .help = "Half of them are mirrored."},
    {"aspect", AT(look.aspect), SETTING_NUMBER, EMIT, .range = &any_ratio, .initial = {1},
     .help = "Height over width."},
    {"streak", AT(look.streak), SETTING_NUMBER, EMIT, "s", RANGE(0, 10), .initial = {0.02},
     .help = "A streak is longer by the way that it goes in this time."},
    {"softness", AT(look.softness), SETTING_NUMBER, EMIT, .range = RANGE(0, 100), .initial = {0.25},
     .help = "It fades within this share of its size from a surface."},
    {"light_detail", AT(look.light_detail), SETTING_NUMBER, EMIT, .range = RANGE(1e-4, 1),
     .initial = {0.125}, .help = "Points that are lit across each pixel. 1 lights every pixel."},
    {"anisotropy", AT(look.anisotropy), SETTING_NUMBER, EMIT, .range = RANGE(-0.9, 0.9),
     .help = "Above 0, it is brighter against the light."},
    {"relief", AT(look.relief), SETTING_NUMBER, EMIT, .range = &fraction, .initial = {0.5},
     .help = "From lit as a thin cloud to lit as a matt ball."},
    {"distortion", AT(look.distortion), SETTING_NUMBER, EMIT, .range = &fraction,
     .help = "How far it shifts what is behind it, as a share of its size."},
    {"light_range", AT(look.light_range), SETTING_NUMBER, EMIT, "m", RANGE(0, 1e4),
     .help = "Above 0, particles carry a light."},
    {"light_every", AT(look.light_every), SETTING_INTEGER, EMIT,
     .range = RANGE(1, WOLD_MAX_PARTICLES), .initial = {1}, .help = "One in so many does."},

    {"position", TRIPLE(POSITION_M), "m", RANGE(-1e5, 1e5), THREE, .absent = "0",
     .help =
         "At birth, in the emitter's axes. `set` assigns this and the next ten, and `randomise` "
         "adds up to so much either way."},
    {"velocity", AT(values[WOLD_PARTICLE_VELOCITY_M_PER_S]), SETTING_VECTOR, VALUES | WIND, "m/s",
     RANGE(-1e4, 1e4), .length = 3, .spreads = true, .absent = "0",
     .help = "Likewise. For `wind`: of the air, in the world's axes."},
    {"life", NUMBER(LIFE_S), "s", RANGE(0, WOLD_MAX_PARTICLE_LIFE_S), .absent = "1",
     .help = "From birth to death."},
    {"size", NUMBER(SIZE_M), "m", RANGE(0, 1e4), .absent = "0.1", .help = "Its width."},
    {"color", TRIPLE(COLOR), NULL, RANGE(-1, 1), THREE, .absent = "1", .help = "Linear albedo."},
    {"opacity", NUMBER(OPACITY), NULL, RANGE(0, 1), .absent = "1", .help = "How much it hides."},
    {"glow", TRIPLE(GLOW_NITS), "cd/m²", RANGE(-1e10, 1e10), THREE, .absent = "0",
     .help = "That it adds, whatever its opacity."},
    {"light", TRIPLE(LIGHT_CD), "cd", RANGE(-1e10, 1e10), THREE, .absent = "0",
     .help = "That it carries."},
    {"angle", NUMBER(ANGLE_DEG), "degrees", RANGE(-1e5, 1e5), .absent = "0",
     .help = "Anticlockwise."},
    {"spin", NUMBER(SPIN_DEG_PER_S), "degrees/s", RANGE(-1e5, 1e5), .absent = "0",
     .help = "Until it rests."},
    {"frame", NUMBER(FRAME), NULL, RANGE(0, 4096), .absent = "0", .help = "That it starts at."},
    {"spread", AT(spread), SETTING_CHOICE, KIND(WOLD_PARTICLE_RANDOMISE),
     CHOICES("box", "line", "ball", "sphere"),
     .help = "Of three numbers: each by itself, all together, within an ellipsoid, or on it. With "
             "a y of 0, the last two are a disc and a ring."},

    {"of", AT(curve_of), SETTING_CHOICE, KIND(WOLD_PARTICLE_CURVE),
     CHOICES("size", "color", "opacity", "glow", "light", "angle"), .absent = "a `curve` needs it",
     .help = "What the curve multiplies."},
    {"keys", AT(keys), SETTING_VECTORS, KIND(WOLD_PARTICLE_CURVE), .range = RANGE(0, 1000),
     .length = 4, .min_length = 2, .min_count = 2,
     .help = "Each is a share of the life, and one factor or three. Up to 16."},
    {"acceleration", AT(acceleration), SETTING_VECTOR, KIND(WOLD_PARTICLE_GRAVITY), "m/s²",
     RANGE(-1e4, 1e4), .length = 3, .initial = {0, -9.80665, 0}, .help = "In the world's axes."},
    {"share", AT(share), SETTING_NUMBER, WIND | SPAWN, .range = RANGE(0, 10),
     .absent = "1; for `spawn`, 0", .help = "Of the scene's `wind`; or of its parent's velocity."},
    {"speed", AT(speed), SETTING_NUMBER, CURL, "m/s", RANGE(0, 1000), .initial = {1},
     .help = "That curl noise typically gives the air."},
    {"eddy", AT(eddy), SETTING_NUMBER, CURL, "m", RANGE(0.01, 1e4), .initial = {1},
     .help = "The size of one."},
    {"change", AT(change), SETTING_NUMBER, CURL, "1/s", RANGE(0, 100), .initial = {0.5},
     .help = "How often the eddies renew."},
    {"bounce", AT(bounce), SETTING_NUMBER, COLLIDE, .range = &fraction, .initial = {0.5},
     .help = "The coefficient of restitution."},
    {"friction", AT(friction), SETTING_NUMBER, COLLIDE, .range = RANGE(0, 100), .initial = {0.5},
     .help = "Coulomb's."},
    {"radius", AT(radius), SETTING_NUMBER, COLLIDE, "m", RANGE(0, 100),
     .help = "That it keeps away by."},
    {"terrain", AT(terrain), ON, .kinds = COLLIDE, .help = "It hits the terrain."},
    {"colliders", AT(colliders), ON, .kinds = COLLIDE, .help = "And the file's `colliders`."},
    {"depth", AT(depth), ON, .kinds = COLLIDE, .help = "And, in a live view, all that is seen."},
    {"group", AT(group), SETTING_REFERENCE, SPAWN, .absent = "the next",
     .help = "That is spawned. It has no `rate` or `count` of its own."},
    {"when", AT(when), SETTING_CHOICE, SPAWN | KILL,
     CHOICES("hit", "death", "way", "slow", "low", "high"),
     .help = "`spawn` takes the first three, and `kill` the first and the last three."},
    {"limit", AT(limit), SETTING_NUMBER, KILL, "m/s or m", &factor,
     .help = "The speed for `slow`; the height above its birthplace for `low` and `high`."},
};
#undef AT

const setting_group command_group = {"command",
                                     "`effects.NAME[]`",
                                     ROWS(command_rows),
                                     .bytes = sizeof(command_settings),
                                     .text_shorthand = "do",
                                     .kind = command_kind_of,
                                     KIND_NAMES("an emit", "a set", "a randomise", "a curve",
                                                "gravity", "drag", "wind", "curl noise",
                                                "a collide", "a spawn", "a kill")};

static const setting effect_rows[] = {
    {"commands", offsetof(effect_settings, commands), SETTING_LIST, .group = &command_group,
     .required = true, .help = "They start with an `emit`."},
};

const setting_group effect_group = {"effect", "`effects.NAME`", ROWS(effect_rows),
                                    .bytes = sizeof(effect_settings), .shorthand = "commands"};

static wold_result check_emitter(const scene_key *key, const void *value)
{
    const emitter_settings *emitter = value;
    return check_order(key, "start", given_or(emitter->start, instant.min), "stop",
                       given_or(emitter->stop, instant.max));
}

#define AT(field) .offset = offsetof(emitter_settings, field)
static const setting emitter_rows[] = {
    {"effect", AT(effect), SETTING_TEXT, .required = true, .names = "effects",
     .help = "One of `effects`; or `fire`, `smoke`, `sparks`, `dust`, `rain`, `snow`, `splash`, "
             "`mud_spray` or `water_spray`."},
    {"position", AT(object.position), SETTING_VECTOR, 0, "m", &coordinate, .length = 3,
     .help = "Where it is."},
    {"rotation", AT(object.rotation), SETTING_VECTOR, 0, "degrees", &factor, .length = 3,
     .help = "About X, then Y, then Z, of the fixed axes."},
    {"stretch", AT(object.scale), SETTING_VECTOR, .range = &any_ratio, .length = 3, .spreads = true,
     .initial = {1, 1, 1}, .help = "Of its birthplaces alone."},
    {"on_ground", AT(object.on_ground), SETTING_SWITCH,
     .help = "Makes y a height above the terrain."},
    {"path", AT(object.path), SETTING_GROUP, .group = &path_group, .absent = "none",
     .help = "Moves it. Particles stay where they were left."},
    {"attach", AT(object.attach), SETTING_GROUP, .group = &attach_group, .absent = "none",
     .help = "Makes it go with an object."},
    {"follows_camera", AT(follows_camera), SETTING_OPEN_SWITCH,
     .absent = "true for the ready `rain` and `snow`",
     .help = "`position` then counts from the camera, and birthplaces repeat sideways."},
    {"inherit_velocity", AT(inherit_velocity), SETTING_NUMBER, .range = &fraction,
     .help = "The share of its own velocity that particles are thrown with."},
    {"scale", AT(scale), SETTING_NUMBER, .range = &any_ratio, .initial = {1},
     .help = "Multiplies the effect's lengths, and its times by the root of that."},
    {"density", AT(density), SETTING_NUMBER, .range = &any_ratio, .initial = {1},
     .help = "Multiplies its rates and bursts."},
    {"color", AT(color), SETTING_VECTOR, .range = RANGE(0, 1000), .length = 3, .spreads = true,
     .initial = {1, 1, 1}, .is_color = true, .help = "Multiplies its albedo."},
    {"brightness", AT(brightness), SETTING_VECTOR, .range = &weight, THREE, .initial = {1, 1, 1},
     .help = "Multiplies its glow and its lights."},
    {"lights", AT(lights), ON, .help = "False leaves out those that its particles carry."},
    {"start", AT(start), SETTING_NUMBER, 0, "s", &instant,
     .absent = "0; what never ends has always run", .help = "Of its births."},
    {"stop", AT(stop), SETTING_NUMBER, 0, "s", &instant, .absent = "never",
     .help = "Particles live on after it."},
    {"seed", AT(seed), SETTING_INTEGER, .range = &any_seed, .absent = "its place in the list",
     .help = "Chooses the random numbers."},
    {"name", AT(object.name), SETTING_TEXT, .help = "A label for people."},
};
#undef AT

const setting_group emitter_group = {"emitter",
                                     "`emitters[]`",
                                     ROWS(emitter_rows),
                                     .bytes = sizeof(emitter_settings),
                                     .text_shorthand = "effect",
                                     .check = check_emitter};

#define AT(field) .offset = offsetof(collider_settings, field)
static const setting collider_rows[] = {
    {"shape", AT(shape), SETTING_CHOICE, CHOICES("box", "sphere"),
     .help = "A sphere fills its box."},
    {"size", AT(box.size), SETTING_VECTOR, 0, "m", RANGE(0.001, 1e6), .length = 3, .spreads = true,
     .initial = {1, 1, 1}, .help = "[x, y, z] of its box."},
    BOX_ROWS,
};
#undef AT

const setting_group collider_group = {"collider", "`colliders[]`", ROWS(collider_rows),
                                      .bytes = sizeof(collider_settings)};
