/* A cache from a .pc2 or an .mdd, which hold points alone, and the OBJ mesh that those move. */
#include <math.h>

#include "io/bake/baking.h"
#include "io/common/bytes.h"
#include "io/common/file.h"
#include "io/common/path.h"

#define PC2_MAGIC "POINTCACHE2"
#define PC2_HEADER_BYTES 32
#define MDD_HEADER_BYTES 8 /* and then a time for each frame */

typedef struct point_file {
    io_stream stream;
    bool is_big_endian;
    uint32_t point_count, frame_count;
    uint64_t first_frame;
    double fps;
    float *points_m;
} point_file;

static uint32_t word_at(const point_file *file, const uint8_t *at)
{
    return io_load_u32(file->is_big_endian ? (const uint8_t[]){at[3], at[2], at[1], at[0]} : at);
}

static float float_at(const point_file *file, const uint8_t *at)
{
    const uint32_t word = word_at(file, at);
    float number;
    memcpy(&number, &word, sizeof number);
    return number;
}

/* It counts time in the frames of a scene whose rate it does not know. */
static wold_result read_pc2_header(const baking *work, point_file *file)
{
    uint8_t bytes[PC2_HEADER_BYTES];
    IO_TRY(io_stream_read(&work->to, &file->stream, 0, bytes, sizeof bytes));
    if (memcmp(bytes, PC2_MAGIC, sizeof PC2_MAGIC) != 0 || word_at(file, bytes + 12) != 1)
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "not a PC2 file of version 1");
    const float frames_per_sample = float_at(file, bytes + 24);
    if (!(frames_per_sample > 0))
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "its samples are %g frames apart",
                       frames_per_sample);
    file->point_count = word_at(file, bytes + 16);
    file->frame_count = word_at(file, bytes + 28);
    file->first_frame = sizeof bytes;
    file->fps = (work->desc.fps > 0 ? work->desc.fps : BAKE_DEFAULT_FPS) / frames_per_sample;
    return WOLD_OK;
}

static wold_result read_mdd_rate(const baking *work, point_file *file)
{
    uint8_t bytes[8];
    IO_TRY(io_stream_read(&work->to, &file->stream, MDD_HEADER_BYTES, bytes, 4));
    IO_TRY(io_stream_read(&work->to, &file->stream, file->first_frame - 4, bytes + 4, 4));
    const double first_s = float_at(file, bytes),
                 step_s = (float_at(file, bytes + 4) - first_s) / (file->frame_count - 1);
    for (uint32_t i = 1; i < file->frame_count; i++) {
        IO_TRY(io_stream_read(&work->to, &file->stream, MDD_HEADER_BYTES + 4ULL * i, bytes, 4));
        if (!(fabs(float_at(file, bytes) - first_s - i * step_s) < 0.1 * step_s))
            return IO_FAIL(
                &work->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                "its frames are not evenly spaced in time; give a rate, as --fps, to play them so");
    }
    /* Its times are floats, which leave 24 a little off. */
    const double fps = 1 / step_s;
    file->fps = fabs(fps - round(fps)) < 1e-5 * fps ? round(fps) : fps;
    return WOLD_OK;
}

static wold_result read_mdd_header(const baking *work, point_file *file)
{
    uint8_t bytes[MDD_HEADER_BYTES];
    IO_TRY(io_stream_read(&work->to, &file->stream, 0, bytes, sizeof bytes));
    file->is_big_endian = true;
    file->frame_count = word_at(file, bytes);
    file->point_count = word_at(file, bytes + 4);
    file->first_frame = sizeof bytes + 4ULL * file->frame_count;
    file->fps = work->desc.fps > 0 ? work->desc.fps : BAKE_DEFAULT_FPS;
    return WOLD_OK;
}

static wold_result read_frame(const baking *work, const point_file *file, uint32_t frame)
{
    const size_t count = 3 * (size_t)file->point_count;
    IO_TRY(io_stream_read(&work->to, &file->stream, file->first_frame + 4ULL * count * frame,
                          file->points_m, 4 * count));
    for (size_t i = 0; i < count; i++)
        file->points_m[i] = float_at(file, (const uint8_t *)&file->points_m[i]);
    return WOLD_OK;
}

