/* One scripted wheel on level soil, and its spoil. Every call asserts that it succeeds. */
#ifndef WOLD_TESTS_SIM_SPOIL_YARD_H
#define WOLD_TESTS_SIM_SPOIL_YARD_H

#include "support/stage.h"

#include <wold/spoil.h>

#define YARD_STEP_S (1.0 / 120)
#define YARD_RADIUS_M 0.55

typedef struct yard {
    wold_soil *soil;
    wold_spoil *spoil;
    wold_contact_desc contact;
    wold_reaction reaction;
    double time_s;
    bool keeps_soil; /* so that it tears nothing out, the spoil is told that it touches nothing */
    wold_piece pieces[4096];
} yard;

/* The wheel is over the origin, and carries 12 kN. `water_y_m` is NaN for none. A null `desc` is
 * the defaults. */
yard *yard_create(wold_soil_kind kind, float wetness, double water_y_m,
                  const wold_spoil_desc *desc);
void yard_destroy(yard *y);

/* Northwards at the first speed, while its tread goes round at the second. */
void yard_drive(yard *y, double speed_m_per_s, double rim_m_per_s, double duration_s);

void yard_add(yard *y, wold_piece_kind kind, stage_point position, float radius_m, float wetness);

/* Into `pieces`. Gives their number. */
uint32_t yard_read(yard *y, wold_piece_kind kind);
uint32_t yard_count(yard *y, wold_piece_kind kind, wold_piece_state state);
wold_spoil_info yard_info(const yard *y);

/* Skips the test if the library has no clods. */
void yard_need_clods(void);

#endif
