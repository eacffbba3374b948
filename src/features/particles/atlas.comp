#version 460
// Lights one texel of one sprite's tile. A tile's outer texels lie on the sprite's edges.
#include "features/particles/system.glsl"
#include "features/particles/tiles.glsl"

layout(local_size_x = ATLAS_GROUP_SIZE) in;
GPU_ARGS(SpriteArgs)

layout(constant_id = 0) const uint LIGHTING = 0U;

#include "features/particles/light.glsl"

#define COUNTS args.counts.at[0]

void main()
{
    uint texel = gl_GlobalInvocationID.x;
    if (texel >= COUNTS.light_texels)
        return;
    uint size_class = 0U;
    while (texel < COUNTS.first_texels[size_class])
        size_class++;
    uint side = side_log(size_class, COUNTS.halvings);
    uint which = texel - COUNTS.first_texels[size_class] >> 2U * side;
    uint sprite = args.owners.at[COUNTS.first_tiles[size_class] + which];
    group = ParticleGroup_array(args.systems.at[args.sprites.at[sprite].system].group);

    uvec2 pixel = morton_place(texel);
    float last = float((1U << side) - 1U);
    vec2 own = (2.0 * vec2(pixel % (1U << side)) - last) / max(last, 1.0);
    vec3 across_m = args.sprites.at[sprite].across_m;
    vec3 upward_m = args.sprites.at[sprite].upward_m;
    Gleam gleam = gleam_at(args.sprites.at[sprite].center_m + across_m * own.x + upward_m * own.y,
                           across_m, upward_m, 1.0 / (last + 1.0));
    store(args.light_atlas, pixel, vec4(gleam.nits, 0.0));
    store(args.direction_atlas, pixel, vec4((128.0 + 127.0 * gleam.towards) / 255.0, 0.0));
}
