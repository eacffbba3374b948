#include "assets.h"

#include "../banners.h"
#include "../figures/cast.h"
#include "../flora/flora.h"
#include "../kit/bake.h"
#include "../land/country.h"
#include "../land/cover.h"
#include "../land/marsh.h"
#include "../land/outskirts.h"
#include "../land/relief.h"
#include "../parts/fire.h"
#include "../parts/lamps.h"
#include "../stage.h"
#include "../village.h"
#include "glb.h"
#include "grey_png.h"
#include "input.h"
#include "os.h"
#include "pair.h"

#include <jansson.h>
#include <stdlib.h>
#include <wold/save.h>

#define MANIFEST_FILE "manifest.json"
#define MANIFEST_VERSION 3
#define LAMP_FORMAT "[i fff fff f]"

/* After the first failure, `result` keeps it and nothing more is saved. */
typedef struct job {
    const char *folder;
    wold_save *save;
    json_t *files;  /* each name, with its size once it is known */
    json_t *things; /* see assets_things */
    world *farms;
    wold_log log;
    wold_progress progress;
    wold_result result;
} job;

static bool require_memory(job *j, bool obtained)
{
    if (!obtained && j->result == WOLD_OK) {
        j->result = WOLD_ERROR_MEMORY;
    }
    return j->result == WOLD_OK;
}

/* False once the job has failed or is cancelled. */
static bool begin_step(job *j, float share, const char *step)
{
    if (j->result == WOLD_OK && j->progress.report &&
        !j->progress.report(j->progress.user, share * ASSETS_SHARE, step)) {
        j->result = WOLD_ERROR_CANCELLED;
    }
    return j->result == WOLD_OK;
}

/* Saves `image` or, if that is null, `bytes`. */
static void add_file(job *j, const char *name, const wold_image *image, const void *bytes,
                     size_t size)
{
    char *path = os_join(j->folder, name);
    if (require_memory(j, path && (image ? image->pixels : bytes) &&
                              json_object_set_new(j->files, name, json_null()) == 0)) {
        j->result = image ? wold_save_add_image(j->save, path, image)
                          : wold_save_add_bytes(j->save, path, bytes, size);
    }
    free(path);
}

static void add_image(job *j, const char *name, const void *rgba, int width, int height)
{
    const wold_image image =
        wold_image_of(rgba, (uint32_t)width, (uint32_t)height, WOLD_PIXELS_RGBA8);
    add_file(j, name, &image, NULL, 0);
}

/* `ranges` are needed for TEXTURE_LAND alone. */
static void add_texture(job *j, const texture_recipe *recipe, const landform *ranges)
{
    canvas painted = {0};
    uint8_t *rgba = calloc((size_t)recipe->size * (size_t)recipe->size, 4);
    if (require_memory(j, rgba && texture_paint(recipe, &painted))) {
        if (ranges) {
            country_paint(&painted, ranges);
        }
        for (texture_map map = MAP_COLOR; map < MAP_COUNT && texture_has_map(recipe, map); map++) {
            texture_encode(recipe, &painted, map, rgba);
            add_image(j, texture_file(recipe, map).text, rgba, recipe->size, recipe->size);
        }
    }
    free(painted.texels);
    free(rgba);
}

static void add_sky_ramp(job *j)
{
    uint8_t rgba[SKY_RAMP_SIZE][4];
    for (int i = 0; i < SKY_RAMP_SIZE; i++) {
        memset(rgba[i], i * 255 / (SKY_RAMP_SIZE - 1), sizeof rgba[i]);
    }
    add_image(j, SKY_RAMP_FILE, rgba, SKY_RAMP_SIZE, 1);
}

static void add_images(job *j)
{
    for (int kind = 0; kind < SURFACE_COUNT; kind++) {
        if (!begin_step(j, mix(0.35F, 0.5F, ratio(kind, SURFACE_COUNT)), "painting the textures")) {
            return;
        }
        const texture_recipe *recipe = material_recipes[kind].texture;
        if (recipe && recipe->role != TEXTURE_LAND &&
            !json_object_get(j->files, texture_file(recipe, MAP_COLOR).text)) {
            add_texture(j, recipe, NULL);
        }
    }
    add_texture(j, &stain_texture, NULL);
    add_texture(j, &puddle_texture, NULL);
    add_sky_ramp(j);
}

