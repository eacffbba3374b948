/* Clustered shading is from Olsson, Billeter and Assarsson (2012). Masks for rows and columns make
 * the cost grow with their sum rather than their product. Rasterising hexahedra into tiles follows
 * Geffroy, Wang and Gneiting, "Rendering the Hellscape of Doom Eternal" (2020). */
#include "features/clusters/clusters.h"

#include "features/clusters/clusters_gpu.h"
#include "shaders.h"

#include <wold/decal.h>

enum {
    MOST_LIST_WORDS = 1 << 23,
    MOST_TILE_MASK_WORDS = 1 << 25 /* past that, clusters serve alone */
};
_Static_assert(WOLD_MAX_LIGHTS <= 1 << 16 && WOLD_MAX_DECALS <= 1 << 16,
               "an index must fit 16 bits");
_Static_assert(WOLD_MAX_VIEW_SIZE / CLUSTER_TILE_PX <= 256, "a column's number must fit a byte");
_Static_assert(COARSE_TILE_PX == PYRAMID_CELL_PX << (PYRAMID_LEAST_LEVELS - 1), "it needs a level");

typedef struct binning {
    const shot *shot;
    ClustersArgs shared;
    light_clusters out;
    graph_resource *bounds, *spheres, *hulls, *planes;
} binning;

typedef struct step {
    graph_pass *pass;
    ClustersArgs *args;
} step;

static uint32_t tile_count(const shot *s, uint32_t side_px)
{
    return divide_up(s->size_px.x, side_px) * divide_up(s->size_px.y, side_px);
}

static Clusters layout_for(const shot *s)
{
    Clusters layout = {
        .light_count =
            min_u32(s->scene->local_lights.owners.count + s->carried.count, WOLD_MAX_LIGHTS),
        .decal_count = box_set_count(&s->scene->decals),
        .probe_count = box_set_count(&s->scene->probes.set),
        .columns = divide_up(s->size_px.x, CLUSTER_TILE_PX),
        .rows = divide_up(s->size_px.y, CLUSTER_TILE_PX),
    };
    layout.mask_words = divide_up(layout.light_count, 32) + divide_up(layout.decal_count, 32) +
                        divide_up(layout.probe_count, 32);
    layout.culled = layout.mask_words > 0 && s->quality->light_culling;
    layout.headers_per_kind = layout.columns * layout.rows * CLUSTER_SLICES;
    const uint32_t tiles = tile_count(s, FINE_TILE_PX);
    if (layout.culled && s->quality->tile_binning &&
        (uint64_t)tiles * layout.mask_words <= MOST_TILE_MASK_WORDS) {
        layout.tile_columns = divide_up(s->size_px.x, FINE_TILE_PX);
        layout.headers_per_kind += tiles;
    }
    return layout;
}

bool clusters_need_depth(const shot *s, box_queries queries)
{
    return layout_for(s).tile_columns || queries.count;
}

static uint32_t kinds_in(const Clusters *layout)
{
    return 1 + (layout->probe_count ? BIN_PROBES : layout->decal_count ? BIN_DECALS : BIN_LIGHTS);
}

/* Six words, or twelve things, a list for each 1,024: most hold far fewer. */
static uint32_t list_words_for(const Clusters *layout)
{
    const uint32_t counts[] = {layout->light_count, layout->decal_count, layout->probe_count};
    uint64_t words = 0;
    for (size_t kind = 0; kind < COUNT_OF(counts); kind++)
        words += (uint64_t)layout->headers_per_kind *
                 min_u32(6 * divide_up(counts[kind], 1024), divide_up(counts[kind], 2));
    return 1 + (uint32_t)(words < MOST_LIST_WORDS ? words : MOST_LIST_WORDS);
}

/* Null if it would be empty. */
static graph_resource *add_buffer(binning *b, const char *name, uint64_t count, size_t item_bytes)
{
    if (!count)
        return NULL;
    graph_resource *buffer = graph_buffer(b->shot->graph, name, count * item_bytes);
    b->out.culling_bytes += graph_bytes(buffer);
    return buffer;
}

