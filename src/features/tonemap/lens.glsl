// What the lens does to each pixel. It reads `args`.

vec3 light_at(vec2 at_px)
{
    return min(sample_linear(args.color, at_px / vec2(args.size_px)).rgb, LARGEST_COLOR);
}

// The lens enlarges red light a little more than blue. Each channel is the mean of a band.
vec3 dispersed(vec2 at_px)
{
    const vec3 bands[5] = vec3[](vec3(0.5, 0.0, 0.0), vec3(0.4, 0.25, 0.0), vec3(0.1, 0.5, 0.1),
                                 vec3(0.0, 0.25, 0.4), vec3(0.0, 0.0, 0.5));
    vec2 span_px = (at_px - principal_point() * vec2(args.size_px)) * args.lens.aberration;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 5; i++)
        sum += light_at(at_px + span_px * (0.25 * float(i) - 0.5)) * bands[i];
    return sum;
}

// Roughly as a tone curve shows it, so that a lamp has no more of an edge than white has.
float shade_at(vec2 at_px, float display_scale)
{
    float exposed = luminance(light_at(at_px)) * display_scale;
    return exposed / (1.0 + exposed);
}

// A factor on a pixel, by an unsharp mask. It hardly passes the range of its neighbours, since that
// would draw a line along each edge.
float sharpening(vec2 at_px, float display_scale)
{
    const vec2 aside = vec2(1.0, 0.0);
    float own = shade_at(at_px, display_scale);
    vec4 around =
        vec4(shade_at(at_px - aside, display_scale), shade_at(at_px + aside, display_scale),
             shade_at(at_px - aside.yx, display_scale), shade_at(at_px + aside.yx, display_scale));
    float low = min(-max3(-around.xyz), min(around.w, own));
    float high = max(max3(around.xyz), max(around.w, own));
    float sharp = own + args.lens.sharpen * (own - dot(around, vec4(0.25)));
    sharp = clamp(sharp, 0.92 * low, min(1.08 * high, 0.5 + 0.5 * high));
    return clamp((sharp * (1.0 - own) + 1e-6) / (own * (1.0 - sharp) + 1e-6), 0.5, 2.0);
}

// The exposed light that comes straight to a pixel.
vec3 refracted(uvec2 pixel, float display_scale)
{
    vec2 at_px = vec2(pixel) + 0.5;
    vec2 shift = vec2(0.0);
    if (args.lens.distortion != 0U)
        shift = sample_linear(args.lens.distortion, at_px / vec2(args.size_px)).xy;
    shift *= view.pixel_extent.y / view.pixel_extent;
    at_px += shift * args.lens.distortion_scale * float(args.size_px.y);
    vec3 color;
    if (args.lens.aberration > 0.0)
        color = dispersed(at_px);
    else if (shift != vec2(0.0))
        color = light_at(at_px);
    else
        color = min(fetch(args.color, pixel).rgb, LARGEST_COLOR);
    if (args.lens.sharpen > 0.0)
        color *= sharpening(at_px, display_scale);
    return color * display_scale;
}

// Dirt shows only in glare that is near white or above it, and never outshines that.
vec3 lit_dirt(vec2 at_px, float display_scale)
{
    vec3 glare = sample_linear(args.lens.glare, at_px * args.lens.glare_uv_per_px).rgb;
    glare = min(glare * display_scale, LARGEST_COLOR);
    vec2 uv = 0.5 + (at_px - 0.5 * vec2(args.size_px)) * args.lens.dirt_uv_per_px;
    vec4 dirt = textureLod(sampler2D(textures[args.lens.dirt], samplers[SAMPLER_TILED]), uv,
                           args.lens.dirt_level);
    float brightness = max3(glare);
    return dirt.rgb * dirt.a * glare * (4.0 * brightness / ((1.0 + brightness) * (2.0 + 0.5 * brightness)));
}

vec3 stray_light(uvec2 pixel, float display_scale)
{
    vec2 at_px = vec2(pixel) + 0.5;
    vec3 sum = vec3(0.0);
    if (args.lens.glare != 0U)
        sum += lit_dirt(at_px, display_scale) * args.lens.dirt_gain;
    if (args.lens.flare != 0U)
        sum += sample_linear(args.lens.flare, at_px / vec2(args.size_px)).rgb * args.lens.flare_gain;
    return sum;
}

// About the view axis, out to the farthest corner.
float vignetting(uvec2 pixel)
{
    float to_corner = length(slope_at((vec2(pixel) + 0.5) / vec2(args.size_px))) /
                      length(abs(view.middle) + view.half_extent);
    return 1.0 - args.lens.vignette * smoothstep(0.2, 1.0, to_corner);
}
