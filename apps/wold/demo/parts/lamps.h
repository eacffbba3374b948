/* Lanterns and candles, and what they hang from. Each adds its light to the world. */
#ifndef DEMO_LAMPS_H
#define DEMO_LAMPS_H

#include "style.h"

/* Black iron, too fine to matter in the bake. */
pen pen_wrought(pen p);

/* The models that sway. Each has its hook at the origin and its flame at y = -1. */
void lamp_iron_lantern(pen p);
void lamp_amber_lantern(pen p);
void lamp_red_lantern(pen p);

/* A lantern hooked at the origin. */
void lamp_hung(pen p, world *w, lamp_kind kind);

void lamp_on_chain(pen p, world *w, float chain_m);

/* A scrolled iron arm that reaches `reach_m` along +z from a wall. */
void iron_bracket(pen p, float reach_m);
void lamp_on_bracket(pen p, world *w);

/* A post on a stone foot, with its arm towards +z. */
void lamp_on_post(pen p, world *w);

/* A rope of paper lanterns and pennants. */
void lamp_string(pen p, world *w, vec3s from, vec3s to, float sag_m);

/* These two stand on y = 0. */
void lamp_standing(pen p, world *w);
void lamp_candle(pen p, world *w);

#endif
