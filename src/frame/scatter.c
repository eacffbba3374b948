/* Making a scatter takes a view of its own, which draws the model's impostor. */
#include "features/plants/atlas.h"
#include "frame/frame.h"

static wold_result stage_frames(wold_scene *stage, const wold_scatter_desc *desc,
                                const Species *species)
{
    for (uint32_t i = 0; i < IMPOSTOR_COLUMNS * IMPOSTOR_COLUMNS * desc->part_count; i++) {
        const wold_plant_part *part = &desc->parts[i % desc->part_count];
        const wold_transform placed = impostor_frame_transform(species, i / desc->part_count);
        wold_instance_desc instance = wold_instance_defaults();
        instance.label = desc->label;
        instance.transform = wold_transform_combine(&placed, &part->transform);
        instance.mesh = part->mesh;
        instance.material = part->material;
        TRY(wold_instance_create(stage, &instance, NULL));
    }
    return WOLD_OK;
}

static wold_result draw_swatches(wold_scene *stage, const gpu_buffer *swatches)
{
    wold_renderer *renderer = stage->renderer;
    frame f = {.size_px = {IMPOSTOR_PX, IMPOSTOR_PX}, .still = true};
    TRY(wold_view_create(stage, IMPOSTOR_PX, IMPOSTOR_PX, &f.view));
    wold_camera_desc *camera = &f.view->camera;
    camera->projection = WOLD_ORTHOGRAPHIC;
    camera->position_m[2] = 1;
    camera->height_m = camera->far_m = 2;
    f.view->quality.occlusion_culling = false;
    TRY(samplers_prepare(&renderer->gpu, &renderer->samplers, 1, &f.first_sampler));
    TRY(scene_upload(stage));

    submission *entry = NULL;
    TRY(stats_begin(&renderer->gpu, &f.view->stats, 1, &entry));
    /* Leaves should be cut as finely as where the mesh takes over. */
    const shot s = frame_shot(&f, f.size_px, (sample_pattern){.mip_bias = -0.5F, .count = 1});
    const geometry drawn = frame_draw_depth(&f, &s, DEPTH_FOR_ITSELF);
    graph_read_back(s.graph, meshes_draw_swatches(&s, &drawn.visible, drawn.images.depth), swatches,
                    0, swatches->size_bytes);
    TRY(stats_submit(s.graph, &f.view->stats, entry));
    TRY(gpu_wait(&renderer->gpu, renderer->gpu.queue.submitted_serial));
    return gpu_buffer_refresh(&renderer->gpu, swatches);
}

static wold_result bake_impostor(wold_renderer *renderer, const wold_scatter_desc *desc,
                                 Species *species, wold_texture impostor[2])
{
    wold_scene *stage = NULL;
    gpu_buffer swatches = {0};
    wold_result result = wold_scene_create(renderer, &stage);
    if (result == WOLD_OK)
        result = stage_frames(stage, desc, species);
    if (result == WOLD_OK)
        result = gpu_buffer_create(&renderer->gpu, GPU_MEMORY_READBACK,
                                   sizeof(uvec4) * IMPOSTOR_PX * IMPOSTOR_PX, &swatches);
    if (result == WOLD_OK)
        result = draw_swatches(stage, &swatches);
    if (result == WOLD_OK)
        result = impostor_from_swatches(renderer, swatches.mapped, species, impostor);
    gpu_buffer_release(&renderer->gpu, &swatches);
    wold_scene_destroy(stage);
    return result;
}

wold_result wold_scatter_create(wold_scene *scene, const wold_scatter_desc *desc,
                                wold_scatter *scatter)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_scatter unwanted;
    scatter = scatter ? scatter : &unwanted;
    *scatter = (wold_scatter){0};
    wold_scatter_desc full;
    Species species;
    TRY(scatter_read_desc(scene, desc, &full, &species));
    wold_texture impostor[2] = {{0}};
    wold_result result = bake_impostor(scene->renderer, &full, &species, impostor);
    if (result == WOLD_OK)
        result = scatter_add(scene, &full, species, impostor, scatter);
    for (size_t i = 0; result != WOLD_OK && i < 2; i++)
        if (impostor[i].generation)
            (void)wold_texture_destroy(scene->renderer, impostor[i]);
    return result;
}
