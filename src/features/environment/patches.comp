#version 460
#include "features/environment/panorama.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(PrefilterArgs)

// The panorama is read at a level whose texels are no wider than this.
const float PATCH_TEXEL_RAD = 2.0 * PI / 512.0;

// Of the band of the sphere between two rows, for the whole turn.
float band_area(float top_v, float bottom_v)
{
    return 4.0 * PI * sin(0.5 * PI * (top_v + bottom_v)) * sin(0.5 * PI * (bottom_v - top_v));
}

// Weighs every texel by the area it shares with the patch, so a sun of one texel keeps its power.
void main()
{
    const vec2 grid = vec2(PATCH_COLUMNS, PATCH_ROWS);
    int level = clamp(int(log2(PATCH_TEXEL_RAD / args.panorama.texel_rad)), 0,
                      textureQueryLevels(textures[args.panorama.image]) - 1);
    vec2 size = vec2(textureSize(textures[args.panorama.image], level));
    uvec2 cell = gl_GlobalInvocationID.xy;
    vec2 low = vec2(cell) / grid;
    vec2 high = vec2(cell + 1U) / grid;
    vec3 direction = vec3(0.0);
    vec3 flux = vec3(0.0);
    for (float y = floor(low.y * size.y); y < high.y * size.y; y++) {
        for (float x = floor(low.x * size.x); x < high.x * size.x; x++) {
            vec2 from = max(vec2(x, y) / size, low);
            vec2 to = min(vec2(x + 1.0, y + 1.0) / size, high);
            float area = band_area(from.y, to.y) * (to.x - from.x);
            vec3 value = texelFetch(textures[args.panorama.image], ivec2(x, y), level).rgb;
            direction += panorama_direction(0.5 * (from + to)) * (luminance(value) + 1e-8) * area;
            flux += value * area;
        }
    }
    float solid_angle = band_area(low.y, high.y) / grid.x;
    args.patches.at[cell.y * PATCH_COLUMNS + cell.x] =
        SkyPatch(unit(direction), solid_angle, flux / solid_angle);
}
