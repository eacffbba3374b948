/* The rows of scripted wheels and of vehicles. */
#include <wold/scene_file.h>

#include "io/scene_file/rows.h"
#include "io/scene_file/settings_of_mud.h"

#define TREADS SETTING_CHOICE, CHOICES("chevron", "blocks", "ribs", "smooth")
#define TREAD_HELP "A tractor's, a mud tyre's, a road tyre's, or none."
#define ID_ROW                                                                                     \
    {                                                                                              \
        "id", AT(object.id), SETTING_INTEGER, .range = &any_id, .absent = "one for each part",     \
                                              .help = "What the `id` output shows."                \
    }
#define BY_SIZE .absent = "suits its size"

enum {
    VEHICLE_GENERATED,
    VEHICLE_OF_MODEL
};

#define GENERATED KIND(VEHICLE_GENERATED)
#define OF_MODEL KIND(VEHICLE_OF_MODEL)

static const setting_range scripted_time = {0, WOLD_MAX_SCRIPTED_S, false};
static const setting_range either_way = {-1, 1, false};

#define AT(field) .offset = offsetof(wheel_settings, field)
static const setting wheel_rows[] = {
    {"path", AT(object.path), SETTING_GROUP, .group = &path_group, .required = true,
     .help = "It is on the ground from the first key's time to the last's, or for a second if "
             "there is only one. It faces the way it goes, and y is ignored."},
    {"radius", AT(radius), SETTING_NUMBER, 0, "m", RANGE(0.05, 2), .initial = {0.5},
     .help = "It is a rigid cylinder."},
    {"width", AT(width), SETTING_NUMBER, 0, "m", RANGE(0.05, 2), .initial = {0.3},
     .help = "Of its tread."},
    {"load", AT(load), SETTING_NUMBER, 0, "N", RANGE(1, 1e7), .initial = {10000},
     .help = "It sinks until the soil carries this."},
    {"slip", AT(slip), SETTING_NUMBER, .range = RANGE(-1, 0.95),
     .help = "0 rolls, 0.5 turns twice as fast, and −1 skids without turning."},
    {"spin", AT(spin), SETTING_NUMBER, 0, "degrees/s", RANGE(-10000, 10000),
     .absent = "follows from `slip`",
     .help = "It turns forwards at this rate, even where it stands, and so digs in."},
    {"tread", AT(tread), TREADS, .help = TREAD_HELP},
    {"tread_pitch", AT(tread_pitch), SETTING_NUMBER, 0, "m", RANGE(0.02, 0.5), .initial = {0.18},
     .help = "After which the tread repeats."},
    {"drawn", AT(drawn), SETTING_SWITCH, .help = "Shows it as a lorry's wheel."},
    ID_ROW,
    CLASS_ROW(object.class_name, "`\"object\"`"),
    {"name", AT(object.name), SETTING_TEXT, .help = "A label for people."},
};
#undef AT

static wold_result check_wheel(const scene_key *key, const void *value)
{
    const wheel_settings *wheel = value;
    const scene_key path = key_member(key, "path"), slip = key_member(key, "slip");
    const path_key_settings *keys = wheel->object.path.keys.values;
    for (uint32_t i = 0; i < wheel->object.path.keys.count; i++) {
        const scene_key item = key_item(&path, i);
        if (!is_given(keys[i].position[0]))
            return KEY_BAD_VALUE(&item, "needs a position");
        const double m_per_s = i == 0 ? 0
                                      : hypot(keys[i].position[0] - keys[i - 1].position[0],
                                              keys[i].position[2] - keys[i - 1].position[2]) /
                                            (keys[i].time - keys[i - 1].time);
        if (m_per_s > FASTEST_WHEEL_M_PER_S)
            return KEY_FAIL(&item, WOLD_DIAGNOSTIC_LIMIT,
                            "is reached at %.4g m/s, and the limit is %d", m_per_s,
                            FASTEST_WHEEL_M_PER_S);
    }
    if (is_given(wheel->spin) && wheel->slip != 0)
        KEY_IGNORED(&slip, "has no effect with spin");
    return WOLD_OK;
}

