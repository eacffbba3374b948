/* Cameras, and the lights of KHR_lights_punctual. Both look along their node's -Z, and take no
 * scale from it. */
#include <math.h>

#include "io/gltf/loader.h"

#define SMALLEST_M 1e-9F

/* Leaves `direction` as it is if the node is flattened along that axis. */
static void read_axis(const gltf_node *node, int axis, double sign, float direction[3])
{
    const double *column = node->world.column[axis];
    const double length =
        sqrt(column[0] * column[0] + column[1] * column[1] + column[2] * column[2]);
    for (int i = 0; length > 0 && isfinite(length) && i < 3; i++)
        direction[i] = (float)(sign * column[i] / length);
}

static void read_position(gltf_loader *loader, uint32_t index, double position_m[3])
{
    const gltf_value item = gltf_item(&loader->root, "nodes", index);
    for (int i = 0; i < 3; i++) {
        position_m[i] = loader->model->nodes[index].world.column[3][i];
        if (!(fabs(position_m[i]) < WOLD_MAX_POSITION_M - 1))
            gltf_fail(&item, WOLD_DIAGNOSTIC_BAD_VALUE, "lies beyond the limit of %g m",
                      WOLD_MAX_POSITION_M);
    }
}

/* Some exporters write the largest float for "no limit". */
static float read_required(const gltf_value *object, const char *key)
{
    gltf_require(object, key);
    return (float)fmin(fmax(gltf_number(object, key, 1), -GLTF_LARGEST), GLTF_LARGEST);
}

static void read_perspective(const gltf_value *lens, wold_camera_desc *desc, float *aspect_ratio)
{
    const double fov_y_deg = read_required(lens, "yfov") * GLTF_DEGREES_PER_RADIAN;
    if (fov_y_deg < 0.001 || fov_y_deg > 179.9)
        gltf_fail(lens, WOLD_DIAGNOSTIC_BAD_VALUE, "needs a yfov between 0 and pi radians");
    else
        desc->fov_y_deg = (float)fov_y_deg;
    const float near_m = read_required(lens, "znear");
    if (near_m >= SMALLEST_M)
        desc->near_m = near_m;
    else
        gltf_warn(lens, WOLD_DIAGNOSTIC_BAD_VALUE, "has a znear of %g, which is taken as %g",
                  (double)near_m, (double)desc->near_m);
    *aspect_ratio = fmaxf((float)gltf_number(lens, "aspectRatio", 0), 0);
}

static void read_orthographic(const gltf_value *lens, wold_camera_desc *desc, float *aspect_ratio)
{
    const float half_width_m = fabsf(read_required(lens, "xmag"));
    const float half_height_m = fabsf(read_required(lens, "ymag"));
    desc->projection = WOLD_ORTHOGRAPHIC;
    desc->height_m = 2 * half_height_m;
    desc->near_m = read_required(lens, "znear");
    desc->far_m = read_required(lens, "zfar");
    if (half_height_m < SMALLEST_M || desc->far_m - desc->near_m < SMALLEST_M)
        gltf_fail(lens, WOLD_DIAGNOSTIC_BAD_VALUE,
                  "needs a ymag other than 0, and zfar above znear");
    else
        *aspect_ratio = half_width_m / half_height_m;
}

static void read_camera(gltf_loader *loader, uint32_t index, wold_model_camera *camera)
{
    const gltf_node *node = &loader->model->nodes[index];
    const gltf_value item = gltf_item(&loader->root, "cameras", node->camera);
    wold_camera_desc *desc = gltf_keep(loader, 1, sizeof *desc);
    if (!desc)
        return;
    *desc = wold_camera_defaults();
    const char *name = gltf_text(&item, "name", "");
    *camera = (wold_model_camera){sizeof *camera,
                                  name[0] ? gltf_keep_text(loader, name) : node->name, desc, 0, 0};

    const char *type = gltf_text(&item, "type", "");
    const gltf_value lens = gltf_object(&item, type);
    if (strcmp(type, "perspective") == 0)
        read_perspective(&lens, desc, &camera->aspect_ratio);
    else if (strcmp(type, "orthographic") == 0)
        read_orthographic(&lens, desc, &camera->aspect_ratio);
    else
        gltf_fail(&item, WOLD_DIAGNOSTIC_BAD_VALUE,
                  "has the type \"%.20s\", not perspective or orthographic", type);

    float forward[3] = {0, 0, -1};
    read_axis(node, 2, -1, forward);
    read_axis(node, 1, 1, desc->up);
    read_position(loader, index, desc->position_m);
    for (int i = 0; i < 3; i++)
        desc->look_at_m[i] = desc->position_m[i] + forward[i];
}

