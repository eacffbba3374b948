#include "scene/shot.h"

#include "scene/camera.h"

_Static_assert(sizeof(View) <= GPU_UNIFORM_BLOCK_BYTES, "must fit a block");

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
    const camera_axes axes = camera_axes_of(camera);
    const dvec3 right = axes.right;
    const dvec3 up = axes.up;
    const dvec3 forward = axes.forward;
    const camera_window window = camera_window_of(camera, desc->aspect);
    const double half_width = window.half_extent[0];
    const double half_height = window.half_extent[1];

    const dvec3 none = {0, 0, 0};
    const dvec3 w_xyz = orthographic ? none : forward;
    const double w_constant = orthographic ? 1 : 0;
    const double shift_x = 2 * (camera->shift[0] - (double)desc->jitter_px.x / desc->size_px.x);
    const double shift_y = 2 * (camera->shift[1] - (double)desc->jitter_px.y / desc->size_px.y);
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
    view->middle = (vec2){(float)window.middle[0], (float)window.middle[1]};
    const float pixel_height = 2 * view->half_extent.y / (float)desc->size_px.y;
    view->pixel_extent = (vec2){pixel_height * camera->pixel_aspect, pixel_height};
    view->near_m = camera->near_m;
    view->orthographic = orthographic;
}

static vec4 plane_of(dvec3 normal, double distance_m)
{
    return vec4_of(dvec3_unit(normal), distance_m);
}

/* Wider than the picture by the reach of jitter, lines and points. */
static void set_planes(shot *s)
{
    vec4 *planes = s->view.planes;
    const double margin_px = 2;
    const View *view = &s->view;
    const dvec3 forward = dvec3_of_vec3(view->forward);
    const dvec3 axes[] = {dvec3_of_vec3(view->right), dvec3_of_vec3(view->up)};
    const double extents[] = {view->half_extent.x * (1 + 2 * margin_px / s->size_px.x),
                              view->half_extent.y * (1 + 2 * margin_px / s->size_px.y)};
    const double middles[] = {view->middle.x, -view->middle.y};
    for (uint32_t side = 0; side < 4; side++) {
        const double sign = side % 2 ? -1 : 1;
        const dvec3 inward = dvec3_scale(axes[side / 2], sign);
        const double extent = extents[side / 2] - sign * middles[side / 2];
        planes[side] = view->orthographic
                           ? plane_of(inward, extent)
                           : plane_of(dvec3_add(inward, dvec3_scale(forward, extent)), 0);
    }
    planes[4] = plane_of(forward, -view->near_m);
    planes[5] = view->orthographic ? plane_of(dvec3_scale(forward, -1), s->far_m) : planes[4];
}

static Frustum frustum_of(const View *view, dvec3 eye_m)
{
    return (Frustum){vec3_of(eye_m),    view->right,  view->up,          view->forward,
                     view->half_extent, view->middle, view->orthographic};
}

static Frustum frustum_before(const shot_desc *desc)
{
    shot_desc before = *desc;
    before.camera = desc->camera_before;
    View view;
    set_camera(&view, &before);
    return frustum_of(&view, dvec3_subtract(dvec3_of(before.camera->position_m),
                                            dvec3_of(desc->camera->position_m)));
}

/* Its round end just reaches the target, so that what lies behind that stays. */
static Dissolve dissolve_for(const View *view, const shot_desc *desc)
{
    const wold_dissolve_desc *given = desc->dissolve;
    const dvec3 target_m =
        dvec3_subtract(dvec3_of(given->target_m), dvec3_of(desc->camera->position_m));
    const dvec3 forward = dvec3_of_vec3(view->forward);
    const dvec3 path_m = view->orthographic
                             ? dvec3_scale(forward, dvec3_dot(target_m, forward) - view->near_m)
                             : target_m;
    const double distance_m = dvec3_length(path_m);
    if (given->radius_m == 0 || distance_m == 0)
        return (Dissolve){.radius_m = 0};
    const double radius_m = fmin(given->radius_m, distance_m);
    return (Dissolve){vec3_of(dvec3_subtract(target_m, path_m)),
                      vec3_of(dvec3_unit(path_m)),
                      (float)(distance_m - radius_m),
                      (float)radius_m,
                      given->softness,
                      (float)target_m.y};
}

float curvature_per_m(const wold_scene *scene, const wold_camera_desc *camera)
{
    const bool curves =
        scene->terrain.field && scene->terrain.curvature && camera->projection == WOLD_PERSPECTIVE;
    return curves ? 1 / (2000 * scene->sky.atmosphere.ground_radius_km) : 0;
}

static void set_land(shot *s, const shot_desc *desc)
{
    const wold_scene *scene = s->scene;
    View *view = &s->view;
    view->ground = *desc->ground;
    view->ground_look = terrain_look_from(&scene->terrain, s->eye_m);
    view->ground_center = place_of(dvec3_of(terrain_info(&scene->terrain)->center_m));
    view->plants = desc->plants;
    view->vantage_m = vec3_of(dvec3_subtract(desc->vantage_m, s->eye_m));
    view->culled_from_m = vec3_of(dvec3_subtract(desc->culled_from_m, s->eye_m));
    view->wind = meadow_wind(scene);
    view->grass = meadow_grass_look(&scene->meadow);
    view->curvature = curvature_per_m(scene, desc->camera);
}

