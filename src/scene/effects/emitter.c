#include "scene/effects/effect.h"
#include "scene/scene.h"

/* Keys closer than this replace each other, which bounds their number. */
static const double closest_keys_s = 1.0 / 128;

static void check_tint(checker *check, const float color[3], const float brightness[3])
{
    check_floats(check, "color", color, 3, 0, 1000);
    check_floats(check, "brightness", brightness, 3, 0, 1e6);
}

static void check_frame(checker *check, const wold_transform *transform)
{
    check_position(check, "position_m", transform->position_m);
    check_floats(check, "basis", transform->basis, 9, -1e5, 1e5);
    for (size_t i = 0; i < 3; i++)
        check_that(check, dvec3_length(dvec3_of_floats(transform->basis + 3 * i)) > 1e-9,
                   "the emitter is flat: give it a size along each axis");
}

static wold_result read_desc(const wold_log *log, const wold_emitter_desc *given,
                             wold_emitter_desc *desc)
{
    *desc = wold_emitter_defaults();
    TRY(desc_overlay(log, desc, sizeof *desc, given));
    checker check = {log, desc->label, WOLD_OK};
    check_frame(&check, &desc->transform);
    check_range(&check, "start_s", desc->start_s, -WOLD_MAX_EMITTER_TIME_S,
                WOLD_MAX_EMITTER_TIME_S);
    check_range(&check, "stop_s", desc->stop_s, desc->start_s, WOLD_MAX_EMITTER_TIME_S);
    check_range(&check, "scale", desc->scale, 0.001F, 1000);
    check_range(&check, "density", desc->density, 0.001F, 1000);
    check_tint(&check, desc->color, desc->brightness);
    return check.result;
}

static wold_result measure(const wold_log *log, const effect_program *program, emitter_entry *entry,
                           wold_emitter_needs *needs)
{
    const wold_emitter_desc *desc = &entry->desc;
    *needs = (wold_emitter_needs){0};
    for (uint32_t i = 0; i < program->group_count; i++) {
        const effect_group *group = &program->groups[i];
        const double life_s = group->limits.life_s * sqrtf(desc->scale);
        if (life_s > WOLD_MAX_PARTICLE_LIFE_S)
            return report_error(log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                                "at this scale its particles live %g s, and the limit is %d",
                                life_s, WOLD_MAX_PARTICLE_LIFE_S);
        const schedule plan = schedule_of(program, group->root, desc, desc->stop_s);
        const uint64_t count = plan.ring * group->per_root;
        needs->particles += (count + PARTICLE_CHUNK - 1) / PARTICLE_CHUNK * PARTICLE_CHUNK;
        if (desc->carries_lights && group->look.light_range_m > 0)
            needs->lights += (count + group->look.light_every - 1) / group->look.light_every;
        entry->memory_s = fmax(entry->memory_s, ldexp((double)plan.memory, -32));
    }
    return WOLD_OK;
}

wold_result wold_emitter_measure(const wold_emitter_desc *desc, const wold_effect_desc *own,
                                 wold_ready_effect ready, wold_log log, wold_emitter_needs *needs)
{
    if (!needs)
        return report_null(&log, "`needs`");
    emitter_entry entry = {0};
    TRY(read_desc(&log, desc, &entry.desc));
    effect_program program = {0};
    wold_result result =
        own ? program_compile(&log, own, &program) : program_of_ready(&log, ready, &program);
    if (result == WOLD_OK)
        result = measure(&log, &program, &entry, needs);
    array_free(&program.instructions);
    return result;
}

static wold_result check_room(const wold_scene *scene, emitter_entry *entry)
{
    const wold_log *log = &scene->renderer->log;
    const wold_emitter_desc *desc = &entry->desc;
    if (!pool_find(&scene->renderer->effects, desc->effect.index, desc->effect.generation))
        return report_stale(log, desc->label, "effect");
    wold_emitter_needs needs;
    TRY(measure(log, &effect_at(scene->renderer, desc->effect.index)->program, entry, &needs));
    const uint32_t slots_left = WOLD_MAX_PARTICLES - scene->particles.slot_count;
    const uint32_t lights_left = WOLD_MAX_PARTICLE_LIGHTS - scene->particles.light_count;
    if (needs.particles > slots_left)
        return report_error(
            log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
            "the particle pool is full: this emitter needs room for %.0f, and %u of %d are left",
            (double)needs.particles, slots_left, WOLD_MAX_PARTICLES);
    if (needs.lights > lights_left)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "this emitter's particles carry %.0f lights, and %u of %d are left",
                            (double)needs.lights, lights_left, WOLD_MAX_PARTICLE_LIGHTS);
    entry->slot_count = (uint32_t)needs.particles;
    entry->light_count = (uint32_t)needs.lights;
    return WOLD_OK;
}

