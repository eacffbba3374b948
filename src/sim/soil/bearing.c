/* Bekker's pressure over the contact patch, and the lift at which it balances. */
#include "sim/soil/touch.h"

#define HARD_PA_PER_M 5e7F
/* A last step of the lift that is this short, and changes the force by no more than this share,
 * follows the forces' slopes, which saves finding them again. */
#define LINEAR_M 2e-4F
#define LINEAR_SHARE 0.02F
/* A rolling wheel's rear bears fully when it sinks by a rebound in this time, however short the
 * step. */
#define REAR_S (1.0F / 120)
#define DEEPEST_M 5.0F /* that a load is looked for */

/* Soil is elastic up to the pressure that Bekker gives for its sinkage, and yields there. */
static void find_supports(const soil_touch *touch, const soil_probes *restrict probes, float lift_m,
                          soil_supports *restrict found)
{
    const float n = touch->place.material.n;
    const float modulus = touch->modulus;
    const float springy_pa_per_m = touch->springy_pa_per_m;
    const float viscous_pa_per_m = touch->viscous_pa_per_m;
    const float viscous_pa = viscous_pa_per_m * (touch->sinking_m - lift_m);
    const float hard_pa_per_m = soil_min(HARD_PA_PER_M, springy_pa_per_m);
    const float rear_rate = soil_clamp(REAR_S / touch->step_s, 1, 16);
    for (int i = 0; i < SOIL_LANES; i++) {
        const float sinkage_m = soil_max(probes->sinkage_m[i] - lift_m, 1e-6F);
        const float yield_pa = modulus * soil_power(sinkage_m, n);
        const float per_rebound = soil_min(1 / SOIL_REBOUND_M, springy_pa_per_m / yield_pa);
        const float strain = soil_max(probes->overlap_m[i] - lift_m, 0) * per_rebound;
        const float front_m2 = strain > 0 ? probes->front_m2[i] : 0;
        const float rear_m2 = strain > 1 ? probes->rear_m2[i] : 0;
        const float rear = (strain - 1) * rear_rate;
        const float area_m2 = front_m2 * soil_min(strain, 1) + rear_m2 * soil_min(rear, 1);
        const float engaging_m2 =
            (strain < 1 ? front_m2 : 0) + (rear < 1 ? rear_m2 * rear_rate : 0);
        const float pressure_pa = soil_max(yield_pa + viscous_pa, 0);
        const float crush_m = probes->crush_m[i] - lift_m;
        const float hard_n_per_m =
            (crush_m > 0 ? hard_pa_per_m : 0) * (probes->front_m2[i] + probes->rear_m2[i]);
        found->area_m2[i] = area_m2;
        found->strain[i] = strain;
        found->force_n[i] = area_m2 * pressure_pa + hard_n_per_m * crush_m;
        found->rate_n_per_m[i] = area_m2 * (n * yield_pa / sinkage_m + viscous_pa_per_m) +
                                 engaging_m2 * pressure_pa * per_rebound + hard_n_per_m;
        found->elastic_n_per_m[i] = (front_m2 + rear_m2) * yield_pa * per_rebound + hard_n_per_m;
    }
}

static float sum_of(const float lanes[SOIL_LANES])
{
    float sum = 0;
    for (int i = 0; i < SOIL_LANES; i++)
        sum += lanes[i];
    return sum;
}

/* Leaves each group's supports with it. */
SOIL_WIDE static float force_at(const soil_touch *touch, float lift_m, float *rate_n_per_m)
{
    const array *groups = &touch->site.soil->probes;
    float forces_n[SOIL_LANES] = {0};
    float rates_n_per_m[SOIL_LANES] = {0};
    for (uint32_t group = 0; group < groups->count; group++) {
        soil_group *cells = (soil_group *)groups->items + group;
        find_supports(touch, &cells->probes, lift_m, &cells->supports);
        for (int i = 0; i < SOIL_LANES; i++) {
            forces_n[i] += cells->supports.force_n[i];
            rates_n_per_m[i] += cells->supports.rate_n_per_m[i];
        }
    }
    *rate_n_per_m = sum_of(rates_n_per_m);
    return sum_of(forces_n);
}