const setting_group wheel_group = {"wheel", "`wheels[]`", ROWS(wheel_rows),
                                   .bytes = sizeof(wheel_settings), .check = check_wheel};

#define AT(field) .offset = offsetof(route_settings, field)
static const setting route_rows[] = {
    {"points", AT(points), SETTING_VECTORS, 0, "m", &coordinate, .length = 2, .min_count = 1,
     .required = true, .help = "Each is [x, z]. The driver avoids nothing between them."},
    {"speed", AT(speed), SETTING_NUMBER, 0, "m/s", RANGE(0.1, 50), .initial = {4},
     .help = "It slows for corners."},
    {"start", AT(start), SETTING_NUMBER, 0, "s", &scripted_time, .help = "When it sets off."},
    {"closed", AT(closed), SETTING_SWITCH,
     .help = "Goes round and round. Otherwise it stops at the last point."},
    {"differential_lock", AT(differential_lock), SETTING_SWITCH,
     .help = "Keeps them locked. Otherwise they are locked while wheels spin."},
};
#undef AT

const setting_group route_group = {"route", "`vehicles[].route`", ROWS(route_rows),
                                   .bytes = sizeof(route_settings), .shorthand = "points"};

#define AT(field) .offset = offsetof(control_settings, field)
static const setting control_rows[] = {
    {"time", AT(time), SETTING_NUMBER, 0, "s", &scripted_time, .required = true,
     .help = "They hold from then until the next entry's, which is later."},
    {"throttle", AT(throttle), SETTING_NUMBER, .range = &either_way,
     .help = "Below 0 it is in reverse."},
    {"steering", AT(steering), SETTING_NUMBER, .range = &either_way,
     .help = "1 is full lock to the right."},
    {"brake", AT(brake), SETTING_NUMBER, .range = &fraction, .help = "1 is as hard as it goes."},
    {"differential_lock", AT(differential_lock), SETTING_SWITCH,
     .help = "All driven wheels turn alike."},
};
#undef AT

const setting_group control_group = {"control", "`vehicles[].controls[]`", ROWS(control_rows),
                                     .bytes = sizeof(control_settings)};

