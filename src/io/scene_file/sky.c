/* From `site`, `clouds` and the atmosphere's keys to the physical sky. */
#include <wold/light.h>

#include "io/scene_file/contents.h"

#define SECONDS_PER_DEGREE_OF_LONGITUDE 240
#define JUNE_NOON_S 1782043200.0     /* 2026-06-21T12:00Z */
#define DECEMBER_NOON_S 1797854400.0 /* 2026-12-21T12:00Z */
#define TROPIC_DEG 23.44
#define LOW_SUN_DEG 20.0
#define MAP_CELL_SHARE 0.25
#define REAL_DAYS_HAZE 6

static void warn_if_stated(const wold_scene_file *file, const char *name, const char *part,
                           const char *warning)
{
    const scene_key root = key_root(&file->source);
    const scene_key whole = key_member(&root, name);
    const scene_key member = key_member(&whole, part);
    if (scene_stated(file, name, part))
        KEY_IGNORED(part ? &member : &whole, "%s", warning);
}

bool scene_asks_for_sky(const wold_scene_file *file)
{
    const setting_group *group = setting_find(scene_groups[0], "environment")->group;
    for (const setting *row = group->rows; row < group->rows + group->row_count; row++)
        if (row->kinds == ATMOSPHERE_KINDS && scene_stated(file, "environment", row->name))
            return true;
    return scene_stated(file, "site", NULL) || scene_stated(file, "clouds", NULL);
}

/* Such a summit can be seen only from the east, and the evening would leave that side in shade. */
static bool summit_is_far_west(const wold_scene_file *file)
{
    double area_m[4];
    ground_area(file->terrain.field, area_m);
    return scene_summit(file).at[0] < area_m[0] + (area_m[2] - area_m[0]) / 6;
}

/* On the longest day, when the sun is at LOW_SUN_DEG or as near as it comes. */
static double low_sun_time_s(const site_settings *site, bool is_morning)
{
    const double latitude = fabs(site->latitude) * RADIANS_PER_DEGREE;
    const double declination = TROPIC_DEG * RADIANS_PER_DEGREE;
    const double cosine =
        (sin(LOW_SUN_DEG * RADIANS_PER_DEGREE) - sin(latitude) * sin(declination)) /
        (cos(latitude) * cos(declination));
    const double hour_angle_deg = acos(fmin(fmax(cosine, -1), 1)) / RADIANS_PER_DEGREE;
    return round(
        (site->latitude < 0 ? DECEMBER_NOON_S : JUNE_NOON_S) +
        SECONDS_PER_DEGREE_OF_LONGITUDE *
            ((is_morning ? -hour_angle_deg : hour_angle_deg) - remainder(site->longitude, 360)));
}

static void set_unless_stated(const wold_scene_file *file, const char *name, const char *part,
                              double *value, double implied)
{
    if (!scene_stated(file, name, part))
        *value = implied;
}

/* The planet shows beyond the edges and through the holes, so it is made to pass for more land, or
 * around islands for the sea. */
static void choose_surroundings(wold_scene_file *file)
{
    static const double land[3] = {0.05, 0.065, 0.035}, sea[3] = {0.015, 0.035, 0.06};
    const terrain_survey *survey = &file->terrain.survey;
    const bool has_coast = survey->void_share > 0.1 && survey->lowest_m < 20;
    environment_settings *environment = &file->settings.environment;
    set_unless_stated(file, "environment", "haze", &environment->haze, REAL_DAYS_HAZE);
    for (size_t i = 0; i < 3; i++)
        set_unless_stated(file, "environment", "ground_albedo", &environment->ground_albedo[i],
                          has_coast ? sea[i] : land[i]);
}

