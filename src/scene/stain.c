#include "scene/dirt_record.h"

#include <stdlib.h>

enum {
    FADING_STAINS = WOLD_MAX_STAINS / 8 /* the oldest of a full scene */
};

static const double fading_life = 0.3; /* the last share of a lifetime */

static wold_result read_desc(const wold_log *log, const wold_stain_desc *given,
                             wold_stain_desc *desc)
{
    *desc = wold_stain_defaults(WOLD_STAIN_MUD);
    TRY(desc_overlay(log, desc, sizeof *desc, given));
    checker check = {log, "stain", WOLD_OK};
    check_position(&check, "position_m", desc->position_m);
    check_floats(&check, "normal", desc->normal, 3, -HUGE_VALUE, HUGE_VALUE);
    check_that(&check, dvec3_length(dvec3_of_floats(desc->normal)) > 0, "the normal has no length");
    check_range(&check, "size_m", desc->size_m, 0.001F, 1000);
    check_range(&check, "kind", desc->kind, 0, WOLD_STAIN_OIL);
    check_floats(&check, "color", desc->color, 3, 0, 1);
    check_range(&check, "opacity", desc->opacity, 0, 1);
    check_range(&check, "lifetime_s", desc->lifetime_s, 0, HUGE_VALUE);
    check_range(&check, "receivers", desc->receivers, 0, WOLD_RECEIVER_ALL);
    return check.result;
}

static wold_result prepare_shape(wold_renderer *renderer, uint32_t shape, wold_texture textures[2])
{
    if (textures[1].generation)
        return WOLD_OK;
    stain_picture *picture = malloc(sizeof *picture);
    if (!picture)
        return report_no_memory(&renderer->log);
    stain_shape_paint(shape, picture);
    const uvec2 size_px = {STAIN_PX, STAIN_PX};
    wold_result result = WOLD_OK;
    if (!textures[0].generation)
        result =
            texture_of_bytes(renderer, picture->color, size_px, WOLD_TEXTURE_LINEAR8, &textures[0]);
    if (result == WOLD_OK)
        result = texture_of_bytes(renderer, picture->normals, size_px, WOLD_TEXTURE_LINEAR8,
                                  &textures[1]);
    free(picture);
    return result;
}

static wold_result make_material(wold_renderer *renderer, stain_set *set, wold_stain_kind kind,
                                 wold_material *material)
{
    const uint32_t shape =
        kind == WOLD_STAIN_MUD ? set->made % STAIN_SPLATS : STAIN_SPLATS + set->made % STAIN_POOLS;
    TRY(prepare_shape(renderer, shape, set->shapes[shape]));
    wold_material_desc desc = wold_material_defaults();
    desc.label = "stain";
    desc.alpha_mode = WOLD_ALPHA_BLEND;
    wold_map *const maps[] = {&desc.base_color_map, &desc.normal_map};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        *maps[i] = wold_map_of(set->shapes[shape][i]);
        maps[i]->wrap_u = maps[i]->wrap_v = WOLD_WRAP_CLAMP;
    }
    return wold_material_create(renderer, &desc, material);
}

/* Half as deep as it is wide, for uneven ground. */
static wold_transform box_for(const wold_stain_desc *desc, uint32_t number)
{
    const dvec3 up = dvec3_unit(dvec3_of_floats(desc->normal));
    const dvec3 first =
        dvec3_unit(dvec3_cross(up, fabs(up.z) < 0.7 ? (dvec3){0, 0, 1} : (dvec3){1, 0, 0}));
    const double heading = 2 * PI * hash_words(number, 0, 0) * 0x1p-32;
    const dvec3 right = dvec3_add(dvec3_scale(first, cos(heading)),
                                  dvec3_scale(dvec3_cross(first, up), sin(heading)));
    const vec3 axes[] = {vec3_of(dvec3_scale(right, desc->size_m)),
                         vec3_of(dvec3_scale(up, desc->size_m / 2)),
                         vec3_of(dvec3_scale(dvec3_cross(right, up), desc->size_m))};
    wold_transform box;
    memcpy(box.position_m, desc->position_m, sizeof box.position_m);
    memcpy(box.basis, axes, sizeof box.basis);
    return box;
}

static wold_result make_decal(wold_scene *scene, const wold_stain_desc *desc, wold_decal *decal)
{
    stain_set *set = &scene->dirt->stains;
    wold_decal_desc made = wold_decal_defaults();
    made.label = "stain";
    made.transform = box_for(desc, set->made);
    made.fade_start_deg = 70;
    made.fade_end_deg = 87;
    made.order = INT32_MAX;
    made.receivers = desc->receivers;
    TRY(make_material(scene->renderer, set, desc->kind, &made.material));
    const wold_result result = wold_decal_create(scene, &made, decal);
    (void)wold_material_destroy(scene->renderer, made.material);
    return result;
}

/* The share of its lifetime that is left. */
static double life_left(const wold_scene *scene, const stain *s)
{
    return s->lifetime_s > 0 ? fmin(1 - (scene->sky.time_s - s->made_s) / s->lifetime_s, 1) : 1;
}

