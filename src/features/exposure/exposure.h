/* Exposure. It lives on the device, as an Exposure, so metering never makes the CPU wait. */
#ifndef WOLD_FEATURES_EXPOSURE_EXPOSURE_H
#define WOLD_FEATURES_EXPOSURE_EXPOSURE_H

#include "shading/lighting.h"

/* The cd/m² that are shown as white. */
double exposure_white_nits(double ev100);

/* How bright unlit white is under metering. It cannot follow the exposure, which would feed back.
 */
float exposure_unlit_nits(const wold_scene *scene);

/* The view's Exposure. If `manual` is not null, it is set to that. Otherwise it starts from a guess
 * that the scene's lights give, and again whenever `epoch`, which is not 0, changes. */
graph_resource *exposure_begin(const shot *s, uint64_t epoch, const wold_exposure_desc *manual);

/* Meters `color`, and sets the pre-exposure under which the same picture best fits half floats.
 * It takes this many rounds, since the first may find the picture all black or all clipped. */
enum {
    EXPOSURE_FITTING_ROUNDS = 2
};
void exposure_fit_range(const shot *s, graph_resource *exposure, graph_resource *color,
                        const wold_exposure_desc *desc, uint32_t round);

/* Meters `color`, and moves the exposure of this frame and the next towards what it calls for.
 * A held exposure goes straight to its own reading. */
void exposure_adapt(const shot *s, graph_resource *exposure, graph_resource *color,
                    const wold_exposure_desc *desc, uint32_t frames_in_epoch, float elapsed_s);

#endif
