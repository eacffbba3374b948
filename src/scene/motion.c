#include "scene/motion.h"

#include "scene/scene.h"

_Static_assert(WOLD_MAX_INSTANCES < 1 << (32 - INSTANCE_STANCE_SHIFT), "a row must fit the flags");

void motion_free(gpu_device *gpu, scene_motion *motion)
{
    array_free(&motion->moved);
    gpu_table_free(gpu, &motion->before);
}

void motion_next_frame(wold_scene *scene)
{
    scene_motion *motion = &scene->motion;
    for (uint32_t i = 0; i < motion->moved.count; i++) {
        /* A plant has another use for the top bits. */
        Instance *row = instance_edit(scene, *(const uint32_t *)array_at(&motion->moved, i));
        row->flags &= ~(row->flags & INSTANCE_PLANT ? INSTANCE_MOVED : INSTANCE_MOTION_BITS);
    }
    meadow_next_frame(scene);
    motion->moved.count = 0;
    motion->shown = false;
    motion->frame++;
}

void motion_expect_change(wold_scene *scene)
{
    if (scene->motion.shown)
        motion_next_frame(scene);
}

/* Without memory it has no motion, which only blurs it for a frame. */
void motion_add(wold_scene *scene, uint32_t instance, const Instance *before, uint32_t flags)
{
    scene_motion *motion = &scene->motion;
    const uint32_t row = motion->moved.count;
    if (instance_entry_at(scene, instance)->created_in >= motion->frame)
        return;
    if (!(instance_at(scene, instance)->flags & INSTANCE_MOVED)) {
        const bool plant = instance_at(scene, instance)->flags & INSTANCE_PLANT;
        if (plant && row > UINT32_MAX >> LAYER_STANCE_SHIFT)
            return;
        if (!gpu_table_reserve(&motion->before, row + 1) || !array_reserve(&motion->moved, row + 1))
            return;
        *(uint32_t *)array_push(&motion->moved) = instance;
        *(Stance *)gpu_table_edit(&motion->before, row) =
            (Stance){before->place, {before->axes[0], before->axes[1], before->axes[2]}};
        flags |= INSTANCE_MOVED | (plant ? 0 : row << INSTANCE_STANCE_SHIFT);
        if (plant)
            instance_edit(scene, instance)->layers = LAYER_PLANTS | row << LAYER_STANCE_SHIFT;
    }
    instance_edit(scene, instance)->flags |= flags;
}
