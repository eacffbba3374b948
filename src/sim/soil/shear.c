/* Traction. Janosi and Hanamoto's stress, (c + p tan phi)(1 - exp(-j / K)), is kept as its share s
 * of the limit, which then obeys ds = (1 - s) dj / K. In that form it can also unload, turn and
 * hold a contact still. Rolling brings in fresh soil, which lets s decay. */
#include "sim/soil/touch.h"

#define CRAWL_M_PER_S 0.05F /* slower than this, slip as a ratio means nothing */

/* The share of s that is lost over one length of the patch. With it, steady slip gives exactly the
 * mean of their stress over the patch, 1 - (1 - exp(-x)) / x, where x is j / K at its end. */
static double renewal(double x)
{
    if (x < 1e-3)
        return 2;
    const double unused = -expm1(-x) / x;
    return x * unused / (1 - unused);
}

static dvec3 from_plan(const soil_touch *touch, const float plan[2])
{
    return (dvec3){plan[0], plan[0] * touch->slope[0] + plan[1] * touch->slope[1], plan[1]};
}

/* Returns how fast soil passes through the patch. */
static double find_slip(soil_touch *touch)
{
    const float *given = touch->contact->velocity_m_per_s;
    float plan[2];
    soil_frame_turn(&touch->shape.frame, given[0], given[2], plan);
    const dvec3 velocity = soil_onto_ground(touch, (dvec3){plan[0], given[1], plan[1]});
    const dvec3 axle = {touch->shape.axle[0], touch->shape.axle[1], 0};
    const dvec3 ahead = dvec3_cross(axle, touch->normal);
    const double rolling =
        touch->shape.round ? -touch->contact->spin_rad_per_s * touch->shape.half_m[1] : 0;
    touch->slip_m_per_s = dvec3_subtract(velocity, dvec3_scale(ahead, rolling));

    const double passing = fmax(fabs(rolling), dvec3_length(velocity));
    touch->skid =
        soil_saturate((float)(dvec3_length(touch->slip_m_per_s) / fmax(passing, CRAWL_M_PER_S)));
    if (touch->shape.round) {
        const double forward = dvec3_dot(velocity, ahead);
        const double faster = fabs(rolling) > fabs(forward) ? rolling : forward;
        touch->slip = soil_clamp(
            (float)((rolling - forward) / copysign(fmax(fabs(faster), CRAWL_M_PER_S), faster)), -1,
            1);
    }
    return passing;
}

/* A backward Euler step. Below its last peak s is elastic, so that a shaken contact does not creep.
 * `strain` is the step's slip over K, and `fresh` the step's renewal. */
static dvec3 advance(dvec3 share, float *peak, dvec3 strain, double fresh)
{
    const dvec3 trial = dvec3_add(share, strain);
    const double beyond = dvec3_length(trial) - *peak;
    const double yielded = clamp_double(beyond, 0, dvec3_length(strain));
    dvec3 next = dvec3_scale(trial, 1 / (1 + fresh + yielded));
    const double length = dvec3_length(next);
    if (length > 1)
        next = dvec3_scale(next, 1 / length);
    *peak = (float)fmin(beyond > 0 ? length : *peak / (1 + fresh), 1);
    return next;
}

static void grip(soil_touch *touch, double passing_m_per_s)
{
    const wold_soil_material *soil = &touch->place.material;
    const wold_contact_desc *contact = touch->contact;
    soil_memory *memory = touch->memory;
    const bool sprung = contact->load_n == 0;
    const double modulus_m = soil_max(soil->shear_modulus_m,
                                      sprung ? 2 * touch->grip_n / contact->stiffness_n_per_m : 0);
    /* A tyre that gives lies flat along a chord, which lengthens its patch. */
    const float flat_m = sprung && touch->shape.round
                             ? sqrtf(8 * touch->shape.half_m[1] * soil_max(touch->lift_m, 0))
                             : 0;
    const double length_m =
        soil_max(touch->area_m2 / (2 * touch->shape.half_m[0]) + flat_m, CELL_M);
    const double slip_m_per_s = dvec3_length(touch->slip_m_per_s);
    /* A box drags the soil under it along, where a tread lays itself on new soil, unless it
     * only trembles. */
    const double renewed_m =
        passing_m_per_s * touch->step_s *
        soil_smoothstep(CRAWL_M_PER_S, 4 * CRAWL_M_PER_S, (float)passing_m_per_s);
    const double fresh =
        touch->shape.round && renewed_m > 0
            ? renewal(slip_m_per_s / passing_m_per_s * length_m / modulus_m) * renewed_m / length_m
            : 0;

    float plan[2];
    soil_frame_turn(&touch->shape.frame, memory->shear[0], memory->shear[1], plan);
    const dvec3 before = from_plan(touch, plan);
    const dvec3 after = advance(before, &memory->shear_peak,
                                dvec3_scale(touch->slip_m_per_s, touch->step_s / modulus_m), fresh);
    soil_frame_turn(&touch->shape.frame, (float)after.x, (float)after.z, memory->shear);

    /* Damping acts on the change of s, so it leaves steady slip alone. */
    const double lag_s =
        sprung ? fmin(0.6 * contact->damping_n_s_per_m * modulus_m / touch->grip_n, 0.05) : 0;
    const dvec3 damped =
        dvec3_add(after, dvec3_scale(dvec3_subtract(after, before), lag_s / touch->step_s));
    touch->shear_n = dvec3_scale(damped, -touch->grip_n / fmax(dvec3_length(damped), 1));
    touch->shear_stiffness_n_per_m =
        (float)(touch->grip_n / modulus_m / (1 + fresh + slip_m_per_s * touch->step_s / modulus_m));
    touch->shear_damping_n_s_per_m = touch->shear_stiffness_n_per_m * (float)lag_s;
}

void soil_shear(soil_touch *touch)
{
    const wold_soil_material *soil = &touch->place.material;
    soil_memory *memory = touch->memory;
    const double passing_m_per_s = find_slip(touch);
    touch->bearing_n = (float)fmax(dvec3_dot(touch->pressure_n, touch->normal), 0);
    touch->grip_n = 1000 * soil->cohesion_kpa * touch->area_m2 +
                    touch->bearing_n * tanf((float)radians(soil->friction_deg));
    if (touch->grip_n > 0)
        grip(touch, passing_m_per_s);
    else
        memory->shear[0] = memory->shear[1] = memory->shear_peak = 0;
}
