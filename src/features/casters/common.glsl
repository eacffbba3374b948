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

// A bit for each face that a sphere may touch. It is tested against planes, which holds however
// much larger than a narrow cone it is.
uint faces_touched(Projector projector, vec3 center_m, float radius_m)
{
    uint faces = max(projector.cube, 1U);
    if (args.enabled == 0U)
        return faces;
    // A cascade's axes are not quite of unit length.
    radius_m = 1.02 * radius_m + 1e-6 * length(center_m);
    if (projector.near_m == 0.0)
        return uint((max(abs(center_m.x), abs(center_m.y)) - radius_m) * projector.focal <= 1.0 &&
                    center_m.z >= -radius_m);
    if (length(center_m) - radius_m > projector.range_m)
        return 0U;
    float reach_m = radius_m * sqrt(1.0 + projector.focal * projector.focal);
    uint touched = 0U;
    for (uint face = 0U; face < CUBE_FACES; face++) {
        vec3 q = in_cube_face(center_m, face);
        touched |=
            uint(max(abs(q.x), abs(q.y)) * projector.focal - q.z <= reach_m && q.z >= -radius_m)
            << face;
    }
    return (projector.cube != 0U ? touched : touched >> 2U) & faces;
}
