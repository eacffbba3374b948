#include "figure_parts.h"

#include <stdlib.h>

#include "demo/paint/materials.h"

static wold_result paint_maps(const texture_recipe *recipe, wold_renderer *renderer,
                              wold_map *const maps[MAP_COUNT])
{
    canvas painted = {0};
    uint8_t *rgba = calloc((size_t)recipe->size * (size_t)recipe->size, 4);
    wold_result result = rgba && texture_paint(recipe, &painted) ? WOLD_OK : WOLD_ERROR_MEMORY;
    for (texture_map map = MAP_COLOR;
         result == WOLD_OK && map < MAP_COUNT && texture_has_map(recipe, map); map++) {
        texture_encode(recipe, &painted, map, rgba);
        wold_texture_desc desc = wold_texture_defaults();
        desc.label = recipe->name;
        desc.pixels = rgba;
        desc.width = desc.height = (uint32_t)recipe->size;
        desc.format = map == MAP_COLOR ? WOLD_TEXTURE_SRGB8 : WOLD_TEXTURE_LINEAR8;
        result = wold_texture_create(renderer, &desc, &maps[map]->texture);
        maps[map]->scale[0] = maps[map]->scale[1] = recipe->tiles ? 1 / recipe->width_m : 1;
    }
    free(painted.texels);
    free(rgba);
    return result;
}

static wold_result make_material(const material_recipe *recipe, wold_renderer *renderer,
                                 wold_material *material)
{
    wold_material_desc desc = wold_material_defaults();
    desc.label = recipe->name;
    memcpy(desc.base_color, recipe->color.raw, sizeof recipe->color.raw);
    desc.roughness = recipe->roughness;
    desc.metallic = recipe->metallic;
    desc.specular = recipe->specular;
    wold_map *const maps[MAP_COUNT] = {&desc.base_color_map, &desc.normal_map,
                                       &desc.metallic_roughness_map};
    const wold_result result =
        recipe->texture ? paint_maps(recipe->texture, renderer, maps) : WOLD_OK;
    return result == WOLD_OK ? wold_material_create(renderer, &desc, material) : result;
}

/* Room for any one part. */
typedef struct streams {
    vec3s *positions, *normals;
    vec2s *uvs;
    float *colors, *weights;
    uint32_t *joints, *indices;
    uint32_t *new_index; /* of each of the rig's vertices, plus one; 0 if it is not in the part */
} streams;

static void copy_vertex(const streams *to, size_t at, const rig *r, uint32_t index)
{
    const vertex *from = &r->mesh.vertices[index];
    to->positions[at] = from->position;
    to->normals[at] = from->normal;
    to->uvs[at] = from->uv;
    for (size_t i = 0; i < 4; i++) {
        to->colors[4 * at + i] = i < 3 ? saturate(from->tint.raw[i]) : 1;
        to->joints[4 * at + i] = r->influences[index].joints[i];
        to->weights[4 * at + i] = r->influences[index].weights[i];
    }
}

static wold_mesh_desc gather(const streams *to, const rig *r, surface kind)
{
    wold_mesh_desc desc = wold_mesh_defaults();
    memset(to->new_index, 0, r->mesh.vertex_count * sizeof *to->new_index);
    for (const triangle *t = r->mesh.triangles; t < r->mesh.triangles + r->mesh.triangle_count;
         t++) {
        for (int corner = 0; corner < 3 && t->surface == kind; corner++) {
            uint32_t *index = &to->new_index[t->corner[corner]];
            if (!*index) {
                copy_vertex(to, desc.vertex_count, r, t->corner[corner]);
                *index = ++desc.vertex_count;
            }
            to->indices[desc.index_count++] = *index - 1;
        }
    }
    desc.label = material_recipes[kind].name;
    desc.positions_m = to->positions->raw;
    desc.normals = to->normals->raw;
    desc.uv0 = to->uvs->raw;
    desc.colors = to->colors;
    desc.indices = to->indices;
    desc.joints = to->joints;
    desc.weights = to->weights;
    desc.influences = 4;
    return desc;
}

