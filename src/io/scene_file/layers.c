/* From `terrain.layers` to the layers' descs, and their masks. */
#include "io/scene_file/contents.h"
#include "io/scene_file/rows.h"

static const char *const *kind_names(void)
{
    return setting_find(&layer_group, "kind")->choices;
}

static wold_ground_kind kind_of(const layer_settings *settings, uint32_t index)
{
    if (settings->kind != SETTING_NO_CHOICE)
        return (wold_ground_kind)settings->kind;
    for (int kind = 0; settings->name && kind_names()[kind]; kind++)
        if (strcmp(settings->name, kind_names()[kind]) == 0)
            return (wold_ground_kind)kind;
    return index == 0 ? WOLD_GROUND_GRASS : WOLD_GROUND_DIRT;
}

static wold_ground_layer_desc layer_of(const layer_settings *settings, wold_ground_kind kind)
{
    const habitat_settings *habitat = &settings->habitat;
    const bool is_for_roads = kind == WOLD_GROUND_TRACK && !habitat->mask &&
                              !is_given(habitat->slope[0]) && !is_given(habitat->altitude[0]);
    wold_ground_layer_desc desc = wold_ground_layer_defaults(kind);
    floats_of(desc.tint, settings->tint, 3);
    desc.roughness = (float)settings->roughness.number;
    desc.size_m = (float)given_or(settings->size, desc.size_m);
    desc.relief_m = (float)settings->relief;
    desc.variation = (float)given_or(settings->variation, desc.variation);
    desc.grass = (float)given_or(settings->grass, desc.grass);
    desc.cover = (float)given_or(settings->cover, is_for_roads ? 0 : 1);
    take_span(desc.slope_deg, habitat->slope);
    take_span(desc.altitude_m, habitat->altitude);
    desc.slope_blend_deg = (float)settings->slope_blend;
    desc.altitude_blend_m = (float)settings->altitude_blend;
    desc.ragged = (float)settings->ragged;
    return desc;
}

static void warn_of_first_layers_rules(const wold_scene_file *file, const scene_key *key)
{
    static const char *const rules[] = {"slope", "altitude", "cover", "mask"};
    const json_t *layers = json_object_get(json_object_get(file->json, "terrain"), "layers");
    const size_t count = sizeof rules / sizeof *rules;
    for (size_t i = 0; i < (file->settings.terrain.masks_are_weights ? count - 1 : count); i++) {
        const scene_key rule = key_member(key, rules[i]);
        if (json_object_get(json_array_get(layers, 0), rules[i]))
            KEY_IGNORED(&rule, "has no effect on the first layer, which lies everywhere");
    }
}

wold_result terrain_load_layers(wold_scene_file *file, const scene_key *terrain_key)
{
    const setting_items *stated = &file->settings.terrain.layers;
    if (stated->count == 0)
        terrain_choose_layers(file);
    const scene_key list = key_member(terrain_key, "layers");
    for (uint32_t i = 0; i < stated->count; i++) {
        const layer_settings *settings = (const layer_settings *)stated->values + i;
        const scene_key key = key_item(&list, i);
        scene_layer *layer = &file->terrain.layers[file->terrain.layer_count++];
        layer->name = settings->name;
        layer->desc = layer_of(settings, kind_of(settings, i));
        layer->desc.semantic_class = scene_class_number(file, settings->class_name);
        if (i == 0)
            warn_of_first_layers_rules(file, &key);
        IO_TRY(terrain_load_mask(file, &key, &settings->habitat, &layer->desc.mask));
        if (settings->albedo || settings->folder)
            IO_TRY(terrain_pack_layer(file, &key, settings, layer));
    }
    for (uint32_t i = 0; i < file->terrain.layer_count; i++) {
        scene_layer *layer = &file->terrain.layers[i];
        layer->name = layer->name ? layer->name : kind_names()[layer->desc.kind];
    }
    return terrain_load_paint(file, terrain_key);
}

wold_result terrain_find_layer(const scene_terrain *terrain, const scene_key *key,
                               setting_reference wanted, uint32_t *index)
{
    *index = wanted.index;
    if (!wanted.name && wanted.index >= terrain->layer_count)
        return KEY_FAIL(key, WOLD_DIAGNOSTIC_BAD_INDEX,
                        "%u is not there: the terrain has %u layers, counted from 0", wanted.index,
                        terrain->layer_count);
    if (!wanted.name)
        return WOLD_OK;
    name_search search = {.wanted = wanted.name};
    uint32_t matches = 0;
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        name_search_offer(&search, terrain->layers[i].name);
        if (strcmp(terrain->layers[i].name, wanted.name) == 0 && matches++ == 0)
            *index = i;
    }
    if (matches > 1)
        return KEY_BAD_VALUE(
            key, "\"%s\" is the name of several layers; rename one, or give an index", wanted.name);
    const phrase advice = name_search_advice(&search);
    return matches
               ? WOLD_OK
               : KEY_BAD_VALUE(key, "\"%s\" is not a layer's name; %s", wanted.name, advice.text);
}
