/* Cameras, and the lights of KHR_lights_punctual. Both look along their node's -Z, and take no
 * scale from it. */
#include <math.h>

#include "io/gltf/loader.h"

#define SMALLEST_M 1e-9F

void gltf_aim_camera(const gltf_affine *node, wold_camera_desc *camera)
{
    float forward[3] = {0, 0, -1};
    gltf_affine_axis(node, 2, -1, forward);
    gltf_affine_axis(node, 1, 1, camera->up);
    for (int i = 0; i < 3; i++) {
        camera->position_m[i] = node->column[3][i];
        camera->look_at_m[i] = camera->position_m[i] + forward[i];
    }
}

void gltf_aim_light(const gltf_affine *node, wold_light_desc *light)
{
    gltf_affine_axis(node, 2, -1, light->direction);
    memcpy(light->position_m, node->column[3], sizeof light->position_m);
}

static void check_position(gltf_loader *loader, uint32_t index)
{
    const gltf_value item = gltf_item(&loader->root, "nodes", index);
    for (int i = 0; i < 3; i++)
        if (!(fabs(loader->model->rig.nodes[index].world.column[3][i]) < WOLD_MAX_POSITION_M - 1))
            gltf_fail(&item, WOLD_DIAGNOSTIC_BAD_VALUE, "lies beyond the limit of %g m",
                      WOLD_MAX_POSITION_M);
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

static void read_camera(gltf_loader *loader, uint32_t index, wold_model_camera *camera,
                        wold_camera_desc *desc)
{
    const gltf_node *node = &loader->model->rig.nodes[index];
    const gltf_value item = gltf_item(&loader->root, "cameras", node->camera);
    *desc = wold_camera_defaults();
    const char *name = gltf_text(&item, "name", "");
    *camera = (wold_model_camera){
        sizeof *camera, name[0] ? gltf_keep_text(loader, name) : loader->model->node_names[index],
        desc, 0, 0};

    const char *type = gltf_text(&item, "type", "");
    const gltf_value lens = gltf_object(&item, type);
    if (strcmp(type, "perspective") == 0)
        read_perspective(&lens, desc, &camera->aspect_ratio);
    else if (strcmp(type, "orthographic") == 0)
        read_orthographic(&lens, desc, &camera->aspect_ratio);
    else
        gltf_fail(&item, WOLD_DIAGNOSTIC_BAD_VALUE,
                  "has the type \"%.20s\", not perspective or orthographic", type);

    check_position(loader, index);
    gltf_aim_camera(&node->world, desc);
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
    return loader->model->rig.nodes[index].mesh == GLTF_NONE
               ? gltf_extra_flag(&node, "shadows", asks)
               : asks;
}

static void read_light(gltf_loader *loader, uint32_t index, wold_light_desc *light)
{
    const gltf_node *node = &loader->model->rig.nodes[index];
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
    light->label = name[0] ? gltf_keep_text(loader, name) : loader->model->node_names[index];
    gltf_factors(&item, "color", 3, GLTF_LARGEST, light->color);
    light->lux = light->candela = gltf_factor(&item, "intensity", 1, 0, GLTF_LARGEST);
    light->range_m = gltf_factor(&item, "range", 0, 0, (float)WOLD_MAX_POSITION_M);
    light->shadows = asks_for_shadows(loader, index, &item, light->type);
    check_position(loader, index);
    gltf_aim_light(&node->world, light);
}

static void place_in_scene(gltf_loader *loader, gltf_scene *scene, const gltf_list *list)
{
    const gltf_node *nodes = loader->model->rig.nodes;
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
    scene->camera_descs = gltf_keep(loader, cameras, sizeof *scene->camera_descs);
    scene->camera_nodes = gltf_keep(loader, cameras, sizeof *scene->camera_nodes);
    scene->light_nodes = gltf_keep(loader, lights, sizeof *scene->light_nodes);
    for (uint32_t i = 0; i < list->count && gltf_ok(loader); i++) {
        if (nodes[members[i]].camera != GLTF_NONE) {
            const uint32_t camera = scene->info.camera_count++;
            scene->camera_nodes[camera] = members[i];
            read_camera(loader, members[i], &scene->cameras[camera], &scene->camera_descs[camera]);
        }
        if (nodes[members[i]].light != GLTF_NONE) {
            const uint32_t light = scene->info.light_count++;
            scene->light_nodes[light] = members[i];
            read_light(loader, members[i], &scene->lights[light]);
        }
    }
}

void gltf_place_cameras_and_lights(gltf_loader *loader)
{
    for (uint32_t i = 0; i < loader->model->info.scene_count && gltf_ok(loader); i++)
        place_in_scene(loader, &loader->model->scenes[i], &loader->scene_nodes[i]);
}
