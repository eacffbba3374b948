// White balance, grading and the LUT. It reads `args`.

// Of exposed light, so that it holds for sRGB and HDR10 alike.
vec3 graded(vec3 color)
{
    const float middle_grey = 0.18;
    Grade grade = args.grade;
    color = max(mat3(grade.balance[0], grade.balance[1], grade.balance[2]) * color, 0.0);
    float stops = log2(max(luminance(color), 1e-9) / middle_grey);
    color *= mix(mix(grade.midtones, grade.shadows, smoothstep(0.0, 3.0, -stops)), grade.highlights,
                 smoothstep(0.0, 2.5, stops));
    color *= exp2(stops * (grade.contrast - 1.0));
    color = mix(vec3(luminance(color)), color, grade.saturation);
    return clamp(max(color, 0.0) + grade.lift, 0.0, LARGEST_COLOR);
}

// The entry below each channel of a colour, and how far the channel is towards the next.
uvec3 place_in(LutPart part, vec3 color, out vec3 within)
{
    float last = float(part.size - 1U);
    vec3 place = clamp((color - part.low) * part.scale, 0.0, last);
    vec3 below = min(floor(place), last - 1.0);
    within = place - below;
    return uvec3(below);
}

vec3 along_curves(vec3 color)
{
    vec3 within;
    uvec3 below = place_in(args.lut_curves, color, within);
    for (int i = 0; i < 3; i++)
        color[i] = mix(args.lut.at[below[i]][i], args.lut.at[below[i] + 1U][i], within[i]);
    return color;
}

// From the four corners of a tetrahedron, so that greys depend on the cube's greys alone.
vec3 within_cube(vec3 color)
{
    vec3 within;
    uvec3 below = place_in(args.lut_cube, color, within);
    uint size = args.lut_cube.size;
    uvec3 steps = uvec3(1U, size, size * size);
    uint first = args.lut_curves.size + below.r + below.g * steps.g + below.b * steps.b;
    uint last = first + steps.r + steps.g + steps.b;
    float most = max3(within);
    float least = -max3(-within);
    float middle = within.r + within.g + within.b - most - least;
    uint second = first + (within.r == most ? steps.r : within.g == most ? steps.g : steps.b);
    uint third = last - (within.b == least ? steps.b : within.g == least ? steps.g : steps.r);
    return args.lut.at[first] * (1.0 - most) + args.lut.at[second] * (most - middle) +
           args.lut.at[third] * (middle - least) + args.lut.at[last] * least;
}

// Of light on the display. In HDR10, what is above white is looked up as if it just reached white.
vec3 looked_up(vec3 color)
{
    float excess = max(max3(color), 1.0);
    vec3 encoded = srgb_from_linear(color / excess);
    vec3 found = encoded;
    if (args.lut_curves.size != 0U)
        found = along_curves(found);
    if (args.lut_cube.size != 0U)
        found = within_cube(found);
    return linear_from_srgb(mix(encoded, saturate(found), args.lut_strength)) * excess;
}
