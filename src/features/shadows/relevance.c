#include "features/shadows/relevance.h"

bool shadow_relevance_of(const shot *s, bool enabled, shadow_relevance *relevance)
{
    const light_list *list = &s->scene->local_lights;
    *relevance = (shadow_relevance){.shot = s, .lamps = ARRAY_OF(sphere_bounds)};
    if (!enabled)
        return true;
    relevance->owner = cascade_owner_of(s->scene, s->eye_m);
    for (uint32_t row = 0; row < list->owners.count; row++) {
        const sphere_bounds reach = light_reach(gpu_table_at(&list->table, row));
        if (!light_entry_at(s->scene, list, row)->shadows || !shot_sees(s, reach))
            continue;
        sphere_bounds *kept = array_push(&relevance->lamps);
        if (!kept)
            return false;
        *kept = reach;
    }
    return true;
}

/* The shadow is a cone that starts as wide as the caster, and widens by `spread` for each metre. */
static bool cone_meets_view(const shot *s, sphere_bounds start, dvec3 direction, double spread,
                            double length_m)
{
    const dvec3 relative_m = dvec3_subtract(start.center_m, s->eye_m);
    double first_m = 0;
    for (uint32_t i = 0; i < VIEW_PLANES; i++) {
        const dvec3 normal = {s->view.planes[i].x, s->view.planes[i].y, s->view.planes[i].z};
        const double inside_m =
            dvec3_dot(normal, relative_m) + s->view.planes[i].w + start.radius_m;
        const double rate = dvec3_dot(normal, direction) + spread;
        if (rate > 0)
            first_m = fmax(first_m, -inside_m / rate);
        else if (inside_m < 0)
            return false;
        else if (rate < 0)
            length_m = fmin(length_m, -inside_m / rate);
    }
    return first_m <= length_m;
}

static bool lamp_shadow_may_show(const shot *s, sphere_bounds reach, sphere_bounds caster_bounds)
{
    const dvec3 away_m = dvec3_subtract(caster_bounds.center_m, reach.center_m);
    const double distance_m = dvec3_length(away_m);
    if (distance_m <= caster_bounds.radius_m)
        return true;
    return distance_m <= reach.radius_m + caster_bounds.radius_m &&
           cone_meets_view(s, caster_bounds, dvec3_scale(away_m, 1 / distance_m),
                           caster_bounds.radius_m / distance_m,
                           fmax(reach.radius_m - distance_m, 0));
}

/* To the lowest thing in the scene; but a shaft in fog may go on. */
static double shadow_length_m(const wold_scene *scene, const cascade_owner *owner,
                              sphere_bounds caster_bounds)
{
    const double fall = owner->to_light.y - owner->tan_radius;
    const double height_m =
        caster_bounds.center_m.y + caster_bounds.radius_m - scene->casters.lowest_y_m;
    return fall > 0 && !scene_has_fog(scene) ? fmax(height_m, 0) / fall : INFINITY;
}

bool shadow_may_show(const shadow_relevance *relevance, sphere_bounds caster_bounds)
{
    const cascade_owner *owner = &relevance->owner;
    /* Filters reach a little past a shadow's edge. */
    caster_bounds.radius_m *= 1.1;
    if (owner->strength > 0 &&
        cone_meets_view(relevance->shot, caster_bounds, dvec3_scale(owner->to_light, -1),
                        owner->tan_radius,
                        shadow_length_m(relevance->shot->scene, owner, caster_bounds)))
        return true;
    for (uint32_t i = 0; i < relevance->lamps.count; i++)
        if (lamp_shadow_may_show(relevance->shot,
                                 *(const sphere_bounds *)array_at(&relevance->lamps, i),
                                 caster_bounds))
            return true;
    return false;
}
