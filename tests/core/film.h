/* Reads a finished picture back as linear light, for tests of the lens. It goes through HDR10 with
 * no curve and no dither, which keeps values up to 100 times white to about 0.02%. */
#ifndef WOLD_TESTS_CORE_FILM_H
#define WOLD_TESTS_CORE_FILM_H

#include "support/stage.h"

enum {
    FILM_WIDTH = 160,
    FILM_HEIGHT = 96
};

/* Rec.709, where 1 is white and 1 cd/m². */
typedef struct film {
    float at[FILM_HEIGHT][FILM_WIDTH][3];
} film;

/* Sets the stage's size and exposure, and gives settings under which the lens does nothing. */
wold_post_desc film_load(stage *s);

/* `samples` is 0 for a live frame. A frame takes 1/60 s. */
void film_shoot(stage *s, const wold_post_desc *post, uint32_t samples, film *shot);

/* A square that glows grey and faces +Z. */
wold_instance film_card(stage *s, stage_point center, float side_m, float nits);
void film_move_card(stage *s, wold_instance card, stage_point center);

/* One channel's sum, and the mean and variance of its place, in pixels. */
typedef struct film_blot {
    double light, x, y, x_variance, y_variance;
} film_blot;

film_blot film_measure(const film *shot, int channel);

/* The greatest, over the columns from `first_x` to before `end_x`. */
double film_difference(const film *a, const film *b, int first_x, int end_x);

/* Whether the last frame had a pass whose name starts so. */
bool film_had_pass(stage *s, const char *prefix);

#endif
