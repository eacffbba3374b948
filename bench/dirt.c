/* Prints one line of JSON: the CPU time of dirt on a mesh of 40,000 vertices, of stains, and of
 * finding and bending plants in a forest of a million.
 *
 * Usage: dirt */
#define _POSIX_C_SOURCE 200809L

#include <wold/dirt.h>
#include <wold/stain.h>
#include <wold/wold.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    RINGS = 200, /* and as many vertices in each */
    FIELD_VERTICES = 501,
    REPEATS = 2000
};

static void check(wold_result result)
{
    if (result != WOLD_OK)
        exit(EXIT_FAILURE); /* the log has said why */
}

static double thread_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* As large as a truck: 7 m long and 2.5 m across. */
static wold_mesh make_tube(wold_renderer *renderer)
{
    float *positions_m = malloc(sizeof(float) * 3 * RINGS * RINGS);
    uint32_t *indices = malloc(sizeof(uint32_t) * 6 * RINGS * RINGS);
    check(positions_m && indices ? WOLD_OK : WOLD_ERROR_MEMORY);
    wold_mesh_desc desc = wold_mesh_defaults();
    for (uint32_t i = 0; i < RINGS * RINGS; i++) {
        const uint32_t ring = i / RINGS;
        const uint32_t next = ring * RINGS + (i + 1) % RINGS;
        const float angle = 6.2831853F * (float)(i % RINGS) / RINGS;
        const float at_m[] = {7.0F * (float)ring / RINGS, 1.25F * cosf(angle), 1.25F * sinf(angle)};
        const uint32_t quad[] = {i, next, i + RINGS, next, next + RINGS, i + RINGS};
        memcpy(positions_m + 3 * (size_t)i, at_m, sizeof at_m);
        memcpy(indices + 6 * (size_t)i, quad, sizeof quad);
    }
    desc.positions_m = positions_m;
    desc.indices = indices;
    desc.vertex_count = RINGS * RINGS;
    desc.index_count = 6 * RINGS * (RINGS - 1);
    wold_mesh mesh;
    check(wold_mesh_create(renderer, &desc, &mesh));
    free(positions_m);
    free(indices);
    return mesh;
}

static void time_dirt(wold_scene *scene, wold_mesh tube)
{
    wold_instance_desc desc = wold_instance_defaults();
    desc.mesh = tube;
    wold_instance truck;
    check(wold_instance_create(scene, &desc, &truck));
    double start_us = thread_us();
    check(wold_dirt_prepare(scene, truck));
    printf("{\"prepare_us\": %.0f", thread_us() - start_us);

    start_us = thread_us();
    for (int i = 0; i < REPEATS; i++) {
        const wold_dirt_hit hit = {
            {3.5 + 3 * sin(i), cos(1.7 * i), 3}, {0, 0, -1}, 0.15F, 3, wold_dirt_mud()};
        check(wold_dirt_splat(scene, &truck, 1, &hit, 1));
    }
    printf(", \"hit_us\": %.1f", (thread_us() - start_us) / REPEATS);

    const wold_dirt mud = wold_dirt_mud();
    start_us = thread_us();
    for (int i = 0; i < REPEATS; i++)
        check(i % 2 ? wold_dirt_wash(scene, truck, -0.6, 0.1F)
                    : wold_dirt_dip(scene, truck, -0.6, &mud));
    printf(", \"dip_or_wash_us\": %.0f", (thread_us() - start_us) / REPEATS);
}

static void time_stains(wold_scene *scene)
{
    const wold_stain_desc stain = wold_stain_defaults(WOLD_STAIN_MUD);
    for (int i = 0; i < WOLD_MAX_STAINS; i++)
        check(wold_stain_add(scene, &stain));
    const double start_us = thread_us();
    for (int i = 0; i < REPEATS; i++)
        check(wold_stain_add(scene, &stain));
    printf(", \"stain_us\": %.1f", (thread_us() - start_us) / REPEATS);
}

/* Bushes 2 m tall, one to 4 m², on 2 km square. */
static wold_heightfield *plant_forest(wold_renderer *renderer, wold_scene *scene)
{
    float *heights_m = calloc((size_t)FIELD_VERTICES * FIELD_VERTICES, sizeof(float));
    wold_heightfield_desc level = wold_heightfield_defaults();
    level.width = level.height = FIELD_VERTICES;
    level.cell_m[0] = level.cell_m[1] = 4;
    level.heights_m = heights_m;
    wold_heightfield *field = NULL;
    level.log = wold_log_stderr();
    check(wold_heightfield_create(&level, &field));
    free(heights_m);
    wold_terrain_desc terrain = wold_terrain_defaults();
    terrain.heightfield = field;
    check(wold_scene_set_terrain(scene, &terrain));
    wold_plant_part bush = {.transform =
                                wold_transform_make((const double[]){0, 1, 0}, NULL, NULL)};
    check(wold_mesh_create_sphere(renderer, 1, &bush.mesh));
    wold_scatter_desc forest = wold_scatter_defaults();
    forest.parts = &bush;
    forest.part_count = 1;
    forest.plants_per_m2 = 0.25F;
    wold_scatter scatter;
    check(wold_scatter_create(scene, &forest, &scatter));
    printf(", \"plants\": %u", wold_scatter_count(scene, scatter));
    return field;
}

static void time_plants(wold_scene *scene)
{
    wold_plant found[64];
    uint32_t count = 0;
    double start_us = thread_us();
    for (int i = 0; i < REPEATS; i++)
        check(
            wold_scene_find_plants(scene, 990 * sin(i), 990 * cos(1.7 * i), 6, found, 64, &count));
    printf(", \"search_us\": %.1f", (thread_us() - start_us) / REPEATS);

    start_us = thread_us();
    for (int i = 0; i < REPEATS; i++) {
        const wold_transform body = wold_transform_make((const double[]){i * 5.0 / 60, 1.5, 0},
                                                        NULL, (const float[]){7, 2, 2.5F});
        check(wold_scene_set_time(scene, i / 60.0));
        check(wold_scene_set_pushers(scene, &body, 1));
    }
    printf(", \"push_us\": %.0f}\n", (thread_us() - start_us) / REPEATS);
}

int main(void)
{
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.log = wold_log_stderr();
    wold_renderer *renderer = NULL;
    wold_scene *scene = NULL;
    check(wold_renderer_create(&desc, &renderer));
    check(wold_scene_create(renderer, &scene));
    time_dirt(scene, make_tube(renderer));
    time_stains(scene);
    wold_heightfield *field = plant_forest(renderer, scene);
    time_plants(scene);
    wold_renderer_destroy(renderer);
    wold_heightfield_destroy(field);
    return EXIT_SUCCESS;
}
