#include "features/shadows/redraw.h"

#include "features/shadows/shadows_gpu.h"
#include "shaders.h"

enum {
    /* For one image. The frame graph has room for so many. */
    MOST_BATCHES = WOLD_MAX_SHADOWED_LIGHTS / BATCH_PROJECTORS
};

static const char cascades_name[] = "shadows.cascades";
static const char atlas_name[] = "shadows.atlas";

static graph_resource *live_image(const shot *s, const char *name, const shadow_image *image)
{
    const VkImageUsageFlags usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                    VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    const gpu_image_desc desc = {VK_FORMAT_D32_SFLOAT, image->side_px, image->side_px, 1, usage, 0};
    return image->side_px ? graph_image(s->graph, name, desc) : NULL;
}

static graph_resource *cache_image(const shot *s, const char *name, const shadow_image *image)
{
    const VkImageUsageFlags usage =
        VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const gpu_image_desc desc = {VK_FORMAT_D32_SFLOAT, image->side_px, image->side_px, 1, usage, 0};
    const char *own_name = name == atlas_name ? "shadows.atlas.static" : "shadows.cascades.static";
    return image->side_px && image->has_cache ? graph_image(s->graph, own_name, desc) : NULL;
}

static graph_resource *reach_image(const shot *s, uint32_t step)
{
    static const char *const names[] = {"shadows.bounds", "shadows.across", "shadows.reach"};
    return graph_image(
        s->graph, names[step],
        graph_storage_desc(VK_FORMAT_R32G32_SFLOAT, (uvec2){2 * REACH_CELLS, 2 * REACH_CELLS}, 0));
}

graph_resource *triangle_counter(const shot *s)
{
    return graph_buffer(s->graph, "shadows.triangles", sizeof(uint32_t));
}

/* The sun's size changes too slowly to draw anew for. */
bool cascade_images_hold(const shot *s, const shadow_image *image, double tan_radius)
{
    const uint64_t size = (uint64_t)(4 * log2(fmax(tan_radius, 1e-9) * 1e10));
    return graph_holds(live_image(s, cascades_name, image), size);
}

bool atlas_image_holds(const shot *s, const shadow_image *image)
{
    return graph_holds(live_image(s, atlas_name, image), 1);
}

/* Whether a map's work draws into the cache, or into the live image; and which casters. */
static bool layer_of(map_work work, bool into_cache, uint32_t *layer)
{
    *layer = into_cache ? CASTERS_STATIC : work == MAP_DRAW ? CASTERS_ALL : CASTERS_MOVING;
    return into_cache ? work == MAP_CACHE_AND_PATCH : work != MAP_KEEP;
}

/* A run of the projectors' table, all for one image. */
typedef struct run {
    uint32_t first, end;
} run;

static run list_projectors(gpu_table *table, uint32_t first, const shadow_image *image,
                           bool into_cache)
{
    run listed = {first, first};
    for (uint32_t i = 0; i < image->maps.count; i++) {
        const shadow_map *map = shadow_image_map(image, i);
        Projector projector = map->projector;
        if (layer_of(map->work, into_cache, &projector.layer))
            *(Projector *)gpu_table_edit(table, listed.end++) = projector;
    }
    return listed;
}

typedef struct painter {
    const view_shadows *shadows;
    const shot *shot;
    draw_casters *draw;
} painter;

/* Spilling is slow, so a batch takes only as many as are likely to fit. A lamp with a range is
 * taken to see an eighth of the scene, and anything else all of it. */
static caster_batch next_batch(const painter *p, run left, uint32_t least)
{
    const gpu_table *table = &p->shadows->projectors;
    caster_batch batch = {.projectors = table->buffer.address + left.first * sizeof(Projector),
                          .host_projectors = gpu_table_at(table, left.first),
                          .faces_each = 1,
                          .most_faces = p->shadows->most_faces,
                          .triangle_count = triangle_counter(p->shot)};
    double room = 3.0 * p->shot->quality->merged_triangles;
    while (batch.count < min_u32(left.end - left.first, BATCH_PROJECTORS)) {
        const Projector *projector = gpu_table_at(table, left.first + batch.count);
        const bool ranged = projector->near_m > 0 && projector->range_m < UNLIMITED_RANGE_M;
        if (projector->layer != CASTERS_MOVING)
            room -= (double)p->shot->scene->draws.index_count / (ranged ? 8 : 1);
        if (room < 0 && batch.count >= least)
            break;
        batch.count++;
        if (projector->cube)
            batch.faces_each = CUBE_FACES;
    }
    return batch;
}

