/* A cache from OBJ files that are numbered one after another. */
#include "io/bake/baking.h"
#include "io/common/os.h"
#include "io/common/path.h"

#define MOST_DIGITS 18
#define GAP_SOUGHT 100 /* frames past the end, in case one is only missing */

/* The first file's name, around its last number. */
typedef struct numbering {
    const char *path;
    int start, digits;
    unsigned long long first;
    char *name;
    size_t room;
} numbering;

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static const char *name_of(const numbering *files, unsigned long long number)
{
    (void)snprintf(files->name, files->room, "%.*s%0*llu%s", files->start, files->path,
                   files->digits, number, files->path + files->start + files->digits);
    return files->name;
}

static bool exists(const numbering *files, unsigned long long number)
{
    uint64_t size;
    return io_os_inspect(name_of(files, number), &size) != IO_OS_ABSENT;
}

/* Only a warning is due, since an exporter that triangulates may flip diagonals. */
static bool has_other_faces(const obj_file *first, const obj_file *obj)
{
    const obj_corner *wanted = first->corners.items, *found = obj->corners.items;
    for (size_t i = 0; i < first->corners.count; i++)
        if (wanted[i].point != found[i].point)
            return true;
    return false;
}

static wold_result add_frame(baking *work, const obj_file *first, const char *path, bool *warned)
{
    obj_file *obj;
    IO_TRY(obj_load(path, work->desc.log, &obj));
    const io_reporter to = {work->desc.log, path};
    const wold_result result =
        obj->points.count == first->points.count && obj->corners.count == first->corners.count
            ? wold_cache_writer_add_frame(work->writer, obj->points.items,
                                          (uint32_t)obj->points.count)
            : IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_VALUE,
                      "it has %zu vertices and %zu triangles, and the first frame has %zu and %zu: "
                      "a cache's mesh may move, but not be made anew",
                      obj->points.count, obj->corners.count / 3, first->points.count,
                      first->corners.count / 3);
    if (result == WOLD_OK && !*warned && has_other_faces(first, obj)) {
        io_warn(&to, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                "its faces are not the first frame's, which are kept; its vertices must be in the "
                "same order");
        *warned = true;
    }
    obj_destroy(obj);
    return result;
}

static wold_result add_frames(baking *work, const obj_file *first, const numbering *files)
{
    unsigned long long end = files->first + 1;
    while (exists(files, end))
        end++;
    for (unsigned long long later = end + 1; later < end + GAP_SOUGHT; later++)
        if (exists(files, later))
            return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_FILE_UNREADABLE,
                           "the sequence lacks %s, but goes on with frame %llu",
                           io_path_name(name_of(files, end)), later);
    if (files->first > 0 && exists(files, files->first - 1))
        io_warn(&work->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                "the cache starts here, and leaves out %s and any before it",
                io_path_name(name_of(files, files->first - 1)));
    else if (end == files->first + 1)
        io_warn(
            &work->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
            "there is no %s, so the cache has one frame; a name's last number counts the frames",
            io_path_name(name_of(files, end)));
    IO_TRY(bake_start(work, first, work->desc.fps > 0 ? work->desc.fps : BAKE_DEFAULT_FPS));
    IO_TRY(wold_cache_writer_add_frame(work->writer, first->points.items,
                                       (uint32_t)first->points.count));
    bool warned = false;
    for (unsigned long long number = files->first + 1; number < end; number++)
        IO_TRY(add_frame(work, first, name_of(files, number), &warned));
    return WOLD_OK;
}

wold_result bake_sequence(baking *work)
{
    const char *path = work->desc.path, *name = io_path_name(path), *end = name + strlen(name);
    while (end > name && !is_digit(end[-1]))
        end--;
    const char *start = end;
    while (start > name && is_digit(start[-1]) && end - start < MOST_DIGITS)
        start--;
    if (start == end)
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "the name has no frame number; give the first file of a sequence, such as "
                       "cloth0001.obj");
    obj_file *first;
    IO_TRY(obj_load(path, work->desc.log, &first));
    numbering files = {path, (int)(start - path), (int)(end - start), strtoull(start, NULL, 10),
                       .room = strlen(path) + MOST_DIGITS + 2};
    files.name = malloc(files.room);
    const wold_result result =
        files.name ? add_frames(work, first, &files) : IO_OUT_OF_MEMORY(&work->to);
    free(files.name);
    obj_destroy(first);
    return result;
}
