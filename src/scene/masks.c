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

float bytes_at(const uint8_t *values, size_t stride, uvec2 size_px, double u, double v)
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
    return mask->values ? bytes_at(mask->values, 1, (uvec2){mask->width, mask->height}, u, v) : 1;
}

bool mask_copy(wold_mask *copy, const wold_mask *mask)
{
    *copy = (wold_mask){0};
    if (!mask->values)
        return true;
    const size_t bytes = (size_t)mask->width * mask->height;
    uint8_t *values = malloc(bytes);
    if (!values)
        return false;
    memcpy(values, mask->values, bytes);
    *copy = (wold_mask){values, mask->width, mask->height};
    return true;
}

void mask_free(wold_mask *copy)
{
    free((void *)copy->values);
    *copy = (wold_mask){0};
}

bool masks_fit(const wold_mask *a, const wold_mask *b)
{
    return a->values && b->values ? a->width == b->width && a->height == b->height
                                  : a->values == b->values;
}

map_box map_box_of(texel_box texels, uvec2 size_px)
{
    return (map_box){{(texels.first[0] - 0.5) / size_px.x, (texels.first[1] - 0.5) / size_px.y},
                     {(texels.end[0] + 0.5) / size_px.x, (texels.end[1] + 0.5) / size_px.y}};
}

bool masks_differ(const wold_mask *a, const wold_mask *b, map_box *where)
{
    *where = WHOLE_MAP;
    if (!masks_fit(a, b) || !a->values)
        return a->values != b->values;
    texel_box box = {{a->width, a->height}, {0, 0}};
    for (uint32_t y = 0; y < a->height; y++) {
        const uint8_t *row = a->values + (size_t)y * a->width;
        const uint8_t *other = b->values + (size_t)y * a->width;
        if (same_bytes(row, other, a->width))
            continue;
        uint32_t first = 0;
        uint32_t end = a->width;
        while (first < box.first[0] && row[first] == other[first])
            first++;
        while (end > box.end[0] && row[end - 1] == other[end - 1])
            end--;
        box = (texel_box){{first, min_u32(box.first[1], y)}, {end, y + 1}};
    }
    *where = map_box_of(box, (uvec2){a->width, a->height});
    return box.end[1] > 0;
}

grid_box grid_box_under(const wold_heightfield_info *info, map_box box)
{
    return (grid_box){{box.low[0] * info->width - 0.5, box.low[1] * info->height - 0.5},
                      {box.high[0] * info->width - 0.5, box.high[1] * info->height - 0.5}};
}
