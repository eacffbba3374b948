/* Lists each scene's instances: every part of every node, times EXT_mesh_gpu_instancing. */
#include <inttypes.h>

#include "io/gltf/accessor.h"
#include "io/gltf/pose.h"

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

static void to_transform(const gltf_value *item, const gltf_affine *affine,
                         wold_transform *transform)
{
    if (!gltf_affine_to_transform(affine, transform))
        gltf_fail(item, WOLD_DIAGNOSTIC_BAD_VALUE,
                  "is scaled too much, or lies beyond the limit of %g m", WOLD_MAX_POSITION_M);
}

static bool are_placed(const copies *all)
{
    return all->translations || all->rotations || all->scales;
}

/* Its index in the rig, or GLTF_NONE if it stands where its node does. */
static uint32_t add_copy(const gltf_value *item, const copies *all, uint32_t copy)
{
    if (!are_placed(all))
        return GLTF_NONE;
    gltf_rig *rig = &item->loader->model->rig;
    gltf_trs trs = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    read_vector(item, all->translations, copy, trs.translation);
    read_vector(item, all->rotations, copy, trs.rotation);
    read_vector(item, all->scales, copy, trs.scale);
    const gltf_affine affine = gltf_affine_compose(&trs);
    to_transform(item, &affine, &rig->copies[rig->copy_count]);
    return rig->copy_count++;
}

static void add_draws(gltf_loader *loader, gltf_scene *scene, uint32_t index)
{
    const gltf_node *node = &loader->model->rig.nodes[index];
    if (node->part_count == 0)
        return;
    const gltf_value item = gltf_item(&loader->root, "nodes", index);
    const copies all = open_copies(&item);
    const gltf_value mesh = gltf_item(&loader->root, "meshes", node->mesh);
    const bool casts = gltf_extra_flag(&item, "shadows", gltf_extra_flag(&mesh, "shadows", true));
    if (all.count > 0)
        scene->groups[scene->info.object_count++] =
            (gltf_group){index, scene->info.instance_count, all.count * node->part_count};
    for (uint32_t i = 0; i < all.count && gltf_ok(loader); i++) {
        const uint32_t copy = add_copy(&item, &all, i);
        for (uint32_t part = node->first_part; part < node->first_part + node->part_count; part++) {
            gltf_draw *draw = &scene->draws[scene->info.instance_count++];
            *draw = (gltf_draw){.part = part, .node = index, .copy = copy, .shadowless = !casts};
            draw->skinned = loader->model->parts[part].skinned;
            const gltf_affine world = gltf_draw_transform(&loader->model->rig, NULL, draw);
            to_transform(&item, &world, &draw->transform);
        }
    }
}

static bool is_decal(const wold_model *model, const gltf_draw *draw)
{
    return model->materials[model->looks[model->parts[draw->part].first_look].material].is_decal;
}

static bool has_surface(const wold_model *model, const gltf_group *group, const gltf_draw *draws)
{
    for (uint32_t i = 0; i < group->draw_count; i++)
        if (!is_decal(model, &draws[group->first_draw + i]))
            return true;
    return false;
}

/* A decal finds its surface by an equal transform, which only a shared node keeps for certain. */
static void warn_of_lone_decals(gltf_loader *loader, const gltf_scene *scene)
{
    for (uint32_t i = 0; i < scene->info.object_count && gltf_ok(loader); i++) {
        if (has_surface(loader->model, &scene->groups[i], scene->draws))
            continue;
        const gltf_value item = gltf_item(&loader->root, "nodes", scene->groups[i].node);
        gltf_warn(&item, WOLD_DIAGNOSTIC_AMBIGUOUS,
                  "has decals alone, which show only on a mesh with the very same transform: join "
                  "them to the mesh that they lie on");
    }
}

typedef struct tally {
    uint64_t draws, groups, copies;
} tally;

static void count_scene(gltf_loader *loader, uint32_t scene, tally *sum)
{
    const uint32_t *nodes = loader->scene_nodes[scene].items;
    for (uint32_t i = 0; i < loader->scene_nodes[scene].count && sum->draws <= UINT32_MAX; i++) {
        const uint32_t part_count = loader->model->rig.nodes[nodes[i]].part_count;
        if (part_count == 0)
            continue;
        const gltf_value item = gltf_item(&loader->root, "nodes", nodes[i]);
        const copies all = open_copies(&item);
        sum->draws += (uint64_t)part_count * all.count;
        sum->groups++;
        sum->copies += are_placed(&all) ? all.count : 0;
    }
}

void gltf_place_meshes(gltf_loader *loader)
{
    wold_model *model = loader->model;
    tally total = {0};
    for (uint32_t scene = 0; scene < model->info.scene_count && gltf_ok(loader); scene++) {
        count_scene(loader, scene, &total);
        if (total.draws > WOLD_MAX_INSTANCES)
            gltf_fail(&loader->root, WOLD_DIAGNOSTIC_LIMIT,
                      "the scenes hold at least %" PRIu64 " instances, and the limit is %d",
                      total.draws, WOLD_MAX_INSTANCES);
    }
    model->rig.copies = gltf_keep(loader, (size_t)total.copies, sizeof *model->rig.copies);
    for (uint32_t scene = 0; scene < model->info.scene_count && gltf_ok(loader); scene++) {
        const uint32_t *nodes = loader->scene_nodes[scene].items;
        tally own = {0};
        count_scene(loader, scene, &own);
        model->scenes[scene].draws = gltf_keep(loader, (size_t)own.draws, sizeof(gltf_draw));
        model->scenes[scene].groups = gltf_keep(loader, (size_t)own.groups, sizeof(gltf_group));
        for (uint32_t i = 0; i < loader->scene_nodes[scene].count && gltf_ok(loader); i++)
            add_draws(loader, &model->scenes[scene], nodes[i]);
        warn_of_lone_decals(loader, &model->scenes[scene]);
    }
}
