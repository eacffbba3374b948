// A mesh's Surface with its decals.
#include "shading/decals.glsl"

Surface painted_surface()
{
    Surface surface = mesh_surface();
    paint_decals(surface, gl_FragCoord.xy, INSTANCE.layers & LAYER_DECALS, NO_DAUB);
    return surface;
}
