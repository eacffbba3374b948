/* Reads the file's animations into the rig. */
#include <math.h>

#include "io/gltf/accessor.h"

typedef struct decoded_accessor {
    uint32_t first_key;
    bool is_decoded, is_in_order;
} decoded_accessor;

typedef struct clip_reader {
    gltf_loader *loader;
    gltf_list channels, keys;
    decoded_accessor *accessors;            /* each is decoded once, however many channels use it */
    uint32_t (*last_clip)[GLTF_PATH_COUNT]; /* for each node, 1 + the last clip that animated it */
} clip_reader;

static void decode_keys(clip_reader *reader, const gltf_value *use, const gltf_accessor *accessor)
{
    if (reader->keys.count + (uint64_t)accessor->count * accessor->width > GLTF_MAX_KEY_NUMBERS)
        gltf_fail(use, WOLD_DIAGNOSTIC_LIMIT, "takes the animations past the limit of %d numbers",
                  GLTF_MAX_KEY_NUMBERS);
    for (uint32_t element = 0; element < accessor->count && gltf_ok(reader->loader); element++) {
        float values[4];
        gltf_read_floats(accessor, element, accessor->width, values);
        for (uint32_t i = 0; i < accessor->width; i++) {
            if (!(fabsf(values[i]) <= GLTF_LARGEST))
                gltf_fail(use, WOLD_DIAGNOSTIC_BAD_VALUE, "is NaN or beyond %g at element %u",
                          (double)GLTF_LARGEST, element);
            float *key = gltf_list_add(reader->loader, &reader->keys, sizeof *key);
            if (key)
                *key = values[i];
        }
    }
}

static decoded_accessor *keys_of(clip_reader *reader, const gltf_value *use,
                                 const gltf_accessor *accessor)
{
    decoded_accessor *decoded = &reader->accessors[accessor - reader->loader->accessors];
    if (!decoded->is_decoded) {
        *decoded = (decoded_accessor){.first_key = reader->keys.count, .is_decoded = true};
        decode_keys(reader, use, accessor);
    }
    return decoded;
}

/* Equal times are against the specification, but exporters write them to make a jump. */
static void check_order(const gltf_value *input, const float *times_s, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++)
        if (times_s[i] < times_s[i - 1])
            gltf_fail(input, WOLD_DIAGNOSTIC_BAD_VALUE,
                      "goes back in time at key %u, from %g s to %g s", i, (double)times_s[i - 1],
                      (double)times_s[i]);
}

/* Gives the last of them; 0 after an error. */
static float read_times(clip_reader *reader, const gltf_value *sampler, gltf_channel *channel)
{
    gltf_require(sampler, "input");
    const gltf_accessor *accessor = gltf_open_accessor(sampler, "input", 1, 1, 1);
    if (!accessor)
        return 0;
    const gltf_value input = gltf_member(sampler, "input");
    decoded_accessor *decoded = keys_of(reader, &input, accessor);
    const float *keys = reader->keys.items;
    if (!keys || !gltf_ok(reader->loader))
        return 0;
    if (!decoded->is_in_order)
        check_order(&input, keys + decoded->first_key, accessor->count);
    decoded->is_in_order = true;
    channel->first_time = decoded->first_key;
    channel->key_count = accessor->count;
    return keys[decoded->first_key + accessor->count - 1];
}

static void read_values(clip_reader *reader, const gltf_value *sampler, gltf_channel *channel)
{
    gltf_require(sampler, "output");
    const uint32_t width = channel->path == GLTF_WEIGHTS ? 1 : channel->width;
    const gltf_accessor *accessor = gltf_open_accessor(sampler, "output", width, width, 0);
    if (!accessor)
        return;
    const gltf_value output = gltf_member(sampler, "output");
    const uint32_t per_key =
        channel->width / width * (channel->interpolation == GLTF_CUBICSPLINE ? 3 : 1);
    if (accessor->count != (uint64_t)per_key * channel->key_count)
        gltf_fail(&output, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                  "has %u elements, but needs %u for each of its %u keys", accessor->count, per_key,
                  channel->key_count);
    channel->first_value = keys_of(reader, &output, accessor)->first_key;
}

/* Which of `names` the member is; `count` if none. */
static int read_choice(const gltf_value *object, const char *key, const char *fallback,
                       const char *const *names, int count)
{
    const char *text = gltf_text(object, key, fallback);
    for (int i = 0; i < count; i++)
        if (strcmp(text, names[i]) == 0)
            return i;
    gltf_fail(object, WOLD_DIAGNOSTIC_BAD_VALUE, "has the unknown %s \"%.20s\"", key, text);
    return count;
}

