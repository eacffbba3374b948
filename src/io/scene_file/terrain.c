/* Reads or generates the heights, and cuts the roads and clearings into them. */
#include <stdlib.h>

#include "io/scene_file/mud.h"

#define FRACTAL_SIZE 1025
#define FRACTAL_CELL_M 2
#define LEVEL_SIZE 2049
#define LEVEL_CELL_M 1
#define MAX_MEASURED_VERTICES (2049 * 2049)

/* A log for a call that makes what `key` describes. */
static void report_for_terrain(void *user, const wold_diagnostic *diagnostic)
{
    key_report(user, diagnostic->severity, diagnostic->id, "%s: %s: %s",
               diagnostic->severity == WOLD_SEVERITY_ERROR ? "cannot be made" : "has a flaw",
               diagnostic->label, diagnostic->message);
}

static wold_result read_heights(wold_scene_file *file, const scene_key *owner)
{
    const terrain_settings *settings = &file->settings.terrain;
    const scene_key key = key_member(owner, "file");
    named_file_log context = {&key, .may_be_missing = false};
    const bool is_the_input = file->source.bare_terrain && !key_is_overridden(&key);
    wold_elevation_desc desc = wold_elevation_defaults();
    desc.log = (wold_log){0};
    for (size_t i = 0; i < 2; i++)
        desc.cell_m[i] = given_or(settings->cell_size[i], 0);
    memcpy(desc.center_m, settings->position, sizeof desc.center_m);
    take_span(desc.range_m, settings->height_range);
    desc.width = (uint32_t)given_or(settings->size[0], 0);
    desc.height = (uint32_t)given_or(settings->size[1], 0);
    if (settings->encoding != SETTING_NO_CHOICE)
        desc.encoding = (wold_height_encoding)(WOLD_HEIGHTS_MAPBOX + settings->encoding);
    desc.vertical_scale = (float)settings->vertical_scale;
    desc.fill_cells = (uint32_t)settings->fill_voids;
    const digest inputs = DIGEST_ADD(digest_of_file("heights", settings->file), desc);
    file->terrain.elevation = shelf_find(file, inputs);
    if (!file->terrain.elevation) {
        desc.log = is_the_input ? file->source.to.log : named_file_log_of(&context);
        IO_TRY(wold_elevation_load(settings->file, &desc, &file->terrain.elevation));
        IO_TRY(shelf_add(file, inputs, &shelf_of_elevations, file->terrain.elevation));
    }
    file->terrain.field = wold_elevation_heightfield(file->terrain.elevation);
    return scene_add_dependency(file, settings->file);
}

static void read_level(void *unused, const wold_height_window *window, float *heights_m)
{
    (void)unused;
    memset(heights_m, 0, (size_t)window->columns * window->rows * sizeof *heights_m);
}

static wold_result generate_heights(wold_scene_file *file, scene_key key)
{
    const terrain_settings *settings = &file->settings.terrain;
    wold_fractal_desc fractal = wold_fractal_defaults();
    fractal.seed = (uint32_t)settings->fractal.seed;
    fractal.low_m = (float)(settings->fractal.height_range[0] * settings->vertical_scale);
    fractal.high_m = (float)(settings->fractal.height_range[1] * settings->vertical_scale);
    const bool is_level = !settings->fractal.given;
    fractal.hill_m = (float)settings->fractal.hill_size;
    fractal.roughness = (float)settings->fractal.roughness;
    fractal.ridges = (float)settings->fractal.ridges;

    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.log = (wold_log){0};
    const double usual_size = is_level ? LEVEL_SIZE : FRACTAL_SIZE;
    desc.width = (uint32_t)given_or(settings->size[0], usual_size);
    desc.height = (uint32_t)given_or(settings->size[1], usual_size);
    for (size_t i = 0; i < 2; i++)
        desc.cell_m[i] = given_or(settings->cell_size[i], is_level ? LEVEL_CELL_M : FRACTAL_CELL_M);
    memcpy(desc.center_m, settings->position, sizeof desc.center_m);
    const digest inputs = DIGEST_ADD(
        DIGEST_ADD(digest_text(DIGEST_START, is_level ? "level" : "fractal"), fractal), desc);
    file->terrain.generated = shelf_find(file, inputs);
    if (!file->terrain.generated) {
        desc.log = (wold_log){report_for_terrain, &key};
        desc.fractal = is_level ? NULL : &fractal;
        desc.read = is_level ? read_level : NULL;
        desc.range_m[1] = 0.001F; /* it may not be empty */
        desc.label = "fractal";
        IO_TRY(wold_heightfield_create(&desc, &file->terrain.generated));
        IO_TRY(shelf_add(file, inputs, &shelf_of_heightfields, file->terrain.generated));
    }
    file->terrain.field = file->terrain.generated;
    return WOLD_OK;
}

