// Finding a vertex and placing it, alike in every pass, so that their depths are equal.
#include "features/meshes/meshes_gpu.h"
#include "scene/lod.glsl"

GPU_ARGS(MeshArgs)

invariant gl_Position;

struct Vertex {
    uint draw_word;
    Instance instance;
    Mesh mesh;
    uint index; // in the mesh's streams
    Sway sway;
    vec3 relative_m;
};

Vertex pull_vertex()
{
    Vertex vertex;
    vertex.draw_word = uint(gl_InstanceIndex) - 1U;
    uint slot = uint(gl_VertexIndex);
    if (gl_InstanceIndex == 0) {
        uint record = slot >> MESHLET_VERTEX_BITS;
        vertex.draw_word = args.records.at[record].draw_word;
        slot = args.records.at[record].first_slot + slot % MESHLET_VERTICES;
    }
    vertex.instance = view.instances.at[draw_instance(vertex.draw_word)];
    vertex.mesh = view.meshes.at[vertex.instance.mesh];
    vertex.index = view.geometry.at[vertex.mesh.vertex_map + slot];
    vertex.sway = sway_of(vertex.instance, view.wind.phases);
    vertex.relative_m = vertex_position(vertex.instance, vertex.mesh, vertex.index, vertex.sway);
    return vertex;
}
