/* Lists what a frame's ids show, and copies all that is told of it. */
#include "io/labels/labels.h"

wold_result labels_keep_name(wold_labels *labels, const char *text, kept_name *name)
{
    *name = 0;
    if (!text)
        return WOLD_OK;
    json_t *string = json_string(text);
    const size_t size = string ? json_dumpb(string, NULL, 0, JSON_ENCODE_ANY) : 0;
    /* A zero on either side, so that no name starts at 0. */
    char *kept = size > 0 ? io_list_add(&labels->names, size + 2, 1) : NULL;
    const bool is_kept = kept && json_dumpb(string, kept + 1, size, JSON_ENCODE_ANY) == size;
    json_decref(string);
    if (!is_kept)
        return IO_OUT_OF_MEMORY(&labels->file->source.to);
    kept[0] = kept[size + 1] = '\0';
    *name = labels->names.count - size - 1;
    return WOLD_OK;
}

static wold_result add_object(wold_labels *labels, const sighting *seen)
{
    const id_owner unknown = {seen->id, THING_UNKNOWN, 0};
    const id_owner *owners;
    size_t sharers = find_id_owners(labels->playback->id_owners, seen->id, &owners);
    if (sharers == 0) {
        owners = &unknown;
        sharers = 1;
    }
    const size_t listed = sharers < MAX_LISTED_SHARERS ? sharers : MAX_LISTED_SHARERS;
    labelled_object *object = io_list_add(&labels->objects, 1, sizeof *object);
    labelled_thing *things = io_list_add(&labels->things, listed, sizeof *things);
    if (!object || !things)
        return IO_OUT_OF_MEMORY(&labels->file->source.to);
    *object = (labelled_object){*seen, labels->things.count - listed, (uint32_t)sharers};
    for (size_t i = 0; i < listed; i++)
        IO_TRY(describe_thing(labels, owners[i], &things[i]));
    return WOLD_OK;
}

/* SCENE_NONE for one of the host's. */
static uint32_t index_of_scatter(const wold_playback *playback, wold_scatter scatter)
{
    for (uint32_t i = 0; i < playback->file->scatter_count; i++)
        if (playback->scatters[i].index == scatter.index &&
            playback->scatters[i].generation == scatter.generation)
            return i;
    return SCENE_NONE;
}

static wold_result add_scatter(wold_labels *labels, wold_scatter handle)
{
    labelled_scatter *scatter = io_list_add(&labels->scatters, 1, sizeof *scatter);
    if (!scatter)
        return IO_OUT_OF_MEMORY(&labels->file->source.to);
    *scatter = (labelled_scatter){.first_plant = labels->plants.count};
    const uint32_t index = index_of_scatter(labels->playback, handle);
    const id_owner owner = {.kind = index == SCENE_NONE ? THING_UNKNOWN : THING_SCATTER,
                            .index = index};
    return describe_thing(labels, owner, &scatter->thing);
}

/* The scene may be at a later time by now, so how far a plant was pushed is not known. */
static wold_result add_plant(wold_labels *labels, const sighting *seen, wold_scatter scatter,
                             uint32_t index)
{
    labelled_plant *plant = io_list_add(&labels->plants, 1, sizeof *plant);
    if (!plant)
        return IO_OUT_OF_MEMORY(&labels->file->source.to);
    plant->seen = *seen;
    ((labelled_scatter *)labels->scatters.items)[labels->scatters.count - 1].plant_count++;
    return wold_scatter_get_plant_at_rest(labels->playback->scene, scatter, index, &plant->pose);
}

static wold_result add_sightings(wold_labels *labels, const sighting *all, size_t count)
{
    uint32_t last_scatter = SCENE_NONE;
    for (size_t i = 0; i < count; i++) {
        wold_scatter scatter;
        uint32_t index;
        if (!wold_scatter_find_plant(labels->playback->scene, all[i].id, &scatter, &index)) {
            IO_TRY(add_object(labels, &all[i]));
            continue;
        }
        if (scatter.index != last_scatter)
            IO_TRY(add_scatter(labels, scatter));
        last_scatter = scatter.index;
        IO_TRY(add_plant(labels, &all[i], scatter, index));
    }
    return WOLD_OK;
}

static wold_result resolve(wold_labels *labels, const wold_image *ids)
{
    wold_playback *playback = labels->playback;
    for (uint32_t i = 0; i <= WOLD_MAX_CLASS; i++)
        IO_TRY(labels_keep_name(labels, wold_scene_file_class_name(labels->file, i),
                                &labels->class_names[i]));
    if (!playback->id_owners)
        playback->id_owners = list_id_owners(playback);
    io_list sightings = {0};
    const wold_result result = playback->id_owners && find_sightings(ids, &sightings)
                                   ? add_sightings(labels, sightings.items, sightings.count)
                                   : IO_OUT_OF_MEMORY(&labels->file->source.to);
    free(sightings.items);
    return result;
}

wold_result wold_labels_resolve(wold_labels *labels, const wold_image *ids, float ev100)
{
    if (!labels)
        return WOLD_ERROR_INVALID;
    const io_reporter to = {labels->log, "labels"};
    if (!labels->playback)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "they are resolved already");
    if (labels->playback->file != labels->file)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the playback has been switched since they were captured");
    if (!ids || !ids->pixels || ids->format != WOLD_PIXELS_R32UI ||
        ids->width != labels->camera.width || ids->height != labels->camera.height)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the ids must be the frame's WOLD_OUTPUT_ID, of %u x %u pixels",
                       labels->camera.width, labels->camera.height);
    labels->ev100 = ev100;
    /* What an attempt that failed has left. */
    labels->objects.count = labels->things.count = 0;
    labels->scatters.count = labels->plants.count = 0;
    IO_TRY(resolve(labels, ids));
    labels->playback = NULL;
    labels->file = NULL;
    return WOLD_OK;
}
