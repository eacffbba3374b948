/* Keeps a scene's probes up to date. A view of the scene's own draws their faces. */
#include "features/probes/probes.h"
#include "frame/frame.h"

enum {
    FACE_FOG_COLUMNS = 32,
    FACE_SHADOW_PX = 1024
};

static uint64_t hash_steps(uint64_t hash, double value, double step)
{
    const int64_t steps = llround(value / step);
    return hash_bytes(hash, &steps, sizeof steps);
}

/* Never 0. The sun and the moon count in steps, since a running clock always moves them. */
static uint64_t digest_of_light(const wold_scene *scene, const probe_entry *entry)
{
    const uint64_t edits = scene->lighting_edits + entry->lamp_edits;
    uint64_t hash = hash_bytes(HASH_START, &edits, sizeof edits);
    for (size_t i = 0; scene_has_atmosphere(scene) && i < SKY_BODIES; i++) {
        const dvec3 direction = scene->sky.bodies[i].direction;
        const double parts[] = {direction.x, direction.y, direction.z};
        for (size_t axis = 0; axis < 3; axis++)
            hash = hash_steps(hash, parts[axis], radians(0.25));
    }
    return hash | 1;
}

/* As `owner`, so that it needs no other pipelines, but with all that a small face cannot show off.
 */
static void set_up_camera(wold_view *camera, const wold_view *owner, const wold_probe_desc *probe,
                          uint32_t face)
{
    camera->size_px = (uvec2){probe->face_px, probe->face_px};
    camera->camera = probe_face_camera(probe, face);
    camera->quality = owner->quality;
    camera->quality.antialiasing = WOLD_ANTIALIASING_NONE;
    camera->quality.occlusion_culling = camera->quality.tile_binning = false;
    camera->quality.fog_columns = FACE_FOG_COLUMNS;
    camera->shadows = owner->shadows;
    camera->shadows.cascade_px = min_u32(owner->shadows.cascade_px, FACE_SHADOW_PX);
    camera->shadows.atlas_px = min_u32(owner->shadows.atlas_px, 2 * FACE_SHADOW_PX);
    camera->landscape = owner->landscape;
    camera->landscape.memory_mb = WOLD_MIN_TERRAIN_MEMORY_MB;
    camera->landscape.waits = true;
    camera->exposure = owner->exposure;
    camera->prepared = owner->prepared;
    camera->prepared.adopts = false;
    camera->indirect = (wold_indirect_desc){0};
    camera->first_person.hidden = true;
    camera->frame_count++;
    wold_view_reset(camera);
}

