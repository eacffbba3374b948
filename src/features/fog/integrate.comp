#version 460
// Adds up each column from the camera, as far as any pixel looks it up.
#include "features/fog/common.glsl"

void store_border(uvec2 column, uint border, vec4 value)
{
    imageStore(volume_images[args.result], ivec3(column, border), value);
}

// `sum` is light and opacity, and `froxel` light and optical depth.
vec4 with_froxel(vec4 sum, float clear, vec4 froxel)
{
    return sum + clear * vec4(froxel.rgb, froxel.a * mean_decay(froxel.a));
}

// What the far border must hold, for filtering to arrive at `value` this share of the way there.
vec4 through(vec4 start, vec4 value, float share)
{
    return start + (value - start) / clamp(share, 1e-3, 1.0);
}

void main()
{
    uvec2 column = gl_GlobalInvocationID.xy;
    if (!is_column(column))
        return;
    float nearest_m = fetch(args.glow, column).a;
    float end_m = fetch(args.sights, column).y;
    // A trace of fog gives a colour to a layer so thin that it slips between the columns.
    vec4 sum = 1e-12 * vec4(fetch(args.beyond, column).rgb, 1.0);
    vec4 held = sum;
    float clear = 1.0;
    store_border(column, 0U, held);
    uint slice = 0U;
    for (float near_m = 0.0; slice < FOG_SLICES && near_m * 1.00001 < end_m; slice++) {
        vec4 froxel = texelFetch(volume_textures[args.froxels], ivec3(column, slice), 0);
        float far_m = fog_slice_m(FOG.log_step, float(slice + 1U));
        vec4 whole = with_froxel(sum, clear, froxel);
        held = through(held, whole, (end_m - near_m) / (far_m - near_m));
        // The nearest surface must not get the light behind it, so that waits for the next slice.
        bool goes_on = slice + 1U < FOG_SLICES && end_m > far_m + 0.3 * (far_m - near_m);
        if (goes_on && nearest_m > near_m * 1.0001 && nearest_m * 1.0001 < far_m)
            held = min(held, through(sum, with_froxel(sum, clear, fetch(args.near_part, column)),
                                     (nearest_m - near_m) / (far_m - near_m)));
        store_border(column, slice + 1U, held);
        sum = whole;
        clear *= exp(-froxel.a);
        near_m = far_m;
    }
    // A pixel at the very end may round past it.
    if (slice < FOG_SLICES)
        store_border(column, slice + 1U, held);
}
