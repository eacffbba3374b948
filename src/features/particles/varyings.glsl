// What a sprite's vertices hand to its fragments. Define VARYING as `out` or `in` first.

layout(location = 0) VARYING vec3 own_and_depth; // from -1 to 1, rightwards and upwards; and metres
layout(location = 1) flat VARYING uvec4 images_tile_sprite;
layout(location = 2) flat VARYING vec4 frame_corners; // of this one and the next, in the texture
layout(location = 3) flat VARYING vec4 frame_size_blend_level;
// The first three are pre-exposed, and all are as the air lets them through.
layout(location = 4) flat VARYING vec4 glow_and_softness;
layout(location = 5) flat VARYING vec4 haze_and_exposure;
layout(location = 6) flat VARYING vec4 color_and_opacity;
layout(location = 7) flat VARYING float relief_or_shimmer;
