/* The rows of materials and their maps. */
#include "io/scene_file/rows.h"

#define AT(field) .offset = offsetof(map_settings, field)
#define WRAPS CHOICES("repeat", "clamp", "mirror")
static const setting map_rows[] = {
    {"file", AT(file), SETTING_FILE, .required = true, .help = "A PNG, JPEG or WebP image."},
    {"scale", AT(scale), SETTING_VECTOR, .range = &factor, .length = 2, .spreads = true,
     .initial = {1, 1}, .help = "Multiplies the texture coordinates: 8 repeats it eight times."},
    {"rotation", AT(rotation), SETTING_NUMBER, 0, "degrees", &factor,
     .help = "Then turns them, as in KHR_texture_transform."},
    {"offset", AT(offset), SETTING_VECTOR, .range = &factor, .length = 2,
     .help = "Then moves them."},
    {"uv_set", AT(uv_set), SETTING_INTEGER, .range = &fraction,
     .help = "Which of a model's two sets of coordinates."},
    {"wrap_u", AT(wrap_u), SETTING_CHOICE, WRAPS, .help = "Beyond the left and right edges."},
    {"wrap_v", AT(wrap_v), SETTING_CHOICE, WRAPS, .help = "Beyond the top and bottom edges."},
    {"mag_filter", AT(mag_filter), SETTING_CHOICE, CHOICES("linear", "nearest"),
     .help = "Between texels that are larger than a pixel."},
    {"min_filter", AT(min_filter), SETTING_CHOICE, CHOICES("linear", "nearest"),
     .help = "Between texels that are smaller."},
    {"mip_filter", AT(mip_filter), SETTING_CHOICE, CHOICES("linear", "nearest", "none"),
     .help = "Between mips; `none` uses the full-size image alone."},
};
#undef AT

const setting_group map_group = {"map", "`materials.NAME.*_map`", ROWS(map_rows),
                                 .bytes = sizeof(map_settings), .shorthand = "file"};

#define AT(field) .offset = offsetof(material_settings, field)
#define MAP(slot) AT(maps[slot]), SETTING_GROUP, .group = &map_group
static const setting material_rows[] = {
    {"base_color", AT(base_color), SETTING_VECTOR, .range = &fraction, .length = 4, .min_length = 3,
     .initial = {1, 1, 1, 1}, .help = "Linear red, green, blue, and alpha."},
    {"metallic", AT(metallic), SETTING_NUMBER, .range = &fraction, .help = "1 is bare metal."},
    {"roughness", AT(roughness), SETTING_NUMBER, .range = &fraction, .initial = {1},
     .help = "0 is a mirror."},
    {"emissive", AT(emissive), SETTING_VECTOR, 0, "cd/m²", &strength, .length = 3, .spreads = true,
     .help = "Its own glow, which lights nothing else."},
    {"specular", AT(specular), SETTING_NUMBER, .range = &fraction, .initial = {1},
     .help = "KHR_materials_specular's factor: 0 is pure Lambert."},
    {"specular_color", AT(specular_color), SETTING_VECTOR, .range = &weight, .length = 3,
     .initial = {1, 1, 1}, .help = "Tints what a non-metal reflects head-on."},
    {"ior", AT(ior), SETTING_NUMBER, .range = RANGE(0, 1000), .initial = {1.5},
     .help = "The index of refraction, at least 1; or 0, which makes `specular_color` the "
             "reflectance."},
    {"alpha_mode", AT(alpha_mode), SETTING_CHOICE, CHOICES("opaque", "mask", "blend"),
     .help = "`opaque` ignores alpha."},
    {"alpha_cutoff", AT(alpha_cutoff), SETTING_NUMBER, .range = &fraction, .initial = {0.5},
     .help = "With `mask`: the surface is there where alpha reaches this."},
    {"double_sided", AT(double_sided), SETTING_SWITCH, .help = "Draws the backs of faces too."},
    {"translucency", AT(translucency), SETTING_NUMBER, .range = &fraction,
     .help = "The share of the diffuse light that leaves by the other side, as through a leaf."},
    {"unlit", AT(unlit), SETTING_SWITCH, .help = "Shows `base_color` without shading."},
    {"base_color_map", MAP(MAP_BASE_COLOR), .help = "sRGB and alpha; multiplies `base_color`."},
    {"metallic_roughness_map", MAP(MAP_METALLIC_ROUGHNESS),
     .help = "Green multiplies `roughness`, and blue `metallic`."},
    {"normal_map", MAP(MAP_NORMAL), .help = "In tangent space, with green up."},
    {"normal_scale", AT(normal_scale), SETTING_NUMBER, .range = &factor, .initial = {1},
     .help = "Steepens or flattens `normal_map`."},
    {"occlusion_map", MAP(MAP_OCCLUSION), .help = "Red dims the environment's light."},
    {"occlusion_strength", AT(occlusion_strength), SETTING_NUMBER, .range = &fraction,
     .initial = {1}, .help = "How much of `occlusion_map` applies."},
    {"emissive_map", MAP(MAP_EMISSIVE), .help = "sRGB; multiplies `emissive`."},
    {"specular_map", MAP(MAP_SPECULAR), .help = "Alpha multiplies `specular`."},
    {"specular_color_map", MAP(MAP_SPECULAR_COLOR), .help = "sRGB; multiplies `specular_color`."},
};
#undef AT

const setting_group material_group = {"material", "`materials.NAME`", ROWS(material_rows),
                                      .bytes = sizeof(material_settings), .check = check_material};

const char *setting_map_name(map_slot slot)
{
    const size_t offset = offsetof(material_settings, maps) + slot * sizeof(map_settings);
    const setting *row = material_rows;
    while (row->offset != offset)
        row++;
    return row->name;
}