#define AT(field) .offset = offsetof(vehicle_settings, field)
static const setting vehicle_rows[] = {
    {"name", AT(object.name), SETTING_TEXT,
     .help = "For people, and for `attach` and `watch` to name it by."},
    {"position", AT(position), SETTING_VECTOR, 0, "m", &coordinate, .length = 2,
     .help = "Where it starts, as [x, z], with its brakes on."},
    {"rotation", AT(rotation), SETTING_NUMBER, 0, "degrees", &factor,
     .absent = "towards its route, else 0", .help = "About +Y: it faces −Z at 0, and −X at 90."},
    {"route", AT(route), SETTING_GROUP, .group = &route_group, .absent = "none",
     .help = "Waypoints for a driver."},
    {"controls", AT(controls), SETTING_LIST, .group = &control_group,
     .help = "Timed throttle, steering and brake. An entry after the route's `start` ends that."},
    {"patience", AT(patience), SETTING_NUMBER, 0, "s", &scripted_time, .initial = {30},
     .help = "Stuck for this long, it brakes until the next entry of `controls`."},
    {"model", AT(object.model), SETTING_FILE, .absent = "a generated lorry", .file_kind = "model",
     .help = "A .gltf or .glb, whose wheel nodes give it its axles and its size."},
    {"wheel_nodes", AT(wheel_nodes), SETTING_REFERENCES, OF_MODEL, .min_count = 1,
     .absent = "those with wheel, tyre or tire in their names", .names = "joints",
     .help = "The model's nodes that are wheels."},
    {"scene", AT(object.scene), SETTING_REFERENCE, OF_MODEL, .absent = "the model's choice",
     .names = "scenes", .help = "Which of the model's glTF scenes."},
    {"scale", AT(scale), SETTING_NUMBER, OF_MODEL, .range = RANGE(1e-4, 1e4), .initial = {1},
     .help = "Of the model."},
    {"model_rotation", AT(model_rotation), SETTING_NUMBER, OF_MODEL, "degrees", &factor,
     .help = "About +Y, that brings the model's front to +Z, where glTF has it."},
    {"axles", AT(axles), SETTING_INTEGER, GENERATED, .range = RANGE(2, WOLD_MAX_AXLES),
     .initial = {3}, .help = "All are driven."},
    {"wheel_radius", AT(wheel_radius), SETTING_NUMBER, GENERATED, "m", RANGE(0.3, 0.67),
     .initial = {0.58}, .help = "With the tyre."},
    {"wheel_width", AT(wheel_width), SETTING_NUMBER, GENERATED, "m", RANGE(0.15, 0.8),
     .initial = {0.38}, .help = "A wider tyre sinks less."},
    {"color", AT(color), SETTING_VECTOR, GENERATED, .range = &fraction, .length = 3,
     .spreads = true, .absent = "a dull blue", .is_color = true, .help = "Of its paint."},
    {"cargo", AT(cargo), SETTING_CHOICE, GENERATED, CHOICES("none", "logs", "barrels", "tilt"),
     .initial = {2}, .help = "What it is seen to carry. `tilt` is a canvas cover."},
    {"tread", AT(tread), TREADS, .help = TREAD_HELP},
    {"mass", AT(mass), SETTING_NUMBER, 0, "kg", RANGE(50, 200000), BY_SIZE,
     .help = "With its wheels and its load. The generated lorry has 2,600 for each axle."},
    {"torque", AT(torque), SETTING_NUMBER, 0, "N·m", RANGE(1, 1e6), BY_SIZE,
     .help = "Of all wheels together, in the lowest gear. The lorry has 12,000 for each axle."},
    {"power", AT(power), SETTING_NUMBER, 0, "kW", RANGE(1, 10000), BY_SIZE,
     .help = "At the wheels. The lorry has 50 for each axle."},
    {"top_speed", AT(top_speed), SETTING_NUMBER, 0, "m/s", RANGE(1, 50), .initial = {23},
     .help = "In the highest gear."},
    {"steering_angle", AT(steering_angle), SETTING_NUMBER, 0, "degrees", RANGE(1, 45),
     .initial = {30}, .help = "At full lock."},
    {"headlamps", AT(headlamps), SETTING_SWITCH, .help = "Switches them on."},
    {"headlamp_candela", AT(headlamp_candela), SETTING_NUMBER, 0, "cd", RANGE(0, 1e7),
     .initial = {20000}, .help = "Of each of the two."},
    {"headlamp_shadows", AT(headlamp_shadows), SETTING_SWITCH, .help = "Whether they cast any."},
    {"dirt", AT(object.dirt), SETTING_GROUP, .group = &dirt_group, .absent = "none",
     .help = "That it starts with."},
    ID_ROW,
    CLASS_ROW(object.class_name, "`\"vehicle\"`"),
};
#undef AT

static int vehicle_kind_of(const void *value)
{
    return ((const vehicle_settings *)value)->object.model ? VEHICLE_OF_MODEL : VEHICLE_GENERATED;
}

static wold_result check_vehicle(const scene_key *key, const void *value)
{
    const vehicle_settings *vehicle = value;
    const control_settings *controls = vehicle->controls.values;
    const scene_key list = key_member(key, "controls");
    for (uint32_t i = 1; i < vehicle->controls.count; i++) {
        const scene_key item = key_item(&list, i);
        IO_TRY(check_later(&item, "time", controls[i].time, controls[i - 1].time));
    }
    return WOLD_OK;
}

const setting_group vehicle_group = {"vehicle",
                                     "`vehicles[]`",
                                     ROWS(vehicle_rows),
                                     .bytes = sizeof(vehicle_settings),
                                     .kind = vehicle_kind_of,
                                     KIND_NAMES("the generated lorry", "a model"),
                                     .check = check_vehicle};
