/* The node tree, and which nodes each scene holds. Nothing recurses, so depth has no limit. */
#include <stdlib.h>

#include "io/gltf/loader.h"

static void read_transform(const gltf_value *item, gltf_node *node)
{
    node->trs = (gltf_trs){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    gltf_numbers(item, "translation", 3, node->trs.translation);
    gltf_numbers(item, "rotation", 4, node->trs.rotation);
    gltf_numbers(item, "scale", 3, node->trs.scale);
    node->local = gltf_affine_compose(&node->trs);
    gltf_normalize_rotation(node->trs.rotation);
    double matrix[16] = {0};
    if (!gltf_numbers(item, "matrix", 16, matrix))
        return;
    for (int column = 0; column < 4; column++)
        memcpy(node->local.column[column], &matrix[4 * column], 3 * sizeof(double));
    node->trs = gltf_affine_decompose(&node->local);
}

static void read_node(const gltf_value *item, uint32_t light_count, gltf_node *node)
{
    node->parent = node->first_child = node->next_sibling = GLTF_NONE;
    node->mesh = gltf_index(item, "mesh", "meshes");
    node->skin = gltf_index(item, "skin", "skins");
    node->camera = gltf_index(item, "camera", "cameras");
    const gltf_value extension = gltf_extension(item, "KHR_lights_punctual");
    const gltf_value light = gltf_member(&extension, "light");
    node->light = gltf_as_index(&light, "lights", light_count);
    read_transform(item, node);
}

static void adopt_children(gltf_loader *loader, uint32_t parent)
{
    gltf_node *nodes = loader->model->rig.nodes;
    const gltf_value item = gltf_item(&loader->root, "nodes", parent);
    for (uint32_t i = gltf_length(&item, "children"); i-- > 0;) {
        const gltf_value element = gltf_element(&item, "children", i);
        const uint32_t child = gltf_as_index(&element, "nodes", loader->model->info.node_count);
        if (child == GLTF_NONE || nodes[child].parent == parent)
            continue;
        if (nodes[child].parent != GLTF_NONE) {
            gltf_fail(&loader->root, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                      "nodes[%u] is a child of both nodes[%u] and nodes[%u], but nodes must form a "
                      "tree, without cycles or shared children",
                      child, nodes[child].parent, parent);
            return;
        }
        nodes[child].parent = parent;
        nodes[child].next_sibling = nodes[parent].first_child;
        nodes[parent].first_child = child;
    }
}

/* The node after `node` in a walk of the tree under `top` that visits parents first. */
static uint32_t next_in_tree(const gltf_node *nodes, uint32_t node, uint32_t top, bool descend)
{
    if (descend && nodes[node].first_child != GLTF_NONE)
        return nodes[node].first_child;
    while (node != top && nodes[node].next_sibling == GLTF_NONE)
        node = nodes[node].parent;
    return node == top ? GLTF_NONE : nodes[node].next_sibling;
}

static void compute_world_transforms(gltf_loader *loader)
{
    gltf_node *nodes = loader->model->rig.nodes;
    const uint32_t count = loader->model->info.node_count;
    bool *reached = gltf_scratch(loader, count, sizeof *reached);
    if (!reached)
        return;
    uint32_t *order = loader->model->rig.parents_first;
    for (uint32_t top = 0; top < count; top++) {
        if (nodes[top].parent != GLTF_NONE)
            continue;
        for (uint32_t i = top; i != GLTF_NONE; i = next_in_tree(nodes, i, top, true)) {
            nodes[i].world =
                i == top ? nodes[i].local
                         : gltf_affine_multiply(&nodes[nodes[i].parent].world, &nodes[i].local);
            reached[i] = true;
            *order++ = i;
        }
    }
    /* What no root reaches is in a cycle or hangs from one. Enough steps upwards end inside it. */
    uint32_t lost = 0;
    while (lost < count && reached[lost])
        lost++;
    if (lost == count)
        return;
    for (uint32_t step = 0; step < count; step++)
        lost = nodes[lost].parent;
    gltf_fail(&loader->root, WOLD_DIAGNOSTIC_FILE_MALFORMED,
              "nodes[%u] is its own ancestor: the nodes form a cycle", lost);
}

void gltf_read_nodes(gltf_loader *loader)
{
    wold_model *model = loader->model;
    const gltf_value lights = gltf_extension(&loader->root, "KHR_lights_punctual");
    const uint32_t light_count = gltf_length(&lights, "lights");
    gltf_rig *rig = &model->rig;
    rig->node_count = model->info.node_count;
    rig->nodes = gltf_keep(loader, rig->node_count, sizeof *rig->nodes);
    rig->parents_first = gltf_keep(loader, rig->node_count, sizeof *rig->parents_first);
    model->node_names = gltf_keep(loader, rig->node_count, sizeof *model->node_names);
    for (uint32_t i = 0; i < model->info.node_count && gltf_ok(loader); i++) {
        const gltf_value item = gltf_item(&loader->root, "nodes", i);
        model->node_names[i] = gltf_keep_text(loader, gltf_text(&item, "name", ""));
        read_node(&item, light_count, &rig->nodes[i]);
    }
    for (uint32_t i = 0; i < model->info.node_count && gltf_ok(loader); i++)
        adopt_children(loader, i);
    compute_world_transforms(loader);
}

typedef struct scene_reader {
    gltf_loader *loader;
    uint32_t *last_scene; /* for each node, 1 + the last scene that took it */
    uint64_t total;
} scene_reader;

/* A node that the scene lists again, or beside its parent, is taken once. */
static void take_tree(scene_reader *reader, uint32_t scene, uint32_t top)
{
    gltf_loader *loader = reader->loader;
    for (uint32_t node = top; node != GLTF_NONE && gltf_ok(loader);) {
        const bool is_new = reader->last_scene[node] != scene + 1;
        uint32_t *entry =
            is_new ? gltf_list_add(loader, &loader->scene_nodes[scene], sizeof *entry) : NULL;
        if (entry)
            *entry = node;
        reader->last_scene[node] = scene + 1;
        if (++reader->total > WOLD_MAX_INSTANCES)
            gltf_fail(&loader->root, WOLD_DIAGNOSTIC_LIMIT,
                      "the scenes together hold more than the limit of %d nodes",
                      WOLD_MAX_INSTANCES);
        node = next_in_tree(loader->model->rig.nodes, node, top, is_new);
    }
}

static int compare_indices(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void read_scene(scene_reader *reader, uint32_t scene)
{
    gltf_loader *loader = reader->loader;
    const wold_model *model = loader->model;
    const gltf_value item = gltf_item(&loader->root, "scenes", scene);
    wold_model_scene *info = &model->scenes[scene].info;
    info->struct_size = sizeof *info;
    info->name = gltf_keep_text(loader, gltf_text(&item, "name", ""));
    for (uint32_t i = 0, count = gltf_length(&item, "nodes"); i < count; i++) {
        const gltf_value element = gltf_element(&item, "nodes", i);
        take_tree(reader, scene, gltf_as_index(&element, "nodes", model->info.node_count));
    }
    for (uint32_t i = 0; !item.json && i < model->info.node_count; i++)
        if (model->rig.nodes[i].parent == GLTF_NONE)
            take_tree(reader, scene, i);
    const gltf_list *nodes = &loader->scene_nodes[scene];
    if (nodes->count > 0)
        qsort(nodes->items, nodes->count, sizeof(uint32_t), compare_indices);
}

void gltf_read_scenes(gltf_loader *loader)
{
    wold_model *model = loader->model;
    const uint32_t count = gltf_length(&loader->root, "scenes");
    const uint32_t chosen = count > 0 ? gltf_index(&loader->root, "scene", "scenes") : GLTF_NONE;
    model->info.scene_count = count > 0 ? count : 1;
    model->info.default_scene = chosen != GLTF_NONE ? chosen : 0;
    model->scenes = gltf_keep(loader, model->info.scene_count, sizeof *model->scenes);
    loader->scene_nodes = gltf_scratch(loader, model->info.scene_count, sizeof(gltf_list));
    scene_reader reader = {loader, gltf_scratch(loader, model->info.node_count, sizeof(uint32_t)),
                           0};
    for (uint32_t i = 0; i < model->info.scene_count && gltf_ok(loader); i++)
        read_scene(&reader, i);
}
