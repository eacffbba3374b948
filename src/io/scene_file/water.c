/* Finds the level of each of `water`, and digs its bed. */
#include <stdlib.h>

#include <wold/stain.h>

#include "io/scene_file/mud.h"

#define FREEBOARD_M 0.1
#define USUAL_DEPTH_M 0.5
#define WIDEST_BANK 0.45 /* of the shorter side */
#define RIM_POINTS_PER_SIDE 9

static bool has_y(const double stated[3])
{
    return is_given(stated[2]);
}

static vector on_map(const double stated[3])
{
    return has_y(stated) ? vector_of(stated)
                         : (vector){{given_or(stated[0], 0), 0, given_or(stated[1], 0)}};
}

static wold_transform frame_of(const wold_water_desc *water, double turn)
{
    return transform_from((double[]){water->center_m[0], 0, water->center_m[1]},
                          (double[]){0, turn * water->rotation_deg, 0}, (vector){{1, 1, 1}});
}

/* From a point in its own frame to the rectangle that its corners are rounded about. */
static vector beyond_core(const wold_water_desc *water, vector point)
{
    for (size_t i = 0; i < 2; i++) {
        const double half_m = water->size_m[i] / 2.0 - water->rounding_m;
        point.at[2 * i] -= fmax(fmin(point.at[2 * i], half_m), -half_m);
    }
    return point;
}

static double lowest_of_rim(const wold_heightfield *field, const wold_water_desc *water)
{
    const wold_transform frame = frame_of(water, 1);
    double lowest_m = INFINITY;
    for (uint32_t i = 0; i < 4 * RIM_POINTS_PER_SIDE; i++) {
        const uint32_t step = i / 4;
        const double along = step / (RIM_POINTS_PER_SIDE - 1.0) - 0.5, across = (i % 2) - 0.5;
        const bool is_end = i % 4 < 2;
        vector point = {{water->size_m[0] * (is_end ? across : along), 0,
                         water->size_m[1] * (is_end ? along : across)}};
        const vector beyond = beyond_core(water, point);
        if (vector_length(beyond) > water->rounding_m)
            point = vector_add(point, beyond, water->rounding_m / vector_length(beyond) - 1);
        point = transform_point(&frame, point);
        lowest_m = fmin(lowest_m, ground_height_near(field, point.at[0], point.at[2]));
    }
    return lowest_m;
}

static wold_water_desc water_of(const wold_heightfield *field, const water_settings *settings)
{
    const vector middle = on_map(settings->position);
    wold_water_desc desc = wold_water_defaults();
    desc.label = settings->plot.name;
    desc.center_m[0] = middle.at[0];
    desc.center_m[1] = middle.at[2];
    floats_of(desc.size_m, settings->plot.size, 2);
    desc.rotation_deg = (float)fmod(settings->plot.rotation, 360);
    desc.rounding_m = plot_rounding_m(&settings->plot);
    desc.level_y_m = field && !has_y(settings->position) ? lowest_of_rim(field, &desc) - FREEBOARD_M
                                                         : middle.at[1];
    if (is_given(settings->absorption[0]))
        floats_of(desc.absorption_per_m, settings->absorption, 3);
    if (is_given(settings->scattering[0]))
        floats_of(desc.scattering_per_m, settings->scattering, 3);
    floats_of(desc.flow_m_per_s, settings->flow, 2);
    desc.waves = (float)settings->waves;
    desc.wet_band_m = (float)settings->wet_band;
    return desc;
}

static wold_clearing_desc bed_of(const wold_water_desc *water, double depth_m, double bank_m)
{
    wold_clearing_desc bed = wold_clearing_defaults();
    bed.center_m[0] = water->center_m[0];
    bed.center_m[1] = water->level_y_m - depth_m;
    bed.center_m[2] = water->center_m[1];
    bed.shoulder_m = (float)fmin(bank_m, WIDEST_BANK * fminf(water->size_m[0], water->size_m[1]));
    for (size_t i = 0; i < 2; i++)
        bed.size_m[i] = water->size_m[i] - 2 * bed.shoulder_m;
    bed.rounding_m = fminf(fmaxf(water->rounding_m - bed.shoulder_m, 0),
                           fminf(bed.size_m[0], bed.size_m[1]) / 2);
    bed.rotation_deg = water->rotation_deg;
    bed.levels = true;
    return bed;
}

static wold_result dig_beds(wold_scene_file *file, const scene_key *list, wold_clearing_desc *beds)
{
    const wold_heightfield *field = file->terrain.field;
    wold_earthworks_desc desc = wold_earthworks_defaults();
    desc.log = file->source.to.log;
    desc.clearings = beds;
    for (uint32_t i = 0; i < file->settings.water.count; i++) {
        const water_settings *settings = (const water_settings *)file->settings.water.values + i;
        const scene_key key = key_item(list, i), depth = key_member(&key, "depth");
        file->waters[i] = water_of(field, settings);
        const double depth_m =
            given_or(settings->depth, has_y(settings->position) ? 0 : USUAL_DEPTH_M);
        if (field && depth_m > 0)
            beds[desc.clearing_count++] = bed_of(&file->waters[i], depth_m, settings->bank);
        else if (settings->depth > 0)
            KEY_IGNORED(&depth, "has no effect without a terrain");
        else if (field && wold_heightfield_get_info(field)->low_m >= file->waters[i].level_y_m)
            KEY_IGNORED(&key, "lies under all of the ground; give it a depth, or a higher y");
    }
    return desc.clearing_count ? terrain_add_earthworks(file, &desc) : WOLD_OK;
}

wold_result scene_load_water(wold_scene_file *file)
{
    const scene_settings *settings = &file->settings;
    const scene_key root = key_root(&file->source), water = key_member(&root, "water");
    const scene_key ripples = key_member(&root, "ripples"), stains = key_member(&root, "stains");
    IO_TRY(scene_check_count(&water, settings->water.count, WOLD_MAX_WATERS));
    IO_TRY(scene_check_count(&ripples, settings->ripples.count, MAX_RIPPLES));
    IO_TRY(scene_check_count(&stains, settings->stains.count, WOLD_MAX_STAINS));
    if (settings->ripples.count > 0 && settings->water.count == 0 && !scene_has_soil(file))
        KEY_IGNORED(&ripples, "has no effect without water, or a soil with puddles");
    if (settings->water.count == 0)
        return WOLD_OK;
    file->waters = calloc(settings->water.count, sizeof *file->waters);
    wold_clearing_desc *beds = calloc(settings->water.count, sizeof *beds);
    const wold_result result =
        file->waters && beds ? dig_beds(file, &water, beds) : IO_OUT_OF_MEMORY(&file->source.to);
    free(beds);
    return result;
}

vector scene_point_on_map(const wold_scene_file *file, const double stated[3])
{
    if (has_y(stated))
        return vector_of(stated);
    vector point = above_ground(file->terrain.field, on_map(stated));
    for (uint32_t i = 0; i < file->settings.water.count; i++) {
        const wold_water_desc *water = &file->waters[i];
        const wold_transform back = frame_of(water, -1);
        const vector offset = {
            {point.at[0] - water->center_m[0], 0, point.at[2] - water->center_m[1]}};
        const bool is_inside =
            vector_length(beyond_core(water, transform_direction(&back, offset))) <=
            water->rounding_m;
        if (is_inside && (!file->terrain.field || water->level_y_m > point.at[1]))
            point.at[1] = water->level_y_m;
    }
    return point;
}
