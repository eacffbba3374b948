/* Chooses where to photograph a terrain from. It sketches the picture from over a thousand places
 * around the highest summits, and takes the one that a photographer would. */
#include "io/scene_file/contents.h"

#define MIN_VERTICES 96 /* a side: from within a smaller grid, one sees little but its edges */
#define MAX_VOID_SHARE 0.5
#define MAX_CELL_M 2000 /* coarser cells have no mountains left to photograph */
#define MIN_MAP_M 100e3
#define MAP_CLEARANCE_M 100
#define SUMMITS 3
#define BEARINGS 24
#define COLUMNS 17
#define STEP_GROWTH 1.045
#define BLURRED_CELLS 20 /* fewer than these to the picture's height look soft */
#define ASPECT (16.0 / 9)
#define PLANET_RADIUS_M 6371e3
/* Where the summit is, in halves of the picture's height: a little aside, with sky above. */
#define SUMMIT_RIGHT 0.28
#define SUMMIT_UP 0.4

typedef struct scout {
    const terrain_survey *survey;
    double cell_m, relief_m;
    double sun_azimuth_deg; /* on the grid */
    double fov_y_deg;       /* NaN leaves the lens open */
} scout;

/* Slopes are rises over horizontal distances from the camera. */
typedef struct shot {
    vector position;
    double heading_deg, axis_slope;
    double half_height; /* the tangent of half the field of view */
    double distance_m;  /* to the summit */
    double score;
} shot;

/* What one column of the picture shows, each as a share of its height. */
typedef struct strip {
    double subject; /* land at about the summit's distance */
    double blur;    /* land so near that its cells show */
    double edge;    /* nothing, below the horizon */
    double skyline; /* from the bottom */
    double ridges;  /* how often one hides land behind it */
} strip;

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

/* 1 at `best`, and 1/e at `width` from there. */
static double bell(double value, double best, double width)
{
    return exp(-(value - best) * (value - best) / (width * width));
}

static double slope_to(const shot *from, double y_m, double distance_m)
{
    return (y_m - from->position.at[1]) / distance_m - distance_m / (2 * PLANET_RADIUS_M);
}

/* From 0 at the picture's bottom to 1 at its top. */
static double height_in_picture(const shot *from, double slope)
{
    return clamp(0.5 + (slope - from->axis_slope) / (2 * from->half_height), 0, 1);
}

static strip sketch_column(const scout *by, const shot *from, double azimuth_deg)
{
    const vector along = vector_towards(azimuth_deg, 0);
    const double first_m = from->distance_m / 40, horizon = height_in_picture(from, 0);
    strip seen = {0};
    double last_seen_m = first_m, last_land_m = 0, distance_m = first_m;
    for (int step = 0; step < 130; step++) {
        distance_m *= STEP_GROWTH;
        const vector at = vector_add(from->position, along, distance_m);
        const double y_m = survey_height(by->survey, at.at[0], at.at[2]);
        const double rise =
            isnan(y_m) ? 0
                       : height_in_picture(from, slope_to(from, y_m, distance_m)) - seen.skyline;
        last_land_m = isnan(y_m) ? last_land_m : distance_m;
        if (rise <= 0)
            continue;
        const double share = distance_m / from->distance_m;
        seen.subject += share > 0.55 && share < 1.3 ? rise : 0;
        seen.blur += rise * clamp(1.3 - 2 * from->half_height * distance_m /
                                            (BLURRED_CELLS * by->cell_m) * 0.65,
                                  0, 1);
        seen.ridges += seen.skyline > 0 && distance_m > 1.25 * last_seen_m;
        seen.skyline += rise;
        last_seen_m = distance_m;
    }
    /* Haze hides an edge that is far enough away. */
    seen.edge = fmax(horizon - seen.skyline, 0) * clamp(1.2 - last_seen_m / 60e3, 0.1, 1);
    /* Beside the summit, an edge cuts through the range. */
    seen.edge += last_land_m < 0.85 * from->distance_m ? 0.25 : 0;
    return seen;
}

static bool sees(const scout *by, const shot *from, vector summit)
{
    const double slope = slope_to(from, summit.at[1], from->distance_m);
    const vector way = vector_add(summit, from->position, -1);
    for (int step = 1; step < 58; step++) {
        const vector at = vector_add(from->position, way, step / 64.0);
        if (slope_to(from, survey_height(by->survey, at.at[0], at.at[2]),
                     from->distance_m * step / 64) > slope)
            return false;
    }
    return true;
}

