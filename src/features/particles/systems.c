/* Describes each group that may have particles alive, for the device. */
#include "features/particles/internal.h"

_Static_assert(PARTICLE_CHUNK == PARTICLE_GROUP_SIZE, "must agree");
_Static_assert(WOLD_MAX_COLLIDERS <= 8 * sizeof(uvec4), "each collider needs a bit");
_Static_assert(WOLD_MAX_PARTICLES <= ATLAS_PX * ATLAS_PX, "each particle needs a texel");

/* Ticks wrap, so an older key is taken to be this old. */
static const double oldest_key_s = 1000;

typedef struct planner {
    view_particles *particles;
    const shot *shot;
    double behind_s;
    fixed_time now;
    /* Systems lie in the order of their generations. */
    uint32_t next_rows[WOLD_MAX_PARTICLE_GENERATIONS];
} planner;

/* One emitter's groups. */
typedef struct census {
    const emitter_entry *entry;
    const effect_asset *effect;
    schedule plans[WOLD_MAX_PARTICLE_GROUPS];
    burst_span bursts[WOLD_MAX_PARTICLE_GROUPS];
    uint32_t first_slots[WOLD_MAX_PARTICLE_GROUPS];
    uint32_t obstacles; /* of any that is active */
    bool is_active;
} census;

static uint32_t slots_of(const census *c, uint32_t group)
{
    return (uint32_t)c->plans[group].ring * c->effect->program.groups[group].per_root;
}

static void take_census(const planner *p, uint32_t rank, census *c)
{
    const wold_scene *scene = p->shot->scene;
    *c = (census){.entry = emitter_at(&scene->particles, rank)};
    c->effect = effect_at(scene->renderer, c->entry->desc.effect.index);
    const effect_program *program = &c->effect->program;
    uint32_t slot = c->entry->first_slot;
    for (uint32_t i = 0; i < program->group_count; i++) {
        c->plans[i] =
            schedule_of(program, program->groups[i].root, &c->entry->desc, c->entry->stopped_s);
        c->bursts[i] = schedule_at(&c->plans[i], p->now);
        c->first_slots[i] = slot;
        slot += divide_up(slots_of(c, i), PARTICLE_CHUNK) * PARTICLE_CHUNK;
        c->is_active |= c->bursts[i].count > 0;
        c->obstacles |= c->bursts[i].count ? program->groups[i].row.obstacles : 0;
    }
}

static double behind_s_of(const planner *p, const emitter_entry *entry)
{
    return entry->stamp > p->particles->last_stamp ? entry->memory_s
                                                   : fmin(p->behind_s, entry->memory_s);
}

static wold_result add_keys(const planner *p, const emitter_entry *entry, System *row)
{
    view_particles *particles = p->particles;
    const double now_s = p->shot->scene->sky.time_s;
    const uint32_t first = first_key_since(entry, now_s - behind_s_of(p, entry) - STEP_S);
    row->first_key = particles->plan.key_count;
    row->key_count = min_u32(first_key_since(entry, now_s) + 2, entry->keys.count) - first;
    particles->plan.key_count += row->key_count;
    if (!gpu_table_reserve(&particles->keys, particles->plan.key_count))
        return report_no_memory(&p->shot->scene->renderer->log);
    for (uint32_t i = 0; i < row->key_count; i++) {
        const wold_emitter_key *given = array_at(&entry->keys, first + i);
        EmitterKey *key = gpu_table_edit(&particles->keys, row->first_key + i);
        key->tick = tick_of(
            fixed_time_of(clamp_double(given->time_s, now_s - oldest_key_s, now_s + oldest_key_s)));
        key->place = place_of(dvec3_of(given->transform.position_m));
        memcpy(key->axes, given->transform.basis, sizeof key->axes);
        key->velocity_m_per_s = vec3_of(dvec3_of_floats(given->velocity_m_per_s));
        key->flow = given->flow;
        key->jumps = given->jumps;
    }
    return WOLD_OK;
}

static uvec4 colliders_within(const scene_particles *scene, sphere_bounds bounds)
{
    uint32_t words[4] = {0};
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const Collider *collider = gpu_table_at(&scene->colliders, i);
        if (dvec3_length(dvec3_subtract(position_of(collider->place), bounds.center_m)) <=
            bounds.radius_m + collider->radius_m)
            words[i / 32] |= 1U << i % 32;
    }
    return (uvec4){words[0], words[1], words[2], words[3]};
}