static step add_step(const binning *b, const char *name, const gpu_shader *shader, uint32_t variant,
                     uvec3 threads)
{
    threads.x = divide_up(threads.x, CLUSTERS_GROUP_SIZE);
    graph_pass *pass = graph_compute_variant(b->shot->graph, name, shader, variant, threads);
    ClustersArgs *args = &GRAPH_ARGS(pass, ClustersArgs);
    *args = b->shared;
    return (step){pass, args};
}

static void prepare_things(binning *b)
{
    const ClustersArgs *shared = &b->shared;
    const Clusters *layout = &shared->clusters;
    const uint64_t slots = 32ULL * shared->end_tiled_word;
    const bool tiled = shared->first_tiled_word < shared->end_tiled_word;
    light_clusters *out = &b->out;
    out->lights = add_buffer(b, "clusters.lights", layout->light_count, sizeof(ViewLight));
    out->boxes =
        add_buffer(b, "clusters.boxes", layout->decal_count + layout->probe_count, sizeof(ViewBox));
    out->answers =
        add_buffer(b, "tiles.answers", divide_up(shared->query_count, 32), sizeof(uint32_t));
    b->spheres =
        add_buffer(b, "clusters.spheres", layout->culled || tiled ? slots : 0, sizeof(vec4));
    b->hulls = add_buffer(b, "tiles.hulls", tiled ? slots : 0, sizeof(Hull));
    b->planes = add_buffer(b, "tiles.planes", tiled ? slots : 0, HULL_PLANES * sizeof(vec4));
    if (layout->culled) {
        b->bounds = add_buffer(b, "clusters.bounds", 32ULL * layout->mask_words * CLUSTER_SLICES,
                               sizeof(uint32_t));
        out->lists = add_buffer(b, "clusters.lists", shared->list_words, sizeof(uint32_t));
    }

    const step it = add_step(b, "clusters.bounds", &shader_clusters_bounds_comp, 0,
                             (uvec3){(uint32_t)slots, 1, 1});
    it.args->carried_lights = graph_read(it.pass, b->shot->carried.rows);
    it.args->bounds = graph_write(it.pass, b->bounds);
    it.args->spheres = graph_write(it.pass, b->spheres);
    it.args->hulls = graph_write(it.pass, b->hulls);
    it.args->planes = graph_write(it.pass, b->planes);
    it.args->answers = graph_write(it.pass, out->answers);
    it.args->clusters.lights = graph_write(it.pass, out->lights);
    it.args->clusters.boxes = graph_write(it.pass, out->boxes);
    it.args->clusters.lists = graph_write(it.pass, out->lists);
}

static step list_things(const binning *b, const char *name, bool of_tiles, uvec2 bins)
{
    const step it = add_step(b, name, &shader_clusters_lists_comp, of_tiles,
                             (uvec3){bins.x, bins.y, kinds_in(&b->shared.clusters)});
    it.args->clusters.headers = graph_write(it.pass, b->out.headers);
    it.args->clusters.lists = graph_write(it.pass, b->out.lists);
    return it;
}

static void fill_clusters(binning *b)
{
    const Clusters *layout = &b->shared.clusters;
    const uint32_t slice_words = (layout->columns + layout->rows) * layout->mask_words;
    b->out.masks =
        add_buffer(b, "clusters.masks", (uint64_t)slice_words * CLUSTER_SLICES, sizeof(uint32_t));
    b->out.headers =
        add_buffer(b, "clusters.headers", (uint64_t)kinds_in(layout) * layout->headers_per_kind,
                   sizeof(uvec2));

    const step masks = add_step(b, "clusters.masks", &shader_clusters_masks_comp, 0,
                                (uvec3){slice_words, CLUSTER_SLICES, 1});
    masks.args->bounds = graph_read(masks.pass, b->bounds);
    masks.args->clusters.masks = graph_write(masks.pass, b->out.masks);

    const step lists = list_things(b, "clusters.lists", false,
                                   (uvec2){layout->columns * layout->rows, CLUSTER_SLICES});
    lists.args->spheres = graph_read(lists.pass, b->spheres);
    lists.args->clusters.masks = graph_read(lists.pass, b->out.masks);
}