/* Removes the first so many, and all that have ended. */
static void remove_stains(wold_scene *scene, uint32_t oldest)
{
    array *list = &scene->dirt->stains.stains;
    stain *stains = list->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (i >= oldest && life_left(scene, &stains[i]) > 0)
            stains[kept++] = stains[i];
        else
            (void)wold_decal_destroy(scene, stains[i].decal);
    list->count = kept;
}

wold_result wold_stain_add(wold_scene *scene, const wold_stain_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_stain_desc full;
    TRY(read_desc(&scene->renderer->log, desc, &full));
    TRY(dirt_start(scene));
    stain_set *set = &scene->dirt->stains;
    if (!array_reserve(&set->stains, set->stains.count + 1))
        return report_no_memory(&scene->renderer->log);
    stain made = {.kind = full.kind,
                  .color = {full.color[0], full.color[1], full.color[2]},
                  .opacity = full.opacity,
                  .lifetime_s = full.lifetime_s,
                  .made_s = scene->sky.time_s,
                  .dry_at = dirt_dried(scene) + 1};
    TRY(make_decal(scene, &full, &made.decal));
    *(stain *)array_push(&set->stains) = made;
    set->made++;
    if (set->stains.count > WOLD_MAX_STAINS)
        remove_stains(scene, wold_stain_count(scene) > WOLD_MAX_STAINS);
    return WOLD_OK;
}

uint32_t wold_stain_count(const wold_scene *scene)
{
    uint32_t count = 0;
    for (uint32_t i = 0; scene && scene->dirt && i < scene->dirt->stains.stains.count; i++)
        count += life_left(scene, array_at(&scene->dirt->stains.stains, i)) > 0;
    return count;
}

wold_result wold_stain_clear(wold_scene *scene)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    if (scene->dirt)
        remove_stains(scene, UINT32_MAX);
    return WOLD_OK;
}

typedef struct stain_look {
    dvec3 color;
    double roughness;
    dvec3 opacities; /* of colour, normal and roughness */
} stain_look;

static double eased(double value, double from, double to)
{
    return ease_in_out(clamp_double((value - from) / (to - from), 0, 1));
}

static stain_look look_of(const stain *s, double life, double dried)
{
    const dvec3 color = dvec3_of_floats(s->color);
    if (s->kind == WOLD_STAIN_OIL)
        return (stain_look){color, 0.1, {0.92, 0.7, 1}};
    /* Water loses its shine first, and then its dark. */
    const double shine = eased(life, 0.35, 0.9);
    if (s->kind == WOLD_STAIN_WET)
        return (stain_look){{0, 0, 0}, 0.12, {0.5 * eased(life, -0.3, 0.8), 0.4 * shine, shine}};
    const double wetness = s->dry_at - dried;
    return (stain_look){
        dvec3_scale(color, mix_double(1, DIRT_WET_SHADE, eased(wetness, 0.15, 0.7))),
        mix_double(DIRT_DRY_ROUGHNESS, DIRT_WET_ROUGHNESS, eased(wetness, 0.4, 0.9)),
        {1, 1, 1}};
}

/* Only rows that change are uploaded. */
static void show(wold_scene *scene, const stain *s, const stain_look *look, double opacity)
{
    gpu_table *materials = &scene->renderer->material_table;
    const Decal *decal = gpu_table_at(&scene->decals.rows, s->decal.index);
    const vec4 opacities =
        vec4_of(dvec3_scale(look->opacities, opacity), look->opacities.x * opacity);
    if (decal->opacities.x != opacities.x || decal->opacities.y != opacities.y ||
        decal->opacities.z != opacities.z)
        ((Decal *)gpu_table_edit(&scene->decals.rows, s->decal.index))->opacities = opacities;
    const Material *old = gpu_table_at(materials, decal->material);
    const vec4 color = vec4_of(look->color, 1);
    if (old->roughness == (float)look->roughness && old->base_color.x == color.x &&
        old->base_color.y == color.y && old->base_color.z == color.z)
        return;
    Material *material = gpu_table_edit(materials, decal->material);
    material->base_color = color;
    material->roughness = (float)look->roughness;
}

void stains_age(wold_scene *scene)
{
    remove_stains(scene, 0);
    const array *list = &scene->dirt->stains.stains;
    const double dried = dirt_dried(scene);
    for (uint32_t i = 0; i < list->count; i++) {
        const stain *s = array_at(list, i);
        const double life = life_left(scene, s);
        const uint32_t turns_left = WOLD_MAX_STAINS - list->count + i + 1;
        const stain_look look = look_of(s, life, dried);
        show(scene, s, &look,
             s->opacity * eased(life, 0, fading_life) * eased(turns_left, 0, FADING_STAINS));
    }
}

void stains_free(wold_renderer *renderer, stain_set *set)
{
    for (size_t shape = 0; shape < STAIN_SHAPES; shape++)
        for (size_t i = 0; i < 2; i++)
            if (set->shapes[shape][i].generation)
                (void)wold_texture_destroy(renderer, set->shapes[shape][i]);
    array_free(&set->stains);
}
