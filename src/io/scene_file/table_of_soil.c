/* The rows of soil and water, and of the spoil, dirt and stains that come of them. */
#include <wold/spoil.h>

#include "io/scene_file/rows.h"
#include "io/scene_file/settings_of_mud.h"

#define BY_PRESET .absent = "the preset's"
#define DRY_MUD .length = 3, .spreads = true, .initial = {0.2, 0.135, 0.08}

static const setting_range modulus = {0, 1e6, false};
static const setting_range plot_side = {0.01, 1e6, false};
static const setting_range coefficient = {0, 1000, false};

/* In a struct whose AT is defined. */
#define EARTH_ROWS(no_preset, no_wetness)                                                          \
    {"preset",                                                                                     \
     AT(earth.preset),                                                                             \
     SETTING_CHOICE,                                                                               \
     CHOICES("dry_sand", "sandy_loam", "clay", "snow", "mud"),                                     \
     .absent = (no_preset),                                                                        \
     .help = "The first four are Wong's. `mud` is deep and soft, and its values are chosen."},     \
        {"wetness",                                                                                \
         AT(earth.wetness),                                                                        \
         SETTING_NUMBER,                                                                           \
         .range = &fraction,                                                                       \
         .absent = (no_wetness),                                                                   \
         .help = "It softens and darkens the soil, and fills its ruts with water."},               \
        {"n",                                                                                      \
         AT(earth.n),                                                                              \
         SETTING_NUMBER,                                                                           \
         .range = RANGE(0.1, 3),                                                                   \
         BY_PRESET,                                                                                \
         .help = "Bekker's exponent: a plate of width b sinks by z under (kc/b + kphi)·zⁿ."},      \
        {"kc",      AT(earth.kc), SETTING_NUMBER, 0,                                               \
         "kN/mⁿ⁺¹", &modulus,     BY_PRESET,      .help = "The cohesive modulus."},                \
        {"kphi",    AT(earth.kphi), SETTING_NUMBER, 0,                                             \
         "kN/mⁿ⁺²", RANGE(1, 1e6),  BY_PRESET,      .help = "The frictional modulus."},            \
        {"cohesion",     AT(earth.cohesion),                                                       \
         SETTING_NUMBER, 0,                                                                        \
         "kPa",          &coefficient,                                                             \
         BY_PRESET,      .help = "The shear that it bears under no pressure."},                    \
        {"friction_angle",                                                                         \
         AT(earth.friction_angle),                                                                 \
         SETTING_NUMBER,                                                                           \
         0,                                                                                        \
         "degrees",                                                                                \
         RANGE(0, 60),                                                                             \
         BY_PRESET,                                                                                \
         .help = "Its tangent is the further shear that each unit of pressure allows."},           \
        {"shear_modulus",                                                                          \
         AT(earth.shear_modulus),                                                                  \
         SETTING_NUMBER,                                                                           \
         0,                                                                                        \
         "m",                                                                                      \
         RANGE(0.001, 1),                                                                          \
         BY_PRESET,                                                                                \
         .help = "Janosi and Hanamoto's K: the slide that raises 63% of the full grip."},          \
        {"repose_angle", AT(earth.repose_angle), SETTING_NUMBER, 0,                                \
         "degrees",      RANGE(10, 80),          BY_PRESET,      .help = "Berms slump to it."},    \
        {"compaction",   AT(earth.compaction),                                                     \
         SETTING_NUMBER, .range = &fraction,                                                       \
         BY_PRESET,      .help = "The share of a rut's volume that no berm gets."},                \
        {"depth",                                                                                  \
         AT(earth.depth),                                                                          \
         SETTING_NUMBER,                                                                           \
         0,                                                                                        \
         "m",                                                                                      \
         RANGE(0, 4),                                                                              \
         BY_PRESET,                                                                                \
         .help = "Of the soft layer, under which the ground is hard."},                            \
    {                                                                                              \
        "color", AT(earth.color), SETTING_VECTOR, .range = &fraction, .length = 3,                 \
                                                  .spreads = true, BY_PRESET, .is_color = true,    \
                                                  .help = "When it is dry."                        \
    }