/* The lift between two bounds at which the soil bears load_n + spring_n_per_m * lift. Newton's
 * method, with bisection wherever that leaves the bounds or stalls. */
static float balance(soil_touch *touch, float load_n, float spring_n_per_m, float low_m,
                     float high_m, float guess_m)
{
    float lift_m = soil_clamp(guess_m, low_m, high_m);
    float last_step_m = INFINITY;
    for (int i = 0;; i++) {
        float rate_n_per_m = 0;
        const float force_n = force_at(touch, lift_m, &rate_n_per_m);
        const float excess_n = force_n - load_n - spring_n_per_m * lift_m;
        *(excess_n > 0 ? &low_m : &high_m) = lift_m;
        float next_m = lift_m + excess_n / (rate_n_per_m + spring_n_per_m);
        if (!(next_m > low_m && next_m < high_m) ||
            (i > 3 && fabsf(next_m - lift_m) > last_step_m / 2)) {
            next_m = (low_m + high_m) / 2;
        } else if (spring_n_per_m > 0 && fabsf(next_m - lift_m) < LINEAR_M &&
                   fabsf(next_m - lift_m) * rate_n_per_m < LINEAR_SHARE * force_n) {
            touch->last_lift_m = next_m - lift_m;
            return next_m;
        }
        last_step_m = fabsf(next_m - lift_m);
        if (fabsf(excess_n) <= 2e-4F * force_n || last_step_m < 1e-8F || i == 60)
            return lift_m;
        lift_m = next_m;
    }
}

static float find_lift(soil_touch *touch)
{
    const wold_contact_desc *contact = touch->contact;
    array *groups = &touch->site.soil->probes;
    const float clear_m = touch->clear_m;
    if (contact->load_n > 0) {
        const float guess_m =
            touch->base_m + touch->shape.drop_m - touch->shape.y_m - touch->memory->sinkage_m;
        return groups->count ? balance(touch, contact->load_n, 0, clear_m - DEEPEST_M, clear_m,
                                       soil_min(guess_m, clear_m - SOIL_REBOUND_M))
                             : 0;
    }
    /* Its spring and damper, by a backward Euler step. They give straight up, so on a slope they
     * are weakened to be as stiff as was asked along the normal. */
    const float upright = (float)(touch->normal.y * touch->normal.y);
    const float damper_n_per_m = upright * contact->damping_n_s_per_m / touch->step_s;
    const float spring_n_per_m = upright * contact->stiffness_n_per_m + damper_n_per_m;
    const float give_m = touch->memory->give_m > 1e-9F ? touch->memory->give_m : 0;
    const float slack_m = damper_n_per_m * give_m / spring_n_per_m;
    if (clear_m > slack_m)
        return balance(touch, -damper_n_per_m * give_m, spring_n_per_m, slack_m, clear_m, give_m);
    groups->count = 0;
    return slack_m;
}

/* What is summed over the patch. All but the first five are weighted by the upward force. */
enum {
    AREA,
    ELASTIC,
    STEEPER_BEHIND,
    STEEPER_AHEAD,
    FORCE,
    AT_U,
    AT_Y,
    AT_V,
    SLOPE,
    SLOPE_AT_U,
    SLOPE_AT_Y,
    SUMS
};

typedef struct tally {
    float sums[SUMS][SOIL_LANES];
    float ends_m[4][SOIL_LANES]; /* the least u, -u, v and -v */
} tally;

