#include "land.h"

static void expose(land *l)
{
    diorama_expose(l->d, 100); /* which spares each still its metering */
}

int land_set(void **state)
{
    const int failed = diorama_set(state);
    land *l = calloc(1, sizeof *l);
    if (!l)
        return 1;
    l->d = *state;
    l->s = l->d->s;
    l->d->shadows.enabled = false;
    l->terrain = wold_terrain_defaults();
    l->terrain.detail = 0;
    l->terrain.layers = l->layers;
    l->terrain.layer_count = 1;
    l->layers[0] = plain_layer(DIORAMA_ALBEDO, DIORAMA_ALBEDO, DIORAMA_ALBEDO);
    l->landscape = wold_landscape_defaults();
    l->landscape.waits = true;
    expose(l);
    *state = l;
    return failed;
}

int land_strike(void **state)
{
    land *l = *state;
    wold_heightfield_destroy(l->field);
    *state = l->d;
    free(l);
    return diorama_strike(state);
}

double level_ground(double x_m, double z_m)
{
    (void)x_m;
    (void)z_m;
    return 0;
}

static void adopt(land *l, wold_heightfield *field)
{
    wold_heightfield_destroy(l->field);
    l->field = field;
    land_lay(l);
}

void land_create(land *l, grid size, wold_heightfield_desc desc)
{
    desc.width = size.width;
    desc.height = size.height;
    desc.cell_m[0] = size.cell_x_m;
    desc.cell_m[1] = size.cell_z_m;
    desc.center_m[0] = l->d->origin.x;
    desc.center_m[1] = l->d->origin.y;
    desc.center_m[2] = l->d->origin.z;
    wold_heightfield *field;
    assert_ok(wold_heightfield_create(&desc, &field));
    adopt(l, field);
}

void land_shape(land *l, grid size, relief *height_m)
{
    float *heights_m = malloc(sizeof *heights_m * size.width * size.height);
    for (uint32_t row = 0; row < size.height; row++)
        for (uint32_t column = 0; column < size.width; column++)
            heights_m[row * size.width + column] =
                (float)height_m((column - (size.width - 1) / 2.0) * size.cell_x_m,
                                (row - (size.height - 1) / 2.0) * size.cell_z_m);
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.heights_m = heights_m;
    land_create(l, size, desc);
    free(heights_m);
}

void land_generate(land *l, grid size, const wold_fractal_desc *hills)
{
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.fractal = hills;
    land_create(l, size, desc);
}

void land_dig(land *l, const wold_road_desc *road, const wold_clearing_desc *clearing)
{
    wold_earthworks_desc works = wold_earthworks_defaults();
    works.roads = road;
    works.road_count = road != NULL;
    works.clearings = clearing;
    works.clearing_count = clearing != NULL;
    wold_heightfield *field;
    assert_ok(wold_heightfield_add_earthworks(l->field, &works, &field));
    adopt(l, field);
}

void land_lay(land *l)
{
    l->terrain.heightfield = l->field;
    assert_ok(wold_scene_set_terrain(l->s->scene, &l->terrain));
}

wold_ground_layer_desc plain_layer(float red, float green, float blue)
{
    wold_ground_layer_desc layer = wold_ground_layer_defaults(WOLD_GROUND_PLAIN);
    put_floats(layer.tint, (dvec3){red, green, blue});
    layer.ragged = 0;
    return layer;
}

void land_wind(land *l, float east_m_per_s, float south_m_per_s)
{
    wold_wind_desc wind = wold_wind_defaults();
    wind.velocity_m_per_s[0] = east_m_per_s;
    wind.velocity_m_per_s[1] = south_m_per_s;
    assert_ok(wold_scene_set_wind(l->s->scene, &wind));
}

wold_plant_part part_of(wold_mesh mesh, wold_material material, dvec3 centre, dvec3 size)
{
    float scale[3];
    put_floats(scale, size);
    const double position_m[] = {centre.x, centre.y, centre.z};
    return (wold_plant_part){wold_transform_make(position_m, NULL, scale), mesh, material};
}

wold_scatter_desc scatter_of(const wold_plant_part *parts, uint32_t count, float per_m2)
{
    wold_scatter_desc desc = wold_scatter_defaults();
    desc.parts = parts;
    desc.part_count = count;
    desc.plants_per_m2 = per_m2;
    desc.slope_deg[1] = 90;
    desc.sway = desc.variation = desc.margin_m = 0;
    desc.id = PLANT_ID;
    return desc;
}

wold_plant_part post_of(const land *l, double width_m, double height_m)
{
    return part_of(l->d->cube, l->d->chalk, (dvec3){0, height_m / 2, 0},
                   (dvec3){width_m, height_m, width_m});
}

double land_height(const land *l, double x_m, double z_m)
{
    const dvec3 origin = l->d->origin;
    double y_m;
    if (!wold_heightfield_height(l->field, origin.x + x_m, origin.z + z_m, &y_m))
        return NAN;
    return y_m - origin.y;
}

