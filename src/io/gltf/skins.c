/* Reads the skins that are drawn, and each node's morph weights at rest, into the rig. */
#include <math.h>

#include "io/gltf/accessor.h"
#include "io/gltf/pose.h"

/* Outside this range a first joint is taken to be collapsed or broken, not in other units. */
#define LARGEST_SKIN_SCALE 1e6

static gltf_affine read_inverse_bind(const gltf_value *skin, const gltf_accessor *matrices,
                                     uint32_t joint)
{
    gltf_affine affine = gltf_affine_identity();
    float values[16];
    if (!matrices)
        return affine;
    if (!gltf_read_floats(matrices, joint, 16, values))
        gltf_fail(skin, WOLD_DIAGNOSTIC_BAD_VALUE,
                  "has an inverse bind matrix that is NaN or infinite, for joint %u", joint);
    for (int i = 0; i < 12; i++)
        affine.column[i / 3][i % 3] = values[i / 3 * 4 + i % 3];
    return affine;
}

static void read_skin(gltf_loader *loader, uint32_t index, gltf_list *joints)
{
    gltf_rig *rig = &loader->model->rig;
    const gltf_value item = gltf_item(&loader->root, "skins", index);
    gltf_require(&item, "joints");
    const uint32_t count = gltf_length(&item, "joints");
    if (count == 0)
        gltf_fail(&item, WOLD_DIAGNOSTIC_FILE_MALFORMED, "has no joints");
    if (count > WOLD_MAX_JOINTS)
        gltf_fail(&item, WOLD_DIAGNOSTIC_LIMIT, "has %u joints, and the limit is %d", count,
                  WOLD_MAX_JOINTS);
    rig->skins[index] = (gltf_skin){joints->count, count, 1};
    const gltf_accessor *matrices = gltf_open_accessor(&item, "inverseBindMatrices", 16, 16, count);
    for (uint32_t i = 0; i < count && gltf_ok(loader); i++) {
        const gltf_value element = gltf_element(&item, "joints", i);
        const gltf_joint joint = {read_inverse_bind(&item, matrices, i),
                                  gltf_as_index(&element, "nodes", rig->node_count)};
        gltf_joint *entry = gltf_list_add(loader, joints, sizeof *entry);
        if (entry)
            *entry = joint;
    }
}

static void measure_skin(const gltf_rig *rig, gltf_skin *skin)
{
    const gltf_affine first = gltf_joint_transform(rig, NULL, skin, 0);
    const double scale = cbrt(fabs(gltf_affine_determinant(&first)));
    if (scale > 1 / LARGEST_SKIN_SCALE && scale < LARGEST_SKIN_SCALE)
        skin->scale = (float)scale; /* as an instance will hold it */
}

void gltf_read_skins(gltf_loader *loader)
{
    wold_model *model = loader->model;
    gltf_rig *rig = &model->rig;
    gltf_list joints = {0};
    rig->skin_count = model->info.skin_count;
    rig->skins = gltf_keep(loader, rig->skin_count, sizeof *rig->skins);
    for (uint32_t i = 0; i < model->part_count && gltf_ok(loader); i++) {
        const uint32_t skin = rig->nodes[model->parts[i].node].skin;
        if (model->parts[i].skinned && rig->skins[skin].joint_count == 0)
            read_skin(loader, skin, &joints);
    }
    rig->joints = gltf_keep_list(loader, &joints, sizeof *rig->joints, &rig->joint_count);
    for (uint32_t i = 0; i < rig->skin_count && gltf_ok(loader); i++)
        if (rig->skins[i].joint_count > 0)
            measure_skin(rig, &rig->skins[i]);
}

static void read_weights(gltf_loader *loader, uint32_t index)
{
    const gltf_rig *rig = &loader->model->rig;
    const gltf_node *node = &rig->nodes[index];
    gltf_value owner = gltf_item(&loader->root, "nodes", index);
    if (!gltf_member(&owner, "weights").json)
        owner = gltf_item(&loader->root, "meshes", node->mesh);
    const uint32_t count = gltf_length(&owner, "weights");
    for (uint32_t i = 0; i < count && i < node->weight_count; i++) {
        const gltf_value element = gltf_element(&owner, "weights", i);
        const double weight = gltf_as_number(&element, 0);
        if (fabs(weight) > GLTF_LARGEST)
            gltf_fail(&element, WOLD_DIAGNOSTIC_BAD_VALUE, "is %g, which is too large", weight);
        rig->weights[node->first_weight + i] = (float)weight;
    }
}

void gltf_read_morph_weights(gltf_loader *loader)
{
    gltf_rig *rig = &loader->model->rig;
    for (uint32_t i = 0; i < rig->node_count && gltf_ok(loader); i++) {
        rig->nodes[i].first_weight = rig->weight_count;
        rig->weight_count += rig->nodes[i].weight_count;
        if (rig->weight_count > GLTF_MAX_MORPH_WEIGHTS)
            gltf_fail(&loader->root, WOLD_DIAGNOSTIC_LIMIT,
                      "the nodes together pass the limit of %d morph weights",
                      GLTF_MAX_MORPH_WEIGHTS);
    }
    rig->weights = gltf_keep(loader, rig->weight_count, sizeof *rig->weights);
    for (uint32_t i = 0; i < rig->node_count && gltf_ok(loader); i++)
        if (rig->nodes[i].weight_count > 0)
            read_weights(loader, i);
}
