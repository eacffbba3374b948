/* Takes a contact from the world into its own frame, through each stage, and back. */
#include "sim/soil/touch.h"

#define LONGEST_SWEEP_M 8.0
/* Without it, a fast wheel would bounce for ever on soil that is fresh in every step. */
#define DAMPING_PA_S_PER_M 2e4F

/* Bilinear, as it is drawn. NaN beside a hole. */
static float height_at(const soil_touch *touch, float u_m, float v_m, bool deformed)
{
    const soil_frame *frame = &touch->shape.frame;
    float offset_m[2];
    soil_frame_turn(frame, u_m, v_m, offset_m);
    const float x = (frame->x_m + offset_m[0]) / CELL_M;
    const float z = (frame->z_m + offset_m[1]) / CELL_M;
    const int i = (int)x;
    const int j = (int)z;
    float y_m[4];
    for (int k = 0; k < 4; k++) {
        const soil_slot *slot = soil_site_slot(&touch->site, i + k % 2, j + k / 2);
        const unsigned index = soil_index_in_tile(i + k % 2, j + k / 2);
        y_m[k] = slot->base_y_m + slot->base->heights_m[index] +
                 (deformed ? (float)soil_slot_cells(slot)->height[index] * UNIT_M : 0);
    }
    return soil_mix(soil_mix(y_m[0], y_m[1], x - (float)i), soil_mix(y_m[2], y_m[3], x - (float)i),
                    z - (float)j);
}

/* Over about a wheel's length, so that it turns smoothly from one triangle to the next. */
static void find_slope(soil_touch *touch)
{
    const float reach_m = 0.25F;
    for (int axis = 0; axis < 2 && touch->site.soil->ground.heightfield; axis++) {
        const float u_m = axis ? 0 : reach_m;
        const float v_m = axis ? reach_m : 0;
        const float rise_m =
            height_at(touch, u_m, v_m, false) - height_at(touch, -u_m, -v_m, false);
        touch->slope[axis] = isnan(rise_m) ? 0 : rise_m / (2 * reach_m);
    }
    touch->normal = dvec3_unit((dvec3){-touch->slope[0], 1, -touch->slope[1]});
    if (touch->shape.round)
        touch->tangent_v_m =
            touch->shape.half_m[1] * touch->slope[1] / sqrtf(1 + touch->slope[1] * touch->slope[1]);
}

/* One that has moved much further than its speed explains was put there, and has cut no rut. */
static bool has_jumped(const wold_contact_desc *contact, const soil_memory *last, float step_s)
{
    const double *position_m = contact->transform.position_m;
    const double x_m = position_m[0] - last->position_m[0];
    const double z_m = position_m[2] - last->position_m[2];
    const double most_m =
        0.5 + 2 * step_s * dvec3_length(dvec3_of_floats(contact->velocity_m_per_s));
    return sqrt(x_m * x_m + z_m * z_m) > fmin(most_m, LONGEST_SWEEP_M);
}

/* Heights count from the base under it, or from itself over a hole. Returns false there. */
static bool open_site(wold_soil *soil, soil_touch *touch)
{
    const double *position_m = touch->contact->transform.position_m;
    soil_shape *shape = &touch->shape;
    const double center_m[3] = {position_m[0] + shape->frame.x_m, 0,
                                position_m[2] + shape->frame.z_m};
    const float reach_m = shape->reach_m[0] + shape->reach_m[1] + fabsf(touch->travel_m[0]) +
                          fabsf(touch->travel_m[2]) + SOIL_HEAP_REACH_M;
    soil_site *site = &touch->site;
    *site = soil_site_open(soil, center_m, reach_m);
    shape->frame.x_m = (float)(center_m[0] - site->origin_m[0]);
    shape->frame.z_m = (float)(center_m[2] - site->origin_m[2]);
    const int middle = site->tiles / 2;
    const double near_y_m = soil_base_of(soil, site->tile_x + middle, site->tile_z + middle)->y_m;
    site->origin_m[1] = isnan(near_y_m) ? position_m[1] : near_y_m;
    const float base_m = height_at(touch, 0, 0, false);
    touch->base_m = isnan(base_m) ? 0 : base_m;
    /* A load finds its own height, and the one that it was given may be far off. */
    shape->y_m +=
        touch->contact->load_n > 0 ? touch->base_m : (float)(position_m[1] - site->origin_m[1]);
    touch->place =
        soil_place_at(&soil->ground, center_m[0], center_m[2], site->origin_m[1] + touch->base_m);
    return !isnan(base_m);
}

