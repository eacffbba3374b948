/* The box around all that a clip passes through.
 *
 * A skinned vertex lies between the places to which its joints alone would carry it. So one box for
 * each joint, around the vertices it moves, stands in for the mesh at any time. Morph targets widen
 * each vertex by the range of their weights, one short stretch of the clip after another. Still
 * nodes are measured exactly. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "io/gltf/pose.h"

/* Times are taken at the keys and evenly between them: about SAMPLES in all, and at least
 * LEAST_STEPS from key to key, unless that would place more than BUDGET nodes and boxes. */
#define SAMPLES 512
#define LEAST_STEPS 2
#define BUDGET 50000000
#define MOST_STRETCHES 64

/* Empty while min is above max. */
typedef struct wide_box {
    double min[3], max[3];
} wide_box;

static const wide_box empty_box = {{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}};

typedef struct survey {
    const wold_model *model;
    const gltf_scene *scene;
    uint32_t clip;
    gltf_affine outer;
    gltf_pool pool;
    gltf_pose *pose;
    gltf_blend *blends;
    float *keys_s; /* the times of all channels, in order, without repeats */
    size_t key_count, steps, sample_count, stretch_count;
    float *least_weights, *most_weights;
    wide_box **part_boxes; /* for each part that moves: a box for each joint, or just one */
    wide_box *group_boxes; /* around all that a node carries rigidly, in its own frame */
    wide_box result;
} survey;

static void include_box(wide_box *box, const wide_box *other)
{
    for (int i = 0; i < 3; i++) {
        box->min[i] = other->min[i] < box->min[i] ? other->min[i] : box->min[i];
        box->max[i] = other->max[i] > box->max[i] ? other->max[i] : box->max[i];
    }
}

static void include_moved_box(wide_box *box, const gltf_affine *by, const wide_box *other)
{
    if (other->min[0] > other->max[0])
        return;
    wide_box moved;
    for (int row = 0; row < 3; row++) {
        moved.min[row] = moved.max[row] = by->column[3][row];
        for (int i = 0; i < 3; i++) {
            const double factor = by->column[i][row];
            moved.min[row] += factor * (factor > 0 ? other->min[i] : other->max[i]);
            moved.max[row] += factor * (factor > 0 ? other->max[i] : other->min[i]);
        }
    }
    include_box(box, &moved);
}

static int compare_floats(const void *left, const void *right)
{
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

static bool gather_keys(survey *work)
{
    const gltf_rig *rig = &work->model->rig;
    const gltf_clip *clip = gltf_find_clip(rig, work->clip);
    bool *is_gathered = gltf_pool_allocate(&work->pool, rig->key_count, sizeof *is_gathered);
    float *keys_s = gltf_pool_allocate(&work->pool, (size_t)rig->key_count + 1, sizeof *keys_s);
    if (!is_gathered || !keys_s)
        return false;
    size_t count = 1; /* the first is 0 s */
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const gltf_channel *channel = &rig->channels[clip->first_channel + i];
        if (is_gathered[channel->first_time])
            continue;
        is_gathered[channel->first_time] = true;
        memcpy(keys_s + count, rig->keys + channel->first_time, channel->key_count * sizeof(float));
        count += channel->key_count;
    }
    qsort(keys_s, count, sizeof *keys_s, compare_floats);
    work->keys_s = keys_s;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || keys_s[i] != keys_s[work->key_count - 1])
            keys_s[work->key_count++] = keys_s[i];
    return true;
}

static void choose_samples(survey *work)
{
    const gltf_rig *rig = &work->model->rig;
    size_t cost = 1 + (size_t)rig->node_count + rig->weight_count;
    uint64_t morph_cost = 1;
    for (uint32_t i = 0; i < work->scene->info.instance_count; i++) {
        const gltf_geometry *geometry = gltf_geometry_of(work->model, &work->scene->draws[i]);
        cost += geometry->joint_count;
        morph_cost += (uint64_t)3 * geometry->vertex_count * geometry->target_count;
    }
    work->stretch_count = morph_cost > 1 ? (size_t)(1 + BUDGET / morph_cost) : 1;
    if (work->stretch_count > MOST_STRETCHES)
        work->stretch_count = MOST_STRETCHES;
    work->steps = LEAST_STEPS + SAMPLES / work->key_count;
    work->sample_count = (work->key_count - 1) * work->steps + 1;
    if (work->sample_count > 2 + BUDGET / cost)
        work->sample_count = 2 + BUDGET / cost;
}