/* The others' particles are run again from their births, in their new places. */
static uint32_t close_gaps(scene_particles *particles)
{
    uint32_t end = 0;
    for (uint32_t rank = 0; rank < particles->by_slot.count; rank++) {
        emitter_entry *entry = emitter_at(particles, rank);
        if (entry->first_slot != end)
            entry->stamp = ++particles->last_stamp;
        entry->first_slot = end;
        end += entry->slot_count;
    }
    return end;
}

/* In the first gap that fits. Gives its rank. */
static uint32_t find_room(scene_particles *particles, emitter_entry *entry)
{
    uint32_t rank = 0;
    for (; rank < particles->by_slot.count; rank++) {
        const emitter_entry *next = emitter_at(particles, rank);
        if (next->first_slot - entry->first_slot >= entry->slot_count)
            break;
        entry->first_slot = next->first_slot + next->slot_count;
    }
    if (entry->first_slot + entry->slot_count > WOLD_MAX_PARTICLES)
        entry->first_slot = close_gaps(particles);
    return rank;
}

wold_result wold_emitter_create(wold_scene *scene, const wold_emitter_desc *desc,
                                wold_emitter *emitter)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_emitter unwanted;
    emitter = emitter ? emitter : &unwanted;
    *emitter = (wold_emitter){0};
    wold_renderer *renderer = scene->renderer;
    scene_particles *particles = &scene->particles;
    emitter_entry entry = {.keys = ARRAY_OF(wold_emitter_key)};
    TRY(read_desc(&renderer->log, desc, &entry.desc));
    entry.stopped_s = entry.desc.stop_s;
    if (particles->by_slot.count >= WOLD_MAX_EMITTERS)
        return report_error(&renderer->log, WOLD_DIAGNOSTIC_LIMIT, entry.desc.label,
                            "a scene holds at most %d emitters", WOLD_MAX_EMITTERS);
    TRY(check_room(scene, &entry));
    const uint32_t count = particles->by_slot.count;
    if (!pool_reserve(&particles->emitters) || !array_reserve(&particles->by_slot, count + 1) ||
        !array_resize(&entry.keys, 1))
        return report_no_memory(&renderer->log);
    wold_emitter_key *first = entry.keys.items;
    *first = wold_emitter_key_defaults();
    first->time_s = -WOLD_MAX_EMITTER_TIME_S;
    first->transform = entry.desc.transform;

    const uint32_t rank = find_room(particles, &entry);
    entry.desc.label = NULL;
    entry.stamp = ++particles->last_stamp;
    *(emitter_entry *)pool_add(&particles->emitters, &emitter->index, &emitter->generation) = entry;
    uint32_t *order = particles->by_slot.items;
    memmove(order + rank + 1, order + rank, (count - rank) * sizeof *order);
    order[rank] = emitter->index;
    particles->by_slot.count++;
    particles->slot_count += entry.slot_count;
    particles->light_count += entry.light_count;
    pool_hold(&renderer->effects, entry.desc.effect.index);
    return WOLD_OK;
}

static void remove_emitter(wold_scene *scene, uint32_t rank)
{
    scene_particles *particles = &scene->particles;
    emitter_entry *entry = emitter_at(particles, rank);
    uint32_t *order = particles->by_slot.items;
    particles->slot_count -= entry->slot_count;
    particles->light_count -= entry->light_count;
    effect_drop(scene->renderer, entry->desc.effect.index);
    array_free(&entry->keys);
    pool_expire(&particles->emitters, order[rank]);
    pool_drop(&particles->emitters, order[rank]);
    memmove(order + rank, order + rank + 1, (--particles->by_slot.count - rank) * sizeof *order);
}

static emitter_entry *find(const wold_scene *scene, wold_emitter emitter)
{
    return scene ? pool_find(&scene->particles.emitters, emitter.index, emitter.generation) : NULL;
}

static wold_result refuse_stale(const wold_scene *scene)
{
    return scene ? report_stale(&scene->renderer->log, NULL, "emitter") : WOLD_ERROR_INVALID;
}

