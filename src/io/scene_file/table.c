/* The rows. Choices are in the order of the enum that they become. */
#include <wold/fog.h>
#include <wold/light.h>
#include <wold/scene_file.h>

#include "io/scene_file/rows.h"

#define PATH_HELP "Moves it as the scene's clock runs."
#define ON_GROUND_HELP "Makes y a height above the terrain, along a path too."
#define ATTACH_HELP "Carries it on an object, a joint or a vehicle."

#define AT(field) .offset = offsetof(site_settings, field)
static const setting site_rows[] = {
    {"latitude", AT(latitude), SETTING_NUMBER, 0, "degrees", &either_side, .initial = {45},
     .help = "North is positive. A georeferenced terrain changes the defaults of the place, `time` "
             "and `north`."},
    {"longitude", AT(longitude), SETTING_NUMBER, 0, "degrees", RANGE(-360, 360),
     .help = "East is positive."},
    {"altitude", AT(altitude), SETTING_NUMBER, 0, "m", RANGE(-1000, 100000),
     .help = "Of y = 0, above sea level."},
    {"time", AT(time), SETTING_TIME, .absent = "15:00 local mean time on 21 June 2026",
     .help = "When the scene's clock reads 0. In the years 1000 to 3000."},
    {"time_rate", AT(time_rate), SETTING_NUMBER, .range = &factor, .initial = {1},
     .help =
         "The site's seconds in each of the scene's, for a time-lapse of the sun, the moon, the "
         "stars and the clouds. 0 holds them."},
    {"north", AT(north), SETTING_NUMBER, 0, "degrees", &factor,
     .help = "Turns the sky about +Y: north is −Z at 0, and −X at 90."},
};
#undef AT

static const setting_group site_group = {"site", "`site`", ROWS(site_rows),
                                         .bytes = sizeof(site_settings)};

#define AT(field) .offset = offsetof(sun_settings, field)
static const setting sun_rows[] = {
    {"azimuth", AT(azimuth), SETTING_NUMBER, 0, "degrees", &factor, .initial = {225},
     .help = "From north through east."},
    {"elevation", AT(elevation), SETTING_NUMBER, 0, "degrees", &either_side, .initial = {45},
     .help = "Above the horizon, before refraction."},
};
#undef AT

static const setting_group sun_group = {"sun", "`environment.sun`", ROWS(sun_rows),
                                        .bytes = sizeof(sun_settings)};

#define AT(field) .offset = offsetof(clouds_settings, field)
static const setting clouds_rows[] = {
    {"cover", AT(cover), SETTING_NUMBER, .range = &fraction, .initial = {0.4},
     .help = "The share of the ground that has cloud over it."},
    {"altitude", AT(altitude), SETTING_NUMBER, 0, "m", RANGE(100, 20000), .initial = {2500},
     .help = "Of the layer, above y = 0."},
    {"size", AT(size), SETTING_NUMBER, 0, "m", RANGE(50, 50000), .initial = {1500},
     .help = "Across a typical cloud."},
    {"optical_depth", AT(optical_depth), SETTING_NUMBER, .range = RANGE(0.1, 200), .initial = {10},
     .help = "Through a typical cloud: 1 is a veil, and 30 is dark."},
    {"wind", AT(wind), SETTING_VECTOR, 0, "m/s", &factor, .length = 2, .initial = {8, -3},
     .help = "How they drift along +X and +Z as the scene's clock runs."},
    {"seed", AT(seed), SETTING_INTEGER, .range = &any_seed, .help = "Each gives other clouds."},
};
#undef AT

static const setting_group clouds_group = {"clouds", "`clouds`", ROWS(clouds_rows),
                                           .bytes = sizeof(clouds_settings), .shorthand = "cover"};

static const setting_range air_coefficient = {0, 10, false};
static const setting_range air_height = {0, 1000, false};
static const setting_range scale_height = {0.1, 1000, false};

