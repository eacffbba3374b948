// Define VARYING as `out` or `in` first.

// A quad's top is this share of its foot.
const float TAPER = 0.8;

layout(constant_id = 0) const uint MOVES = 0U;

// From -1 to 1 across the foot; from 0 to 1 up; and how much of the first a pixel spans.
layout(location = 0) VARYING vec3 on_quad;
layout(location = 1) flat VARYING uint seed; // with the hue in its lowest byte
layout(location = 2) VARYING vec3 moved_m;   // since the frame before
