/* The rows of grass, scattered plants and the wind. */
#include "io/scene_file/rows.h"

#define SEED_HELP "Each gives other places."
#define PALETTES SETTING_VECTORS, .range = &fraction, .length = 3, .min_count = 2, .max_count = 2

static const setting_range blade_length = {0.001, 10, false};
static const setting_range grass_reach = {0, 10000, false};

#define AT(field) .offset = offsetof(grass_settings, field)
static const setting grass_rows[] = {
    {"density", AT(density), SETTING_NUMBER, 0, "1/m²", RANGE(0, 1000), .initial = {25},
     .help = "Clumps, where a layer's `grass` is 1."},
    {"height", AT(height), SETTING_VECTOR, 0, "m", &blade_length, .length = 2, .spreads = true,
     .initial = {0.2, 0.55}, .help = "Each clump has its own, between these."},
    {"width", AT(width), SETTING_VECTOR, 0, "m", &blade_length, .length = 2, .spreads = true,
     .initial = {0.25, 0.45}, .help = "Likewise."},
    {"near", AT(near_m), SETTING_NUMBER, 0, "m", &grass_reach, .absent = "7/16 of `far`",
     .help = "From the camera, where its height starts to fade."},
    {"far", AT(far_m), SETTING_NUMBER, 0, "m", RANGE(1, 10000), .initial = {80},
     .help = "Where it is gone, and only its colour is left on the ground."},
    {"root_colors", AT(root_colors), PALETTES, .absent = "dark green and olive", .is_color = true,
     .help = "Two colours, which each clump mixes by its own hue."},
    {"tip_colors", AT(tip_colors), PALETTES, .absent = "green and straw", .is_color = true,
     .help = "Likewise."},
    {"translucency", AT(translucency), SETTING_NUMBER, .range = &fraction, .initial = {0.35},
     .help = "The share of the diffuse light that passes through."},
    {"sway", AT(sway), SETTING_NUMBER, .range = RANGE(0, 4), .initial = {1},
     .help = "Multiplies what `wind` does to it."},
    {"lean", AT(lean), SETTING_NUMBER, .range = &fraction, .initial = {0.25},
     .help = "How far it turns its face to a camera above it."},
    {"blades", AT(blades), SETTING_INTEGER, .range = RANGE(0, 16), .initial = {7},
     .help = "Cut into each of a clump's three quads; 0 leaves them whole."},
    MASK_ROWS,
    {"seed", AT(seed), SETTING_INTEGER, .range = &any_seed, .help = SEED_HELP},
    {"id", AT(id), SETTING_INTEGER, .range = &any_id, .absent = "2³² − 2",
     .help = "What the `id` output shows."},
    CLASS_ROW(class_name, "`\"grass\"`"),
    {"name", AT(name), SETTING_TEXT, .help = "A label for people."},
};
#undef AT

const setting_group grass_group = {"grass",
                                   "`terrain.grass`",
                                   ROWS(grass_rows),
                                   .bytes = sizeof(grass_settings),
                                   .given_offset = offsetof(grass_settings, given),
                                   .is_switch = true,
                                   .check = check_grass};

