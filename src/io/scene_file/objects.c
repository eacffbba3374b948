/* Looks up what objects and scatters name, loads each model once, gives out ids, and counts. */
#include <stdlib.h>

#include "io/scene_file/mud.h"
#include "io/scene_file/name_index.h"
#include "io/scene_file/particles.h"

typedef struct resolver {
    wold_scene_file *file;
    json_t *models;
} resolver;

/* Models are most of the work from here to there. */
#define FIRST_MODELS_SHARE 0.45
#define LAST_MODELS_SHARE 0.95

wold_result scene_find_material(const wold_scene_file *file, const scene_key *owner,
                                const char *name, uint32_t *index)
{
    *index = name ? name_index_find(file->material_index, name) : SCENE_NONE;
    if (!name || *index != SCENE_NONE)
        return WOLD_OK;
    const setting_items *materials = &file->settings.materials;
    name_search search = {.wanted = name};
    for (uint32_t i = 0; i < materials->count; i++)
        name_search_offer(&search, materials->names[i]);
    const scene_key key = key_member(owner, "material");
    const phrase advice = name_search_advice(&search);
    return KEY_BAD_VALUE(&key, "\"%s\" is not in materials; %s", name,
                         materials->count ? advice.text : "the file has none");
}

static wold_result share_model(wold_scene_file *file, const char *path, wold_log log,
                               wold_model **model)
{
    const digest inputs = digest_of_file("model", path);
    *model = shelf_find(file, inputs);
    if (*model)
        return WOLD_OK;
    const double met = file->object_count + file->scatter_count;
    const double all = fmax(file->settings.objects.count + file->settings.terrain.scatter.count, 1);
    IO_TRY(progress_report(
        file->progress, FIRST_MODELS_SHARE + (LAST_MODELS_SHARE - FIRST_MODELS_SHARE) * met / all,
        "reading", path));
    IO_TRY(wold_model_load(path, log, model));
    return shelf_add(file, inputs, &shelf_of_models, *model);
}

static wold_result find_model(const resolver *in, const scene_key *owner, const char *path,
                              uint32_t *index)
{
    wold_scene_file *file = in->file;
    *index = name_index_find(in->models, path);
    if (*index != SCENE_NONE)
        return WOLD_OK;
    const scene_key key = key_member(owner, "model");
    named_file_log context = {&key, .may_be_missing = false};
    const bool is_the_input = file->source.bare_model && !key_is_overridden(&key);
    IO_TRY(share_model(file, path, is_the_input ? file->source.to.log : named_file_log_of(&context),
                       &file->models[file->info.models]));
    *index = file->info.models++;
    file->model_paths[*index] = path;
    IO_TRY(scene_add_dependency(file, path));
    for (uint32_t i = 0; wold_model_get_dependency(file->models[*index], i); i++)
        IO_TRY(scene_add_dependency(file, wold_model_get_dependency(file->models[*index], i)));
    return name_index_add(file, in->models, path, *index);
}

static wold_result find_cache(wold_scene_file *file, const scene_key *owner, scene_object *object)
{
    const char *path = object->settings->cache.file;
    const digest inputs = digest_of_file("cache", path);
    wold_cache *cache = shelf_find(file, inputs);
    if (!cache) {
        const scene_key key = key_member(owner, "cache");
        named_file_log context = {&key, .may_be_missing = false};
        IO_TRY(wold_cache_open(
            path, file->source.bare_model ? file->source.to.log : named_file_log_of(&context),
            &cache));
        IO_TRY(shelf_add(file, inputs, &shelf_of_caches, cache));
    }
    object->cache = cache;
    return scene_add_dependency(file, path);
}

static const char *scene_name(const wold_model *model, uint32_t index)
{
    return wold_model_get_scene(model, index)->name;
}

