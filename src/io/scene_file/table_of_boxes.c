/* The rows of decals, probes and what else concerns indirect light. */
#include <wold/decal.h>
#include <wold/indirect.h>

#include "io/scene_file/rows.h"

static const setting_range box_side = {0.001, 1e6, false};

static wold_result check_decal(const scene_key *key, const void *value)
{
    const decal_settings *decal = value;
    const scene_key fade = key_member(key, "fade");
    return decal->fade[0] <= decal->fade[1]
               ? WOLD_OK
               : KEY_BAD_VALUE(&fade, "must give the smaller angle first");
}

#define AT(field) .offset = offsetof(decal_settings, field)
#define OPACITY SETTING_NUMBER, .range = &fraction, .initial = {1}
static const setting decal_rows[] = {
    {"material", AT(material), SETTING_TEXT, .required = true, .names = "materials",
     .help = "One of `materials`. Unless its `alpha_mode` is `opaque`, its alpha says how much it "
             "covers."},
    {"size", AT(box.size), SETTING_VECTOR, 0, "m", &box_side, .length = 3, .spreads = true,
     .initial = {1, 1, 1},
     .help = "[x, y, z] of its box. It falls along −Y, and its maps lie as on a plane."},
    BOX_ROWS,
    {"order", AT(order), SETTING_INTEGER, .range = RANGE(INT32_MIN, INT32_MAX),
     .help = "A higher one lies on top; among equals, the later in the list."},
    {"receivers", AT(receivers), SETTING_INTEGER, .range = RANGE(0, WOLD_RECEIVER_ALL),
     .initial = {WOLD_RECEIVER_ALL},
     .help = "The sum of the bits that it changes: 1 objects, 2 the ground and its grass, 4 "
             "scattered plants, and any in an object's `decal_mask`."},
    {"fade", AT(fade), SETTING_VECTOR, 0, "degrees", RANGE(0, 180), .length = 2, .spreads = true,
     .initial = {60, 80}, .help = "It fades out between these tilts of a surface from its +Y."},
    {"softness", AT(softness), SETTING_NUMBER, .range = &fraction, .initial = {0.25},
     .help = "The share of its depth over which it fades towards top and bottom."},
    {"color_opacity", AT(color_opacity), OPACITY, .help = "How far it changes the colour."},
    {"normal_opacity", AT(normal_opacity), OPACITY, .help = "And the normal, if it has a map."},
    {"roughness_opacity", AT(roughness_opacity), OPACITY, .help = "And roughness and metal."},
    {"emission_opacity", AT(emission_opacity), OPACITY, .help = "And emission."},
};
#undef AT

const setting_group decal_group = {"decal", "`decals[]`", ROWS(decal_rows),
                                   .bytes = sizeof(decal_settings), .check = check_decal};

static wold_result check_probe(const scene_key *key, const void *value)
{
    const double size = ((const probe_settings *)value)->face_size;
    const scene_key member = key_member(key, "face_size");
    return size == 64 || size == 128 || size == 256
               ? WOLD_OK
               : KEY_BAD_VALUE(&member, "must be 64, 128 or 256, not %g", size);
}

#define AT(field) .offset = offsetof(probe_settings, field)
static const setting probe_rows[] = {
    {"size", AT(box.size), SETTING_VECTOR, 0, "m", &box_side, .length = 3, .spreads = true,
     .required = true, .help = "[x, y, z] of its box: the inside of the room."},
    BOX_ROWS,
    {"offset", AT(offset), SETTING_VECTOR, 0, "m", &factor, .length = 3,
     .help =
         "From its middle to where it looks from, along its own axes. That must be in the open."},
    {"blend", AT(blend), SETTING_NUMBER, 0, "m", &weight, .initial = {0.1},
     .help = "It fades over this far outside the box: no more than a wall is thick."},
    {"ambient", AT(ambient), ON, .help = "False gives reflections alone, and no diffuse light."},
    {"bounces", AT(bounces), SETTING_INTEGER, .range = RANGE(1, WOLD_MAX_PROBE_BOUNCES),
     .initial = {2}, .help = "How often it looks, each time by the light of the last."},
    {"face_size", AT(face_size), SETTING_INTEGER, 0, "pixels", RANGE(64, 256), .initial = {128},
     .help = "Of the cube that it draws: a power of two."},
    {"follows_light", AT(follows_light), ON,
     .help = "In live frames it looks again, a face a frame, after the sky or a light changes."},
    {"range", AT(range), SETTING_NUMBER, 0, "m", RANGE(0, 1e9),
     .help = "It looks only while the camera is within this of its middle; 0 is any distance."},
};
#undef AT

const setting_group probe_group = {"probe", "`probes[]`", ROWS(probe_rows),
                                   .bytes = sizeof(probe_settings), .check = check_probe};

#define AT(field) .offset = offsetof(indirect_settings, field)
static const setting indirect_rows[] = {
    {"occlusion_radius", AT(occlusion_radius), SETTING_NUMBER, 0, "m", RANGE(0, 1000),
     .initial = {2}, .help = "How far away a surface can hide the environment from another."},
    {"contact_shadows", AT(contact_shadows), SETTING_NUMBER, 0, "m", RANGE(0, 100),
     .help = "The length of the main light's shadows from the depth buffer; 0 is none. Grass casts "
             "these, and so does an object without `shadows`."},
    {"reflection_roughness", AT(reflection_roughness), SETTING_NUMBER, .range = &fraction,
     .initial = {0.4}, .help = "Surfaces smoother than this reflect what is on the screen."},
};
#undef AT

const setting_group indirect_group = {
    "indirect", "`indirect`", ROWS(indirect_rows), .bytes = sizeof(indirect_settings),
    .how_to_switch = "quality.ambient_occlusion and quality.reflections turn its parts on and off"};
