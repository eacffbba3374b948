#include "ground.h"

#include "parts/masonry.h"
#include "parts/plants.h"

#define CIRCLE_RADIUS_M 3.9F
#define PUDDLE_DEPTH_M 0.066F
#define BED_DEPTH_M 0.14F /* keeps the terrain under the puddles */

const area paved[PAVED_AREAS] = {
    {{{1, 0.5F}}, {{12.6F, 13.6F}}}, {{{0.4F, -28}}, {{4.2F, 16}}}, {{{-4, 16}}, {{3, 4}}}};

static const area puddles[] = {{{{0.2F, 6.7F}}, {{1.35F, 1.35F}}},
                               {{{4.6F, -0.9F}}, {{0.6F, 0.7F}}},
                               {{{-4.4F, -4.6F}}, {{0.9F, 0.7F}}},
                               {{{0.2F, -7}}, {{0.9F, 1.5F}}}};

float ground_beyond_paving_m(float x, float z)
{
    float nearest = 1e9F;
    for (int i = 0; i < COUNT_OF(paved); i++) {
        nearest = glm_min(nearest, glm_max(fabsf(x - paved[i].centre.x) - paved[i].half.x,
                                           fabsf(z - paved[i].centre.y) - paved[i].half.y));
    }
    return nearest;
}

/* 1 in the middle of a puddle and 0 well away; water stands where it passes about a half. */
static float hollow(float x, float z)
{
    float deepest = 0;
    for (int i = 0; i < COUNT_OF(puddles); i++) {
        const float reach = hypotf((x - puddles[i].centre.x) / puddles[i].half.x,
                                   (z - puddles[i].centre.y) / puddles[i].half.y);
        deepest = glm_max(deepest, ease(1.7F, 0, reach + (0.45F * noise(x * 1.1F, z * 1.1F, 30))));
    }
    return deepest;
}

/* The square is level, the lane climbs, and the hill falls away below the terrace. */
static float land_height(float x, float z)
{
    const float distance = hypotf(x, z);
    const float sunward = ease(0.55F, 0.95F, (x - z) / (1.414F * (distance + 1)));
    const float lane = 1.5F * ease(-12, -40, z) * ease(14, 6, x);
    return lane - (sunward * 13 * ease(20, 70, distance) * ease(8, 20, x));
}

float ground_beyond_village_m(float x, float z)
{
    return hypotf(glm_max(0, fabsf(x) - 14), glm_max(0, fabsf(z + 13) - 32)) - 8;
}

float ground_bed_height(float x, float z)
{
    return land_height(x, z) - (BED_DEPTH_M * ease(1.5F, 0.5F, ground_beyond_paving_m(x, z)));
}

float ground_height(float x, float z)
{
    const float wet = hollow(x, z);
    return land_height(x, z) + (0.022F * noise(x * 0.7F, z * 0.7F, 32) * (1 - wet)) -
           (PUDDLE_DEPTH_M * wet);
}

/* The earth between the cobbles. Its rim dives under the terrain. */
static void soil(pen p)
{
    enum {
        COLUMNS = 86,
        ROWS = 182
    };
    const uint32_t first = p.mesh->vertex_count;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const float x = mix(-16, 18, ratio(i % COLUMNS, COLUMNS - 1));
        const float z = mix(24.4F, -48, ratio(i / COLUMNS, ROWS - 1));
        const float out_m = ground_beyond_paving_m(x, z);
        const float green =
            ease(-0.3F, 0.5F, fractal(x * 0.3F, z * 0.3F, 3, 33) + (0.6F * ease(-3, 1, out_m)));
        p = pen_shadeless(pen_with(p, SURFACE_SOIL,
                                   blend(v3(0.42F, 0.38F, 0.36F), v3(0.34F, 0.5F, 0.28F), green)));
        const float sunk_m = 0.014F + (0.5F * ease(1.5F, 4, out_m));
        pen_vertex(&p, v3(x, ground_height(x, z) - sunk_m, z), v3(0, 1, 0), v2(x, z), 1);
    }
    pen_sheet(&p, COLUMNS, ROWS);
    mesh_smooth(p.mesh, first);
    shape_face(pen_with(p, SURFACE_BLOCKER, grey(1)), v3(-14, -0.1F, 15), v3(28, 0, 0),
               v3(0, 0, -28));
}

static void water(pen p, const area *puddle)
{
    enum {
        LINES = 20
    };
    p = pen_shadeless(pen_with(p, SURFACE_WATER, grey(0.4F)));
    p.sky = 0.7F; /* it would mirror houses as well as sky */
    for (int i = 0; i < LINES * LINES; i++) {
        const float x =
            puddle->centre.x + (puddle->half.x * 1.5F * ((2 * ratio(i % LINES, LINES - 1)) - 1));
        const float z =
            puddle->centre.y + (puddle->half.y * 1.5F * (1 - (2 * ratio(i / LINES, LINES - 1))));
        pen_vertex(&p, v3(x, -0.03F - (0.03F * ease(0.1F, 0, hollow(x, z))), z), v3(0, 1, 0),
                   v2(x, z), 1);
    }
    pen_sheet(&p, LINES, LINES);
}

