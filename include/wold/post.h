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

typedef struct wold_post_desc {
    size_t struct_size;
    wold_tone_map tone_map;
    float bloom; /* the share of all light that the lens scatters, 0..1 */
    bool dither;
    uint8_t reserved[7];
    /* For HDR10. Mid-tones are as in sRGB on a display whose white is `paper_white_nits`, and
     * highlights roll off towards `peak_nits`, which is no less, and up to 10,000. */
    float paper_white_nits, peak_nits;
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
    return desc;
}

WOLD_API wold_result wold_view_set_post(wold_view *view, const wold_post_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
