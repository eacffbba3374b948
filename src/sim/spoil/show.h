/* What a spoil has put into a scene. */
#ifndef WOLD_SIM_SPOIL_SHOW_H
#define WOLD_SIM_SPOIL_SHOW_H

#include "base/array.h"
#include "sim/spoil/jet.h"
#include "sim/spoil/rubble.h"

#include <wold/particles.h>
#include <wold/spoil.h>

/* The instance of one slot of the lumps or the clods. */
typedef struct shown_piece {
    wold_instance instance;
    uint32_t serial;
    wold_transform transform;
    float wetness; /* of its material */
} shown_piece;

typedef struct shade {
    uint32_t key; /* a colour and a wetness, rounded */
    wold_material material;
} shade;

typedef struct shown {
    wold_scene *scene;
    double ahead_s;  /* the scene's clock, less the spoil's */
    array pieces[2]; /* by wold_piece_kind */
    wold_mesh meshes[2][RUBBLE_SHAPES];
    wold_texture grain[2];
    array shades;
    wold_effect effects[SPRAY_KINDS];
} shown;

#define SHOWN_NOWHERE                                                                              \
    ((shown){.pieces = {ARRAY_OF(shown_piece), ARRAY_OF(shown_piece)}, .shades = ARRAY_OF(shade)})

/* Touches no scene. */
static inline void shown_free(shown *s)
{
    array_free(&s->pieces[WOLD_PIECE_LUMP]);
    array_free(&s->pieces[WOLD_PIECE_CLOD]);
    array_free(&s->shades);
    *s = SHOWN_NOWHERE;
}

/* Water in its pores darkens a soil. This is the rule of features/mud/surface.comp, so that they
 * match. */
static inline dvec3 wetted(dvec3 dry, double wetness)
{
    return dvec3_scale(dry, pow(clamp_double(luminance_of(dry), 0.01, 1), 0.55 * sqrt(wetness)));
}

wold_result show_pieces(wold_spoil *spoil);
void hide_pieces(wold_spoil *spoil);

/* With `anew`, the clock has jumped, and what the emitters were told is void. */
wold_result show_sprays(wold_spoil *spoil, bool anew);
void hide_sprays(wold_spoil *spoil);

wold_result show_marks(wold_spoil *spoil, double time_s);

#endif
