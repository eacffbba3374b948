/* The larger furniture of the square. Each has its own light. */
#ifndef DEMO_MARKET_H
#define DEMO_MARKET_H

#include "style.h"

void market_well(pen p, const style *s);

/* A counter of produce under a striped awning, open towards +z. */
void market_stall(pen p, world *w, vec3s stripe);

/* A table with benches, jugs and a candle. */
void market_table(pen p, world *w);

#endif
