/* Rain and frost at work on a grid of heights. */
#ifndef DEMO_EROSION_H
#define DEMO_EROSION_H

#include "grid.h"

/* All four grids have the same size. */
typedef struct landform {
    grid heights_m;
    grid drained_m2; /* the area whose rain runs through each point */
    grid silt_m;     /* what the streams have left there, or taken if it is negative */
    grid rubble_m;   /* what has fallen there, or broken off if it is negative */
} landform;

/* What happens in each of `steps`. */
typedef struct weather {
    int steps;
    float incision;     /* K in the stream power law: a step cuts K * sqrt(area) * slope */
    float deposition;   /* the share of the mean erosion upstream that settles */
    float talus;        /* the steepest slope that stands, as rise over run */
    float creep;        /* how far each point moves to the mean of its neighbours, 0..1 */
    const grid *uplift; /* in metres; it may have any size, or be null */
} weather;

/* Level, and at 0. Each function here returns false without memory; free the land either way. */
bool landform_create(landform *land, int size, float cell_m);
void landform_free(landform *land);

/* Halves the cells, so that the next erosion cuts finer gullies into the last one's slopes. */
bool landform_refine(landform *land);

/* Water leaves over the edges, which keep their heights. */
bool erode(landform *land, const weather *w);

#endif