#define PLOT_ROWS                                                                                    \
    {"size",                                                                                         \
     AT(plot.size),                                                                                  \
     SETTING_VECTOR,                                                                                 \
     0,                                                                                              \
     "m",                                                                                            \
     &plot_side,                                                                                     \
     .length = 2,                                                                                    \
     .spreads = true,                                                                                \
     .initial = {10, 10},                                                                            \
     .help = "Along x and z, before it is turned."},                                                 \
        {"rotation", AT(plot.rotation), SETTING_NUMBER, 0, "degrees", &factor, .help = "About +Y."}, \
        {"rounding",                                                                                 \
         AT(plot.rounding),                                                                          \
         SETTING_NUMBER,                                                                             \
         0,                                                                                          \
         "m",                                                                                        \
         &weight,                                                                                    \
         .absent = "half of the shorter side",                                                       \
         .help = "Of the corners; 0 leaves them square."},                                           \
    {                                                                                                \
        "name", AT(plot.name), SETTING_TEXT, .help = "A label for people."                           \
    }

#define MAP_POINT                                                                                  \
    SETTING_VECTOR, 0, "m", &coordinate, .length = 3, .min_length = 2, .absent = "[0, 0]"

#define AT(field) .offset = offsetof(patch_settings, field)
static const setting patch_rows[] = {
    {"position", AT(position), SETTING_VECTOR, 0, "m", &coordinate, .length = 2,
     .help = "Its middle, as [x, z]."},
    PLOT_ROWS,
    {"edge", AT(edge), SETTING_NUMBER, 0, "m", &coefficient, .initial = {3},
     .help = "Over which it fades out, beyond `size`."},
    {"bare", AT(bare), SETTING_NUMBER, .range = &fraction, .initial = {1},
     .help = "How far the soil shows, and grass is gone, before anything has touched it."},
    EARTH_ROWS("what is under it; the soil's, if it has values", "the soil's; 0.7 for `\"mud\"`"),
};
#undef AT

const setting_group patch_group = {"patch", "`terrain.soil.patches[]`", ROWS(patch_rows),
                                   .bytes = sizeof(patch_settings)};

#define AT(field) .offset = offsetof(soil_settings, field)
static const setting soil_rows[] = {
    EARTH_ROWS("`\"sandy_loam\"`", "0; 0.7 for `\"mud\"`"),
    {"patches", AT(patches), SETTING_LIST, .group = &patch_group,
     .help = "Rounded rectangles of another soil or wetness. A later one lies over an earlier."},
    MASK_ROWS,
    {"tint", AT(tint), ON,
     .help = "Lets `terrain.tint` colour the soil, and soften it where that is dark."},
    {"file", AT(file), SETTING_FILE, .absent = "untouched ground", .file_kind = "soil",
     .help = "A .wsoil, with the ruts that are there at time 0."},
    {"distance", AT(distance), SETTING_NUMBER, 0, "m", RANGE(1, 480), .initial = {200},
     .help = "From the camera, within which ruts and patches are drawn."},
};
#undef AT

const setting_group soil_group = {"soil",
                                  "`terrain.soil`",
                                  ROWS(soil_rows),
                                  .bytes = sizeof(soil_settings),
                                  .given_offset = offsetof(soil_settings, given),
                                  .shorthand = "preset",
                                  .is_switch = true};

