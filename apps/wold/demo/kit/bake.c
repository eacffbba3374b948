#include "bake.h"

#include "rays.h"

#include <stdlib.h>

enum {
    SKY_RAYS = 32,
    PROBE_BITS = 16
};

#define LIFT_M 0.03F        /* rays start this far above the surface */
#define SKY_REACH_M 14.0F   /* walls farther off are about as bright as the sky they hide */
#define GROUND_REACH_M 0.9F /* for rays that point down */
#define PROBE_M 0.16F       /* vertices this close share their rays */

/* A remembered result. Vertices come in runs along a surface, so a small table catches most. */
typedef struct probe {
    uint64_t key;
    float openness;
} probe;

typedef struct baker {
    ray_tree *tree;
    vec3s sphere[2 * SKY_RAYS];
    int32_t suspects[2 * SKY_RAYS];
    probe probes[1 << PROBE_BITS];
} baker;

/* Every vertex uses the same directions, which trades noise for smooth error. */
static void fill_fibonacci_sphere(vec3s *directions, int count)
{
    const float golden_angle = 2.3999632F;
    for (int i = 0; i < count; i++) {
        const float height = 1 - ratio((2 * i) + 1, count);
        directions[i] = raised(around(golden_angle * (float)i, sqrtf(1 - square(height))), height);
    }
}

/* Of a place and a rough normal; never 0. */
static uint64_t probe_key(const vertex *v)
{
    uint64_t key = 1;
    for (int axis = 0; axis < 3; axis++) {
        key = (key << 17U) |
              ((uint64_t)(int64_t)((v->position.raw[axis] / PROBE_M) + 65536) & 0x1ffffU);
        key = (key << 2U) | (uint64_t)((v->normal.raw[axis] * 0.9F) + 1.5F);
    }
    return key;
}

/* The share of the sky that is open. The ground hides half of a wall's view in the open too, and
 * the sky's light allows for that, so a ray that points down counts as blocked only close by. */
static float openness(baker *b, const vertex *v)
{
    const vec3s origin = moved(v->position, v->normal, LIFT_M);
    float open = 0;
    float all = 0;
    for (int i = 0; i < COUNT_OF(b->sphere); i++) {
        const vec3s direction = b->sphere[i];
        const bool rises = direction.y > 0;
        const float weight = dot(direction, v->normal) * (rises ? 1 : 0.5F);
        if (weight > 0.06F) {
            const float reach_m = rises ? SKY_REACH_M : GROUND_REACH_M;
            all += weight;
            open += ray_blocked(b->tree, origin, direction, reach_m, &b->suspects[i]) ? 0 : weight;
        }
    }
    return open / all;
}

static void bake_vertex(baker *b, vertex *v)
{
    const uint64_t key = probe_key(v);
    probe *slot = &b->probes[(key * 0x9e3779b97f4a7c15U) >> (64U - PROBE_BITS)];
    if (slot->key != key) {
        *slot = (probe){key, openness(b, v)};
    }
    v->sky *= mix(BAKE_BOUNCE, 1, slot->openness);
}

bool bake_sky(mesh *target)
{
    baker *b = calloc(1, sizeof *b);
    ray_tree *tree = ray_tree_create(target);
    const bool ready = b && tree;
    if (ready) {
        b->tree = tree;
        fill_fibonacci_sphere(b->sphere, COUNT_OF(b->sphere));
        for (uint32_t i = 0; i < target->vertex_count; i++) {
            bake_vertex(b, &target->vertices[i]);
        }
    }
    ray_tree_destroy(tree);
    free(b);
    return ready;
}
