#include "scene/terrain_build.h"

#include "gpu/upload.h"
#include "heightfield/heightfield.h"
#include "scene/ground_noise.h"
#include "scene/scene.h"

#include <stdio.h>
#include <stdlib.h>

_Static_assert(GROUND_LAYERS == WOLD_MAX_GROUND_LAYERS, "must agree");

typedef struct layer_list {
    wold_ground_layer_desc at[GROUND_LAYERS];
    uint32_t count;
} layer_list;

static layer_list default_layers(void)
{
    layer_list layers = {{wold_ground_layer_defaults(WOLD_GROUND_GRASS),
                          wold_ground_layer_defaults(WOLD_GROUND_DIRT),
                          wold_ground_layer_defaults(WOLD_GROUND_ROCK),
                          wold_ground_layer_defaults(WOLD_GROUND_TRACK)},
                         4};
    layers.at[1].slope_deg[0] = 31;
    layers.at[2].slope_deg[0] = 36;
    layers.at[3].cover = 0;
    return layers;
}

static wold_result check_layer(const wold_renderer *renderer, const wold_ground_layer_desc *layer,
                               uint32_t index)
{
    char label[40];
    (void)snprintf(label, sizeof label, "terrain: layers[%u]", index);
    checker check = {&renderer->log, label, WOLD_OK};
    check_range(&check, "kind", layer->kind, 0, WOLD_GROUND_PLAIN);
    check_byte_texture(renderer, &check, layer->color);
    check_byte_texture(renderer, &check, layer->surface);
    check_floats(&check, "tint", layer->tint, 3, 0, 100);
    check_range(&check, "roughness", layer->roughness, 0, 100);
    check_range(&check, "size_m", layer->size_m, 0.001F, 1e7);
    check_range(&check, "relief_m", layer->relief_m, 0, 100);
    check_range(&check, "variation", layer->variation, 0, 1);
    check_range(&check, "grass", layer->grass, 0, 1);
    check_range(&check, "cover", layer->cover, 0, 1);
    check_interval(&check, "slope_deg", layer->slope_deg, 0, 90);
    check_range(&check, "slope_blend_deg", layer->slope_blend_deg, 0, 180);
    check_interval(&check, "altitude_m", layer->altitude_m, -HUGE_VALUE, HUGE_VALUE);
    check_range(&check, "altitude_blend_m", layer->altitude_blend_m, 0, 1e6);
    check_range(&check, "ragged", layer->ragged, 0, 4);
    check_class(&check, layer->semantic_class);
    check_mask(&check, &layer->mask);
    check_mask(&check, &layer->paint);
    return check.result;
}

static wold_result read_layers(const wold_renderer *renderer, const wold_terrain_desc *desc,
                               layer_list *layers)
{
    *layers = default_layers();
    if (!desc->layer_count)
        return WOLD_OK;
    if (desc->layer_count > GROUND_LAYERS)
        return report_error(&renderer->log, WOLD_DIAGNOSTIC_LIMIT, "terrain",
                            "it has %u layers, and the limit is %u", desc->layer_count,
                            GROUND_LAYERS);
    if (!desc->layers)
        return report_null(&renderer->log, "the terrain's `layers`");
    layers->count = desc->layer_count;
    for (uint32_t i = 0; i < layers->count; i++) {
        layers->at[i] = wold_ground_layer_defaults(WOLD_GROUND_GRASS);
        TRY(desc_overlay(&renderer->log, &layers->at[i], sizeof layers->at[i],
                         (const char *)desc->layers + i * desc->layers->struct_size));
        TRY(check_layer(renderer, &layers->at[i], i));
    }
    return WOLD_OK;
}

