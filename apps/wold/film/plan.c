#include "plan.h"

#include <math.h>
#include <stdlib.h>

#include "ground.h"
#include "input.h"
#include "names.h"
#include "settings.h"

#define KEPT_ENDING ".frames"

char *track_path(const track *of, uint32_t frame)
{
    if (of->is_video)
        return name_of_camera(of->output.path, of->camera_name);
    char *name = name_of_frame(of->output.path, frame, of->camera_name);
    if (!name || !of->kept_folder)
        return name;
    char *path = os_join(of->kept_folder, name);
    free(name);
    return path;
}

bool track_has_folder_a_frame(const track *of)
{
    char *folder = name_of_camera(of->output.path, NULL);
    if (folder)
        folder[os_file_name(folder) - folder] = 0;
    const bool is_numbered = folder && name_has_number(folder);
    free(folder);
    return is_numbered;
}

video_desc track_video(const film_plan *plan, const track *of)
{
    return (video_desc){.path = of->video_path,
                        .width = plan->given->width,
                        .height = plan->given->height,
                        .fps = plan->given->fps,
                        .is_hdr10 = of->output.kind == WOLD_OUTPUT_HDR10,
                        .peak_nits = plan->peak_nits};
}

static status check_pattern(const options *given, const output_request *pattern)
{
    const char *path = pattern->path;
    if (pattern->ground != GROUND_NONE)
        return FAIL(STATUS_BAD_INPUT,
                    "%s: the ground is saved at one instant, so leave out --frames and give --time",
                    path);
    TRY(output_check_extension(given, pattern));
    if (video_is_path(path) && given->shard_count)
        return FAIL(STATUS_BAD_INPUT,
                    "%s: shards cannot share a video; let them write pictures, as with -o "
                    "f_%%04d.png, and join those with `wold encode`",
                    path);
    if (!video_is_path(path) && !name_has_number(path) && given->last_frame > given->first_frame)
        return FAIL(STATUS_BAD_INPUT,
                    "%s: every frame would have this name; put %%04d where the number goes", path);
    return STATUS_DONE;
}

/* The first shards take one frame more, so that spare shards are the last. */
static void choose_frames(film_plan *plan)
{
    const options *given = plan->given;
    const uint32_t all = given->last_frame - given->first_frame + 1, shard = given->shard;
    const uint32_t shards = given->shard_count ? given->shard_count : 1;
    const uint32_t each = all / shards, rest = all % shards;
    plan->first = given->first_frame + shard * each + (shard < rest ? shard : rest);
    plan->count = each + (shard < rest);
}

/* The far side of the scene, from its own camera at time 0: no frame or shard has a say in it. */
static status find_reach(const stage *on, double *reach_m)
{
    wold_scene_file_info info = wold_scene_file_info_defaults();
    wold_camera_desc camera = wold_camera_defaults();
    TRY(status_of(wold_scene_file_describe(on->file, &info)));
    TRY(status_of_input(wold_scene_file_camera(on->file, on->aspect, &camera)));
    *reach_m = 0;
    for (size_t i = 0; i < 3; i++)
        *reach_m = hypot(*reach_m, fmax(fabs(info.bounds_min_m[i] - camera.position_m[i]),
                                        fabs(info.bounds_max_m[i] - camera.position_m[i])));
    if (!isfinite(*reach_m) || *reach_m <= 0)
        *reach_m = 1000;
    return STATUS_DONE;
}

/* Previews that were each fitted to their frame would flicker. */
static status choose_scale(const stage *on, film_plan *plan)
{
    const options *given = plan->given;
    preview_scale *scale = &plan->scale;
    memcpy(scale->depth_m, given->depth_range_m, sizeof scale->depth_m);
    if (scale->depth_m[1] == 0) {
        TRY(find_reach(on, &scale->depth_m[1]));
        scale->depth_m[0] = fmin(1, scale->depth_m[1] / 10);
    }
    scale->motion_px =
        given->motion_range_px > 0 ? given->motion_range_px : given->width / 4.0 / given->fps;
    return STATUS_DONE;
}

static status check_clock(const stage *on)
{
    const options *given = on->given;
    const double last_s = given->time_s + given->last_frame / given->fps;
    if (last_s > 1e9)
        return FAIL(STATUS_BAD_INPUT, "frame %u is at %g s, and the scene's clock ends at 1e9",
                    given->last_frame, last_s);
    return input_has_time(on->file, last_s)
               ? STATUS_DONE
               : FAIL(STATUS_BAD_INPUT, "frame %u takes site.time out of the years 1000 to 3000",
                      given->last_frame);
}

static status check_first_files(stage *on, const output_request *patterns, size_t count,
                                uint32_t frame, os_new_folder **made)
{
    output_list named = {0};
    status result = output_list_make(patterns, count, &on->cameras, &frame, &named);
    if (result == STATUS_DONE)
        result =
            outputs_prepare(on->given, named.items, named.count, messages_log(&on->seen), made);
    if (result == STATUS_DONE)
        result = outputs_spare_input(on->given, named.items, named.count, on->file);
    output_list_free(&named);
    return result;
}

