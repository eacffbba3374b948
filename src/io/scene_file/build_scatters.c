/* From an open scene file's scatters to a scene's. One that looks the same as before keeps its
 * meshes and its impostor. */
#include "io/scene_file/builder.h"

static wold_result scatter_shape(builder *build, const scene_scatter *scatter,
                                 wold_material material, wold_scatter *made)
{
    const scene_object *object = &scatter->object;
    wold_plant_part part = {.transform = object->transform, .material = material};
    part.transform.position_m[1] = -scene_measure_box(build->file, object, &part.transform).min[1];
    IO_TRY(builder_get_shape(build, object, &part.mesh));
    wold_scatter_desc desc = scatter->desc;
    desc.parts = &part;
    desc.part_count = 1;
    return wold_scatter_create(build->scene, &desc, made);
}

static wold_result scatter_model(builder *build, const scene_scatter *scatter,
                                 wold_material material, wold_scatter *made)
{
    wold_prefab *prefab;
    IO_TRY(builder_get_prefab(build, &scatter->object, &prefab));
    wold_plant_desc plant = wold_plant_defaults();
    plant.material = material;
    plant.scene = scatter->object.scene;
    plant.variant = scatter->object.variant;
    plant.translucency = scatter->translucency;
    return wold_prefab_scatter(prefab, build->scene, &plant, &scatter->desc, made);
}

static digest digest_look(const wold_scene_file *file, const scene_scatter *scatter)
{
    const scene_object *object = &scatter->object;
    const double choices[] = {object->settings->shape, object->scene, object->variant,
                              scatter->translucency};
    const digest sum = DIGEST_ADD(DIGEST_ADD(DIGEST_START, choices), object->transform.basis);
    return digest_material(digest_address(sum, scene_model_of(file, object)), file, object);
}

static digest digest_rules(digest sum, const scene_scatter *scatter)
{
    wold_scatter_desc desc = scatter->desc;
    desc.label = NULL;
    return DIGEST_ADD(sum, desc);
}

digest digest_plants(const wold_scene_file *file)
{
    digest sum = file->scatter_count ? digest_ground(file) : DIGEST_START;
    for (uint32_t i = 0; i < file->scatter_count; i++) {
        const digest look = digest_look(file, &file->scatters[i]);
        sum = digest_rules(DIGEST_ADD(sum, look), &file->scatters[i]);
    }
    return sum;
}

/* On another grid, the earlier rules could ask for too many plants. */
static bool have_same_grid(const wold_scene_file *a, const wold_scene_file *b)
{
    if (!a->terrain.field || !b->terrain.field)
        return false;
    double areas_m[2][4];
    ground_area(a->terrain.field, areas_m[0]);
    ground_area(b->terrain.field, areas_m[1]);
    return DIGEST_ADD(DIGEST_START, areas_m[0]) == DIGEST_ADD(DIGEST_START, areas_m[1]);
}

wold_result builder_keep_scatters(builder *build)
{
    const wold_scene_file *file = build->file, *was = build->before->file;
    const uint32_t count = have_same_grid(file, was) ? file->scatter_count : 0;
    wold_scatter *kept = build->playback->scatters;
    digest looks[WOLD_MAX_SCATTERS];
    for (uint32_t i = 0; i < count; i++)
        looks[i] = digest_look(file, &file->scatters[i]);
    for (uint32_t j = 0; j < was->scatter_count; j++) {
        const digest look = digest_look(was, &was->scatters[j]);
        uint32_t i = 0;
        while (i < count && (looks[i] != look || !IS_NONE(kept[i])))
            i++;
        if (i == count) {
            IO_TRY(wold_scatter_destroy(build->scene, build->before->scatters[j]));
            continue;
        }
        kept[i] = build->before->scatters[j];
        build->earlier_scatters[i] = j;
    }
    return WOLD_OK;
}

static wold_result set_scatter(builder *build, uint32_t index)
{
    const scene_scatter *scatter = &build->file->scatters[index];
    wold_scatter *made = &build->playback->scatters[index];
    if (!IS_NONE(*made)) {
        const scene_scatter *was = &build->before->file->scatters[build->earlier_scatters[index]];
        return digest_rules(DIGEST_START, was) == digest_rules(DIGEST_START, scatter)
                   ? WOLD_OK
                   : wold_scatter_change(build->scene, *made, &scatter->desc);
    }
    wold_material material;
    IO_TRY(builder_get_material(build, &scatter->object, &material));
    return scatter->object.model == SCENE_NONE ? scatter_shape(build, scatter, material, made)
                                               : scatter_model(build, scatter, material, made);
}

wold_result builder_set_scatters(builder *build)
{
    const wold_scene_file *file = build->file;
    for (uint32_t i = 0; i < file->scatter_count; i++) {
        build->share = 0.6 + 0.35 * i / file->scatter_count;
        IO_TRY(progress_report(build->progress, build->share, "scattering",
                               file->scatters[i].desc.label));
        IO_TRY(set_scatter(build, i));
    }
    return WOLD_OK;
}