SOIL_WIDE static void add_group(const soil_touch *touch, const soil_group *restrict cells,
                                tally *restrict total)
{
    const float base_slope = touch->slope[1];
    const float lift_m = touch->lift_m;
    const float last_lift_m = touch->last_lift_m;
    const soil_probes *probes = &cells->probes;
    for (int i = 0; i < SOIL_LANES; i++) {
        const float force_n =
            soil_max(cells->supports.force_n[i] - cells->supports.rate_n_per_m[i] * last_lift_m, 0);
        const float area_m2 = cells->supports.area_m2[i];
        const float slope = probes->slope_v[i];
        total->sums[AREA][i] += area_m2;
        total->sums[ELASTIC][i] += cells->supports.elastic_n_per_m[i];
        total->sums[STEEPER_BEHIND][i] += area_m2 * soil_max(base_slope - slope, 0);
        total->sums[STEEPER_AHEAD][i] += area_m2 * soil_max(slope - base_slope, 0);
        total->sums[FORCE][i] += force_n;
        total->sums[AT_U][i] += force_n * probes->u_m[i];
        total->sums[AT_Y][i] += force_n * probes->y_m[i];
        total->sums[AT_V][i] += force_n * probes->v_m[i];
        total->sums[SLOPE][i] += force_n * slope;
        total->sums[SLOPE_AT_U][i] += force_n * slope * probes->u_m[i];
        total->sums[SLOPE_AT_Y][i] += force_n * slope * probes->y_m[i];
        const float away_m = probes->overlap_m[i] > lift_m ? 0 : INFINITY;
        total->ends_m[0][i] = soil_min(total->ends_m[0][i], away_m + probes->u_m[i]);
        total->ends_m[1][i] = soil_min(total->ends_m[1][i], away_m - probes->u_m[i]);
        total->ends_m[2][i] = soil_min(total->ends_m[2][i], away_m + probes->v_m[i]);
        total->ends_m[3][i] = soil_min(total->ends_m[3][i], away_m - probes->v_m[i]);
    }
}

void soil_bear(soil_touch *touch)
{
    touch->lift_m = find_lift(touch);
    const array *groups = &touch->site.soil->probes;
    touch->patch = (soil_rectangle){{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    if (!groups->count)
        return;
    tally total = {0};
    for (int i = 0; i < 4 * SOIL_LANES; i++)
        total.ends_m[i / SOIL_LANES][i % SOIL_LANES] = INFINITY;
    for (uint32_t i = 0; i < groups->count; i++)
        add_group(touch, (const soil_group *)groups->items + i, &total);
    for (int i = 0; i < SOIL_LANES; i++) {
        soil_rectangle *patch = &touch->patch;
        patch->u_m[0] = soil_min(patch->u_m[0], total.ends_m[0][i]);
        patch->u_m[1] = soil_max(patch->u_m[1], -total.ends_m[1][i]);
        patch->v_m[0] = soil_min(patch->v_m[0], total.ends_m[2][i]);
        patch->v_m[1] = soil_max(patch->v_m[1], -total.ends_m[3][i]);
    }
    float sums[SUMS];
    for (int i = 0; i < SUMS; i++)
        sums[i] = sum_of(total.sums[i]);

    /* Each cell pushes along (-slope_u, 1, -slope_v). Those are the base's, but along a tread: the
     * push on a tilted face is balanced by that on the next, which is not probed. */
    const float slope_u = touch->slope[0];
    touch->pressure_n = (dvec3){-slope_u * sums[FORCE], sums[FORCE], -sums[SLOPE]};
    touch->pressure_n_m =
        (dvec3){sums[AT_V] + sums[SLOPE_AT_Y], slope_u * sums[AT_V] - sums[SLOPE_AT_U],
                -slope_u * sums[AT_Y] - sums[AT_U]};
    if (sums[FORCE] > 0)
        touch->point_m =
            dvec3_scale((dvec3){sums[AT_U], sums[AT_Y], sums[AT_V]}, 1.0 / sums[FORCE]);
    touch->area_m2 = sums[AREA];
    touch->stiffness_n_per_m = sums[ELASTIC];
    touch->engaged_m2[0] = sums[STEEPER_BEHIND];
    touch->engaged_m2[1] = sums[STEEPER_AHEAD];
}
