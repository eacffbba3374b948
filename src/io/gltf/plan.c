/* Turns the meshes that scenes draw into parts, looks and plans for geometry. */
#include "io/gltf/plan.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "io/gltf/accessor.h"

typedef struct planner {
    gltf_loader *loader;
    gltf_list parts, looks;
    json_t *known_poses; /* the first node that draws a mesh with some skin and weights */
    json_t *known_plans;
    uint64_t vertex_total, index_total, morph_total;
} planner;

/* The key is the JSON of all that the result depends on. Takes over `key`. */
static uint32_t intern_json(gltf_loader *loader, json_t *table, json_t *key, uint32_t next)
{
    char *text = json_dumps(key, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(key);
    if (!text)
        gltf_out_of_memory(loader);
    const uint32_t index = text ? gltf_intern(loader, table, text, next) : next;
    free(text);
    return index;
}

static void count_geometry(planner *plans, uint64_t vertex_count, uint64_t index_count)
{
    plans->vertex_total += vertex_count;
    plans->index_total += index_count;
    if (plans->vertex_total > GLTF_MAX_VERTICES || plans->index_total > GLTF_MAX_INDICES)
        gltf_fail(&plans->loader->root, WOLD_DIAGNOSTIC_LIMIT,
                  "the meshes together pass the limit of %d vertices or %d indices",
                  GLTF_MAX_VERTICES, GLTF_MAX_INDICES);
}

/* Only those that the indices name are read. */
static uint32_t most_vertices(const gltf_plan *plan, uint32_t vertex_count)
{
    return vertex_count < plan->element_count ? vertex_count : plan->element_count;
}

static void count_towards_limits(planner *plans, const gltf_value *primitive, const gltf_plan *plan,
                                 uint32_t vertex_count)
{
    const uint64_t index_count = (uint64_t)gltf_shape_count(plan->mode, plan->element_count) *
                                 gltf_corners(gltf_topology(plan->mode));
    if (vertex_count > WOLD_MAX_MESH_VERTICES || index_count > WOLD_MAX_MESH_INDICES)
        gltf_fail(primitive, WOLD_DIAGNOSTIC_LIMIT,
                  "has %u vertices and %" PRIu64 " indices, and the limits are %d and %d",
                  vertex_count, index_count, WOLD_MAX_MESH_VERTICES, WOLD_MAX_MESH_INDICES);
    count_geometry(plans, most_vertices(plan, vertex_count), index_count);
    plans->morph_total += (uint64_t)most_vertices(plan, vertex_count) * plan->target_count;
    if (plans->morph_total > GLTF_MAX_MORPH_VERTICES)
        gltf_fail(primitive, WOLD_DIAGNOSTIC_LIMIT,
                  "takes the meshes past the limit of %d vertices times morph targets",
                  GLTF_MAX_MORPH_VERTICES);
}

/* Primitives that read the same accessors in the same way share one geometry. */
static uint32_t share_plan(planner *plans, const gltf_value *primitive, const gltf_plan *plan,
                           uint32_t vertex_count)
{
    gltf_loader *loader = plans->loader;
    const bool morphs = plan->target_count > 0;
    json_t *key = json_pack(
        "[O?O?O?ibIIIIffffIII]", gltf_member(primitive, "attributes").json,
        gltf_member(primitive, "indices").json,
        gltf_extension(primitive, "KHR_draco_mesh_compression").json, (int)plan->mode, plan->decals,
        (json_int_t)plan->skinned, (json_int_t)plan->uv_sets[0], (json_int_t)plan->uv_sets[1],
        (json_int_t)plan->tangent_slot, plan->tangent_uv[0][0], plan->tangent_uv[0][1],
        plan->tangent_uv[1][0], plan->tangent_uv[1][1], morphs ? (json_int_t)plan->mesh : -1,
        morphs ? (json_int_t)plan->primitive : -1, morphs ? (json_int_t)plan->paint_node : -1);
    const uint32_t index = intern_json(loader, plans->known_plans, key, loader->plans.count);
    if (index == loader->plans.count) {
        count_towards_limits(plans, primitive, plan, vertex_count);
        gltf_plan *entry = gltf_list_add(loader, &loader->plans, sizeof *entry);
        if (entry)
            *entry = *plan;
    }
    return index;
}

/* Tangents follow the map as it is shown, so that its bumps turn and mirror with it. */
static void plan_tangents(const wold_map *map, gltf_plan *plan)
{
    const double angle = map->rotation_deg / GLTF_DEGREES_PER_RADIAN;
    /* Without a turn only the signs matter, and more primitives can share a geometry. */
    const double scale_u = angle == 0 ? copysignf(1, map->scale[0]) : map->scale[0];
    const double scale_v = angle == 0 ? copysignf(1, map->scale[1]) : map->scale[1];
    const double rows[2][2] = {{cos(angle) * scale_u, sin(angle) * scale_v},
                               {-sin(angle) * scale_u, cos(angle) * scale_v}};
    plan->tangent_slot = map->uv_set;
    memcpy(plan->tangent_uv, rows, sizeof rows);
}

/* Null if the material needs none. Anisotropy's map has the plain transform if it is absent. */
static const wold_map *map_with_tangents(const gltf_material *material)
{
    if (material->textures[GLTF_MAP_NORMAL] != GLTF_NONE)
        return &material->desc.normal_map;
    if (material->textures[GLTF_MAP_CLEARCOAT_NORMAL] != GLTF_NONE)
        return &material->desc.clearcoat_normal_map;
    return material->desc.anisotropy > 0 ? &material->desc.anisotropy_map : NULL;
}

/* The look of a primitive with the material that `owner` names. */
static gltf_look plan_look(planner *plans, const gltf_value *primitive, const gltf_value *owner,
                           gltf_plan plan, uint32_t vertex_count)
{
    const wold_model *model = plans->loader->model;
    gltf_look look = {.variant = GLTF_NONE, .material = gltf_index(owner, "material", "materials")};
    if (look.material == GLTF_NONE)
        look.material = model->info.material_count;
    const gltf_material *material = &model->materials[look.material];
    const gltf_value attributes = gltf_member(primitive, "attributes");
    memcpy(plan.uv_sets, material->uv_sets, sizeof plan.uv_sets);
    plan.decals = material->is_decal && gltf_topology(plan.mode) == WOLD_TRIANGLES;
    plan.tangent_slot = GLTF_NONE;
    const wold_map *map = map_with_tangents(material);
    if (map && !plan.decals && !gltf_member(&attributes, "TANGENT").json)
        plan_tangents(map, &plan);
    look.geometry = share_plan(plans, primitive, &plan, vertex_count);
    return look;
}

static void add_look(planner *plans, gltf_look look)
{
    if (plans->looks.count == GLTF_MAX_PRIMITIVES)
        gltf_fail(&plans->loader->root, WOLD_DIAGNOSTIC_LIMIT,
                  "the meshes pass the limit of %d primitives, counting each pose and variant",
                  GLTF_MAX_PRIMITIVES);
    gltf_look *entry = gltf_list_add(plans->loader, &plans->looks, sizeof *entry);
    if (entry)
        *entry = look;
}

static void plan_variants(planner *plans, const gltf_value *primitive, const gltf_plan *plan,
                          uint32_t vertex_count)
{
    gltf_loader *loader = plans->loader;
    const gltf_value extension = gltf_extension(primitive, "KHR_materials_variants");
    for (uint32_t i = 0; i < gltf_length(&extension, "mappings") && gltf_ok(loader); i++) {
        const gltf_value mapping = gltf_item(&extension, "mappings", i);
        gltf_require(&mapping, "material");
        gltf_look look = plan_look(plans, primitive, &mapping, *plan, vertex_count);
        for (uint32_t j = 0; j < gltf_length(&mapping, "variants") && gltf_ok(loader); j++) {
            const gltf_value variant = gltf_element(&mapping, "variants", j);
            look.variant = gltf_as_index(&variant, "variants", loader->model->info.variant_count);
            add_look(plans, look);
        }
    }
}

static bool morphs_paint(const gltf_value *target)
{
    for (void *at = json_object_iter(target->json); at;
         at = json_object_iter_next(target->json, at)) {
        const char *name = json_object_iter_key(at);
        if (strstr(name, "TEXCOORD_") == name || strstr(name, "COLOR_") == name)
            return true;
    }
    return false;
}

static void plan_deformation(const gltf_value *primitive, uint32_t index, gltf_plan *plan)
{
    gltf_node *node = &primitive->loader->model->rig.nodes[index];
    const gltf_value attributes = gltf_member(primitive, "attributes");
    plan->skinned = node->skin != GLTF_NONE && gltf_member(&attributes, "JOINTS_0").json &&
                    gltf_member(&attributes, "WEIGHTS_0").json;
    plan->target_count = gltf_length(primitive, "targets");
    if (plan->target_count > WOLD_MAX_MORPH_TARGETS)
        gltf_fail(primitive, WOLD_DIAGNOSTIC_LIMIT, "has %u morph targets, and the limit is %d",
                  plan->target_count, WOLD_MAX_MORPH_TARGETS);
    if (plan->target_count > node->weight_count)
        node->weight_count = plan->target_count;
    plan->paint_node = GLTF_NONE;
    for (uint32_t i = 0; i < plan->target_count; i++) {
        const gltf_value target = gltf_item(primitive, "targets", i);
        if (morphs_paint(&target))
            plan->paint_node = index;
    }
}

static void plan_primitive(planner *plans, const gltf_value *primitive, uint32_t node,
                           gltf_plan plan)
{
    gltf_loader *loader = plans->loader;
    gltf_require(primitive, "attributes");
    const gltf_value attributes = gltf_object(primitive, "attributes");
    const uint32_t positions = gltf_index(&attributes, "POSITION", "accessors");
    const uint32_t indices = gltf_index(primitive, "indices", "accessors");
    const uint64_t mode = gltf_whole(primitive, "mode", GLTF_TRIANGLES);
    if (mode > GLTF_TRIANGLE_FAN)
        gltf_fail(primitive, WOLD_DIAGNOSTIC_BAD_VALUE, "has the mode %" PRIu64 ", not 0 to 6",
                  mode);
    if (positions == GLTF_NONE)
        gltf_warn(primitive, WOLD_DIAGNOSTIC_INPUT_IGNORED, "has no POSITION, and is left out");
    if (positions == GLTF_NONE || !gltf_ok(loader))
        return;

    const uint32_t vertex_count = loader->accessors[positions].count;
    plan.mode = (gltf_mode)mode;
    plan.element_count = indices != GLTF_NONE ? loader->accessors[indices].count : vertex_count;
    const uint32_t corners = gltf_corners(gltf_topology(plan.mode));
    const bool is_list = plan.mode == GLTF_LINES || plan.mode == GLTF_TRIANGLES;
    if (plan.element_count < corners || (is_list && plan.element_count % corners != 0))
        gltf_warn(primitive, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                  "has %u %s, which leaves a shape incomplete; that one is left out",
                  plan.element_count, indices != GLTF_NONE ? "indices" : "vertices");
    if (plan.element_count < corners)
        return;
    plan_deformation(primitive, node, &plan);
    if (plan.skinned || plan.target_count > 0) /* its positions at rest are kept too */
        count_geometry(plans, most_vertices(&plan, vertex_count), 0);

    const uint32_t first_look = plans->looks.count;
    add_look(plans, plan_look(plans, primitive, primitive, plan, vertex_count));
    plan_variants(plans, primitive, &plan, vertex_count);
    gltf_part *part = gltf_list_add(loader, &plans->parts, sizeof *part);
    if (part)
        *part =
            (gltf_part){first_look, plans->looks.count - first_look, node, .skinned = plan.skinned};
}

static void plan_node(planner *plans, uint32_t index)
{
    gltf_loader *loader = plans->loader;
    gltf_node *node = &loader->model->rig.nodes[index];
    const gltf_value item = gltf_item(&loader->root, "nodes", index);
    json_t *weights = gltf_member(&item, "weights").json;
    json_t *key = json_pack("[IIO?]", (json_int_t)node->mesh, (json_int_t)node->skin, weights);
    const uint32_t first = intern_json(loader, plans->known_poses, key, index);
    if (first != index) {
        node->first_part = loader->model->rig.nodes[first].first_part;
        node->part_count = loader->model->rig.nodes[first].part_count;
        node->weight_count = loader->model->rig.nodes[first].weight_count;
        return;
    }
    const gltf_value mesh = gltf_item(&loader->root, "meshes", node->mesh);
    gltf_require(&mesh, "primitives");
    gltf_plan plan = {.mesh = node->mesh};
    node->first_part = plans->parts.count;
    for (; plan.primitive < gltf_length(&mesh, "primitives") && gltf_ok(loader); plan.primitive++) {
        const gltf_value primitive = gltf_item(&mesh, "primitives", plan.primitive);
        plan_primitive(plans, &primitive, index, plan);
    }
    node->part_count = plans->parts.count - node->first_part;
}

void gltf_plan_meshes(gltf_loader *loader)
{
    wold_model *model = loader->model;
    bool *in_scene = gltf_scratch(loader, model->info.node_count, sizeof *in_scene);
    if (!in_scene)
        return;
    for (uint32_t scene = 0; scene < model->info.scene_count; scene++) {
        const uint32_t *nodes = loader->scene_nodes[scene].items;
        for (uint32_t i = 0; i < loader->scene_nodes[scene].count; i++)
            in_scene[nodes[i]] = true;
    }
    planner plans = {.loader = loader, .known_poses = json_object(), .known_plans = json_object()};
    for (uint32_t i = 0; i < model->info.node_count && gltf_ok(loader); i++)
        if (in_scene[i] && model->rig.nodes[i].mesh != GLTF_NONE)
            plan_node(&plans, i);
    json_decref(plans.known_poses);
    json_decref(plans.known_plans);
    model->parts = plans.parts.items;
    model->part_count = plans.parts.count;
    model->looks = plans.looks.items;
    model->look_count = plans.looks.count;
}