#define AT(field) .offset = offsetof(environment_settings, field)
#define SKY_NUMBER SETTING_NUMBER, ATMOSPHERE_KINDS
#define SKY_COLOR SETTING_VECTOR, ATMOSPHERE_KINDS
#define RGB(...) .length = 3, .spreads = true, .initial = {__VA_ARGS__}
static const setting environment_rows[] = {
    {"type", AT(type), SETTING_CHOICE, CHOICES("uniform", "image", "studio", "atmosphere"),
     .absent = "follows from `luminance` or `file`, else `\"atmosphere\"`",
     .help = "`atmosphere` is the physical sky, with the sun and moon of `site`. `studio` is a "
             "generated backdrop with softboxes, turned to suit the camera."},
    {"luminance", AT(luminance), SETTING_VECTOR, KIND(ENVIRONMENT_UNIFORM), "cd/m²", &strength,
     .length = 3, .spreads = true, .absent = "1", .is_color = true,
     .help = "The same in every direction."},
    {"file", AT(file), SETTING_FILE, KIND(ENVIRONMENT_IMAGE), .file_kind = "panorama",
     .help = "An equirectangular panorama, with north (−Z) in the middle: .hdr, .exr, or an sRGB "
             "picture."},
    {"scale", AT(scale), SETTING_NUMBER, ~KIND(ENVIRONMENT_UNIFORM), "cd/m²", &strength,
     .absent = "1", .help = "What a value of 1 in the panorama or the studio stands for."},
    {"rotation", AT(rotation), SETTING_NUMBER, ~KIND(ENVIRONMENT_UNIFORM), "degrees", &factor,
     .help = "Turns it about +Y. For the atmosphere it adds to `site.north`."},
    {"sun", AT(sun), SETTING_GROUP, ATMOSPHERE_KINDS, .group = &sun_group,
     .absent = "the sun and moon of `site`",
     .help = "A sun that stays at these angles, at 1 AU, and no moon. This key and all that follow "
             "are the atmosphere's."},
    {"clouds", AT(clouds), SETTING_GROUP, ATMOSPHERE_KINDS, .group = &clouds_group,
     .absent = "none", .help = "Another place for the file's `clouds`."},
    {"haze", AT(haze), SKY_NUMBER, .range = RANGE(0, 200), .initial = {1},
     .help = "Multiplies both Mie coefficients: 1 is very clean air, 20 an ordinary clear day, and "
             "100 murky."},
    {"ground_albedo", AT(ground_albedo), SKY_COLOR, .range = &fraction, RGB(0.3, 0.3, 0.3),
     .is_color = true,
     .help = "Of the planet, which is seen below the horizon and lights things from below."},
    {"sun_lux", AT(sun_lux), SKY_NUMBER, "lux", RANGE(0, 1e9), .initial = {128000},
     .help = "Above the air, at 1 AU. The moon follows it."},
    {"night_lux", AT(night_lux), SKY_NUMBER, "lux", RANGE(0, 1e9), .initial = {0.001},
     .help = "On level ground, from airglow and faint stars."},
    {"stars", AT(stars), SKY_NUMBER, .range = RANGE(0, 1e9), .initial = {1},
     .help = "Multiplies the brightness of the visible stars."},
    {"ground_radius_km", AT(ground_radius_km), SKY_NUMBER, "km", RANGE(100, 100000),
     .initial = {6360}, .help = "Of the planet, at sea level."},
    {"height_km", AT(height_km), SKY_NUMBER, "km", RANGE(1, 1000), .initial = {60},
     .help = "Of the top of the air, above sea level."},
    {"rayleigh_scattering_per_km", AT(rayleigh_scattering_per_km), SKY_COLOR, "1/km",
     &air_coefficient, RGB(0.005802, 0.013558, 0.0331), .help = "By molecules, at sea level."},
    {"rayleigh_scale_height_km", AT(rayleigh_scale_height_km), SKY_NUMBER, "km", &scale_height,
     .initial = {8}, .help = "The climb over which molecules thin to 1/e."},
    {"mie_scattering_per_km", AT(mie_scattering_per_km), SKY_COLOR, "1/km", &air_coefficient,
     RGB(0.003996, 0.003996, 0.003996), .help = "By aerosols, at sea level."},
    {"mie_extinction_per_km", AT(mie_extinction_per_km), SKY_COLOR, "1/km", &air_coefficient,
     RGB(0.00444, 0.00444, 0.00444), .help = "Their scattering and absorption together."},
    {"mie_scale_height_km", AT(mie_scale_height_km), SKY_NUMBER, "km", &scale_height,
     .initial = {1.2}, .help = "The climb over which aerosols thin to 1/e."},
    {"mie_anisotropy", AT(mie_anisotropy), SKY_NUMBER, .range = RANGE(-0.95, 0.95),
     .initial = {0.8}, .help = "Their g: the higher, the tighter the glow around the sun."},
    {"ozone_absorption_per_km", AT(ozone_absorption_per_km), SKY_COLOR, "1/km", &air_coefficient,
     RGB(0.00065, 0.001881, 0.000085), .help = "At the ozone's peak."},
    {"ozone_bottom_km", AT(ozone_bottom_km), SKY_NUMBER, "km", &air_height, .initial = {10},
     .help = "Where the ozone begins."},
    {"ozone_peak_km", AT(ozone_peak_km), SKY_NUMBER, "km", &air_height, .initial = {25},
     .help = "Where it is densest."},
    {"ozone_top_km", AT(ozone_top_km), SKY_NUMBER, "km", &air_height, .initial = {40},
     .help = "Where it ends."},
};
#undef AT

static const setting_group environment_group = {
    "environment",
    "`environment`",
    ROWS(environment_rows),
    .bytes = sizeof(environment_settings),
    .shorthand = "type",
    .kind = environment_kind_of,
    KIND_NAMES("a uniform environment", "an image", "the studio", "the atmosphere"),
    .check = check_environment};