#define AT(field) .offset = offsetof(scatter_settings, field)
#define AS_OBJECT "As for an object."
static const setting scatter_rows[] = {
    {"model", AT(object.model), SETTING_FILE, .file_kind = "model",
     .help = "A .gltf or .glb, which stands on its origin. Give this or `shape`."},
    {"shape", AT(object.shape), SETTING_CHOICE, CHOICES("box", "plane", "sphere"), .absent = "",
     .help = "It stands on its lowest point."},
    {"size", AT(object.size), SETTING_VECTOR, KIND(OBJECT_BOX) | KIND(OBJECT_PLANE), "m", &length,
     .length = 3, .min_length = 2, .absent = "1 a side", .help = AS_OBJECT},
    {"radius", AT(object.radius), SETTING_NUMBER, KIND(OBJECT_SPHERE), "m", &length, .initial = {1},
     .help = AS_OBJECT},
    {"material", AT(object.material), SETTING_TEXT, .absent = "white, or the model's own",
     .names = "materials", .help = AS_OBJECT},
    {"scene", AT(object.scene), SETTING_REFERENCE, KIND(OBJECT_MODEL),
     .absent = "the model's choice", .names = "scenes", .help = AS_OBJECT},
    {"variant", AT(object.variant), SETTING_REFERENCE, KIND(OBJECT_MODEL), .names = "variants",
     .help = AS_OBJECT},
    {"translucency", AT(translucency), SETTING_NUMBER, KIND(OBJECT_MODEL), .range = &fraction,
     .help = "For the model's alpha-tested materials that state none."},
    {"density", AT(density), SETTING_NUMBER, 0, "1/m²", RANGE(0, 1000), .initial = {0.01},
     .help = "Where all the rules hold. Each rule thins them out, and moves none."},
    {"seed", AT(seed), SETTING_INTEGER, .range = &any_seed, .absent = "its index in `scatter`",
     .help = SEED_HELP},
    {"layers", AT(layers), SETTING_REFERENCES, .min_count = 1, .absent = "all", .names = "layers",
     .help = "Those of the terrain that it grows on."},
    {"slope", AT(habitat.slope), SETTING_VECTOR, 0, "degrees", &right_angle, .length = 2,
     .initial = {0, 40}, .help = "It grows between these."},
    {"altitude", AT(habitat.altitude), SETTING_VECTOR, 0, "m", &coordinate, .length = 2,
     .absent = "any", .help = "It grows where y is between these."},
    MASK_ROWS,
    {"area", AT(area), SETTING_VECTOR, 0, "m", &coordinate, .length = 4,
     .absent = "the whole terrain", .help = "The least x and z, then the greatest."},
    {"stand_size", AT(stand_size), SETTING_NUMBER, 0, "m", RANGE(1, 1e6), .initial = {150},
     .help = "It gathers in stands about so wide."},
    {"stand_cover", AT(stand_cover), SETTING_NUMBER, .range = &fraction, .initial = {1},
     .help = "The share of the land that they cover."},
    {"stand_seed", AT(stand_seed), SETTING_INTEGER, .range = &any_seed,
     .help = "Scatters with the same one share their stands."},
    {"margin", AT(margin), SETTING_NUMBER, 0, "m", RANGE(0, 16), .initial = {1},
     .help = "That it keeps from roads and clearings."},
    {"scale", AT(scale), SETTING_VECTOR, .range = RANGE(0.001, 1000), .length = 2, .spreads = true,
     .initial = {0.8, 1.2}, .help = "Each has its own, between these."},
    {"align", AT(align), SETTING_NUMBER, .range = &fraction,
     .help = "How far it tilts from upright to the ground's normal."},
    {"sink", AT(sink), SETTING_NUMBER, .range = &fraction,
     .help = "The share of its height that is buried."},
    {"sway", AT(sway), SETTING_NUMBER, .range = RANGE(0, 8), .initial = {1},
     .help = "In `wind`: 0 for a rock, and about 1 for a tree."},
    {"variation", AT(variation), SETTING_NUMBER, .range = &fraction, .initial = {0.3},
     .help = "Of its colour."},
    {"distance", AT(distance), SETTING_NUMBER, 0, "m", &length, .absent = "unlimited",
     .help = "It shrinks away over the last fifth of this."},
    {"pliant_height", AT(pliant_height), SETTING_NUMBER, 0, "m", RANGE(0, 1000), .initial = {4},
     .help = "A plant up to so tall bends under a vehicle. A taller one's trunk stops it, and so "
             "does a rock, which has no `sway`."},
    {"stops_vehicles", AT(stops_vehicles), ON,
     .help = "False lets vehicles through without resistance."},
    {"id", AT(object.id), SETTING_INTEGER, .range = &any_id, .absent = "one each, from 3·2³⁰",
     .help = "What the `id` output shows for all of them."},
    {"shadows", AT(object.shadows), ON, .help = AS_OBJECT},
    CLASS_ROW(object.class_name, "`\"scatter\"`"),
    {"name", AT(object.name), SETTING_TEXT, .help = "A label for people."},
};
#undef AT

const setting_group scatter_group = {"scatter",
                                     "`terrain.scatter[]`",
                                     ROWS(scatter_rows),
                                     .bytes = sizeof(scatter_settings),
                                     .kind = scatter_kind_of,
                                     KIND_NAMES("a box", "a plane", "a sphere", "a model"),
                                     .check = check_scatter_entry};

#define AT(field) .offset = offsetof(wind_settings, field)
static const setting wind_rows[] = {
    {"velocity", AT(velocity), SETTING_VECTOR, 0, "m/s", RANGE(-70, 70), .length = 2,
     .initial = {3, -1}, .help = "Along +X and +Z. At 0 nothing moves."},
    {"gusts", AT(gusts), SETTING_NUMBER, .range = &fraction, .initial = {0.7},
     .help = "How much of its push comes and goes."},
    {"gust_size", AT(gust_size), SETTING_NUMBER, 0, "m", RANGE(1, 10000), .initial = {14},
     .help = "From one gust to the next."},
};
#undef AT

const setting_group wind_group = {"wind", "`wind`", ROWS(wind_rows), .bytes = sizeof(wind_settings),
                                  .how_to_switch = "a velocity of [0, 0] stills it"};
