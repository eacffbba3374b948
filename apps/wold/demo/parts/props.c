#include "props.h"

#include "lamps.h"
#include "plants.h"

pen pen_planks(pen p)
{
    return pen_varied(pen_with(p, SURFACE_WOOD, v3(0.7F, 0.66F, 0.62F)), 0.35F);
}

static float cask_radius(float radius, float share)
{
    return radius * (1 - (0.8F * square(share - 0.5F)));
}

static void stave(pen p, float radius, float height, float top_share, vec2s angles)
{
    enum {
        RINGS = 5
    };
    const vec3s uv = rng_offset(p.random, grey(2));
    const float own_top = top_share + pen_range(&p, -0.006F, 0.006F);
    for (int i = 0; i < 3 * (RINGS + 2); i++) {
        const int ring = i / 3; /* the last two turn over the rim and down the inside */
        const float share =
            ring <= RINGS ? own_top * glm_min(1, ratio(ring, RINGS - 1)) : own_top - 0.12F;
        const vec3s out = around(mix(angles.x, angles.y, ratio(i % 3, 2)), 1);
        const float reach =
            cask_radius(radius, share) - (ring >= RINGS ? 0.025F : 0) - (i % 3 == 1 ? 0 : 0.005F);
        const vec3s normal =
            ring < RINGS ? raised(out, 0.6F * (share - 0.5F)) : raised(scaled(out, -1), 1);
        pen_vertex(&p, raised(scaled(out, reach), share * height), normal,
                   v2(uv.x + (0.06F * (float)(i % 3)), uv.y - (0.2F * (float)ring)),
                   (i % 3 == 1 ? 1 : 0.6F) * (ring ? 1 : 0.6F));
    }
    pen_sheet(&p, 3, RINGS + 2);
}

/* Staves and hoops of a barrel, sawn off at `top_share` of its height. */
static void cask(pen p, float radius, float height, float top_share)
{
    enum {
        STAVES = 15
    };
    static const float hoops[] = {0.07F, 0.28F, 0.72F, 0.93F};
    const float lid = (top_share - 0.06F) * height;
    const vec2s head[2] = {v2(cask_radius(radius, top_share - 0.06F) - 0.01F, lid), v2(0, lid)};
    p = pen_planks(p);
    for (int i = 0; i < STAVES; i++) {
        stave(pen_varied(p, 0.35F), radius, height, top_share,
              v2(TURN * ratio(i, STAVES), TURN * ratio(i + 1, STAVES)));
    }
    shape_lathe(pen_varied(p, 0.5F), head, 2, STAVES);
    for (int i = 0; i < COUNT_OF(hoops) && hoops[i] < top_share; i++) {
        const float low = hoops[i] - 0.028F;
        const float high = hoops[i] + 0.028F;
        const vec2s band[3] = {v2(cask_radius(radius, low) + 0.008F, low * height),
                               v2(cask_radius(radius, high) + 0.008F, high * height),
                               v2(cask_radius(radius, high) - 0.01F, high * height)};
        shape_lathe(pen_with(p, SURFACE_IRON, grey(1)), band, 3, 20);
    }
}

void prop_barrel(pen p)
{
    cask(p, 0.35F, 0.92F, 1);
    for (int side = 0; side < 2; side++) {
        shape_card(pen_shadeless(
                       pen_with(pen_turned(p, 40 + (180 * (float)side)), SURFACE_BRAND, grey(1))),
                   v3(-0.16F, 0.3F, 0.335F), v3(0.32F, 0, 0), v3(0, 0.32F, 0), v3(0, 0, 1), 0, 1);
    }
}

void prop_bucket(pen p)
{
    cask(p, 0.16F, 0.56F, 0.5F);
    shape_curl(pen_at(pen_with(p, SURFACE_IRON, grey(1)), v3(0, 0.26F, 0)), v2(0, 180),
               v2(0.16F, 0.16F), 0.014F);
}

