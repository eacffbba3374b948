#version 460
// Adds up each column from the camera, as far as any pixel looks it up.
#include "features/fog/common.glsl"

void store_border(uvec2 column, uint border, vec4 value)
{
    imageStore(volume_images[args.result], ivec3(column, border), value);
}

void main()
{
    uvec2 column = gl_GlobalInvocationID.xy;
    if (!is_column(column))
        return;
    Sight sight = sight_through(screen_of(column));
    float end_m = fetch(args.sights, column).y;
    vec4 sum = vec4(0.0);
    vec4 held = vec4(0.0);
    store_border(column, 0U, held);
    uint slice = 0U;
    for (float near_m = 0.0; slice < FOG_SLICES && near_m * 1.00001 < end_m; slice++) {
        vec4 froxel = texelFetch(volume_textures[args.froxels], ivec3(column, slice), 0);
        sum += vec4(froxel.rgb * exp(-sum.a), froxel.a);
        float far_m = fog_slice_m(FOG.log_step, float(slice + 1U));
        float layer = min(layer_optical_depth(FOG, sight, 0.0, min(far_m, end_m)), OPAQUE_DEPTH);
        vec4 value =
            vec4(sum.rgb / (1.0 - exp(-layer) + OPACITY_FLOOR), min(sum.a, OPAQUE_DEPTH) - layer);
        // Where the column ends within the slice, filtering must arrive at the value there.
        held = mix(held, value, 1.0 / clamp((end_m - near_m) / (far_m - near_m), 1e-3, 1.0));
        store_border(column, slice + 1U, held);
        near_m = far_m;
    }
    // A pixel at the very end may round past it.
    if (slice < FOG_SLICES)
        store_border(column, slice + 1U, held);
}
