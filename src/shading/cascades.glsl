// Looking up the shadow of the brightest directional light. Soft shadows follow Fernando,
// "Percentage-Closer Soft Shadows" (2005). Include it after GPU_ARGS, with a Lighting in
// `args.lighting`.
#ifndef WOLD_SHADING_CASCADES_GLSL
#define WOLD_SHADING_CASCADES_GLSL

#include "shading/receiver.glsl"

#define SHADOWS args.lighting.shadows

const uint WIDEST_CASCADE = CASCADE_COUNT - 1U;

// Constant indices are much cheaper on a software driver.
Cascade cascade_at(uint index)
{
    Cascade cascade = SHADOWS.cascades[0];
    if (index == 1U)
        cascade = SHADOWS.cascades[1];
    if (index == 2U)
        cascade = SHADOWS.cascades[2];
    if (index == 3U)
        cascade = SHADOWS.cascades[3];
    return cascade;
}

// Texels in x and y, and metres towards the light in z. `w` is 1 for a point and 0 for a direction.
vec3 in_cascade(Cascade cascade, vec3 v, float w)
{
    return vec4(v, w) * mat3x4(cascade.rows[0], cascade.rows[1], cascade.rows[2]);
}

// How far a point is inside each cascade's sphere.
vec4 cascade_room_m(vec3 relative_m)
{
    vec4 room_m;
    for (int i = 0; i < 4; i++)
        room_m[i] =
            SHADOWS.cascades[i].sphere.w - distance(relative_m, SHADOWS.cascades[i].sphere.xyz);
    return room_m;
}

vec4 cascade_weights(vec4 room_m)
{
    return saturate(room_m * SHADOWS.inverse_rims_m);
}

uint first_weighted(vec4 weights)
{
    return weights.x > 0.0 ? 0U : weights.y > 0.0 ? 1U : weights.z > 0.0 ? 2U : 3U;
}

vec2 reach_at(vec3 at)
{
    return fetch(SHADOWS.reach_image, uvec2(at.xy * (float(REACH_CELLS) / SHADOWS.cascade_px))).rg;
}

float stored_m(vec2 texel)
{
    return fetch(SHADOWS.cascade_image, uvec2(texel)).r / CASCADE_DEPTH_PER_M;
}

// A receiver in one cascade, clear of its own depths.
struct Footing {
    vec3 at;
    vec2 slope_m; // of its plane, for each texel
    float texel_m;
    float unblocked; // the share of the light that casters close by leave
};

// A comparison reads texels up to one away, so the point must stand clear of its own plane. Moving
// it along the normal would shorten shadows, by much under a low sun, so it moves towards the
// light. That can take it through a caster that stands close by, and those alone are sought along
// the normal.
Footing footing_in(Cascade cascade, Receiver receiver)
{
    float cosine = max(dot(receiver.normal, cascade.rows[2].xyz), LEAST_COSINE);
    vec2 tilt_m =
        vec2(dot(receiver.normal, cascade.across_m), dot(receiver.normal, cascade.down_m));
    float texel_m = length(cascade.down_m);
    float clearance_m = 1.03 * (abs(tilt_m.x) + abs(tilt_m.y)) + 0.1 * texel_m + receiver.slack_m;
    float towards_light_m = clearance_m / cosine;
    vec3 point_m = receiver.relative_m + rounded_off_m(receiver, cascade.rows[2].xyz, texel_m);
    vec3 at = in_cascade(cascade, point_m, 1.0) + vec3(0.0, 0.0, FOLD_TEXELS * texel_m);

    vec3 lifted = at + in_cascade(cascade, receiver.normal, 0.0) * (1.4 * clearance_m);
    vec2 corner = round(lifted.xy);
    vec2 f = lifted.xy - corner + 0.5;
    vec4 gaps_m =
        gather(SHADOWS.cascade_image, corner * (0.5 / SHADOWS.cascade_px)) / CASCADE_DEPTH_PER_M -
        lifted.z;
    vec4 close_by = step(0.0, gaps_m) * saturate(2.0 - gaps_m / (2.0 * towards_light_m));
    float blocked = mix(mix(close_by.w, close_by.z, f.x), mix(close_by.x, close_by.y, f.x), f.y);
    return Footing(at + vec3(0.0, 0.0, towards_light_m), -tilt_m / cosine, texel_m, 1.0 - blocked);
}

