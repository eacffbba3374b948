/* The terrain of an open scene file. It needs no device. All that it points to is the file's
 * shelf's. */
#ifndef WOLD_IO_SCENE_FILE_TERRAIN_H
#define WOLD_IO_SCENE_FILE_TERRAIN_H

#include <wold/elevation.h>
#include <wold/scene_file.h>

#include "io/scene_file/settings.h"
#include "io/scene_file/survey.h"

/* RGBA bytes; null for none. */
typedef struct packed_image {
    uint8_t *pixels;
    uint32_t width, height;
} packed_image;

typedef struct scene_layer {
    const char *name;
    wold_ground_layer_desc desc; /* without textures */
    packed_image color, surface;
} scene_layer;

typedef struct terrain_photo {
    wold_image *image;
    double u[3], v[3];
} terrain_photo;

typedef struct scene_terrain {
    wold_elevation *elevation;
    wold_heightfield *generated;
    wold_heightfield *bare;   /* sculpted, and before any earthworks */
    wold_heightfield *shaped; /* as high as `field`, but without the objects' footprints */
    wold_heightfield *field;  /* after all earthworks; null without a terrain */
    terrain_survey survey;    /* of the land before it is sculpted, so that choices hold still */
    scene_layer layers[WOLD_MAX_GROUND_LAYERS];
    uint32_t layer_count;
    const wold_image *tint;
    wold_mask grass_mask, soil_mask;
    terrain_photo photo;
} scene_terrain;

/* Replaces the terrain's `field`. */
wold_result terrain_add_earthworks(wold_scene_file *file, const wold_earthworks_desc *desc);

wold_result terrain_load_layers(wold_scene_file *file, const scene_key *terrain_key);
wold_result terrain_find_layer(const scene_terrain *terrain, const scene_key *key,
                               setting_reference wanted, uint32_t *index);

/* The layers of a terrain that states none. */
void terrain_choose_layers(wold_scene_file *file);

/* Whether that gives a layer of this name to some terrains, but not to this one. */
bool terrain_lacks_chosen_layer(const wold_scene_file *file, const char *name);

/* Reads the images of a layer that has some, and packs them into its two. */
wold_result terrain_pack_layer(wold_scene_file *file, const scene_key *key,
                               const layer_settings *settings, scene_layer *layer);

/* painted.c: the images that a host may give as pixels. Each leaves its result as it is if the file
 * names none. */

/* Replaces the terrain's `field`. */
wold_result terrain_add_sculpt(wold_scene_file *file, const scene_key *terrain_key);
wold_result terrain_load_paint(wold_scene_file *file, const scene_key *terrain_key);
wold_result terrain_load_tint(wold_scene_file *file, const scene_key *terrain_key);
wold_result terrain_load_mask(wold_scene_file *file, const scene_key *owner,
                              const habitat_settings *habitat, wold_mask *mask);

/* Leaves `span` as it is if the key was left out. */
static inline void take_span(float span[2], const double given[2])
{
    if (is_given(given[0]))
        floats_of(span, given, 2);
}

#endif