static wold_result check_terrain(const wold_renderer *renderer, const wold_terrain_desc *desc,
                                 const layer_list *layers)
{
    checker check = {&renderer->log, "terrain", WOLD_OK};
    check_range(&check, "id", desc->id, 0, WOLD_MAX_ID);
    check_range(&check, "detail", desc->detail, 0, 4);
    check_byte_texture(renderer, &check, desc->tint);
    check_byte_texture(renderer, &check, desc->photo);
    for (size_t i = 0; i < 3; i++) {
        check_range(&check, "photo_u", desc->photo_u[i], -HUGE_VALUE, HUGE_VALUE);
        check_range(&check, "photo_v", desc->photo_v[i], -HUGE_VALUE, HUGE_VALUE);
    }
    const earthwork_grid *grid = heightfield_earthworks(desc->heightfield);
    for (uint32_t i = 0; i < grid->work_count; i++) {
        const earthwork *work = &grid->works[i];
        check_that(&check,
                   work->road == EARTHWORK_CLEARING || work->layer == WOLD_LAST_LAYER ||
                       work->layer < layers->count,
                   "a road names a layer that it does not have");
    }
    return check.result;
}

/* Returns its bindless index, or 0 for none. */
static uint32_t use_texture(wold_renderer *renderer, scene_terrain *terrain, wold_texture texture)
{
    if (!texture.generation)
        return 0;
    pool_hold(&renderer->textures, texture.index);
    terrain->textures[terrain->texture_count++] = texture.index;
    return texture_at(renderer, texture.index)->stored.view.sampled_index;
}

static Band band_of(double low, double high, double blend)
{
    return (Band){(float)low, (float)high, (float)fmax(blend, 1e-3)};
}

static wold_result add_layer(wold_renderer *renderer, scene_terrain *terrain,
                             wold_ground_layer_desc layer)
{
    if (!layer.color.generation && layer.kind != WOLD_GROUND_PLAIN) {
        TRY(ground_assets_paint(renderer, layer.kind));
        const wold_texture *painted = renderer->ground.patterns[layer.kind];
        layer.color = painted[0];
        layer.surface = layer.surface.generation ? layer.surface : painted[1];
    }
    const double base_m = terrain_info(terrain)->center_m[1];
    const float *slope_deg = layer.slope_deg;
    GroundLayer *row = &terrain->look.layers[terrain->look.layer_count++];
    *row = (GroundLayer){
        .slope_deg = band_of(slope_deg[0] > 0 ? slope_deg[0] : -1e9,
                             slope_deg[1] < 90 ? slope_deg[1] : 1e9, layer.slope_blend_deg),
        .height_m = band_of(layer.altitude_m[0] - base_m, layer.altitude_m[1] - base_m,
                            layer.altitude_blend_m),
        .cover = layer.cover,
        .ragged = layer.ragged,
        .grass = layer.grass,
        .tint = vec3_of(dvec3_of_floats(layer.tint)),
        .mean_color = {1, 1, 1},
        .tiles_per_m = 1 / layer.size_m,
        .roughness = layer.roughness,
        .relief_m = layer.relief_m,
        .variation = layer.variation,
        .semantic_class = layer.semantic_class,
    };
    row->color = use_texture(renderer, terrain, layer.color);
    row->surface = use_texture(renderer, terrain, layer.surface);
    if (row->color)
        row->mean_color =
            vec3_of(dvec3_of_floats(texture_at(renderer, layer.color.index)->mean_color));
    return WOLD_OK;
}

static Earthwork pack_earthwork(const earthwork *work, uint32_t layer_count)
{
    return (Earthwork){{(float)work->center_m[0], (float)work->center_m[1]},
                       {work->axis[0], work->axis[1]},
                       {work->half_size_m[0], work->half_size_m[1]},
                       work->radius_m,
                       work->along_m,
                       work->road == EARTHWORK_CLEARING ? GROUND_LAYERS
                                                        : min_u32(work->layer, layer_count - 1)};
}

