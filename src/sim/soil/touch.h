/* One contact in one step. Its stages run in the order of the functions here. Vectors are along u,
 * up and along v, or only along u and v; since v is ahead, those axes are left-handed. */
#ifndef WOLD_SIM_SOIL_TOUCH_H
#define WOLD_SIM_SOIL_TOUCH_H

#include "base/maths.h"
#include "sim/soil/shape.h"

/* By how much pressed soil springs back. It is what spreads a change of load over a whole cell's
 * travel, so that the grid is not felt. */
#define SOIL_REBOUND_M 0.003F

/* Cells that may bear the contact. Depths are of its underside, before that is lifted. */
typedef struct soil_probes {
    float u_m[SOIL_LANES], v_m[SOIL_LANES], y_m[SOIL_LANES];
    float overlap_m[SOIL_LANES]; /* below the cell's top */
    float sinkage_m[SOIL_LANES]; /* below its level */
    float crush_m[SOIL_LANES];   /* below the hard bottom */
    float slope_v[SOIL_LANES];
    /* The part that bears, and the part that a rolling wheel has left, which does not spring back
     * against it. */
    float front_m2[SOIL_LANES], rear_m2[SOIL_LANES];
    float cover[SOIL_LANES];
} soil_probes;

/* The forces on a group's cells at one lift. */
typedef struct soil_supports {
    float force_n[SOIL_LANES];
    float rate_n_per_m[SOIL_LANES];    /* as it sinks on */
    float elastic_n_per_m[SOIL_LANES]; /* as it rises */
    float area_m2[SOIL_LANES];         /* that is engaged */
    float strain[SOIL_LANES]; /* the overlap as a share of the rebound: past 1, it yields */
} soil_supports;

typedef struct soil_group {
    soil_probes probes;
    soil_supports supports;
} soil_group;

/* Cells next to the outline, which the contact may have to push away. */
typedef struct soil_walls {
    /* Of its top and its level, above the underside. */
    float height_m[SOIL_LANES], sinkage_m[SOIL_LANES];
    float length_m[SOIL_LANES];
    uint32_t side[SOIL_LANES]; /* -u, +u, -v or +v */
} soil_walls;

/* One cell's claim on a heap. */
typedef struct soil_share {
    int i, j;
    float weight;
} soil_share;

typedef struct soil_touch {
    const wold_contact_desc *contact;
    soil_memory *memory;
    float step_s;
    soil_site site;
    soil_shape shape;
    soil_place place;
    float modulus;          /* k_c / b + k_phi, in N and m */
    float springy_pa_per_m; /* the most that a cell's pressure rises by */
    float base_m;           /* under its frame */
    float slope[2];         /* of the base */
    dvec3 normal;
    float tangent_v_m;      /* where a wheel's tread is parallel to the base */
    float sinking_m;        /* since the last step, before it is lifted */
    float viscous_pa_per_m; /* of that */
    float travel_m[3];      /* since the last step */

    /* From soil_probe(). */
    float clear_m; /* the lift at which it would touch nothing */
    uint32_t wall_count;

    /* From soil_bear(). */
    float lift_m;
    float last_lift_m;              /* the part of it that came after the supports were found */
    dvec3 pressure_n, pressure_n_m; /* the torque is about the frame */
    dvec3 point_m;
    float area_m2, stiffness_n_per_m;
    soil_rectangle patch; /* around the cells that bear */
    float engaged_m2[2];  /* of the tread that bears, seen from behind and from ahead */

    /* From soil_shear(). */
    dvec3 shear_n, bulldozing_n, slip_m_per_s;
    float bearing_n, grip_n, shear_stiffness_n_per_m, shear_damping_n_s_per_m;
    float slip, skid; /* along it, as wold_reaction has it; and in any direction, from 0 to 1 */

    /* From soil_imprint(). */
    float pressed_m3[2]; /* towards -u and +u */
    float dug_m3;
} soil_touch;

/* Runs them all for a contact that has been checked. `last` is null if it is new. */
void soil_touch_ground(wold_soil *soil, const wold_contact_desc *contact, const soil_memory *last,
                       float step_s, soil_memory *memory, wold_reaction *reaction);

/* Lists the cells under it and beside it. */
void soil_probe(soil_touch *touch);

/* Lifts the shape to where the soil carries its load or its spring, and sums the pressures. */
void soil_bear(soil_touch *touch);

void soil_shear(soil_touch *touch);
void soil_bulldoze(soil_touch *touch);

/* Presses the shape in along its path, and leaves its track. Unless it is `whole`, a box may leave
 * the marks on cells that do not yield for a later step. */
void soil_imprint(soil_touch *touch, bool whole);

/* Whether soil_heap() will lay what has gathered, in this step. */
bool soil_heap_is_due(const soil_touch *touch);

/* Lays what was pressed out as berms, and throws what was dug: not in every step, but always when
 * the contact has just landed or left. */
void soil_heap(soil_touch *touch, bool at_once);

#define SOIL_HEAP_REACH_M 2.2F /* beyond the outline */

static inline dvec3 soil_onto_ground(const soil_touch *touch, dvec3 vector)
{
    return dvec3_subtract(vector, dvec3_scale(touch->normal, dvec3_dot(vector, touch->normal)));
}

/* Bekker's. */
static inline float soil_pressure_pa(const soil_touch *touch, float sinkage_m)
{
    return touch->modulus * soil_power(soil_max(sinkage_m, 1e-6F), touch->place.material.n);
}

static inline float soil_rebound_m(const soil_touch *touch, float pressure_pa)
{
    return soil_max(SOIL_REBOUND_M, pressure_pa / touch->springy_pa_per_m);
}

#endif
