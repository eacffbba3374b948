#version 460
// One corner of a sprite.
#include "features/particles/system.glsl"
#include "shading/sky.glsl"

GPU_ARGS(SpriteArgs)

layout(constant_id = 0) const uint VARIANT = 0U;

#define VARYING out
#include "features/particles/varyings.glsl"

#define SPRITE args.sprites.at[sprite]

// Haze is too thin to matter any nearer.
const float CLEAR_AIR_M = 30.0;

void choose_frames(uint sprite, float width_px)
{
    frame_corners = frame_size_blend_level = vec4(0.0);
    if ((images_tile_sprite.x | images_tile_sprite.y) == 0U)
        return;
    uvec2 grid = LOOK.grid;
    float frame = SPRITE.frame;
    uvec2 frames = (uint(frame) + uvec2(0U, 1U)) % (grid.x * grid.y);
    frame_corners = vec4(frames % grid.x, frames / grid.x).xzyw / vec4(grid, grid);
    // Below four texels a frame, neighbours would bleed in.
    float frame_px = max(LOOK.frame_px, 4.0);
    frame_size_blend_level =
        vec4(1.0 / vec2(grid), fract(frame), log2(frame_px / max(width_px, 4.0)));
}

// False if there is nothing to see.
bool choose_colors(uint sprite, vec3 center_m)
{
    uvec2 halves = SPRITE.color;
    vec4 color = vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
    float pre_exposure = args.lighting.exposure.at[0].pre_exposure;
    vec3 glow = SPRITE.glow_nits * pre_exposure;
    vec3 haze = vec3(0.0);
    float air_m = distance_from_eye_m(center_m) - CLEAR_AIR_M;
    if ((VARIANT & LIGHTING_AIR) != 0U && air_m > 0.0) {
        Sky sky = args.lighting.sky;
        vec4 clip = clip_position(center_m);
        vec3 at =
            aerial_place(sky, saturate(0.5 + 0.5 * clip.xy / max(clip.w, 1e-6)), 0.001 * air_m);
        vec3 clear = sample_volume(sky.aerial_transmittance, at).rgb;
        haze = sample_volume(sky.aerial_light, at).rgb * pre_exposure;
        glow *= clear;
        color.rgb *= clear;
    }
    color_and_opacity = color;
    glow_and_softness.rgb = glow;
    haze_and_exposure = vec4(haze, pre_exposure);
    relief_or_shimmer = LOOK.relief;
    return color.a + max3(glow) > 0.0;
}

void main()
{
    uint sprite = uint(gl_VertexIndex) / 4U;
    vec2 own = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1) * 2.0 - 1.0;
    group = ParticleGroup_array(args.systems.at[SPRITE.system].group);
    vec3 center_m = SPRITE.center_m;
    vec3 across_m = SPRITE.across_m;
    vec3 corner_m = center_m + across_m * own.x + SPRITE.upward_m * own.y;
    float width_m = 2.0 * length(across_m);
    gl_Position = clip_position(corner_m);
    gl_Position.xy += args.jitter_px / view.size_px * (2.0 * gl_Position.w);
    own_and_depth = vec3(own, view_depth_m(corner_m));
    images_tile_sprite = uvec4(LOOK.image, LOOK.normal_image, SPRITE.tile,
                               (LOOK.flags & LOOK_PER_PIXEL) != 0U ? sprite : NO_ROW);
    float pixel_m = pixel_m_at(max(view_depth_m(center_m), view.near_m));
    choose_frames(sprite, width_m / pixel_m * (args.target_px.y / view.size_px.y));
    glow_and_softness = vec4(0.0, 0.0, 0.0, max(LOOK.softness * width_m, 1e-4));
    haze_and_exposure = color_and_opacity = vec4(0.0);
    relief_or_shimmer = SPRITE.shimmer;
    if ((VARIANT & SPRITES_SHIMMER) != 0U ? relief_or_shimmer == 0.0
                                          : !choose_colors(sprite, center_m))
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