/* All of the air's depth lies over dark land, and would leave little of it to see. */
static void suit_a_map(wold_scene_file *file)
{
    scene_settings *settings = &file->settings;
    double *rayleigh = settings->environment.rayleigh_scattering_per_km;
    for (size_t i = 0; i < 3; i++)
        set_unless_stated(file, "environment", "rayleigh_scattering_per_km", &rayleigh[i],
                          rayleigh[i] / 5);
    set_unless_stated(file, "environment", "haze", &settings->environment.haze, 1);
    set_unless_stated(file, "exposure", NULL, &settings->exposure.compensation, -1);
    set_unless_stated(file, "quality", "terrain_cell", &settings->quality.terrain_cell,
                      fmax(MAP_CELL_SHARE * settings->quality.terrain_cell, 1));
}

void scene_locate_site(wold_scene_file *file)
{
    site_settings *site = &file->settings.site;
    const wold_elevation_info *place =
        file->terrain.elevation ? wold_elevation_get_info(file->terrain.elevation) : NULL;
    const bool is_located = place && place->located;
    if (place)
        set_unless_stated(file, "site", "north", &site->north, place->north_deg);
    if (is_located) {
        const double altitude_m = fmin(fmax(-file->settings.terrain.position[1], -1000), 100000);
        set_unless_stated(file, "site", "latitude", &site->latitude, place->latitude_deg);
        set_unless_stated(file, "site", "longitude", &site->longitude, place->longitude_deg);
        set_unless_stated(file, "site", "altitude", &site->altitude, altitude_m);
    }
    if (is_located || file->source.bare_terrain)
        site->time = given_or(site->time, low_sun_time_s(site, summit_is_far_west(file)));
    if (!file->source.bare_terrain)
        return;
    choose_surroundings(file);
    if (scene_is_map(file))
        suit_a_map(file);
}

/* Of clouds in both places the file's own `clouds` count, unless an override made the others. */
static const clouds_settings *choose_clouds(const wold_scene_file *file)
{
    const scene_key root = key_root(&file->source);
    const scene_key environment = key_member(&root, "environment");
    const scene_key inner = key_member(&environment, "clouds");
    if (scene_stated(file, "environment", "clouds") &&
        (!scene_stated(file, "clouds", NULL) || key_is_overridden(&inner))) {
        warn_if_stated(file, "clouds", NULL, "has no effect: environment.clouds replaces it");
        return &file->settings.environment.clouds;
    }
    warn_if_stated(file, "environment", "clouds", "has no effect: clouds replaces it");
    return scene_stated(file, "clouds", NULL) ? &file->settings.clouds : NULL;
}

static wold_sky_desc sky_of(const site_settings *site, const environment_settings *environment)
{
    wold_sky_desc desc = wold_sky_defaults();
    /* So that a place without a time is in daylight, wherever it is. */
    const double afternoon_s =
        desc.site.unix_time_s - SECONDS_PER_DEGREE_OF_LONGITUDE * remainder(site->longitude, 360);
    desc.site = (wold_site){site->latitude, site->longitude, site->altitude,
                            given_or(site->time, afternoon_s)};
    desc.time_rate = (float)site->time_rate;
    desc.north_deg = (float)fmod(site->north + environment->rotation, 360);
    desc.sun_azimuth_deg = (float)fmod(fmod(environment->sun.azimuth, 360) + 360, 360);
    desc.sun_elevation_deg = (float)environment->sun.elevation;
    desc.sun_lux = (float)environment->sun_lux;
    desc.night_lux = (float)environment->night_lux;
    desc.stars = (float)environment->stars;
    return desc;
}

void scene_choose_sky(wold_scene_file *file)
{
    if (file->lighting.environment != ENVIRONMENT_ATMOSPHERE) {
        const char *warning = "has no effect unless environment.type is \"atmosphere\"";
        warn_if_stated(file, "site", NULL, warning);
        warn_if_stated(file, "clouds", NULL, warning);
        warn_if_stated(file, "exposure", "night", warning);
        return;
    }
    file->sky = sky_of(&file->settings.site, &file->settings.environment);
    file->sky.fixed_sun = scene_stated(file, "environment", "sun") != NULL;
    file->clouds = choose_clouds(file);

    warn_if_stated(file, "environment", "scale", "has no effect on the atmosphere");
    if (file->sky.fixed_sun)
        warn_if_stated(file, "site", "time", "moves only the stars while environment.sun is given");
    if (is_given(file->lighting.ev100))
        warn_if_stated(file, "exposure", "night", "has no effect unless ev100 is \"auto\"");
}