wold_result wold_emitter_destroy(wold_scene *scene, wold_emitter emitter)
{
    if (!find(scene, emitter))
        return refuse_stale(scene);
    uint32_t rank = 0;
    while (emitter_index_at(&scene->particles, rank) != emitter.index)
        rank++;
    remove_emitter(scene, rank);
    return WOLD_OK;
}

wold_result wold_emitter_stop(wold_scene *scene, wold_emitter emitter)
{
    emitter_entry *entry = find(scene, emitter);
    if (!entry)
        return refuse_stale(scene);
    entry->stopped_s = fmin(entry->stopped_s, scene->sky.time_s);
    return WOLD_OK;
}

wold_result wold_emitter_tint(wold_scene *scene, wold_emitter emitter, const float color[3],
                              const float brightness[3])
{
    emitter_entry *entry = find(scene, emitter);
    if (!entry)
        return refuse_stale(scene);
    if (!color || !brightness)
        return report_null(&scene->renderer->log, "`color` or `brightness`");
    checker check = {&scene->renderer->log, "emitter", WOLD_OK};
    check_tint(&check, color, brightness);
    TRY(check.result);
    memcpy(entry->desc.color, color, sizeof entry->desc.color);
    memcpy(entry->desc.brightness, brightness, sizeof entry->desc.brightness);
    return WOLD_OK;
}

wold_result wold_emitter_move(wold_scene *scene, wold_emitter emitter, const wold_emitter_key *key)
{
    emitter_entry *entry = find(scene, emitter);
    if (!entry)
        return refuse_stale(scene);
    const wold_log *log = &scene->renderer->log;
    wold_emitter_key full = wold_emitter_key_defaults();
    TRY(desc_overlay(log, &full, sizeof full, key));
    checker check = {log, "emitter", WOLD_OK};
    check_range(&check, "time_s", full.time_s, -WOLD_MAX_EMITTER_TIME_S, WOLD_MAX_EMITTER_TIME_S);
    check_frame(&check, &full.transform);
    check_floats(&check, "velocity_m_per_s", full.velocity_m_per_s, 3, -1e4, 1e4);
    check_range(&check, "flow", full.flow, 0, 1);
    TRY(check.result);
    if (!array_reserve(&entry->keys, entry->keys.count + 1))
        return report_no_memory(log);

    wold_emitter_key *keys = entry->keys.items;
    uint32_t end = entry->keys.count;
    while (end > 0 && keys[end - 1].time_s >= full.time_s)
        end--;
    if (end > 1 && full.time_s - keys[end - 2].time_s < closest_keys_s)
        full.jumps |= keys[--end].jumps;
    keys[end++] = full;
    /* A second's room, for a host that gives keys ahead of the clock. */
    uint32_t first = 0;
    while (first + 1 < end && keys[first + 1].time_s < full.time_s - entry->memory_s - 1)
        first++;
    entry->keys.count = end - first;
    memmove(keys, keys + first, entry->keys.count * sizeof *keys);
    return WOLD_OK;
}

double wold_emitter_memory_s(const wold_scene *scene, wold_emitter emitter)
{
    const emitter_entry *entry = find(scene, emitter);
    return entry ? entry->memory_s : 0;
}

static bool is_over(const wold_scene *scene, const emitter_entry *entry)
{
    const effect_program *program = &effect_at(scene->renderer, entry->desc.effect.index)->program;
    for (uint32_t i = 0; i < program->group_count; i++) {
        const schedule plan =
            schedule_of(program, program->groups[i].root, &entry->desc, entry->stopped_s);
        if (!schedule_is_over(&plan, fixed_time_of(scene->sky.time_s)))
            return false;
    }
    return true;
}

void emitters_sweep(wold_scene *scene)
{
    for (uint32_t rank = scene->particles.by_slot.count; rank-- > 0;) {
        const emitter_entry *entry = emitter_at(&scene->particles, rank);
        if (entry->desc.temporary && is_over(scene, entry))
            remove_emitter(scene, rank);
    }
}

void emitters_free(wold_scene *scene)
{
    scene_particles *particles = &scene->particles;
    while (particles->by_slot.count)
        remove_emitter(scene, particles->by_slot.count - 1);
    pool_free(&particles->emitters);
    array_free(&particles->by_slot);
    gpu_table_free(&scene->renderer->gpu, &particles->colliders);
}
