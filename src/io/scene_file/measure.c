/* How far a scene reaches along given axes. */
#include <stdlib.h>

#include "io/scene_file/contents.h"

/* Up to here models are measured by their vertices. Past it their boxes stand in for them, so that
 * the time depends on the number of objects alone. */
#define MAX_MEASURED_TRIANGLES 4000000
/* What travels is measured at evenly spaced moments. */
#define MOMENTS_PER_KEY 8
#define MAX_MOMENTS 256

static const scene_extent nothing = {{INFINITY, INFINITY, INFINITY},
                                     {-INFINITY, -INFINITY, -INFINITY}};

static void extend(scene_extent *all, const scene_extent *one)
{
    for (size_t axis = 0; axis < 3; axis++) {
        all->min[axis] = fmin(all->min[axis], one->min[axis]);
        all->max[axis] = fmax(all->max[axis], one->max[axis]);
    }
}

/* A box, or the ellipsoid that fills it. */
static scene_extent measure_solid(const wold_transform *transform, vector min, vector max,
                                  bool is_round)
{
    const vector size = vector_add(max, min, -1);
    const vector middle = transform_point(transform, vector_add(min, size, 0.5));
    scene_extent extent;
    for (size_t row = 0; row < 3; row++) {
        vector reach;
        for (size_t i = 0; i < 3; i++)
            reach.at[i] = fabs(transform->basis[3 * i + row] * size.at[i] / 2);
        const double half =
            is_round ? vector_length(reach) : reach.at[0] + reach.at[1] + reach.at[2];
        extent.min[row] = middle.at[row] - half;
        extent.max[row] = middle.at[row] + half;
    }
    return extent;
}

static scene_extent measure_cue(const scene_object *object, const timeline_cue *cue,
                                const wold_transform *transform)
{
    const wold_model *model = object->track->model;
    scene_extent extent;
    const bool is_measured =
        (!cue->rests && wold_model_clip_bounds(model, object->scene, cue->clip, transform,
                                               extent.min, extent.max)) ||
        wold_model_bounds(model, object->scene, transform, extent.min, extent.max);
    return is_measured ? extent : nothing;
}

static scene_extent measure_model(const wold_scene_file *file, const scene_object *object,
                                  const wold_transform *transform)
{
    const wold_model *model = scene_model_of(file, object);
    const wold_model_scene *scene = wold_model_get_scene(model, object->scene);
    const scene_track *track = object->track;
    const uint32_t cue_count = track ? track->timeline.count : 0;
    const bool is_alone = file->object_count == 1;
    scene_extent extent = nothing;
    if (scene->instance_count == 0)
        return extent;
    if (cue_count == 1 && is_alone && !track->moves)
        return measure_cue(object, track->timeline.cues, transform);
    if (cue_count > 0)
        return measure_solid(transform, track->box_min, track->box_max, false);
    if ((track && track->moves) || (!is_alone && file->info.triangles > MAX_MEASURED_TRIANGLES))
        return scene_measure_box(file, object, transform);
    return wold_model_bounds(model, object->scene, transform, extent.min, extent.max) ? extent
                                                                                      : nothing;
}

scene_extent scene_measure_box(const wold_scene_file *file, const scene_object *object,
                               const wold_transform *transform)
{
    const wold_model *model = scene_model_of(file, object);
    if (model) {
        const wold_model_scene *scene = wold_model_get_scene(model, object->scene);
        return scene->instance_count == 0 ? nothing
                                          : measure_solid(transform, vector_of(scene->min_m),
                                                          vector_of(scene->max_m), false);
    }
    const wold_cache_info *cache = wold_cache_get_info(object->cache);
    if (cache)
        return measure_solid(transform, vector_of(cache->min_m), vector_of(cache->max_m), false);
    const double top = object->settings->shape == OBJECT_PLANE ? 0 : 0.5;
    return measure_solid(transform, (vector){{-0.5, -top, -0.5}}, (vector){{0.5, top, 0.5}},
                         object->settings->shape == OBJECT_SPHERE);
}

static scene_extent measure_object(const wold_scene_file *file, const scene_object *object,
                                   const wold_transform *transform)
{
    return object->model == SCENE_NONE ? scene_measure_box(file, object, transform)
                                       : measure_model(file, object, transform);
}

/* Joints stay as they are at time 0: the bounds of their own model cover where they go. */
static wold_transform frame_along_paths(const scene_track *track, double time_s)
{
    wold_transform base = wold_transform_identity();
    if (track->anchor.track) {
        const wold_transform parent = frame_along_paths(track->anchor.track, time_s);
        base = anchor_frame_unposed(&track->anchor, &parent);
    }
    return track_frame(track, &base, time_s);
}

