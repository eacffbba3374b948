#include "plants.h"

void plant_card(pen p, sprig kind, vec3s foot, vec3s up, vec3s facing, vec3s normal)
{
    const vec3s right = scaled(unit(cross(up, facing)), length(up));
    shape_card(p, moved(foot, right, -0.5F), right, up, normal, (int)kind, SPRIG_COLUMNS);
    shape_card(p, moved(foot, right, 0.5F), scaled(right, -1), up, normal, (int)kind,
               SPRIG_COLUMNS);
}

static pen leafy(pen p)
{
    return pen_shadeless(pen_varied(pen_with(p, SURFACE_FOLIAGE, grey(1)), 0.4F));
}

void plant_tuft(pen p, sprig kind, float height)
{
    const float turn = pen_range(&p, 0, TURN);
    for (int i = 0; i < 3; i++) {
        const vec3s facing = around(turn + (TURN * ratio(i, 3)), 1);
        plant_card(leafy(p), kind, grey(0), raised(scaled(facing, 0.3F * height), height), facing,
                   raised(scaled(facing, 0.4F), 1));
    }
}

void plant_verge(pen p, float length_m)
{
    const int tufts = pieces(length_m, 0.16F);
    const uint32_t seed = rng_bits(p.random);
    for (int i = 0; i < tufts; i++) {
        const float x = pen_range(&p, 0, length_m);
        const float vigour = noise(x * 0.9F, 0.5F, seed) + pen_range(&p, -0.1F, 0.5F);
        const sprig kind = rng_chance(p.random, 0.3F) ? SPRIG_WEED : SPRIG_GRASS;
        if (vigour > 0.15F) {
            plant_tuft(pen_at(p, v3(x, -0.02F, pen_range(&p, 0, 0.14F))), kind,
                       0.14F + (0.36F * vigour));
        }
    }
}

static void vine(pen p, float drift, float height)
{
    vec3s path[16];
    const uint32_t seed = rng_bits(p.random);
    for (int i = 0; i < COUNT_OF(path); i++) {
        const float share = ratio(i, COUNT_OF(path) - 1);
        path[i] = v3((drift * share * sqrtf(share)) + (0.3F * share * noise(share * 4, 0.5F, seed)),
                     height * share, 0.08F);
    }
    shape_tube(pen_shadeless(pen_with(p, SURFACE_BARK, grey(1))), path, COUNT_OF(path), 0.025F,
               0.006F, 4);
    for (int i = 0; i < pieces(height, 0.13F); i++) {
        const float along = pen_range(&p, 1, (float)COUNT_OF(path) - 1.01F);
        const vec3s on_stem = blend(path[(int)along], path[(int)along + 1], fract(along));
        const vec3s foot =
            add(on_stem, add(v3(0, -0.25F, 0.08F),
                             rng_offset(p.random, v3(0.3F - (0.014F * along), 0.1F, 0.05F))));
        const vec3s facing = add(v3(0, 0.2F, 1), rng_offset(p.random, grey(0.45F)));
        const vec3s up = add(v3(0, 0.52F, 0), rng_offset(p.random, v3(0.18F, 0.08F, 0.08F)));
        plant_card(leafy(p), SPRIG_IVY, foot, up, facing, facing);
    }
}

void plant_ivy(pen p, float width, float height)
{
    const int vines = pieces(width, 0.4F) + 1;
    for (int i = 0; i < vines; i++) {
        vine(p, width * (ratio(i, vines - 1) - 0.5F), height * pen_range(&p, 0.5F, 1));
    }
}