/* One sett, `size.x` long in the direction `degrees` from east. */
static void cobble(pen p, vec3s at, float degrees, vec2s size, float paleness)
{
    const float wet = hollow(at.x, at.z);
    const float edge = ground_beyond_paving_m(at.x, at.z);
    const bool missing = rng_chance(p.random, 0.004F + ease(-0.7F, 0.2F, edge));
    at.y = ground_height(at.x, at.z) - 0.02F;
    if (missing) {
        if (edge < 0.2F && wet < 0.1F) {
            plant_tuft(pen_at(p, at), SPRIG_GRASS, pen_range(&p, 0.1F, 0.2F));
        }
        return;
    }
    const float damp =
        saturate((1.6F * wet) + 0.25F + (0.7F * fractal(at.x * 0.3F, at.z * 0.3F, 2, 36)));
    const float moss = ease(-2.2F, -0.4F, edge + noise(at.x * 0.8F, at.z * 0.8F, 37));
    const vec3s rock =
        rng_chance(p.random, 0.18F) ? v3(0.56F, 0.48F, 0.39F) : v3(0.44F, 0.43F, 0.41F);
    const vec3s tint = scaled(blend(rock, v3(0.29F, 0.36F, 0.21F), 0.6F * moss),
                              paleness * mix(1.1F, 0.5F, damp) *
                                  (1 + (0.3F * noise(at.x * 0.9F, at.z * 0.9F, 42))));
    const surface finish =
        damp + pen_range(&p, -0.15F, 0.15F) > 0.5F ? SURFACE_WET_COBBLE : SURFACE_COBBLE;
    const pen stone = pen_pitched(
        pen_turned(pen_at(pen_with(p, finish, tint), at), degrees + pen_range(&p, -4, 4)), -90);
    const vec2s half = v2((size.x / 2) - 0.002F, (size.y / 2) - 0.002F);
    const float height = pen_range(&p, 0.03F, 0.046F);
    masonry_stone(pen_varied(stone, 0.55F), glms_vec2_negate(half), half, height,
                  at.z > -3 && size.y < 0.2F ? 0.6F : 0.25F);
}

static void pave_circle(pen p)
{
    enum {
        RINGS = 15
    };
    for (int ring = 0; ring <= RINGS; ring++) {
        const bool border = ring == RINGS;
        const float radius = mix(1.5F, CIRCLE_RADIUS_M, ratio(ring, RINGS)) + (border ? 0.08F : 0);
        const float width = (CIRCLE_RADIUS_M - 1.5F) / (float)RINGS * (border ? 2 : 1);
        for (float angle = 0; angle < TURN - 0.02F;) {
            const float span = glm_min(width * pen_range(&p, 1, 1.7F) / radius, TURN - angle);
            const vec3s at = add(v3(WELL_X, 0, WELL_Z), around(angle + (span / 2), radius));
            cobble(p, at, glm_deg(angle + (span / 2)) + 90, v2(span * radius, width),
                   border ? 1.45F : 1.25F);
            angle += span;
        }
    }
}

/* How far a course has wandered from straight. */
static float wander(float x, float z)
{
    return (0.55F * noise(x * 0.16F, z * 0.11F, 38)) + (0.05F * noise(x * 0.9F, z * 0.5F, 39));
}

static void pave_courses(pen p)
{
    for (float z = 21; z > -45;) {
        /* The stones grow where no camera comes close. */
        const float width = pen_range(&p, 0.145F, 0.19F) * mix(1, 1.5F, ease(-16, -26, z));
        for (float x = -12.5F; x < 14.5F;) {
            const float span = width * pen_range(&p, 1, 1.8F);
            const float centre = x + (span / 2);
            const vec3s at = v3(centre, 0, z - (width / 2) + wander(centre, z));
            const float squeeze = 1 + (wander(centre, z + 0.5F) - wander(centre, z - 0.5F));
            if (ground_beyond_paving_m(at.x, at.z) < 0.3F &&
                hypotf(at.x - WELL_X, at.z - WELL_Z) > CIRCLE_RADIUS_M + 0.29F) {
                cobble(p, at, glm_deg(wander(centre - 0.5F, z) - wander(centre + 0.5F, z)),
                       v2(span, width * squeeze), 1);
            }
            x += span;
        }
        z -= width;
    }
}

static void litter(pen p)
{
    for (int i = 0; i < 9000; i++) {
        vec3s at = add(v3(1, 0, 0), rng_offset(p.random, v3(12.5F, 0, 13)));
        const float drift = ease(0.05F, 0.7F, fractal(at.x * 0.35F, at.z * 0.35F, 2, 40)) +
                            ease(-2, -0.3F, ground_beyond_paving_m(at.x, at.z));
        at.y = glm_max(ground_height(at.x, at.z) + 0.024F, -0.028F);
        if (rng_chance(p.random, 0.04F + (0.4F * drift))) {
            const vec3s lying = raised(around(pen_range(&p, 0, TURN), 0.1F), 0.014F);
            const vec3s facing = add(v3(0, 1, 0), rng_offset(p.random, grey(0.3F)));
            plant_card(pen_shadeless(pen_varied(pen_with(p, SURFACE_FOLIAGE, grey(1)), 0.7F)),
                       SPRIG_FALLEN_LEAF, at, lying, facing, facing);
        } else if (hollow(at.x, at.z) < 0.1F && rng_chance(p.random, 0.14F * drift)) {
            plant_tuft(pen_at(p, raised(at, -0.04F)), SPRIG_GRASS, pen_range(&p, 0.08F, 0.17F));
        }
    }
}

void ground_build(world *w)
{
    rng random = rng_seeded(1);
    const pen p = pen_for_thing(pen_on(&w->fixed, &random), "paving", CLASS_ROAD);
    soil(p);
    pave_circle(p);
    pave_courses(p);
    for (int i = 0; i < COUNT_OF(puddles); i++) {
        water(p, &puddles[i]);
    }
    litter(p);
}