/* What its groups share. */
static wold_result describe_emitter(const planner *p, uint32_t rank, const census *c, System *row)
{
    const wold_scene *scene = p->shot->scene;
    const wold_emitter_desc *desc = &c->entry->desc;
    const emitter_reach reach = reach_of(p->shot, c->entry);
    *row = (System){
        .instructions = words_of(c->effect->buffer.address +
                                 c->effect->program.group_count * sizeof(ParticleGroup)),
        .stamp = c->entry->stamp,
        .seed = hash_words(desc->seed, 0, 0),
        .scale = desc->scale,
        .pace = sqrtf(desc->scale),
        .color = vec3_of(dvec3_of_floats(desc->color)),
        .brightness = vec3_of(dvec3_of_floats(desc->brightness)),
        .anchor = place_of(dvec3_of(desc->transform.position_m)),
        .in_view = desc->follows_camera ||
                   shot_sees(p->shot, (sphere_bounds){reach.bounds.center_m,
                                                      reach.bounds.radius_m + reach.size_m}),
        .first_light = NO_ROW,
        .first_instance = NO_ROW,
    };
    if (c->obstacles & OBSTACLE_COLLIDERS)
        row->colliders = colliders_within(&scene->particles, reach.bounds);
    if (c->obstacles & OBSTACLE_TERRAIN)
        TRY(footing_for(p->particles, scene, emitter_index_at(&scene->particles, rank), &reach,
                        row));
    return add_keys(p, c->entry, row);
}

static void describe_births(const census *c, uint32_t group, System *row)
{
    const schedule *plan = &c->plans[group];
    const burst_span bursts = c->bursts[group];
    const int64_t ring = (int64_t)plan->ring;
    const int64_t newest = (bursts.newest + 1) * (int64_t)plan->per_burst - 1;
    row->ring = (uint32_t)ring;
    row->per_burst = (uint32_t)plan->per_burst;
    row->newest_place = (uint32_t)((newest % ring + ring) % ring);
    row->newest_number = (uint32_t)newest;
    row->born = bursts.count * row->per_burst;
    row->newest_birth = words_of((uint64_t)(plan->start + bursts.newest * plan->interval));
    row->interval = words_of((uint64_t)plan->interval);
}

static void follow_camera(const shot *s, const emitter_entry *entry, const group_limits *limits,
                          System *row)
{
    const wold_emitter_key *key =
        array_at(&entry->keys, first_key_since(entry, s->scene->sky.time_s));
    const float *basis = key->transform.basis;
    const dvec3 axes[] = {dvec3_of_floats(basis), dvec3_of_floats(basis + 3),
                          dvec3_of_floats(basis + 6)};
    const dvec3 middle_m =
        dvec3_add(dvec3_of(key->transform.position_m),
                  dvec3_in_basis(axes, dvec3_scale(limits->birthplace_m, row->scale)));
    const dvec3 sides_m = dvec3_scale(limits->birthplace_spread_m, 2.0 * row->scale);
    row->repeat_m = (vec2){(float)fmax(sides_m.x * dvec3_length(axes[0]), 1),
                           (float)fmax(sides_m.z * dvec3_length(axes[2]), 1)};
    row->repeat_middle_m = (vec2){(float)middle_m.x, (float)middle_m.z};
    row->eye_in_repeat_m = (vec2){(float)remainder(s->eye_m.x, row->repeat_m.x),
                                  (float)remainder(s->eye_m.z, row->repeat_m.y)};
}

static uint32_t bucket_of(const wold_scene *scene, uint32_t material)
{
    const uint32_t flags =
        ((const Material *)gpu_table_at(&scene->renderer->material_table, material))->flags;
    return (flags & MATERIAL_MASKED ? BUCKET_MASKED : BUCKET_OPAQUE) +
           (flags & MATERIAL_DOUBLE_SIDED ? BUCKET_OPAQUE_DOUBLE_SIDED : 0);
}

static void describe_look(const planner *p, const effect_group *group, bool carries_lights,
                          System *row)
{
    particle_plan *plan = &p->particles->plan;
    const Look *look = &group->row.look;
    if (carries_lights && look->light_range_m > 0) {
        row->first_light = plan->light_count;
        plan->light_count += divide_up(row->slot_count, look->light_every);
    }
    if (!row->in_view)
        return;
    if (look->shape == SHAPE_MESH) {
        row->mesh = group->look.mesh.index;
        row->material = group->look.material.index;
        row->first_instance = plan->instance_count;
        plan->instance_count += row->slot_count;
        row->command = plan->item_starts[bucket_of(p->shot->scene, row->material) + 1]++;
        return;
    }
    plan->has_sprites = true;
    plan->has_tiles |= (look->flags & (LOOK_LIT | LOOK_PER_PIXEL)) == LOOK_LIT;
    plan->has_per_pixel |= (look->flags & LOOK_PER_PIXEL) != 0;
    plan->has_shimmer |= look->distortion > 0;
}

