/* The rows of `post`. */
#include <wold/post.h>

#include "io/scene_file/rows.h"

#define EFFECT(type) .bytes = sizeof(type), .is_switch = true, .zero_is_off = true

#define AT(field) .offset = offsetof(motion_blur_settings, field)
static const setting motion_blur_rows[] = {
    {"shutter", AT(shutter), SETTING_NUMBER, 0, "s", &fraction, .initial = {0.01},
     .help = "What moves is spread over this time; 0 is off."},
};
#undef AT

const setting_group motion_blur_group = {"motion_blur",
                                         "`post.motion_blur`",
                                         ROWS(motion_blur_rows),
                                         EFFECT(motion_blur_settings),
                                         .given_offset = offsetof(motion_blur_settings, given),
                                         .shorthand = "shutter"};

static const setting_range f_numbers = {0, 128, false};
static const setting_range sensor_sides = {0.001, 1, false};

#define AT(field) .offset = offsetof(depth_of_field_settings, field)
static const setting depth_of_field_rows[] = {
    {"aperture", AT(aperture), SETTING_NUMBER, .range = &f_numbers, .initial = {2.8},
     .help = "The f-number: a smaller one blurs more, but 0 is off. It leaves the exposure alone."},
    {"focus_distance", AT(focus_distance), SETTING_NUMBER, 0, "m", &length, .absent_word = "auto",
     .absent = "\"auto\", which follows what is in the picture's middle",
     .help = "Along the view axis."},
    {"sensor_height", AT(sensor_height), SETTING_NUMBER, 0, "m", &sensor_sides, .initial = {0.024},
     .help = "With `camera.fov_y`, it gives the focal length. The default is that of 35 mm film."},
};
#undef AT

const setting_group depth_of_field_group = {"depth_of_field",
                                            "`post.depth_of_field`",
                                            ROWS(depth_of_field_rows),
                                            EFFECT(depth_of_field_settings),
                                            .given_offset =
                                                offsetof(depth_of_field_settings, given),
                                            .shorthand = "aperture"};

static const setting_range haze_sides = {0.001, 1e6, false};
static const setting_range haze_shifts = {0, 1000, false};
static const setting_range haze_ripples = {0.001, 1000, false};
static const setting_range haze_speeds = {-1000, 1000, false};

#define AT(field) .offset = offsetof(heat_haze_settings, field)
static const setting heat_haze_rows[] = {
    {"position", AT(position), SETTING_VECTOR, 0, "m", &coordinate, .length = 3,
     .help = "The middle of an ellipsoid of hot air."},
    {"size", AT(size), SETTING_VECTOR, 0, "m", &haze_sides, .length = 3, .spreads = true,
     .initial = {1, 2, 1}, .help = "Across it, along X, Y and Z."},
    {"strength", AT(strength), SETTING_NUMBER, 0, "m", &haze_shifts, .initial = {0.015},
     .help = "The most that things seem to shift, at the haze's distance."},
    {"ripple", AT(ripple), SETTING_NUMBER, 0, "m", &haze_ripples, .initial = {0.1},
     .help = "Across a typical ripple."},
    {"rise", AT(rise), SETTING_NUMBER, 0, "m/s", &haze_speeds, .initial = {1},
     .help = "Of the ripples, by the scene's clock."},
    {"name", AT(name), SETTING_TEXT, .help = "A label for people."},
};
#undef AT

const setting_group heat_haze_group = {"heat_haze", "`post.distortion.sources[]`",
                                       ROWS(heat_haze_rows), .bytes = sizeof(heat_haze_settings)};

static wold_result check_distortion(const scene_key *key, const void *value)
{
    const distortion_settings *distortion = value;
    const scene_key sources = key_member(key, "sources");
    if (distortion->sources.count > WOLD_MAX_HEAT_HAZE_SOURCES)
        return KEY_FAIL(&sources, WOLD_DIAGNOSTIC_LIMIT, "has %u items, and the limit is %d",
                        distortion->sources.count, WOLD_MAX_HEAT_HAZE_SOURCES);
    if (distortion->strength > 0 && !distortion->sources.given)
        KEY_IGNORED(key, "has no effect without sources");
    return WOLD_OK;
}

