/* What lies and grows where, read from the marks that erosion has left. */
#ifndef DEMO_COVER_H
#define DEMO_COVER_H

#include "../kit/erosion.h"

#include <stdint.h>

typedef enum cover_mask {
    /* Of the ground's layers */
    MASK_LITTER,
    MASK_SOIL,
    MASK_SCREE,
    MASK_ROCK,
    /* Of what is scattered */
    MASK_CONIFERS,
    MASK_BROADLEAVES,
    MASK_FOREST_EDGE,
    MASK_HEDGES,
    MASK_BROOKS,
    MASK_HEATH,
    MASK_PASTURE,
    MASK_ROUGH,
    MASK_COUNT
} cover_mask;

#define HEIGHTS_FILE "land-heights.png"
#define TINT_FILE "land-tint.png"
extern const char *const mask_files[MASK_COUNT];

/* A byte for each point of the land; four, in sRGB, for the tint. */
typedef struct cover {
    uint8_t *masks[MASK_COUNT];
    uint8_t *tint;
} cover;

/* False without memory; free it either way. */
bool cover_decide(const landform *land, cover *decided);
void cover_free(cover *decided);

#endif
