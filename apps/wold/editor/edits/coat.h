/* What one stroke does to one of the images that span the terrain. */
#ifndef WOLD_EDITOR_COAT_H
#define WOLD_EDITOR_COAT_H

#include "editor/edits/dab.h"

typedef enum coat_channels {
    COAT_GREY,
    COAT_COLOR,
    COAT_GREEN, /* of a mask that shares its image */
    COAT_BLUE,
    COAT_ALPHA
} coat_channels;

typedef struct coat {
    char key[DOCUMENT_KEY_BYTES];
    const char *role;
    coat_channels channels;
    uint8_t goal[3]; /* a mask has only the first */
    lattice texels;
    struct wet_texel *wet;
    struct stain *stain;
} coat;

/* Those of a new image. */
lattice coat_suitable_texels(const wold_heightfield_info *grid);

/* Inside an edit: states a new image of one grey. */
bool coat_put_blank(document *doc, const wold_heightfield_info *grid, const char *key,
                    const char *role, uint8_t grey);

/* Inside an edit, with all up to `goal` filled and an image stated. It enlarges one that is far too
 * coarse. */
bool coat_begin(document *doc, const wold_heightfield_info *grid, coat *c);

/* Makes a colour's coat stand for the mask that `followed` paints: where that is full, the image is
 * multiplied by `color`. So taking the mask away brings back what was there. Call it before the
 * first dab. */
bool coat_follow(document *doc, coat *c, const coat *followed, const uint8_t color[3]);

/* Sets `has_changed` if a texel does. */
bool coat_dab(document *doc, coat *c, const dab *touch, bool *has_changed);

void coat_free(coat *c);

#endif
