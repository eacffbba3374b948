/* From `terrain.soil`, and the water over it, to a soil. */
#include <stdlib.h>

#include "io/common/file.h"
#include "io/scene_file/mud.h"

#define MAX_SAVED_BYTES (UINT64_C(1) << 31)
#define WETNESS_OF_MUD 0.7
#define SHORE_M 2.0F /* over which the soil dries, beyond water */

typedef struct soil_draft {
    wold_soil_patch_desc *patches;
    wold_soil_material *materials; /* one for each patch */
} soil_draft;

/* True if it states any. */
static bool take_values(const earth_settings *earth, wold_soil_material *material)
{
    const struct {
        double stated;
        float *value;
    } values[] = {{earth->n, &material->n},
                  {earth->kc, &material->k_c},
                  {earth->kphi, &material->k_phi},
                  {earth->cohesion, &material->cohesion_kpa},
                  {earth->friction_angle, &material->friction_deg},
                  {earth->shear_modulus, &material->shear_modulus_m},
                  {earth->repose_angle, &material->repose_deg},
                  {earth->compaction, &material->compaction},
                  {earth->depth, &material->depth_m},
                  {earth->color[0], &material->color[0]},
                  {earth->color[1], &material->color[1]},
                  {earth->color[2], &material->color[2]}};
    bool states_any = earth->preset != SETTING_NO_CHOICE;
    if (states_any)
        *material = wold_soil_material_defaults((wold_soil_kind)earth->preset);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        *values[i].value = (float)given_or(values[i].stated, *values[i].value);
        states_any |= is_given(values[i].stated);
    }
    return states_any;
}

static float wetness_of(const earth_settings *earth, double otherwise)
{
    return (float)given_or(earth->wetness,
                           earth->preset == WOLD_SOIL_MUD ? WETNESS_OF_MUD : otherwise);
}

static wold_soil_patch_desc patch_of(const plot_settings *plot, const double center_m[2])
{
    wold_soil_patch_desc patch = wold_soil_patch_defaults();
    memcpy(patch.center_m, center_m, sizeof patch.center_m);
    floats_of(patch.size_m, plot->size, 2);
    patch.rotation_deg = (float)fmod(plot->rotation, 360);
    patch.rounding_m = plot_rounding_m(plot);
    return patch;
}

/* Water comes last, and so keeps the patches that make its bed. */
static void describe_patches(const wold_scene_file *file, const soil_draft *draft,
                             wold_soil_desc *desc)
{
    const setting_items *stated = &file->settings.terrain.soil.patches;
    for (uint32_t i = 0; i < stated->count; i++) {
        const patch_settings *settings = (const patch_settings *)stated->values + i;
        wold_soil_patch_desc *patch = &draft->patches[desc->patch_count++];
        *patch = patch_of(&settings->plot, settings->position);
        draft->materials[i] = *desc->material;
        if (take_values(&settings->earth, &draft->materials[i]))
            patch->material = &draft->materials[i];
        patch->edge_m = (float)settings->edge;
        patch->wetness = wetness_of(&settings->earth, desc->wetness);
        patch->bare = (float)settings->bare;
    }
    for (uint32_t i = 0; i < file->settings.water.count; i++) {
        const water_settings *settings = (const water_settings *)file->settings.water.values + i;
        wold_soil_material *bed = &draft->materials[desc->patch_count];
        wold_soil_patch_desc *patch = &draft->patches[desc->patch_count++];
        *patch = patch_of(&settings->plot, file->waters[i].center_m);
        *bed = *desc->material;
        bed->depth_m = (float)given_or(settings->soft_depth, 0);
        patch->material = is_given(settings->soft_depth) ? bed : NULL;
        patch->water_y_m = file->waters[i].level_y_m;
        patch->edge_m = SHORE_M;
        patch->wetness = (float)settings->wetness;
        patch->bare = (float)settings->bare;
    }
    desc->patches = draft->patches;
}

