// What the vertex shader hands to the fragment shaders. Define VARYING as `out` or `in` first.

// Above the material's index in `traits`.
const uint TRAIT_NORMALS = 0x80000000U;
const uint TRAIT_TANGENTS = 0x40000000U;
const uint TRAIT_MIRRORED = 0x20000000U;
const uint TRAIT_BACK_FACES = 0x10000000U;
const uint TRAIT_SIMPLIFIED = 0x08000000U;
const uint TRAIT_DIRTY = 0x04000000U;
const uint LOWEST_TRAIT = TRAIT_DIRTY;

// Above the fade in `holes`.
const uint HOLES_ODD_LEVEL = FADE_STEPS;
const uint HOLES_NEVER_DISSOLVES = 2U * FADE_STEPS;
// And on top, the share of a plant's pixels that its impostor has.
const uint HOLES_IMPOSTOR_STEP = 4U * FADE_STEPS;
const float HOLES_IMPOSTOR_STEPS = 4096.0;

// The position is not among them: it follows from the pixel and the depth. A mesh without normals
// has, in their place, a position whose derivatives give them.
layout(location = 0) VARYING vec4 normal_and_depth;
layout(location = 1) VARYING vec4 uv_sets;
layout(location = 2) flat VARYING uvec2 traits_and_instance;
layout(location = 3) VARYING vec4 vertex_tangent;
layout(location = 4) VARYING vec4 vertex_color;
layout(location = 5) VARYING float tangent_plane_m; // from the eye, along the normal
layout(location = 6) flat VARYING uint holes;
layout(location = 7) VARYING vec3 moved_m; // since the frame before
layout(location = 8) VARYING vec3 rest_position_m;
// Dirt's colour and wetness are multiplied by its amount, so that clean vertices have no say. On
// lavapipe each location costs time even where it is not used, so one is shared.
layout(location = 9) VARYING vec4 dirt_color_and_amount;
layout(location = 5, component = 1) VARYING vec2 dirt_wetness_and_water;
