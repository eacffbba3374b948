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

mat3 camera_axes()
{
    return mat3(view.right, view.up, -view.forward);
}

// From the camera's axes to where the first-person layer is lit: a place that the view's own lens
// shows at the same pixel as the layer's would.
vec3 held_in_world(vec3 own_m)
{
    precise vec3 relative_m =
        camera_axes() * (own_m * vec3(vec2(view.first_person_zoom), 1.0) * FIRST_PERSON_SHRINK);
    return relative_m;
}

vec4 vertex_clip_position(Vertex vertex)
{
    precise vec4 clip = clip_position(vertex.relative_m);
    if (args.first_person != 0U)
        clip.z = FIRST_PERSON_DEPTH * clip.w +
                 (1.0 - FIRST_PERSON_DEPTH) * FIRST_PERSON_NEAR_M * FIRST_PERSON_SHRINK;
    return clip;
}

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
    if (args.first_person != 0U) {
        precise vec3 own_m =
            vec3(vertex.instance.place.cell_m) + vertex.instance.place.offset_m +
            basis_of(vertex.instance) * pool_vec3(vertex.mesh.positions + 3U * vertex.index);
        vertex.relative_m = held_in_world(own_m);
    }
    return vertex;
}
