/* wold info: checks an input and says what is in it. It needs no device. */
#include <inttypes.h>

#include <wold/animation.h>

#include "ground.h"
#include "input.h"
#include "outputs.h"
#include "report.h"

#define MAX_PRINTED_CAMERAS 20

/* As JSON, which quotes the name and keeps control characters from the terminal. */
static void print_name(const char *name)
{
    json_t *text = json_string(name);
    json_dumpf(text, stdout, JSON_ENCODE_ANY);
    json_decref(text);
}

static void print_clips(const wold_model *model, const char *path)
{
    const uint32_t count = wold_model_get_info(model)->animation_count;
    if (count == 0)
        return;
    printf("clips      %u in ", count);
    print_name(path);
    putchar('\n');
    for (uint32_t i = 0; i < count; i++) {
        printf("  %-8u ", i);
        print_name(wold_model_get_clip(model, i)->name);
        printf(", %.4g s\n", wold_model_get_clip(model, i)->duration_s);
    }
}

static void print_text(const wold_scene_file *file, const wold_scene_file_info *info)
{
    const double *min = info->bounds_min_m, *max = info->bounds_max_m;
    printf("objects    %" PRIu64 "\ninstances  %" PRIu64 "\ntriangles  %" PRIu64
           "\nlights     %" PRIu64 "\nmodels     %u\n",
           info->objects, info->instances, info->triangles, info->lights, info->models);
    printf("size       %g x %g x %g m\nbounds     [%.9g, %.9g, %.9g] to [%.9g, %.9g, %.9g]\n",
           max[0] - min[0], max[1] - min[1], max[2] - min[2], min[0], min[1], min[2], max[0],
           max[1], max[2]);
    printf("cameras    %u\n", info->cameras);
    for (uint32_t i = 0; i < info->cameras && i < MAX_PRINTED_CAMERAS; i++) {
        printf("  %-8u ", i);
        print_name(wold_scene_file_camera_name(file, i));
        putchar('\n');
    }
    for (uint32_t i = 0; i < info->models; i++)
        print_clips(wold_scene_file_model(file, i), wold_scene_file_model_path(file, i));
}

static json_t *json_of_point(const double xyz[3])
{
    return json_pack("[fff]", xyz[0], xyz[1], xyz[2]);
}

static json_t *json_of_clips(const wold_scene_file *file)
{
    json_t *clips = json_array();
    for (uint32_t i = 0; wold_scene_file_model(file, i); i++) {
        const wold_model *model = wold_scene_file_model(file, i);
        for (uint32_t index = 0; wold_model_get_clip(model, index); index++) {
            const wold_model_clip *clip = wold_model_get_clip(model, index);
            json_array_append_new(clips,
                                  json_pack("{so? si so? sf}", "model",
                                            json_string(wold_scene_file_model_path(file, i)),
                                            "index", (int)index, "name", json_string(clip->name),
                                            "duration", clip->duration_s));
        }
    }
    return clips;
}

static json_t *json_of_info(const wold_scene_file *file, const wold_scene_file_info *info)
{
    json_t *cameras = json_array();
    for (uint32_t i = 0; i < info->cameras; i++)
        json_array_append_new(cameras, json_string(wold_scene_file_camera_name(file, i)));
    return json_pack("{si sI sI sI sI sI s{so so} so so}", "version", REPORT_VERSION, "objects",
                     (json_int_t)info->objects, "instances", (json_int_t)info->instances,
                     "triangles", (json_int_t)info->triangles, "lights", (json_int_t)info->lights,
                     "models", (json_int_t)info->models, "bounds", "min",
                     json_of_point(info->bounds_min_m), "max", json_of_point(info->bounds_max_m),
                     "cameras", cameras, "clips", json_of_clips(file));
}

static void print_terrain(const wold_scene_file *file, const wold_scene_file_terrain *terrain)
{
    printf("terrain    %u x %u cells of %g x %g m\nheights    %g to %g m\n", terrain->width,
           terrain->height, terrain->cell_m[0], terrain->cell_m[1], terrain->min_m, terrain->max_m);
    if (terrain->void_cells > 0)
        printf("voids      %" PRIu64 " cells, of which %" PRIu64 " are filled\n",
               terrain->void_cells, terrain->filled_cells);
    if (terrain->located)
        printf("centre     latitude %.5f, longitude %.5f\n", terrain->latitude_deg,
               terrain->longitude_deg);
    if (terrain->has_soil)
        printf("vehicles   %u, on soil\n", wold_scene_file_vehicle_count(file));
    printf("layers    ");
    for (uint32_t i = 0; wold_scene_file_layer_name(file, i); i++) {
        fputs(i ? ", " : " ", stdout);
        print_name(wold_scene_file_layer_name(file, i));
    }
    putchar('\n');
}

static json_t *json_of_terrain(const wold_scene_file *file, const wold_scene_file_terrain *terrain)
{
    json_t *layers = json_array();
    for (uint32_t i = 0; wold_scene_file_layer_name(file, i); i++)
        json_array_append_new(layers, json_string(wold_scene_file_layer_name(file, i)));
    return json_pack("{si si sf sf s[ff] so* so* sI sI so so*}", "width", (int)terrain->width,
                     "height", (int)terrain->height, "min", terrain->min_m, "max", terrain->max_m,
                     "cell_size", terrain->cell_m[0], terrain->cell_m[1], "latitude",
                     terrain->located ? json_real(terrain->latitude_deg) : NULL, "longitude",
                     terrain->located ? json_real(terrain->longitude_deg) : NULL, "voids",
                     (json_int_t)terrain->void_cells, "filled_voids",
                     (json_int_t)terrain->filled_cells, "layers", layers, "soil",
                     terrain->has_soil ? json_true() : NULL);
}

