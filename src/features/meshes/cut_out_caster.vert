#version 460
// Reads the material here, since there are fewer vertices than texels.
#include "scene/maps.glsl"

#include "features/meshes/caster.glsl"

layout(location = 0) out vec3 uv_and_alpha;
layout(location = 1) flat out uint source; // 0 without a map
layout(location = 2) flat out float cutoff; // as Material.shadow_cutoff

void main()
{
    uvec2 found = place_caster_vertex();
    Instance instance = view.instances.at[found.x];
    Mesh mesh = view.meshes.at[instance.mesh];
    uint material = instance.material;
    uint flags = view.materials.at[material].flags;
    cutoff = view.materials.at[material].shadow_cutoff;
    uint map = cutoff < 0.0 ? MAP_TRANSMISSION : MAP_BASE_COLOR;
    source = has_map(flags, map) ? view.materials.at[material].maps[map].source : 0U;
    uint stream = (source & MAP_SECOND_UV) != 0U ? mesh.uv1 : mesh.uv0;
    vec2 uv = stream != 0U ? pool_vec2(stream + 2U * found.y) : vec2(0.0);
    float alpha = view.materials.at[material].base_color.a;
    if (mesh.colors != 0U)
        alpha *= unpackUnorm2x16(view.geometry.at[mesh.colors + 2U * found.y + 1U]).y;
    uv_and_alpha = vec3(transformed_uv(material, map, source, uv), alpha);
}
