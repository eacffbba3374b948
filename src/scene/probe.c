#include "scene/scene.h"

enum {
    FINEST_FACE_PX = 256
};

uint32_t probe_halvings(const wold_probe_desc *desc)
{
    return floor_log2(FINEST_FACE_PX / desc->face_px);
}

static wold_result read_probe(const wold_scene *scene, const wold_probe_desc *given,
                              wold_probe_desc *desc, Box *box)
{
    *desc = wold_probe_defaults();
    TRY(desc_overlay(&scene->renderer->log, desc, sizeof *desc, given));
    checker check = {&scene->renderer->log, desc->label, WOLD_OK};
    *box = box_of(&check, &desc->transform);
    check_floats(&check, "offset_m", desc->offset_m, 3, -1e6, 1e6);
    check_range(&check, "blend_m", desc->blend_m, 0, 1e6);
    check_range(&check, "range_m", desc->range_m, 0, 1e9);
    check_that(&check, desc->face_px == 64 || desc->face_px == 128 || desc->face_px == 256,
               "face_px must be 64, 128 or 256");
    check_range(&check, "bounces", desc->bounces, 1, WOLD_MAX_PROBE_BOUNCES);
    desc->label = NULL;
    return check.result;
}

static wold_result check_handle(const wold_scene *scene, wold_probe probe)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    return pool_find(&scene->probes.set.objects, probe.index, probe.generation)
               ? WOLD_OK
               : report_stale(&scene->renderer->log, NULL, "probe");
}

sphere_bounds probe_bounds(const scene_probes *probes, uint32_t index)
{
    const Probe *row = gpu_table_at(&probes->set.rows, index);
    return (sphere_bounds){position_of(row->box.place), box_radius_m(&row->box) + 4 * row->blend_m};
}

bool probe_is_near(const scene_probes *probes, uint32_t index, sphere_bounds other)
{
    const sphere_bounds own = probe_bounds(probes, index);
    return dvec3_length(dvec3_subtract(own.center_m, other.center_m)) <=
           own.radius_m + other.radius_m;
}

void probes_note_lamp(scene_probes *probes, sphere_bounds reach)
{
    for (uint32_t index = 0; index < probes->set.objects.slots.count; index++)
        if (pool_is_used(&probes->set.objects, index) && probe_is_near(probes, index, reach))
            probe_at(probes, index)->lamp_edits++;
}

void probe_show(scene_probes *probes, uint32_t index, const sampled_image *maps)
{
    ((Probe *)gpu_table_edit(&probes->set.rows, index))->image = maps->view.sampled_index;
}

void probes_abandon_look(gpu_device *gpu, scene_probes *probes)
{
    sampled_image_release(gpu, &probes->look.maps);
    probes->look = (probe_look){0};
}

static void stop_looking_at(wold_scene *scene, uint32_t index)
{
    if (scene->probes.look.probe.index == index)
        probes_abandon_look(&scene->renderer->gpu, &scene->probes);
}

/* It shows what it saw before until it has looked again, unless that has another layout. */
static void write_probe(wold_scene *scene, uint32_t index, const wold_probe_desc *desc, Box box)
{
    probe_entry *entry = probe_at(&scene->probes, index);
    if (entry->desc.face_px != desc->face_px)
        sampled_image_release(&scene->renderer->gpu, &entry->maps);
    entry->desc = *desc;
    entry->lit_by = 0;
    stop_looking_at(scene, index);

    dvec3 eye_m = dvec3_of(desc->transform.position_m);
    for (size_t i = 0; i < 3; i++)
        eye_m = dvec3_add(
            eye_m, dvec3_scale(dvec3_unit(dvec3_of_vec3(box.half_axes_m[i])), desc->offset_m[i]));
    /* A surface that lies exactly on the box must still count as inside. */
    const float blend_m = fmaxf(desc->blend_m, (float)(1e-3 * box_radius_m(&box)));
    *(Probe *)gpu_table_edit(&scene->probes.set.rows, index) =
        (Probe){box,
                place_of(eye_m),
                blend_m,
                entry->maps.view.sampled_index,
                probe_halvings(desc),
                desc->ambient};
    const vec3 *axes = box.half_axes_m;
    box_set_rank(&scene->probes.set, index,
                 fabs(dvec3_dot(dvec3_cross(dvec3_of_vec3(axes[0]), dvec3_of_vec3(axes[1])),
                                dvec3_of_vec3(axes[2]))));
}

wold_result wold_probe_create(wold_scene *scene, const wold_probe_desc *desc, wold_probe *probe)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_probe unwanted;
    probe = probe ? probe : &unwanted;
    *probe = (wold_probe){0};
    wold_probe_desc full;
    Box box;
    TRY(read_probe(scene, desc, &full, &box));
    if (box_set_count(&scene->probes.set) >= WOLD_MAX_PROBES)
        return report_error(&scene->renderer->log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "a scene holds at most %d probes", WOLD_MAX_PROBES);
    if (!box_set_add(&scene->probes.set, &probe->index, &probe->generation))
        return report_no_memory(&scene->renderer->log);
    write_probe(scene, probe->index, &full, box);
    return WOLD_OK;
}

wold_result wold_probe_set(wold_scene *scene, wold_probe probe, const wold_probe_desc *desc)
{
    TRY(check_handle(scene, probe));
    wold_probe_desc full;
    Box box;
    TRY(read_probe(scene, desc, &full, &box));
    write_probe(scene, probe.index, &full, box);
    return WOLD_OK;
}

wold_result wold_probe_destroy(wold_scene *scene, wold_probe probe)
{
    TRY(check_handle(scene, probe));
    stop_looking_at(scene, probe.index);
    sampled_image_release(&scene->renderer->gpu, &probe_at(&scene->probes, probe.index)->maps);
    box_set_remove(&scene->probes.set, probe.index);
    return WOLD_OK;
}

void probes_free(gpu_device *gpu, scene_probes *probes)
{
    probes_abandon_look(gpu, probes);
    for (uint32_t index = 0; index < probes->set.objects.slots.count; index++)
        if (pool_is_used(&probes->set.objects, index))
            sampled_image_release(gpu, &probe_at(probes, index)->maps);
    box_set_free(gpu, &probes->set);
}
