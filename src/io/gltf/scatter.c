/* Turns a prefab into the parts of a plant. */
#include <math.h>
#include <stdlib.h>

#include "io/common/desc.h"
#include "io/gltf/prefab.h"

/* Where a blended texture is cut. */
#define CUTOFF 0.5F

typedef struct planting {
    wold_prefab *prefab;
    wold_plant_desc desc;
    wold_plant_part parts[WOLD_MAX_PLANT_PARTS];
    uint32_t sources[WOLD_MAX_PLANT_PARTS]; /* of each part's material, in the prefab */
    bool owns_material[WOLD_MAX_PLANT_PARTS];
    uint32_t part_count;
} planting;

static wold_result read_desc(const wold_prefab *prefab, const wold_plant_desc *given,
                             wold_plant_desc *desc)
{
    *desc = wold_plant_defaults();
    IO_TRY(io_overlay_desc(&prefab->to, desc, given, "wold_plant_defaults"));
    IO_TRY(gltf_check_choices(prefab, &desc->scene, desc->variant, desc->emission_scale));
    if (!(desc->translucency >= 0 && desc->translucency <= 1))
        return IO_FAIL(&prefab->to, WOLD_DIAGNOSTIC_BAD_VALUE, "translucency must be from 0 to 1");
    return gltf_check_transform(&prefab->to, &desc->transform);
}

/* The mips of a blended texture fade, so under an alpha test its leaves would thin out. */
static wold_result cut_out(const wold_prefab *prefab, gltf_cut_out *copy, wold_texture *texture)
{
    if (copy->pixels) {
        wold_texture_desc desc = wold_texture_defaults();
        desc.label = prefab->to.label;
        desc.pixels = copy->pixels;
        desc.width = copy->width;
        desc.height = copy->height;
        desc.alpha_mode = WOLD_ALPHA_MASK;
        desc.alpha_cutoff = CUTOFF;
        desc.compression = prefab->compress_textures ? WOLD_COMPRESS_RGBA : WOLD_COMPRESS_NOTHING;
        IO_TRY(wold_texture_create(prefab->renderer, &desc, &copy->texture));
        free(copy->pixels);
        copy->pixels = NULL;
    }
    if (copy->texture.generation != 0)
        *texture = copy->texture;
    return WOLD_OK;
}

static wold_result make_material(const planting *work, uint32_t source, wold_material *material)
{
    const wold_prefab *prefab = work->prefab;
    wold_material_desc desc = prefab->materials[source].desc;
    const uint32_t texture = prefab->materials[source].color_texture;
    desc.transmission = 0; /* plants are not sorted */
    if (desc.alpha_mode == WOLD_ALPHA_BLEND) {
        desc.alpha_mode = WOLD_ALPHA_MASK;
        desc.alpha_cutoff = desc.base_color[3] > 0 ? CUTOFF * desc.base_color[3] : 1;
        if (texture != GLTF_NONE)
            IO_TRY(cut_out(prefab, &prefab->cut_outs[texture], &desc.base_color_map.texture));
    }
    if (desc.alpha_mode == WOLD_ALPHA_MASK && desc.translucency == 0)
        desc.translucency = work->desc.translucency;
    for (int i = 0; i < 3; i++)
        desc.emissive_nits[i] *= work->desc.emission_scale;
    return wold_material_create(prefab->renderer, &desc, material);
}

static wold_result choose_material(planting *work, uint32_t source)
{
    const uint32_t index = work->part_count;
    wold_material *material = &work->parts[index].material;
    work->sources[index] = source;
    *material = work->desc.material;
    for (uint32_t i = 0; i < index; i++)
        if (work->sources[i] == source)
            *material = work->parts[i].material;
    if (material->index != 0 || material->generation != 0)
        return WOLD_OK;
    IO_TRY(make_material(work, source, material));
    work->owns_material[index] = true;
    return WOLD_OK;
}

wold_transform gltf_rest_transform(const gltf_rig *rig, const gltf_draw *draw)
{
    wold_transform transform = draw->transform;
    if (draw->skinned) {
        const gltf_skin *skin = &rig->skins[rig->nodes[draw->node].skin];
        const gltf_affine copy = gltf_copy_of(rig, draw);
        const gltf_affine joint = gltf_joint_transform(rig, NULL, skin, 0);
        const gltf_affine placed = gltf_affine_multiply(&copy, &joint);
        gltf_affine_to_transform(&placed, &transform);
    }
    return transform;
}

