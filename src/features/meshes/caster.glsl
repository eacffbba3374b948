// Finding a caster's vertex, and placing it in its face of the shadow map.
#include "features/meshes/meshes_gpu.h"
#include "scene/face.glsl"

GPU_ARGS(MeshCasterArgs)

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
    vec4 clip = drawn ? caster_clip_position(record, vertex, caster_sway(record))
                      : vec4(2.0, 2.0, 0.0, 1.0);
    place_in_face(clip, record.face, args.inverse_target_px);
    return uvec2(record.instance, vertex);
}
