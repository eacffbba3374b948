#include "scene/shot.h"

/* The camera's right. An `up` along the view axis is replaced by north, or else by +Y. */
static dvec3 right_of(dvec3 forward, dvec3 up)
{
    const dvec3 choices[] = {dvec3_unit(up), {0, 0, -1}, {0, 1, 0}};
    dvec3 right = {0, 0, 0};
    for (uint32_t i = 0; i < COUNT_OF(choices) && dvec3_length(right) < 1e-6; i++)
        right = dvec3_cross(forward, choices[i]);
    return dvec3_unit(right);
}

/* Makes clip space's x, y, z or w the dot product with `xyz`, plus `constant`. */
static void set_clip_row(View *view, size_t row, dvec3 xyz, double constant)
{
    const float values[] = {(float)xyz.x, (float)xyz.y, (float)xyz.z, (float)constant};
    for (size_t column = 0; column < 4; column++)
        memcpy((char *)&view->clip_columns[column] + row * sizeof(float), &values[column],
               sizeof(float));
}

/* Depth is near / distance in perspective: reversed, with the far plane at infinity, which spreads
 * a float's precision evenly over the logarithm of distance (Reed, "Depth Precision Visualized").
 */
static void set_camera(View *view, const shot_desc *desc)
{
    const wold_camera_desc *camera = desc->camera;
    const bool orthographic = camera->projection == WOLD_ORTHOGRAPHIC;
    const dvec3 eye_m = dvec3_of(camera->position_m);
    const dvec3 forward = dvec3_unit(dvec3_subtract(dvec3_of(camera->look_at_m), eye_m));
    const dvec3 right = right_of(forward, dvec3_of_floats(camera->up));
    const dvec3 up = dvec3_cross(right, forward);
    const double half_height =
        orthographic ? camera->height_m / 2.0 : tan(radians(camera->fov_y_deg) / 2);
    const double half_width = half_height * desc->aspect;

    const dvec3 none = {0, 0, 0};
    const dvec3 w_xyz = orthographic ? none : forward;
    const double w_constant = orthographic ? 1 : 0;
    const double shift_x = -2.0 * desc->jitter_px.x / desc->size_px.x;
    const double shift_y = -2.0 * desc->jitter_px.y / desc->size_px.y;
    const double span_m = (double)camera->far_m - camera->near_m;
    set_clip_row(view, 0,
                 dvec3_add(dvec3_scale(right, 1 / half_width), dvec3_scale(w_xyz, shift_x)),
                 w_constant * shift_x);
    set_clip_row(view, 1, dvec3_add(dvec3_scale(up, -1 / half_height), dvec3_scale(w_xyz, shift_y)),
                 w_constant * shift_y);
    if (orthographic)
        set_clip_row(view, 2, dvec3_scale(forward, -1 / span_m), camera->far_m / span_m);
    else
        set_clip_row(view, 2, none, camera->near_m);
    set_clip_row(view, 3, w_xyz, w_constant);

    view->eye = place_of(eye_m);
    view->right = vec3_of(right);
    view->up = vec3_of(up);
    view->forward = vec3_of(forward);
    view->half_extent = (vec2){(float)half_width, (float)half_height};
    view->near_m = camera->near_m;
    view->orthographic = orthographic;
}

shot shot_begin(graph *g, const wold_scene *scene, const wold_quality_desc *quality,
                const shot_desc *desc)
{
    const wold_renderer *renderer = scene->renderer;
    View view = {
        .instances = scene->instance_table.buffer.address,
        .meshes = renderer->mesh_table.buffer.address,
        .materials = renderer->material_table.buffer.address,
        .geometry = renderer->geometry.buffer.address,
        .size_px = {(float)desc->size_px.x, (float)desc->size_px.y},
        .jitter_px = desc->jitter_px,
        .first_sampler = desc->first_sampler,
        .mip_bias = desc->mip_bias,
    };
    set_camera(&view, desc);
    graph_constants(g, &view, sizeof view);
    return (shot){g,
                  scene,
                  quality,
                  desc->size_px,
                  view,
                  desc->still,
                  desc->sample,
                  desc->sample_count,
                  dvec3_of(desc->camera->position_m),
                  view.orthographic ? desc->camera->far_m : INFINITY};
}

graph_resource *shot_image(const shot *s, const char *name, VkFormat format,
                           VkImageUsageFlags usage)
{
    return graph_image(s->graph, name,
                       (gpu_image_desc){format, s->size_px.x, s->size_px.y, 1, usage, 0});
}

graph_pass *shot_pixel_pass(const shot *s, const char *name, const gpu_shader *shader,
                            uvec2 size_px)
{
    return graph_compute(s->graph, name, shader, divide_up(size_px.x, 8), divide_up(size_px.y, 8));
}