#define AT(field) .offset = offsetof(distortion_settings, field)
static const setting distortion_rows[] = {
    {"strength", AT(strength), SETTING_NUMBER, .range = RANGE(0, 10), .initial = {1},
     .help = "Multiplies that of every source; 0 is off."},
    {"sources", AT(sources), SETTING_LIST, .group = &heat_haze_group,
     .help = "Of heat haze; at most 256."},
};
#undef AT

const setting_group distortion_group = {"distortion",
                                        "`post.distortion`",
                                        ROWS(distortion_rows),
                                        EFFECT(distortion_settings),
                                        .shorthand = "strength",
                                        .check = check_distortion};

static wold_result check_lut(const scene_key *key, const void *value)
{
    const file_effect_settings *lut = value;
    if (lut->strength > 0 && !lut->file)
        KEY_IGNORED(key, "has no effect without a file");
    return WOLD_OK;
}

#define AT(field) .offset = offsetof(file_effect_settings, field)
static const setting lens_dirt_rows[] = {
    {"strength", AT(strength), SETTING_NUMBER, .range = &fraction, .initial = {0.15},
     .help = "How brightly glare lights it; 0 is off."},
    {"file", AT(file), SETTING_FILE, .absent = "generated specks", .file_kind = "image",
     .help = "A PNG, JPEG or WebP image, black where the lens is clean."},
};

static const setting lut_rows[] = {
    {"strength", AT(strength), SETTING_NUMBER, .range = &fraction, .initial = {1},
     .help = "How much of it applies; 0 is off."},
    {"file", AT(file), SETTING_FILE, .file_kind = "lut",
     .help = "A .cube file, 1D or 3D, from sRGB-encoded colours to the same."},
};
#undef AT

const setting_group lens_dirt_group = {"lens_dirt",
                                       "`post.lens_dirt`",
                                       ROWS(lens_dirt_rows),
                                       EFFECT(file_effect_settings),
                                       .given_offset = offsetof(file_effect_settings, given),
                                       .shorthand = "strength",
                                       .text_shorthand = "file"};

const setting_group lut_group = {"lut",
                                 "`post.lut`",
                                 ROWS(lut_rows),
                                 EFFECT(file_effect_settings),
                                 .shorthand = "strength",
                                 .text_shorthand = "file",
                                 .check = check_lut};

static const setting_range temperatures = {2000, 15000, false};

#define AT(field) .offset = offsetof(white_balance_settings, field)
static const setting white_balance_rows[] = {
    {"temperature", AT(temperature), SETTING_NUMBER, 0, "K", &temperatures, .initial = {6500},
     .help = "Of the light that is shown as white. A higher one makes the picture warmer."},
    {"tint", AT(tint), SETTING_NUMBER, .range = RANGE(-1, 1),
     .help = "How green that light is. A higher one makes the picture more magenta."},
};
#undef AT

const setting_group white_balance_group = {"white_balance", "`post.white_balance`",
                                           ROWS(white_balance_rows), EFFECT(white_balance_settings),
                                           .shorthand = "temperature"};

#define AT(field) .offset = offsetof(grading_settings, field)
#define GAINS                                                                                      \
    SETTING_VECTOR, .range = RANGE(0, 16), .length = 3, .spreads = true, .initial = {1, 1, 1}
static const setting grading_rows[] = {
    {"contrast", AT(contrast), SETTING_NUMBER, .range = RANGE(0.25, 4), .initial = {1},
     .help = "Multiplies the stops by which a pixel differs from middle grey."},
    {"saturation", AT(saturation), SETTING_NUMBER, .range = RANGE(0, 4), .initial = {1},
     .help = "0 is black and white."},
    {"shadows", AT(shadows), GAINS,
     .help = "Multiplies what is 3 stops or more below middle grey."},
    {"midtones", AT(midtones), GAINS, .help = "Multiplies middle grey. Tones between are blended."},
    {"highlights", AT(highlights), GAINS, .help = "Multiplies what is 2.5 stops or more above it."},
    {"lift", AT(lift), SETTING_VECTOR, .range = RANGE(-1, 1), .length = 3, .spreads = true,
     .help = "Is added, where 1 is the exposure's white. About 0.01 fades the blacks."},
};
#undef AT

