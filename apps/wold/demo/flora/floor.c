#include "floor.h"

#include "../kit/shapes.h"
#include "shade.h"
#include "sprays.h"
#include "wood.h"

void floor_bracken(pen p, float height_m)
{
    const uint32_t first_vertex = p.mesh->vertex_count;
    for (int i = 0; i < 34; i++) {
        const float edge = sqrtf(ratio(i + 1, 34));
        const vec3s root = around(2.4F * (float)i, 0.7F * edge * height_m);
        const vec3s out = around((2.4F * (float)i) + pen_range(&p, -1, 1), 1);
        const vec3s neck = moved(
            raised(root, height_m * mix(0.6F, 0.1F, edge) * pen_range(&p, 0.6F, 1.1F)), out, 0.1F);
        const vec3s along = unit(raised(out, pen_range(&p, 0.4F, 1.5F)));
        const float turned = pen_range(&p, 0, 1);
        const vec3s tint = turned < 0.25F
                               ? v3(0.42F, 0.62F, 0.5F)
                               : blend(v3(0.9F, 0.85F, 0.7F), v3(0.58F, 0.46F, 0.52F), turned);
        const vec3s facing = add(v3(0, 1, 0), rng_offset(p.random, grey(0.45F)));
        const pen frond = pen_with(p, SURFACE_BRACKEN_SPRAY, tint);
        spray_card(frond, (card){neck, scaled(along, height_m * pen_range(&p, 0.75F, 1.1F)), facing,
                                 moved(facing, unit(root), 0.5F), 0, 0.42F});
        const vec3s stalk[2] = {raised(root, -0.2F), moved(neck, along, 0.02F)};
        shape_tube(pen_with(p, SURFACE_SCALY_BARK, v3(0.6F, 0.55F, 0.3F)), stalk, 2, 0.005F, 0.004F,
                   3);
    }
    shade_plant(p.mesh, first_vertex);
}

void floor_stalks(pen p, surface spray, float height_m)
{
    for (int i = 0; i < 9; i++) {
        const vec3s root =
            raised(around(2.4F * (float)i, 0.24F * sqrtf((float)i)), -0.3F * height_m);
        const vec3s facing = around(pen_range(&p, 0, TURN), 1);
        const vec3s up = add(v3(0, 1, 0), rng_offset(p.random, v3(0.2F, 0.2F, 0.2F)));
        spray_card(pen_varied(pen_with(p, spray, grey(1)), 0.2F),
                   (card){root, scaled(up, 1.2F * height_m), facing,
                          raised(scaled(facing, 0.5F), 1), 0.4F, 0});
    }
}

void floor_tussocks(pen p, float height_m)
{
    for (int clump = 0; clump < 4; clump++) {
        const vec3s root = raised(around(2.4F * (float)clump, 0.5F * sqrtf((float)clump)), -0.1F);
        const float size_m = height_m * (1.2F - (0.15F * (float)clump));
        const pen blades = pen_varied(pen_with(p, SURFACE_TUSSOCK_SPRAY, grey(1)), 0.3F);
        for (int i = 0; i < 5; i++) {
            const vec3s out = around((2.4F * (float)i) + pen_range(&p, -0.5F, 0.5F), 1);
            spray_card(blades, (card){root, scaled(unit(raised(out, 3)), size_m), out,
                                      raised(out, 0.8F), 0.3F, 0});
        }
    }
}