wold_result scene_find_part(const scene_key *key, const char *what, setting_reference wanted,
                            const wold_model *model, uint32_t count,
                            const char *(*name_of)(const wold_model *, uint32_t), uint32_t *index)
{
    if (!wanted.given)
        return WOLD_OK;
    for (uint32_t i = 0; i < count; i++) {
        if (wanted.name ? strcmp(name_of(model, i), wanted.name) == 0 : wanted.index == i) {
            *index = i;
            return WOLD_OK;
        }
    }
    if (count == 0)
        return KEY_BAD_VALUE(key, "cannot be chosen: the model has no %ss", what);
    if (!wanted.name)
        return KEY_FAIL(key, WOLD_DIAGNOSTIC_BAD_INDEX, "%u is past the model's last, which is %u",
                        wanted.index, count - 1);
    name_search search = {.wanted = wanted.name};
    for (uint32_t i = 0; i < count; i++)
        name_search_offer(&search, name_of(model, i));
    const phrase advice = name_search_advice(&search);
    return KEY_BAD_VALUE(key, "\"%s\" is not in the model; %s", wanted.name, advice.text);
}

wold_transform scene_sized(const object_settings *object, const wold_transform *frame)
{
    vector size = {{1, 1, 1}};
    if (object->shape == OBJECT_SPHERE)
        size = vector_times(size, 2 * object->radius);
    else if (object->shape == OBJECT_BOX && is_given(object->size[0]))
        size = vector_of(object->size);
    else if (object->shape == OBJECT_PLANE && is_given(object->size[0]))
        size =
            (vector){{object->size[0], sqrt(object->size[0] * object->size[1]), object->size[1]}};

    wold_transform sized = *frame;
    for (size_t i = 0; i < 9; i++)
        sized.basis[i] = (float)(sized.basis[i] * size.at[i / 3]);
    return sized;
}

static wold_result resolve(const resolver *in, const scene_key *key, const wold_transform *frame,
                           scene_object *object)
{
    const object_settings *settings = object->settings;
    object->transform = scene_sized(settings, frame);
    object->model = SCENE_NONE;
    IO_TRY(scene_find_material(in->file, key, settings->material, &object->material));
    if (settings->cache.file)
        return find_cache(in->file, key, object);
    if (!settings->model)
        return WOLD_OK;

    IO_TRY(find_model(in, key, settings->model, &object->model));
    const wold_model *model = scene_model_of(in->file, object);
    const wold_model_info *info = wold_model_get_info(model);
    object->scene = info->default_scene;
    object->variant = WOLD_MODEL_DEFAULT;
    const scene_key scene = key_member(key, "scene"), variant = key_member(key, "variant");
    IO_TRY(scene_find_part(&scene, "scene", settings->scene, model, info->scene_count, scene_name,
                           &object->scene));
    return scene_find_part(&variant, "variant", settings->variant, model, info->variant_count,
                           wold_model_get_variant_name, &object->variant);
}

static wold_result resolve_scatters(const resolver *in, const scene_key *root)
{
    wold_scene_file *file = in->file;
    const setting_items *stated = &file->settings.terrain.scatter;
    const scene_key terrain = key_member(root, "terrain");
    const scene_key list = key_member(&terrain, "scatter");
    const wold_transform unmoved = wold_transform_identity();
    for (uint32_t i = 0; i < stated->count; i++) {
        const scene_key key = key_item(&list, i);
        scene_object *object = &file->scatters[file->scatter_count++].object;
        object->settings = &((const scatter_settings *)stated->values)[i].object;
        IO_TRY(scene_describe_scatter(file, &key, i));
        IO_TRY(resolve(in, &key, &unmoved, object));
    }
    return WOLD_OK;
}

static wold_result resolve_solid_particles(const resolver *in, const scene_key *root)
{
    const setting_items *effects = &in->file->settings.effects;
    const scene_key list = key_member(root, "effects");
    const wold_transform unmoved = wold_transform_identity();
    for (uint32_t i = 0; i < effects->count; i++) {
        const scene_key owner = key_member(&list, effects->names[i]);
        scene_effect *effect = &in->file->effects[i];
        for (scene_look *look = effect->looks; look < effect->looks + effect->look_count; look++) {
            const scene_key key = key_item(&owner, look->command);
            IO_TRY(resolve(in, &key, &unmoved, &look->solid));
        }
    }
    return WOLD_OK;
}

