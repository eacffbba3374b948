#include "features/shadows/owner.h"

#include "shading/shadows_gpu.h"

/* Wider penumbras would take more taps than a pixel can afford. */
static const double widest_radius_deg = 15;

static cascade_owner owner_for(uint32_t name, dvec3 to_light, double radius_rad)
{
    return (cascade_owner){1, name, to_light, tan(fmin(radius_rad, radians(widest_radius_deg)))};
}

/* A body that has set for the camera still lights high ground for a while, so it gives up its claim
 * gradually: by a factor of 10,000 for each degree. */
static double claim_lux(const scene_sky *sky, const sky_body *body, dvec3 eye_m)
{
    const double altitude_km = fmax(sky->desc.site.altitude_m + eye_m.y, 0) / 1000;
    const double dip_rad = sqrt(2 * altitude_km / sky->atmosphere.ground_radius_km);
    const double sunk_deg = (-asin(body->direction.y) - dip_rad) / radians(1) - 0.5;
    return sunk_deg < 2.5 ? body->lux * pow(1e4, -fmax(sunk_deg, 0)) : 0;
}

cascade_owner cascade_owner_of(const wold_scene *scene, dvec3 eye_m)
{
    cascade_owner owner = {0};
    double most_lux = 0;
    if (scene_has_atmosphere(scene)) {
        const sky_body *bodies = scene->sky.bodies;
        const double sun_lux = claim_lux(&scene->sky, &bodies[SKY_SUN], eye_m);
        const double moon_lux = claim_lux(&scene->sky, &bodies[SKY_MOON], eye_m);
        const uint32_t body = sun_lux >= moon_lux ? SKY_SUN : SKY_MOON;
        most_lux = fmax(sun_lux, moon_lux);
        if (most_lux > 0) {
            owner = owner_for(OWNER_BODY + body, bodies[body].direction, bodies[body].radius_rad);
            /* One's shadow fades out before the other's fades in, and none is drawn that twilight
             * would drown. */
            const double rival_lux =
                fmax(fmin(sun_lux, moon_lux), 0.003 * sky_rough_lux(&scene->sky));
            owner.strength = fmin(fmax(log10(most_lux / fmax(rival_lux, 1e-30)), 0), 1);
        }
    }
    const light_list *list = &scene->directional_lights;
    for (uint32_t row = 0; row < list->owners.count; row++) {
        const DirectionalLight *light = gpu_table_at(&list->table, row);
        const double lux = luminance_of(dvec3_of_vec3(light->illuminance_lux));
        if (lux > most_lux && light_entry_at(scene, list, row)->shadows) {
            most_lux = lux;
            owner = owner_for(row, dvec3_of_vec3(light->to_light), 2 * sqrtf(light->spread));
        }
    }
    return owner;
}
