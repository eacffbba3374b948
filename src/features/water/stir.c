#include "features/water/stir.h"

#include "shaders.h"

_Static_assert(MAX_DISTURBANCES == WOLD_MAX_DISTURBANCES, "must agree");

/* The disturbances from the first that shows to the last, by their numbers. */
typedef struct living {
    uint64_t first, end;
    double level_y_m; /* of the one that is nearest the camera */
} living;

static living find_living(const shot *s, uint32_t kind)
{
    const scene_water *water = &s->scene->water;
    const double life_s = kind == STIR_SILT ? WOLD_SILT_LIFE_S : WOLD_RIPPLE_LIFE_S;
    living found = {0};
    double nearest_m = INFINITY;
    for (uint64_t i = water->calmed_count; i < water->disturbed_count; i++) {
        const Disturbance *row = gpu_table_at(&water->disturbances, i % MAX_DISTURBANCES);
        const double age_s = s->scene->sky.time_s - row->time_s.x - row->time_s.y;
        if (age_s <= 0 || age_s >= life_s || (kind == STIR_SILT ? row->silt : row->strength) == 0)
            continue;
        found.first = found.end ? found.first : i;
        found.end = i + 1;
        const dvec3 position_m = position_of(row->place);
        const double away_m = dvec3_length(dvec3_subtract(position_m, s->eye_m));
        if (away_m < nearest_m) {
            nearest_m = away_m;
            found.level_y_m = position_m.y;
        }
    }
    return found;
}

/* Where the middle column of the picture meets a level, relative to the eye. `down` is 0 in the
 * middle and 1 at the bottom. A line of sight that misses it gives a point `miss_m` along. */
static dvec3 sight_on_level(const View *view, double down, double level_m, double miss_m)
{
    const dvec3 aside = view_aside(view, 0, down);
    const dvec3 start_m = dvec3_scale(aside, view->orthographic);
    const dvec3 ray = dvec3_add(dvec3_of_vec3(view->forward), dvec3_subtract(aside, start_m));
    const double depth_m = (level_m - start_m.y) / ray.y;
    dvec3 point_m =
        dvec3_add(start_m, dvec3_scale(ray, depth_m > 0 && depth_m < 1e5 ? depth_m : miss_m));
    point_m.y = 0;
    return point_m;
}

/* Each map holds the nearest water that shows, and reaches from there towards the middle of the
 * picture. It moves by whole texels of silt, so that nothing shimmers. */
static void place_maps(const shot *s, double level_y_m, vec3 maps_m[STIR_MAPS])
{
    const dvec3 near_m = sight_on_level(&s->view, 1, level_y_m - s->eye_m.y, 0);
    const dvec3 onward_m =
        dvec3_subtract(sight_on_level(&s->view, 0, level_y_m - s->eye_m.y, 1e5), near_m);
    for (uint32_t i = 0; i < STIR_MAPS; i++) {
        const double width_m = STIR_FINEST_M * pow(STIR_WIDENING, i);
        const double texel_m = width_m / SILT_MAP_PX;
        const double share = 0.35 * width_m / fmax(dvec3_length(onward_m), 0.35 * width_m);
        const dvec3 middle_m = dvec3_add(s->eye_m, dvec3_add(near_m, dvec3_scale(onward_m, share)));
        maps_m[i] =
            (vec3){(float)(texel_m * round(middle_m.x / texel_m) - width_m / 2 - s->eye_m.x),
                   (float)(texel_m * round(middle_m.z / texel_m) - width_m / 2 - s->eye_m.z),
                   (float)width_m};
    }
}

static graph_resource *draw_maps(const shot *s, uint32_t kind, living shown, StirArgs args)
{
    if (!shown.end)
        return NULL;
    const uint32_t side_px = kind == STIR_SILT ? SILT_MAP_PX : RIPPLE_MAP_PX;
    const char *name = kind == STIR_SILT ? "water.silt" : "water.ripples";
    graph_resource *maps = graph_image(
        s->graph, name,
        (gpu_image_desc){VK_FORMAT_R16G16B16A16_SFLOAT, STIR_MAPS * side_px, side_px, 1,
                         VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, 0});
    args.first_row = (uint32_t)(shown.first % MAX_DISTURBANCES);
    const uint64_t numbers[] = {shown.first, shown.end};
    uint64_t version = hash_bytes(HASH_START, &args, sizeof args);
    version = hash_bytes(hash_bytes(version, numbers, sizeof numbers), &s->eye_m, sizeof s->eye_m);
    if (graph_holds(maps, version | 1))
        return maps;

    graph_pass *pass = graph_raster(s->graph, name);
    graph_color_target(pass, maps, GRAPH_CLEAR);
    GRAPH_ARGS(pass, StirArgs) = args;
    const graph_draw_desc draw = {.pipeline = {.vertex = &shader_water_stir_vert,
                                               .fragment = &shader_water_stir_frag,
                                               .variant = kind,
                                               .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                               .blend = true},
                                  .vertex_count =
                                      6 * STIR_MAPS * (uint32_t)(shown.end - shown.first)};
    graph_draw(pass, &draw);
    return maps;
}

stirred_water water_stir(const shot *s)
{
    stirred_water stirred = {0};
    if (s->for_probe)
        return stirred;
    const living ripples = find_living(s, STIR_RIPPLES);
    const living silt = find_living(s, STIR_SILT);
    place_maps(s, ripples.end ? ripples.level_y_m : silt.level_y_m, stirred.maps_m);
    StirArgs args = {.disturbances = s->scene->water.disturbances.buffer.address,
                     .time_s = split_time(s->scene->sky.time_s)};
    memcpy(args.maps_m, stirred.maps_m, sizeof args.maps_m);
    stirred.ripples = draw_maps(s, STIR_RIPPLES, ripples, args);
    stirred.silt = draw_maps(s, STIR_SILT, silt, args);
    return stirred;
}