static void destroy_survey(void *thing)
{
    free(((terrain_survey *)thing)->heights_m);
    free(thing);
}

static wold_result survey(wold_scene_file *file)
{
    static const shelf_kind surveys = {destroy_survey, NULL};
    const digest inputs = digest_address(digest_text(DIGEST_START, "survey"), file->terrain.field);
    terrain_survey *made = shelf_find(file, inputs);
    if (!made) {
        made = calloc(1, sizeof *made);
        if (!made)
            return IO_OUT_OF_MEMORY(&file->source.to);
        IO_TRY(shelf_add(file, inputs, &surveys, made));
        if (!survey_make(file->terrain.field, made))
            return IO_OUT_OF_MEMORY(&file->source.to);
    }
    file->terrain.survey = *made;
    return WOLD_OK;
}

wold_result terrain_add_earthworks(wold_scene_file *file, const wold_earthworks_desc *desc)
{
    digest inputs = digest_address(digest_text(DIGEST_START, "earthworks"), file->terrain.field);
    for (uint32_t i = 0; i < desc->road_count; i++) {
        wold_road_desc road = desc->roads[i];
        inputs = digest_bytes(inputs, road.points_m, road.point_count * sizeof(double[3]));
        road.points_m = NULL;
        inputs = DIGEST_ADD(inputs, road);
    }
    inputs = digest_bytes(inputs, desc->clearings, desc->clearing_count * sizeof *desc->clearings);
    wold_heightfield *worked = shelf_find(file, inputs);
    if (!worked) {
        IO_TRY(wold_heightfield_add_earthworks(file->terrain.field, desc, &worked));
        IO_TRY(shelf_add(file, inputs, &shelf_of_heightfields, worked));
    }
    file->terrain.field = worked;
    return WOLD_OK;
}

/* [x, z], which is stored with a NaN after it, becomes [x, NaN, z]. */
static void spread_point(double xyz[3])
{
    if (is_given(xyz[2]))
        return;
    xyz[2] = xyz[1];
    xyz[1] = (double)NAN;
}

/* Such points are usually a map's own coordinates. */
static void warn_if_outside(const wold_heightfield *field, const scene_key *key,
                            const double *points_m, size_t count, double reach_m)
{
    double area_m[4];
    ground_area(field, area_m);
    for (size_t axis = 0; axis < 2; axis++) {
        double least_m = INFINITY, greatest_m = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            least_m = fmin(least_m, points_m[3 * i + 2 * axis]);
            greatest_m = fmax(greatest_m, points_m[3 * i + 2 * axis]);
        }
        if (least_m - reach_m > area_m[2 + axis] || greatest_m + reach_m < area_m[axis]) {
            KEY_IGNORED(key, "lies outside the terrain, whose %c runs from %g to %g", "xz"[axis],
                        area_m[axis], area_m[2 + axis]);
            return;
        }
    }
}

static wold_result describe_road(const scene_terrain *terrain, const scene_key *key,
                                 const road_settings *settings, wold_road_desc *desc)
{
    double *points_m = settings->points.values;
    for (size_t i = 0; i < settings->points.count; i++)
        spread_point(points_m + 3 * i);
    warn_if_outside(terrain->field, key, points_m, settings->points.count,
                    settings->width / 2 + settings->shoulder);
    *desc = wold_road_defaults();
    desc->points_m = points_m;
    desc->point_count = settings->points.count;
    desc->width_m = (float)settings->width;
    desc->shoulder_m = (float)settings->shoulder;
    desc->smoothing_m = (float)settings->smoothing;
    desc->levels = settings->levels;
    desc->closed = settings->closed;
    const scene_key layer = key_member(key, "layer");
    return settings->layer.given
               ? terrain_find_layer(terrain, &layer, settings->layer, &desc->layer)
               : WOLD_OK;
}

