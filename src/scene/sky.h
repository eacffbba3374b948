/* A scene's sky: its settings, and where they put the sun, the moon and the stars. */
#ifndef WOLD_SCENE_SKY_H
#define WOLD_SCENE_SKY_H

#include "base/maths.h"
#include "scene/assets.h"

#include <wold/sky.h>

typedef struct sky_body {
    dvec3 direction; /* towards it, in world axes, without refraction */
    double lux;      /* above the air */
    double radius_rad;
} sky_body;

enum {
    SKY_SUN,
    SKY_MOON,
    SKY_BODIES
};

typedef struct scene_sky {
    wold_sky_desc desc;
    wold_atmosphere_desc atmosphere;
    wold_clouds_desc clouds;
    double time_s;

    sky_body bodies[SKY_BODIES];
    double moon_phase_rad;     /* at the moon, between the sun and the viewer: 0 is full */
    dvec3 star_axes[3];        /* the equinox, the celestial pole and a third, in world axes */
    sampled_image cloud_noise; /* made when clouds are first asked for */
} scene_sky;

void sky_start(scene_sky *sky);

/* By the site's clock, since the scene's was at 0. */
static inline double sky_elapsed_s(const scene_sky *sky)
{
    return sky->time_s * sky->desc.time_rate;
}

/* On level ground, to within a few times. */
double sky_rough_lux(const scene_sky *sky);

#endif
