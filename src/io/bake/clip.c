/* A cache from a glTF animation: all triangles of the default scene, skinned and morphed here. */
#include <math.h>
#include <meshoptimizer.h>

#include "io/bake/baking.h"
#include "io/common/digest.h"
#include "io/gltf/pose.h"

#define UNUSED UINT32_MAX /* the point of a vertex that no triangle has */

typedef struct clip_baker {
    baking *work;
    wold_model *model;
    const gltf_scene *scene;
    obj_file *mesh;
    io_list points;     /* of each vertex of each draw, as a uint32_t */
    float *positions_m; /* room for the largest draw */
    gltf_pose *pose;
    gltf_blend *blends;
    float *matrices;
} clip_baker;

/* Null for lines, points and decals. */
static const gltf_geometry *surface_of(const clip_baker *baker, uint32_t draw)
{
    const gltf_geometry *geometry = gltf_geometry_of(baker->model, &baker->scene->draws[draw]);
    return geometry->topology == WOLD_TRIANGLES && !geometry->decals && geometry->index_count
               ? geometry
               : NULL;
}

static wold_result find_part(const clip_baker *baker, const gltf_draw *draw, uint32_t *part)
{
    const wold_model *model = baker->model;
    const char *label =
        model->materials[model->looks[model->parts[draw->part].first_look].material].desc.label;
    const char *name = label ? label : "";
    obj_file *mesh = baker->mesh;
    for (*part = 0; *part < mesh->part_count; ++*part)
        if (strcmp(mesh->names[*part], name) == 0)
            return WOLD_OK;
    if (mesh->part_count == WOLD_MAX_CACHE_PARTS || strlen(name) > WOLD_MAX_CACHE_NAME_BYTES)
        return IO_FAIL(&baker->work->to, WOLD_DIAGNOSTIC_LIMIT,
                       "the model passes the limit of %d materials, with names of %d bytes",
                       WOLD_MAX_CACHE_PARTS, WOLD_MAX_CACHE_NAME_BYTES);
    memcpy(mesh->names[mesh->part_count++], name, strlen(name));
    return WOLD_OK;
}

static digest motion_of(const gltf_geometry *geometry, size_t vertex)
{
    const size_t influences = geometry->influences;
    digest sum = digest_bytes(DIGEST_START, geometry->streams[GLTF_POSITIONS] + 3 * vertex,
                              sizeof(float[3]));
    for (size_t i = vertex * influences; i < (vertex + 1) * influences; i++)
        sum = DIGEST_ADD(DIGEST_ADD(sum, geometry->joints[i]), geometry->weights[i]);
    for (size_t i = 0; geometry->morphs[GLTF_POSITIONS] && i < geometry->target_count; i++)
        sum = digest_bytes(
            sum, geometry->morphs[GLTF_POSITIONS] + 3 * (i * geometry->vertex_count + vertex),
            sizeof(float[3]));
    return sum;
}

/* Vertices that always move together are one point, which closes the seams of textures. Gives the
 * point of each; null if memory ran out. */
static const uint32_t *add_points(clip_baker *baker, const gltf_geometry *geometry)
{
    const size_t count = geometry->vertex_count, first = baker->mesh->points.count;
    uint32_t *points = io_list_add(&baker->points, count, sizeof *points);
    digest *motions = points ? malloc(count * sizeof *motions) : NULL;
    if (!motions)
        return NULL;
    for (size_t i = 0; i < count; i++)
        motions[i] = motion_of(geometry, i);
    const size_t distinct = meshopt_generateVertexRemap(
        points, geometry->indices, geometry->index_count, motions, count, sizeof *motions);
    free(motions);
    for (size_t i = 0; i < count; i++)
        points[i] += points[i] == UNUSED ? 0 : (uint32_t)first;
    return io_list_add(&baker->mesh->points, distinct, sizeof(float[3])) ? points : NULL;
}

static wold_result add_corners(clip_baker *baker, const gltf_draw *draw,
                               const gltf_geometry *geometry)
{
    const io_reporter *to = &baker->work->to;
    if (baker->mesh->corners.count + geometry->index_count > WOLD_MAX_CACHE_INDICES)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_LIMIT,
                       "the model has more than %d triangles, which is the limit",
                       WOLD_MAX_CACHE_INDICES / 3);
    uint32_t part;
    IO_TRY(find_part(baker, draw, &part));
    const uint32_t *points = add_points(baker, geometry);
    obj_corner *corners =
        io_list_add(&baker->mesh->corners, geometry->index_count, sizeof *corners);
    if (!points || !corners)
        return IO_OUT_OF_MEMORY(to);
    const gltf_affine at_rest = gltf_affine_of(&draw->transform);
    const bool mirrors = gltf_affine_determinant(&at_rest) < 0;
    const float *normals = geometry->streams[GLTF_NORMALS], *uv = geometry->streams[GLTF_UV0];
    for (size_t i = 0; i < geometry->index_count; i++) {
        const size_t vertex = geometry->indices[mirrors ? i + 2 - 2 * (i % 3) : i],
                     triangle = i / 3;
        corners[i] = (obj_corner){
            points[vertex], {2, (float)(triangle >> 16), (float)(triangle & 0xFFFF)}, .part = part};
        if (normals)
            memcpy(corners[i].normal, normals + 3 * vertex, sizeof corners[i].normal);
        if (uv)
            memcpy(corners[i].uv, uv + 2 * vertex, sizeof corners[i].uv);
    }
    baker->mesh->has_uv |= uv != NULL;
    return WOLD_OK;
}

