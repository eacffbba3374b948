/* The physical sky. These take effect in a scene whose environment is WOLD_ENVIRONMENT_ATMOSPHERE.
 */
#ifndef WOLD_SKY_H
#define WOLD_SKY_H

#include <wold/ephemeris.h>
#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where and when the scene is. That places the sun, the moon and the stars. */
typedef struct wold_sky_desc {
    size_t struct_size;
    wold_site site;  /* of the scene's origin, when the scene's clock reads 0 */
    float north_deg; /* turns the sky about +Y; at 0, north is -Z */
    /* Puts the sun at these angles, at one astronomical unit, and leaves out the moon. */
    bool fixed_sun;
    float sun_azimuth_deg, sun_elevation_deg;
    float sun_lux;   /* above the air, at one astronomical unit; the moon follows it */
    float night_lux; /* on level ground, from airglow and faint stars */
    float stars;     /* multiplies the brightness of the visible stars */
    /* The site's seconds in each of the scene's, for a time-lapse: they move the sun, the moon, the
     * stars and the clouds. -1,000,000 to 1,000,000. */
    float time_rate;
} wold_sky_desc;

/* A June afternoon at 45 degrees north, with the sun in the south-west. */
static inline wold_sky_desc wold_sky_defaults(void)
{
    wold_sky_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.site.latitude_deg = 45;
    desc.site.unix_time_s = 1782054000; /* 2026-06-21T15:00:00Z */
    desc.sun_azimuth_deg = 225;
    desc.sun_elevation_deg = 45;
    desc.sun_lux = 128000;
    desc.night_lux = 0.001F;
    desc.stars = desc.time_rate = 1;
    return desc;
}

WOLD_API wold_result wold_scene_set_sky(wold_scene *scene, const wold_sky_desc *desc);

/* The planet and its air. Coefficients are at sea level, or at the ozone's peak. */
typedef struct wold_atmosphere_desc {
    size_t struct_size;
    /* Multiplies both Mie coefficients, 0 to 200. 1 is very clean air, with an aerosol optical
     * depth of 0.005; 20 is an ordinary clear day; 100 is murky. */
    float haze;
    float ground_albedo[3];
    float ground_radius_km;
    float height_km; /* of the top of the air, above the ground */
    float rayleigh_scattering_per_km[3];
    float rayleigh_scale_height_km;
    float mie_scattering_per_km[3];
    float mie_extinction_per_km[3]; /* at least the scattering */
    float mie_scale_height_km;
    float mie_anisotropy; /* g, -0.95 to 0.95 */
    float ozone_absorption_per_km[3];
    float ozone_bottom_km, ozone_peak_km, ozone_top_km; /* its density is a tent */
} wold_atmosphere_desc;

/* The Earth of Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".
 */
static inline wold_atmosphere_desc wold_atmosphere_defaults(void)
{
    const float rayleigh[3] = {0.005802F, 0.013558F, 0.0331F};
    const float ozone[3] = {0.00065F, 0.001881F, 0.000085F};
    wold_atmosphere_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.haze = 1;
    desc.ground_radius_km = 6360;
    desc.height_km = 60;
    for (int channel = 0; channel < 3; channel++) {
        desc.ground_albedo[channel] = 0.3F;
        desc.rayleigh_scattering_per_km[channel] = rayleigh[channel];
        desc.mie_scattering_per_km[channel] = 0.003996F;
        desc.mie_extinction_per_km[channel] = 0.00444F;
        desc.ozone_absorption_per_km[channel] = ozone[channel];
    }
    desc.rayleigh_scale_height_km = 8;
    desc.mie_scale_height_km = 1.2F;
    desc.mie_anisotropy = 0.8F;
    desc.ozone_bottom_km = 10;
    desc.ozone_peak_km = 25;
    desc.ozone_top_km = 40;
    return desc;
}

WOLD_API wold_result wold_scene_set_atmosphere(wold_scene *scene, const wold_atmosphere_desc *desc);

/* One thin layer of cloud. */
typedef struct wold_clouds_desc {
    size_t struct_size;
    float cover;           /* the share of the ground that has cloud over it, 0..1 */
    float altitude_m;      /* above y = 0, 100 to 20,000 */
    float size_m;          /* across a typical cloud, 50 to 50,000 */
    float optical_depth;   /* through a typical cloud: 1 is a veil, 30 is dark. 0.1 to 200 */
    float wind_m_per_s[2]; /* along +X and +Z */
    uint32_t seed;
    uint32_t reserved;
} wold_clouds_desc;

/* No cloud, until `cover` is raised. */
static inline wold_clouds_desc wold_clouds_defaults(void)
{
    wold_clouds_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.altitude_m = 2500;
    desc.size_m = 1500;
    desc.optical_depth = 10;
    desc.wind_m_per_s[0] = 8;
    desc.wind_m_per_s[1] = -3;
    return desc;
}

WOLD_API wold_result wold_scene_set_clouds(wold_scene *scene, const wold_clouds_desc *desc);

/* Sets the scene's clock, which starts at 0. The site's time is later by that times `time_rate`,
 * and the clouds have drifted for as long. After a jump, reset the scene's views. */
WOLD_API wold_result wold_scene_set_time(wold_scene *scene, double time_s);

#ifdef __cplusplus
}
#endif

#endif
