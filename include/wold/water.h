/* Water: ponds, fords and streams; and the ripples, foam and silt on them and on the puddles of
 * <wold/mud.h>. It is a function of what is set here and of wold_scene_set_time(), so it repeats.
 */
#ifndef WOLD_WATER_H
#define WOLD_WATER_H

#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_water {
    uint32_t index, generation;
} wold_water;

#define WOLD_MAX_WATERS 256

/* WOLD_OUTPUT_ID shows a body as the first plus its handle's index, and all puddles as one. */
#define WOLD_FIRST_WATER_ID 0xFFFFFE00U
#define WOLD_PUDDLE_ID 0xFFFFFF00U

/* A level over a rounded rectangle. Its shore is wherever something rises through that level, so
 * the rectangle should reach into the banks. It takes decals with WOLD_RECEIVER_WATER. */
typedef struct wold_water_desc {
    size_t struct_size;
    const char *label;
    double center_m[2]; /* x and z */
    double level_y_m;
    float size_m[2];           /* along x and z, before it is turned; 0.01 to 1,000,000 */
    float rotation_deg;        /* about +Y */
    float rounding_m;          /* of the corners: half of both sides makes a circle */
    float absorption_per_m[3]; /* 0 to 1,000 */
    /* Of the light that is turned well aside, 0 to 1,000. It makes the water cloudy, and deep water
     * has about the colour scattering / (scattering + absorption), darkened. */
    float scattering_per_m[3];
    float flow_m_per_s[2]; /* along the world's x and z; each within 20 */
    float waves;           /* how far the scene's wind and the flow ruffle it, 0..1 */
    float wet_band_m;      /* how high above the level its banks are dark, 0 to 10 */
} wold_water_desc;

/* A greenish pond. */
static inline wold_water_desc wold_water_defaults(void)
{
    static const float absorption_per_m[3] = {0.75F, 0.5F, 1.0F};
    static const float scattering_per_m[3] = {0.2F, 0.22F, 0.2F};
    wold_water_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.size_m[0] = desc.size_m[1] = 10;
    memcpy(desc.absorption_per_m, absorption_per_m, sizeof absorption_per_m);
    memcpy(desc.scattering_per_m, scattering_per_m, sizeof scattering_per_m);
    desc.waves = 0.5F;
    desc.wet_band_m = 0.08F;
    return desc;
}

/* `water` may be null, for one that lasts as long as the scene. */
WOLD_API wold_result wold_water_create(wold_scene *scene, const wold_water_desc *desc,
                                       wold_water *water);
WOLD_API wold_result wold_water_set(wold_scene *scene, wold_water water,
                                    const wold_water_desc *desc);
WOLD_API wold_result wold_water_destroy(wold_scene *scene, wold_water water);

/* A scene keeps the last so many that it was given. */
#define WOLD_MAX_DISTURBANCES 4096
#define WOLD_RIPPLE_LIFE_S 6.0
#define WOLD_SILT_LIFE_S 30.0

/* One push on whatever water is there. A wheel gives one for each `size_m` that it moves, or some
 * five a second while it spins, and their rings add up to its wake. It will never grow. */
typedef struct wold_disturbance {
    double position_m[3]; /* it drifts with the flow that the nearest level there has now */
    double time_s;        /* by the clock of wold_scene_set_time(); before that it does not show */
    /* Across what made it, 0.05 to 10. Its rings are strongest at this wavelength, and spread at
     * its group speed, 0.625 * sqrt(size_m) m/s. */
    float size_m;
    float strength;            /* 0..1: 0.2 for a drip, 0.5 for a wheel. Above 0.5 it foams */
    float velocity_m_per_s[2]; /* of what made it, along x and z; each within 1,000 */
    float silt;                /* how much mud it stirs up, 0..1 */
    float silt_color[3];       /* of that soil when it is dry, 0..1 */
} wold_disturbance;

/* If one is bad, none is taken. */
WOLD_API wold_result wold_water_disturb(wold_scene *scene, const wold_disturbance *disturbances,
                                        uint32_t count);

/* Forgets them all, as before playing again from the start. */
WOLD_API wold_result wold_water_calm(wold_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
