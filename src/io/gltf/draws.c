/* Lists each scene's instances: every part of every node, times EXT_mesh_gpu_instancing. */
#include <inttypes.h>

#include "io/gltf/accessor.h"

typedef struct copies {
    const gltf_accessor *translations, *rotations, *scales;
    uint32_t count;
} copies;

static copies open_copies(const gltf_value *item)
{
    const gltf_value extension = gltf_extension(item, "EXT_mesh_gpu_instancing");
    const gltf_value attributes = gltf_object(&extension, "attributes");
    /* Any attribute gives the count, even one of the application's own. */
    const char *first_name = json_object_iter_key(json_object_iter(attributes.json));
    const gltf_accessor *first =
        first_name ? gltf_open_accessor(&attributes, first_name, 1, 16, 0) : NULL;
    copies result = {.count = first ? first->count : 1};
    result.translations = gltf_open_accessor(&attributes, "TRANSLATION", 3, 3, result.count);
    result.rotations = gltf_open_accessor(&attributes, "ROTATION", 4, 4, result.count);
    result.scales = gltf_open_accessor(&attributes, "SCALE", 3, 3, result.count);
    return result;
}

static void read_vector(const gltf_value *item, const gltf_accessor *accessor, uint32_t copy,
                        double *vector)
{
    float values[4];
    if (!accessor)
        return;
    if (!gltf_read_floats(accessor, copy, accessor->width, values))
        gltf_fail(item, WOLD_DIAGNOSTIC_BAD_VALUE,
                  "has a NaN or infinite transform for instance %u", copy);
    for (uint32_t i = 0; i < accessor->width; i++)
        vector[i] = values[i];
}

static gltf_affine copy_transform(const gltf_value *item, const copies *all, uint32_t copy)
{
    double translation[4] = {0}, rotation[4] = {0, 0, 0, 1}, scale[4] = {1, 1, 1};
    read_vector(item, all->translations, copy, translation);
    read_vector(item, all->rotations, copy, rotation);
    read_vector(item, all->scales, copy, scale);
    return gltf_affine_compose(translation, rotation, scale);
}

/* A skinned mesh follows its joints alone: its own node's transform does not apply. */
static gltf_affine part_transform(const gltf_loader *loader, const gltf_node *node, uint32_t part,
                                  const gltf_affine *copy)
{
    if (!loader->model->parts[part].skinned)
        return gltf_affine_multiply(&node->world, copy);
    gltf_affine origin = gltf_affine_identity();
    memcpy(origin.column[3], loader->skins[node->skin].origin_m, sizeof origin.column[3]);
    return gltf_affine_multiply(copy, &origin);
}

static void add_draws(gltf_loader *loader, gltf_scene *scene, uint32_t index)
{
    const gltf_node *node = &loader->model->nodes[index];
    if (node->part_count == 0)
        return;
    const gltf_value item = gltf_item(&loader->root, "nodes", index);
    const copies all = open_copies(&item);
    const gltf_value mesh = gltf_item(&loader->root, "meshes", node->mesh);
    const bool casts = gltf_extra_flag(&item, "shadows", gltf_extra_flag(&mesh, "shadows", true));
    scene->info.object_count += all.count > 0;
    for (uint32_t copy = 0; copy < all.count && gltf_ok(loader); copy++) {
        const gltf_affine local = copy_transform(&item, &all, copy);
        for (uint32_t part = node->first_part; part < node->first_part + node->part_count; part++) {
            gltf_draw *draw = &scene->draws[scene->info.instance_count++];
            *draw = (gltf_draw){.part = part, .node = index, .shadowless = !casts};
            const gltf_affine world = part_transform(loader, node, part, &local);
            if (!gltf_affine_to_transform(&world, &draw->transform))
                gltf_fail(&item, WOLD_DIAGNOSTIC_BAD_VALUE,
                          "is scaled too much, or lies beyond the limit of %g m",
                          WOLD_MAX_POSITION_M);
        }
    }
}

static uint64_t count_draws(gltf_loader *loader, uint32_t scene)
{
    const uint32_t *nodes = loader->scene_nodes[scene].items;
    uint64_t count = 0;
    for (uint32_t i = 0; i < loader->scene_nodes[scene].count && count <= UINT32_MAX; i++) {
        const uint32_t part_count = loader->model->nodes[nodes[i]].part_count;
        if (part_count == 0)
            continue;
        const gltf_value item = gltf_item(&loader->root, "nodes", nodes[i]);
        count += (uint64_t)part_count * open_copies(&item).count;
    }
    return count;
}

void gltf_place_meshes(gltf_loader *loader)
{
    wold_model *model = loader->model;
    uint64_t total = 0;
    for (uint32_t scene = 0; scene < model->info.scene_count && gltf_ok(loader); scene++) {
        total += count_draws(loader, scene);
        if (total > WOLD_MAX_INSTANCES)
            gltf_fail(&loader->root, WOLD_DIAGNOSTIC_LIMIT,
                      "the scenes hold at least %" PRIu64 " instances, and the limit is %d", total,
                      WOLD_MAX_INSTANCES);
    }
    for (uint32_t scene = 0; scene < model->info.scene_count && gltf_ok(loader); scene++) {
        const uint32_t *nodes = loader->scene_nodes[scene].items;
        model->scenes[scene].draws =
            gltf_keep(loader, (size_t)count_draws(loader, scene), sizeof(gltf_draw));
        for (uint32_t i = 0; i < loader->scene_nodes[scene].count && gltf_ok(loader); i++)
            add_draws(loader, &model->scenes[scene], nodes[i]);
    }
}
