/* The recent past of each wheel that has sprayed. A particle follows from the keys around its
 * birth, so a scene that is given them late shows the same as one that was given them as they came.
 */
#ifndef WOLD_SIM_SPOIL_SPRAYS_H
#define WOLD_SIM_SPOIL_SPRAYS_H

#include "base/array.h"
#include "sim/spoil/jet.h"
#include "sim/spoil/marks.h"

#include <wold/particles.h>

enum {
    SPRAY_KEYS_PER_S = 60,
    SPRAY_KEYS = 256, /* which outlasts the particles */
    MOST_SPRAYS = 256
};

typedef struct spray_key {
    double time_s;
    stance place; /* of the wheel */
    launch launches[SPRAY_KINDS];
    float flows[SPRAY_KINDS];
    float width_m;
    bool jumps; /* the wheel was put somewhere else */
} spray_key;

typedef struct spray {
    uint32_t wheel_id, wheel_hint;
    uint32_t quiet_keys[SPRAY_KINDS]; /* since each last flowed, up to SPRAY_KEYS */
    dvec3 color;
    double wetness;
    tally keyed;
    spray_key keys[SPRAY_KEYS];
    wold_emitter emitters[SPRAY_KINDS]; /* that show it */
} spray;

/* `sprays` holds them. One that has been quiet for all its keys is given to the next wheel that
 * needs one. False if there is no memory. */
bool sprays_step(array *sprays, const movers *m, const marks *clock, chance *dice);

#endif
