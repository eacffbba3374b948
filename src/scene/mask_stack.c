#include "scene/mask_stack.h"

#include "base/maths.h"
#include "gpu/device.h"

static float null_value(const mask_list *masks)
{
    return masks->meaning == MASKS_ARE_PAINT ? 0 : 1;
}

float mask_stack_at(const mask_stack *stack, uint32_t layer, double u, double v)
{
    const ground_map *map = &stack->maps[layer / 4];
    return map->texels ? bytes_at(map->texels + layer % 4, 4, map->size_px, u, v)
                       : null_value(&stack->copies);
}

static uvec2 packed_size(const mask_list *masks)
{
    uvec2 size_px = {0, 0};
    for (uint32_t i = 0; i < masks->count; i++)
        if (masks->at[i].values)
            size_px = (uvec2){max_u32(size_px.x, masks->at[i].width),
                              max_u32(size_px.y, masks->at[i].height)};
    return size_px;
}

static float value_at(const wold_mask *mask, uvec2 size_px, uvec2 texel)
{
    if (mask->width == size_px.x && mask->height == size_px.y)
        return (float)mask->values[(size_t)texel.y * size_px.x + texel.x] / 255;
    return mask_at(mask, (texel.x + 0.5) / size_px.x, (texel.y + 0.5) / size_px.y);
}

/* A weight covers by its share of the weights so far. A layer without a mask takes no part, but
 * the first has what is left over. */
static void pack_texel(mask_stack *stack, uvec2 size_px, uvec2 texel)
{
    const mask_list *masks = &stack->copies;
    float covers[WOLD_MAX_GROUND_LAYERS];
    float left_over = 1;
    for (uint32_t i = 0; i < masks->count; i++) {
        covers[i] =
            masks->at[i].values ? value_at(&masks->at[i], size_px, texel) : null_value(masks);
        left_over -= masks->at[i].values ? covers[i] : 0;
    }
    float sum = masks->at[0].values || left_over < 0 ? 0 : left_over;
    for (uint32_t i = 0; i < masks->count; i++) {
        if (masks->meaning == MASKS_ARE_WEIGHTS && masks->at[i].values) {
            sum += covers[i];
            covers[i] = sum > 0 ? covers[i] / sum : 0;
        }
        uint8_t *texels = stack->maps[i / 4].texels;
        if (texels)
            texels[4 * ((size_t)texel.y * size_px.x + texel.x) + i % 4] =
                (uint8_t)lrintf(255 * covers[i]);
    }
}

static wold_result pack(gpu_device *gpu, mask_stack *stack, texel_box box)
{
    const uvec2 size_px = packed_size(&stack->copies);
    for (uint32_t y = box.first[1]; y < box.end[1]; y++)
        for (uint32_t x = box.first[0]; x < box.end[0]; x++)
            pack_texel(stack, size_px, (uvec2){x, y});
    for (uint32_t i = 0; i < COUNT_OF(stack->maps); i++)
        if (stack->maps[i].texels)
            TRY(ground_map_upload(gpu, &stack->maps[i], box));
    return WOLD_OK;
}

wold_result mask_stack_make(gpu_device *gpu, mask_stack *stack, const mask_list *masks)
{
    const uvec2 size_px = packed_size(masks);
    stack->copies = (mask_list){.count = masks->count, .meaning = masks->meaning};
    for (uint32_t i = 0; i < masks->count; i++) {
        ground_map *map = &stack->maps[i / 4];
        if (!mask_copy(&stack->copies.at[i], &masks->at[i]) ||
            (masks->at[i].values && !map->texels && !ground_map_allocate(map, size_px)))
            return report_no_memory(&gpu->vk.log);
    }
    return pack(gpu, stack, (texel_box){{0, 0}, {size_px.x, size_px.y}});
}

