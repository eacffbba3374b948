#version 460
// Makes a record for each meshlet of each merged instance, and empties those that cannot be seen.
#include "features/cull/common.glsl"

VisibleItem owner_of(uint record)
{
    uint low = 0U;
    uint high = COUNTS.merged_instances;
    while (high - low > 1U) {
        uint middle = (low + high) / 2U;
        bool at_or_after = args.visible.at[middle].first_record <= record;
        low = at_or_after ? middle : low;
        high = at_or_after ? high : middle;
    }
    return args.visible.at[low];
}

// Which side of a plane the eye is on survives any affine map, so the eye goes to the mesh's own
// coordinates, where the cone is exact under any scale or shear. `side` is -1 for back faces.
bool faces_away(Instance instance, Meshlet meshlet, float side)
{
    vec4 cone = unpackSnorm4x8(meshlet.cone);
    float scale = abs(instance.signed_scale);
    mat3 basis = basis_of(instance) / scale;
    if (args.enabled == 0U || cone.w >= 1.0 || (instance.flags & INSTANCE_SWAYS) != 0U ||
        !(abs(determinant(basis)) > 1e-4))
        return false;
    if (view.orthographic != 0U)
        return side * dot(normalize(inverse(basis) * view.forward), cone.xyz) > cone.w;
    // The planet's curve tips it away, which is as if the eye were lower.
    vec3 origin_m = relative_to_eye(instance.place);
    origin_m.y += drop_m(origin_m.xz + (basis_of(instance) * meshlet.center_m).xz);
    vec3 from_eye = meshlet.center_m + inverse(basis) * origin_m / scale;
    return side * dot(from_eye, cone.xyz) > cone.w * length(from_eye) + meshlet.radius_m;
}

// Whether this part is to draw a meshlet of a mesh that is not posed.
bool is_due(uint item, vec4 sphere)
{
    if (is_hidden_now(sphere))
        return false;
    if (args.part != CULL_EARLY && !is_partly_done(item))
        return true;
    // Both parts ask here, so that they get the same answer.
    bool hidden = was_hidden(sphere);
    if (args.part == CULL_EARLY && hidden)
        args.states.at[item] = ITEM_PARTLY_DONE;
    return hidden == (args.part == CULL_LATE);
}

void test_meshlet(uint record)
{
    VisibleItem owner = owner_of(record);
    Instance instance = view.instances.at[draw_instance(owner.draw_word)];
    Mesh mesh = view.meshes.at[instance.mesh];
    Lod lod = lod_of(mesh, draw_level(owner.draw_word));
    uint index = lod.first_meshlet + record - owner.first_record;
    uint next_level = uint(record - owner.first_record >= lod.meshlet_count);
    Meshlet meshlet = meshlet_of(mesh, index);

    uint flags = view.materials.at[instance.material].flags;
    float side = (owner.draw_word & DRAW_BACK_FACES) != 0U ? -1.0 : 1.0;
    if ((flags & (MATERIAL_DOUBLE_SIDED | MATERIAL_BLENDED)) == MATERIAL_DOUBLE_SIDED)
        side = 0.0;
    vec4 sphere = sphere_of(instance, meshlet.center_m, meshlet.radius_m);
    bool seen =
        mesh.positions_before != 0U ||
        (sphere_in_frustum(sphere) && (side == 0.0 || !faces_away(instance, meshlet, side)) &&
         is_due(owner.item, sphere));
    args.records.at[record] =
        DrawRecord(owner.draw_word + (next_level << DRAW_LOD_SHIFT), index * MESHLET_VERTICES);
    args.work.at[record].source_indices = mesh.indices + meshlet.first_index;
    args.work.at[record].index_count = seen ? meshlet.index_count : 0U;
    args.work.at[record].drawn_side = side;
}

void main()
{
    if (!join_working_subgroup())
        return;
    uvec2 chunk = chunk_of_records();
    for (uint record = chunk.x + lane; record < chunk.y; record += lanes)
        test_meshlet(record);
}
