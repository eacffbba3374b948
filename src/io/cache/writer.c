/* From frames in memory to a .wcache file. */
#include <math.h>

#include "io/cache/codec.h"
#include "io/common/bytes.h"
#include "io/common/desc.h"

#define GROUP_FRAMES 24
#define GROUP_POINTS 4000000 /* fewer frames past this, since a reader holds three groups */
#define ERROR_PER_M 0.95e-4

/* The frames that a writer holds, after three that take turns. */
enum {
    FIRST_FRAME = 3,
    ZERO_FRAME,
    HELD_FRAMES
};

struct wold_cache_writer {
    io_reporter to;
    cache_header header;
    cache_mesh mesh;
    double error_m;
    int32_t *frames;
    uint8_t *misses;
    codec_byte *plain; /* the group so far */
    size_t plain_bytes;
    io_list packed; /* the bytes of the groups before it */
    io_list sizes;  /* of each of those, as a size_t */
};

static int32_t *held_frame(const wold_cache_writer *writer, size_t index)
{
    return writer->frames + index * codec_frame_numbers(&writer->header);
}

static wold_result check_desc(const io_reporter *to, const wold_cache_writer_desc *desc)
{
    if (desc->point_count > WOLD_MAX_CACHE_VERTICES ||
        desc->vertex_count > WOLD_MAX_CACHE_VERTICES ||
        desc->index_count > WOLD_MAX_CACHE_INDICES || desc->part_count > WOLD_MAX_CACHE_PARTS)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_LIMIT,
                       "a cache may have %d points or vertices, %d indices and %d parts",
                       WOLD_MAX_CACHE_VERTICES, WOLD_MAX_CACHE_INDICES, WOLD_MAX_CACHE_PARTS);
    if (!desc->indices || !desc->index_count || !desc->point_count || !desc->vertex_count)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "a cache needs points, vertices and triangles");
    if ((desc->parts != NULL) != (desc->part_count > 0))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "give both `parts` and `part_count`, or neither");
    if (!(desc->fps >= 1e-3 && desc->fps <= 1e6))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "the frames a second must be from 0.001 to 1e6, not %g", desc->fps);
    if (!(desc->error_m >= 0 && desc->error_m <= 1e6))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE, "the error must be from 0 to 1e6 m, not %g",
                       desc->error_m);
    return WOLD_OK;
}

/* Without groups, each vertex takes the first of its point. `order` is free to hold those. */
static void copy_mesh(const wold_cache_writer_desc *desc, const cache_mesh *mesh)
{
    for (uint32_t i = desc->vertex_count; i-- > 0;) {
        mesh->points[i] = desc->points ? desc->points[i] : i;
        mesh->order[mesh->points[i] % desc->point_count] = i;
    }
    for (uint32_t i = 0; i < desc->vertex_count; i++)
        mesh->normal_groups[i] = desc->normal_groups
                                     ? desc->normal_groups[i]
                                     : mesh->order[mesh->points[i] % desc->point_count];
    memcpy(mesh->indices, desc->indices, desc->index_count * sizeof(uint32_t));
    if (desc->uv)
        memcpy(mesh->uv, desc->uv, desc->vertex_count * sizeof(float[2]));
    const wold_cache_part whole = {"", desc->vertex_count, desc->index_count};
    for (size_t i = 0; i == 0 || i < desc->part_count; i++) {
        const wold_cache_part *part = desc->parts ? &desc->parts[i] : &whole;
        mesh->part_sizes[2 * i] = part->vertex_count;
        mesh->part_sizes[2 * i + 1] = part->index_count;
        const size_t length = part->name ? strlen(part->name) : 0;
        if (length)
            memcpy(mesh->names + i * CACHE_NAME_BYTES, part->name,
                   length < CACHE_NAME_BYTES ? length : CACHE_NAME_BYTES);
    }
}

static wold_result start(wold_cache_writer *writer, const wold_cache_writer_desc *desc)
{
    const uint32_t fitting = GROUP_POINTS / desc->point_count;
    cache_header *header = &writer->header;
    *header = (cache_header){.point_count = desc->point_count,
                             .vertex_count = desc->vertex_count,
                             .index_count = desc->index_count,
                             .part_count = desc->parts ? desc->part_count : 1,
                             .group_frames = fitting < 2              ? 2
                                             : fitting < GROUP_FRAMES ? fitting
                                                                      : GROUP_FRAMES,
                             .flags = desc->uv ? CACHE_HAS_UV : 0,
                             .fps = desc->fps};
    writer->frames = calloc(HELD_FRAMES * codec_frame_numbers(header), sizeof *writer->frames);
    writer->plain =
        malloc(header->group_frames * codec_most_frame_bytes(header) * sizeof(codec_byte));
    writer->misses = calloc(codec_frame_numbers(header), 1);
    if (!cache_mesh_create(header, &writer->mesh) || !writer->frames || !writer->plain ||
        !writer->misses)
        return IO_OUT_OF_MEMORY(&writer->to);
    copy_mesh(desc, &writer->mesh);
    const char *fault = cache_mesh_fault(header, &writer->mesh);
    if (fault)
        return IO_FAIL(&writer->to, WOLD_DIAGNOSTIC_BAD_VALUE, "%s", fault);
    return cache_mesh_choose_order(header, &writer->mesh) ? WOLD_OK : IO_OUT_OF_MEMORY(&writer->to);
}