static void turn_z_up(const point_file *file)
{
    for (float *point = file->points_m; point < file->points_m + 3 * (size_t)file->point_count;
         point += 3)
        memcpy(point, (const float[]){point[0], point[2], -point[1]}, sizeof(float[3]));
}

/* Whatever their places: one exporter applies an object's, and another does not. */
static double squared_misfit(const point_file *file, const obj_file *mesh)
{
    const float *wanted_m = mesh->points.items;
    double sums[3] = {0}, squares = 0;
    for (size_t i = 0; i < 3 * (size_t)file->point_count; i++) {
        const double off_m =
            (double)file->points_m[i] - file->points_m[i % 3] - wanted_m[i] + wanted_m[i % 3];
        sums[i % 3] += off_m;
        squares += off_m * off_m;
    }
    return squares -
           (sums[0] * sums[0] + sums[1] * sums[1] + sums[2] * sums[2]) / file->point_count;
}

/* Blender writes .obj and .pc2 with Y up, but .mdd with Z up. */
static wold_result find_up(const baking *work, const point_file *file, const obj_file *mesh,
                           bool *is_z)
{
    *is_z = work->desc.up == WOLD_BAKE_UP_Z;
    if (work->desc.up != WOLD_BAKE_UP_AUTO)
        return WOLD_OK;
    IO_TRY(read_frame(work, file, 0));
    const double as_it_is = squared_misfit(file, mesh);
    turn_z_up(file);
    const double turned = squared_misfit(file, mesh);
    *is_z = turned < as_it_is;
    if (fmin(turned, as_it_is) > fmax(turned, as_it_is) / 4)
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                       "its first frame is not the mesh's shape, so it does not show which way is "
                       "up; give --up y or --up z");
    return WOLD_OK;
}

static wold_result check_counts(const baking *work, const point_file *file, const obj_file *mesh)
{
    if (file->point_count != mesh->points.count)
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "it moves %u points, but %s has %zu vertices; export both from one object, "
                       "with the same modifiers",
                       file->point_count, io_path_name(work->desc.mesh_path), mesh->points.count);
    if (file->frame_count == 0 || file->frame_count > WOLD_MAX_CACHE_FRAMES)
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_LIMIT,
                       "it has %u frames, and a cache has 1 to %d", file->frame_count,
                       WOLD_MAX_CACHE_FRAMES);
    if (file->stream.size < file->first_frame + 12ULL * file->point_count * file->frame_count)
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "the file is cut short: it is too small for its %u frames",
                       file->frame_count);
    return WOLD_OK;
}

static wold_result add_frames(baking *work, point_file *file, const obj_file *mesh)
{
    const bool is_pc2 = io_path_has_extension(work->desc.path, ".pc2");
    IO_TRY(io_stream_open(&work->to, work->desc.path, &file->stream));
    IO_TRY(is_pc2 ? read_pc2_header(work, file) : read_mdd_header(work, file));
    IO_TRY(check_counts(work, file, mesh));
    if (!is_pc2 && work->desc.fps == 0 && file->frame_count > 1)
        IO_TRY(read_mdd_rate(work, file));
    bool is_z_up;
    IO_TRY(find_up(work, file, mesh, &is_z_up));
    IO_TRY(bake_start(work, mesh, file->fps));
    for (uint32_t frame = 0; frame < file->frame_count; frame++) {
        IO_TRY(read_frame(work, file, frame));
        if (is_z_up)
            turn_z_up(file);
        IO_TRY(wold_cache_writer_add_frame(work->writer, file->points_m, file->point_count));
    }
    return WOLD_OK;
}

wold_result bake_point_cache(baking *work)
{
    if (!work->desc.mesh_path || !io_path_has_extension(work->desc.mesh_path, ".obj"))
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "it holds only points; give the .obj file that they move, as --mesh");
    obj_file *mesh;
    IO_TRY(obj_load(work->desc.mesh_path, work->desc.log, &mesh));
    point_file file = {.points_m = calloc(mesh->points.count, sizeof(float[3]))};
    const wold_result result =
        file.points_m ? add_frames(work, &file, mesh) : IO_OUT_OF_MEMORY(&work->to);
    io_stream_close(&file.stream);
    free(file.points_m);
    obj_destroy(mesh);
    return result;
}
