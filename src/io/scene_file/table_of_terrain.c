/* The rows of the terrain: its heights, layers, roads and clearings. */
#include <wold/elevation.h>

#include "io/scene_file/rows.h"

#define NAME_HELP "A label for people."
#define SHOULDER_HELP "Beyond its edge, over which the ground returns to its own height."
#define BY_KIND .absent = "that of `kind`"

static const setting_range any_height = {-WOLD_MAX_HEIGHT_M, WOLD_MAX_HEIGHT_M, false};
static const setting_range verge = {0, 1000, false};

#define AT(field) .offset = offsetof(fractal_settings, field)
static const setting fractal_rows[] = {
    {"seed", AT(seed), SETTING_INTEGER, .range = &any_seed, .help = "Each gives other hills."},
    {"height_range", AT(height_range), SETTING_VECTOR, 0, "m", &any_height, .length = 2,
     .initial = {0, 400}, .help = "All heights lie between these."},
    {"hill_size", AT(hill_size), SETTING_NUMBER, 0, "m", RANGE(1, 1e6), .initial = {1500},
     .help = "Across the widest hills."},
    {"roughness", AT(roughness), SETTING_NUMBER, .range = RANGE(0, 0.8), .initial = {0.47},
     .help = "What each finer octave keeps of the height of the last."},
    {"ridges", AT(ridges), SETTING_NUMBER, .range = &fraction, .initial = {0.6},
     .help = "0 is rolling, and 1 is sharp crests over flat valleys."},
};
#undef AT

const setting_group fractal_group = {"fractal",
                                     "`terrain.fractal`",
                                     ROWS(fractal_rows),
                                     .bytes = sizeof(fractal_settings),
                                     .given_offset = offsetof(fractal_settings, given),
                                     .is_switch = true,
                                     .check = check_fractal};

#define AT(field) .offset = offsetof(sculpt_settings, field)
static const setting sculpt_rows[] = {
    {"file", AT(file), SETTING_FILE, .required = true, .file_kind = "sculpt",
     .help = "An OpenEXR image of metres, with a texel for each vertex and north at the top."},
    {"origin", AT(origin), SETTING_VECTOR, 0, "vertices", RANGE(0, WOLD_MAX_HEIGHTFIELD_SIZE - 1),
     .length = 2,
     .help =
         "[column, row] of the vertex under its first texel, from the grid's north-west corner."},
};
#undef AT

const setting_group sculpt_group = {"sculpt",
                                    "`terrain.sculpt`",
                                    ROWS(sculpt_rows),
                                    .bytes = sizeof(sculpt_settings),
                                    .shorthand = "file",
                                    .check = check_sculpt};

#define AT(field) .offset = offsetof(layer_settings, field)
static const setting layer_rows[] = {
    {"name", AT(name), SETTING_TEXT, .absent = "its `kind`",
     .help = "For roads and `scatter` to name it by."},
    CLASS_ROW(class_name, "`\"terrain\"`, or `\"road\"` on a road"),
    {"kind", AT(kind), SETTING_CHOICE,
     CHOICES("grass", "dirt", "rock", "scree", "sand", "snow", "litter", "forest", "track",
             "plain"),
     .absent = "`name`, if that is one; else `\"grass\"` for the first and `\"dirt\"` for the rest",
     .help = "The ground that is generated unless it has images. `litter` is a forest's floor, "
             "`forest` its canopy from afar, and `plain` is white."},
    {"folder", AT(folder), SETTING_FILE, .file_kind = "folder",
     .help = "Holds `albedo`, and any of `normal`, `roughness`, `height` and `occlusion`, each as "
             ".png, .jpg, .jpeg or .webp. The keys of those names come first."},
    {"albedo", AT(albedo), SETTING_FILE, .file_kind = "image", .help = "An sRGB image that tiles."},
    {"normal", AT(normal), SETTING_FILE, .file_kind = "image",
     .help = "In tangent space, with green up."},
    {"roughness", AT(roughness), SETTING_FACTOR, .range = &fraction, .initial = {1},
     .file_kind = "image", .help = "A grey image, or a number that multiplies the layer's own."},
    {"height", AT(height), SETTING_FILE, .absent = "`occlusion`, else the albedo's brightness",
     .file_kind = "image", .help = "A grey image. Where two layers meet, the higher shows."},
    {"occlusion", AT(occlusion), SETTING_FILE, .file_kind = "image",
     .help = "A grey image that dims the environment's light."},
    {"tint", AT(tint), SETTING_VECTOR, .range = RANGE(0, 16), .length = 3, .spreads = true,
     .initial = {1, 1, 1}, .is_color = true, .help = "Multiplies the colour."},
    {"size", AT(size), SETTING_NUMBER, 0, "m", RANGE(0.01, 100000), BY_KIND,
     .help = "Of one repeat. On a road it is the length, and the width is the road's."},
    {"relief", AT(relief), SETTING_NUMBER, 0, "m", &fraction, .initial = {0.1},
     .help = "From its lowest height to its highest, for a road's parallax."},
    {"variation", AT(variation), SETTING_NUMBER, .range = &fraction, BY_KIND,
     .help = "Of its colour, in wide patches."},
    {"grass", AT(grass), SETTING_NUMBER, .range = &fraction,
     .absent = "1 for the kind `\"grass\"`, else 0",
     .help = "The share of `terrain.grass` that grows on it."},
    {"cover", AT(cover), SETTING_NUMBER, .range = &fraction,
     .absent = "1; 0 for a `\"track\"` without `slope`, `altitude` or `mask`",
     .help = "How much of the layers before it it hides. With 0 it shows on roads alone."},
    {"slope", AT(habitat.slope), SETTING_VECTOR, 0, "degrees", &right_angle, .length = 2,
     .absent = "any", .help = "It lies between these."},
    {"slope_blend", AT(slope_blend), SETTING_NUMBER, 0, "degrees", &right_angle, .initial = {8},
     .help = "It fades over this, centred on each end of `slope`."},
    {"altitude", AT(habitat.altitude), SETTING_VECTOR, 0, "m", &coordinate, .length = 2,
     .absent = "any", .help = "It lies where y is between these."},
    {"altitude_blend", AT(altitude_blend), SETTING_NUMBER, 0, "m", &weight, .initial = {50},
     .help = "It fades over this, centred on each end of `altitude`."},
    {"ragged", AT(ragged), SETTING_NUMBER, .range = RANGE(0, 4), .initial = {1},
     .help = "How far noise moves those edges, in blends."},
    MASK_ROWS,
};
#undef AT

