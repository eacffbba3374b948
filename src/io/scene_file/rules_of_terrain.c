#include "io/scene_file/rules.h"

#define PI 3.14159265358979323846

int terrain_kind_of(const void *value)
{
    return ((const terrain_settings *)value)->file ? TERRAIN_FROM_FILE : TERRAIN_GENERATED;
}

int scatter_kind_of(const void *value)
{
    return object_kind_of(&((const scatter_settings *)value)->object);
}

/* A span that was left out is NaN, and passes. */
static wold_result check_span(const scene_key *owner, const char *name, const double span[2])
{
    const scene_key key = key_member(owner, name);
    return span[0] > span[1]
               ? KEY_BAD_VALUE(&key, "must be [low, high], not [%g, %g]", span[0], span[1])
               : WOLD_OK;
}

static wold_result check_count(const scene_key *owner, const char *name, const setting_items *items,
                               uint32_t limit)
{
    const scene_key key = key_member(owner, name);
    return items->count > limit ? KEY_FAIL(&key, WOLD_DIAGNOSTIC_LIMIT,
                                           "has %u items, and the limit is %u", items->count, limit)
                                : WOLD_OK;
}

static wold_result check_whole(const scene_key *key, const double vertices[2])
{
    for (size_t i = 0; i < 2; i++)
        if (vertices[i] > floor(vertices[i]))
            return KEY_BAD_VALUE(key, "counts vertices, so it must be whole, not %g", vertices[i]);
    return WOLD_OK;
}

wold_result check_terrain(const scene_key *key, const void *value)
{
    const terrain_settings *terrain = value;
    if (terrain->file && terrain->fractal.given)
        return KEY_BAD_VALUE(key, "has both a file and a fractal; give one");
    if (!terrain->file && !terrain->fractal.given && !terrain->soil.given)
        return KEY_BAD_VALUE(key,
                             "needs a file or a fractal, or else a soil, which makes it level");
    const scene_key size = key_member(key, "size"), range = key_member(key, "height_range");
    IO_TRY(check_whole(&size, terrain->size));
    if (terrain->height_range[0] >= terrain->height_range[1])
        return KEY_BAD_VALUE(&range, "must be [low, high], not [%g, %g]", terrain->height_range[0],
                             terrain->height_range[1]);
    IO_TRY(check_count(key, "layers", &terrain->layers, WOLD_MAX_GROUND_LAYERS));
    IO_TRY(check_count(key, "clearings", &terrain->clearings, WOLD_MAX_CLEARINGS));
    return check_count(key, "scatter", &terrain->scatter, WOLD_MAX_SCATTERS);
}

wold_result check_fractal(const scene_key *key, const void *value)
{
    return check_span(key, "height_range", ((const fractal_settings *)value)->height_range);
}

wold_result check_sculpt(const scene_key *key, const void *value)
{
    const scene_key origin = key_member(key, "origin");
    return check_whole(&origin, ((const sculpt_settings *)value)->origin);
}

static wold_result check_habitat(const scene_key *key, const habitat_settings *habitat)
{
    const scene_key channel = key_member(key, "mask_channel");
    if (habitat->mask_channel != 0 && !habitat->mask)
        KEY_IGNORED(&channel, "has no effect without a mask");
    IO_TRY(check_span(key, "slope", habitat->slope));
    return check_span(key, "altitude", habitat->altitude);
}

wold_result check_layer(const scene_key *key, const void *value)
{
    const layer_settings *layer = value;
    const scene_key albedo = key_member(key, "albedo");
    if (!layer->albedo && !layer->folder &&
        (layer->normal || layer->roughness.file || layer->height || layer->occlusion))
        return KEY_BAD_VALUE(&albedo, "is missing, and the layer's other images need one");
    return check_habitat(key, &layer->habitat);
}

wold_result check_grass(const scene_key *key, const void *value)
{
    const grass_settings *grass = value;
    const scene_key near_key = key_member(key, "near");
    if (grass->near_m >= grass->far_m)
        return KEY_BAD_VALUE(&near_key, "must be less than far, which is %g", grass->far_m);
    const double clumps = grass->density * PI * grass->far_m * grass->far_m;
    if (clumps > WOLD_MAX_GRASS_CLUMPS)
        return KEY_FAIL(key, WOLD_DIAGNOSTIC_LIMIT,
                        "would have %.0f clumps, and the limit is %d; lower its density or far",
                        clumps, WOLD_MAX_GRASS_CLUMPS);
    IO_TRY(check_span(key, "height", grass->height));
    IO_TRY(check_habitat(key, &grass->habitat));
    return check_span(key, "width", grass->width);
}

wold_result check_scatter_entry(const scene_key *key, const void *value)
{
    const scatter_settings *scatter = value;
    IO_TRY(check_object(key, &scatter->object));
    const scene_key area = key_member(key, "area");
    if (scatter->area[0] >= scatter->area[2] || scatter->area[1] >= scatter->area[3])
        return KEY_BAD_VALUE(&area, "must be the least x and z, then the greatest");
    IO_TRY(check_span(key, "scale", scatter->scale));
    return check_habitat(key, &scatter->habitat);
}