double scene_light_azimuth_deg(const wold_scene_file *file)
{
    const wold_sky_desc *sky = wold_scene_file_sky(file);
    wold_ephemeris now = wold_ephemeris_defaults();
    if (sky && !sky->fixed_sun &&
        wold_ephemeris_compute(&sky->site, (wold_log){0}, &now) == WOLD_OK)
        return (now.sun.elevation_deg > -12 ? now.sun : now.moon).azimuth_deg - sky->north_deg;
    if (sky)
        return sky->sun_azimuth_deg - sky->north_deg;
    const light_settings *lights = file->settings.lights.values;
    for (uint32_t i = 0; i < file->settings.lights.count; i++)
        if (lights[i].type == WOLD_LIGHT_DIRECTIONAL)
            return atan2(-lights[i].direction[0], lights[i].direction[2]) / RADIANS_PER_DEGREE;
    return wold_sky_defaults().sun_azimuth_deg;
}

const wold_sky_desc *wold_scene_file_sky(const wold_scene_file *file)
{
    return file && file->lighting.environment == ENVIRONMENT_ATMOSPHERE ? &file->sky : NULL;
}

static wold_atmosphere_desc atmosphere_of(const environment_settings *settings)
{
    wold_atmosphere_desc desc = wold_atmosphere_defaults();
    desc.haze = (float)settings->haze;
    floats_of(desc.ground_albedo, settings->ground_albedo, 3);
    desc.ground_radius_km = (float)settings->ground_radius_km;
    desc.height_km = (float)settings->height_km;
    floats_of(desc.rayleigh_scattering_per_km, settings->rayleigh_scattering_per_km, 3);
    desc.rayleigh_scale_height_km = (float)settings->rayleigh_scale_height_km;
    floats_of(desc.mie_scattering_per_km, settings->mie_scattering_per_km, 3);
    floats_of(desc.mie_extinction_per_km, settings->mie_extinction_per_km, 3);
    desc.mie_scale_height_km = (float)settings->mie_scale_height_km;
    desc.mie_anisotropy = (float)settings->mie_anisotropy;
    floats_of(desc.ozone_absorption_per_km, settings->ozone_absorption_per_km, 3);
    desc.ozone_bottom_km = (float)settings->ozone_bottom_km;
    desc.ozone_peak_km = (float)settings->ozone_peak_km;
    desc.ozone_top_km = (float)settings->ozone_top_km;
    return desc;
}

static wold_clouds_desc clouds_of(const wold_scene_file *file)
{
    const clouds_settings *settings = file->clouds;
    wold_clouds_desc desc = wold_clouds_defaults();
    if (!settings)
        return desc;
    desc.cover = (float)settings->cover;
    desc.altitude_m = (float)settings->altitude;
    desc.size_m = (float)settings->size;
    desc.optical_depth = (float)settings->optical_depth;
    floats_of(desc.wind_m_per_s, settings->wind, 2);
    desc.seed = scene_seed(file, settings->seed);
    return desc;
}

wold_result scene_set_atmosphere(const wold_scene_file *file, wold_scene *scene)
{
    const wold_atmosphere_desc atmosphere = atmosphere_of(&file->settings.environment);
    const wold_clouds_desc clouds = clouds_of(file);
    wold_environment_desc environment = wold_environment_defaults();
    environment.type = WOLD_ENVIRONMENT_ATMOSPHERE;
    IO_TRY(wold_scene_set_sky(scene, &file->sky));
    IO_TRY(wold_scene_set_atmosphere(scene, &atmosphere));
    IO_TRY(wold_scene_set_clouds(scene, &clouds));
    return wold_scene_set_environment(scene, &environment);
}