void prop_flower_tub(pen p)
{
    const sprig kind = rng_chance(p.random, 0.5F) ? SPRIG_RED_FLOWERS : SPRIG_PALE_FLOWERS;
    cask(p, 0.36F, 0.86F, 0.5F);
    for (int i = 0; i < 7; i++) {
        const pen root = pen_at(pen_turned(p, 53 * (float)i), v3(0, 0.36F, i ? 0.17F : 0));
        plant_tuft(pen_pitched(root, i ? 24 : 0), kind, pen_range(&p, 0.36F, 0.54F));
    }
}

void prop_top(pen p, vec3s size)
{
    const int boards = pieces(size.z, 0.2F);
    for (int i = 0; i < boards; i++) {
        const vec3s slip = rng_offset(p.random, v3(0.015F, 0.003F, 0));
        shape_block(pen_at(pen_varied(p, 0.3F), slip),
                    v3(-size.x / 2, size.y - 0.045F, size.z * (ratio(i, boards) - 0.5F)),
                    v3(size.x / 2, size.y, (size.z * (ratio(i + 1, boards) - 0.5F)) - 0.006F));
    }
}

void prop_crate(pen p)
{
    const float half = 0.3F;
    p = pen_planks(p);
    shape_box(pen_with(p, SURFACE_WOOD, grey(0.12F)), v3(-0.26F, 0, -0.26F),
              v3(0.26F, 0.5F, 0.26F));
    prop_top(p, v3(2 * half, 0.56F, 2 * half));
    for (int side = 0; side < 4; side++) {
        const pen face = pen_turned(p, 90 * (float)side);
        for (int slat = 0; slat < 3; slat++) {
            const float y = 0.175F * (float)slat;
            shape_block(pen_varied(face, 0.35F), v3(-half, y, half - 0.035F),
                        v3(half, y + 0.16F, half - 0.012F));
        }
        shape_block(pen_varied(face, 0.3F), v3(half - 0.07F, 0, half - 0.07F),
                    v3(half + 0.008F, 0.53F, half + 0.008F));
        shape_beam(pen_varied(face, 0.3F), v3(0.05F - half, 0.05F, half - 0.006F),
                   v3(half - 0.05F, 0.47F, half - 0.006F), 0.075F, 0.02F, v3(0, 0, 1));
    }
}

void prop_sack(pen p)
{
    static const vec2s profile[] = {{{0.18F, 0}},     {{0.26F, 0.08F}}, {{0.27F, 0.24F}},
                                    {{0.24F, 0.42F}}, {{0.16F, 0.55F}}, {{0.05F, 0.62F}},
                                    {{0.05F, 0.65F}}, {{0.11F, 0.74F}}, {{0, 0.7F}}};
    const uint32_t first = p.mesh->vertex_count;
    p = pen_scaled(p, pen_range(&p, 0.8F, 1.05F));
    shape_lathe(
        pen_nudged(pen_varied(pen_with(p, SURFACE_CLOTH, v3(0.56F, 0.44F, 0.3F)), 0.3F), 0, 7),
        profile, COUNT_OF(profile), 22);
    for (uint32_t i = first; i < p.mesh->vertex_count; i++) {
        vertex *v = &p.mesh->vertices[i];
        const float crease = noise((v->position.x * 9) + v->position.y,
                                   (v->position.z * 9) + (v->position.y * 2), 1);
        v->position = moved(v->position, v->normal, 0.045F * crease);
        v->tint = scaled(v->tint, 0.8F + (0.3F * crease));
    }
    mesh_smooth(p.mesh, first);
}

void prop_jug(pen p)
{
    static const vec2s profile[] = {{{0.06F, 0}},       {{0.105F, 0.08F}}, {{0.11F, 0.15F}},
                                    {{0.07F, 0.23F}},   {{0.045F, 0.27F}}, {{0.06F, 0.32F}},
                                    {{0.045F, 0.315F}}, {{0, 0.22F}}};
    const vec3s clay =
        rng_chance(p.random, 0.7F) ? v3(0.6F, 0.24F, 0.12F) : v3(0.25F, 0.36F, 0.42F);
    p = pen_varied(pen_with(p, SURFACE_GLAZE, clay), 0.4F);
    shape_lathe(p, profile, COUNT_OF(profile), 10);
    shape_curl(pen_at(p, v3(0.08F, 0.21F, 0)), v2(-80, 120), v2(0.06F, 0.06F), 0.022F);
}

