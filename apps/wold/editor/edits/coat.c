#include "editor/edits/coat.h"

#include <stdlib.h>

#define COVERING_PER_S 10 /* of the way that is left to the goal */
#define FAR_TOO_COARSE 4  /* times a new image's texel */

/* Each texel is worked out from how it was and all that the stroke has done to it, so that no dab
 * is lost to rounding. */
typedef struct wet_texel {
    float work_s;
    uint8_t before[4], goal[3];
} wet_texel;

typedef struct stain {
    uint8_t color[3];
    bool is_laid; /* or else taken away */
    size_t channel;
    canvas mask; /* as it was before the stroke */
    uint8_t mask_pixels[];
} stain;

/* Of a mask. */
static size_t channel_of(const coat *c)
{
    return c->channels >= COAT_GREEN ? 1 + (size_t)(c->channels - COAT_GREEN) : 0;
}

lattice coat_suitable_texels(const wold_heightfield_info *grid)
{
    const double east_m = grid->width * grid->cell_m[0], south_m = grid->height * grid->cell_m[1];
    const double texel_m = fmax(fmin(BRUSH_TEXEL_M, fmin(grid->cell_m[0], grid->cell_m[1])),
                                fmax(east_m, south_m) / BRUSH_MAX_IMAGE_SIDE);
    return lattice_over(grid, (uint32_t)fmax(round(east_m / texel_m), 1),
                        (uint32_t)fmax(round(south_m / texel_m), 1));
}

static canvas new_canvas(uint32_t width, uint32_t height)
{
    return (canvas){malloc((size_t)width * height * 4), width, height, CANVAS_BYTES};
}

static bool put_and_free(document *doc, const char *key, const char *role, canvas *image)
{
    const bool went_well =
        image->pixels ? document_put_canvas(doc, key, role, image) : document_lacks_memory(doc);
    free(image->pixels);
    return went_well;
}

bool coat_put_blank(document *doc, const wold_heightfield_info *grid, const char *key,
                    const char *role, uint8_t grey)
{
    const lattice texels = coat_suitable_texels(grid);
    canvas image = new_canvas(texels.size[0], texels.size[1]);
    for (size_t i = 0; image.pixels && i < (size_t)image.width * image.height; i++)
        memcpy((uint8_t *)image.pixels + 4 * i, (uint8_t[]){grey, grey, grey, 255}, 4);
    return put_and_free(doc, key, role, &image);
}

/* As the terrain samples it. */
static void sample(const canvas *image, double u, double v, uint8_t texel[4])
{
    const double x = fmin(fmax(u * image->width - 0.5, 0), image->width - 1);
    const double y = fmin(fmax(v * image->height - 0.5, 0), image->height - 1);
    const size_t column = (size_t)x, row = (size_t)y;
    const uint8_t *north = (const uint8_t *)image->pixels + 4 * (row * image->width + column);
    const uint8_t *south = north + (row + 1 < image->height ? 4 * (size_t)image->width : 0);
    const size_t east = column + 1 < image->width ? 4 : 0;
    for (size_t i = 0; i < 4; i++) {
        const double upper = north[i] + (north[i + east] - north[i]) * (x - floor(x));
        const double lower = south[i] + (south[i + east] - south[i]) * (x - floor(x));
        texel[i] = (uint8_t)lrint(upper + (lower - upper) * (y - floor(y)));
    }
}

bool coat_begin(document *doc, const wold_heightfield_info *grid, coat *c)
{
    const canvas *own = document_canvas(doc, c->key, CANVAS_BYTES);
    if (!own)
        return false;
    const lattice suitable = coat_suitable_texels(grid);
    uint32_t size[2] = {own->width, own->height};
    if (size[0] * FAR_TOO_COARSE < suitable.size[0] ||
        size[1] * FAR_TOO_COARSE < suitable.size[1]) {
        for (size_t i = 0; i < 2; i++)
            size[i] = size[i] > suitable.size[i] ? size[i] : suitable.size[i];
        canvas finer = new_canvas(size[0], size[1]);
        for (size_t row = 0; finer.pixels && row < size[1]; row++)
            for (size_t column = 0; column < size[0]; column++)
                sample(own, ((double)column + 0.5) / size[0], ((double)row + 0.5) / size[1],
                       (uint8_t *)finer.pixels + 4 * (row * size[0] + column));
        if (!put_and_free(doc, c->key, c->role, &finer))
            return false;
    }
    c->texels = lattice_over(grid, size[0], size[1]);
    c->wet = calloc((size_t)size[0] * size[1] + 1, sizeof *c->wet);
    return c->wet || document_lacks_memory(doc);
}