static step rasterise(const binning *b, const char *name, uint32_t side_px,
                      const depth_pyramid *pyramid)
{
    const uint32_t words = b->shared.end_tiled_word - b->shared.first_tiled_word;
    const step it = add_step(b, name, &shader_clusters_tiles_comp, side_px,
                             (uvec3){tile_count(b->shot, side_px), words, 1});
    it.args->pyramid = pyramid->constants;
    it.args->pyramid.cells = graph_read(it.pass, pyramid->cells);
    it.args->spheres = graph_read(it.pass, b->spheres);
    it.args->hulls = graph_read(it.pass, b->hulls);
    it.args->planes = graph_read(it.pass, b->planes);
    return it;
}

static void fill_tiles(binning *b, const depth_pyramid *pyramid)
{
    const uint64_t words = b->shared.end_tiled_word - b->shared.first_tiled_word;
    const uint64_t shaded_words = b->shared.clusters.mask_words - b->shared.first_tiled_word;
    const uint32_t tiles = tile_count(b->shot, FINE_TILE_PX);
    graph_resource *coarse_masks = add_buffer(
        b, "tiles.coarse", words * tile_count(b->shot, COARSE_TILE_PX), sizeof(uint32_t));
    graph_resource *fine_masks =
        add_buffer(b, "tiles.fine", shaded_words * tiles, sizeof(uint32_t));

    const step coarse = rasterise(b, "tiles.coarse", COARSE_TILE_PX, pyramid);
    coarse.args->coarse_masks = graph_write(coarse.pass, coarse_masks);

    const step fine = rasterise(b, "tiles.fine", FINE_TILE_PX, pyramid);
    fine.args->coarse_masks = graph_read(fine.pass, coarse_masks);
    fine.args->fine_masks = graph_write(fine.pass, fine_masks);
    fine.args->answers = graph_write(fine.pass, b->out.answers);

    if (fine_masks) {
        const step lists = list_things(b, "tiles.lists", true, (uvec2){tiles, 1});
        lists.args->fine_masks = graph_read(lists.pass, fine_masks);
    }
}

light_clusters clusters_build(const shot *s, const shadow_inputs *shadows,
                              const depth_pyramid *pyramid, box_queries queries)
{
    const wold_scene *scene = s->scene;
    const Clusters layout = layout_for(s);
    binning b = {
        .shot = s,
        .out.layout = layout,
        .shared = {.scene_lights = scene->local_lights.table.buffer.address,
                   .shadow_tiles = shadows->tiles,
                   .decals = scene->decals.rows.buffer.address,
                   .decal_order = scene->decals.order.buffer.address,
                   .probes = scene->probes.set.rows.buffer.address,
                   .probe_order = scene->probes.set.order.buffer.address,
                   .queries = queries.boxes,
                   .clusters = layout,
                   .list_words = list_words_for(&layout),
                   .has_shadow_tiles = shadows->tiles != 0,
                   .scene_light_count = scene->local_lights.owners.count,
                   .query_count = queries.count,
                   .first_tiled_word = layout.tile_columns ? 0 : layout.mask_words,
                   .end_tiled_word = layout.mask_words + divide_up(queries.count, 32)},
    };
    if (b.shared.end_tiled_word)
        prepare_things(&b);
    if (layout.culled)
        fill_clusters(&b);
    if (b.shared.first_tiled_word < b.shared.end_tiled_word)
        fill_tiles(&b, pyramid);
    return b.out;
}
