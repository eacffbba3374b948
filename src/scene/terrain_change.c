/* Puts a new terrain in the place of a scene's, and keeps what the two have in common. */
#include "scene/scene.h"
#include "scene/terrain_build.h"

/* A terrain on its way into a scene, and what it will take over from the one that is there. */
typedef struct successor {
    scene_terrain made;
    mask_list masks, paints;
    bool keeps_heights, keeps_masks, keeps_paints, keeps_works;
} successor;

static bool works_look_alike(const scene_terrain *a, const scene_terrain *b)
{
    const earthwork_grid *first = heightfield_earthworks(a->field);
    const earthwork_grid *second = heightfield_earthworks(b->field);
    bool alike =
        a->look.layer_count == b->look.layer_count && first->work_count == second->work_count;
    for (uint32_t i = 0; alike && i < first->work_count; i++)
        alike = same_bytes(&first->works[i], &second->works[i], offsetof(earthwork, layer)) &&
                first->works[i].layer == second->works[i].layer;
    return alike;
}

/* It leaves the scene as it is. Free `next->made` if it fails. */
static wold_result prepare(const wold_scene *scene, const wold_terrain_desc *given, bool keeps,
                           successor *next)
{
    wold_renderer *renderer = scene->renderer;
    const scene_terrain *old = &scene->terrain;
    wold_terrain_desc desc = wold_terrain_defaults();
    TRY(desc_overlay(&renderer->log, &desc, sizeof desc, given));
    if (!desc.heightfield)
        return WOLD_OK;
    TRY(terrain_build(renderer, &desc, &next->made, &next->masks, &next->paints));
    next->keeps_heights = keeps && heightfield_shares_heights(old->field, desc.heightfield);
    next->keeps_masks = keeps && mask_stack_fits(&old->masks, &next->masks);
    next->keeps_paints = keeps && mask_stack_fits(&old->paints, &next->paints);
    next->keeps_works = next->keeps_heights && works_look_alike(old, &next->made);
    if (keeps && !next->keeps_heights)
        TRY(scatters_check_ground(scene, terrain_info(&next->made)));
    if (!next->keeps_masks)
        TRY(mask_stack_make(&renderer->gpu, &next->made.masks, &next->masks));
    if (!next->keeps_paints)
        TRY(mask_stack_make(&renderer->gpu, &next->made.paints, &next->paints));
    return next->keeps_works ? WOLD_OK : terrain_upload_earthworks(renderer, &next->made);
}

static void take_over(scene_terrain *old, successor *next)
{
    scene_terrain *made = &next->made;
    if (next->keeps_masks) {
        made->masks = old->masks;
        old->masks = (mask_stack){0};
    }
    if (next->keeps_paints) {
        made->paints = old->paints;
        old->paints = (mask_stack){0};
    }
    if (next->keeps_works) {
        made->works = old->works;
        made->work_lists = old->work_lists;
        old->works = old->work_lists = (gpu_buffer){0};
    }
    for (uint32_t i = 0; i < COUNT_OF(made->look.masks); i++) {
        made->look.masks[i] = ground_map_index(&made->masks.maps[i]);
        made->look.paints[i] = ground_map_index(&made->paints.maps[i]);
    }
    if (made->field)
        terrain_place_earthworks(made);
}

static void install(wold_scene *scene, successor *next, bool has_moved)
{
    scene_terrain *old = &scene->terrain;
    next->made.version = old->version + (has_moved || next->made.curvature != old->curvature);
    next->made.generation = old->generation + !next->keeps_heights;
    if (has_moved && next->made.field != old->field)
        casters_note_all(&scene->casters);
    if (next->made.field)
        scene->casters.lowest_y_m =
            fmin(scene->casters.lowest_y_m,
                 terrain_info(&next->made)->low_m - (scene->mud ? scene->mud->deepest_m : 0));
    take_over(old, next);
    terrain_free(scene->renderer, old);
    *old = next->made;
}

wold_result terrain_set(wold_scene *scene, const wold_terrain_desc *desc)
{
    successor next = {0};
    const wold_result result = prepare(scene, desc, false, &next);
    if (result != WOLD_OK) {
        terrain_free(scene->renderer, &next.made);
        return result;
    }
    if (next.made.field != scene->terrain.field)
        scatters_destroy_all(scene);
    scatters_forget_ground(scene);
    install(scene, &next, true);
    return WOLD_OK;
}

static bool rules_agree(const GroundLook *a, const GroundLook *b)
{
    bool agree = a->layer_count == b->layer_count;
    for (uint32_t i = 0; agree && i < a->layer_count; i++)
        agree = same_bytes(&a->layers[i], &b->layers[i], offsetof(GroundLayer, color));
    return agree;
}

static void find_changes(const scene_terrain *old, const successor *next, terrain_changes *changes)
{
    const scene_terrain *made = &next->made;
    if (!next->keeps_heights) {
        vertex_set_add(&changes->field.moved, WHOLE_GRID);
        return;
    }
    heightfield_compare(old->field, made->field, &changes->field);
    if (!rules_agree(&old->look, &made->look))
        vertex_set_add(&changes->covered, WHOLE_GRID);
    if (!next->keeps_masks)
        mask_stack_compare(&old->masks, &made->masks, terrain_info(made), &changes->covered);
    if (!next->keeps_paints)
        mask_stack_compare(&old->paints, &made->paints, terrain_info(made), &changes->covered);
}

static wold_result patch_stack(wold_scene *scene, mask_stack *stack, const mask_list *masks,
                               terrain_changes *changes)
{
    return mask_stack_patch(&scene->renderer->gpu, stack, masks, terrain_info(&scene->terrain),
                            &changes->covered);
}

wold_result terrain_change(wold_scene *scene, const wold_terrain_desc *desc,
                           terrain_changes *changes)
{
    successor next = {0};
    wold_result result = prepare(scene, desc, true, &next);
    if (result != WOLD_OK) {
        terrain_free(scene->renderer, &next.made);
        return result;
    }
    if (!next.made.field)
        scatters_destroy_all(scene);
    if (!next.keeps_heights)
        scatters_forget_ground(scene);
    find_changes(&scene->terrain, &next, changes);
    install(scene, &next, !vertex_set_is_empty(&changes->field.moved));
    if (next.keeps_masks)
        result = patch_stack(scene, &scene->terrain.masks, &next.masks, changes);
    if (next.keeps_paints && result == WOLD_OK)
        result = patch_stack(scene, &scene->terrain.paints, &next.paints, changes);
    if (result == WOLD_OK)
        return scatters_follow_ground(scene, changes);
    scatters_forget_ground(scene);
    return result;
}
