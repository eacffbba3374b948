#include "features/ground/chunk.h"

#include "base/maths.h"
#include "heightfield/heightfield.h"

/* Where each of the vertices that were read lies, along one axis. */
static void place_vertices(int64_t first, uint32_t step, uint32_t size, double cell_m,
                           double places_m[CHUNK_READ_SIDE])
{
    for (int64_t i = 0; i < CHUNK_READ_SIDE; i++)
        places_m[i] = cell_m * clamp_double((double)(first + i * step), 0, size - 1);
}

/* Across a vertex, or to one side of it at a void or at the edge. */
static double slope_at(const float *height_m, ptrdiff_t stride, const double *place_m)
{
    const ptrdiff_t before = isnan(height_m[-stride]) ? 0 : -1;
    const ptrdiff_t after = isnan(height_m[stride]) ? 0 : 1;
    const double run_m = place_m[after] - place_m[before];
    return run_m > 0 ? (height_m[after * stride] - height_m[before * stride]) / run_m : 0;
}

static void write_vertices(chunk_job *chunk, const double *xs_m, const double *zs_m)
{
    for (size_t row = 0; row < CHUNK_SIDE; row++)
        for (size_t column = 0; column < CHUNK_SIDE; column++) {
            const size_t vertex = row * CHUNK_SIDE + column;
            const float *height_m = &chunk->heights_m[(row + 1) * CHUNK_READ_SIDE + column + 1];
            dvec3 normal = {0, 1, 0};
            if (!isnan(*height_m))
                normal = dvec3_unit((dvec3){-slope_at(height_m, 1, xs_m + column + 1), 1,
                                            -slope_at(height_m, CHUNK_READ_SIDE, zs_m + row + 1)});
            chunk->made.floats[vertex] = isnan(*height_m) ? GROUND_VOID : *height_m;
            chunk->made.words[(size_t)CHUNK_NORMALS + vertex] =
                pack_signed_pair(normal.x, normal.z);
        }
}

/* Each texel comes from its four cells' corners, or from four texels of the finer mip. */
static void write_bounds(float *floats, int mip)
{
    const int side = CHUNK_CELLS >> mip;
    const int span = mip == 1 ? 3 : 2;
    const int words = mip == 1 ? 1 : 2;
    const int source_side = mip == 1 ? CHUNK_SIDE : 2 * side;
    const int first = mip == 1 ? 0 : CHUNK_BOUNDS(mip - 1);
    for (int texel = 0; texel < side * side; texel++) {
        float low_m = -GROUND_VOID;
        float high_m = GROUND_VOID;
        for (int i = 0; i < span * span; i++) {
            const int row = texel / side * 2 + i / span;
            const float *source =
                &floats[first + words * (row * source_side + texel % side * 2 + i % span)];
            low_m = source[0] < low_m ? source[0] : low_m;
            high_m = source[words - 1] > high_m ? source[words - 1] : high_m;
        }
        floats[CHUNK_BOUNDS(mip) + 2 * texel] = low_m;
        floats[CHUNK_BOUNDS(mip) + 2 * texel + 1] = high_m;
    }
}

static void make_chunk(worker_job *work)
{
    chunk_job *chunk = (chunk_job *)work;
    const wold_heightfield_info *info = wold_heightfield_get_info(chunk->field);
    const uint32_t step = 1U << chunk->key.level;
    const int64_t column = ((int64_t)chunk->key.column * CHUNK_CELLS - 1) * step;
    const int64_t row = ((int64_t)chunk->key.row * CHUNK_CELLS - 1) * step;
    heightfield_read_square(chunk->field, column, row, step, CHUNK_READ_SIDE, chunk->heights_m);
    double xs_m[CHUNK_READ_SIDE];
    double zs_m[CHUNK_READ_SIDE];
    place_vertices(column, step, info->width, info->cell_m[0], xs_m);
    place_vertices(row, step, info->height, info->cell_m[1], zs_m);
    write_vertices(chunk, xs_m, zs_m);
    for (int mip = 1; mip <= CHUNK_TOP_MIP; mip++)
        write_bounds(chunk->made.floats, mip);
}

grid_box chunk_box(chunk_key key)
{
    const double step = 1U << key.level;
    const double column = ((double)key.column * CHUNK_CELLS - 1) * step;
    const double row = ((double)key.row * CHUNK_CELLS - 1) * step;
    const double across = (CHUNK_READ_SIDE - 1) * step;
    return (grid_box){{column, row}, {column + across, row + across}};
}

void chunk_start(job_pool *workers, chunk_job *chunk, const wold_heightfield *field, chunk_key key)
{
    chunk->work.run = make_chunk;
    chunk->field = field;
    chunk->key = key;
    job_start(workers, &chunk->work);
}