#define AT(field) .offset = offsetof(camera_settings, field)
static const setting camera_rows[] = {
    {"use", AT(use), SETTING_REFERENCE, .absent = "the first camera, unless this one is placed",
     .names = "cameras",
     .help = "One of `cameras` or a model's own camera, which the other keys then change. "
             "`\"auto\"` is none, so the scene is framed."},
    {"position", AT(position), SETTING_VECTOR, 0, "m", &coordinate, .length = 3,
     .absent = "frames the scene", .help = "Where the camera stands."},
    {"look_at", AT(look_at), SETTING_VECTOR, 0, "m", &coordinate, .length = 3,
     .absent = "the scene's middle", .help = "The point in the middle of the picture."},
    {"up", AT(up), SETTING_VECTOR, .range = &factor, .length = 3, .absent = "[0, 1, 0]",
     .help = "Up in the picture. If it lies along the view, north is up."},
    {"camera_to_world", AT(camera_to_world), SETTING_VECTORS, .range = &coordinate, .length = 4,
     .min_count = 4, .max_count = 4, .absent = "none",
     .help =
         "A pose as OpenCV has it, by rows: x is right, y down and z ahead. It gives `position`, "
         "`look_at` and `up`."},
    {"azimuth", AT(azimuth), SETTING_NUMBER, 0, "degrees", &factor, .absent = "suits the shape",
     .help = "Without `position`: the side to frame the scene from. 0 is north, 90 east, and 180 "
             "the front of a glTF model."},
    {"elevation", AT(elevation), SETTING_NUMBER, 0, "degrees", &either_side,
     .absent = "suits the shape",
     .help = "Without `position`: how high above the horizon to frame it from."},
    {"projection", AT(projection), SETTING_CHOICE, CHOICES("perspective", "orthographic"),
     .absent = "`\"perspective\"`", .help = "An orthographic camera's rays are parallel."},
    {"fov_y", AT(fov_y), SETTING_NUMBER, 0, "degrees", RANGE(0.001, 179.9),
     .absent = "55; 30 when framing",
     .help = "Perspective: the angle that the picture's height spans."},
    {"fx", AT(fx), SETTING_NUMBER, 0, "pixels", &length, .absent = "`fy`, or else by `fov_y`",
     .help = "Perspective: the focal length across the picture. It replaces `fov_y`."},
    {"fy", AT(fy), SETTING_NUMBER, 0, "pixels", &length, .absent = "`fx`",
     .help = "The same down the picture."},
    {"cx", AT(cx), SETTING_NUMBER, 0, "pixels", &factor, .absent = "(width − 1)/2",
     .help =
         "Perspective: the column that the view axis meets. As in OpenCV, 0 is the centre of the "
         "first."},
    {"cy", AT(cy), SETTING_NUMBER, 0, "pixels", &factor, .absent = "(height − 1)/2",
     .help = "The same for the row."},
    {"image_size", AT(image_size), SETTING_VECTOR, 0, "pixels", RANGE(1, 1e6), .length = 2,
     .absent = "that of the picture being drawn",
     .help = "The [width, height] that those four were measured in. They scale with the picture's "
             "height."},
    {"height", AT(height), SETTING_NUMBER, 0, "m", &length, .absent = "fits the scene",
     .help = "Orthographic: the length that the picture's height spans."},
    {"near", AT(near_m), SETTING_NUMBER, 0, "m", &distance, .absent = "0.1; less in a small scene",
     .help = "Nothing nearer is drawn. Above 0 for perspective."},
    {"far", AT(far_m), SETTING_NUMBER, 0, "m", &length, .absent = "beyond the scene",
     .help = "Orthographic: nothing farther is drawn. A perspective camera sees to infinity."},
    {"on_ground", AT(on_ground), SETTING_OPEN_SWITCH, .absent = "`false`",
     .help =
         "Makes the y of `position` and `look_at` heights above the terrain, along a path too."},
    {"watch", AT(watch), SETTING_REFERENCE, .absent = "none", .names = "vehicles",
     .help = "One of `vehicles` to keep facing; `look_at` is then in its frame. Without a place of "
             "its own, the camera goes along."},
    {"path", AT(path), SETTING_GROUP, .group = &path_group, .help = PATH_HELP},
    {"attach", AT(attach), SETTING_GROUP, .group = &attach_group, .help = ATTACH_HELP},
};
#undef AT

static const setting_group camera_group = {"camera",           "`camera`",
                                           ROWS(camera_rows),  .bytes = sizeof(camera_settings),
                                           .shorthand = "use", .check = check_camera};

/* The same without `use`, so that no camera can lead back to itself. */
static const setting_group named_camera_group = {
    "named_camera", .rows = camera_rows + 1,
    .row_count = sizeof camera_rows / sizeof *camera_rows - 1, .bytes = sizeof(camera_settings),
    .check = check_camera};

/* The same without the last three, which would move it. */
static const setting_group still_camera_group = {"still_camera",
                                                 .rows = camera_rows,
                                                 .row_count =
                                                     sizeof camera_rows / sizeof *camera_rows - 3,
                                                 .bytes = sizeof(camera_settings),
                                                 .shorthand = "use",
                                                 .check = check_camera};

#define AT(field) .offset = offsetof(first_person_settings, field)
static const setting first_person_rows[] = {
    {"fov_y", AT(fov_y), SETTING_NUMBER, 0, "degrees", RANGE(1, 179), .initial = {55},
     .help = "Of the lens that they are seen through, whatever the camera's."},
    {"hidden", AT(hidden), SETTING_SWITCH, .help = "Leaves them out."},
};
#undef AT

static const setting_group first_person_group = {
    "first_person", "`first_person`", ROWS(first_person_rows),
    .bytes = sizeof(first_person_settings), .shorthand = "fov_y"};

#define AT(field) .offset = offsetof(exposure_settings, field)
static const setting exposure_rows[] = {
    {"ev100", AT(ev100), SETTING_NUMBER, 0, "EV", RANGE(-30, 40), .absent = "`\"auto\"`",
     .absent_word = "auto", .help = "White is 1.2·2ⁿ cd/m². `\"auto\"` meters the picture."},
    {"compensation", AT(compensation), SETTING_NUMBER, 0, "EV", RANGE(-20, 20),
     .help = "+1 makes the picture twice as bright."},
    {"adaptation", AT(adaptation), SETTING_NUMBER, 0, "s", &weight, .initial = {0.5},
     .help = "How slowly a live view's metering follows a scene that has become brighter."},
    {"dark_adaptation", AT(dark_adaptation), SETTING_NUMBER, 0, "s", &weight,
     .absent = "3 times `adaptation`", .help = "The same for one that has become darker."},
    {"night", AT(night), SETTING_NUMBER, .range = RANGE(0, 2), .initial = {1},
     .help = "Metered, under the atmosphere: how far dim scenes stay dim and lose their colour. 0 "
             "shows a moonlit night like a day."},
};
#undef AT

static const setting_group exposure_group = {"exposure", "`exposure`", ROWS(exposure_rows),
                                             .bytes = sizeof(exposure_settings),
                                             .shorthand = "ev100"};