static void draw_run(const painter *p, const char *name, graph_resource *target, run listed)
{
    const gpu_table *table = &p->shadows->projectors;
    graph_pass *clear = NULL;
    for (uint32_t i = listed.first; i < listed.end; i++) {
        const Projector *projector = gpu_table_at(table, i);
        if (projector->layer == CASTERS_MOVING)
            continue;
        if (!clear) {
            clear = graph_raster(p->shot->graph, name);
            graph_depth_target(clear, target, GRAPH_AMEND);
        }
        graph_area(clear, map_area(projector));
    }
    const uint32_t least = divide_up(listed.end - listed.first, MOST_BATCHES);
    while (listed.first < listed.end) {
        caster_batch batch = next_batch(p, listed, least);
        batch.name = name;
        batch.target = target;
        p->draw(p->shot, &batch);
        listed.first += batch.count;
    }
}

static void redraw_image(const painter *p, const char *name, shadow_image *image, const run runs[2])
{
    image->has_cache = image->side_px && (image->has_cache || runs[0].end > runs[0].first);
    graph_resource *live = live_image(p->shot, name, image);
    graph_resource *cache = cache_image(p->shot, name, image);
    draw_run(p, name, cache, runs[0]);
    graph_pass *copy = NULL;
    for (uint32_t i = 0; i < image->maps.count; i++) {
        const shadow_map *map = shadow_image_map(image, i);
        if (map->work != MAP_PATCH && map->work != MAP_CACHE_AND_PATCH)
            continue;
        copy = copy ? copy : graph_copy(p->shot->graph, "shadows.copy", cache, live);
        graph_area(copy, map->stale);
    }
    draw_run(p, name, live, runs[1]);
}

static void find_reach(const view_shadows *shadows, const shot *s)
{
    ReachArgs args = {.cascade_px = shadows->desc.cascade_px};
    float cells_per_m[CASCADE_COUNT] = {0};
    for (uint32_t i = 0; i < CASCADE_COUNT; i++) {
        const shadow_map *map = &shadows->cascades[i];
        if (map->work == MAP_KEEP)
            continue;
        const uvec2 corner = {(uint32_t)map->stale.offset.x, (uint32_t)map->stale.offset.y};
        args.stale[i] = (uvec4){corner.x, corner.y, corner.x + map->stale.extent.width,
                                corner.y + map->stale.extent.height};
        cells_per_m[i] = shadows->constants.tan_radius * map->projector.focal * REACH_CELLS / 2;
    }
    memcpy(&args.cells_per_m, cells_per_m, sizeof cells_per_m);
    graph_resource *source = live_image(s, cascades_name, &shadows->cascade_image);
    for (args.step = REACH_BOUNDS; args.step <= REACH_DOWN; args.step++) {
        graph_resource *result = reach_image(s, args.step);
        graph_pass *pass =
            shot_pixel_pass(s, "shadows.reach", &shader_shadows_reach_comp, graph_size(result, 0));
        args.source = graph_sample(pass, source, 0);
        args.result = graph_store(pass, result, 0);
        GRAPH_ARGS(pass, ReachArgs) = args;
        source = result;
    }
}

wold_result redraw_maps(view_shadows *shadows, const shot *s, draw_casters *draw)
{
    gpu_device *gpu = &s->scene->renderer->gpu;
    gpu_table *table = &shadows->projectors;
    if (!gpu_table_reserve(table, 2 * (CASCADE_COUNT + shadows->atlas.tile_count)))
        return report_no_memory(&gpu->vk.log);
    /* For the cascades' cache and live image, and then the atlas's. */
    run runs[4];
    for (uint32_t i = 0; i < COUNT_OF(runs); i++)
        runs[i] =
            list_projectors(table, i ? runs[i - 1].end : 0,
                            i < 2 ? &shadows->cascade_image : &shadows->atlas_image, i % 2 == 0);
    TRY(gpu_table_upload(gpu, table));

    if (shadows->most_faces)
        graph_zero(s->graph, "shadows.cull", triangle_counter(s));
    const painter p = {shadows, s, draw};
    redraw_image(&p, cascades_name, &shadows->cascade_image, &runs[0]);
    redraw_image(&p, atlas_name, &shadows->atlas_image, &runs[2]);
    if (runs[1].end > runs[1].first)
        find_reach(shadows, s);
    return WOLD_OK;
}

shadow_inputs shadows_for(const view_shadows *shadows, const shot *s)
{
    shadow_inputs inputs = {
        .constants = shadows->constants,
        .cascades = live_image(s, cascades_name, &shadows->cascade_image),
        .atlas = live_image(s, atlas_name, &shadows->atlas_image),
        .tiles = shadows->atlas_image.side_px ? shadows->tiles.buffer.address : 0,
        .reach_m = shadows->reach_m,
        .to_light = shadows->to_light,
    };
    inputs.constants.turn = (float)s->sample / (float)s->sample_count;
    cache_image(s, cascades_name, &shadows->cascade_image);
    cache_image(s, atlas_name, &shadows->atlas_image);
    for (uint32_t step = REACH_BOUNDS; inputs.cascades && step <= REACH_DOWN; step++)
        inputs.reach = reach_image(s, step);
    if (shadows->most_faces)
        triangle_counter(s);
    return inputs;
}