dvec3 land_above(const land *l, double x_m, double z_m, double height_m)
{
    const double ground_m = land_height(l, x_m, z_m);
    return (dvec3){x_m, (isnan(ground_m) ? 0 : ground_m) + height_m, z_m};
}

double land_cast(const land *l, ray r, float normal[3])
{
    const dvec3 start = dvec3_add(l->d->origin, r.start);
    double distance_m;
    const bool hits =
        wold_heightfield_ray(l->field, (const double[]){start.x, start.y, start.z},
                             (const double[]){r.direction.x, r.direction.y, r.direction.z},
                             INFINITY, &distance_m, normal);
    return hits ? distance_m : INFINITY;
}

ray ray_between(dvec3 start, dvec3 end)
{
    return (ray){start, dvec3_unit(dvec3_subtract(end, start))};
}

void land_look_down(land *l, double height_m)
{
    diorama_look(l->d, (dvec3){0, 2000, 0}, (dvec3){0});
    l->d->camera.projection = WOLD_ORTHOGRAPHIC;
    l->d->camera.height_m = (float)height_m;
    l->d->camera.far_m = 4000;
}

stage_frame land_draw(land *l, frame_kind kind)
{
    diorama_apply(l->d);
    assert_ok(wold_view_set_landscape(l->s->view, &l->landscape));
    return stage_draw(l->s, kind);
}

wold_stats land_stats(land *l, frame_kind kind)
{
    stage_frame frame = land_draw(l, kind);
    stage_frame_free(&frame);
    return frame.stats;
}

wold_view *land_use_view(land *l, wold_view *view)
{
    wold_view *before = l->s->view;
    l->s->view = view;
    if (!view) {
        l->s->view = stage_new_view(l->s);
        expose(l);
    }
    return before;
}

void land_lay_red_soil(const land *l, float water_y_m)
{
    wold_mud_spot spots[WOLD_MUD_BLOCK_SPOTS * WOLD_MUD_BLOCK_SPOTS];
    for (size_t i = 0; i < COUNT_OF(spots); i++)
        spots[i] = (wold_mud_spot){water_y_m, {200, 100, 100}, 0, 0, {0}};
    const wold_mud_block_desc block = {sizeof block, {0, 0}, spots};
    assert_ok(wold_mud_set_block(l->s->scene, &block));
}

spot land_project(const land *l, const wold_camera_desc *camera, dvec3 point)
{
    const dvec3 eye = dvec3_of(camera->position_m), offset = dvec3_subtract(point, eye);
    const dvec3 ahead = ray_between(eye, dvec3_of(camera->look_at_m)).direction;
    const bool is_plumb = ahead.x == 0 && ahead.z == 0;
    const dvec3 right =
        dvec3_unit(dvec3_cross(ahead, is_plumb ? (dvec3){0, 0, -1} : dvec3_of_floats(camera->up)));
    const double depth_m = dvec3_dot(offset, ahead), pixel_m = diorama_pixel_m(l->d, depth_m);
    return (spot){(l->s->width - 1) / 2.0 + dvec3_dot(offset, right) / pixel_m,
                  (l->s->height - 1) / 2.0 - dvec3_dot(offset, dvec3_cross(right, ahead)) / pixel_m,
                  depth_m};
}

bool pixel_at(const stage_frame *frame, spot place, size_t *pixel)
{
    const double column = round(place.column), row = round(place.row);
    if (!(column >= 0 && column < frame->width && row >= 0 &&
          row * frame->width < (double)frame->pixel_count))
        return false;
    *pixel = (size_t)(row * frame->width + column);
    return true;
}

double depth_at(const stage_frame *frame, spot place)
{
    double inverse = 0;
    for (int corner = 0; corner < 4; corner++) {
        const spot near = {floor(place.column) + (corner & 1), floor(place.row) + (corner >> 1), 0};
        size_t pixel;
        if (!pixel_at(frame, near, &pixel))
            return NAN;
        inverse += (1 - fabs(place.column - near.column)) * (1 - fabs(place.row - near.row)) /
                   frame->depth[pixel];
    }
    return 1 / inverse;
}

size_t pixels_with_id(const stage_frame *frame, uint32_t id)
{
    size_t count = 0;
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++)
        count += frame->id[pixel] == id;
    return count;
}

size_t pixels_with_other_ids(const stage_frame *a, const stage_frame *b)
{
    size_t count = 0;
    for (size_t pixel = 0; pixel < a->pixel_count; pixel++)
        count += a->id[pixel] != b->id[pixel];
    return count;
}

void mean_add(mean *m, double value)
{
    m->sum += value;
    m->count++;
}

double mean_of(mean m)
{
    assert_true(m.count > 0);
    return m.sum / m.count;
}
