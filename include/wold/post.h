/* The lens and the film: all that happens between a view's light and its picture. */
#ifndef WOLD_POST_H
#define WOLD_POST_H

#include <wold/view.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wold_tone_map {
    WOLD_TONE_MAP_ACES = 0,
    WOLD_TONE_MAP_AGX = 1,
    WOLD_TONE_MAP_NEUTRAL = 2, /* Khronos PBR Neutral */
    WOLD_TONE_MAP_LINEAR = 3   /* no curve: clips at white */
} wold_tone_map;

/* Every effect but bloom and dither is off by default, and then costs nothing. None of them changes
 * WOLD_OUTPUT_RADIANCE. See docs/lens.md. */
typedef struct wold_post_desc {
    size_t struct_size;
    wold_tone_map tone_map;
    float bloom; /* the share of all light that the lens scatters, 0..1 */
    bool dither;
    uint8_t reserved[7];
    /* For HDR10. Mid-tones are as in sRGB on a display whose white is `paper_white_nits`, and
     * highlights roll off towards `peak_nits`, which is no less, and up to 10,000. */
    float paper_white_nits, peak_nits;

    float bloom_threshold; /* only light above this scatters, where 1 is the exposure's white */

    /* Motion blur: what moves is spread over this time, from 0 to 1. Its speed is its motion over
     * the frame's `elapsed_s`. */
    float shutter_s;

    /* Depth of field, for a perspective camera. The focal length follows from its field of view. */
    float f_number;         /* the focal length over the aperture's diameter, up to 128; 0 is off */
    float focus_distance_m; /* along the view axis; 0 follows what is in the picture's middle */
    float sensor_height_m;  /* 0.001 to 1 */

    float distortion; /* multiplies the strength of the scene's heat haze, 0 to 10 */

    /* Each of these five is from 0 to 1. */
    float lens_dirt;
    float flare;
    float vignette; /* the share of light that the corners lose */
    float chromatic_aberration;
    float sharpen;

    /* The light that is shown as white: its temperature, 2,000 to 15,000; and how green it is, from
     * -1 for magenta to 1. */
    float white_balance_k, white_balance_tint;

    /* Grading, of exposed light and before the tone curve. */
    float contrast;                               /* multiplies stops from middle grey, 0.25 to 4 */
    float saturation;                             /* 0 to 4 */
    float shadows[3], midtones[3], highlights[3]; /* multiply those tones, 0 to 16 */
    float lift[3];                                /* is added, -1 to 1 */

    float lut_strength; /* how much of the view's LUT applies, 0..1 */

    /* An 8-bit texture, cropped to the picture's shape. None gives a generated one. */
    wold_texture lens_dirt_texture;
} wold_post_desc;

static inline wold_post_desc wold_post_defaults(void)
{
    wold_post_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.bloom = 0.04F;
    desc.dither = true;
    desc.paper_white_nits = 203; /* ITU-R BT.2408 */
    desc.peak_nits = 1000;
    desc.sensor_height_m = 0.024F;
    desc.white_balance_k = 6500;
    desc.distortion = desc.contrast = desc.saturation = desc.lut_strength = 1;
    for (size_t i = 0; i < 3; i++)
        desc.shadows[i] = desc.midtones[i] = desc.highlights[i] = 1;
    return desc;
}

WOLD_API wold_result wold_view_set_post(wold_view *view, const wold_post_desc *desc);

#define WOLD_MAX_LUT_CURVE_SIZE 65536
#define WOLD_MAX_LUT_CUBE_SIZE 256

/* A colour look-up table, from sRGB-encoded colours after the tone curve to the same. It has a
 * curve for each channel, a cube, or the one and then the other. Each spans its inputs from `min`
 * to `max`, and holds beyond them. <wold/lut_file.h> reads one from a .cube file. */
typedef struct wold_lut_desc {
    size_t struct_size;
    const float *curves; /* `curve_size` RGB triples */
    const float *cube;   /* `cube_size` cubed RGB triples; red varies fastest, and blue slowest */
    uint32_t curve_size, cube_size; /* 0 if there is none; otherwise at least 2 */
    float curve_min[3], curve_max[3];
    float cube_min[3], cube_max[3];
} wold_lut_desc;

/* No table. */
static inline wold_lut_desc wold_lut_defaults(void)
{
    wold_lut_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    for (size_t i = 0; i < 3; i++)
        desc.curve_max[i] = desc.cube_max[i] = 1;
    return desc;
}

/* Copies the table, which replaces the view's last. */
WOLD_API wold_result wold_view_set_lut(wold_view *view, const wold_lut_desc *desc);

#define WOLD_MAX_HEAT_HAZE_SOURCES 256

/* An upright ellipsoid of hot air. What is seen through it shimmers, by the clock of
 * wold_scene_set_time. */
typedef struct wold_heat_haze_desc {
    size_t struct_size;
    double center_m[3];
    float size_m[3];    /* along X, Y and Z, each from 0.001 to 1,000,000 */
    float strength_m;   /* the most that things seem to shift, at the haze's distance; 0 to 1,000 */
    float ripple_m;     /* across a typical ripple, 0.001 to 1,000 */
    float rise_m_per_s; /* of the ripples, -1,000 to 1,000 */
} wold_heat_haze_desc;

/* As over a camp fire. */
static inline wold_heat_haze_desc wold_heat_haze_defaults(void)
{
    wold_heat_haze_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.size_m[0] = desc.size_m[2] = 1;
    desc.size_m[1] = 2;
    desc.strength_m = 0.015F;
    desc.ripple_m = 0.1F;
    desc.rise_m_per_s = 1;
    return desc;
}

/* Replaces all of the scene's sources. It is cheap enough for every frame. */
WOLD_API wold_result wold_scene_set_heat_haze(wold_scene *scene, const wold_heat_haze_desc *sources,
                                              uint32_t count);

#ifdef __cplusplus
}
#endif

#endif
