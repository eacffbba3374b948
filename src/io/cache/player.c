/* A cache in a scene: its parts are deformable meshes, which a reader's points pose. */
#include <math.h>
#include <stdlib.h>

#include "io/cache/format.h"
#include "io/cache/playing.h"
#include "io/common/desc.h"

struct wold_cache_player {
    const wold_cache *cache;
    wold_scene *scene;
    wold_cache_reader *reader;
    float *points_m;
    float *positions_m, *normals, *group_normals; /* for each vertex */
    wold_instance instances[WOLD_MAX_CACHE_PARTS];
    uint32_t instance_count;
};

/* Each triangle counts by its area. */
static void sum_normals(const wold_cache_player *player)
{
    const cache_header *header = &player->cache->header;
    const cache_mesh *mesh = &player->cache->mesh;
    memset(player->group_normals, 0, header->vertex_count * sizeof(float[3]));
    for (const uint32_t *corners = mesh->indices; corners < mesh->indices + header->index_count;
         corners += 3) {
        float edges_m[2][3];
        for (size_t i = 0; i < 6; i++)
            edges_m[i / 3][i % 3] = player->positions_m[3 * (size_t)corners[1 + i / 3] + i % 3] -
                                    player->positions_m[3 * (size_t)corners[0] + i % 3];
        for (size_t axis = 0; axis < 3; axis++) {
            const size_t u = (axis + 1) % 3, v = (axis + 2) % 3;
            const float across = edges_m[0][u] * edges_m[1][v] - edges_m[0][v] * edges_m[1][u];
            for (size_t i = 0; i < 3; i++)
                player->group_normals[3 * (size_t)mesh->normal_groups[corners[i]] + axis] += across;
        }
    }
}

static wold_result find_vertices(const wold_cache_player *player, double time_s, bool loop)
{
    const cache_header *header = &player->cache->header;
    const cache_mesh *mesh = &player->cache->mesh;
    IO_TRY(wold_cache_read(player->reader, time_s, loop, player->points_m, header->point_count));
    for (size_t i = 0; i < header->vertex_count; i++)
        memcpy(player->positions_m + 3 * i, player->points_m + 3 * (size_t)mesh->points[i],
               sizeof(float[3]));
    sum_normals(player);
    for (size_t i = 0; i < header->vertex_count; i++) {
        const float *sum = player->group_normals + 3 * (size_t)mesh->normal_groups[i];
        const double length =
            sqrt((double)sum[0] * sum[0] + (double)sum[1] * sum[1] + (double)sum[2] * sum[2]);
        for (size_t axis = 0; axis < 3; axis++)
            player->normals[3 * i + axis] =
                length > 0 ? (float)(sum[axis] / length) : (float)(axis == 1);
    }
    return WOLD_OK;
}

/* `first` is its first vertex and its first index. */
static wold_result add_part(wold_cache_player *player, const io_reporter *to,
                            wold_instance_desc instance, const size_t first[2])
{
    const cache_mesh *mesh = &player->cache->mesh;
    wold_renderer *renderer = wold_scene_renderer(player->scene);
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.label = to->label;
    desc.deformable = true;
    desc.vertex_count = mesh->part_sizes[2 * (size_t)player->instance_count];
    desc.index_count = mesh->part_sizes[2 * (size_t)player->instance_count + 1];
    desc.positions_m = player->positions_m + 3 * first[0];
    desc.normals = player->normals + 3 * first[0];
    uint32_t *indices = malloc(desc.index_count * sizeof *indices);
    if (!indices)
        return IO_OUT_OF_MEMORY(to);
    for (size_t i = 0; i < desc.index_count; i++)
        indices[i] = (uint32_t)(mesh->indices[first[1] + i] - first[0]);
    desc.indices = indices;
    if (mesh->uv) /* that array is free until the next frame */
        desc.uv0 = memcpy(player->group_normals, mesh->uv + 2 * first[0],
                          desc.vertex_count * sizeof(float[2]));
    wold_result result = wold_mesh_create(renderer, &desc, &instance.mesh);
    free(indices);
    IO_TRY(result);
    result =
        wold_instance_create(player->scene, &instance, &player->instances[player->instance_count]);
    player->instance_count += result == WOLD_OK;
    wold_mesh_destroy(renderer, instance.mesh);
    return result;
}

