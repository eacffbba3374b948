/* The rows of materials and their maps. */
#include "io/scene_file/rows.h"

#define AT(field) .offset = offsetof(map_settings, field)
#define WRAPS CHOICES("repeat", "clamp", "mirror")
static const setting map_rows[] = {
    {"file", AT(file), SETTING_FILE, .required = true, .file_kind = "image",
     .help = "A PNG, JPEG, WebP, DDS or KTX2 image."},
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
     .initial = {1, 1, 1, 1}, .is_color = true, .help = "Linear red, green, blue, and alpha."},
    {"metallic", AT(metallic), SETTING_NUMBER, .range = &fraction, .help = "1 is bare metal."},
    {"roughness", AT(roughness), SETTING_NUMBER, .range = &fraction, .initial = {1},
     .help = "0 is a mirror."},
    {"emissive", AT(emissive), SETTING_VECTOR, 0, "cd/m²", &strength, .length = 3, .spreads = true,
     .is_color = true, .help = "Its own glow, which lights nothing else."},
    {"specular", AT(specular), SETTING_NUMBER, .range = &fraction, .initial = {1},
     .help = "KHR_materials_specular's factor: 0 is pure Lambert."},
    {"specular_color", AT(specular_color), SETTING_VECTOR, .range = &weight, .length = 3,
     .initial = {1, 1, 1}, .is_color = true, .help = "Tints what a non-metal reflects head-on."},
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
    {"specular_antialiasing", AT(specular_antialiasing), ON,
     .help = "Widens highlights where the normal turns within a pixel."},
    {"clearcoat", AT(clearcoat), SETTING_NUMBER, .range = &fraction,
     .help = "A layer of varnish over all the rest."},
    {"clearcoat_roughness", AT(clearcoat_roughness), SETTING_NUMBER, .range = &fraction,
     .help = "Of that layer."},
    {"clearcoat_map", MAP(MAP_CLEARCOAT), .help = "Red multiplies `clearcoat`."},
    {"clearcoat_roughness_map", MAP(MAP_CLEARCOAT_ROUGHNESS),
     .help = "Green multiplies `clearcoat_roughness`."},
    {"clearcoat_normal_map", MAP(MAP_CLEARCOAT_NORMAL),
     .help = "The coat's own bumps; `normal_map` lies under it."},
    {"clearcoat_normal_scale", AT(clearcoat_normal_scale), SETTING_NUMBER, .range = &factor,
     .initial = {1}, .help = "Steepens or flattens `clearcoat_normal_map`."},
    {"sheen_color", AT(sheen_color), SETTING_VECTOR, .range = &fraction, .length = 3,
     .spreads = true, .is_color = true,
     .help = "Of the fibres that brighten cloth towards its edges."},
    {"sheen_roughness", AT(sheen_roughness), SETTING_NUMBER, .range = &fraction,
     .help = "0 is a thin rim, and 1 a dusty bloom."},
    {"sheen_color_map", MAP(MAP_SHEEN_COLOR), .help = "sRGB; multiplies `sheen_color`."},
    {"sheen_roughness_map", MAP(MAP_SHEEN_ROUGHNESS),
     .help = "Alpha multiplies `sheen_roughness`."},
    {"anisotropy", AT(anisotropy), SETTING_NUMBER, .range = &fraction,
     .help = "Stretches highlights along the tangent, as on brushed metal."},
    {"anisotropy_rotation", AT(anisotropy_rotation), SETTING_NUMBER, 0, "degrees", &factor,
     .help = "Turns that direction anticlockwise."},
    {"anisotropy_map", MAP(MAP_ANISOTROPY),
     .help = "Red and green are the direction in tangent space; blue multiplies `anisotropy`."},
    {"iridescence", AT(iridescence), SETTING_NUMBER, .range = &fraction,
     .help = "A thin film that colours reflections, as oil does."},
    {"iridescence_ior", AT(iridescence_ior), SETTING_NUMBER, .range = RANGE(1, 100),
     .initial = {1.3}, .help = "Of that film."},
    {"iridescence_thickness", AT(iridescence_thickness), SETTING_VECTOR, 0, "nm", RANGE(0, 1e5),
     .length = 2, .spreads = true, .initial = {100, 400},
     .help = "Where its map is 0, and where that is 1 or absent."},
    {"iridescence_map", MAP(MAP_IRIDESCENCE), .help = "Red multiplies `iridescence`."},
    {"iridescence_thickness_map", MAP(MAP_IRIDESCENCE_THICKNESS),
     .help = "Green chooses within `iridescence_thickness`."},
    {"transmission", AT(transmission), SETTING_NUMBER, .range = &fraction,
     .help = "1 is glass, tinted by `base_color` and frosted by `roughness`."},
    {"transmission_map", MAP(MAP_TRANSMISSION), .help = "Red multiplies `transmission`."},
    {"thickness", AT(thickness), SETTING_NUMBER, .range = &distance,
     .help = "Of solid glass, which refracts, in the mesh's own units: 1 is a shape's whole "
             "width. 0 is a thin wall."},
    {"thickness_map", MAP(MAP_THICKNESS), .help = "Green multiplies `thickness`."},
    {"attenuation_color", AT(attenuation_color), SETTING_VECTOR, .range = &fraction, .length = 3,
     .spreads = true, .initial = {1, 1, 1}, .is_color = true,
     .help = "What is left of white light after `attenuation_distance` in solid glass."},
    {"attenuation_distance", AT(attenuation_distance), SETTING_NUMBER, 0, "m", &length,
     .initial = {1}, .help = "See `attenuation_color`."},
};
#undef AT

