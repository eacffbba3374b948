/* The rows of paths, animations, attachments and the dissolve. */
#include "io/scene_file/rows.h"

static const setting_range instant = {-1e9, 1e9, false};
static const setting_range duration = {0, 1e9, false};
static const setting_range speed = {-1000, 1000, false};

#define AT(field) .offset = offsetof(path_key_settings, field)
static const setting path_key_rows[] = {
    {"time", AT(time), SETTING_NUMBER, 0, "s", &instant, .required = true,
     .help = "On the scene's clock, and later than the key before."},
    {"position", AT(position), SETTING_VECTOR, 0, "m", &coordinate, .length = 3,
     .absent = "the owner's", .help = "Where it is then."},
    {"rotation", AT(rotation), SETTING_VECTOR, 0, "degrees", &factor, .length = 3,
     .absent = "the owner's",
     .help = "Replaces an object's. Turns a light's `direction`, or a camera that faces −Z. Each "
             "angle runs on its own, so 0 to 720 is two turns."},
    {"look_at", AT(look_at), SETTING_VECTOR, 0, "m", &coordinate, .length = 3,
     .absent = "the owner's",
     .help = "The point that a camera or a light faces, or that an object turns its +Z to."},
    {"fov_y", AT(fov_y), SETTING_NUMBER, 0, "degrees", RANGE(0.001, 179.9), .absent = "the owner's",
     .help = "Of a camera, for a zoom."},
};
#undef AT

const setting_group path_key_group = {"path_key", "`path.keys[]`", ROWS(path_key_rows),
                                      .bytes = sizeof(path_key_settings)};

#define AT(field) .offset = offsetof(path_settings, field)
static const setting path_rows[] = {
    {"keys", AT(keys), SETTING_LIST, .group = &path_key_group, .required = true,
     .help = "Two give a constant speed, and more a smooth curve."},
    {"loop", AT(loop), SETTING_SWITCH,
     .help = "Starts again at the last key's time. Otherwise it is held beyond both ends."},
    {"smooth", AT(smooth), ON, .help = "False goes straight from key to key."},
    {"ease", AT(ease), SETTING_SWITCH,
     .help = "Starts from rest at the first key, and comes to rest at the last."},
    {"clearance", AT(clearance), SETTING_NUMBER, 0, "m", RANGE(0, 1e6), .absent = "none",
     .help = "Makes a camera fly: it rises smoothly to stay this high above the terrain, and "
             "`on_ground` counts only at the keys."},
    {"face", AT(face), SETTING_SWITCH,
     .help = "Turns the owner about +Y to face the way it goes. An object's front is its +Z, "
             "after `rotation`."},
    {"pitch", AT(pitch), SETTING_SWITCH, .help = "With `face`: also tilts it with the slope."},
};
#undef AT

const setting_group path_group = {"path",
                                  "`path`, of an object, a light, an emitter or a camera",
                                  ROWS(path_rows),
                                  .bytes = sizeof(path_settings),
                                  .shorthand = "keys",
                                  .check = check_path};

#define CLIP_HELP                                                                                  \
    "One of the model's. `\"none\"` is the rest pose, and `\"auto\"` what a bare model plays."
#define SPEED_HELP "The clip is at offset + speed·(time − start)."
#define OFFSET_HELP "How far into the clip it is at `start`."
#define LOOP_HELP "False holds the clip's first and last pose."

#define AT(field) .offset = offsetof(cue_settings, field)
static const setting cue_rows[] = {
    {"clip", AT(clip), SETTING_REFERENCE, .required = true, .names = "clips", .help = CLIP_HELP},
    {"start", AT(start), SETTING_NUMBER, 0, "s", &instant, .required = true,
     .help = "When it takes over, later than the entry before."},
    {"fade", AT(fade), SETTING_NUMBER, 0, "s", &duration, .initial = {0.25},
     .help = "How long the cross-fade from what was playing takes; 0 cuts."},
    {"speed", AT(speed), SETTING_NUMBER, .range = &speed, .initial = {1}, .help = SPEED_HELP},
    {"offset", AT(offset), SETTING_NUMBER, 0, "s", &instant, .help = OFFSET_HELP},
    {"loop", AT(loop), ON, .help = LOOP_HELP},
};
#undef AT

const setting_group cue_group = {"cue", "`objects[].animation.timeline[]`", ROWS(cue_rows),
                                 .bytes = sizeof(cue_settings)};

