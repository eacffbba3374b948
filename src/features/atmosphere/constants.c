#include "features/atmosphere/constants.h"

/* Both have a luminance of 1. The moon's soil is browner than sunlight; airglow is taken as the
 * slate blue that a dark sky appears. */
static const dvec3 moon_color = {1.08, 0.99, 0.86};
static const dvec3 night_color = {0.86, 1.0, 1.41};

static const double least_aerial_reach_km = 160;

static vec3 vec3_times(const float values[3], double factor)
{
    return vec3_of(dvec3_scale(dvec3_of_floats(values), factor));
}

static Air air_of(const wold_atmosphere_desc *desc)
{
    return (Air){
        .rayleigh_scattering = vec3_times(desc->rayleigh_scattering_per_km, 1),
        .rayleigh_height_km = desc->rayleigh_scale_height_km,
        .mie_scattering = vec3_times(desc->mie_scattering_per_km, desc->haze),
        .mie_extinction = vec3_times(desc->mie_extinction_per_km, desc->haze),
        .mie_height_km = desc->mie_scale_height_km,
        .mie_anisotropy = desc->mie_anisotropy,
        .ozone_absorption = vec3_times(desc->ozone_absorption_per_km, 1),
        .ozone_km = {desc->ozone_bottom_km, desc->ozone_peak_km, desc->ozone_top_km},
        .ground_albedo = vec3_times(desc->ground_albedo, 1),
    };
}

/* One that lights no air in sight is given no light, so that shaders can skip it. */
static Body body_of(const sky_body *body, dvec3 color)
{
    const double lowest_height = -0.6;
    const double lux = body->direction.y > lowest_height ? body->lux : 0;
    return (Body){vec3_of(body->direction), vec3_of(dvec3_scale(color, lux)),
                  (float)body->radius_rad};
}

/* The level that a share `above` of a standard normal distribution exceeds. */
static double normal_quantile(double above)
{
    double low = -4;
    double high = 4;
    for (int i = 0; i < 30; i++) {
        const double middle = (low + high) / 2;
        *(erfc(middle / sqrt(2)) / 2 > above ? &low : &high) = middle;
    }
    return low;
}

/* A thick sheet passes about 1 / (9 + its depth), so that is what is averaged. */
static double mean_cloud_depth(double typical_depth, double edge)
{
    double passed = 0;
    double total = 0;
    for (int i = 0; i < 80; i++) {
        const double above_edge = (i + 0.5) / 10;
        const double likelihood = exp(-0.5 * pow(edge + above_edge, 2));
        passed += likelihood / (9 + typical_depth * CLOUD_THICKNESS(above_edge + CLOUD_EDGE));
        total += likelihood;
    }
    return total / passed - 9;
}

static double fraction(double value)
{
    return value - floor(value);
}

static CloudLayer cloud_layer(const scene_sky *sky, dvec3 eye_m)
{
    const wold_clouds_desc *desc = &sky->clouds;
    if (desc->cover == 0)
        return (CloudLayer){0};
    /* A cloud is about a third of a cell of the widest octave. */
    const double tile_m = 3.0 * CLOUD_NOISE_CELLS * desc->size_m;
    const uint64_t seed = hash_bytes(HASH_START, &desc->seed, sizeof desc->seed);
    const double east_m = eye_m.x - desc->wind_m_per_s[0] * sky_elapsed_s(sky);
    const double south_m = eye_m.z - desc->wind_m_per_s[1] * sky_elapsed_s(sky);
    const double edge = normal_quantile(desc->cover);
    return (CloudLayer){
        .noise = sky->cloud_noise.view.sampled_index,
        .noise_scale = sky->cloud_noise.scale,
        .threshold = (float)edge - CLOUD_EDGE,
        .altitude_km = (float)fmin(fmax((sky->desc.site.altitude_m + desc->altitude_m) / 1000, 0.1),
                                   sky->atmosphere.height_km),
        .tiles_per_km = (float)(1000 / tile_m),
        .eye_tiles = {(float)fraction(east_m / tile_m + (double)(seed & 0xFFFF) * 0x1p-16),
                      (float)fraction(south_m / tile_m + (double)(seed >> 16 & 0xFFFF) * 0x1p-16)},
        .optical_depth = desc->optical_depth,
        .cover = desc->cover,
        .mean_depth = (float)mean_cloud_depth(desc->optical_depth, edge),
    };
}

/* The light of a Lommel-Seeliger sphere, as a share of that when full. */
static double disc_brightness(double phase_rad)
{
    const double half = fmin(fmax(phase_rad, 1e-3), PI - 0.1) / 2;
    return 1 + sin(half) * tan(half) * log(tan(half / 2));
}

static Heavens heavens_of(const scene_sky *sky, double eye_km)
{
    const sky_body *moon = &sky->bodies[SKY_MOON];
    const double disc_sr = PI * moon->radius_rad * moon->radius_rad;
    /* The earth's phase is the moon's opposite. Full, it lights the moon 1e-4 as much as the sun. A
     * fifth of that is drawn, since at an exposure for the night sky all of it would make a
     * crescent look full. */
    const double earthshine = 2e-5 * pow((1 - cos(sky->moon_phase_rad)) / 2, 3);
    return (Heavens){
        .star_axes = {vec3_of(sky->star_axes[0]), vec3_of(sky->star_axes[1]),
                      vec3_of(sky->star_axes[2])},
        .stars = sky->desc.stars,
        .moon_nits = vec3_of(
            dvec3_scale(moon_color, moon->lux / (disc_sr * disc_brightness(sky->moon_phase_rad)))),
        .earthshine = (float)earthshine,
        .refraction = (float)exp(-eye_km / sky->atmosphere.rayleigh_scale_height_km),
    };
}

AtmosphereArgs atmosphere_constants(const shot *s)
{
    const scene_sky *sky = &s->scene->sky;
    const wold_atmosphere_desc *desc = &sky->atmosphere;
    /* A camera beneath the planet's ground, or above its air, sees the sky from there. */
    const double eye_km =
        fmin(fmax((sky->desc.site.altitude_m + s->eye_m.y) / 1000, 1e-4), 0.999 * desc->height_km);
    const double horizon_km = sqrt(eye_km * (2 * desc->ground_radius_km + eye_km));
    AtmosphereArgs args = {
        .air = air_of(desc),
        .heavens = heavens_of(sky, eye_km),
        /* In twilight the horizon and the edge of the planet's shadow are finer than a live view's
           rows. */
        .sky_view_rows = s->still ? 324 : 108,
        .sky_view_steps = s->still ? 80 : 40,
        .night_nits = vec3_of(dvec3_scale(night_color, sky->desc.night_lux / PI)),
    };
    args.lighting.sky = (Sky){
        .planet = {desc->ground_radius_km, desc->height_km},
        .bodies = {body_of(&sky->bodies[SKY_SUN], (dvec3){1, 1, 1}),
                   body_of(&sky->bodies[SKY_MOON], moon_color)},
        .clouds = cloud_layer(sky, s->eye_m),
        .eye_km = (float)eye_km,
        .aerial_rows = s->still ? 4 * AERIAL_PX : AERIAL_PX,
        .aerial_reach_km = (float)fmax(horizon_km, least_aerial_reach_km),
    };
    return args;
}