// Each step of Vogel's spiral.
const float GOLDEN_ANGLE = PI * (3.0 - sqrt(5.0));
const mat2 SPIRAL_STEP =
    mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));

struct Spiral {
    mat2 texels_per_m;
    vec2 first_direction;
    float first_step; // 0..1
};

// Adds a texel's penumbra and its weight, if it blocks. The nearer a caster, the more of the light
// each texel of it hides; but it hardly counts from outside its own penumbra.
void add_blocker(float gap_m, float aside_m, float texel_m, inout vec3 sum)
{
    float radius = gap_m * SHADOWS.tan_radius / texel_m + 1.0;
    float within = min(radius * texel_m / aside_m, 1.0);
    float weight = square(within * within * within / radius) + 1e-30;
    sum += gap_m > 0.0 ? vec3(gap_m * SHADOWS.tan_radius * weight, weight, 1.0) : vec3(0.0);
}

// The radius of the penumbra, and the share of the texels that block.
vec2 search_blockers(Footing footing, Spiral spiral, float radius_m)
{
    vec3 sum = vec3(0.0);
    vec4 nearest_m = gather(SHADOWS.cascade_image, footing.at.xy * (0.5 / SHADOWS.cascade_px)) /
                     CASCADE_DEPTH_PER_M;
    for (int i = 0; i < 4; i++)
        add_blocker(nearest_m[i] - footing.at.z, footing.texel_m, footing.texel_m, sum);
    vec2 direction = spiral.first_direction;
    float taps = float(SHADOWS.search_taps);
    for (float tap = spiral.first_step; tap < taps; tap++) {
        float aside_m = radius_m * mix(tap / taps, sqrt(tap / taps), 0.85);
        vec2 offset = spiral.texels_per_m * direction * aside_m;
        float plane_m = max(dot(footing.slope_m, offset), 0.0);
        float gap_m = stored_m(footing.at.xy + offset) - footing.at.z;
        add_blocker(gap_m > plane_m ? gap_m : 0.0, aside_m, footing.texel_m, sum);
        direction = SPIRAL_STEP * direction;
    }
    return vec2(sum.x / max(sum.y, 1e-30), sum.z / (taps + 4.0));
}

float filter_disc(Footing footing, Spiral spiral, float radius_m)
{
    float lit = 0.0;
    vec2 direction = spiral.first_direction;
    float taps = float(SHADOWS.filter_taps);
    for (float tap = spiral.first_step; tap < taps; tap++) {
        float aside_m = radius_m * sqrt(tap / taps);
        vec2 offset = spiral.texels_per_m * direction * aside_m;
        // What is this far aside must be high up to hide any of the light.
        float least_gap_m = max(dot(footing.slope_m, offset), 0.4 * aside_m / SHADOWS.tan_radius);
        lit += sample_shadow(SHADOWS.cascade_image,
                             (footing.at.xy + offset) * (0.5 / SHADOWS.cascade_px),
                             (footing.at.z + least_gap_m) * CASCADE_DEPTH_PER_M);
        direction = SPIRAL_STEP * direction;
    }
    return lit / taps;
}

float room_in_cascade_px(vec2 texel)
{
    vec2 from_middle = abs(mod(texel, SHADOWS.cascade_px) - 0.5 * SHADOWS.cascade_px);
    return 0.5 * SHADOWS.cascade_px - max(from_middle.x, from_middle.y) - 1.0;
}

