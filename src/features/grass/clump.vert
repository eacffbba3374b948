#version 460
#include "features/grass/grass_gpu.h"
#include "scene/ground.glsl"

GPU_ARGS(GrassArgs)

#define VARYING out
#include "features/grass/varyings.glsl"

// The three quads lean apart by this share of their height, so that they show from above.
const float SPLAY = 0.3;

void main()
{
    uint quad = uint(gl_VertexIndex) / 4U;
    Tuft tuft = args.tufts.at[quad / CLUMP_QUADS];
    tuft.root_m += view.culled_from_m;
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1);
    vec4 tip_m = vec4(unpackHalf2x16(tuft.tip_m.x), unpackHalf2x16(tuft.tip_m.y));
    vec3 normal = upward_normal(unpackSnorm2x16(tuft.normal));

    // Thirds of a turn leave the quads at 60 degrees, and their leanings balanced.
    float heading_rad =
        (float(tuft.moved_m.y >> 24U) / 256.0 + float(quad % CLUMP_QUADS)) * (2.0 * PI / 3.0);
    vec3 across = normalize(cross(vec3(cos(heading_rad), 0.0, sin(heading_rad)), normal));
    float side = (2.0 * corner.x - 1.0) * mix(1.0, TAPER, corner.y);
    vec3 relative_m = tuft.root_m + across * (side * tip_m.w) +
                      (tip_m.xyz + cross(normal, across) * (SPLAY * length(tip_m.xyz))) * corner.y;
    gl_Position = clip_position(relative_m);

    on_quad =
        vec3(side, corner.y, pixel_m_at(max(view_depth_m(tuft.root_m), 0.0)) / max(tip_m.w, 1e-6));
    seed = tuft.moved_m.y >> 16U | quad % CLUMP_QUADS << 16U;
    if (MOVES != 0U)
        moved_m = vec3(unpackHalf2x16(tuft.moved_m.x), unpackHalf2x16(tuft.moved_m.y).x) * corner.y;
}
