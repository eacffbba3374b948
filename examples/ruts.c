/* A host with its own physics: one driven wheel rolls from dry loam into a wet patch, and sticks.
 */
#include <wold/soil.h>

#include <stdio.h>

#define STEP_S (1.0 / 240)
#define MASS_KG 1000.0
#define INERTIA_KG_M2 20.0
#define RADIUS_M 0.55

int main(void)
{
    wold_soil_patch_desc wallow = wold_soil_patch_defaults();
    wallow.center_m[1] = -20;
    wallow.wetness = 0.9F;
    wold_soil_desc desc = wold_soil_defaults();
    desc.patches = &wallow;
    desc.patch_count = 1;
    wold_soil *soil = NULL;
    if (wold_soil_create(&desc, &soil) != WOLD_OK)
        return 1; /* the log has said why */

    wold_contact_desc wheel = wold_contact_defaults();
    double *position_m = wheel.transform.position_m;
    position_m[1] = RADIUS_M;
    puts("time s  north m   slip  sinkage m");
    for (int step = 1; step <= 10 * 240; step++) {
        wold_reaction reaction = wold_reaction_defaults();
        if (wold_soil_step(soil, &wheel, 1, STEP_S, &reaction) != WOLD_OK)
            break;

        /* A motor that fades out at 8 rad/s. Rolling north is a negative spin. */
        const double motor_n_m = -3000 * (1 + wheel.spin_rad_per_s / 8);
        wheel.spin_rad_per_s +=
            (float)((motor_n_m + reaction.torque_n_m[0]) / INERTIA_KG_M2 * STEP_S);
        for (int axis = 1; axis < 3; axis++) {
            const double gravity = axis == 1 ? -9.81 : 0;
            wheel.velocity_m_per_s[axis] +=
                (float)((reaction.force_n[axis] / MASS_KG + gravity) * STEP_S);
            position_m[axis] += wheel.velocity_m_per_s[axis] * STEP_S;
        }
        if (step % 240 == 0)
            printf("%6d %8.2f %6.2f %10.3f\n", step / 240, -position_m[2], reaction.slip,
                   reaction.sinkage_m);
    }
    wold_soil_destroy(soil);
    return 0;
}
