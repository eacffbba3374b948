// Finding a caster's vertex, and placing it in its face of the shadow map.
#include "features/meshes/meshes_gpu.h"
#include "scene/projector.glsl"

GPU_ARGS(MeshCasterArgs)

out float gl_ClipDistance[4];

// False for a face that the projector does not have.
bool find_spilled(uint number, out CasterRecord record)
{
    uint index = number / SPILLED_FACES;
    uint projectors = args.spilled.at[index];
    for (uint skip = number % SPILLED_FACES / args.faces_each; skip > 0U; skip--)
        projectors &= projectors - 1U;
    Projector projector = args.projectors.at[findLSB(projectors)];
    Instance instance = view.instances.at[index];
    uint face = number % SPILLED_FACES % args.faces_each;
    record = caster_record(projector, face, projector_from_mesh(projector, instance),
                           view.meshes.at[instance.mesh], index);
    return (max(projector.cube, 1U) >> face & 1U) != 0U;
}

// Returns the instance, and the vertex in its mesh's streams.
uvec2 place_caster_vertex()
{
    CasterRecord record;
    uint slot = uint(gl_VertexIndex);
    bool drawn = true;
    if (gl_InstanceIndex == 0) {
        record = args.records.at[slot >> MESHLET_VERTEX_BITS];
        slot %= MESHLET_VERTICES;
    } else {
        drawn = find_spilled(uint(gl_InstanceIndex) - 1U, record);
    }
    uint vertex = view.geometry.at[record.vertex_map + slot];
    vec4 clip = drawn ? caster_clip_position(record, vertex) : vec4(2.0, 2.0, 0.0, 1.0);

    // One viewport covers every face, so each clips itself.
    gl_ClipDistance = float[](clip.w + clip.x, clip.w - clip.x, clip.w + clip.y, clip.w - clip.y);
    uvec3 face = ten_bit_fields(record.face);
    float half_side = float(1U << face.z) * args.inverse_target_px;
    vec2 middle = vec2(face.xy) * (16.0 * args.inverse_target_px) + half_side - 1.0;
    gl_Position = vec4(clip.xy * half_side + middle * clip.w, clip.zw);
    return uvec2(record.instance, vertex);
}
