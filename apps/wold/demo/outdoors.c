#include "outdoors.h"

#include "land/ranges.h"

#include <stdlib.h>

/* Elevations of the sun */
#define LAMPS_OUT_DEG 9.0F
#define LAPSE_LAMPS_DEG (-8.0F) /* a time-lapse has the lamps of this hour */
#define LAPSE_FLAMES_DEG (-5.0F)

#define LAPSE_MINUTES (2 * 24 * 60) /* in which its first night is looked for */

/* The Aveyron, two days before a full moon. North is turned so that the sun rises behind the lime
 * tree on the terrace. */
json_t *outdoors_site(void)
{
    return json_pack("{sfsfsfsssi}", "latitude", 44.6, "longitude", 2.4, "altitude",
                     VILLAGE_ALTITUDE_M, "time", "2026-10-24T09:04+02:00", "north", 77);
}

/* The molecules' usual coefficients give a golden sun, but a purple twilight. Once the sun is down
 * they give way to those for the sRGB primaries, which keep it blue. The aerosols take more blue
 * than red, as real ones do. They clear for the dawn, since shafts need a strong sun. */
json_t *outdoors_air(hour now)
{
    const vec3s rayleigh_per_km =
        blend(v3(0.005802F, 0.013558F, 0.0331F), v3(0.0085F, 0.013558F, 0.029F), now.dark);
    const vec3s ozone_per_km =
        blend(v3(0.00065F, 0.001881F, 0.000085F), v3(0.0025F, 0.0019F, 0.0001F), now.dark);
    return json_pack("{ss sf sf s[fff] s[fff] so so}", "type", "atmosphere", "haze",
                     mix(15, 7, now.dawn), "mie_scale_height_km", 1.8, "mie_scattering_per_km",
                     0.0034, 0.004, 0.0051, "mie_extinction_per_km", 0.0038, 0.00444, 0.0057,
                     "rayleigh_scattering_per_km", json_triple(rayleigh_per_km),
                     "ozone_absorption_per_km", json_triple(ozone_per_km));
}

/* High and thin, so that the sun reaches them while it is still night in the village. At dawn
 * they are a mere veil, which leaves the sun its strength. */
json_t *outdoors_clouds(hour now)
{
    return json_pack("{sfsisisfsi}", "cover", mix(0.3F, 0.13F, now.dawn), "altitude", 12000, "size",
                     6500, "optical_depth", mix(1, 0.12F, now.dawn), "seed", 1);
}

/* A patchy box over the village, which thins to nothing `top_m` above the square. */
static json_t *describe_mist(float top_m, float extinction_per_m, vec3s albedo)
{
    return json_pack("{ss so so sf so sfsf}", "shape", "box", "position",
                     json_triple(v3(-3, 0, -8)), "size", json_triple(v3(44, 2 * top_m, 74)),
                     "extinction", extinction_per_m, "albedo", json_triple(albedo), "noise", 0.7,
                     "softness", 0.7);
}

/* Thicker mist under the lamp post by the well, for its cone. */
static json_t *describe_pocket(float extinction_per_m)
{
    return json_pack("{ss so sf sf sfsf}", "shape", "sphere", "position",
                     json_triple(v3(2, 1.3F, -5.2F)), "radius", 2.4, "extinction", extinction_per_m,
                     "noise", 0.3, "softness", 0.8);
}

/* One layer cannot both fill valleys 500 m below and end at the eaves. So the layer lies in the
 * valleys, and volumes in the village: one up to the treetops, and one on the ground. At night
 * they scatter more evenly, so that the cones under lamps show from the side. */
json_t *outdoors_fog(hour now)
{
    const float valleys_per_m = 1e-5F + (1.9e-4F * now.dawn) + (6e-5F * now.night);
    const vec3s albedo = blend(v3(1, 0.92F, 0.8F), v3(0.7F, 0.85F, 1), now.night);
    return json_pack("{sfsf so sf sfsf so s[ooo]}", "extinction", valleys_per_m, "height_falloff",
                     0.0065, "albedo", json_triple(v3(0.58F, 0.76F, 1)), "anisotropy",
                     mix(0.73F, 0.5F, now.night), "noise", 0.5, "noise_size", 5.0, "wind",
                     json_triple(v3(0.5F, 0, 0.2F)), "volumes",
                     describe_mist(16, (0.0075F * now.dawn) + (0.002F * now.night), albedo),
                     describe_mist(4.6F, (0.0005F * now.dawn) + (0.007F * now.night), albedo),
                     describe_pocket(0.05F * now.night));
}

static bool moves_the_sun(const char *override)
{
    return strstr(override, "site") == override || strstr(override, "environment.sun") == override;
}