static double judge(const scout *by, const shot *from)
{
    strip mean = {0};
    for (int i = 0; i < COLUMNS; i++) {
        const double right = (2.0 * i / (COLUMNS - 1) - 1) * ASPECT * from->half_height;
        const strip one =
            sketch_column(by, from, from->heading_deg + atan(right) / RADIANS_PER_DEGREE);
        mean.subject += one.subject / COLUMNS;
        mean.blur += one.blur / COLUMNS;
        mean.edge += one.edge / COLUMNS;
        mean.skyline += one.skyline / COLUMNS;
        mean.ridges += fmin(one.ridges, 3) / COLUMNS;
    }
    const double prominence = clamp(0.5 + SUMMIT_UP / 2 - mean.skyline, -1, 0.12);
    /* From the side and a little behind: spurs are lit on one flank, and the haze does not glare.
     */
    const double sun_off_deg = fabs(remainder(from->heading_deg - by->sun_azimuth_deg, 360));
    return 2 * fmin(mean.subject, 0.4) + 5 * prominence + 0.2 * mean.ridges +
           bell(sun_off_deg, 100, 32) - 2 * mean.blur - 12 * mean.edge;
}

/* Its score is -infinity if it is off the terrain or cannot see the summit. */
static shot try_shot(const scout *by, vector summit, double bearing_deg, double distance_m,
                     double below_m, double fov_y_deg)
{
    const double half_height = tan(fov_y_deg * RADIANS_PER_DEGREE / 2);
    shot from = {.position = vector_add(summit, vector_towards(bearing_deg, 0), distance_m),
                 .heading_deg =
                     bearing_deg + 180 - atan(SUMMIT_RIGHT * half_height) / RADIANS_PER_DEGREE,
                 .half_height = half_height,
                 .distance_m = distance_m,
                 .score = -INFINITY};
    const double ground_m = survey_height(by->survey, from.position.at[0], from.position.at[2]);
    if (isnan(ground_m))
        return from;
    from.position.at[1] = fmax(summit.at[1] - below_m, ground_m + 0.02 * distance_m);
    from.axis_slope = slope_to(&from, summit.at[1], distance_m) - SUMMIT_UP * half_height;
    if (sees(by, &from, summit))
        from.score = judge(by, &from);
    return from;
}

/* `bearing_deg` is from the summit to the camera; NaN tries all. */
static shot best_shot_of(const scout *by, vector summit, double bearing_deg)
{
    /* Distances and drops below the summit are in reliefs. */
    static const struct {
        double distance, fov_y_deg;
    } lenses[] = {{3.5, 32}, {5, 28}, {6.5, 22}, {8.5, 18}, {11, 15}, {14, 13}};
    static const double drops[] = {0.1, 0.3, 0.5, 0.7};
    const double unit_m = fmax(by->relief_m, 14 * by->cell_m);
    shot best = {.score = -INFINITY};
    for (int i = 0; i < (is_given(bearing_deg) ? 1 : BEARINGS); i++) {
        for (size_t j = 0; j < sizeof lenses / sizeof *lenses; j++) {
            for (size_t k = 0; k < sizeof drops / sizeof *drops; k++) {
                const shot tried = try_shot(by, summit, given_or(bearing_deg, 360.0 * i / BEARINGS),
                                            lenses[j].distance * unit_m, drops[k] * by->relief_m,
                                            given_or(by->fov_y_deg, lenses[j].fov_y_deg));
                best = tried.score > best.score ? tried : best;
            }
        }
    }
    return best;
}

/* The highest point that is not on the flank of one of `taken`, and of equals the most central. Its
 * y is -infinity if there is none. */
static vector find_summit(const terrain_survey *survey, const vector *taken, size_t count,
                          double apart_m)
{
    vector summit = {{0, -INFINITY, 0}};
    double best_m = -INFINITY;
    for (uint32_t row = 0; row < survey->rows; row++) {
        for (uint32_t column = 0; column < survey->columns; column++) {
            const vector point = survey_point(survey, column, row);
            const double rank_m = point.at[1] - 1e-6 * (fabs(column - survey->columns / 2.0) +
                                                        fabs(row - survey->rows / 2.0));
            bool is_better = rank_m > best_m;
            for (size_t i = 0; is_better && i < count; i++)
                is_better = vector_length(vector_add(point, taken[i], -1)) > apart_m;
            if (is_better) {
                summit = point;
                best_m = rank_m;
            }
        }
    }
    return summit;
}

static shot best_shot(const scout *by, double bearing_deg)
{
    vector summits[SUMMITS];
    shot best = {.score = -INFINITY};
    for (size_t i = 0; i < SUMMITS; i++) {
        summits[i] = find_summit(by->survey, summits, i, fmax(3 * by->relief_m, 30 * by->cell_m));
        if (!isfinite(summits[i].at[1]))
            break;
        shot tried = best_shot_of(by, summits[i], bearing_deg);
        /* The highest is what people know the place by. */
        tried.score -= (i > 0 ? 0.3 : 0) + 3 * (summits[0].at[1] - summits[i].at[1]) / by->relief_m;
        best = tried.score > best.score ? tried : best;
    }
    return best;
}

vector scene_summit(const wold_scene_file *file)
{
    const vector summit = find_summit(&file->terrain.survey, NULL, 0, 0);
    return isfinite(summit.at[1]) ? summit : file->terrain.survey.corner;
}