#define AT(field) .offset = offsetof(object_settings, field)
static const setting object_rows[] = {
    {"model", AT(model), SETTING_FILE, .file_kind = "model",
     .help = "A .gltf or .glb. Give this, `shape` or `cache`."},
    {"cache", AT(cache), SETTING_GROUP, .group = &cache_group,
     .help = "Motion that `wold bake` has stored."},
    {"shape", AT(shape), SETTING_CHOICE, CHOICES("box", "plane", "sphere"), .absent = "",
     .help = "Centred on `position`. A plane faces +Y."},
    {"size", AT(size), SETTING_VECTOR, KIND(OBJECT_BOX) | KIND(OBJECT_PLANE), "m", &length,
     .length = 3, .min_length = 2, .absent = "1 a side",
     .help = "[x, y, z] of a box, or [x, z] of a plane."},
    {"radius", AT(radius), SETTING_NUMBER, KIND(OBJECT_SPHERE), "m", &length, .initial = {1},
     .help = "Of a sphere."},
    {"material", AT(material), SETTING_TEXT, .absent = "white, or the model's own",
     .names = "materials",
     .help = "One of `materials`. It replaces all of a model's or a cache's."},
    {"position", AT(position), SETTING_VECTOR, 0, "m", &coordinate, .length = 3,
     .help = "Where its origin goes."},
    {"rotation", AT(rotation), SETTING_VECTOR, 0, "degrees", &factor, .length = 3,
     .help = "About X, then Y, then Z, of the fixed axes."},
    {"scale", AT(scale), SETTING_VECTOR, .range = &factor, .length = 3, .spreads = true,
     .initial = {1, 1, 1}, .help = "Applied before `rotation`. Negative mirrors."},
    {"id", AT(id), SETTING_INTEGER, .range = &any_id, .absent = "the lowest that is free",
     .help = "What the `id` output shows. Objects may share one."},
    CLASS_ROW(class_name, "`\"object\"`"),
    {"name", AT(name), SETTING_TEXT,
     .help = "For people, and for `attach` and `dissolve` to name it by."},
    {"hidden", AT(hidden), SETTING_SWITCH,
     .help =
         "Leaves it out, with its lights and cameras, and the objects and lights attached to it."},
    {"shadows", AT(shadows), SETTING_SWITCH, .initial = {true},
     .help = "False casts none, but still receives them."},
    {"scene", AT(scene), SETTING_REFERENCE, KIND(OBJECT_MODEL), .absent = "the model's choice",
     .names = "scenes", .help = "Which of a model's glTF scenes."},
    {"variant", AT(variant), SETTING_REFERENCE, KIND(OBJECT_MODEL), .names = "variants",
     .help = "Which of a model's KHR_materials_variants."},
    {"emission_scale", AT(emission_scale), SETTING_NUMBER, KIND(OBJECT_MODEL), "cd/m²", &strength,
     .initial = {1}, .help = "What an emissive value of 1 in a model stands for."},
    {"lights", AT(lights), SETTING_SWITCH, KIND(OBJECT_MODEL), .initial = {true},
     .help = "Adds a model's own lights."},
    {"light_shadows", AT(light_shadows), SETTING_OPEN_SWITCH, KIND(OBJECT_MODEL),
     .absent = "as the model says, else true if directional",
     .help = "Turns on, or off, the shadows of all of a model's own lights."},
    {"path", AT(path), SETTING_GROUP, .group = &path_group, .help = PATH_HELP},
    {"animation", AT(animation), SETTING_GROUP, KIND(OBJECT_MODEL), .group = &animation_group,
     .absent = "the rest pose; `\"auto\"` for a bare model",
     .help = "The clip that a model plays."},
    {"attach", AT(attach), SETTING_GROUP, .group = &attach_group, .help = ATTACH_HELP},
    {"dissolves", AT(dissolves), SETTING_OPEN_SWITCH,
     .absent = "true, but for the target and what is attached to it",
     .help = "Whether `dissolve` may cut a hole in it."},
    {"lod", AT(lod), SETTING_SWITCH, .initial = {true},
     .help = "False never draws it simpler, for surfaces that lie closely on one another."},
    {"motion_blur", AT(motion_blur), ON,
     .help = "False keeps it sharp however it or the camera moves."},
    {"decal_mask", AT(decal_mask), SETTING_INTEGER, .range = RANGE(0, WOLD_RECEIVER_ALL),
     .initial = {WOLD_RECEIVER_OBJECTS},
     .help = "It takes the decals whose `receivers` share a bit with this; 0 takes none."},
    {"first_person", AT(first_person), SETTING_SWITCH,
     .help = "Holds it in front of the camera, which is then its origin: +X is right, +Y up and −Z "
             "ahead. A model's lights are left out."},
    {"on_ground", AT(on_ground), SETTING_SWITCH, .help = ON_GROUND_HELP},
    {"align", AT(align), SETTING_NUMBER, .range = &fraction,
     .help = "With `on_ground`: how far it tilts from upright to the ground's normal."},
    {"clears", AT(clears), SETTING_OPEN_SWITCH,
     .absent = "true if it stands still and rests on the ground",
     .help = "Keeps grass and scattered plants off its footprint, as that is at time 0."},
    {"bends_grass", AT(bends_grass), SETTING_NUMBER, 0, "m", RANGE(0, 1000),
     .help = "The radius of a ball at its origin that pushes grass aside. Up to 64 objects."},
    {"dirt", AT(dirt), SETTING_GROUP, ~KIND(OBJECT_CACHE), .group = &dirt_group, .absent = "none",
     .help = "That it starts with."},
    {"stops_vehicles", AT(stops_vehicles), SETTING_OPEN_SWITCH,
     .absent = "true if it rests on the ground and is 30 cm high, unless a vehicle starts in it or "
               "it is a model over 50 m wide both ways",
     .help = "If it stands still: makes its footprint a box that `vehicles` run into."},
    {"catches_spray", AT(catches_spray), SETTING_OPEN_SWITCH,
     .absent = "true for the 256 nearest to the wheels' ways, up to 40 m wide",
     .help = "If it stands still: lets what wheels throw dirty it."},
};
#undef AT

static const setting_group object_group = {
    "object",
    "`objects[]`",
    ROWS(object_rows),
    .bytes = sizeof(object_settings),
    .kind = object_kind_of,
    KIND_NAMES("a box", "a plane", "a sphere", "a model", "a cache"),
    .check = check_object};