static void pose_at(const survey *work, size_t sample)
{
    const uint64_t last_step = (uint64_t)(work->key_count - 1) * work->steps;
    const uint64_t step = sample > 0 ? sample * last_step / (work->sample_count - 1) : 0;
    const float *key_s = work->keys_s + step / work->steps;
    const double fraction = (double)(step % work->steps) / (double)work->steps;
    const double time_s = key_s[0] + (fraction > 0 ? fraction * (key_s[1] - key_s[0]) : 0);
    const wold_clip_sample clip = wold_clip_held(work->clip, time_s, 1);
    const wold_model_pose_desc desc = {sizeof desc, .clips = &clip, .clip_count = 1};
    gltf_pose_evaluate(&work->model->rig, &desc, work->blends, work->pose);
}

static void find_weight_ranges(const survey *work, size_t stretch)
{
    const size_t first = stretch * (work->sample_count - 1) / work->stretch_count;
    const size_t last = (stretch + 1) * (work->sample_count - 1) / work->stretch_count;
    float *least = work->least_weights, *most = work->most_weights;
    for (size_t sample = first; sample <= last; sample++) {
        pose_at(work, sample);
        for (uint32_t i = 0; i < work->model->rig.weight_count; i++) {
            const float weight = work->pose->weights[i];
            least[i] = sample > first ? fminf(least[i], weight) : weight;
            most[i] = sample > first ? fmaxf(most[i], weight) : weight;
        }
    }
}

static wide_box vertex_box(const survey *work, const gltf_geometry *geometry, uint32_t node,
                           size_t vertex)
{
    const uint32_t first = work->model->rig.nodes[node].first_weight;
    const float *offsets = geometry->morphs[GLTF_POSITIONS];
    wide_box box;
    for (size_t i = 0; i < 3; i++) {
        box.min[i] = box.max[i] = geometry->streams[GLTF_POSITIONS][3 * vertex + i];
        for (size_t target = 0; offsets && target < geometry->target_count; target++) {
            const double offset = offsets[3 * (target * geometry->vertex_count + vertex) + i];
            const double a = offset * work->least_weights[first + target];
            const double b = offset * work->most_weights[first + target];
            box.min[i] += a < b ? a : b;
            box.max[i] += a < b ? b : a;
        }
    }
    return box;
}

/* The boxes grow to serve every stretch, and every node that draws the part. */
static bool box_part(survey *work, const gltf_draw *draw)
{
    const gltf_geometry *geometry = gltf_geometry_of(work->model, draw);
    wide_box *boxes = work->part_boxes[draw->part];
    if (boxes && geometry->target_count == 0)
        return true;
    if (!boxes) {
        const uint32_t count = draw->skinned ? geometry->joint_count : 1;
        boxes = gltf_pool_allocate(&work->pool, count, sizeof *boxes);
        if (!boxes)
            return false;
        for (uint32_t i = 0; i < count; i++)
            boxes[i] = empty_box;
        work->part_boxes[draw->part] = boxes;
    }
    for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        const wide_box box = vertex_box(work, geometry, draw->node, vertex);
        if (!draw->skinned)
            include_box(boxes, &box);
        for (size_t i = vertex * geometry->influences; i < (vertex + 1) * geometry->influences; i++)
            if (geometry->weights[i] > 0)
                include_box(&boxes[geometry->joints[i]], &box);
    }
    return true;
}

/* Which nodes a clip moves does not depend on the time. */
static bool may_move(const survey *work, const gltf_group *group)
{
    const gltf_node *node = &work->model->rig.nodes[group->node];
    return work->pose->moved[group->node] || node->skin != GLTF_NONE || node->weight_count > 0;
}

/* A group's first draws are one of each of its parts. */
static bool box_parts(survey *work)
{
    const gltf_rig *rig = &work->model->rig;
    for (uint32_t i = 0; i < work->scene->info.object_count; i++) {
        const gltf_group *group = &work->scene->groups[i];
        const uint32_t count = may_move(work, group) ? rig->nodes[group->node].part_count : 0;
        for (uint32_t part = 0; part < count; part++)
            if (!box_part(work, &work->scene->draws[group->first_draw + part]))
                return false;
    }
    return true;
}

static void box_group(const survey *work, uint32_t index)
{
    const gltf_group *group = &work->scene->groups[index];
    work->group_boxes[index] = empty_box;
    for (uint32_t i = 0; i < group->draw_count; i++) {
        const gltf_draw *draw = &work->scene->draws[group->first_draw + i];
        const gltf_affine copy = gltf_copy_of(&work->model->rig, draw);
        if (!draw->skinned)
            include_moved_box(&work->group_boxes[index], &copy, work->part_boxes[draw->part]);
    }
}