#define AT(field) .offset = offsetof(water_settings, field)
static const setting water_rows[] = {
    {"position", AT(position), MAP_POINT,
     .help = "Its middle: [x, y, z] with its level, or [x, z] for 10 cm under the lowest ground of "
             "its rim."},
    PLOT_ROWS,
    {"depth", AT(depth), SETTING_NUMBER, 0, "m", &coefficient,
     .absent = "0.5; 0 if `position` has a y",
     .help = "Digs a level bed so far under the water. With 0 it fills the terrain as that is, and "
             "`size` should reach into the banks."},
    {"bank", AT(bank), SETTING_NUMBER, 0, "m", &coefficient, .initial = {5},
     .help = "From the rim to that bed; at most 0.45 of the shorter side."},
    {"wetness", AT(wetness), SETTING_NUMBER, .range = &fraction, .initial = {0.7},
     .help = "Of its banks. The soil that it covers is soaked."},
    {"soft_depth", AT(soft_depth), SETTING_NUMBER, 0, "m", RANGE(0, 4),
     .absent = "the soil's and its patches'",
     .help =
         "Makes its bed the terrain's soil, only so deep over hard ground. A ford has about 0.1."},
    {"bare", AT(bare), SETTING_NUMBER, .range = &fraction, .initial = {1},
     .help = "How far the soil shows there, and its grass is gone."},
    {"absorption", AT(absorption), SETTING_VECTOR, 0, "1/m", &coefficient, .length = 3,
     .spreads = true, .absent = "a greenish pond's", .help = "What the water takes from light."},
    {"scattering", AT(scattering), SETTING_VECTOR, 0, "1/m", &coefficient, .length = 3,
     .spreads = true, .absent = "a greenish pond's", .help = "It makes the water cloudy."},
    {"flow", AT(flow), SETTING_VECTOR, 0, "m/s", RANGE(-20, 20), .length = 2,
     .help = "Along +X and +Z. It carries ripples and silt."},
    {"waves", AT(waves), SETTING_NUMBER, .range = &fraction, .initial = {0.5},
     .help = "How far `wind` and the flow ruffle it."},
    {"wet_band", AT(wet_band), SETTING_NUMBER, 0, "m", RANGE(0, 10), .initial = {0.08},
     .help = "How high above the level its banks are dark."},
};
#undef AT

const setting_group water_group = {"water", "`water[]`", ROWS(water_rows),
                                   .bytes = sizeof(water_settings)};

#define AT(field) .offset = offsetof(ripple_settings, field)
static const setting ripple_rows[] = {
    {"position", AT(position), MAP_POINT,
     .help = "[x, z], or [x, y, z] to choose among waters that overlap."},
    {"time", AT(time), SETTING_NUMBER, 0, "s", RANGE(-1e9, 1e9), .help = "Of its first push."},
    {"every", AT(every), SETTING_NUMBER, 0, "s", RANGE(0.1, 1e9), .absent = "once",
     .help = "It pushes again after this long, for ever."},
    {"size", AT(size), SETTING_NUMBER, 0, "m", RANGE(0.05, 10), .initial = {0.3},
     .help = "Across what made it, which is the length of its waves."},
    {"strength", AT(strength), SETTING_NUMBER, .range = &fraction, .initial = {0.4},
     .help = "0.2 is a drip, and 0.5 a wheel. Above that it foams."},
    {"silt", AT(silt), SETTING_NUMBER, .range = &fraction, .help = "How much mud it stirs up."},
    {"color", AT(color), SETTING_VECTOR, .range = &fraction, DRY_MUD, .is_color = true,
     .help = "Of that mud."},
};
#undef AT

const setting_group ripple_group = {"ripple", "`ripples[]`", ROWS(ripple_rows),
                                    .bytes = sizeof(ripple_settings)};