const setting_group layer_group = {"layer", "`terrain.layers[]`", ROWS(layer_rows),
                                   .bytes = sizeof(layer_settings), .check = check_layer};

#define AT(field) .offset = offsetof(paint_settings, field)
static const setting paint_rows[] = {
    {"layer", AT(layer), SETTING_REFERENCE, .required = true, .names = "layers",
     .help = "One of the terrain's layers, stated or chosen. No other entry may have it."},
    {"file", AT(file), SETTING_FILE, .required = true, .file_kind = "mask",
     .help =
         "A grey image over the whole terrain, north at the top: white lays the layer on fully."},
};
#undef AT

const setting_group paint_group = {"paint", "`terrain.paint[]`", ROWS(paint_rows),
                                   .bytes = sizeof(paint_settings)};

#define AT(field) .offset = offsetof(road_settings, field)
static const setting road_rows[] = {
    {"points", AT(points), SETTING_VECTORS, 0, "m", &coordinate, .length = 3, .min_length = 2,
     .min_count = 2, .required = true,
     .help = "It curves through these. At [x, z] it follows the ground, and [x, y, z] sets its "
             "height."},
    {"width", AT(width), SETTING_NUMBER, 0, "m", RANGE(0.1, 1000), .initial = {4},
     .help = "From edge to edge."},
    {"shoulder", AT(shoulder), SETTING_NUMBER, 0, "m", &verge, .initial = {5},
     .help = SHOULDER_HELP},
    {"smoothing", AT(smoothing), SETTING_NUMBER, 0, "m", RANGE(0, 10000), .initial = {30},
     .help = "Following the ground, it evens out bumps shorter than this."},
    {"levels", AT(levels), ON, .help = "False paints it on the ground as that is."},
    {"closed", AT(closed), SETTING_SWITCH, .help = "Makes it a loop."},
    {"layer", AT(layer), SETTING_REFERENCE, .absent = "the last", .names = "layers",
     .help = "The one of `layers` that it is drawn with."},
    {"name", AT(name), SETTING_TEXT, .help = NAME_HELP},
};
#undef AT

const setting_group road_group = {"road", "`terrain.roads[]`", ROWS(road_rows),
                                  .bytes = sizeof(road_settings)};

#define AT(field) .offset = offsetof(clearing_settings, field)
static const setting clearing_rows[] = {
    {"position", AT(position), SETTING_VECTOR, 0, "m", &coordinate, .length = 3, .min_length = 2,
     .required = true, .absent = "",
     .help = "Its middle: [x, z], or [x, y, z] with the height that it is levelled to."},
    {"size", AT(size), SETTING_VECTOR, 0, "m", &(const setting_range){0, 1e6, true}, .length = 2,
     .spreads = true, .initial = {10, 10}, .help = "Along x and z, before it is turned."},
    {"rotation", AT(rotation), SETTING_NUMBER, 0, "degrees", &factor, .help = "About +Y."},
    {"rounding", AT(rounding), SETTING_NUMBER, 0, "m", &weight,
     .help = "Of the corners: half of both sides makes a circle."},
    {"shoulder", AT(shoulder), SETTING_NUMBER, 0, "m", &verge, .initial = {5},
     .help = SHOULDER_HELP},
    {"levels", AT(levels), SETTING_SWITCH, .help = "Makes the ground flat."},
    {"name", AT(name), SETTING_TEXT, .help = NAME_HELP},
};
#undef AT

const setting_group clearing_group = {"clearing", "`terrain.clearings[]`", ROWS(clearing_rows),
                                      .bytes = sizeof(clearing_settings)};

