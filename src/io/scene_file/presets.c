/* The defaults that `quality.preset` changes, and those that follow from other keys. */
#include "io/scene_file/contents.h"

/* Keeps the default of the table of settings. */
#define SAME NAN

typedef struct preset_row {
    const char *group, *key;     /* of a number, or a switch */
    double values[PRESET_COUNT]; /* low, medium, high, ultra */
} preset_row;

static const preset_row preset_rows[] = {
    {"quality", "render_scale", {0.5, 0.75, SAME, SAME}},
    {"quality", "anisotropy", {1, SAME, SAME, 16}},
    {"quality", "lod_error", {4, 2, SAME, 0.5}},
    {"quality", "fog_columns", {48, 96, SAME, 320}},
    {"quality", "terrain_cell", {32, 18, SAME, 8}},
    {"quality", "terrain_memory", {SAME, SAME, SAME, 512}},
    {"quality", "impostor_size", {128, 128, SAME, 48}},
    {"quality", "grass_reach", {0.25, 0.6, SAME, SAME}},
    {"quality", "grass_density", {0.4, 0.7, SAME, SAME}},
    {"quality", "lamp_shadows", {false, SAME, SAME, SAME}},
    {"quality", "ambient_occlusion", {false, SAME, SAME, SAME}},
    {"quality", "reflections", {false, false, SAME, SAME}},
    {"shadows", "cascade_size", {512, 1024, SAME, 4096}},
    {"shadows", "soft_cascades", {0, 1, SAME, 4}},
    {"shadows", "atlas_size", {1024, 2048, SAME, 8192}},
};

void scene_apply_preset(wold_scene_file *file)
{
    scene_settings *settings = &file->settings;
    for (size_t i = 0; i < sizeof preset_rows / sizeof *preset_rows; i++) {
        const preset_row *row = &preset_rows[i];
        const setting *group = setting_find(scene_groups[0], row->group);
        const double value = row->values[settings->quality.preset];
        if (!is_given(value) || scene_stated(file, row->group, row->key))
            continue;
        const setting *key = setting_find(group->group, row->key);
        void *field = (char *)settings + group->offset + key->offset;
        if (key->type == SETTING_SWITCH)
            *(bool *)field = value != 0;
        else
            *(double *)field = value;
    }
}