/* Null on failure, which opening the whole demo will meet again and explain. */
static wold_scene_file *open_sky_alone(const wold_scene_file_desc *given)
{
    json_t *root =
        json_pack("{sisoss}", "version", 1, "site", outdoors_site(), "environment", "atmosphere");
    char *text = json_dumps(root, 0);
    const char **kept = (const char **)calloc((size_t)given->override_count + 1, sizeof *kept);
    wold_scene_file *file = NULL;
    if (text && kept) {
        wold_scene_file_desc desc = {.struct_size = sizeof desc, .text = text, .overrides = kept};
        for (uint32_t i = 0; i < given->override_count; i++) {
            if (moves_the_sun(given->overrides[i])) {
                kept[desc.override_count++] = given->overrides[i];
            }
        }
        (void)wold_scene_file_open(&desc, &file);
    }
    free((void *)kept);
    free(text);
    json_decref(root);
    return file;
}

typedef struct sun {
    float elevation_deg, azimuth_deg;
} sun;

static sun find_sun(const wold_sky_desc *sky, double time_s)
{
    wold_site site = sky->site;
    site.unix_time_s += sky->time_rate * time_s;
    wold_ephemeris ephemeris = wold_ephemeris_defaults();
    return !sky->fixed_sun && wold_ephemeris_compute(&site, (wold_log){0}, &ephemeris) == WOLD_OK
               ? (sun){(float)ephemeris.sun.elevation_deg, (float)ephemeris.sun.azimuth_deg}
               : (sun){sky->sun_elevation_deg, sky->sun_azimuth_deg};
}

/* From sunrise back to moonlight the sky dims thousands of times. Steady lamps would be lost in
 * the one, or leave the other black, so they are turned down with it. */
static float lamp_level_for(float sun_deg)
{
    static const struct {
        float sun_deg, level;
    } dimmer[] = {{-14, 0.2F},  {-9, 0.42F}, {-6, 4.5F}, {-4, 55},
                  {-3.1F, 120}, {0, 350},    {6, 1400}};
    int above = 1;
    while (above + 1 < COUNT_OF(dimmer) && dimmer[above].sun_deg < sun_deg) {
        above++;
    }
    const float share = saturate((sun_deg - dimmer[above - 1].sun_deg) /
                                 (dimmer[above].sun_deg - dimmer[above - 1].sun_deg));
    return dimmer[above - 1].level * powf(dimmer[above].level / dimmer[above - 1].level, share);
}

/* Fires go out at once, since a flame dimmer than the day behind it would be black. */
static hour hour_of(sun at, double time_s)
{
    const float up_deg = at.elevation_deg;
    const float morning = ease(0, 0.3F, sinf(glm_rad(at.azimuth_deg)));
    const float level = up_deg < LAMPS_OUT_DEG ? lamp_level_for(up_deg) : 0;
    return (hour){.time_s = time_s,
                  .fires = level,
                  .lamps =
                      level * ease(LAMPS_OUT_DEG, 6, up_deg) * mix(1, 0.6F, ease(-5, -9, up_deg)),
                  .dark = ease(3, -3, up_deg),
                  .dawn = morning * ease(-5, 3, up_deg) * ease(28, 10, up_deg),
                  .night = ease(0, -8, up_deg)};
}

/* The first time from `from_s` on, in whole minutes of the site's, at which it is night, or day. */
static double next_time_s(const wold_sky_desc *sky, double from_s, bool night)
{
    const double minute_s = 60.0 / fabsf(sky->time_rate);
    int minutes = 0;
    while (minutes < LAPSE_MINUTES && (find_sun(sky, from_s + (minutes * minute_s)).elevation_deg <
                                       LAPSE_FLAMES_DEG) != night) {
        minutes++;
    }
    return from_s + (minutes * minute_s);
}

/* Its lamps are steady, as real ones are: lost by day, and coming up as the light goes. */
static hour time_lapse(const wold_sky_desc *sky, double time_s)
{
    hour all = hour_of((sun){.elevation_deg = LAPSE_LAMPS_DEG}, time_s);
    all.night = 0.3F;
    all.is_lapse = true;
    all.nightfall_s = next_time_s(sky, 0, true);
    all.daybreak_s = next_time_s(sky, all.nightfall_s, false);
    if (all.daybreak_s == all.nightfall_s) {
        all.fires = 0;
    } else if (all.nightfall_s == 0) {
        all.nightfall_s = -60; /* so that they are burning already */
    }
    return all;
}

hour outdoors_hour(const wold_scene_file_desc *given, double time_s)
{
    wold_scene_file *file = open_sky_alone(given);
    const wold_sky_desc *sky = file ? wold_scene_file_sky(file) : NULL;
    const hour now = sky && !sky->fixed_sun && fabsf(sky->time_rate) > 1
                         ? time_lapse(sky, time_s)
                         : hour_of(sky ? find_sun(sky, time_s) : (sun){0}, time_s);
    wold_scene_file_close(file);
    return now;
}