const setting_group grading_group = {"grading", "`post.grading`", ROWS(grading_rows),
                                     EFFECT(grading_settings)};

static wold_result check_post(const scene_key *key, const void *value)
{
    const post_settings *post = value;
    const scene_key bloom = key_member(key, "bloom");
    if (post->bloom > 1)
        KEY_IGNORED(&bloom, "is taken as 1, at which the lens scatters all of the light");
    return check_order(key, "paper_white", post->paper_white, "peak",
                       given_or(post->peak, post->paper_white));
}

static const setting_range display_luminance = {1, 10000, false};

#define AT(field) .offset = offsetof(post_settings, field)
static const setting post_rows[] = {
    {"tone_map", AT(tone_map), SETTING_CHOICE, CHOICES("aces", "agx", "neutral", "linear"),
     .help = "`neutral` is Khronos PBR Neutral; `linear` has no curve and clips at white."},
    {"bloom", AT(bloom), SETTING_NUMBER, .range = &weight, .initial = {0.04}, .when_true = 0.04,
     .help = "The share of all light that the lens scatters; 0 is off, and above 1 is taken as 1."},
    {"bloom_threshold", AT(bloom_threshold), SETTING_NUMBER, .range = &weight, .when_true = 1,
     .help = "Only light above this scatters, where 1 is the exposure's white."},
    {"dither", AT(dither), ON, .help = "Hides the bands of 8-bit colour."},
    {"paper_white", AT(paper_white), SETTING_NUMBER, 0, "cd/m²", &display_luminance,
     .initial = {203},
     .help = "In HDR10, mid-tones are as on an sRGB display whose white is this bright."},
    {"peak", AT(peak), SETTING_NUMBER, 0, "cd/m²", &display_luminance,
     .absent = "1000, or `paper_white` if that is more",
     .help = "In HDR10, highlights roll off towards this. No less than `paper_white`."},
    {"flare", AT(flare), SETTING_NUMBER, .range = &fraction, .when_true = 0.3,
     .help = "Ghosts of the aperture, from lights that are far above white."},
    {"vignette", AT(vignette), SETTING_NUMBER, .range = &fraction, .when_true = 0.35,
     .help = "The share of light that the corners lose."},
    {"chromatic_aberration", AT(chromatic_aberration), SETTING_NUMBER, .range = &fraction,
     .when_true = 0.2, .help = "Coloured fringes, which widen towards the corners."},
    {"sharpen", AT(sharpen), SETTING_NUMBER, .range = &fraction, .when_true = 0.4,
     .help = "Raises the contrast of the finest detail, as after TAA or upscaling."},
    {"motion_blur", AT(motion_blur), SETTING_GROUP, .group = &motion_blur_group, .absent = "off",
     .help = "Of the camera, and of things that move."},
    {"depth_of_field", AT(depth_of_field), SETTING_GROUP, .group = &depth_of_field_group,
     .absent = "off", .help = "That of a thin lens, for a perspective camera."},
    {"distortion", AT(distortion), SETTING_GROUP, .group = &distortion_group, .absent = "off",
     .help = "Heat haze."},
    {"lens_dirt", AT(lens_dirt), SETTING_GROUP, .group = &lens_dirt_group, .absent = "off",
     .help = "It shows near bright lights."},
    {"white_balance", AT(white_balance), SETTING_GROUP, .group = &white_balance_group,
     .absent = "off", .help = "Which light is shown as white."},
    {"grading", AT(grading), SETTING_GROUP, .group = &grading_group, .absent = "off",
     .help = "Of exposed light, before the tone curve."},
    {"lut", AT(lut), SETTING_GROUP, .group = &lut_group, .absent = "off",
     .help = "A colour look-up table, after the tone curve."},
};
#undef AT

const setting_group post_group = {"post", "`post`", ROWS(post_rows), .bytes = sizeof(post_settings),
                                  .check = check_post};
