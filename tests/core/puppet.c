#include "puppet.h"

static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

static puppet unrigged(uint32_t vertex_count, uint32_t index_count)
{
    return (puppet){.vertex_count = vertex_count,
                    .index_count = index_count,
                    .positions_m = zeroed(vertex_count, 3 * sizeof(float)),
                    .normals = zeroed(vertex_count, 3 * sizeof(float)),
                    .tangents = zeroed(vertex_count, 4 * sizeof(float)),
                    .uvs = zeroed(vertex_count, 2 * sizeof(float)),
                    .indices = zeroed(index_count, sizeof(uint32_t))};
}

puppet puppet_sheet(uint32_t cells, double side_m)
{
    const uint32_t across = cells + 1;
    puppet p = unrigged(across * across, 6 * cells * cells);
    uint32_t *next_index = p.indices;
    for (uint32_t i = 0; i < p.vertex_count; i++) {
        const uint32_t column = i % across, row = i / across;
        const double u = (double)column / cells, v = (double)row / cells;
        put_floats(p.positions_m + 3 * i, (dvec3){(u - 0.5) * side_m, (0.5 - v) * side_m, 0});
        p.normals[3 * i + 2] = p.tangents[4 * i] = p.tangents[4 * i + 3] = 1;
        p.uvs[2 * i] = (float)u;
        p.uvs[2 * i + 1] = (float)v;
        if (column == cells || row == cells)
            continue;
        const uint32_t corners[] = {i, i + across, i + 1, i + 1, i + across, i + across + 1};
        memcpy(next_index, corners, sizeof corners);
        next_index += COUNT_OF(corners);
    }
    return p;
}