#define AT(field) .offset = offsetof(light_settings, field)
#define DIRECTIONAL KIND(WOLD_LIGHT_DIRECTIONAL)
#define SPOT KIND(WOLD_LIGHT_SPOT)
#define LOCAL (KIND(WOLD_LIGHT_POINT) | SPOT)
static const setting light_rows[] = {
    {"type", AT(type), SETTING_CHOICE, CHOICES("directional", "point", "spot"), .required = true,
     .help = "Directional light comes from infinitely far away."},
    {"color", AT(color), SETTING_VECTOR, .range = &weight, .length = 3, .initial = {1, 1, 1},
     .is_color = true, .help = "Multiplies the strength as it is."},
    {"direction", AT(direction), SETTING_VECTOR, DIRECTIONAL | SPOT, .range = &coordinate,
     .length = 3, .initial = {0, -1, 0},
     .help = "Directional and spot: the way the light travels, of any length."},
    {"lux", AT(lux), SETTING_NUMBER, DIRECTIONAL, "lux", &strength, .initial = {1},
     .help = "Directional: on a surface that faces it."},
    {"angular_diameter", AT(angular_diameter), SETTING_NUMBER, DIRECTIONAL, "degrees", &right_angle,
     .initial = {0.53},
     .help = "Directional: the full size of its disc, seen in highlights and penumbras."},
    {"position", AT(position), SETTING_VECTOR, LOCAL, "m", &coordinate, .length = 3,
     .help = "Point and spot: where it is."},
    {"candela", AT(candela), SETTING_NUMBER, LOCAL, "cd", &strength, .initial = {1},
     .help = "Point and spot: at distance d it gives candela·clamp(1−(d/range)⁴, 0, 1)/max(d², "
             "radius²) lux."},
    {"range", AT(range), SETTING_NUMBER, LOCAL, "m", &length, .absent = "unlimited",
     .help = "Point and spot: where its light ends. Without one it is computed at every pixel."},
    {"radius", AT(radius), SETTING_NUMBER, LOCAL, "m", &distance, .initial = {0.05},
     .help = "Point and spot: it gets no brighter within this distance, and what lies that near, "
             "along each axis, casts no shadow from it."},
    {"inner_angle", AT(inner_angle), SETTING_NUMBER, SPOT, "degrees", &right_angle,
     .help = "Spot: the half-angle at which it starts to fade."},
    {"outer_angle", AT(outer_angle), SETTING_NUMBER, SPOT, "degrees",
     &(const setting_range){0, 90, true}, .initial = {45},
     .help = "Spot: the half-angle at which it ends."},
    {"shadows", AT(shadows), SETTING_OPEN_SWITCH, .absent = "true if directional",
     .help = "Of the directional lights that ask for them, the sun and the moon included, the "
             "brightest gets them."},
    {"on_ground", AT(on_ground), SETTING_SWITCH, LOCAL, .help = ON_GROUND_HELP},
    {"name", AT(name), SETTING_TEXT, .help = "A label for people."},
    {"watch", AT(watch), SETTING_REFERENCE, SPOT, .absent = "none", .names = "vehicles",
     .help = "Spot: one of `vehicles` to keep pointing at."},
    {"path", AT(path), SETTING_GROUP, .group = &path_group, .help = PATH_HELP},
    {"attach", AT(attach), SETTING_GROUP, .group = &attach_group, .help = ATTACH_HELP},
};
#undef AT

static const setting_group light_group = {
    "light",
    "`lights[]`",
    ROWS(light_rows),
    .bytes = sizeof(light_settings),
    .kind = light_kind_of,
    KIND_NAMES("a directional light", "a point light", "a spot light"),
    .check = check_light};

static const setting_range extinction = {0, 1000, false};

#define AT(field) .offset = offsetof(fog_volume_settings, field)
static const setting fog_volume_rows[] = {
    {"shape", AT(shape), SETTING_CHOICE, CHOICES("box", "sphere"), .required = true,
     .help = "Centred on `position`."},
    {"size", AT(size), SETTING_VECTOR, KIND(WOLD_FOG_BOX), "m", &length, .length = 3,
     .initial = {1, 1, 1}, .help = "[x, y, z] of a box."},
    {"radius", AT(radius), SETTING_NUMBER, KIND(WOLD_FOG_SPHERE), "m", &length, .initial = {1},
     .help = "Of a sphere."},
    {"position", AT(position), SETTING_VECTOR, 0, "m", &coordinate, .length = 3,
     .help = "Where its middle goes."},
    {"rotation", AT(rotation), SETTING_VECTOR, 0, "degrees", &factor, .length = 3,
     .help = "About X, then Y, then Z, of the fixed axes."},
    {"scale", AT(scale), SETTING_VECTOR, .range = &factor, .length = 3, .spreads = true,
     .initial = {1, 1, 1}, .help = "Applied before `rotation`. It makes a sphere an ellipsoid."},
    {"extinction", AT(extinction), SETTING_NUMBER, 0, "1/m", &extinction, .initial = {0.1},
     .help = "It adds to the layer's, and to that of other volumes."},
    {"albedo", AT(albedo), SETTING_VECTOR, .range = &fraction, RGB(1, 1, 1), .is_color = true,
     .help = "The share of its extinction that is scattering."},
    {"noise", AT(noise), SETTING_NUMBER, .range = &fraction, .help = "How patchy it is."},
    {"softness", AT(softness), SETTING_NUMBER, .range = &fraction,
     .help = "It thins to nothing over this share of the way from its middle to its edge."},
    {"name", AT(name), SETTING_TEXT, .help = "A label for people."},
};
#undef AT

static const setting_group fog_volume_group = {"fog_volume",
                                               "`fog.volumes[]`",
                                               ROWS(fog_volume_rows),
                                               .bytes = sizeof(fog_volume_settings),
                                               .kind = fog_volume_kind_of,
                                               KIND_NAMES("a box", "a sphere"),
                                               .check = check_fog_volume};