static void filter_into(const shot *s, graph_resource *panorama, const sampled_image *maps,
                        uint32_t halvings)
{
    graph_resource *borrowed = graph_borrow_to_fill(s->graph, &maps->image, maps->view);
    environment_prefilter_probe(s, panorama, borrowed, halvings);
    graph_give_back(s->graph, borrowed, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

static wold_result make_maps(gpu_device *gpu, uint32_t halvings, sampled_image *maps)
{
    const gpu_image_desc desc = environment_maps_desc(VK_FORMAT_R32G32B32A32_SFLOAT, halvings);
    TRY(gpu_image_create(gpu, &desc, &maps->image));
    return gpu_view_create(gpu, &maps->image, 0, 1, &maps->view);
}

static wold_result draw_face(const frame *owner, const wold_probe_desc *probe, probe_look *look)
{
    wold_view *camera = owner->view->scene->probes.camera;
    const uint32_t face = look->faces_drawn % PROBE_FACES;
    set_up_camera(camera, owner->view, probe, face);
    frame f = {.view = camera,
               .desc = owner->desc,
               .owner = owner,
               .first_sampler = owner->first_sampler,
               .size_px = camera->size_px};
    TRY(frame_prepare(&f));
    submission *entry = NULL;
    TRY(stats_begin(gpu_of(camera), &camera->stats, camera->frame_count, &entry));
    const rendering r = frame_render(&f, f.size_px, SAMPLE_AT_CENTER, DEPTH_FOR_ITSELF);
    graph_resource *panorama = probe_unfold(&r.shot, r.color, r.light.exposure);
    if (face + 1 == PROBE_FACES) {
        if (!look->maps.image.handle)
            TRY(make_maps(gpu_of(camera), probe_halvings(probe), &look->maps));
        filter_into(&r.shot, panorama, &look->maps, probe_halvings(probe));
    }
    return stats_submit(camera->graph, &camera->stats, entry);
}

/* While it looks, a probe lights its box by its own bounces so far, so that nothing lingers from
 * the light before. */
static wold_result go_on_looking(const frame *owner)
{
    wold_scene *scene = owner->view->scene;
    scene_probes *probes = &scene->probes;
    probe_look *look = &probes->look;
    const uint32_t index = look->probe.index;
    probe_entry *entry = probe_at(probes, index);
    if (!probes->camera)
        TRY(wold_view_create(scene, 1, 1, &probes->camera));
    probe_show(probes, index, &look->maps);
    const wold_result result = draw_face(owner, &entry->desc, look);
    const bool done = result == WOLD_OK && ++look->faces_drawn == PROBE_FACES * entry->desc.bounces;
    if (done) {
        const sampled_image old = entry->maps;
        entry->maps = look->maps;
        look->maps = old;
        entry->lit_by = look->lit_by;
        entry->looked_in = ++probes->looks;
    }
    if (result != WOLD_OK)
        graph_abandon(probes->camera->graph);
    if (done || result != WOLD_OK)
        probes_abandon_look(&scene->renderer->gpu, probes);
    probe_show(probes, index, &entry->maps);
    return result;
}

static void start_look(wold_scene *scene, uint32_t index)
{
    scene_probes *probes = &scene->probes;
    probes_abandon_look(&scene->renderer->gpu, probes);
    probes->look.probe = (wold_probe){index, pool_generation(&probes->set.objects, index)};
    probes->look.lit_by = digest_of_light(scene, probe_at(probes, index));
}

static bool is_in_view(const frame *f, const shot *s, uint32_t index)
{
    const scene_probes *probes = &f->view->scene->probes;
    const sphere_bounds bounds = probe_bounds(probes, index);
    const float range_m = probe_at(probes, index)->desc.range_m;
    return (range_m == 0 || dvec3_length(dvec3_subtract(bounds.center_m, s->eye_m)) <= range_m) &&
           shot_sees(s, bounds);
}

static bool is_stale(const wold_scene *scene, const probe_entry *entry)
{
    return entry->lit_by == 0 ||
           (entry->desc.follows_light && entry->lit_by != digest_of_light(scene, entry));
}

/* A still depends on the scene alone, not on what probes happened to see before. */
static void forget_all(wold_scene *scene)
{
    scene_probes *probes = &scene->probes;
    for (uint32_t i = 0; i < box_set_count(&probes->set); i++) {
        const uint32_t index = box_set_index_at(&probes->set, i);
        sampled_image_release(&scene->renderer->gpu, &probe_at(probes, index)->maps);
        probe_show(probes, index, &probe_at(probes, index)->maps);
    }
}

wold_result frame_update_probes(const frame *f)
{
    wold_scene *scene = f->view->scene;
    scene_probes *probes = &scene->probes;
    if (!box_set_count(&probes->set))
        return WOLD_OK;
    box_set_sort(&probes->set);
    if (f->still)
        forget_all(scene);
    const shot s = frame_shot(f, f->size_px, SAMPLE_AT_CENTER);
    uint32_t stalest = POOL_NO_SLOT;
    /* The largest first, since a room's probe sees what the one around it lights. */
    for (uint32_t i = box_set_count(&probes->set); i-- > 0;) {
        const uint32_t index = box_set_index_at(&probes->set, i);
        const probe_entry *entry = probe_at(probes, index);
        const bool is_empty = !entry->maps.image.handle;
        if (!(is_empty || is_stale(scene, entry)) || !is_in_view(f, &s, index))
            continue;
        /* A cut hides the wait. Otherwise it is only worth it if the picture would be black. */
        if (f->view->frames_in_epoch == 0 ||
            (is_empty && probe_is_near(probes, index, (sphere_bounds){s.eye_m, 0}))) {
            start_look(scene, index);
            while (probes->look.probe.generation)
                TRY(go_on_looking(f));
        } else if (stalest == POOL_NO_SLOT ||
                   entry->looked_in < probe_at(probes, stalest)->looked_in) {
            stalest = index;
        }
    }
    if (!probes->look.probe.generation && stalest != POOL_NO_SLOT)
        start_look(scene, stalest);
    return probes->look.probe.generation ? go_on_looking(f) : WOLD_OK;
}