static scene_extent measure_travel(const wold_scene_file *file, const scene_object *object,
                                   vector origin, const vector axes[3])
{
    double first_s = INFINITY, last_s = -INFINITY, moments = 0;
    for (const scene_track *track = object->track; track; track = track->anchor.track) {
        const scene_path *path = &track->path;
        if (path->count == 1)
            continue;
        first_s = fmin(first_s, path->keys[0].time_s);
        last_s = fmax(last_s, path->keys[path->count - 1].time_s);
        moments = fmin(moments + MOMENTS_PER_KEY * (path->count - 1.0), MAX_MOMENTS);
    }
    scene_extent all = nothing;
    for (uint32_t i = 0; moments > 0 && i <= (uint32_t)moments; i++) {
        /* The last is just before the end, at which a loop starts again. */
        const double time_s = first_s + (last_s - first_s) * fmin(i / moments, 1 - 1e-12);
        const wold_transform frame = frame_along_paths(object->track, time_s);
        const wold_transform sized = scene_sized(object->settings, &frame);
        const wold_transform transform = transform_along_axes(&sized, origin, axes);
        const scene_extent one = measure_object(file, object, &transform);
        extend(&all, &one);
    }
    return all;
}

/* Voids are left out, unless there is nothing else. */
static scene_extent measure_land(const terrain_survey *survey, vector origin, const vector axes[3])
{
    scene_extent all = nothing;
    for (uint32_t i = 0; i < survey->columns * survey->rows; i++) {
        vector point = survey_point(survey, i % survey->columns, i / survey->columns);
        if (survey->void_share == 1)
            point.at[1] = survey->lowest_m;
        for (size_t axis = 0; axis < 3; axis++) {
            const double along_m = vector_dot(axes[axis], vector_add(point, origin, -1));
            all.min[axis] = fmin(all.min[axis], along_m);
            all.max[axis] = fmax(all.max[axis], along_m);
        }
    }
    return all;
}

scene_extent scene_measure(const wold_scene_file *file, vector origin, const vector axes[3])
{
    scene_extent all = measure_land(&file->terrain.survey, origin, axes);
    for (uint32_t i = 0; i < file->object_count; i++) {
        const scene_object *object = &file->objects[i];
        if (object->settings->first_person)
            continue;
        const wold_transform transform = transform_along_axes(&object->transform, origin, axes);
        const scene_extent at_start = measure_object(file, object, &transform);
        extend(&all, &at_start);
        if (object->track && object->track->moves) {
            const scene_extent travel = measure_travel(file, object, origin, axes);
            extend(&all, &travel);
        }
    }
    return all.min[0] > all.max[0] ? (scene_extent){{0}, {0}} : all;
}

/* A clip's box takes milliseconds to find, and a crowd shares a few. */
static wold_result extend_by_cue(wold_scene_file *file, const scene_object *object,
                                 const timeline_cue *cue, scene_extent *all)
{
    const uint32_t choices[] = {object->scene, cue->clip, cue->rests};
    const digest inputs = DIGEST_ADD(
        digest_address(digest_text(DIGEST_START, "clip"), object->track->model), choices);
    scene_extent *box = shelf_find(file, inputs);
    if (!box) {
        const wold_transform unmoved = wold_transform_identity();
        box = malloc(sizeof *box);
        if (!box)
            return IO_OUT_OF_MEMORY(&file->source.to);
        *box = measure_cue(object, cue, &unmoved);
        IO_TRY(shelf_add(file, inputs, &shelf_of_memory, box));
    }
    extend(all, box);
    return WOLD_OK;
}

wold_result scene_box_tracks(wold_scene_file *file)
{
    for (const scene_object *object = file->objects; object < file->objects + file->object_count;
         object++) {
        scene_track *track = object->track;
        if (!track)
            continue;
        scene_extent all = nothing;
        for (uint32_t i = 0; i < track->timeline.count; i++)
            IO_TRY(extend_by_cue(file, object, &track->timeline.cues[i], &all));
        track->box_min = vector_of(all.min);
        track->box_max = vector_of(all.max);
    }
    return WOLD_OK;
}

static vector scene_size(const wold_scene_file *file)
{
    return vector_add(vector_of(file->info.bounds_max_m), vector_of(file->info.bounds_min_m), -1);
}

vector scene_middle(const wold_scene_file *file)
{
    return vector_add(vector_of(file->info.bounds_min_m), scene_size(file), 0.5);
}

double scene_radius_m(const wold_scene_file *file)
{
    const double radius_m = vector_length(scene_size(file)) / 2;
    return radius_m > 1e-9 ? radius_m : 1; /* nothing, or a single point */
}
