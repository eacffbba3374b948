/* Plays a cache's frames. A group is decoded whole, so that backwards costs no more than forwards.
 */
#include <math.h>
#include <stdlib.h>

#include "io/cache/codec.h"
#include "io/cache/playing.h"

#define SLOTS 3 /* the groups of the two frames that are blended, and the next */
#define NO_GROUP UINT32_MAX

typedef struct slot {
    uint32_t group;
    int32_t *frames; /* made when it is first needed */
} slot;

struct wold_cache_reader {
    io_reporter to;
    const wold_cache *cache;
    wold_renderer *renderer;
    io_stream stream; /* the job's while there is one */
    slot slots[SLOTS];
    int32_t *zero_frame;
    uint8_t *misses;   /* the job's too */
    double last_place; /* in frames, before wrapping; NaN at first */
    wold_job *job;
    slot *job_slot;
    bool job_failed;
};

static wold_result decode_frames(const io_reporter *to, const wold_cache_reader *reader,
                                 const io_bytes *packed, const slot *into)
{
    const cache_header *header = &reader->cache->header;
    const uint32_t length = cache_group_length(header, into->group);
    codec_stream streams[CODEC_STREAMS];
    uint8_t *plain;
    if (!codec_unpack(packed, length * codec_most_frame_bytes(header), streams, &plain))
        return IO_OUT_OF_MEMORY(to);
    memset(reader->misses, 0, codec_frame_numbers(header));
    codec_frames frames = {into->frames, {reader->zero_frame, reader->zero_frame}, reader->misses};
    bool is_whole = plain != NULL;
    for (uint32_t i = 0; is_whole && i < length; i++) {
        is_whole = codec_decode(header, &reader->cache->mesh, streams, &frames);
        frames = (codec_frames){frames.now + codec_frame_numbers(header),
                                {frames.now, frames.before[0]},
                                frames.misses};
    }
    free(plain);
    return is_whole ? WOLD_OK
                    : CACHE_DAMAGED(to, "the frames from %u on cannot be decoded",
                                    into->group * header->group_frames);
}

static wold_result decode(const io_reporter *to, const wold_cache_reader *reader, slot *into)
{
    const cache_header *header = &reader->cache->header;
    if (!into->frames)
        into->frames =
            calloc(cache_group_length(header, 0) * codec_frame_numbers(header), sizeof(int32_t));
    if (!into->frames)
        return IO_OUT_OF_MEMORY(to);
    io_bytes packed;
    wold_result result = cache_read_group(to, reader->cache, &reader->stream, into->group, &packed);
    if (result == WOLD_OK)
        result = decode_frames(to, reader, &packed, into);
    free(packed.data);
    return result;
}

/* In silence: if it fails, so will the call that needs that group, on the host's thread. */
static void decode_ahead(void *data)
{
    wold_cache_reader *reader = data;
    io_capture unheard;
    const io_reporter to = io_capture_errors(&unheard);
    reader->job_failed = decode(&to, reader, reader->job_slot) != WOLD_OK;
}

static void finish_job(wold_cache_reader *reader)
{
    wold_job_finish(reader->job);
    if (reader->job_slot && reader->job_failed)
        reader->job_slot->group = NO_GROUP;
    reader->job = NULL;
    reader->job_slot = NULL;
}

static slot *slot_of(wold_cache_reader *reader, uint32_t group)
{
    for (slot *one = reader->slots; one < reader->slots + SLOTS; one++)
        if (one->group == group)
            return one;
    return NULL;
}

/* An empty one if there is one, so that a short loop is decoded only once. */
static slot *spare_slot(wold_cache_reader *reader, const uint32_t needed[2])
{
    slot *spare = slot_of(reader, NO_GROUP);
    for (size_t i = 0; !spare; i++)
        if (reader->slots[i].group != needed[0] && reader->slots[i].group != needed[1])
            spare = &reader->slots[i];
    return spare;
}

static wold_result load_group(wold_cache_reader *reader, uint32_t group, const uint32_t needed[2],
                              slot **loaded)
{
    *loaded = slot_of(reader, group);
    if (!*loaded || *loaded == reader->job_slot)
        finish_job(reader);
    *loaded = slot_of(reader, group);
    if (*loaded)
        return WOLD_OK;
    *loaded = spare_slot(reader, needed);
    (*loaded)->group = group;
    const wold_result result = decode(&reader->to, reader, *loaded);
    if (result != WOLD_OK)
        (*loaded)->group = NO_GROUP;
    return result;
}

typedef struct moment {
    uint32_t frames[2], groups[2];
    double share; /* of the second */
} moment;