bool coat_follow(document *doc, coat *c, const coat *followed, const uint8_t color[3])
{
    const canvas *mask = document_canvas(doc, followed->key, CANVAS_BYTES);
    if (!mask)
        return false;
    const size_t bytes = (size_t)mask->width * mask->height * 4;
    stain *made = malloc(sizeof *made + bytes);
    if (!made)
        return document_lacks_memory(doc);
    memcpy(made->color, color, sizeof made->color);
    made->is_laid = followed->goal[0] > 0;
    made->channel = channel_of(followed);
    made->mask = (canvas){made->mask_pixels, mask->width, mask->height, CANVAS_BYTES};
    memcpy(made->mask_pixels, mask->pixels, bytes);
    c->stain = made;
    return true;
}

static void choose_goal(const coat *c, uint32_t column, uint32_t row, wet_texel *wet)
{
    memcpy(wet->goal, c->goal, sizeof wet->goal);
    if (!c->stain)
        return;
    uint8_t mask[4];
    sample(&c->stain->mask, (column + 0.5) / c->texels.size[0], (row + 0.5) / c->texels.size[1],
           mask);
    for (size_t i = 0; i < 3; i++) {
        const double full = c->stain->color[i] / 255.0;
        const double clean = wet->before[i] / (1 + (full - 1) * mask[c->stain->channel] / 255);
        /* A mask that was full before any stroke has left no stain, and gets one now. */
        wet->goal[i] = (uint8_t)lrint(fmin(clean, 255) * (c->stain->is_laid ? full : 1));
    }
}

/* It rounds towards the goal, which many weak strokes would otherwise never reach. */
static uint8_t towards(uint8_t before, uint8_t goal, double share)
{
    const int levels = (int)ceil(abs(goal - before) * share);
    return (uint8_t)(goal > before ? before + levels : before - levels);
}

static void mix(const coat *c, const wet_texel *wet, uint8_t texel[4])
{
    const double share = -expm1(-COVERING_PER_S * (double)wet->work_s);
    const size_t channel = channel_of(c);
    if (c->channels == COAT_COLOR) {
        for (size_t i = 0; i < 3; i++)
            texel[i] = towards(wet->before[i], wet->goal[i], share);
    } else {
        memset(texel + channel, towards(wet->before[channel], wet->goal[0], share),
               c->channels == COAT_GREY ? 3 : 1);
    }
}

bool coat_dab(document *doc, coat *c, const dab *touch, bool *has_changed)
{
    footprint print;
    if (!footprint_of(touch, &c->texels, &print))
        return true;
    const canvas *image = document_touch_canvas(doc, c->key, c->role, CANVAS_BYTES, print.area);
    if (!image)
        return false;
    if (image->width != c->texels.size[0] || image->height != c->texels.size[1])
        return document_refuse(doc, "the image at %s was replaced during the stroke", c->key);
    for (uint32_t row = 0; row < print.area.rows; row++) {
        for (uint32_t column = 0; column < print.area.columns; column++) {
            const float work_s = (float)(touch->work_s * footprint_weight(&print, column, row));
            if (work_s == 0)
                continue;
            const size_t index =
                (size_t)(print.area.row + row) * image->width + print.area.column + column;
            uint8_t *texel = (uint8_t *)image->pixels + 4 * index;
            wet_texel *wet = &c->wet[index];
            if (wet->work_s == 0) {
                memcpy(wet->before, texel, 4);
                choose_goal(c, print.area.column + column, print.area.row + row, wet);
            }
            wet->work_s += work_s;
            mix(c, wet, texel);
            *has_changed |= memcmp(wet->before, texel, 4) != 0;
        }
    }
    return true;
}

void coat_free(coat *c)
{
    free(c->wet);
    free(c->stain);
}
