// Depth alone does not care for order, so these lists are appended to atomically. Nor does it mind
// a caster that is drawn twice, so what overflows any of them is simply spilled whole.
#include "features/casters/casters_gpu.h"
#include "scene/lod.glsl"
#include "scene/projector.glsl"

layout(local_size_x_id = 0) in;
GPU_ARGS(CasterArgs)

#define COUNTS args.counts.at[0]

// The first of `count` places, which may be past the capacity. Looking first keeps it from
// wrapping.
#define RESERVE(counter, count, capacity)                                                          \
    ((counter) <= (capacity) ? atomicAdd(counter, count) : (capacity))

uint thread_count()
{
    return gl_NumWorkGroups.x * gl_WorkGroupSize.x;
}

void spill(uint instance, uint projector)
{
    atomicOr(args.spilled.at[instance], 1U << projector);
}

uint level_for(Projector projector, Instance instance, Mesh mesh)
{
    float texel_m = 2.0 / (projector.focal * float(projector.face_px));
    float scale = abs(instance.signed_scale);
    if (projector.near_m > 0.0) {
        vec3 center_m = projector_from_mesh(projector, instance) * vec4(mesh.center_m, 1.0);
        texel_m *= max(length(center_m) - mesh.radius_m * scale, 0.0);
    }
    return level_within(mesh, error_allowed_m(instance, args.lod_error_px * texel_m), true);
}

uint faces_touched(Projector projector, vec3 center_m, float radius_m)
{
    return args.enabled != 0U ? faces_touching(projector, center_m, radius_m)
                              : max(projector.cube, 1U);
}