static wold_clearing_desc clearing_of(const scene_terrain *terrain, const scene_key *key,
                                      const clearing_settings *settings)
{
    wold_clearing_desc desc = wold_clearing_defaults();
    memcpy(desc.center_m, settings->position, sizeof desc.center_m);
    spread_point(desc.center_m);
    warn_if_outside(terrain->field, key, desc.center_m, 1,
                    hypot(settings->size[0], settings->size[1]) / 2 + settings->shoulder);
    floats_of(desc.size_m, settings->size, 2);
    desc.rotation_deg = (float)fmod(settings->rotation, 360);
    desc.rounding_m = fminf((float)settings->rounding, fminf(desc.size_m[0], desc.size_m[1]) / 2);
    desc.shoulder_m = (float)settings->shoulder;
    desc.levels = settings->levels;
    return desc;
}

static wold_result level_with(wold_scene_file *file, scene_key key, wold_road_desc *roads,
                              wold_clearing_desc *clearings)
{
    const terrain_settings *settings = &file->settings.terrain;
    scene_terrain *terrain = &file->terrain;
    const scene_key list = key_member(&key, "roads");
    for (uint32_t i = 0; i < settings->roads.count; i++) {
        const scene_key item = key_item(&list, i);
        IO_TRY(describe_road(terrain, &item, (const road_settings *)settings->roads.values + i,
                             &roads[i]));
    }
    const scene_key plots = key_member(&key, "clearings");
    for (uint32_t i = 0; i < settings->clearings.count; i++) {
        const scene_key item = key_item(&plots, i);
        clearings[i] =
            clearing_of(terrain, &item, (const clearing_settings *)settings->clearings.values + i);
    }

    wold_earthworks_desc desc = wold_earthworks_defaults();
    desc.log = (wold_log){report_for_terrain, &key};
    desc.roads = roads;
    desc.road_count = settings->roads.count;
    desc.clearings = clearings;
    desc.clearing_count = settings->clearings.count;
    return terrain_add_earthworks(file, &desc);
}

static wold_result level(wold_scene_file *file, const scene_key *key)
{
    const terrain_settings *settings = &file->settings.terrain;
    if (settings->roads.count == 0 && settings->clearings.count == 0)
        return WOLD_OK;
    wold_road_desc *roads = calloc((size_t)settings->roads.count + 1, sizeof *roads);
    wold_clearing_desc *clearings =
        calloc((size_t)settings->clearings.count + 1, sizeof *clearings);
    const wold_result result = roads && clearings ? level_with(file, *key, roads, clearings)
                                                  : IO_OUT_OF_MEMORY(&file->source.to);
    free(roads);
    free(clearings);
    return result;
}

static void destroy_photo(void *thing)
{
    wold_image_destroy(((terrain_photo *)thing)->image);
    free(thing);
}

static wold_result load_drapes(wold_scene_file *file, const scene_key *owner)
{
    const terrain_settings *settings = &file->settings.terrain;
    scene_terrain *terrain = &file->terrain;
    const scene_key grass = key_member(owner, "grass"), photo = key_member(owner, "photo");
    IO_TRY(terrain_load_mask(file, &grass, &settings->grass.habitat, &terrain->grass_mask));
    IO_TRY(terrain_load_tint(file, owner));
    if (!settings->photo)
        return WOLD_OK;
    named_file_log context = {&photo, .may_be_missing = false};
    IO_TRY(scene_add_dependency(file, settings->photo));
    static const shelf_kind photos = {destroy_photo, NULL};
    const digest inputs =
        digest_address(digest_of_file("photo", settings->photo), terrain->elevation);
    terrain_photo *loaded = shelf_find(file, inputs);
    if (!loaded) {
        loaded = calloc(1, sizeof *loaded);
        if (!loaded)
            return IO_OUT_OF_MEMORY(&file->source.to);
        IO_TRY(shelf_add(file, inputs, &photos, loaded));
        IO_TRY(wold_elevation_load_photo(terrain->elevation, settings->photo,
                                         named_file_log_of(&context), &loaded->image, loaded->u,
                                         loaded->v));
    }
    terrain->photo = *loaded;
    return WOLD_OK;
}

