/* The horse's blanket, saddle, stirrups, bridle and reins. */
#ifndef DEMO_TACK_H
#define DEMO_TACK_H

#include "horse.h"

/* Fits them to the horse's `body`, and to the hands and feet of its rider, who is built first. */
void tack_build(rig *r, pen p, const clay *body);

#endif