static void include_skinned(survey *work, const gltf_draw *draw)
{
    const gltf_rig *rig = &work->model->rig;
    const gltf_skin *skin = &rig->skins[rig->nodes[draw->node].skin];
    const gltf_affine copy = gltf_copy_of(rig, draw);
    const gltf_affine outer = gltf_affine_multiply(&work->outer, &copy);
    for (uint32_t i = 0; i < gltf_geometry_of(work->model, draw)->joint_count; i++) {
        const gltf_affine joint = gltf_joint_transform(rig, work->pose, skin, i);
        const gltf_affine placed = gltf_affine_multiply(&outer, &joint);
        include_moved_box(&work->result, &placed, &work->part_boxes[draw->part][i]);
    }
}

static void include_group(survey *work, uint32_t index)
{
    const gltf_rig *rig = &work->model->rig;
    const gltf_group *group = &work->scene->groups[index];
    const gltf_affine placed =
        gltf_affine_multiply(&work->outer, gltf_world_of(rig, work->pose, group->node));
    include_moved_box(&work->result, &placed, &work->group_boxes[index]);
    for (uint32_t i = 0; rig->nodes[group->node].skin != GLTF_NONE && i < group->draw_count; i++)
        if (work->scene->draws[group->first_draw + i].skinned)
            include_skinned(work, &work->scene->draws[group->first_draw + i]);
}

/* Measures each run of still groups at once. */
static void include_still_groups(survey *work, const wold_transform *transform)
{
    const gltf_scene *scene = work->scene;
    int64_t budget = GLTF_SEARCH_BUDGET;
    for (uint32_t i = 0; i < scene->info.object_count; i++) {
        const uint32_t first = scene->groups[i].first_draw;
        uint32_t count = 0;
        for (; i < scene->info.object_count && !may_move(work, &scene->groups[i]); i++)
            count += scene->groups[i].draw_count;
        if (count == 0)
            continue;
        wide_box still;
        gltf_find_bounds(work->model, scene->draws + first, count, transform, &budget, still.min,
                         still.max);
        include_box(&work->result, &still);
    }
}

static bool measure(survey *work, const wold_transform *transform)
{
    const gltf_rig *rig = &work->model->rig;
    const uint32_t group_count = work->scene->info.object_count;
    gltf_pool *pool = &work->pool;
    work->blends = gltf_pool_allocate(pool, rig->node_count, sizeof *work->blends);
    work->least_weights = gltf_pool_allocate(pool, rig->weight_count, sizeof(float));
    work->most_weights = gltf_pool_allocate(pool, rig->weight_count, sizeof(float));
    work->part_boxes = gltf_pool_allocate(pool, work->model->part_count, sizeof(wide_box *));
    work->group_boxes = gltf_pool_allocate(pool, group_count, sizeof(wide_box));
    if (!work->pose || !work->blends || !work->least_weights || !work->most_weights ||
        !work->part_boxes || !work->group_boxes || !gather_keys(work))
        return false;
    choose_samples(work);
    for (size_t stretch = 0; stretch < work->stretch_count; stretch++) {
        find_weight_ranges(work, stretch);
        if (!box_parts(work))
            return false;
    }
    for (uint32_t i = 0; i < group_count; i++)
        if (may_move(work, &work->scene->groups[i]))
            box_group(work, i);
    include_still_groups(work, transform);
    for (size_t sample = 0; sample < work->sample_count; sample++) {
        pose_at(work, sample);
        for (uint32_t i = 0; i < group_count; i++)
            if (may_move(work, &work->scene->groups[i]))
                include_group(work, i);
    }
    return true;
}

bool wold_model_clip_bounds(const wold_model *model, uint32_t scene, uint32_t clip,
                            const wold_transform *transform, double min_m[3], double max_m[3])
{
    const gltf_scene *chosen = gltf_find_scene(model, scene);
    if (!chosen || chosen->info.instance_count == 0 || !gltf_find_clip(&model->rig, clip) ||
        !min_m || !max_m)
        return false;
    const wold_transform outer = transform ? *transform : wold_transform_identity();
    survey work = {model, chosen, clip, gltf_affine_of(&outer), .result = empty_box};
    work.pose = gltf_pose_create(&model->rig);
    const bool measured = measure(&work, &outer);
    free(work.pose);
    gltf_pool_free(&work.pool);
    if (measured) {
        memcpy(min_m, work.result.min, sizeof work.result.min);
        memcpy(max_m, work.result.max, sizeof work.result.max);
    }
    return measured;
}
