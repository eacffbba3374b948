#include "scene/masks.h"

#include "base/maths.h"

#include <stdlib.h>

void check_mask(checker *check, const wold_mask *mask)
{
    if (!mask->values)
        return;
    check_that(check, mask->width > 0 && mask->height > 0, "a mask is at least 1x1");
    if (check->result == WOLD_OK && max_u32(mask->width, mask->height) > WOLD_MAX_MASK_SIZE)
        check->result = report_error(check->log, WOLD_DIAGNOSTIC_LIMIT, check->label,
                                     "the mask is %ux%u, and the limit is %d a side", mask->width,
                                     mask->height, WOLD_MAX_MASK_SIZE);
}

static float bilinear(const uint8_t *values, size_t stride, uvec2 size_px, double u, double v)
{
    const double x = clamp_double(u * size_px.x - 0.5, 0, size_px.x - 1);
    const double y = clamp_double(v * size_px.y - 0.5, 0, size_px.y - 1);
    const uint32_t column = (uint32_t)x;
    const uint32_t row = (uint32_t)y;
    const uint8_t *north = values + ((size_t)row * size_px.x + column) * stride;
    const uint8_t *south = north + (row + 1 < size_px.y ? size_px.x * stride : 0);
    const size_t east = column + 1 < size_px.x ? stride : 0;
    return (float)(mix_double(mix_double(north[0], north[east], x - column),
                              mix_double(south[0], south[east], x - column), y - row) /
                   255);
}

float mask_at(const wold_mask *mask, double u, double v)
{
    return mask->values ? bilinear(mask->values, 1, (uvec2){mask->width, mask->height}, u, v) : 1;
}

float layer_mask_at(const layer_masks *packed, uint32_t layer, double u, double v)
{
    const uint8_t *image = packed->images[layer / 4];
    return image ? bilinear(image + layer % 4, 4, packed->size_px, u, v) : 1;
}

/* A weight covers by its share of the weights so far. A layer without a mask takes no part, but
 * the first has what is left over. */
static void pack_texel(const wold_ground_layer_desc *layers, uint32_t count, bool are_weights,
                       uvec2 texel, layer_masks *packed)
{
    const uvec2 size_px = packed->size_px;
    float covers[WOLD_MAX_GROUND_LAYERS];
    float left_over = 1;
    for (uint32_t i = 0; i < count; i++) {
        covers[i] =
            mask_at(&layers[i].mask, (texel.x + 0.5) / size_px.x, (texel.y + 0.5) / size_px.y);
        left_over -= layers[i].mask.values ? covers[i] : 0;
    }
    float sum = layers[0].mask.values ? 0 : fmaxf(left_over, 0);
    for (uint32_t i = 0; i < count; i++) {
        if (are_weights && layers[i].mask.values) {
            sum += covers[i];
            covers[i] = sum > 0 ? covers[i] / sum : 0;
        }
        if (packed->images[i / 4])
            packed->images[i / 4][4 * ((size_t)texel.y * size_px.x + texel.x) + i % 4] =
                (uint8_t)lrintf(255 * covers[i]);
    }
}

bool layer_masks_pack(const wold_ground_layer_desc *layers, uint32_t count, bool are_weights,
                      layer_masks *packed)
{
    *packed = (layer_masks){0};
    uvec2 *size_px = &packed->size_px;
    for (uint32_t i = 0; i < count; i++)
        if (layers[i].mask.values)
            *size_px = (uvec2){max_u32(size_px->x, layers[i].mask.width),
                               max_u32(size_px->y, layers[i].mask.height)};
    for (uint32_t i = 0; i < count; i++) {
        uint8_t **image = &packed->images[i / 4];
        if (!layers[i].mask.values || *image)
            continue;
        *image = calloc(max_u32(size_px->x * size_px->y, 1), 4);
        if (!*image)
            return false;
    }
    for (uint32_t y = 0; y < size_px->y; y++)
        for (uint32_t x = 0; x < size_px->x; x++)
            pack_texel(layers, count, are_weights, (uvec2){x, y}, packed);
    return true;
}

void layer_masks_free(layer_masks *packed)
{
    for (uint32_t i = 0; i < COUNT_OF(packed->images); i++)
        free(packed->images[i]);
}