// Below 0 if a penumbra may be too wide for this cascade.
float filter_cascade(uint index, float softness, Receiver receiver, vec2 pixel)
{
    Cascade cascade = cascade_at(index);
    Footing footing = footing_in(cascade, receiver);
    vec2 reach_m = reach_at(footing.at) - footing.at.z;
    float radius_m = softness > 0.0 ? reach_m.x * SHADOWS.tan_radius : 0.0;
    float room_m = 0.8 * room_in_cascade_px(footing.at.xy) * footing.texel_m;
    if (radius_m > room_m && index != WIDEST_CASCADE)
        return -1.0;
    radius_m = min(radius_m, room_m);
    float cell_m = footing.texel_m * SHADOWS.cascade_px / float(REACH_CELLS);
    if (reach_m.x <= 0.0 || (reach_m.y > 0.0 && radius_m < cell_m))
        return reach_m.x <= 0.0 ? footing.unblocked : 0.0;

    float lit =
        filter_3x3(SHADOWS.cascade_image, 2.0 * SHADOWS.cascade_px, footing.at.xy,
                   footing.at.z * CASCADE_DEPTH_PER_M, footing.slope_m * CASCADE_DEPTH_PER_M);
    // A disc with a radius of one texel blurs as much as that did.
    if (radius_m > footing.texel_m) {
        vec2 noise = fract(gradient_noise(pixel).xy + SHADOWS.turn * vec2(1.0, 3.0));
        Spiral spiral =
            Spiral(mat2(cascade.texels_per_m),
                   vec2(cos(2.0 * PI * noise.x), sin(2.0 * PI * noise.x)), 0.01 + 0.98 * noise.y);
        vec2 found = search_blockers(footing, spiral, radius_m);
        if (found.x > footing.texel_m && found.y < 1.0)
            lit = mix(lit, filter_disc(footing, spiral, min(found.x, radius_m)), softness);
    }
    return min(lit, footing.unblocked);
}

// A tight cascade knows nothing of a caster beside it whose penumbra reaches in. The widest does,
// but its cells are so coarse that level ground under a low sun would pass for one.
float far_penumbra_m(Cascade widest, vec3 relative_m)
{
    vec3 at = in_cascade(widest, relative_m, 1.0);
    float cell_px = SHADOWS.cascade_px / float(REACH_CELLS);
    float ground_m =
        2.0 * cell_px * (abs(widest.across_m.y) + abs(widest.down_m.y)) / abs(widest.rows[2].y);
    return max(reach_at(at).x - at.z - ground_m, 0.0) * SHADOWS.tan_radius;
}

// The share of the owner's disc that a surface sees.
float cascade_light(Receiver receiver, vec2 pixel)
{
    vec4 room_m = cascade_room_m(receiver.relative_m);
    if (room_m.w <= 0.0)
        return 1.0;
    // It is soft wherever a soft cascade reaches, even if a wider one has to stand in for that.
    vec4 soft = cascade_weights(room_m) *
                vec4(lessThan(uvec4(0U, 1U, 2U, 3U), uvec4(SHADOWS.soft_cascades)));
    float softness = max(soft.x, max3(soft.yzw));
    if (softness > 0.0)
        room_m.xyz -=
            far_penumbra_m(SHADOWS.cascades[WIDEST_CASCADE], receiver.relative_m) * softness;
    vec4 weights = cascade_weights(room_m);
    float dark = 0.0;
    float left = 1.0;
    while (left * dot(weights, vec4(1.0)) > 0.0) {
        uint index = first_weighted(weights);
        vec4 chosen = vec4(equal(uvec4(index), uvec4(0U, 1U, 2U, 3U)));
        float lit = filter_cascade(index, softness, receiver, pixel);
        float share = lit < 0.0 ? 0.0 : left * dot(weights, chosen);
        dark += share * (1.0 - lit);
        left -= share;
        weights -= weights * chosen;
    }
    return saturate(1.0 - dark * SHADOWS.strength);
}

// The same for a point in the air, from one comparison.
float cascade_light_in_air(vec3 relative_m)
{
    relative_m = uncurved(relative_m);
    vec4 weights = cascade_weights(cascade_room_m(relative_m));
    if (weights.w <= 0.0)
        return 1.0;
    vec3 at = in_cascade(cascade_at(first_weighted(weights)), relative_m, 1.0);
    float lit = sample_shadow(SHADOWS.cascade_image, at.xy * (0.5 / SHADOWS.cascade_px),
                              at.z * CASCADE_DEPTH_PER_M);
    return mix(1.0, lit, weights.w * SHADOWS.strength);
}

#endif