#define AT(field) .offset = offsetof(fog_settings, field)
static const setting fog_rows[] = {
    {"extinction", AT(extinction), SETTING_NUMBER, 0, "1/m", &extinction, .absent = "no layer",
     .help = "Of a layer over the whole scene, at `base_height`. One can see about 3/extinction "
             "metres."},
    {"height_falloff", AT(height_falloff), SETTING_NUMBER, 0, "1/m", RANGE(0, 100),
     .help = "At height y the layer has extinction·exp(−height_falloff·(y − base_height))."},
    {"base_height", AT(base_height), SETTING_NUMBER, 0, "m", &coordinate,
     .help = "The y at which the layer has `extinction`."},
    {"albedo", AT(albedo), SETTING_VECTOR, .range = &fraction, RGB(1, 1, 1), .is_color = true,
     .help = "The share of the layer's extinction that is scattering: 1 is mist, and 0 is soot."},
    {"noise", AT(noise), SETTING_NUMBER, .range = &fraction,
     .help = "How patchy the layer is. Its mean stays the same."},
    {"anisotropy", AT(anisotropy), SETTING_NUMBER, .range = RANGE(-0.95, 0.95), .initial = {0.6},
     .help = "Henyey and Greenstein's g: the higher, the tighter the glow around a light. This key "
             "and the next three hold for the volumes too."},
    {"noise_size", AT(noise_size), SETTING_NUMBER, 0, "m", RANGE(0.01, 100000), .initial = {8},
     .help = "Across a typical patch."},
    {"wind", AT(wind), SETTING_VECTOR, 0, "m/s", &factor, .length = 3, .initial = {0.5, 0, 0},
     .help = "How the patches drift as the scene's clock runs."},
    {"seed", AT(seed), SETTING_INTEGER, .range = &any_seed, .help = "Each gives other patches."},
    {"volumes", AT(volumes), SETTING_LIST, .group = &fog_volume_group,
     .help = "Local boxes and spheres of fog, up to 128."},
};
#undef AT

static const setting_group fog_group = {"fog",
                                        "`fog`",
                                        ROWS(fog_rows),
                                        .bytes = sizeof(fog_settings),
                                        .shorthand = "extinction",
                                        .how_to_switch =
                                            "an extinction turns it on, and --set fog=null off",
                                        .check = check_fog};

#define AT(field) .offset = offsetof(shadows_settings, field)
static const setting shadows_rows[] = {
    {"splits", AT(splits), SETTING_CHOICE, CHOICES("visible", "fixed"),
     .help = "The four cascades share out the depths at which something is seen, or all from the "
             "camera to `distance`."},
    {"distance", AT(distance), SETTING_NUMBER, 0, "m", &length,
     .absent = "256; with `visible`, 32 times the nearest depth if that is more",
     .help =
         "How far from the camera a directional light's shadows reach. They fade out beyond it."},
    {"cascade_size", AT(cascade_size), SETTING_INTEGER, 0, "texels", RANGE(256, 4096),
     .initial = {2048}, .help = "The side of each cascade: a power of two."},
    {"soft_cascades", AT(soft_cascades), SETTING_INTEGER, .range = RANGE(0, 4), .initial = {2},
     .help = "In a live frame, the nearest so many have penumbras that follow `angular_diameter`. "
             "A still has them in all four, unless this is 0."},
    {"atlas_size", AT(atlas_size), SETTING_INTEGER, 0, "texels", RANGE(512, 8192),
     .initial = {4096},
     .help = "The side of the atlas that point and spot lights share: a power of two."},
    {"caching", AT(caching), ON, .help = "Off is slower, and gives the same picture."},
};
#undef AT

static const setting_group shadows_group = {"shadows",
                                            "`shadows`",
                                            ROWS(shadows_rows),
                                            .bytes = sizeof(shadows_settings),
                                            .how_to_switch =
                                                "quality.shadows turns them on and off",
                                            .check = check_shadows};