/* False if the channel animates nothing that Wold knows, or after an error. */
static bool read_target(clip_reader *reader, const gltf_value *item, uint32_t clip,
                        gltf_channel *channel)
{
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    gltf_require(item, "target");
    const gltf_value target = gltf_object(item, "target");
    channel->node = gltf_index(&target, "node", "nodes");
    if (channel->node == GLTF_NONE) /* its target is an extension's */
        return false;
    gltf_require(&target, "path");
    channel->path = (gltf_path)read_choice(&target, "path", "", paths, GLTF_PATH_COUNT);
    if (!gltf_ok(reader->loader))
        return false;
    const uint32_t widths[] = {3, 4, 3,
                               reader->loader->model->rig.nodes[channel->node].weight_count};
    channel->width = widths[channel->path];
    uint32_t *last_clip = &reader->last_clip[channel->node][channel->path];
    const bool repeats = *last_clip == clip + 1;
    if (*last_clip != 0 && !repeats)
        reader->loader->model->rig.has_all_clips = false;
    *last_clip = clip + 1;
    if (channel->width == 0)
        gltf_warn(item, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                  "is ignored: nodes[%u] draws no morph targets", channel->node);
    else if (repeats)
        gltf_warn(item, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                  "is ignored: an earlier channel animates the %s of nodes[%u]",
                  paths[channel->path], channel->node);
    return channel->width > 0 && !repeats;
}

static void read_channel(clip_reader *reader, const gltf_value *animation, uint32_t index)
{
    static const char *const interpolations[] = {"STEP", "LINEAR", "CUBICSPLINE"};
    gltf_loader *loader = reader->loader;
    const gltf_value item = gltf_item(animation, "channels", index);
    gltf_require(&item, "sampler");
    const gltf_value number = gltf_member(&item, "sampler");
    const gltf_value sampler =
        gltf_item(animation, "samplers",
                  gltf_as_index(&number, "animation samplers", gltf_length(animation, "samplers")));
    gltf_channel channel = {0};
    /* A channel that is ignored still counts, so that the clip loops when its author meant. */
    gltf_clip *clip = &loader->model->rig.clips[animation->index];
    clip->duration_s = fmax(clip->duration_s, read_times(reader, &sampler, &channel));
    if (!gltf_ok(loader) || !read_target(reader, &item, animation->index, &channel))
        return;
    channel.interpolation = (gltf_interpolation)read_choice(
        &sampler, "interpolation", "LINEAR", interpolations, GLTF_INTERPOLATION_COUNT);
    read_values(reader, &sampler, &channel);
    gltf_channel *entry = gltf_list_add(loader, &reader->channels, sizeof *entry);
    if (entry)
        *entry = channel;
}

static void read_clip(clip_reader *reader, uint32_t index)
{
    gltf_loader *loader = reader->loader;
    const gltf_value item = gltf_item(&loader->root, "animations", index);
    gltf_clip *clip = &loader->model->rig.clips[index];
    clip->first_channel = reader->channels.count;
    for (uint32_t i = 0; i < gltf_length(&item, "channels") && gltf_ok(loader); i++)
        read_channel(reader, &item, i);
    clip->channel_count = reader->channels.count - clip->first_channel;
    gltf_clip *all = &loader->model->rig.all_clips;
    *all = (gltf_clip){0, reader->channels.count, fmax(all->duration_s, clip->duration_s)};
    loader->model->clips[index] =
        (wold_model_clip){sizeof(wold_model_clip),
                          gltf_keep_text(loader, gltf_text(&item, "name", "")), clip->duration_s};
}

void gltf_read_clips(gltf_loader *loader)
{
    wold_model *model = loader->model;
    gltf_rig *rig = &model->rig;
    rig->clip_count = model->info.animation_count;
    rig->clips = gltf_keep(loader, rig->clip_count, sizeof *rig->clips);
    model->clips = gltf_keep(loader, rig->clip_count, sizeof *model->clips);
    rig->has_all_clips = rig->clip_count > 0;
    clip_reader reader = {.loader = loader};
    reader.accessors =
        gltf_scratch(loader, gltf_length(&loader->root, "accessors"), sizeof *reader.accessors);
    reader.last_clip = gltf_scratch(loader, rig->node_count, sizeof *reader.last_clip);
    for (uint32_t i = 0; i < rig->clip_count && gltf_ok(loader); i++)
        read_clip(&reader, i);
    model->all_clips = (wold_model_clip){sizeof model->all_clips, "", rig->all_clips.duration_s};
    rig->channels =
        gltf_keep_list(loader, &reader.channels, sizeof *rig->channels, &rig->channel_count);
    rig->keys = gltf_keep_list(loader, &reader.keys, sizeof *rig->keys, &rig->key_count);
}
