#include "features/probes/probes.h"

#include "features/probes/probes_gpu.h"
#include "shaders.h"

wold_camera_desc probe_face_camera(const wold_probe_desc *probe, uint32_t face)
{
    wold_camera_desc camera = wold_camera_defaults();
    for (size_t i = 0; i < 3; i++)
        camera.look_at_m[i] = camera.position_m[i] =
            probe->transform.position_m[i] + probe->offset_m[i];
    camera.look_at_m[face / 2] += face % 2 ? -1 : 1;
    camera.fov_y_deg = 90;
    camera.near_m = 0.01F;
    return camera;
}

graph_resource *probe_unfold(const shot *s, graph_resource *color, graph_resource *exposure)
{
    const uvec2 size_px = {4 * s->size_px.x, 2 * s->size_px.x};
    graph_resource *panorama = graph_image(
        s->graph, "probes.panorama", graph_storage_desc(VK_FORMAT_R32G32B32A32_SFLOAT, size_px, 0));
    graph_pass *pass = shot_pixel_pass(s, "probes.unfold", &shader_probes_unfold_comp, size_px);
    GRAPH_ARGS(pass, UnfoldArgs) =
        (UnfoldArgs){graph_read(pass, exposure), graph_sample(pass, color, 0),
                     graph_store(pass, panorama, 0), size_px};
    return panorama;
}