static void find_moduli(soil_touch *touch)
{
    const wold_soil_material *soil = &touch->place.material;
    const float *half_m = touch->shape.half_m;
    const float width_m = 2 * (touch->shape.round ? half_m[0] : soil_min(half_m[0], half_m[1]));
    touch->modulus = 1000 * (soil->k_c / width_m + soil->k_phi);
    /* A spring at its centre would leave a box as stiff as the soil against tilting. */
    touch->springy_pa_per_m = touch->shape.round || touch->contact->load_n > 0
                                  ? INFINITY
                                  : touch->contact->stiffness_n_per_m / (half_m[0] * half_m[1]);
}

static void to_world(const soil_touch *touch, dvec3 vector, float world[3])
{
    float plan[2];
    soil_frame_turn(&touch->shape.frame, (float)vector.x, (float)vector.z, plan);
    world[0] = plan[0];
    world[1] = (float)vector.y;
    world[2] = plan[1];
}

static dvec3 torque_of(const soil_touch *touch)
{
    const soil_shape *shape = &touch->shape;
    if (shape->round) {
        /* Pressure on a tread points at the axle, and so does the soil that it pushes. */
        const dvec3 axle = {shape->axle[0], shape->axle[1], 0};
        const dvec3 arm_m = dvec3_scale(touch->normal, -shape->half_m[1]);
        const dvec3 other = dvec3_add(touch->pressure_n_m, dvec3_cross(touch->bulldozing_n, arm_m));
        return dvec3_add(dvec3_subtract(other, dvec3_scale(axle, dvec3_dot(other, axle))),
                         dvec3_cross(touch->shear_n, arm_m));
    }
    const dvec3 center_m = dvec3_of_floats(shape->center_m);
    const dvec3 drag_n = dvec3_add(touch->shear_n, touch->bulldozing_n);
    return dvec3_add(dvec3_add(touch->pressure_n_m, dvec3_cross(center_m, touch->pressure_n)),
                     dvec3_cross(drag_n, dvec3_subtract(touch->point_m, center_m)));
}

static void report_forces(const soil_touch *touch, wold_reaction *reaction)
{
    const wold_contact_desc *contact = touch->contact;
    const dvec3 pushed_n = dvec3_add(touch->pressure_n, touch->bulldozing_n);
    to_world(touch, dvec3_add(pushed_n, touch->shear_n), reaction->force_n);
    to_world(touch, torque_of(touch), reaction->torque_n_m);
    to_world(touch, touch->shear_n, reaction->shear_n);
    to_world(touch, touch->normal, reaction->normal);
    reaction->bearing_n = touch->bearing_n;
    reaction->resistance_n = (float)dvec3_length(dvec3_cross(pushed_n, touch->normal));
    reaction->grip_n = touch->grip_n;
    reaction->shear_stiffness_n_per_m = touch->shear_stiffness_n_per_m;
    reaction->shear_damping_n_s_per_m = touch->shear_damping_n_s_per_m;
    reaction->stiffness_n_per_m = touch->stiffness_n_per_m;
    if (contact->load_n == 0) {
        const float own =
            touch->stiffness_n_per_m / (touch->stiffness_n_per_m + contact->stiffness_n_per_m);
        reaction->stiffness_n_per_m = own * contact->stiffness_n_per_m;
        reaction->damping_n_s_per_m = own * own * contact->damping_n_s_per_m;
        reaction->give_m = touch->lift_m;
    }
}

static void report_place(const soil_touch *touch, bool grounded, wold_reaction *reaction)
{
    const soil_site *site = &touch->site;
    float point_m[3];
    to_world(touch, touch->point_m, point_m);
    point_m[1] += touch->shape.y_m;
    if (touch->area_m2 <= 0)
        point_m[1] =
            grounded ? height_at(touch, 0, 0, true) : touch->shape.y_m - touch->shape.drop_m;
    reaction->point_m[0] = site->origin_m[0] + touch->shape.frame.x_m + point_m[0];
    reaction->point_m[1] = site->origin_m[1] + point_m[1];
    reaction->point_m[2] = site->origin_m[2] + touch->shape.frame.z_m + point_m[2];

    reaction->wetness = touch->place.wetness;
    memcpy(reaction->color, touch->place.material.color, sizeof reaction->color);
    const double table_y_m = soil_water_table_y(
        site->origin_m[1] + touch->base_m, touch->place.wetness,
        sqrtf(touch->slope[0] * touch->slope[0] + touch->slope[1] * touch->slope[1]));
    if (grounded)
        reaction->water_depth_m =
            (float)fmax(fmax(table_y_m, touch->place.pond_y_m) - reaction->point_m[1], 0);
}