static wold_result add_parts(wold_cache_player *player, const io_reporter *to,
                             wold_instance_desc like, const wold_material *materials)
{
    wold_renderer *renderer = wold_scene_renderer(player->scene);
    wold_material_desc white = wold_material_defaults();
    white.double_sided = true;
    const bool needs_white = like.material.generation == 0;
    if (needs_white)
        IO_TRY(wold_material_create(renderer, &white, &like.material));
    wold_result result = WOLD_OK;
    size_t first[2] = {0};
    for (size_t i = 0; result == WOLD_OK && i < player->cache->header.part_count; i++) {
        wold_instance_desc own = like;
        own.material = materials && materials[i].generation != 0 ? materials[i] : like.material;
        result = add_part(player, to, own, first);
        first[0] += player->cache->mesh.part_sizes[2 * i];
        first[1] += player->cache->mesh.part_sizes[2 * i + 1];
    }
    if (needs_white)
        wold_material_destroy(renderer, like.material);
    return result;
}

static wold_result start(wold_cache_player *player, const io_reporter *to,
                         const wold_instance_desc *like, const wold_material *materials)
{
    const cache_header *header = &player->cache->header;
    wold_instance_desc full = wold_instance_defaults();
    IO_TRY(io_overlay_desc(to, &full, like, "wold_instance_defaults"));
    const size_t floats = 3 * (size_t)header->vertex_count;
    player->positions_m = malloc((3 * floats + 3 * (size_t)header->point_count) * sizeof(float));
    if (!player->positions_m)
        return IO_OUT_OF_MEMORY(to);
    player->normals = player->positions_m + floats;
    player->group_normals = player->normals + floats;
    player->points_m = player->group_normals + floats;
    IO_TRY(wold_cache_reader_create(player->cache, wold_scene_renderer(player->scene), to->log,
                                    &player->reader));
    IO_TRY(find_vertices(player, 0, false));
    return add_parts(player, to, full, materials);
}

wold_result wold_cache_player_create(const wold_cache *cache, wold_scene *scene,
                                     const wold_instance_desc *like, const wold_material *materials,
                                     wold_log log, wold_cache_player **player)
{
    const io_reporter to = {log, cache ? cache->path : ""};
    if (!cache || !scene || !player)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the cache, the scene or the place for the player is null");
    *player = malloc(sizeof **player);
    if (!*player)
        return IO_OUT_OF_MEMORY(&to);
    **player = (wold_cache_player){.cache = cache, .scene = scene};
    const wold_result result = start(*player, &to, like, materials);
    if (result != WOLD_OK) {
        wold_cache_player_remove(*player);
        wold_cache_player_destroy(*player);
        *player = NULL;
    }
    return result;
}

void wold_cache_player_destroy(wold_cache_player *player)
{
    if (!player)
        return;
    wold_cache_reader_destroy(player->reader);
    free(player->positions_m);
    free(player);
}

wold_result wold_cache_player_set_time(wold_cache_player *player, double time_s, bool loop)
{
    if (!player)
        return WOLD_ERROR_INVALID;
    IO_TRY(find_vertices(player, time_s, loop));
    wold_pose_desc pose = wold_pose_defaults();
    pose.positions_m = player->positions_m;
    pose.normals = player->normals;
    for (size_t i = 0; i < player->instance_count; i++) {
        pose.vertex_count = player->cache->mesh.part_sizes[2 * i];
        IO_TRY(wold_instance_pose(player->scene, player->instances[i], &pose));
        pose.positions_m += 3 * (size_t)pose.vertex_count;
        pose.normals += 3 * (size_t)pose.vertex_count;
    }
    return WOLD_OK;
}

wold_result wold_cache_player_move(wold_cache_player *player, const wold_transform *transform)
{
    if (!player)
        return WOLD_ERROR_INVALID;
    for (size_t i = 0; i < player->instance_count; i++)
        IO_TRY(wold_instance_move(player->scene, player->instances[i], transform));
    return WOLD_OK;
}

wold_instance wold_cache_player_instance(const wold_cache_player *player, uint32_t part)
{
    return player && part < player->instance_count ? player->instances[part] : (wold_instance){0};
}

wold_result wold_cache_player_remove(wold_cache_player *player)
{
    if (!player)
        return WOLD_ERROR_INVALID;
    for (; player->instance_count > 0; player->instance_count--)
        IO_TRY(wold_instance_destroy(player->scene, player->instances[player->instance_count - 1]));
    return WOLD_OK;
}

void cache_player_set_log(wold_cache_player *player, wold_log log)
{
    cache_reader_set_log(player->reader, log);
}
