#version 460
// Brings each particle up to the present, by at most one round of steps. No particle depends on any
// but its parent, whose generation has run before.
#extension GL_EXT_control_flow_attributes : require

#include "features/particles/system.glsl"

layout(local_size_x = PARTICLE_GROUP_SIZE) in;
GPU_ARGS(SimulateArgs)

#include "features/particles/machine.glsl"

#include "features/particles/air.glsl"
#include "features/particles/birth.glsl"
#include "features/particles/collide.glsl"

// What is the same for all of a particle's steps.
struct Law {
    vec3 gravity_m_per_s2;
    float drag_per_s;
    vec2 lasting; // the shares of the first acceleration that reach the velocity, and the position
    vec3 air_m_per_s;
    float wind_share;
    vec3 origin_m; // of the particle's coordinates, from the anchor
    uint obstacles;
    float radius_m;
    uvec3 phases;
    vec2 repeat_m;
};

Law law_for(Particle p)
{
    float drag_per_s = GROUP.drag_per_s / SYSTEM.pace;
    float x = drag_per_s * STEP_S;
    float second = x < 0.3 ? 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0))
                           : (x - 1.0 + exp(-x)) / (x * x);
    uint absent = (args.depth == 0U ? OBSTACLE_DEPTH : 0U) |
                  (SYSTEM.exact_m == 0.0 ? OBSTACLE_TERRAIN : 0U) |
                  (SYSTEM.colliders == uvec4(0U) ? OBSTACLE_COLLIDERS : 0U);
    return Law(GROUP.gravity_m_per_s2, drag_per_s, vec2(1.0 - x * second, second),
               GROUP.air_m_per_s * SYSTEM.pace, GROUP.wind_share,
               relative_to(SYSTEM.anchor, Place(p.cell_m, vec3(0.0))), GROUP.obstacles & ~absent,
               GROUP.radius_m * SYSTEM.scale,
               uvec3(GROUP.phases[PHASE_AIR], GROUP.phases[PHASE_EVENT], GROUP.phases[PHASE_LOOK]),
               SYSTEM.repeat_m);
}

Stride free_stride(Particle p, Law law, uint tick)
{
    vec3 air = law.air_m_per_s;
    if (law.wind_share > 0.0)
        air += law.wind_share * wind_m_per_s_at(tick);
    for (uint pc = law.phases.x; pc < law.phases.y; pc++)
        air += stirring_m_per_s(pc, (law.origin_m + p.position_m) / SYSTEM.scale, tick);
    vec3 gained = (law.gravity_m_per_s2 + law.drag_per_s * (air - p.velocity_m_per_s)) * STEP_S;
    return Stride(p.position_m,
                  p.position_m + (p.velocity_m_per_s + gained * law.lasting.y) * STEP_S,
                  p.velocity_m_per_s, p.velocity_m_per_s + gained * law.lasting.x, STEP_S);
}

// Something that happens within a step.
struct Moment {
    float age_s;
    vec3 position_m;
    vec3 velocity_m_per_s;
    uint up;
};

const float NEVER_S = 1e30;

Moment moment_at(Particle p, float start_s, float age_s)
{
    return Moment(age_s, mix(p.before_m, p.position_m, (age_s - start_s) / STEP_S),
                  p.velocity_m_per_s, p.up);
}

// Gives its first hit, if that is in this step. A second contact is for corners.
Moment move(inout Particle p, Law law, float start_s, uint tick)
{
    if (law.repeat_m.x > 0.0)
        keep_near_camera(law.repeat_m, p);
    Stride stride = free_stride(p, law, tick);
    Moment hit = Moment(NEVER_S, vec3(0.0), vec3(0.0), 0U);
    bool touches = false;
    for (uint turn = law.obstacles != 0U ? 0U : 2U; turn < 2U; turn++) {
        Contact contact = first_contact(stride, p.cell_m, law.origin_m,
                                        law.obstacles & ~(turn * OBSTACLE_DEPTH), law.radius_m);
        if (contact.share > 1.0)
            break;
        stride = stride_after(stride, contact);
        touches = true;
        if ((p.steps & STEPS_HAS_HIT) == 0U)
            hit = Moment(start_s + STEP_S - stride.duration_s, stride.from_m, stride.from_m_per_s,
                         packed_direction(contact.plane.xyz));
        p.steps |= STEPS_HAS_HIT;
    }
    p.before_m = p.position_m;
    p.position_m = stride.to_m;
    p.velocity_m_per_s = stride.to_m_per_s;
    p.turned_s += STEP_S * (touches ? saturate(length(stride.to_m_per_s) / SYSTEM.pace) : 1.0);
    return hit;
}

