/* Bounds on where particles can go, from their programs alone. */
#include "features/particles/internal.h"

/* Of a particle, or of its line of ancestors too. */
typedef struct travel {
    double way_m, speed_m_per_s;
} travel;

static travel travel_of(const effect_group *group, const wold_emitter_desc *desc,
                        double wind_m_per_s, double given_m_per_s)
{
    const ParticleGroup *row = &group->row;
    const double pace = sqrtf(desc->scale);
    const double life_s = group->limits.life_s * pace + STEP_S;
    /* For how long a velocity or an acceleration can add up. */
    const double free_s = row->drag_per_s > 0 ? fmin(life_s, pace / row->drag_per_s) : life_s;
    const double start = given_m_per_s + group->limits.speed_m_per_s * pace;
    const double gravity = dvec3_length(dvec3_of_vec3(row->gravity_m_per_s2));
    const double air =
        (dvec3_length(dvec3_of_vec3(row->air_m_per_s)) + group->limits.stirring_m_per_s) * pace +
        row->wind_share * wind_m_per_s;
    return (travel){start * free_s + (air + gravity * fmin(life_s / 2, free_s)) * life_s,
                    start + air + gravity * free_s};
}

static double farthest_m(const wold_scene *scene, const emitter_entry *entry, double stretch,
                         double thrown_m_per_s)
{
    const effect_program *program = &effect_at(scene->renderer, entry->desc.effect.index)->program;
    const float *wind = scene->meadow.wind.velocity_m_per_s;
    travel lines[WOLD_MAX_PARTICLE_GROUPS];
    double most_m = 0;
    for (uint32_t i = 0; i < program->group_count; i++) {
        const effect_group *group = &program->groups[i];
        const bool is_root = group->parent == NO_PARENT;
        const travel parent = is_root ? (travel){0, 0} : lines[group->parent];
        lines[i] = travel_of(group, &entry->desc, hypotf(wind[0], wind[1]),
                             is_root ? thrown_m_per_s : group->inherited * parent.speed_m_per_s);
        const double birthplace_m = dvec3_length(group->limits.birthplace_m) +
                                    dvec3_length(group->limits.birthplace_spread_m);
        lines[i].way_m +=
            parent.way_m +
            entry->desc.scale * (birthplace_m * (is_root ? stretch : 1) + group->row.radius_m);
        most_m = fmax(most_m, lines[i].way_m);
    }
    return most_m;
}

static double largest_size_m(const wold_scene *scene, const emitter_entry *entry)
{
    const effect_program *program = &effect_at(scene->renderer, entry->desc.effect.index)->program;
    double most_m = 0;
    for (uint32_t i = 0; i < program->group_count; i++) {
        const effect_group *group = &program->groups[i];
        double radius = hypot(1, group->look.aspect) / 2;
        if (group->look.shape == WOLD_PARTICLE_MESH) {
            const Mesh *mesh = gpu_table_at(&scene->renderer->mesh_table, group->look.mesh.index);
            radius = dvec3_length(dvec3_of_vec3(mesh->center_m)) + mesh->radius_m;
        }
        most_m = fmax(most_m, group->limits.size_m * radius * entry->desc.scale);
    }
    return most_m;
}

static double stretch_of(const wold_transform *transform)
{
    const dvec3 axes[] = {dvec3_of_floats(transform->basis), dvec3_of_floats(transform->basis + 3),
                          dvec3_of_floats(transform->basis + 6)};
    return largest_stretch(axes);
}

uint32_t first_key_since(const emitter_entry *entry, double time_s)
{
    const wold_emitter_key *keys = entry->keys.items;
    uint32_t first = entry->keys.count - 1;
    while (first > 0 && keys[first].time_s > time_s)
        first--;
    return first;
}

emitter_reach reach_of(const shot *s, const emitter_entry *entry)
{
    const wold_emitter_key *keys = entry->keys.items;
    const double now_s = s->scene->sky.time_s;
    const uint32_t latest = first_key_since(entry, now_s);
    const dvec3 latest_m = dvec3_of(keys[latest].transform.position_m);
    double strayed_m = 0;
    double stretch = 0;
    double thrown_m_per_s = 0;
    for (uint32_t i = first_key_since(entry, now_s - entry->memory_s);
         i < min_u32(latest + 2, entry->keys.count); i++) {
        const dvec3 away_m = dvec3_subtract(dvec3_of(keys[i].transform.position_m), latest_m);
        strayed_m = fmax(strayed_m, dvec3_length(away_m));
        stretch = fmax(stretch, stretch_of(&keys[i].transform));
        thrown_m_per_s =
            fmax(thrown_m_per_s, dvec3_length(dvec3_of_floats(keys[i].velocity_m_per_s)));
    }
    const emitter_reach reach = {
        .bounds = {entry->desc.follows_camera ? dvec3_add(latest_m, s->eye_m) : latest_m,
                   strayed_m + farthest_m(s->scene, entry, stretch, thrown_m_per_s)},
        .strayed_m = strayed_m,
        .own_m = farthest_m(s->scene, entry, stretch_of(&entry->desc.transform), 0),
        .size_m = largest_size_m(s->scene, entry)};
    return reach;
}