static char *kept_folder_of(const char *video_path)
{
    const size_t size = strlen(video_path) + sizeof KEPT_ENDING;
    char *folder = malloc(size);
    if (folder)
        snprintf(folder, size, "%s" KEPT_ENDING, video_path);
    return folder;
}

static status lay_tracks(const stage *on, const output_request *patterns, size_t count,
                         film_plan *plan)
{
    /* Each may need a second, for its kept frames. */
    plan->tracks = calloc(2 * count * on->cameras.count, sizeof *plan->tracks);
    if (!plan->tracks)
        return OUT_OF_MEMORY();
    for (size_t i = 0; i < count * on->cameras.count; i++) {
        track *next = &plan->tracks[plan->track_count++];
        next->output = patterns[i % count];
        next->output.camera = (uint32_t)(i / count);
        plan->kinds |= (uint32_t)next->output.kind;
        next->camera_name = on->cameras.names[next->output.camera];
        next->is_video = video_is_path(next->output.path);
        TRY(settings_describe(on, plan, next));
        if (!next->is_video)
            continue;
        next->video_path = track_path(next, 0);
        next->kept_folder = next->video_path ? kept_folder_of(next->video_path) : NULL;
        if (!next->kept_folder)
            return OUT_OF_MEMORY();
    }
    return STATUS_DONE;
}

static const track *find_pictures(const film_plan *plan, const track *film)
{
    for (const track *other = plan->tracks; other < plan->tracks + plan->track_count; other++)
        if (other->output.kind == film->output.kind &&
            other->output.camera == film->output.camera &&
            has_extension(other->output.path, ".png"))
            return other;
    return NULL;
}

bool plan_holds_video_frames(const film_plan *plan)
{
    for (const track *of = plan->tracks; of < plan->tracks + plan->track_count; of++)
        if (of->is_video && !find_pictures(plan, of))
            return false;
    return true;
}

static void free_track(track *of)
{
    free(of->video_path);
    if (of->is_video)
        free(of->kept_folder);
    json_decref(of->settings);
    free(of->settings_path);
}

/* A whole video whose kept frames have been cleared leaves nothing to resume. */
static void drop_whole_videos(film_plan *plan)
{
    for (size_t i = plan->track_count; i-- > 0;) {
        track *film = &plan->tracks[i];
        const video_desc desc = track_video(plan, film);
        if (!film->is_video || find_pictures(plan, film) || os_is_folder(film->kept_folder) ||
            !settings_are_recorded(film) || !video_is_whole(&desc, plan->count))
            continue;
        print_note("%s is whole already", film->video_path);
        free_track(film);
        memmove(film, film + 1, (--plan->track_count - i) * sizeof *film);
    }
}

static status keep_frames(stage *on, film_plan *plan, track *film, os_new_folder **made)
{
    film->source = find_pictures(plan, film);
    if (film->source)
        return STATUS_DONE;
    track *kept = &plan->tracks[plan->track_count++];
    *kept = (track){
        .output = film->output, .camera_name = film->camera_name, .kept_folder = film->kept_folder};
    kept->output.path = KEPT_PATTERN;
    film->source = kept;
    TRY(settings_describe(on, plan, kept));
    char *path = track_path(kept, plan->first);
    if (!path)
        return OUT_OF_MEMORY();
    os_make_parents(path, made);
    const wold_result result = wold_save_check_path(path, messages_log(&on->seen));
    free(path);
    return status_of_input(result);
}

static status prepare_videos(stage *on, film_plan *plan, os_new_folder **made)
{
    if (plan->given->resume)
        drop_whole_videos(plan);
    const size_t count = plan->track_count;
    for (track *film = plan->tracks; film < plan->tracks + count; film++) {
        if (!film->is_video)
            continue;
        plan->has_video = true;
        const video_desc desc = track_video(plan, film);
        if (film->output.camera == 0) /* the other cameras' are alike */
            TRY(video_check(&desc));
        if (plan->given->resume)
            TRY(keep_frames(on, plan, film, made));
    }
    return STATUS_DONE;
}

status plan_make(stage *on, const output_request *patterns, size_t count, os_new_folder **made,
                 film_plan *plan)
{
    const options *given = plan->given = on->given;
    choose_frames(plan);
    for (size_t i = 0; i < count; i++)
        TRY(check_pattern(given, &patterns[i]));
    TRY(ground_check(on));
    TRY(stage_open_input(on));
    TRY(check_clock(on));
    TRY(choose_scale(on, plan));
    plan->peak_nits = on->peak_nits;
    TRY(check_first_files(on, patterns, count, plan->count ? plan->first : given->first_frame,
                          made));
    TRY(lay_tracks(on, patterns, count, plan));
    plan->mark = plan_mark(plan->tracks);
    TRY(plan_check_clashes(plan));
    TRY(prepare_videos(on, plan, made));
    TRY(plan_survey(plan, on->file));
    plan_clear_temporaries(plan);
    return plan_check_room(plan);
}

void plan_free(film_plan *plan)
{
    for (size_t i = 0; i < plan->track_count; i++)
        free_track(&plan->tracks[i]);
    json_decref(plan->settings);
    free(plan->tracks);
    free(plan->is_finished);
}