wold_result terrain_upload_earthworks(wold_renderer *renderer, scene_terrain *terrain)
{
    const earthwork_grid *grid = heightfield_earthworks(terrain->field);
    if (!grid->columns)
        return WOLD_OK;
    const uint32_t starts = grid->columns * grid->rows + 1;
    const size_t words = (size_t)starts + grid->starts[starts - 1];
    Earthwork *works = calloc(grid->work_count, sizeof *works);
    uint32_t *lists = calloc(words, sizeof *lists);
    wold_result result = works && lists ? WOLD_OK : report_no_memory(&renderer->log);
    if (result == WOLD_OK) {
        for (uint32_t i = 0; i < grid->work_count; i++)
            works[i] = pack_earthwork(&grid->works[i], terrain->look.layer_count);
        for (size_t i = 0; i < words; i++)
            lists[i] = i < starts ? starts + grid->starts[i] : grid->listed[i - starts];
        result =
            gpu_buffer_of(&renderer->gpu, works, grid->work_count * sizeof *works, &terrain->works);
    }
    if (result == WOLD_OK)
        result = gpu_buffer_of(&renderer->gpu, lists, words * sizeof *lists, &terrain->work_lists);
    free(works);
    free(lists);
    return result;
}

void terrain_place_earthworks(scene_terrain *terrain)
{
    const earthwork_grid *grid = heightfield_earthworks(terrain->field);
    if (!grid->columns)
        return;
    GroundLook *look = &terrain->look;
    look->works = terrain->works.address;
    look->work_lists = terrain->work_lists.address;
    look->works_corner_m = (vec2){(float)grid->corner_m[0], (float)grid->corner_m[1]};
    look->work_cells_per_m = (float)(1 / grid->cell_m);
    look->work_cells = (uvec2){grid->columns, grid->rows};
}

/* The heights have all that is wider than a few cells. */
static float bump_weight(const wold_terrain_desc *desc, double cell_m, double tile_m)
{
    return desc->detail * (float)fmin(3 * cell_m * GROUND_NOISE_CELLS / tile_m, 1);
}

static void place_maps(const wold_terrain_desc *desc, scene_terrain *terrain)
{
    const wold_heightfield_info *info = terrain_info(terrain);
    const double per_m[] = {1 / (info->width * info->cell_m[0]),
                            1 / (info->height * info->cell_m[1])};
    const double spanning[2][3] = {{per_m[0], 0, 0.5 - info->center_m[0] * per_m[0]},
                                   {0, per_m[1], 0.5 - info->center_m[2] * per_m[1]}};
    const bool placed =
        dvec3_length(dvec3_of(desc->photo_u)) + dvec3_length(dvec3_of(desc->photo_v)) > 0;
    memcpy(terrain->photo_uv[0], placed ? desc->photo_u : spanning[0], sizeof spanning[0]);
    memcpy(terrain->photo_uv[1], placed ? desc->photo_v : spanning[1], sizeof spanning[1]);
    terrain->look.maps_per_m = (vec2){(float)per_m[0], (float)per_m[1]};
    const double cell_m = sqrt(info->cell_m[0] * info->cell_m[1]);
    terrain->look.bumps = (vec3){bump_weight(desc, cell_m, GROUND_NOISE_FINE_M),
                                 bump_weight(desc, cell_m, GROUND_NOISE_MIDDLE_M),
                                 bump_weight(desc, cell_m, GROUND_NOISE_WIDE_M)};
}

static wold_result build_look(wold_renderer *renderer, const wold_terrain_desc *desc,
                              const layer_list *layers, scene_terrain *terrain)
{
    TRY(ground_assets_prepare(renderer));
    heightfield_hold(desc->heightfield);
    terrain->field = desc->heightfield;
    terrain->curvature = desc->curvature;
    GroundLook *look = &terrain->look;
    look->id = desc->id ? desc->id : WOLD_TERRAIN_ID;
    look->noise = texture_at(renderer, renderer->ground.noise.index)->stored.view.sampled_index;
    look->tint = use_texture(renderer, terrain, desc->tint);
    look->photo = use_texture(renderer, terrain, desc->photo);
    place_maps(desc, terrain);
    for (uint32_t i = 0; i < layers->count; i++)
        TRY(add_layer(renderer, terrain, layers->at[i]));
    return WOLD_OK;
}

