#include "io/scene_file/survey.h"

#include <stdlib.h>

#define MAX_SURVEY_STEPS 320 /* a side */
#define LOWLAND_SHARE 0.1
#define HEIGHT_BINS 1024

void ground_area(const wold_heightfield *field, double area_m[4])
{
    const wold_heightfield_info *info = wold_heightfield_get_info(field);
    const double half_m[2] = {(info->width - 1) * info->cell_m[0] / 2,
                              (info->height - 1) * info->cell_m[1] / 2};
    for (size_t i = 0; i < 2; i++) {
        area_m[i] = info->center_m[2 * i] - half_m[i];
        area_m[2 + i] = info->center_m[2 * i] + half_m[i];
    }
}

double ground_height_near(const wold_heightfield *field, double x_m, double z_m)
{
    const double inset_m = 1e-6; /* against rounding */
    double area_m[4], y_m;
    ground_area(field, area_m);
    return wold_heightfield_height(field, fmin(fmax(x_m, area_m[0] + inset_m), area_m[2] - inset_m),
                                   fmin(fmax(z_m, area_m[1] + inset_m), area_m[3] - inset_m), &y_m)
               ? y_m
               : wold_heightfield_get_info(field)->low_m;
}

static void summarize(terrain_survey *survey)
{
    const float *const first = survey->heights_m;
    const float *const end = first + (size_t)survey->columns * survey->rows;
    double low = INFINITY, high = -INFINITY, land = 0;
    for (const float *height = first; height < end; height++) {
        low = fmin(low, *height);
        high = fmax(high, *height);
        land += isnan(*height) ? 0 : 1;
    }
    if (land == 0)
        low = high = 0;

    const double bin_m = fmax(high - low, 1e-6) / (HEIGHT_BINS - 1);
    uint32_t counts[HEIGHT_BINS] = {0}, bin = 0;
    for (const float *height = first; height < end; height++)
        if (!isnan(*height))
            counts[(size_t)((*height - low) / bin_m)]++;
    for (uint32_t below = counts[0]; below < LOWLAND_SHARE * land; below += counts[bin])
        bin++;

    survey->void_share = 1 - land / (double)(end - first);
    survey->lowest_m = survey->corner.at[1] + low;
    survey->lowland_m = survey->lowest_m + bin * bin_m;
    survey->highest_m = survey->corner.at[1] + high;
}

bool survey_make(const wold_heightfield *field, terrain_survey *survey)
{
    const wold_heightfield_info *info = wold_heightfield_get_info(field);
    const uint32_t longest = (info->width > info->height ? info->width : info->height) - 1;
    const uint32_t step = (longest + MAX_SURVEY_STEPS - 1) / MAX_SURVEY_STEPS;
    const wold_height_window window = {0, 0, (info->width - 1) / step + 1,
                                       (info->height - 1) / step + 1, step};
    double area_m[4];
    ground_area(field, area_m);
    *survey = (terrain_survey){
        .heights_m = calloc((size_t)window.columns * window.rows, sizeof *survey->heights_m),
        .columns = window.columns,
        .rows = window.rows,
        .corner = {{area_m[0], info->center_m[1], area_m[1]}},
        .step_m = {step * info->cell_m[0], step * info->cell_m[1]}};
    if (!survey->heights_m)
        return false;
    wold_heightfield_read(field, &window, survey->heights_m);
    summarize(survey);
    return true;
}

vector survey_point(const terrain_survey *survey, uint32_t column, uint32_t row)
{
    const vector offset = {{column * survey->step_m[0],
                            survey->heights_m[(size_t)row * survey->columns + column],
                            row * survey->step_m[1]}};
    return vector_add(survey->corner, offset, 1);
}

double survey_height(const terrain_survey *survey, double x_m, double z_m)
{
    const double u = (x_m - survey->corner.at[0]) / survey->step_m[0];
    const double v = (z_m - survey->corner.at[2]) / survey->step_m[1];
    if (!(u >= 0 && v >= 0 && u < survey->columns - 1 && v < survey->rows - 1))
        return (double)NAN;
    const uint32_t column = (uint32_t)u, row = (uint32_t)v;
    const float *north = survey->heights_m + (size_t)row * survey->columns + column;
    const float *south = north + survey->columns;
    const double upper = north[0] + (u - column) * (north[1] - north[0]);
    const double lower = south[0] + (u - column) * (south[1] - south[0]);
    return survey->corner.at[1] + upper + (v - row) * (lower - upper);
}