wold_result wold_cache_writer_create(const wold_cache_writer_desc *desc, wold_cache_writer **writer)
{
    wold_cache_writer_desc full = wold_cache_writer_defaults();
    io_reporter to = {full.log, "cache"};
    if (!writer)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the place for the new writer is null");
    *writer = NULL;
    IO_TRY(io_overlay_desc(&to, &full, desc, "wold_cache_writer_defaults"));
    to.log = full.log;
    IO_TRY(check_desc(&to, &full));
    wold_cache_writer *made = malloc(sizeof *made);
    if (!made)
        return IO_OUT_OF_MEMORY(&to);
    *made = (wold_cache_writer){.to = to, .error_m = full.error_m};
    const wold_result result = start(made, &full);
    if (result == WOLD_OK)
        *writer = made;
    else
        wold_cache_writer_destroy(made);
    return result;
}

void wold_cache_writer_destroy(wold_cache_writer *writer)
{
    if (!writer)
        return;
    free(writer->mesh.words);
    free(writer->frames);
    free(writer->plain);
    free(writer->misses);
    free(writer->packed.items);
    free(writer->sizes.items);
    free(writer);
}

static void lay_grid(wold_cache_writer *writer, const float *points_m)
{
    cache_header *header = &writer->header;
    double longest_m = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double low_m = INFINITY, high_m = -INFINITY;
        for (size_t i = 0; i < header->point_count; i++) {
            low_m = fmin(low_m, points_m[3 * i + axis]);
            high_m = fmax(high_m, points_m[3 * i + axis]);
        }
        header->origin_m[axis] = low_m;
        header->min_steps[axis] = INT32_MAX;
        header->max_steps[axis] = INT32_MIN;
        longest_m = fmax(longest_m, high_m - low_m);
    }
    const double error_m =
        writer->error_m > 0 ? writer->error_m : ERROR_PER_M * (longest_m > 0 ? longest_m : 1);
    header->step_m = error_m / CACHE_ERROR_STEPS;
}

static wold_result check_frame(wold_cache_writer *writer, const float *points_m)
{
    const cache_header *header = &writer->header;
    const size_t count = 3 * (size_t)header->point_count;
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(points_m[i]) <= WOLD_MAX_POSITION_M / 2))
            return IO_FAIL(&writer->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                           "point %zu of frame %u is not finite, or is too far away", i / 3,
                           header->frame_count);
    if (header->frame_count == 0)
        lay_grid(writer, points_m);
    for (size_t i = 0; i < count; i++)
        if (fabs(points_m[i] - header->origin_m[i % 3]) > header->step_m * CACHE_MAX_STEPS)
            return IO_FAIL(&writer->to, WOLD_DIAGNOSTIC_LIMIT,
                           "point %zu of frame %u is over a billion times the error from the first "
                           "frame; allow a larger error",
                           i / 3, header->frame_count);
    return WOLD_OK;
}

static void snap(const cache_header *header, const float *point_m, int32_t *steps)
{
    double nearest[2][3], squares[2] = {0};
    for (size_t i = 0; i < 6; i++) {
        const size_t parity = i / 3, axis = i % 3;
        const double exact = (point_m[axis] - header->origin_m[axis]) / header->step_m;
        nearest[parity][axis] = 2 * round((exact - (double)parity) / 2) + (double)parity;
        squares[parity] += pow(nearest[parity][axis] - exact, 2);
    }
    for (size_t axis = 0; axis < 3; axis++)
        steps[axis] = (int32_t)nearest[squares[1] < squares[0]][axis];
}

static void quantise(wold_cache_writer *writer, const float *points_m, int32_t *steps)
{
    cache_header *header = &writer->header;
    const int32_t *first = held_frame(writer, FIRST_FRAME);
    bool is_closed = header->frame_count > 0;
    for (size_t i = 0; i < 3 * (size_t)header->point_count; i++) {
        const size_t axis = i % 3;
        if (axis == 0)
            snap(header, points_m + i, steps + i);
        header->min_steps[axis] =
            steps[i] < header->min_steps[axis] ? steps[i] : header->min_steps[axis];
        header->max_steps[axis] =
            steps[i] > header->max_steps[axis] ? steps[i] : header->max_steps[axis];
        is_closed &= llabs((long long)steps[i] - first[i]) <= 2;
    }
    header->flags = (header->flags & ~CACHE_IS_CLOSED) | (is_closed ? CACHE_IS_CLOSED : 0);
    if (header->frame_count == 0)
        memcpy(held_frame(writer, FIRST_FRAME), steps, codec_frame_numbers(header) * sizeof *steps);
}