static wold_result upload_surfaces(figure_parts *parts, const streams *room, const rig *r,
                                   wold_renderer *renderer)
{
    wold_result result = WOLD_OK;
    for (surface kind = 0; result == WOLD_OK && kind < SURFACE_COUNT; kind++) {
        const wold_mesh_desc desc = gather(room, r, kind);
        if (desc.index_count == 0)
            continue;
        result = wold_mesh_create(renderer, &desc, &parts->meshes[parts->count]);
        if (result == WOLD_OK)
            result =
                make_material(&material_recipes[kind], renderer, &parts->materials[parts->count++]);
    }
    return result;
}

wold_result figure_parts_upload(figure_parts *parts, const rig *r, wold_renderer *renderer)
{
    const size_t count = r->mesh.vertex_count;
    const streams room = {calloc(count, sizeof(vec3s)),
                          calloc(count, sizeof(vec3s)),
                          calloc(count, sizeof(vec2s)),
                          calloc(4 * count, sizeof(float)),
                          calloc(4 * count, sizeof(float)),
                          calloc(4 * count, sizeof(uint32_t)),
                          calloc(3 * (size_t)r->mesh.triangle_count, sizeof(uint32_t)),
                          calloc(count, sizeof(uint32_t))};
    const bool has_room = room.positions && room.normals && room.uvs && room.colors &&
                          room.weights && room.joints && room.indices && room.new_index;
    const wold_result result =
        has_room ? upload_surfaces(parts, &room, r, renderer) : WOLD_ERROR_MEMORY;
    free(room.positions);
    free(room.normals);
    free(room.uvs);
    free(room.colors);
    free(room.weights);
    free(room.joints);
    free(room.indices);
    free(room.new_index);
    return result;
}

static wold_result place(figure_parts *parts, const wold_transform *transform, wold_scene *scene)
{
    wold_result result = WOLD_OK;
    for (int i = 0; result == WOLD_OK && i < parts->count; i++) {
        wold_instance_desc desc = wold_instance_defaults();
        desc.label = "character";
        desc.transform = *transform;
        desc.mesh = parts->meshes[i];
        desc.material = parts->materials[i];
        desc.never_dissolves = true;
        result = parts->is_placed ? wold_instance_move(scene, parts->instances[i], transform)
                                  : wold_instance_create(scene, &desc, &parts->instances[i]);
    }
    parts->is_placed = true;
    return result;
}

wold_result figure_parts_show(figure_parts *parts, const rig *r, const frame *pose,
                              const double origin_m[3], wold_scene *scene)
{
    vec3s joints[MAX_JOINTS][4];
    for (int i = 0; i < r->joint_count; i++) {
        joints[i][0] = frame_direction(pose[i], v3(1, 0, 0));
        joints[i][1] = frame_direction(pose[i], v3(0, 1, 0));
        joints[i][2] = frame_direction(pose[i], v3(0, 0, 1));
        joints[i][3] = frame_point(pose[i], scaled(r->joints[i].rest, -1));
    }
    wold_pose_desc desc = wold_pose_defaults();
    desc.joints = joints[0][0].raw;
    desc.joint_count = (uint32_t)r->joint_count;
    const wold_transform transform = wold_transform_make(origin_m, NULL, NULL);
    wold_result result = place(parts, &transform, scene);
    for (int i = 0; result == WOLD_OK && i < parts->count; i++)
        result = wold_instance_pose(scene, parts->instances[i], &desc);
    return result;
}

void figure_parts_remove(figure_parts *parts, wold_scene *scene)
{
    for (int i = 0; parts->is_placed && i < parts->count; i++)
        wold_instance_destroy(scene, parts->instances[i]);
    parts->is_placed = false;
}
