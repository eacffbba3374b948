// A sprite's textures, and what hides it, at this fragment.
#include "features/particles/system.glsl"

GPU_ARGS(SpriteArgs)

#define VARYING in
#include "features/particles/varyings.glsl"

vec4 frame_texel(uint image, vec2 corner)
{
    vec2 uv = corner + (0.5 + vec2(0.5, -0.5) * own_and_depth.xy) * frame_size_blend_level.xy;
    return textureLod(
        nonuniformEXT(sampler2D(textures[nonuniformEXT(image)],
                                samplers[FIRST_ISOTROPIC_SAMPLER + SAMPLER_KIND_CLAMP])),
        uv, frame_size_blend_level.w);
}

// Premultiplied.
vec4 picture()
{
    uint image = images_tile_sprite.x;
    if (image == 0U)
        return vec4(square(max(1.0 - dot(own_and_depth.xy, own_and_depth.xy), 0.0)));
    vec4 texel = frame_texel(image, frame_corners.xy);
    texel.rgb *= texel.a;
    if (frame_size_blend_level.z > 0.0) {
        vec4 next = frame_texel(image, frame_corners.zw);
        texel = mix(texel, vec4(next.rgb, 1.0) * next.a, frame_size_blend_level.z);
    }
    return texel;
}

// The part of its normal that lies in its plane.
vec2 slant()
{
    uint image = images_tile_sprite.y;
    return image == 0U ? own_and_depth.xy : frame_texel(image, frame_corners.xy).xy * 2.0 - 1.0;
}

// How much of it shows before each of these values of the depth buffer.
vec4 shares_before(vec4 stored)
{
    vec4 depths_m = vec4(depth_m_of(stored.x), depth_m_of(stored.y), depth_m_of(stored.z),
                         depth_m_of(stored.w));
    depths_m = mix(depths_m, vec4(1e20), equal(stored, vec4(0.0)));
    return saturate((depths_m - own_and_depth.z) / glow_and_softness.w);
}