/* Closes the last ring that was drawn with splinters, which stand up to `jag_m` along `out`. */
static void snap_off(pen p, const ring *end, int sides, vec3s out, float jag_m)
{
    if (p.mesh->out_of_memory) {
        return;
    }
    const uint32_t rim = p.mesh->vertex_count - (uint32_t)sides - 1;
    const uint32_t first = p.mesh->vertex_count;
    const pen heart = pen_with(p, SURFACE_WOOD, v3(0.5F, 0.44F, 0.34F));
    for (int row = 0; row < 4; row++) {
        for (int i = 0; i <= sides; i++) {
            const vec3s edge = p.mesh->vertices[rim + (uint32_t)i].position;
            const float jag = row == 0
                                  ? 0
                                  : jag_m * hash_cell(i < sides ? i : 0, row, rim) *
                                        mix(0.25F, 1, ease(0, 1, cosf(TURN * ratio(i, sides))));
            const vec3s at =
                moved(blend(edge, end->at, square(ratio(row, 3))), out, row < 3 ? jag : 0);
            pen_vertex(&heart, at, out, v2(0.1F * (float)i, (0.1F * (float)row) + jag),
                       row < 3 ? 1 : 0.4F);
        }
    }
    pen_sheet(&heart, sides + 1, 4);
    mesh_smooth(p.mesh, first);
}

static void broken_wood(pen p, const ring *rings, int count, float jag_m)
{
    const int sides = wood_tube(p, rings, count);
    snap_off(p, &rings[count - 1], sides, unit(sub(rings[count - 1].at, rings[count - 2].at)),
             jag_m);
}

/* The bark is painted all mossy. This browns and darkens it where it does not face the sky. */
static void wear_moss(mesh *target)
{
    for (vertex *v = target->vertices; v < target->vertices + target->vertex_count; v++) {
        const float moss = ease(
            -0.1F, 0.7F, v->normal.y + (0.7F * noise(v->position.x * 1.7F, v->position.z * 3, 5)));
        v->tint = mul(v->tint, blend(v3(0.62F, 0.54F, 0.62F), grey(1), moss));
        v->sky *= mix(0.35F, 1, ease(-0.05F, 0.4F, v->position.y));
    }
}

void floor_log(pen p)
{
    p = pen_with(p, SURFACE_MOSSY_BARK, grey(1));
    ring rings[12];
    for (int i = 0; i < COUNT_OF(rings); i++) {
        const float share = ratio(i, COUNT_OF(rings) - 1);
        rings[i] =
            (ring){v3(mix(-2.4F, 2.4F, share), 0.16F - (0.06F * share), 0.16F * sinf(5 * share)),
                   mix(0.33F, 0.21F, share) * pen_range(&p, 0.94F, 1.06F), 0.12F, grey(1)};
    }
    const ring butt[2] = {rings[1],
                          {moved(rings[0].at, v3(1, 0, 0), -0.1F), 0.35F, 0.45F, grey(1)}};
    broken_wood(p, rings + 1, COUNT_OF(rings) - 1, 0.5F);
    broken_wood(p, (ring[]){{rings[2].at, 0.27F, 0.12F, grey(1)}, butt[0], butt[1]}, 3, 0.45F);
    for (int i = 0; i < 4; i++) {
        const vec3s base = rings[4 + (2 * i)].at;
        const vec3s lean = around(1.9F * (float)i, 0.8F);
        const vec3s reach = scaled(v3(0.5F, 0.15F + fabsf(lean.x), lean.z), pen_range(&p, 0.5F, 1));
        const ring stub[3] = {{base, 0.11F, 0, grey(1)},
                              {moved(base, reach, 0.55F), 0.065F, 0, grey(1)},
                              {add(moved(base, reach, 1), v3(0.1F, 0, 0)), 0.05F, 0, grey(1)}};
        broken_wood(p, stub, 3, 0.12F);
    }
    wear_moss(p.mesh);
}

void floor_stump(pen p, float height_m)
{
    ring rings[FOOT_RINGS];
    wood_foot(rings, 0.3F);
    rings[FOOT_RINGS - 1].at.y = 0.68F * height_m;
    for (int i = 0; i < FOOT_RINGS; i++) {
        rings[i].tint = grey(1);
    }
    broken_wood(pen_with(p, SURFACE_MOSSY_BARK, grey(1)), rings, FOOT_RINGS, 0.4F * height_m);
    wear_moss(p.mesh);
}
