/* Trees and shrubs whose crowns are heaps of rounded boughs.
 *
 * The crown comes first: boughs are spread through its outline, and tufts over each bough. A limb
 * then grows to every bough and a branch to every tuft, each from whatever wood is handiest. */
#ifndef DEMO_CROWN_H
#define DEMO_CROWN_H

#include "../kit/mesh.h"

#define MAX_BOUGHS 48

typedef struct tree_form {
    uint32_t seed;
    float height_m, width_m;
    float bare_m;     /* below the crown */
    float widest;     /* where the crown is, as a share of its height */
    float trunk_m;    /* its radius */
    float leader;     /* the share of the height that the trunk reaches */
    float fork_deg;   /* between a limb and what it leaves */
    float crooked;    /* 0..1 */
    int boughs;       /* up to MAX_BOUGHS */
    vec2s bough_m;    /* its radius, and half its height */
    int tufts, cards; /* on a bough, and in a tuft */
    float card_m;
    float rise; /* of the cards: 1 sweeps them up, and -1 hangs them */
    surface bark, leaves;
    vec3s bark_tints[2]; /* low down and high up */
    vec3s leaf_tints[3]; /* as they turn: the top and the outside go first */
} tree_form;

/* Points on the limbs, from which things may hang. */
typedef struct perches {
    vec3s at[MAX_BOUGHS];
    int count;
} perches;

/* It draws from its own seed, so the pen's stream is left alone. */
perches crown_tree(pen p, const tree_form *form);

#endif
