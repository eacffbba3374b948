/* Trees: single ones that are baked with the village, and prototypes that the woods copy. */
#ifndef DEMO_TREE_H
#define DEMO_TREE_H

#include "style.h"

typedef struct broadleaf {
    float height;
    float bare_share; /* of the trunk, below its first limb */
    float limb_share; /* a limb's length, over the trunk's */
    float splay;      /* how far low limbs reach out, for each metre that they rise */
    sprig leaves;
    float card_m; /* the size of one cluster of leaves */
    int cards_a_twig;
    world *festive; /* if not null, lanterns hang from the limbs and light this world */
    bool distant;   /* fewer branches, and twigs that are only their leaves */
} broadleaf;

/* A trunk, limbs, branches and twigs. */
void tree_broadleaf(pen p, const broadleaf *kind);

/* Three species, each at three distances. */
enum {
    TREE_SPECIES = 3,
    TREE_DISTANCES = 3,
    TREE_PROTOTYPES = TREE_SPECIES * TREE_DISTANCES
};

/* Fills the world's first prototypes. Number `distance * TREE_SPECIES + species` is simpler
 * the greater `distance` is. Species 0 is a broadleaf; the others are firs. */
void tree_prototypes(world *w);

#endif
