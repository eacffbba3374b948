/* From an open scene file's terrain to a scene's. */
#include "io/scene_file/builder.h"

#define NEAR_SHARE_OF_FAR (35.0 / 80)
#define SPARSEST_GRASS_PER_M2 0.001

static bool had_terrain(const builder *build)
{
    return build->before && build->before->file->terrain.field;
}

/* Null if the scene so far has no such texture left. */
static ground_texture *find_earlier(const builder *build, const ground_texture *wanted)
{
    for (uint32_t i = 0; build->before && i < build->before->ground_texture_count; i++) {
        ground_texture *earlier = &build->before->ground_textures[i];
        if (earlier->pixels == wanted->pixels && earlier->format == wanted->format &&
            earlier->alpha_mode == wanted->alpha_mode)
            return earlier;
    }
    return NULL;
}

/* Leaves `texture` as it is if there are no pixels. */
static wold_result upload(builder *build, const char *label, const wold_image *image,
                          wold_texture_desc desc, wold_texture *texture)
{
    if (!image || !image->pixels)
        return WOLD_OK;
    desc.label = label;
    desc.pixels = image->pixels;
    desc.width = image->width;
    desc.height = image->height;
    ground_texture made = {
        .pixels = desc.pixels, .format = desc.format, .alpha_mode = desc.alpha_mode};
    ground_texture *earlier = find_earlier(build, &made);
    if (earlier) {
        made = *earlier;
        earlier->pixels = NULL;
    } else {
        IO_TRY(wold_texture_create(build->renderer, &desc, &made.texture));
    }
    build->playback->ground_textures[build->playback->ground_texture_count++] = made;
    *texture = made.texture;
    return WOLD_OK;
}

static wold_result upload_packed(builder *build, const char *label, const packed_image *packed,
                                 wold_texture_format format, wold_texture *texture)
{
    const wold_image image =
        wold_image_of(packed->pixels, packed->width, packed->height, WOLD_PIXELS_RGBA8);
    wold_texture_desc desc = wold_texture_defaults();
    desc.format = format;
    return upload(build, label, &image, desc, texture);
}

static wold_result set_ground(builder *build)
{
    const terrain_settings *settings = &build->file->settings.terrain;
    const scene_terrain *terrain = &build->file->terrain;
    wold_ground_layer_desc layers[WOLD_MAX_GROUND_LAYERS];
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        const scene_layer *layer = &terrain->layers[i];
        layers[i] = layer->desc;
        IO_TRY(
            upload_packed(build, layer->name, &layer->color, WOLD_TEXTURE_SRGB8, &layers[i].color));
        IO_TRY(upload_packed(build, layer->name, &layer->surface, WOLD_TEXTURE_LINEAR8,
                             &layers[i].surface));
    }
    wold_terrain_desc desc = wold_terrain_defaults();
    desc.heightfield = terrain->field;
    desc.layers = layers;
    desc.layer_count = terrain->layer_count;
    desc.id = (uint32_t)given_or(settings->id, 0);
    memcpy(desc.photo_u, terrain->photo.u, sizeof desc.photo_u);
    memcpy(desc.photo_v, terrain->photo.v, sizeof desc.photo_v);
    desc.detail = (float)settings->detail;
    desc.masks_are_weights = settings->masks_are_weights;
    desc.curvature = settings->curvature;

    wold_texture_desc photo = wold_texture_defaults();
    photo.alpha_mode = WOLD_ALPHA_BLEND;
    IO_TRY(upload(build, settings->photo, terrain->photo.image, photo, &desc.photo));
    IO_TRY(upload(build, settings->tint, terrain->tint, wold_texture_defaults(), &desc.tint));
    if (!had_terrain(build))
        return wold_scene_set_terrain(build->scene, &desc);
    return digest_ground(build->before->file) == digest_ground(build->file)
               ? WOLD_OK
               : wold_scene_change_terrain(build->scene, &desc);
}

static void take_palettes(float colors[2][3], const setting_items *given)
{
    for (size_t i = 0; i < given->count; i++)
        floats_of(colors[i], (const double *)given->values + 3 * i, 3);
}