static wold_result resolve_vehicles(const resolver *in, const scene_key *root)
{
    const setting_items *stated = &in->file->settings.vehicles;
    const scene_key list = key_member(root, "vehicles");
    const wold_transform unmoved = wold_transform_identity();
    for (uint32_t i = 0; i < stated->count; i++) {
        const scene_key key = key_item(&list, i);
        scene_vehicle *vehicle = &in->file->vehicles[i];
        vehicle->settings = (const vehicle_settings *)stated->values + i;
        vehicle->look.settings = &vehicle->settings->object;
        IO_TRY(resolve(in, &key, &unmoved, &vehicle->look));
        IO_TRY(scene_describe_vehicle(in->file, &key, vehicle));
    }
    return WOLD_OK;
}

static wold_result resolve_all(const resolver *in)
{
    wold_scene_file *file = in->file;
    const setting_items *materials = &file->settings.materials;
    for (uint32_t i = 0; i < materials->count; i++)
        IO_TRY(name_index_add(file, file->material_index, materials->names[i], i));

    const scene_key root = key_root(&file->source);
    const scene_key list = key_member(&root, "objects");
    const object_settings *settings = file->settings.objects.values;
    for (uint32_t i = 0; i < file->settings.objects.count; i++) {
        const scene_key key = key_item(&list, i);
        file->objects[i].settings = &settings[i];
        const wold_transform frame = transform_from(settings[i].position, settings[i].rotation,
                                                    vector_of(settings[i].scale));
        IO_TRY(resolve(in, &key, &frame, &file->objects[i]));
        const dirt_settings *dirt = &file->objects[file->object_count++].settings->dirt;
        file->has_wet_dirt |= dirt->given && dirt->wetness > 0;
    }
    IO_TRY(resolve_solid_particles(in, &root));
    IO_TRY(resolve_vehicles(in, &root));
    return resolve_scatters(in, &root);
}

static void take_id(bool *taken, uint32_t room, double id)
{
    if (id <= room)
        taken[(uint32_t)id] = true;
}

/* Of n things with ids, those that are given none always find one among 1 to n. */
static wold_result assign_ids(wold_scene_file *file)
{
    const uint32_t count = file->object_count;
    const uint32_t room = count + file->scatter_count + file->settings.vehicles.count +
                          file->settings.wheels.count + 2;
    bool *taken = calloc((size_t)room + 1, sizeof *taken);
    if (!taken)
        return IO_OUT_OF_MEMORY(&file->source.to);
    for (scene_object *object = file->objects; object < file->objects + count; object++) {
        object->id = (uint32_t)given_or(object->settings->id, 0);
        take_id(taken, room, object->id);
    }
    for (uint32_t i = 0; i < file->scatter_count; i++)
        take_id(taken, room, file->scatters[i].desc.id);
    for (uint32_t i = 0; i < file->settings.vehicles.count; i++)
        take_id(taken, room, file->vehicles[i].settings->object.id);
    for (uint32_t i = 0; i < file->settings.wheels.count; i++)
        take_id(taken, room, scene_wheel(file, i)->object.id);
    take_id(taken, room, file->settings.terrain.id);
    take_id(taken, room, file->settings.terrain.grass.id);
    file->id_per_node = file->source.bare_model && count == 1 && file->objects[0].id == 0 &&
                        file->objects[0].model != SCENE_NONE;
    uint32_t next = 1;
    for (scene_object *object = file->objects; object < file->objects + count; object++) {
        while (object->id == 0 && taken[next])
            next++;
        if (object->id == 0)
            object->id = next++;
    }
    free(taken);
    return WOLD_OK;
}

/* After the ids are given out, so that hiding an object does not renumber the others. */
static wold_result set_hidden_aside(wold_scene_file *file)
{
    size_t room = 1;
    for (uint32_t i = 0; i < file->object_count; i++)
        room += scene_hides_object(&file->objects[i]);
    file->hidden_objects = calloc(room, sizeof *file->hidden_objects);
    if (!file->hidden_objects)
        return IO_OUT_OF_MEMORY(&file->source.to);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < file->object_count; i++) {
        const scene_object *object = &file->objects[i];
        if (scene_hides_object(object))
            file->hidden_objects[file->hidden_count++] = *object;
        else
            file->objects[kept++] = *object;
    }
    file->object_count = kept;
    return WOLD_OK;
}

