/* A spray is a leafy twig, a frond or a bunch of stalks, painted on a card. The card is a kite,
 * with its foot at the middle of the texture's bottom edge and its tip at the top. */
#ifndef DEMO_SPRAYS_H
#define DEMO_SPRAYS_H

#include "../kit/mesh.h"
#include "../paint/canvas.h"

typedef struct card {
    vec3s foot;
    vec3s reach;  /* from the foot to the tip */
    vec3s facing; /* roughly */
    vec3s normal; /* of both faces, so that a mass of cards shades as one body */
    float fold;   /* how far its sides fall back from its midrib, for each metre out */
    float droop;  /* or how far its tip does, as a share of its length */
} card;

/* Draws a card of the pen's surface, which is one of the sprays. */
void spray_card(pen p, card c);

/* Each is the palest that its leaves get; tints turn them green or brown. */
void paint_oak_spray(canvas *target);
void paint_beech_spray(canvas *target);
void paint_birch_spray(canvas *target);
void paint_spruce_spray(canvas *target);
void paint_pine_spray(canvas *target);
void paint_bracken_spray(canvas *target);
void paint_flower_spray(canvas *target);
void paint_tussock_spray(canvas *target);
void paint_seed_spray(canvas *target);

#endif