static wold_grass_desc grass_of(const wold_scene_file *file)
{
    const grass_settings *settings = &file->settings.terrain.grass;
    const quality_settings *quality = &file->settings.quality;
    const double density = settings->given ? settings->density * quality->grass_density : 0;
    wold_grass_desc desc = wold_grass_defaults();
    desc.clumps_per_m2 = density < SPARSEST_GRASS_PER_M2 ? 0 : (float)density;
    floats_of(desc.height_m, settings->height, 2);
    floats_of(desc.width_m, settings->width, 2);
    const double reach = quality->grass_reach;
    desc.near_m = (float)(reach * given_or(settings->near_m, NEAR_SHARE_OF_FAR * settings->far_m));
    desc.far_m = (float)(reach * settings->far_m);
    take_palettes(desc.root_colors, &settings->root_colors);
    take_palettes(desc.tip_colors, &settings->tip_colors);
    desc.translucency = (float)settings->translucency;
    desc.sway = (float)settings->sway;
    desc.lean = (float)settings->lean;
    desc.blades = (uint32_t)settings->blades;
    desc.seed = scene_seed(file, settings->seed);
    desc.semantic_class = scene_class_number(file, settings->class_name);
    desc.id = (uint32_t)given_or(settings->id, 0);
    desc.mask = file->terrain.grass_mask;
    return desc;
}

static wold_wind_desc wind_of(const wold_scene_file *file)
{
    const wind_settings *settings = &file->settings.wind;
    wold_wind_desc desc = wold_wind_defaults();
    floats_of(desc.velocity_m_per_s, settings->velocity, 2);
    desc.gusts = (float)settings->gusts;
    desc.gust_m = (float)settings->gust_size;
    return desc;
}

digest digest_ground(const wold_scene_file *file)
{
    const terrain_settings *settings = &file->settings.terrain;
    const scene_terrain *terrain = &file->terrain;
    const double choices[] = {settings->id, settings->detail, settings->masks_are_weights,
                              settings->curvature};
    digest sum = DIGEST_ADD(digest_address(DIGEST_START, terrain->field), choices);
    sum = digest_address(digest_address(sum, terrain->tint), terrain->photo.image);
    for (const scene_layer *layer = terrain->layers; layer < terrain->layers + terrain->layer_count;
         layer++)
        sum = DIGEST_ADD(DIGEST_ADD(DIGEST_ADD(sum, layer->desc), layer->color), layer->surface);
    return sum;
}

wold_result builder_set_terrain(builder *build)
{
    const wold_terrain_desc none = wold_terrain_defaults();
    if (build->before)
        IO_TRY(builder_keep_scatters(build));
    if (!build->file->terrain.field)
        return had_terrain(build) ? wold_scene_set_terrain(build->scene, &none) : WOLD_OK;
    IO_TRY(progress_report(build->progress, OBJECTS_SHARE, "laying the ground", NULL));
    IO_TRY(set_ground(build));
    return builder_set_scatters(build);
}

static wold_result change_grass(wold_scene *scene, const wold_scene_file *before,
                                const wold_scene_file *file)
{
    if (DIGEST_ADD(DIGEST_START, before->settings.wind) !=
        DIGEST_ADD(DIGEST_START, file->settings.wind)) {
        const wold_wind_desc wind = wind_of(file);
        /* At any other time the scene would keep its gusts, and so differ from a new one. */
        IO_TRY(wold_scene_set_time(scene, 0));
        IO_TRY(wold_scene_set_wind(scene, &wind));
    }
    if (before->bender_count > 0 && file->bender_count == 0)
        IO_TRY(wold_scene_set_benders(scene, NULL, 0));
    const wold_grass_desc grass[] = {grass_of(before), grass_of(file)};
    return DIGEST_ADD(DIGEST_START, grass[0]) == DIGEST_ADD(DIGEST_START, grass[1])
               ? WOLD_OK
               : wold_scene_set_grass(scene, &grass[1]);
}

wold_result builder_set_grass(builder *build)
{
    const wold_scene_file *file = build->file;
    if (build->before)
        return change_grass(build->scene, build->before->file, file);
    const wold_wind_desc wind = wind_of(file);
    const wold_grass_desc grass = grass_of(file);
    IO_TRY(wold_scene_set_wind(build->scene, &wind));
    return file->settings.terrain.grass.given ? wold_scene_set_grass(build->scene, &grass)
                                              : WOLD_OK;
}
