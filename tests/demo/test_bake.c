/* The demo's ray tracer and bake, against brute force and geometry. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "demo/kit/bake.h"
#include "demo/kit/rays.h"
#include "demo/kit/shapes.h"

/* By planes and signed areas, which is not how the tree does it. */
static bool blocked_by_brute_force(const mesh *m, vec3s origin, vec3s direction, float reach_m)
{
    for (const triangle *t = m->triangles; t < m->triangles + m->triangle_count; t++) {
        vec3s corner[3];
        for (int k = 0; k < 3; k++) {
            corner[k] = m->vertices[t->corner[k]].position;
        }
        const vec3s normal = cross(sub(corner[1], corner[0]), sub(corner[2], corner[0]));
        const float distance = dot(sub(corner[0], origin), normal) / dot(direction, normal);
        const vec3s point = moved(origin, direction, distance);
        bool hit = t->casts_shade && distance < reach_m &&
                   distance > (dot(direction, normal) < 0 ? 0 : RAY_BURIAL_M);
        for (int k = 0; k < 3; k++) {
            hit = hit && dot(cross(sub(corner[(k + 1) % 3], corner[k]), sub(point, corner[k])),
                             normal) >= 0;
        }
        if (hit) {
            return true;
        }
    }
    return false;
}

static void rays_agree_with_brute_force(void **state)
{
    (void)state;
    enum {
        RAYS = 4000
    };
    mesh m = {0};
    rng random = rng_seeded(1);
    for (int i = 0; i < 120; i++) {
        const pen p = pen_nudged(pen_on(&m, &random), 4, 180);
        shape_box(i % 5 ? p : pen_shadeless(p), grey(0), v3(1, 0.5F, 0.7F));
    }
    ray_tree *tree = ray_tree_create(&m);
    int32_t suspect = 0;
    int hits = 0;
    for (int i = 0; i < RAYS; i++) {
        const vec3s origin = rng_offset(&random, grey(5));
        const vec3s direction = i % 10 ? rng_direction(&random) : v3(0, -1, 0);
        const float reach_m = rng_range(&random, 0, 9);
        const bool blocked = ray_blocked(tree, origin, direction, reach_m, &suspect);
        assert_int_equal(blocked, blocked_by_brute_force(&m, origin, direction, reach_m));
        hits += blocked;
    }
    assert_in_range(hits, RAYS / 10, RAYS * 9 / 10);
    ray_tree_destroy(tree);
    mesh_free(&m);
}

static void an_empty_mesh_blocks_nothing(void **state)
{
    (void)state;
    ray_tree *tree = ray_tree_create(&(mesh){0});
    assert_false(ray_blocked(tree, grey(0), v3(0, 1, 0), 100, &(int32_t){0}));
    ray_tree_destroy(tree);
}

/* A long, high wall along z, with level probes on both sides of it and far from it. */
static void a_wall_hides_half_the_sky_and_leaves_colours_alone(void **state)
{
    (void)state;
    static const struct {
        float x, open_share, tolerance; /* that is two of the rays that cover the sky */
    } probes[] = {{1.05F, 0.5F, 0.07F}, {-1.05F, 0.5F, 0.07F}, {40, 1, 1e-4F}};
    mesh m = {0};
    rng random = rng_seeded(2);
    const pen p = pen_on(&m, &random);
    for (int i = 0; i < COUNT_OF(probes); i++) {
        pen_vertex(&p, v3(probes[i].x, 0, 0), v3(0, 1, 0), v2(0, 0), 1);
    }
    shape_box(p, v3(-0.1F, -1, -30), v3(0.1F, 30, 30));
    assert_true(bake_sky(&m));
    for (int i = 0; i < COUNT_OF(probes); i++) {
        assert_float_equal(m.vertices[i].sky, mix(BAKE_BOUNCE, 1, probes[i].open_share),
                           probes[i].tolerance);
        assert_float_equal(m.vertices[i].tint.x, 1, 0);
    }
    mesh_free(&m);
}

static void tiling_noise_repeats(void **state)
{
    (void)state;
    for (int i = 0; i < 32; i++) {
        const float along = ratio(i, 32);
        assert_float_equal(fractal_tile(v2(0, along), 5, 3, 4, 7),
                           fractal_tile(v2(1, along), 5, 3, 4, 7), 1e-4F);
        assert_float_equal(fractal_tile(v2(along, 0), 5, 3, 4, 7),
                           fractal_tile(v2(along, 1), 5, 3, 4, 7), 1e-4F);
        assert_float_equal(cells_tile(v2(0, along), 6, 7).nearest,
                           cells_tile(v2(1, along), 6, 7).nearest, 1e-4F);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_brute_force),
        cmocka_unit_test(an_empty_mesh_blocks_nothing),
        cmocka_unit_test(a_wall_hides_half_the_sky_and_leaves_colours_alone),
        cmocka_unit_test(tiling_noise_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