wold_result scene_load_terrain(wold_scene_file *file)
{
    const terrain_settings *settings = &file->settings.terrain;
    const scene_key root = key_root(&file->source);
    const scene_key key = key_member(&root, "terrain"), wind = key_member(&root, "wind");
    if (!scene_has_vegetation(file) && !file->settings.emitters.count &&
        !file->settings.water.count && !scene_has_soil(file) && json_object_get(file->json, "wind"))
        KEY_IGNORED(&wind, "has no effect without terrain.grass, terrain.scatter or emitters, or "
                           "water or soil; clouds and fog have their own");
    if (!settings->given)
        return WOLD_OK;
    IO_TRY(progress_report(file->progress, 0.1, "reading the terrain", NULL));
    IO_TRY(settings->file ? read_heights(file, &key) : generate_heights(file, key));
    IO_TRY(survey(file));
    scene_locate_site(file);
    IO_TRY(progress_report(file->progress, 0.25, "reading the ground's layers", NULL));
    IO_TRY(terrain_load_layers(file, &key));
    IO_TRY(terrain_add_sculpt(file, &key));
    file->terrain.bare = file->terrain.field;
    IO_TRY(progress_report(file->progress, 0.35, "laying roads", NULL));
    IO_TRY(level(file, &key));
    return load_drapes(file, &key);
}

const wold_heightfield *wold_scene_file_heightfield(const wold_scene_file *file)
{
    return file ? file->terrain.field : NULL;
}

const wold_heightfield *wold_scene_file_bare_heightfield(const wold_scene_file *file)
{
    return file ? file->terrain.bare : NULL;
}

/* A fractal does not reach the ends of its range, so its vertices are read, or a lattice of them.
 */
static wold_result measure_fractal(const wold_scene_file *file, wold_scene_file_terrain *info)
{
    const uint32_t step =
        (uint32_t)ceil(sqrt((double)info->width * info->height / MAX_MEASURED_VERTICES));
    wold_height_window row = {0, 0, (info->width - 1) / step + 1, 1, step};
    float *heights_m = calloc(row.columns, sizeof *heights_m);
    if (!heights_m)
        return IO_OUT_OF_MEMORY(&file->source.to);
    info->min_m = INFINITY;
    info->max_m = -INFINITY;
    for (; wold_heightfield_read(file->terrain.generated, &row, heights_m); row.row += step) {
        for (uint32_t i = 0; i < row.columns; i++) {
            const double height_m = heights_m[i] / file->settings.terrain.vertical_scale;
            info->min_m = fmin(info->min_m, height_m);
            info->max_m = fmax(info->max_m, height_m);
        }
    }
    free(heights_m);
    return WOLD_OK;
}

wold_result wold_scene_file_describe_terrain(const wold_scene_file *file,
                                             wold_scene_file_terrain *info)
{
    if (!file)
        return WOLD_ERROR_INVALID;
    if (!info || info->struct_size < sizeof *info || !file->terrain.field)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "describing a terrain needs a file that has one, and an info from "
                       "wold_scene_file_terrain_defaults()");
    const wold_heightfield_info *grid = wold_heightfield_get_info(file->terrain.field);
    *info = (wold_scene_file_terrain){.struct_size = info->struct_size,
                                      .width = grid->width,
                                      .height = grid->height,
                                      .cell_m = {grid->cell_m[0], grid->cell_m[1]},
                                      .has_soil = scene_has_soil(file)};
    if (!file->terrain.elevation)
        return file->settings.terrain.fractal.given ? measure_fractal(file, info) : WOLD_OK;
    const wold_elevation_info *read = wold_elevation_get_info(file->terrain.elevation);
    info->min_m = read->min_m;
    info->max_m = read->max_m;
    info->void_cells = read->void_cells;
    info->filled_cells = read->filled_cells;
    info->latitude_deg = read->latitude_deg;
    info->longitude_deg = read->longitude_deg;
    info->located = read->located;
    return WOLD_OK;
}

const char *wold_scene_file_layer_name(const wold_scene_file *file, uint32_t index)
{
    return file && index < file->terrain.layer_count ? file->terrain.layers[index].name : NULL;
}