static void add_system(planner *p, const census *c, uint32_t index, System row)
{
    const effect_group *group = &c->effect->program.groups[index];
    particle_plan *plan = &p->particles->plan;
    row.first_slot = c->first_slots[index];
    row.slot_count = slots_of(c, index);
    row.group = words_of(c->effect->buffer.address + index * sizeof(ParticleGroup));
    row.is_root = group->parent == NO_PARENT;
    row.per_root = group->per_root;
    const uint32_t *children = group->children;
    row.child_slots = (uvec4){c->first_slots[children[0]], c->first_slots[children[1]],
                              c->first_slots[children[2]], c->first_slots[children[3]]};
    describe_births(c, index, &row);
    if (c->entry->desc.follows_camera && row.is_root)
        follow_camera(p->shot, c->entry, &group->limits, &row);
    describe_look(p, group, c->entry->desc.carries_lights, &row);
    *(System *)gpu_table_edit(&p->particles->systems, p->next_rows[group->generation]++) = row;

    const double oldest_s = ldexp((double)c->plans[index].interval, -32) * c->bursts[index].count +
                            ldexp((double)(p->now - c->plans[index].start -
                                           c->bursts[index].newest * c->plans[index].interval),
                                  -32);
    const double span_s =
        fmin(fmin(behind_s_of(p, c->entry), oldest_s), group->limits.life_s * row.pace);
    uint32_t *rounds = &plan->rounds[group->generation];
    *rounds = max_u32(*rounds, divide_up((uint32_t)(span_s / STEP_S) + 4, STEPS_PER_ROUND));
}

static wold_result reserve_rows(planner *p)
{
    const wold_scene *scene = p->shot->scene;
    particle_plan *plan = &p->particles->plan;
    for (uint32_t rank = 0; rank < scene->particles.by_slot.count; rank++) {
        census c;
        take_census(p, rank, &c);
        for (uint32_t i = 0; i < c.effect->program.group_count; i++) {
            if (!c.bursts[i].count)
                continue;
            plan->system_count++;
            for (uint32_t later = c.effect->program.groups[i].generation + 1;
                 later < WOLD_MAX_PARTICLE_GENERATIONS; later++)
                p->next_rows[later]++;
        }
    }
    return gpu_table_reserve(&p->particles->systems, plan->system_count)
               ? WOLD_OK
               : report_no_memory(&scene->renderer->log);
}

static void number_chunks_and_commands(const planner *p)
{
    particle_plan *plan = &p->particles->plan;
    for (uint32_t bucket = 0; bucket < BUCKET_COUNT; bucket++)
        plan->item_starts[bucket + 1] += plan->item_starts[bucket];
    uint32_t chunks = 0;
    uint32_t index = 0;
    for (uint32_t generation = 0; generation < WOLD_MAX_PARTICLE_GENERATIONS; generation++) {
        for (; index < p->next_rows[generation]; index++) {
            System *row = gpu_table_edit(&p->particles->systems, index);
            row->first_chunk = chunks;
            chunks += divide_up(row->slot_count, PARTICLE_CHUNK);
            if (row->first_instance != NO_ROW)
                row->command +=
                    BUCKET_COUNT + plan->item_starts[bucket_of(p->shot->scene, row->material)];
        }
        plan->first_chunks[generation + 1] = chunks;
    }
}

wold_result plan_systems(view_particles *particles, const shot *s, double behind_s)
{
    const wold_scene *scene = s->scene;
    planner p = {particles, s, behind_s, fixed_time_of(scene->sky.time_s), {0}};
    particles->plan = (particle_plan){.now_tick = tick_of(p.now)};
    TRY(reserve_rows(&p));
    for (uint32_t rank = 0; rank < scene->particles.by_slot.count; rank++) {
        census c;
        take_census(&p, rank, &c);
        if (!c.is_active)
            continue;
        System shared;
        TRY(describe_emitter(&p, rank, &c, &shared));
        particles->plan.hits_depth |= (c.obstacles & OBSTACLE_DEPTH) != 0;
        for (uint32_t i = 0; i < c.effect->program.group_count; i++)
            if (c.bursts[i].count)
                add_system(&p, &c, i, shared);
    }
    number_chunks_and_commands(&p);
    TRY(gpu_table_upload(&scene->renderer->gpu, &particles->keys));
    return gpu_table_upload(&scene->renderer->gpu, &particles->systems);
}
