/* A channel's value at one time, by the formulas in appendix C of the glTF 2.0 specification. */
#ifndef WOLD_IO_GLTF_SAMPLE_H
#define WOLD_IO_GLTF_SAMPLE_H

#include "io/gltf/rig.h"

/* Where a time lies among a channel's keys. Channels with the same times can share one. */
typedef struct gltf_cursor {
    uint32_t key;    /* the last at or before it, or else the first */
    double fraction; /* of the way to the next key; 0 beyond either end */
    double span_s;   /* between the two */
} gltf_cursor;

gltf_cursor gltf_seek(const gltf_rig *rig, const gltf_channel *channel, double time_s);

/* One component of a translation, a scale or the morph weights. */
double gltf_sample_number(const gltf_rig *rig, const gltf_channel *channel, const gltf_cursor *at,
                          uint32_t component);

/* A unit quaternion. */
void gltf_sample_rotation(const gltf_rig *rig, const gltf_channel *channel, const gltf_cursor *at,
                          double rotation[4]);

#endif
