/* Clustered shading is from Olsson, Billeter and Assarsson (2012). Masks for rows and columns make
 * the cost grow with their sum rather than their product. */
#include "features/clusters/clusters.h"

#include "features/clusters/clusters_gpu.h"
#include "shaders.h"

enum {
    MOST_LIST_WORDS = 1 << 23
};
_Static_assert(WOLD_MAX_LIGHTS <= 1 << 16, "a light's index must fit 16 bits");
_Static_assert(WOLD_MAX_VIEW_SIZE / CLUSTER_TILE_PX <= 256, "a tile's number must fit a byte");

static Clusters layout_for(const shot *s)
{
    const uint32_t count = s->scene->local_lights.owners.count;
    return (Clusters){
        .light_count = count,
        .columns = divide_up(s->size_px.x, CLUSTER_TILE_PX),
        .rows = divide_up(s->size_px.y, CLUSTER_TILE_PX),
        .mask_words = divide_up(count, 32),

        .culled = count > 0 && s->quality->light_culling,
    };
}

/* Six words, or twelve lights, a cluster for each 1,024 lights: most clusters hold far fewer. */
static uint32_t list_words_for(Clusters layout)
{
    const uint64_t clusters = (uint64_t)layout.columns * layout.rows * CLUSTER_SLICES;
    const uint32_t each =
        min_u32(6 * divide_up(layout.light_count, 1024), divide_up(layout.light_count, 2));
    return 1 + (uint32_t)(clusters * each < MOST_LIST_WORDS ? clusters * each : MOST_LIST_WORDS);
}

static graph_resource *add_buffer(const shot *s, const char *name, uint64_t size_bytes,
                                  light_clusters *out)
{
    graph_resource *buffer = graph_buffer(s->graph, name, size_bytes);
    out->culling_bytes += graph_bytes(buffer);
    return buffer;
}

static graph_pass *add_pass(const shot *s, const char *name, const gpu_shader *shader,
                            uint32_t threads, uint32_t slices)
{
    return graph_compute(s->graph, name, shader, divide_up(threads, CLUSTERS_GROUP_SIZE), slices);
}

light_clusters clusters_build(const shot *s, const shadow_inputs *shadows)
{
    const Clusters layout = layout_for(s);
    const uint32_t count = layout.light_count;
    light_clusters out = {.layout = layout};
    if (!count)
        return out;
    const uint64_t sliced_word_bytes = CLUSTER_SLICES * sizeof(uint32_t);
    const uint32_t mask_words = (layout.columns + layout.rows) * layout.mask_words;
    const uint32_t tiles = layout.columns * layout.rows;
    const ClustersArgs shared = {.scene_lights = s->scene->local_lights.table.buffer.address,
                                 .tiles = shadows->tiles,
                                 .has_tiles = shadows->tiles != 0,
                                 .clusters = layout,
                                 .list_words = list_words_for(layout)};
    graph_resource *bounds = NULL;
    graph_resource *spheres = NULL;
    out.lights = add_buffer(s, "clusters.lights", count * sizeof(ViewLight), &out);
    if (layout.culled) {
        bounds = add_buffer(s, "clusters.bounds", count * sliced_word_bytes, &out);
        spheres = add_buffer(s, "clusters.spheres", count * sizeof(vec4), &out);
        out.masks = add_buffer(s, "clusters.masks", mask_words * sliced_word_bytes, &out);
        out.headers = add_buffer(s, "clusters.headers", 2 * tiles * sliced_word_bytes, &out);
        out.lists = add_buffer(s, "clusters.lists", shared.list_words * sizeof(uint32_t), &out);
    }

    graph_pass *pass = add_pass(s, "clusters.bounds", &shader_clusters_bounds_comp, count, 1);
    ClustersArgs args = shared;
    args.bounds = graph_write(pass, bounds);
    args.spheres = graph_write(pass, spheres);
    args.clusters.lights = graph_write(pass, out.lights);
    args.clusters.lists = graph_write(pass, out.lists);
    GRAPH_ARGS(pass, ClustersArgs) = args;
    if (!layout.culled)
        return out;

    pass = add_pass(s, "clusters.masks", &shader_clusters_masks_comp, mask_words, CLUSTER_SLICES);
    args = shared;
    args.bounds = graph_read(pass, bounds);
    args.clusters.masks = graph_write(pass, out.masks);
    GRAPH_ARGS(pass, ClustersArgs) = args;

    pass = add_pass(s, "clusters.lists", &shader_clusters_lists_comp, tiles, CLUSTER_SLICES);
    args = shared;
    args.spheres = graph_read(pass, spheres);
    args.clusters.masks = graph_read(pass, out.masks);
    args.clusters.headers = graph_write(pass, out.headers);
    args.clusters.lists = graph_write(pass, out.lists);
    GRAPH_ARGS(pass, ClustersArgs) = args;
    return out;
}
