/* A test bench for soil: one contact, moved as it is told. Every call asserts that it succeeds. */
#ifndef WOLD_TESTS_SIM_SOIL_RIG_H
#define WOLD_TESTS_SIM_SOIL_RIG_H

#include <wold/soil.h>

#include "support/stage.h"

#define RIG_STEP_S (1.0 / 120)
#define RIG_RADIUS_M 0.55
#define RIG_WIDTH_M 0.4

typedef struct soil_rig {
    wold_soil *soil;
    wold_soil_material material;
    wold_contact_desc contact;
    wold_reaction reaction;
} soil_rig;

/* A wheel over the origin that heads north. */
soil_rig soil_rig_on(wold_soil_desc desc, float load_n);
soil_rig soil_rig_of(wold_soil_kind kind, float load_n);
void soil_rig_make_box(soil_rig *rig, float width_m, float height_m, float length_m);

/* Puts it down afresh, turned left of north. */
void soil_rig_place(soil_rig *rig, double x_m, double z_m, float turn_deg);
void soil_rig_set_speed(soil_rig *rig, double speed_m_per_s, double slip);

/* Each moves it by its velocity first. */
void soil_rig_step(soil_rig *rig, int steps);
void soil_rig_roll(soil_rig *rig, double distance_m, double speed_m_per_s, double slip);

/* Without the contact. */
void soil_rig_rest(soil_rig *rig, double time_s);

wold_soil_sample soil_rig_sample(const soil_rig *rig, double x_m, double z_m);
double soil_rig_depth(const soil_rig *rig, double x_m, double z_m);
wold_soil_info soil_rig_info(const soil_rig *rig);

/* A plane 256 m across that rises by so much towards +X and +Z. */
wold_heightfield *soil_rig_slope(float rise_x, float rise_z);
wold_heightfield *soil_rig_hills(void);

typedef struct soil_bytes {
    uint8_t *bytes;
    size_t size;
} soil_bytes;

soil_bytes soil_rig_save(const soil_rig *rig);
void soil_rig_assert_same(const soil_rig *first, const soil_rig *second);

#endif