void prop_bottle(pen p)
{
    static const vec2s profile[] = {{{0.05F, 0}},      {{0.075F, 0.03F}}, {{0.08F, 0.09F}},
                                    {{0.06F, 0.15F}},  {{0.022F, 0.19F}}, {{0.016F, 0.28F}},
                                    {{0.022F, 0.29F}}, {{0, 0.29F}}};
    shape_lathe(pen_shadeless(pen_with(p, SURFACE_BOTTLE, grey(1))), profile, COUNT_OF(profile),
                16);
}

void prop_firewood(pen p)
{
    for (int row = 0; row < 5; row++) {
        for (int i = 0; i < 9 - row; i++) {
            const float radius = pen_range(&p, 0.07F, 0.1F);
            const vec2s side[2] = {v2(radius, -0.25F), v2(radius, 0.25F)};
            const vec2s end[2] = {side[1], v2(0, 0.25F)};
            const pen log =
                pen_pitched(pen_nudged(pen_at(p, v3(0.17F * ((float)i - ((float)(8 - row) / 2)),
                                                    0.08F + (0.148F * (float)row), 0)),
                                       0.015F, 6),
                            90);
            shape_lathe(pen_with(log, SURFACE_BARK, grey(1)), side, 2, 7);
            shape_lathe(pen_varied(pen_with(log, SURFACE_PLASTER, v3(0.62F, 0.44F, 0.26F)), 0.5F),
                        end, 2, 7);
        }
    }
}

void prop_bench(pen p)
{
    p = pen_planks(p);
    prop_top(p, v3(1.7F, 0.46F, 0.36F));
    for (int leg = 0; leg < 4; leg++) {
        const float x = leg % 2 ? 0.62F : -0.62F;
        const float z = leg < 2 ? 0.1F : -0.1F;
        shape_beam(p, v3(x * 1.12F, -0.03F, z * 1.7F), v3(x, 0.43F, z), 0.07F, 0.07F, v3(0, 0, 1));
    }
}

/* A ring of square section, from lathed faces that keep their sharp edges. */
static void rim(pen p, float inner, float outer, float half)
{
    const vec2s corners[5] = {v2(inner, -half), v2(outer, -half), v2(outer, half), v2(inner, half),
                              v2(inner, -half)};
    for (int i = 0; i < 4; i++) {
        shape_lathe(p, &corners[i], 2, 48);
    }
}

/* In the XY plane, about the origin. */
static void wheel(pen p)
{
    static const vec2s hub[] = {{{0, -0.14F}},    {{0.07F, -0.14F}}, {{0.11F, -0.04F}},
                                {{0.11F, 0.04F}}, {{0.07F, 0.14F}},  {{0, 0.14F}}};
    const pen flat = pen_pitched(pen_planks(p), 90);
    shape_lathe(flat, hub, COUNT_OF(hub), 10);
    rim(flat, 0.52F, 0.605F, 0.035F);
    rim(pen_with(flat, SURFACE_IRON, grey(1)), 0.6F, 0.62F, 0.039F);
    for (int i = 0; i < 12; i++) {
        shape_beam(pen_varied(flat, 0.3F), grey(0), around(TURN * ratio(i, 12), 0.54F), 0.04F,
                   0.045F, v3(0, 1, 0));
    }
}

void prop_leaning_wheel(pen p)
{
    wheel(pen_at(pen_pitched(pen_at(p, v3(0, 0.01F, 0.26F)), -13), v3(0, 0.62F, 0)));
}