wold_result terrain_build(wold_renderer *renderer, const wold_terrain_desc *desc,
                          scene_terrain *terrain, mask_list *masks, mask_list *paints)
{
    layer_list layers;
    TRY(read_layers(renderer, desc, &layers));
    TRY(check_terrain(renderer, desc, &layers));
    masks->meaning = desc->masks_are_weights ? MASKS_ARE_WEIGHTS : MASKS_ARE_COVERS;
    paints->meaning = MASKS_ARE_PAINT;
    masks->count = paints->count = layers.count;
    for (uint32_t i = 0; i < layers.count; i++) {
        masks->at[i] = layers.at[i].mask;
        paints->at[i] = layers.at[i].paint;
    }
    return build_look(renderer, desc, &layers, terrain);
}

void terrain_free(wold_renderer *renderer, scene_terrain *terrain)
{
    for (uint32_t i = 0; i < terrain->texture_count; i++)
        texture_drop(renderer, terrain->textures[i]);
    mask_stack_free(&renderer->gpu, &terrain->masks);
    mask_stack_free(&renderer->gpu, &terrain->paints);
    gpu_buffer_release(&renderer->gpu, &terrain->works);
    gpu_buffer_release(&renderer->gpu, &terrain->work_lists);
    wold_heightfield_destroy(terrain->field);
}

wold_heightfield *wold_scene_heightfield(const wold_scene *scene)
{
    return scene ? scene->terrain.field : NULL;
}

static vec3 photo_row(const double row[3], dvec3 eye_m)
{
    return vec3_of((dvec3){row[0], row[1], row[0] * eye_m.x + row[1] * eye_m.z + row[2]});
}

GroundLook terrain_look_from(const scene_terrain *terrain, dvec3 eye_m)
{
    const double period = LAYER_FAR_SCALE * LAYER_NOISE_TILES;
    const dvec3 site_m = dvec3_subtract(eye_m, dvec3_of(terrain_info(terrain)->center_m));
    GroundLook look = terrain->look;
    look.eye_m = vec3_of(site_m);
    look.photo_u = photo_row(terrain->photo_uv[0], eye_m);
    look.photo_v = photo_row(terrain->photo_uv[1], eye_m);
    for (uint32_t i = 0; i < look.layer_count; i++) {
        const dvec3 tiles = dvec3_scale(site_m, look.layers[i].tiles_per_m);
        look.layers[i].eye_tiles = vec3_of((dvec3){
            remainder(tiles.x, period), remainder(tiles.y, period), remainder(tiles.z, period)});
    }
    return look;
}

double terrain_layers_share(const wold_scene *scene, uint32_t layers, dvec3 site_m,
                            double slope_deg)
{
    const scene_terrain *terrain = &scene->terrain;
    const GroundLook *look = &terrain->look;
    const double tiles_m[] = {GROUND_NOISE_FINE_M, GROUND_NOISE_MIDDLE_M, GROUND_NOISE_WIDE_M};
    float noises[3];
    for (size_t i = 0; i < 3; i++)
        noises[i] = ground_noise_at(scene->renderer->ground.noise_texels, 3, site_m.x / tiles_m[i],
                                    site_m.z / tiles_m[i]);
    const float noise = ragged_noise(noises[0], noises[1], noises[2]);
    const double u = site_m.x * look->maps_per_m.x + 0.5;
    const double v = site_m.z * look->maps_per_m.y + 0.5;
    double share = layers & 1;
    for (uint32_t i = 1; i < look->layer_count; i++) {
        const float mask = mask_stack_at(&terrain->masks, i, u, v);
        share = mix_double(
            share, layers >> i & 1,
            layer_cover(look->layers[i], (float)slope_deg, (float)site_m.y, mask, noise));
    }
    for (uint32_t i = 0; i < look->layer_count; i++)
        share = mix_double(share, layers >> i & 1, mask_stack_at(&terrain->paints, i, u, v));
    return share;
}
