/* Where glass is in the picture. Texels outside that area are never written, so it must hold all
 * that shading/glass.glsl reads. */
#include "features/glass/glass.h"

/* A level's spline, and the filters on the way down to it, together reach this many of its texels
 * from the corner that decides a texel's tile. */
#define REACH_TEXELS 5.0

/* Along the view's right, down and forward. */
typedef struct view_box {
    double low[3], high[3];
} view_box;

static view_box box_around(const shot *s, const Instance *row)
{
    const wold_renderer *renderer = s->scene->renderer;
    const Mesh *mesh = gpu_table_at(&renderer->mesh_table, row->mesh);
    const mesh_asset *asset = pool_at(&renderer->meshes, row->mesh);
    const sphere_bounds bounds =
        bounds_in_world(row, (sphere_bounds){dvec3_of_vec3(mesh->center_m), mesh->radius_m});
    dvec3 center_m = dvec3_subtract(bounds.center_m, s->eye_m);
    const double away_m = hypot(center_m.x, center_m.z);
    center_m.y -= s->view.curvature * away_m * away_m;
    /* For the planet's curve within it, and for rounding on the device. */
    const double slack_m = s->view.curvature * (2 * away_m + bounds.radius_m) * bounds.radius_m +
                           1e-4 * (dvec3_length(center_m) + bounds.radius_m);
    const dvec3 axes[] = {dvec3_of_vec3(s->view.right), dvec3_scale(dvec3_of_vec3(s->view.up), -1),
                          dvec3_of_vec3(s->view.forward)};
    view_box box;
    for (size_t i = 0; i < 3; i++) {
        const dvec3 shares = {fabs(dvec3_dot(axes[i], dvec3_of_vec3(row->axes[0]))),
                              fabs(dvec3_dot(axes[i], dvec3_of_vec3(row->axes[1]))),
                              fabs(dvec3_dot(axes[i], dvec3_of_vec3(row->axes[2])))};
        const double reach_m =
            asset->base == POOL_NO_SLOT
                ? fmin(dvec3_dot(shares, dvec3_of_vec3(asset->half_size_m)), bounds.radius_m)
                : bounds.radius_m;
        box.low[i] = dvec3_dot(axes[i], center_m) - reach_m - slack_m;
        box.high[i] = dvec3_dot(axes[i], center_m) + reach_m + slack_m;
    }
    return box;
}

/* The first and the last tile along one axis, for the box grown by both margins. */
static uvec2 tiles_along(const shot *s, const view_box *box, size_t axis, double margin_m,
                         double margin_px)
{
    double low = box->low[axis] - margin_m;
    double high = box->high[axis] + margin_m;
    if (!s->view.orthographic) {
        const double near_m = fmax(box->low[2] - margin_m, 1e-9);
        const double far_m = fmax(box->high[2] + margin_m, near_m);
        low /= low < 0 ? near_m : far_m;
        high /= high > 0 ? near_m : far_m;
    }
    const double middle = axis ? s->view.middle.y : s->view.middle.x;
    low -= middle;
    high -= middle;
    const double extent = 2 * (axis ? s->view.half_extent.y : s->view.half_extent.x);
    const double margin = margin_px / (axis ? s->size_px.y : s->size_px.x);
    return (uvec2){
        (uint32_t)clamp_double((0.5 + low / extent - margin) * GLASS_TILES, 0, GLASS_TILES - 1),
        (uint32_t)clamp_double((0.5 + high / extent + margin) * GLASS_TILES, 0, GLASS_TILES - 1)};
}

static uint32_t levels_for(const shot *s, const Material *material)
{
    const float level = glass_level_for(material->frost, s->view.size_px.y,
                                        s->view.orthographic ? 0.5F : s->view.half_extent.y);
    const uint32_t most = floor_log2(max_u32(s->size_px.x, s->size_px.y));
    return min_u32((uint32_t)ceilf(fminf(level * 1.001F, GLASS_MOST_LEVELS)), most);
}

static void add_instance(const shot *s, const Instance *row, const Material *material,
                         glass_area *area)
{
    const view_box box = box_around(s, row);
    const uint32_t levels = levels_for(s, material);
    const double thickness_m = (double)material->thickness_m * fabsf(row->signed_scale);
    const double margin_px = REACH_TEXELS * (1U << levels);
    const uvec2 columns = tiles_along(s, &box, 0, thickness_m, margin_px);
    const uvec2 rows = tiles_along(s, &box, 1, thickness_m, margin_px);
    for (uint32_t y = rows.x; y <= rows.y; y++) {
        for (uint32_t x = columns.x; x <= columns.y; x++) {
            float *nearest_m = &area->nearest_m[y * GLASS_TILES + x];
            *nearest_m = fminf(*nearest_m, (float)box.low[2]);
        }
    }
    area->levels = max_u32(area->levels, levels);
    area->frosted |= material->frost >= LEAST_GLOWING_FROST;
}

bool glass_find(const shot *s, glass_area *area)
{
    const wold_scene *scene = s->scene;
    if (!scene->renderer->census.glass)
        return false;
    *area = (glass_area){0};
    for (size_t i = 0; i < COUNT_OF(area->nearest_m); i++)
        area->nearest_m[i] = GLASS_NOWHERE_M;
    bool found = false;
    const draw_list *list = &scene->draws;
    for (uint32_t i = list->starts[BUCKET_BLENDED]; i < list->starts[BUCKET_BLENDED + 1]; i++) {
        const uint32_t index = *(const uint32_t *)gpu_table_at(&list->entries, i);
        const Instance *row = instance_at(scene, index);
        const Material *material = gpu_table_at(&scene->renderer->material_table, row->material);
        if (material->flags & MATERIAL_GLASS && shot_sees(s, caster_at(scene, index).bounds)) {
            add_instance(s, row, material, area);
            found = true;
        }
    }
    return found;
}