#define AT(field) .offset = offsetof(cache_settings, field)
static const setting cache_rows[] = {
    {"file", AT(file), SETTING_FILE, .required = true, .file_kind = "cache",
     .help = "A .wcache. Each of its parts takes the one of `materials` that has its name."},
    {"start", AT(start), SETTING_NUMBER, 0, "s", &instant, .help = "When it is at `offset`."},
    {"speed", AT(speed), SETTING_NUMBER, .range = &speed, .initial = {1},
     .help = "It is at offset + speed·(time − start)."},
    {"offset", AT(offset), SETTING_NUMBER, 0, "s", &instant,
     .help = "How far into it it is at `start`."},
    {"loop", AT(loop), ON, .help = "False holds its first and last frame."},
};
#undef AT

const setting_group cache_group = {"cache", "`objects[].cache`", ROWS(cache_rows),
                                   .bytes = sizeof(cache_settings), .shorthand = "file"};

#define AT(field) .offset = offsetof(animation_settings, first.field)
static const setting animation_rows[] = {
    {"clip", AT(clip), SETTING_REFERENCE, .absent = "the first of `timeline`, else `\"auto\"`",
     .names = "clips", .help = CLIP_HELP},
    {"start", AT(start), SETTING_NUMBER, 0, "s", &instant,
     .help = "When the clip is at `offset`. One that loops runs before that too."},
    {"speed", AT(speed), SETTING_NUMBER, .range = &speed, .initial = {1}, .help = SPEED_HELP},
    {"offset", AT(offset), SETTING_NUMBER, 0, "s", &instant, .help = OFFSET_HELP},
    {"loop", AT(loop), ON, .help = LOOP_HELP},
    {"timeline", offsetof(animation_settings, timeline), SETTING_LIST, .group = &cue_group,
     .help = "Clips that take over from `clip` in turn."},
    {"period", offsetof(animation_settings, period), SETTING_NUMBER, 0, "s", RANGE(0.001, 1e9),
     .absent = "never", .help = "`clip` and `timeline` start again after this long."},
    {"fade", AT(fade), SETTING_NUMBER, 0, "s", &duration, .initial = {0.25},
     .help = "With `period`: the cross-fade back to `clip`."},
};
#undef AT

const setting_group animation_group = {"animation",
                                       "`objects[].animation`",
                                       ROWS(animation_rows),
                                       .bytes = sizeof(animation_settings),
                                       .given_offset = offsetof(animation_settings, given),
                                       .shorthand = "clip",
                                       .check = check_animation};

#define AT(field) .offset = offsetof(attach_settings, field)
static const setting attach_rows[] = {
    {"to", AT(to), SETTING_REFERENCE, .required = true, .names = "objects",
     .help = "One of `objects`, or the name of one of `vehicles`. Positions, directions and the "
             "path are then in its frame."},
    {"joint", AT(joint), SETTING_REFERENCE, .absent = "the object itself", .names = "joints",
     .help = "A joint or any other node of its model, which is followed as it is animated."},
    {"scaled", AT(scaled), SETTING_SWITCH,
     .help = "Takes on the scale of the object and the joint. Otherwise a metre stays a metre."},
    {"upright", AT(upright), SETTING_SWITCH,
     .help =
         "Turns with it about +Y alone, so that a camera behind a vehicle does not pitch or roll."},
};
#undef AT

const setting_group attach_group = {
    "attach", "`attach`, of an object, a light, an emitter or a camera", ROWS(attach_rows),
    .bytes = sizeof(attach_settings), .shorthand = "to"};

#define AT(field) .offset = offsetof(dissolve_settings, field)
static const setting dissolve_rows[] = {
    {"target", AT(target), SETTING_PLACE, 0, "m", .required = true, .names = "objects",
     .help = "Where the hole ends: a position, or one of `objects`, which it follows."},
    {"offset", AT(offset), SETTING_VECTOR, 0, "m", &factor, .length = 3,
     .absent = "to an object's middle",
     .help = "From the position or the object's origin, along the world's axes."},
    {"radius", AT(radius), SETTING_NUMBER, 0, "m", RANGE(0, 1e6), .initial = {1.5},
     .help = "Of the hole; 0 turns it off."},
    {"softness", AT(softness), SETTING_NUMBER, .range = &fraction, .initial = {0.35},
     .help = "The share of the radius over which it fades."},
};
#undef AT

const setting_group dissolve_group = {"dissolve",
                                      "`dissolve`",
                                      ROWS(dissolve_rows),
                                      .bytes = sizeof(dissolve_settings),
                                      .shorthand = "target",
                                      .how_to_switch =
                                          "a target turns it on, and --set dissolve=null off"};