void puppet_free(puppet *p)
{
    void *arrays[] = {p->positions_m,   p->normals,       p->tangents,
                      p->uvs,           p->colors,        p->indices,
                      p->joints,        p->weights,       p->morph_positions_m,
                      p->morph_normals, p->morph_tangents};
    for (uint32_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}

void puppet_rig(puppet *p, uint32_t influences, uint32_t joint_count)
{
    p->influences = influences;
    p->joint_count = joint_count;
    p->joints = zeroed(p->vertex_count, influences * sizeof *p->joints);
    p->weights = zeroed(p->vertex_count, influences * sizeof *p->weights);
    for (uint32_t i = 0; i < p->vertex_count; i++)
        p->weights[i * influences] = 1;
}

void puppet_rig_at_random(stage *s, puppet *p, uint32_t influences, uint32_t joint_count)
{
    puppet_rig(p, influences, joint_count);
    for (uint32_t i = 0; i < p->vertex_count * influences; i++) {
        p->joints[i] = (uint32_t)stage_random(s, 0, joint_count);
        p->weights[i] = (float)fmax(stage_random(s, -0.5, 2), 0);
    }
    p->joints[p->vertex_count / 2 * influences] = joint_count - 1;
}

dvec3 random_offset(stage *s, double reach)
{
    const stage_point p = stage_random_point(s, (stage_point){-reach, -reach, -reach},
                                             (stage_point){reach, reach, reach});
    return (dvec3){p.x, p.y, p.z};
}

static float *random_offsets(stage *s, size_t count, double reach)
{
    float *offsets = zeroed(count, 3 * sizeof *offsets);
    for (size_t i = 0; i < count; i++)
        put_floats(offsets + 3 * i, random_offset(s, reach));
    return offsets;
}

void puppet_morph_at_random(stage *s, puppet *p, uint32_t targets)
{
    const size_t count = (size_t)targets * p->vertex_count;
    p->morph_targets = targets;
    p->morph_positions_m = random_offsets(s, count, 0.05 / sqrt(targets));
    p->morph_normals = random_offsets(s, count, 0.3 / sqrt(targets));
    p->morph_tangents = random_offsets(s, count, 0.3 / sqrt(targets));
}

wold_mesh_desc puppet_desc(const puppet *p)
{
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.positions_m = p->positions_m;
    desc.normals = p->normals;
    desc.tangents = p->tangents;
    desc.uv0 = p->uvs;
    desc.colors = p->colors;
    desc.indices = p->indices;
    desc.vertex_count = p->vertex_count;
    desc.index_count = p->index_count;
    desc.joints = p->joints;
    desc.weights = p->weights;
    desc.morph_positions_m = p->morph_positions_m;
    desc.morph_normals = p->morph_normals;
    desc.morph_tangents = p->morph_tangents;
    desc.influences = p->influences;
    desc.morph_targets = p->morph_targets;
    return desc;
}

wold_mesh puppet_mesh(stage *s, const puppet *p)
{
    const wold_mesh_desc desc = puppet_desc(p);
    wold_mesh mesh;
    assert_ok(wold_mesh_create(s->renderer, &desc, &mesh));
    return mesh;
}

wold_transform turned_and_moved(dvec3 rotation_deg, dvec3 offset)
{
    float angles_deg[3];
    put_floats(angles_deg, rotation_deg);
    return wold_transform_make((const double[]){offset.x, offset.y, offset.z}, angles_deg, NULL);
}

wold_transform moved_by(dvec3 offset)
{
    return turned_and_moved((dvec3){0}, offset);
}

static dvec3 along_axes(const dvec3 axes[3], dvec3 v)
{
    return dvec3_add(dvec3_add(dvec3_scale(axes[0], v.x), dvec3_scale(axes[1], v.y)),
                     dvec3_scale(axes[2], v.z));
}

dvec3 transformed(const wold_transform *transform, dvec3 point)
{
    const float *basis = transform->basis;
    const dvec3 axes[] = {dvec3_of_floats(basis), dvec3_of_floats(basis + 3),
                          dvec3_of_floats(basis + 6)};
    return dvec3_add(dvec3_of(transform->position_m), along_axes(axes, point));
}

void pose_set_joint(pose *of, uint32_t joint, wold_transform transform)
{
    float *out = of->joints + FLOATS_PER_JOINT * joint;
    memcpy(out, transform.basis, sizeof transform.basis);
    put_floats(out + 9, dvec3_of(transform.position_m));
}

pose pose_of(const puppet *p, wold_transform common)
{
    pose made = {zeroed(p->joint_count, FLOATS_PER_JOINT * sizeof(float)),
                 zeroed(p->morph_targets, sizeof(float)), wold_pose_defaults()};
    made.desc.joints = p->joint_count ? made.joints : NULL;
    made.desc.joint_count = p->joint_count;
    made.desc.morph_weights = made.morph_weights;
    made.desc.morph_weight_count = p->morph_targets;
    for (uint32_t joint = 0; joint < p->joint_count; joint++)
        pose_set_joint(&made, joint, common);
    return made;
}

pose pose_at_random(stage *s, const puppet *p, double turn_deg)
{
    const dvec3 rotation_deg = random_offset(s, turn_deg);
    const wold_transform common = turned_and_moved(rotation_deg, random_offset(s, 0.2));
    pose made = pose_of(p, common);
    for (uint32_t joint = 0; joint < p->joint_count; joint++) {
        wold_transform own = moved_by(random_offset(s, 0.03));
        for (int i = 0; i < 9; i++)
            own.basis[i] += (float)stage_random(s, -0.04, 0.04);
        pose_set_joint(&made, joint, wold_transform_combine(&common, &own));
    }
    for (uint32_t target = 0; target < p->morph_targets; target++)
        made.morph_weights[target] = target % 3 == 2 ? 0 : (float)stage_random(s, -1, 1.5);
    return made;
}

void pose_free(pose *of)
{
    free(of->joints);
    free(of->morph_weights);
}

void puppet_carry(stage *s, const puppet *p, wold_instance instance, wold_transform common)
{
    pose carried = pose_of(p, common);
    assert_ok(wold_instance_pose(s->scene, instance, &carried.desc));
    pose_free(&carried);
}

static dvec3 morphed(const puppet *p, const wold_pose_desc *in, uint32_t vertex, const float *base,
                     const float *targets)
{
    dvec3 sum = dvec3_of_floats(base);
    for (size_t t = 0; targets && t < min_u32(p->morph_targets, in->morph_weight_count); t++)
        sum = dvec3_add(sum,
                        dvec3_scale(dvec3_of_floats(targets + 3 * (t * p->vertex_count + vertex)),
                                    in->morph_weights[t]));
    return sum;
}

/* Three axes and a translation. */
static void blend_joints(const puppet *p, const wold_pose_desc *in, uint32_t vertex, dvec3 out[4])
{
    static const dvec3 identity[4] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    memcpy(out, identity, sizeof identity);
    if (!in->joints || !p->influences)
        return;
    const float *weights = p->weights + vertex * p->influences;
    double total = 0;
    for (uint32_t i = 0; i < p->influences; i++)
        total += weights[i];
    memset(out, 0, sizeof identity);
    for (uint32_t i = 0; i < p->influences; i++) {
        const float *joint = in->joints + FLOATS_PER_JOINT * p->joints[vertex * p->influences + i];
        const double weight = total > 0 ? weights[i] / total : i == 0;
        for (int column = 0; column < 4; column++)
            out[column] =
                dvec3_add(out[column], dvec3_scale(dvec3_of_floats(joint + 3 * column), weight));
    }
}

puppet puppet_deformed(const puppet *p, const wold_pose_desc *in)
{
    puppet out = unrigged(p->vertex_count, p->index_count);
    memcpy(out.indices, p->indices, p->index_count * sizeof *p->indices);
    memcpy(out.uvs, p->uvs, p->vertex_count * (2 * sizeof *p->uvs));
    for (uint32_t i = 0; i < p->vertex_count; i++) {
        dvec3 m[4];
        blend_joints(p, in, i, m);
        /* Normals go by the inverse transpose, to which the cofactors are proportional. */
        const dvec3 cofactors[] = {dvec3_cross(m[1], m[2]), dvec3_cross(m[2], m[0]),
                                   dvec3_cross(m[0], m[1])};
        const dvec3 position = morphed(p, in, i, p->positions_m + 3 * i, p->morph_positions_m);
        const dvec3 normal = morphed(p, in, i, p->normals + 3 * i, p->morph_normals);
        const dvec3 tangent = morphed(p, in, i, p->tangents + 4 * i, p->morph_tangents);
        put_floats(out.positions_m + 3 * i, dvec3_add(along_axes(m, position), m[3]));
        put_floats(out.normals + 3 * i, dvec3_unit(along_axes(cofactors, normal)));
        put_floats(out.tangents + 4 * i, dvec3_unit(along_axes(m, tangent)));
        out.tangents[4 * i + 3] = p->tangents[4 * i + 3];
    }
    return out;
}