/* Appends the group so far to the others. False, with no change, if memory ran out. */
static bool pack_group(wold_cache_writer *writer)
{
    const size_t start = writer->packed.count;
    size_t *size = codec_pack(writer->plain, writer->plain_bytes, &writer->packed)
                       ? io_list_add(&writer->sizes, 1, sizeof *size)
                       : NULL;
    if (size)
        *size = writer->packed.count - start;
    else
        writer->packed.count = start;
    return size != NULL;
}

wold_result wold_cache_writer_add_frame(wold_cache_writer *writer, const float *points_m,
                                        uint32_t point_count)
{
    if (!writer)
        return WOLD_ERROR_INVALID;
    cache_header *header = &writer->header;
    if (!points_m || point_count != header->point_count)
        return IO_FAIL(&writer->to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "a frame must have the cache's %u points", header->point_count);
    if (header->frame_count == WOLD_MAX_CACHE_FRAMES)
        return IO_FAIL(&writer->to, WOLD_DIAGNOSTIC_LIMIT, "a cache may have %d frames",
                       WOLD_MAX_CACHE_FRAMES);
    IO_TRY(check_frame(writer, points_m));
    const uint32_t place = header->frame_count % header->group_frames;
    if (place == 0 && header->frame_count > 0) {
        if (!pack_group(writer))
            return IO_OUT_OF_MEMORY(&writer->to);
        writer->plain_bytes = 0;
        memset(writer->misses, 0, codec_frame_numbers(header));
    }
    const codec_frames frames = {held_frame(writer, place % 3),
                                 {held_frame(writer, place > 0 ? (place - 1) % 3 : ZERO_FRAME),
                                  held_frame(writer, place > 1 ? (place - 2) % 3 : ZERO_FRAME)},
                                 writer->misses};
    quantise(writer, points_m, frames.now);
    const codec_byte *end =
        codec_encode(header, &writer->mesh, &frames, writer->plain + writer->plain_bytes);
    writer->plain_bytes = (size_t)(end - writer->plain);
    header->frame_count++;
    return WOLD_OK;
}

static wold_result add_file(wold_cache_writer *writer, const io_bytes *mesh, wold_save *save,
                            const char *path)
{
    cache_header *header = &writer->header;
    header->mesh_bytes = (uint32_t)mesh->size;
    const size_t table = (size_t)cache_table_offset(header);
    size_t offset = table + CACHE_ENTRY_BYTES * writer->sizes.count;
    uint8_t *bytes = malloc(offset + writer->packed.count);
    if (!bytes)
        return IO_OUT_OF_MEMORY(&writer->to);
    cache_store_header(header, mesh->data, bytes);
    memcpy(bytes + CACHE_HEADER_BYTES, mesh->data, mesh->size);
    memcpy(bytes + offset, writer->packed.items, writer->packed.count);
    for (uint32_t group = 0; group < writer->sizes.count; group++) {
        const size_t size = ((const size_t *)writer->sizes.items)[group];
        uint8_t *entry = bytes + table + (size_t)CACHE_ENTRY_BYTES * group;
        io_store(entry, offset, 8);
        io_store(entry + 8, size, 4);
        io_store(entry + 12, cache_group_checksum(header, group, bytes + offset, size), 4);
        offset += size;
    }
    const wold_result result = wold_save_add_bytes(save, path, bytes, offset);
    free(bytes);
    return result;
}

wold_result wold_cache_writer_save(wold_cache_writer *writer, wold_save *save, const char *path)
{
    if (!writer)
        return WOLD_ERROR_INVALID;
    if (writer->header.frame_count == 0)
        return IO_FAIL(&writer->to, WOLD_DIAGNOSTIC_BAD_VALUE, "a cache needs at least one frame");
    const size_t bytes_before = writer->packed.count, groups_before = writer->sizes.count;
    io_bytes mesh;
    const wold_result result =
        cache_mesh_pack(&writer->header, &writer->mesh, &mesh) && pack_group(writer)
            ? add_file(writer, &mesh, save, path)
            : IO_OUT_OF_MEMORY(&writer->to);
    free(mesh.data);
    /* The last group stays open, for more frames. */
    writer->packed.count = bytes_before;
    writer->sizes.count = groups_before;
    return result;
}