static moment moment_at(const wold_cache *cache, double place, bool loop)
{
    const cache_header *header = &cache->header;
    const double period = round(cache->info.period_s * header->fps);
    place = loop ? fmod(place, period) : place;
    place = fmin(fmax(loop && place < 0 ? place + period : place, 0),
                 loop ? period : header->frame_count - 1);
    moment at = {.frames = {(uint32_t)place, (uint32_t)ceil(place)}, .share = place - floor(place)};
    for (size_t i = 0; i < 2; i++) {
        at.frames[i] %= header->frame_count;
        at.groups[i] = at.frames[i] / header->group_frames;
    }
    return at;
}

/* Follows the last step onwards, to the first group that is not in use. */
static wold_result look_ahead(wold_cache_reader *reader, double place, bool loop, const moment *now)
{
    const double last_step = isnan(reader->last_place) ? 1 : place - reader->last_place;
    const double step = copysign(fmax(fabs(last_step), 1), last_step);
    uint32_t group = now->groups[0];
    for (uint32_t i = 1; i <= reader->cache->header.group_frames &&
                         (group == now->groups[0] || group == now->groups[1]);
         i++) {
        const moment then = moment_at(reader->cache, place + step * i, loop);
        group = then.groups[then.groups[0] == now->groups[0] || then.groups[0] == now->groups[1]];
    }
    if (!reader->renderer || last_step == 0 || slot_of(reader, group))
        return WOLD_OK;
    finish_job(reader);
    reader->job_slot = spare_slot(reader, now->groups);
    reader->job_slot->group = group;
    reader->job_failed = true; /* unless it runs */
    return wold_job_start(reader->renderer, decode_ahead, reader, &reader->job);
}

wold_result wold_cache_read(wold_cache_reader *reader, double time_s, bool loop, float *points_m,
                            uint32_t point_count)
{
    if (!reader)
        return WOLD_ERROR_INVALID;
    const cache_header *header = &reader->cache->header;
    if (!points_m || point_count != header->point_count)
        return IO_FAIL(&reader->to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "there must be room for the cache's %u points", header->point_count);
    if (!(fabs(time_s) <= 1e15))
        return IO_FAIL(&reader->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "the time must be within 1e15 s of 0, not %g", time_s);
    /* A frame's own time must give that frame alone, however it was rounded. */
    double place = time_s * header->fps;
    place = fabs(place - round(place)) < 1e-6 ? round(place) : place;
    const moment now = moment_at(reader->cache, place, loop);
    const int32_t *steps[2];
    for (size_t i = 0; i < 2; i++) {
        slot *loaded;
        IO_TRY(load_group(reader, now.groups[i], now.groups, &loaded));
        steps[i] =
            loaded->frames + now.frames[i] % header->group_frames * codec_frame_numbers(header);
    }
    IO_TRY(look_ahead(reader, place, loop, &now));
    reader->last_place = place;
    for (size_t i = 0; i < 3 * (size_t)point_count; i += 3)
        for (size_t axis = 0; axis < 3; axis++)
            points_m[i + axis] = (float)(header->origin_m[axis] +
                                         header->step_m * (steps[0][i + axis] * (1 - now.share) +
                                                           steps[1][i + axis] * now.share));
    return WOLD_OK;
}

wold_result wold_cache_reader_create(const wold_cache *cache, wold_renderer *renderer, wold_log log,
                                     wold_cache_reader **reader)
{
    const io_reporter to = {log, cache ? cache->path : ""};
    if (!cache || !reader)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the cache or the place for the reader is null");
    wold_cache_reader *made = *reader = malloc(sizeof *made);
    if (!made)
        return IO_OUT_OF_MEMORY(&to);
    *made = (wold_cache_reader){.to = to,
                                .cache = cache,
                                .renderer = renderer,
                                .zero_frame =
                                    calloc(codec_frame_numbers(&cache->header), sizeof(int32_t)),
                                .misses = malloc(codec_frame_numbers(&cache->header)),
                                .last_place = NAN};
    for (size_t i = 0; i < SLOTS; i++)
        made->slots[i].group = NO_GROUP;
    const wold_result result = made->zero_frame && made->misses
                                   ? io_stream_open(&to, cache->path, &made->stream)
                                   : IO_OUT_OF_MEMORY(&to);
    if (result != WOLD_OK) {
        wold_cache_reader_destroy(made);
        *reader = NULL;
    }
    return result;
}

void wold_cache_reader_destroy(wold_cache_reader *reader)
{
    if (!reader)
        return;
    finish_job(reader);
    io_stream_close(&reader->stream);
    for (size_t i = 0; i < SLOTS; i++)
        free(reader->slots[i].frames);
    free(reader->zero_frame);
    free(reader->misses);
    free(reader);
}

void cache_reader_set_log(wold_cache_reader *reader, wold_log log)
{
    reader->to.log = log;
}