static void cart_side(pen p, float z)
{
    shape_block(p, v3(-1.15F, 0.05F, (z * 0.8F) - 0.04F), v3(2.75F, 0.15F, (z * 0.8F) + 0.04F));
    for (int i = 0; i < 4; i++) {
        const float x = mix(-1, 1, ratio(i, 3));
        shape_beam(p, v3(x, 0.1F, z), v3(x, 0.82F, z * 1.2F), 0.06F, 0.06F, v3(1, 0, 0));
    }
    for (int i = 0; i < 3; i++) {
        const float y = 0.3F + (0.2F * (float)i);
        const float out = z * (0.9F + (0.28F * y));
        shape_beam(pen_varied(p, 0.35F), v3(-1.12F, y, out), v3(1.12F, y, out), 0.15F, 0.03F,
                   v3(0, 0, 1));
    }
}

/* Two wheels, with the shafts resting on the ground towards +x. */
void prop_cart(pen p)
{
    const pen axle = pen_at(pen_planks(p), v3(0, 0.62F, 0));
    const pen bed = pen_rolled(axle, -13.7F);
    shape_rod(axle, v3(0, 0, -0.85F), v3(0, 0, 0.85F), 0.05F);
    prop_top(bed, v3(2.2F, 0.2F, 1.1F));
    for (int side = 0; side < 2; side++) {
        wheel(pen_rolled(pen_at(axle, v3(0, 0, side ? 0.78F : -0.78F)), 11 * (float)side));
        cart_side(bed, side ? 0.55F : -0.55F);
    }
    shape_block(bed, v3(1.04F, 0.2F, -0.55F), v3(1.08F, 0.5F, 0.55F));
    prop_barrel(pen_scaled(pen_at(bed, v3(0.68F, 0.2F, 0.16F)), 0.9F));
    prop_sack(pen_at(bed, v3(0.1F, 0.19F, -0.22F)));
    prop_sack(pen_at(bed, v3(0.02F, 0.19F, 0.26F)));
    prop_crate(pen_turned(pen_at(bed, v3(-0.6F, 0.2F, -0.05F)), 14));
}

void prop_ladder(pen p)
{
    p = pen_pitched(pen_at(pen_planks(p), v3(0, 0, 0.85F)), -15);
    shape_block(p, v3(-0.25F, 0, -0.03F), v3(-0.19F, 2.9F, 0.04F));
    shape_block(p, v3(0.19F, 0, -0.03F), v3(0.25F, 2.9F, 0.04F));
    for (int rung = 1; rung < 10; rung++) {
        shape_rod(p, v3(-0.27F, 0.29F * (float)rung, 0), v3(0.27F, 0.29F * (float)rung, 0), 0.021F);
    }
}

/* The emblem is a gilded sun. */
void prop_sign(pen p, vec3s paint)
{
    const pen board =
        pen_turned(pen_at(pen_with(p, SURFACE_WOOD, paint), v3(0, -0.52F, 0.92F)), 90);
    const pen gilt = pen_shadeless(pen_with(board, SURFACE_BRASS, grey(1)));
    iron_bracket(p, 1.3F);
    shape_block(board, v3(-0.38F, -0.36F, -0.025F), v3(0.38F, 0.36F, 0.025F));
    shape_ball(pen_pitched(gilt, 90), grey(0), 0.14F, 0.13F);
    for (int i = 0; i < 12; i++) {
        shape_box(pen_rolled(gilt, 30 * (float)i), v3(-0.014F, 0.17F, -0.034F),
                  v3(0.014F, i % 2 ? 0.24F : 0.29F, 0.034F));
    }
    for (int i = 0; i < 4; i++) {
        shape_block(pen_rolled(pen_with(board, SURFACE_WOOD, grey(0.4F)), 90 * (float)i),
                    v3(-0.39F, 0.34F, -0.04F), v3(0.34F, 0.39F, 0.04F));
    }
    for (int i = 0; i < 2; i++) {
        shape_rod(pen_with(board, SURFACE_IRON, grey(1)), v3(i ? 0.28F : -0.28F, 0.36F, 0),
                  v3(i ? 0.28F : -0.28F, 0.52F, 0), 0.01F);
    }
}
