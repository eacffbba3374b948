#include "scene/bending.h"
#include "scene/cloud_noise.h"
#include "scene/scene.h"

static const double astronomical_unit_km = 149597870.7;
static const double sun_radius_km = 695700;
static const double mean_moon_distance_km = 384400;

static dvec3 direction_of(const scene_sky *sky, double azimuth_deg, double elevation_deg)
{
    const double azimuth = radians(azimuth_deg - sky->desc.north_deg);
    const double elevation = radians(elevation_deg);
    return (dvec3){cos(elevation) * sin(azimuth), sin(elevation), -cos(elevation) * cos(azimuth)};
}

static sky_body body_of(const scene_sky *sky, const wold_body *body, double lux)
{
    return (sky_body){direction_of(sky, body->azimuth_deg, body->elevation_deg), lux,
                      radians(body->diameter_deg) / 2};
}

/* The full moon is 14.01 magnitudes fainter than the sun, and its phase law is that of Allen's
 * Astrophysical Quantities. */
static double moon_share_of_sun(double phase_rad, double distance_km)
{
    const double phase_deg = phase_rad * 180 / PI;
    const double magnitudes = 14.01 + 0.026 * phase_deg + 4e-9 * pow(phase_deg, 4);
    return pow(10, -0.4 * magnitudes) * pow(mean_moon_distance_km / distance_km, 2);
}

static void place_stars(scene_sky *sky, double sidereal_time_deg)
{
    const double latitude_deg = sky->desc.site.latitude_deg;
    const double turn = radians(sidereal_time_deg);
    const dvec3 pole = direction_of(sky, 0, latitude_deg);
    const dvec3 meridian = direction_of(sky, 180, 90 - latitude_deg);
    const dvec3 west = direction_of(sky, 270, 0);
    sky->star_axes[0] = dvec3_add(dvec3_scale(meridian, cos(turn)), dvec3_scale(west, sin(turn)));
    sky->star_axes[1] = pole;
    sky->star_axes[2] = dvec3_cross(sky->star_axes[0], pole);
}

static wold_result place_bodies(scene_sky *sky, wold_log log)
{
    const wold_sky_desc *desc = &sky->desc;
    wold_site site = desc->site;
    site.unix_time_s += sky_elapsed_s(sky);
    wold_ephemeris now = wold_ephemeris_defaults();
    TRY(wold_ephemeris_compute(&site, log, &now));
    if (desc->fixed_sun)
        now.sun = (wold_body){desc->sun_azimuth_deg, desc->sun_elevation_deg,
                              2 * asin(sun_radius_km / astronomical_unit_km) * 180 / PI,
                              astronomical_unit_km};

    const double sun_lux = desc->sun_lux * pow(astronomical_unit_km / now.sun.distance_km, 2);
    sky->bodies[SKY_SUN] = body_of(sky, &now.sun, sun_lux);
    sky_body *moon = &sky->bodies[SKY_MOON];
    *moon = body_of(sky, &now.moon, 0);
    /* The sun is far enough to lie the same way from the moon, to a sixth of a degree. */
    const double cos_phase = -dvec3_dot(sky->bodies[SKY_SUN].direction, moon->direction);
    sky->moon_phase_rad = acos(fmin(fmax(cos_phase, -1), 1));
    if (!desc->fixed_sun)
        moon->lux = sun_lux * moon_share_of_sun(sky->moon_phase_rad, now.moon.distance_km);
    place_stars(sky, now.sidereal_time_deg);
    return WOLD_OK;
}

void sky_start(scene_sky *sky)
{
    *sky = (scene_sky){.desc = wold_sky_defaults(),
                       .atmosphere = wold_atmosphere_defaults(),
                       .clouds = wold_clouds_defaults()};
    (void)place_bodies(sky, (wold_log){0}); /* the defaults are valid */
}

double sky_rough_lux(const scene_sky *sky)
{
    double lux = sky->desc.night_lux;
    for (int i = 0; i < SKY_BODIES; i++) {
        /* Twilight starts at 0.6% of the light above the air, and fades a magnitude a degree. */
        const double height = sky->bodies[i].direction.y;
        const double twilight = 0.006 * pow(10, 0.4 * fmin(height, 0) * 180 / PI);
        lux += sky->bodies[i].lux * (0.9 * fmax(height, 0) + twilight);
    }
    return lux;
}

/* Takes `changed` unless its place or time is impossible. */
static wold_result commit(wold_scene *scene, scene_sky changed)
{
    TRY(place_bodies(&changed, scene->renderer->log));
    scene->sky = changed;
    return WOLD_OK;
}

