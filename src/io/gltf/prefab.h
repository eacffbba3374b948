/* A model on one renderer. prefab.c uploads it, placement.c puts it in scenes, and motion.c moves
 * it there. */
#ifndef WOLD_IO_GLTF_PREFAB_H
#define WOLD_IO_GLTF_PREFAB_H

#include "io/gltf/pose.h"

typedef struct gltf_prefab_material {
    wold_material_desc desc; /* at an emission scale of 1 */
    wold_material handle;    /* none if nothing draws with it */
    float emission_scale;    /* of `handle` */
    uint32_t color_texture;  /* which of the prefab's, or GLTF_NONE */
} gltf_prefab_material;

/* A blended texture, as an alpha test needs it. Its pixels are kept until it is first scattered. */
typedef struct gltf_cut_out {
    uint8_t *pixels; /* from malloc; null if it is opaque, or not blended */
    uint32_t width, height;
    wold_texture texture;
} gltf_cut_out;

typedef struct gltf_placed {
    wold_scene *scene; /* null while the slot is free */
    const gltf_scene *source;
    wold_transform transform;
    gltf_pose *pose; /* null until it is first posed */
    wold_light_shadows light_shadows;
    wold_instance *instances;
    wold_light *lights;
    uint32_t instance_count, light_count;
    uint32_t generation;
    uint32_t next_free;
} gltf_placed;

struct wold_prefab {
    gltf_pool pool;
    io_reporter to;
    wold_renderer *renderer;
    bool compress_textures;

    /* Copied from the model, without names or vertices. */
    gltf_rig rig;
    gltf_scene *scenes;
    gltf_part *parts;
    gltf_look *looks;
    uint32_t scene_count, default_scene, variant_count;

    /* Room for posing one placement. */
    gltf_pose *spare_pose; /* from malloc */
    gltf_blend *blends;
    float *matrices;

    wold_mesh *meshes;
    bool *are_surfaces; /* of the meshes: not lines, points or decals */
    wold_texture *textures;
    gltf_cut_out *cut_outs; /* of the textures */
    gltf_prefab_material *materials;
    uint32_t mesh_count, texture_count, material_count;

    gltf_placed *placed; /* from malloc, and so are the arrays in it */
    uint32_t placed_count, first_free;
};

/* placement.c. A null prefab fails too. */
wold_result gltf_check_placement(const wold_prefab *prefab, wold_placement placement);
wold_result gltf_check_placement_in(const wold_prefab *prefab, const wold_scene *scene,
                                    wold_placement placement);
wold_result gltf_check_transform(const io_reporter *to, const wold_transform *transform);
wold_result gltf_check_scene(const wold_prefab *prefab, const wold_scene *scene);

/* placement.c: what a placement or a plant chooses. It resolves WOLD_MODEL_DEFAULT in `scene`. */
wold_result gltf_check_choices(const wold_prefab *prefab, uint32_t *scene, uint32_t variant,
                               float emission_scale);
const gltf_look *gltf_choose_look(const wold_prefab *prefab, uint32_t part, uint32_t variant);

/* scatter.c: for what is never posed, the whole of a skin goes where its first joint takes it. That
 * is exact for a model that rests in the pose that it was bound in. */
wold_transform gltf_rest_transform(const gltf_rig *rig, const gltf_draw *draw);

/* motion.c: one of the placement's lights as it stands in the world now. */
wold_light_desc gltf_placed_light(const wold_prefab *prefab, const gltf_placed *placed,
                                  uint32_t index);

/* motion.c: gives a new placement's skins and morph targets their first pose. */
wold_result gltf_pose_at_rest(wold_prefab *prefab, const gltf_placed *placed);

#endif
