#include "flag.h"

#include <math.h>

void flag_points(uint32_t side, uint32_t frame, float *points_m)
{
    const double angle = 2 * acos(-1) * (frame % FLAG_PERIOD) / FLAG_PERIOD;
    for (size_t i = 0; i < (size_t)side * side; i++) {
        const size_t row = i / side;
        const double x = (double)(i % side) / (side - 1), y = (double)row / (side - 1);
        points_m[3 * i] = (float)(x - 0.1 * x * sin(angle));
        points_m[3 * i + 1] = (float)y;
        points_m[3 * i + 2] = (float)(0.3 * x * sin(5 * x + 2 * y - 3 * angle));
    }
}

uint32_t flag_triangles(uint32_t side, uint32_t *indices)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i + side < side * side; i++) {
        const uint32_t quad[] = {i, i + 1, i + side, i + side, i + 1, i + side + 1};
        for (size_t corner = 0; (i + 1) % side != 0 && corner < 6; corner++)
            indices[count++] = quad[corner];
    }
    return count;
}

const char *save_cache(wold_cache_writer *writer)
{
    const char *path = scratch_path("flag.wcache");
    wold_save *save;
    assert_int_equal(wold_save_create(listen_anew(), &save), WOLD_OK);
    assert_int_equal(wold_cache_writer_save(writer, save, path), WOLD_OK);
    assert_int_equal(wold_save_commit(save), WOLD_OK);
    wold_save_destroy(save);
    wold_cache_writer_destroy(writer);
    return path;
}

const char *flag_write(uint32_t frame_count)
{
    uint32_t indices[6 * FLAG_POINTS];
    wold_cache_writer_desc desc = wold_cache_writer_defaults();
    desc.index_count = flag_triangles(FLAG_SIDE, indices);
    desc.indices = indices;
    desc.point_count = desc.vertex_count = FLAG_POINTS;
    desc.fps = FLAG_FPS;
    wold_cache_writer *writer;
    assert_int_equal(wold_cache_writer_create(&desc, &writer), WOLD_OK);
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        float points_m[3 * FLAG_POINTS];
        flag_points(FLAG_SIDE, frame, points_m);
        assert_int_equal(wold_cache_writer_add_frame(writer, points_m, FLAG_POINTS), WOLD_OK);
    }
    return save_cache(writer);
}

wold_cache *open_cache(const char *path)
{
    wold_cache *cache;
    if (wold_cache_open(path, listen_anew(), &cache) != WOLD_OK)
        fail_msg("%s", heard.message);
    return cache;
}

wold_cache_reader *reader_of(const wold_cache *cache, wold_renderer *renderer)
{
    wold_cache_reader *reader;
    assert_int_equal(wold_cache_reader_create(cache, renderer, listen_anew(), &reader), WOLD_OK);
    return reader;
}

double farthest_apart_m(const float *a_m, const float *b_m, size_t point_count)
{
    double most_m = 0;
    for (size_t i = 0; i < 3 * point_count; i += 3) {
        const double apart_m =
            hypot(hypot((double)a_m[i] - b_m[i], (double)a_m[i + 1] - b_m[i + 1]),
                  (double)a_m[i + 2] - b_m[i + 2]);
        most_m = apart_m <= most_m ? most_m : isnan(apart_m) ? INFINITY : apart_m;
    }
    return most_m;
}