#define AT(field) .offset = offsetof(quality_settings, field)
static const setting quality_rows[] = {
    {"preset", AT(preset), SETTING_CHOICE, CHOICES("low", "medium", "high", "ultra"),
     .initial = {PRESET_HIGH},
     .help =
         "Changes the defaults of other keys, here and in `shadows`. Those shown are `high`'s."},
    {"antialiasing", AT(antialiasing), SETTING_CHOICE, CHOICES("taa", "fxaa", "none"),
     .help = "For live frames: `taa` blends jittered frames over time, and `fxaa` smooths edges "
             "within one. A still's samples cover the pixel; with `none`, all are at its centre."},
    {"render_scale", AT(render_scale), SETTING_NUMBER, .range = RANGE(0.25, 1), .initial = {1},
     .help =
         "A live frame with `taa` is drawn at this share of its width and height, and rebuilt at "
         "full size. A still ignores it."},
    {"anisotropy", AT(anisotropy), SETTING_INTEGER, .range = RANGE(1, 16),
     .absent = "16; 1 for live frames on a software driver",
     .help = "Of textures whose filters are all linear."},
    {"compress_textures", AT(compress_textures), SETTING_SWITCH,
     .help = "Compresses the maps of materials and models as they are loaded, to save memory."},
    {"light_culling", AT(light_culling), ON, .help = "Off is slower, and gives the same picture."},
    {"tile_binning", AT(tile_binning), SETTING_SWITCH,
     .help = "Also bins lights, decals and probes into small tiles. It gives the same picture."},
    {"geometry_culling", AT(geometry_culling), ON,
     .help = "Off is slower, and gives the same picture."},
    {"merged_triangles", AT(merged_triangles), SETTING_INTEGER,
     .range = RANGE(0, WOLD_MAX_MERGED_TRIANGLES), .initial = {WOLD_MAX_MERGED_TRIANGLES},
     .help = "The room for visible triangles that share a draw, at 12 bytes each. Instances that "
             "do not fit are drawn one by one."},
    {"shadows", AT(shadows), ON, .help = "Off draws none, whatever the lights ask for."},
    {"lamp_shadows", AT(lamp_shadows), ON,
     .help = "Off draws none for the point and spot lights of `lights`, and takes a true "
             "`light_shadows` as left out."},
    {"fog_columns", AT(fog_columns), SETTING_INTEGER, .range = RANGE(1, 512),
     .absent = "160; 320 for a still",
     .help = "The cells of fog across the picture's longer side, never finer than the pixels. More "
             "give sharper shafts."},
    {"occlusion_culling", AT(occlusion_culling), ON,
     .help = "Skips what is hidden behind other things. Off gives the same picture."},
    {"lod", AT(lod), ON,
     .help = "Draws simpler versions of meshes where they are small, in shadows too."},
    {"lod_error", AT(lod_error), SETTING_NUMBER, 0, "pixels", RANGE(0, 64), .initial = {1},
     .help = "How far such a version may be off. A still allows an eighth of this."},
    {"draw_distance", AT(draw_distance), SETTING_NUMBER, 0, "m", &length, .absent = "unlimited",
     .help = "Objects and plants that lie wholly beyond are left out."},
    {"terrain_culling", AT(terrain_culling), SETTING_CHOICE,
     CHOICES("distance", "frustum", "march", "pyramid", "horizon"), .initial = {WOLD_CULL_HORIZON},
     .help = "How what hills hide is skipped. Each adds to those before it, and all give the same "
             "picture."},
    {"terrain_memory", AT(terrain_memory), SETTING_INTEGER, 0, "MB",
     RANGE(WOLD_MIN_TERRAIN_MEMORY_MB, 16384), .initial = {256},
     .help = "For the chunks of ground. Less makes far ground coarser."},
    {"terrain_cell", AT(terrain_cell), SETTING_NUMBER, 0, "pixels", RANGE(1, 256), .initial = {12},
     .help = "A cell of ground is split before it is this large. A still halves it, or "
             "more for ground truth."},
    {"terrain_waits", AT(terrain_waits), SETTING_SWITCH,
     .help = "Live frames wait for the ground that they need, and so repeat exactly. A still "
             "always does."},
    {"impostor_size", AT(impostor_size), SETTING_NUMBER, 0, "pixels", RANGE(0, 128),
     .initial = {96}, .help = "A scattered plant that is smaller is a flat picture; 0 never."},
    {"grass_reach", AT(grass_reach), SETTING_NUMBER, .range = RANGE(0.05, 1), .initial = {1},
     .help = "Multiplies the `near` and `far` of the terrain's grass."},
    {"grass_density", AT(grass_density), SETTING_NUMBER, .range = &fraction, .initial = {1},
     .help = "Multiplies its `density`."},
    {"ambient_occlusion", AT(ambient_occlusion), ON,
     .help = "Near surfaces hide the environment from each other: see `indirect`."},
    {"reflections", AT(reflections), ON,
     .help = "Smooth surfaces reflect what is on the screen. Probes stay on without it."},
};
#undef AT

static const setting_group quality_group = {"quality", "`quality`", ROWS(quality_rows),
                                            .bytes = sizeof(quality_settings)};

#define AT(field) .offset = offsetof(debug_settings, field)
static const setting debug_rows[] = {
    {"view", AT(view), SETTING_CHOICE,
     CHOICES("none", "image", "clusters", "cascades", "atlas", "lod", "wireframe"),
     .help = "What is drawn over the picture: one of the frame's images, the lights in each "
             "cluster, the sun's cascades, the lamps' shadow atlas, levels of detail, or edges."},
    {"image", AT(image), SETTING_TEXT,
     .help = "The name of that image. Names may change with any release."},
    {"level", AT(level), SETTING_INTEGER, .range = RANGE(0, 15), .help = "Its mip, or its last."},
    {"slice", AT(slice), SETTING_NUMBER, .range = &fraction,
     .help = "How far through it, if it is a volume."},
    {"gain", AT(gain), SETTING_NUMBER, 0, "EV", RANGE(-60, 60), .help = "+1 doubles its values."},
    {"culling_camera", AT(culling_camera), SETTING_GROUP, .group = &still_camera_group,
     .absent = "the camera that draws",
     .help = "Culling, levels of detail and streaming go by this camera, as it is at time 0. It "
             "has the keys of `camera`, apart from `watch`, `path` and `attach`."},
};
#undef AT

static const setting_group debug_group = {"debug",
                                          "`debug`",
                                          ROWS(debug_rows),
                                          .bytes = sizeof(debug_settings),
                                          .shorthand = "view",
                                          .check = check_debug};

static const setting class_rows[] = {
    {"number", offsetof(class_settings, number), SETTING_INTEGER, .range = RANGE(0, WOLD_MAX_CLASS),
     .required = true,
     .help = "What the `class` output shows. Those below 32 are the built-in classes'."},
};

static const setting_group class_group = {"class", "`classes.NAME`", ROWS(class_rows),
                                          .bytes = sizeof(class_settings), .shorthand = "number"};

