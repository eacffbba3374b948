/* Geometry caches: motion that is stored point by point, and streamed from disk. Part of
 * libwold_io. <wold/bake.h> makes them. */
#ifndef WOLD_CACHE_H
#define WOLD_CACHE_H

#include <wold/renderer.h>
#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WOLD_CACHE_VERSION 1

/* A .wcache file's mesh. Its frames stay on the disk. It never changes, so threads may share it. */
typedef struct wold_cache wold_cache;

/* Reads through the whole file once, to check its checksums. */
WOLD_API wold_result wold_cache_open(const char *path, wold_log log, wold_cache **cache);

/* After its readers and players. Accepts null. */
WOLD_API void wold_cache_close(wold_cache *cache);

typedef struct wold_cache_info {
    size_t struct_size;
    uint64_t file_bytes;
    uint32_t point_count, triangle_count, part_count, frame_count;
    double fps;
    /* After this a loop starts again: a frame after the last, or at the last if that repeats the
     * first. */
    double period_s;
    double error_m;            /* the farthest that a stored point is from its source */
    double min_m[3], max_m[3]; /* around all frames */
} wold_cache_info;

/* Both live as long as the cache. A part is the triangles of one material, and has its name; null
 * past the last. */
WOLD_API const wold_cache_info *wold_cache_get_info(const wold_cache *cache);
WOLD_API const char *wold_cache_part_name(const wold_cache *cache, uint32_t part);

/* Decodes frames, in memory that does not depend on their number. */
typedef struct wold_cache_reader wold_cache_reader;

/* With a `renderer`, which may be null, what is likely to be read next is decoded on its worker.
 * The reader then counts as the renderer's: use it on that thread, and destroy it first. It keeps
 * the file open. */
WOLD_API wold_result wold_cache_reader_create(const wold_cache *cache, wold_renderer *renderer,
                                              wold_log log, wold_cache_reader **reader);
WOLD_API void wold_cache_reader_destroy(wold_cache_reader *reader); /* accepts null */

/* Gives 3 floats for each point, in the source's order, between the two nearest frames. Without
 * `loop`, the first and the last are held. Times may come in any order, and give the same. */
WOLD_API wold_result wold_cache_read(wold_cache_reader *reader, double time_s, bool loop,
                                     float *points_m, uint32_t point_count);

/* One copy of a cache in a scene: an instance for each part, and a reader. */
typedef struct wold_cache_player wold_cache_player;

/* `like`, which may be null, describes the instances but for their mesh. `materials` is null, or
 * has one for each part. A part with none takes that of `like`, or else a double-sided white. */
WOLD_API wold_result wold_cache_player_create(const wold_cache *cache, wold_scene *scene,
                                              const wold_instance_desc *like,
                                              const wold_material *materials, wold_log log,
                                              wold_cache_player **player);

/* Before its scene. The instances stay as they are, unless they were removed. Accepts null. */
WOLD_API void wold_cache_player_destroy(wold_cache_player *player);

WOLD_API wold_result wold_cache_player_set_time(wold_cache_player *player, double time_s,
                                                bool loop);
WOLD_API wold_result wold_cache_player_move(wold_cache_player *player,
                                            const wold_transform *transform);

/* None past the last part, or once they are removed. Its mesh must be left as it is. */
WOLD_API wold_instance wold_cache_player_instance(const wold_cache_player *player, uint32_t part);

/* Takes its instances out of the scene. */
WOLD_API wold_result wold_cache_player_remove(wold_cache_player *player);

#ifdef __cplusplus
}
#endif

#endif