/* A terrain's camera is chosen by a search, so this is where to start one's own from. */
static json_t *json_of_camera(const wold_camera_desc *camera)
{
    json_t *keys = json_pack("{so so}", "position", json_of_point(camera->position_m), "look_at",
                             json_of_point(camera->look_at_m));
    json_object_update_new(keys, camera->projection == WOLD_ORTHOGRAPHIC
                                     ? json_pack("{ss sf}", "projection", "orthographic", "height",
                                                 (double)camera->height_m)
                                     : json_pack("{sf}", "fov_y", (double)camera->fov_y_deg));
    return keys;
}

static void print_camera(const wold_camera_desc *camera)
{
    const double *from = camera->position_m, *to = camera->look_at_m;
    printf("camera     position [%.9g, %.9g, %.9g], look_at [%.9g, %.9g, %.9g], ", from[0], from[1],
           from[2], to[0], to[1], to[2]);
    if (camera->projection == WOLD_ORTHOGRAPHIC)
        printf("orthographic, height %g\n", (double)camera->height_m);
    else
        printf("fov_y %g\n", (double)camera->fov_y_deg);
}

/* Where the atmosphere's lights are at `time_s`. A fixed sun has only its two angles. */
static status find_bodies(const wold_sky_desc *sky, double time_s, wold_log log,
                          wold_ephemeris *now)
{
    wold_site site = sky->site;
    site.unix_time_s += sky->time_rate * time_s;
    TRY(status_of_input(wold_ephemeris_compute(&site, log, now)));
    if (sky->fixed_sun)
        now->sun = (wold_body){.azimuth_deg = sky->sun_azimuth_deg,
                               .elevation_deg = sky->sun_elevation_deg};
    return STATUS_DONE;
}

static void print_bodies(const wold_ephemeris *now, bool has_moon)
{
    printf("sun        azimuth %.2f, elevation %.2f\n", now->sun.azimuth_deg,
           now->sun.elevation_deg);
    if (has_moon)
        printf("moon       azimuth %.2f, elevation %.2f, %.0f%% lit\n", now->moon.azimuth_deg,
               now->moon.elevation_deg, 100 * now->moon_illuminated_fraction);
}

static void add_bodies(json_t *report, const wold_ephemeris *now, bool has_moon)
{
    json_object_set_new(
        report, "sun",
        json_pack("{sf sf}", "azimuth", now->sun.azimuth_deg, "elevation", now->sun.elevation_deg));
    if (has_moon)
        json_object_set_new(report, "moon",
                            json_pack("{sf sf sf}", "azimuth", now->moon.azimuth_deg, "elevation",
                                      now->moon.elevation_deg, "illuminated_fraction",
                                      now->moon_illuminated_fraction));
}

static status describe(const options *given, const wold_scene_file *file, wold_log log)
{
    wold_scene_file_info info = wold_scene_file_info_defaults();
    TRY(status_of(wold_scene_file_describe(file, &info)));
    const wold_sky_desc *sky = wold_scene_file_sky(file);
    wold_ephemeris now = wold_ephemeris_defaults();
    if (sky)
        TRY(find_bodies(sky, given->time_s, log, &now));
    const bool has_terrain = wold_scene_file_heightfield(file) != NULL;
    wold_scene_file_terrain terrain = wold_scene_file_terrain_defaults();
    wold_camera_desc camera = wold_camera_defaults();
    if (has_terrain) {
        TRY(status_of(wold_scene_file_describe_terrain(file, &terrain)));
        TRY(status_of(wold_scene_file_camera(file, 16.0F / 9, &camera)));
    }

    if (given->json) {
        json_t *report = json_of_info(file, &info);
        if (has_terrain) {
            json_object_set_new(report, "terrain", json_of_terrain(file, &terrain));
            json_object_set_new(report, "camera", json_of_camera(&camera));
        }
        if (terrain.has_soil)
            json_object_set_new(report, "vehicles",
                                json_integer(wold_scene_file_vehicle_count(file)));
        if (sky)
            add_bodies(report, &now, !sky->fixed_sun);
        return report_print(report);
    }
    print_text(file, &info);
    if (has_terrain) {
        print_terrain(file, &terrain);
        print_camera(&camera);
    }
    if (sky)
        print_bodies(&now, !sky->fixed_sun);
    return STATUS_DONE;
}

static status run(const options *given)
{
    messages seen = {0};
    if (has_extension(given->input, ".wsoil"))
        return ground_describe_file(given, messages_log(&seen));
    wold_scene_file *file = NULL;
    TRY(input_open(given, messages_log(&seen), &file));
    const status result = describe(given, file, messages_log(&seen));
    wold_scene_file_close(file);
    return result;
}

const subcommand info_command = {"info", FOR_INFO, "Check an input and count what is in it", run};