#define AT(field) .offset = offsetof(scene_settings, field)
static const setting scene_rows[] = {
    {"version", AT(version), SETTING_INTEGER, .range = RANGE(1, WOLD_SCENE_FILE_VERSION),
     .required = true, .help = "Of the file's format."},
    {"$schema", AT(schema), SETTING_TEXT,
     .help = "Where an editor finds the JSON Schema. Wold ignores it."},
    {"seed", AT(seed), SETTING_INTEGER, .range = &any_seed,
     .help = "Each gives other clouds, patches of fog, plants, grass, particles and spoil. The "
             "ground stays as it is."},
    {"site", AT(site), SETTING_GROUP, .group = &site_group,
     .help = "The place and time on Earth, which give the atmosphere its sun, moon and stars."},
    {"environment", AT(environment), SETTING_GROUP, .group = &environment_group,
     .absent = "the atmosphere; the studio for a bare model",
     .help = "What is seen where nothing is drawn, and the light that comes from there."},
    {"clouds", AT(clouds), SETTING_GROUP, .group = &clouds_group, .absent = "none",
     .help = "A layer of cloud in the atmosphere."},
    {"camera", AT(camera), SETTING_GROUP, .group = &camera_group,
     .absent = "the first camera, else the scene is framed", .help = "The camera to draw with."},
    {"cameras", AT(cameras), SETTING_DICTIONARY, .group = &named_camera_group,
     .help = "Cameras for `camera` to name. Each has its keys, apart from `use`."},
    {"exposure", AT(exposure), SETTING_GROUP, .group = &exposure_group, .absent = "`\"auto\"`",
     .help = "How bright the picture is."},
    {"materials", AT(materials), SETTING_DICTIONARY, .group = &material_group,
     .help = "glTF's metallic-roughness materials, for objects to name."},
    {"objects", AT(objects), SETTING_LIST, .group = &object_group, .help = "Models and shapes."},
    {"classes", AT(classes), SETTING_DICTIONARY, .group = &class_group,
     .help = "Fixes the numbers of your own classes. The others take the free numbers from 32 on, "
             "in the order of their names' bytes."},
    {"first_person", AT(first_person), SETTING_GROUP, .group = &first_person_group,
     .help = "How the objects that are `first_person` are shown."},
    {"decals", AT(decals), SETTING_LIST, .group = &decal_group,
     .help = "Materials that are projected onto whatever lies in a box. Up to 65,536."},
    {"terrain", AT(terrain), SETTING_GROUP, .group = &terrain_group, .absent = "none",
     .help = "The ground, and what grows on it."},
    {"wind", AT(wind), SETTING_GROUP, .group = &wind_group,
     .help = "Moves grass, scattered plants, particles and water. Clouds and fog have their own."},
    {"lights", AT(lights), SETTING_LIST, .group = &light_group,
     .help = "They add to the models' own lights."},
    {"shadows", AT(shadows), SETTING_GROUP, .group = &shadows_group,
     .help = "How they are drawn. `quality.shadows` turns them off."},
    {"probes", AT(probes), SETTING_LIST, .group = &probe_group,
     .help = "Boxes that have their own ambient light and reflections, such as rooms. Up to 256."},
    {"indirect", AT(indirect), SETTING_GROUP, .group = &indirect_group,
     .help = "Occlusion, contact shadows and reflections, from what is on the screen."},
    {"fog", AT(fog), SETTING_GROUP, .group = &fog_group, .absent = "none",
     .help = "A layer and local volumes, lit by the environment and by every light."},
    {"emitters", AT(emitters), SETTING_LIST, .group = &emitter_group,
     .help = "Sources of particles. Up to 4,096."},
    {"effects", AT(effects), SETTING_DICTIONARY, .group = &effect_group,
     .help = "Lists of commands for particles, for emitters to name. Up to 256."},
    {"colliders", AT(colliders), SETTING_LIST, .group = &collider_group,
     .help = "Unseen shapes that particles bounce off. Up to 128."},
    {"water", AT(water), SETTING_LIST, .group = &water_group,
     .help = "Ponds and fords. Up to 256."},
    {"ripples", AT(ripples), SETTING_LIST, .group = &ripple_group,
     .help = "Pushes on water or a puddle, beside those of wheels. Up to 128."},
    {"stains", AT(stains), SETTING_LIST, .group = &stain_group,
     .help = "Mud, wet and oil, on ground, objects and water. Up to 1,024."},
    {"wheels", AT(wheels), SETTING_LIST, .group = &wheel_group,
     .help = "Rigid wheels that are rolled over the terrain's soil. Up to 128."},
    {"vehicles", AT(vehicles), SETTING_LIST, .group = &vehicle_group,
     .help = "They drive on the terrain's soil. Up to 64."},
    {"spoil", AT(spoil), SETTING_GROUP, .group = &spoil_group,
     .help = "What wheels and vehicles throw."},
    {"dissolve", AT(dissolve), SETTING_GROUP, .group = &dissolve_group, .absent = "none",
     .help = "A hole in what stands between the camera and a target."},
    {"quality", AT(quality), SETTING_GROUP, .group = &quality_group,
     .help = "What trades speed for looks."},
    {"post", AT(post), SETTING_GROUP, .group = &post_group, .help = "The lens and the film."},
    {"debug", AT(debug), SETTING_GROUP, .group = &debug_group, .help = "A look inside the frame."},
};
#undef AT

static const setting_group scene_group = {"scene", "The file", ROWS(scene_rows),
                                          .bytes = sizeof(scene_settings)};

const setting_group *const scene_groups[] = {
    &scene_group,     &site_group,    &environment_group,  &sun_group,
    &clouds_group,    &camera_group,  &named_camera_group, &exposure_group,
    MATERIAL_GROUPS,  &object_group,  &class_group,        &first_person_group,
    &decal_group,     &light_group,   &probe_group,        &indirect_group,
    &terrain_group,   &fractal_group, &sculpt_group,       &layer_group,
    &paint_group,     &road_group,    &clearing_group,     &grass_group,
    &scatter_group,   &wind_group,    &path_group,         &path_key_group,
    &animation_group, &cue_group,     &cache_group,        &attach_group,
    &dissolve_group,  &shadows_group, &fog_group,          &fog_volume_group,
    &emitter_group,   &effect_group,  &command_group,      &collider_group,
    &soil_group,      &patch_group,   &water_group,        &ripple_group,
    &stain_group,     &dirt_group,    &wheel_group,        &vehicle_group,
    &route_group,     &control_group, &spoil_group,        &quality_group,
    POST_GROUPS,      &debug_group,   &still_camera_group, NULL};