static void add_model(job *j, const char *name, const glb_contents *contents)
{
    size_t size = 0;
    void *bytes =
        require_memory(j, !contents->fixed->out_of_memory) ? glb_encode(contents, &size) : NULL;
    add_file(j, name, NULL, bytes, size);
    free(bytes);
}

static void add_moving_models(job *j)
{
    static const struct {
        const char *file;
        void (*build)(pen p);
    } models[] = {{IRON_LANTERN_FILE, lamp_iron_lantern},
                  {AMBER_LANTERN_FILE, lamp_amber_lantern},
                  {RED_LANTERN_FILE, lamp_red_lantern}};
    rng random = rng_seeded(0);
    for (int i = 0; i < COUNT_OF(models); i++) {
        mesh model = {0};
        models[i].build(pen_on(&model, &random));
        add_model(j, models[i].file, &(glb_contents){.fixed = &model});
        mesh_free(&model);
    }
}

/* Their lamps and chimneys are dropped. */
static void add_spare_models(job *j)
{
    static const struct {
        const char *file;
        void (*build)(pen p, world *w);
    } models[] = {{"cottage.glb", village_build_cottage},
                  {"house.glb", village_build_house},
                  {"tower.glb", village_build_tower},
                  {"torch.glb", fire_on_stake}};
    for (int i = 0; i < COUNT_OF(models) && j->result == WOLD_OK; i++) {
        rng random = rng_seeded(300 + (uint32_t)i);
        world *alone = calloc(1, sizeof *alone);
        if (require_memory(j, alone != NULL) && alone) {
            models[i].build(pen_on(&alone->fixed, &random), alone);
            require_memory(j, world_is_whole(alone) && bake_sky(&alone->fixed));
            add_model(j, models[i].file, &(glb_contents){.fixed = &alone->fixed});
        }
        world_destroy(alone);
    }
}

/* Null without memory. */
static json_t *describe_things(const char *file, const mesh *source)
{
    json_t *list = json_array();
    for (uint32_t i = 0; list && i < source->thing_count; i++) {
        const thing *t = &source->things[i];
        if (json_array_append_new(list,
                                  json_pack("{ss ss ss ss so so}", "model", file, "scene", t->name,
                                            "name", t->name, "class", class_name(t->kind),
                                            "position", json_triple(t->origin), "rotation",
                                            json_triple(v3(0, t->degrees, 0)))) != 0) {
            json_decref(list);
            list = NULL;
        }
    }
    return list;
}

static void add_banner(job *j)
{
    char *path = os_join(j->folder, BANNER_FILE);
    if (require_memory(j, path && json_object_set_new(j->files, BANNER_FILE, json_null()) == 0)) {
        j->result = banners_save(j->save, path, j->log);
    }
    free(path);
    add_texture(j, &banner_texture, NULL);
}

static void add_figures(job *j)
{
    for (const figure *f = cast; f < cast + cast_count; f++) {
        if (!begin_step(j, mix(0, 0.3F, ratio((int)(f - cast), cast_count)), "making the people")) {
            return;
        }
        rig r = {0};
        figure_build(f, &r);
        add_model(j, f->file, &(glb_contents){.fixed = &r.mesh, .rig = &r});
        rig_free(&r);
    }
}

static void add_flora(job *j)
{
    for (species_id id = SPECIES_OAK; id < SPECIES_COUNT; id++) {
        if (!begin_step(j, mix(0.3F, 0.35F, ratio((int)id, SPECIES_COUNT)), "growing the plants")) {
            return;
        }
        mesh model = {0};
        flora_build(id, &model);
        add_model(j, flora_species[id].file, &(glb_contents){.fixed = &model});
        mesh_free(&model);
    }
}

static void add_map(job *j, const char *name, const void *values, int bits)
{
    size_t size = 0;
    void *bytes = values ? grey_png_encode(values, LAND_SIZE, bits, &size) : NULL;
    add_file(j, name, NULL, bytes, size);
    free(bytes);
}

static void add_heights(job *j, const grid *heights_m)
{
    uint16_t *steps = calloc((size_t)grid_count(heights_m), sizeof *steps);
    for (int i = 0; steps && i < grid_count(heights_m); i++) {
        const float share = glm_percentc(LAND_LOW_M, LAND_HIGH_M, heights_m->values[i]);
        steps[i] = (uint16_t)lrintf(share * UINT16_MAX);
    }
    add_map(j, HEIGHTS_FILE, steps, 16);
    free(steps);
}