static wold_result create_from(const wold_scene_file *file, const soil_draft *draft, wold_log log,
                               wold_soil **soil)
{
    const soil_settings *settings = &file->settings.terrain.soil;
    wold_soil_material material = wold_soil_material_defaults(WOLD_SOIL_SANDY_LOAM);
    take_values(&settings->earth, &material);
    wold_soil_desc desc = wold_soil_defaults();
    desc.log = log;
    desc.heightfield = file->terrain.shaped;
    desc.material = &material;
    desc.mask = file->terrain.soil_mask;
    desc.wetness = wetness_of(&settings->earth, 0);
    describe_patches(file, draft, &desc);
    const wold_image *tint = scene_soil_tint(file);
    if (tint) {
        desc.tint = tint->pixels;
        desc.tint_width = tint->width;
        desc.tint_height = tint->height;
    }
    IO_TRY(wold_soil_create(&desc, soil));
    const io_bytes *saved = file->saved_soil;
    return saved ? wold_soil_load(*soil, saved->data, saved->size) : WOLD_OK;
}

wold_result scene_create_soil(const wold_scene_file *file, wold_log log, wold_soil **soil)
{
    const size_t room =
        (size_t)file->settings.terrain.soil.patches.count + file->settings.water.count + 1;
    const soil_draft draft = {calloc(room, sizeof *draft.patches),
                              calloc(room, sizeof *draft.materials)};
    *soil = NULL;
    const wold_result result = draft.patches && draft.materials
                                   ? create_from(file, &draft, log, soil)
                                   : IO_OUT_OF_MEMORY(&file->source.to);
    free(draft.patches);
    free(draft.materials);
    return result;
}

static void destroy_bytes(void *thing)
{
    free(((io_bytes *)thing)->data);
    free(thing);
}

static wold_result read_saved(wold_scene_file *file, const scene_key *soil)
{
    static const shelf_kind files = {destroy_bytes, NULL};
    const char *path = file->settings.terrain.soil.file;
    IO_TRY(scene_add_dependency(file, path));
    const digest inputs = digest_of_file("soil", path);
    file->saved_soil = shelf_find(file, inputs);
    if (file->saved_soil)
        return WOLD_OK;
    io_bytes *bytes = calloc(1, sizeof *bytes);
    if (!bytes)
        return IO_OUT_OF_MEMORY(&file->source.to);
    IO_TRY(shelf_add(file, inputs, &files, bytes));
    file->saved_soil = bytes;
    const scene_key key = key_member(soil, "file");
    named_file_log context = {&key, .may_be_missing = false};
    return io_read_file(&(io_reporter){named_file_log_of(&context), path}, path, MAX_SAVED_BYTES,
                        bytes);
}

static int add_to_digest(const char *text, size_t size, void *sum)
{
    *(digest *)sum = digest_bytes(*(digest *)sum, text, size);
    return 0;
}

/* Only making one shows that it can be made. The ground and its images have no say in that. */
static wold_result try_soil(wold_scene_file *file, const scene_key *blamed)
{
    digest inputs = digest_address(digest_text(DIGEST_START, "tried soil"), file->saved_soil);
    const json_t *const stated[] = {scene_stated(file, "terrain", "soil"),
                                    scene_stated(file, "water", NULL)};
    for (size_t i = 0; i < 2; i++)
        if (stated[i] &&
            json_dump_callback(stated[i], add_to_digest, &inputs, JSON_ENCODE_ANY) != 0)
            return IO_OUT_OF_MEMORY(&file->source.to);
    if (shelf_find(file, inputs))
        return WOLD_OK;
    named_file_log context = {blamed, .may_be_missing = false};
    wold_soil *trial;
    const wold_result result = scene_create_soil(file, named_file_log_of(&context), &trial);
    wold_soil_destroy(trial);
    return result == WOLD_OK ? shelf_add_copy(file, inputs, &result, sizeof result) : result;
}

wold_result scene_load_soil(wold_scene_file *file)
{
    const soil_settings *settings = &file->settings.terrain.soil;
    const scene_key root = key_root(&file->source), terrain = key_member(&root, "terrain");
    const scene_key soil = key_member(&terrain, "soil"), patches = key_member(&soil, "patches");
    const scene_key saved = key_member(&soil, "file");
    if (!scene_has_soil(file))
        return WOLD_OK;
    IO_TRY(scene_check_count(&patches, settings->patches.count,
                             WOLD_MAX_SOIL_PATCHES - file->settings.water.count));
    IO_TRY(terrain_load_mask(file, &soil, &settings->habitat, &file->terrain.soil_mask));
    if (settings->file)
        IO_TRY(read_saved(file, &soil));
    return try_soil(file, settings->file ? &saved : &soil);
}