#define AT(field) .offset = offsetof(terrain_settings, field)
#define FROM_FILE KIND(TERRAIN_FROM_FILE)
static const setting terrain_rows[] = {
    {"file", AT(file), SETTING_FILE, .file_kind = "heights",
     .help = "Heights: a GeoTIFF, .hgt or .asc, also zipped or gzipped; a PNG; or an .r16 or .raw. "
             "Give this or `fractal`."},
    {"fractal", AT(fractal), SETTING_GROUP, .group = &fractal_group, .help = "Generated hills."},
    {"encoding", AT(encoding), SETTING_CHOICE, FROM_FILE, CHOICES("mapbox", "terrarium"),
     .absent = "the one that gives heights which the Earth has",
     .help = "How a colour PNG holds metres."},
    {"cell_size", AT(cell_size), SETTING_VECTOR, 0, "m", RANGE(0.001, 1e6), .length = 2,
     .spreads = true, .absent = "the file's; 2 for a fractal, 1 if level",
     .help = "[east, north] from one vertex to the next."},
    {"height_range", AT(height_range), SETTING_VECTOR, FROM_FILE, "m", &any_height, .length = 2,
     .absent = "", .help = "The heights of black and white, in a grey PNG or a raw file."},
    {"size", AT(size), SETTING_VECTOR, 0, "vertices", RANGE(2, WOLD_MAX_HEIGHTFIELD_SIZE),
     .length = 2, .spreads = true, .absent = "square; 1025 for a fractal, 2049 if level",
     .help = "[width, height] of a raw file, a fractal or a level terrain."},
    {"vertical_scale", AT(vertical_scale), SETTING_NUMBER,
     .range = &(const setting_range){0, 1e6, true}, .initial = {1},
     .help = "Multiplies the heights."},
    {"sculpt", AT(sculpt), SETTING_GROUP, .group = &sculpt_group, .absent = "none",
     .help =
         "What is added to the heights, after `vertical_scale` and before roads and clearings."},
    {"position", AT(position), SETTING_VECTOR, 0, "m", &coordinate, .length = 3,
     .help = "Of the grid's centre, at a height of 0."},
    {"fill_voids", AT(fill_voids), SETTING_INTEGER, FROM_FILE, "cells",
     RANGE(0, WOLD_MAX_FILL_CELLS), .initial = {256},
     .help = "A void up to this size is filled, or at the edge up to a sixteenth of it. The rest "
             "are holes."},
    {"id", AT(id), SETTING_INTEGER, .range = &any_id, .absent = "2³² − 1",
     .help = "What the `id` output shows."},
    {"name", AT(name), SETTING_TEXT, .help = NAME_HELP},
    {"curvature", AT(curvature), ON,
     .help = "Lowers everything with its distance from the camera, as the planet's curve does."},
    {"detail", AT(detail), SETTING_NUMBER, .range = RANGE(0, 4), .initial = {1},
     .help = "Of the bumps that are shaded between the vertices."},
    {"tint", AT(tint), SETTING_FILE, .file_kind = "image",
     .help = "An sRGB image over the whole terrain, which multiplies the ground and the grass."},
    {"photo", AT(photo), SETTING_FILE, .file_kind = "image",
     .help = "An orthophoto, which replaces the layers' colours. It spans the terrain, unless both "
             "are georeferenced."},
    {"layers", AT(layers), SETTING_LIST, .group = &layer_group, .absent = "what suits the place",
     .help = "Up to 8 grounds. The first lies everywhere, and each later one covers those before."},
    {"masks_are_weights", AT(masks_are_weights), SETTING_SWITCH,
     .help = "The layers' masks are shares of the whole, as in a splat map."},
    {"paint", AT(paint), SETTING_LIST, .group = &paint_group,
     .help = "Layers that are laid over what the rules and masks give. Later layers lie on top."},
    {"roads", AT(roads), SETTING_LIST, .group = &road_group,
     .help = "They level the ground, and nothing grows on them. Each meets the height of those "
             "before it."},
    {"clearings", AT(clearings), SETTING_LIST, .group = &clearing_group,
     .help = "Rectangles where nothing grows. Roads are levelled over them."},
    {"grass", AT(grass), SETTING_GROUP, .group = &grass_group, .absent = "none",
     .help = "Blades around the camera. `true` is a summer meadow."},
    {"scatter", AT(scatter), SETTING_LIST, .group = &scatter_group,
     .help = "Up to 64 kinds of tree, bush or rock."},
    {"soil", AT(soil), SETTING_GROUP, .group = &soil_group,
     .absent = "none; sandy loam under `wheels` or `vehicles`",
     .help = "What wheels sink into. With this, and neither `file` nor `fractal`, the terrain is "
             "level."},
};
#undef AT

const setting_group terrain_group = {
    "terrain",
    "`terrain`",
    ROWS(terrain_rows),
    .bytes = sizeof(terrain_settings),
    .given_offset = offsetof(terrain_settings, given),
    .shorthand = "file",
    .how_to_switch = "a file or a fractal turns it on, and --set terrain=null off",
    .kind = terrain_kind_of,
    KIND_NAMES("a file's heights", "a fractal"),
    .check = check_terrain};