static void add_cover(job *j, const landform *land)
{
    cover decided = {0};
    if (require_memory(j, cover_decide(land, &decided))) {
        for (int mask = 0; mask < MASK_COUNT; mask++) {
            add_map(j, mask_files[mask], decided.masks[mask], 8);
        }
        add_image(j, TINT_FILE, decided.tint, LAND_SIZE, LAND_SIZE);
    }
    cover_free(&decided);
}

static void add_country(job *j, const grid *valley)
{
    landform ranges = {0};
    mesh country = {0};
    if (begin_step(j, 0.7F, "raising the mountains") && require_memory(j, ranges_build(&ranges))) {
        country_build(&country, valley, &ranges);
        add_model(j, COUNTRY_FILE, &(glb_contents){.fixed = &country, .chunk_m = 3000});
        add_texture(j, material_recipes[SURFACE_MOUNTAINS].texture, &ranges);
    }
    mesh_free(&country);
    landform_free(&ranges);
}

static void add_ruts(job *j)
{
    size_t size = 0;
    void *bytes = marsh_ruts(j->log, &size);
    add_file(j, RUTS_FILE, NULL, bytes, size);
    free(bytes);
}

static void add_land(job *j)
{
    landform land = {0};
    mesh outskirts = {0};
    if (begin_step(j, 0.5F, "eroding the valley") && require_memory(j, relief_build(&land))) {
        add_heights(j, &land.heights_m);
        add_cover(j, &land);
        add_ruts(j);
        add_country(j, &land.heights_m);
        outskirts_build(&outskirts, j->farms, &land.heights_m);
        require_memory(j, world_is_whole(j->farms) && bake_sky(&outskirts));
        j->things = describe_things(OUTSKIRTS_FILE, &outskirts);
        add_model(j, OUTSKIRTS_FILE, &(glb_contents){.fixed = &outskirts, .chunk_m = 60});
    }
    mesh_free(&outskirts);
    landform_free(&land);
}

/* -1 if the file cannot be read. */
static json_int_t file_size(const char *folder, const char *name)
{
    char *path = os_join(folder, name);
    const json_int_t result = path ? os_file_size(path) : -1;
    free(path);
    return result;
}

static void add_manifest(job *j, const world *w, json_t *things)
{
    json_t *lamps = json_array();
    json_t *chimneys = json_array();
    int failures = 0;
    for (void *it = json_object_iter(j->files); it; it = json_object_iter_next(j->files, it)) {
        failures += json_object_iter_set_new(
            j->files, it, json_integer(file_size(j->folder, json_object_iter_key(it))));
    }
    for (const lamp *l = w->lamps; l < w->lamps + w->lamp_count; l++) {
        failures += json_array_append_new(
            lamps, json_pack(LAMP_FORMAT, (int)l->kind, l->position.x, l->position.y, l->position.z,
                             l->facing.x, l->facing.y, l->facing.z, l->size));
    }
    for (const vec3s *c = w->chimneys; c < w->chimneys + w->chimney_count; c++) {
        failures += json_array_append_new(chimneys, json_pack("[fff]", c->x, c->y, c->z));
    }
    json_t *manifest = json_pack("{sisOsososO}", "version", MANIFEST_VERSION, "files", j->files,
                                 "lamps", lamps, "chimneys", chimneys, "things", things);
    char *text = failures == 0 ? json_dumps(manifest, JSON_REAL_PRECISION(7)) : NULL;
    add_file(j, MANIFEST_FILE, NULL, text, text ? strlen(text) : 0);
    free(text);
    json_decref(manifest);
}

static void commit(job *j)
{
    if (j->result == WOLD_OK) {
        j->result = wold_save_commit(j->save);
    }
}

/* The village takes as long as all the rest, so it has a thread, which saves and reports nothing.
 */
typedef struct village_work {
    world *world;
    void *glb; /* null without memory */
    size_t glb_size;
    json_t *things;
} village_work;

