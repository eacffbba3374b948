// Showing any of the frame graph's images, whole and in its own shape.

// The bands give a shape to any range of depths, linear or not.
vec3 depth_color(float depth)
{
    if (depth <= 0.0)
        return vec3(0.0);
    float octaves = log2(depth);
    return vec3(0.1 + 0.82 * saturate(1.0 + octaves / 14.0) + 0.08 * fract(2.0 * octaves)) *
           mix(vec3(0.7, 0.85, 1.0), vec3(1.0, 0.9, 0.7), abs(2.0 * fract(32.0 * depth) - 1.0));
}

vec3 word_color(uvec4 words)
{
    return words.x == 0U ? vec3(0.0) : 0.2 + 0.8 * unpackUnorm4x8(hash_word(words.x)).rgb;
}

// Negative values show as their size. What is not finite is magenta.
vec3 value_color(vec3 value)
{
    if (any(isnan(value)) || any(isinf(value)))
        return vec3(1.0, 0.0, 1.0);
    value = min(abs(value) * args.gain, 1e30);
    return srgb_from_linear(value / (1.0 + value));
}

vec3 image_color(vec2 pixel)
{
    vec2 scales = args.size_px / args.subject_px;
    vec2 at = (pixel - 0.5 * args.size_px) / min(scales.x, scales.y) + 0.5 * args.subject_px;
    uvec2 square = uvec2(pixel) / 16U;
    if (SHOW == SHOW_NO_IMAGE || any(lessThan(at, vec2(0.0))) ||
        any(greaterThanEqual(at, args.subject_px)))
        return vec3((square.x + square.y) % 2U == 0U ? 0.1 : 0.15);
    if (SHOW == SHOW_WORDS)
        return word_color(texelFetch(word_textures[args.subject], ivec2(at), 0));
    if (SHOW == SHOW_VOLUME) {
        int slices = textureSize(volume_textures[args.subject], 0).z;
        int slice = min(int(args.slice * float(slices)), slices - 1);
        return value_color(texelFetch(volume_textures[args.subject], ivec3(at, slice), 0).rgb);
    }
    vec3 texel = fetch(args.subject, uvec2(at)).rgb;
    return SHOW == SHOW_DEPTHS    ? depth_color(texel.r * args.gain)
           : SHOW == SHOW_ENCODED ? texel * args.gain
                                  : value_color(texel);
}