/* False if a joint is scaled too much. */
static bool place_draw(const clip_baker *baker, const gltf_draw *draw,
                       const gltf_geometry *geometry, const uint32_t *points)
{
    const gltf_rig *rig = &baker->model->rig;
    if (draw->skinned &&
        !gltf_skin_matrices(rig, baker->pose, &rig->skins[rig->nodes[draw->node].skin],
                            baker->matrices))
        return false;
    gltf_deform(geometry, gltf_weights_of(rig, baker->pose, draw->node),
                draw->skinned ? baker->matrices : NULL, baker->positions_m);
    const gltf_affine placed = gltf_draw_transform(rig, baker->pose, draw);
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        if (points[i] == UNUSED)
            continue;
        const float *own = baker->positions_m + 3 * i;
        float *point = (float *)baker->mesh->points.items + 3 * (size_t)points[i];
        for (size_t row = 0; row < 3; row++)
            point[row] = (float)(placed.column[0][row] * own[0] + placed.column[1][row] * own[1] +
                                 placed.column[2][row] * own[2] + placed.column[3][row]);
    }
    return true;
}

static wold_result add_frame(const clip_baker *baker, wold_clip_sample sample)
{
    wold_model_pose_desc desc = wold_model_pose_defaults();
    desc.clips = &sample;
    desc.clip_count = 1;
    gltf_pose_evaluate(&baker->model->rig, &desc, baker->blends, baker->pose);
    const uint32_t *points = baker->points.items;
    for (uint32_t i = 0; i < baker->scene->info.instance_count; i++) {
        const gltf_geometry *geometry = surface_of(baker, i);
        if (geometry && !place_draw(baker, &baker->scene->draws[i], geometry, points))
            return IO_FAIL(&baker->work->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                           "a joint is scaled too much at %g s", sample.time_s);
        points += geometry ? geometry->vertex_count : 0;
    }
    return wold_cache_writer_add_frame(baker->work->writer, baker->mesh->points.items,
                                       (uint32_t)baker->mesh->points.count);
}

static wold_result choose_clip(const clip_baker *baker, uint32_t *clip)
{
    const char *wanted = baker->work->desc.clip;
    const uint32_t count = baker->model->rig.clip_count;
    if (count == 0)
        return IO_FAIL(&baker->work->to, WOLD_DIAGNOSTIC_BAD_VALUE, "the model has no animation");
    *clip = wanted                            ? wold_model_find_clip(baker->model, wanted)
            : baker->model->rig.has_all_clips ? WOLD_ALL_CLIPS
                                              : 0;
    if (*clip != WOLD_NOT_FOUND || !wanted)
        return WOLD_OK;
    char *end;
    const unsigned long index = strtoul(wanted, &end, 10);
    *clip = (uint32_t)index;
    return end > wanted && !*end && index < count
               ? WOLD_OK
               : IO_FAIL(&baker->work->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                         "the model has no clip \"%s\"; `wold info` lists its %u", wanted, count);
}

static wold_result gather_mesh(clip_baker *baker)
{
    const gltf_rig *rig = &baker->model->rig;
    baker->scene = gltf_find_scene(baker->model, WOLD_MODEL_DEFAULT);
    baker->mesh = calloc(1, sizeof *baker->mesh);
    if (!baker->mesh)
        return IO_OUT_OF_MEMORY(&baker->work->to);
    size_t most_vertices = 0;
    for (uint32_t i = 0; i < baker->scene->info.instance_count; i++) {
        const gltf_geometry *geometry = surface_of(baker, i);
        if (!geometry)
            continue;
        IO_TRY(add_corners(baker, &baker->scene->draws[i], geometry));
        most_vertices =
            geometry->vertex_count > most_vertices ? geometry->vertex_count : most_vertices;
    }
    if (most_vertices == 0)
        return IO_FAIL(&baker->work->to, WOLD_DIAGNOSTIC_BAD_VALUE, "the model has no triangles");
    baker->positions_m = malloc(most_vertices * sizeof(float[3]));
    baker->pose = gltf_pose_create(rig);
    baker->blends = calloc(rig->node_count, sizeof *baker->blends);
    baker->matrices = calloc((size_t)rig->joint_count + 1, sizeof(float[12]));
    return baker->positions_m && baker->pose && baker->blends && baker->matrices
               ? WOLD_OK
               : IO_OUT_OF_MEMORY(&baker->work->to);
}

/* The rate is bent so that the last frame falls on the clip's end. */
static wold_result add_frames(clip_baker *baker)
{
    baking *work = baker->work;
    uint32_t clip;
    IO_TRY(choose_clip(baker, &clip));
    const double duration_s = wold_model_get_clip(baker->model, clip)->duration_s;
    const double fps = work->desc.fps > 0 ? work->desc.fps : BAKE_DEFAULT_FPS;
    const double steps = duration_s > 0 ? fmax(round(duration_s * fps), 1) : 0;
    if (steps >= WOLD_MAX_CACHE_FRAMES)
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_LIMIT,
                       "the clip would have %.0f frames, and the limit is %d", steps + 1,
                       WOLD_MAX_CACHE_FRAMES);
    IO_TRY(gather_mesh(baker));
    IO_TRY(bake_start(work, baker->mesh, steps > 0 ? steps / duration_s : fps));
    for (uint32_t frame = 0; frame <= (uint32_t)steps; frame++)
        IO_TRY(add_frame(baker, wold_clip_held(clip, frame ? duration_s * frame / steps : 0, 1)));
    return WOLD_OK;
}

wold_result bake_clip(baking *work)
{
    clip_baker baker = {.work = work};
    IO_TRY(wold_model_load(work->desc.path, work->desc.log, &baker.model));
    const wold_result result = add_frames(&baker);
    wold_model_destroy(baker.model);
    obj_destroy(baker.mesh);
    free(baker.points.items);
    free(baker.positions_m);
    free(baker.pose);
    free(baker.blends);
    free(baker.matrices);
    return result;
}
