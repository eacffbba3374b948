#include "driver.h"

#include <math.h>

#define STEERING_PER_S 1.6

/* Slower than this, a vehicle counts as standing. */
#define CRAWL_M_PER_S 0.5

/* Beyond this speed the lock falls with its square, which keeps the pull to the side the same. */
#define FULL_LOCK_M_PER_S 6.0

/* Returns the mean over the step, so that a slow frame turns no further than many quick ones. */
static double turn_wheel(driver *d, double wanted, double step_s)
{
    const double way = wanted - d->steering, reach = STEERING_PER_S * step_s;
    const double turned = copysign(fmin(fabs(way), reach), way);
    d->steering += turned;
    return reach > 0 ? d->steering - turned * fabs(turned) / (2 * reach) : d->steering;
}

wold_controls_desc driver_step(driver *d, const intent *wish, double speed_m_per_s, double step_s)
{
    wold_controls_desc controls = wold_controls_defaults();
    const double lock = FULL_LOCK_M_PER_S / fmax(fabs(speed_m_per_s), FULL_LOCK_M_PER_S);
    controls.steering = (float)(lock * lock * turn_wheel(d, wish->steering, step_s));
    controls.differential_lock = d->locks_differentials;
    const bool stands = fabs(speed_m_per_s) < CRAWL_M_PER_S;
    if (wish->pulls_handbrake || (stands && wish->pedal == 0))
        controls.brake = 1;
    else if (!stands && wish->pedal * speed_m_per_s < 0)
        controls.brake = fabsf(wish->pedal);
    else
        controls.throttle = wish->pedal;
    return controls;
}