static bool is_seen_whole(const scene_terrain *terrain)
{
    const wold_heightfield_info *grid = wold_heightfield_get_info(terrain->field);
    return grid->width < MIN_VERTICES || grid->height < MIN_VERTICES ||
           terrain->survey.void_share > MAX_VOID_SHARE ||
           fmin(grid->cell_m[0], grid->cell_m[1]) > MAX_CELL_M;
}

bool scene_is_map(const wold_scene_file *file)
{
    const camera_settings *camera = &file->settings.camera;
    const bool is_open = !is_given(camera->position[0]) && !is_given(camera->look_at[0]) &&
                         !is_given(camera->azimuth) && !is_given(camera->elevation) &&
                         !is_given(camera->fov_y) && !has_focal_length(camera) &&
                         !camera->path.keys.given && camera->projection != WOLD_PERSPECTIVE &&
                         !file->settings.cameras.count;
    double area_m[4];
    ground_area(file->terrain.field, area_m);
    return is_open && is_seen_whole(&file->terrain) &&
           fmax(area_m[2] - area_m[0], area_m[3] - area_m[1]) > MIN_MAP_M;
}

/* A lens would have to be above the air. Parallel rays can start just over the summits. */
static void look_straight_down(const wold_scene_file *file, camera_settings *camera)
{
    const vector axes[3] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
    const scene_extent land = scene_measure(file, (vector){{0}}, axes);
    for (size_t i = 0; i < 3; i++)
        camera->position[i] = camera->look_at[i] = (land.min[i] + land.max[i]) / 2;
    camera->position[1] = file->info.bounds_max_m[1] + MAP_CLEARANCE_M;
    camera->projection = WOLD_ORTHOGRAPHIC;
}

/* From the long side of the land, so that it lies across the picture. */
static double side_to_see_whole_from_deg(const wold_scene_file *file)
{
    const double *min = file->info.bounds_min_m, *max = file->info.bounds_max_m;
    const double side_deg = max[2] - min[2] > 1.3 * (max[0] - min[0]) ? 110 : 200;
    const bool is_lit = fabs(remainder(side_deg - scene_light_azimuth_deg(file), 360)) < 110;
    return is_lit ? side_deg : side_deg + 140;
}

/* The search takes longer than all else in opening a file again. */
static wold_result find_shot(wold_scene_file *file, const scout *by, const camera_settings *camera,
                             shot *best)
{
    const double choices[] = {by->sun_azimuth_deg, by->fov_y_deg, camera->azimuth};
    const digest inputs = DIGEST_ADD(
        DIGEST_ADD(digest_address(digest_text(DIGEST_START, "vista"), by->survey->heights_m),
                   choices),
        camera->look_at);
    const shot *known = shelf_find(file, inputs);
    *best = known ? *known
            : is_given(camera->look_at[0])
                ? best_shot_of(by, vector_of(camera->look_at), camera->azimuth)
                : best_shot(by, camera->azimuth);
    return known ? WOLD_OK : shelf_add_copy(file, inputs, best, sizeof *best);
}

wold_result scene_choose_vista(wold_scene_file *file, camera_settings *camera)
{
    if (scene_is_map(file)) {
        look_straight_down(file, camera);
        return WOLD_OK;
    }
    if (is_given(camera->elevation) || camera->projection == WOLD_ORTHOGRAPHIC)
        return WOLD_OK;
    if (is_seen_whole(&file->terrain)) {
        camera->azimuth = given_or(camera->azimuth, side_to_see_whole_from_deg(file));
        return WOLD_OK;
    }
    const wold_heightfield_info *grid = wold_heightfield_get_info(file->terrain.field);
    const terrain_survey *survey = &file->terrain.survey;
    const bool has_subject = is_given(camera->look_at[0]);
    const double cell_m = sqrt(grid->cell_m[0] * grid->cell_m[1]);
    const scout by = {survey, cell_m, fmax(survey->highest_m - survey->lowland_m, cell_m),
                      scene_light_azimuth_deg(file), camera->fov_y};
    shot best;
    IO_TRY(find_shot(file, &by, camera, &best));
    if (!isfinite(best.score))
        return WOLD_OK;

    /* The survey misses what lies between its points. */
    double *at = best.position.at;
    at[1] = fmax(at[1],
                 ground_height_near(file->terrain.field, at[0], at[2]) + 0.012 * best.distance_m);
    const vector axis =
        vector_towards(best.heading_deg, atan(best.axis_slope) / RADIANS_PER_DEGREE);
    if (!has_subject)
        memcpy(camera->look_at, vector_add(best.position, axis, best.distance_m).at,
               sizeof camera->look_at);
    memcpy(camera->position, at, sizeof camera->position);
    camera->fov_y = given_or(camera->fov_y, round(2 * atan(best.half_height) / RADIANS_PER_DEGREE));
    return WOLD_OK;
}