/* A model that was exported from a row of others keeps its place in that row. Every copy would
 * stand as far from its own ground, in the air or under a hill. */
bool gltf_find_plant_shift(const wold_model_scene *box, wold_transform *shift)
{
    double size_m = 0, gaps_m[3];
    for (int i = 0; i < 3; i++) {
        size_m = fmax(size_m, box->max_m[i] - box->min_m[i]);
        gaps_m[i] = fmax(box->min_m[i], -box->max_m[i]);
    }
    *shift = wold_transform_identity();
    if (fmax(gaps_m[0], gaps_m[2]) <= size_m)
        return false;
    shift->position_m[0] = -(box->min_m[0] + box->max_m[0]) / 2;
    shift->position_m[1] = gaps_m[1] > size_m ? -box->min_m[1] : 0;
    shift->position_m[2] = -(box->min_m[2] + box->max_m[2]) / 2;
    return true;
}

static void find_foot(const io_reporter *to, const wold_model_scene *box, wold_transform *transform)
{
    const double *given_m = transform->position_m;
    wold_transform shift;
    if (given_m[0] != 0 || given_m[1] != 0 || given_m[2] != 0 ||
        !gltf_find_plant_shift(box, &shift))
        return;
    *transform = wold_transform_combine(transform, &shift);
    io_note(to, WOLD_DIAGNOSTIC_AMBIGUOUS,
            "the model stands %.4g m to one side of its origin, so it is scattered by its middle",
            hypot(shift.position_m[0], shift.position_m[2]));
}

static wold_result gather_parts(planting *work)
{
    const wold_prefab *prefab = work->prefab;
    const gltf_scene *scene = &prefab->scenes[work->desc.scene];
    find_foot(&prefab->to, &scene->info, &work->desc.transform);
    for (uint32_t i = 0; i < scene->info.instance_count; i++) {
        const gltf_draw *draw = &scene->draws[i];
        const gltf_look *look = gltf_choose_look(prefab, draw->part, work->desc.variant);
        if (!prefab->are_surfaces[look->geometry])
            continue;
        if (work->part_count == WOLD_MAX_PLANT_PARTS)
            return IO_FAIL(&prefab->to, WOLD_DIAGNOSTIC_LIMIT,
                           "the model draws %u primitives, and one that is scattered may have %d: "
                           "join those that share a material",
                           scene->info.instance_count, WOLD_MAX_PLANT_PARTS);
        wold_plant_part *part = &work->parts[work->part_count];
        const wold_transform at_rest = gltf_rest_transform(&prefab->rig, draw);
        part->transform = wold_transform_combine(&work->desc.transform, &at_rest);
        part->mesh = prefab->meshes[look->geometry];
        IO_TRY(choose_material(work, look->material));
        work->part_count++;
    }
    if (work->part_count == 0)
        return IO_FAIL(&prefab->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "the model has no triangles to scatter");
    return WOLD_OK;
}

wold_result wold_prefab_scatter(wold_prefab *prefab, wold_scene *scene,
                                const wold_plant_desc *plant, const wold_scatter_desc *desc,
                                wold_scatter *scatter)
{
    if (!prefab)
        return WOLD_ERROR_INVALID;
    if (scatter)
        *scatter = (wold_scatter){0, 0};
    IO_TRY(gltf_check_scene(prefab, scene));
    planting work = {.prefab = prefab};
    wold_scatter_desc rules = wold_scatter_defaults();
    IO_TRY(read_desc(prefab, plant, &work.desc));
    IO_TRY(io_overlay_desc(&prefab->to, &rules, desc, "wold_scatter_defaults"));
    wold_result result = gather_parts(&work);
    if (result == WOLD_OK) {
        rules.label = rules.label ? rules.label : prefab->to.label;
        rules.parts = work.parts;
        rules.part_count = work.part_count;
        result = wold_scatter_create(scene, &rules, scatter);
    }
    for (uint32_t i = 0; i < work.part_count; i++)
        if (work.owns_material[i]) /* the scatter keeps it alive */
            wold_material_destroy(prefab->renderer, work.parts[i].material);
    return result;
}
