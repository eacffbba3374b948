/* The rows of `post`. */
#include "io/scene_file/rows.h"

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
#define INERT .type = SETTING_INERT, .help = "Has no effect yet."
static const setting post_rows[] = {
    {"tone_map", AT(tone_map), SETTING_CHOICE, CHOICES("aces", "agx", "neutral", "linear"),
     .help = "`neutral` is Khronos PBR Neutral; `linear` has no curve and clips at white."},
    {"bloom", AT(bloom), SETTING_NUMBER, .range = &weight, .initial = {0.04},
     .help = "The share of all light that the lens scatters; 0 is off, and above 1 is taken as 1."},
    {"dither", AT(dither), ON, .help = "Hides the bands of 8-bit colour."},
    {"paper_white", AT(paper_white), SETTING_NUMBER, 0, "cd/m²", &display_luminance,
     .initial = {203},
     .help = "In HDR10, mid-tones are as on an sRGB display whose white is this bright."},
    {"peak", AT(peak), SETTING_NUMBER, 0, "cd/m²", &display_luminance,
     .absent = "1000, or `paper_white` if that is more",
     .help = "In HDR10, highlights roll off towards this. No less than `paper_white`."},
    {"bloom_threshold", INERT},
    {"motion_blur", INERT},
    {"depth_of_field", INERT},
    {"distortion", INERT},
    {"lens_dirt", INERT},
    {"flare", INERT},
    {"vignette", INERT},
    {"chromatic_aberration", INERT},
    {"white_balance", INERT},
    {"grading", INERT},
    {"lut", INERT},
    {"sharpen", INERT},
};
#undef AT

const setting_group post_group = {"post", "`post`", ROWS(post_rows), .bytes = sizeof(post_settings),
                                  .check = check_post};
