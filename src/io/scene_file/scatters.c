/* From `terrain.scatter` to the scatters' descs. */
#include "io/scene_file/contents.h"

static wold_scatter_desc scatter_of(const wold_scene_file *file, const scatter_settings *settings,
                                    uint32_t index)
{
    const object_settings *object = &settings->object;
    wold_scatter_desc desc = wold_scatter_defaults();
    desc.label = object->name ? object->name : object->model;
    /* With one seed, two kinds of the same density would stand in each other. */
    desc.seed = scene_seed(file, given_or(settings->seed, index));
    desc.plants_per_m2 = (float)settings->density;
    take_span(desc.slope_deg, settings->habitat.slope);
    take_span(desc.altitude_m, settings->habitat.altitude);
    if (is_given(settings->area[0]))
        memcpy(desc.area_m, settings->area, sizeof desc.area_m);
    desc.stand_m = (float)settings->stand_size;
    desc.stand_cover = (float)settings->stand_cover;
    desc.stand_seed = scene_seed(file, settings->stand_seed);
    desc.margin_m = (float)settings->margin;
    floats_of(desc.scale, settings->scale, 2);
    desc.align = (float)settings->align;
    desc.sink = (float)settings->sink;
    desc.sway = (float)settings->sway;
    desc.variation = (float)settings->variation;
    desc.distance_m = (float)given_or(settings->distance, 0);
    desc.id = (uint32_t)given_or(object->id, 0);
    desc.semantic_class = scene_class_number(file, object->class_name);
    desc.pliant_height_m = (float)settings->pliant_height;
    desc.shadowless = !object->shadows;
    return desc;
}

static wold_result check_sites(const wold_heightfield *field, const scene_key *key,
                               const scatter_settings *settings)
{
    double area_m[4], area_m2 = 1;
    ground_area(field, area_m);
    /* fmin and fmax pass over the NaN of an area that was left out. */
    for (size_t i = 0; i < 2; i++)
        area_m2 *= fmax(
            fmin(area_m[2 + i], settings->area[2 + i]) - fmax(area_m[i], settings->area[i]), 0);
    const scene_key area = key_member(key, "area");
    if (area_m2 == 0)
        KEY_IGNORED(&area, "lies outside the terrain, so nothing grows there");
    const wold_heightfield_info *grid = wold_heightfield_get_info(field);
    const scene_key altitude = key_member(key, "altitude");
    if (settings->habitat.altitude[0] > grid->high_m || settings->habitat.altitude[1] < grid->low_m)
        KEY_IGNORED(&altitude, "misses the ground, whose y runs from %g to %g, so nothing grows",
                    grid->low_m, grid->high_m);
    if (settings->density * area_m2 > WOLD_MAX_SCATTER_SITES)
        return KEY_FAIL(key, WOLD_DIAGNOSTIC_LIMIT,
                        "would try %.0f places, and the limit is %d; lower its density, or give it "
                        "a smaller area",
                        settings->density * area_m2, WOLD_MAX_SCATTER_SITES);
    return WOLD_OK;
}

wold_result scene_describe_scatter(wold_scene_file *file, const scene_key *key, uint32_t index)
{
    const scatter_settings *settings =
        (const scatter_settings *)file->settings.terrain.scatter.values + index;
    scene_scatter *scatter = &file->scatters[index];
    scatter->desc = scatter_of(file, settings, index);
    scatter->translucency = (float)settings->translucency;
    IO_TRY(check_sites(file->terrain.field, key, settings));

    const scene_key list = key_member(key, "layers");
    for (uint32_t i = 0; i < settings->layers.count; i++) {
        const scene_key item = key_item(&list, i);
        uint32_t layer;
        IO_TRY(terrain_find_layer(&file->terrain, &item,
                                  ((const setting_reference *)settings->layers.values)[i], &layer));
        scatter->desc.layers |= 1U << layer;
    }
    return terrain_load_mask(file, key, &settings->habitat, &scatter->desc.mask);
}