static void warn_if_idle(const scene_key *owner, const char *name, bool is_set, const char *needs,
                         double amount)
{
    const scene_key key = key_member(owner, name);
    if (is_set && amount == 0)
        KEY_IGNORED(&key, "has no effect while %s is 0", needs);
}

static wold_result check_layers(const scene_key *key, const void *value)
{
    const material_settings *material = value;
    const double *sheen = material->sheen_color;
    const double *left = material->attenuation_color;
    const struct {
        const char *name;
        double strength;
        map_slot first_map, last_map;
    } layers[] = {
        {"clearcoat", material->clearcoat, MAP_CLEARCOAT, MAP_CLEARCOAT_NORMAL},
        {"sheen_color", sheen[0] + sheen[1] + sheen[2], MAP_SHEEN_COLOR, MAP_SHEEN_ROUGHNESS},
        {"anisotropy", material->anisotropy, MAP_ANISOTROPY, MAP_ANISOTROPY},
        {"iridescence", material->iridescence, MAP_IRIDESCENCE, MAP_IRIDESCENCE_THICKNESS},
        {"transmission", material->transmission, MAP_TRANSMISSION, MAP_TRANSMISSION},
        {"thickness", material->thickness, MAP_THICKNESS, MAP_THICKNESS},
    };
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++)
        for (map_slot slot = layers[i].first_map; slot <= layers[i].last_map; slot++)
            warn_if_idle(key, setting_map_name(slot), material->maps[slot].file != NULL,
                         layers[i].name, layers[i].strength);
    warn_if_idle(key, "thickness", material->thickness > 0, "transmission", material->transmission);
    warn_if_idle(key, "attenuation_color", left[0] + left[1] + left[2] < 3, "thickness",
                 material->thickness);
    return check_material(key, value);
}

const setting_group material_group = {"material", "`materials.NAME`", ROWS(material_rows),
                                      .bytes = sizeof(material_settings), .check = check_layers};

const char *setting_map_name(map_slot slot)
{
    const size_t offset = offsetof(material_settings, maps) + slot * sizeof(map_settings);
    const setting *row = material_rows;
    while (row->offset != offset)
        row++;
    return row->name;
}