wold_result wold_scene_set_sky(wold_scene *scene, const wold_sky_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    scene_sky changed = scene->sky;
    wold_sky_desc *full = &changed.desc;
    *full = wold_sky_defaults();
    TRY(desc_overlay(&scene->renderer->log, full, sizeof *full, desc));
    checker check = {&scene->renderer->log, "sky", WOLD_OK};
    check_range(&check, "north_deg", full->north_deg, -HUGE_VALUE, HUGE_VALUE);
    check_range(&check, "sun_azimuth_deg", full->sun_azimuth_deg, -HUGE_VALUE, HUGE_VALUE);
    check_range(&check, "sun_elevation_deg", full->sun_elevation_deg, -90, 90);
    check_range(&check, "sun_lux", full->sun_lux, 0, 1e9);
    check_range(&check, "night_lux", full->night_lux, 0, 1e9);
    check_range(&check, "stars", full->stars, 0, 1e9);
    check_range(&check, "time_rate", full->time_rate, -1e6, 1e6);
    TRY(check.result);
    scene->lighting_edits++;
    return commit(scene, changed);
}

wold_result wold_scene_set_time(wold_scene *scene, double time_s)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    scene_sky changed = scene->sky;
    changed.time_s = time_s;
    if ((scene->terrain.field || scene->particles.slot_count || scene->water.bodies.used_count) &&
        time_s != scene->sky.time_s)
        motion_expect_change(scene);
    TRY(commit(scene, changed));
    /* Nothing has moved before the first frame. */
    if (scene->motion.frame == SCENE_MOTION_START.frame)
        meadow_next_frame(scene);
    emitters_sweep(scene);
    bending_follow_clock(scene);
    return WOLD_OK;
}

wold_result wold_scene_set_atmosphere(wold_scene *scene, const wold_atmosphere_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_atmosphere_desc full = wold_atmosphere_defaults();
    TRY(desc_overlay(&scene->renderer->log, &full, sizeof full, desc));
    checker check = {&scene->renderer->log, "atmosphere", WOLD_OK};
    check_range(&check, "haze", full.haze, 0, 200);
    check_floats(&check, "ground_albedo", full.ground_albedo, 3, 0, 1);
    check_range(&check, "ground_radius_km", full.ground_radius_km, 100, 100000);
    check_range(&check, "height_km", full.height_km, 1, 1000);
    check_floats(&check, "rayleigh_scattering_per_km", full.rayleigh_scattering_per_km, 3, 0, 10);
    check_range(&check, "rayleigh_scale_height_km", full.rayleigh_scale_height_km, 0.1F, 1000);
    check_floats(&check, "mie_scattering_per_km", full.mie_scattering_per_km, 3, 0, 10);
    check_floats(&check, "mie_extinction_per_km", full.mie_extinction_per_km, 3, 0, 10);
    for (int channel = 0; channel < 3; channel++)
        check_that(&check,
                   full.mie_extinction_per_km[channel] >= full.mie_scattering_per_km[channel],
                   "Mie extinction includes Mie scattering, so it cannot be less");
    check_range(&check, "mie_scale_height_km", full.mie_scale_height_km, 0.1F, 1000);
    check_range(&check, "mie_anisotropy", full.mie_anisotropy, -0.95F, 0.95F);
    check_floats(&check, "ozone_absorption_per_km", full.ozone_absorption_per_km, 3, 0, 10);
    check_range(&check, "ozone_bottom_km", full.ozone_bottom_km, 0, 1000);
    check_range(&check, "ozone_peak_km", full.ozone_peak_km, full.ozone_bottom_km, 1000);
    check_range(&check, "ozone_top_km", full.ozone_top_km, full.ozone_peak_km, 1000);
    TRY(check.result);
    scene->sky.atmosphere = full;
    scene->lighting_edits++;
    return WOLD_OK;
}

wold_result wold_scene_set_clouds(wold_scene *scene, const wold_clouds_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_clouds_desc full = wold_clouds_defaults();
    TRY(desc_overlay(&scene->renderer->log, &full, sizeof full, desc));
    checker check = {&scene->renderer->log, "clouds", WOLD_OK};
    check_range(&check, "cover", full.cover, 0, 1);
    check_range(&check, "altitude_m", full.altitude_m, 100, 20000);
    check_range(&check, "size_m", full.size_m, 50, 50000);
    check_range(&check, "optical_depth", full.optical_depth, 0.1F, 200);
    check_floats(&check, "wind_m_per_s", full.wind_m_per_s, 2, -1e6, 1e6);
    TRY(check.result);
    if (full.cover > 0 && !scene->sky.cloud_noise.image.handle)
        TRY(cloud_noise_create(&scene->renderer->gpu, &scene->sky.cloud_noise));
    scene->sky.clouds = full;
    scene->lighting_edits++;
    return WOLD_OK;
}
