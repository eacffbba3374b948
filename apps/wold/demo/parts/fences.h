/* Fences, which run along x from the origin. */
#ifndef DEMO_FENCES_H
#define DEMO_FENCES_H

#include "style.h"

/* Iron bars between stone piers, on a low wall. */
void fence_railing(pen p, float length_m);

/* A grid of oak bars in the XY plane, with spikes along its foot. */
void fence_portcullis(pen p, vec2s size);

/* Split stakes on two rails. */
void fence_palings(pen p, float length_m);

#endif