static void read_cone(const gltf_value *item, wold_light_desc *light)
{
    const float right_angle = (float)(90 / GLTF_DEGREES_PER_RADIAN);
    const gltf_value spot = gltf_object(item, "spot");
    const float outer = gltf_factor(&spot, "outerConeAngle", right_angle / 2, 0, right_angle);
    const float inner = gltf_factor(&spot, "innerConeAngle", 0, 0, outer);
    light->outer_angle_deg = outer / right_angle * 90;
    light->inner_angle_deg = inner / right_angle * 90;
}

/* Blender writes an object's custom properties to the node, and its data's to the light. On a node
 * that has a mesh too, the node's word is about the mesh. */
static bool asks_for_shadows(gltf_loader *loader, uint32_t index, const gltf_value *item,
                             wold_light_type type)
{
    const gltf_value node = gltf_item(&loader->root, "nodes", index);
    const bool asks = gltf_extra_flag(item, "shadows", wold_light_defaults(type).shadows);
    return loader->model->nodes[index].mesh == GLTF_NONE ? gltf_extra_flag(&node, "shadows", asks)
                                                         : asks;
}

static void read_light(gltf_loader *loader, uint32_t index, wold_light_desc *light)
{
    const gltf_node *node = &loader->model->nodes[index];
    const gltf_value extension = gltf_extension(&loader->root, "KHR_lights_punctual");
    const gltf_value item = gltf_item(&extension, "lights", node->light);
    const char *type = gltf_text(&item, "type", "");
    *light = wold_light_defaults(WOLD_LIGHT_POINT);
    if (strcmp(type, "directional") == 0) {
        light->type = WOLD_LIGHT_DIRECTIONAL;
    } else if (strcmp(type, "spot") == 0) {
        light->type = WOLD_LIGHT_SPOT;
        read_cone(&item, light);
    } else if (strcmp(type, "point") != 0) {
        gltf_fail(&item, WOLD_DIAGNOSTIC_BAD_VALUE,
                  "has the type \"%.20s\", not directional, point or spot", type);
    }
    const char *name = gltf_text(&item, "name", "");
    light->label = name[0] ? gltf_keep_text(loader, name) : node->name;
    gltf_factors(&item, "color", 3, GLTF_LARGEST, light->color);
    light->lux = light->candela = gltf_factor(&item, "intensity", 1, 0, GLTF_LARGEST);
    light->range_m = gltf_factor(&item, "range", 0, 0, (float)WOLD_MAX_POSITION_M);
    light->shadows = asks_for_shadows(loader, index, &item, light->type);
    read_axis(node, 2, -1, light->direction);
    read_position(loader, index, light->position_m);
}

static void place_in_scene(gltf_loader *loader, gltf_scene *scene, const gltf_list *list)
{
    const gltf_node *nodes = loader->model->nodes;
    const uint32_t *members = list->items;
    uint32_t cameras = 0, lights = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        cameras += nodes[members[i]].camera != GLTF_NONE;
        lights += nodes[members[i]].light != GLTF_NONE;
    }
    if (lights > WOLD_MAX_LIGHTS)
        gltf_fail(&loader->root, WOLD_DIAGNOSTIC_LIMIT,
                  "a scene has %u lights, and the limit is %d", lights, WOLD_MAX_LIGHTS);
    scene->cameras = gltf_keep(loader, cameras, sizeof *scene->cameras);
    scene->lights = gltf_keep(loader, lights, sizeof *scene->lights);
    for (uint32_t i = 0; i < list->count && gltf_ok(loader); i++) {
        if (nodes[members[i]].camera != GLTF_NONE)
            read_camera(loader, members[i], &scene->cameras[scene->info.camera_count++]);
        if (nodes[members[i]].light != GLTF_NONE)
            read_light(loader, members[i], &scene->lights[scene->info.light_count++]);
    }
}

void gltf_place_cameras_and_lights(gltf_loader *loader)
{
    for (uint32_t i = 0; i < loader->model->info.scene_count && gltf_ok(loader); i++)
        place_in_scene(loader, &loader->model->scenes[i], &loader->scene_nodes[i]);
}