#define AT(field) .offset = offsetof(stain_settings, field)
static const setting stain_rows[] = {
    {"kind", AT(kind), SETTING_CHOICE, CHOICES("mud", "wet", "oil"),
     .help = "Mud dries as dirt does. `wet` darkens what it lies on."},
    {"position", AT(position), MAP_POINT,
     .help = "[x, y, z]; or [x, z] for the terrain there, or the water over it."},
    {"normal", AT(normal), SETTING_VECTOR, .range = &factor, .length = 3,
     .absent = "up, or the terrain's", .help = "Of the surface that it lies on."},
    {"size", AT(size), SETTING_NUMBER, 0, "m", RANGE(0.001, 1000), .initial = {1},
     .help = "Across."},
    {"color", AT(color), SETTING_VECTOR, .range = &fraction, .length = 3, .spreads = true,
     .absent = "that of `kind`", .is_color = true, .help = "Of dry mud, or of oil."},
    {"opacity", AT(opacity), SETTING_NUMBER, .range = &fraction, .initial = {1},
     .help = "How far it hides what is under it."},
    {"lifetime", AT(lifetime), SETTING_NUMBER, 0, "s", &(const setting_range){0, 1e6, true},
     .absent = "for ever", .help = "From time 0. It fades towards the end."},
    {"receivers", AT(receivers), SETTING_INTEGER, .range = RANGE(1, WOLD_RECEIVER_ALL),
     .initial = {WOLD_RECEIVER_ALL}, .help = "As for a decal."},
};
#undef AT

static wold_result check_stain(const scene_key *key, const void *value)
{
    const double *normal = ((const stain_settings *)value)->normal;
    const scene_key normal_key = key_member(key, "normal");
    return is_given(normal[0]) && !vector_has_direction(vector_of(normal))
               ? KEY_BAD_VALUE(&normal_key, "must not be zero")
               : WOLD_OK;
}

const setting_group stain_group = {"stain", "`stains[]`", ROWS(stain_rows),
                                   .bytes = sizeof(stain_settings), .check = check_stain};

#define AT(field) .offset = offsetof(dirt_settings, field)
static const setting dirt_rows[] = {
    {"amount", AT(amount), SETTING_NUMBER, .range = &fraction, .initial = {0.7},
     .help = "About the share of the surface that it covers."},
    {"height", AT(height), SETTING_NUMBER, 0, "m", &weight, .absent = "all of it",
     .help = "How far it reaches above the lowest point, as that is at time 0."},
    {"color", AT(color), SETTING_VECTOR, .range = &fraction, DRY_MUD, .is_color = true,
     .help = "When it is dry."},
    {"wetness", AT(wetness), SETTING_NUMBER, .range = &fraction,
     .help = "At time 0. It dries as `spoil.drying` says."},
};
#undef AT

const setting_group dirt_group = {"dirt",
                                  "`dirt`, of an object or a vehicle",
                                  ROWS(dirt_rows),
                                  .bytes = sizeof(dirt_settings),
                                  .given_offset = offsetof(dirt_settings, given),
                                  .shorthand = "amount",
                                  .is_switch = true};

#define AT(field) .offset = offsetof(spoil_settings, field)
static const setting spoil_rows[] = {
    {"thrown", AT(thrown), ON,
     .help = "False leaves out lumps, clods and spray, and the dirt, stains and ripples that "
             "wheels make. The ruts stay the same."},
    {"lumps", AT(lumps), SETTING_INTEGER, .range = RANGE(0, WOLD_MAX_LUMPS), .initial = {4096},
     .help = "With so many, a new one replaces an old one."},
    {"clods", AT(clods), SETTING_INTEGER, .range = RANGE(0, WOLD_MAX_CLODS), .initial = {48},
     .help = "With so many, no more are torn out."},
    {"adhesion", AT(adhesion), SETTING_NUMBER, 0, "kPa", RANGE(0, 100), .initial = {2},
     .help = "Between a tyre and the wettest soil."},
    {"drying", AT(drying), SETTING_NUMBER, 0, "s", RANGE(0.1, 1e6), .initial = {120},
     .help = "How long the wettest dirt takes to dry."},
    {"seed", AT(seed), SETTING_INTEGER, .range = &any_seed, .help = "Each gives other lumps."},
};
#undef AT

const setting_group spoil_group = {"spoil", "`spoil`", ROWS(spoil_rows),
                                   .bytes = sizeof(spoil_settings),
                                   .how_to_switch = "spoil.thrown turns it on and off"};
