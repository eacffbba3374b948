/* Eroded hills as a pure function of the vertex. */
#ifndef WOLD_HEIGHTFIELD_FRACTAL_H
#define WOLD_HEIGHTFIELD_FRACTAL_H

#include <wold/heightfield.h>

enum {
    MOST_OCTAVES = 13
};

/* A square lattice, turned and moved at random. */
typedef struct octave {
    /* A vertex's place along each of its axes, in fixed point. It wraps. */
    uint64_t origin[2], per_column[2], per_row[2];
    float cosine, sine;
    float height;    /* in units of the first octave's */
    float frequency; /* likewise */
    uint32_t seed;
} octave;

typedef struct fractal {
    octave octaves[MOST_OCTAVES];
    uint32_t octave_count;
    float low_m, high_m, ridges;
} fractal;

void fractal_prepare(fractal *hills, const wold_fractal_desc *desc,
                     const wold_heightfield_info *grid);
void fractal_read(const fractal *hills, const wold_height_window *window, float *heights_m);

#endif
