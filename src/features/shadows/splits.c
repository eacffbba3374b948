/* Fitting to what is seen follows Lauritzen, Salvi and Lefohn, "Sample Distribution Shadow Maps"
 * (2011). A sphere's size does not depend on which way the camera faces. */
#include "features/shadows/splits.h"

static const double default_reach_m = 256;

/* The widest cascade has room for the penumbra of a caster this far away; but from a large light,
 * no more room than the sun would need. */
static const double farthest_caster_m = 500;
static const double suns_penumbra_m = 2.5;

/* A cone or a cylinder around what is in view. */
typedef struct lens {
    bool orthographic;
    double half_diagonal; /* a tangent, or metres if orthographic */
    dvec3 start_m, axis;
} lens;

static lens lens_of(const shot *s)
{
    const View *view = &s->view;
    const dvec3 forward = dvec3_of_vec3(view->forward);
    if (view->orthographic)
        return (lens){true, hypotf(view->half_extent.x, view->half_extent.y),
                      dvec3_add(s->eye_m, view_aside(view, 0, 0)), forward};
    const lens straight = {false, view_farthest_aside(view), s->eye_m, forward};
    if (view->middle.x == 0 && view->middle.y == 0)
        return straight;

    /* It is found in the camera's axes, so that no rounding changes its width as the camera turns.
     */
    dvec3 corners[4];
    dvec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < 4; i++) {
        corners[i] =
            dvec3_unit((dvec3){view->middle.x + (i % 2 ? 1.0 : -1.0) * view->half_extent.x,
                               (i / 2 ? 1.0 : -1.0) * view->half_extent.y - view->middle.y, 1});
        sum = dvec3_add(sum, corners[i]);
    }
    const dvec3 axis = dvec3_unit(sum);
    double widest_rad = 0;
    for (uint32_t i = 0; i < 4; i++)
        widest_rad = fmax(widest_rad, atan2(dvec3_length(dvec3_cross(axis, corners[i])),
                                            dvec3_dot(axis, corners[i])));
    const dvec3 axes[] = {dvec3_of_vec3(view->right), dvec3_of_vec3(view->up), forward};
    return widest_rad < atan(straight.half_diagonal)
               ? (lens){false, tan(widest_rad), s->eye_m, dvec3_in_basis(axes, axis)}
               : straight;
}

/* Depth on a scale that gives equal steps equal sharpness: a step of 1 is about as long as the
 * picture is wide there. */
static double steps_at(lens l, double depth_m)
{
    return l.orthographic ? depth_m / (2 * l.half_diagonal)
                          : log(depth_m) / log1p(2 * fmin(l.half_diagonal, 1));
}

static double depth_at(lens l, double steps)
{
    return l.orthographic ? steps * 2 * l.half_diagonal
                          : exp(steps * log1p(2 * fmin(l.half_diagonal, 1)));
}

static void follow_range(split_state *state, lens l, depth_range seen, bool still)
{
    const double grain = 1.0 / 8;
    /* A live view learns the range a few frames late, so it leaves room to move. */
    const double slack = still ? 0 : grain;
    const double near = steps_at(l, seen.near_m);
    const double far = steps_at(l, seen.far_m);
    const double near_room = state->known ? near - steps_at(l, state->near_m) : -1;
    const double far_room = state->known ? steps_at(l, state->far_m) - far : -1;
    if (near_room < 0 || near_room > 0.75)
        state->near_m = depth_at(l, floor((near - slack) / grain) * grain);
    if (far_room < 0 || far_room > 0.75)
        state->far_m = depth_at(l, ceil((far + slack) / grain) * grain);
    state->known = true;
}

/* The smallest around what is in view between two distances, with its rim outside that. */
static sphere_bounds sphere_around(lens l, double near_m, double far_m)
{
    const double spread = l.orthographic ? 0 : l.half_diagonal;
    /* The depths of its corners. */
    near_m /= hypot(1, spread);
    far_m /= hypot(1, spread);
    const double middle_m = fmin((near_m + far_m) / 2 * (1 + spread * spread), far_m);
    const double radius_m = hypot(far_m - middle_m, l.half_diagonal * (l.orthographic ? 1 : far_m));
    return (sphere_bounds){dvec3_along(l.start_m, l.axis, middle_m), radius_m / (1 - CASCADE_RIM)};
}

static double reach_for(const wold_shadows_desc *desc, lens l, double near_m)
{
    if (desc->distance_m > 0)
        return desc->distance_m;
    return l.orthographic ? near_m + fmax(default_reach_m, 32 * l.half_diagonal)
                          : fmax(default_reach_m, 32 * near_m);
}

splits splits_for(const shot *s, const wold_shadows_desc *desc, depth_range seen, double tan_radius,
                  split_state *state)
{
    const lens l = lens_of(s);
    const bool fitted = desc->splits == WOLD_SPLITS_VISIBLE && seen.has_surfaces;
    const double first_m = s->view.near_m;
    if (fitted)
        follow_range(state, l, seen, s->still);
    const double reach_m = fmax(
        fmin(reach_for(desc, l, fitted ? state->near_m : fmin(first_m, 1)), s->far_m), first_m);
    const double far_m = fitted ? fmin(state->far_m, reach_m) : reach_m;
    const double near_m = fitted ? fmin(state->near_m, far_m) : first_m;

    /* Fog, particles, blended surfaces and what has only just come into view are not among the
     * depths. */
    const bool unseen = !s->still || scene_has_fog(s->scene) ||
                        s->scene->particles.slot_count > 0 ||
                        draw_list_size(&s->scene->draws, BUCKET_BLENDED) > 0;
    splits out = {.reach_m = unseen && (!s->still || seen.has_sky) ? reach_m : far_m};
    sphere_bounds *widest = &out.spheres[CASCADE_COUNT - 1];
    *widest = sphere_around(l, unseen ? fmin(first_m, near_m) : near_m, out.reach_m);
    widest->radius_m +=
        fmin(tan_radius * farthest_caster_m, fmax(suns_penumbra_m, widest->radius_m / 2));

    /* The widest serves the last slice too, unless it is much too wide for that. */
    const double end = steps_at(l, far_m);
    const double start =
        steps_at(l, l.orthographic ? near_m : fmax(near_m, far_m / (fitted ? 1024 : 256)));
    const sphere_bounds last =
        sphere_around(l, depth_at(l, end - (end - start) / CASCADE_COUNT), far_m);
    const uint32_t slices = CASCADE_COUNT - (widest->radius_m > 1.5 * last.radius_m);
    const double length = fmax((end - start) / slices, s->still ? 0.5 : 0.8);
    double from_m = near_m;
    uint32_t count = 0;
    do {
        const double to_m = fmin(depth_at(l, start + (count + 1) * length), far_m);
        out.spheres[count++] = sphere_around(l, from_m, to_m);
        from_m = to_m;
    } while (count < CASCADE_COUNT - 1 && from_m < far_m);

    /* Any that are left bridge the gap to the widest, for penumbras too wide for the others. */
    for (; count < CASCADE_COUNT - 1 && widest->radius_m > 8 * out.spheres[count - 1].radius_m;
         count++) {
        out.spheres[count] = out.spheres[count - 1];
        out.spheres[count].radius_m *= 4;
    }
    return out;
}