/* Of the point that is furthest below the base's plane, measured straight down. */
static float sinkage_of(const soil_touch *touch)
{
    const soil_shape *shape = &touch->shape;
    const dvec3 first = {shape->axle[0], shape->axle[1], 0};
    const double tilt = dvec3_dot(first, touch->normal);
    const double second = shape->round
                              ? sqrt(fmax(1 - tilt * tilt, 0))
                              : fabs(dvec3_dot(dvec3_of_floats(shape->edge), touch->normal));
    const double drop_m =
        (shape->half_m[0] * fabs(tilt) + shape->half_m[1] * second) / touch->normal.y;
    return touch->base_m - shape->y_m + (float)drop_m;
}

/* One that has dropped into a hole and gone past its rim is under the ground, which would otherwise
 * throw it out. It stays so until it comes up again. */
static bool is_underground(const soil_touch *touch, bool grounded)
{
    const float deep_m = touch->place.material.depth_m + touch->contact->size_m[1];
    return touch->contact->load_n == 0 && !touch->memory->touching && touch->clear_m > deep_m &&
           (!grounded || touch->memory->sinkage_m > deep_m);
}

void soil_touch_ground(wold_soil *soil, const wold_contact_desc *contact, const soil_memory *last,
                       float step_s, soil_memory *memory, wold_reaction *reaction)
{
    const double *position_m = contact->transform.position_m;
    const bool moved = last && !has_jumped(contact, last, step_s);
    *memory = moved ? *last : (soil_memory){.id = contact->id};
    soil_touch touch = {
        .contact = contact, .memory = memory, .step_s = step_s, .shape = soil_shape_of(contact)};
    if (moved) {
        float plan_m[2];
        soil_frame_turn(&touch.shape.frame, (float)(position_m[0] - last->position_m[0]),
                        (float)(position_m[2] - last->position_m[2]), plan_m);
        touch.travel_m[0] = plan_m[0];
        touch.travel_m[2] = plan_m[1];
    }
    const bool grounded = open_site(soil, &touch);
    find_slope(&touch);
    find_moduli(&touch);
    if (memory->touching && grounded && contact->load_n == 0) {
        touch.sinking_m = sinkage_of(&touch) - memory->sinkage_m;
        touch.viscous_pa_per_m = DAMPING_PA_S_PER_M / step_s;
    }

    soil_probe(&touch);
    const float depth_m = touch.clear_m;
    const bool underground = is_underground(&touch, grounded);
    if (underground) {
        touch.clear_m = -INFINITY;
        touch.wall_count = 0;
    }
    soil_bear(&touch);
    touch.shape.y_m += touch.lift_m;
    const bool touching = touch.pressure_n.y > 0;
    const bool loaded = contact->load_n > 0;
    const double y_m = touch.site.origin_m[1] + touch.shape.y_m + touch.shape.center_m[1];
    touch.travel_m[1] = moved ? (float)(y_m - last->position_m[1]) : 0;
    memcpy(memory->position_m, (double[]){position_m[0], y_m, position_m[2]},
           sizeof memory->position_m);
    memory->rolled_m += touch.travel_m[2];
    memory->give_m = loaded ? 0 : touch.lift_m;
    memory->sinkage_m = grounded || touching ? sinkage_of(&touch) : 0;

    soil_shear(&touch);
    soil_bulldoze(&touch);
    if (touching || memory->touching) {
        const bool at_once = touching != memory->touching;
        soil_imprint(&touch, at_once || loaded);
        soil_heap(&touch, at_once);
    }
    memory->touching = touching;
    if (underground)
        memory->sinkage_m = depth_m;

    *reaction = wold_reaction_defaults();
    reaction->center_y_m = loaded && touching ? y_m : position_m[1];
    reaction->sinkage_m = underground ? 0 : soil_max(memory->sinkage_m, 0);
    reaction->area_m2 = touch.area_m2;
    reaction->slip = touch.slip;
    reaction->dug_m3 = touch.dug_m3;
    to_world(&touch, touch.slip_m_per_s, reaction->slip_m_per_s);
    report_forces(&touch, reaction);
    report_place(&touch, grounded && !underground, reaction);
}
