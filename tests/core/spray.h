/* Writes effects, and finds their particles again in pictures. */
#ifndef WOLD_TESTS_CORE_SPRAY_H
#define WOLD_TESTS_CORE_SPRAY_H

#include "diorama.h"

#define EARTH_M_PER_S2 9.80665

typedef struct spray {
    wold_particle_command commands[48];
    wold_particle_look looks[WOLD_MAX_PARTICLE_GROUPS + 1];
    uint32_t count, group_count;
} spray;

wold_particle_command *spray_add(spray *p, wold_particle_op op);

/* Starts a group, with a rate or a burst or neither, and gives its look. That is not soft. */
wold_particle_look *spray_emit(spray *p, double rate_per_s, uint32_t count, double life_s,
                               double size_m);

void spray_set(spray *p, wold_particle_attribute attribute, dvec3 value);
void spray_set_one(spray *p, wold_particle_attribute attribute, double value);
void spray_spread(spray *p, wold_particle_attribute attribute, wold_particle_spread how, dvec3 by);

/* Makes the group add light and hide nothing. */
void spray_glow(spray *p, dvec3 nits);

wold_effect_desc spray_desc(const spray *p);

/* With a new effect, for the caller to alter and start. */
wold_emitter_desc spray_emitter(diorama *d, const spray *p, dvec3 position);
wold_emitter spray_start(diorama *d, const wold_emitter_desc *desc);
wold_emitter spray_place(diorama *d, const spray *p, dvec3 position);

/* Orthographic, northwards, on a square picture. */
void spray_look_north(diorama *d, dvec3 middle, double height_m, uint32_t side_px);

/* A still, or one more live frame. */
stage_frame spray_draw(diorama *d, double time_s, frame_kind kind);

/* The light of one channel in an orthographic picture: its sum in cd, and the mean and variance of
 * its place. */
typedef struct blot {
    double light_cd;
    dvec3 middle, variance;
} blot;

blot spray_measure(const diorama *d, const stage_frame *frame, int channel);
blot spray_find(diorama *d, double time_s, frame_kind kind, int channel);

/* That a dot sends, for 1 cd/m² in its middle. */
double dot_cd(double size_m);

#endif