static void make_village(void *data)
{
    village_work *work = data;
    mesh *fixed = &work->world->fixed;
    village_build(work->world);
    if (world_is_whole(work->world) && bake_sky(fixed)) {
        work->glb = glb_encode(&(glb_contents){.fixed = fixed, .chunk_m = 12}, &work->glb_size);
        work->things = describe_things(VILLAGE_FILE, fixed);
    }
    mesh_free(fixed);
}

static void add_all_but_the_village(void *data)
{
    job *j = data;
    add_moving_models(j);
    add_spare_models(j);
    add_banner(j);
    add_figures(j);
    add_flora(j);
    add_images(j);
    add_land(j);
    begin_step(j, 0.9F, "building the village");
}

wold_result assets_generate(const char *folder, wold_log log, wold_progress progress)
{
    job j = {.folder = folder,
             .log = log,
             .progress = progress,
             .files = json_object(),
             .farms = calloc(1, sizeof(world))};
    village_work village = {.world = calloc(1, sizeof(world))};
    j.result = wold_save_create(log, &j.save);
    if (require_memory(&j, j.files && j.farms && village.world) && j.farms && village.world) {
        run_pair((task){add_all_but_the_village, &j}, (task){make_village, &village});
        world_add_moving(village.world, j.farms);
        require_memory(&j, world_is_whole(village.world) &&
                               json_array_extend(village.things, j.things) == 0);
        add_file(&j, VILLAGE_FILE, NULL, village.glb, village.glb_size);
        commit(&j);
        add_manifest(&j, village.world, village.things);
        commit(&j);
    }
    free(village.glb);
    world_destroy(village.world);
    world_destroy(j.farms);
    wold_save_destroy(j.save);
    json_decref(j.files);
    json_decref(j.things);
    json_decref(village.things);
    return j.result;
}

static vec3s narrowed(const double values[3])
{
    return v3((float)values[0], (float)values[1], (float)values[2]);
}

static bool read_lamp(json_t *entry, world *moving)
{
    int kind = 0;
    double n[7];
    if (json_unpack(entry, LAMP_FORMAT, &kind, &n[0], &n[1], &n[2], &n[3], &n[4], &n[5], &n[6]) !=
            0 ||
        kind < 0 || kind >= LAMP_KINDS) {
        return false;
    }
    world_add_lamp(moving, (lamp){(lamp_kind)kind, narrowed(n), narrowed(n + 3), (float)n[6]});
    return true;
}

static bool read_entries(json_t *manifest, const char *folder, world *moving)
{
    int version = 0;
    json_t *files = NULL;
    json_t *lamps = NULL;
    json_t *chimneys = NULL;
    bool whole = json_unpack(manifest, "{sisososo}", "version", &version, "files", &files, "lamps",
                             &lamps, "chimneys", &chimneys) == 0 &&
                 version == MANIFEST_VERSION;
    for (void *it = json_object_iter(files); whole && it; it = json_object_iter_next(files, it)) {
        const json_int_t size = file_size(folder, json_object_iter_key(it));
        whole = size >= 0 && size == json_integer_value(json_object_iter_value(it));
    }
    for (size_t i = 0; whole && i < json_array_size(lamps); i++) {
        whole = read_lamp(json_array_get(lamps, i), moving);
    }
    for (size_t i = 0; whole && i < json_array_size(chimneys); i++) {
        double n[3] = {0};
        whole = json_unpack(json_array_get(chimneys, i), "[fff]", &n[0], &n[1], &n[2]) == 0;
        world_add_chimney(moving, narrowed(n));
    }
    return whole;
}

static json_t *load_manifest(const char *folder)
{
    char *path = os_join(folder, MANIFEST_FILE);
    json_t *manifest = path ? read_json_file(path) : NULL;
    free(path);
    return manifest;
}

bool assets_read_manifest(const char *folder, world *moving)
{
    json_t *manifest = load_manifest(folder);
    moving->lamp_count = moving->chimney_count = 0;
    const bool whole = manifest && read_entries(manifest, folder, moving);
    json_decref(manifest);
    return whole;
}

static json_t *load_member(const char *folder, const char *key)
{
    json_t *manifest = load_manifest(folder);
    json_t *member = json_incref(json_object_get(manifest, key));
    json_decref(manifest);
    return member;
}

json_t *assets_list(const char *folder)
{
    return load_member(folder, "files");
}

json_t *assets_things(const char *folder)
{
    return load_member(folder, "things");
}
