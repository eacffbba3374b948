/* Up to a mask for each layer, packed at one size and four to an image. */
#ifndef WOLD_SCENE_MASK_STACK_H
#define WOLD_SCENE_MASK_STACK_H

#include "scene/ground_map.h"
#include "scene/masks.h"

typedef enum mask_meaning {
    MASKS_ARE_COVERS,
    MASKS_ARE_WEIGHTS, /* which become covers */
    MASKS_ARE_PAINT    /* a null one reads as 0 */
} mask_meaning;

typedef struct mask_list {
    wold_mask at[WOLD_MAX_GROUND_LAYERS];
    uint32_t count;
    mask_meaning meaning;
} mask_list;

/* Starts zeroed. */
typedef struct mask_stack {
    mask_list copies; /* of what it was made from, to find what a change touches */
    ground_map maps[WOLD_MAX_GROUND_LAYERS / 4]; /* no image if all four are null */
    bool is_damaged;                             /* a patch did not reach the device */
} mask_stack;

/* For a stack that is zeroed. Free it whether or not this succeeds. */
wold_result mask_stack_make(gpu_device *gpu, mask_stack *stack, const mask_list *masks);
void mask_stack_free(gpu_device *gpu, mask_stack *stack);

/* Whether the masks differ from its own in nothing but their values. */
bool mask_stack_fits(const mask_stack *stack, const mask_list *masks);

/* Takes on the values of masks that fit, and adds where it differs now to `touched`. Without a
 * grid that is left alone. */
wold_result mask_stack_patch(gpu_device *gpu, mask_stack *stack, const mask_list *masks,
                             const wold_heightfield_info *grid, vertex_set *touched);

/* Adds where two stacks read differently to `touched`. */
void mask_stack_compare(const mask_stack *a, const mask_stack *b, const wold_heightfield_info *grid,
                        vertex_set *touched);

float mask_stack_at(const mask_stack *stack, uint32_t layer, double u, double v);

#endif