static wold_result count_contents(wold_scene_file *file)
{
    static const uint32_t shape_triangles[] = {WOLD_BOX_TRIANGLES, WOLD_PLANE_TRIANGLES,
                                               WOLD_SPHERE_TRIANGLES};
    wold_scene_file_info *info = &file->info;
    for (uint32_t i = 0; i < file->settings.lights.count; i++)
        info->lights += scene_hides_light(file, i) ? 0 : 1;
    for (uint32_t i = 0; i < file->object_count; i++) {
        const scene_object *object = &file->objects[i];
        const wold_model *model = scene_model_of(file, object);
        if (!model) {
            info->objects++;
            const wold_cache_info *cache = wold_cache_get_info(object->cache);
            info->instances += cache ? cache->part_count : 1;
            info->triangles +=
                cache ? cache->triangle_count : shape_triangles[object->settings->shape];
            continue;
        }
        const wold_model_scene *scene = wold_model_get_scene(model, object->scene);
        if (file->source.bare_model && scene->instance_count == 0)
            io_warn(&file->source.to, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                    "there is nothing to draw: no node of scenes[%u] has a mesh with vertices",
                    object->scene);
        info->objects += file->source.bare_model ? scene->object_count : 1;
        info->instances += scene->instance_count;
        info->triangles += scene->triangle_count;
        info->lights += scene_keeps_lights(object) ? scene->light_count : 0;
    }
    if (info->lights > WOLD_MAX_LIGHTS)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_LIMIT,
                       "the scene has %llu lights, and the limit is %d",
                       (unsigned long long)info->lights, WOLD_MAX_LIGHTS);
    if (info->instances > WOLD_MAX_INSTANCES)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_LIMIT,
                       "the scene has %llu instances, and the limit is %d",
                       (unsigned long long)info->instances, WOLD_MAX_INSTANCES);
    return WOLD_OK;
}

/* The survey, which framing goes by, passes between some of the vertices. */
static void extend_to_terrain(const wold_heightfield *field, scene_extent *bounds)
{
    const wold_heightfield_info *grid = wold_heightfield_get_info(field);
    double area_m[4];
    ground_area(field, area_m);
    const double min[3] = {area_m[0], grid->low_m, area_m[1]};
    const double max[3] = {area_m[2], grid->high_m, area_m[3]};
    for (size_t i = 0; i < 3; i++) {
        bounds->min[i] = fmin(bounds->min[i], min[i]);
        bounds->max[i] = fmax(bounds->max[i], max[i]);
    }
}

static wold_result measure_bounds(wold_scene_file *file)
{
    const vector axes[3] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
    scene_extent bounds = scene_measure(file, (vector){{0}}, axes);
    if (file->terrain.field)
        extend_to_terrain(file->terrain.field, &bounds);
    for (size_t i = 0; i < 3; i++) {
        if (!(bounds.min[i] >= -WOLD_MAX_POSITION_M && bounds.max[i] <= WOLD_MAX_POSITION_M))
            return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_LIMIT,
                           "the objects reach more than %g m from the origin", WOLD_MAX_POSITION_M);
        file->info.bounds_min_m[i] = bounds.min[i];
        file->info.bounds_max_m[i] = bounds.max[i];
    }
    return WOLD_OK;
}

wold_result scene_resolve_objects(wold_scene_file *file)
{
    const size_t scatter_room = (size_t)file->settings.terrain.scatter.count + 1;
    const size_t room = file->settings.objects.count + scatter_room + scene_look_room(file) +
                        file->settings.vehicles.count;
    file->scatters = calloc(scatter_room, sizeof *file->scatters);
    file->objects = calloc(room, sizeof *file->objects);
    file->models = calloc(room, sizeof *file->models);
    file->model_paths = calloc(room, sizeof *file->model_paths);
    if (!file->scatters || !file->objects || !file->models || !file->model_paths)
        return IO_OUT_OF_MEMORY(&file->source.to);

    file->material_index = json_object();
    const resolver in = {file, json_object()};
    const wold_result result = resolve_all(&in);
    json_decref(in.models);
    IO_TRY(result);
    IO_TRY(assign_ids(file));
    IO_TRY(scene_link_tracks(file));
    IO_TRY(set_hidden_aside(file));
    IO_TRY(count_contents(file));
    IO_TRY(scene_box_tracks(file));
    return measure_bounds(file);
}