shot shot_begin(graph *g, const wold_scene *scene, const wold_quality_desc *quality,
                const shot_desc *desc)
{
    const wold_renderer *renderer = scene->renderer;

    shot s = {
        .graph = g,
        .scene = scene,
        .quality = quality,
        .landscape = desc->landscape,
        .size_px = desc->size_px,
        .still = desc->still,
        .prepared = desc->prepared,
        .sample = desc->sample,
        .sample_count = desc->sample_count,
        .eye_m = dvec3_of(desc->camera->position_m),
        .far_m = desc->camera->projection == WOLD_ORTHOGRAPHIC ? desc->camera->far_m : INFINITY,
    };
    s.view = (View){
        .instances = scene->instance_table.buffer.address,
        .meshes = renderer->mesh_table.buffer.address,
        .materials = renderer->material_table.buffer.address,
        .geometry = renderer->geometry.buffer.address,
        .stances_before = scene->motion.before.buffer.address,
        .size_px = {(float)desc->size_px.x, (float)desc->size_px.y},
        .jitter_px = desc->jitter_px,
        .first_sampler = desc->first_sampler,
        .mip_bias = desc->mip_bias,
        .lod_error_px = quality->lod ? quality->lod_error_px / (desc->still ? 8.0F : 1.0F) : 0,
        .dither_phase = {0, 1},
        .before = frustum_before(desc),
        .culls_by_frustum =
            quality->geometry_culling && desc->landscape->culling >= WOLD_CULL_FRUSTUM,
        .draw_distance_m =
            desc->landscape->draw_distance_m > 0 ? desc->landscape->draw_distance_m : 1e30F,
    };
    /* Steps of three, where they visit every one, spread the changes over time. */
    if (quality->antialiasing != WOLD_ANTIALIASING_NONE)
        s.view.dither_phase =
            (uvec2){desc->sample * (desc->sample_count % 3 ? 3 : 1), desc->sample_count};
    set_camera(&s.view, desc);
    /* Shaders measure it in a pixel's longer side, and it must hold along the shorter. */
    s.view.lod_error_px *= fminf(desc->camera->pixel_aspect, 1 / desc->camera->pixel_aspect);
    s.view.dissolve = dissolve_for(&s.view, desc);
    if (scene->held.starts[BUCKET_COUNT] && !desc->first_person->hidden && !s.view.orthographic)
        s.view.first_person_zoom =
            (float)(s.view.half_extent.y / tan(radians(desc->first_person->fov_y_deg) / 2));
    set_planes(&s);
    if (scene->terrain.field)
        set_land(&s, desc);
    shot_resume(&s);
    return s;
}

void shot_resume(const shot *s)
{
    graph_constants(s->graph, &s->view, sizeof s->view);
}

void camera_clip_matrix(const wold_camera_desc *camera, uvec2 size_px, dvec3 origin_m,
                        float matrix[16])
{
    View view;
    set_camera(&view, &(shot_desc){.camera = camera,
                                   .size_px = size_px,
                                   .aspect = (double)size_px.x / size_px.y});
    memcpy(matrix, view.clip_columns, sizeof view.clip_columns);
    const dvec3 from_eye_m = dvec3_subtract(origin_m, dvec3_of(camera->position_m));
    for (size_t row = 0; row < 4; row++)
        matrix[12 + row] +=
            (float)dvec3_dot((dvec3){matrix[row], matrix[4 + row], matrix[8 + row]}, from_eye_m);
}

dvec3 view_aside(const View *view, double x, double y)
{
    return dvec3_along(
        dvec3_scale(dvec3_of_vec3(view->right), view->middle.x + x * view->half_extent.x),
        dvec3_of_vec3(view->up), -(view->middle.y + y * view->half_extent.y));
}

double view_farthest_aside(const View *view)
{
    return hypotf(fabsf(view->middle.x) + view->half_extent.x,
                  fabsf(view->middle.y) + view->half_extent.y);
}

bool shot_sees(const shot *s, sphere_bounds bounds)
{
    const dvec3 relative_m = dvec3_subtract(bounds.center_m, s->eye_m);
    const double farthest_m = hypot(relative_m.x, relative_m.z) + bounds.radius_m;
    bounds.radius_m += s->view.curvature * farthest_m * farthest_m;
    for (uint32_t i = 0; i < VIEW_PLANES; i++) {
        const vec4 plane = s->view.planes[i];
        if (dvec3_dot((dvec3){plane.x, plane.y, plane.z}, relative_m) + plane.w < -bounds.radius_m)
            return false;
    }
    return true;
}

Frustum shot_frustum(const shot *s)
{
    return frustum_of(&s->view, (dvec3){0, 0, 0});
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