float killed_at_s(uint pc, Particle p, float start_s, Moment hit)
{
    uint event = INSTRUCTION.mode;
    if (event == ON_HIT)
        return hit.age_s;
    if (event == ON_SLOW)
        return length(p.velocity_m_per_s) < INSTRUCTION.a.x * SYSTEM.pace ? start_s + STEP_S
                                                                          : NEVER_S;
    vec2 past_m =
        (vec2(p.before_m.y, p.position_m.y) - p.birth_y_m - INSTRUCTION.a.x * SYSTEM.scale) *
        (event == ON_HIGH ? 1.0 : -1.0);
    return past_m.y > 0.0 ? start_s + STEP_S * max(-past_m.x, 0.0) / max(past_m.y - past_m.x, 1e-20)
                          : NEVER_S;
}

// Each child has a slot that is kept for it.
void spawn(uint pc, uint place, Particle p, float start_s, Moment hit)
{
    uint event = INSTRUCTION.mode;
    float count = INSTRUCTION.a.x;
    float end_s = min(start_s + STEP_S, p.end_s);
    vec2 children = vec2(0.0, (event == ON_HIT ? hit.age_s : p.end_s) <= end_s ? count : 0.0);
    if (event == ON_WAY)
        children = min(floor(vec2(start_s, end_s) * (count / p.life_s) + 0.5), count);
    for (float i = children.x; i < children.y; i++) {
        Moment birth = hit;
        if (event != ON_HIT && (event == ON_WAY || hit.age_s != p.end_s))
            birth = moment_at(p, start_s, event == ON_WAY ? (i + 0.5) / count * p.life_s : end_s);
        uint child = SYSTEM.child_slots[INSTRUCTION.target] + place * uint(count) + uint(i);
        args.systems.particles.at[child] =
            Particle(p.stamp, number * uint(count) + uint(i),
                     p.birth_tick + uint(birth.age_s * float(TICKS_PER_S)), STEPS_UNBORN, 0.0, 0.0,
                     p.cell_m, birth.position_m, birth.position_m,
                     birth.velocity_m_per_s * INSTRUCTION.a.y, 0.0, 0.0, birth.up);
    }
}

void run_steps(uint place, inout Particle p)
{
    int age_ticks = int(args.systems.now_tick - p.birth_tick);
    uint steps = p.steps & STEPS_MASK;
    uint due = age_ticks < 0 ? 0U : uint(age_ticks) / STEP_TICKS + 1U;
    Law law = law_for(p);
    // One that has died unseen, and leaves nothing.
    if (law.phases.y == law.phases.z && float(age_ticks) / float(TICKS_PER_S) >= p.end_s)
        p.end_s = 0.0;
    for (uint end = min(due, steps + STEPS_PER_ROUND);
         steps < end && float(steps) * STEP_S < p.end_s; steps++) {
        float start_s = float(steps) * STEP_S;
        Moment hit = move(p, law, start_s, p.birth_tick + steps * STEP_TICKS);
        for (uint pc = law.phases.y; pc < law.phases.z; pc++) {
            if (INSTRUCTION.op == OP_KILL)
                p.end_s = min(p.end_s, killed_at_s(pc, p, start_s, hit));
            else
                spawn(pc, place, p, start_s, hit);
        }
        p.steps++;
    }
}

void main()
{
    uint place = find_system(args.first_chunk + gl_WorkGroupID.x);
    uint older;
    if (!find_number(place, older))
        return;
    Particle p;
    if (slot_is_current()) {
        uint steps = PARTICLE.steps;
        if (steps != STEPS_UNBORN && float(steps & STEPS_MASK) * STEP_S >= PARTICLE.end_s)
            return;
        p = PARTICLE;
        if (steps == STEPS_UNBORN) {
            run_birth(axes_about(unpacked_direction(p.up)), p);
            p.before_m = p.position_m;
        }
    } else if (SYSTEM.is_root != 0U) {
        p = emitted(older);
    } else {
        return;
    }
    run_steps(place, p);
    PARTICLE = p;
}