void mask_stack_free(gpu_device *gpu, mask_stack *stack)
{
    for (uint32_t i = 0; i < stack->copies.count; i++)
        mask_free(&stack->copies.at[i]);
    for (uint32_t i = 0; i < COUNT_OF(stack->maps); i++)
        ground_map_free(gpu, &stack->maps[i]);
    *stack = (mask_stack){0};
}

bool mask_stack_fits(const mask_stack *stack, const mask_list *masks)
{
    bool fits = !stack->is_damaged && stack->copies.count == masks->count &&
                stack->copies.meaning == masks->meaning;
    for (uint32_t i = 0; fits && i < masks->count; i++)
        fits = masks_fit(&stack->copies.at[i], &masks->at[i]);
    return fits;
}

/* Those whose centres may lie within it. */
static texel_box texels_within(map_box box, uvec2 size_px)
{
    texel_box texels;
    for (int axis = 0; axis < 2; axis++) {
        const double size = axis ? size_px.y : size_px.x;
        texels.first[axis] = (uint32_t)clamp_double(box.low[axis] * size, 0, size - 1);
        texels.end[axis] = (uint32_t)clamp_double(box.high[axis] * size + 1, 1, size);
    }
    return texels;
}

wold_result mask_stack_patch(gpu_device *gpu, mask_stack *stack, const mask_list *masks,
                             const wold_heightfield_info *grid, vertex_set *touched)
{
    const uvec2 size_px = packed_size(masks);
    map_box all = {{1, 1}, {0, 0}};
    for (uint32_t i = 0; i < masks->count; i++) {
        const wold_mask *copy = &stack->copies.at[i];
        map_box own;
        if (!masks_differ(copy, &masks->at[i], &own))
            continue;
        memcpy((void *)copy->values, masks->at[i].values, (size_t)copy->width * copy->height);
        all = (map_box){{fmin(all.low[0], own.low[0]), fmin(all.low[1], own.low[1])},
                        {fmax(all.high[0], own.high[0]), fmax(all.high[1], own.high[1])}};
    }
    if (all.low[0] > all.high[0])
        return WOLD_OK;
    const texel_box texels = texels_within(all, size_px);
    if (grid)
        vertex_set_add(touched, grid_box_under(grid, map_box_of(texels, size_px)));
    const wold_result result = pack(gpu, stack, texels);
    stack->is_damaged = result != WOLD_OK;
    return result;
}

static bool texels_agree(const mask_stack *a, const mask_stack *b, size_t texel)
{
    for (uint32_t i = 0; i < a->copies.count; i++) {
        const uint8_t *first = a->maps[i / 4].texels;
        const uint8_t *second = b->maps[i / 4].texels;
        const size_t at = 4 * texel + i % 4;
        const uint8_t absent = a->copies.meaning == MASKS_ARE_PAINT ? 0 : 255;
        if ((first ? first[at] : absent) != (second ? second[at] : absent))
            return false;
    }
    return true;
}

void mask_stack_compare(const mask_stack *a, const mask_stack *b, const wold_heightfield_info *grid,
                        vertex_set *touched)
{
    const uvec2 first_px = packed_size(&a->copies);
    const uvec2 second_px = packed_size(&b->copies);
    const uvec2 size_px = first_px.x ? first_px : second_px;
    if (a->is_damaged || a->copies.count != b->copies.count ||
        (second_px.x && (second_px.x != size_px.x || second_px.y != size_px.y))) {
        vertex_set_add(touched, WHOLE_GRID);
        return;
    }
    for (uint32_t y = 0; y < size_px.y; y++) {
        texel_box run = {{0, y}, {size_px.x, y + 1}};
        const size_t row = (size_t)y * size_px.x;
        while (run.first[0] < run.end[0] && texels_agree(a, b, row + run.first[0]))
            run.first[0]++;
        while (run.first[0] < run.end[0] && texels_agree(a, b, row + run.end[0] - 1))
            run.end[0]--;
        if (run.first[0] < run.end[0])
            vertex_set_add(touched, grid_box_under(grid, map_box_of(run, size_px)));
    }
}
